//! Makes something that can be run of what a person has written.
//!
//! Start at `desk`, which holds what all judging shares. `attempt` finds a program's files,
//! `language` says how they are built, and `program` builds them. `dist` makes the kit.
#![allow(missing_docs)] // Most names say all there is to say.

mod attempt;
mod desk;
mod dist;
pub mod feed;
mod language;
mod mine;
mod not_judged;
mod program;
mod toolchain;

pub use attempt::listing::{self, Listing};
pub use attempt::{Attempt, Caveat};
pub use desk::{Desk, Event};
pub use language::Languages;
pub use language::advice::{self, Advice, Lack, Occasion};
pub use not_judged::NotJudged;
pub use program::{Building, Built, CompileError, Manner, Program, RunFolder};
