//! The mistakes that a class has made most often.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use answers::tokens;
use class::Markbook;
use common::text::visible;
use verdicts::{Cause, Judgement, Pair, Subject, Verdict, Voice, wording};

const MOST_SHOWN: usize = 10;

pub struct Mistake {
    pub problem: usize,
    pub words: String,
    pub witness: Option<Pair>,
    /// The entries of the pupils who made it.
    pub entries: Vec<usize>,
}

/// Pupils fail in the same way if they fail the same cases, and the first for the same reason.
/// Work that is still a question, or to which the teacher gave full marks, does not count.
pub fn commonest(markbook: &Markbook) -> Vec<Mistake> {
    let mut made = BTreeMap::new();
    for place @ (row, problem) in markbook.places() {
        let cell = markbook.cell(place);
        let judgement =
            cell.judgement_that_counts().filter(|_| cell.mark().is_some_and(|it| it < 100));
        let Some(judgement) = judgement.map(|it| it.clone().without_secrets()) else { continue };
        let Some(words) = in_words(&judgement) else { continue };
        let failing =
            judgement.rows.iter().filter(|row| row.is_a_case() && row.failure().is_some());
        let key = (problem, failing.map(|row| row.name.clone()).collect::<Vec<_>>(), words.clone());
        let mistake = made.entry(key).or_insert(Mistake {
            problem,
            words,
            witness: None,
            entries: Vec::new(),
        });
        mistake.entries.push(row);
        let name = tokens::plain(&markbook.entries[row].pupil.name);
        let is_nameless = |it: &Pair| {
            !tokens::plain(&it.said).iter().any(|word| !word.is_a_number() && name.contains(word))
        };
        let own =
            judgement.first_failure().and_then(|(_, miss)| miss.witness()).filter(is_nameless);
        mistake.witness = mistake.witness.take().or(own);
    }
    let mut made: Vec<_> = made.into_values().collect();
    made.sort_by_key(|mistake| Reverse(mistake.entries.len()));
    made.truncate(MOST_SHOWN);
    made
}

/// The pupil's first fault, in words that others who made it will share, and that quote nothing
/// of the pupil's own.
fn in_words(judgement: &Judgement) -> Option<String> {
    let (row, miss) = judgement.first_failure()?;
    let cause = miss.cause.clone().map(|cause| match cause {
        Cause::Advice(advice) => wording::one_line(advice.lines().next().unwrap_or_default()),
        Cause::Wording { .. } | Cause::Prompts(_) => {
            "The answer is not written as the statement says.".into()
        }
        Cause::PrintsNothing { uncalled: Some(_) } => {
            "The program prints nothing, and a function is never called.".into()
        }
        Cause::ExtraLine { is_an_answer: false, .. } => {
            "The program prints the answer, and another line too.".into()
        }
        Cause::Stalled { activity, .. } => {
            wording::cause(&Cause::Stalled { activity, place: None }, Voice::Learner)
        }
        cause => wording::cause(&cause, Voice::Learner),
    });
    Some(
        match (miss.hint.as_deref().map(wording::one_line).or(cause), miss.verdict(), row.subject) {
            (Some(words), _, Subject::Compiling) => {
                format!("The program does not compile. {words}")
            }
            (Some(words), ..) => words,
            (_, Verdict::WrongAnswer, Subject::Sample | Subject::Case) => "A wrong answer.".into(),
            (_, Verdict::WrongAnswer, _) => format!("Missed: {}.", visible(&row.name)),
            _ => format!("The program {}.", wording::reason(miss)),
        },
    )
}
