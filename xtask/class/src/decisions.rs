//! The teacher's last word on a mark.
//!
//! `sheet` is `decisions.csv`, which the teacher may edit at any time. `roll` finds whom a
//! row is about. `memory` knows what the file said before, and so can tell when a
//! spreadsheet has saved an old copy over it.

mod memory;
mod roll;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use common::text::count;

use crate::csv;
use crate::markbook::{Cell, Decision, HandedIn, Lost, Markbook, Place};
use memory::{Confirmed, Memory, Remembered, Said};
use roll::Roll;
use sheet::Sheet;

pub const FILE: &str = "decisions.csv";
pub const COLUMNS: [&str; 6] = ["pupil", "id", "problem", "mark", "comment", "work"];

pub struct Decisions {
    sheet: Sheet,
    memory: Memory,
    /// For each cell, the rows that are about its present files.
    rows: HashMap<Place, Vec<usize>>,
    /// A sentence for each row that decides nothing, and for each decision that was lost.
    pub warnings: Vec<String>,
    pub remarks: Vec<String>,
}

impl Decisions {
    /// Reads those of an output folder, and makes the file if it is not there. A damaged
    /// file is an error that names the row.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let sheet = Sheet::read(&path)?;
        if !path.exists() {
            sheet.save()?;
        }
        let memory = Memory::read(folder)?;
        Ok(Self { sheet, memory, rows: HashMap::new(), warnings: Vec::new(), remarks: Vec::new() })
    }

    /// Reads them, and puts each into its cell.
    pub fn apply(folder: &Path, markbook: &mut Markbook) -> Result<Self> {
        let mut decisions = Self::read(folder)?;
        let mut all_rows = decisions.place_the_rows(markbook);
        for place in markbook.places() {
            decisions.fill(markbook, place, &all_rows.remove(&place).unwrap_or_default());
        }
        decisions.memory.save()?;
        Ok(decisions)
    }

    /// Records what the teacher has decided in the review, or with `None` has taken back.
    /// `save` writes it down.
    pub fn set(&mut self, markbook: &Markbook, place: Place, decision: Option<&Decision>) {
        let (pupil, problem) = (&markbook.entries[place.0].pupil, &markbook.problems[place.1]);
        let work = markbook.cell(place).fingerprint();
        let before = self.said_of(place);
        let rows = self.rows.entry(place).or_default();
        if let Some(Decision { mark, comment }) = decision {
            if rows.is_empty() {
                rows.push(self.sheet.add_row());
            }
            let id = pupil.id().unwrap_or_default();
            let texts = [&pupil.name, id, problem, &mark.to_string(), comment, &work];
            for (column, text) in COLUMNS.into_iter().zip(texts) {
                self.sheet.put(rows[rows.len() - 1], column, text);
            }
        } else {
            for &row in &*rows {
                self.sheet.put(row, "mark", "");
            }
        }
        let confirmed = self.memory.of(pupil, problem).confirmed.entry(work).or_default();
        confirmed.decision = decision.cloned();
        confirmed.earlier.insert(before);
    }

    /// When this returns, the decisions are on disk. No file is ever seen half written.
    pub fn save(&mut self) -> Result<()> {
        self.sheet.save()?;
        self.memory.save()
    }

    /// Gives each cell's rows, whatever files they are about, and tells of the other rows.
    fn place_the_rows(&mut self, markbook: &Markbook) -> HashMap<Place, Vec<usize>> {
        let roll = Roll::of(markbook);
        let mut placed: HashMap<Place, Vec<usize>> = HashMap::new();
        let mut of_other_assignments = 0;
        for row in self.sheet.rows() {
            let [name, id, problem, work] =
                ["pupil", "id", "problem", "work"].map(|column| self.sheet.get(row, column));
            let column = markbook.problems.iter().position(|it| it.eq_ignore_ascii_case(&problem));
            let place = match column {
                Some(column) => roll.find(&name, &id, column, &work).map(|entry| (entry, column)),
                None => Err(format!("{problem:?} is no problem of this assignment")),
            };
            match place {
                Ok(place) => placed.entry(place).or_default().push(row),
                Err(_) if self.sheet.decision(row).is_none() => {}
                // A row with a fingerprint was written by us, so its problem is not misspelt.
                Err(_) if column.is_none() && !work.is_empty() => of_other_assignments += 1,
                Err(why) => {
                    self.warnings
                        .push(format!("Row {} of {FILE} decides nothing: {why}.", row + 1));
                }
            }
        }
        if of_other_assignments > 0 {
            let rows = count(of_other_assignments, "row");
            self.remarks.push(format!("{FILE} has {rows} for problems that were not set here."));
        }
        placed
    }

    fn fill(&mut self, markbook: &mut Markbook, place: Place, rows: &[usize]) {
        let (entry, problem) = (&mut markbook.entries[place.0], &markbook.problems[place.1]);
        let (cell, files) = (&mut entry.cells[place.1], &entry.files);
        let remembered = self.memory.of(&entry.pupil, problem);
        self.rows.insert(place, take_in_the_rows(&self.sheet, rows, remembered, cell, files));

        let confirmed = remembered.confirmed.get(&cell.fingerprint()).cloned();
        let (said, whose) = (self.said_of(place), format!("{}, {problem}", entry.pupil.name));
        let marks: BTreeSet<_> = said.iter().filter_map(|(mark, _)| *mark).collect();
        if let (2.., Some(last)) = (marks.len(), &cell.decision) {
            let mark = last.mark;
            self.remarks
                .push(format!("{whose}: rows of {FILE} disagree. The last, {mark}, counts."));
        }

        let Some(Confirmed { decision, earlier }) = confirmed else {
            return;
        };
        if let (Some(whole), Some(read)) = (&decision, &mut cell.decision)
            && csv::has_lost_letters_of(&read.comment, &whole.comment)
        {
            read.comment.clone_from(&whole.comment);
        }
        if decision == cell.decision {
            return;
        }
        let lost = Lost { confirmed: decision, in_the_file: cell.decision.clone() };
        if said.is_empty() || earlier.contains(&said) {
            self.warnings.push(format!(
                "{whose}: {lost} A spreadsheet may have saved an older copy over it. The review can put your decision back."
            ));
            (cell.decision, cell.lost) = (None, Some(lost));
        } else if lost.confirmed.is_some() {
            self.remarks.push(format!("{whose}: {lost} The file counts."));
        }
    }

    fn said_of(&self, place: Place) -> Vec<Said> {
        let rows = self.rows.get(&place).into_iter().flatten();
        rows.map(|&row| (self.sheet.mark(row), self.sheet.get(row, "comment"))).collect()
    }
}

/// Gives the cell the last decision on its present files, and the last on any others.
/// Returns the rows that are about the present files.
fn take_in_the_rows(
    sheet: &Sheet,
    rows: &[usize],
    remembered: &mut Remembered,
    cell: &mut Cell,
    files: &[Arc<HandedIn>],
) -> Vec<usize> {
    (cell.decision, cell.outdated, cell.lost) = (None, None, None);
    let present_work = cell.fingerprint();
    let mut typed_before = std::mem::take(&mut remembered.typed);
    let mut present_rows = Vec::new();
    for &row in rows {
        let (decision, mut work) = (sheet.decision(row), sheet.get(row, "work"));
        if work.is_empty() {
            // It is about the files that were there when we first read it.
            let known = typed_before.iter().position(|(old, _)| Some(*old) == sheet.mark(row));
            work = known.map_or(present_work.clone(), |index| typed_before.remove(index).1);
            remembered.typed.extend(sheet.mark(row).map(|mark| (mark, work.clone())));
        }
        if work == present_work || cell.was_decided_among(files, &work) {
            present_rows.push(row);
            cell.decision = decision.or(cell.decision.take());
        } else {
            cell.outdated = decision.or(cell.outdated.take());
        }
    }
    present_rows
}
