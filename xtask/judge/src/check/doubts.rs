//! Gathers what a check could not tell, and makes one question of it.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::Check;
use super::learning::{Sample, Trial, Unreadable};
use super::transcript::Transcript;
use crate::compare::excerpt;
use crate::files;
use crate::problem::cases::Case;
use crate::reading::{tokens, values};
use crate::verdict::{Judgement, Miss, Pair, Question, Reason, Row, Skip, Topic};

/// So many doubtful replies are kept, and so many are shown.
const MOST_KEPT: usize = 40;
const MOST_SHOWN: usize = 12;

/// The cases that were counted as right for the time being.
#[derive(Default)]
pub struct Doubts(Mutex<BTreeSet<(Topic, Pair)>>);

impl Doubts {
    pub fn add(&self, topic: Topic, pair: Pair) {
        let mut doubts = self.0.lock().expect("adding does not panic");
        doubts.insert((topic, pair));
        if doubts.len() > MOST_KEPT {
            doubts.pop_last();
        }
    }

    fn all(&self) -> Vec<(Topic, Pair)> {
        self.0.lock().expect("adding does not panic").iter().cloned().collect()
    }
}

impl Check<'_> {
    /// Gives the judgement back if it stands, and otherwise the question that it raises.
    pub(crate) fn settle(&self, mut judgement: Judgement) -> Result<Judgement, Box<Question>> {
        let trial = self.trial.get();
        if let Some(trial) = trial
            && let Some(case) = self.case_of_the_fixed_input(trial)
        {
            let sample = &trial.replied[0];
            return settle_a_fixed_input(judgement, case, sample);
        }
        if let Some(trial) = trial
            && let Some(why) = self.unreadable(trial)
        {
            let samples = trial.replied.iter().chain(&trial.crashed).take(2);
            let pairs = samples.map(Pair::of_the_whole_run).collect();
            return Err(Question::new(Topic::Unreadable, why.sentence(), pairs, None).into());
        }

        // A dialogue of which no requirement could be tried has not passed.
        let not_judged = judgement.rows.iter().find_map(|row| match &row.result {
            Err(Skip::NotJudged(why)) => Some(why),
            _ => None,
        });
        if let Some(why) = not_judged
            && judgement.rows.iter().all(|row| row.result.is_err())
        {
            let seen = format!("It runs, but {why}.");
            return Err(Question::new(Topic::Unreadable, &seen, Vec::new(), None).into());
        }

        let failures: Vec<_> = judgement.rows.iter().filter_map(Row::failure).collect();
        let difference = trial.and_then(|trial| trial.form.difference(self.plan));
        // In another form, only a program that mostly speaks our words is surely understood.
        let is_understood = |trial: &Trial| trial.passes() > trial.failures();
        let doubts = self.doubts.all();
        let (topic, seen) = match (difference, doubts.first()) {
            (Some(difference), _) if failures.is_empty() || !trial.is_some_and(is_understood) => {
                (Topic::Input, format!("It wants its input {difference}."))
            }
            _ if !failures.is_empty() => {
                let is_left_open =
                    |miss: &&Miss| miss.remark.is_some() && matches!(miss.reason, Reason::Ended(_));
                if self.plan.settings.is_strict || !failures.iter().all(is_left_open) {
                    return Ok(judgement);
                }
                let crash = |row| Some(Pair::of_a_crash(row, row.failure()?));
                let pairs = judgement.rows.iter().filter_map(crash).collect();
                let seen = "It crashes or does not end on an input whose answer the statement leaves open.";
                judgement.forget_unclean_cases();
                return Err(Question::new(Topic::OpenCase, seen, pairs, Some(judgement)).into());
            }
            (_, Some((Topic::Ending, _))) => (
                Topic::Ending,
                "It gives the right answer, and then sleeps and does not end.".into(),
            ),
            (_, Some(_)) => {
                (Topic::Words, "It answers in words that are not the statement's.".into())
            }
            (_, None) => return Ok(judgement),
        };
        let samples = trial.into_iter().flat_map(|trial| &trial.replied).map(Pair::of_a_sample);
        let mut pairs: Vec<Pair> = Vec::new();
        // The teacher needs one pair for each answer, and then each reply that is new.
        let all: Vec<_> = samples.chain(doubts.into_iter().map(|(_, pair)| pair)).collect();
        for pair in all {
            if pairs.iter().all(|old| (&old.expected, &old.said) != (&pair.expected, &pair.said)) {
                pairs.push(pair);
            }
        }
        pairs.truncate(MOST_SHOWN);
        judgement.forget_unclean_cases();
        Err(Question::new(topic, &seen, pairs, Some(judgement)).into())
    }

    /// If the program ignores its input, the case that holds the data of the problem's sheet.
    fn case_of_the_fixed_input(&self, trial: &Trial) -> Option<&Case> {
        let name = self.plan.about.fixed_input.as_ref()?;
        let case = self.plan.cases.iter().find(|case| case.name == *name)?;
        (trial.replied.len() > 1 && trial.is_constant()).then_some(case)
    }
}

