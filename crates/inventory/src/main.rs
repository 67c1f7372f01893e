//! Reads a journal and prints the inventory that it leaves.

use std::process::ExitCode;

use inventory::{Journal, Mistake};
use judge_io::Error;

const USAGE: &str = "\
Usage: inventory < INPUT

Reads items separated by commas, then one command a line until Craft!:
    Collect - item    Drop - item    Renew - item    Combine Items - old:new
Prints the items that are left.";

fn main() -> ExitCode {
    judge_io::run(USAGE, |input| {
        let report = |bad: Mistake| Error::found(bad.line, &bad.expected, &bad.found);
        let mut journal = Journal::default();
        input.ask_next_for("the items, with commas between them");
        while !journal.is_complete() {
            let line = input.line("a command or \"Craft!\"")?;
            journal.add(input.line_number(), &line).map_err(report)?;
        }
        journal.craft().map_err(report)
    })
}
