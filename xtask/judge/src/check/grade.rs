//! Grades a recorded run. Nothing here starts a program or opens a file.

use std::io;

use answers::{
    Comparison, Fault, Interaction, Reading, Reply, Rule, Text, classroom, diff, excerpt,
};
use anyhow::Result;
use problems::Case;
use runner::Ending;
use verdicts::{Evidence, Miss, Pair, Reason, Stream, Topic};

use super::talk::{Talk, the_answer};
use super::transcript::Transcript;
use super::trial::Trial;
use crate::plan::{Plan, ShownAs};

/// How much a program may print beyond twice the answer, under `classroom`.
pub const PROMPT_BYTES: u64 = 64 * 1024;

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

/// What is left of a strict comparison's miss, once prompts and labels are allowed.
pub fn with_prompts(
    plan: &Plan,
    case: &Case,
    reply: &Reply,
    transcript: &Transcript,
    mut miss: Miss,
) -> Option<Miss> {
    let Reply { input, expected, .. } = reply;
    if transcript.ending.is_success() {
        let is_short = transcript.printed.len() as u64 <= 2 * expected.len() as u64 + PROMPT_BYTES;
        let (comparison, answer) = (plan.comparison_for(case), transcript.answer(expected));
        if is_short && classroom::accepts(comparison, &plan.answers, input, expected, &answer) {
            return None;
        }
        miss.reason = Reason::NotAtTheEnd;
        miss.evidence.retain(|evidence| !matches!(evidence, Evidence::Printed(..)));
    }
    Some(miss)
}

/// What is left of a talk's miss once we know the program's words, and what is then in doubt.
pub fn in_its_own_words(talk: &Talk, trial: &Trial) -> (Option<Miss>, Option<(Topic, Pair)>) {
    let sleep = talk.has_slept.then_some(Topic::Ending);
    let topic = match &talk.miss {
        None => sleep,
        Some(miss) if !talk.transcript.ending.is_success() => return (Some(miss.clone()), None),
        Some(miss) => match trial.wording.read(&talk.reply) {
            Reading::Right => sleep,
            Reading::InOwnWords => Some(Topic::Words),
            Reading::Wrong(fault) => return (Some(witness(miss.clone(), &fault, trial)), None),
        },
    };
    (None, topic.map(|topic| (topic, the_answer(talk))))
}

/// Stands for the output of a run that ended well.
pub fn stand_in_for(ending: Ending, stdout: &mut dyn Text) -> io::Result<Option<u64>> {
    Ok(excerpt::whole(stdout, PROMPT_BYTES)?
        .filter(|_| ending.is_success())
        .map(files::fingerprint))
}

/// Says what the program did, which is wrong in any words.
fn witness(mut miss: Miss, fault: &Fault, trial: &Trial) -> Miss {
    let seen = match fault {
        Fault::OtherAnswer(other) => {
            format!("it gives the answer \"{other}\", which is wrong here")
        }
        Fault::SecondAnswer(other) => {
            format!("it gives two answers, and \"{other}\" is wrong here")
        }
        Fault::Denial => "it says that the right answer is not the answer".to_string(),
        Fault::NoAnswer => "it gives no answer for this input".to_string(),
        Fault::OtherValues => return miss,
        Fault::SameReplyAs(index) if trial.replied[*index].is_secret => {
            "it gives the same reply as on a hidden case that has another answer".to_string()
        }
        Fault::SameReplyAs(index) => {
            let other = &trial.replied[*index];
            miss.evidence.push(Evidence::Transcript(other.transcript.lines()));
            format!(
                "it gives the same reply as in the second conversation, where the answer is \"{}\"",
                excerpt::shortened(other.reply.expected.trim().replace('\n', " ").as_bytes())
            )
        }
    };
    Miss { reason: Reason::Said(seen), ..miss }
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
