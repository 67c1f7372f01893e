//! The files that were handed in, with zips opened and what tools made left out.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use files::archive::{self, Bounds};
use problems::names::without_copy_mark;
use tempfile::TempDir;

use super::{Attempt, Caveat, Source, outline, transcribe};
use crate::language::Languages;

/// Folders that tools fill, in which nothing is the learner's own.
const GENERATED: [&str; 13] = [
    "__MACOSX",
    "__pycache__",
    "bin",
    "CMakeFiles",
    "Debug",
    "nbproject",
    "node_modules",
    "obj",
    "Release",
    "site-packages",
    "target",
    "venv",
    "x64",
];

/// How many zips may lie one inside another.
const NESTING: usize = 3;

/// Eight times what the most generous judge takes. A notebook holds pictures too.
const LARGEST_SOURCE: u64 = 1 << 20;
const LARGEST_NOTEBOOK: u64 = 16 << 20;

/// More source files than this are no beginner's own.
const MOST_SOURCES: usize = 500;

pub struct Listing<'a> {
    pub(super) languages: &'a Languages,
    /// By the names that their own tools would know them by.
    pub(super) entries: BTreeMap<PathBuf, Entry>,
    /// What could not be read, and why.
    pub refused: Vec<(PathBuf, String)>,
    /// For a user's own file, whose helpers are sought on disk: the folders seen so far.
    pub(super) visited: Option<BTreeSet<PathBuf>>,
    /// Where zips are unpacked, if not in the system's temporary folder.
    scratch: Option<&'a Path>,
    /// Each file's place on disk, by the name that the user knows it by.
    originals: BTreeMap<PathBuf, PathBuf>,
    /// Sources that lie in a folder such as `bin`, each with its name. They count only if there are no others.
    in_tools_folders: Vec<(PathBuf, PathBuf)>,
    unpacked: Vec<TempDir>,
    unpacked_bytes: u64,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub shown: PathBuf,
    pub caveat: Option<Caveat>,
    /// Another name for a file, as `helper.py` is for `helper (1).py`.
    pub is_an_alias: bool,
    content: Content,
}

#[derive(Clone)]
enum Content {
    File(PathBuf),
    Code(String),
}

impl<'a> Listing<'a> {
    pub fn new(languages: &'a Languages, scratch: Option<&'a Path>) -> Self {
        Self {
            languages,
            entries: BTreeMap::new(),
            refused: Vec::new(),
            visited: None,
            scratch,
            originals: BTreeMap::new(),
            in_tools_folders: Vec::new(),
            unpacked: Vec::new(),
            unpacked_bytes: 0,
        }
    }

    /// That of a user's own file, with the name that the file has in it.
    pub(super) fn around(path: &Path, languages: &'a Languages) -> Result<(Self, PathBuf)> {
        ensure!(fs_err::metadata(path)?.is_file(), "{} is not a file", path.display());
        let mut listing = Self { visited: Some(BTreeSet::new()), ..Self::new(languages, None) };
        let name = files::normal(&path::absolute(path)?);
        listing.add_file(path, &name, 0).with_context(|| path.display().to_string())?;
        let (start, entry) =
            listing.entries.iter_mut().find(|(_, it)| !it.is_an_alias).context("it is empty")?;
        entry.shown = path.to_path_buf();
        let start = start.clone();
        languages.of_extension(&files::extension(&start)).map_err(|error| {
            anyhow!(
                "{}: {error}. To run a program that is built already, put -- before it",
                path.display()
            )
        })?;
        Ok((listing, start))
    }

    /// Adds a file, or a folder with all below it, under this name. No link is followed.
    pub fn add(&mut self, path: &Path, name: &Path) {
        let added =
            if path.is_dir() { self.add_folder(path, name) } else { self.add_file(path, name, 0) };
        if let Err(error) = added {
            self.refuse(name, &format!("{error:#}"));
        }
    }

    /// Keeps a file of a folder that tools fill, in case the work is nowhere else.
    pub fn set_aside(&mut self, path: &Path, name: &Path) {
        if self.languages.of(name).is_some() && path.is_file() && !path.is_symlink() {
            self.in_tools_folders.push((path.into(), name.into()));
        }
    }

    /// A file's bytes as they were handed in, up to the size of the largest attempt.
    pub fn original(&self, shown: &Path) -> Option<Vec<u8>> {
        read_at_most(self.originals.get(shown)?, Bounds::ATTEMPT.mib << 20).ok()?
    }

    pub fn refuse_a_link(&mut self, name: &Path) {
        self.refuse(name, "it is a link or a special file, and was not followed");
    }

    fn refuse(&mut self, name: &Path, why: &str) {
        self.refused.push((name.to_path_buf(), why.to_string()));
    }

    /// Every file, as the user knows it.
    pub fn names(&self) -> impl Iterator<Item = &Path> {
        self.entries.values().filter(|it| !it.is_an_alias).map(|it| it.shown.as_path())
    }

