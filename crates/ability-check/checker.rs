//! Judges an ability check by rolling many times.
//!
//! The chance that a right program fails is under one in a million. It can fail in
//! two ways: its roll stays the same for 6 more seconds (20⁻⁶, under 2 × 10⁻⁸), or
//! some number of faces, from 1 to 19, stays away for too long (19 × `TOO_UNLIKELY`,
//! under 8 × 10⁻⁷).

#[path = "../checker-io/src/lib.rs"]
mod checker_io;

use std::collections::HashSet;
use std::process::ExitCode;

use checker_io::text::{integers, shape, words};
use checker_io::{judge, must, Outcome, Program, Run, Stop};

/// A die with a 0 or a 21 shows it within this many rolls, 999 times in 1,000.
const FEWEST_ROLLS: usize = 140;
const MOST_ROLLS: usize = 440;
const TOO_UNLIKELY: f64 = 4e-8;

/// Odd ones, which no program would have built in.
const DC: u64 = 13;
const OTHER_DC: u64 = 7;

struct Roll<'a> {
    face: u64,
    /// What was printed, but for the numbers.
    outcome: String,
    run: &'a Run,
}

fn main() -> ExitCode {
    judge(&[
        must("shows a roll that changes from run to run", shows_a_roll),
        must("rolls nothing but 1 to 20", stays_in_range),
        must("can roll every face", rolls_every_face),
        must("has one outcome above the DC and another below", parts_at_the_dc),
        must("succeeds on a roll equal to the DC", succeeds_on_the_dc),
    ])
}

fn shows_a_roll(program: &Program) -> Outcome {
    let run = program.run(&DC.to_string())?;
    run.require(!integers(&run.output).is_empty(), "no number is shown, so no roll is")?;
    program.varies(&DC.to_string(), 6, "no number that is shown ever changes", |run| {
        Ok(integers(&run.output))
    })
}

fn stays_in_range(program: &Program) -> Outcome {
    let rolls = many_rolls(program)?;
    rolls.iter().try_for_each(|roll| {
        roll.run.require(roll.is_a_face(), format!("the roll is {}", roll.face))
    })
}

fn rolls_every_face(program: &Program) -> Outcome {
    let rolls = many_rolls(program)?;
    let missing = missing_faces(&rolls);
    if is_unfair(&rolls) {
        let faces: Vec<_> = missing.iter().map(u64::to_string).collect();
        return rolls[0].run.fail(format!(
            "in {} runs it never rolled {}",
            rolls.len(),
            faces.join(", ")
        ));
    }
    missing.is_empty().then_some(()).ok_or(Stop::Unreached("too few different rolls to tell"))
}

fn parts_at_the_dc(program: &Program) -> Outcome {
    let rolls = many_rolls(program)?;
    let (above, below) = (own_words(&rolls, |face| face > DC), own_words(&rolls, |face| face < DC));
    let says = |words: &[String], stem| words.iter().any(|word| word.starts_with(stem));
    let is_negated =
        above.iter().chain(&below).any(|word| word.starts_with("no") || word.ends_with("'t"));
    if let Some(roll) = rolls.iter().find(|roll| roll.face > DC) {
        let is_reversed = says(&above, "fail") && says(&below, "succe") && !is_negated;
        roll.run
            .require(!is_reversed, format!("a roll of {} fails against a DC of {DC}", roll.face))?;
    }
    require_apart(&rolls, DC, |face| face > DC)?;
    require_apart(&roll(program, OTHER_DC, 30)?, OTHER_DC, |face| face > OTHER_DC)
}

fn succeeds_on_the_dc(program: &Program) -> Outcome {
    parts_at_the_dc(program)?;
    let rolls = many_rolls(program)?;
    let tie = rolls
        .iter()
        .find(|roll| roll.face == DC)
        .ok_or(Stop::Unreached("it never rolled the DC"))?;
    require_apart(&rolls, DC, |face| face == DC)?;

    // With `>` for success and `<` for failure, a tie gets neither's words.
    let has_own = |is_wanted: fn(u64) -> bool| !own_words(&rolls, is_wanted).is_empty();
    let is_in_all = |word: &str| rolls.iter().all(|roll| roll.outcome.contains(word));
    let is_silent = has_own(|face| face > DC)
        && has_own(|face| face < DC)
        && tie.outcome.split_whitespace().all(is_in_all);
    let is_like_a_success = rolls.iter().any(|roll| roll.face > DC && roll.outcome == tie.outcome);
    tie.run.require(
        is_like_a_success || !is_silent,
        format!("a roll of {DC} against a DC of {DC} gets no outcome"),
    )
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

/// The words that all of the wanted rolls get, and none on the other side of the DC.
fn own_words(rolls: &[Roll], is_wanted: impl Fn(u64) -> bool) -> Vec<String> {
    let of = |roll: &Roll| -> Vec<_> {
        words(&roll.outcome).iter().map(|(_, word)| word.to_lowercase()).collect()
    };
    let mut own = rolls.iter().find(|roll| is_wanted(roll.face)).map(of).unwrap_or_default();
    for roll in rolls.iter().filter(|roll| roll.face != DC) {
        let words = of(roll);
        own.retain(|word| words.contains(word) == is_wanted(roll.face));
    }
    own
}

/// Rolls until there is no more to learn.
fn many_rolls(program: &Program) -> Outcome<Vec<Roll<'_>>> {
    let mut count = 40;
    loop {
        let rolls = roll(program, DC, count)?;
        let is_clear = missing_faces(&rolls).is_empty() || !rolls.iter().all(Roll::is_a_face);
        let follows_the_clock = changes(&rolls) < count / 3;
        if (is_clear && count >= FEWEST_ROLLS)
            || is_unfair(&rolls)
            || follows_the_clock
            || count >= MOST_ROLLS
        {
            return Ok(rolls);
        }
        count += 20;
    }
}

/// Of the numbers that a run shows, the roll is the one that acts most like a roll.
fn roll(program: &Program, dc: u64, count: usize) -> Outcome<Vec<Roll<'_>>> {
    let runs = (0..count)
        .map(|index| program.again(&dc.to_string(), index))
        .collect::<Outcome<Vec<_>>>()?;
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
