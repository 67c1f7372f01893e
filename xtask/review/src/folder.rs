//! The folder that `mark` writes. One process at a time owns it. That replaces only what
//! `mark` wrote, and first keeps a copy of what it could not write again.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use class::{Import, Markbook, Pupil, Who, store};
use files::archive;
use fs4::{FileExt, TryLockError};

use crate::marks::{first_other_mark, marks_csv};
use crate::{feedback, page, questions};

pub const MARKS: &str = "marks.csv";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const FEEDBACK_ZIP: &str = "feedback.zip";
const QUESTIONS: &str = "questions.csv";
const FEEDBACK: &str = "feedback";

/// Lists the files that are ours, one a line.
const LEDGER: &str = ".marked";
/// Has a checksum of each of them, as it was written.
const CHECKSUMS: &str = ".marked.json";
/// The system lets one process lock this file, and frees it when that process ends.
const LOCK: &str = ".marking";
/// The folder for the copies of edited files, and of earlier marks.
const KEPT: &str = "kept";

pub struct Folder {
    pub path: PathBuf,
    /// The files at its top that this run writes.
    pub names: Vec<&'static str>,
    /// The name of each pupil's feedback, in the markbook's order.
    feedback: Vec<String>,
    /// The files that are ours so far. An earlier release recorded no checksums.
    ours: BTreeMap<String, Option<u32>>,
    /// Whether the reports in it are still those of an earlier run.
    is_as_found: bool,
    _lock: File,
}

/// What the teacher must be told of one writing, a sentence each.
#[derive(Clone, Default)]
pub struct Written {
    pub kept: Vec<String>,
    pub failures: Vec<String>,
}

impl Folder {
    /// Makes the folder ours until this is dropped.
    pub fn claim(path: &Path) -> Result<Self> {
        for inner in [FEEDBACK, KEPT, LOCK, store::FOLDER].map(|name| path.join(name)) {
            ensure!(!inner.is_symlink(), "{} is a link; give -o another place", inner.display());
        }
        let lock = lock(path)?;
        let read = |name| files::read_text(&path.join(name)).unwrap_or_default();
        let checksums: BTreeMap<String, u32> =
            serde_json::from_str(&read(CHECKSUMS)).unwrap_or_default();
        let ledger = read(LEDGER);
        let is_in_the_folder =
            |name: &&str| name.split('/').all(|part| files::portable(part) == part);
        let ours = ledger
            .lines()
            .filter(is_in_the_folder)
            .map(|name| (name.into(), checksums.get(name).copied()));
        Ok(Self {
            path: path.into(),
            names: Vec::new(),
            feedback: Vec::new(),
            ours: ours.collect(),
            is_as_found: true,
            _lock: lock,
        })
    }

    /// Names the reports, and refuses if one would replace a file of someone else's.
    pub fn prepare(&mut self, pupils: &[&Pupil], has_a_gradebook: bool) -> Result<()> {
        self.names = vec![MARKS, QUESTIONS, "index.html", "class.html"];
        let is_a_download = pupils.iter().any(|pupil| !matches!(pupil.who, Who::ByName(_)));
        self.names.extend(is_a_download.then_some(FEEDBACK_ZIP));
        self.names.extend(has_a_gradebook.then_some(GRADEBOOK));
        let stems = file_stems(&pupils.iter().map(|pupil| pupil.name.as_str()).collect::<Vec<_>>());
        self.feedback = stems.iter().map(|stem| format!("{FEEDBACK}/{stem}.txt")).collect();

        for name in self.names.iter().copied().chain(self.feedback.iter().map(String::as_str)) {
            let path = self.path.join(name);
            ensure!(
                self.ours.contains_key(name) || path.symlink_metadata().is_err(),
                "{} was not written by mark; move it, or give -o another place",
                path.display()
            );
        }
        Ok(fs_err::create_dir_all(self.path.join(FEEDBACK))?)
    }

    /// Each file appears whole or not at all, and one that cannot be written stops no other.
    /// What an earlier run wrote and this one does not is removed, since it holds old marks.
    pub fn write(
        &mut self,
        markbook: &Markbook,
        warnings: &[String],
        imports: &[Import],
    ) -> Result<Written> {
        let mut written = Written::default();
        if self.is_as_found {
            written.kept.extend(self.keep_other_marks(markbook)?);
            self.is_as_found = false;
        }
        let mut reports = self.reports(markbook, warnings)?;
        reports.extend(imports.iter().map(|import| (name_of(import), import.text.clone().into())));
        for name in reports.keys() {
            self.ours.entry(name.clone()).or_default();
        }
        self.write_the_ledger()?;

        for name in self.ours.keys().cloned().collect::<Vec<_>>() {
            match self.update(&name, reports.get(&name)) {
                Ok(kept) => written.kept.extend(kept),
                Err(error) => written.failures.push(format!(
                    "{name} is out of date, since it could not be written. If a program such as Excel has it open, close it there. ({error:#})"
                )),
            }
        }
        self.write_the_ledger()?;
        Ok(written)
    }

