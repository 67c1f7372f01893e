//! Decides which marks go back, and writes the files to import.

use std::collections::BTreeMap;

use super::columns::Column;
use super::{Gradebook, Site};
use crate::csv::{self, Cell, Row, number};
use crate::markbook::{self, Entry, Markbook};

#[derive(Default)]
pub struct Filled {
    /// There is at least one, though it may have no pupil's row.
    pub imports: Vec<Import>,
    /// A sentence for each mark that could not be put there.
    pub gaps: Vec<String>,
    /// What else the teacher should know before importing, a sentence each.
    pub remarks: Vec<String>,
}

/// A file to import.
pub struct Import {
    /// `None` for the main file. Canvas would take a blank cell for a change, so pupils who
    /// get a mark in only some of the columns are in a further file for each such problem.
    pub problem: Option<String>,
    pub text: String,
}

/// The grades that we set in one row, by the index of their column.
type Grades = BTreeMap<usize, String>;

impl Gradebook {
    /// The marks that stand, which are the teacher's where there is a decision.
    pub fn fill_in(&self, markbook: &Markbook) -> Filled {
        let mut filled = Filled::default();
        let columns: Vec<_> = self.columns.iter().filter(|it| it.is_for(markbook)).collect();
        let grades = if markbook.doubtful_problems.is_empty() {
            self.grades(markbook, &columns, &mut filled)
        } else {
            let gap = "No mark is in the gradebook, since we are not sure which problems were set.";
            filled.gaps.push(gap.into());
            BTreeMap::new()
        };
        filled.remarks.extend(self.remark_on_zeros(&grades));

        let (whole, partial): (BTreeMap<_, _>, BTreeMap<_, _>) =
            grades.into_iter().partition(|(_, grades)| grades.len() == columns.len());
        filled.imports.push(Import { problem: None, text: self.import(&columns, &whole) });
        for column in columns {
            let mut rows = partial.clone();
            rows.retain(|_, grades| grades.contains_key(&column.index));
            if !rows.is_empty() {
                let text = self.import(&[column], &rows);
                filled.imports.push(Import { problem: column.problem.clone(), text });
            }
        }
        filled
    }

    /// The grades of each row in which we set any.
    fn grades(
        &self,
        markbook: &Markbook,
        columns: &[&Column],
        filled: &mut Filled,
    ) -> BTreeMap<usize, Grades> {
        for problem in &markbook.problems {
            if !columns.iter().any(|column| column.counts(problem)) {
                filled.gaps.push(format!(
                    "The gradebook has no column for {problem}; say which with --column."
                ));
            }
        }
        let all_rows: Vec<_> = markbook.entries.iter().map(|it| self.rows_of(&it.pupil)).collect();
        let mut claims = vec![0; self.rows.len()];
        for &row in all_rows.iter().flatten() {
            claims[row] += 1;
        }

        let mut grades: BTreeMap<usize, Grades> = BTreeMap::new();
        for (entry, rows) in markbook.entries.iter().zip(all_rows) {
            if entry.cells.iter().all(markbook::Cell::is_empty) {
                continue;
            }
            if rows.is_empty() || rows.iter().any(|&row| claims[row] > 1) {
                filled.gaps.push(self.why_no_row(&entry.pupil));
                continue;
            }
            for column in columns {
                let Some(grade) = column.grade(markbook, entry) else { continue };
                for &row in &rows {
                    if self.may_set(&grade, row, column, filled) {
                        grades.entry(row).or_default().insert(column.index, grade.clone());
                    }
                }
            }
        }
        grades
    }

    /// If the cell has to stay as it is, `filled` is told why.
    fn may_set(&self, grade: &str, row: usize, column: &Column, filled: &mut Filled) -> bool {
        let (name, cells) = (self.label(row), &self.rows[row].cells);
        let old = csv::text(cells, column.index);
        match number(old) {
            _ if cells.len() <= column.index => {
                filled.gaps.push(format!("The row of {name} in the gradebook is cut short."));
            }
            _ if old.is_empty() => return true,
            Some(old) if number(grade) == Some(old) => {}
            Some(_) if self.replaces_marks => return true,
            Some(_) => filled.gaps.push(format!(
                "{name} has {old} in the gradebook already, and keeps it. To make it {grade}, add --replace-marks."
            )),
            None => filled.remarks.push(format!("{name} has {old} in the gradebook, and keeps it.")),
        }
        false
    }

    fn remark_on_zeros(&self, grades: &BTreeMap<usize, Grades>) -> Option<String> {
        let zeros = grades.iter().filter(|(_, grades)| grades.values().any(|it| it == "0"));
        let names: Vec<_> = zeros.map(|(&row, _)| self.label(row)).collect();
        (self.site == Site::Moodle && !names.is_empty()).then(|| {
            format!(
                "Moodle may skip a grade of 0. After the upload, check that these pupils have theirs: {}",
                names.join("; ")
            )
        })
    }

    fn import(&self, columns: &[&Column], grades: &BTreeMap<usize, Grades>) -> String {
        let mut kept = self.identifying.clone();
        kept.extend(columns.iter().map(|column| column.index));
        kept.sort_unstable();
        kept.dedup();

        let mut rows: Vec<Row> = vec![self.headings.clone()];
        rows.extend(self.maxima.clone());
        for (&row, grades) in grades {
            let mut cells = self.rows[row].cells.clone();
            for (&column, grade) in grades {
                cells[column] = Cell::new(grade, self.spelling.delimiter);
            }
            rows.push(cells);
        }
        let mut text = self.spelling.start.to_string();
        for mut row in rows {
            row.resize(self.headings.len(), Cell::default());
            text += &csv::line(kept.iter().map(|&column| &row[column]), self.spelling.delimiter);
            text += self.spelling.line_break;
        }
        text
    }
}

impl Column {
    fn is_for(&self, markbook: &Markbook) -> bool {
        let mut titles = self.problem.iter().chain(&self.titled_for);
        titles.all(|problem| markbook.problems.contains(problem))
    }

    fn counts(&self, problem: &str) -> bool {
        self.problem.as_ref().is_none_or(|own| own == problem)
    }

    /// `None` if the pupil handed in nothing for it, a question is open, or hidden cases
    /// were not run. It has a decimal point, which Moodle reads in every language.
    fn grade(&self, markbook: &Markbook, entry: &Entry) -> Option<String> {
        if markbook.incomplete_problems.iter().any(|problem| self.counts(problem)) {
            return None;
        }
        let (mut per_cent, mut problems, mut has_work) = (0, 0, false);
        for (problem, cell) in markbook.problems.iter().zip(&entry.cells) {
            if self.counts(problem) {
                per_cent += u32::try_from(cell.mark()?).ok()?;
                problems += 1;
                has_work |= !cell.is_empty();
            }
        }
        let grade = self.maximum * f64::from(per_cent) / 100.0 / f64::from(problems);
        has_work.then(|| format!("{grade:.2}").trim_end_matches('0').trim_end_matches('.').into())
    }
}
