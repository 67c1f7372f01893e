//! Finds each pupil's rows in a gradebook. A row is theirs only if nothing leaves a doubt.

use std::collections::HashSet;

use super::{Gradebook, PupilsRow, Site};
use crate::csv::{self, Cell, Row, text};
use crate::download::{Pupil, Who};
use crate::markbook::{self, Entry, Markbook};
use crate::names;

impl Site {
    /// `None` for a row that is no pupil's.
    pub(super) fn id_in(self, headings: &[Cell], row: &[Cell]) -> Option<String> {
        let cell = match self {
            Self::Moodle => text(row, 0),
            Self::Canvas => text(row, csv::column(headings, "ID").unwrap_or(1)),
        };
        // Moodle writes "Participant 12", in the teacher's language.
        let (word, digits) = cell.split_at(without_its_number(cell).len());
        let is_an_id = !digits.is_empty() && word.is_empty() == (self == Self::Canvas);
        is_an_id.then(|| digits.to_string())
    }
}

impl Gradebook {
    pub(super) fn add_row(&mut self, cells: Row) {
        let id = self.site.id_in(&self.headings, &cells).unwrap_or_default();
        let name = match ["LastName", "FirstName"].map(|it| csv::column(&self.headings, it)) {
            [Some(last), Some(first)] => format!("{}, {}", text(&cells, last), text(&cells, first)),
            _ => text(&cells, self.name_column()).to_string(),
        };
        self.rows_by_id.entry(id.clone()).or_default().push(self.rows.len());
        self.rows_by_name.add(&name, self.rows.len());
        self.rows.push(PupilsRow { id, name, cells });
    }

    /// Gives Canvas's pupils their real names, and adds the pupils who handed in nothing.
    pub fn enrol(&self, markbook: &mut Markbook) {
        let mut rows_with_work = HashSet::new();
        for Entry { pupil, .. } in &mut markbook.entries {
            for row in self.rows_of(pupil) {
                rows_with_work.insert(row);
                if self.site == Site::Canvas && pupil.id().is_some() {
                    pupil.name = self.name_to_show(row);
                }
            }
            // These rows may be the pupil's, even if we could not match the work to them.
            rows_with_work.extend(match pupil.id() {
                Some(id) => self.rows_with_the_id(id),
                None => self.rows_by_name.find(&pupil.name),
            });
        }
        for row in (0..self.rows.len()).filter(|row| !rows_with_work.contains(row)) {
            let (name, id) = (self.name_to_show(row), self.rows[row].id.clone());
            let who = match self.site {
                Site::Moodle => Who::Moodle { name: name.clone(), id: Some(id) },
                Site::Canvas => Who::Canvas { name: name.clone(), id },
            };
            markbook.entries.push(Entry {
                pupil: Pupil::new(&name, who),
                cells: vec![markbook::Cell::default(); markbook.problems.len()],
                files: Vec::new(),
            });
        }
        Pupil::tell_namesakes_apart(
            markbook.entries.iter_mut().map(|entry| &mut entry.pupil).collect(),
        );
        markbook.entries.sort_by_cached_key(|entry| entry.pupil.place_in_the_alphabet());
    }

