//! Finds the pupils in a Moodle or Canvas download, or in a folder made by hand.

mod names;
mod tree;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use tempfile::TempDir;

use super::Stray;
use crate::archive::{self, Bounds};
use crate::attempt::listing;
use crate::problem::Problem;
use crate::{Judge, files};
use names::{canvas, moodle};
use tree::{Content, Item};

pub struct Class {
    /// In order of name.
    pub pupils: Vec<Pupil>,
    pub strays: Vec<Stray>,
}

#[derive(Clone, Serialize)]
pub struct Pupil {
    /// With the id after it, if another pupil has the same name.
    pub name: String,
    pub who: Who,
    pub is_late: bool,
    /// The names at the top of the download that are this pupil's.
    pub downloaded_as: Vec<String>,
    #[serde(skip)]
    pub(super) files: Vec<File>,
}

/// What tells one pupil from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Who {
    ByName(String),
    /// The default group has no id.
    Moodle {
        name: String,
        id: Option<String>,
    },
    Canvas {
        id: String,
    },
}

/// A file or folder that was handed in.
#[derive(Clone)]
pub(super) struct File {
    /// As the pupil named it. Empty for a folder that is the pupil's whole work.
    pub name: PathBuf,
    /// `None` for a link.
    pub place: Option<PathBuf>,
    /// Where the folder that it lies in says what it is for.
    pub problem: Option<String>,
}

struct Search<'a> {
    judge: &'a Judge,
    pupils: BTreeMap<Who, Pupil>,
    strays: Vec<Stray>,
}

impl Class {
    /// A zip is unpacked into `scratch`. With `only`, a file by itself is a pupil's.
    pub fn find(
        judge: &Judge,
        source: &Path,
        only: Option<&Problem>,
        scratch: &TempDir,
    ) -> Result<Self> {
        let mut content = Content::Folder(source.into());
        if source.is_file() {
            // A pupil may be called Bin, so only what lies deeper can be a tool's.
            let is_wanted = |name: &str| {
                !name.starts_with(['.'])
                    && !name.starts_with("__MACOSX")
                    && listing::is_own(name.split_once('/').map_or("", |it| it.1))
            };
            let unpacked = archive::unpack(source, scratch.path(), Bounds::COLLECTION, &is_wanted);
            let mut unpacked = unpacked.with_context(|| source.display().to_string())?;
            listing::leave_out_clones(&mut unpacked);
            content = Content::Packed(unpacked);
        }
        let mut search = Search { judge, pupils: BTreeMap::new(), strays: Vec::new() };
        let mut items = content.items()?;
        // Zipping a folder, or unpacking a download, often puts one more folder round it.
        while let [item] = &items[..]
            && search.is_a_wrapper(item, &files::stem(source), source.is_file())?
        {
            items = items.remove(0).content.items()?;
        }
        search.take_all(items, only, None)?;

        let mut pupils: Vec<_> = search.pupils.into_values().collect();
        let names: Vec<_> = pupils.iter().map(|pupil| pupil.name.clone()).collect();
        for pupil in pupils
            .iter_mut()
            .filter(|pupil| names.iter().filter(|it| **it == pupil.name).count() > 1)
        {
            if let Who::Moodle { id: Some(id), .. } | Who::Canvas { id } = &pupil.who {
                pupil.name = format!("{} ({id})", pupil.name);
            }
        }
        pupils.sort_by_cached_key(|pupil| (pupil.name.to_lowercase(), pupil.name.clone()));
        Ok(Self { pupils, strays: search.strays })
    }
}

