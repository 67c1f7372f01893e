//! Where things are, and which problems there are.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use common::Checkout;
use serde::Deserialize;
use tempfile::TempDir;

use crate::names;
use crate::problem::{About, Problem};

/// In a kit, this file is in the folder of each problem that came from `mine/problems`.
pub const OWN_MARK: &str = ".own";

/// The package whose examples are the checkers of our own problems.
const CHECKERS: &str = "xtask/checkers";

pub struct Catalog {
    /// The checkout, or the kit.
    pub root: PathBuf,
    pub home: Home,
    /// A learner's attempts, and the user's own problems and languages.
    pub mine: PathBuf,
    /// What the user types to start the judge.
    pub command: String,
    /// In learning order.
    pub problems: Vec<Problem>,
    /// The programs that Cargo builds.
    pub cargo_targets: Vec<CargoTarget>,
    /// The problems whose description cannot be read, each with the reason.
    broken: Vec<(String, String)>,
}

pub enum Home {
    /// With Cargo's target folder.
    Checkout(PathBuf),
    /// With a folder to build in. That is a temporary one if there is no place to keep it.
    Kit(PathBuf, Option<TempDir>),
}

pub struct CargoTarget {
    /// An example's source or, for the package's binary, its manifest.
    pub source: PathBuf,
    pub package: String,
    pub example: Option<String>,
}

#[derive(Deserialize)]
struct Manifest {
    package: Package,
    #[serde(default)]
    bin: Vec<toml::Table>,
    #[serde(default)]
    example: Vec<Example>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    #[serde(default)]
    metadata: toml::Table,
}

#[derive(Deserialize)]
struct Example {
    name: String,
    path: Option<PathBuf>,
}

impl Manifest {
    fn read(folder: &Path) -> Result<Self> {
        Ok(toml::from_str(&files::read_text(&folder.join("Cargo.toml"))?)?)
    }

    fn examples(&self, folder: &Path) -> impl Iterator<Item = CargoTarget> {
        self.example.iter().filter_map(|Example { name, path }| {
            let (source, package) = (folder.join(path.as_ref()?), self.package.name.clone());
            Some(CargoTarget { source, package, example: Some(name.clone()) })
        })
    }
}

impl Catalog {
    /// That of the checkout that `here` is in.
    pub fn of_checkout(here: &Path) -> Result<Self> {
        let Checkout { ref root, target, .. } = Checkout::around(here)?;
        let mut catalog =
            Self::empty(root, Home::Checkout(target), root.join("mine"), "cargo xtask".into());
        for folder in files::entries(&root.join("crates"))?
            .iter()
            .filter(|it| it.join("Cargo.toml").is_file())
        {
            if let Err(error) = catalog.add_crate(folder) {
                let manifest = folder.join("Cargo.toml");
                catalog
                    .broken
                    .push((files::name(folder), format!("{}: {error:#}", manifest.display())));
            }
        }
        if let Ok(manifest) = Manifest::read(&root.join(CHECKERS)) {
            catalog.cargo_targets.extend(manifest.examples(&root.join(CHECKERS)));
        }
        catalog.add_folders(&root.join("mine/problems"), false)?;
        Ok(catalog)
    }

    pub(super) fn empty(root: &Path, home: Home, mine: PathBuf, command: String) -> Self {
        Self {
            root: root.into(),
            home,
            mine,
            command,
            problems: Vec::new(),
            cargo_targets: Vec::new(),
            broken: Vec::new(),
        }
    }

    fn add_crate(&mut self, folder: &Path) -> Result<()> {
        let mut manifest = Manifest::read(folder)?;
        let has_a_binary = !manifest.bin.is_empty()
            || ["src/main.rs", "src/bin"].iter().any(|it| folder.join(it).exists());
        let mut about: About = match manifest.package.metadata.remove("problem") {
            Some(table) => table.try_into().context("[package.metadata.problem]")?,
            None if has_a_binary => About::default(),
            None => return Ok(()),
        };
        about.solution = about.solution.or(has_a_binary.then(|| "Cargo.toml".into()));
        self.cargo_targets.extend(manifest.examples(folder));
        let (name, source) = (manifest.package.name, folder.join("Cargo.toml"));
        self.cargo_targets.push(CargoTarget { source, package: name.clone(), example: None });
        let (about, cases) = (about.in_folder(folder), self.root.join("fixtures").join(&name));
        let folder = Some(folder.into());
        self.problems.push(Problem { name, about, folder, cases: Some(cases), is_ours: true });
        Ok(())
    }

