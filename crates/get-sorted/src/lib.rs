//! Sorts a copy of a list, without a library sort.
//!
//! Merge sort fits: it builds a new list and leaves the original alone. Sort
//! each half, then keep taking the smaller of the two front numbers.

use std::fmt;

/// The list that the exercise gives.
pub const EXERCISE_LIST: [i64; 17] = [3, 45, 2, 6, 47, 87, 45, 3, 5, 1, 76, 45, 2, 8, 38, 56, 4];

/// A list beside its sorted copy.
#[derive(Debug)]
pub struct Lists {
    original: Vec<i64>,
    sorted: Vec<i64>,
}

/// A word that is not a 64-bit integer.
#[derive(Debug, PartialEq, Eq)]
pub struct NotANumber(pub String);

impl Lists {
    /// Keeps `original` and sorts a copy.
    pub fn new(original: Vec<i64>) -> Self {
        let sorted = merge_sort(&original);
        Self { original, sorted }
    }
}

/// The numbers in ascending order. Takes O(n log n) time and O(n) space.
///
/// ```
/// assert_eq!(get_sorted::merge_sort(&[3, -1, 3, 2]), [-1, 2, 3, 3]);
/// ```
pub fn merge_sort(numbers: &[i64]) -> Vec<i64> {
    if numbers.len() <= 1 {
        return numbers.to_vec();
    }
    let (left, right) = numbers.split_at(numbers.len() / 2);
    merge(&merge_sort(left), &merge_sort(right))
}

/// The numbers between commas, brackets and white space.
pub fn parse_numbers(text: &str) -> impl Iterator<Item = Result<i64, NotANumber>> + '_ {
    let is_separator = |symbol: char| matches!(symbol, ',' | '[' | ']') || symbol.is_whitespace();
    text.split(is_separator)
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().map_err(|_| NotANumber(word.to_string())))
}

impl fmt::Display for Lists {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_list(f, "Original", &self.original)?;
        writeln!(f)?;
        write_list(f, "Sorted", &self.sorted)
    }
}

fn merge(mut left: &[i64], mut right: &[i64]) -> Vec<i64> {
    let mut merged = Vec::with_capacity(left.len() + right.len());
    while !left.is_empty() && !right.is_empty() {
        if left[0] <= right[0] {
            merged.push(left[0]);
            left = &left[1..];
        } else {
            merged.push(right[0]);
            right = &right[1..];
        }
    }
    // One side is used up, and what is left of the other is in order.
    merged.extend(left);
    merged.extend(right);
    merged
}

fn write_list(f: &mut fmt::Formatter, label: &str, numbers: &[i64]) -> fmt::Result {
    write!(f, "{label}: [")?;
    let mut separator = "";
    for number in numbers {
        write!(f, "{separator}{number}")?;
        separator = ",";
    }
    write!(f, "]")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn the_exercise_list_keeps_its_8() {
        assert_eq!(
            Lists::new(EXERCISE_LIST.to_vec()).to_string(),
            "Original: [3,45,2,6,47,87,45,3,5,1,76,45,2,8,38,56,4]\n\
             Sorted: [1,2,2,3,3,4,5,6,8,38,45,45,45,47,56,76,87]"
        );
    }

    fn lists() -> impl Strategy<Value = Vec<i64>> {
        // The narrow range makes duplicates common.
        prop::collection::vec(prop_oneof![-3..=3_i64, any::<i64>()], 0..100)
    }

    proptest! {
        #[test]
        fn a_sort_is_an_ordered_permutation(numbers in lists()) {
            let sorted = merge_sort(&numbers);
            prop_assert!(sorted.windows(2).all(|pair| pair[0] <= pair[1]));
            prop_assert_eq!(sorted.len(), numbers.len());
            for number in &numbers {
                let copies = |list: &[i64]| list.iter().filter(|&other| other == number).count();
                prop_assert_eq!(copies(&sorted), copies(&numbers));
            }
        }

        #[test]
        fn a_printed_list_reads_back(numbers in lists()) {
            let read: Result<Vec<_>, _> = parse_numbers(&format!("{numbers:?}")).collect();
            prop_assert_eq!(read, Ok(numbers));
        }

        #[test]
        fn any_text_gives_numbers_or_a_word_from_it(text in ".*") {
            for NotANumber(word) in parse_numbers(&text).filter_map(Result::err) {
                prop_assert!(!word.is_empty() && text.contains(&word));
            }
        }
    }
}
