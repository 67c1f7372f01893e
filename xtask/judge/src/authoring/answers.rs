//! Writes each case's expected answer from what the model answer says.

use anyhow::{Context, Result, ensure};
use common::parallel;
use problems::{Problem, cases, secret};
use programs::{Desk, Program, feed};
use verdicts::Change;

use crate::check::bless;
use crate::check::model::Model;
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
        let unusable = || format!("the model answer cannot be used on the case {}", case.name);
        let input = std::io::read_to_string(feed::tidied(&case.input)?).with_context(unusable)?;
        let text = model.steady_answer(&input).with_context(unusable)?;
        Ok((input, text))
    })?;

    let mut answers = Vec::new();
    for (case, (input, text)) in plan.cases.iter().zip(replies) {
        let beside_the_input = case.input.with_extension("out");
        let change =
            bless::save(case.stdout.as_ref().unwrap_or(&beside_the_input), text.as_bytes())?;
        answers.push(Answer { case: case.name.clone(), input, text, change });
    }
    answers.sort_by_cached_key(|it| (secret::is_secret(&it.case), it.case.len(), it.case.clone()));
    Ok(answers)
}