    fn reports(
        &self,
        markbook: &Markbook,
        warnings: &[String],
    ) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut reports = BTreeMap::from([
            (MARKS.into(), marks_csv(markbook).into()),
            (QUESTIONS.into(), questions::csv(markbook).into()),
            ("index.html".into(), page::for_the_teacher(markbook, warnings).into()),
            ("class.html".into(), page::for_the_class(markbook).into()),
        ]);
        let mut returned = Vec::new();
        for (name, entry) in self.feedback.iter().zip(&markbook.entries) {
            let text = feedback::text(markbook, entry);
            if let Some(name) = feedback::name_to_return(&entry.pupil) {
                returned.push((name.clone(), feedback::file_to_return(&name, &text)?));
            }
            reports.insert(name.clone(), text.into());
        }
        if self.names.contains(&FEEDBACK_ZIP) {
            reports.insert(FEEDBACK_ZIP.into(), archive::pack(&returned)?);
        }
        Ok(reports)
    }

    /// Writes or removes one file. Gives a sentence if the old one had to be kept.
    fn update(&mut self, name: &str, new: Option<&Vec<u8>>) -> Result<Option<String>> {
        let path = self.path.join(name);
        let old = if path.is_file() { Some(fs_err::read(&path)?) } else { None };
        let mut kept = None;
        if let Some(old) = old.as_ref().filter(|old| Some(*old) != new)
            && self.ours[name] != Some(crc32fast::hash(old))
        {
            let copy =
                files::keep(&self.path.join(KEPT), &[(name.into(), old.clone())])?.join(name);
            kept = Some(format!(
                "{name} may have your own changes, so the old one is kept as {}.",
                copy.display()
            ));
        }
        match new {
            Some(new) if old.as_ref() != Some(new) => files::replace(&path, new)?,
            None if old.is_some() => fs_err::remove_file(&path)?,
            _ => {}
        }
        match new {
            Some(new) => self.ours.insert(name.into(), Some(crc32fast::hash(new))),
            None => self.ours.remove(name),
        };
        Ok(kept)
    }

    /// Copies the earlier reports if they have marks that this run would wipe out, as those
    /// of another assignment do. Gives a sentence if so.
    fn keep_other_marks(&self, markbook: &Markbook) -> Result<Option<String>> {
        let old_marks = files::read_text(&self.path.join(MARKS)).unwrap_or_default();
        let Some(example) = first_other_mark(&old_marks, markbook) else {
            return Ok(None);
        };
        let mut copies = Vec::new();
        for name in self.ours.keys().filter(|name| self.path.join(name).is_file()) {
            copies.push((name.clone(), fs_err::read(self.path.join(name))?));
        }
        let folder = files::keep(&self.path.join(KEPT), &copies)?;
        Ok(Some(format!(
            "The earlier reports had other marks, such as {example}, so they are kept in {}.",
            folder.display()
        )))
    }

    fn write_the_ledger(&self) -> Result<()> {
        let checksums: BTreeMap<_, _> =
            self.ours.iter().filter_map(|(name, sum)| Some((name, (*sum)?))).collect();
        files::replace(&self.path.join(CHECKSUMS), serde_json::to_string(&checksums)?)?;
        files::replace(
            &self.path.join(LEDGER),
            self.ours.keys().flat_map(|name| [name, "\n"]).collect::<String>(),
        )
    }
}

fn lock(folder: &Path) -> Result<File> {
    fs_err::create_dir_all(folder)?;
    let file = fs_err::OpenOptions::new().create(true).write(true).open(folder.join(LOCK))?;
    let (file, path) = file.into_parts();
    match FileExt::try_lock(&file) {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!(
            "another mark is using {}, and nothing was changed. If its review is open, finish that or press Ctrl-C in its terminal. Or give -o another place",
            folder.display()
        ),
        Err(TryLockError::Error(error)) => Err(error)
            .with_context(|| format!("cannot lock {}; give -o another place", path.display())),
    }
}

pub fn name_of(import: &Import) -> String {
    match &import.problem {
        Some(problem) => files::portable(&format!("gradebook-{problem}.csv")),
        None => GRADEBOOK.into(),
    }
}

/// Each pupil's name as every system allows a file's. No two are alike in any case, and
/// none is another pupil's own name.
fn file_stems(pupils: &[&str]) -> Vec<String> {
    let own: HashSet<_> = pupils.iter().map(|name| name.to_lowercase()).collect();
    let mut taken = HashSet::new();
    let mut stem = |name: &&str| {
        let stem = files::portable(name);
        let mut candidates = [stem.clone()]
            .into_iter()
            .chain((2_usize..).map(|number| format!("{stem} ({number})")));
        let is_free = |it: &String| {
            (it == name || !own.contains(&it.to_lowercase())) && taken.insert(it.to_lowercase())
        };
        candidates.find(is_free).expect("the numbers never end")
    };
    pupils.iter().map(&mut stem).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_pupil_gets_a_plain_file_name_of_their_own() {
        let pupils = ["ANN", "Ann", "Ann (2)", "a:b", "a_b", "..", "Con"];
        assert_eq!(
            super::file_stems(&pupils),
            ["ANN", "Ann (3)", "Ann (2)", "a_b (2)", "a_b", "_", "Con_"]
        );
    }
}
