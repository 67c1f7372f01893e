//! Turns a crate and its libraries into one file for an online judge.
//!
//! Start at `assemble`, which joins the files. `edits` finds what must change in each.

mod assemble;
mod command;
mod compile;
mod editor;
mod edits;
mod names;
mod package;
mod paths;
mod problems;
mod test_code;

pub use command::Options;
pub use problems::Problems;
