//! Follows one game through the fields that it shows.
//!
//! It goes by their order and not by when they came, since some languages hold their
//! output back until they end.

use checker_io::{Outcome, Run};

use crate::field::{dan, is_fresh, place, Field, Marks, ROWS, START};

const ON_SHOW: &str = "a mine is on show before Dan has stepped on it";

pub struct Game<'a> {
    pub run: &'a Run,
    /// Dan's squares, from the start.
    pub path: Vec<usize>,
    /// The field after each move that he survived.
    pub frames: Vec<Field>,
    pub end: End,
    /// The fields after the end, up to any new game.
    pub later: Vec<Field>,
}

#[derive(PartialEq)]
pub enum End {
    Mine(usize),
    Top,
    /// The program ended before it had read this move.
    Early(String),
    /// No field follows this move.
    Silence(String),
    /// A move went wrong in this way.
    Astray(String),
}

/// A field may be shown twice over.
pub fn play<'a>(run: &'a Run, route: &str, marks: Marks) -> Outcome<Game<'a>> {
    let mut rest = marks.fields(run).into_iter().peekable();
    // With no field before the first move, the first may show the mine that it met.
    let first_step = step(START, &route[..1]);
    let is_on_show = |first: &Field| first.contains(&'M') && first[first_step] != 'M';
    run.require(!rest.peek().is_some_and(is_on_show), ON_SHOW)?;

    let mut shown = rest.next_if(is_fresh);
    let mut game =
        Game { run, path: vec![START], frames: Vec::new(), end: End::Top, later: Vec::new() };
    for (key, number) in route.split(' ').zip(1..) {
        let (here, there) = (game.here(), step(game.here(), key));
        let repeat =
            std::iter::from_fn(|| rest.next_if(|field| Some(field) == shown.as_ref())).last();
        let next = rest.next().or(repeat);
        game.later = rest.clone().take_while(|field| !is_fresh(field)).collect();
        let shows_mines = game.frames.last().is_some_and(|frame| frame.contains(&'M'));
        let after = format!("after move {number}, {key}");
        game.end = match next {
            Some(field) if field[there] == 'M' => End::Mine(there),
            // Dan was drawn on the square before its mine went off.
            Some(field) if field[here] == 'M' => End::Mine(here),
            Some(field) if shows_mines && field[there] == 'D' => return run.fail(ON_SHOW),
            // He stands on the mine, with all the others shown.
            _ if shows_mines => End::Mine(here),
            _ if run.answers_read() < number => {
                End::Early(format!("the game ends with Dan safe on {}", ROWS[here / 10]))
            }
            _ if there < 10 && game.later.iter().any(|field| field[there] == 'M') => {
                End::Mine(there)
            }
            _ if there < 10 => End::Top,
            Some(field) if field[there] == 'D' => {
                game.path.push(there);
                game.frames.push(field.clone());
                shown = Some(field);
                continue;
            }
            Some(field) => End::Astray(match dan(&field) {
                Some(square) if square / 10 != there / 10 => {
                    format!("{after}, Dan is on {}, not {}", ROWS[square / 10], ROWS[there / 10])
                }
                Some(square) => {
                    format!("{after}, Dan is at {}, not at {}", place(square), place(there))
                }
                None => format!("{after}, {} shows neither Dan nor a mine", place(there)),
            }),
            None => End::Silence(format!("{after}, no field shows where Dan is, or a mine")),
        };
        break;
    }
    // A move too many may go to a closing question, which need not understand it.
    let moves = game.frames.len() + usize::from(game.end != End::Mine(game.here()));
    let is_game_over = matches!(game.end, End::Mine(_)) && run.has_quit();
    if run.answers_read() <= moves && !is_game_over {
        run.require_no_crash()?;
    }
    Ok(game)
}

impl Game<'_> {
    /// The last square on which Dan was seen.
    pub fn here(&self) -> usize {
        self.path[self.path.len() - 1]
    }
}

fn step(square: usize, key: &str) -> usize {
    match key {
        "U" => square - 10,
        "D" => square + 10,
        "L" => square - 1,
        _ => square + 1,
    }
}
