//! Finds where the marks go. Headings are in the teacher's language, so a column is
//! known by what it holds.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Choice;
use super::table::{Cell, number, text};
use crate::problem::names;

/// Where marks go.
pub struct Column {
    pub index: usize,
    /// As it is written.
    pub maximum: String,
    /// `None` for the total.
    pub problem: Option<String>,
    /// For a total that we chose to put in Canvas's only assignment: the problem that its title names.
    pub titled_for: Option<String>,
}

/// The grade is just before the maximum, which is the same number for everyone.
pub fn moodles_column(headings: &[Cell], rows: &[Vec<Cell>]) -> Result<Column> {
    let named = |name: &str| headings.iter().position(|cell| cell.text.eq_ignore_ascii_case(name));
    ensure!(
        named("Scale").is_none(),
        "its assignment is graded on a scale, and we can give only points"
    );
    let is_a_maximum = |at: usize| {
        let first = number(text(&rows[0], at)).filter(|maximum| *maximum > 0.0);
        first.is_some() && rows.iter().all(|row| number(text(row, at)) == first)
    };
    let holds_grades = |at: usize| {
        rows.iter().all(|row| text(row, at).is_empty() || number(text(row, at)).is_some())
    };
    let mut pairs: Vec<_> = (1..headings.len())
        .filter(|&at| holds_grades(at - 1) && is_a_maximum(at))
        .map(|at| (at - 1, at))
        .collect();
    // Where everyone has the same grade already, that looks like a maximum too.
    pairs.dedup_by(|next, earlier| {
        let is_chained = next.0 == earlier.1;
        *earlier = if is_chained { *next } else { *earlier };
        is_chained
    });
    let (index, maximum) = match (named("Grade").zip(named("Maximum Grade")), &pairs[..]) {
        (Some(pair), _) | (None, &[pair]) => pair,
        (None, []) => {
            bail!("no column has the same maximum grade for everyone, after a column for the grade")
        }
        (None, _) => bail!(
            "more than one column could be the grade; call it and the next Grade and Maximum Grade"
        ),
    };
    ensure!(
        is_a_maximum(maximum),
        "its column {:?} is not the same number for everyone",
        text(headings, maximum)
    );
    Ok(Column { index, maximum: text(&rows[0], maximum).into(), problem: None, titled_for: None })
}

pub fn canvass_columns(
    headings: &[Cell],
    pupils: &[Vec<Cell>],
    others: &[Vec<Cell>],
    choice: &Choice,
) -> Result<Vec<Column>> {
    let all: Vec<_> = headings
        .iter()
        .enumerate()
        .filter_map(|(index, cell)| Some((index, assignment(&cell.text)?)))
        .collect();
    let is_chosen = |&(index, _): &(usize, &str)| {
        choice
            .heading
            .is_none_or(|part| headings[index].text.to_lowercase().contains(&part.to_lowercase()))
    };
    let problem = |&(index, title): &(usize, &str)| {
        Some((
            index,
            Some(names::within(choice.problems, Path::new(&title.replace('/', " ")))?.name.clone()),
        ))
    };
    let chosen = match all.iter().copied().filter(is_chosen).collect::<Vec<_>>()[..] {
        [(index, _)] => vec![(index, None)],
        _ if choice.heading.is_some() => Vec::new(),
        _ => all.iter().filter_map(problem).collect(),
    };
    let is_twice = |(_, name): &(usize, Option<String>)| {
        chosen.iter().filter(|(_, other)| other == name).count() > 1
    };
    if chosen.is_empty() || chosen.iter().any(is_twice) {
        let titles: Vec<_> =
            all.iter().map(|(index, _)| format!("{:?}", headings[*index].text)).collect();
        bail!(
            "say with --column TEXT which one of its assignments is meant: {}",
            titles.join(", ")
        );
    }
    let titled_for = match (choice.heading, &all[..]) {
        (None, [only]) => {
            let named = problem(only).and_then(|(_, name)| name);
            let has_marks = pupils.iter().any(|row| number(text(row, only.0)).is_some());
            ensure!(
                named.is_some() || !has_marks,
                "its only assignment, {:?}, holds marks already and may be another one. If it is the right one, say so with --column",
                only.1
            );
            named
        }
        _ => None,
    };
    let column = |(index, problem): (usize, Option<String>)| {
        let maximum = others
            .iter()
            .map(|row| text(row, index))
            .find(|cell| number(cell).is_some_and(|it| it > 0.0));
        let maximum = maximum.with_context(|| {
            format!("no row of Points Possible gives a maximum for {:?}", headings[index].text)
        })?;
        Ok(Column { index, maximum: maximum.into(), problem, titled_for: titled_for.clone() })
    };
    chosen.into_iter().map(column).collect()
}

/// The title in Canvas's `Title (ID)`.
pub fn assignment(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some(title.trim())
}
