//! Compares and reads what a program printed. It is pure: text goes in, and readings come out.
//!
//! Start at `compare`, which holds two outputs against each other by a strict rule. `reading`
//! allows a program its own words, and `diff` and `excerpt` show a difference.
#![allow(missing_docs)] // Most names say all there is to say.

mod compare;
pub mod diff;
pub mod excerpt;
mod interaction;
mod reading;
pub mod slip;

pub use compare::{BYTE_ORDER_MARK, Comparison, Rule, Tolerance};
pub use excerpt::{Line, Text};
pub use interaction::Interaction;
pub use reading::tokens::{self, Token};
pub use reading::{
    Deviation, Example, Fault, Key, Reading, Reply, read, unmet_answers, what_is_checked,
};
pub use slip::Slip;
