//! Writes a kit. It is built whole in a hidden folder, and only then takes the old one's place.

mod parts;

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use problems::Home;
use problems::kit::{INDEX, Index, PROBLEMS, PROGRAM, index};
use walkdir::WalkDir;

use crate::desk::Desk;
use crate::program::cargo;
use parts::Part;

pub struct Made {
    pub bytes: u64,
    /// For each problem of which something was left out, the names of those files and folders.
    pub left_out: BTreeMap<String, Vec<String>>,
}

impl Desk {
    /// Writes a kit round the judge that `build` gives. Only what an earlier kit put in
    /// `folder`, and nobody has changed since, is replaced.
    pub fn make_a_kit(
        &self,
        folder: &Path,
        build: impl FnOnce() -> Result<PathBuf>,
    ) -> Result<Made> {
        self.catalog.refuse_hand_written(folder)?;
        let old = index(folder).unwrap_or_default();
        let program = format!("{PROGRAM}{EXE_SUFFIX}");
        if old.is_empty() {
            require_free(folder, INDEX, &old)?;
        }
        require_free(folder, &program, &old)?;

        let mut made = Made { bytes: 0, left_out: BTreeMap::new() };
        let mut parts = all_the_problems(self, &mut made)?;
        parts.keys().try_for_each(|name| require_free(folder, name, &old))?;
        parts.insert(program.clone(), Part::Copy(build()?));

        let staging = files::staging(folder)?;
        let [new, retired] = ["new", "old"].map(|name| staging.path().join(name));
        made.bytes = write(&new, parts)?;
        self.cancel.go_on()?;
        fs_err::create_dir(&retired)?;
        let mut moves = Vec::new();
        for name in [PROBLEMS, &program, INDEX] {
            moves.extend(
                folder.join(name).exists().then(|| (folder.join(name), retired.join(name))),
            );
            moves.push((new.join(name), folder.join(name)));
        }
        // From here on it holds the old kit, and perhaps files of the teacher's.
        let staging = staging.keep();
        files::move_all(&moves)
            .and_then(|()| give_back_foreign_files(&retired, folder, &old))
            .with_context(|| format!("look for any file that you miss in {}", staging.display()))?;
        fs_err::remove_dir_all(staging)?;
        Ok(made)
    }
}

fn is_unchanged(kit: &Path, name: &str, index: &Index) -> bool {
    fs_err::read(kit.join(name))
        .is_ok_and(|bytes| index.get(name) == Some(&crc32fast::hash(&bytes)))
}

fn require_free(kit: &Path, name: &str, index: &Index) -> Result<()> {
    let path = kit.join(name);
    let has_a_link = path.ancestors().take_while(|it| *it != kit).any(Path::is_symlink);
    ensure!(
        !has_a_link && (!path.exists() || is_unchanged(kit, name, index)),
        "{} was not made by dist, or was changed since; move it, or give -o another place",
        path.display()
    );
    Ok(())
}

/// Ours and the teacher's own, with each part under its name in the kit.
fn all_the_problems(desk: &Desk, made: &mut Made) -> Result<BTreeMap<String, Part>> {
    let catalog = &desk.catalog;
    let ours = catalog.solved_by_us()?;
    let is_a_checkout = matches!(catalog.home, Home::Checkout(_));
    if is_a_checkout {
        let programs = ours.iter().flat_map(|problem| parts::programs(problem));
        cargo::build(desk, &programs.map(|(_, path)| path.clone()).collect::<Vec<_>>())?;
    }
    let mut all = BTreeMap::new();
    for problem in ours.into_iter().chain(catalog.problems.iter().filter(|it| !it.is_ours)) {
        let parts = match (problem.is_ours, is_a_checkout) {
            (true, true) => parts::of_a_crate(desk, problem),
            (true, false) => parts::as_they_are(problem),
            (false, _) => parts::of_an_own_problem(desk, problem),
        };
        let parts = parts.with_context(|| format!("cannot put {} in the kit", problem.name))?;
        for (name, part) in parts.taken {
            all.insert(format!("{PROBLEMS}/{}/{name}", problem.name), part);
        }
        if !parts.left_out.is_empty() {
            made.left_out.insert(problem.name.clone(), parts.left_out.into_iter().collect());
        }
    }
    Ok(all)
}

/// Writes the parts and their index, and gives their size in bytes.
fn write(kit: &Path, parts: BTreeMap<String, Part>) -> Result<u64> {
    let (mut index, mut size) = (Index::new(), 0);
    for (name, part) in parts {
        let path = kit.join(&name);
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
    files::create(&kit.join(INDEX), serde_json::to_string_pretty(&index)?)?;
    Ok(size)
}

/// Moves whatever someone has added to the old kit's problems into the new kit.
fn give_back_foreign_files(old_kit: &Path, kit: &Path, old_index: &Index) -> Result<()> {
    if !old_kit.join(PROBLEMS).exists() {
        return Ok(());
    }
    for entry in WalkDir::new(old_kit.join(PROBLEMS)) {
        let entry = entry?;
        let name = parts::name_below(old_kit, entry.path()).unwrap_or_default();
        if !entry.file_type().is_dir() && !is_unchanged(old_kit, &name, old_index) {
            let place = kit.join(entry.path().strip_prefix(old_kit)?);
            fs_err::create_dir_all(place.with_file_name(""))?;
            fs_err::rename(entry.path(), place)?;
        }
    }
    Ok(())
}
