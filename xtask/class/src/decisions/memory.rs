//! `.decided.json`, which remembers what `decisions.csv` cannot. No spreadsheet opens it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::download::{Pupil, Who};
use crate::markbook::Decision;

const FILE: &str = ".decided.json";

/// The mark and the comment of one row.
pub type Said = (Option<usize>, String);

pub struct Memory {
    path: PathBuf,
    /// By `PUPIL/PROBLEM`.
    cells: BTreeMap<String, Remembered>,
    /// The text that the file has now.
    saved: String,
}

/// What is known of one pupil's work on one problem.
#[derive(Default, Serialize, Deserialize)]
pub struct Remembered {
    /// The mark of each row that has no fingerprint, with the one that it stands for.
    pub typed: Vec<(usize, String)>,
    /// By fingerprint.
    pub confirmed: BTreeMap<String, Confirmed>,
}

/// The last thing that the review saved.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Confirmed {
    /// `None` if the decision was taken back.
    pub decision: Option<Decision>,
    /// What the rows said before each saving. If they say that again, the file is an old copy.
    pub earlier: BTreeSet<Vec<Said>>,
}

impl Memory {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let saved = if path.exists() { files::read_text(&path)? } else { "{}".into() };
        let cells = serde_json::from_str(&saved).with_context(|| {
            format!("{} is damaged; move it away, and {} alone counts", path.display(), super::FILE)
        })?;
        Ok(Self { path, cells, saved })
    }

    pub fn of(&mut self, pupil: &Pupil, problem: &str) -> &mut Remembered {
        // Moodle's ids count only within one assignment, and Canvas's names have two forms.
        let who = match &pupil.who {
            Who::ByName(name) | Who::Moodle { name, id: None } => name.clone(),
            Who::Moodle { name, id: Some(id) } => format!("{name}_{id}"),
            Who::Canvas { id, .. } => format!("_{id}"),
        };
        self.cells.entry(format!("{who}/{problem}")).or_default()
    }

    pub fn save(&mut self) -> Result<()> {
        self.cells.retain(|_, cell| !cell.typed.is_empty() || !cell.confirmed.is_empty());
        let text = serde_json::to_string(&self.cells)?;
        if text != self.saved {
            files::replace_durably(&self.path, &text)?;
            self.saved = text;
        }
        Ok(())
    }
}