    /// Each folder in `place` is a problem.
    pub(super) fn add_folders(&mut self, place: &Path, are_ours: bool) -> Result<()> {
        let folders = if place.is_dir() { files::entries(place)? } else { Vec::new() };
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            let name = files::name(folder);
            match Problem::at(folder) {
                _ if self.has_problem(&name) => {
                    let why =
                        format!("{} has the name of another problem; rename it", folder.display());
                    self.broken.push((name, why));
                }
                Ok(problem) => {
                    let is_ours = are_ours && !folder.join(OWN_MARK).exists();
                    self.problems.push(Problem { name, is_ours, ..problem });
                }
                Err(error) => self.broken.push((name, format!("{error:#}"))),
            }
        }
        self.problems
            .sort_by_key(|it| (!it.is_ours, it.about.order.unwrap_or(u32::MAX), it.name.clone()));
        Ok(())
    }

    pub fn has_problem(&self, name: &str) -> bool {
        self.problems.iter().any(|problem| problem.name == name)
            || self.broken.iter().any(|(broken, _)| broken == name)
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        if let Some((_, reason)) = self.broken.iter().find(|(broken, _)| broken == name) {
            bail!("{reason}");
        }
        let found = self.problems.iter().find(|problem| problem.name == name);
        found.ok_or_else(|| anyhow!("there is no problem {name:?}; {}", self.suggestion(name)))
    }

    /// The problem that a file or folder is named for.
    pub fn problem_named(&self, path: &Path) -> Option<&Problem> {
        names::exactly(&self.problems, path)
            .or_else(|| names::with_its_folder(&self.problems, path))
    }

    /// Every problem that we have solved. None may be broken.
    pub fn solved_by_us(&self) -> Result<Vec<&Problem>> {
        self.refuse_broken()?;
        let solved = self.problems.iter().filter(|it| it.is_ours && it.about.solution.is_some());
        let problems: Vec<_> = solved.collect();
        ensure!(!problems.is_empty(), "there are no problems in crates/");
        Ok(problems)
    }

    pub fn refuse_broken(&self) -> Result<()> {
        self.broken.first().map_or(Ok(()), |(_, reason)| bail!("{reason}"))
    }

    /// Points from a name that is no problem's to the nearest one, if one is near.
    pub fn suggestion(&self, name: &str) -> String {
        let names = self.problems.iter().map(|problem| problem.name.as_str());
        common::text::suggestion(name, names, &self.command)
    }

    /// For what can always be made again.
    pub fn cache(&self, name: &str) -> PathBuf {
        match &self.home {
            Home::Checkout(target) => target.join("judge").join(name),
            Home::Kit(cache, _) => cache.join(name),
        }
    }

    /// A new folder to build in, which is removed when dropped.
    pub fn scratch(&self) -> Result<TempDir> {
        fs_err::create_dir_all(self.cache("scratch"))?;
        Ok(TempDir::new_in(self.cache("scratch"))?)
    }

    /// Refuses an output path that would land on someone's own work, or in the kit.
    pub fn refuse_hand_written(&self, output: &Path) -> Result<()> {
        self.refuse_the_kit(output)?;
        common::refuse_hand_written(output, &self.root, &self.mine)
    }

    pub fn refuse_the_kit(&self, path: &Path) -> Result<()> {
        ensure!(
            matches!(self.home, Home::Checkout(_))
                || !files::resolve(path)?.starts_with(files::resolve(&self.root)?),
            "{} would be inside the judge's own folder, which is never changed; start the judge from a folder of your own",
            path.display()
        );
        Ok(())
    }

    /// `path` as the docs would name it: from the folder that holds `mine/`.
    pub fn short<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(self.mine.with_file_name("")).unwrap_or(path).display()
    }
}
