//! Judges an ability check by rolling many times.
//!
//! The chance that a right program fails is under one in a million. It can fail in
//! three ways: its roll seems the same for 6 more seconds (under 2 × 10⁻⁷), a face
//! stays away while the roll changes 330 times (20 × (18/19)³³⁰, under 4 × 10⁻⁷), or a
//! hidden roll is never 20 (0.95³²⁰, under 10⁻⁷).

use std::cmp::{Ordering, Reverse};
use std::collections::HashSet;
use std::process::ExitCode;

use checker_io::english::{reads_as_good, require_the_right_way_round};
use checker_io::text::{integers, shape};
use checker_io::{judge, must, Outcome, Program, Run, Stop};

/// Runs are asked for so many at a time.
const BATCH: usize = 40;
/// A die with a 0 or a 21 shows it within this many rolls, 997 times in 1,000.
const FEWEST_ROLLS: usize = 120;
const ENOUGH_CHANGES: usize = 330;
const MOST_HIDDEN_ROLLS: usize = 320;

/// Odd ones, which no program would have built in.
const DC: u64 = 13;
const OTHER_DC: u64 = 7;

const TOO_FEW: Stop = Stop::Unreached("its rolls follow the clock, so there are too few to tell");
const HIDDEN: Stop = Stop::Unreached("it does not show its roll");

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
    let extremes = program.runs(&["1", "21"], 1)?;
    let is_silent = extremes.iter().all(|run| {
        run.output.trim().is_empty() || (run.answers_read() == 1 && run.after(1).trim().is_empty())
    });
    extremes[0].require(!is_silent, "it shows no roll and no outcome")?;
    let runs = program.runs(&[DC.to_string()], BATCH)?;
    // Words that never come again would pass for a hidden roll's outcomes, whatever they say.
    if runs.iter().map(|run| shape(&run.output)).collect::<HashSet<_>>().len() == BATCH {
        return Err(Stop::Unreached(
            "it never says the same twice, so we cannot find its outcomes",
        ));
    } else if is_lively(&runs) {
        return Ok(());
    }
    // With the DC of that batch among them, each would need as many runs as it has had.
    let dcs: Vec<_> = (2..=20).filter(|dc| *dc != DC).map(|dc| dc.to_string()).collect();
    program.varies_on(&dcs, 7, "what it shows never changes", |_, run| {
        run.require_no_crash().map(|()| run.output.clone())
    })
}

fn stays_in_range(program: &Program) -> Outcome {
    shown_rolls(program)?.ok_or(HIDDEN)?.iter().try_for_each(|Roll { face, run, .. }| {
        run.require((1..=20).contains(face), format!("the program rolls {face}"))
    })
}

fn rolls_every_face(program: &Program) -> Outcome {
    let Some(rolls) = shown_rolls(program)? else {
        return sometimes_meets_20(program).and(Err(HIDDEN));
    };
    let missing: Vec<_> = missing_faces(&rolls).iter().map(u64::to_string).collect();
    if !missing.is_empty() && changes(&rolls) < ENOUGH_CHANGES {
        return Err(TOO_FEW);
    }
    let fault = format!("in {} runs it never rolled {}", rolls.len(), missing.join(", "));
    rolls[0].run.require(missing.is_empty(), fault)
}

fn parts_at_the_dc(program: &Program) -> Outcome {
    let Some(rolls) = shown_rolls(program)? else {
        return sure_outcomes(program).map(drop);
    };
    require_apart(&rolls, DC, |face| face > DC)?;
    require_apart(&roll(program, OTHER_DC, 60)?, OTHER_DC, |face| face > OTHER_DC)
}

fn succeeds_on_the_dc(program: &Program) -> Outcome {
    parts_at_the_dc(program)?;
    // With `>`, a hidden roll fails at a DC of 1, and never meets one of 20.
    let Some(rolls) = shown_rolls(program)? else {
        return sometimes_meets_20(program);
    };
    let tie = rolls.iter().find(|roll| roll.face == DC).ok_or(TOO_FEW)?;
    require_apart(&rolls, DC, |face| face == DC)?;

    // With `>` for success and `<` for failure, a tie gets neither's words.
    let [above, _] = either_side(&rolls);
    let is_in_all = |word: &str| rolls.iter().all(|roll| roll.outcome.contains(word));
    let has_an_outcome = above.contains(&tie.outcome)
        || !tie.outcome.split_whitespace().all(is_in_all)
        || reads_as_good(&tie.outcome) == Some(true);
    tie.run.require(has_an_outcome, format!("a roll of {DC} against a DC of {DC} gets no outcome"))
}

fn names_the_success(program: &Program) -> Outcome {
    parts_at_the_dc(program)?;
    let (run, [good, bad]) = match shown_rolls(program)? {
        Some(rolls) => {
            (rolls.iter().max_by_key(|roll| roll.face).ok_or(TOO_FEW)?.run, either_side(&rolls))
        }
        None => (program.run("1")?, sure_outcomes(program)?),
    };
    // A line that both sides print, such as a title, tells nothing.
    let own = |side: &[String], other: &[String]| {
        let shared: HashSet<_> = other.iter().flat_map(|text| text.lines()).collect();
        let lines = side.iter().flat_map(|text| text.lines());
        lines.filter(|line| !shared.contains(line)).collect::<Vec<_>>().join("\n")
    };
    let fault = "a roll above the DC fails, and one below it succeeds";
    require_the_right_way_round(run, &own(&good, &bad), &own(&bad, &good), fault)
}

