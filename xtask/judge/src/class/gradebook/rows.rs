//! Finds each pupil's rows in a gradebook. A row is theirs only if nothing leaves a doubt.

use super::table::{Cell, text};
use super::{Gradebook, PupilsRow, names};
use crate::class::download::{Pupil, Who};
use crate::class::markbook::{Cell as MarkCell, Entry, Markbook};

impl Gradebook {
    /// Gives Canvas's pupils their real names, and adds the pupils who handed in nothing.
    pub fn enrol(&self, markbook: &mut Markbook) {
        let mut has_work = vec![false; self.rows.len()];
        for Entry { pupil, .. } in &mut markbook.entries {
            for row in self.rows_of(pupil) {
                has_work[row] = true;
                if matches!(pupil.who, Who::Canvas { .. }) {
                    pupil.name = self.name_in(row);
                }
            }
        }
        for (row, (id, _)) in self.rows.iter().enumerate().filter(|(row, _)| !has_work[*row]) {
            let name = self.name_in(row);
            // This row may be that of a pupil whose work we could not match to it.
            let may_be_listed = |Entry { pupil, .. }: &Entry| {
                !pupil.downloaded_as.is_empty()
                    && pupil.id().is_none_or(|own| own == id)
                    && (pupil.id().is_some() || names::are_the_same(&pupil.name, &name))
            };
            if markbook.entries.iter().any(may_be_listed) {
                continue;
            }
            let who = if self.is_moodles {
                Who::Moodle { name: name.clone(), id: Some(id.clone()) }
            } else {
                Who::Canvas { id: id.clone() }
            };
            let cells = vec![MarkCell::default(); markbook.problems.len()];
            markbook.entries.push(Entry {
                pupil: Pupil::new(&name, who),
                cells,
                files: Vec::new(),
            });
        }
        Pupil::tell_namesakes_apart(
            markbook.entries.iter_mut().map(|entry| &mut entry.pupil).collect(),
        );
        markbook.entries.sort_by_cached_key(|entry| entry.pupil.place_in_the_alphabet());
    }

    /// A group has a row for each of its members.
    pub(super) fn rows_of(&self, pupil: &Pupil) -> Vec<usize> {
        match &pupil.who {
            Who::Canvas { id } if !self.is_moodles => self.rows_where(|(own, _)| own == id),
            Who::Moodle { name, id } if self.is_moodles => {
                // The id counts only within one assignment, so the name must agree too.
                let own = self
                    .rows_where(|(own, row)| Some(own) == id.as_ref() && self.is_named(row, name));
                if own.is_empty() { self.members_of(name) } else { own }
            }
            Who::ByName(name) => {
                let is_theirs = |cell: &Cell| names::are_the_same(&cell.text, name);
                let found = self.rows_where(|(_, row)| row.iter().take(2).any(is_theirs));
                if found.len() == 1 { found } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }

    fn is_named(&self, row: &[Cell], name: &str) -> bool {
        let full_name = text(row, self.name_column());
        // With blind marking the folder is called Participant. Before version 4.1, the folder
        // of a group's member has the group's name before their own.
        let is_blind = names::are_the_same(
            text(row, 0).trim_end_matches(|it: char| it.is_ascii_digit()),
            name,
        );
        let is_a_member = |group: &Cell| names::agree(&format!("{} {full_name}", group.text), name);
        is_blind || names::agree(full_name, name) || row.iter().any(is_a_member)
    }

    /// The heading of the groups' column is in the teacher's language, so it is any
    /// column after the names that has this group in it, under one spelling.
    fn members_of(&self, group: &str) -> Vec<usize> {
        for column in self.name_column() + 1..self.headings.len() {
            let members = self.rows_where(|(_, row)| names::agree(text(row, column), group));
            let spelling = |member: &usize| text(&self.rows[*member].1, column);
            if members
                .first()
                .is_some_and(|first| members.iter().all(|it| spelling(it) == spelling(first)))
            {
                return members;
            }
        }
        Vec::new()
    }

    fn rows_where(&self, fits: impl Fn(&PupilsRow) -> bool) -> Vec<usize> {
        (0..self.rows.len()).filter(|&row| fits(&self.rows[row])).collect()
    }

    fn name_column(&self) -> usize {
        let heading = if self.is_moodles { "Full name" } else { "Student" };
        let named = self.headings.iter().position(|cell| cell.text.eq_ignore_ascii_case(heading));
        named.unwrap_or(usize::from(self.is_moodles))
    }

    /// A worksheet for blind marking has no names, and the same status for many in their place.
    fn name_in(&self, row: usize) -> String {
        let name = text(&self.rows[row].1, self.name_column());
        let is_shared =
            self.rows_where(|(_, other)| text(other, self.name_column()) == name).len() > 2;
        if is_shared || name.is_empty() { text(&self.rows[row].1, 0) } else { name }.to_string()
    }
}
