//! Walks a folder, and pairs its files up into cases.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use answers::Interaction;
use anyhow::{Result, anyhow, bail, ensure};
use runner::Cancel;

use super::{Case, Found};
use crate::hint::Hint;
use crate::layout::{self, Meaning, Role};

/// The folders of a Kattis package whose data tests the package, not a solution.
const NOT_FOR_SOLUTIONS: [&str; 4] =
    ["invalid_input", "invalid_answer", "invalid_output", "valid_output"];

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
    warnings: Vec<String>,
    /// The first folder, and those that links led to.
    entered: Vec<PathBuf>,
}

pub fn in_folder(cancel: &Cancel, folder: &Path, is_a_package: bool) -> Result<Found> {
    let mut search = Search { entered: vec![files::resolve(folder)?], ..Search::default() };
    search.enter(cancel, folder, "")?;

    let Search { mut found, mut suspects, has_our_layout, mut warnings, .. } = search;
    // Beside cases in our own layout, a lone `input.txt` is more likely no case at all.
    found.retain(|_, parts| {
        let is_whole = parts.iter().any(|part| part.role == Role::Input) && parts.len() > 1;
        let stays = is_whole || !has_our_layout || parts.iter().any(|part| part.is_ours);
        if !stays {
            suspects.extend(parts.iter().map(|part| part.path.clone()));
        }
        stays
    });
    let cases =
        found.into_iter().filter_map(|(name, parts)| case(name, parts, is_a_package).transpose());
    let cases = cases.collect::<Result<Vec<_>>>()?;

    let arguments: Vec<_> = cases.iter().flat_map(|case| case.arguments.iter().flatten()).collect();
    suspects.retain(|path| !arguments.contains(&&files::name(path)));
    for path in suspects {
        warnings.push(format!(
            "passed over {}, which looks like test data; name a case's files NAME.in and NAME.out",
            path.display()
        ));
    }
    Ok(Found { cases, warnings, ..Found::default() })
}

impl Search {
    fn enter(&mut self, cancel: &Cancel, folder: &Path, prefix: &str) -> Result<()> {
        cancel.go_on()?;
        for path in files::entries(folder)? {
            let name = format!("{prefix}{}", files::name(&path));
            let metadata = fs_err::metadata(&path);
            if metadata.as_ref().is_ok_and(fs::Metadata::is_dir) {
                if NOT_FOR_SOLUTIONS.contains(&files::name(&path).as_str()) {
                    let path = path.display();
                    self.warnings.push(format!("passed over {path}, which is not for solutions"));
                } else if files::extension(&path) != "files" && self.is_new(&path)? {
                    self.enter(cancel, &path, &format!("{name}/"))?;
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
fn case(name: String, mut parts: Vec<Part>, is_a_package: bool) -> Result<Option<Case>> {
    // Kattis has an `.out` beside an `.ans`, and an `.interaction`, only for display.
    let has = |role| parts.iter().any(|part| part.role == role);
    let shows_output = (is_a_package || name.contains("sample/")) && has(Role::Answer);
    let shows_interaction = is_a_package || has(Role::Input);
    let is_for_display = |role| {
        (role == Role::Output && shows_output) || (role == Role::Interaction && shows_interaction)
    };
    let files = parts.iter().map(|part| part.path.clone()).collect();
    parts.retain(|part| !is_for_display(part.role));
    let is_a_dialogue = parts.iter().any(|part| part.role == Role::Interaction);
    let [mut input, mut stdout, mut stderr, mut arguments, mut hint] =
        [const { None::<PathBuf> }; 5];
    for Part { role, path, .. } in parts {
        let slot = match role {
            Role::Input | Role::Interaction => &mut input,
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
    let hint = hint.as_deref().map(lines).transpose()?.map(|lines| Hint::parse(&lines));
    let mut case = Case { name, input, stdout, stderr, arguments, hint, files, ..Case::default() };
    if is_a_dialogue {
        let parsed = Interaction::parse(&files::read_text(&case.input)?);
        case.interaction = Some(parsed.map_err(|why| anyhow!("{}, {why}", case.input.display()))?);
    }
    Ok(Some(case))
}

fn lines(path: &Path) -> Result<Vec<String>> {
    let text = files::read_text(path)?;
    Ok(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect())
}
