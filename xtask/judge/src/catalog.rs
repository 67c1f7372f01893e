//! Problems, their cases, and a class's work on them.

pub mod attempts;
pub mod cases;
pub mod class;
mod layout;
pub use bundler::package;
pub mod problem;
pub mod statement;
pub mod workspace;
