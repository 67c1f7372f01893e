//! Fills the marks into a teacher's own export from Moodle or Canvas.
//!
//! Only the cells that get a mark change; every other byte stays.

mod columns;
mod table;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Marks;
use super::download::{Pupil, Who};
use crate::problem::Problem;
use crate::problem::cases::refuse_utf_16;
use columns::{Column, assignment, canvass_columns, moodles_column};
use table::{Cell, number, table, text};

/// No class's export is larger.
const MOST_BYTES: u64 = 32 << 20;

pub struct Gradebook {
    bytes: Vec<u8>,
    delimiter: u8,
    headings: Vec<Cell>,
    rows: Vec<PupilsRow>,
    is_moodles: bool,
    columns: Vec<Column>,
}

/// The pupil's id, and the cells.
type PupilsRow = (String, Vec<Cell>);

/// How the teacher has said which of Canvas's assignments is meant.
pub struct Choice<'a> {
    pub heading: Option<&'a str>,
    pub problems: &'a [Problem],
}

impl Gradebook {
    pub fn read(path: &Path, choice: &Choice) -> Result<Self> {
        ensure!(
            fs_err::metadata(path)?.len() <= MOST_BYTES,
            "{} is over 32 MiB, so it is no gradebook",
            path.display()
        );
        refuse_utf_16(path)?;
        Self::parse(fs_err::read(path)?, choice).with_context(|| path.display().to_string())
    }

    fn parse(bytes: Vec<u8>, choice: &Choice) -> Result<Self> {
        ensure!(!bytes.starts_with(b"PK\x03"), "it is a workbook; save it as CSV");
        let is_full =
            |row: &Vec<Cell>| row.iter().filter(|cell| !cell.text.is_empty()).count() >= 3;
        let tables = [b'\t', b';', b','].map(|delimiter| (delimiter, table(&bytes, delimiter)));
        let width = |(_, rows): &(u8, Vec<Vec<Cell>>)| {
            rows.iter().take(5).filter(|row| is_full(row)).map(Vec::len).sum::<usize>()
        };
        let (delimiter, rows) = tables.into_iter().max_by_key(width).expect("there are three");
        let mut rows = rows.into_iter().skip_while(|row| !is_full(row));
        let headings = rows
            .next()
            .context("it has no row of headings; give the CSV that Moodle or Canvas exports")?;
        let rows: Vec<_> = rows.collect();

        let is_moodles = !headings.iter().any(|cell| assignment(&cell.text).is_some());
        let id_column = if is_moodles {
            0
        } else {
            headings.iter().position(|it| it.text.eq_ignore_ascii_case("ID")).unwrap_or(1)
        };
        let id = |row: &Vec<Cell>| {
            let text = text(row, id_column);
            let digits = &text[text.trim_end_matches(|it: char| it.is_ascii_digit()).len()..];
            // Moodle writes "Participant 12", in the teacher's language.
            (!digits.is_empty() && is_moodles != (digits == text)).then(|| digits.to_string())
        };
        let (pupils, others): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| id(row).is_some());
        ensure!(
            !pupils.is_empty(),
            "no row has a pupil's id. Moodle's grading worksheet has it first, as in \"Participant 12\", and Canvas's gradebook under ID"
        );
        let columns = if is_moodles {
            vec![moodles_column(&headings, &pupils)?]
        } else {
            canvass_columns(&headings, &others, choice)?
        };
        let rows = pupils.into_iter().map(|row| (id(&row).unwrap_or_default(), row)).collect();
        Ok(Self { bytes, delimiter, headings, rows, is_moodles, columns })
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

