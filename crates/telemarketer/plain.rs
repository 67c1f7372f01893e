use std::io;

fn main() {
    let first = read_number();
    let second = read_number();
    let third = read_number();
    let last = read_number();

    if first >= 8 && last >= 8 && second == third {
        println!("ignore");
    } else {
        println!("answer");
    }
}

fn read_number() -> i32 {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().parse().unwrap()
}
