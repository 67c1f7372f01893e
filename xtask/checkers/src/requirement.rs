//! Goes through a dialogue's requirements, and tells the judge how each stands.

use std::process::ExitCode;

use super::call::{Call, ACCEPT, REJECT};
use super::program::{Outcome, Program, Stop};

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

/// A checker's whole `main`. If the first requirement does not pass, no other is reached.
pub fn judge(requirements: &[Requirement]) -> ExitCode {
    let call = Call::receive();
    let program = Program::recall(&call);
    let (mut outcomes, mut lines, mut exit) = (Vec::<Outcome>::new(), Vec::new(), ACCEPT);
    for Requirement { name, is_extension, check } in requirements {
        let is_waiting = outcomes.iter().any(|outcome| matches!(outcome, Err(Stop::NeedsRun(_))));
        let is_reached = !is_waiting && !matches!(outcomes.first(), Some(Err(_)));
        let outcome = if is_reached {
            fairly(check(&program), &outcomes, &program)
        } else {
            Err(Stop::Unreached(""))
        };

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
        outcomes.push(outcome);
    }
    call.write("requirements.txt", &lines.concat());
    exit.into()
}

/// One fault costs one requirement, unless a crash, a hang or silence cuts the others off.
/// A menu is no fault at all.
fn fairly(outcome: Outcome, earlier: &[Outcome], program: &Program) -> Outcome {
    let Err(Stop::Fails(number, fault)) = &outcome else {
        return outcome;
    };
    let run = program.numbered(*number);
    let is_known = |other: &Outcome| matches!(other, Err(Stop::Fails(_, known)) if known == fault);
    let has_crashed = run.require_no_crash().is_err();
    let is_a_late_crash = has_crashed && run.answers_read() >= ANSWERS_PAST_A_MENU;
    if earlier.is_empty() && run.starts_with_a_menu() && !is_a_late_crash {
        Err(Stop::Unreached("it starts with a menu that we cannot use"))
    } else if !earlier.iter().any(is_known) {
        outcome
    } else if has_crashed || run.after(run.answers_read()).trim().is_empty() {
        Err(Stop::Unreached(""))
    } else {
        Err(Stop::RESTS_ON_A_MISS)
    }
}
