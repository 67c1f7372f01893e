use std::io;

fn main() {
    let mut wins = 0;
    for _ in 0..6 {
        let mut line = String::new();
        io::stdin().read_line(&mut line).unwrap();
        // Without `trim` the line would be "W\n", which is not "W".
        if line.trim() == "W" {
            wins += 1;
        }
    }

    if wins >= 5 {
        println!("1");
    } else if wins >= 3 {
        println!("2");
    } else if wins >= 1 {
        println!("3");
    } else {
        println!("-1");
    }
}