/// A program that has the sheet's data in its source is held to that one case.
fn settle_a_fixed_input(
    mut judgement: Judgement,
    case: &Case,
    sample: &Sample,
) -> Result<Judgement, Box<Question>> {
    let read = |path| files::read_text(path).unwrap_or_default();
    let input = read(&case.input);
    let expected = case.stdout.as_deref().map(read).unwrap_or_default();
    let printed = sample.transcript.shown.concat();
    if judgement.rows.iter().any(|row| row.name == case.name) {
        judgement.rows.retain(|row| row.name == case.name);
    }
    judgement.is_constant = false;
    let results = tokens::lines(&expected).pop().into_iter().collect::<Vec<_>>();
    if values::holds(&printed, &results, &tokens::plain(&input)) {
        judgement.rows.clear();
        let seen = "It uses the sheet's own data and shows the right result, but only its source can show that it works the result out.";
        let pair = Pair {
            input: String::new(),
            expected: shortened(&expected),
            said: shortened(&printed),
            is_secret: case.is_secret(),
        };
        return Err(Question::new(Topic::Source, seen, vec![pair], Some(judgement)).into());
    }
    for miss in judgement.rows.iter_mut().filter_map(Row::miss_mut) {
        miss.reason = Reason::Said(
            "it uses the sheet's own data, and does not show the right result for it".into(),
        );
        (miss.cause, miss.hint) = (None, None);
    }
    Ok(judgement)
}

impl Unreadable {
    fn sentence(self) -> &'static str {
        match self {
            Self::ReadsNothing => "It runs, but it reads no input.",
            Self::StopsEarly => {
                "It ends before it has read the whole input, and gives none of our answers."
            }
            Self::AsksForMore => {
                "It was still asking for more after the whole input, and gave none of our answers."
            }
            Self::RefusesTheInput => {
                "It stops with an error on every input that we type, so it may be asking for something else."
            }
        }
    }
}

impl Pair {
    pub(super) fn new(transcript: &Transcript, expected: &str, is_secret: bool) -> Self {
        let said = transcript.answer(expected);
        let input = transcript.answers().collect::<Vec<_>>().join("\n");
        Self {
            input: shortened(&input),
            expected: shortened(expected),
            said: shortened(&said),
            is_secret,
        }
    }

    fn of_a_sample(sample: &Sample) -> Self {
        Self::new(&sample.transcript, &sample.reply.expected, sample.is_secret)
    }

    fn of_the_whole_run(Sample { transcript, reply, is_secret, .. }: &Sample) -> Self {
        let error = transcript.stderr.lines().rfind(|line| !line.starts_with(char::is_whitespace));
        let said = transcript.shown.join("\n") + "\n" + error.unwrap_or_default();
        Self {
            input: shortened(&reply.input),
            expected: shortened(&reply.expected),
            said: shortened(&said),
            is_secret: *is_secret,
        }
    }

    fn of_a_crash(row: &Row, miss: &Miss) -> Self {
        let said = if let Reason::Ended(ending) = miss.reason {
            format!("(it {ending})")
        } else {
            String::new()
        };
        let input = shortened(miss.input.as_deref().unwrap_or_default());
        Self {
            input,
            expected: miss.remark.clone().unwrap_or_default(),
            said,
            is_secret: crate::secret::is_secret(&row.name),
        }
    }
}

/// A few short lines that are safe to print.
fn shortened(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    excerpt::ends(&mut std::io::Cursor::new(lines.join("\n"))).unwrap_or_default().join("\n")
}
