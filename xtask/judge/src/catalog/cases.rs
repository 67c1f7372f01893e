//! Finds the cases in a folder, and refuses a folder that could pass by accident.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::layout::{self, Meaning, Role};
use super::workspace::Workspace;
use crate::process::stop;
use crate::{files, terminal};

/// The folders of a Kattis package whose data tests the package, not a solution.
const NOT_FOR_SOLUTIONS: [&str; 4] =
    ["invalid_input", "invalid_answer", "invalid_output", "valid_output"];

#[derive(Default)]
pub struct Case {
    /// The path below the problem's folder, without an extension.
    pub name: String,
    pub input: PathBuf,
    pub stdout: Option<PathBuf>,
    pub stderr: Option<PathBuf>,
    pub arguments: Option<Vec<String>>,
    pub hint: Option<String>,
}

impl Case {
    /// Whether an online judge could send this case.
    pub fn is_clean(&self) -> bool {
        !self.stem().starts_with("lenient-") && self.arguments.is_none() && self.stderr.is_none()
    }

    /// Whether this is `sample-N`, whose answer comes from a statement.
    pub fn is_our_sample(&self) -> bool {
        self.stem().strip_prefix("sample-").is_some_and(|number| number.parse::<u32>().is_ok())
    }

    /// Whether this is a sample by our own or another judge's naming.
    pub fn is_sample(&self) -> bool {
        self.name.contains("sample") || self.name.contains(".000.")
    }

    pub fn has_expectation(&self) -> bool {
        self.stdout.is_some() || self.stderr.is_some()
    }

    pub fn size(&self) -> u64 {
        fs::metadata(&self.input).map_or(0, |metadata| metadata.len())
    }

    fn stem(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}

/// The cases in `folder` and below it, in order of name.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    let is_a_package = folder.join("problem.yaml").is_file() && folder.join("data").is_dir();
    let folder = if is_a_package { &folder.join("data") } else { folder };
    let mut search = Search { entered: vec![files::resolve(folder)?], ..Search::default() };
    search.enter(folder, "")?;

    let Search { mut found, mut suspects, has_our_layout, .. } = search;
    // Beside cases in our own layout, a lone `input.txt` is more likely no case at all.
    found.retain(|_, parts| {
        let is_whole = parts.iter().any(|part| part.role == Role::Input) && parts.len() > 1;
        let stays = is_whole || !has_our_layout || parts.iter().any(|part| part.is_ours);
        suspects.extend(parts.iter().filter(|_| !stays).map(|part| part.path.clone()));
        stays
    });
    let cases = found.into_iter().filter_map(|(name, parts)| case(name, parts).transpose());
    let cases = cases.collect::<Result<Vec<_>>>()?;

    let arguments: Vec<_> = cases.iter().flat_map(|case| case.arguments.iter().flatten()).collect();
    suspects.retain(|path| !arguments.contains(&&files::name(path)));
    for path in suspects {
        terminal::note(&format!(
            "warning: passed over {}, which looks like test data; name a case's files NAME.in and NAME.out",
            path.display()
        ));
    }
    Ok(cases)
}

/// The cases in the problem's own folder, which may not exist yet.
pub fn of_problem(workspace: &Workspace, problem: &str) -> Result<Vec<Case>> {
    let folder = workspace.fixtures().join(problem);
    if folder.exists() { find(&folder) } else { Ok(Vec::new()) }
}

/// The files that a case of this name could have.
pub fn possible_files(folder: &Path, name: &str) -> [PathBuf; 6] {
    layout::EXTENSIONS.map(|(extension, _)| folder.join(format!("{name}.{extension}")))
}

/// Refuses a case that nothing could be compared with.
pub fn require_expectation(case: &Case) -> Result<()> {
    let input = case.input.display();
    ensure!(
        case.has_expectation(),
        "{input} has no expectation; add {}.out (or .err) beside it",
        case.stem()
    );
    Ok(())
}

/// Refuses cases in `fixtures/` that no problem would ever run.
pub fn refuse_strays(workspace: &Workspace) -> Result<()> {
    if !workspace.fixtures().exists() {
        return Ok(());
    }
    for path in files::entries(&workspace.fixtures())? {
        let name = files::name(&path);
        if !path.is_dir() {
            let is_a_case = matches!(layout::meaning(&name), Meaning::Ours(..));
            ensure!(!is_a_case, "fixtures/{name} is in no problem's folder");
        } else if !workspace.has_problem(&name) && !files::entries(&path)?.is_empty() {
            bail!("fixtures/{name} belongs to no problem; {}", workspace.suggestion(&name));
        }
    }
    Ok(())
}

