//! Names the cause of a miss. A wrong diagnosis is worse than none, so each of these
//! states only what a run has shown. None of them changes a verdict.

use std::io::Cursor;
use std::path::Path;

use answers::{Example, Key, Reading, Reply, Slip, excerpt, slip};
use anyhow::Result;
use problems::Case;
use programs::{Advice, Occasion, advice, feed};
use runner::{Ending, Stall};
use verdicts::{Cause, Evidence, Miss, Reason, Verdict};

use super::Check;
use super::transcript::Transcript;

/// Longer outputs get the diff alone.
const LONGEST: u64 = 64 * 1024;

/// A longer output is not read for a wording that `classroom` would forgive.
const LONGEST_WORDING: usize = 4096;

/// How many lines of the compiler's warnings are shown.
const WARNING_LINES: usize = 8;

impl Check<'_> {
    pub(crate) fn diagnose(
        &self,
        miss: &Miss,
        case: &Case,
        transcript: &Transcript,
    ) -> Result<Option<Cause>> {
        let is_short = |path: &&Path| path.metadata().is_ok_and(|file| file.len() <= LONGEST);
        let expected = case.stdout.as_deref().filter(is_short).map(files::read_text).transpose()?;
        let expected = expected.as_deref().unwrap_or_default();
        let actual = excerpt::whole(&mut Cursor::new(&transcript.printed), LONGEST)?;
        let is_due = !expected.trim().is_empty() || case.interaction.is_some();
        let is_silent =
            is_due && !self.plan.is_interactive() && transcript.printed.trim_ascii().is_empty();
        if let Some(cause) = self.diagnose_the_ending(transcript, is_silent) {
            return Ok(Some(cause));
        }
        let comparison = self.plan.comparison_for(case);
        let input = miss.input.as_deref().unwrap_or_default();
        if expected.trim().is_empty() {
            return Ok(None);
        }
        Ok(actual.and_then(|actual| match miss.reason {
            Reason::Ended(Ending::Exited(_) | Ending::Killed(_)) => comparison
                .difference(expected.as_bytes(), actual.as_bytes())
                .is_none()
                .then_some(Cause::RightThenFailed),
            Reason::Differs { .. } => in_the_output(&self.plan.key, input, expected, &actual),
            Reason::Read(_) => sorts_text(expected, &actual),
            _ => None,
        }))
    }

    pub(crate) fn diagnose_the_ending(
        &self,
        transcript: &Transcript,
        is_silent: bool,
    ) -> Option<Cause> {
        let Transcript { ending, stderr, stall, .. } = transcript;
        let diagnostics = &self.program.diagnostics;
        match ending {
            Ending::Stopped(runner::Limit::OutputKib(_)) => Some(Cause::PrintsWithoutEnd),
            Ending::Stopped(_) => stall.as_ref().map(|Stall { activity, trace }| Cause::Stalled {
                activity: *activity,
                place: self.program.line_in(trace),
            }),
            _ if ending.is_success() => is_silent
                .then(|| Cause::PrintsNothing { uncalled: diagnostics.uncalled_function.clone() }),
            _ => {
                // Python tells first of the exceptions that were caught on the way.
                let last =
                    stderr.rsplit("Traceback (most recent call last)").next().unwrap_or_default();
                Advice::find(&diagnostics.advice, Occasion::Crash, &format!("{last}\n{ending}"))
                    .map(|advice| Cause::Advice(self.program.with_the_line(advice, last)))
            }
        }
    }

    /// A slip in the source, for a wrong answer that no run has explained.
    pub(crate) fn diagnose_the_source(&self, miss: &mut Miss) {
        let is_unexplained = miss.cause.as_ref().is_none_or(|cause| {
            cause.is_only_what_was_seen() || matches!(cause, Cause::SameOutput(_))
        });
        let is_a_number = |word: &str| word.parse::<f64>().is_ok();
        let has_numbers =
            miss.input.as_ref().is_some_and(|it| it.split_whitespace().all(is_a_number));
        let told = if has_numbers { advice::NUMBERS } else { "" };
        if is_unexplained && miss.verdict() == Verdict::WrongAnswer {
            let advice =
                Advice::find(&self.program.diagnostics.advice, Occasion::WrongAnswer, told);
            miss.cause = advice.map(Cause::Advice).or(miss.cause.take());
        }
    }

    /// The cause for a program that printed the same on every input.
    pub(crate) fn same_output(&self) -> Cause {
        Cause::SameOutput(Advice::find(&self.program.diagnostics.advice, Occasion::Constant, ""))
    }

    /// Runs the program again, to find a cause that one run cannot show.
    pub(crate) fn diagnose_by_rerunning(&self, miss: &mut Miss, case: &Case) -> Result<()> {
        let (Some(input), Some(path), Reason::Differs { .. }, None | Some(Cause::ExtraLine { .. })) =
            (&miss.input, &case.stdout, &miss.reason, &miss.cause)
        else {
            return Ok(());
        };
        let comparison = self.plan.comparison_for(case);
        let expected = files::read_text(path)?;
        let output_for = |input: &str| -> Result<_> {
            let mut run = self.run_on(case, &feed::of(input.as_bytes())?)?;
            Ok(excerpt::whole(&mut run.stdout, LONGEST)?.unwrap_or_default())
        };
        let is_right = |output: String| {
            comparison.difference(expected.as_bytes(), output.as_bytes()).is_none()
        };
        // `02` sorts before `10` as text too, so a program that compares text is right then.
        if let Some(padded) = with_numbers_padded(input)
            && is_right(output_for(&padded)?)
            && !is_right(output_for(input)?)
        {
            miss.cause = Some(Cause::ComparesText);
        } else if let Some(prompt) = self.first_prompt(input)?
            && !expected.trim_start().starts_with(&prompt)
        {
            miss.cause = Some(Cause::Prompts(prompt));
        }
        Ok(())
    }

    pub(crate) fn add_warnings(&self, miss: &mut Miss) {
        let warnings = &self.program.diagnostics.warnings;
        let is_explained = matches!(
            miss.cause,
            Some(Cause::Wording { .. } | Cause::Prompts(_) | Cause::PrintsNothing { .. })
        );
        if !is_explained && warnings.to_lowercase().contains("warning") {
            let first = warnings.lines().take(WARNING_LINES).take_while(|it| !it.trim().is_empty());
            miss.evidence.push(Evidence::Warnings(first.map(excerpt::of_a_message).collect()));
        }
    }
}

