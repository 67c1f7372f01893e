use std::io;

// Prices are in pence, since floating point cannot hold £0.10 exactly.
const PRODUCTS: [[(&str, u64); 4]; 3] = [
    [("Laptop", 54_999), ("Desktop", 72_500), ("Tablet", 18_995), ("Gaming PC", 123_450)],
    [("Guitar", 12_900), ("Digital piano", 44_999), ("Drum kit", 32_950), ("Ukulele", 2_798)],
    [("Tent", 8_999), ("Sleeping bag", 3_475), ("Rucksack", 4_200), ("Stove", 2_649)],
];
const RELATED: [[(&str, u64); 3]; 3] = [
    [("Mouse", 1_249), ("Keyboard", 2_499), ("USB stick", 647)],
    [("Music stand", 1_599), ("Headphones", 3_450), ("Plectrum", 43)],
    [("Torch", 899), ("Water bottle", 556), ("Compass", 1_125)],
];

fn main() {
    let category: usize = ask("1: Computers, 2: Music or 3: Camping?").parse().unwrap();
    let mut order = vec![buy(&PRODUCTS[category - 1])];
    if ask("Would you like a related product Y/N ?").to_uppercase() == "Y" {
        order.push(buy(&RELATED[category - 1]));
    }

    println!("Here is your receipt:");
    let mut subtotal = 0;
    for (what, cost) in &order {
        println!("{what}: {}", pounds(*cost));
        subtotal += cost;
    }
    // Adding half of the divisor rounds to the nearest penny.
    let tax = (subtotal * 20 + 50) / 100;
    println!("Tax at 20%: {}", pounds(tax));
    println!("Total payable: {}", pounds(subtotal + tax));
}

// Gives what was bought, and what it costs.
fn buy(menu: &[(&str, u64)]) -> (String, u64) {
    for (index, (name, price)) in menu.iter().enumerate() {
        println!("{}: {name} {}", index + 1, pounds(*price));
    }
    let choice: usize = ask("Please select a product:").parse().unwrap();
    let quantity: u64 = ask("Please enter the quantity:").parse().unwrap();
    let (name, price) = menu[choice - 1];
    (format!("{quantity} x {name}"), quantity * price)
}

fn pounds(pence: u64) -> String {
    format!("£{}.{:02}", pence / 100, pence % 100)
}

fn ask(question: &str) -> String {
    println!("{question}");
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().to_string()
}
