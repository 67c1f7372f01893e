use std::io;

fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let choices: Vec<&str> = line.split_whitespace().collect();
    let first = choices[0];
    let second = choices[1];

    if first == second {
        println!("Tie Game.");
    } else if (first == "Rock" && second == "Scissors")
        || (first == "Scissors" && second == "Paper")
        || (first == "Paper" && second == "Rock")
    {
        println!("Player 1 Wins.");
    } else {
        println!("Player 2 Wins.");
    }
}
