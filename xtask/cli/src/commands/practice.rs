//! `practice`: takes a learner through the problems.

pub mod course;
mod saved;
mod watch;

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use problems::{Problem, Statement};
use programs::Desk;
use runner::Supervisor;
use verdicts::Style;
use workshop::Standing;

use super::Outcome;
use super::flags::{CommandLine, Judging};
use super::target::Target;
use crate::report::markdown;
use crate::report::practice::Lesson;
use crate::report::screen::Stage;
use crate::terminal;
use course::Course;
use watch::{Leave, Watch};

const EXAMPLES: &str = "\
Examples:
  cargo xtask practice --lang py
  cargo xtask practice mine-field
  cargo xtask practice mine.cpp --fixtures samples.zip";

/// Solve the problems one by one, with a verdict at every save
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem [default: the first that is not solved], and a file or folder to work in [default: one in mine/]
    #[arg(value_name = "PROBLEM|ATTEMPT")]
    words: Vec<PathBuf>,
    /// rust, python, c, c++, java, c# or javascript, or its extension [default: the language last used]
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<String>,
    /// Start the problem again; your file is kept under another name
    #[arg(long, requires = "words")]
    reset: bool,
    #[command(flatten)]
    judging: Judging,
}

pub fn run(desk: &Desk, supervisor: &Supervisor, options: &Options) -> Result<Outcome> {
    let language = options.lang.as_ref().map(|word| desk.languages.extension_for(word));
    let mut extension = language.transpose()?;
    let target = Target::of(desk, "practice", &options.words, &[], true)?;
    let settings = options.judging.any_settings();
    let fixtures = settings.as_ref().and_then(|settings| settings.fixtures.clone());
    ensure!(
        fixtures.is_none() || !options.words.is_empty(),
        "with --fixtures, name the file to work in, as in mine.py"
    );
    let named =
        (!options.words.is_empty()).then(|| target.one_problem(fixtures.as_deref())).transpose()?;

    let (mut course, mut current) = match &named {
        Some(problem) if target.attempt.is_some() || fixtures.is_some() => {
            (Course::of_one(desk, problem, settings), Some(0))
        }
        _ => {
            let name = named.as_ref().map(|problem| problem.name.as_str());
            let course = Course::of_all(desk, settings.as_ref(), name)?;
            let first = name.map_or_else(|| course.unsolved_from(0), |name| course.index_of(name));
            (course, first)
        }
    };
    let mut is_to_reset = options.reset;
    while let Some(index) = current {
        let exercise = &course.exercises[index];
        // An attempt in another language comes before a new one, unless --lang has just said.
        let path = target
            .attempt
            .clone()
            .map_or_else(|| attempt(desk, exercise.problem, extension.take().as_deref()), Ok)?;
        let kept = if std::mem::take(&mut is_to_reset) { desk.set_aside(&path)? } else { None };
        desk.start(exercise.problem, &path)?;
        let language = desk
            .read_attempt(exercise.problem, &path)
            .map_or(files::extension(&path), |it| it.extension());
        let is_implied =
            desk.catalog.problem_named(&path).is_some_and(|it| it.name == exercise.problem.name);
        let is_named = (target.are_named || fixtures.is_none()) && !is_implied;
        let report = CommandLine::of(desk, "check")
            .words(is_named.then_some(&exercise.problem.name))
            .words([&path]);
        let lesson = Lesson {
            desk,
            problem: exercise.problem,
            statement: Statement::of(exercise.problem, &language),
            file: path.display().to_string(),
            kept_as: kept.map(|kept| kept.display().to_string()),
            is_rust: language == "rs",
            report_command: options.judging.repeat(report).words(["--all"]).typed(),
            style: Style::of_stdout(),
        };
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return once(&mut course, index, &lesson, &path);
        }
        current = match Watch::new(&mut course, index, &lesson, &path, supervisor).run()? {
            Leave::Quit => return Ok(Outcome::Success),
            Leave::Next => course.unsolved_from(index + 1),
            Leave::To(index) => Some(index),
        };
    }
    terminal::print(&format!(
        "Every problem is solved. To go on to others, see `{} import --help`.\n",
        desk.catalog.command
    ))?;
    Ok(Outcome::Success)
}

/// Off a terminal there is no screen, and no waiting for a save.
fn once(course: &mut Course, index: usize, lesson: &Lesson, path: &Path) -> Result<Outcome> {
    let attempt = lesson.desk.read_attempt(lesson.problem, path);
    let assessed = attempt.and_then(|attempt| course.assess(index, &attempt, || {}));
    let assessment = assessed.map_err(|error| error.context("not judged"))?;
    course.record(index, path, assessment.standing());
    let task = markdown::render(&lesson.statement.task, 80, lesson.style).join("\n");
    let Stage { status, result, .. } = lesson.stage(&assessment);
    terminal::print(&format!(
        "{task}\n\n{}\n\n{result}\n{status}\n",
        lesson.title(&course.standings())
    ))?;
    Ok(Outcome::of(assessment.standing() == Standing::Solved))
}

/// The file to work on, which may not exist yet.
fn attempt(desk: &Desk, problem: &Problem, wanted: Option<&str>) -> Result<PathBuf> {
    let is_wanted = |path: &PathBuf| wanted.is_none_or(|wanted| files::extension(path) == wanted);
    let attempts = desk.attempts()?;
    let own = attempts.iter().find(|(owner, path)| owner.name == problem.name && is_wanted(path));
    let path = if let Some((_, path)) = own {
        path.clone()
    } else {
        let mut used = attempts.iter().map(|(_, path)| files::extension(path));
        let last_used = used.find(|extension| desk.languages.of_extension(extension).is_ok());
        // Rust comes first, but a machine that has the kit seldom has Rust.
        let first =
            || ["rs", "py"].into_iter().find(|it| desk.language_for(it).is_ok()).unwrap_or("py");
        let extension = wanted.or(last_used.as_deref()).unwrap_or_else(first);
        desk.catalog.mine.join(format!("{}.{extension}", problem.name))
    };
    Ok(path.strip_prefix(env::current_dir()?).unwrap_or(&path).to_path_buf())
}
