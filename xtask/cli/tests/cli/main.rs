//! Runs `cargo xtask` and the problems' programs as a user would.
//!
//! The modules that need `sh`, `awk` or a terminal are for Unix only.

mod attempts;
mod authoring;
mod bundle;
mod cases;
mod chance;
mod check;
mod checkers;
mod conventions;
mod conversation;
mod first_attempts;
mod import;
#[cfg(unix)]
mod kit;
mod languages;
mod mark;
mod mutants;
mod packages;
mod practice;
mod programs;
mod projects;
mod review;
mod stress;
mod support;
mod teaching;
mod wordings;

#[cfg(unix)]
mod downloads;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod runner;
#[cfg(unix)]
mod terminal;
