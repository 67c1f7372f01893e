//! Reads a teacher's own export from Moodle or Canvas, and makes the file to import.
//!
//! An import takes every cell that it is given for the truth, so an old cell would undo what
//! was entered since the export. Only the marks that we set go back, with the cells that say
//! whose they are.

mod columns;
mod filling;
mod rows;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use problems::Problem;

use crate::csv::{self, Row};
use crate::download::Pupil;
use crate::names;
use columns::Column;
pub use filling::Import;

/// No class's export is larger.
const MOST_BYTES: u64 = 32 << 20;

pub struct Gradebook {
    site: Site,
    spelling: Spelling,
    headings: Row,
    /// Canvas's row "Points Possible".
    maxima: Option<Row>,
    rows: Vec<PupilsRow>,
    rows_by_id: HashMap<String, Vec<usize>>,
    rows_by_name: names::Index,
    /// Where marks go.
    columns: Vec<Column>,
    /// The columns by which the import knows a row.
    identifying: Vec<usize>,
    replaces_marks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    Moodle,
    Canvas,
}

/// How the export was saved. What goes back is saved in the same way.
struct Spelling {
    /// The byte-order mark, or nothing.
    start: &'static str,
    delimiter: char,
    line_break: &'static str,
}

struct PupilsRow {
    id: String,
    name: String,
    cells: Row,
}

/// What the teacher has said about the gradebook.
pub struct Choice<'a> {
    /// Words from the heading of one of Canvas's assignments.
    pub heading: Option<&'a str>,
    pub problems: &'a [Problem],
    /// Whether our marks replace those that the export holds already.
    pub replaces_marks: bool,
}

impl Gradebook {
    pub fn read(path: &Path, choice: &Choice) -> Result<Self> {
        ensure!(
            fs_err::metadata(path)?.len() <= MOST_BYTES,
            "{} is over 32 MiB, so it is no gradebook",
            path.display()
        );
        Self::parse(&fs_err::read(path)?, choice).with_context(|| path.display().to_string())
    }

    fn parse(bytes: &[u8], choice: &Choice) -> Result<Self> {
        ensure!(!bytes.starts_with(b"PK\x03"), "it is a workbook; save it as CSV");
        let text = files::text(bytes);
        let (delimiter, mut rows) = from_the_headings_on(&text)
            .context("it has no row of headings; give the CSV that Moodle or Canvas exports")?;
        let headings = rows.remove(0);
        let has_assignments = headings.iter().any(|cell| columns::title(&cell.text).is_some());
        let site = if has_assignments { Site::Canvas } else { Site::Moodle };

        let (pupils, others): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| site.id_in(&headings, row).is_some());
        ensure!(
            !pupils.is_empty(),
            "no row has a pupil's id. Moodle's grading worksheet has it first, as in \"Participant 12\", and Canvas's gradebook under ID"
        );
        let layout = match site {
            Site::Moodle => columns::of_moodle(&headings, &pupils)?,
            Site::Canvas => columns::of_canvas(&headings, &pupils, others, choice)?,
        };
        let spelling = Spelling {
            start: if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" },
            delimiter,
            line_break: if text.contains("\r\n") { "\r\n" } else { "\n" },
        };
        let mut gradebook = Self {
            site,
            spelling,
            headings,
            maxima: layout.maxima,
            rows: Vec::new(),
            rows_by_id: HashMap::new(),
            rows_by_name: names::Index::default(),
            columns: layout.marked,
            identifying: layout.identifying,
            replaces_marks: choice.replaces_marks,
        };
        for row in pupils {
            gradebook.add_row(row);
        }
        Ok(gradebook)
    }

    /// Refuses the export of another class or assignment.
    pub fn require_some_of(&self, pupils: &[Pupil]) -> Result<()> {
        let has_one = pupils.iter().any(|pupil| !self.rows_of(pupil).is_empty());
        ensure!(
            has_one,
            "no row of the gradebook has the id and the name of one of these pupils; export it from the same assignment as their work"
        );
        Ok(())
    }
}

/// The delimiter, and the rows from the first that has three cells. A cell may hold a whole
/// program with its semicolons, so only the headings can show the delimiter.
fn from_the_headings_on(text: &str) -> Option<(char, Vec<Row>)> {
    let is_full = |row: &Row| row.iter().filter(|cell| !cell.text.trim().is_empty()).count() >= 3;
    let mut readings = Vec::new();
    for delimiter in csv::DELIMITERS {
        let mut rows = csv::parse(text, delimiter);
        if let Some(start) = rows.iter().position(is_full) {
            readings.push((start, delimiter, rows.split_off(start)));
        }
    }
    let best = readings.into_iter().min_by_key(|(start, _, rows)| (*start, Reverse(rows[0].len())));
    best.map(|(_, delimiter, rows)| (delimiter, rows))
}
