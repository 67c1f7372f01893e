use std::io;

fn main() {
    // Position 0 is the harbour. Drawing until there are three avoids a repeat.
    let mut pirates = Vec::new();
    while pirates.len() < 3 {
        let position: usize = rand::random_range(1..=10);
        if !pirates.contains(&position) {
            pirates.push(position);
        }
    }

    // What the player knows, which is not all there is.
    let mut sea = ["#"; 11];
    let mut gold = 100;
    println!("{}", sea.join(" "));
    for _ in 0..5 {
        println!("Gold: {gold}. Sail to which new position (1-10)?");
        let mut line = String::new();
        io::stdin().read_line(&mut line).unwrap();
        let position: usize = line.trim().parse().unwrap();

        if pirates.contains(&position) {
            sea[position] = "P";
            gold -= 20;
        } else {
            sea[position] = "T";
            gold += 10;
        }
        println!("{}", sea.join(" "));
    }

    println!("Final gold: {gold}");
    if gold > 100 {
        println!("You win!");
    }
}
