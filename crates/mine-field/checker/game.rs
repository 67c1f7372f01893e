//! Follows one game through the fields that it shows.

use checker_io::{Run, Stop};

use crate::field::{dan, fields, is_fresh, lone_mine, place, Field, Marks, ROWS, START};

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

/// Follows one game from field to field. A field may be shown twice over.
pub fn play<'a>(run: &'a Run, route: &str, marks: Marks) -> Result<Game<'a>, Stop> {
    let all = fields(run, marks);
    // With no field before the first move, the first may show the mine that it met.
    let first_step = if route.starts_with('U') { START - 10 } else { START + 1 };
    let is_on_show =
        all.first().is_some_and(|first| first.contains(&'M') && first[first_step] != 'M');
    run.require(!is_on_show, "a mine is on show before Dan has stepped on it")?;
    let mut rest = all.into_iter().peekable();
    let mut shown = rest.next_if(is_fresh);

    let (mut path, mut frames, mut end) = (vec![START], Vec::<Field>::new(), End::Top);
    let mut moves = 0;
    for (key, number) in route.split(' ').zip(1..) {
        moves = number;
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
            _ if run.answers_read() < number
                && !frames.last().is_some_and(|frame| frame.contains(&'M')) =>
            {
                End::Early(format!("the game ends with Dan safe on {}", ROWS[here / 10]))
            }
            _ if there < 10
                && rest
                    .clone()
                    .take_while(|field| !is_fresh(field))
                    .any(|field| field[there] == 'M') =>
            {
                End::Mine(there)
            }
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
                None => format!("{after}, {} shows neither Dan nor a mine", place(there)),
            }),
            // He stands on the mine, with all the others shown.
            None if frames.last().is_some_and(|frame| frame.contains(&'M')) => End::Mine(here),
            None => End::Silence(format!("{after}, no field shows where Dan is, or a mine")),
        };
        break;
    }
    // A move too many may go to a closing question, which need not understand it.
    if run.answers_read() <= moves - usize::from(end == End::Mine(path[path.len() - 1])) {
        run.require_no_crash()?;
    }
    Ok(Game { run, path, frames, end, later: rest.take_while(|field| !is_fresh(field)).collect() })
}
