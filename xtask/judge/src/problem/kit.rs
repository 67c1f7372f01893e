//! The kit: the judge, and every problem with its programs built, for a machine with
//! no Rust. Its problems are folders like those in `mine/problems`.

mod parts;

use std::collections::BTreeMap;
use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::catalog::{Catalog, Home};
use crate::{Judge, files};
use parts::Part;

/// Lists every part of a kit with its checksum.
pub const INDEX: &str = "kit.json";
pub const PROGRAM: &str = "judge";

/// So many folders lead from `mine` down to `mine/problems/NAME/secret`.
const MINES_DEPTH: usize = 4;

type Index = BTreeMap<String, u32>;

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
        catalog.add_folders(&root.join("problems"), true)?;
        // The teacher's own copy of a problem has the hidden cases too.
        catalog.problems.retain(|it| it.is_ours || !mine.join("problems").join(&it.name).is_dir());
        catalog.add_folders(&mine.join("problems"), false)?;
        Ok(catalog)
    }
}

/// Writes a kit round the judge that `build` gives. Only what an earlier kit put in
/// `folder`, and nobody has changed since, is replaced. Gives its size in bytes.
pub(crate) fn make_kit(
    judge: &Judge,
    folder: &Path,
    build: impl FnOnce() -> Result<PathBuf>,
) -> Result<u64> {
    judge.catalog.refuse_hand_written(folder)?;
    let old = index(folder).unwrap_or_default();
    let program = format!("{PROGRAM}{EXE_SUFFIX}");
    let is_ours = |name: &str| {
        fs_err::read(folder.join(name)).is_ok_and(|it| old.get(name) == Some(&crc32fast::hash(&it)))
    };
    let require_free = |name: &str| {
        let path = folder.join(name);
        let has_a_link = path.ancestors().take_while(|it| *it != folder).any(Path::is_symlink);
        let is_free =
            !has_a_link && (!path.exists() || is_ours(name) || (name == INDEX && !old.is_empty()));
        ensure!(
            is_free,
            "{} was not made by dist, or was changed since; move it, or give -o another place",
            path.display()
        );
        Ok(())
    };
    require_free(INDEX).and(require_free(&program))?;

    let mut parts = all_the_problems(judge)?;
    parts.keys().try_for_each(|name| require_free(name))?;
    parts.insert(program, Part::Copy(build()?));
    judge.cancel.go_on()?;

    for name in old
        .keys()
        .filter(|name| is_ours(name) && name.split('/').all(|part| files::portable(part) == part))
    {
        fs_err::remove_file(folder.join(name))?;
        let _ = std::fs::remove_dir(folder.join(name).with_file_name(""));
    }
    let (mut index, mut size) = (Index::new(), 0);
    for (name, part) in parts {
        let path = folder.join(&name);
        let bytes = match &part {
            Part::Copy(source) => fs_err::read(source)?,
            Part::Text(text) => text.clone().into(),
        };
        files::create(&path, &bytes)?;
        if let Part::Copy(source) = part {
            fs_err::set_permissions(path, fs_err::metadata(source)?.permissions())?;
        }
        size += bytes.len() as u64;
        index.insert(name, crc32fast::hash(&bytes));
    }
    files::replace(&folder.join(INDEX), serde_json::to_string_pretty(&index)?)?;
    Ok(size)
}

/// Ours and the teacher's own, with each part under its name in the kit.
fn all_the_problems(judge: &Judge) -> Result<BTreeMap<String, Part>> {
    let catalog = &judge.catalog;
    let ours = catalog.solved_by_us()?;
    let is_a_checkout = matches!(catalog.home, Home::Checkout(_));
    if is_a_checkout {
        let programs = ours.iter().flat_map(|problem| parts::programs(problem));
        judge.cargo_build(&programs.map(|(_, path)| path.clone()).collect::<Vec<_>>())?;
    }
    let mut all = BTreeMap::new();
    for problem in ours.into_iter().chain(catalog.problems.iter().filter(|it| !it.is_ours)) {
        let parts = match (problem.is_ours, is_a_checkout) {
            (true, true) => parts::of_a_crate(judge, problem),
            (true, false) => parts::as_they_are(problem),
            (false, _) => parts::of_an_own_problem(judge, problem),
        };
        let parts = parts.with_context(|| format!("cannot put {} in the kit", problem.name))?;
        all.extend(
            parts
                .into_iter()
                .map(|(name, part)| (format!("problems/{}/{name}", problem.name), part)),
        );
    }
    Ok(all)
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

fn index(root: &Path) -> Option<Index> {
    serde_json::from_slice(&std::fs::read(root.join(INDEX)).ok()?)
        .ok()
        .filter(|index: &Index| !index.is_empty())
}
