//! All that is made of a markbook: the output folder, the feedback, the pages and their server.
//!
//! Start at `reports`, which writes the folder. `session` serves the same pages with forms.
#![allow(missing_docs)] // Most names say all there is to say.

mod feedback;
mod folder;
mod form;
pub mod marks;
mod mistakes;
mod page;
pub mod questions;
mod reports;
pub mod server;
mod session;

pub use folder::Folder;
pub use reports::{Notices, Reports};
pub use server::{Request, Server};
pub use session::serve;
