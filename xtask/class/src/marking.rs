//! What the teacher has asked of one marking.

use std::num::NonZeroUsize;

use judge::Settings;
use problems::Problem;
use programs::Desk;
use runner::Sandboxes;

use crate::store::Store;

pub struct Marking<'a> {
    pub desk: &'a Desk,
    pub settings: Settings,
    /// The one problem that the class's work is for, if the teacher said so.
    pub problem: Option<&'a Problem>,
    /// Files whose names hold the text are for that problem.
    pub aliases: Vec<(String, &'a Problem)>,
    pub sandboxes: &'a Sandboxes,
    pub store: Store,
    pub jobs: NonZeroUsize,
}

impl Marking<'_> {
    /// How many runs of one program go side by side, while so many programs are marked.
    pub(crate) fn jobs_each(&self, programs: usize) -> NonZeroUsize {
        NonZeroUsize::new(self.jobs.get() / programs.max(1)).unwrap_or(NonZeroUsize::MIN)
    }
}
