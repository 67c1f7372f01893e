//! What the problems' checkers share: talking to the judge, and finding facts in
//! free text.
//!
//! The judge compiles a checker as one file, so a checker takes this in as a module:
//! `#[path = "../checker-io/src/lib.rs"] mod checker_io;`
#![allow(dead_code, unused_imports)] // No checker needs all of it.

mod call;
mod program;
mod requirement;
pub mod text;

pub use call::excuse;
pub use program::{Outcome, Program, Run, Stop, RUNS};
pub use requirement::{judge, may, must, Requirement};
