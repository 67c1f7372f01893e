//! What the problems' checkers share: talking to the judge, and finding facts in
//! free text.
//!
//! Start at [`judge`], which a checker's `main` calls with its requirements. Our own checkers
//! lie beside this folder, and `planet-distance.rs` is the shortest for a dialogue.

mod call;
pub mod english;
mod program;
mod requirement;
pub mod text;

pub use call::excuse;
pub use program::{Outcome, Program, Run, Stop, RUNS};
pub use requirement::{judge, may, must, Requirement};
