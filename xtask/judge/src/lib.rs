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
pub mod authoring;
pub mod check;
mod checker;
pub mod class;
pub mod compare;
mod desk;
mod dist;
mod feed;
pub mod files;
pub mod language;
mod mine;
pub mod parallel;
pub mod plan;
pub mod practice;
pub mod problem;
pub mod program;
mod reading;
pub mod secret;
mod slip;
pub mod stress;
pub mod text;
mod toolchain;
pub mod verdict;

pub use desk::{Desk, Event};
pub use dist::Made;