/// Refuses a file that Notepad's "Unicode", or `>` in Windows PowerShell, wrote.
pub fn refuse_utf_16(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    files::open(path)?
        .take(4)
        .read_to_end(&mut start)
        .with_context(|| files::cannot("read", path))?;
    let is_utf_16 = matches!(
        start[..],
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0] | [0, 1..=255, 0, 1..=255]
    );
    ensure!(!is_utf_16, "{} is saved as UTF-16; save it as UTF-8", path.display());
    Ok(())
}

struct Part {
    role: Role,
    path: PathBuf,
    is_ours: bool,
}

#[derive(Default)]
struct Search {
    found: BTreeMap<String, Vec<Part>>,
    suspects: Vec<PathBuf>,
    has_our_layout: bool,
    /// The first folder, and those that links led to.
    entered: Vec<PathBuf>,
}

impl Search {
    fn enter(&mut self, folder: &Path, prefix: &str) -> Result<()> {
        stop::go_on()?;
        for path in files::entries(folder)? {
            let name = format!("{prefix}{}", files::name(&path));
            let metadata = fs::metadata(&path).with_context(|| files::cannot("read", &path));
            if metadata.as_ref().is_ok_and(fs::Metadata::is_dir) {
                if NOT_FOR_SOLUTIONS.contains(&files::name(&path).as_str()) {
                    terminal::note(&format!("note: {} is not for solutions", path.display()));
                } else if self.is_new(&path)? {
                    self.enter(&path, &format!("{name}/"))?;
                }
                continue;
            }
            let (case, role, is_ours) = match layout::meaning(&name) {
                Meaning::Ours(case, role) => (case, role, true),
                Meaning::Foreign(case, role) => (case, role, false),
                Meaning::Suspect => {
                    self.suspects.push(path);
                    continue;
                }
                Meaning::Unrelated => continue,
            };
            ensure!(metadata?.is_file(), "{} is a pipe or a device, not a file", path.display());
            self.has_our_layout |= is_ours;
            let parts = self.found.entry(case).or_insert_with(|| Vec::with_capacity(2));
            parts.push(Part { role, path, is_ours });
        }
        Ok(())
    }

    /// False for a link that would lead to the same cases again.
    fn is_new(&mut self, folder: &Path) -> Result<bool> {
        if !folder.is_symlink() {
            return Ok(true);
        }
        let target = files::resolve(folder)?;
        let is_new =
            !self.entered.iter().any(|old| old.starts_with(&target) || target.starts_with(old));
        self.entered.extend(is_new.then_some(target));
        Ok(is_new)
    }
}

/// `None` for a hint that has no case.
fn case(name: String, mut parts: Vec<Part>) -> Result<Option<Case>> {
    // Beside a Kattis sample's `.ans`, an `.out` is only for display.
    if name.contains("sample/") && parts.iter().any(|part| part.role == Role::Answer) {
        parts.retain(|part| part.role != Role::Output);
    }
    let [mut input, mut stdout, mut stderr, mut arguments, mut hint] =
        [const { None::<PathBuf> }; 5];
    for Part { role, path, .. } in parts {
        let slot = match role {
            Role::Input => &mut input,
            Role::Output | Role::Answer => &mut stdout,
            Role::Error => &mut stderr,
            Role::Arguments => &mut arguments,
            Role::Hint => &mut hint,
        };
        if let Some(twin) = slot {
            bail!("{} and {} do the same job; remove one", twin.display(), path.display());
        }
        *slot = Some(path);
    }
    let Some(input) = input else {
        return match stdout.or(stderr).or(arguments) {
            Some(orphan) => bail!("{} has no input; add {name}.in or remove it", orphan.display()),
            None => Ok(None),
        };
    };
    let arguments = arguments.as_deref().map(lines).transpose()?;
    let hint = hint.as_deref().map(lines).transpose()?.map(|lines| lines.join(" "));
    Ok(Some(Case { name, input, stdout, stderr, arguments, hint }))
}

fn lines(path: &Path) -> Result<Vec<String>> {
    refuse_utf_16(path)?;
    let text = files::read_text(path)?;
    Ok(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect())
}
