//! A class's folder or zip, one level at a time.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::{archive, files};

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
    Packed(Vec<archive::Unpacked>),
}

impl Content {
    pub fn is_a_folder(&self) -> bool {
        matches!(self, Self::Folder(_) | Self::Packed(_))
    }

    pub fn items(self) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        match self {
            Self::Folder(folder) => {
                for path in files::entries(&folder)? {
                    let (name, kind) = (files::name(&path), fs_err::symlink_metadata(&path)?);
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
                for archive::Unpacked { name, place } in all {
                    match name.split_once('/') {
                        Some((top, rest)) => folders
                            .entry(top.to_string())
                            .or_default()
                            .push(archive::Unpacked { name: rest.into(), place }),
                        None => {
                            items
                                .push(Item { name, content: place.map_or(Self::Link, Self::File) });
                        }
                    }
                }
                items.extend(
                    folders
                        .into_iter()
                        .map(|(name, all)| Item { name, content: Self::Packed(all) }),
                );
            }
            Self::File(_) | Self::Link => {}
        }
        Ok(items)
    }
}
