//! `mark`: marks a class's work.

use std::env;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;
use class::{Choice, Class, Decisions, Gradebook, Markbook, Marking, Store, Stray};
use common::{parallel, text};
use judge::Settings;
use problems::{Home, Problem};
use programs::Desk;
use review::{Folder, Notices, Reports, marks, questions};
use runner::{Gap, Sandboxes, Supervisor};
use verdicts::Style;

use super::Outcome;
use super::flags::{CommandLine, Judging};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask mark class -o marks
  cargo xtask mark download.zip --problem special-day --problem telemarketer -o marks
  cargo xtask mark download.zip --gradebook grades.csv -o marks --review";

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
    /// A problem that was set; repeat it for each [default: those that files are named for]
    #[arg(long = "problem", value_name = "NAME")]
    problems: Vec<String>,
    /// Go on to answer the questions, and change any mark, in a web page
    #[arg(long)]
    review: bool,
    /// Files whose names hold TEXT are for PROBLEM
    #[arg(long = "as", value_name = "TEXT=PROBLEM", allow_hyphen_values = true)]
    aliases: Vec<String>,
    /// An export from Moodle or Canvas; OUT/gradebook.csv then has the marks to import
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Fill in the assignment of Canvas's gradebook whose heading has these words
    #[arg(long, value_name = "TEXT", requires = "gradebook")]
    column: Option<String>,
    /// Replace the marks that the gradebook holds already
    #[arg(long, requires = "gradebook")]
    replace_marks: bool,
    #[command(flatten)]
    judging: Judging,
    /// How many pupils to mark at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(desk: &Desk, supervisor: &Supervisor, options: &Options) -> Result<Outcome> {
    let problems = options.assignment(desk)?;
    let problem = if let [only] = problems[..] { Some(only) } else { None };
    let settings = options.judging.settings();
    ensure!(
        problem.is_some() || settings.fixtures.is_none(),
        "with --fixtures, say with one --problem what the cases are for"
    );
    let aliases =
        options.aliases.iter().map(|alias| alias_of(desk, alias)).collect::<Result<_>>()?;

    // All that can be refused is refused before the long work starts.
    settings.fixtures.as_ref().map(fs_err::metadata).transpose()?;
    let unpacked = files::temporary_folder()?;
    let class = Class::find(desk, &options.class, problem, &unpacked)?;
    options.require_pupils(desk, &class)?;
    options.require_a_safe_output(desk)?;
    let gradebook = options.read_the_gradebook(desk, &class)?;
    let mut folder = Folder::claim(&options.output)?;
    folder.prepare(&class.pupils.iter().collect::<Vec<_>>(), gradebook.is_some())?;
    Decisions::read(&options.output)?;

    warn_of_gaps();
    let sandboxes = &options.sandboxes(desk, &settings, unpacked.path())?;
    let jobs = options.jobs.unwrap_or_else(parallel::cores);
    let store = Store::inside(&options.output);
    let marking = Marking { desk, settings, problem, aliases, sandboxes, store, jobs };
    let mut markbook = marking.mark(class, &problems)?;
    if let Some(gradebook) = &gradebook {
        gradebook.enrol(&mut markbook);
    }
    let pupils: Vec<_> = markbook.entries.iter().map(|entry| &entry.pupil).collect();
    folder.prepare(&pupils, gradebook.is_some())?;
    let mut reports = Reports {
        folder,
        gradebook,
        standing_warnings: options.standing_warnings(desk, &markbook),
        kept: Vec::new(),
    };
    let mut notices = follow_the_decisions(&mut markbook, &mut reports)?;
    options.print_the_marks(desk, &markbook, &reports.folder, &notices)?;

    if options.review {
        let announce = |address: &str| announce(supervisor, address);
        review::serve(&marking, &mut markbook, &mut reports, notices, announce)?;
        notices = follow_the_decisions(&mut markbook, &mut reports)?;
    }
    Ok(options.conclude(desk, &markbook, &notices.warnings))
}

