//! The kit: the judge, and every problem with its programs built, for a machine with
//! no Rust. Its problems are folders like those in `mine/problems`.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::catalog::{Catalog, Home};

/// Lists every part of a kit with its checksum.
pub const INDEX: &str = "kit.json";
pub const PROGRAM: &str = "judge";
pub const PROBLEMS: &str = "problems";

/// So many folders lead from `mine` down to `mine/problems/NAME/secret`.
const MINES_DEPTH: usize = 4;

pub type Index = BTreeMap<String, u32>;

impl Catalog {
    /// That of the kit in `root`, once every part of it is seen to be whole.
    pub fn of_kit(root: &Path, here: &Path, command: String) -> Result<Self> {
        const REMEDY: &str = "so nothing can be judged; copy the judge's folder again";
        let index = index(root).with_context(|| {
            format!("{} is missing or damaged, {REMEDY}", root.join(INDEX).display())
        })?;
        for (name, sum) in index.iter().filter(|(name, _)| name.contains('/')) {
            let path = root.join(name);
            let bytes = std::fs::read(&path)
                .with_context(|| format!("{} is missing, {REMEDY}", path.display()))?;
            ensure!(crc32fast::hash(&bytes) == *sum, "{} is damaged, {REMEDY}", path.display());
        }
        // A learner may well start the judge from inside their own folder.
        let around = here.ancestors().take(MINES_DEPTH).find(|folder| folder.ends_with("mine"));
        let mine = match around {
            Some(around) if !here.join("mine").is_dir() => around.to_path_buf(),
            _ => here.join("mine"),
        };
        let home = if mine.is_dir() && !files::resolve(&mine)?.starts_with(files::resolve(root)?) {
            Home::Kit(mine.join(".cache"), None)
        } else if let Some(cache) = users_cache() {
            Home::Kit(cache, None)
        } else {
            let cache = files::temporary_folder()?;
            Home::Kit(cache.path().into(), Some(cache))
        };
        let mut catalog = Self::empty(root, home, mine.clone(), command);
        catalog.add_folders(&root.join(PROBLEMS), true)?;
        // The teacher's own copy of a problem has the hidden cases too.
        catalog.problems.retain(|it| it.is_ours || !mine.join("problems").join(&it.name).is_dir());
        catalog.add_folders(&mine.join("problems"), false)?;
        Ok(catalog)
    }
}

/// A folder of ours in the place that the system has for the user's caches.
fn users_cache() -> Option<PathBuf> {
    let caches = env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" });
    let caches = caches
        .map(PathBuf::from)
        .or_else(|| Some(PathBuf::from(env::var_os("HOME")?).join(".cache")));
    let ours = caches.filter(|it| it.is_absolute())?.join("exercises-judge");
    fs_err::create_dir_all(&ours).is_ok().then_some(ours)
}

/// `None` unless this folder holds a kit.
pub fn index(root: &Path) -> Option<Index> {
    serde_json::from_slice(&std::fs::read(root.join(INDEX)).ok()?)
        .ok()
        .filter(|index: &Index| !index.is_empty())
}
