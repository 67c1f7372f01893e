//! What was taken from a model answer as each case's answer, and what `--bless` changed.

use judge::authoring::{Answer, Weakness};
use judge::check::bless::Change;
use judge::text;

use super::columns;
use crate::terminal;

/// A longer input or answer is cut short.
const CELL_WIDTH: usize = 30;
const CHANGE_WIDTH: usize = 200;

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
        "Please check these answers. Prompts and labels are left out where we can tell\nthem, because pupils may choose their own.\n\n{}\n",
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

/// Both answers from the first line in which they differ, and where the old one is now.
pub fn change(Change { old, new, kept }: &Change) -> String {
    let same = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count();
    let [old, new] = [old, new].map(|answer| {
        let lines: Vec<_> = answer.lines().skip(same).take(CHANGE_WIDTH).map(text::name).collect();
        console::truncate_str(&lines.join(" / "), CHANGE_WIDTH, "…").into_owned()
    });
    let place = if same == 0 { String::new() } else { format!(", from line {}", same + 1) };
    let kept = text::name(&kept.to_string_lossy());
    format!("  was{place}: {old}\n  now{place}: {new}\n  The old one is kept as {kept}")
}

pub fn warn_of_weaknesses(answers: &[Answer]) {
    for weakness in Weakness::of(answers) {
        terminal::note(&format!("warning: {}", weakness.sentence()));
    }
}
