//! The files that stand for one problem in a kit. Only what the problem needs is taken.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use problems::{Case, DESCRIPTION, Found, OWN_MARK, Problem, secret, statement};

use crate::desk::Desk;

/// What a Kattis package says of itself and of a group of cases.
const SETTINGS: [&str; 4] = ["problem.yaml", ".timelimit", "testdata.yaml", "test_group.yaml"];

/// A part of a kit that is being made.
pub enum Part {
    Copy(PathBuf),
    Text(String),
}

#[derive(Default)]
pub struct Parts {
    /// By their names in the problem's folder.
    pub taken: BTreeMap<String, Part>,
    /// The names of the problem's other files and folders.
    pub left_out: BTreeSet<String>,
}

pub fn of_a_crate(desk: &Desk, problem: &Problem) -> Result<Parts> {
    let (Some(folder), Some(fixtures)) = (&problem.folder, &problem.cases) else {
        bail!("it has no folder");
    };
    let manifest: toml::Table = toml::from_str(&files::read_text(&folder.join("Cargo.toml"))?)?;
    let table = manifest["package"].get("metadata").and_then(|it| it.get("problem")?.as_table());
    let mut description = table.cloned().unwrap_or_default();
    let mut parts = Parts::default();
    for (key, source) in programs(problem) {
        let (name, file) = match desk.helper(source)?.lone_executable() {
            Some(executable) => (format!("{key}{EXE_SUFFIX}"), executable.to_path_buf()),
            None => (files::name(source), source.clone()),
        };
        description.insert(key.into(), name.clone().into());
        parts.taken.insert(name, Part::Copy(file));
    }
    for name in ["README.md", "plain.rs", "src/lib.rs"] {
        if folder.join(name).is_file() {
            parts.taken.insert(name.into(), Part::Copy(folder.join(name)));
        }
    }
    if fixtures.is_dir() {
        let needed = of_the_shown_cases(&desk.cases_in(fixtures)?, &mut description)?;
        parts.take(fixtures, &needed)?;
    }
    parts.describe(&description)
}

/// One of our problems, from a kit to another kit.
pub fn as_they_are(problem: &Problem) -> Result<Parts> {
    let folder = problem.folder.as_ref().context("it has no folder")?;
    let mut parts = Parts::default();
    parts.take(folder, std::slice::from_ref(folder))?;
    Ok(parts)
}

/// A teacher's own problem: its statement, its shown cases, and what judging those needs.
pub fn of_an_own_problem(desk: &Desk, problem: &Problem) -> Result<Parts> {
    let folder = problem.folder.as_ref().context("it has no folder")?;
    let path = folder.join(DESCRIPTION);
    let text = if path.is_file() { files::read_text(&path)? } else { String::new() };
    let mut description: toml::Table = toml::from_str(&text)?;
    description.remove("solution");

    let found = desk.cases_in(folder)?;
    let mut needed = statement::files(folder)?;
    needed.extend(of_the_shown_cases(&found, &mut description)?);
    needed.push(path);
    for validator in found.package.iter().flat_map(|package| &package.validators) {
        needed.extend(desk.files_of_a_helper(validator)?);
    }
    let mut parts = Parts::default();
    for (key, source) in programs(problem).filter(|(key, _)| *key != "solution") {
        let is_inside = files::resolve(source)?.starts_with(files::resolve(folder)?);
        if !is_inside || is_kept_back(problem, folder, source) {
            description.remove(key);
            if key != "generator" {
                let reason = format!("only your teacher has its {key}");
                description.insert("not-judged".into(), reason.into());
            }
        } else if let Some(executable) = desk.helper(source)?.lone_executable() {
            let name = format!("{key}{EXE_SUFFIX}");
            description.insert(key.into(), name.clone().into());
            parts.taken.insert(name, Part::Copy(executable.to_path_buf()));
        } else {
            needed.extend(desk.files_of_a_helper(source)?);
        }
    }
    parts.take(folder, &needed)?;
    let kept_back = parts.taken.keys().filter(|it| is_kept_back(problem, folder, &folder.join(it)));
    for name in kept_back.cloned().collect::<Vec<_>>() {
        parts.taken.remove(&name);
        parts.left_out.insert(name);
    }
    parts.taken.insert(OWN_MARK.into(), Part::Text(String::new()));
    parts.describe(&description)
}

