//! Judges an ability check by rolling many times.
//!
//! The chance that a right program fails is under one in a million. It can fail in
//! three ways: its roll stays the same for 6 more seconds (20⁻⁶, under 2 × 10⁻⁸), some
//! number of faces stays away for too long (19 × `TOO_UNLIKELY`, under 8 × 10⁻⁷), or a
//! hidden roll is never 20 (0.95³²⁰, under 10⁻⁷).

use std::collections::HashSet;
use std::process::ExitCode;

use checker_io::english::require_the_right_way_round;
use checker_io::text::{integers, shape, words};
use checker_io::{judge, must, Outcome, Program, Run, Stop, RUNS};

/// A die with a 0 or a 21 shows it within this many rolls, 997 times in 1,000.
const FEWEST_ROLLS: usize = 120;
const MOST_ROLLS: usize = 440;
const MOST_HIDDEN_ROLLS: usize = 320;
const TOO_UNLIKELY: f64 = 4e-8;

/// Odd ones, which no program would have built in.
const DC: u64 = 13;
const OTHER_DC: u64 = 7;

const TOO_FEW: Stop = Stop::Unreached("its rolls follow the clock, so there are too few to tell");

struct Roll<'a> {
    face: u64,
    /// What was printed, but for the numbers.
    outcome: String,
    run: &'a Run,
}

fn main() -> ExitCode {
    judge(&[
        must("has a roll that changes from run to run", has_a_roll),
        must("rolls nothing but 1 to 20", stays_in_range),
        must("can roll every face", rolls_every_face),
        must("has one outcome above the DC and another below", parts_at_the_dc),
        must("succeeds on a roll equal to the DC", succeeds_on_the_dc),
        must("calls the higher roll the success", names_the_success),
    ])
}

/// A roll that is not shown is known by the DC at which the outcome turns.
fn has_a_roll(program: &Program) -> Outcome {
    let first = program.runs(&[DC.to_string()], 2 * RUNS)?;
    if first.iter().any(|run| run.output != first[0].output) {
        return Ok(());
    }
    let shows_a_number =
        integers(first[0].after(1)).iter().any(|number| *number != DC && *number != 20);
    let dcs: Vec<_> =
        if shows_a_number { DC..=DC } else { 2..=20 }.map(|dc| dc.to_string()).collect();
    program.varies_on(&dcs, 6, "what it shows never changes", |_, run| {
        run.require_no_crash().map(|()| run.output.clone())
    })
}

/// A number that only goes with the outcome, as in "you lose 5 hp", is no roll.
fn hides_the_roll(program: &Program) -> Outcome<bool> {
    let runs = program.runs(&[DC.to_string()], 2 * RUNS)?;
    let differ = |one: &Run, other: &Run| {
        shape(&one.output) == shape(&other.output)
            && integers(&one.output) != integers(&other.output)
    };
    Ok(!runs.iter().any(|one| runs.iter().any(|other| differ(one, other))))
}

fn stays_in_range(program: &Program) -> Outcome {
    if hides_the_roll(program)? {
        return Ok(());
    }
    many_rolls(program)?.iter().try_for_each(|roll| {
        roll.run.require(roll.is_a_face(), format!("the roll is {}", roll.face))
    })
}

fn rolls_every_face(program: &Program) -> Outcome {
    if hides_the_roll(program)? {
        return sometimes_meets_20(program);
    }
    let rolls = many_rolls(program)?;
    let faces: Vec<_> = missing_faces(&rolls).iter().map(u64::to_string).collect();
    rolls[0].run.require(
        !is_unfair(&rolls),
        format!("in {} runs it never rolled {}", rolls.len(), faces.join(", ")),
    )?;
    faces.is_empty().then_some(()).ok_or(TOO_FEW)
}

fn parts_at_the_dc(program: &Program) -> Outcome {
    if hides_the_roll(program)? {
        return sure_outcomes(program).map(drop);
    }
    require_apart(&many_rolls(program)?, DC, |face| face > DC)?;
    require_apart(&roll(program, OTHER_DC, 20)?, OTHER_DC, |face| face > OTHER_DC)
}

