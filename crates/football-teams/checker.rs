//! Judges a draw of teams by the names that it prints, in their order.
//!
//! A right program fails only if it draws the same first team in 3 more seconds:
//! 705,432⁻³, far under one in a million.

#[path = "../checker-io/src/lib.rs"]
mod checker_io;

use std::process::ExitCode;

use checker_io::text::{shape, words};
use checker_io::{judge, may, must, Outcome, Program, Run, RUNS};

const CLASS: [&str; 22] = [
    "Dave", "Jasmine", "Jona", "Bill", "Katina", "Rob", "Bernie", "George", "Jenny", "John",
    "Jill", "Jo", "Emma", "Eddie", "Bob", "Jarod", "Kylie", "Connor", "Tracy", "Don", "Delia",
    "Sam",
];

/// Yes to a draw, and yes to being happy with it.
const HAPPY: &str = "Y Y";

/// A pupil's name, and where in the output it starts.
type Mention = (&'static str, usize);

fn main() -> ExitCode {
    judge(&[
        must("shows the class", shows_the_class),
        must("picks everybody once", |program| each_draw(program, |_, _| Ok(()))),
        must("makes two teams of 11", |program| each_draw(program, has_equal_teams)),
        must("draws other teams on another run", |program| {
            program.varies(HAPPY, 3, "the teams are always the same", |run| {
                Ok(first_team(&draw(run)?))
            })
        }),
        may("draws again after N", draws_again),
    ])
}

fn shows_the_class(program: &Program) -> Outcome {
    let run = program.run(HAPPY)?;
    let names: Vec<_> = mentions(run).into_iter().map(|(name, _)| name).collect();
    if let Some(name) = CLASS.iter().find(|name| !names.iter().take(22).any(|shown| shown == *name))
    {
        return run
            .fail(format!("the output does not start with the whole class: {name} is missing"));
    }
    run.require(
        names.len() > 22 || names == CLASS,
        "each name is printed once, but the class and the teams each need it",
    )
}

fn each_draw(program: &Program, check: fn(&Run, &[Mention]) -> Outcome) -> Outcome {
    (0..RUNS)
        .try_for_each(|index| program.again(HAPPY, index).and_then(|run| check(run, &draw(run)?)))
}

/// Where one team ends, the text between two names is unlike that anywhere else.
fn has_equal_teams(run: &Run, draw: &[Mention]) -> Outcome {
    let gaps: Vec<_> = draw
        .windows(2)
        .map(|pair| shape(&run.output[pair[0].1 + pair[0].0.len()..pair[1].1]))
        .collect();
    let times = |gap: &String| gaps.iter().filter(|other| *other == gap).count();
    let odd =
        gaps.iter().zip(1..).filter(|(gap, _)| times(gap) == 1).max_by_key(|(gap, _)| gap.len());
    match odd.filter(|_| times(&gaps[10]) > 15) {
        Some((_, size)) => run.fail(format!("the teams have {size} and {} players", 22 - size)),
        None => Ok(()),
    }
}

fn draws_again(program: &Program) -> Outcome {
    let (once, run) = (program.run(HAPPY)?, program.run("Y N Y")?);
    draw(once)?;
    let all = mentions(run);
    run.require(all.len() > mentions(once).len(), "no second draw follows N to being happy")?;
    let last = &all[all.len() - 22..];
    run.require(
        is_everybody(last) && all.len() % 22 == 0,
        "the second draw does not have everybody once",
    )?;
    run.require(
        first_team(last) != first_team(&all[22..44]),
        "the second draw gives the same teams",
    )
}

/// The 22 names of the two teams. Each pick may have been told before them.
fn draw(run: &Run) -> Outcome<Vec<Mention>> {
    let all = mentions(run);
    let rest = all.get(22..).unwrap_or_default();
    if let Some(found) = without_captains(rest) {
        return Ok(found);
    }
    let mut candidates = rest.chunks_exact(22).rev().chain(rest.windows(22).rev());
    // A name or two too many are picks too many, and the whole class again is no draw.
    let is_the_draw = |names: &&[Mention]| {
        let is_the_class = names.iter().map(|(name, _)| *name).eq(CLASS);
        is_everybody(names) && (rest.len() == 22 || (rest.len() > 24 && !is_the_class))
    };
    if let Some(found) = candidates.find(is_the_draw) {
        return Ok(found.to_vec());
    }
    let teams = if rest.len() < 44 { rest } else { &rest[rest.len() - 22..] };
    let times = |name: &&str| teams.iter().filter(|(other, _)| other == name).count();
    run.fail(
        match (
            CLASS.iter().find(|name| times(name) > 1),
            CLASS.iter().find(|name| times(name) == 0),
        ) {
            _ if teams.is_empty() => "no teams follow the class".to_string(),
            (Some(name), _) => format!("{name} is picked twice"),
            (None, name) => format!("{} is in neither team", name.unwrap_or(&"somebody")),
        },
    )
}

/// The draw, if each team has one of its own names once more.
fn without_captains(names: &[Mention]) -> Option<Vec<Mention>> {
    let is_new = |index: &usize| {
        names[index / 12 * 12..*index].iter().all(|(name, _)| *name != names[*index].0)
    };
    let draw: Vec<_> = (0..names.len()).filter(is_new).map(|index| names[index]).collect();
    (names.len() == 24 && draw.len() == 22 && is_everybody(&draw) && draw[11] == names[12])
        .then_some(draw)
}

fn first_team(draw: &[Mention]) -> Vec<bool> {
    CLASS.iter().map(|name| draw[..11].iter().any(|(picked, _)| picked == name)).collect()
}

fn is_everybody(names: &[Mention]) -> bool {
    CLASS.iter().all(|name| names.iter().any(|(other, _)| other == name))
}

/// In lower case, "bill" or "don" is more likely a word, unless all names are so.
fn mentions(run: &Run) -> Vec<Mention> {
    let is_lower_case = run.output.contains("jasmine");
    let pupil = |word: &str| {
        let name = CLASS.into_iter().find(|name| name.eq_ignore_ascii_case(word));
        name.filter(|_| is_lower_case || word.starts_with(char::is_uppercase))
    };
    words(&run.output).into_iter().filter_map(|(start, word)| Some((pupil(word)?, start))).collect()
}
