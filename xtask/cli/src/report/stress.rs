//! What `stress` found.

use common::text::count;
use judge::{Finding, Findings};
use verdicts::{Block, Colour, Style, Voice, wording};

/// Whose answers were compared. A side that is not these is our own solution.
#[derive(Clone, Copy)]
pub struct Sides {
    pub is_a_reference: bool,
    pub is_users: bool,
}

impl Sides {
    pub const YOURS: Self = Self { is_a_reference: false, is_users: true };
}

pub struct StressReport<'a> {
    pub problem: &'a str,
    pub seed: u64,
    pub sides: Sides,
    pub voice: Voice,
    pub rerun: Option<String>,
}

impl StressReport<'_> {
    pub fn text(&self, findings: &Findings, style: Style) -> String {
        if let Some(found) = &findings.failure {
            return self.block(found).write(style);
        }
        let fixtures = count(findings.fixtures, "fixture");
        let generated = count(findings.generated, "generated input");
        let tried = format!("{fixtures} and {generated}, seed {}\n", self.seed);
        let Some(found) = &findings.first_note else {
            return format!("No difference on {tried}");
        };
        let label = style.paint(Colour::Yellow, "note:");
        let inputs = count(findings.notes, "input");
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
        let side = |is_theirs, theirs| if is_theirs { theirs } else { "our answer" };
        Block {
            subject: format!("{}, {origin}, seed {}", self.problem, self.seed),
            miss: &found.miss,
            is_a_sample: false,
            voice: self.voice,
            sides: [
                side(self.sides.is_a_reference, "the reference's answer"),
                side(self.sides.is_users, "your answer"),
            ],
            rerun: self.rerun.clone(),
        }
    }
}
