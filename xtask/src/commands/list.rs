//! `cargo xtask list`: the problems in learning order.

use anyhow::Result;

use crate::catalog::workspace::Workspace;
use crate::report::list;
use crate::submission::Builder;
use crate::terminal;
use judge::check::course::Course;

pub fn run(workspace: &Workspace) -> Result<()> {
    let builder = Builder::new(workspace)?;
    let standings = Course { builder: &builder }.standings()?;
    terminal::print(&list::in_full(&standings))?;
    workspace.refuse_broken()
}
