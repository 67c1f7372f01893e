//! What the problems' checkers share: talking to the judge, and finding facts in
//! free text.
//!
//! A problem's `checker.rs` is an example of its crate, with this as a dev-dependency.
//! A checker can also take this file in as a module, so it has no path from `crate`.
#![allow(dead_code, unused_imports)] // As a module, no checker needs all of it.

mod call;
pub mod english;
mod program;
mod requirement;
pub mod text;

pub use call::excuse;
pub use program::{Outcome, Program, Run, Stop, RUNS};
pub use requirement::{judge, may, must, Requirement};
