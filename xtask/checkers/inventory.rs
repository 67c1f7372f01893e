//! Says which misses are only notes: those on a journal that the statement leaves open.

use std::process::ExitCode;

const TWO_COPIES: &str = "A command meets a name that is held twice, and the statement does not say which copy it takes. We take the first.";
const TWO_CASES: &str = "Two names differ only in letter case, and the statement does not say whether they are one item. We keep both.";

fn main() -> ExitCode {
    checker_io::excuse(|input, _output| {
        let mut lines = input.lines();
        // Only how many of each are held matters here, not their order.
        let mut held: Vec<&str> = lines.next()?.split(", ").collect();
        for (command, items) in lines.filter_map(|line| line.split_once(" - ")) {
            let (item, new) = items.split_once(':').unwrap_or((items, ""));
            if held.iter().any(|other| *other != item && other.eq_ignore_ascii_case(item)) {
                return Some(TWO_CASES);
            }
            let copies = held.iter().filter(|other| **other == item).count();
            match (command, copies) {
                ("Collect", 0) => held.push(item),
                ("Collect", _) | ("Renew", 1) | (_, 0) => {}
                ("Drop", 1) => held.retain(|other| *other != item),
                ("Combine Items", 1) if new != item => held.push(new),
                _ => return Some(TWO_COPIES),
            }
        }
        None
    })
}
