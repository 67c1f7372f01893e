//! Something that can be run, whatever it was made from.

mod cache;
pub mod cargo;
pub(crate) mod compile;
mod needs;
pub(crate) mod toolchain;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use runner::{Cancel, Ending, Job, Limits, Run, Sandbox, TraceSignal};
use tempfile::TempDir;

use crate::attempt::Attempt;
use crate::compare::excerpt;
use crate::language::advice::{self, Advice, Lack};
use crate::verdict::CompileError;
use crate::{Judge, files};
pub use compile::Building;
pub(crate) use toolchain::Toolchains;

/// So that no verdict depends on the locale of whoever runs the judge, or on the order that
/// Python happens to give a set.
const FIXED: [(&str, &str); 3] = [("LC_ALL", "C.UTF-8"), ("LANGUAGE", ""), ("PYTHONHASHSEED", "0")];

/// A compile error is the attempt's fault. Any other error is not.
pub type Built = Result<Program, CompileError>;

type Variables = Vec<(String, OsString)>;

#[derive(Default)]
pub struct Program {
    /// As the user knows it.
    pub name: PathBuf,
    pub(crate) diagnostics: Diagnostics,
    words: Vec<OsString>,
    environment: Variables,
    /// More variables for a conversation, and yet more for a dialogue.
    extra_environment: [Variables; 2],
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
pub(crate) struct Diagnostics {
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
#[derive(Clone, Copy)]
pub enum Manner {
    AllAtOnce,
    Conversation,
    Dialogue,
}

/// The folder of one run, which is cleared when this is dropped.
pub struct RunFolder<'a>(&'a Program, Option<TempDir>);

impl Program {
    /// A program that is built already. `build` is removed with it.
    pub fn executable(judge: &Judge, path: &Path, build: Option<TempDir>) -> Self {
        Self {
            name: path.into(),
            words: vec![path.into()],
            build,
            cancel: judge.cancel.clone(),
            ..Self::default()
        }
    }

    /// The words after `--`, which are run with no shell.
    pub fn command(judge: &Judge, words: &[OsString]) -> Self {
        let diagnostics =
            Diagnostics { advice: judge.languages.advice_for_any(), ..Diagnostics::default() };
        let unbuffered = vec![("PYTHONUNBUFFERED".into(), "1".into())];
        let program = Self::executable(judge, Path::new(&words[0]), None);
        Self {
            words: words.to_vec(),
            diagnostics,
            environment: fixed_variables(),
            extra_environment: [unbuffered, Vec::new()],
            ..program
        }
    }

    /// A run that has yet to start. The folder must be kept until it is over.
    pub fn job(&self, limits: Limits, manner: Manner) -> Result<(Job<'_>, RunFolder<'_>)> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        let extra = self.extra_environment[..manner as usize].iter().flatten();
        for (name, value) in self.environment.iter().chain(extra) {
            command.env(name, value);
        }
        let mut folder = RunFolder(self, None);
        for (name, bytes) in self.data.iter().flatten() {
            files::create(&folder.enter(&mut command)?.join(name), bytes)?;
        }
        if self.data.is_some() {
            folder.enter(&mut command)?;
        }
        let sandbox = self.sandbox.as_ref();
        let trace = self.diagnostics.trace;
        let cancel = &self.cancel;
        Ok((Job { command, limits, sandbox, trace, cancel }, folder))
    }

    /// The one file that the program is, if it needs no other and nothing of its source.
    pub(crate) fn lone_executable(&self) -> Option<&Path> {
        (self.words.len() == 1 && !self.diagnostics.uses_testlib).then(|| Path::new(&self.words[0]))
    }

    /// The two ends of a run's stderr, naming the user's files in place of our copies.
    /// What a stack trace still says of the build's folder is about our own support files.
    pub fn stderr(&self, run: &mut Run) -> Result<String> {
        let text = relabel(
            &self.aliases,
            &String::from_utf8_lossy(&excerpt::head_and_tail(&mut run.stderr)?),
        );
        let is_ours = |line: &&str| {
            line.trim_start().starts_with("at ")
                && self.diagnostics.folder.as_ref().is_some_and(|folder| line.contains(folder))
        };
        Ok(text.split_inclusive('\n').filter(|line| !is_ours(line)).collect())
    }

    /// .NET cannot read a single key from a pipe, and says so by crashing. That is a wait.
    pub(crate) fn see_a_wait_for_a_key(&self, run: &mut Run) -> Result<()> {
        if let Some(sign) = self.diagnostics.key_wait.as_ref()
            && !run.ending.is_success()
            && self.stderr(run)?.contains(sign)
        {
            run.ending = Ending::Waiting;
        }
        Ok(())
    }

    /// Adds the line at which the program has crashed, if its errors say which.
    pub(crate) fn with_the_line(&self, advice: String, stderr: &str) -> String {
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
    pub(crate) fn line_in(&self, trace: &str) -> Option<(String, u32)> {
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

/// A checker, generator or reference: a source file, a folder of sources, a target
/// of Cargo's, or an executable. It is no use unless it compiles.
pub(crate) fn helper(judge: &Judge, path: &Path) -> Result<Program> {
    if let Some(program) = cargo::cargo_program(judge, path)? {
        return Ok(program);
    } else if is_an_executable(path) {
        return Ok(Program {
            name: path.into(),
            ..Program::executable(judge, &std::path::absolute(path)?, None)
        });
    }
    if let Some(script) =
        ["build", "run"].map(|name| path.join(name)).iter().find(|it| it.is_file())
    {
        bail!("{} is a script that starts a program, which we do not support", script.display());
    }
    let attempt = read_a_helper(judge, path)?;
    let built = judge
        .build(&attempt, &Building::default())
        .with_context(|| format!("cannot build {}", path.display()))?;
    match built {
        // It may read a file by its path from where the user stands.
        Ok(program) => {
            Ok(Program { data: program.data.filter(|data| !data.is_empty()), ..program })
        }
        Err(error) => bail!("{} does not compile:\n{}", path.display(), error.messages),
    }
}

/// The files or the folder that such a program is made of.
pub(crate) fn files_of_a_helper(judge: &Judge, path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_dir() || is_an_executable(path) {
        return Ok(vec![path.into()]);
    }
    Ok(read_a_helper(judge, path)?.files.into_iter().map(|file| file.shown).collect())
}

fn is_an_executable(path: &Path) -> bool {
    path.is_file() && ["", "exe"].contains(&files::extension(path).as_str())
}

fn read_a_helper(judge: &Judge, path: &Path) -> Result<Attempt> {
    let is_meant = |name: &Path| files::stem(name).trim_matches('_') == "main";
    Attempt::read(path, &judge.languages, &is_meant, &|_| false)
}

fn fixed_variables() -> Variables {
    FIXED.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

fn relabel(aliases: &[(String, String)], messages: &str) -> String {
    aliases.iter().fold(messages.to_string(), |text, (copy, shown)| text.replace(copy, shown))
}