fn succeeds_on_the_dc(program: &Program) -> Outcome {
    parts_at_the_dc(program)?;
    // With `>`, a hidden roll fails at a DC of 1, and never meets one of 20.
    if hides_the_roll(program)? {
        return sometimes_meets_20(program);
    }
    let rolls = many_rolls(program)?;
    let tie = rolls.iter().find(|roll| roll.face == DC).ok_or(TOO_FEW)?;
    require_apart(&rolls, DC, |face| face == DC)?;

    // With `>` for success and `<` for failure, a tie gets neither's words.
    let [above, below] = either_side(&rolls);
    let is_in_all = |word: &str| rolls.iter().all(|roll| roll.outcome.contains(word));
    let is_silent = !own_words(&above, &below).is_empty()
        && !own_words(&below, &above).is_empty()
        && tie.outcome.split_whitespace().all(is_in_all);
    tie.run.require(
        above.contains(&tie.outcome) || !is_silent,
        format!("a roll of {DC} against a DC of {DC} gets no outcome"),
    )
}

fn names_the_success(program: &Program) -> Outcome {
    parts_at_the_dc(program)?;
    let (run, [good, bad]) = if hides_the_roll(program)? {
        (program.run("1")?, sure_outcomes(program)?)
    } else {
        let rolls = many_rolls(program)?;
        let is_two_sided = rolls.iter().any(|roll| roll.face < DC);
        (
            rolls.iter().find(|roll| roll.face > DC && is_two_sided).ok_or(TOO_FEW)?.run,
            either_side(&rolls),
        )
    };
    // A line that both sides print, such as a title, tells nothing.
    let own = |side: &[String], other: &[String]| {
        let lines = side.iter().flat_map(|text| text.lines());
        lines
            .filter(|line| !other.iter().any(|text| text.lines().any(|own| own == *line)))
            .collect::<Vec<_>>()
            .join("\n")
    };
    require_the_right_way_round(
        run,
        &own(&good, &bad),
        &own(&bad, &good),
        "a roll above the DC fails, and one below it succeeds",
    )
}

/// What a program that hides its roll says at a DC of 1, and at 21. They have nothing in common.
fn sure_outcomes(program: &Program) -> Outcome<[Vec<String>; 2]> {
    let runs = program.runs(&["1", "21"], FEWEST_ROLLS / 2)?;
    let (easy, hard) = runs.split_at(runs.len() / 2);
    let outcomes = |runs: &[&Run]| runs.iter().map(|run| shape(&run.output)).collect::<Vec<_>>();
    let [good, bad] = [easy, hard].map(outcomes);
    let share =
        |all: &[String], outcome: &String| all.iter().filter(|other| *other == outcome).count();
    match good.iter().find(|outcome| bad.contains(outcome)) {
        None => Ok([good, bad]),
        Some(both) if share(&good, both) <= share(&bad, both) => easy
            [good.iter().position(|own| own == both).unwrap_or(0)]
        .fail("a DC of 1, which every roll meets, gets the same outcome as a DC of 21"),
        Some(both) => hard[bad.iter().position(|own| own == both).unwrap_or(0)]
            .fail("a DC of 21, which no roll meets, gets the same outcome as a DC of 1"),
    }
}

fn sometimes_meets_20(program: &Program) -> Outcome {
    let [_, failures] = sure_outcomes(program)?;
    for count in (20..=MOST_HIDDEN_ROLLS).step_by(20) {
        if program.runs(&["20"], count)?.iter().any(|run| !failures.contains(&shape(&run.output))) {
            return Ok(());
        }
    }
    let runs = program.runs(&[DC.to_string()], 40)?;
    if runs.windows(2).filter(|pair| pair[0].output != pair[1].output).count() < 10 {
        return Err(TOO_FEW);
    }
    program.run("20")?.fail(format!("in {MOST_HIDDEN_ROLLS} runs it never met a DC of 20"))
}

/// Fails if a roll that should succeed gets just the same words as one below the DC.
fn require_apart(rolls: &[Roll], dc: u64, succeeds: impl Fn(u64) -> bool) -> Outcome {
    for high in rolls.iter().filter(|roll| succeeds(roll.face)) {
        if let Some(low) = rolls.iter().find(|low| low.face < dc && low.outcome == high.outcome) {
            return high.run.fail(format!(
                "against a DC of {dc}, a roll of {} gets the same outcome as a roll of {}",
                high.face, low.face
            ));
        }
    }
    Ok(())
}

/// The outcomes above the DC, and those below it.
fn either_side(rolls: &[Roll]) -> [Vec<String>; 2] {
    [DC + 1..u64::MAX, 0..DC].map(|faces| {
        rolls
            .iter()
            .filter(|roll| faces.contains(&roll.face))
            .map(|roll| roll.outcome.clone())
            .collect()
    })
}