    /// The id and the name must both agree. A group has a row for each of its members.
    pub(super) fn rows_of(&self, pupil: &Pupil) -> Vec<usize> {
        let mut rows = self.rows_with_the_id(pupil.id().unwrap_or_default());
        match (&pupil.who, self.site) {
            (Who::Canvas { name, .. }, Site::Canvas) => {
                rows.retain(|&row| is_named_on_canvas(&self.rows[row], name));
                rows
            }
            (Who::Moodle { name, .. }, Site::Moodle) => {
                rows.retain(|&row| is_named_on_moodle(&self.rows[row], name));
                if rows.is_empty() { self.members_of(name) } else { rows }
            }
            (Who::ByName(name), _) => {
                // A folder may also be called by the id, as the gradebook writes it.
                let mut rows = self.rows_with_the_id(&name[without_its_number(name).len()..]);
                rows.retain(|&row| {
                    let mut cells = self.rows[row].cells.iter().take(2);
                    cells.any(|cell| names::are_the_same(&cell.text, name))
                });
                rows.extend(self.rows_by_name.find(name));
                rows.dedup();
                if rows.len() == 1 { rows } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn why_no_row(&self, pupil: &Pupil) -> String {
        let name = &pupil.name;
        match (pupil.id(), &self.rows_with_the_id(pupil.id().unwrap_or_default())[..]) {
            (Some(id), &[row]) if self.rows_of(pupil).is_empty() => format!(
                "{name} has the id {id}, but in the gradebook that is {}. So enter that mark by hand.",
                self.name_to_show(row)
            ),
            _ => format!(
                "{name} has no row of their own in the gradebook, so enter that mark by hand."
            ),
        }
    }

    /// With the id, if a namesake has a row too.
    pub(super) fn label(&self, row: usize) -> String {
        let name = self.name_to_show(row);
        let is_shared = self.rows_by_name.find(&name).len() > 1;
        if is_shared { format!("{name} ({})", self.rows[row].id) } else { name }
    }

    /// A worksheet for blind marking has no names, and the same status for many in their place.
    fn name_to_show(&self, row: usize) -> String {
        let PupilsRow { name, cells, .. } = &self.rows[row];
        let is_no_name = name.is_empty() || self.rows_by_name.find(name).len() > 2;
        if is_no_name && self.site == Site::Moodle { text(cells, 0) } else { name }.to_string()
    }

    fn rows_with_the_id(&self, id: &str) -> Vec<usize> {
        self.rows_by_id.get(id).cloned().unwrap_or_default()
    }

    /// The heading of the groups' column is in the teacher's language, so it is any column
    /// between the names and the grade that has this group in it, under one spelling.
    fn members_of(&self, group: &str) -> Vec<usize> {
        for column in self.name_column() + 1..self.columns[0].index {
            let cell_of = |row: usize| text(&self.rows[row].cells, column);
            let mut spellings: HashSet<_> = (0..self.rows.len()).map(cell_of).collect();
            spellings.retain(|spelling| names::agree(spelling, group));
            if spellings.len() == 1 {
                return (0..self.rows.len())
                    .filter(|&it| spellings.contains(cell_of(it)))
                    .collect();
            }
        }
        Vec::new()
    }

    fn name_column(&self) -> usize {
        match self.site {
            Site::Moodle => csv::column(&self.headings, "Full name").unwrap_or(1),
            Site::Canvas => csv::column(&self.headings, "Student").unwrap_or(0),
        }
    }
}

/// With blind marking the folder is called Participant. Before version 4.1, the folder of a
/// group's member has the group's name before their own.
fn is_named_on_moodle(row: &PupilsRow, name: &str) -> bool {
    let is_a_member = |group: &Cell| names::agree(&format!("{} {}", group.text, row.name), name);
    names::agree(&row.name, name)
        || names::are_the_same(without_its_number(text(&row.cells, 0)), name)
        || row.cells.iter().any(is_a_member)
}

/// Canvas gives a group's work the group's name and one member's id, and its gradebook has
/// no groups. We know a group only by a number in its name, as in `team_1`.
fn is_named_on_canvas(row: &PupilsRow, name: &str) -> bool {
    let is_a_group = name.contains(char::is_numeric) && !row.name.contains(char::is_numeric);
    let in_ascii = row.name.replace(|symbol: char| !symbol.is_ascii(), "");
    names::agree(&row.name, name) || names::agree(&in_ascii, name) || name == "anon" || is_a_group
}

fn without_its_number(text: &str) -> &str {
    text.trim_end_matches(|symbol: char| symbol.is_ascii_digit())
}
