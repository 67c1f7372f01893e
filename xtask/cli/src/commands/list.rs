//! `list`: the problems in learning order.

use anyhow::Result;
use console::Term;
use programs::Desk;

use super::practice::course::Course;
use crate::report::list;
use crate::terminal;

pub fn run(desk: &Desk) -> Result<()> {
    let course = Course::of_all(desk, None, None)?;
    let standings = course.standings();
    terminal::print(&match Term::stdout().size_checked() {
        Some((_, columns)) => list::within(&standings, columns.into()),
        None => list::in_full(&standings),
    })?;
    desk.catalog.refuse_broken()
}
