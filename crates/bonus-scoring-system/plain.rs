use std::io;

fn main() {
    let students = read_number();
    let lectures = read_number();
    let full_bonus = 5 + read_number();

    let mut best: u32 = 0;
    for _ in 0..students {
        let attended = read_number();
        if attended > best {
            best = attended;
        }
    }

    // Multiplying first keeps it all in whole numbers. `div_ceil` rounds up.
    let bonus = if lectures == 0 { 0 } else { (best * full_bonus).div_ceil(lectures) };
    println!("Max Bonus: {bonus}.");
    println!("The student has attended {best} lectures.");
}

fn read_number() -> u32 {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().parse().unwrap()
}
