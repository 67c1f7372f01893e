//! Runs a program on a problem, and grades it. It prints nothing and knows no terminal.
//!
//! Start at `plan`, which holds all that is decided before anything runs, and go on to `check`.
//! An error from this crate means that something could not be judged, and is never the
//! learner's failure.
#![allow(missing_docs)] // Most names say all there is to say.

pub mod check;
mod checker;
mod plan;

pub use check::transcript::Transcript;
pub use check::{Check, Pace, Patience, check_attempt, compile_error};
pub use plan::{Plan, Presence, Purpose, Settings, has_a_model_answer};
