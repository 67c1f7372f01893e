//! Runs a pupil's program, confined, on input that the teacher has typed.

use answers::Line;
use anyhow::Result;
use judge::Transcript;
use programs::{Attempt, Building, Manner};
use runner::{Ending, Limits, Script};

use crate::marking::Marking;

/// A page has no room for more output than this.
const OUTPUT_KIB: u64 = 256;

impl Marking<'_> {
    /// The conversation as it would look on a screen, and then how it ended.
    pub fn run_by_hand(&self, attempt: &Attempt, input: &str) -> Result<String> {
        let building = Building { sandboxes: Some(self.sandboxes), overflow_wraps: false };
        let program = match self.desk.build(attempt, &building)? {
            Ok(program) => program,
            Err(error) => return Ok(format!("It does not compile.\n{}", error.messages)),
        };
        let limits = Limits { output_kib: OUTPUT_KIB, ..Limits::DEFAULT };
        let (job, _folder) = program.job(limits, Manner::Conversation)?;
        let answers: Vec<_> = input.lines().map(String::from).collect();
        let script = Script {
            answers: &answers,
            aside: &|_, _| None,
            ends_at_once: false,
            sight: self.desk.sight,
        };
        let transcript = Transcript::of(&mut job.converse(&script)?, &program)?;

        let text = |line| match line {
            Line::Plain(text) | Line::Typed(text) | Line::Expected(text) | Line::Actual(text) => {
                text + "\n"
            }
        };
        let ending = match transcript.ending {
            Ending::Waiting => "It is waiting for more input. Add a line, and run it again.".into(),
            Ending::Exited(0) => "It ended.".into(),
            ending => format!("It {ending}."),
        };
        let screen: String = transcript.lines().into_iter().map(text).collect();
        Ok(format!("{screen}{}\n{ending}", transcript.stderr))
    }
}
