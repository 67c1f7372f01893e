//! Finds the pupils in a Moodle or Canvas download, or in a folder made by hand.

mod names;
mod tree;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use files::archive;
use problems::Problem;
use programs::Desk;
use tempfile::TempDir;

use names::{Label, canvas, moodle};
use tree::{Content, Item};

pub struct Class {
    /// In order of name.
    pub pupils: Vec<Pupil>,
    pub strays: Vec<Stray>,
}

/// A file that was not judged.
#[derive(Clone)]
pub struct Stray {
    pub name: PathBuf,
    pub why: String,
    /// Whether it might be work that we could not place or read.
    pub may_be_work: bool,
}

#[derive(Clone)]
pub struct Pupil {
    /// With the id after it, if another pupil has the same name.
    pub name: String,
    pub who: Who,
    pub is_late: bool,
    /// The names at the top of the download that are this pupil's.
    pub downloaded_as: Vec<String>,
    pub(super) files: Vec<File>,
}

/// What tells one pupil from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Who {
    ByName(String),
    /// The default group has no id.
    Moodle {
        name: String,
        id: Option<String>,
    },
    Canvas {
        name: String,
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
    desk: &'a Desk,
    pupils: BTreeMap<Who, Pupil>,
    strays: Vec<Stray>,
}

impl Who {
    fn id(&self) -> Option<&str> {
        match self {
            Self::Moodle { id: Some(id), .. } | Self::Canvas { id, .. } => Some(id),
            _ => None,
        }
    }
}

impl Pupil {
    /// One who has handed in nothing so far.
    pub(super) fn new(name: &str, who: Who) -> Self {
        Self {
            name: name.into(),
            who,
            is_late: false,
            downloaded_as: Vec::new(),
            files: Vec::new(),
        }
    }

    /// The id that Moodle or Canvas has for the pupil.
    pub fn id(&self) -> Option<&str> {
        self.who.id()
    }

    /// Puts the id after each name that several pupils have.
    pub(super) fn tell_namesakes_apart(pupils: Vec<&mut Self>) {
        let mut bearers: BTreeMap<String, usize> = BTreeMap::new();
        for pupil in &pupils {
            *bearers.entry(pupil.name.clone()).or_default() += 1;
        }
        for pupil in pupils {
            if bearers[&pupil.name] > 1
                && let Some(id) = pupil.id()
            {
                pupil.name = format!("{} ({id})", pupil.name);
            }
        }
    }

    pub(super) fn place_in_the_alphabet(&self) -> (String, String) {
        (self.name.to_lowercase(), self.name.clone())
    }
}

impl Class {
    /// A zip is unpacked into `scratch`. With `only`, a file by itself is a pupil's.
    pub fn find(
        desk: &Desk,
        source: &Path,
        only: Option<&Problem>,
        scratch: &TempDir,
    ) -> Result<Self> {
        let content = Content::of(source, scratch.path(), &desk.languages)?;
        let mut search = Search { desk, pupils: BTreeMap::new(), strays: Vec::new() };
        let mut items = content.items()?;
        // Zipping a folder, or unpacking a download, often puts one more folder round it.
        while let [item] = &items[..]
            && search.is_a_wrapper(item, &files::stem(source), source.is_file())?
        {
            items = items.remove(0).content.items()?;
        }
        search.take_all(items, only, None)?;

        let mut pupils: Vec<_> = search.pupils.into_values().collect();
        Pupil::tell_namesakes_apart(pupils.iter_mut().collect());
        pupils.sort_by_cached_key(Pupil::place_in_the_alphabet);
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
        let inner = content.names()?;
        let holds_a_download =
            inner.iter().any(|name| moodle(name).is_some() || canvas(name).is_some());
        let is_named_for_work = |name: &String| {
            name == "mine" || self.desk.catalog.problem_named(Path::new(name)).is_some()
        };
        let holds_pupils =
            inner.iter().any(|name| *name != inner[0]) && !inner.iter().all(is_named_for_work);
        Ok(holds_a_download || (is_packed && (name == zip || holds_pupils)))
    }

