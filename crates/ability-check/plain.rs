use std::io;

fn main() {
    println!("Please enter the Difficulty Class (DC):");
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let dc: i32 = line.trim().parse().unwrap();

    // `1..=20` takes in the 20, and `1..20` would not.
    let roll = rand::random_range(1..=20);
    println!("Roll: {roll}");
    if roll >= dc {
        println!("Success!");
    } else {
        println!("Failure.");
    }
}
