//! Writes each case's expected answer from what the model answer says.

use std::path::Path;

use answers::{Reply, Rule, model};
use anyhow::{Context, Result, bail, ensure};
use common::parallel;
use problems::{Problem, cases, secret};
use programs::{Desk, Program, feed};
use verdicts::{Change, Outcome};

use crate::check::model::Model;
use crate::check::{Check, Pace, Patience, bless};
use crate::plan::{Plan, Purpose, Settings};

/// With fewer cases than this, a program that guesses is too likely to pass.
const ENOUGH_CASES: usize = 3;

/// What was taken for one case's answer.
pub struct Answer {
    pub case: String,
    pub input: String,
    pub text: String,
    pub change: Option<Change>,
}

/// Why the cases may not be enough to mark with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    FewCases,
    OneAnswer,
    NoneIsShown,
}

impl Weakness {
    pub fn of(answers: &[Answer]) -> Vec<Self> {
        let mut inputs: Vec<_> = answers.iter().map(|answer| answer.input.trim()).collect();
        inputs.sort_unstable();
        inputs.dedup();
        let all = [
            (Self::FewCases, inputs.len() < ENOUGH_CASES),
            (Self::OneAnswer, answers.iter().all(|answer| answer.text == answers[0].text)),
            (Self::NoneIsShown, answers.iter().all(|answer| secret::is_secret(&answer.case))),
        ];
        all.into_iter().filter_map(|(weakness, holds)| holds.then_some(weakness)).collect()
    }

    pub fn sentence(self) -> &'static str {
        match self {
            Self::FewCases => {
                "There are fewer than three different inputs, so a wrong program may well pass."
            }
            Self::OneAnswer => {
                "Every case has the same answer, so a program that always prints it gets 100."
            }
            Self::NoneIsShown => {
                "Every case is hidden, so pupils cannot practise, and their feedback shows no example."
            }
        }
    }
}

/// Whether the problem's answers come from a solution that has prompts and labels of its own.
pub fn has_a_model_answer(problem: &Problem) -> bool {
    problem.about.compare == Some(Rule::Classroom) && problem.about.solution.is_some()
}

/// Brings every case's answer up to date. After an error, none has changed.
pub fn write_answers(desk: &Desk, problem: &Problem) -> Result<Vec<Answer>> {
    write_with(desk, problem, &super::build_the_model(desk, problem, &problem.solution()?)?)
}

pub(super) fn write_with(desk: &Desk, problem: &Problem, program: &Program) -> Result<Vec<Answer>> {
    let plan = Plan::for_stress(desk, problem, &Settings::default(), Purpose::MarkAClass)?;
    ensure!(!plan.cases.is_empty(), "{} has no cases", problem.name);
    let model = Model::new(desk, &plan, program);
    let replies = parallel::map(&plan.cases, parallel::cores(), |case| {
        cases::refuse_utf_16(&case.input)?;
        let input = std::io::read_to_string(feed::tidied(&case.input)?);
        let reply = input.map_err(Into::into).and_then(|input| model.reply(&input));
        reply.with_context(|| format!("the model answer cannot be used on the case {}", case.name))
    })?;
    let texts = best_guess(desk, problem, program, &replies)?;

    let mut answers = Vec::new();
    for ((case, reply), text) in plan.cases.iter().zip(replies).zip(texts) {
        let beside_the_input = case.input.with_extension("out");
        let change =
            bless::save(case.stdout.as_ref().unwrap_or(&beside_the_input), text.as_bytes())?;
        answers.push(Answer { case: case.name.clone(), input: reply.input, text, change });
    }
    answers.sort_by_cached_key(|it| (secret::is_secret(&it.case), it.case.len(), it.case.clone()));
    Ok(answers)
}

/// The barest answers on which the model answer, marked as a pupil's work, gets 100.
fn best_guess(
    desk: &Desk,
    problem: &Problem,
    program: &Program,
    replies: &[Reply],
) -> Result<Vec<String>> {
    for texts in model::guesses(replies) {
        let folder = files::temporary_folder()?;
        for (number, (reply, text)) in replies.iter().zip(&texts).enumerate() {
            files::create(&folder.path().join(format!("{number}.in")), &reply.input)?;
            files::create(&folder.path().join(format!("{number}.out")), text)?;
        }
        if passes(desk, problem, program, folder.path())? {
            return Ok(texts);
        }
    }
    bail!(
        "the model answer does not give the same answers when it is run again; does it use chance or the time?"
    )
}

fn passes(desk: &Desk, problem: &Problem, program: &Program, cases: &Path) -> Result<bool> {
    let settings = Settings { fixtures: Some(cases.into()), ..Settings::default() };
    let plan = Plan::for_cases(desk, problem, &settings, Purpose::MarkAClass)?;
    let outcome = Check::new(desk, &plan, program).run(Pace::quiet(Patience::FirstTimeOut))?;
    desk.cancel.go_on()?;
    Ok(matches!(outcome, Outcome::Judged(judgement) if judgement.first_failure().is_none()))
}
