use std::io;

fn main() {
    let a = read_number();
    let b = read_number();
    let c = read_number();

    if a + b + c != 180 {
        println!("Error");
    } else if a == b && b == c {
        println!("Equilateral");
    } else if a == b || b == c || a == c {
        println!("Isosceles");
    } else {
        println!("Scalene");
    }
}

fn read_number() -> i32 {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().parse().unwrap()
}
