//! Finds the cases in a folder, and refuses a folder that could pass by accident.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::catalog::workspace::Workspace;

/// The extensions of a case's files.
pub const EXTENSIONS: [&str; 5] = ["in", "out", "ans", "err", "args"];

pub struct Case {
    /// The path below the problem's folder, without an extension.
    pub name: String,
    pub input: PathBuf,
    pub stdout: Option<PathBuf>,
    pub stderr: Option<PathBuf>,
    pub arguments: Option<Vec<String>>,
}

impl Case {
    /// Whether an online judge could send this case.
    pub fn is_clean(&self) -> bool {
        !self.stem().starts_with("lenient-") && self.arguments.is_none() && self.stderr.is_none()
    }

    /// Whether this is `sample-N`, whose answer comes from a statement.
    pub fn is_sample(&self) -> bool {
        self.stem().strip_prefix("sample-").is_some_and(|number| number.parse::<u32>().is_ok())
    }

    pub fn has_expectation(&self) -> bool {
        self.stdout.is_some() || self.stderr.is_some()
    }

    fn stem(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}

/// The cases in `folder` and below it, in order of name.
pub fn cases(folder: &Path) -> Result<Vec<Case>> {
    let mut files = Files::new();
    collect(folder, "", &mut files)?;
    files.into_iter().map(|(name, files)| case(name, files)).collect()
}

/// The cases in the problem's own folder, which may not exist yet.
pub fn own_cases(workspace: &Workspace, problem: &str) -> Result<Vec<Case>> {
    let folder = workspace.fixtures().join(problem);
    if folder.exists() { cases(&folder) } else { Ok(Vec::new()) }
}

/// Refuses cases in `fixtures/` that no problem would ever run.
pub fn refuse_strays(workspace: &Workspace) -> Result<()> {
    if !workspace.fixtures().exists() {
        return Ok(());
    }
    for (name, path) in entries(&workspace.fixtures())? {
        if path.is_dir() {
            let is_known = workspace.problem(&name).is_ok();
            ensure!(
                is_known,
                "fixtures/{name} belongs to no problem; {}",
                workspace.suggestion(&name)
            );
        } else {
            ensure!(split(&name).is_none(), "fixtures/{name} is in no problem's folder");
        }
    }
    Ok(())
}

/// By case name: each file with its extension.
type Files = BTreeMap<String, Vec<(&'static str, PathBuf)>>;

fn collect(folder: &Path, prefix: &str, files: &mut Files) -> Result<()> {
    for (name, path) in entries(folder)? {
        if let Some((stem, extension)) = split(&name) {
            files.entry(format!("{prefix}{stem}")).or_default().push((extension, path));
        } else if path.is_dir() {
            collect(&path, &format!("{prefix}{name}/"), files)?;
        }
    }
    Ok(())
}

fn case(name: String, files: Vec<(&str, PathBuf)>) -> Result<Case> {
    let (mut input, mut stdout, mut stderr, mut arguments) = (None, None, None, None);
    for (extension, path) in files {
        let slot = match extension {
            "in" => &mut input,
            "err" => &mut stderr,
            "args" => &mut arguments,
            _ => &mut stdout,
        };
        if let Some(twin) = slot.replace(path.clone()) {
            bail!("{} and {} do the same job; remove one", twin.display(), path.display());
        }
    }
    let Some(input) = input else {
        let orphan = stdout.or(stderr).or(arguments).unwrap_or_default();
        bail!("{} has no input; add {name}.in or remove it", orphan.display());
    };
    let arguments = arguments.as_deref().map(read_arguments).transpose()?;
    Ok(Case { name, input, stdout, stderr, arguments })
}

fn read_arguments(path: &Path) -> Result<Vec<String>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    Ok(lines.filter(|line| !line.is_empty()).map(String::from).collect())
}

/// A file's case and extension, if it is part of a case.
fn split(file_name: &str) -> Option<(&str, &'static str)> {
    let (stem, extension) = file_name.rsplit_once('.')?;
    Some((stem, EXTENSIONS.into_iter().find(|known| known.eq_ignore_ascii_case(extension))?))
}

/// Names and paths, but not hidden ones such as the `._x.in` that macOS adds.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            found.push((name, entry.path()));
        }
    }
    Ok(found)
}
