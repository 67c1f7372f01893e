//! Judges the game by walking routes and reading each field that is shown.
//!
//! A right program fails in two ways, together less than once in a million checks. The
//! first mines along two rows may be on the same squares in 8 more seconds; no square has
//! a chance over 0.4, and 0.4¹⁶ is under 5 × 10⁻⁷. Or 46 steps on to the top row may all
//! be safe; each meets a mine with a chance over 0.27, and 0.73⁴⁶ is under 6 × 10⁻⁷.

#[path = "checker/field.rs"]
mod field;
#[path = "checker/game.rs"]
mod game;

use std::process::ExitCode;

use checker_io::text::symbols;
use checker_io::{judge, may, must, Outcome, Program, Run, Stop, RUNS};
use field::{commonest, dan, fields, meaning, place, Marks};
use game::{play, End, Game};

/// Tries each direction on few new squares, wins, and then tries to go on.
const TOUR: &str = "U D R L U U U D";
/// Must meet a mine, and has moves left after any.
const SWEEP: &str = "U R R R R R R R R R D L L U U U";

/// The same along the bottom row.
const LOW_SWEEP: &str = "R R R R R R R R R";
/// Reaches the top row off the first column, which some programs keep free of mines.
const CROSSING: &str = "U U R U";
const ARRIVALS: usize = 46;
const MOST_CROSSINGS: usize = 400;

fn main() -> ExitCode {
    judge(&[
        must("shows the field as four rows of ten", |program| {
            let run = program.tries(&[TOUR], 1)?[0];
            run.require(
                !fields(run, marks(program)?).is_empty(),
                "there are no four rows of ten squares, with * for each that is unknown",
            )
        }),
        must("hides the mines", |program| games(program).map(drop)),
        must("moves Dan up, down, left and right", moves_dan),
        must("leaves a trail", |program| games(program)?.iter().try_for_each(has_a_trail)),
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
                "these routes always end on the same squares",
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
    let gets_past = |row: usize| {
        games
            .iter()
            .any(|game| game.end == End::Top || game.path.iter().any(|square| square / 10 < row))
    };
    games.iter().try_for_each(|game| match &game.end {
        End::Early(fault) if !gets_past(game.path[game.path.len() - 1] / 10) => {
            game.run.fail(fault)
        }
        _ => Ok(()),
    })
}

fn explodes_at_the_top(program: &Program) -> Outcome {
    shows_the_mine(program)?;
    let (marks, mut count) = (marks(program)?, RUNS);
    loop {
        let crossings =
            program.tries(&[CROSSING], count)?.into_iter().map(|run| play(run, CROSSING, marks));
        let crossings = crossings.collect::<Outcome<Vec<_>>>()?;
        let games = games(program)?;
        if crossings.iter().chain(&games).any(|game| matches!(game.end, End::Mine(..=9))) {
            return Ok(());
        }
        // A seed from the clock's seconds makes many games the same game.
        let is_lively =
            games[2 * RUNS..].windows(2).filter(|pair| pair[0].end != pair[1].end).count() >= 4;
        let arrivals: Vec<_> = crossings.iter().filter(|game| game.end == End::Top).collect();
        if !is_lively || count >= MOST_CROSSINGS {
            return Err(Stop::Unreached("too few different games reached the top row to tell"));
        } else if arrivals.len() >= ARRIVALS {
            return arrivals[0].run.fail(format!(
                "in {} games, a step on to the top row never met a mine",
                arrivals.len()
            ));
        }
        count += RUNS;
    }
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
    games[2 * RUNS].run.require(has_met_one, "Dan walks the whole of a row, and no mine is shown")
}

fn stops_at_a_mine(game: &Game) -> Outcome {
    let End::Mine(mine) = game.end else {
        return Ok(());
    };
    let is_elsewhere = |square: &usize| *square != mine && Some(square) != game.path.last();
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
    let goes_on = |game: &&Game| {
        game.end == End::Top && game.later.iter().any(|field| field[0] == '#' && field[10] == 'D')
    };
    games
        .iter()
        .find(goes_on)
        .map_or(Ok(()), |game| game.run.fail("after the top row, the game takes another move"))
}

/// Enough tours that one tries left and right, and then some sweeps.
fn games(program: &Program) -> Outcome<Vec<Game<'_>>> {
    let (marks, runs) =
        (marks(program)?, [program.tries(&[TOUR], 2 * RUNS)?, program.tries(&[SWEEP], RUNS)?]);
    runs.into_iter()
        .zip([TOUR, SWEEP])
        .flat_map(|(runs, route)| runs.into_iter().map(move |run| play(run, route, marks)))
        .collect()
}

/// Dan is first seen at the start of a row of `*`, and his trail just below him. A mine
/// is whatever else stands among them.
fn marks(program: &Program) -> Outcome<Marks> {
    let first = program.tries(&[TOUR], 1)?[0];
    if first.answers_read() <= 1 {
        first.require_no_crash()?;
    }
    let runs = [program.tries(&[TOUR], 2 * RUNS)?, program.tries(&[SWEEP], RUNS)?].concat();
    let rows = |run: &Run| {
        run.output
            .lines()
            .map(|line| symbols(line, "0123456789"))
            .filter(|row| !row.is_empty())
            .collect::<Vec<_>>()
    };
    let starts = |row: &Vec<char>| {
        let is_a_start = |squares: &&[char]| {
            squares[0] != '*' && squares[1..10] == ['*'; 9] && squares[10] != '*'
        };
        [&row[..], &[' ']]
            .concat()
            .windows(11)
            .filter(is_a_start)
            .map(|squares| squares[0])
            .collect::<Vec<_>>()
    };
    let firsts: Vec<Vec<_>> =
        runs.iter().map(|run| rows(run).iter().flat_map(starts).collect()).collect();

    let dan = commonest(firsts.iter().filter_map(|seen| seen.first().copied())).unwrap_or('D');
    let below_dan = runs.iter().flat_map(|run| {
        let rows: Vec<_> = rows(run).iter().map(starts).collect();
        let pairs = rows
            .windows(2)
            .map(<[_]>::concat)
            .filter(|pair| pair.len() > 1 && pair[0] == dan && pair[1] != dan);
        pairs.map(|pair| pair[1]).take(1).collect::<Vec<_>>()
    });
    let trail = commonest(below_dan).unwrap_or('#');
    let is_known = |symbol: &char| [dan, trail, '*'].contains(symbol);
    let among_them = |row: Vec<char>| {
        let (first, last) = (row.iter().position(is_known)?, row.iter().rposition(is_known)?);
        let mut others = row[first..=last].iter().filter(|symbol| !is_known(symbol));
        let mine = others.next()?;
        (last - first == 9 && others.clone().count() < 3 && others.all(|other| other == mine))
            .then_some(*mine)
    };
    Ok(Marks([
        dan,
        trail,
        commonest(runs.iter().flat_map(|run| rows(run)).filter_map(among_them)).unwrap_or('M'),
    ]))
}
