//! Finished builds, kept until anything that went into them changes.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::files;

/// Written last, so a folder that has one is a whole build.
const STAMP: &str = "stamp.json";

/// Where a compiler lists the files that it read, in Make's format.
const DEPENDENCIES: &str = "deps.d";

/// The builds of one source file.
pub struct Cache {
    folder: PathBuf,
    /// Of the source, the language and the compiler.
    key: u64,
}

#[derive(Deserialize, Serialize)]
struct Stamp {
    key: u64,
    /// Headers and modules, by their contents.
    included: Vec<(PathBuf, u64)>,
}

impl Cache {
    pub fn new(builds: &Path, source: &Path, ingredients: impl Hash) -> Self {
        Self {
            folder: builds.join(format!("{:016x}", fingerprint(source))),
            key: fingerprint(ingredients),
        }
    }

    pub fn fresh_build(&self) -> Option<PathBuf> {
        let is_fresh = |stamp: &Stamp| {
            stamp.key == self.key
                && stamp.included.iter().all(|(path, then)| contents(path) == *then)
        };
        self.builds().find(|(_, stamp)| is_fresh(stamp)).map(|(build, _)| build)
    }

    /// Removed again, unless it is kept.
    pub fn new_build(&self) -> Result<TempDir> {
        fs_err::create_dir_all(&self.folder)?;
        TempDir::with_prefix_in("build-", &self.folder)
            .with_context(|| files::cannot("write", &self.folder))
    }

    /// Keeps `build` in place of the stale ones.
    pub fn keep(&self, build: TempDir) -> Result<()> {
        let fresh = self.fresh_build();
        for (stale, _) in self.builds().filter(|(old, _)| Some(old) != fresh.as_ref()) {
            let _ = fs::remove_dir_all(stale);
        }
        let rules = fs::read_to_string(build.path().join(DEPENDENCIES)).unwrap_or_default();
        let paths = prerequisites(&rules).into_iter().map(|path| build.path().join(path));
        let included = paths.map(|path| (path.clone(), contents(&path))).collect();
        // A path that JSON cannot hold only means that the build is not found again.
        let stamp = serde_json::to_vec(&Stamp { key: self.key, included }).unwrap_or_default();
        files::replace(&build.keep().join(STAMP), stamp)
    }

    fn builds(&self) -> impl Iterator<Item = (PathBuf, Stamp)> {
        files::entries(&self.folder).into_iter().flatten().filter_map(|build| {
            let stamp = serde_json::from_slice(&fs::read(build.join(STAMP)).ok()?).ok()?;
            Some((build, stamp))
        })
    }
}

/// The same from run to run of one build of xtask.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn contents(path: &Path) -> u64 {
    fingerprint(fs::read(path).ok())
}

/// The files that the first rule depends on.
fn prerequisites(rules: &str) -> Vec<String> {
    let rules = rules.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#");
    let (_, list) = rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    list.split_whitespace().map(|path| path.replace('\0', " ").replace("$$", "$")).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn make_rules_may_wrap_and_escape() {
        let rules = "out: /a\\ b/main.c \\\n C:\\x.h $$y\\#.h\n\nother: z\n";
        assert_eq!(super::prerequisites(rules), ["/a b/main.c", "C:\\x.h", "$y#.h"]);
    }
}
