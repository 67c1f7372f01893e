//! Files and their names: reading text, and writing so that nothing is lost. Each function
//! here stands by itself, and `archive` has those for zips.
#![allow(missing_docs)] // Most names say all there is to say.

pub mod archive;

use std::fmt::Write as _;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use fs_err as fs;
use tempfile::TempDir;

pub use common::resolve;

/// Windows keeps these names for devices, whatever extension follows.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

pub fn open(path: &Path) -> Result<std::fs::File> {
    Ok(fs::File::open(path)?.into_parts().0)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(text(&fs::read(path)?))
}

/// The text of a file as an editor or a spreadsheet has saved it, in whatever encoding.
pub fn text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// Fails if the file exists. Makes its folder if need be.
pub fn create(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    Ok(fs::File::create_new(path)?.write_all(bytes.as_ref())?)
}

/// The file is never seen half written.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace_by(path, |draft| draft.write_all(bytes.as_ref()))
}

/// The same, and the text is on the disk before this returns.
pub fn replace_durably(path: &Path, text: &str) -> Result<()> {
    replace_by(path, |draft| draft.write_all(text.as_bytes()).and_then(|()| draft.sync_all()))
}

fn replace_by(path: &Path, write: impl FnOnce(&mut fs::File) -> std::io::Result<()>) -> Result<()> {
    let mut draft =
        tempfile::Builder::new().make_in(path.with_file_name(""), |it| fs::File::create_new(it))?;
    write(draft.as_file_mut())?;
    Ok(fs::rename(draft.into_temp_path(), path)?)
}

/// Saves copies that belong together, in the first numbered folder in `place` that holds no
/// other files of their names. Gives that folder.
pub fn keep(place: &Path, copies: &[(String, Vec<u8>)]) -> Result<PathBuf> {
    for number in 1_usize.. {
        let folder = place.join(number.to_string());
        let missing: Vec<_> = copies
            .iter()
            .filter(|(name, bytes)| !fs::read(folder.join(name)).is_ok_and(|old| old == *bytes))
            .collect();
        if missing.iter().all(|(name, _)| folder.join(name).symlink_metadata().is_err()) {
            for (name, bytes) in missing {
                create(&folder.join(name), bytes)?;
            }
            return Ok(folder);
        }
    }
    unreachable!("the numbers never end")
}

/// A hidden folder in `place`, in which to build what must appear there whole or not at all.
pub fn staging(place: &Path) -> Result<TempDir> {
    fs::create_dir_all(place)?;
    TempDir::with_prefix_in(".new-", place)
        .with_context(|| format!("cannot write in {}", place.display()))
}

/// Moves each file or folder to its new path. If one cannot be moved, all go back.
pub fn move_all(moves: &[(PathBuf, PathBuf)]) -> Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from))?;
            return Err(error.into());
        }
    }
    Ok(())
}

/// It is removed when dropped.
pub fn temporary_folder() -> Result<TempDir> {
    TempDir::new().context("cannot create a temporary folder")
}

/// In order of name, but for hidden ones such as the `._x.in` that macOS adds.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name());
    }
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort_unstable();
    Ok(names.into_iter().map(|name| folder.join(name)).collect())
}

/// Every file at or below `path`, in order. A link to a folder counts as a file.
pub fn below(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() || path.is_symlink() {
        return Ok(vec![path.to_path_buf()]);
    }
    Ok(entries(path)?.iter().map(|entry| below(entry)).collect::<Result<Vec<_>>>()?.concat())
}

pub fn name(path: &Path) -> String {
    name_of_bytes(path.file_name().unwrap_or_default().as_encoded_bytes())
}

pub fn stem(path: &Path) -> String {
    name_of_bytes(path.file_stem().unwrap_or_default().as_encoded_bytes())
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A byte that is not UTF-8 becomes `%E9` or the like, so that no two names become one.
fn name_of_bytes(bytes: &[u8]) -> String {
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        for byte in chunk.invalid() {
            let _ = write!(name, "%{byte:02X}");
        }
    }
    name
}

/// The nearest name that a file can have on every system.
pub fn portable(name: &str) -> String {
    let is_unfit = |symbol: char| symbol.is_control() || r#"/\:*?"<>|"#.contains(symbol);
    let mut name = name.replace(is_unfit, "_").trim_matches(['.', ' ']).to_string();
    while name.len() > 200 {
        name.pop();
    }
    let end = name.find('.').unwrap_or(name.len());
    let start = name[..end].trim_end().to_lowercase();
    let port = start.strip_prefix("com").or(start.strip_prefix("lpt"));
    let is_a_port =
        port.is_some_and(|rest| rest.chars().count() == 1 && rest.starts_with(char::is_numeric));
    if start.is_empty() || is_a_port || DEVICES.contains(&start.as_str()) {
        name.insert(end, '_');
    }
    name
}

/// The same from run to run of one build of the judge.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Changes whenever a file at or below `path` is saved.
pub fn stamp(path: &Path) -> u64 {
    let stamp = |file: PathBuf| {
        let facts = std::fs::metadata(&file).and_then(|it| Ok((it.len(), it.modified()?))).ok();
        (file, facts)
    };
    fingerprint(below(path).into_iter().flatten().map(stamp).collect::<Vec<_>>())
}

/// Without `.` and `..`, as far as the path's own text allows.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && normal.file_name().is_some() {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    normal
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn a_portable_name_is_no_device_and_no_path() {
        let names =
            ["Zoë", "..", r"..\up", "a\nb", "a: b.", "Con", "nul.txt", "COM1", "com", "Conny"];
        let fit = ["Zoë", "_", "_up", "a_b", "a_ b", "Con_", "nul_.txt", "COM1_", "com", "Conny"];
        assert_eq!(names.map(portable), fit);
        assert_eq!(portable(&"é".repeat(200)), "é".repeat(100));
    }

    #[test]
    fn names_that_are_not_utf_8_stay_apart() {
        assert_eq!([b"Zo\xeb", b"Zo\xe9"].map(|name| name_of_bytes(name)), ["Zo%EB", "Zo%E9"]);
    }
}
