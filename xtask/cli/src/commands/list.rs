//! `list`: the problems in learning order.

use anyhow::Result;
use judge::Judge;

use super::practice::course::Course;
use crate::report::list;
use crate::terminal;

pub fn run(judge: &Judge) -> Result<()> {
    let course = Course::of_all(judge, None, None)?;
    terminal::print(&list::in_full(&course.standings()))?;
    judge.catalog.refuse_broken()
}
