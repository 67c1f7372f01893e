//! Finds the cases in a folder, and refuses a folder that could pass by accident.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::catalog::Catalog;
use super::interaction::Interaction;
use super::kattis::{Extras, Package};
use super::layout::{self, Meaning, Role};
use crate::archive::{self, Bounds};
use crate::{Event, Judge, files};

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
    /// For a dialogue's case, what its file says. That file is then `input`.
    pub interaction: Option<Interaction>,
    pub extras: Extras,
}

#[derive(Default)]
pub struct Found {
    /// In order of name.
    pub cases: Vec<Case>,
    pub package: Option<Package>,
    /// Holds the cases of a zip.
    pub unpacked: Option<TempDir>,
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
        self.stdout.is_some() || self.stderr.is_some() || self.interaction.is_some()
    }

    pub fn size(&self) -> u64 {
        fs::metadata(&self.input).map_or(0, |metadata| metadata.len())
    }

    fn stem(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}

/// The cases in a folder and below it, or in a zip.
pub fn find(judge: &Judge, place: &Path) -> Result<Found> {
    if place.is_file() && archive::is_zip(place) {
        let unpacked = TempDir::new().context("cannot create a temporary folder")?;
        let is_wanted =
            |name: &str| !name.split('/').any(|part| part.starts_with('.') && part != ".timelimit");
        let all = archive::unpack(place, unpacked.path(), Bounds::COLLECTION, &is_wanted);
        let all = all.with_context(|| place.display().to_string())?;
        let is_lost = |file: &&archive::Unpacked| {
            file.place.as_ref().is_none_or(|it| files::name(it).starts_with('.'))
        };
        if let Some(lost) = all.iter().find(is_lost) {
            bail!(
                "{}: {} is a link, or is there twice; unpack the zip first",
                place.display(),
                lost.name
            );
        }
        let mut folder = unpacked.path().to_path_buf();
        while let [only] = &files::entries(&folder)?[..]
            && only.is_dir()
            && !only.ends_with("sample")
        {
            folder.clone_from(only);
        }
        return Ok(Found {
            unpacked: Some(unpacked),
            ..find(judge, &folder).with_context(|| place.display().to_string())?
        });
    }
    let package = Package::around(place)?;
    let data = package
        .as_ref()
        .map(|it| it.data.as_path())
        .filter(|data| data.starts_with(place) && data.is_dir());
    let mut cases = in_folder(judge, data.unwrap_or(place), package.is_some())?;
    if let Some(package) = &package {
        for case in &mut cases {
            case.extras = package.extras(&case.input)?;
        }
    }
    Ok(Found { cases, package, unpacked: None })
}

fn in_folder(judge: &Judge, folder: &Path, is_a_package: bool) -> Result<Vec<Case>> {
    let mut search = Search { entered: vec![files::resolve(folder)?], ..Search::default() };
    search.enter(judge, folder, "")?;

    let Search { mut found, mut suspects, has_our_layout, .. } = search;
    // Beside cases in our own layout, a lone `input.txt` is more likely no case at all.
    found.retain(|_, parts| {
        let is_whole = parts.iter().any(|part| part.role == Role::Input) && parts.len() > 1;
        let stays = is_whole || !has_our_layout || parts.iter().any(|part| part.is_ours);
        suspects.extend(parts.iter().filter(|_| !stays).map(|part| part.path.clone()));
        stays
    });
    let cases =
        found.into_iter().filter_map(|(name, parts)| case(name, parts, is_a_package).transpose());
    let cases = cases.collect::<Result<Vec<_>>>()?;

    let arguments: Vec<_> = cases.iter().flat_map(|case| case.arguments.iter().flatten()).collect();
    suspects.retain(|path| !arguments.contains(&&files::name(path)));
    for path in suspects {
        judge.tell(Event::Warning(format!(
            "passed over {}, which looks like test data; name a case's files NAME.in and NAME.out",
            path.display()
        )));
    }
    Ok(cases)
}

/// The files that a case of this name could have.
pub fn possible_files(folder: &Path, name: &str) -> [PathBuf; 7] {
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
pub fn refuse_strays(catalog: &Catalog) -> Result<()> {
    for path in files::entries(&catalog.root.join("fixtures")).unwrap_or_default() {
        let name = files::name(&path);
        if !path.is_dir() {
            let is_a_case = matches!(layout::meaning(&name), Meaning::Ours(..));
            ensure!(!is_a_case, "fixtures/{name} is in no problem's folder");
        } else if !catalog.has_problem(&name) && !files::entries(&path)?.is_empty() {
            bail!("fixtures/{name} belongs to no problem; {}", catalog.suggestion(&name));
        }
    }
    Ok(())
}

/// Refuses a file that Notepad's "Unicode", or `>` in Windows PowerShell, wrote.
pub fn refuse_utf_16(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    fs_err::File::open(path)?.take(4).read_to_end(&mut start)?;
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
    fn enter(&mut self, judge: &Judge, folder: &Path, prefix: &str) -> Result<()> {
        judge.cancel.go_on()?;
        for path in files::entries(folder)? {
            let name = format!("{prefix}{}", files::name(&path));
            let metadata = fs_err::metadata(&path);
            if metadata.as_ref().is_ok_and(fs::Metadata::is_dir) {
                if NOT_FOR_SOLUTIONS.contains(&files::name(&path).as_str()) {
                    judge.tell(Event::Warning(format!(
                        "passed over {}, which is not for solutions",
                        path.display()
                    )));
                } else if files::extension(&path) != "files" && self.is_new(&path)? {
                    self.enter(judge, &path, &format!("{name}/"))?;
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
    let hint = hint.as_deref().map(lines).transpose()?.map(|lines| lines.join(" "));
    let read = || {
        refuse_utf_16(&input)?;
        Interaction::parse(&files::read_text(&input)?)
            .map_err(|fault| anyhow::anyhow!("{}, {fault}", input.display()))
    };
    let interaction = is_a_dialogue.then(read).transpose()?;
    Ok(Some(Case {
        name,
        input,
        stdout,
        stderr,
        arguments,
        hint,
        interaction,
        extras: Extras::default(),
    }))
}

fn lines(path: &Path) -> Result<Vec<String>> {
    refuse_utf_16(path)?;
    let text = files::read_text(path)?;
    Ok(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect())
}
