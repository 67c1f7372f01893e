//! What `stress` found.

use super::block::Block;
use super::wording;
use crate::submission::Author;
use crate::terminal::{Colour, Style, count};
use judge::check::stress::{Finding, Findings};

pub struct StressReport<'a> {
    pub problem: &'a str,
    pub seed: u64,
    pub reference: Author,
    pub on_trial: Author,
    pub rerun: Option<String>,
}

impl StressReport<'_> {
    pub fn text(&self, findings: &Findings, style: Style) -> String {
        if let Some(found) = &findings.failure {
            return self.block(found).write(style);
        }
        let (fixtures, generated) =
            (count(findings.fixtures, "fixture"), count(findings.generated, "generated input"));
        let tried = format!("{fixtures} and {generated}, seed {}\n", self.seed);
        let Some(found) = &findings.first_note else {
            return format!("No difference on {tried}");
        };
        let (label, inputs) =
            (style.paint(Colour::Yellow, "note:"), count(findings.notes, "input"));
        let remark = wording::remark(&found.miss);
        format!(
            "{label} {remark} ({inputs}; --strict shows the first)\nNo difference that counts on {tried}"
        )
    }

    fn block<'a>(&self, found: &'a Finding) -> Block<'a> {
        let origin = found
            .fixture
            .as_ref()
            .map_or("generated input".to_string(), |name| format!("fixture {name}"));
        let side = |author, theirs| if author == Author::Us { "our answer" } else { theirs };
        Block {
            subject: format!("{}, {origin}, seed {}", self.problem, self.seed),
            miss: &found.miss,
            sides: [
                side(self.reference, "the reference's answer"),
                side(self.on_trial, "your answer"),
            ],
            rerun: self.rerun.clone(),
        }
    }
}
