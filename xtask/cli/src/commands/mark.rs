//! `mark`: marks a class's work.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use judge::class::download::Class;
use judge::class::gradebook::{Choice, Gradebook};
use judge::class::{Marking, Stray};
use judge::plan::Settings;
use judge::problem::Problem;
use judge::problem::catalog::Home;
use judge::{Judge, files, parallel, text};
use runner::{Gap, Sandboxes};

use super::Outcome;
use super::flags::Judging;
use crate::report::class::{self, folder::Folder};
use crate::terminal::{self, Style};

const EXAMPLES: &str = "\
Examples:
  cargo xtask mark class -o marks
  cargo xtask mark download.zip --problem get-sorted -o marks
  cargo xtask mark download.zip --as task2=special-day --gradebook grades.csv -o marks";

/// Mark a class's work: a table, a spreadsheet, web pages and feedback
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A download from Moodle or Canvas, or a folder for each pupil; it is never changed
    #[arg(value_name = "DIR|ZIP")]
    class: PathBuf,
    /// The folder to write to
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// All the work is for this problem, whatever its files are called
    #[arg(long)]
    problem: Option<String>,
    /// Files whose names hold TEXT are for PROBLEM
    #[arg(long = "as", value_name = "TEXT=PROBLEM", allow_hyphen_values = true)]
    aliases: Vec<String>,
    /// Write this export from Moodle or Canvas to OUT/gradebook.csv, with the marks in it
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Fill in the assignment of Canvas's gradebook whose heading holds this
    #[arg(long, value_name = "TEXT", requires = "gradebook")]
    column: Option<String>,
    #[command(flatten)]
    judging: Judging,
    /// How many pupils to mark at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(judge: &Judge, options: &Options) -> Result<Outcome> {
    let Options { class: source, output, .. } = options;
    let catalog = &judge.catalog;
    let problem = options.problem.as_ref().map(|it| catalog.problem(it)).transpose()?;
    let settings = options.judging.settings();
    ensure!(
        problem.is_some() || settings.fixtures.is_none(),
        "with --fixtures, say with --problem what the cases are for"
    );
    let aliases =
        options.aliases.iter().map(|alias| alias_of(judge, alias)).collect::<Result<_>>()?;
    // Files for a problem that cannot be read would match none.
    if problem.is_none() {
        catalog.refuse_broken()?;
    }

    let unpacked = files::temporary_folder()?;
    let class = Class::find(judge, source, problem, &unpacked)?;
    options.require_pupils(judge, &class)?;
    catalog.refuse_hand_written(output)?;
    ensure!(
        !files::resolve(&output.join("feedback"))?.starts_with(files::resolve(source)?),
        "-o {} would write inside {}, which is never changed; give it another place",
        output.display(),
        source.display()
    );
    let choice = Choice {
        heading: options.column.as_deref(),
        problems: problem.map_or(&catalog.problems[..], std::slice::from_ref),
    };
    let gradebook =
        options.gradebook.as_ref().map(|path| Gradebook::read(path, &choice)).transpose()?;
    if let Some(gradebook) = &gradebook {
        gradebook.require_some_of(&class.pupils)?;
    }
    let folder = Folder::open(output, &class.pupils, gradebook.is_some())?;

    warn_of_gaps();
    let sandboxes = &options.sandboxes(judge, &settings, unpacked.path())?;
    let jobs = options.jobs.unwrap_or_else(parallel::cores);
    let marks = Marking { judge, settings, problem, aliases, sandboxes, jobs }.run(class)?;

    let (filled, unfilled) = gradebook.map(|it| it.fill(&marks)).unzip();
    let puzzles = [class::puzzles(&marks), unfilled.unwrap_or_default()].concat();
    folder.write(&marks, &puzzles, filled)?;
    let wrote = format!("Wrote {} and feedback/ in {}", folder.names.join(", "), output.display());
    let lines: Vec<_> = [wrote]
        .into_iter()
        .chain(class::remarks(&marks))
        .map(|line| text::name(&line) + "\n")
        .collect();
    terminal::print(&format!("{}\n{}", class::table(&marks, Style::of_stdout()), lines.concat()))?;
    if puzzles.is_empty() {
        return Ok(Outcome::Success);
    }
    let lines: Vec<_> = puzzles.iter().map(|line| format!("  {}\n", text::name(line))).collect();
    terminal::tell(&format!("\nPlease look at these yourself:\n{}", lines.concat()));
    Ok(Outcome::NotJudged)
}

impl Options {
    fn require_pupils(&self, judge: &Judge, class: &Class) -> Result<()> {
        let stray = |it: &Stray| format!("\n  {}: {}", it.name.display(), it.why);
        ensure!(
            !class.pupils.is_empty(),
            "found no pupil's work in {}; see `{} mark --help`{}",
            self.class.display(),
            judge.catalog.command,
            class.strays.iter().map(stray).collect::<String>()
        );
        Ok(())
    }

    /// They hide all that holds an answer, a mark or another pupil's work.
    fn sandboxes(&self, judge: &Judge, settings: &Settings, unpacked: &Path) -> Result<Sandboxes> {
        let catalog = &judge.catalog;
        let (Home::Checkout(built) | Home::Kit(built, _)) = &catalog.home;
        let ours = [&self.class, &self.output, &catalog.root, &catalog.mine, built];
        let hidden = ours.into_iter().chain(&settings.fixtures).chain(&self.gradebook);
        let hidden: Vec<_> = hidden.map(PathBuf::as_path).chain([unpacked]).collect();
        let crates = catalog.cache("crates");
        fs_err::create_dir_all(&crates)?;
        Sandboxes::new(&hidden, &crates)
    }
}

fn alias_of<'a>(judge: &'a Judge, alias: &str) -> Result<(String, &'a Problem)> {
    let (text, name) =
        alias.rsplit_once('=').filter(|(text, _)| !text.is_empty()).with_context(|| {
            format!("--as {alias:?} should be TEXT=PROBLEM, as in task2=special-day")
        })?;
    Ok((text.replace('\\', "/"), judge.catalog.problem(name)?))
}

fn warn_of_gaps() {
    let what = |gap: &Gap| match gap {
        Gap::Everything => "",
        Gap::Truncation => "empty your files",
        Gap::Tcp => "use the network",
        Gap::Signals => "signal other processes",
        Gap::PathSockets => "connect to local sockets",
        Gap::Udp => "use UDP",
    };
    terminal::note(&match &runner::gaps()[..] {
        [] => String::new(),
        [Gap::Everything] => {
            "warning: nothing is confined on this system, so pupils' programs run with your rights"
                .into()
        }
        gaps => format!(
            "warning: on this kernel, pupils' programs can still {}",
            gaps.iter().map(what).collect::<Vec<_>>().join(", ")
        ),
    });
}
