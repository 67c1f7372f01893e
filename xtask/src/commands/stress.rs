//! `cargo xtask stress`: looks for a small input on which a command is wrong.

mod duel;

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Seek, Write};
use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use clap::Args;
use proptest::string::{RegexGeneratorStrategy, string_regex};

use crate::Outcome;
use crate::catalog::fixtures;
use crate::catalog::workspace::{self, Kind, Problem, Workspace};
use crate::judge;
use crate::terminal::{self, Style, count};
use duel::{Counterexample, Duel};

const EXAMPLES: &str = "\
Examples:
  cargo xtask stress triangle-times -- python3 mine.py
  cargo xtask stress mu-online --runs 2000 --seed 7 --save my-bug -- ./mine";

/// Find a small input on which your solution differs from ours
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A judge program, not a dialogue
    problem: String,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value = "200")]
    runs: NonZeroUsize,
    /// Generate the same inputs as an earlier run [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the failing input, with our answer, as a fixture of this name
    #[arg(long, value_name = "CASE")]
    save: Option<String>,
    #[command(flatten)]
    judging: judge::Options,
    /// Your solution, run with no shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Outcome> {
    let problem = workspace.problem(&options.problem)?;
    let patterns = patterns(problem)?;
    let keep_as =
        options.save.as_ref().map(|case| unused_case(workspace, problem, case)).transpose()?;
    let replays = clean_inputs(workspace, problem)?;
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);

    let ours = workspace::build(&[problem])?.remove(0);
    let Some((origin, found)) = Duel::new(options, ours).search(&replays, &patterns, seed)? else {
        let (fixtures, runs) =
            (count(replays.len(), "fixture"), count(options.runs.get(), "generated input"));
        terminal::print(&format!("No difference on {fixtures} and {runs}, seed {seed}\n"))?;
        return Ok(Outcome::Success);
    };
    let subject = format!("{}, {origin}, seed {seed}", problem.name);
    terminal::print(&found.failure.report(&subject, &options.rerun(seed), Style::of_stdout()))?;
    if let Some(path) = keep_as {
        save(workspace, problem, &path, found).with_context(|| format!("cannot save {path}"))?;
        terminal::print(&format!("  saved: {path}.in and .out\n"))?;
    }
    Ok(Outcome::CaseFailed)
}

impl Options {
    fn rerun(&self, seed: u64) -> String {
        let start = [
            "stress",
            &self.problem,
            "--seed",
            &seed.to_string(),
            "--runs",
            &self.runs.to_string(),
        ]
        .map(OsString::from);
        terminal::command_line(
            &[&start[..], &self.judging.arguments(), &["--".into()], &self.command].concat(),
        )
    }
}

fn patterns(Problem { name, about, .. }: &Problem) -> Result<Vec<RegexGeneratorStrategy<String>>> {
    ensure!(
        about.kind == Kind::Judge,
        "{name} is a dialogue: its answers depend on our wording, so they cannot judge yours"
    );
    let place = format!("crates/{name}/Cargo.toml");
    ensure!(
        !about.inputs.is_empty(),
        "{place} has no `inputs` to generate from; see xtask/README.md"
    );
    let compile = |pattern: &String| {
        string_regex(pattern)
            .with_context(|| format!("{place}: bad pattern '{pattern}' in `inputs`"))
    };
    about.inputs.iter().map(compile).collect()
}

/// The names and inputs of the cases that a judge could send, smallest first.
fn clean_inputs(workspace: &Workspace, problem: &Problem) -> Result<Vec<(String, Vec<u8>)>> {
    let mut inputs = Vec::new();
    for case in fixtures::own_cases(workspace, &problem.name)? {
        if case.is_clean() {
            inputs.push((case.name, fs::read(&case.input)?));
        }
    }
    inputs.sort_by_key(|(_, input)| input.len());
    Ok(inputs)
}

/// Where a new case would go, from the root and without an extension.
fn unused_case(workspace: &Workspace, problem: &Problem, case: &str) -> Result<String> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_.".contains(character);
    ensure!(
        case.starts_with(char::is_alphanumeric) && case.chars().all(is_plain),
        "--save {case:?}: name a case with letters, digits and hyphens, as in death-at-zero"
    );
    let path = format!("fixtures/{}/{case}", problem.name);
    for extension in fixtures::EXTENSIONS {
        let file = format!("{path}.{extension}");
        ensure!(!workspace.root.join(&file).exists(), "{file} exists; give --save another name");
    }
    Ok(path)
}

fn save(
    workspace: &Workspace,
    problem: &Problem,
    path: &str,
    mut found: Counterexample,
) -> io::Result<()> {
    let create = |extension| File::create_new(workspace.root.join(format!("{path}.{extension}")));
    fs::create_dir_all(workspace.fixtures().join(&problem.name))?;
    create("in")?.write_all(&found.input)?;
    found.our_answer.rewind()?;
    io::copy(&mut found.our_answer, &mut create("out")?).map(drop)
}
