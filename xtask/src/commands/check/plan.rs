//! Chooses the cases to run. Whatever would leave something unchecked is an error.

use anyhow::{Result, bail, ensure};

use super::Options;
use crate::catalog::fixtures::{self, Case};
use crate::catalog::workspace::{Kind, Problem, Workspace};

/// Problems in learning order, each with at least one case.
pub fn select<'a>(
    workspace: &'a Workspace,
    options: &Options,
) -> Result<Vec<(&'a Problem, Vec<Case>)>> {
    let mut plan = Vec::new();
    for problem in problems(workspace, options)? {
        plan.push((problem, cases(workspace, problem, options)?));
    }
    ensure!(!plan.is_empty(), "there are no problems in crates/");

    if let Some(text) = &options.case {
        for (_, cases) in &mut plan {
            let is_a_name = cases.iter().any(|case| case.name == *text);
            cases.retain(
                |case| {
                    if is_a_name { case.name == *text } else { case.name.contains(text) }
                },
            );
        }
        plan.retain(|(_, cases)| !cases.is_empty());
        ensure!(!plan.is_empty(), "no case matches --case {text:?}");
    }
    ensure!(
        options.command.is_empty() || plan[0].1.iter().any(Case::is_clean),
        "every case would be skipped: \
         a command is not run on lenient-… cases or those with .args or .err"
    );
    Ok(plan)
}

fn problems<'a>(workspace: &'a Workspace, options: &Options) -> Result<Vec<&'a Problem>> {
    for (index, name) in options.problems.iter().enumerate() {
        match workspace.problem(name) {
            Ok(_) => {}
            Err(error) if index == 0 || !options.command.is_empty() => return Err(error),
            Err(error) => bail!("{error} To run your own solution, put -- before its command"),
        }
    }
    let is_wanted = |problem: &&Problem| {
        options.problems.is_empty() || options.problems.contains(&problem.name)
    };
    let problems: Vec<_> = workspace.problems.iter().filter(is_wanted).collect();

    let is_one = options.problems.len() == 1;
    if options.fixtures.is_some() {
        ensure!(
            is_one,
            "--fixtures needs exactly one problem: cargo xtask check PROBLEM --fixtures DIR"
        );
    } else {
        fixtures::refuse_strays(workspace)?;
    }
    if !options.command.is_empty() {
        ensure!(
            is_one,
            "a command needs exactly one problem: cargo xtask check PROBLEM -- COMMAND"
        );
        let Problem { name, about, .. } = problems[0];
        ensure!(
            about.kind == Kind::Judge || options.fixtures.is_some(),
            "{name} is a dialogue: its transcripts depend on our wording, \
             so they cannot judge yours. Compare it with crates/{name}/README.md, \
             or give transcripts of your own with --fixtures DIR"
        );
    }
    Ok(problems)
}

fn cases(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<Vec<Case>> {
    let name = &problem.name;
    let (cases, folder) = match &options.fixtures {
        Some(folder) => (fixtures::cases(folder)?, folder.display().to_string()),
        None => (fixtures::own_cases(workspace, name)?, format!("fixtures/{name}")),
    };
    ensure!(!cases.is_empty(), "{name} has no cases: {folder} holds no .in file");
    for case in &cases {
        let can_be_written = options.bless && !case.is_sample();
        if !case.has_expectation() && !can_be_written {
            bail!(
                "{} has no expectation; add {}.out (or .err) beside it",
                workspace.short(&case.input),
                case.name
            );
        }
    }
    Ok(cases)
}
