//! Runs a program on all of a case's input at once, with its arguments and files in place.

use std::fs::File;
use std::io::{self, Read, Seek};

use anyhow::Result;
use runner::{Job, Limits, Run};

use super::Check;
use super::feed::{self, Layout};
use crate::files;
use crate::plan::Plan;
use crate::problem::cases::Case;
use crate::program::{Manner, Program, RunFolder};

impl Check<'_> {
    pub(crate) fn run(&self, case: &Case, input: File) -> Result<Run> {
        self.program.run_case(self.plan, self.plan.limits, case, input)
    }

    pub(crate) fn input(&self, case: &Case) -> Result<File> {
        let layout = self.conversation.habits().layout;
        if self.plan.tidies_input() || layout != Layout::AsStored {
            feed::tidied(&case.input, layout)
        } else {
            files::open(&case.input)
        }
    }
}

impl Program {
    /// Where the problem has files in place of stdin and stdout, the run's stdout is that file.
    pub(crate) fn run_case(
        &self,
        plan: &Plan,
        limits: Limits,
        case: &Case,
        mut input: File,
    ) -> Result<Run> {
        let (mut job, mut folder) = self.job_for(case, limits)?;
        if let Some(name) = &plan.about.input_file {
            let path = folder.enter(&mut job.command)?.join(&name.0);
            io::copy(&mut input, &mut fs_err::File::create(path)?)?;
        }
        let mut output = None;
        if let Some(name) = &plan.about.output_file {
            // One that was handed in with the program is not its answer.
            let path = output.insert(folder.enter(&mut job.command)?.join(&name.0));
            let _ = std::fs::remove_file(path);
        }
        let mut run = job.run(input)?;
        self.see_a_wait_for_a_key(&mut run)?;
        if let Some(path) = output {
            run.stdout.set_len(0)?;
            run.stdout.rewind()?;
            if path.is_file() && !path.is_symlink() {
                let most = limits.output_kib.saturating_mul(1024);
                io::copy(&mut files::open(&path)?.take(most), &mut run.stdout)?;
            }
        }
        Ok(run)
    }

    pub(super) fn job_for(&self, case: &Case, limits: Limits) -> Result<(Job<'_>, RunFolder<'_>)> {
        let (mut job, mut folder) = self.job(limits, Manner::AllAtOnce)?;
        job.command.args(&case.extras.arguments);
        if let Some((arguments, place)) = case.arguments.as_ref().zip(case.input.parent()) {
            // So that an argument can name a file that lies beside the case.
            job.command.args(arguments).current_dir(place);
        }
        if let Some(source) = &case.extras.files {
            for file in files::below(source)? {
                let copy = folder.enter(&mut job.command)?.join(file.strip_prefix(source)?);
                fs_err::create_dir_all(copy.with_file_name(""))?;
                fs_err::write(copy, fs_err::read(&file)?)?;
            }
        }
        Ok((job, folder))
    }
}