/// Whether it is a secret or the solution, or is a link that leads to one.
fn is_kept_back(problem: &Problem, folder: &Path, file: &Path) -> bool {
    let resolve = |path: &Path| files::resolve(path).unwrap_or_default();
    let (home, target) = (resolve(folder), resolve(file));
    let mut solutions = vec![home.join("submissions")];
    solutions.extend(problem.about.solution.as_deref().map(resolve));
    let names = [name_below(folder, file), name_below(&home, &target)];
    solutions.iter().any(|solution| target.starts_with(solution))
        || names.iter().flatten().any(|name| secret::is_secret(name))
}

/// Their files. The description is told how many other cases there are.
fn of_the_shown_cases(found: &Found, description: &mut toml::Table) -> Result<Vec<PathBuf>> {
    let (hidden, shown): (Vec<_>, Vec<_>) = found.cases.iter().partition(|case| case.is_secret());
    if !hidden.is_empty() {
        description.insert("missing-cases".into(), i64::try_from(hidden.len())?.into());
    }
    let content = |case: &Case| fs_err::read(&case.input).map(files::fingerprint);
    let hidden_inputs = hidden.into_iter().map(content).collect::<Result<BTreeSet<_>, _>>()?;
    let mut needed = Vec::new();
    for case in shown {
        let may_be_a_backup = case.name.contains('/') && !case.is_sample();
        if may_be_a_backup && hidden_inputs.contains(&content(case)?) {
            continue;
        }
        needed.extend(case.files.iter().cloned());
        needed.extend(
            case.arguments
                .iter()
                .flatten()
                .map(|it| case.input.with_file_name(it))
                .filter(|it| it.is_file()),
        );
        needed.extend(case.extras.files.clone());
        if found.package.is_some() {
            needed.push(case.input.with_extension("yaml"));
            for folder in case.input.ancestors().skip(1) {
                needed.extend(SETTINGS.map(|name| folder.join(name)));
            }
        }
    }
    Ok(needed)
}

impl Parts {
    /// Takes those of the files and folders that are in `folder`, and names the rest of it.
    fn take(&mut self, folder: &Path, needed: &[PathBuf]) -> Result<()> {
        let needed: BTreeSet<_> = needed.iter().map(|path| files::normal(path)).collect();
        for path in &needed {
            for file in files::below(path)?.into_iter().filter(|file| file.is_file()) {
                if let Some(name) = name_below(&files::normal(folder), &file) {
                    self.taken.entry(name).or_insert(Part::Copy(file));
                }
            }
        }
        for name in files::below(folder)?.iter().filter_map(|file| name_below(folder, file)) {
            // A folder of which nothing is taken is named once.
            let mut starts = name.match_indices('/').map(|(end, _)| &name[..=end]).chain([&*name]);
            self.left_out.extend(starts.find(|start| !self.has_any_of(start)).map(String::from));
        }
        Ok(())
    }

    /// A folder's name ends in `/`.
    fn has_any_of(&self, name: &str) -> bool {
        let next = self.taken.range(name.to_string()..).next();
        next.is_some_and(|(own, _)| own == name || (name.ends_with('/') && own.starts_with(name)))
    }

    fn describe(mut self, description: &toml::Table) -> Result<Self> {
        self.taken.insert(DESCRIPTION.into(), Part::Text(toml::to_string(description)?));
        Ok(self)
    }
}

/// With `/` between its parts.
pub fn name_below(folder: &Path, file: &Path) -> Option<String> {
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
