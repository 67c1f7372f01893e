//! Judges a guest list by entering guests and reading the list.

use std::process::ExitCode;

use checker_io::text::{integers, mentions};
use checker_io::{judge, may, must, Outcome, Program, Run, Stop};

/// Names that are in no prompt of any language. Each list holds one of them twice.
const GUESTS: [(&str, &str); 4] =
    [("Ximena", "Okafor"), ("Bartek", "Zhukov"), ("Ximena", "Nyberg"), ("Kwame", "Zhukov")];

/// The sheet's example asks before the first guest, and its steps only after.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    QuestionFirst,
    NamesFirst,
}

fn main() -> ExitCode {
    judge(&[
        must("shows a guest's first and last name on one line", shows_a_guest),
        must("lists every guest, in order of arrival", |program| {
            list(party(program, 2)?, 2).map(drop)
        }),
        must("numbers the guests from 1", |program| numbered(party(program, 2)?, 2)),
        must("keeps guests who share a name", shared_names),
        must("copes with no guests", |program| match order(program)? {
            Order::QuestionFirst => program.run("N").map(drop),
            Order::NamesFirst => Err(Stop::Unreached("it always asks for a first guest")),
        }),
        may("takes yes and no as a word or a letter, in any case", takes_any_form),
        may("asks again after any other answer", asks_again),
    ])
}

/// The one in which more guests come out with their own names.
fn order(program: &Program) -> Outcome<Order> {
    let found = |order| -> Outcome<usize> {
        let run = program.tries(&[answers(order, &["Y"; 2], "N")], 1)?[0];
        Ok(GUESTS
            .iter()
            .filter(|&&guest| run.output.lines().any(|line| names(line, guest)))
            .count())
    };
    let is_unusual = found(Order::NamesFirst)? > found(Order::QuestionFirst)?;
    Ok(if is_unusual { Order::NamesFirst } else { Order::QuestionFirst })
}

fn shows_a_guest(program: &Program) -> Outcome {
    let opening = program.tries(&[answers(order(program)?, &["Y"; 2], "N")], 1)?[0];
    let prompt = opening.before(1).trim_end().lines().last().unwrap_or_default();
    let refuses_yes = !prompt.is_empty() && opening.before(2).matches(prompt).count() > 1;
    if guest_lines(&opening.output).is_empty() && (refuses_yes || mentions(prompt, "how many") > 0)
    {
        return Err(Stop::Unreached("it asks first for something other than yes, no or a name"));
    }
    let (run, (first, last)) = (party(program, 2)?, GUESTS[1]);
    run.require(
        !guest_lines(&run.output).is_empty(),
        format!("the program prints no line with a guest's first name and then the last, as in \"{first} {last}\""),
    )
}

fn shared_names(program: &Program) -> Outcome {
    numbered(party(program, 2)?, 2)?;
    numbered(party(program, 4)?, 4)
}

fn takes_any_form(program: &Program) -> Outcome {
    shared_names(program)?;
    let order = order(program)?;
    // Had it not stopped at the no, it would take the last guest.
    let forms = [("y", "N"), ("yes", "N"), ("Yes", "N"), ("Y", "n"), ("Y", "no"), ("Y", "No")];
    let scripts =
        forms.map(|(yes, no)| format!("{} Y {} N", answers(order, &[yes; 2], no), guest(3)));
    let runs = program.tries(&scripts, 1)?;
    let understands = |run: &&&Run| {
        run.require_no_crash().and(numbered(run, 2)).is_ok()
            && mentions(&run.output, GUESTS[3].0) == 0
    };
    match runs.iter().position(|run| !understands(&run)) {
        None => Ok(()),
        Some(at) if runs[..3].iter().any(|run| understands(&run)) => runs[at].fail(format!(
            "this extension is tried, but does not take {}",
            if at < 3 { forms[at].0 } else { forms[at].1 }
        )),
        Some(at) => runs[at].fail("this extension is missing: it takes none of y, yes and Yes"),
    }
}

fn asks_again(program: &Program) -> Outcome {
    shared_names(program)?;
    let order = order(program)?;
    let runs = program.tries(
        &[answers(order, &["what Y"; 2], "N"), answers(order, &["Y", "what 7 Y"], "hm N")],
        1,
    )?;
    let usual = guest_lines(ending(party(program, 2)?)).len();
    let is_right = |run: &Run| {
        run.require_no_crash().and(numbered(run, 2)).is_ok()
            && guest_lines(ending(run)).len() == usual
    };
    let [once, twice] = [runs[0], runs[1]];
    if is_right(once) {
        let fault = "this extension is tried, but goes wrong after two other answers in a row";
        twice.require(is_right(twice), fault)
    } else {
        once.fail("this extension is missing, or the list is wrong after an answer that is neither yes nor no")
    }
}

fn party(program: &Program, size: usize) -> Outcome<&Run> {
    program.run(&answers(order(program)?, &vec!["Y"; size], "N"))
}

/// A guest follows each yes.
fn answers(order: Order, yeses: &[&str], no: &str) -> String {
    let arrival = |(index, yes): (usize, &&str)| match (order, index) {
        (Order::NamesFirst, 0) => guest(0),
        _ => format!("{yes} {}", guest(index)),
    };
    format!("{} {no}", yeses.iter().enumerate().map(arrival).collect::<Vec<_>>().join(" "))
}

fn guest(index: usize) -> String {
    format!("{} {}", GUESTS[index].0, GUESTS[index].1)
}

/// What follows the last answer that a guest follows, so that no greeting is in it.
fn ending(run: &Run) -> &str {
    let mut endings = (0..=run.answers_read()).rev().map(|answers| run.after(answers));
    endings.find(|text| !guest_lines(text).is_empty()).unwrap_or_default()
}

/// The line of each guest, sought from the end.
fn list(run: &Run, size: usize) -> Outcome<Vec<&str>> {
    let mut lines = guest_lines(ending(run));
    let (all, mut found) = (lines.clone(), Vec::new());
    for index in (0..size).rev() {
        let is_theirs = |line: &&str| names(line, GUESTS[index]);
        // A remark on the last guest to come may follow the list.
        let numbered = lines.iter().rposition(|line| is_theirs(line) && !integers(line).is_empty());
        match numbered.or(lines.iter().rposition(is_theirs)) {
            Some(place) => found.insert(0, lines.split_off(place)[0]),
            None if all.iter().any(is_theirs) => {
                return run.fail(format!(
                    "the program does not list {} on a line above {}",
                    guest(index),
                    guest(index + 1)
                ))
            }
            None => return run.fail(format!("{} is not on the list", guest(index))),
        }
    }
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

fn guest_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| GUESTS.iter().any(|&guest| names(line, guest))).collect()
}

/// Whether the line has the first name and then the last, or "last, first".
fn names(line: &str, (first, last): (&str, &str)) -> bool {
    let [line, first, last] = [line, first, last].map(str::to_lowercase);
    line.split_once(&first).is_some_and(|(_, rest)| rest.contains(&last))
        || line.contains(&format!("{last}, {first}"))
}