fn in_the_output(key: &Key, input: &str, expected: &str, actual: &str) -> Option<Cause> {
    let case = Example { input: input.into(), expected: expected.into() };
    let reply = Reply { case, meanwhile: String::new(), afterwards: actual.into() };
    let is_forgiven =
        actual.len() <= LONGEST_WORDING && answers::read(key, &[reply]) == [Reading::Right];
    let slip = Slip::between(key, expected, actual).or(is_forgiven.then_some(Slip::Prompts));
    let wording = slip.map(|slip| Cause::Wording { slip, is_forgiven });
    wording.or_else(|| sorts_text(expected, actual)).or_else(|| extra_line(key, expected, actual))
}

/// The first line too many, if every line of the answer is there.
fn extra_line(key: &Key, expected: &str, actual: &str) -> Option<Cause> {
    let mut due = expected.trim().lines().map(str::trim).peekable();
    let printed = actual.lines().map(str::trim).filter(|line| !line.is_empty());
    let extra: Vec<_> = printed.filter(|line| due.next_if_eq(line).is_none()).collect();
    let line = extra.first().filter(|_| due.peek().is_none())?;
    let is_an_answer = key.examples.iter().any(|example| example.expected.trim() == *line);
    Some(Cause::ExtraLine { line: excerpt::shortened(line.as_bytes()), is_an_answer })
}

fn sorts_text(expected: &str, actual: &str) -> Option<Cause> {
    slip::is_sorted_as_text(expected, actual).then_some(Cause::SortsText)
}

/// With zeros before the shorter ones, if the input is only whole numbers of unlike length.
fn with_numbers_padded(input: &str) -> Option<String> {
    let words: Vec<_> = input.split_whitespace().collect();
    let width = words.iter().map(|word| word.len()).max()?;
    let can_be_padded = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
        && words.iter().any(|word| word.len() < width);
    let pad = |line: &str| {
        line.split_whitespace().map(|word| format!("{word:0>width$}")).collect::<Vec<_>>().join(" ")
            + "\n"
    };
    can_be_padded.then(|| input.lines().map(pad).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_named_only_if_the_output_shows_it() {
        let example = |it: &str| Example { input: "1".into(), expected: it.into() };
        let examples = ["Before", "Before", "Befall", "Wood"].map(example).into();
        let key = Key { examples, ..Key::default() };
        let wording = |slip, is_forgiven| Some(Cause::Wording { slip, is_forgiven });
        for (expected, actual, cause) in [
            ("Before", "Befer", wording(Slip::Spelling("Befer".into()), false)),
            ("Good", "Wood", None),
            ("Before", "After", None),
            ("[1,2]", "[1, 2]", wording(Slip::Spaces, true)),
            ("1 23", "12 3", None),
            ("Before", "Day: Before", wording(Slip::Prompts, true)),
            ("[2,10]", "[10,2]", Some(Cause::SortsText)),
            ("[2,3]", "[3,2]", None),
            ("3 10 2", "10 2 3", None),
            (
                "Wood",
                "Wood\nBefore",
                Some(Cause::ExtraLine { line: "Before".into(), is_an_answer: true }),
            ),
            ("Wood", "Befall\nBefore", None),
        ] {
            let found = in_the_output(&key, "", expected, actual);
            assert_eq!(found, cause, "{actual}");
        }
        assert_eq!(
            ["10\n2 3\n", "1\n2\n", "-1\n2\n"].map(with_numbers_padded),
            [Some("10\n02 03\n".into()), None, None]
        );
    }
}
