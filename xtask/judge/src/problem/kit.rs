//! The kit: the judge, and every problem with its programs built, for a machine with
//! no Rust. Its problems are folders like those in `mine/problems`.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::catalog::{Catalog, Home};
use super::{DESCRIPTION, Problem};
use crate::{Judge, files};

/// Lists every part of a kit with its checksum.
pub const INDEX: &str = "kit.json";
pub const PROGRAM: &str = "judge";

type Index = BTreeMap<String, u32>;

/// A part of a kit that is being made.
enum Part {
    Copy(PathBuf),
    Text(String),
}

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
        let mine = here.join("mine");
        let home = if mine.is_dir() && !files::resolve(&mine)?.starts_with(files::resolve(root)?) {
            Home::Kit(mine.join(".cache"), None)
        } else {
            let cache = files::temporary_folder()?;
            Home::Kit(cache.path().into(), Some(cache))
        };
        let mut catalog = Self::empty(root, home, mine.clone(), command);
        catalog.add_folders(&root.join("problems"), true)?;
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

    let problems = judge.catalog.solved_by_us()?;
    let programs =
        problems.iter().flat_map(|problem| programs(problem)).map(|(_, path)| path.clone());
    judge.cargo_build(&programs.collect::<Vec<_>>())?;
    let mut parts = BTreeMap::new();
    for problem in problems {
        let own = parts_of(judge, problem)
            .with_context(|| format!("cannot put {} in the kit", problem.name))?;
        parts.extend(
            own.into_iter().map(|(name, part)| (format!("problems/{}/{name}", problem.name), part)),
        );
    }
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

fn parts_of(judge: &Judge, problem: &Problem) -> Result<Vec<(String, Part)>> {
    let (Some(folder), Some(cases)) = (&problem.folder, &problem.cases) else {
        bail!("it has no folder");
    };
    let manifest: toml::Table = toml::from_str(&files::read_text(&folder.join("Cargo.toml"))?)?;
    let table = manifest["package"].get("metadata").and_then(|it| it.get("problem")?.as_table());
    let mut description = table.cloned().unwrap_or_default();
    let mut parts = Vec::new();
    for (key, source) in programs(problem) {
        let (name, file) = match judge.helper(source)?.lone_executable() {
            Some(executable) => (format!("{key}{EXE_SUFFIX}"), executable.to_path_buf()),
            None => (files::name(source), source.clone()),
        };
        description.insert(key.into(), name.clone().into());
        parts.push((name, Part::Copy(file)));
    }
    parts.push((DESCRIPTION.into(), Part::Text(toml::to_string(&description)?)));
    let texts =
        ["README.md", "plain.rs", "src/lib.rs"].map(|name| (name.to_string(), folder.join(name)));
    let inner =
        |path: PathBuf| Some((path.strip_prefix(cases).ok()?.to_str()?.replace('\\', "/"), path));
    let copies = texts.into_iter().chain(files::below(cases)?.into_iter().filter_map(inner));
    parts.extend(
        copies.filter(|(_, path)| path.is_file()).map(|(name, path)| (name, Part::Copy(path))),
    );
    Ok(parts)
}

/// Each with its key in the description.
fn programs(Problem { about, .. }: &Problem) -> impl Iterator<Item = (&'static str, &PathBuf)> {
    let all = [
        ("solution", &about.solution),
        ("generator", &about.generator),
        ("checker", &about.checker),
        ("note-checker", &about.note_checker),
        ("interactor", &about.interactor),
    ];
    all.into_iter().filter_map(|(key, path)| Some((key, path.as_ref()?)))
}

fn index(root: &Path) -> Option<Index> {
    serde_json::from_slice(&std::fs::read(root.join(INDEX)).ok()?)
        .ok()
        .filter(|index: &Index| !index.is_empty())
}