    /// Each source that starts a program, with its helpers. Blank ones are left out.
    pub fn programs(&mut self) -> Vec<Attempt> {
        if self.entries.keys().all(|name| self.languages.of(name).is_none()) {
            for (path, name) in std::mem::take(&mut self.in_tools_folders) {
                self.add(&path, &name);
            }
        }
        let is_a_source = |(name, entry): &(&PathBuf, &Entry)| {
            !entry.is_an_alias && self.languages.of(name).is_some()
        };
        let sources: Vec<_> =
            self.entries.iter().filter(is_a_source).map(|(it, _)| it.clone()).collect();
        if sources.len() > MOST_SOURCES {
            self.refuse(
                &sources[0],
                &format!("it is one of more than {MOST_SOURCES} source files"),
            );
            return Vec::new();
        }
        let mut all = Vec::new();
        for name in sources {
            match self.attempt(&name) {
                Ok(attempt) => all.push(attempt),
                Err(error) => self.refuse(&self.entries[&name].shown.clone(), &error.to_string()),
            }
        }
        let starts = |source: &Source| {
            let language = self.languages.of(&source.path);
            language.is_some_and(|language| outline::starts(language, &files::text(&source.bytes)))
        };
        // A test runs another program. `ShopTest.java` may well be the only one with a `main`.
        all.retain(|it| {
            !(is_named_as_a_test(&it.files[0].path) && it.files[1..].iter().any(starts))
        });
        let uses = |user: &Attempt, used: &Attempt| {
            user.files[1..].iter().any(|it| it.shown == used.name())
        };
        let is_a_helper =
            |it: &Attempt| all.iter().any(|other| uses(other, it) && !uses(it, other));
        // In a language with a `main`, a file without one is a program only if none has.
        let starts = |it: &Attempt| starts(&it.files[0]);
        let is_a_program = |it: &&Attempt| {
            let is_outdone = !starts(it)
                && all.iter().any(|other| starts(other) && other.extension() == it.extension());
            !files::text(&it.files[0].bytes).trim().is_empty() && !is_a_helper(it) && !is_outdone
        };
        all.iter().filter(is_a_program).cloned().collect()
    }

    pub(super) fn read(&self, name: &Path) -> Result<Vec<u8>> {
        let Entry { content, shown, .. } = &self.entries[name];
        match content {
            Content::Code(code) => Ok(code.clone().into()),
            Content::File(path) => read_at_most(path, LARGEST_SOURCE)?.with_context(|| {
                format!("{} is over 1 MiB, which no judge takes", shown.display())
            }),
        }
    }

    /// Lists a folder beside a user's own file, if that has not been done.
    pub(super) fn visit(&mut self, folder: &Path) {
        if self.visited.as_mut().is_some_and(|visited| visited.insert(folder.to_path_buf())) {
            let here = std::env::current_dir().unwrap_or_default();
            for path in files::entries(folder).into_iter().flatten().filter(|path| path.is_file()) {
                let shown = path.strip_prefix(&here).unwrap_or(&path).to_path_buf();
                let content = Content::File(path.clone());
                let entry = Entry { shown, caveat: None, is_an_alias: false, content };
                self.entries.entry(path).or_insert(entry);
            }
        }
    }

