//! Calls a checker or an interactor, as Kattis does or as testlib wants.
//!
//! It is given copies of a case's files, so that it can overwrite none of the user's.

use std::ffi::OsString;
use std::io;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::time::Duration;

use answers::{Text, excerpt};
use anyhow::{Result, bail, ensure};
use fs_err::File;
use problems::Case;
use programs::{Desk, Manner, Program, RunFolder, feed};
use runner::{Ending, Job, Limits, Run};
use tempfile::TempDir;

/// The most times that a checker may have the program run on one case.
const MAX_PASSES: usize = 500;

/// A checker that takes longer over one output has hung.
const LIMITS: Limits = Limits { time: Duration::from_secs(10), ..Limits::HELPER };

pub struct Checker {
    program: Program,
    /// Whether a message with an acceptance is a note. On Kattis it is only a message.
    pub makes_notes: bool,
}

/// One checker's work on one case, over all its passes.
pub struct Session<'a> {
    checker: &'a Checker,
    folder: TempDir,
    arguments: &'a [String],
    passes: usize,
}

pub enum Reply {
    Accepted,
    Noted(String),
    Rejected(String),
    /// Run the program again, on this file.
    Again(PathBuf),
}

impl Checker {
    pub fn build(desk: &Desk, path: &Path) -> Result<Self> {
        Ok(Self { program: desk.helper(path)?, makes_notes: true })
    }

    /// The exit status with which it accepts.
    pub fn accepts(&self) -> i32 {
        if self.uses_testlib() { 0 } else { 42 }
    }

    fn uses_testlib(&self) -> bool {
        self.program.diagnostics.uses_testlib
    }

    /// A dialogue's checker has no case.
    pub fn session<'a>(&'a self, case: Option<&'a Case>) -> Result<Session<'a>> {
        let folder = files::temporary_folder()?;
        fs_err::create_dir(folder.path().join("feedback"))?;
        let (input, answer) = (case.map(|it| &it.input), case.and_then(|it| it.stdout.as_ref()));
        for (name, source) in [("input", input), ("answer", answer)] {
            let copy = File::create(folder.path().join(name))?;
            if let Some(source) = source {
                feed::tidy(File::open(source)?, copy)?;
            }
        }
        let arguments = case.map_or(&[][..], |case| &case.extras.validator_arguments);
        Ok(Session { checker: self, folder, arguments, passes: 0 })
    }
}

impl<'a> Session<'a> {
    pub fn name(&self) -> &Path {
        &self.checker.program.name
    }

    /// A file in the feedback folder.
    pub fn feedback(&self, name: &str) -> PathBuf {
        self.folder.path().join("feedback").join(name)
    }

    /// What testlib's checker reads as the output, and what its interactor writes.
    pub fn output(&self) -> PathBuf {
        self.folder.path().join("output")
    }

    /// Shows the checker what the program printed.
    pub fn show(&mut self, output: &mut dyn Text) -> Result<Reply> {
        output.rewind()?;
        if self.checker.uses_testlib() {
            io::copy(output, &mut File::create(self.output())?)?;
        }
        let (job, _folder) = self.job(LIMITS.time)?;
        self.reply("checker", &mut job.run(feed::of(output)?)?)
    }

    pub fn job(&self, time: Duration) -> Result<(Job<'a>, RunFolder<'a>)> {
        let limits = Limits { time: time.max(LIMITS.time), ..LIMITS };
        let (mut job, folder) = self.checker.program.job(limits, Manner::AllAtOnce)?;
        let [input, answer, mut feedback] =
            ["input", "answer", "feedback"].map(|it| OsString::from(self.folder.path().join(it)));
        feedback.push(MAIN_SEPARATOR_STR);
        if self.checker.uses_testlib() {
            job.command.args([input, self.output().into(), answer]);
        } else {
            job.command.args([input, answer, feedback]).args(self.arguments);
        }
        job.trace = None;
        Ok((job, folder))
    }

    /// What its run means. `role` is what to call it if it is broken.
    pub fn reply(&mut self, role: &str, run: &mut Run) -> Result<Reply> {
        let name = self.checker.program.name.display();
        let stderr = self.checker.program.stderr(run)?;
        if self.checker.uses_testlib() {
            return match run.ending {
                Ending::Exited(0) => Ok(Reply::Accepted),
                Ending::Exited(1 | 2 | 4 | 8) => {
                    Ok(Reply::Rejected(stderr.trim().chars().take(2000).collect()))
                }
                Ending::Exited(3) => {
                    bail!("the {role} {name} says that it or the case is broken\n{stderr}")
                }
                Ending::Exited(7) => {
                    bail!("the {role} {name} gives points, and not a verdict\n{stderr}")
                }
                ending => bail!("the {role} {name} {ending}\n{stderr}"),
            };
        }
        let [for_judge, for_team] =
            ["judgemessage.txt", "teammessage.txt"].map(|name| message(&self.feedback(name)));
        let next = self.feedback("nextpass.in");
        let input = self.folder.path().join("input");
        Ok(match run.ending {
            Ending::Exited(42) if next.exists() => {
                self.passes += 1;
                ensure!(
                    self.passes < MAX_PASSES,
                    "the {role} {name} asked for more than {MAX_PASSES} passes"
                );
                fs_err::rename(&next, &input)?;
                Reply::Again(input)
            }
            Ending::Exited(42) => match for_team {
                Some(note) if self.checker.makes_notes => Reply::Noted(note),
                _ => Reply::Accepted,
            },
            Ending::Exited(43) => {
                let mut said: Vec<_> = for_team.into_iter().chain(for_judge).collect();
                said.dedup();
                Reply::Rejected(said.join("\n"))
            }
            ending => bail!(
                "the {role} {name} {ending}; it must exit with 42 to accept or 43 to reject\n{stderr}"
            ),
        })
    }
}

fn message(path: &Path) -> Option<String> {
    let bytes = excerpt::read(&mut File::open(path).ok()?, 0, 2000).ok()?;
    Some(String::from_utf8_lossy(&bytes).trim().to_string()).filter(|text| !text.is_empty())
}
