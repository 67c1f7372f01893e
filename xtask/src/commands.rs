//! One file a command.

pub mod bundle;
pub mod check;
pub mod list;
pub mod new;
pub mod stress;
