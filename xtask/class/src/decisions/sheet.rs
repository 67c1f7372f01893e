//! `decisions.csv`, which is the teacher's own file. A change here keeps every row, and
//! every cell that it is not about.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::COLUMNS;
use crate::csv::{self, Cell, Row};
use crate::markbook::Decision;

pub struct Sheet {
    path: PathBuf,
    delimiter: char,
    /// Every row of the file.
    rows: Vec<Row>,
    /// The index of the row of headings.
    headings: usize,
}

impl Sheet {
    /// A file that is not there has no decisions.
    pub fn read(path: &Path) -> Result<Self> {
        let text = if path.exists() { files::read_text(path)? } else { String::new() };
        let text = if text.trim().is_empty() { COLUMNS.join(",") } else { text };
        Self::parse(path, &unwrapped(&text).unwrap_or(text))
            .with_context(|| format!("{} is left as it is", path.display()))
    }

    fn parse(path: &Path, text: &str) -> Result<Self> {
        let found = csv::DELIMITERS.into_iter().find_map(|delimiter| {
            let rows = csv::parse(text, delimiter);
            let headings = rows.iter().position(|row| is_the_headings(row))?;
            Some(Self { path: path.into(), delimiter, rows, headings })
        });
        let sheet = found
            .with_context(|| format!("row 1 should have the headings {}", COLUMNS.join(",")))?;
        for row in sheet.rows() {
            sheet.require_a_sound_row(row).with_context(|| format!("row {}", row + 1))?;
        }
        Ok(sheet)
    }

    fn require_a_sound_row(&self, row: usize) -> Result<()> {
        let cells = &self.rows[row];
        for Cell { raw, .. } in cells {
            let is_closed =
                raw.trim_end().ends_with('"') && raw.matches('"').count().is_multiple_of(2);
            ensure!(
                !raw.starts_with('"') || is_closed,
                "a cell starts with a quote that is never closed"
            );
        }
        // A row that was copied from questions.csv has more, after its fingerprint.
        let mut extras = cells.iter().skip(self.rows[self.headings].len());
        ensure!(
            extras.all(|cell| cell.text.trim().is_empty())
                || is_a_fingerprint(&self.get(row, "work")),
            "it has more cells than there are headings; put quotes round a comment that has a comma"
        );
        let is_a_whole_row = |cell: &Cell| {
            cell.text.split(csv::DELIMITERS).skip(2).any(|it| Decision::parse_mark(it).is_some())
        };
        ensure!(
            !self.get(row, "problem").is_empty() || !cells.iter().any(is_a_whole_row),
            "it is all in one cell; divide it at {:?}, as the headings are",
            self.delimiter
        );
        let mark = self.get(row, "mark");
        ensure!(
            mark.is_empty() || self.mark(row).is_some(),
            "the mark {mark:?} is not a whole number from 0 to 100"
        );
        Ok(())
    }

    /// Those below the headings.
    pub fn rows(&self) -> Range<usize> {
        self.headings + 1..self.rows.len()
    }

    pub fn get(&self, row: usize, heading: &str) -> String {
        let column = csv::column(&self.rows[self.headings], heading);
        let text = column.map_or("", |column| csv::text(&self.rows[row], column));
        csv::unguarded(&text.replace("\r\n", "\n"))
    }

    pub fn mark(&self, row: usize) -> Option<usize> {
        Decision::parse_mark(&self.get(row, "mark"))
    }

    pub fn decision(&self, row: usize) -> Option<Decision> {
        Some(Decision::new(self.mark(row)?, &self.get(row, "comment")))
    }

    pub fn add_row(&mut self) -> usize {
        self.rows.push(Vec::new());
        self.rows.len() - 1
    }

    pub fn put(&mut self, row: usize, heading: &str, text: &str) {
        let headings = &mut self.rows[self.headings];
        let column = csv::column(headings, heading).unwrap_or(headings.len());
        if column == headings.len() {
            headings.push(Cell::new(heading, self.delimiter));
        }
        let width = headings.len().max(self.rows[row].len());
        self.rows[row].resize(width, Cell::default());
        self.rows[row][column] = Cell::new(text, self.delimiter);
    }

    pub fn save(&self) -> Result<()> {
        files::replace_durably(&self.path, &csv::for_excel(&self.rows, self.delimiter))
    }
}

fn is_the_headings(row: &[Cell]) -> bool {
    let has = |heading| csv::column(row, heading).is_some();
    has("problem") && has("mark") && (has("pupil") || has("id"))
}

fn is_a_fingerprint(text: &str) -> bool {
    text.strip_prefix('w').is_some_and(|it| it.len() == 16 && u64::from_str_radix(it, 16).is_ok())
}

/// Where lists are divided by semicolons, Excel splits our lines at those, and saves the
/// pieces as cells. If the text is such a file, this gives the lines as they were.
fn unwrapped(text: &str) -> Option<String> {
    let rows = csv::parse(text, ';');
    let first_cell = csv::text(rows.first()?, 0);
    let has_our_headings = csv::parse(first_cell, ',').iter().any(|row| is_the_headings(row));
    if !has_our_headings || !rows.iter().flatten().all(Cell::is_well_quoted) {
        return None;
    }
    let mut lines = String::new();
    for row in rows {
        let pieces: Vec<_> = row.into_iter().map(|cell| cell.text).collect();
        lines.extend([pieces.join(";").trim_end_matches(';'), "\n"]);
    }
    Some(lines)
}
