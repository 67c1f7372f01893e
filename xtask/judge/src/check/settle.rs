//! Decides whether a judgement stands, or raises a question. It runs and opens nothing.

use answers::{Example, Reply, excerpt};
use problems::is_secret;
use verdicts::{
    Evidence, Judgement, Miss, Outcome, Pair, Question, Reason, Row, Skip, Subject, Topic, Tried,
};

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
            return on_the_fixed_input(plan, judgement, name, case, &trial.replied[0]);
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
    let mut doubts: Vec<_> = tried.filter_map(|tried| tried.doubt.as_deref().cloned()).collect();
    doubts.sort_by_key(|doubt| (doubt.topic, doubt.pairs.clone()));
    let (topic, seen) = match (difference, doubts.first()) {
        (Some(difference), _) if !has_failed || !is_understood => {
            (Topic::Input, format!("It wants its input {difference}."))
        }
        // A program that always prints the same earns nothing, whatever its words mean.
        (_, Some(doubt)) if !judgement.is_constant => (doubt.topic, doubt.seen.clone()),
        _ if has_failed => return on_failures(plan, judgement),
        _ => return Outcome::Judged(judgement),
    };
    // The teacher needs to see each reply that is in doubt or, if none is, a few samples.
    let mut replies: Vec<_> = doubts.into_iter().flat_map(|doubt| doubt.pairs).collect();
    if replies.is_empty() {
        replies.extend(trial.into_iter().flat_map(|trial| &trial.replied).map(the_answer));
    }
    let mut pairs: Vec<Pair> = Vec::new();
    for pair in replies {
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
    plan: &Plan,
    mut judgement: Judgement,
    name: &str,
    case: &Example,
    talk: &Talk,
) -> Outcome {
    judgement.rows.clear();
    judgement.is_constant = false;
    let printed = talk.transcript.shown.concat();
    let reply = Reply { case: case.clone(), meanwhile: String::new(), afterwards: printed.clone() };
    if !answers::read(&plan.key, &[reply])[0].is_wrong() {
        let seen = "It uses the sheet's own data and shows the right result, but only its source can show that it works the result out.";
        return ask(
            Topic::Source,
            seen,
            vec![pair("", &case.expected, &printed, is_secret(name))],
            Some(judgement),
        );
    }
    let seen = "it uses the sheet's own data, and does not show the right result for it";
    let expected = case.expected.lines().map(|line| excerpt::shortened(line.as_bytes())).collect();
    let evidence =
        vec![Evidence::Transcript(talk.transcript.lines()), Evidence::Expected(expected)];
    let miss = Some(Box::new(Miss { evidence, ..Miss::new(Reason::Said(seen.into())) }));
    let result = Ok(Tried { time: talk.transcript.time, miss, ..Tried::default() });
    judgement.rows.push(Row { name: name.into(), subject: Subject::Case, result });
    Outcome::Judged(judgement)
}
