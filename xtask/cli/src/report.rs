//! What the commands show, beyond a verdict's own report.

pub mod answers;
mod beside;
pub mod list;
pub mod markdown;
pub mod practice;
pub mod screen;
pub mod stress;
mod wrap;
