//! Finished builds, by all that went into them.
//!
//! A build is made from copies in a folder of its own, and never changed. A small file
//! named for its key then points to it. So checks can run at once, and a file that is
//! saved during a build is another key.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use tempfile::TempDir;

/// A build that nobody has asked for in this long is removed.
const MAX_AGE: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub struct Cache {
    pub folder: PathBuf,
    pub key: u64,
}

impl Cache {
    /// The build's folder, and the compiler's warnings.
    pub fn find(&self) -> Option<(PathBuf, String)> {
        let text = fs::read_to_string(self.pointer()).ok()?;
        let _ = File::options()
            .append(true)
            .open(self.pointer())
            .and_then(|it| it.set_modified(SystemTime::now()));
        let (name, warnings) = text.split_once('\n')?;
        Some((self.folder.join(name), warnings.to_string())).filter(|(build, _)| build.is_dir())
    }

    /// Removed again, unless it is kept.
    pub fn new_build(&self) -> Result<TempDir> {
        fs_err::create_dir_all(&self.folder)?;
        Ok(TempDir::with_prefix_in(format!("{:016x}-", self.key), &self.folder)?)
    }

    pub fn keep(&self, build: TempDir, warnings: &str) -> Result<()> {
        // Windows may refuse while another check reads the pointer, which then serves as well.
        let _ =
            files::replace(&self.pointer(), format!("{}\n{warnings}", files::name(&build.keep())));
        if self.key.is_multiple_of(16) {
            self.remove_old_builds()?;
        }
        Ok(())
    }

    fn pointer(&self) -> PathBuf {
        self.folder.join(format!("{:016x}.txt", self.key))
    }

    fn remove_old_builds(&self) -> Result<()> {
        let is_recent = |path: &Path| {
            let changed = fs::metadata(path).and_then(|file| file.modified());
            changed.is_ok_and(|time| time.elapsed().unwrap_or_default() < MAX_AGE)
        };
        for path in files::entries(&self.folder)? {
            let key: String = files::name(&path).chars().take(16).collect();
            if !is_recent(&path) && !is_recent(&self.folder.join(key + ".txt")) {
                let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
            }
        }
        Ok(())
    }
}
