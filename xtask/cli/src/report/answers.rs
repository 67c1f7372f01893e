//! What was taken from a model answer as each case's answer, and what `--bless` changed.

use common::text;
use judge::{Answer, Weakness};
use verdicts::columns;
use verdicts::wording::change;

use crate::terminal;

/// A longer input or answer is cut short.
const CELL_WIDTH: usize = 30;

pub fn table(answers: &[Answer]) -> String {
    let cell = |text: &str| {
        let lines: Vec<_> = text.lines().take(CELL_WIDTH).map(text::name).collect();
        console::truncate_str(&lines.join(" / "), CELL_WIDTH, "…").into_owned()
    };
    let mut rows = vec![["CASE", "INPUT", "ANSWER"].map(String::from).to_vec()];
    rows.extend(
        answers.iter().map(|it| vec![text::name(&it.case), cell(&it.input), cell(&it.text)]),
    );
    let mut table = format!(
        "Please check these answers. The prompts are left out, and pupils may choose\ntheir own labels.\n\n{}\n",
        columns(&rows).join("\n")
    );
    for answer in answers {
        if let Some(changed) = &answer.change {
            table.extend(["\nThe answer of ", &text::name(&answer.case), " has changed.\n"]);
            table.extend([&change(changed), "\n"]);
        }
    }
    table
}

pub fn warn_of_weaknesses(answers: &[Answer]) {
    for weakness in Weakness::of(answers) {
        terminal::note(&format!("warning: {}", weakness.sentence()));
    }
}