/// Prints the review's address and, on a terminal, opens it in a browser.
fn announce(supervisor: &Supervisor, address: &str) -> io::Result<()> {
    terminal::print(&format!(
        "\nThe review is at this address, until you finish it there or press Ctrl-C:\n{address}\n"
    ))?;
    let words: &[&str] = if cfg!(windows) {
        &["explorer"]
    } else if cfg!(target_os = "macos") {
        &["open"]
    } else if env::var_os("WSL_DISTRO_NAME").is_some() {
        // The browser is Windows's, which xdg-open does not know.
        &["sh", "-c", "(wslview \"$0\" || explorer.exe \"$0\") </dev/null >/dev/null 2>&1 &"]
    } else {
        // xdg-open may not return until the browser is closed.
        &["sh", "-c", "xdg-open \"$0\" </dev/null >/dev/null 2>&1 &"]
    };
    if io::stdout().is_terminal() {
        let _ = supervisor.run_by_hand(Command::new(words[0]).args(&words[1..]).arg(address));
    }
    Ok(())
}

/// Takes in `decisions.csv` as it is now, and writes the reports.
fn follow_the_decisions(markbook: &mut Markbook, reports: &mut Reports) -> Result<Notices> {
    let decisions = Decisions::apply(&reports.folder.path, markbook)?;
    reports.write(markbook, Notices::of(&decisions))
}

/// The command that the user typed, with these words added.
fn this_command_and(desk: &Desk, words: &[&str]) -> String {
    CommandLine::of(desk, "mark").words(env::args_os().skip(2)).words(words).typed()
}

/// The command that says which problems were set, if we have had to guess.
fn advice_on_the_assignment(desk: &Desk, markbook: &Markbook) -> Option<String> {
    let Markbook { problems, doubtful_problems, .. } = markbook;
    let likely = problems.iter().filter(|problem| !doubtful_problems.contains(problem));
    let mut flags: Vec<_> = likely.flat_map(|problem| ["--problem", problem]).collect();
    if flags.is_empty() {
        flags = vec!["--problem", problems.first().map_or("NAME", String::as_str)];
    }
    let doubt = if problems.is_empty() {
        "No file is named for a problem.".to_string()
    } else if doubtful_problems.is_empty() {
        return None;
    } else {
        format!("Fewer than half of the pupils did {}.", doubtful_problems.join(" or "))
    };
    Some(format!("{doubt} Say which problems were set, as in: {}", this_command_and(desk, &flags)))
}