    /// The export with the marks in it, and what could not be put there.
    pub fn fill(&self, marks: &Marks) -> (Vec<u8>, Vec<String>) {
        let (mut edits, mut puzzles) = (Vec::new(), Vec::new());
        let has_a_column = |name: &&String| {
            self.columns.iter().any(|it| it.problem.as_ref().is_none_or(|own| own == *name))
        };
        puzzles.extend(
            marks
                .problems
                .iter()
                .filter(|it| !has_a_column(it))
                .map(|it| format!("the gradebook has no column for {it}; say which with --column")),
        );
        let all: Vec<_> = marks.records.iter().map(|record| self.rows_of(&record.pupil)).collect();
        for (record, rows) in marks.records.iter().zip(&all) {
            let is_shared = |row: &usize| all.iter().filter(|rows| rows.contains(row)).count() > 1;
            if rows.is_empty() || rows.iter().any(is_shared) {
                puzzles.push(format!(
                    "{} has no row of their own in the gradebook, so enter that mark by hand",
                    record.pupil.name
                ));
                continue;
            }
            for (column, row) in
                self.columns.iter().flat_map(|column| rows.iter().map(move |row| (column, row)))
            {
                let work = |name| {
                    marks.problems.iter().position(|own| own == name).map(|at| &record.work[at])
                };
                let share = match &column.problem {
                    None => record
                        .total()
                        .filter(|_| !record.has_handed_in_nothing())
                        .map(|total| (total, marks.problems.len())),
                    Some(name) => {
                        work(name).and_then(|work| Some((work.judgement()?.per_cent(), 1)))
                    }
                };
                match (share, self.rows[*row].1.get(column.index)) {
                    (Some(share), Some(cell)) => {
                        edits.push((cell.place.clone(), self.grade(column, share)));
                    }
                    (Some(_), None) => puzzles.push(format!(
                        "the row of {} in the gradebook is cut short",
                        record.pupil.name
                    )),
                    (None, _) => {}
                }
            }
        }
        edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
        let mut bytes = self.bytes.clone();
        for (place, grade) in edits {
            bytes.splice(place, grade.into_bytes());
        }
        (bytes, puzzles)
    }

