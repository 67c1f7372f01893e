//! Judges a table of distances by asking for every pair of planets, both ways round.

use std::process::ExitCode;

use checker_io::text::{integers, mentions, shows, words};
use checker_io::{judge, must, Outcome, Program, Run, Stop};

const PLANETS: [&str; 8] =
    ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"];

/// In thousands of kilometres, from each planet to those beyond it.
const DISTANCES: [&[u32]; 7] = [
    &[50_290, 91_691, 170_030, 720_420, 1_366_690, 2_815_640, 4_443_090],
    &[41_400, 119_740, 670_130, 1_316_400, 2_765_350, 4_392_800],
    &[78_340, 628_730, 1_275_000, 2_723_950, 4_351_400],
    &[550_390, 1_196_660, 2_645_610, 4_273_060],
    &[646_270, 2_095_220, 3_722_670],
    &[1_448_950, 3_076_400],
    &[1_627_450],
];

fn main() -> ExitCode {
    judge(&[
        must("answers differently for other planets", answers),
        must("lists the eight planets", lists_the_planets),
        must("gives each distance outwards", |program| ask(program, pairs(false))),
        must("gives each distance inwards too", |program| ask(program, pairs(false).map(turned))),
        must("gives the distances that are past 2,147,483,647", gives_the_far_ones),
    ])
}

/// If only one direction works for near planets, the other says nothing of large numbers.
fn gives_the_far_ones(program: &Program) -> Outcome {
    let works_outwards = ask(program, pairs(false)).is_ok();
    let works_inwards = ask(program, pairs(false).map(turned)).is_ok();
    if works_outwards || !works_inwards {
        ask(program, pairs(true))?;
    }
    if works_inwards {
        ask(program, pairs(true).map(turned))?;
    }
    Ok(())
}

fn turned((from, to): (usize, usize)) -> (usize, usize) {
    (to, from)
}

fn answers(program: &Program) -> Outcome {
    let pairs = [(2, 3), (3, 2), (1, 4), (4, 1)];
    let runs = program.runs(&pairs.map(choosing(program)?), 1)?;
    let is_constant = runs.iter().all(|run| run.output == runs[0].output);
    let fault = "the output for Earth and Mars is the same as for Venus and Jupiter";
    runs[0].require(!is_constant, fault)?;
    // Any program answers differently, so that alone earns nothing.
    let is_about_planets = |(run, (from, to)): (&&Run, (usize, usize))| {
        times_shown(run, distance(from, to)) > 0
            || mentions(&run.output, "km") > 0
            || PLANETS.iter().any(|name| mentions(&run.output, name) > 0)
    };
    if runs.iter().zip(pairs).any(is_about_planets) {
        return Ok(());
    }
    Err(Stop::Unreached("it shows no planet and no distance"))
}

/// How the program wants two planets chosen: by their numbers or, if only that works, by name.
fn choosing(program: &Program) -> Outcome<fn((usize, usize)) -> String> {
    let by_number = |(from, to): (usize, usize)| format!("{} {}", from + 1, to + 1);
    let by_name = |(from, to): (usize, usize)| format!("{} {}", PLANETS[from], PLANETS[to]);
    let works =
        |answers: String| Ok(times_shown(program.tries(&[answers], 1)?[0], distance(2, 3)) > 0);
    Ok(if !works(by_number((2, 3)))? && works(by_name((2, 3)))? { by_name } else { by_number })
}

/// In another language they are known by their numbers, or by being eight in a row.
fn lists_the_planets(program: &Program) -> Outcome {
    let run = program.run(&choosing(program)?((2, 3)))?;
    let missing: Vec<_> =
        PLANETS.into_iter().filter(|name| mentions(&run.output, name) == 0).collect();
    let is_numbered =
        integers(&run.output).windows(8).any(|numbers| numbers.iter().copied().eq(1..=8));
    let lone_words = run.output.lines().filter(|line| words(line).len() == 1).count();
    let is_a_list =
        lone_words >= 8 || run.output.lines().any(|line| line.matches(", ").count() >= 6);
    let is_listed = missing.is_empty() || is_numbered || (missing.len() > 1 && is_a_list);
    run.require(is_listed, format!("the list lacks {}", missing.join(", ")))
}

/// The pairs of indices whose distance does, or does not, overflow an `i32`.
fn pairs(are_far: bool) -> impl Iterator<Item = (usize, usize)> {
    let all = (0..8).flat_map(|inner| (inner + 1..8).map(move |outer| (inner, outer)));
    all.filter(move |&(inner, outer)| (distance(inner, outer) > f64::from(i32::MAX)) == are_far)
}

fn distance(from: usize, to: usize) -> f64 {
    f64::from(DISTANCES[from.min(to)][from.abs_diff(to) - 1]) * 1000.0
}

/// A table that is shown whatever was chosen is no answer, so a distance must be shown
/// more often than it is for two other planets.
fn ask(program: &Program, pairs: impl Iterator<Item = (usize, usize)>) -> Outcome {
    let answers = choosing(program)?;
    let pairs: Vec<_> = pairs.collect();
    let runs = program.runs(&pairs.iter().copied().map(answers).collect::<Vec<_>>(), 1)?;
    for (run, &(from, to)) in runs.into_iter().zip(&pairs) {
        let is_apart =
            |pair: &(usize, usize)| ![from, to].iter().any(|own| [pair.0, pair.1].contains(own));
        let other = program.run(&answers(
            [(2, 3), (0, 1), (4, 5)].into_iter().find(is_apart).unwrap_or_default(),
        ))?;
        let km = distance(from, to);
        run.require(
            times_shown(run, km) > times_shown(other, km),
            format!(
                "the program does not show the distance from {} to {}, which is {km} km",
                PLANETS[from], PLANETS[to]
            ),
        )?;
    }
    Ok(())
}

/// On how many lines after the choice, in kilometres or in millions or billions of them.
fn times_shown(run: &Run, km: f64) -> usize {
    let has_it = |line: &&str| {
        let in_words =
            [("mil", 1e6), ("bil", 1e9)].into_iter().filter(|(word, _)| mentions(line, word) > 0);
        in_words.map(|(_, unit)| unit).chain([1.0]).any(|unit| shows(line, km / unit, 0.1 / unit))
    };
    // A prompt that ends in "1-8", and was never flushed, runs straight into the answer.
    run.after(2).replace("1-8", "1-8 ").lines().filter(has_it).count()
}