impl Search<'_> {
    fn is_a_wrapper(
        &self,
        Item { name, content }: &Item,
        zip: &str,
        is_packed: bool,
    ) -> Result<bool> {
        if !content.is_a_folder() || moodle(name).is_some() || self.problem_folder(name).is_some() {
            return Ok(false);
        }
        let inner: Vec<_> = match content {
            Content::Folder(path) => {
                files::entries(path)?.iter().map(|it| files::name(it)).collect()
            }
            Content::Packed(all) => {
                all.iter().filter_map(|it| it.name.split('/').next().map(String::from)).collect()
            }
            Content::File(_) | Content::Link => Vec::new(),
        };
        let holds_a_download =
            inner.iter().any(|name| moodle(name).is_some() || canvas(name).is_some());
        let is_named_for_work = |name: &String| {
            name == "mine" || self.judge.catalog.problem_named(Path::new(name)).is_some()
        };
        let holds_pupils =
            inner.iter().any(|name| *name != inner[0]) && !inner.iter().all(is_named_for_work);
        Ok(holds_a_download || (is_packed && (name == zip || holds_pupils)))
    }

    /// A pupil may be called Quadrant, so only a problem's own name counts here.
    fn problem_folder(&self, name: &str) -> Option<&Problem> {
        let letters = |name: &str| name.replace(|it: char| !it.is_alphabetic(), "").to_lowercase();
        self.judge
            .catalog
            .problem_named(Path::new(name))
            .filter(|it| letters(&it.name) == letters(name))
    }

    /// `folder` is the problem whose folder these lie in.
    fn take_all(
        &mut self,
        items: Vec<Item>,
        only: Option<&Problem>,
        folder: Option<&str>,
    ) -> Result<()> {
        // Files that are numbered by hand can look like Canvas's, but are then not all that there is.
        let is_canvas = |name: &str| canvas(name).is_some_and(|(.., id, _)| !id.starts_with('0'));
        let by_canvas = items
            .iter()
            .filter(|it| !it.content.is_a_folder() && canvas(&it.name).is_some())
            .all(|it| is_canvas(&it.name))
            && !has_shared_numbers(&items);
        for Item { name, content } in items.into_iter().filter(|item| item.name != "__MACOSX") {
            self.judge.cancel.go_on()?;
            let (is_a_folder, path) = (content.is_a_folder(), Path::new(&name));
            if let Some(problem) = self
                .problem_folder(&name)
                .filter(|_| is_a_folder && folder.is_none())
                .map(|it| it.name.clone())
            {
                if only.is_none_or(|only| only.name == problem) {
                    self.take_all(content.items()?, only, Some(&problem))?;
                }
                continue;
            }
            let (who, shown, own_name, is_late) = if let Some((who, shown, rest)) = moodle(&name) {
                (who, shown, rest, false)
            } else if let Some((shown, is_late, id, rest)) =
                canvas(&name).filter(|_| by_canvas && !is_a_folder)
            {
                (Who::Canvas { id: id.into() }, shown.to_string(), rest, is_late)
            } else if is_a_folder {
                (Who::ByName(name.clone()), name.clone(), "", false)
            } else if ["thumbs.db", "desktop.ini"].contains(&name.to_lowercase().as_str()) {
                continue;
            } else if only.is_some() || folder.is_some() || archive::is_zip(path) {
                let inner = path.with_extension("");
                let stem = files::stem(if self.judge.languages.of(&inner).is_some() {
                    &inner
                } else {
                    path
                });
                (Who::ByName(stem.clone()), stem, name.as_str(), false)
            } else {
                let may_be_work = self.judge.languages.of(path).is_some()
                    || self.judge.catalog.problem_named(path).is_some();
                let why = "it is in no pupil's or problem's folder; is --problem missing?".into();
                self.strays.push(Stray { name: path.into(), why, may_be_work });
                continue;
            };
            let new = || Pupil {
                name: shown,
                who: who.clone(),
                is_late,
                downloaded_as: Vec::new(),
                files: Vec::new(),
            };
            let pupil = self.pupils.entry(who.clone()).or_insert_with(new);
            pupil.is_late |= is_late;
            let file = |name: &str, place| File {
                name: name.into(),
                place,
                problem: folder.map(String::from),
            };
            match content {
                Content::File(place) | Content::Folder(place) => {
                    pupil.files.push(file(own_name, Some(place)));
                }
                Content::Link => {
                    pupil
                        .files
                        .push(file(if own_name.is_empty() { &name } else { own_name }, None));
                }
                Content::Packed(all) => {
                    let inner = |name: &str| {
                        if own_name.is_empty() {
                            name.to_string()
                        } else {
                            format!("{own_name}/{name}")
                        }
                    };
                    pupil.files.extend(all.into_iter().map(|it| file(&inner(&it.name), it.place)));
                }
            }
            pupil.downloaded_as.push(name);
        }
        Ok(())
    }
}

/// Canvas gives each file a number of its own, and each pupil one name.
fn has_shared_numbers(items: &[Item]) -> bool {
    let mut names = BTreeMap::new();
    items
        .iter()
        .filter_map(|item| canvas(&item.name))
        .any(|(name, _, id, _)| *names.entry(id).or_insert(name) != name)
}
