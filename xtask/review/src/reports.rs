//! The reports that follow from a markbook, and what the teacher must be told of them.

use anyhow::Result;
use class::{Decisions, Gradebook, Markbook, Who};
use common::text;

use crate::feedback;
use crate::folder::{self, Folder, Written};

/// Writes the reports of a markbook.
pub struct Reports {
    pub folder: Folder,
    pub gradebook: Option<Gradebook>,
    /// Warnings that no decision can change.
    pub standing_warnings: Vec<String>,
    /// What has been said of the copies that were made, since each is made only once.
    pub kept: Vec<String>,
}

/// What the teacher is told after the reports were written, a sentence each.
#[derive(Clone, Default)]
pub struct Notices {
    /// Something is missing from a report or from the gradebook.
    pub warnings: Vec<String>,
    pub remarks: Vec<String>,
}

impl Notices {
    pub fn of(decisions: &Decisions) -> Self {
        Self { warnings: decisions.warnings.clone(), remarks: decisions.remarks.clone() }
    }
}

impl Reports {
    /// Adds its own notices to those that there are about the decisions.
    pub fn write(&mut self, markbook: &Markbook, mut notices: Notices) -> Result<Notices> {
        notices.warnings.extend(self.standing_warnings.clone());
        let filled = self.gradebook.as_ref().map(|it| it.fill_in(markbook)).unwrap_or_default();
        notices.warnings.extend(filled.gaps);
        notices.remarks.extend(filled.remarks);
        for import in filled.imports.iter().filter(|import| import.problem.is_some()) {
            notices.remarks.push(format!(
                "Import {} too. It has the pupils who get a mark for only some of the problems.",
                folder::name_of(import)
            ));
        }
        let Written { kept, failures } =
            self.folder.write(markbook, &notices.warnings, &filled.imports)?;
        notices.warnings.extend(failures);
        self.kept.extend(kept);
        notices.remarks.extend(self.kept.clone());

        let pupils = markbook.entries.iter().map(|entry| &entry.pupil);
        let downloaded =
            pupils.filter(|it| !it.downloaded_as.is_empty() && !matches!(it.who, Who::ByName(_)));
        let left_out: Vec<_> = downloaded
            .filter(|it| feedback::name_to_return(it).is_none())
            .map(|it| text::name(&it.name))
            .collect();
        if !left_out.is_empty() {
            notices.remarks.push(format!(
                "feedback.zip cannot take feedback back to these pupils, so paste theirs from feedback/ by hand: {}",
                left_out.join("; ")
            ));
        }
        Ok(notices)
    }
}
