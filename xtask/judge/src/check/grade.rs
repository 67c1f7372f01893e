//! Grades a recorded run. Nothing here starts a program or opens a file.

use std::io;

use answers::{Comparison, Interaction, Rule, Text, diff, excerpt};
use anyhow::Result;
use runner::Ending;
use verdicts::{Evidence, Miss, Reason, Stream};

use super::transcript::Transcript;
use crate::plan::ShownAs;

/// A longer input or output is not kept whole.
pub const KEPT_BYTES: u64 = 64 * 1024;

/// What a case wants of a run.
pub struct Expected<'a> {
    pub stdout: Option<&'a mut dyn Text>,
    /// If this is there, the program must end with an error.
    pub stderr: Option<&'a mut dyn Text>,
}

/// What a run did.
pub struct Recorded<'a> {
    pub ending: Ending,
    pub stdout: &'a mut dyn Text,
    pub stderr: &'a mut dyn Text,
}

/// How the two are held against each other.
#[derive(Clone, Copy)]
pub struct Rules {
    pub comparison: Comparison,
    pub shown_as: ShownAs,
    /// A dialogue may print questions before an error. Any other program must be silent.
    pub is_a_dialogue: bool,
}

/// The miss, if the run is not what the case expects.
pub fn of_output(rules: Rules, expected: Expected, run: &mut Recorded) -> Result<Option<Miss>> {
    let must_fail = expected.stderr.is_some();
    match run.ending {
        ending if ending.is_success() && must_fail => {
            return Ok(Some(Miss::new(Reason::NotRefused)));
        }
        Ending::Exited(_) if must_fail => {}
        ending if ending.is_success() => {}
        ending => return Ok(Some(Miss::new(Reason::Ended(ending)))),
    }
    let miss = match expected.stdout {
        Some(stdout) => difference(rules, Stream::Stdout, stdout, run.stdout)?,
        None if must_fail && rules.is_a_dialogue => None,
        None => difference(rules, Stream::Stdout, &mut io::empty(), run.stdout)?,
    };
    match (miss, expected.stderr) {
        (None, Some(stderr)) => {
            let exactly = Rules { comparison: Comparison::new(Rule::Exact, None), ..rules };
            difference(exactly, Stream::Stderr, stderr, run.stderr)
        }
        (miss, _) => Ok(miss),
    }
}

/// The miss, if a conversation lacks something that an `.interaction` case looks for.
pub fn of_interaction(interaction: &Interaction, transcript: &Transcript) -> Option<Miss> {
    if !transcript.ending.is_success() {
        return Some(Miss::new(Reason::Ended(transcript.ending)));
    }
    let fault = interaction.fault(&transcript.between_answers())?;
    Some(Miss::new(Reason::Said(fault)))
}

/// Stands for the output of a run that ended well.
pub fn stand_in_for(ending: Ending, stdout: &mut dyn Text) -> io::Result<Option<u64>> {
    Ok(excerpt::whole(stdout, KEPT_BYTES)?.filter(|_| ending.is_success()).map(files::fingerprint))
}

fn difference(
    Rules { comparison, shown_as, .. }: Rules,
    stream: Stream,
    expected: &mut dyn Text,
    actual: &mut dyn Text,
) -> Result<Option<Miss>> {
    let Some(difference) = comparison.first_difference(expected, actual)? else {
        return Ok(None);
    };
    let evidence =
        if shown_as == ShownAs::TwoAnswers && excerpt::fits(expected)? && excerpt::fits(actual)? {
            vec![
                Evidence::Expected(excerpt::ends(expected)?),
                Evidence::Printed(stream, excerpt::ends(actual)?),
            ]
        } else {
            vec![Evidence::Diff(stream, diff::lines(comparison, expected, actual, &difference)?)]
        };
    Ok(Some(Miss { evidence, ..Miss::new(Reason::Differs { stream, line: difference.line }) }))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::check::transcript::tests::recorded;
    use verdicts::Verdict::{Accepted, RuntimeError, WrongAnswer};

    #[test]
    fn a_run_must_end_and_print_as_its_case_says() {
        let (ok, error, crash) = (Ending::Exited(0), Ending::Exited(1), Ending::Killed(11));
        for (wanted, is_a_dialogue, (ending, stdout, stderr), verdict) in [
            ([Some("7"), None], false, (ok, "7\n", "debug"), Accepted),
            ([Some("7"), None], false, (ok, "8\n", ""), WrongAnswer),
            ([Some("7"), None], false, (error, "7\n", ""), RuntimeError),
            ([None, Some("bad\n")], false, (error, "", "bad\n"), Accepted),
            ([None, Some("bad\n")], false, (error, "", "bad \n"), WrongAnswer),
            ([None, Some("bad\n")], false, (ok, "", "bad\n"), WrongAnswer),
            ([None, Some("bad\n")], false, (crash, "", "bad\n"), RuntimeError),
            ([None, Some("bad\n")], false, (error, "Name?", "bad\n"), WrongAnswer),
            ([None, Some("bad\n")], true, (error, "Name?", "bad\n"), Accepted),
        ] {
            let comparison = Comparison::new(Rule::Dmoj, None);
            let rules = Rules { comparison, shown_as: ShownAs::Diff, is_a_dialogue };
            let [mut out, mut err] = wanted.map(|text| text.map(Cursor::new));
            let expected = Expected {
                stdout: out.as_mut().map(|text| text as _),
                stderr: err.as_mut().map(|text| text as _),
            };
            let mut run = Recorded {
                ending,
                stdout: &mut Cursor::new(stdout),
                stderr: &mut Cursor::new(stderr),
            };
            let miss = of_output(rules, expected, &mut run).unwrap();
            assert_eq!(
                miss.map_or(Accepted, |miss| miss.verdict()),
                verdict,
                "{wanted:?} {stdout}"
            );
        }
    }

    #[test]
    fn a_conversation_must_show_each_text_in_its_turn() {
        let case = Interaction::parse("> name\n< Ann\n> hello Ann").unwrap();
        for (text, ending, verdict) in [
            ("Name? «Ann»Hello Ann", Ending::Exited(0), Accepted),
            ("Press Enter«»Name? «Ann»Hello Ann\nAgain?", Ending::Waiting, Accepted),
            ("Hello Ann\nName? «Ann»", Ending::Exited(0), WrongAnswer),
            ("Name? «Ann»Hello Ann", Ending::Exited(1), RuntimeError),
        ] {
            let miss = of_interaction(&case, &recorded(text, ending));
            assert_eq!(miss.map_or(Accepted, |miss| miss.verdict()), verdict, "{text}");
        }
    }
}
