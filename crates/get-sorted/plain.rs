use std::io;

fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let mut original: Vec<i64> = Vec::new();
    for piece in line.trim().split(['[', ',', ']']) {
        if !piece.is_empty() {
            original.push(piece.parse().unwrap());
        }
    }

    // Insertion sort: each number goes in before the first that is not smaller.
    let mut sorted: Vec<i64> = Vec::new();
    for &number in &original {
        let mut place = 0;
        while place < sorted.len() && sorted[place] < number {
            place += 1;
        }
        sorted.insert(place, number);
    }

    println!("Original: {}", in_brackets(&original));
    println!("Sorted: {}", in_brackets(&sorted));
}

fn in_brackets(list: &[i64]) -> String {
    // `{:?}` gives [1, 2, 3].
    format!("{list:?}").replace(' ', "")
}
