//! What judging finds, and how that reads to a person or a program.
//!
//! Start at `verdict` for the values, and go on to `report` for the words.
#![allow(missing_docs)] // Most names say all there is to say.

mod report;
mod style;
mod verdict;

pub use report::block::Block;
pub use report::{Detail, Report, Unjudged, Voice, wording};
pub use style::{Colour, Style, columns, widths};
pub use verdict::{
    Cause, Change, Evidence, InCase, Judgement, Miss, Outcome, Pair, Question, Reach, Reason, Row,
    Skip, Stream, Subject, Topic, Totals, Tried, Verdict, Weight,
};
