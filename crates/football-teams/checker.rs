//! Judges a draw of teams by the names that it prints, in their order.
//!
//! A right program fails only if it draws the same first team in 3 more seconds:
//! 705,432⁻³, far under one in a million.

use std::process::ExitCode;

use checker_io::text::{shape, words};
use checker_io::{judge, may, must, Outcome, Program, Run, RUNS};

const CLASS: [&str; 22] = [
    "Dave", "Jasmine", "Jona", "Bill", "Katina", "Rob", "Bernie", "George", "Jenny", "John",
    "Jill", "Jo", "Emma", "Eddie", "Bob", "Jarod", "Kylie", "Connor", "Tracy", "Don", "Delia",
    "Sam",
];

/// A set of pupils has a bit for each.
const EVERYBODY: u32 = (1 << 22) - 1;

/// Yes to a draw, and yes to being happy with it.
const HAPPY: &str = "Y Y";

/// A pupil's place in the class, and where in the output the name starts.
type Mention = (usize, usize);

fn main() -> ExitCode {
    judge(&[
        must("shows the class", shows_the_class),
        must("picks everybody once", |program| {
            program.runs(&[HAPPY], RUNS)?.into_iter().try_for_each(|run| draw(run).map(drop))
        }),
        must("makes two teams of 11", |program| {
            program.runs(&[HAPPY], RUNS)?.into_iter().try_for_each(has_equal_teams)
        }),
        must("draws other teams on another run", |program| {
            program
                .varies(HAPPY, 3, "the teams are always the same", |run| Ok(set(&draw(run)?[..11])))
        }),
        may("draws again after N", draws_again),
    ])
}

fn shows_the_class(program: &Program) -> Outcome {
    let run = program.run(HAPPY)?;
    let all = mentions(run);
    let start = &all
        [..all.len().min(all.iter().filter(|(_, at)| *at < run.before(1).len()).count().max(22))];
    if let Some(pupil) = (0..22).find(|pupil| set(start) & 1 << pupil == 0) {
        return run.fail(format!(
            "the output does not start with the whole class: {} is missing",
            CLASS[pupil]
        ));
    }
    run.require(
        all.len() > 22 || !run.before(1).is_empty() && all[21].1 < run.before(1).len(),
        "each name is printed once, but the class and the teams each need it",
    )
}

/// A captain's name beside a list can pass for one of it, so any draw near the last will do.
fn has_equal_teams(run: &Run) -> Outcome {
    let (last, picks) = (draw(run)?, picks(run));
    let earliest = picks.iter().position(|name| *name == last[0]).unwrap_or(0).saturating_sub(2);
    match first_size(run, &last) {
        size if size != 11
            && draws(&picks[earliest..]).all(|other| first_size(run, &other) != 11) =>
        {
            run.fail(format!("the teams have {size} and {} players", 22 - size))
        }
        _ => Ok(()),
    }
}

/// Where one team ends, the text between two names is unlike that anywhere else.
fn first_size(run: &Run, draw: &[Mention]) -> usize {
    let gaps: Vec<_> = draw
        .windows(2)
        .map(|pair| shape(&run.output[pair[0].1 + CLASS[pair[0].0].len()..pair[1].1]))
        .collect();
    let times = |gap: &String| gaps.iter().filter(|other| *other == gap).count();
    let odd =
        gaps.iter().zip(1..).filter(|(gap, _)| times(gap) == 1).max_by_key(|(gap, _)| gap.len());
    odd.filter(|_| times(&gaps[10]) > 15).map_or(11, |(_, size)| size)
}

fn draws_again(program: &Program) -> Outcome {
    let (once, run) = (program.run(HAPPY)?, program.tries(&["Y N Y"], 1)?[0]);
    draw(once)?;
    let (usual, all) = (picks(once).len(), picks(run));
    let tried = |fault| format!("this extension is tried, but {fault}");
    run.require_no_crash().or_else(|_| run.fail(tried("the program crashes or hangs after N")))?;
    // A remark or two may name a player in one draw and not in another.
    run.require(
        all.len() > usual + 4,
        "this extension is missing: no second draw follows N to being happy",
    )?;
    // The class may be shown again too, but a team that has grown is no new draw.
    let extra = all.len().saturating_sub(2 * usual);
    let draws = teams(&all[..usual])
        .zip(teams(&all[usual.saturating_sub(4)..]).filter(|_| extra <= 4 || extra == 22));
    match draws {
        None => run.fail(tried("the second draw does not have everybody once")),
        Some((first, second)) => run.require(
            set(&first[..11]) != set(&second[..11]),
            tried("the second draw gives the same teams"),
        ),
    }
}

/// The 22 names of the two teams.
fn draw(run: &Run) -> Outcome<Vec<Mention>> {
    let picks = picks(run);
    if let Some(found) = teams(&picks) {
        return Ok(found);
    }
    let last = if picks.len() < 44 { &picks[..] } else { &picks[picks.len() - 22..] };
    let times = |pupil: usize| last.iter().filter(|(other, _)| *other == pupil).count();

    run.fail(
        match ((0..22).find(|&pupil| times(pupil) > 1), (0..22).find(|&pupil| times(pupil) == 0)) {
            _ if last.is_empty() => "no teams follow the class".to_string(),
            (Some(twice), Some(never)) => {
                format!("{} is picked twice, or {} is in neither team", CLASS[twice], CLASS[never])
            }
            (None, Some(never)) => format!("{} is in neither team", CLASS[never]),
            (Some(twice), None) => format!("{} is picked twice", CLASS[twice]),
            (None, None) => "there are no two lists of 11 that hold everybody once".to_string(),
        },
    )
}

/// Each two runs of 11 names that hold everybody, from the last. Any other name is in a remark.
fn draws(names: &[Mention]) -> impl Iterator<Item = Vec<Mention>> + '_ {
    let team = move |start: usize| &names[start..start + 11];
    let seconds = (11..names.len().saturating_sub(10))
        .rev()
        .filter(move |&start| set(team(start)).count_ones() == 11);
    let pairs = seconds.flat_map(move |second| {
        (0..=second - 11).rev().map(move |first| [team(first), team(second)])
    });
    pairs.filter(|[first, second]| set(first) | set(second) == EVERYBODY).map(|pair| pair.concat())
}

/// The last draw. The class in its own order is one only if no other list stands beside it.
fn teams(names: &[Mention]) -> Option<Vec<Mention>> {
    let mut draws = draws(names);
    let last = draws.next()?;
    let is_the_class = |draw: &Vec<Mention>| draw.iter().map(|(pupil, _)| *pupil).eq(0..22);
    if is_the_class(&last) {
        draws.find(|draw| !is_the_class(draw)).or((names.len() < 33).then_some(last))
    } else {
        Some(last)
    }
}

fn set(names: &[Mention]) -> u32 {
    names.iter().fold(0, |set, (pupil, _)| set | 1 << pupil)
}

/// The names after the class has been shown.
fn picks(run: &Run) -> Vec<Mention> {
    mentions(run).into_iter().skip(22).filter(|(_, at)| *at >= run.before(1).len()).collect()
}

/// In lower case, "bill" or "don" is more likely a word, unless all names are so.
fn mentions(run: &Run) -> Vec<Mention> {
    let is_lower_case = run.output.contains("jasmine");
    let pupil = |word: &str| {
        let place = CLASS.iter().position(|name| name.eq_ignore_ascii_case(word));
        place.filter(|_| is_lower_case || word.starts_with(char::is_uppercase))
    };
    words(&run.output).into_iter().filter_map(|(start, word)| Some((pupil(word)?, start))).collect()
}
