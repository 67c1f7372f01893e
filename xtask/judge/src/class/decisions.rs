//! `decisions.csv`, which is the teacher's own file. A change here keeps every row, and
//! every cell that it is not about.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::download::Pupil;
use super::gradebook::table::{self, Cell as Field};
use super::markbook::{Decision, Markbook};
use crate::compare::BYTE_ORDER_MARK;
use crate::files;
use crate::problem::cases::refuse_utf_16;

pub const COLUMNS: [&str; 6] = ["pupil", "id", "problem", "mark", "comment", "work"];

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

pub struct Decisions {
    path: PathBuf,
    delimiter: char,
    /// Every row of the file, with each cell as it is written there.
    rows: Vec<Vec<Written>>,
    /// The index of the row of headings.
    headings: usize,
}

#[derive(Clone, Default)]
struct Written {
    text: String,
    /// With its quotes, if it has any.
    raw: String,
}

impl Decisions {
    /// A file that is not there has no decisions. A damaged one is an error that names the row.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        if path.exists() {
            refuse_utf_16(path)?;
            bytes = fs_err::read(path)?;
        }
        Self::parse(path, bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes))
            .with_context(|| format!("{} is left as it is", path.display()))
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let usual = COLUMNS.join(",");
        let bytes = if bytes.trim_ascii().is_empty() { usual.as_bytes() } else { bytes };
        let has =
            |row: &[Field], name: &str| row.iter().any(|it| it.text.eq_ignore_ascii_case(name));
        let found = [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
            let rows = table::table(bytes, delimiter);
            let is_the_headings = |row: &Vec<Field>| {
                has(row, "problem") && has(row, "mark") && (has(row, "pupil") || has(row, "id"))
            };
            Some((delimiter, rows.iter().position(is_the_headings)?, rows))
        });
        let (delimiter, headings, fields) =
            found.with_context(|| format!("row 1 should have the headings {usual}"))?;

        let mut decisions =
            Self { path: path.into(), delimiter: delimiter.into(), rows: Vec::new(), headings };
        for (row, fields) in fields.iter().enumerate() {
            let cells = fields.iter().map(|field| Written::of(field, bytes)).collect::<Result<_>>();
            decisions.rows.push(cells.with_context(|| format!("row {}", row + 1))?);
            if row > headings {
                decisions.require_a_sound_row(row).with_context(|| format!("row {}", row + 1))?;
            }
        }
        Ok(decisions)
    }

    fn require_a_sound_row(&self, row: usize) -> Result<()> {
        let mut extras = self.rows[row].iter().skip(self.rows[self.headings].len());
        ensure!(
            extras.all(|cell| cell.text.is_empty()),
            "it has more cells than there are headings; put quotes round a comment that has a comma"
        );
        let mark = self.get(row, "mark");
        ensure!(
            mark.is_empty() || Decision::parse_mark(mark).is_some(),
            "the mark {mark:?} is not a whole number from 0 to 100"
        );
        Ok(())
    }

    /// Puts each decision into its cell. Gives a sentence for each row whose mark fits no cell.
    pub fn apply(&self, markbook: &mut Markbook) -> Vec<String> {
        for cell in markbook.entries.iter_mut().flat_map(|entry| &mut entry.cells) {
            (cell.decision, cell.outdated) = (None, None);
        }
        let mut unused = Vec::new();
        for row in self.headings + 1..self.rows.len() {
            let Some(mark) = Decision::parse_mark(self.get(row, "mark")) else {
                continue;
            };
            let (entry, problem) = match self.place_of(row, markbook) {
                Ok(place) => place,
                Err(why) => {
                    unused.push(format!(
                        "Row {} of {} decides nothing: {why}.",
                        row + 1,
                        files::name(&self.path)
                    ));
                    continue;
                }
            };
            let cell = &mut markbook.entries[entry].cells[problem];
            let decision = Some(Decision::new(mark, self.get(row, "comment")));
            if self.is_about(row, &cell.fingerprint()) {
                cell.decision = decision;
            } else {
                cell.outdated = decision;
            }
        }
        unused
    }

    /// Records a decision on a cell or, with `None`, takes it back. `save` writes it down.
    pub fn set(&mut self, markbook: &Markbook, place: (usize, usize), decision: Option<&Decision>) {
        let (pupil, problem) = (&markbook.entries[place.0].pupil, &markbook.problems[place.1]);
        let work = markbook.cell(place).fingerprint();
        let mut rows: Vec<_> = (self.headings + 1..self.rows.len())
            .filter(|&row| self.is_for(row, pupil) && self.is_about(row, &work))
            .filter(|&row| self.place_of(row, markbook).is_ok_and(|own| own == place))
            .collect();
        let Some(Decision { mark, comment }) = decision else {
            return rows.into_iter().for_each(|row| self.put(row, "mark", ""));
        };
        let row = rows.pop().unwrap_or_else(|| {
            self.rows.push(Vec::new());
            self.rows.len() - 1
        });
        let cells = [
            &*pupil.name,
            pupil.id().unwrap_or_default(),
            problem,
            &mark.to_string(),
            comment,
            &work,
        ];
        for (column, text) in COLUMNS.into_iter().zip(cells) {
            self.put(row, column, text);
        }
    }

    /// When this returns, the decisions are on disk. The file is never seen half written.
    pub fn save(&self) -> Result<()> {
        let line = |row: &Vec<Written>| {
            let cells: Vec<_> = row.iter().map(|cell| cell.raw.as_str()).collect();
            cells.join(&self.delimiter.to_string()) + "\r\n"
        };
        // By the byte-order mark Excel knows UTF-8.
        files::replace_durably(
            &self.path,
            "\u{feff}".to_string() + &self.rows.iter().map(line).collect::<String>(),
        )
    }

    fn place_of(&self, row: usize, markbook: &Markbook) -> Result<(usize, usize)> {
        let name = self.get(row, "problem");
        let problem = markbook.problems.iter().position(|own| own.eq_ignore_ascii_case(name));
        let problem =
            problem.with_context(|| format!("{name:?} is no problem of this assignment"))?;
        let entries = 0..markbook.entries.len();
        let found: Vec<_> =
            entries.filter(|&it| self.is_for(row, &markbook.entries[it].pupil)).collect();
        // A Moodle group can have the same number as a pupil, and then the name settles it.
        let named =
            found.iter().find(|&&it| markbook.entries[it].pupil.name == self.get(row, "pupil"));
        match (&found[..], named) {
            (&[entry], _) | (_, Some(&entry)) => Ok((entry, problem)),
            _ => bail!(
                "no pupil is {:?} with the id {:?}",
                self.get(row, "pupil"),
                self.get(row, "id")
            ),
        }
    }

    /// The id wins, if both have one.
    fn is_for(&self, row: usize, pupil: &Pupil) -> bool {
        match (self.get(row, "id"), pupil.id()) {
            (id, Some(own)) if !id.is_empty() => id == own,
            _ => super::names::are_the_same(self.get(row, "pupil"), &pupil.name),
        }
    }

    fn is_about(&self, row: usize, work: &str) -> bool {
        ["", work].contains(&self.get(row, "work"))
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.rows[self.headings].iter().position(|cell| cell.text.eq_ignore_ascii_case(name))
    }

    fn get(&self, row: usize, name: &str) -> &str {
        self.column(name)
            .and_then(|column| self.rows[row].get(column))
            .map_or("", |cell| &cell.text)
    }

    fn put(&mut self, row: usize, name: &str, text: &str) {
        let written = |text: &str| Written { text: text.into(), raw: field(text) };
        let column = self.column(name).unwrap_or_else(|| {
            self.rows[self.headings].push(written(name));
            self.rows[self.headings].len() - 1
        });
        let width = self.rows[row].len().max(self.rows[self.headings].len());
        self.rows[row].resize(width, Written::default());
        self.rows[row][column] = written(text);
    }
}

