//! Turns a crate and its libraries into one file for an online judge.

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

pub use assemble::{Bundle, Workspace};
pub use command::Options;
pub use package::Package;
pub use problems::Problems;
