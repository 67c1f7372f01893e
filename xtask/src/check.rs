//! `check [PROBLEM]...`, for as long as everything passes.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use common::Checkout;
use common::text::{CHECKING_OUR_PROGRAMS, count, note, uses_colour};

use crate::fixtures::{self, Case};
use crate::problems::{self, Problem};
use crate::run;
use crate::signals::Signals;

const NOT_JUDGED: u8 = 2;

/// The status that a shell gives a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// Gives the exit status, or `None` if the command is not one for this program. An error
/// says what was unusual.
pub fn run(names: &[OsString]) -> Result<Option<ExitCode>> {
    let Ok(Checkout { root, .. }) = Checkout::around(&env::current_dir()?) else {
        return Ok(None);
    };
    // Only the judge can tell whether the user's own problems and languages are in order.
    if ["mine/problems", "mine/languages.toml"].iter().any(|path| root.join(path).exists()) {
        return Ok(None);
    }
    let Some(problems) = problems::named(&root, names)? else {
        return Ok(None);
    };
    let cases = problems.iter().map(|problem| fixtures::of(&root, &problem.name));
    let cases = cases.collect::<Result<Vec<_>>>()?;
    let built = match problems::build(&root, &problems) {
        Ok(built) => built,
        Err(error) => {
            note(&format!("not judged: the build failed: {error:#}"));
            return Ok(Some(NOT_JUDGED.into()));
        }
    };

    let signals = Signals::watch()?;
    let mut passed = Vec::new();
    for (problem, cases) in problems.iter().zip(&cases) {
        passed.push(run_cases(problem, problem.program(&built)?, cases, &signals)?);
    }

    note(CHECKING_OUR_PROGRAMS);
    let total = cases.iter().map(Vec::len).sum();
    // A reader that has gone, as after `| head`, changes no verdict.
    let _ = io::stdout().write_all(report(&problems, &passed, total).as_bytes());
    let status = if signals.has_come() { INTERRUPTED } else { 0 };
    Ok(Some(status.into()))
}

/// Gives how many cases have passed, which is all of them unless a signal came first.
fn run_cases(
    problem: &Problem,
    program: &Path,
    cases: &[Case],
    signals: &Signals,
) -> Result<usize> {
    for (passed, case) in cases.iter().enumerate() {
        let output = run::output_of(program, case, signals);
        if signals.has_come() {
            return Ok(passed);
        }
        let output = output.with_context(|| case.name.clone())?;
        let is_expected = run::is_expected(&output, case, problem.is_a_dialogue);
        ensure!(is_expected, "{} does not match", case.name);
    }
    Ok(cases.len())
}

/// A line for each problem, and the summary.
fn report(problems: &[Problem], passed: &[usize], total: usize) -> String {
    let verdict = if uses_colour() { "\x1b[32mAC \x1b[0m" } else { "AC " };
    let width = problems.iter().map(|problem| problem.name.len()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (Problem { name, .. }, &cases) in problems.iter().zip(passed) {
        if cases > 0 {
            lines.push(format!("{verdict} {name:<width$}  {}", count(cases, "case")));
        }
    }
    let passed: usize = passed.iter().sum();
    lines.push(match total - passed {
        0 => format!("{passed} passed, 0 failed"),
        left => format!(
            "\nInterrupted, with {left} still to try.\n\n{passed} passed, 0 failed, {left} skipped"
        ),
    });
    lines.join("\n").trim_start().to_string() + "\n"
}
