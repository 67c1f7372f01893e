//! Decides whether a judgement stands, or raises a question. It runs and opens nothing.

use answers::{Example, Reply, excerpt};
use problems::is_secret;
use verdicts::{
    Evidence, Judgement, Miss, Outcome, Pair, Question, Reason, Row, Skip, Subject, Topic, Tried,
    Weight,
};

use super::habits::Opener;
use super::talk::{Talk, pair, the_answer, the_whole_run};
use super::trial::Trial;
use crate::plan::Plan;

/// A question shows so many replies.
const MOST_SHOWN: usize = 24;

/// A way of taking its input that the statement does not give, and in which a program was judged.
#[derive(Clone)]
pub struct OtherInput {
    difference: String,
    /// The names of the rows that it passes on the statement's input too.
    right_as_given: Vec<String>,
}

impl OtherInput {
    pub fn of(trial: &Trial, plan: &Plan) -> Option<Self> {
        let difference = trial.other_habits.as_ref()?.form.difference(plan)?.into();
        Some(Self { difference, right_as_given: trial.right_as_given.clone() })
    }

    pub fn after(openers: &[Opener], as_given: &[Row]) -> Self {
        let quoted = |Opener { question, answer }: &Opener| {
            format!("“{answer}” to “{}”", excerpt::shortened(question.as_bytes()))
        };
        let answers: Vec<_> = openers.iter().map(quoted).collect();
        // An extension costs nothing either way.
        let is_free = |row: &&Row| row.subject == Subject::Extension || row.has_passed();
        Self {
            difference: format!("after the answer {}", answers.join(" and ")),
            right_as_given: as_given.iter().filter(is_free).map(|row| row.name.clone()).collect(),
        }
    }
}

pub fn settle(
    plan: &Plan,
    judgement: Judgement,
    trial: Option<&Trial>,
    other_input: Option<OtherInput>,
) -> Outcome {
    if let Some(trial) = trial {
        if let Some((name, case)) = plan.about.fixed_input.as_ref().zip(trial.fixed_input.as_ref())
            && trial.is_constant()
        {
            return on_the_fixed_input(plan, name, case, &trial.replied[0]);
        }
        if let Some(why) = trial.unreadable {
            let talks = trial.replied.iter().chain(&trial.crashed).take(2);
            let pairs = talks.map(the_whole_run).collect();
            return Outcome::Question(Question::new(Topic::Unreadable, why, pairs));
        }
    }
    // A dialogue of which no requirement could be tried has not passed.
    let skips: Option<Vec<_>> =
        judgement.rows.iter().map(|row| row.result.as_ref().err()).collect();
    for skip in skips.unwrap_or_default() {
        if let Skip::NotJudged(why) = skip {
            let seen = format!("It runs, but {why}.");
            return Outcome::Question(Question::new(Topic::Unreadable, &seen, Vec::new()));
        }
    }

    let tried = judgement.rows.iter().filter_map(|row| row.result.as_ref().ok());
    let mut doubts: Vec<_> = tried.filter_map(|tried| tried.doubt.as_deref().cloned()).collect();
    doubts.sort_by_key(|doubt| (doubt.topic, doubt.pairs.clone()));
    let mut refusal = judgement.clone();
    let (topic, seen) = match (other_input, doubts.first()) {
        (Some(OtherInput { difference, right_as_given }), doubt) => {
            let why = "it does not work on the input as the statement gives it";
            fail_where(&mut refusal, |name, _| {
                (!right_as_given.iter().any(|it| it == name))
                    .then(|| Miss::new(Reason::Said(why.into())))
            });
            let more = doubt.map_or(String::new(), |doubt| format!(" {}", doubt.seen));
            (Topic::Input, format!("It works when it is given its input {difference}.{more}"))
        }
        // A program that always prints the same earns nothing, whatever its words mean.
        (None, Some(doubt)) if !judgement.is_constant => {
            fail_where(&mut refusal, |_, tried| tried.doubt.as_deref().map(Question::refused));
            (doubt.topic, doubt.seen.clone())
        }
        _ if judgement.first_failure().is_some() => return on_failures(plan, judgement),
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
    ask(Question::new(topic, &seen, pairs), judgement, refusal)
}

fn ask(question: Question, mut yes: Judgement, mut no: Judgement) -> Outcome {
    yes.forget_unclean_cases();
    no.forget_unclean_cases();
    Outcome::Question(Question { proposal: Some(yes), refusal: Some(no), ..question })
}

/// Fails each case for which there is a miss.
fn fail_where(judgement: &mut Judgement, miss: impl Fn(&str, &Tried) -> Option<Miss>) {
    for row in &mut judgement.rows {
        if let Ok(tried) = &mut row.result
            && let Some(miss) = miss(&row.name, tried)
        {
            (tried.miss, tried.doubt) = (Some(miss.into()), None);
        }
    }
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
    let mut excused = judgement.clone();
    for miss in excused.rows.iter_mut().filter_map(Row::miss_mut) {
        miss.weight = Weight::Note;
    }
    ask(Question::new(Topic::OpenCase, seen, pairs), judgement, excused)
}

/// A program that has the sheet's data in its source is held to that one case.
fn on_the_fixed_input(plan: &Plan, name: &str, case: &Example, talk: &Talk) -> Outcome {
    let printed = talk.transcript.shown.concat();
    let failing = |seen: &str| {
        let expected = case.expected.lines().map(|it| excerpt::shortened(it.as_bytes())).collect();
        let evidence =
            vec![Evidence::Transcript(talk.transcript.lines()), Evidence::Expected(expected)];
        let miss = Some(Box::new(Miss { evidence, ..Miss::new(Reason::Said(seen.into())) }));
        let result = Ok(Tried { time: talk.transcript.time, miss, ..Tried::default() });
        Judgement::new(
            &plan.problem,
            vec![Row { name: name.into(), subject: Subject::Case, result }],
        )
    };
    let reply = Reply { case: case.clone(), meanwhile: String::new(), afterwards: printed.clone() };
    if answers::read(&plan.key, &[reply])[0].is_wrong() {
        let seen = "it uses the sheet's own data, and does not show the right result for it";
        return Outcome::Judged(failing(seen));
    }
    let seen = "It uses the sheet's own data and shows the right result, but only its source can show that it works the result out.";
    let pairs = vec![pair("", &case.expected, &printed, is_secret(name))];
    let refusal = failing("your teacher finds that it does not work the result out");
    ask(
        Question::new(Topic::Source, seen, pairs),
        Judgement::new(&plan.problem, Vec::new()),
        refusal,
    )
}
