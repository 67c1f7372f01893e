//! Zip files: unpacking one within limits, and making one.

use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use zip::write::SimpleFileOptions;
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipArchive, ZipWriter};

const DAMAGED: &str = "it is damaged or cut short, or is no zip";

/// What a zip may hold. Both are checked before anything is unpacked.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub entries: usize,
    /// Of the files that are wanted, once they are unpacked.
    pub mib: u64,
}

/// A file from a zip.
pub struct Unpacked {
    /// Its path in the zip, with `/` between the parts.
    pub name: String,
    /// Where it now is. `None` for a link, which is never followed.
    pub place: Option<PathBuf>,
}

impl Bounds {
    pub const ATTEMPT: Self = Self { entries: 50_000, mib: 64 };
    /// For a class's download, or a problem's cases.
    pub const COLLECTION: Self = Self { entries: 200_000, mib: 2048 };
}

pub fn is_zip(path: &Path) -> bool {
    crate::extension(path) == "zip"
}

/// Unpacks the files whose names are wanted into `folder`. An error says what is
/// wrong with the zip, and leaves naming it to the caller.
pub fn unpack(
    zip: &Path,
    folder: &Path,
    bounds: Bounds,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<Vec<Unpacked>> {
    let mut archive =
        ZipArchive::new(BufReader::new(fs::File::open(zip)?)).ok().context(DAMAGED)?;
    ensure!(archive.len() <= bounds.entries, "it holds more than {} files", bounds.entries);
    let (mut wanted, mut bytes) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).ok().context(DAMAGED)?;
        // macOS writes a name in UTF-8 without saying so, and Windows in its own code page.
        let name = inner_path(str::from_utf8(entry.name_raw()).unwrap_or(entry.name()))?;
        if entry.is_dir() || !is_wanted(&name) {
            continue;
        }
        ensure!(!entry.encrypted(), "it is encrypted; make it again with no password");
        ensure!(
            SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()),
            "it is compressed in an unusual way; make it again as an ordinary zip"
        );
        bytes = bytes.saturating_add(entry.size()).saturating_add(name.len() as u64);
        ensure!(bytes >> 20 < bounds.mib, "it holds more than {} MiB", bounds.mib);
        wanted.push((index, name));
    }

    let mut unpacked = Vec::new();
    for (index, name) in wanted {
        let entry = archive.by_index(index).ok().context(DAMAGED)?;
        if entry.is_symlink() {
            unpacked.push(Unpacked { name, place: None });
            continue;
        }
        let ((place, mut file), size) = (new_file(folder, &name, index)?, entry.size());
        let copied = io::copy(&mut entry.take(size + 1), &mut file);
        ensure!(copied.is_ok_and(|copied| copied == size), DAMAGED);
        unpacked.push(Unpacked { name, place: Some(place) });
    }
    Ok(unpacked)
}

/// A zip of these files, each a name and its contents.
pub fn pack(contents: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in contents {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn inner_path(name: &str) -> Result<String> {
    let name = name.replace('\\', "/");
    let parts: Vec<_> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
    ensure!(!is_absolute && !parts.contains(&".."), "the path {name:?} leads out of it");
    ensure!(name.len() <= 1024, "a path in it is longer than 1,024 bytes");
    Ok(parts.join("/"))
}

/// Under its own name if every system allows that and it is free, else under a number.
fn new_file(folder: &Path, name: &str, number: usize) -> Result<(PathBuf, fs::File)> {
    let create = |path: PathBuf| -> Result<_> {
        fs::create_dir_all(path.with_file_name(""))?;
        Ok((path.clone(), fs::File::create_new(path)?))
    };
    create(folder.join(name.split('/').map(crate::portable).collect::<PathBuf>()))
        .or_else(|_| create(folder.join(format!(".{number}"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zip_of(names: &[&str]) -> Vec<u8> {
        pack(
            &names
                .iter()
                .map(|name| ((*name).into(), name.repeat(200_000).into()))
                .collect::<Vec<_>>(),
        )
        .unwrap()
    }

    fn unpacked(zip: &[u8], bounds: Bounds) -> Result<Vec<String>, String> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(".zip"), zip).unwrap();
        let all = unpack(&folder.path().join(".zip"), folder.path(), bounds, &|name| {
            name != "big/unwanted"
        });
        let read =
            |it: Unpacked| crate::read_text(&it.place.unwrap()).unwrap()[..it.name.len()].into();
        all.map(|all| all.into_iter().map(read).collect()).map_err(|error| error.to_string())
    }

    fn edited(zip: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
        let mut zip = zip.to_vec();
        for start in 0..zip.len() - old.len() {
            if zip[start..].starts_with(old) {
                zip[start..start + new.len()].copy_from_slice(new);
            }
        }
        zip
    }

    #[test]
    fn files_that_would_share_a_name_stay_apart() {
        let all =
            unpacked(&zip_of(&["a?", "a*", "CON", "big/unwanted"]), Bounds { entries: 4, mib: 2 });
        assert_eq!(all.unwrap(), ["a?", "a*", "CON"]);
    }

    #[test]
    fn a_name_is_read_as_windows_and_macos_write_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(".zip");
        for (stand_in, written) in [("Zo_", &b"Zo\x89"[..]), ("Zo__", "Zoë".as_bytes())] {
            fs::write(&path, edited(&zip_of(&[stand_in]), stand_in.as_bytes(), written)).unwrap();
            assert_eq!(
                unpack(&path, folder.path(), Bounds::ATTEMPT, &|_| true).unwrap()[0].name,
                "Zoë"
            );
        }
    }

    #[test]
    fn a_bad_zip_is_refused_with_its_fault() {
        let zip = zip_of(&["xx/abc", "b"]);
        let header = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        let changed = |place: usize, byte| [&zip[..place], &[byte], &zip[place + 1..]].concat();
        for (zip, bounds, fault) in [
            (zip[..zip.len() - 30].to_vec(), Bounds::ATTEMPT, "cut short"),
            (edited(&zip, b"xx/abc", b"../abc"), Bounds::ATTEMPT, "leads out"),
            (edited(&zip, b"xx/abc", b"C:\\abc"), Bounds::ATTEMPT, "leads out"),
            (edited(&zip, b"xx/abc", b"/x/abc"), Bounds::ATTEMPT, "leads out"),
            (changed(header + 8, 1), Bounds::ATTEMPT, "encrypted"),
            // It claims to be far smaller than it is.
            (changed(header + 26, 0), Bounds::ATTEMPT, "damaged"),
            (zip.clone(), Bounds { entries: 1, mib: 64 }, "more than 1 files"),
            (zip.clone(), Bounds { entries: 9, mib: 1 }, "more than 1 MiB"),
        ] {
            assert!(unpacked(&zip, bounds).unwrap_err().contains(fault), "{fault}");
        }
    }
}
