//! A class's folder or zip, one level at a time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use files::archive::{self, Bounds, Unpacked};
use programs::{Languages, listing};

/// A name at one level of the class's folder or zip.
pub struct Item {
    pub name: String,
    pub content: Content,
}

pub enum Content {
    File(PathBuf),
    Link,
    Folder(PathBuf),
    /// A folder in a zip, with the files below it.
    Packed(Vec<Unpacked>),
}

impl Content {
    /// A zip is unpacked into `scratch`.
    pub fn of(source: &Path, scratch: &Path, languages: &Languages) -> Result<Self> {
        if !source.is_file() {
            return Ok(Self::Folder(source.into()));
        }
        // A pupil may be called Bin, so only what lies deeper can be a tool's.
        let is_wanted = |name: &str| {
            !name.starts_with('.')
                && !name.starts_with("__MACOSX")
                && listing::may_be_own(
                    languages,
                    name.split_once('/').map_or("", |(_, deeper)| deeper),
                )
        };
        let mut unpacked = archive::unpack(source, scratch, Bounds::COLLECTION, &is_wanted)
            .with_context(|| source.display().to_string())?;
        listing::leave_out_clones(&mut unpacked);
        Ok(Self::Packed(unpacked))
    }

    /// The names just inside it. In a zip a folder's comes once for each of its files.
    pub fn names(&self) -> Result<Vec<String>> {
        let top = |file: &Unpacked| file.name.split('/').next().map(String::from);
        Ok(match self {
            Self::Folder(path) => files::entries(path)?.iter().map(|it| files::name(it)).collect(),
            Self::Packed(all) => all.iter().filter_map(top).collect(),
            Self::File(_) | Self::Link => Vec::new(),
        })
    }
    pub fn is_a_folder(&self) -> bool {
        matches!(self, Self::Folder(_) | Self::Packed(_))
    }

    pub fn items(self) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        match self {
            Self::Folder(folder) => {
                for path in files::entries(&folder)? {
                    let name = files::name(&path);
                    let kind = fs_err::symlink_metadata(&path)?;
                    let content = if kind.is_dir() {
                        Self::Folder(path)
                    } else if kind.is_file() {
                        Self::File(path)
                    } else {
                        Self::Link
                    };
                    items.push(Item { name, content });
                }
            }
            Self::Packed(all) => {
                let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
                for Unpacked { name, place } in all {
                    if let Some((top, rest)) = name.split_once('/') {
                        let file = Unpacked { name: rest.into(), place };
                        folders.entry(top.to_string()).or_default().push(file);
                    } else {
                        items.push(Item { name, content: place.map_or(Self::Link, Self::File) });
                    }
                }
                for (name, all) in folders {
                    items.push(Item { name, content: Self::Packed(all) });
                }
            }
            Self::File(_) | Self::Link => {}
        }
        Ok(items)
    }
}