    /// A pupil may be called Quadrant, so only a problem's own name counts here.
    fn problem_folder(&self, name: &str) -> Option<&Problem> {
        let letters = |name: &str| name.replace(|it: char| !it.is_alphabetic(), "").to_lowercase();
        self.desk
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
        let by_canvas = are_canvass(&items);
        for item in items {
            self.desk.cancel.go_on()?;
            let name = item.name.as_str();
            let is_a_folder = item.content.is_a_folder();
            if ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.to_lowercase().as_str()) {
                continue;
            }
            if is_a_folder
                && folder.is_none()
                && let Some(problem) = self.problem_folder(name).map(|it| it.name.clone())
            {
                if only.is_none_or(|only| only.name == problem) {
                    self.take_all(item.content.items()?, only, Some(&problem))?;
                }
                continue;
            }
            let is_placed = only.is_some() || folder.is_some();
            let by_the_site = match moodle(name) {
                None if by_canvas && !is_a_folder => canvas(name),
                label => label,
            };
            match by_the_site.or_else(|| self.named_by_hand(&item, is_placed)) {
                Some(label) => self.take(item, label, folder),
                None => self.pass_over(Path::new(name)),
            }
        }
        Ok(())
    }

    /// A folder or a zip is a pupil's, and so is any file whose problem is known.
    fn named_by_hand(&self, Item { name, content }: &Item, is_placed: bool) -> Option<Label> {
        let path = Path::new(name);
        let (pupil, file) = if content.is_a_folder() {
            (name.clone(), "")
        } else if is_placed || archive::is_zip(path) {
            // `Ann.py.txt` is Ann's.
            let inner = path.with_extension("");
            let is_source = self.desk.languages.of(&inner).is_some();
            (files::stem(if is_source { &inner } else { path }), name.as_str())
        } else {
            return None;
        };
        Some(Label { who: Who::ByName(pupil.clone()), pupil, file: file.into(), is_late: false })
    }

    fn take(&mut self, Item { name, content }: Item, label: Label, problem: Option<&str>) {
        let pupil =
            self.pupils.entry(label.who.clone()).or_insert(Pupil::new(&label.pupil, label.who));
        pupil.is_late |= label.is_late;
        let mut add = |name: &str, place| {
            pupil.files.push(File { name: name.into(), place, problem: problem.map(String::from) });
        };
        match content {
            Content::File(place) | Content::Folder(place) => add(&label.file, Some(place)),
            Content::Link => add(if label.file.is_empty() { &name } else { &label.file }, None),
            Content::Packed(all) => {
                for file in all {
                    add(
                        format!("{}/{}", label.file, file.name).trim_start_matches('/'),
                        file.place,
                    );
                }
            }
        }
        pupil.downloaded_as.push(name);
    }

    fn pass_over(&mut self, name: &Path) {
        let Desk { languages, catalog, .. } = self.desk;
        self.strays.push(Stray {
            name: name.into(),
            why: "it is in no pupil's or problem's folder; is --problem missing?".into(),
            may_be_work: languages.of(name).is_some() || catalog.problem_named(name).is_some(),
        });
    }
}

/// Files that are numbered by hand can look like Canvas's. But Canvas starts no id with
/// a zero, and gives no two pupils the same one.
fn are_canvass(items: &[Item]) -> bool {
    let mut names = BTreeMap::new();
    let files = items.iter().filter(|item| !item.content.is_a_folder());
    files.filter_map(|item| canvas(&item.name)).all(|Label { who, pupil, .. }| {
        let id = who.id().unwrap_or_default();
        !id.starts_with('0') && *names.entry(id.to_string()).or_insert(pupil.clone()) == pupil
    })
}
