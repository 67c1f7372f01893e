//! A class's marks for the terminal and for a spreadsheet.
//!
//! A mark, work that was not handed in, and an open question never look alike.

use std::collections::HashMap;

use class::{Cell, Entry, Markbook, csv};
use common::text::{self, count};
use verdicts::{Colour, Style, columns};

/// With more problems than this, the table numbers its columns.
const NAMED_COLUMNS: usize = 3;

const KEY: &str =
    "A number is a mark in per cent, - means not handed in, and ? is a question for you.";

pub fn table(markbook: &Markbook, style: Style) -> String {
    let is_numbered = markbook.problems.len() > NAMED_COLUMNS;
    let numbered = markbook.problems.iter().map(|name| text::name(name)).zip(1..);
    let headings = numbered
        .clone()
        .map(|(name, number): (_, usize)| if is_numbered { number.to_string() } else { name });
    let mut rows = vec![row("pupil".into(), headings, "total".into())];
    for entry in &markbook.entries {
        let paint = |cell: &Cell| {
            if cell.is_empty() { "-".into() } else { style.paint(colour(cell), &mark(cell)) }
        };
        let total = if entry.has_handed_in_nothing() { "-".into() } else { total(entry) };
        let mut row = row(text::name(&entry.pupil.name), entry.cells.iter().map(paint), total);
        row.extend(entry.pupil.is_late.then(|| "late".to_string()));
        rows.push(row);
    }
    let mut lines = columns(&rows);
    lines.push(String::new());
    if is_numbered {
        let key: Vec<_> = numbered.map(|(name, number)| format!("{number:>2} {name}")).collect();
        lines.extend(columns(&key.chunks(3).map(<[_]>::to_vec).collect::<Vec<_>>()));
    }
    format!("{}\n{KEY}\n", lines.join("\n"))
}

/// What the teacher may want to know, and what costs no marks.
pub fn remarks(markbook: &Markbook) -> Vec<String> {
    let mut lines = Vec::new();
    let mut list = |label: &str, names: Vec<String>| {
        // Canvas writes a name as "Lee, Ann".
        let between = if names.iter().any(|name| name.contains(',')) { "; " } else { ", " };
        lines.extend((!names.is_empty()).then(|| format!("{label}: {}", names.join(between))));
    };
    let names = |is_wanted: fn(&&Entry) -> bool| {
        markbook.entries.iter().filter(is_wanted).map(|it| it.pupil.name.clone()).collect()
    };
    list("Handed in nothing to judge", names(|entry| entry.has_handed_in_nothing()));
    list("Late", names(|entry| entry.pupil.is_late));
    for (problem, pupils) in markbook.identical() {
        let names = pupils.iter().map(|pupil| pupil.name.clone()).collect();
        list(&format!("Identical files for {problem}"), names);
    }
    let passed_over = markbook.strays.iter().filter(|stray| !stray.may_be_work);
    list("Passed over", passed_over.map(|stray| stray.name.display().to_string()).collect());
    let mut others = 0;
    for entry in
        markbook.entries.iter().filter(|it| it.cells.iter().all(|cell| cell.doubt.is_none()))
    {
        let unused = entry.files.iter().filter(|file| file.unused.is_some());
        let (extras, clutter): (Vec<_>, Vec<_>) = unused.partition(|file| file.may_be_work);
        let names = extras.iter().map(|file| file.name.display().to_string()).collect();
        list(&format!("Also from {}, and not judged", entry.pupil.name), names);
        others += clutter.len();
    }
    lines.extend(crate::questions::on_fair_inputs(markbook));
    if others > 0 {
        lines.push(format!(
            "Not needed for a mark: {}, which index.html names.",
            count(others, "other file")
        ));
    }
    lines
}

pub(crate) fn marks_csv(markbook: &Markbook) -> String {
    let mut rows = vec![row("pupil".into(), markbook.problems.iter().cloned(), "total".into())];
    for entry in &markbook.entries {
        let total = if entry.has_handed_in_nothing() { String::new() } else { total(entry) };
        rows.push(row(text::name(&entry.pupil.name), entry.cells.iter().map(mark), total));
    }
    spreadsheet(&rows)
}

/// The first mark of an earlier `marks.csv` that is gone now, or that has changed by no
/// decision of the teacher's, in a few words.
pub(crate) fn first_other_mark(old_csv: &str, markbook: &Markbook) -> Option<String> {
    let mut cells = HashMap::new();
    for entry in &markbook.entries {
        for (problem, cell) in markbook.problems.iter().zip(&entry.cells) {
            cells.insert((text::name(entry.pupil.name.trim()), problem.as_str()), cell);
        }
    }
    let rows = csv::parse(old_csv, ',');
    for row in rows.iter().skip(1) {
        // The last column is the total.
        for column in 1..rows[0].len() - 1 {
            let Ok(old) = csv::text(row, column).parse() else { continue };
            let (name, problem) = (csv::unguarded(csv::text(row, 0)), csv::text(&rows[0], column));
            let cell = cells.get(&(name.clone(), problem));
            if cell.is_none_or(|cell| cell.decision.is_none() && cell.mark() != Some(old)) {
                return Some(format!("{old} for {name} on {problem}"));
            }
        }
    }
    None
}

pub(crate) fn spreadsheet(rows: &[Vec<String>]) -> String {
    let cells = |row: &Vec<String>| row.iter().map(|text| csv::Cell::new(text, ',')).collect();
    csv::for_excel(&rows.iter().map(cells).collect::<Vec<_>>(), ',')
}

fn row(first: String, middle: impl Iterator<Item = String>, last: String) -> Vec<String> {
    [first].into_iter().chain(middle).chain([last]).collect()
}

pub(crate) fn mark(cell: &Cell) -> String {
    match cell.mark() {
        _ if cell.is_empty() => String::new(),
        Some(mark) => mark.to_string(),
        None => "?".into(),
    }
}

pub(crate) fn total(entry: &Entry) -> String {
    entry.total().map_or("?".into(), |total| total.to_string())
}

fn colour(cell: &Cell) -> Colour {
    match cell.mark() {
        None => Colour::Cyan,
        Some(0) => Colour::Red,
        Some(100) => Colour::Green,
        Some(_) => Colour::Yellow,
    }
}