impl Options {
    /// The problems that were named. If there are none, files' names will say.
    fn assignment<'a>(&self, desk: &'a Desk) -> Result<Vec<&'a Problem>> {
        // Files for a problem that cannot be read would match none.
        if self.problems.is_empty() {
            desk.catalog.refuse_broken()?;
        }
        self.problems.iter().map(|name| desk.catalog.problem(name)).collect()
    }

    fn require_a_safe_output(&self, desk: &Desk) -> Result<()> {
        let Self { class, output, .. } = self;
        desk.catalog.refuse_hand_written(output)?;
        ensure!(
            !files::resolve(&output.join("feedback"))?.starts_with(files::resolve(class)?),
            "-o {} would write inside {}, which is never changed; give it another place",
            output.display(),
            class.display()
        );
        Ok(())
    }

    fn read_the_gradebook(&self, desk: &Desk, class: &Class) -> Result<Option<Gradebook>> {
        let Some(path) = &self.gradebook else {
            return Ok(None);
        };
        let choice = Choice {
            heading: self.column.as_deref(),
            problems: &desk.catalog.problems,
            replaces_marks: self.replace_marks,
        };
        let gradebook = Gradebook::read(path, &choice)?;
        gradebook.require_some_of(&class.pupils)?;
        Ok(Some(gradebook))
    }

    /// Work that is no pupil's, and whatever about the assignment keeps marks back.
    fn standing_warnings(&self, desk: &Desk, markbook: &Markbook) -> Vec<String> {
        let strays = markbook.strays.iter().filter(|stray| stray.may_be_work);
        let mut warnings: Vec<_> =
            strays.map(|it| format!("{}: {}", it.name.display(), it.why)).collect();
        warnings.extend(markbook.warnings.clone());
        for problem in &markbook.incomplete_problems {
            warnings.push(format!(
                "The kit lacks the hidden cases of {problem}, so its marks may be too high, and none goes into a gradebook. Mark from the folder that has your own mine/problems/{problem}."
            ));
        }
        let has_work = markbook.entries.iter().any(|entry| !entry.has_handed_in_nothing());
        if has_work && (self.gradebook.is_some() || markbook.problems.is_empty()) {
            warnings.extend(advice_on_the_assignment(desk, markbook));
        }
        warnings
    }

    fn print_the_marks(
        &self,
        desk: &Desk,
        markbook: &Markbook,
        folder: &Folder,
        notices: &Notices,
    ) -> Result<()> {
        let mut lines = Vec::new();
        if self.problems.is_empty() && !markbook.problems.is_empty() {
            lines.push(format!(
                "Going by the files' names, the assignment is: {}",
                markbook.problems.join(", ")
            ));
            if self.gradebook.is_none() {
                lines.extend(advice_on_the_assignment(desk, markbook));
            }
        }
        lines.push(format!(
            "Wrote {} and feedback/ in {}",
            folder.names.join(", "),
            self.output.display()
        ));
        lines.extend(marks::remarks(markbook));
        lines.extend(notices.remarks.clone());
        let lines: String = lines.iter().map(|line| text::name(line) + "\n").collect();
        Ok(terminal::print(&format!("{}\n{lines}", marks::table(markbook, Style::of_stdout())))?)
    }

    /// Says what is left for the teacher to do.
    fn conclude(&self, desk: &Desk, markbook: &Markbook, warnings: &[String]) -> Outcome {
        if !warnings.is_empty() {
            let lines: Vec<_> =
                warnings.iter().map(|line| format!("  {}\n", text::name(line))).collect();
            terminal::tell(&format!("\nPlease look at these yourself:\n{}", lines.concat()));
        }
        let open = questions::in_brief(markbook);
        if !open.is_empty() {
            let command = this_command_and(desk, if self.review { &[] } else { &["--review"] });
            terminal::tell(&format!(
                "\n{}\n\n{} To answer:\n  {command}\n",
                open.join("\n"),
                questions::left(markbook)
            ));
        }
        if open.is_empty() && warnings.is_empty() { Outcome::Success } else { Outcome::NotJudged }
    }

    fn require_pupils(&self, desk: &Desk, class: &Class) -> Result<()> {
        let stray = |it: &Stray| format!("\n  {}: {}", it.name.display(), it.why);
        ensure!(
            !class.pupils.is_empty(),
            "found no pupil's work in {}; see `{} mark --help`{}",
            self.class.display(),
            desk.catalog.command,
            class.strays.iter().map(stray).collect::<String>()
        );
        Ok(())
    }

    /// They hide all that holds an answer, a mark or another pupil's work.
    fn sandboxes(&self, desk: &Desk, settings: &Settings, unpacked: &Path) -> Result<Sandboxes> {
        let catalog = &desk.catalog;
        let (Home::Checkout(built) | Home::Kit(built, _)) = &catalog.home;
        let ours = [&self.class, &self.output, &catalog.root, &catalog.mine, built];
        let hidden = ours.into_iter().chain(&settings.fixtures).chain(&self.gradebook);
        let hidden: Vec<_> = hidden.map(PathBuf::as_path).chain([unpacked]).collect();
        Sandboxes::new(&hidden)
    }
}

fn alias_of<'a>(desk: &'a Desk, alias: &str) -> Result<(String, &'a Problem)> {
    let (text, name) =
        alias.rsplit_once('=').filter(|(text, _)| !text.is_empty()).with_context(|| {
            format!("--as {alias:?} should be TEXT=PROBLEM, as in task2=special-day")
        })?;
    Ok((text.replace('\\', "/"), desk.catalog.problem(name)?))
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
