//! Runs a program on all of a case's input at once, with its arguments and files in place.

use std::fs::File;
use std::io::{self, Read, Seek};

use std::time::Duration;

use anyhow::Result;
use runner::{Ending, Job, Limit, Limits, Run};

use super::Check;
use super::feed::{self, Layout};
use crate::compare::excerpt;
use crate::files;
use crate::plan::Plan;
use crate::problem::cases::Case;
use crate::program::{Manner, Program, RunFolder};

/// How long a program that has printed far too much may go on.
const LAST_CHANCE: Duration = Duration::from_millis(500);

impl Check<'_> {
    pub(crate) fn run(&self, case: &Case, input: &File) -> Result<Run> {
        stop_a_runaway(self.plan.limits, self.plan.plausible_output_kib, |limits| {
            let mut input = input.try_clone()?;
            input.rewind()?;
            self.program.run_case(self.plan, limits, case, input)
        })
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

/// Runs a program so that one which prints without end is stopped early. Once it has
/// printed more than any right answer could need, it gets only a moment more to finish.
pub(super) fn stop_a_runaway(
    limits: Limits,
    plausible_kib: Option<u64>,
    run: impl Fn(Limits) -> Result<Run>,
) -> Result<Run> {
    let Some(output_kib) = plausible_kib.filter(|kib| *kib < limits.output_kib) else {
        return run(limits);
    };
    let mut first = run(Limits { output_kib, ..limits })?;
    if !matches!(first.ending, Ending::Stopped(Limit::OutputKib(_))) {
        return Ok(first);
    }
    // Much text on stderr does not make the answer wrong.
    if excerpt::length(&mut first.stdout)? <= output_kib * 1024 {
        return run(limits);
    }
    let second = run(Limits { time: limits.time.min(LAST_CHANCE), ..limits })?;
    Ok(if matches!(second.ending, Ending::Stopped(Limit::Time(_))) { first } else { second })
}
