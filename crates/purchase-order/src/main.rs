//! Takes an order and prints its receipt.

use std::process::ExitCode;

use dialogue_io::{numbered, Dialogue, Error};
use purchase_order::{Order, Product, Purchase, CATALOGUE};

const USAGE: &str = "\
Usage: purchase-order

Asks for a category, a product and a quantity, offers a related product, and
prints the receipt. Choose from a menu by number or by name.";

fn main() -> ExitCode {
    dialogue_io::run(USAGE, &[], |dialogue, _| {
        dialogue.say(format!("Welcome! We sell:\n{}", numbered(CATALOGUE)))?;
        let prompt = format!("Please select a category 1-{}: ", CATALOGUE.len());
        let category = dialogue.choose(&prompt, &CATALOGUE)?;

        dialogue.say(format!("\n{category} (prices before tax):"))?;
        let mut purchases = vec![buy(dialogue, category.products)?];
        if dialogue.confirm("Would you like a related product Y/N ? ")? {
            dialogue.say("\nRelated products (prices before tax):")?;
            purchases.push(buy(dialogue, category.related)?);
        }
        dialogue.say(format!("\nHere is your receipt:\n{}", Order(purchases)))
    })
}

fn buy(dialogue: &mut Dialogue, products: &[Product]) -> Result<Purchase, Error> {
    let price_list = products.iter().map(|product| format!("{product:<16}{:>10}", product.price));
    dialogue.say(numbered(price_list))?;
    let prompt = format!("Please select a product 1-{}: ", products.len());
    Ok(Purchase {
        product: *dialogue.choose(&prompt, products)?,
        quantity: dialogue.ask("Please enter the quantity: ", str::parse)?,
    })
}
