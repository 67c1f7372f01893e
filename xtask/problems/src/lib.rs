//! Finds the problems and their cases. It builds and runs nothing.
//!
//! Start at `problem`, and then see how `catalog` lists them and `cases` pairs their files up.
#![allow(missing_docs)] // Most names say all there is to say.

pub mod cases;
mod catalog;
mod hint;
mod import;
mod input;
mod kattis;
pub mod kit;
mod layout;
pub mod names;
mod problem;
pub mod secret;
pub mod statement;

pub use cases::{Case, Found};
pub use catalog::{CargoTarget, Catalog, Home, OWN_MARK};
pub use hint::Hint;
pub use import::{Imported, Posted};
pub use input::{Data, Read, ReadAs, Values};
pub use kattis::Package;
pub use problem::{About, DESCRIPTION, Kind, Problem, Seconds};
pub use secret::is_secret;
pub use statement::Statement;
