//! Judges the game by walking routes and reading each field that is shown.
//!
//! A right program fails in two ways, together less than once in a million checks. The
//! first mines along two rows may be on the same squares in 8 more seconds; no square has
//! a chance over 0.4, and 0.4¹⁶ is under 5 × 10⁻⁷. Or 46 steps on to the top row may all
//! be safe; each meets a mine with a chance over 0.27, and 0.73⁴⁶ is under 6 × 10⁻⁷.

mod field;
mod game;

use std::process::ExitCode;

use checker_io::{judge, may, must, Outcome, Program, Stop, RUNS};
use field::{dan, meaning, place, Marks};
use game::{play, End, Game};

/// Tries each direction on few new squares, wins, and then tries to go on.
const TOUR: &str = "U D R L U U U D";
/// Must meet a mine, and has moves left after any.
const SWEEP: &str = "U R R R R R R R R R D L L U U U";
/// The same along the bottom row.
const LOW_SWEEP: &str = "R R R R R R R R R";
/// Reaches the top row off the first column, which some programs keep free of mines.
const CROSSING: &str = "U U R U";

/// So many tours are enough that one tries left and right.
const TOURS: usize = 24;
const ARRIVALS: usize = 46;
const MOST_CROSSINGS: usize = 400;

fn main() -> ExitCode {
    judge(&[
        must("shows the field as four rows of ten", |program| {
            let run = program.tries(&[TOUR], 1)?[0];
            run.require(
                !marks(program)?.fields(run).is_empty(),
                "the program prints no four rows of ten squares, with * for each that is unknown",
            )
        }),
        must("hides the mines", |program| games(program).map(drop)),
        must("moves Dan up, down, left and right", moves_dan),
        must("leaves a trail", |program| {
            let games = games(program)?;
            games.iter().find(|game| !game.frames.is_empty()).ok_or(Stop::RESTS_ON_A_MISS)?;
            games.iter().try_for_each(has_a_trail)
        }),
        must("goes on until the top row", goes_on),
        must("shows a mine when Dan steps on it", shows_the_mine),
        must("makes no move after a mine", |program| {
            shows_the_mine(program).and(games(program)?.iter().try_for_each(stops_at_a_mine))
        }),
        must("moves the mines from game to game", |program| {
            shows_the_mine(program)?;
            let (routes, marks) = ([SWEEP, LOW_SWEEP], marks(program)?);
            program.varies_on(
                &routes,
                8,
                "the same walk always meets a mine on the same square",
                |route, run| Ok(play(run, routes[route], marks)?.end),
            )
        }),
        must("has mines in the top row too", explodes_at_the_top),
        may("ends the game on the top row", ends_at_the_top),
    ])
}

fn moves_dan(program: &Program) -> Outcome {
    let games = games(program)?;
    let never_moves = games.iter().all(|game| game.frames.is_empty());
    games.iter().try_for_each(|game| match &game.end {
        End::Astray(fault) => game.run.fail(fault),
        End::Silence(fault) if never_moves => game.run.fail(fault),
        _ => Ok(()),
    })
}

fn goes_on(program: &Program) -> Outcome {
    moves_dan(program)?;
    // A mine that is not drawn ends a game early too, but on any row and not every time.
    let games = games(program)?;
    let row = |game: &Game| if game.end == End::Top { 0 } else { game.here() / 10 };
    let highest = games.iter().map(row).min();
    games.iter().try_for_each(|game| match &game.end {
        End::Early(fault) if highest == Some(row(game)) => game.run.fail(fault),
        _ => Ok(()),
    })
}

