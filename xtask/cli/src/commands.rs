//! One file a command: flags in, plain values out. Only this module knows clap.

mod check;
mod dist;
mod flags;
mod import;
mod list;
mod mark;
mod new;
mod practice;
mod stress;
mod target;

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Command, CommandFactory, FromArgMatches, Parser};
use problems::{Catalog, kit};
use programs::Desk;
use runner::{Cancel, Sight, Supervisor};

use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask practice                          solve the problems, one by one
  cargo xtask check triangle-times mine.py      test your solution
  cargo xtask stress triangle-times mine.py     find a small input that it fails
  cargo xtask mark class -o marks               mark a class's work

Exit status: 0 if everything passed, 1 if a case failed, 2 if something was not judged.";

/// This needs the project's sources and Cargo, so the kit does not have it.
const NOT_IN_THE_KIT: &str = "bundle";

/// A local judge for programming exercises.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = EXAMPLES)]
enum Task {
    Practice(practice::Options),
    Check(check::Options),
    Stress(stress::Options),
    Mark(mark::Options),
    Import(import::Options),
    Bundle(bundler::Options),
    New(new::Options),
    Dist(dist::Options),
    /// List the problems in learning order, and which you have solved
    List,
}

/// How a command came out, as its exit status.
#[derive(Clone, Copy)]
pub enum Outcome {
    Success = 0,
    Failure = 1,
    /// The command has said what was not judged, and why.
    NotJudged = 2,
}

pub fn run(cancel: &Cancel) -> Result<Outcome> {
    let kit = kit();
    let here = env::current_dir().context("cannot read the current folder")?;
    let parser = kit.as_ref().map_or_else(Task::command, |(_, command)| kits_parser(command));
    let task = Task::from_arg_matches(&parser.get_matches())?;
    let supervisor = Supervisor::start(cancel).context("cannot prepare to run programs")?;
    let catalog = match kit {
        Some((root, command)) => Catalog::of_kit(&root, &here, command)?,
        None => Catalog::of_checkout(&here)?,
    };
    let mut desk = Desk::new(catalog, cancel.clone(), terminal::observe)?;
    if env::var_os("JUDGE_WAITS").is_some_and(|way| way == "portable") {
        desk.sight = Sight::Portable;
    }
    match task {
        Task::Practice(options) => return practice::run(&desk, &supervisor, &options),
        Task::Check(options) => return check::run(&desk, &options),
        Task::Stress(options) => return stress::run(&desk, &options),
        Task::Mark(options) => return mark::run(&desk, &supervisor, &options),
        Task::Bundle(options) => options.run()?,
        Task::New(options) => new::run(&desk, &options)?,
        Task::Dist(options) => dist::run(&desk, &options)?,
        Task::Import(options) => import::run(&desk, &options)?,
        Task::List => list::run(&desk)?,
    }
    Ok(Outcome::Success)
}

/// If this program is a kit's: the kit's folder, and what the user typed to start it.
fn kit() -> Option<(PathBuf, String)> {
    let program = env::current_exe().ok()?;
    let is_a_kit = files::stem(&program).eq_ignore_ascii_case(kit::PROGRAM)
        || program.with_file_name(kit::INDEX).exists();
    let typed = env::args_os().next().unwrap_or(kit::PROGRAM.into());
    is_a_kit.then(|| {
        (program.with_file_name(""), runner::shell::quote_program(&typed.to_string_lossy()))
    })
}

/// The same commands and help, under the kit's own name.
fn kits_parser(name: &str) -> Command {
    let renamed = |model: &Command, command: Command| {
        let examples =
            model.get_after_help().map(|text| text.to_string().replace("cargo xtask", name));
        command.after_help(examples.unwrap_or_default())
    };
    let hidden = |flag: clap::Arg| {
        let needs_the_sources = ["bundled", "rustc"].contains(&flag.get_id().as_str());
        flag.hide(needs_the_sources)
    };
    let all = Task::command();
    let tasks = all.get_subcommands().filter(|task| task.get_name() != NOT_IN_THE_KIT);
    let top = Command::new(kit::PROGRAM)
        .bin_name(name)
        .about(all.get_about().cloned().unwrap_or_default());
    let tasks = tasks.map(|task| renamed(task, task.clone().mut_args(hidden)));
    renamed(&all, top).subcommands(tasks).subcommand_required(true).arg_required_else_help(true)
}

impl Outcome {
    fn of(has_passed: bool) -> Self {
        if has_passed { Self::Success } else { Self::Failure }
    }
}
