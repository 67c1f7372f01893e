//! Decides whether a judgement stands, or raises a question. It runs and opens nothing.

use answers::{tokens, values};
use problems::is_secret;
use verdicts::{Judgement, Outcome, Pair, Question, Reason, Row, Skip, Topic};

use super::talk::{Talk, pair, the_answer, the_whole_run};
use super::trial::Trial;
use crate::plan::Plan;

/// A question shows so many replies.
const MOST_SHOWN: usize = 12;

pub fn settle(plan: &Plan, judgement: Judgement, trial: Option<&Trial>) -> Outcome {
    if let Some(trial) = trial {
        if let Some((name, case)) = plan.about.fixed_input.as_ref().zip(trial.fixed_input.as_ref())
            && trial.is_constant()
        {
            return on_the_fixed_input(judgement, name, case, &trial.replied[0]);
        }
        if let Some(why) = trial.unreadable {
            let talks = trial.replied.iter().chain(&trial.crashed).take(2);
            return ask(Topic::Unreadable, why, talks.map(the_whole_run).collect(), None);
        }
    }
    // A dialogue of which no requirement could be tried has not passed.
    let skips: Option<Vec<_>> =
        judgement.rows.iter().map(|row| row.result.as_ref().err()).collect();
    for skip in skips.unwrap_or_default() {
        if let Skip::NotJudged(why) = skip {
            return ask(Topic::Unreadable, &format!("It runs, but {why}."), Vec::new(), None);
        }
    }

    let has_failed = judgement.first_failure().is_some();
    let difference = trial.and_then(|trial| trial.other_habits.as_ref()?.form.difference(plan));
    // In another form, only a program that mostly speaks our words is surely understood.
    let is_understood = trial.is_some_and(|trial| trial.passes() > trial.failures());
    let tried = judgement.rows.iter().filter_map(|row| row.result.as_ref().ok());
    let mut doubts: Vec<_> = tried.filter_map(|tried| tried.doubt.clone()).collect();
    doubts.sort();
    let (topic, seen) = match (difference, doubts.first()) {
        (Some(difference), _) if !has_failed || !is_understood => {
            (Topic::Input, format!("It wants its input {difference}."))
        }
        _ if has_failed => return on_failures(plan, judgement),
        (_, Some((Topic::Ending, _))) => {
            (Topic::Ending, "It gives the right answer, and then sleeps and does not end.".into())
        }
        (_, Some(_)) => (Topic::Words, "It answers in words that are not the statement's.".into()),
        (_, None) => return Outcome::Judged(judgement),
    };
    // The teacher needs one pair for each answer, and then each reply that is new.
    let samples = trial.into_iter().flat_map(|trial| &trial.replied).map(the_answer);
    let mut pairs: Vec<Pair> = Vec::new();
    for pair in samples.chain(doubts.into_iter().map(|(_, pair)| pair)) {
        let is_new = pairs.iter().all(|old| old.expected != pair.expected || old.said != pair.said);
        if is_new && pairs.len() < MOST_SHOWN {
            pairs.push(pair);
        }
    }
    ask(topic, &seen, pairs, Some(judgement))
}

fn ask(topic: Topic, seen: &str, pairs: Vec<Pair>, mut proposal: Option<Judgement>) -> Outcome {
    proposal.iter_mut().for_each(Judgement::forget_unclean_cases);
    Outcome::Question(Question { topic, seen: seen.into(), pairs, proposal })
}

/// They stand, unless each is a crash on an input whose answer the statement leaves open.
fn on_failures(plan: &Plan, judgement: Judgement) -> Outcome {
    let mut pairs = Vec::new();
    for row in &judgement.rows {
        let Some(miss) = row.failure() else { continue };
        let (Reason::Ended(ending), Some(remark), false) =
            (&miss.reason, &miss.remark, plan.settings.is_strict)
        else {
            return Outcome::Judged(judgement);
        };
        let input = miss.input.as_deref().unwrap_or_default();
        let pair = pair(input, "", &format!("(it {ending})"), is_secret(&row.name));
        pairs.push(Pair { expected: remark.clone(), ..pair });
    }
    let seen = "It crashes or does not end on an input whose answer the statement leaves open.";
    ask(Topic::OpenCase, seen, pairs, Some(judgement))
}

/// A program that has the sheet's data in its source is held to that one case.
fn on_the_fixed_input(
    mut judgement: Judgement,
    name: &str,
    (input, expected): &(String, String),
    talk: &Talk,
) -> Outcome {
    if judgement.rows.iter().any(|row| row.name == name) {
        judgement.rows.retain(|row| row.name == name);
    }
    judgement.is_constant = false;
    let printed = talk.transcript.shown.concat();
    let results: Vec<_> = tokens::lines(expected).pop().into_iter().collect();
    if values::holds(&printed, &results, &tokens::plain(input)) {
        judgement.rows.clear();
        let seen = "It uses the sheet's own data and shows the right result, but only its source can show that it works the result out.";
        return ask(
            Topic::Source,
            seen,
            vec![pair("", expected, &printed, is_secret(name))],
            Some(judgement),
        );
    }
    for miss in judgement.rows.iter_mut().filter_map(Row::miss_mut) {
        let seen = "it uses the sheet's own data, and does not show the right result for it";
        (miss.reason, miss.cause, miss.hint) = (Reason::Said(seen.into()), None, None);
    }
    Outcome::Judged(judgement)
}
