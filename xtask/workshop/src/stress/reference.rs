//! Makes cases of inputs, with the answers that a trusted program gives.

use anyhow::{Context, Result};
use problems::Case;
use programs::{Desk, Program, feed};
use runner::Limits;
use tempfile::TempDir;

use super::output_of;
use judge::Plan;
use judge::check::case::run_case;
use judge::check::model::Model;

pub struct Reference<'a> {
    pub desk: &'a Desk,
    pub plan: &'a Plan,
    pub program: &'a Program,
    /// Holds the cases' files.
    pub folder: &'a TempDir,
}

impl Reference<'_> {
    /// A later case in the same slot takes the place of its files.
    pub fn make_a_case(&self, slot: &str, input: &[u8], fixture: Option<&Case>) -> Result<Case> {
        let [input_path, answer_path] =
            ["in", "out"].map(|end| self.folder.path().join(format!("{slot}.{end}")));
        fs_err::write(&input_path, input)?;
        // A generated input gets the arguments and files of the first case.
        let plan = self.plan;
        let case = Case {
            input: input_path,
            stdout: Some(answer_path.clone()),
            hint: fixture.and_then(|case| case.hint.clone()),
            extras: fixture.or(plan.cases.first()).map(|it| it.extras.clone()).unwrap_or_default(),
            ..Case::default()
        };
        let start = String::from_utf8_lossy(&input[..input.len().min(200)]);
        let name = self.program.name.display();
        let failure = &format!("the reference {name} gives no answer to {start:?}");
        let answer = if plan.key.has_wording && plan.converses(&case) {
            let text = std::io::read_to_string(feed::tidied(&case.input)?)?;
            let answer = Model::new(self.desk, plan, self.program).answer(&text);
            answer.with_context(|| failure.clone())?.into_bytes()
        } else {
            let input = feed::tidied(&case.input)?;
            let run = run_case(self.program, plan, Limits::HELPER, &case, input)?;
            output_of(self.program, run, failure, "; mend it, or the inputs")?
        };
        fs_err::write(&answer_path, answer)?;
        Ok(case)
    }
}
