//! Writes each case's expected answer from what the model answer says.

use std::collections::BTreeSet;

use answers::Example;
use anyhow::{Context, Result, ensure};
use common::{parallel, text};
use problems::{Problem, cases, secret};
use programs::{Desk, Program, feed};
use verdicts::Change;

use crate::stress;
use judge::check::bless;
use judge::check::model::Model;
use judge::{Plan, Purpose, Settings};

/// With fewer cases than this, a program that guesses is too likely to pass.
const ENOUGH_CASES: usize = 3;

/// So many answers that no case has are pointed out.
const MOST_UNMET: usize = 3;

/// What was taken from the model answer.
pub struct Taken {
    pub answers: Vec<Answer>,
    /// What will be looked for in a pupil's reply, in words.
    pub checked: String,
    /// Why the cases may not be enough to mark with, a sentence each.
    pub weaknesses: Vec<String>,
}

/// What was taken for one case's answer.
pub struct Answer {
    pub case: String,
    pub input: String,
    pub text: String,
    pub change: Option<Change>,
}

/// Brings every case's answer up to date. After an error, none has changed.
pub fn write_answers(desk: &Desk, problem: &Problem) -> Result<Taken> {
    write_with(desk, problem, &super::build_the_model(desk, problem, &problem.solution()?)?)
}

pub(super) fn write_with(desk: &Desk, problem: &Problem, program: &Program) -> Result<Taken> {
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
    ensure!(
        replies.iter().any(|(_, text)| !text.trim().is_empty()),
        "the model answer prints nothing on any case, once it has read the input. Add a line that prints its result"
    );

    let mut answers = Vec::new();
    for (case, (input, text)) in plan.cases.iter().zip(replies) {
        let beside_the_input = case.input.with_extension("out");
        let change =
            bless::save(case.stdout.as_ref().unwrap_or(&beside_the_input), text.as_bytes())?;
        answers.push(Answer { case: case.name.clone(), input, text, change });
    }
    answers.sort_by_cached_key(|it| (secret::is_secret(&it.case), it.case.len(), it.case.clone()));

    // The cases have answers now, which the first plan may have lacked.
    let plan = Plan::for_stress(desk, problem, &Settings::default(), Purpose::MarkAClass)?;
    let mut weaknesses = weaknesses(&answers);
    let nearby = stress::near_the_cases(&plan, problem, &model)?;
    for Example { input, expected } in
        answers::unmet_answers(&plan.key, &nearby).into_iter().take(MOST_UNMET)
    {
        let [input, expected] = [input, expected].map(|it| text::in_one_line(it));
        weaknesses.push(format!(
            "No case has an answer like “{expected}”, which your program gives for “{input}”."
        ));
    }
    Ok(Taken { answers, checked: answers::what_is_checked(&plan.key), weaknesses })
}

fn weaknesses(answers: &[Answer]) -> Vec<String> {
    let mut found = Vec::new();
    let inputs: BTreeSet<_> = answers.iter().map(|answer| answer.input.trim()).collect();
    if inputs.len() < ENOUGH_CASES {
        found
            .push("There are fewer than three different inputs, so a wrong program may well pass.");
    }
    if answers.iter().all(|answer| answer.text == answers[0].text) {
        found.push("Every case has the same answer, so a program that always prints it gets 100.");
    }
    if answers.iter().any(|answer| answer.text.trim().is_empty()) {
        found
            .push("Your program prints nothing on some case, so pupils must give no answer there.");
    }
    if answers.iter().all(|answer| secret::is_secret(&answer.case)) {
        found.push(
            "Every case is hidden, so pupils cannot practise, and their feedback shows no example.",
        );
    }
    found.into_iter().map(String::from).collect()
}
