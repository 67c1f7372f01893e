//! Something that can be run, whatever it was made from.

mod cache;
pub(crate) mod cargo;
mod compile;
mod helper;
mod needs;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use answers::excerpt;
use anyhow::{Context, Result};
use runner::{Cancel, Ending, Job, Limits, Run, Sandbox, TraceSignal};
use tempfile::TempDir;

use crate::desk::Desk;
use crate::language::advice::{self, Advice, Lack};
pub use compile::Building;

/// So that no verdict depends on the locale of whoever runs the judge, or on the order that
/// Python happens to give a set.
const FIXED: [(&str, &str); 3] = [("LC_ALL", "C.UTF-8"), ("LANGUAGE", ""), ("PYTHONHASHSEED", "0")];

/// A compile error is the attempt's fault. Any other error is not.
pub type Built = Result<Program, CompileError>;

pub struct CompileError {
    pub messages: String,
    pub advice: Option<String>,
}

type Variables = Vec<(String, OsString)>;

#[derive(Default)]
pub struct Program {
    /// As the user knows it.
    pub name: PathBuf,
    pub diagnostics: Diagnostics,
    words: Vec<OsString>,
    environment: Variables,
    /// More variables for a conversation, and yet more for a dialogue.
    in_a_conversation: Variables,
    in_a_dialogue: Variables,
    /// The path that its messages give for each file, and the one that the user knows.
    aliases: Vec<(String, String)>,
    /// What each run finds in a folder of its own. With `None` it runs where we are.
    data: Option<Vec<(PathBuf, Vec<u8>)>>,
    /// Folders that earlier runs left empty.
    spare_folders: Mutex<Vec<TempDir>>,
    sandbox: Option<Sandbox>,
    /// Removed with the program.
    #[expect(dead_code, reason = "kept for its Drop")]
    build: Option<TempDir>,
    cancel: Cancel,
}

/// What its source and its language can tell of a run that goes wrong.
#[derive(Default)]
pub struct Diagnostics {
    pub advice: Vec<Advice>,
    pub lacks: Vec<Lack>,
    /// The text of the file that the program starts in.
    pub source: String,
    /// Texts of the errors with which a program refuses input that it did not expect.
    pub misreads: Vec<String>,
    /// Whether its source speaks of sleeping.
    pub may_sleep: bool,
    pub key_wait: Option<String>,
    pub trace: Option<TraceSignal>,
    pub warnings: String,
    /// Where it was built.
    pub folder: Option<String>,
    pub uncalled_function: Option<String>,
    pub uses_testlib: bool,
}

/// How a run gets its input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    AllAtOnce,
    Conversation,
    Dialogue,
}

/// The folder of one run, which is cleared when this is dropped.
pub struct RunFolder<'a>(&'a Program, Option<TempDir>);

impl Program {
    /// A program that is built already. `build` is removed with it.
    pub fn executable(desk: &Desk, path: &Path, build: Option<TempDir>) -> Self {
        Self {
            name: path.into(),
            words: vec![path.into()],
            build,
            cancel: desk.cancel.clone(),
            ..Self::default()
        }
    }

    /// The words after `--`, which are run with no shell.
    pub fn command(desk: &Desk, words: &[OsString]) -> Self {
        let diagnostics =
            Diagnostics { advice: desk.languages.advice_for_any(), ..Diagnostics::default() };
        let unbuffered = vec![("PYTHONUNBUFFERED".into(), "1".into())];
        let program = Self::executable(desk, Path::new(&words[0]), None);
        Self {
            words: words.to_vec(),
            diagnostics,
            environment: fixed_variables(),
            in_a_conversation: unbuffered,
            ..program
        }
    }

