//! Finds the cases in a folder, and refuses a folder that could pass by accident.

mod search;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use answers::Interaction;
use anyhow::{Context, Result, bail, ensure};
use files::archive::{self, Bounds};
use runner::Cancel;
use tempfile::TempDir;

use crate::catalog::Catalog;
use crate::hint::Hint;
use crate::kattis::{Extras, Package};
use crate::layout::{self, Meaning};
use crate::secret;

#[derive(Default)]
pub struct Case {
    /// The path below the problem's folder, without an extension.
    pub name: String,
    pub input: PathBuf,
    pub stdout: Option<PathBuf>,
    pub stderr: Option<PathBuf>,
    pub arguments: Option<Vec<String>>,
    pub hint: Option<Hint>,
    /// For a dialogue's case, what its file says. That file is then `input`.
    pub interaction: Option<Interaction>,
    pub extras: Extras,
    /// All that it is stored in.
    pub files: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Found {
    /// In order of name.
    pub cases: Vec<Case>,
    pub package: Option<Package>,
    /// Holds the cases of a zip.
    pub unpacked: Option<TempDir>,
    /// A sentence for each file or folder that was passed over.
    pub warnings: Vec<String>,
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

    pub fn is_secret(&self) -> bool {
        secret::is_secret(&self.name)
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
pub fn find(catalog: &Catalog, cancel: &Cancel, place: &Path) -> Result<Found> {
    let mut found = if place.is_file() && archive::is_zip(place) {
        in_zip(catalog, cancel, place).with_context(|| place.display().to_string())?
    } else {
        in_folder(cancel, place)?
    };
    let is_a_problem = catalog.problems.iter().any(|it| it.cases.as_deref() == Some(place));
    if !is_a_problem && secret::is_a_secret_place(place, &catalog.mine) {
        for case in found.cases.iter_mut().filter(|case| !case.is_secret()) {
            case.name = format!("{}/{}", secret::FOLDER, case.name);
        }
    }
    Ok(found)
}

fn in_folder(cancel: &Cancel, place: &Path) -> Result<Found> {
    let package = Package::around(place)?;
    let data = package
        .as_ref()
        .map(|it| it.data.as_path())
        .filter(|data| data.starts_with(place) && data.is_dir());
    let mut found = search::in_folder(cancel, data.unwrap_or(place), package.is_some())?;
    if let Some(package) = &package {
        for case in &mut found.cases {
            case.extras = package.extras(&case.input)?;
        }
    }
    Ok(Found { package, ..found })
}

fn in_zip(catalog: &Catalog, cancel: &Cancel, zip: &Path) -> Result<Found> {
    let unpacked = files::temporary_folder()?;
    let is_wanted =
        |name: &str| !name.split('/').any(|part| part.starts_with('.') && part != ".timelimit");
    for file in archive::unpack(zip, unpacked.path(), Bounds::COLLECTION, &is_wanted)? {
        let is_in_place = file.place.is_some_and(|place| !files::name(&place).starts_with('.'));
        ensure!(is_in_place, "{} is a link, or is there twice; unpack the zip first", file.name);
    }
    // Zipping a folder often puts one more folder round it.
    let mut folder = unpacked.path().to_path_buf();
    while let [only] = &files::entries(&folder)?[..]
        && only.is_dir()
        && !only.ends_with("sample")
    {
        folder.clone_from(only);
    }
    Ok(Found { unpacked: Some(unpacked), ..find(catalog, cancel, &folder)? })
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
