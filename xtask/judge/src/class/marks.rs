//! The automatic marks alone, as plain data. [`Markbook`] has the questions and decisions too.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::Stray;
use super::download::Pupil;
use super::markbook::{Cell, Entry, HandedIn, Markbook};
use crate::attempt::Attempt;
use crate::files;
use crate::verdict::Judgement;

/// How much of a pupil's source is kept to show.
const SOURCE_BYTES: usize = 32 * 1024;

#[derive(Serialize)]
pub struct Marks {
    /// Those that anyone handed in, in learning order.
    pub problems: Vec<String>,
    pub records: Vec<Record>,
    /// What is no pupil's, and why.
    pub strays: Vec<Stray>,
}

#[derive(Serialize)]
pub struct Record {
    pub pupil: Pupil,
    /// One for each problem.
    pub work: Vec<Work>,
    /// The pupil's other files.
    pub strays: Vec<Stray>,
}

#[derive(Serialize)]
pub enum Work {
    NotHandedIn,
    /// With the reason, and the file if we know which was meant.
    NotJudged(String, Option<Shown>),
    Marked(Judgement, Shown),
}

/// An attempt, for the teacher to read.
#[derive(Serialize)]
pub struct Shown {
    pub name: PathBuf,
    pub source: String,
    /// Equal for identical files.
    pub fingerprint: u64,
}

impl From<Markbook> for Marks {
    fn from(Markbook { problems, entries, strays, .. }: Markbook) -> Self {
        let work = |Cell { files, judgement, doubt, .. }: &Cell| {
            let shown = files.first().and_then(|file| file.attempt()).map(Shown::of);
            match (doubt, judgement, shown) {
                (Some(doubt), _, shown) => Work::NotJudged(doubt.text.clone(), shown),
                (None, Some(judgement), Some(shown)) => Work::Marked((**judgement).clone(), shown),
                _ => Work::NotHandedIn,
            }
        };
        let stray = |file: &Arc<HandedIn>| {
            Some(Stray {
                name: file.name.clone(),
                why: file.unused.clone()?,
                may_be_work: file.may_be_work,
            })
        };
        let record = |Entry { pupil, cells, files }| Record {
            pupil,
            work: cells.iter().map(work).collect(),
            strays: files.iter().filter_map(stray).collect(),
        };
        Self { problems, records: entries.into_iter().map(record).collect(), strays }
    }
}

impl Shown {
    fn of(attempt: &Attempt) -> Self {
        let mut source = attempt.text();
        let fingerprint = files::fingerprint(source.replace('\r', "").trim());
        if let Some((end, _)) = source.char_indices().nth(SOURCE_BYTES) {
            source.replace_range(end.., "\n… cut short");
        }
        Self { name: attempt.name().into(), source, fingerprint }
    }
}

impl Marks {
    /// Each problem with the pupils who handed in the same file for it.
    pub fn identical(&self) -> Vec<(&str, Vec<&Pupil>)> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for record in &self.records {
            for (column, shown) in
                record.work.iter().enumerate().filter_map(|(at, work)| Some((at, work.shown()?)))
            {
                groups.entry((column, shown.fingerprint)).or_default().push(&record.pupil);
            }
        }
        let groups = groups.into_iter().filter(|(_, pupils)| pupils.len() > 1);
        groups.map(|((column, _), pupils)| (self.problems[column].as_str(), pupils)).collect()
    }
}

impl Record {
    /// The sum of the per cents. `None` if any work was not judged.
    pub fn total(&self) -> Option<usize> {
        let is_unplaced = self.work.is_empty() && self.strays.iter().any(|stray| stray.may_be_work);
        if is_unplaced { None } else { self.work.iter().map(Work::per_cent).sum() }
    }

    pub fn has_handed_in_nothing(&self) -> bool {
        self.total().is_some() && self.work.iter().all(|work| matches!(work, Work::NotHandedIn))
    }
}

impl Work {
    /// What it adds to a total. `None` if it was not judged.
    pub fn per_cent(&self) -> Option<usize> {
        match self {
            Self::NotHandedIn => Some(0),
            Self::NotJudged(..) => None,
            Self::Marked(judgement, _) => Some(judgement.per_cent()),
        }
    }

    pub fn judgement(&self) -> Option<&Judgement> {
        if let Self::Marked(judgement, _) = self { Some(judgement) } else { None }
    }

    pub fn shown(&self) -> Option<&Shown> {
        match self {
            Self::NotHandedIn => None,
            Self::NotJudged(_, shown) => shown.as_ref(),
            Self::Marked(_, shown) => Some(shown),
        }
    }
}