impl Written {
    fn of(field: &Field, bytes: &[u8]) -> Result<Self> {
        let raw = str::from_utf8(&bytes[field.place.clone()]).ok();
        let raw = raw
            .context("it is not UTF-8; save the file as \"CSV UTF-8\"")?
            .trim_matches(['\r', '\n']);
        let is_closed = raw.trim_end().ends_with('"') && raw.matches('"').count().is_multiple_of(2);
        ensure!(
            !raw.starts_with('"') || is_closed,
            "a cell starts with a quote that is never closed"
        );
        let text = match field.text.strip_prefix('\'') {
            Some(guarded) if looks_like_a_formula(guarded) => guarded,
            _ => &field.text,
        };
        Ok(Self { text: text.into(), raw: raw.into() })
    }
}

/// The text as one cell of a CSV file. A spreadsheet takes it as text, even one that
/// splits at semicolons.
pub fn field(text: &str) -> String {
    let text = text.split('\n').map(crate::text::name).collect::<Vec<_>>().join("\n");
    let text = if looks_like_a_formula(&text) { format!("'{text}") } else { text };
    if text.contains([',', '"', ';', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start_matches(|it: char| it == '\'' || it.is_whitespace()).starts_with(FORMULA_STARTS)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::class::download::Who;
    use crate::class::markbook::{Cell, Entry};

    fn markbook() -> Markbook {
        let who = Who::Moodle { name: "Zoë Lee".into(), id: Some("12".into()) };
        let entry = Entry {
            pupil: Pupil::new("Zoë Lee", who),
            cells: vec![Cell::default()],
            files: Vec::new(),
        };
        Markbook {
            problems: vec!["sum".into()],
            entries: vec![entry],
            strays: Vec::new(),
            doubtful_problems: Vec::new(),
        }
    }

    /// The cell's mark, and how many rows decide nothing.
    fn mark_from(text: &[u8]) -> Result<(Option<usize>, usize), String> {
        let mut markbook = markbook();
        let decisions =
            Decisions::parse(Path::new("d.csv"), text).map_err(|it| format!("{it:#}"))?;
        let unused = decisions.apply(&mut markbook).len();
        Ok((markbook.cell((0, 0)).mark(), unused))
    }

    #[test]
    fn a_row_decides_its_cell_however_the_file_was_saved() {
        for (text, found) in [
            ("pupil,id,problem,mark,comment,work\r\nZoë Lee,12,sum,85,,\r\n", (Some(85), 0)),
            (
                "sep=;\nMark;Notes;Problem;Pupil\n85 %;a, b;Sum; zoe\u{308} lee\n;;;\n",
                (Some(85), 0),
            ),
            (
                "pupil,id,problem,mark\nRenamed,12,sum,10\nZoë Lee,12,sum,85.0\nZoë Lee,12,sum,",
                (Some(85), 0),
            ),
            ("pupil,id,problem,mark\nZoë Lee,13,sum,85\nZoë Lee,12,sun,85", (Some(0), 2)),
            ("pupil,problem,mark,work\nZoë Lee,sum,85,wother", (None, 0)),
        ] {
            assert_eq!(mark_from(text.as_bytes()), Ok(found), "{text}");
        }
    }

    #[test]
    fn a_damaged_file_is_named_with_its_row() {
        for (rows, fault) in [
            (&b"a,sum,1,\nb,sum,A+,"[..], "row 3: the mark \"A+\""),
            (b"a,sum,101,", "row 2: the mark"),
            (b"a,sum,1,Good, but short", "row 2: it has more cells"),
            (b"a,sum,1,\"Good\nb,sum,2,", "row 2: a cell starts with a quote"),
            (b"Zo\xeb,sum,1,", "row 2: it is not UTF-8"),
        ] {
            let error = mark_from(&[b"pupil,problem,mark,comment\n", rows].concat()).unwrap_err();
            assert!(error.starts_with(fault), "{error}");
        }
        assert!(mark_from(b"Zoe,12,sum,85").unwrap_err().contains("headings"));
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(40))]
        #[test]
        fn any_comment_comes_back_and_no_other_cell_changes(comment in "[a=@'\",; \né]{0,8}") {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("d.csv");
            fs_err::write(&path, "pupil;problem;mark;mine\n\"Gone\";sum;5;=A1\n").unwrap();
            let (mut markbook, decision) = (markbook(), Decision::new(70, &comment));
            for wanted in [Some(&decision), None] {
                let mut decisions = Decisions::read(&path).unwrap();
                decisions.set(&markbook, (0, 0), wanted);
                decisions.save().unwrap();
                Decisions::read(&path).unwrap().apply(&mut markbook);
                prop_assert_eq!(markbook.cell((0, 0)).decision.as_ref(), wanted);
                prop_assert!(files::read_text(&path).unwrap().contains("\n\"Gone\";sum;5;=A1\r\n"));
            }
        }
    }
}
