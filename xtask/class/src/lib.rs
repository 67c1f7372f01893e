//! Takes a class from its download to a markbook, the teacher's decisions and the gradebook.
//!
//! Start at `assignment`, which marks the pupils that `download` has found. Its result is the
//! `markbook`, which `decisions` overrules and `gradebook` sends back.
#![allow(missing_docs)] // Most names say all there is to say.

mod assignment;
mod by_hand;
mod candidates;
pub mod csv;
pub mod decisions;
mod download;
mod entry;
mod gradebook;
mod markbook;
mod marking;
mod names;
mod new_inputs;
mod placing;
mod question;
mod running;
pub mod store;
mod versions;

pub use decisions::Decisions;
pub use download::{Class, Pupil, Stray, Who};
pub use gradebook::{Choice, Gradebook, Import};
pub use markbook::{Cell, Content, Decision, Entry, HandedIn, Markbook, Place, Task};
pub use marking::Marking;
pub use question::{Answer, DISMISSED, Group, Kind, Meaning};
pub use store::Store;
