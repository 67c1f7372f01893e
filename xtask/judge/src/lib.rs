//! A local judge, without its front end. It prints nothing and knows no terminal.
//!
//! | Is | In |
//! | --- | --- |
//! | A **problem** is a folder: a statement, cases, and a way to judge. | [`problem`] |
//! | An **attempt** is a set of files, one of which starts the program. | [`attempt`], built by [`program`] |
//! | A **run** is a record of what a program did. | `runner`, and [`check`] |
//! | A **result** is passed, failed, or not judged with the reason. | [`verdict`] |
//!
//! A [`plan::Plan`] holds all that is decided before anything runs. An error from this
//! crate means that something could not be judged, and is never the learner's failure.
#![allow(missing_docs)] // Only xtask uses this, and most names say all there is to say.

pub mod archive;
pub mod attempt;
pub mod check;
pub mod class;
pub mod compare;
mod diagnose;
pub mod files;
pub mod language;
pub mod parallel;
pub mod plan;
pub mod practice;
pub mod problem;
pub mod program;
pub mod stress;
pub mod text;
pub mod verdict;

use anyhow::Result;
use runner::{Cancel, Sight};
use serde::Serialize;

use language::Languages;
use problem::catalog::Catalog;

/// What all judging shares.
pub struct Judge {
    pub catalog: Catalog,
    pub languages: Languages,
    pub cancel: Cancel,
    pub sight: Sight,
    observer: Box<dyn Fn(Event) + Send + Sync>,
    announcer: Box<dyn Fn(&str) + Send + Sync>,
    toolchains: program::Toolchains,
}

/// What happens on the way to a result.
#[derive(Serialize)]
pub enum Event {
    /// So many more steps lie ahead.
    Ahead(usize),
    Step,
    Warning(String),
}

impl Judge {
    pub fn new(
        catalog: Catalog,
        cancel: Cancel,
        observer: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<Self> {
        let languages = Languages::load(&catalog.mine.join("languages.toml"))?;
        let observer = Box::new(observer);
        let toolchains = program::Toolchains::default();
        let announcer = Box::new(|_: &str| {});
        Ok(Self { catalog, languages, cancel, sight: Sight::Best, observer, announcer, toolchains })
    }

    /// `announcer` is given a sentence for the user whenever a slow build starts.
    pub fn on_slow_build(&mut self, announcer: impl Fn(&str) + Send + Sync + 'static) {
        self.announcer = Box::new(announcer);
    }

    pub fn tell(&self, event: Event) {
        (self.observer)(event);
    }
}