    fn add_folder(&mut self, folder: &Path, name: &Path) -> Result<()> {
        let mut paths = files::entries(folder)?;
        let has = |name: &str| paths.iter().any(|path| path.ends_with(name));
        if has("pyvenv.cfg") {
            return Ok(());
        } else if (has("xtask") && has("crates")) || has("kit.json") {
            // In a copy of this project or of its kit, all but `mine/` is ours.
            paths.retain(|path| path.ends_with("mine"));
        }
        for path in paths {
            let own = files::name(&path);
            let inner = name.join(&own);
            if path.is_dir() && is_generated(&files::name(name), &own) {
                for file in files::entries(&path).unwrap_or_default() {
                    self.set_aside(&file, &inner.join(files::name(&file)));
                }
                continue;
            }
            if path.is_symlink() || !(path.is_dir() || path.is_file()) {
                self.refuse_a_link(&inner);
            } else {
                self.add(&path, &inner);
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, name: &Path, depth: usize) -> Result<()> {
        self.originals.entry(name.into()).or_insert(path.into());
        let inner = name.with_extension("");
        let file = Content::File(path.to_path_buf());
        let text = |most| read_at_most(path, most).map(|bytes| bytes.as_deref().map(files::text));
        let with = |extension: &str| PathBuf::from(format!("{}.{extension}", name.display()));
        let (known_as, content, caveat) = match files::extension(name).as_str() {
            "zip" => return self.add_zip(path, name, depth),
            "ipynb" => {
                let json = text(LARGEST_NOTEBOOK)?.context("the notebook is over 16 MiB")?;
                let (extension, code, caveat) = transcribe::notebook(&json)?;
                ensure!(
                    self.languages.of(&with(&extension)).is_some(),
                    "the notebook is in a language that we do not know"
                );
                (with(&extension), Content::Code(code), caveat)
            }
            "txt" if self.languages.of(&inner).is_some() => (inner, file, None),
            kind @ ("txt" | "html") => {
                let text = text(LARGEST_SOURCE)?.unwrap_or_default();
                let code = if kind == "html" { transcribe::web_page(&text) } else { text };
                match self.languages.of_text(&code) {
                    Some(language) => {
                        (with(&language.extensions[0]), Content::Code(code), Some(Caveat::Pasted))
                    }
                    None => (name.to_path_buf(), file, None),
                }
            }
            _ => (name.to_path_buf(), file, None),
        };
        let entry = Entry { shown: name.to_path_buf(), caveat, is_an_alias: false, content };
        let shown = self.insert(known_as, entry);
        self.originals.entry(shown).or_insert(path.into());
        Ok(())
    }

    /// Gives the name by which the user will know it.
    fn insert(&mut self, mut name: PathBuf, mut entry: Entry) -> PathBuf {
        let extension = name.extension().unwrap_or_default().to_os_string();
        let named = |name: &Path, stem: &str| {
            name.with_file_name(format!("{stem}.{}", extension.display()))
        };
        // Two files may come with one name, and neither may hide the other.
        while let Some(other) = self.entries.get(&name).filter(|other| !other.is_an_alias) {
            name = named(&name, &(files::stem(&name) + " (2)"));
            if other.shown == entry.shown {
                entry.shown.clone_from(&name);
            }
        }
        let alias = named(&name, without_copy_mark(&files::stem(&name)));
        self.entries.entry(alias).or_insert(Entry { is_an_alias: true, ..entry.clone() });
        let shown = entry.shown.clone();
        self.entries.insert(name, entry);
        shown
    }

    fn add_zip(&mut self, zip: &Path, name: &Path, depth: usize) -> Result<()> {
        if depth == NESTING {
            bail!("it lies inside {NESTING} other zips");
        }
        let folder = self.scratch.map_or_else(TempDir::new, TempDir::new_in)?;
        // The zips of one attempt share the limit, or a zip of zips would multiply it.
        let mib = Bounds::ATTEMPT.mib.saturating_sub(self.unpacked_bytes >> 20);
        let is_wanted = |name: &str| may_be_own(self.languages, name);
        let mut all =
            archive::unpack(zip, folder.path(), Bounds { mib, ..Bounds::ATTEMPT }, &is_wanted)?;
        self.unpacked.push(folder);
        let sizes = all.iter().filter_map(|file| file.place.as_ref()?.metadata().ok());
        self.unpacked_bytes += sizes.map(|file| file.len().max(4096)).sum::<u64>();
        leave_out_clones(&mut all);
        for archive::Unpacked { name: inner, place } in all {
            let is_in_a_tools_folder = !is_own(&inner);
            let inner = PathBuf::from(format!("{}/{inner}", name.display()));
            if is_in_a_tools_folder {
                self.in_tools_folders.extend(place.map(|place| (place, inner)));
                continue;
            }
            let place = place.context("it is a link, and was not followed");
            if let Err(error) = place.and_then(|place| self.add_file(&place, &inner, depth + 1)) {
                self.refuse(&inner, &format!("{error:#}"));
            }
        }
        Ok(())
    }
}

/// Whether a path in a zip is neither hidden nor in a folder that a tool filled.
pub fn is_own(path: &str) -> bool {
    let parts: Vec<_> = [""].into_iter().chain(path.split('/')).collect();
    !parts.iter().any(|part| part.starts_with('.'))
        && !parts[..parts.len() - 1].windows(2).any(|pair| is_generated(pair[0], pair[1]))
}

/// The same, but a source that lies directly in a folder such as `bin` may be the work too.
pub fn may_be_own(languages: &Languages, path: &str) -> bool {
    let (folder, file) = path.rsplit_once('/').unwrap_or_default();
    is_own(path) || (is_own(folder) && is_own(file) && languages.of(Path::new(file)).is_some())
}

/// In a copy of this project or of its kit, all but `mine/` is ours.
pub fn leave_out_clones(all: &mut Vec<archive::Unpacked>) {
    let marks = ["xtask/Cargo.toml", "kit.json"];
    let root = |name: &str| marks.iter().find_map(|mark| name.strip_suffix(mark).map(String::from));
    for root in all.iter().filter_map(|file| root(&file.name)).collect::<Vec<_>>() {
        all.retain(|file| {
            file.name.strip_prefix(&root).is_none_or(|rest| rest.starts_with("mine/"))
        });
    }
}

/// Cargo's `src/bin` is the learner's own, and `mine/problems` holds no attempt.
fn is_generated(parent: &str, folder: &str) -> bool {
    (GENERATED.contains(&folder) && parent != "src")
        || folder.starts_with("cmake-build")
        || (parent, folder) == ("mine", "problems")
}

fn is_named_as_a_test(name: &Path) -> bool {
    let stem = files::stem(name);
    stem.starts_with("test_")
        || ["_test", ".test", "Test", "Tests"]
            .iter()
            .any(|end| stem.len() > end.len() && stem.ends_with(end))
}

/// `None` if there is more.
fn read_at_most(path: &Path, most: u64) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    fs_err::File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}
