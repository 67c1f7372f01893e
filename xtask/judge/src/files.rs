//! File operations whose errors name the path.

use std::fs::{self, File};
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result};

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| cannot("read", path))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| cannot("read", path))
}

/// Without a byte-order mark. What is not UTF-8 becomes U+FFFD.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).trim_start_matches('\u{feff}').to_string())
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path, bytes).with_context(|| cannot("write", path))
}

/// Fails if the file exists. Makes its folder if need be.
pub fn create(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(create_folder).transpose()?;
    File::create_new(path).with_context(|| cannot("write", path))?;
    write(path, bytes)
}

/// The file is never seen half written.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let draft = path.with_file_name(format!(".{}.part", name(path)));
    let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft))).with_context(|| cannot("write", path))
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| cannot("remove", path))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| cannot("create", path))
}

/// In order of name, but for hidden ones such as the `._x.in` that macOS adds.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
    let mut paths = listing.with_context(|| cannot("read", folder))?;
    paths.retain(|path| !name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

/// Where a path leads once links are followed, even if its end does not exist yet.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in path::absolute(path).with_context(|| cannot("find", path))?.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if resolved.is_absolute() {
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    Ok(resolved)
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}
