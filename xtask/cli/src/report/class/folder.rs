//! The folder that `mark` writes. It replaces only what it wrote itself.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use judge::class::Marks;
use judge::class::download::{Pupil, Who};
use judge::{archive, files};

use super::page;
use crate::report::markup;

/// Lists the files that are ours, one a line.
const LEDGER: &str = ".marked";
const FEEDBACK: &str = "feedback";
const ZIP: &str = "feedback.zip";
const GRADEBOOK: &str = "gradebook.csv";

pub struct Folder {
    path: PathBuf,
    /// From an earlier run.
    written: Vec<String>,
    /// Those at its top that this run writes.
    pub names: Vec<&'static str>,
    /// One for each pupil, in the class's order.
    feedback: Vec<String>,
}

impl Folder {
    /// Refuses a folder in which a file of someone else's would be replaced.
    pub fn open(path: &Path, pupils: &[Pupil], has_a_gradebook: bool) -> Result<Self> {
        let ledger = files::read_text(&path.join(LEDGER)).unwrap_or_default();
        let is_a_download = pupils.iter().any(|pupil| !matches!(pupil.who, Who::ByName(_)));
        let extras = [is_a_download.then_some(ZIP), has_a_gradebook.then_some(GRADEBOOK)];
        let stems = file_stems(&pupils.iter().map(|pupil| pupil.name.as_str()).collect::<Vec<_>>());
        let folder = Self {
            path: path.to_path_buf(),
            written: ledger.lines().map(String::from).collect(),
            names: ["marks.csv", "index.html", "class.html"]
                .into_iter()
                .chain(extras.into_iter().flatten())
                .collect(),
            feedback: stems.iter().map(|stem| format!("{FEEDBACK}/{stem}.txt")).collect(),
        };
        let feedback = path.join(FEEDBACK);
        ensure!(!feedback.is_symlink(), "{} is a link; give -o another place", feedback.display());
        for name in folder
            .all_names()
            .into_iter()
            .filter(|name| !folder.written.iter().any(|it| it == name))
        {
            let file = path.join(name);
            ensure!(
                file.symlink_metadata().is_err(),
                "{} was not written by mark; move it, or give -o another place",
                file.display()
            );
        }
        fs_err::create_dir_all(&feedback)?;
        Ok(folder)
    }

    /// Each file appears whole or not at all. What an earlier run wrote, and this one
    /// does not, is removed, since it holds old marks.
    pub fn write(
        &self,
        marks: &Marks,
        puzzles: &[String],
        gradebook: Option<Vec<u8>>,
    ) -> Result<()> {
        let names = self.all_names();
        let feedback = files::entries(&self.path.join(FEEDBACK))?;
        let old = feedback
            .iter()
            .map(|file| format!("{FEEDBACK}/{}", files::name(file)))
            .chain([ZIP.into(), GRADEBOOK.into()]);
        for name in
            old.filter(|name| self.written.contains(name) && !names.contains(&name.as_str()))
        {
            let file = self.path.join(name);
            if file.exists() {
                fs_err::remove_file(file)?;
            }
        }
        let write = |name: &str, bytes: Vec<u8>| files::replace(&self.path.join(name), bytes);
        write(LEDGER, (names.join("\n") + "\n").into())?;
        let mut returned = Vec::new();
        for (name, record) in self.feedback.iter().zip(&marks.records) {
            let text = super::feedback(marks, record);
            returned.extend(to_return(&record.pupil, &text)?);
            write(name, text.into())?;
        }
        if self.names.contains(&ZIP) {
            write(ZIP, archive::pack(&returned)?)?;
        }
        if let Some(bytes) = gradebook {
            write(GRADEBOOK, bytes)?;
        }
        write("class.html", page::for_the_class(marks).into())?;
        write("index.html", page::for_the_teacher(marks, puzzles).into())?;
        write("marks.csv", super::csv(marks).into())
    }

    fn all_names(&self) -> Vec<&str> {
        self.names.iter().copied().chain(self.feedback.iter().map(String::as_str)).collect()
    }
}

/// The feedback as a file with a name that Moodle or Canvas takes back.
fn to_return(pupil: &Pupil, text: &str) -> Result<Option<(String, Vec<u8>)>> {
    // Canvas knows a file by its downloaded name, so one that holds text is the best to take.
    let is_binary = |name: &&String| {
        ["zip", "ipynb", "docx", "pdf", "png", "jpg"]
            .contains(&files::extension(Path::new(name)).as_str())
    };
    let Some(name) = pupil.downloaded_as.iter().min_by_key(is_binary) else {
        return Ok(None);
    };
    Ok(match (&pupil.who, name.split_once("_assignsubmission_")) {
        (Who::Moodle { .. }, Some((prefix, rest))) => {
            // Before version 4.1, a folder's name ends in an underscore.
            let end = if rest.ends_with('_') { "_" } else { "" };
            Some((format!("{prefix}_assignsubmission_file{end}/feedback.txt"), text.into()))
        }
        (Who::Canvas { .. }, _) => Some((
            name.clone(),
            match files::extension(Path::new(name)).as_str() {
                "zip" => archive::pack(&[("feedback.txt".into(), text.into())])?,
                "html" => format!("<meta charset=\"utf-8\"><pre>{}</pre>", markup(text)).into(),
                _ => text.into(),
            },
        )),
        _ => None,
    })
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
