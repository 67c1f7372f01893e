//! Amounts of money. They are whole pence, because floating point cannot hold
//! £0.10 exactly.

use std::fmt;

/// An amount in pence, shown as `£1,234.50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pence(pub u64);

impl Pence {
    /// `rate` per cent of the amount, to the nearest penny.
    #[must_use]
    pub fn percent(self, rate: u64) -> Self {
        Self((self.0 * rate + 50) / 100)
    }
}

impl fmt::Display for Pence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Unlike `write!`, `pad` honours a width such as `{:>10}`.
        f.pad(&format!("£{}.{:02}", with_commas(self.0 / 100), self.0 % 100))
    }
}

fn with_commas(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), number % 1000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pounds_are_grouped_in_threes() {
        let shown =
            [5, 99_999, 100_000, 123_450, 100_200_300].map(|pence| Pence(pence).to_string());
        assert_eq!(shown, ["£0.05", "£999.99", "£1,000.00", "£1,234.50", "£1,002,003.00"]);
    }

    #[test]
    fn a_percentage_rounds_to_the_nearest_penny() {
        let fifths = [10, 11, 12, 13, 14, 15].map(|pence| Pence(pence).percent(20).0);
        assert_eq!(fifths, [2, 2, 2, 3, 3, 3]);
    }
}