    /// A group has a row for each of its members.
    fn rows_of(&self, pupil: &Pupil) -> Vec<usize> {
        let those = |fits: &dyn Fn(&PupilsRow) -> bool| {
            (0..self.rows.len()).filter(|&at| fits(&self.rows[at])).collect::<Vec<_>>()
        };
        match &pupil.who {
            Who::Canvas { id } if !self.is_moodles => those(&|(own, _)| own == id),
            // The id counts only within one assignment, so the name must agree. Moodle drops
            // some characters from it, and Excel may have changed those that are not ASCII.
            Who::Moodle { name, id } if self.is_moodles => {
                let group = self.headings.iter().position(|cell| cell.text == "Group");
                let members = those(&|(_, row)| group.is_some_and(|at| text(row, at) == name));
                let agrees =
                    |cell: &Cell| !cell.text.is_empty() && letters(&cell.text) == letters(name);
                if members.is_empty() {
                    those(&|(own, row)| Some(own) == id.as_ref() && row.iter().any(agrees))
                } else {
                    members
                }
            }
            Who::ByName(name) => {
                let found = those(&|(_, row)| {
                    row.iter().take(2).any(|cell| words(&cell.text) == words(name))
                });
                if found.len() == 1 { found } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }

    /// So many per cent of so many problems, written as the maximum is.
    fn grade(
        &self,
        Column { maximum, .. }: &Column,
        (per_cent, problems): (usize, usize),
    ) -> String {
        let [per_cent, problems] =
            [per_cent, problems].map(|count| f64::from(u32::try_from(count).unwrap_or(u32::MAX)));
        let grade = format!("{:.2}", number(maximum).unwrap_or(0.0) * per_cent / 100.0 / problems);
        let has_a_comma =
            maximum.contains(',') || (self.delimiter == b';' && !maximum.contains('.'));
        let grade = grade
            .trim_end_matches('0')
            .trim_end_matches('.')
            .replace('.', if has_a_comma { "," } else { "." });
        if grade.contains(char::from(self.delimiter)) { format!("\"{grade}\"") } else { grade }
    }
}

/// Those of ASCII in order, so that "Lee, Ann" is "Ann Lee". A Mac writes "é" as "e" and
/// an accent, and that "e" is no more ASCII than "é" is.
fn letters(name: &str) -> Vec<char> {
    let is_an_accent = |it: char| ('\u{300}'..='\u{36f}').contains(&it);
    let mut letters: Vec<_> = name
        .chars()
        .zip(name.chars().skip(1).chain([' ']))
        .filter_map(|(it, next)| (!is_an_accent(next)).then_some(it))
        .filter(char::is_ascii_alphabetic)
        .map(|it| it.to_ascii_lowercase())
        .collect();
    letters.sort_unstable();
    letters
}

fn words(name: &str) -> Vec<String> {
    let mut words: Vec<_> = name
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .map(str::to_lowercase)
        .collect();
    words.sort_unstable();
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::{Record, Shown, Work};
    use crate::verdict::tests::judgement;

    const MOODLE: &str = "\"Identifier\",\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\r\n\
        \"Participant 12\",\"Zoë Lee\",\"a, b\",,20.00,\"=kept\r\nhere\"\r\n\"Participant 13\",\"Bo Ek\",x,,20.00,";
    const CANVAS: &str = "Student,ID,Section,Quiz (5),Special Day (77)\n    Points Possible,,,5,10.00\n\"Lee, Zoë\",12,A,4,\nEk,13,A,,3\n";

    /// The first pupil has 67, and the second was not judged.
    fn filled(
        export: &str,
        who: fn(&str, &str) -> Who,
        heading: Option<&str>,
    ) -> Result<(String, usize), String> {
        let record = |name: &str, id, work| {
            let pupil = Pupil {
                name: name.into(),
                who: who(name, id),
                is_late: false,
                downloaded_as: Vec::new(),
                files: Vec::new(),
            };
            Record { pupil, work: vec![work], strays: Vec::new() }
        };
        let shown = Shown { name: "a".into(), source: String::new(), fingerprint: 0 };
        let records = vec![
            record("Zoë Lee", "12", Work::Marked(judgement("++-"), shown)),
            record("Bo Ek", "13", Work::NotJudged(String::new(), None)),
        ];
        let marks = Marks { problems: vec!["special-day".into()], records, strays: Vec::new() };
        let choice = Choice { heading, problems: &[Problem::named("special-day".into())] };
        let (bytes, puzzles) =
            Gradebook::parse(export.into(), &choice).map_err(|it| it.to_string())?.fill(&marks);
        Ok((String::from_utf8(bytes).unwrap(), puzzles.len()))
    }

    fn moodle(name: &str, id: &str) -> Who {
        Who::Moodle { name: name.into(), id: Some(id.into()) }
    }

    #[test]
    fn only_the_marked_cell_changes_however_the_export_was_saved() {
        let german = MOODLE
            .replace("Grade", "Bewertung")
            .replace("Participant ", "Teilnehmer/in")
            .replace("20.00", "\"20,00\"");
        let excel = format!(
            "\u{feff}sep=;\r\n{};\r\n;;;;;\r\n",
            MOODLE.replace(',', ";").replace("20.00", "20")
        );
        for (export, old, new) in [
            (MOODLE, "b\",,", "b\",13.4,"),
            (&MOODLE.replace('ë', "e\u{308}"), "b\",,", "b\",13.4,"),
            (&german, "b\",,", "b\",\"13,4\","),
            (&excel, "b\";;", "b\";13,4;"),
        ] {
            assert_eq!(filled(export, moodle, None), Ok((export.replacen(old, new, 1), 0)));
        }
        assert_eq!(
            filled(MOODLE, |name, _| Who::ByName(name.into()), None),
            filled(MOODLE, moodle, None)
        );
    }

    #[test]
    fn canvass_assignment_is_found_by_its_title_or_named() {
        let canvas = |_: &str, id: &str| Who::Canvas { id: id.into() };
        assert_eq!(filled(CANVAS, canvas, None), Ok((CANVAS.replace("4,\n", "4,6.7\n"), 0)));
        assert_eq!(filled(CANVAS, canvas, Some("quiz")), Ok((CANVAS.replace("A,4", "A,3.35"), 0)));
        assert!(
            filled(&CANVAS.replace("Special", "Any"), canvas, None)
                .unwrap_err()
                .contains("--column")
        );
        assert!(
            filled(&CANVAS.replace("10.00", ""), canvas, None)
                .unwrap_err()
                .contains("Points Possible")
        );
    }

    #[test]
    fn nobody_gets_the_mark_of_another() {
        let other = MOODLE.replace("Zoë Lee", "Al Day");
        assert_eq!(filled(&other, moodle, None), Ok((other, 1)));
        let groups = MOODLE
            .replace("Status", "Group")
            .replace("a, b", "Zoë Lee")
            .replace("x,,", "Zoë Lee,,")
            .replace("Bo Ek", "Cy");
        assert_eq!(filled(&groups, moodle, None).unwrap().0.matches("13.4").count(), 2);
        assert!(
            filled(&MOODLE.replace("Maximum Grade", "Scale"), moodle, None)
                .unwrap_err()
                .contains("scale")
        );
    }
}
