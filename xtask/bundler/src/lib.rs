//! Turns a crate and its libraries into one file for an online judge.

mod assemble;
mod editor;
mod edits;
mod names;
mod package;
mod paths;
mod test_code;

pub use assemble::{Bundle, Workspace};
pub use package::Package;
