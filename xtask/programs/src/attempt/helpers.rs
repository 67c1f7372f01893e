//! Finds the files that a program uses, by what its sources mention.
//!
//! Taking a file too many does no harm, since a language loads only what it is told
//! to. The exception is a compiler that is given every file, so there a file is taken
//! only for a name that it defines and that no other has defined.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use files::normal;

use super::listing::Listing;
use super::{Attempt, Role, Source, outline};
use crate::language::{Adapter, Language};

/// A line with one of these words names other files.
const IMPORTS: [&str; 8] =
    ["import", "include", "load", "mod", "path", "require", "require_relative", "source"];

/// The file that stands for its folder.
const PACKAGE_FILES: [&str; 3] = ["__init__", "index", "mod"];

const MOST_BYTES: usize = 16 << 20;

/// So many of the nearest sources are searched for a definition.
const MOST_NEIGHBOURS: usize = 200;

struct Search<'a, 'b> {
    listing: &'a mut Listing<'b>,
    language: &'b Language,
    /// Where the first file is.
    home: PathBuf,
    found: Vec<Source>,
}

impl Listing<'_> {
    /// The program that starts at this file.
    pub(super) fn attempt(&mut self, start: &Path) -> Result<Attempt> {
        let language = self.languages.of(start).context("it is in no language that we know")?;
        let home = start.with_file_name("");
        let caveat = self.entries[start].caveat;
        self.visit(&home);
        let mut search = Search { listing: self, language, home, found: Vec::new() };
        search.take(start, Role::Linked)?;
        if language.adapter == Adapter::Rust {
            search.take_the_cargo_project()?;
        }
        let mut next = 0;
        while next < search.found.len() || search.link_another()? {
            search.follow(next)?;
            next += 1;
        }

        let mut files = search.found;
        let holds_all = |folder: &&Path| files.iter().all(|file| file.path.starts_with(folder));
        let root = search.home.ancestors().find(holds_all).unwrap_or(Path::new(""));
        for file in &mut files {
            let parts = file.path.strip_prefix(root).unwrap_or(&file.path).components();
            file.path = parts.filter(|part| matches!(part, Component::Normal(_))).collect();
        }
        let attempt = Attempt { files, origin: None, caveat };
        attempt.require_text()?;
        Ok(attempt)
    }
}

impl Search<'_, '_> {
    fn take(&mut self, name: &Path, role: Role) -> Result<()> {
        if self.found.iter().any(|file| file.path == name) {
            return Ok(());
        }
        let Some(entry) = self.listing.entries.get(name) else {
            return Ok(());
        };
        let bytes = self.listing.read(name)?;
        self.found.push(Source { path: name.into(), shown: entry.shown.clone(), bytes, role });
        let total: usize = self.found.iter().map(|file| file.bytes.len()).sum();
        ensure!(
            total <= MOST_BYTES,
            "the files of {} hold over 16 MiB",
            self.found[0].shown.display()
        );
        Ok(())
    }

    fn take_the_cargo_project(&mut self) -> Result<()> {
        let home = self.home.clone();
        if let Some(source) = home.ancestors().take(2).find(|folder| folder.ends_with("src")) {
            self.listing.visit(source);
            self.listing.visit(&source.with_file_name(""));
            self.take(&source.with_file_name("Cargo.toml"), Role::Data)?;
            self.take(&source.join("lib.rs"), Role::Imported)?;
        }
        Ok(())
    }

    /// Takes what the file with this number mentions.
    fn follow(&mut self, number: usize) -> Result<()> {
        let Source { path, bytes, role, .. } = &self.found[number];
        if *role == Role::Data {
            return Ok(());
        }
        let text = files::text(bytes);
        let folder = path.with_file_name("");
        let own = path.with_extension("");
        let mut modules = Vec::new();
        for line in text.lines() {
            let words = line.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
            let is_an_import = IMPORTS.iter().any(|word| line.contains(word))
                && words.clone().any(|word| IMPORTS.contains(&word));
            let in_quotes = line.split(['"', '\'']).skip(1).step_by(2);
            for quoted in in_quotes.filter(|it| it.len() < 200 && it.contains('.')) {
                self.take_quoted(&folder, quoted, is_an_import)?;
            }
            modules.extend(words.filter(|word| is_an_import && !word.is_empty()));
        }
        if !self.language.links_files() {
            self.take_modules(vec![folder, own, self.home.clone()], &modules)?;
        }
        Ok(())
    }

