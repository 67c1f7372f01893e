//! What does an order cost, and what does its receipt say?
//!
//! An order stores only what was bought. Subtotals, tax and total are worked
//! out from that when asked for, so they cannot disagree. Tax is rounded once,
//! on the whole order.

mod catalogue;
mod money;

use std::fmt;
use std::str::FromStr;

pub use catalogue::{Category, Product, CATALOGUE};
pub use money::Pence;

const TAX_PERCENT: u64 = 20;

/// How many of a product: 1 to 9,999.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantity(u64);

/// Text that is not a quantity.
#[derive(Debug, PartialEq, Eq)]
pub struct BadQuantity;

/// One line of an order.
#[derive(Clone, Copy, Debug)]
pub struct Purchase {
    /// What was bought.
    pub product: Product,
    /// How many.
    pub quantity: Quantity,
}

/// All that a customer buys. It is shown as a receipt.
#[derive(Debug)]
pub struct Order(pub Vec<Purchase>);

impl Purchase {
    /// The cost before tax.
    pub fn subtotal(&self) -> Pence {
        Pence(self.product.price.0 * self.quantity.0)
    }
}

impl Order {
    /// The cost before tax.
    pub fn subtotal(&self) -> Pence {
        Pence(self.0.iter().map(|purchase| purchase.subtotal().0).sum())
    }

    /// The tax on the whole order.
    pub fn tax(&self) -> Pence {
        self.subtotal().percent(TAX_PERCENT)
    }

    /// What the customer pays.
    ///
    /// ```
    /// use purchase_order::{Order, Pence, Product, Purchase};
    ///
    /// let product = Product { name: "Pen", price: Pence(99) };
    /// let order = Order(vec![Purchase { product, quantity: "2".parse().unwrap() }]);
    /// assert_eq!(order.total().to_string(), "£2.38");
    /// ```
    pub fn total(&self) -> Pence {
        Pence(self.subtotal().0 + self.tax().0)
    }
}

impl FromStr for Quantity {
    type Err = BadQuantity;

    fn from_str(text: &str) -> Result<Self, BadQuantity> {
        match text.parse() {
            Ok(count @ 1..=9_999) => Ok(Self(count)),
            _ => Err(BadQuantity),
        }
    }
}

impl fmt::Display for BadQuantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Please type a whole number from 1 to 9999, in digits only.")
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rule = "-".repeat(52);
        writeln!(f, "{:<16}{:>8}{:>12}{:>16}", "Product", "Quantity", "Unit price", "Amount")?;
        writeln!(f, "{rule}")?;
        for purchase in &self.0 {
            let Product { name, price } = purchase.product;
            let (count, subtotal) = (purchase.quantity.0, purchase.subtotal());
            writeln!(f, "{name:<16}{count:>8}{price:>12}{subtotal:>16}")?;
        }
        writeln!(f, "{rule}")?;
        writeln!(f, "{:<36}{:>16}", "Subtotal", self.subtotal())?;
        writeln!(f, "{:<36}{:>16}", format!("Tax at {TAX_PERCENT}%"), self.tax())?;
        write!(f, "{:<36}{:>16}", "Total payable", self.total())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn orders() -> impl Strategy<Value = Order> {
        let products: Vec<_> = CATALOGUE
            .iter()
            .flat_map(|category| [category.products, category.related].concat())
            .collect();
        let purchase = (prop::sample::select(products), prop_oneof![1..=9_999_u64, Just(9_999)])
            .prop_map(|(product, count)| Purchase { product, quantity: Quantity(count) });
        prop::collection::vec(purchase, 1..=2).prop_map(Order)
    }

    /// The numbers printed on a line, with amounts in pence.
    fn figures(line: &str) -> Vec<u64> {
        let digits = line.replace(['£', ',', '.'], "");
        digits.split_whitespace().filter_map(|word| word.parse().ok()).collect()
    }

    #[test]
    fn a_quantity_is_1_to_9999() {
        assert_eq!(["1", "9999"].map(str::parse), [Ok(Quantity(1)), Ok(Quantity(9_999))]);
        for text in ["0", "10000", "-1", "1.5", "two", ""] {
            assert!(text.parse::<Quantity>().unwrap_err().to_string().contains("1 to 9999"));
        }
    }

    proptest! {
        #[test]
        fn the_printed_receipt_adds_up_to_the_penny(order in orders()) {
            let mut rows: Vec<_> = order.to_string().lines().map(figures).collect();
            rows.retain(|row| !row.is_empty());
            let (purchases, sums) = rows.split_at(order.0.len());
            let (subtotal, tax, total) = (sums[0][0], sums[1][0], sums[2][0]);

            prop_assert!(purchases.iter().all(|row| row[0] * row[1] == row[2]));
            prop_assert_eq!(purchases.iter().map(|row| row[2]).sum::<u64>(), subtotal);
            prop_assert!((5 * tax).abs_diff(subtotal) <= 2);
            prop_assert_eq!(subtotal + tax, total);
        }

        #[test]
        fn the_receipt_lines_up(order in orders()) {
            prop_assert!(order.to_string().lines().all(|line| line.chars().count() == 52));
        }
    }
}
