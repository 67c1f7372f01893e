//! Judges a draw of teams by the names that it prints, in their order.
//!
//! A right program fails only if it draws the same first team in 3 more seconds:
//! 705,432⁻³, far under one in a million.

use std::collections::BTreeSet;
use std::process::ExitCode;

use checker_io::text::{shape, words};
use checker_io::{judge, may, must, Outcome, Program, Run, Stop, RUNS};

const CLASS: [&str; 22] = [
    "Dave", "Jasmine", "Jona", "Bill", "Katina", "Rob", "Bernie", "George", "Jenny", "John",
    "Jill", "Jo", "Emma", "Eddie", "Bob", "Jarod", "Kylie", "Connor", "Tracy", "Don", "Delia",
    "Sam",
];

/// Yes to a draw, and yes to being happy with it.
const HAPPY: &str = "Y Y";

/// A pupil, and where in the output the name starts.
type Mention = (&'static str, usize);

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
            // Teams that are not right may still be drawn by chance.
            let first_team = |run: &Run| match (draw(run), class_and_picks(run).1) {
                (Err(_), picks) if picks.len() > 11 => Ok(set(&picks[..11])),
                (draw, _) => Ok(set(&draw?[..11])),
            };
            program.varies(HAPPY, 3, "the teams are always the same", first_team)
        }),
        may("draws again after N", draws_again),
    ])
}

fn shows_the_class(program: &Program) -> Outcome {
    let run = program.run(HAPPY)?;
    missing(&class_and_picks(run).0).map_or(Ok(()), |pupil| {
        run.fail(format!("the output does not start with the whole class: {pupil} is missing"))
    })
}

/// A captain's name beside a list can pass for one of it, so any draw near the last will do.
fn has_equal_teams(run: &Run) -> Outcome {
    let (last, (_, picks)) = (draw(run)?, class_and_picks(run));
    let earliest = picks.partition_point(|(_, at)| *at < last[0].1).saturating_sub(2);
    let size = first_size(run, &last);
    let is_even = draws(&picks[earliest..]).any(|other| first_size(run, &other) == 11);
    run.require(is_even, format!("the teams have {size} and {} players", 22 - size))
}

/// Where one team ends, the text between two names is unlike that anywhere else.
fn first_size(run: &Run, draw: &[Mention]) -> usize {
    let gap = |pair: &[Mention]| shape(&run.output[pair[0].1 + pair[0].0.len()..pair[1].1]);
    let gaps: Vec<_> = draw.windows(2).map(gap).collect();
    let times = |gap: &String| gaps.iter().filter(|other| *other == gap).count();
    let odd =
        gaps.iter().zip(1..).filter(|(gap, _)| times(gap) == 1).max_by_key(|(gap, _)| gap.len());
    match odd {
        Some((_, size)) if times(&gaps[10]) > 15 => size,
        _ => 11,
    }
}

fn draws_again(program: &Program) -> Outcome {
    // A first question whose answer makes no difference is a pause, and uses up no Y.
    let once = program.run(HAPPY)?;
    draw(once)?;
    let (_, usual) = class_and_picks(once);
    let asks_first = usual[0].1 >= once.before(1).len();
    let (answers, no) = if asks_first { ("Y N Y", 2) } else { ("N Y", 1) };
    let run = program.tries(&[answers], 1)?[0];
    let tried = |fault| format!("this extension is tried, but {fault}");
    run.require_no_crash().or_else(|_| run.fail(tried("the program crashes or hangs after N")))?;

    let (_, picks) = class_and_picks(run);
    let (before, after) =
        picks.split_at(picks.partition_point(|(_, at)| *at < run.before(no).len()));
    let first = draws(before).next().ok_or(Stop::Unreached("it shows no teams before it asks"))?;
    // A farewell may name the captains, or show the teams once more.
    run.require(
        picks.len() > usual.len() + 4,
        "this extension is missing: no second draw follows N to being happy",
    )?;
    // A team that has grown is no new draw.
    let Some(second) = (if after.len() < usual.len() + 11 { draws(after).next() } else { None })
    else {
        return run.fail(tried("the second draw does not have everybody once"));
    };
    run.require(
        set(&first[..11]) != set(&second[..11]),
        tried("the second draw gives the same teams"),
    )
}

/// The 22 names of the two teams.
fn draw(run: &Run) -> Outcome<Vec<Mention>> {
    let (class, picks) = class_and_picks(run);
    if let Some(last) = draws(&picks).next() {
        return Ok(last);
    }
    let names = mentions(run).split_off(class.len());
    let times = |pupil: &&str| names.iter().filter(|(other, _)| other == pupil).count();
    run.fail(match (CLASS.into_iter().find(|pupil| times(pupil) == 2), missing(&names)) {
        _ if names.is_empty() => {
            "the program prints each name only once, and must show the class and then the teams"
                .to_string()
        }
        (Some(twice), Some(never)) => {
            format!("the program names {twice} twice, and puts {never} in neither team")
        }
        (None, Some(never)) => format!("{never} is in neither team"),
        (Some(twice), None) => format!("{twice} is picked twice"),
        (None, None) => {
            "the program prints no two lists of 11 that hold everybody once".to_string()
        }
    })
}

/// Each two runs of 11 names that hold everybody, from the last. Any other name is in a remark.
fn draws(names: &[Mention]) -> impl Iterator<Item = Vec<Mention>> + '_ {
    let seconds = names.windows(11).enumerate().rev().filter(|(_, team)| set(team).len() == 11);
    let pairs = seconds.flat_map(|(start, second)| {
        names[..start].windows(11).rev().map(move |first| [first, second].concat())
    });
    pairs.filter(|draw| missing(draw).is_none())
}

fn set(names: &[Mention]) -> BTreeSet<&'static str> {
    names.iter().map(|(pupil, _)| *pupil).collect()
}

fn missing(names: &[Mention]) -> Option<&'static str> {
    CLASS.into_iter().find(|pupil| names.iter().all(|(named, _)| named != pupil))
}

/// The class is the first 22 names, with any remark before the first answer. If it is
/// shown again beside the teams, those names are no picks.
fn class_and_picks(run: &Run) -> (Vec<Mention>, Vec<Mention>) {
    let mut class = mentions(run);
    let early = class.partition_point(|(_, at)| *at < run.before(1).len());
    let mut picks =
        class.split_off(if (22..44).contains(&early) { early } else { class.len().min(22) });
    let is_the_class =
        |names: &[Mention]| names.iter().map(|name| name.0).eq(class.iter().map(|name| name.0));
    while let Some(start) = picks.windows(22).position(is_the_class) {
        if picks.len() < 33 {
            break;
        }
        picks.drain(start..start + 22);
    }
    (class, picks)
}

/// In lower case, "bill" or "don" is more likely a word, unless all names are so.
fn mentions(run: &Run) -> Vec<Mention> {
    let is_lower_case = run.output.contains("jasmine");
    let pupil = |word: &str| {
        let name = CLASS.into_iter().find(|name| name.eq_ignore_ascii_case(word));
        if is_lower_case || word.starts_with(char::is_uppercase) {
            name
        } else {
            None
        }
    };
    words(&run.output).into_iter().filter_map(|(start, word)| Some((pupil(word)?, start))).collect()
}
