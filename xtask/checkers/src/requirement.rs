//! Goes through a dialogue's requirements, and tells the judge how each stands.

use std::process::ExitCode;

use super::call::{Call, ACCEPT, REJECT};
use super::program::{Outcome, Program, Run, Stop};

/// A program that takes so many of our answers and then crashes was not stopped by its menu.
const ANSWERS_PAST_A_MENU: usize = 5;

/// Something that a dialogue does, with the function that tries it.
pub struct Requirement {
    name: &'static str,
    is_extension: bool,
    check: fn(&Program) -> Outcome,
}

/// Missing this is a failure.
pub fn must(name: &'static str, check: fn(&Program) -> Outcome) -> Requirement {
    Requirement { name, is_extension: false, check }
}

/// Missing this is a note.
pub fn may(name: &'static str, check: fn(&Program) -> Outcome) -> Requirement {
    Requirement { name, is_extension: true, check }
}

/// A checker's whole `main`.
pub fn judge(requirements: &[Requirement]) -> ExitCode {
    let call = Call::receive();
    let program = Program::recall(&call);
    let mut outcomes = try_in_turn(requirements, &program);
    outcomes.resize(requirements.len(), Err(Stop::Unreached("")));
    let (mut lines, mut exit) = (Vec::new(), ACCEPT);
    for (Requirement { name, is_extension, .. }, outcome) in requirements.iter().zip(outcomes) {
        let (state, run, message) = match &outcome {
            Ok(()) => ("pass", 0, ""),
            Err(Stop::Fails(run, fault)) => ("fail", *run, fault.as_str()),
            Err(Stop::Unreached("")) => ("unreached", 0, ""),
            Err(Stop::Unreached(why)) => ("unjudged", 0, *why),
            Err(Stop::NeedsRun(input)) => {
                call.write("nextruns.txt", &program.next_runs(input));
                exit = ACCEPT;
                ("unreached", 0, "")
            }
        };
        if state == "fail" && !is_extension {
            exit = REJECT;
        }
        let kind = if *is_extension { "may" } else { "must" };
        lines.push(format!("{kind}\t{state}\t{run}\t{name}\t{message}\n"));
    }
    call.write("requirements.txt", &lines.concat());
    exit.into()
}

/// It stops where a run is needed, or if the first requirement does not pass.
fn try_in_turn(requirements: &[Requirement], program: &Program) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for requirement in requirements {
        let mut outcome = (requirement.check)(program);
        if let Err(Stop::Fails(number, fault)) = &outcome {
            let run = program.numbered(*number);
            if !requirement.is_extension && is_lost_in_a_menu(run, &outcomes) {
                return vec![Err(Stop::Unreached("it starts with a menu that we cannot use"))];
            } else if outcomes.is_empty() && run.ends_in_a_new_question() {
                outcome = Err(Stop::Unreached("it asks for something that the task does not give"));
            } else if outcomes
                .iter()
                .any(|it| matches!(it, Err(Stop::Fails(_, its)) if its == fault))
            {
                outcome = Err(after_a_known_fault(run));
            }
        }
        let is_the_last =
            matches!(outcome, Err(Stop::NeedsRun(_))) || (outcome.is_err() && outcomes.is_empty());
        outcomes.push(outcome);
        if is_the_last {
            break;
        }
    }
    outcomes
}

/// Our answers may pass a requirement by luck, but a menu that comes back has taken some of them.
fn is_lost_in_a_menu(run: &Run, earlier: &[Outcome]) -> bool {
    let is_a_late_crash =
        run.require_no_crash().is_err() && run.answers_read() >= ANSWERS_PAST_A_MENU;
    let is_in_the_way = |menu| earlier.is_empty() || run.after(1).contains(menu);
    !is_a_late_crash && run.menu().is_some_and(is_in_the_way)
}

/// One fault costs one requirement, unless a crash, a hang or silence cuts the others off.
fn after_a_known_fault(run: &Run) -> Stop {
    if run.require_no_crash().is_err() || run.after(run.answers_read()).trim().is_empty() {
        Stop::Unreached("")
    } else {
        Stop::RESTS_ON_A_MISS
    }
}
