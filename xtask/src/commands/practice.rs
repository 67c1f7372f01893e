//! `cargo xtask practice`: takes a learner through the problems.

mod watch;

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Outcome;
use crate::catalog::attempts;
use crate::catalog::problem::Problem;
use crate::catalog::statement::Statement;
use crate::catalog::workspace::Workspace;
use crate::files;
use crate::process::Supervisor;
use crate::report::practice::{ALL_SOLVED, Lesson};
use crate::report::screen;
use crate::submission::Builder;
use crate::terminal::{self, Style};
use judge::check::course::{Course, Standing};
use watch::{Leave, Watch};

const EXAMPLES: &str = "\
Examples:
  cargo xtask practice
  cargo xtask practice mine-field --lang py";

const FIRST_LANGUAGE: &str = "rs";

/// Solve the problems one by one, with a verdict at every save
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem to work on [default: the first that is not solved]
    problem: Option<String>,
    /// rs, py, c, cpp, java, cs or js [default: the language last used, or rs]
    #[arg(long, value_name = "EXTENSION")]
    lang: Option<String>,
}

pub fn run(workspace: &Workspace, supervisor: &Supervisor, options: &Options) -> Result<Outcome> {
    let builder = Builder::new(workspace)?;
    let course = Course { builder: &builder };
    let mut extension =
        options.lang.as_ref().map(|text| text.trim_start_matches('.').to_lowercase());
    extension.as_ref().map(|extension| builder.languages.of_extension(extension)).transpose()?;
    let named = options.problem.as_ref().map(|name| workspace.problem(name)).transpose()?;

    let mut standings = course.standings()?;
    let mut current = match named {
        Some(named) => standings.iter().position(|(problem, _)| problem.name == named.name),
        None => unsolved_from(&standings, 0),
    };
    while let Some(index) = current {
        let problem = standings[index].0;
        // An attempt in another language comes before a new one, unless --lang has just said.
        let path = attempt(course, problem, extension.take().as_deref())?;
        let lesson = Lesson {
            problem,
            statement: Statement::of(problem),
            file: path.display().to_string(),
            style: Style::of_stdout(),
        };
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            let assessment = course.assess(problem, &path, || {})?;
            standings[index].1 = course.standing(problem)?;
            let task = screen::wrap(&lesson.task(), 80).join("\n");
            terminal::print(&format!(
                "{task}\n\n{}\n\n{}",
                lesson.title(&standings),
                lesson.assessment(&assessment)
            ))?;
            return Ok(Outcome::of(assessment.standing() == Standing::Solved));
        }
        match Watch::new(course, &lesson, &path, index, &mut standings).run(supervisor)? {
            Leave::Quit => return Ok(Outcome::Success),
            Leave::Next => current = unsolved_from(&standings, index + 1),
        }
    }
    terminal::print(ALL_SOLVED)?;
    Ok(Outcome::Success)
}

/// After the last problem it looks at the first again.
fn unsolved_from(standings: &[(&Problem, Standing)], start: usize) -> Option<usize> {
    (start..standings.len()).chain(0..start).find(|&index| standings[index].1 != Standing::Solved)
}

/// The file to work on, which is a new starter if there is none yet.
fn attempt(course: Course, problem: &Problem, wanted: Option<&str>) -> Result<PathBuf> {
    let Builder { workspace, languages, .. } = course.builder;
    let is_wanted = |path: &PathBuf| wanted.is_none_or(|wanted| files::extension(path) == wanted);
    let existing = course.attempts(Some(problem))?.into_iter().find(is_wanted);
    let last_used = existing
        .clone()
        .or(course.attempts(None)?.into_iter().next())
        .map(|path| files::extension(&path));
    let extension = wanted.or(last_used.as_deref()).unwrap_or(FIRST_LANGUAGE);
    let language = languages.of_extension(extension)?;

    let path = workspace.mine().join(format!("{}.{extension}", problem.name));
    if existing.is_none() {
        language.tools()?;
        files::create(&path, language.starter.as_deref().unwrap_or_default())?;
    }
    let path = existing.unwrap_or(path);
    if extension == "rs" {
        attempts::introduce_to_editors(workspace, &path, language.crates.iter())?;
    }
    Ok(path.strip_prefix(env::current_dir()?).unwrap_or(&path).to_path_buf())
}
