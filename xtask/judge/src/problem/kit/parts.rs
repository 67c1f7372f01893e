//! The files that stand for one problem in a kit.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::problem::catalog::OWN_MARK;
use crate::problem::{DESCRIPTION, Problem};
use crate::{Judge, files, secret};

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
    let inner = |path: PathBuf| Some((name_below(cases, &path)?, path));
    let copies = texts.into_iter().chain(files::below(cases)?.into_iter().filter_map(inner));
    parts.extend(
        copies.filter(|(_, path)| path.is_file()).map(|(name, path)| (name, Part::Copy(path))),
    );
    Ok(parts)
}

/// One of our problems, from a kit to another kit.
pub fn as_they_are(problem: &Problem) -> Result<Vec<(String, Part)>> {
    let folder = problem.folder.as_ref().context("it has no folder")?;
    let part = |file: PathBuf| Some((name_below(folder, &file)?, Part::Copy(file)));
    Ok(files::below(folder)?.into_iter().filter_map(part).collect())
}

/// A teacher's own problem, without its secrets and without any solution.
pub fn of_an_own_problem(judge: &Judge, problem: &Problem) -> Result<Vec<(String, Part)>> {
    let folder = problem.folder.as_ref().context("it has no folder")?;
    let path = folder.join(DESCRIPTION);
    let text = if path.is_file() { files::read_text(&path)? } else { String::new() };
    let mut description: toml::Table = toml::from_str(&text)?;
    description.remove("solution");

    let solution = problem.about.solution.as_deref().map(files::resolve).transpose()?;
    let home = files::resolve(folder)?;
    let is_kept_back = |file: &Path| {
        // A link may lead to a secret, or out of the problem's folder.
        let target = files::resolve(file).unwrap_or_default();
        let is_a_solution = solution.as_ref().is_some_and(|it| target.starts_with(it))
            || target.starts_with(home.join("submissions"));
        let names = [name_below(folder, file), name_below(&home, &target)];
        is_a_solution || names.iter().flatten().any(|name| secret::is_secret(name))
    };
    let mut parts = vec![(OWN_MARK.to_string(), Part::Text(String::new()))];
    for (key, source) in programs(problem).filter(|(key, _)| *key != "solution") {
        if is_kept_back(source) || !files::resolve(source)?.starts_with(&home) {
            description.remove(key);
            if key != "generator" {
                description
                    .insert("not-judged".into(), format!("only your teacher has its {key}").into());
            }
        } else if let Some(executable) = judge.helper(source)?.lone_executable() {
            let name = format!("{key}{EXE_SUFFIX}");
            description.insert(key.into(), name.clone().into());
            parts.push((name, Part::Copy(executable.to_path_buf())));
        }
    }
    let copies = files::below(folder)?.into_iter().filter(|it| it.is_file() && !is_kept_back(it));
    parts.extend(copies.filter_map(|file| Some((name_below(folder, &file)?, Part::Copy(file)))));
    // A later part replaces an earlier one of the same name.
    parts.push((DESCRIPTION.into(), Part::Text(toml::to_string(&description)?)));
    Ok(parts)
}

/// With `/` between its parts.
fn name_below(folder: &Path, file: &Path) -> Option<String> {
    Some(file.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))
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
