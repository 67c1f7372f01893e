//! Tells when an attempt has been saved.

use std::path::{Path, PathBuf};

use anyhow::Result;
use programs::Attempt;

use crate::report::practice::Lesson;

/// The attempt as it was when it was last read.
pub struct Saved {
    pub attempt: Result<Attempt>,
    /// Those whose change may change the attempt.
    paths: Vec<PathBuf>,
    stamps: Vec<u64>,
}

impl Saved {
    pub fn read(lesson: &Lesson, path: &Path) -> Self {
        // A helper that is missing, and then made, changes its folder.
        let mut paths = vec![path.to_path_buf(), Path::new(".").join(path).with_file_name("")];
        let mut stamps = stamps(&paths);
        let attempt = lesson.desk.read_attempt(lesson.problem, path);
        let helpers: Vec<_> =
            attempt.iter().flat_map(|it| &it.files[1..]).map(|file| file.shown.clone()).collect();
        // These were read before they could be stamped, so the first look reads them again.
        stamps.extend(helpers.iter().map(|_| 0));
        paths.extend(helpers);
        Self { attempt, paths, stamps }
    }

    pub fn has_changed(&mut self, lesson: &Lesson, path: &Path) -> bool {
        let now = stamps(&self.paths);
        // In the middle of some saves there is no file.
        if now == self.stamps || !path.exists() {
            return false;
        }
        let was_saved = now[0] != self.stamps[0] && path.is_file();
        let contents = |attempt: &Result<Attempt>| {
            attempt.as_ref().map(|it| files::fingerprint(&it.files)).map_err(ToString::to_string)
        };
        self.stamps = now;
        was_saved
            || contents(&lesson.desk.read_attempt(lesson.problem, path)) != contents(&self.attempt)
    }
}

/// Of a project's folder, that of each of its own files and folders.
fn stamps(paths: &[PathBuf]) -> Vec<u64> {
    let facts = |path: &Path| path.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok();
    let stamp = |(number, path): (usize, &PathBuf)| {
        let inner = if number == 0 { files::entries(path).unwrap_or_default() } else { Vec::new() };
        files::fingerprint((facts(path), inner.iter().map(|it| facts(it)).collect::<Vec<_>>()))
    };
    paths.iter().enumerate().map(stamp).collect()
}
