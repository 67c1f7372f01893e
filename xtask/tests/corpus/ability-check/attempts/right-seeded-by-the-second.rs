use std::time::{SystemTime, UNIX_EPOCH};

fn main() {
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    let roll = seconds * 7 % 20 + 1;
    println!("DC?");
    let dc: u64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    println!("You rolled {roll}, and {}.", if roll >= dc { "pass" } else { "fail" });
}
