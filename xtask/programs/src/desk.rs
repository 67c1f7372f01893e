//! What all judging shares: the problems, the languages, and the tools found so far.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow};
use problems::{Catalog, Found, cases};
use runner::{Cancel, Sight};

use crate::language::{Language, Languages};
use crate::toolchain::Toolchain;

pub struct Desk {
    pub catalog: Catalog,
    pub languages: Languages,
    pub cancel: Cancel,
    pub sight: Sight,
    observer: fn(Event),
    /// Each language's tools are sought once.
    toolchains: Mutex<BTreeMap<String, Result<Arc<Toolchain>, String>>>,
    /// The compiler's arguments for the outside crates, once they are built.
    pub(crate) crates: Mutex<Option<Vec<OsString>>>,
    /// The languages whose starter has been seen to work.
    pub(crate) proven: Mutex<Vec<String>>,
}

/// What happens on the way to a result.
pub enum Event {
    /// So many more steps lie ahead.
    Ahead(usize),
    Step,
    Warning(String),
    /// With a sentence that says why the user has to wait.
    SlowBuild(String),
}

impl Desk {
    pub fn new(catalog: Catalog, cancel: Cancel, observer: fn(Event)) -> Result<Self> {
        Ok(Self {
            languages: Languages::load(&catalog.mine.join("languages.toml"))?,
            catalog,
            cancel,
            sight: Sight::Best,
            observer,
            toolchains: Mutex::default(),
            crates: Mutex::default(),
            proven: Mutex::default(),
        })
    }

    pub fn tell(&self, event: Event) {
        (self.observer)(event);
    }

    /// The cases in a folder or a zip. What was passed over is told as a warning.
    pub fn cases_in(&self, place: &Path) -> Result<Found> {
        let found = cases::find(&self.catalog, &self.cancel, place)?;
        for warning in &found.warnings {
            self.tell(Event::Warning(warning.clone()));
        }
        Ok(found)
    }

    /// The language that files with this extension are built in here.
    pub fn language_for(&self, extension: &str) -> Result<&Language> {
        let first = self.languages.of_extension(extension)?;
        let second = first.otherwise.as_ref().and_then(|name| self.languages.named(name));
        let language = second.filter(|_| self.tools_of(first).is_err()).unwrap_or(first);
        self.tools_of(language)?;
        Ok(language)
    }

    pub(crate) fn tools_of(&self, language: &Language) -> Result<Arc<Toolchain>> {
        let mut known = self.toolchains.lock().expect("no builder panics");
        if !known.contains_key(&language.name) {
            let found = Toolchain::find(language, &self.cancel).map(Arc::new);
            self.cancel.go_on()?;
            known.insert(language.name.clone(), found.map_err(|error| format!("{error:#}")));
        }
        known[&language.name].clone().map_err(|why| anyhow!(why))
    }
}
