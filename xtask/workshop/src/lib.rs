//! What is built on the judge's checks. It prints nothing and knows no terminal.
//!
//! `stress` looks for an input on which two programs differ, `practice` says where a learner
//! stands with a problem, and `authoring` makes a problem from a teacher's model answer.
#![allow(missing_docs)] // Most names say all there is to say.

pub mod authoring;
mod practice;
mod stress;

pub use authoring::{Answer, Draft, Taken};
pub use practice::{Assessment, Exercise, SEED, Standing};
pub use stress::{Difference, Finding, Findings, Inputs, NewCases, Risk, Search, USUAL_RUNS};
