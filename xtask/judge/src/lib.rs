//! Problems, attempts, runs and verdicts.
#![allow(missing_docs)]

pub mod archive;
pub mod attempt;
pub mod bundle;
pub mod catalog;
pub mod check;
pub mod files;
pub mod language;
pub mod parallel;
pub mod process;
pub mod submission;
pub mod terminal;
