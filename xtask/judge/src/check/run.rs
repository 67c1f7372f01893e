//! Runs a program on all of a case's input at once, with its arguments and files in place.

use std::fs::File;
use std::io::{self, Seek};

use anyhow::Result;
use runner::{Job, Run};

use super::Check;
use super::feed::{self, Layout};
use crate::files;
use crate::problem::cases::Case;
use crate::program::{Manner, RunFolder};

impl Check<'_> {
    /// The run of a case, with its arguments and files in place.
    pub(super) fn job(&self, case: &Case) -> Result<(Job<'_>, RunFolder<'_>)> {
        let (mut job, mut folder) = self.program.job(self.plan.limits, Manner::AllAtOnce)?;
        job.command.args(&case.extras.arguments);
        if let Some((arguments, place)) = case.arguments.as_ref().zip(case.input.parent()) {
            // So that an argument can name a file that lies beside the case.
            job.command.args(arguments).current_dir(place);
        }
        if let Some(source) = &case.extras.files {
            for file in files::below(source)? {
                let copy = folder.enter(&mut job.command)?.join(file.strip_prefix(source)?);
                copy.parent().map(fs_err::create_dir_all).transpose()?;
                fs_err::write(copy, fs_err::read(&file)?)?;
            }
        }
        Ok((job, folder))
    }

    pub(crate) fn run(&self, case: &Case, mut input: File) -> Result<Run> {
        let (mut job, mut folder) = self.job(case)?;
        if let Some(name) = &self.plan.input_file {
            io::copy(
                &mut input,
                &mut fs_err::File::create(folder.enter(&mut job.command)?.join(&name.0))?,
            )?;
        }
        let place = |name: &crate::problem::FileName| {
            folder.enter(&mut job.command).map(|it| it.join(&name.0))
        };
        let output = self.plan.output_file.as_ref().map(place).transpose()?;
        if let Some(path) = &output {
            let _ = std::fs::remove_file(path);
        }
        let mut run = job.run(input)?;
        self.program.see_a_wait_for_a_key(&mut run)?;
        if let Some(path) = output {
            run.stdout.set_len(0)?;
            run.stdout.rewind()?;
            if path.is_file() && !path.is_symlink() {
                let most = self.plan.limits.output_kib.saturating_mul(1024);
                io::copy(&mut io::Read::take(files::open(&path)?, most), &mut run.stdout)?;
            }
        }
        Ok(run)
    }

    pub(crate) fn input(&self, case: &Case) -> Result<File> {
        if self.plan.tidies_input || self.layout != Layout::AsStored {
            feed::tidied(&case.input, self.layout)
        } else {
            files::open(&case.input)
        }
    }
}