/// The words that are in all of one side's outcomes, and in none of the other's.
fn own_words<'a>(side: &'a [String], other: &[String]) -> Vec<&'a str> {
    let has = |text: &String, word: &str| words(text).iter().any(|(_, own)| *own == word);
    let all =
        side.first().map(|text| words(text)).unwrap_or_default().into_iter().map(|(_, word)| word);
    all.filter(|word| {
        side.iter().all(|text| has(text, word)) && !other.iter().any(|text| has(text, word))
    })
    .collect()
}

/// Rolls until there is no more to learn.
fn many_rolls(program: &Program) -> Outcome<Vec<Roll<'_>>> {
    let mut count = 40;
    loop {
        let rolls = roll(program, DC, count)?;
        let is_clear = missing_faces(&rolls).is_empty() && count >= FEWEST_ROLLS;
        let follows_the_clock = changes(&rolls) < count / 3;
        if is_clear
            || !rolls.iter().all(Roll::is_a_face)
            || is_unfair(&rolls)
            || follows_the_clock
            || count >= MOST_ROLLS
        {
            return Ok(rolls);
        }
        count = FEWEST_ROLLS.max(count + 40);
    }
}

/// Of the numbers that a run shows, the roll is the one that acts most like a roll.
fn roll(program: &Program, dc: u64, count: usize) -> Outcome<Vec<Roll<'_>>> {
    let runs = program.runs(&[dc.to_string()], count)?;
    let all: Vec<_> = runs.iter().map(|run| integers(&run.output)).collect();
    let outcomes: Vec<_> = runs.iter().map(|run| shape(&run.output)).collect();

    // Its place may count from either end, and with or without the mentions of the DC.
    let but_dc = all
        .iter()
        .map(|numbers| numbers.iter().copied().filter(|number| *number != dc).collect())
        .collect();
    let mut candidates: Vec<Vec<u64>> = Vec::new();
    for lists in [&but_dc, &all] {
        let lists: &Vec<Vec<u64>> = lists;
        for place in (0..12).rev() {
            candidates.push(
                lists
                    .iter()
                    .map(|list| list.iter().rev().nth(place).map_or(dc, |face| *face))
                    .collect(),
            );
            candidates
                .push(lists.iter().map(|list| list.get(place).map_or(dc, |face| *face)).collect());
        }
    }
    candidates.dedup();
    let kinds: Vec<_> =
        outcomes.iter().map(|own| outcomes.iter().position(|other| other == own)).collect();
    let likeness = |faces: &Vec<u64>| {
        let different = (0..=21).filter(|face| faces.contains(face)).count();
        let failures: HashSet<_> =
            kinds.iter().zip(faces).filter(|(_, face)| **face < dc).map(|(kind, _)| kind).collect();
        let fits = kinds.iter().zip(faces).all(|(kind, face)| {
            (1..=20).contains(face) && (*face < dc || !failures.contains(kind))
        });
        let straddles = faces.iter().any(|face| *face < dc) && faces.iter().any(|face| *face > dc);
        (fits && straddles && different > 4, different * if fits { 3 } else { 2 })
    };
    let faces = candidates.into_iter().max_by_key(likeness).unwrap_or_default();
    Ok(faces
        .into_iter()
        .zip(outcomes)
        .zip(runs)
        .map(|((face, outcome), run)| Roll { face, outcome, run })
        .collect())
}

fn missing_faces(rolls: &[Roll]) -> Vec<u64> {
    (1..=20).filter(|face| rolls.iter().all(|roll| roll.face != *face)).collect()
}

/// A repeat may come from a seed that has not moved, so only changes count as rolls.
fn changes(rolls: &[Roll]) -> usize {
    rolls.windows(2).filter(|pair| pair[0].face != pair[1].face).count()
}

/// Whether a fair die would hardly ever leave so many faces out. There are
/// C(20, m) sets of m faces, and each change avoids a set with chance (19 − m) / 19.
fn is_unfair(rolls: &[Roll]) -> bool {
    let missing = missing_faces(rolls).iter().fold(0, |count, _| count + 1_u8);
    let sets: f64 =
        (0..missing).map(|taken| f64::from(20 - taken) / f64::from(taken + 1)).product();
    let avoids = (19.0 - f64::from(missing)).max(0.0) / 19.0;
    (0..changes(rolls)).fold(sets, |chance, _| chance * avoids) < TOO_UNLIKELY
}

impl Roll<'_> {
    fn is_a_face(&self) -> bool {
        (1..=20).contains(&self.face)
    }
}