    fn take_quoted(&mut self, folder: &Path, quoted: &str, is_an_import: bool) -> Result<()> {
        if Path::new(quoted).has_root() && !is_an_import {
            return Ok(());
        }
        let mut endings = vec![String::new()];
        if is_an_import {
            for extension in &self.language.extensions {
                endings.extend([format!(".{extension}"), format!("/index.{extension}")]);
            }
        }
        for base in [folder.to_path_buf(), self.home.clone()] {
            for name in endings.iter().map(|ending| normal(&base.join(format!("{quoted}{ending}"))))
            {
                self.listing.visit(&name.with_file_name(""));
                let is_code =
                    is_an_import && (self.language.links_files() || self.is_in_its_language(&name));
                if is_code {
                    self.take(&name, Role::Imported)?;
                } else {
                    // A word in quotes may be a file's name by chance, so a huge one is passed by.
                    let _ = self.take(&name, Role::Data);
                }
            }
        }
        Ok(())
    }

    /// Takes the files and packages that these words name, in `folders` and below them.
    fn take_modules(&mut self, mut folders: Vec<PathBuf>, words: &[&str]) -> Result<()> {
        let language = self.language;
        let words = words.iter().collect::<BTreeSet<_>>();
        let mut seen = BTreeSet::new();
        while let Some(folder) = folders.pop() {
            if seen.len() > MOST_NEIGHBOURS || !seen.insert(folder.clone()) {
                continue;
            }
            self.listing.visit(&folder);
            for word in &words {
                let inner = folder.join(word);
                let stems =
                    PACKAGE_FILES.iter().map(|file| inner.join(file)).chain([inner.clone()]);
                self.listing.visit(&inner);
                for stem in stems {
                    self.take(&stem.with_extension(&language.extensions[0]), Role::Imported)?;
                }
                let next = self.listing.entries.range(inner.clone()..).next();
                let is_a_folder = next.is_some_and(|(name, _)| name.starts_with(&inner))
                    || (self.listing.visited.is_some() && inner.is_dir());
                folders.extend(is_a_folder.then_some(inner));
            }
        }
        Ok(())
    }

    /// Takes the nearest source that defines a name which is used and not yet defined.
    fn link_another(&mut self) -> Result<bool> {
        if !self.language.links_files() {
            return Ok(false);
        }
        let code = self.found.iter().filter(|file| file.role != Role::Data);
        let texts: Vec<_> = code.map(|file| files::text(&file.bytes)).collect();
        let used: BTreeSet<_> = texts.iter().flat_map(|text| outline::tokens(text)).collect();
        let defined: BTreeSet<_> =
            texts.iter().flat_map(|text| outline::definitions(text)).collect();
        let is_new = |(name, entry): &(&PathBuf, &super::listing::Entry)| {
            self.is_in_its_language(name) && self.found.iter().all(|file| file.shown != entry.shown)
        };
        let mut others: Vec<_> =
            self.listing.entries.iter().filter(is_new).map(|(it, _)| it.clone()).collect();
        others
            .sort_by_key(|name| self.home.ancestors().position(|folder| name.starts_with(folder)));

        for name in others.iter().take(MOST_NEIGHBOURS) {
            let text = files::text(&self.listing.read(name).unwrap_or_default());
            let has_a_header = self
                .found
                .iter()
                .any(|it| it.role == Role::Imported && it.path.file_stem() == name.file_stem());
            let is_needed = |word: &&str| {
                used.contains(word) && (!defined.contains(word) || text.contains("partial class"))
            };
            // Only Java lets a helper have a `main` of its own.
            let is_a_rival =
                self.language.adapter != Adapter::Java && outline::starts(self.language, &text);
            if !is_a_rival && (has_a_header || outline::definitions(&text).iter().any(is_needed)) {
                self.take(name, Role::Linked)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_in_its_language(&self, name: &Path) -> bool {
        self.language.extensions.contains(&files::extension(name))
    }
}
