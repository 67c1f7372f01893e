//! Judges a receipt by ordering everything in the catalogue.

use std::process::ExitCode;

use checker_io::english::has_any;
use checker_io::text::{mentions, shows, words};
use checker_io::{judge, must, Outcome, Program, Run, Stop};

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

const ANSWERS_WITH_A_RELATED_PRODUCT: usize = 6;

/// What the words beside a sum call it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Tax,
    Total,
}

struct Order<'a> {
    run: &'a Run,
    /// Each product's name and subtotal.
    lines: Vec<(&'static str, u32)>,
}

fn main() -> ExitCode {
    judge(&[
        must("sells the products in the README's table", sells_our_products),
        must("shows what was bought", shows_the_products),
        must("shows each product's subtotal", |program| each_order(program, has_subtotals)),
        must("shows the tax, 20% of the whole order", |program| each_order(program, has_the_tax)),
        must("shows the total with tax", |program| each_order(program, has_the_total)),
        must("has the tax and the total under their own labels", has_its_labels),
    ])
}

/// The sheet's own lists are lost, so a learner may well have made others up.
fn sells_our_products(program: &Program) -> Outcome {
    let run = program.tries(&[answers(0, 0, Some(0))], 1)?[0];
    let (name, price) = PRODUCTS[0][0];
    let has_the_price = [price, price * QUANTITIES[0]]
        .iter()
        .any(|pence| shows(&run.output, f64::from(*pence) / 100.0, 0.0009));
    let has_our_names = [name, PRODUCTS[0][3].0].iter().all(|name| mentions(&run.output, name) > 0);
    if has_the_price || has_our_names {
        return Ok(());
    }
    // Another shop may not take our answers, but one that has taken them all must not crash.
    if [0, ANSWERS_WITH_A_RELATED_PRODUCT].contains(&run.answers_read()) {
        run.require_no_crash()?;
    }
    run.require(run.answers_read() > 0, "it asks for nothing")?;
    Err(Stop::Unreached(
        "it shows no product of the README's table, so it is unfinished or has a shop of its own",
    ))
}

fn has_its_labels(program: &Program) -> Outcome {
    each_order(program, has_the_total)?;
    // Its sums are small, so no mark groups their digits.
    let order = order(program, 1, 3, None)?;
    let [tax, total] =
        [tax(order.net()), order.net() + tax(order.net())].map(|pence| order.labels(pence));
    let reads =
        |side: usize, first, second| tax[side] == Some(first) && total[side] == Some(second);
    if reads(0, Label::Tax, Label::Total) || reads(1, Label::Tax, Label::Total) {
        return Ok(());
    }
    let is_swapped = reads(0, Label::Total, Label::Tax) || reads(1, Label::Total, Label::Tax);
    order.run.require(!is_swapped, "the tax is labelled as the total, and the total as the tax")?;
    Err(Stop::Unreached("labels can be read only in plain English"))
}

fn has_the_total(order: &Order) -> Outcome {
    has_the_tax(order).and(order.shows("the total", order.net() + tax(order.net())))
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
        let is_in_english =
            ["Keyboard", name].iter().all(|name| mentions(&first.run.output, name) > 0);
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
        (Err(_), Some((name, _))) => order.run.fail(format!(
            "the program shows only the tax on the {name}, and not the whole tax of {}",
            pounds(right)
        )),
        (outcome, _) => outcome,
    }
}

/// The last product of each category is bought alone.
fn each_order(program: &Program, check: fn(&Order) -> Outcome) -> Outcome {
    let choices = (0..3).flat_map(|category| {
        (0..4).rev().map(move |product| (category, product, (product < 3).then_some(product)))
    });
    let scripts: Vec<_> = choices
        .clone()
        .map(|(category, product, related)| answers(category, product, related))
        .collect();
    program.runs(&scripts, 1)?;
    choices.into_iter().try_for_each(|(category, product, related)| {
        check(&order(program, category, product, related)?)
    })
}

fn answers(category: usize, product: usize, related: Option<usize>) -> String {
    let [first, second] = QUANTITIES;
    let more = related.map_or("N".to_string(), |related| format!("Y {} {second}", related + 1));
    format!("{} {} {first} {more}", category + 1, product + 1)
}

fn order(
    program: &Program,
    category: usize,
    product: usize,
    related: Option<usize>,
) -> Outcome<Order<'_>> {
    let run = program.run(&answers(category, product, related))?;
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

    /// What the words before the last showing of this sum call it, and those after it.
    fn labels(&self, pence: u32) -> [Option<Label>; 2] {
        let (text, sum) = (
            self.run.output.replace(',', ".").replace("20%", "").replace("20 %", ""),
            pounds(pence),
        );
        let (before, after) = text.rsplit_once(sum.trim_end_matches('0')).unwrap_or_default();
        // A label may stand on the line above its sum.
        let before = before
            .rsplit(char::is_numeric)
            .next()
            .and_then(|it| it.lines().rfind(|line| !words(line).is_empty()));
        let after = after
            .trim_start_matches(char::is_numeric)
            .split(|it: char| it.is_numeric() || it == '\n')
            .next();
        [before, after].map(|words| label(words?))
    }

    /// The margin allows for the last digits of floating point, but not for a lack of rounding.
    fn shows(&self, what: &str, pence: u32) -> Outcome {
        let is_shown = shows(&self.run.output, f64::from(pence) / 100.0, 0.0009);
        self.run.require(
            is_shown,
            format!("the program does not show {what}, which is {} to the penny", pounds(pence)),
        )
    }
}

fn label(words: &str) -> Option<Label> {
    let includes_it = has_any(
        words,
        &["after", "inc", "incl", "included", "including", "inclusive", "plus", "with"],
    ) || words.contains('+');
    if has_any(words, &["tax", "taxes", "vat"]) {
        Some(if includes_it { Label::Total } else { Label::Tax })
    } else {
        has_any(words, &["due", "owe", "pay", "payable", "total"]).then_some(Label::Total)
    }
}

fn tax(pence: u32) -> u32 {
    (pence + 2) / 5
}

fn pounds(pence: u32) -> String {
    format!("{}.{:02}", pence / 100, pence % 100)
}