/// What a program that hides its roll says at a DC of 1, and at 21. They have nothing in common.
fn sure_outcomes(program: &Program) -> Outcome<[Vec<String>; 2]> {
    let outcomes = |runs: &[&Run]| runs.iter().map(|run| shape(&run.output)).collect::<Vec<_>>();
    let easy = program.runs(&["1"], BATCH)?;
    let bad = outcomes(&program.runs(&["21"], FEWEST_ROLLS)?);
    for run in &easy {
        run.require(
            !bad.contains(&shape(&run.output)),
            "the program can say the same at a DC of 1, which every roll meets, as at a DC of 21, which none does",
        )?;
    }
    Ok([outcomes(&easy), bad])
}

fn sometimes_meets_20(program: &Program) -> Outcome {
    let [_, failures] = sure_outcomes(program)?;
    for count in (BATCH..=MOST_HIDDEN_ROLLS).step_by(BATCH) {
        if program.runs(&["20"], count)?.iter().any(|run| !failures.contains(&shape(&run.output))) {
            return Ok(());
        }
    }
    let is_lively_at = |dc: u64| Ok(is_lively(&program.runs(&[dc.to_string()], FEWEST_ROLLS)?));
    if !is_lively_at(DC)? && !is_lively_at(OTHER_DC)? {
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
        let side = rolls.iter().filter(|roll| faces.contains(&roll.face));
        side.map(|roll| roll.outcome.clone()).collect()
    })
}

/// Rolls until there is no more to learn. `None` if no number that is shown decides the
/// outcome or looks like a d20. Damage does neither, and nor does the margin of a failure.
fn shown_rolls(program: &Program) -> Outcome<Option<Vec<Roll<'_>>>> {
    let mut rolls = roll(program, DC, FEWEST_ROLLS)?;
    let is_a_d20 = missing_faces(&rolls).len() < 6 && rolls.iter().all(|roll| roll.face <= 20);
    if !is_a_d20 && !decides(&rolls, DC) {
        return Ok(None);
    }
    let may_tell_more =
        |rolls: &[Roll]| (rolls.len() / 3..ENOUGH_CHANGES).contains(&changes(rolls));
    while !missing_faces(&rolls).is_empty() && may_tell_more(&rolls) {
        rolls = roll(program, DC, rolls.len() + BATCH)?;
    }
    Ok(Some(rolls))
}

/// Of the numbers that a run shows, the roll is the one that acts most like a roll. Its
/// place may count from either end, and with or without the mentions of the DC.
fn roll(program: &Program, dc: u64, count: usize) -> Outcome<Vec<Roll<'_>>> {
    let runs = program.runs(&[dc.to_string()], count)?;
    let outcomes: Vec<_> = runs.iter().map(|run| shape(&run.output)).collect();
    let readings = |run: &&Run| {
        let all = integers(&run.output);
        let but_dc: Vec<_> = all.iter().copied().filter(|number| *number != dc).collect();
        let backwards = |numbers: &[u64]| numbers.iter().rev().copied().collect();
        [backwards(&but_dc), backwards(&all), but_dc, all]
    };
    let readings: Vec<[Vec<u64>; 4]> = runs.iter().map(readings).collect();
    let most = readings.iter().map(|[.., all]| all.len()).max().unwrap_or(0).min(12);
    let candidate = |(reading, place): (usize, usize)| {
        let faces = readings.iter().map(|own| own[reading].get(place).copied().unwrap_or(dc));
        let rolls = faces.zip(&outcomes).zip(&runs);
        rolls.map(|((face, outcome), run)| Roll { face, outcome: outcome.clone(), run }).collect()
    };
    let places = (0..4).flat_map(|reading| (0..most).rev().map(move |place| (reading, place)));
    let likeness = |rolls: &Vec<_>| (decides(rolls, dc), Reverse(missing_faces(rolls).len()));
    Ok(places.map(candidate).max_by_key(likeness).unwrap_or_default())
}

/// A few numbers that only go with the outcome, as in "you lose 5 hp", decide nothing.
fn decides(rolls: &[Roll], dc: u64) -> bool {
    let is_on = |side| rolls.iter().any(|roll| roll.face.cmp(&dc) == side);
    missing_faces(rolls).len() < 15
        && [Ordering::Less, Ordering::Greater].into_iter().all(is_on)
        && require_apart(rolls, dc, |face| face > dc).is_ok()
}

fn missing_faces(rolls: &[Roll]) -> Vec<u64> {
    (1..=20).filter(|face| rolls.iter().all(|roll| roll.face != *face)).collect()
}

/// A repeat may come from a seed that has not moved, so only changes count as rolls.
fn changes(rolls: &[Roll]) -> usize {
    rolls.windows(2).filter(|pair| pair[0].face != pair[1].face).count()
}

/// Whether the runs differ too often for a seed from the clock's seconds.
fn is_lively(runs: &[&Run]) -> bool {
    runs.windows(2).filter(|pair| pair[0].output != pair[1].output).count() > runs.len() / 5
}
