//! Problems and their cases.

pub mod fixtures;
pub mod workspace;
