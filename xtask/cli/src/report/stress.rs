//! What `stress` found.

use common::text::count;
use verdicts::{Block, Colour, Style, Voice, wording};
use workshop::{Finding, Findings};

pub struct StressReport<'a> {
    pub problem: &'a str,
    pub seed: u64,
    /// What to call the trusted answer and the one on trial.
    pub sides: [&'static str; 2],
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
        let origin = match &found.fixture {
            Some(name) => format!("fixture {name}"),
            None => "generated input".to_string(),
        };
        Block {
            subject: format!("{}, {origin}, seed {}", self.problem, self.seed),
            miss: &found.miss,
            is_a_sample: false,
            voice: self.voice,
            sides: self.sides,
            rerun: self.rerun.clone(),
        }
    }
}
