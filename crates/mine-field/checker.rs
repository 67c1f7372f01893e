//! Judges the game by walking routes and reading each field that is shown.
//!
//! A right program fails only if the first mine along a row is on the same square in
//! 16 more seconds. No square has a chance over 0.4, and 0.4¹⁶ is under 5 × 10⁻⁷.

#[path = "../checker-io/src/lib.rs"]
mod checker_io;

use std::process::ExitCode;

use checker_io::text::cells;
use checker_io::{judge, may, must, Outcome, Program, Run, Stop, RUNS};

/// Tries each direction on few new squares, wins, and then tries to go on.
const TOUR: &str = "U D R L U U U D";
/// Must meet a mine, and has moves left after any.
const SWEEP: &str = "U R R R R R R R R R D L L U U U";

/// Squares count in reading order, so this is the bottom left.
const START: usize = 30;
const ROWS: [&str; 4] = ["the top row", "the second row", "the third row", "the bottom row"];

/// Its 40 squares.
type Field = Vec<char>;

struct Game<'a> {
    run: &'a Run,
    /// Dan's squares, from the start.
    path: Vec<usize>,
    /// The field after each move that he survived.
    frames: Vec<Field>,
    end: End,
    /// The fields after the end, up to any new game.
    later: Vec<Field>,
}

#[derive(PartialEq)]
enum End {
    Mine(usize),
    Top,
    /// No field follows this move.
    Silence(String),
    /// A move went wrong in this way.
    Astray(String),
}

fn main() -> ExitCode {
    judge(&[
        must("shows the field as four rows of ten", |program| {
            let run = program.run("U U U")?;
            run.require(
                !fields(run).is_empty(),
                "there are no four rows of ten squares, each *, D, # or M",
            )
        }),
        must("hides the mines", |program| games(program).map(drop)),
        must("moves Dan up, down, left and right", moves_dan),
        must("leaves a trail of #", |program| games(program)?.iter().try_for_each(has_a_trail)),
        must("shows M when Dan steps on a mine", shows_the_mine),
        must("makes no move after a mine", |program| {
            shows_the_mine(program).and(games(program)?.iter().try_for_each(stops_at_a_mine))
        }),
        must("moves the mines from game to game", |program| {
            shows_the_mine(program)?;
            program.varies(SWEEP, 16, "this route always ends on the same square", |run| {
                Ok(play(run, SWEEP)?.end)
            })
        }),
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
                frame[square],
                due(square)
            ));
        }
    }
    Ok(())
}

fn shows_the_mine(program: &Program) -> Outcome {
    moves_dan(program)?;
    let games = games(program)?;
    for game in &games {
        if let End::Silence(fault) = &game.end {
            return game.run.fail(fault);
        }
    }
    let has_met_one = games.iter().any(|game| matches!(game.end, End::Mine(_)));
    program.run(SWEEP)?.require(has_met_one, "Dan walks the whole of a row, and no M is shown")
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

/// Enough tours that one gets through 9,999 times in 10,000, and some sweeps.
fn games(program: &Program) -> Outcome<Vec<Game<'_>>> {
    let routes =
        (0..3 * RUNS).map(|index| (TOUR, index)).chain((0..RUNS).map(|index| (SWEEP, index)));
    routes.map(|(route, index)| play(program.again(route, index)?, route)).collect()
}

/// Follows one game from field to field. A field may be shown twice over.
fn play<'a>(run: &'a Run, route: &str) -> Result<Game<'a>, Stop> {
    let all = fields(run);
    // The first move is up, so nowhere else can a mine have been found yet.
    let is_on_show =
        all.first().is_some_and(|first| first.contains(&'M') && first[START - 10] != 'M');
    run.require(!is_on_show, "a mine is on show before Dan has stepped on it")?;
    let mut rest = all.into_iter().peekable();
    let mut shown = rest.next_if(is_fresh);

    let (mut path, mut frames, mut end) = (vec![START], Vec::<Field>::new(), End::Top);
    for (key, number) in route.split(' ').zip(1..) {
        let here = path[path.len() - 1];
        let there = match key {
            "U" => here - 10,
            "D" => here + 10,
            "L" => here - 1,
            _ => here + 1,
        };
        let after = if number == 1 {
            format!("after {key}")
        } else {
            format!("after move {number}, {key}")
        };
        let repeat =
            std::iter::from_fn(|| rest.next_if(|field| Some(field) == shown.as_ref())).last();
        end = match rest.next().or(repeat) {
            Some(field) if field[there] == 'M' => End::Mine(there),
            // Dan was drawn on the square before its mine went off.
            Some(field) if field[here] == 'M' => End::Mine(here),
            _ if there < 10 => End::Top,
            Some(field) if field[there] == 'D' => {
                let was_on_show = frames.last().is_some_and(|frame| frame.contains(&'M'));
                run.require(!was_on_show, "a mine is on show before Dan has stepped on it")?;
                path.push(there);
                frames.push(field.clone());
                shown = Some(field);
                continue;
            }
            Some(field) => End::Astray(match dan(&field).or(lone_mine(&field)) {
                Some(square) if square / 10 == here / 10 && there / 10 != here / 10 => {
                    format!("{after}, Dan is still on {}", ROWS[here / 10])
                }
                Some(square) => {
                    format!("{after}, Dan is at {}, not at {}", place(square), place(there))
                }
                None => format!("{after}, {} shows neither D nor M", place(there)),
            }),
            // He stands on the mine, with all the others shown.
            None if frames.last().is_some_and(|frame| frame.contains(&'M')) => End::Mine(here),
            None => End::Silence(format!("{after}, no field shows where Dan is, or M for a mine")),
        };
        break;
    }
    Ok(Game { run, path, frames, end, later: rest.take_while(|field| !is_fresh(field)).collect() })
}

/// Rows are parted from banners of stars by their length, and by coming in fours.
fn fields(run: &Run) -> Vec<Field> {
    let mut groups = vec![Vec::new()];
    for line in run.output.lines() {
        let squares = cells(line, "*D#M");
        let is_even = squares.iter().all(|square| *square == squares[0]);
        let frames_a_title = line.matches(['*', '#']).count() >= squares.len() + 7;
        let is_a_banner = frames_a_title || (is_even && squares.len() != 10);
        // One line may hold a whole field, as a list of lists does.
        let rows = if is_a_banner { 0 } else { squares.len() / 10 };
        if rows == 0 && line.contains(char::is_alphabetic) {
            groups.push(Vec::new());
        }
        let last = groups.len() - 1;
        groups[last].extend(squares[squares.len() - 10 * rows..].chunks(10).map(<[char]>::to_vec));
    }
    let mut fields = Vec::new();
    for mut rows in groups {
        while rows.len() % 4 != 0 && rows.last().is_some_and(|row| *row == [row[0]; 10]) {
            rows.pop();
        }
        fields.extend(rows[rows.len() % 4..].chunks(4).map(<[_]>::concat));
    }
    fields.retain(|field| field.contains(&'D') || field.contains(&'M'));
    fields
}

fn is_fresh(field: &Field) -> bool {
    field[START] == 'D' && !field.contains(&'#') && !field.contains(&'M')
}

fn dan(field: &[char]) -> Option<usize> {
    field.iter().position(|square| *square == 'D')
}

fn lone_mine(field: &[char]) -> Option<usize> {
    let is_a_mine = |square: &char| *square == 'M';
    field
        .iter()
        .position(is_a_mine)
        .filter(|&first| field.iter().rposition(is_a_mine) == Some(first))
}

fn place(square: usize) -> String {
    format!("column {} of {}", square % 10 + 1, ROWS[square / 10])
}
