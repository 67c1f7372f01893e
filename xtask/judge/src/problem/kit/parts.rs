//! The files that stand for one problem in a kit.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::problem::{DESCRIPTION, Problem};
use crate::{Judge, files};

/// A part of a kit that is being made.
pub enum Part {
    Copy(PathBuf),
    Text(String),
}

pub fn of_a_crate(judge: &Judge, problem: &Problem) -> Result<Vec<(String, Part)>> {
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
pub fn programs(Problem { about, .. }: &Problem) -> impl Iterator<Item = (&'static str, &PathBuf)> {
    let all = [
        ("solution", &about.solution),
        ("generator", &about.generator),
        ("checker", &about.checker),
        ("note-checker", &about.note_checker),
        ("interactor", &about.interactor),
    ];
    all.into_iter().filter_map(|(key, path)| Some((key, path.as_ref()?)))
}
