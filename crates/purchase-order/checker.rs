//! Judges a receipt by ordering everything in the catalogue.

#[path = "../checker-io/src/lib.rs"]
mod checker_io;

use std::process::ExitCode;

use checker_io::text::{mentions, shows, words};
use checker_io::{judge, must, Outcome, Program, Run};

/// A name, and a price in pence.
type Product = (&'static str, u32);

const PRODUCTS: [[Product; 4]; 3] = [
    [("Laptop", 54_999), ("Desktop", 72_500), ("Tablet", 18_995), ("Gaming PC", 123_450)],
    [("Guitar", 12_900), ("Digital piano", 44_999), ("Drum kit", 32_950), ("Ukulele", 2_798)],
    [("Tent", 8_999), ("Sleeping bag", 3_475), ("Rucksack", 4_200), ("Stove", 2_649)],
];
const RELATED: [[Product; 3]; 3] = [
    [("Mouse", 1_249), ("Keyboard", 2_499), ("USB stick", 647)],
    [("Music stand", 1_599), ("Headphones", 3_450), ("Plectrum", 43)],
    [("Torch", 899), ("Water bottle", 556), ("Compass", 1_125)],
];

/// Above 1, so that no subtotal is a price on a menu. With these, rounding the tax
/// line by line puts some orders a penny out.
const QUANTITIES: [u32; 2] = [3, 13];

struct Order<'a> {
    run: &'a Run,
    /// Each product's name and subtotal.
    lines: Vec<(&'static str, u32)>,
}

fn main() -> ExitCode {
    judge(&[
        must("shows what was bought", shows_the_products),
        must("shows each product's subtotal", |program| each_order(program, has_subtotals)),
        must("shows the tax, 20% of the whole order", |program| each_order(program, has_the_tax)),
        must("shows the total with tax", |program| {
            each_order(program, |order| {
                has_the_tax(order).and(order.shows("the total", order.net() + tax(order.net())))
            })
        }),
    ])
}

/// The menus name every product, so what was bought shows in how two orders differ.
fn shows_the_products(program: &Program) -> Outcome {
    let first = order(program, 0, 0, Some(0))?;
    let wording =
        |order: &Order| words(&order.run.output).iter().map(|(_, word)| *word).collect::<String>();
    for (line, other) in [(0, order(program, 0, 1, Some(0))?), (1, order(program, 0, 0, Some(1))?)]
    {
        let name = other.lines[line].0;
        let [before, now] = [&first, &other].map(|order| mentions(&order.run.output, name));
        let is_in_english = mentions(&first.run.output, "Keyboard") > 0 && before > 0;
        let is_named =
            if is_in_english { now > before } else { wording(&first) != wording(&other) };
        other.run.require(is_named, format!("nothing says that the {name} was bought"))?;
    }
    Ok(())
}

fn has_subtotals(order: &Order) -> Outcome {
    order
        .lines
        .iter()
        .try_for_each(|(name, pence)| order.shows(&format!("the subtotal for the {name}"), *pence))
}

fn has_the_tax(order: &Order) -> Outcome {
    has_subtotals(order)?;
    let right = tax(order.net());
    let partial = order.lines.iter().find(|(_, pence)| order.shows("", tax(*pence)).is_ok());
    match (order.shows("the tax", right), partial) {
        (Err(_), Some((name, _))) => order
            .run
            .fail(format!("the tax is {}, but only that on the {name} is shown", pounds(right))),
        (outcome, _) => outcome,
    }
}

/// The last product of each category is bought alone.
fn each_order(program: &Program, check: fn(&Order) -> Outcome) -> Outcome {
    let choices = (0..3).flat_map(|category| (0..4).rev().map(move |product| (category, product)));
    choices.into_iter().try_for_each(|(category, product)| {
        check(&order(program, category, product, (product < 3).then_some(product))?)
    })
}

fn order(
    program: &Program,
    category: usize,
    product: usize,
    related: Option<usize>,
) -> Outcome<Order<'_>> {
    let [first, second] = QUANTITIES;
    let more = related.map_or("N".to_string(), |related| format!("Y {} {second}", related + 1));
    let run = program.run(&format!("{} {} {first} {more}", category + 1, product + 1))?;
    let bought = [PRODUCTS[category][product]]
        .into_iter()
        .chain(related.map(|related| RELATED[category][related]));
    Ok(Order {
        run,
        lines: bought
            .zip(QUANTITIES)
            .map(|((name, price), quantity)| (name, price * quantity))
            .collect(),
    })
}

impl Order<'_> {
    fn net(&self) -> u32 {
        self.lines.iter().map(|(_, pence)| pence).sum()
    }

    /// The margin allows for the last digits of floating point, but not for a lack of rounding.
    fn shows(&self, what: &str, pence: u32) -> Outcome {
        let is_shown = shows(&self.run.output, f64::from(pence) / 100.0, 0.0009);
        self.run.require(
            is_shown,
            format!("{what} is {}, to the penny, which is not shown", pounds(pence)),
        )
    }
}

fn tax(pence: u32) -> u32 {
    (pence + 2) / 5
}

fn pounds(pence: u32) -> String {
    format!("{}.{:02}", pence / 100, pence % 100)
}
