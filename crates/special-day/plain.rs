use std::io;

fn main() {
    let month = read_number();
    let day = read_number();

    if month == 2 && day == 18 {
        println!("Special");
    } else if month < 2 || (month == 2 && day < 18) {
        println!("Before");
    } else {
        println!("After");
    }
}

fn read_number() -> i32 {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().parse().unwrap()
}
