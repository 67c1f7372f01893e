use std::io;

fn main() {
    let mut items: Vec<String> = Vec::new();
    for item in read_line().split(", ") {
        items.push(item.to_string());
    }

    loop {
        let line = read_line();
        if line == "Craft!" {
            break;
        }
        let (command, rest) = line.split_once(" - ").unwrap();
        // Only Combine names a second item.
        let (item, new_item) = rest.split_once(':').unwrap_or((rest, ""));
        let place = items.iter().position(|held| held == item);

        match (command, place) {
            ("Collect", None) => items.push(item.to_string()),
            ("Drop", Some(index)) => {
                items.remove(index);
            }
            ("Combine Items", Some(index)) => items.insert(index + 1, new_item.to_string()),
            ("Renew", Some(index)) => {
                items.remove(index);
                items.push(item.to_string());
            }
            _ => {}
        }
    }
    println!("{}", items.join(", "));
}

fn read_line() -> String {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().to_string()
}
