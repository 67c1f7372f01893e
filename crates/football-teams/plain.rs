use std::io;

const CLASS: [&str; 22] = [
    "Dave", "Jasmine", "Jona", "Bill", "Katina", "Rob", "Bernie", "George", "Jenny", "John",
    "Jill", "Jo", "Emma", "Eddie", "Bob", "Jarod", "Kylie", "Connor", "Tracy", "Don", "Delia",
    "Sam",
];

fn main() {
    show("Here is the class:", &CLASS);
    if ask("Would you like to generate two teams Y/N ?") != "Y" {
        return;
    }
    loop {
        // Whoever is picked leaves the pool, so nobody is picked twice.
        let mut pool = CLASS.to_vec();
        let mut team = Vec::new();
        while team.len() < 11 {
            let index = rand::random_range(0..pool.len());
            team.push(pool.remove(index));
        }
        show("Team 1:", &team);
        show("Team 2:", &pool);
        if ask("Are you happy with these teams Y/N ?") != "N" {
            break;
        }
    }
}

fn show(title: &str, names: &[&str]) {
    println!("{title}");
    for (index, name) in names.iter().enumerate() {
        println!("{}: {name}", index + 1);
    }
}

fn ask(question: &str) -> String {
    println!("{question}");
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().to_uppercase()
}
