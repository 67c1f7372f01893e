//! Judges a guest list by entering guests and reading the list.

#[path = "../checker-io/src/lib.rs"]
mod checker_io;

use std::process::ExitCode;

use checker_io::text::{integers, mentions};
use checker_io::{judge, may, must, Outcome, Program, Run};

/// Names that are in no prompt of any language. Each list holds one of them twice.
const GUESTS: [(&str, &str); 4] =
    [("Ximena", "Okafor"), ("Bartek", "Zhukov"), ("Ximena", "Nyberg"), ("Kwame", "Zhukov")];

fn main() -> ExitCode {
    judge(&[
        must("shows a guest's first and last name on one line", shows_a_guest),
        must("lists every guest, in order of arrival", |program| {
            list(party(program, 2)?, 2).map(drop)
        }),
        must("numbers the guests from 1", |program| numbered(party(program, 2)?, 2)),
        must("keeps guests who share a name", shared_names),
        must("copes with no guests", |program| program.run("N").map(drop)),
        may("takes yes and no as a word or a letter, in any case", takes_any_form),
        may("asks again after any other answer", asks_again),
    ])
}

fn shows_a_guest(program: &Program) -> Outcome {
    let (run, (first, last)) = (party(program, 2)?, GUESTS[1]);
    let is_shown = run.output.lines().any(|line| GUESTS.iter().any(|&guest| names(line, guest)));
    run.require(
        is_shown,
        format!("no line has a guest's first name and then the last, as in \"{first} {last}\""),
    )
}

fn shared_names(program: &Program) -> Outcome {
    numbered(party(program, 2)?, 2)?;
    numbered(party(program, 4)?, 4)
}

fn takes_any_form(program: &Program) -> Outcome {
    shared_names(program)?;
    for no in ["n", "no", "No"] {
        // Had it not stopped at the no, it would take the fourth guest.
        let run = program.run(&format!(
            "y {} yes {} Yes {} {no} Y {} N",
            guest(0),
            guest(1),
            guest(2),
            guest(3)
        ))?;
        let has_understood = numbered(run, 3).is_ok() && mentions(&run.output, GUESTS[3].0) == 0;
        run.require(has_understood, format!("it does not take all of y, yes, Yes and {no}"))?;
    }
    Ok(())
}

fn asks_again(program: &Program) -> Outcome {
    numbered(party(program, 2)?, 2)?;
    let run = program.run(&format!("what Y {} 7 Y {} N", guest(0), guest(1)))?;
    run.require(numbered(run, 2).is_ok(), "an answer that is neither yes nor no is not asked again")
}

fn party(program: &Program, size: usize) -> Outcome<&Run> {
    let arrivals: Vec<_> = (0..size).map(guest).collect();
    program.run(&format!("Y {} N", arrivals.join(" Y ")))
}

fn guest(index: usize) -> String {
    format!("{} {}", GUESTS[index].0, GUESTS[index].1)
}

/// The line of each guest, sought from the end, since a greeting may name them too.
fn list(run: &Run, size: usize) -> Outcome<Vec<&str>> {
    let all: Vec<_> =
        run.output.lines().filter(|line| GUESTS.iter().any(|&guest| names(line, guest))).collect();
    let with_numbers: Vec<_> =
        all.iter().copied().filter(|line| !integers(line).is_empty()).collect();
    let lines = if with_numbers.len() < size { all } else { with_numbers };
    let (mut rest, mut found) = (lines.iter().rev(), Vec::new());
    for index in (0..size).rev() {
        match rest.find(|line| names(line, GUESTS[index])) {
            Some(line) => found.insert(0, *line),
            None if lines.iter().any(|line| names(line, GUESTS[index])) => {
                return run.fail(format!(
                    "{} is not on a line before that of {}",
                    guest(index),
                    guest(index + 1)
                ));
            }
            None => return run.fail(format!("{} is not on the list", guest(index))),
        }
    }
    // An earlier greeting does not make up for a place on the list.
    let end: Vec<_> = lines.iter().rev().take(2).collect();
    let is_reversed =
        matches!(end[..], [last, before] if names(last, GUESTS[0]) && names(before, GUESTS[1]));
    run.require(!is_reversed, format!("the list ends with {}, who did not come last", guest(0)))?;
    Ok(found)
}

fn numbered(run: &Run, size: usize) -> Outcome {
    for ((index, line), number) in list(run, size)?.into_iter().enumerate().zip(1..) {
        run.require(
            integers(line).contains(&number),
            format!("the line of {} lacks the number {number}", guest(index)),
        )?;
    }
    Ok(())
}

/// Whether the line has the first name and then the last, or "last, first".
fn names(line: &str, (first, last): (&str, &str)) -> bool {
    let [line, first, last] = [line, first, last].map(str::to_lowercase);
    line.split_once(&first).is_some_and(|(_, rest)| rest.contains(&last))
        || line.contains(&format!("{last}, {first}"))
}
