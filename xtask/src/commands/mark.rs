//! `cargo xtask mark`: marks a class's work.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::flags::Judging;
use crate::catalog::class::Finder;
use crate::catalog::workspace::Workspace;
use crate::process::{Gap, Sandboxes};
use crate::report::class::folder::Folder;
use crate::submission::Builder;
use crate::terminal::{self, Style, visible};
use crate::{files, parallel};
use judge::check::marking::{Marking, Work};

const EXAMPLES: &str = "\
Examples:
  cargo xtask mark class -o marks
  cargo xtask mark moodle-download --problem get-sorted -o marks";

/// Mark a class's work: a table, a spreadsheet, a web page and feedback
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Holds PUPIL/…/PROBLEM.EXT or PROBLEM/PUPIL.EXT; it is never changed
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// The folder to write to
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// DIR holds one file or folder a pupil, all for this problem
    #[arg(long)]
    problem: Option<String>,
    #[command(flatten)]
    judging: Judging,
    /// How many files to mark at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let Options { class: source, output, .. } = options;
    let builder = Builder::new(workspace)?;
    let problem = options.problem.as_ref().map(|name| workspace.problem(name)).transpose()?;
    let class = Finder { workspace, problem, is_source: &|path| builder.languages.knows(path) }
        .find(source)?;
    if class.pupils.is_empty() {
        bail!(
            "found no pupil's work in {}; see `cargo xtask mark --help`\n{}",
            source.display(),
            class.puzzles.join("\n")
        );
    }
    workspace.refuse_hand_written(output)?;
    ensure!(
        !files::resolve(&output.join("feedback"))?.starts_with(files::resolve(source)?),
        "-o {} would write inside {}, which is never changed; give it another place",
        output.display(),
        source.display()
    );
    let folder = Folder::open(output, class.pupils.iter().map(|pupil| pupil.name.as_str()))?;

    terminal::note(match runner::gaps()[..] {
        [Gap::Truncation | Gap::Tcp, ..] => {
            "warning: this kernel cannot keep pupils' programs off the network"
        }
        [Gap::Everything] => {
            "warning: this system cannot confine pupils' programs; they run with your rights"
        }
        _ => "",
    });
    fs_err::create_dir_all(&builder.crates_folder())?;
    let sandboxes = Sandboxes::new(
        &[source, output, &workspace.root, &workspace.target],
        &builder.crates_folder(),
    )?;
    let jobs = options.jobs.unwrap_or_else(parallel::cores);
    let marks =
        Marking { builder: &builder, settings: options.judging.settings(), sandboxes, jobs }
            .run(&class)?;

    let mut puzzles = class.puzzles;
    for work in marks.pupils.iter().flat_map(|record| &record.work) {
        if let Work::Unmarked(file, why) = work {
            puzzles.push(format!("{}: {}", file.display(), why.lines().next().unwrap_or_default()));
        }
    }
    let marks = crate::report::class::ClassReport(marks);
    folder.write(&marks, &puzzles)?;
    let place = visible(output.display().to_string());
    terminal::print(&format!(
        "{}\nWrote marks.csv, index.html and feedback/ in {place}\n",
        marks.table(Style::of_stdout())
    ))?;
    let puzzles: Vec<_> = puzzles.iter().map(visible).collect();
    ensure!(puzzles.is_empty(), "not everything could be marked:\n  {}", puzzles.join("\n  "));
    Ok(())
}
