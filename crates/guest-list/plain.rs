use std::io;

fn main() {
    let mut first_names = Vec::new();
    let mut last_names = Vec::new();
    while says_yes("Would you like to add a guest Y/N ?") {
        first_names.push(ask("Please enter the first name:"));
        last_names.push(ask("Please enter the last name:"));
    }

    println!("Here is the guest list:");
    for index in 0..first_names.len() {
        println!("{}: {} {}", index + 1, first_names[index], last_names[index]);
    }
}

fn says_yes(question: &str) -> bool {
    loop {
        match ask(question).to_lowercase().as_str() {
            "y" | "yes" => return true,
            "n" | "no" | "" => return false,
            _ => println!("Please answer Y or N."),
        }
    }
}

fn ask(question: &str) -> String {
    println!("{question}");
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().to_string()
}
