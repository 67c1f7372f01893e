//! Runs `cargo xtask` and the problems' programs as a user would.
//!
//! The modules that need `sh`, `awk` or a terminal are for Unix only.

mod bundle;
mod check;
mod conventions;
mod programs;
mod support;

#[cfg(unix)]
mod attempts;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod runner;
#[cfg(unix)]
mod terminal;