fn explodes_at_the_top(program: &Program) -> Outcome {
    shows_the_mine(program)?;
    let (marks, games) = (marks(program)?, games(program)?);
    let explodes = |game: &Game| matches!(game.end, End::Mine(..=9));
    // A seed from the clock's seconds makes many games the same game.
    let is_lively = games[TOURS..].windows(2).filter(|pair| pair[0].end != pair[1].end).count() > 3;
    for count in (RUNS..=if is_lively { MOST_CROSSINGS } else { RUNS }).step_by(RUNS) {
        let runs = program.tries(&[CROSSING], count)?;
        let crossings = runs.into_iter().map(|run| play(run, CROSSING, marks));
        let mut crossings = crossings.collect::<Outcome<Vec<_>>>()?;
        if crossings.iter().chain(&games).any(explodes) {
            return Ok(());
        }
        crossings.retain(|game| game.end == End::Top);
        if crossings.len() >= ARRIVALS {
            if crossings.iter().any(|game| marks.fields(game.run).concat().contains(&'M')) {
                return Err(Stop::Unreached(
                    "the mines are shown at the top, but Dan may hide one",
                ));
            }
            let fault =
                format!("in {} games, a step on to the top row never met a mine", crossings.len());
            return crossings[0].run.fail(fault);
        }
    }
    Err(Stop::Unreached("too few different games reached the top row to tell"))
}

fn has_a_trail(game: &Game) -> Outcome {
    for (frame, moves) in game.frames.iter().zip(1..) {
        let due = |square| {
            if square == game.path[moves] {
                'D'
            } else if game.path[..moves].contains(&square) {
                '#'
            } else {
                '*'
            }
        };
        if let Some(square) =
            (0..40).find(|&square| frame[square] != due(square) && frame[square] != 'M')
        {
            return game.run.fail(format!(
                "after move {moves}, {} shows {}, not {}",
                place(square),
                meaning(frame[square]),
                meaning(due(square))
            ));
        }
    }
    Ok(())
}

fn shows_the_mine(program: &Program) -> Outcome {
    goes_on(program)?;
    let games = games(program)?;
    for game in &games {
        if let End::Silence(fault) | End::Early(fault) = &game.end {
            return game.run.fail(fault);
        }
    }
    let has_met_one = games.iter().any(|game| matches!(game.end, End::Mine(_)));
    games[TOURS].run.require(has_met_one, "Dan walks the whole of a row, and no mine is shown")
}

fn stops_at_a_mine(game: &Game) -> Outcome {
    let End::Mine(mine) = game.end else {
        return Ok(());
    };
    let is_elsewhere = |square: &usize| ![mine, game.here()].contains(square);
    match game.later.iter().filter_map(|field| dan(field)).find(is_elsewhere) {
        Some(square) => game.run.fail(format!(
            "after the mine at {}, Dan moves on to {}",
            place(mine),
            place(square)
        )),
        None => Ok(()),
    }
}

fn ends_at_the_top(program: &Program) -> Outcome {
    moves_dan(program)?;
    let games = games(program)?;
    let too_few = Stop::Unreached("no game reached the top row");
    games.iter().find(|game| game.end == End::Top).ok_or(too_few)?;
    let goes_on = |game: &&Game| {
        game.end == End::Top && game.later.iter().any(|field| field[0] == '#' && field[10] == 'D')
    };
    games
        .iter()
        .find(goes_on)
        .map_or(Ok(()), |game| game.run.fail("after the top row, the game takes another move"))
}

/// The tours, and then some sweeps.
fn games(program: &Program) -> Outcome<Vec<Game<'_>>> {
    let marks = marks(program)?;
    let tours = program.tries(&[TOUR], TOURS)?.into_iter().map(|run| play(run, TOUR, marks));
    let sweeps = program.tries(&[SWEEP], RUNS)?.into_iter().map(|run| play(run, SWEEP, marks));
    tours.chain(sweeps).collect()
}

fn marks(program: &Program) -> Outcome<Marks> {
    // A program that hangs at its first move would do so in every run.
    let first = program.tries(&[TOUR], 1)?[0];
    if first.answers_read() <= 1 && !first.has_quit() {
        first.require_no_crash()?;
    }
    Ok(Marks::of(&[program.tries(&[TOUR], TOURS)?, program.tries(&[SWEEP], RUNS)?].concat()))
}
