//! Fills the marks into a teacher's own export from Moodle or Canvas.
//!
//! Only the cells that get a mark change, and every other byte stays. A cell that holds
//! something else already changes only if the teacher says so.

mod columns;
pub(super) mod names;
mod rows;
pub(super) mod table;

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::download::Pupil;
use super::markbook::{Entry, Markbook};
use super::{Marks, Work};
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
    replacing: Replacing,
}

/// Which cells of the export may lose what they hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Replacing {
    /// Only a mark for which the teacher has decided every part.
    Decided,
    /// Any mark, but no word such as Canvas's `EX`.
    Marks,
}

/// The export with the marks in it.
#[derive(Default)]
#[non_exhaustive]
pub struct Filled {
    pub bytes: Vec<u8>,
    /// A sentence for each mark that could not be put there.
    pub gaps: Vec<String>,
    /// A sentence for each pupil who is excused, or has another word in place of a mark.
    pub remarks: Vec<String>,
}

/// What one pupil has for one problem.
#[derive(Clone, Copy)]
struct Score {
    /// `None` while it is a question.
    per_cent: Option<usize>,
    is_empty: bool,
    is_decided: bool,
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
        // A cell may hold a whole program with its semicolons, so only the headings can show the delimiter.
        let headings_place = |(_, rows): &(u8, Vec<Vec<Cell>>)| {
            let (index, row) = rows.iter().enumerate().find(|(_, row)| is_full(row))?;
            Some((std::cmp::Reverse(index), row.len()))
        };
        let (delimiter, rows) =
            tables.into_iter().max_by_key(headings_place).expect("there are three");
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
            canvass_columns(&headings, &pupils, &others, choice)?
        };
        let rows = pupils.into_iter().map(|row| (id(&row).unwrap_or_default(), row)).collect();
        let replacing =
            if choice.heading.is_some() { Replacing::Marks } else { Replacing::Decided };
        Ok(Self { bytes, delimiter, headings, rows, is_moodles, columns, replacing })
    }

    /// Lets our marks replace those that the export holds already.
    pub fn allow_replacing_marks(&mut self) {
        self.replacing = Replacing::Marks;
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

    /// The export with the automatic marks in it, and what could not be put there.
    pub fn fill(&self, marks: &Marks) -> (Vec<u8>, Vec<String>) {
        let score = |work: &Work| Score {
            per_cent: work.per_cent(),
            is_empty: matches!(work, Work::NotHandedIn),
            is_decided: false,
        };
        let lines = marks.records.iter().map(|it| (&it.pupil, it.work.iter().map(score).collect()));
        let Filled { bytes, gaps, .. } =
            self.fill_scores(&marks.problems, &lines.collect::<Vec<_>>());
        (bytes, gaps)
    }

    /// The export with the marks that stand, which are the teacher's where there is a decision.
    pub fn fill_in(&self, markbook: &Markbook) -> Filled {
        if !markbook.doubtful_problems.is_empty() {
            let gap = "No mark is in the gradebook, since we are not sure which problems were set.";
            return Filled {
                bytes: self.bytes.clone(),
                gaps: vec![gap.into()],
                remarks: Vec::new(),
            };
        }
        let scores = |entry: &Entry| {
            let cells = entry.cells.iter();
            cells
                .map(|it| Score {
                    per_cent: it.mark(),
                    is_empty: it.is_empty(),
                    is_decided: it.decision.is_some(),
                })
                .collect()
        };
        let lines = markbook.entries.iter().map(|entry| (&entry.pupil, scores(entry)));
        self.fill_scores(&markbook.problems, &lines.collect::<Vec<_>>())
    }

    fn fill_scores(&self, problems: &[String], lines: &[(&Pupil, Vec<Score>)]) -> Filled {
        let mut filled = Filled { bytes: self.bytes.clone(), ..Filled::default() };
        let is_for_us =
            |column: &&Column| column.titled_for.as_ref().is_none_or(|it| problems.contains(it));
        let columns: Vec<_> = self.columns.iter().filter(is_for_us).collect();
        for problem in problems {
            if !columns
                .iter()
                .any(|column| column.problem.as_ref().is_none_or(|own| own == problem))
            {
                filled.gaps.push(format!(
                    "The gradebook has no column for {problem}; say which with --column."
                ));
            }
        }
        let all_rows: Vec<_> = lines.iter().map(|(pupil, _)| self.rows_of(pupil)).collect();
        let claims = all_rows.concat();
        let is_shared = |row: &usize| claims.iter().filter(|claim| *claim == row).count() > 1;
        let mut edits = Vec::new();
        for ((Pupil { name, .. }, scores), rows) in lines.iter().zip(&all_rows) {
            if scores.iter().all(|score| score.is_empty) {
                continue;
            }
            if rows.is_empty() || rows.iter().any(is_shared) {
                filled.gaps.push(format!(
                    "{name} has no row of their own in the gradebook, so enter that mark by hand."
                ));
                continue;
            }
            for column in &columns {
                let is_in_it = |(problem, _): &(&String, &Score)| {
                    column.problem.as_ref().is_none_or(|own| own == *problem)
                };
                let scores: Vec<_> =
                    problems.iter().zip(scores).filter(is_in_it).map(|(_, it)| *it).collect();
                for row in rows {
                    edits.extend(self.edit(name, &self.rows[*row].1, column, &scores, &mut filled));
                }
            }
        }
        edits.sort_by_key(|(place, _)| std::cmp::Reverse(place.start));
        for (place, grade) in edits {
            filled.bytes.splice(place, grade.into_bytes());
        }
        filled
    }

    /// The bytes to replace in this row, and what replaces them. If the cell has to stay as
    /// it is, `filled` is told why.
    fn edit(
        &self,
        name: &str,
        row: &[Cell],
        column: &Column,
        scores: &[Score],
        filled: &mut Filled,
    ) -> Option<(Range<usize>, String)> {
        let total = scores.iter().map(|score| score.per_cent).sum::<Option<usize>>()?;
        if scores.iter().all(|score| score.is_empty) {
            return None;
        }
        let grade = self.grade(column, (total, scores.len()));
        let Some(Cell { text: old, place }) = row.get(column.index) else {
            filled.gaps.push(format!("The row of {name} in the gradebook is cut short."));
            return None;
        };
        let may_replace = self.replacing == Replacing::Marks
            || scores.iter().all(|it| it.is_decided || it.is_empty);
        match number(old) {
        _ if old.is_empty() => return Some((place.clone(), grade)),
        Some(old) if number(grade.trim_matches('"')) == Some(old) => {}
        Some(_) if may_replace => return Some((place.clone(), grade)),
        Some(_) => filled.gaps.push(format!(
            "{name} has {old} in the gradebook already, and keeps it. To make it {grade}, add --replace-marks."
        )),
        None => filled.remarks.push(format!("{name} has {old} in the gradebook, and keeps it.")),
    }
        None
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::download::Who;
    use crate::class::{Record, Shown};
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
            let pupil = Pupil::new(name, who(name, id));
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
    fn a_cell_that_holds_something_else_stays_unless_the_teacher_says() {
        let canvas = |_: &str, id: &str| Who::Canvas { id: id.into() };
        let [marked, excused] = ["4,9\n", "4,EX\n"].map(|cells| CANVAS.replace("4,\n", cells));
        assert_eq!(filled(&marked, canvas, None), Ok((marked.clone(), 1)));
        assert_eq!(filled(&marked, canvas, Some("day")), Ok((marked.replace(",9", ",6.7"), 0)));
        assert_eq!(filled(&excused, canvas, Some("day")), Ok((excused, 0)));
        let essay = "Student,ID,Section,Essay (41)\nPoints Possible,,,20\nLee,12,A,\nEk,13,A,17\n";
        assert!(filled(essay, canvas, None).unwrap_err().contains("holds marks already"));
    }

    #[test]
    fn nobody_gets_the_mark_of_another() {
        let other = MOODLE.replace("Zoë Lee", "Al Day");
        assert_eq!(filled(&other, moodle, None), Ok((other, 1)));
        let groups = MOODLE
            .replace("Status", "Gruppe")
            .replace("\"Zoë Lee\"", "Al")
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