    /// A run that has yet to start. The folder must be kept until it is over.
    pub fn job(&self, limits: Limits, manner: Manner) -> Result<(Job<'_>, RunFolder<'_>)> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.environment.clone());
        if manner != Manner::AllAtOnce {
            command.envs(self.in_a_conversation.clone());
        }
        if manner == Manner::Dialogue {
            command.envs(self.in_a_dialogue.clone());
        }
        let mut folder = RunFolder(self, None);
        for (name, bytes) in self.data.iter().flatten() {
            files::create(&folder.enter(&mut command)?.join(name), bytes)?;
        }
        if self.data.is_some() {
            folder.enter(&mut command)?;
        }
        let (sandbox, trace) = (self.sandbox.as_ref(), self.diagnostics.trace);
        Ok((Job { command, limits, sandbox, trace, cancel: &self.cancel }, folder))
    }

    /// The one file that the program is, if it needs no other and nothing of its source.
    pub(crate) fn lone_executable(&self) -> Option<&Path> {
        (self.words.len() == 1 && !self.diagnostics.uses_testlib).then(|| Path::new(&self.words[0]))
    }

    /// The two ends of a run's stderr, naming the user's files in place of our copies.
    /// What a stack trace still says of the build's folder is about our own support files.
    pub fn stderr(&self, run: &mut Run) -> Result<String> {
        let bytes = excerpt::head_and_tail(&mut run.stderr)?;
        // Java indents its trace with tabs, which a report would spell out.
        let text =
            self.with_the_users_names(&String::from_utf8_lossy(&bytes)).replace("\n\t", "\n    ");
        let is_ours = |line: &&str| {
            line.trim_start().starts_with("at ")
                && self.diagnostics.folder.as_ref().is_some_and(|folder| line.contains(folder))
        };
        Ok(text.split_inclusive('\n').filter(|line| !is_ours(line)).collect())
    }

    pub fn with_the_users_names(&self, messages: &str) -> String {
        relabel(&self.aliases, messages)
    }

    /// .NET cannot read a single key from a pipe, and says so by crashing. That is a wait.
    pub fn see_a_wait_for_a_key(&self, run: &mut Run) -> Result<()> {
        if let Some(sign) = self.diagnostics.key_wait.as_ref()
            && !run.ending.is_success()
            && self.stderr(run)?.contains(sign)
        {
            run.ending = Ending::Waiting;
        }
        Ok(())
    }

    /// Adds the line at which the program has crashed, if its errors say which.
    pub fn with_the_line(&self, advice: String, stderr: &str) -> String {
        let shown = self.name.display().to_string();
        let trace = self
            .aliases
            .iter()
            .fold(stderr.to_string(), |text, (copy, shown)| text.replace(shown, copy));
        match self.line_in(&trace) {
            Some((file, line)) if file == shown => {
                advice::with_the_line(&advice, line as usize, &self.diagnostics.source)
            }
            _ => advice,
        }
    }

    /// The user's file and line that a stack trace shows to be running.
    pub fn line_in(&self, trace: &str) -> Option<(String, u32)> {
        let place = |line: &str| {
            self.aliases.iter().find_map(|(copy, shown)| {
                // Java gives the file's name alone.
                let bare = format!("({}", files::name(Path::new(copy)));
                let (_, rest) = line.split_once(copy).or(line.split_once(&bare))?;
                let digits = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
                Some((
                    shown.clone(),
                    digits.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()?,
                ))
            })
        };
        // Python puts the innermost call last, and the others put it first.
        let mut places = trace.lines().filter_map(place);
        if trace.contains("most recent call last") { places.next_back() } else { places.next() }
    }
}

impl RunFolder<'_> {
    /// Makes the command run in this folder, which is made if it has not been.
    pub fn enter(&mut self, command: &mut Command) -> Result<&Path> {
        let Self(program, folder) = self;
        let spare = folder.take().or_else(|| program.spare_folders.lock().ok()?.pop());
        let new =
            || program.sandbox.as_ref().map_or_else(TempDir::new, |it| TempDir::new_in(it.path()));
        let folder =
            folder.insert(spare.map_or_else(new, Ok).context("cannot create a temporary folder")?);
        command.current_dir(folder.path());
        Ok(folder.path())
    }
}

impl Drop for RunFolder<'_> {
    fn drop(&mut self) {
        let is_empty =
            |folder: &TempDir| folder.path().read_dir().is_ok_and(|mut it| it.next().is_none());
        if let Ok(mut spare) = self.0.spare_folders.lock() {
            spare.extend(self.1.take().filter(is_empty));
        }
    }
}

fn fixed_variables() -> Variables {
    FIXED.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

fn relabel(aliases: &[(String, String)], messages: &str) -> String {
    aliases.iter().fold(messages.to_string(), |text, (copy, shown)| text.replace(copy, shown))
}
