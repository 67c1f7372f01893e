//! The faults of logic that a class has made most often.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use class::Markbook;
use common::text::visible;
use verdicts::{Cause, Judgement, Subject, Verdict, Voice, wording};

const MOST_SHOWN: usize = 10;

pub struct Mistake {
    pub problem: usize,
    pub words: String,
    /// The entries of the pupils who made it.
    pub entries: Vec<usize>,
}

/// Work that is still a question, or to which the teacher gave full marks, does not count.
pub fn commonest(markbook: &Markbook) -> Vec<Mistake> {
    let mut made: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (row, entry) in markbook.entries.iter().enumerate() {
        for (problem, cell) in entry.cells.iter().enumerate() {
            if cell.mark().is_some_and(|mark| mark < 100)
                && let Some(words) = cell.judgement.as_deref().and_then(mistake)
            {
                made.entry((problem, words)).or_default().push(row);
            }
        }
    }
    let mut made: Vec<_> = made
        .into_iter()
        .map(|((problem, words), entries)| Mistake { problem, words, entries })
        .collect();
    made.sort_by_key(|mistake| Reverse(mistake.entries.len()));
    made.truncate(MOST_SHOWN);
    made
}

/// The pupil's first fault of logic, in words that others who made it will share, and that
/// quote nothing of the pupil's own.
fn mistake(judgement: &Judgement) -> Option<String> {
    let judgement = judgement.clone().without_secrets();
    let (row, miss) = judgement.first_failure()?;
    let is_in_the_words = matches!(miss.cause, Some(Cause::Wording { .. } | Cause::Prompts(_)));
    if is_in_the_words || row.subject == Subject::Compiling {
        return None;
    }
    let cause = miss.cause.clone().map(|cause| match cause {
        Cause::Advice(advice) => wording::one_line(advice.lines().next().unwrap_or_default()),
        Cause::PrintsNothing { uncalled: Some(_) } => {
            "The program prints nothing, and a function is never called.".into()
        }
        Cause::Stalled { activity, .. } => {
            wording::cause(&Cause::Stalled { activity, place: None }, Voice::Learner)
        }
        cause => wording::cause(&cause, Voice::Learner),
    });
    let hint =
        judgement.rows.iter().find_map(|row| row.failure()?.hint.as_deref()).map(wording::one_line);
    Some(match (cause.or(hint), miss.verdict(), row.subject) {
        (Some(words), ..) => words,
        (_, Verdict::WrongAnswer, Subject::Sample | Subject::Case) => {
            format!("A wrong answer on {}.", visible(&row.name))
        }
        (_, Verdict::WrongAnswer, _) => format!("Missed: {}.", visible(&row.name)),
        _ => format!("The program {}.", wording::reason(miss)),
    })
}
