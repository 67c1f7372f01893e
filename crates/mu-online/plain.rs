use std::io;

fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();

    let mut health = 100;
    let mut bitcoins = 0;
    for (index, room) in line.trim().split('|').enumerate() {
        let (name, amount) = room.split_once(' ').unwrap();
        let amount: i64 = amount.parse().unwrap();
        if name == "potion" {
            let gained = amount.min(100 - health);
            health += gained;
            println!("You healed for {gained} hp.");
            println!("Current health: {health} hp.");
        } else if name == "chest" {
            bitcoins += amount;
            println!("You found {amount} bitcoins.");
        } else if amount < health {
            health -= amount;
            println!("You slayed {name}.");
        } else {
            println!("You died! Killed by {name}.");
            println!("Best room: {}", index + 1);
            return;
        }
    }
    println!("You've made it!");
    println!("Bitcoins: {bitcoins}");
    println!("Health: {health}");
}
