//! The folder that `mark` writes. It replaces only what it wrote itself.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::files;

/// Lists the files that are ours, one a line.
const LEDGER: &str = ".marked";
const FEEDBACK: &str = "feedback";
const MARKS: &str = "marks.csv";
const PAGE: &str = "index.html";

/// Windows keeps these names for devices, and a digit may follow the last two.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

pub struct Folder {
    path: PathBuf,
    /// From an earlier run.
    written: Vec<String>,
    /// One for each pupil, in the class's order.
    feedback: Vec<String>,
}

impl Folder {
    /// Refuses a folder in which a file of someone else's would be replaced.
    pub fn open<'a>(path: &Path, pupils: impl Iterator<Item = &'a str>) -> Result<Self> {
        let ledger = fs::read_to_string(path.join(LEDGER)).unwrap_or_default();
        let mut taken = HashSet::new();
        let folder = Self {
            path: path.to_path_buf(),
            written: ledger.lines().map(String::from).collect(),
            feedback: pupils
                .map(|pupil| format!("{FEEDBACK}/{}.txt", file_stem(pupil, &mut taken)))
                .collect(),
        };
        let feedback = path.join(FEEDBACK);
        ensure!(!feedback.is_symlink(), "{} is a link; give -o another place", feedback.display());
        for name in folder.names().filter(|name| !folder.written.contains(name)) {
            let file = path.join(name);
            ensure!(
                fs::symlink_metadata(&file).is_err(),
                "{} was not written by mark; move it, or give -o another place",
                file.display()
            );
        }
        fs_err::create_dir_all(&feedback)?;
        Ok(folder)
    }

    /// Each file appears whole or not at all.
    pub fn write(&self, marks: &super::ClassReport, puzzles: &[String]) -> Result<()> {
        let names: Vec<_> = self.names().collect();
        for file in files::entries(&self.path.join(FEEDBACK))? {
            let name = format!("{FEEDBACK}/{}", files::name(&file));
            if self.written.contains(&name) && !names.contains(&name) {
                fs_err::remove_file(&file)?;
            }
        }
        files::replace(&self.path.join(LEDGER), names.join("\n") + "\n")?;
        for (name, record) in self.feedback.iter().zip(&marks.pupils) {
            files::replace(&self.path.join(name), marks.feedback(record))?;
        }
        files::replace(&self.path.join(PAGE), marks.page(puzzles))?;
        files::replace(&self.path.join(MARKS), marks.csv())
    }

    fn names(&self) -> impl Iterator<Item = String> {
        [MARKS, PAGE].map(String::from).into_iter().chain(self.feedback.iter().cloned())
    }
}

/// The pupil's name as every system allows a file's, and unlike those `taken` in any case.
fn file_stem(pupil: &str, taken: &mut HashSet<String>) -> String {
    let is_unfit = |symbol: char| symbol.is_control() || r#"/\:*?"<>|"#.contains(symbol);
    let mut stem = pupil.replace(is_unfit, "_").trim_matches(['.', ' ']).to_string();
    while stem.len() > 200 {
        stem.pop();
    }
    if stem.is_empty() || DEVICES.contains(&stem.to_lowercase().trim_end_matches(char::is_numeric))
    {
        stem.push('_');
    }
    let mut candidates =
        [stem.clone()].into_iter().chain((2_usize..).map(|number| format!("{stem} ({number})")));
    candidates
        .find(|candidate| taken.insert(candidate.to_lowercase()))
        .expect("the numbers never end")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pupil_gets_a_plain_file_name_of_their_own() {
        let mut taken = HashSet::new();
        let pupils = ["Zoë", "zoë", "..", r"..\up", "a\nb", "<a>", "Con", &"é".repeat(200)];
        let stems = ["Zoë", "zoë (2)", "_", "_up", "a_b", "_a_", "Con_", &"é".repeat(100)];
        assert_eq!(pupils.map(|pupil| file_stem(pupil, &mut taken)), stems);
    }
}
