use std::io;

fn main() {
    let x = read_number();
    let y = read_number();

    if x > 0 && y > 0 {
        println!("1");
    } else if x < 0 && y > 0 {
        println!("2");
    } else if x < 0 && y < 0 {
        println!("3");
    } else {
        println!("4");
    }
}

fn read_number() -> i32 {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    // The line ends in a line break, which `parse` would refuse.
    line.trim().parse().unwrap()
}
