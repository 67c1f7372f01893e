//! What was taken from a model answer as each case's answer, and what `--bless` changed.

use common::text;
use verdicts::columns;
use verdicts::wording::change;
use workshop::{Answer, Taken};

use crate::terminal;

/// An input is cut short at this width, and an answer after so many lines.
const INPUT_WIDTH: usize = 40;
const MOST_LINES: usize = 100;

pub fn table(Taken { answers, checked, .. }: &Taken) -> String {
    let mut rows = vec![["CASE", "INPUT", "ANSWER"].map(String::from).to_vec()];
    for Answer { case, input, text, .. } in answers {
        let input = console::truncate_str(&text::in_one_line(input), INPUT_WIDTH, "…").into_owned();
        let mut lines = text.lines().take(MOST_LINES).map(text::visible);
        rows.push(vec![text::name(case), input, lines.next().unwrap_or_default()]);
        rows.extend(lines.map(|line| vec![String::new(), String::new(), line]));
    }
    let mut table = format!(
        "Please check these answers.\n\n{}\n\nPupils may choose their own prompts, labels, units and brackets. We will check {}.\n",
        columns(&rows).join("\n"),
        text::name(checked)
    );
    for answer in answers {
        if let Some(changed) = &answer.change {
            table.extend(["\nThe answer of ", &text::name(&answer.case), " has changed.\n"]);
            table.extend([&change(changed), "\n"]);
        }
    }
    table
}

pub fn warn_of_weaknesses(taken: &Taken) {
    for weakness in &taken.weaknesses {
        terminal::note(&format!("warning: {weakness}"));
    }
}
