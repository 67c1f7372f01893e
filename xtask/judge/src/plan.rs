//! All that is decided before anything runs: the user's settings win, then the
//! problem's, then ours.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use runner::Limits;
use tempfile::TempDir;

use crate::check::checker::Checker;
use crate::compare::classroom::Answers;
use crate::compare::{Comparison, Rule};
use crate::problem::cases::{self, Case};
use crate::problem::kattis::Package;
use crate::problem::{FileName, Kind, Problem, Seconds, Tolerance};
use crate::{Event, Judge};

/// What the user asked for.
#[derive(Clone, Default)]
pub struct Settings {
    /// In place of the problem's own cases.
    pub fixtures: Option<PathBuf>,
    pub rule: Option<Rule>,
    pub tolerance: Option<Tolerance>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<NonZeroU64>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub is_strict: bool,
    /// Whether a miss rewrites the expectation.
    pub blesses: bool,
}

/// Whose program is judged, and what for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Our own programs get every case as it is stored, and no leniency.
    TestOurs,
    HelpALearner,
    MarkAClass,
}

/// A problem, ready for any number of programs.
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Plan {
    pub problem: String,
    /// In the order of the report.
    pub cases: Vec<Case>,
    /// Whether Rust's integers wrap round.
    pub overflow_wraps: bool,
    pub(crate) limits: Limits,
    /// These decide in place of the comparison, and all must accept.
    pub(crate) checkers: Vec<Checker>,
    /// It is asked only about a miss, and may make it a note.
    pub(crate) note_checker: Option<Checker>,
    pub(crate) interactor: Option<Checker>,
    /// It chooses the answers of a dialogue.
    pub(crate) dialogue_checker: Option<Checker>,
    /// Lines that answer some case.
    pub(crate) answers: Answers,
    pub(crate) input_file: Option<FileName>,
    pub(crate) output_file: Option<FileName>,
    /// Whether it asks questions, which may come before an error.
    pub(crate) is_a_dialogue: bool,
    /// Whether a miss is a failure even where the statement leaves room.
    pub(crate) is_strict: bool,
    /// Whether cases that no judge would send are run.
    pub(crate) runs_every_case: bool,
    pub(crate) tidies_input: bool,
    /// Whether a miss gets its cause and a hint.
    pub(crate) advises: bool,
    pub(crate) allows_either_layout: bool,
    pub(crate) blesses: bool,
    /// Whether short answers are shown whole, and not as a diff.
    pub(crate) shows_answers: bool,
    comparison: Comparison,
    /// Whether the user's rule wins over a package's.
    has_own_rule: bool,
    /// Holds cases that came in a zip.
    _unpacked: Option<TempDir>,
}

/// The plan for judging on cases. Whatever would check nothing is an error.
pub(crate) fn for_cases(
    judge: &Judge,
    problem: &Problem,
    settings: &Settings,
    purpose: Purpose,
) -> Result<Plan> {
    let plan = any_plan(judge, problem, settings, purpose)?;
    let name = &problem.name;
    if plan.dialogue_checker.is_some() {
        return Ok(plan);
    }
    let place = settings
        .fixtures
        .as_ref()
        .or(problem.cases.as_ref())
        .map_or(Path::new(""), PathBuf::as_path);
    ensure!(
        !plan.cases.is_empty() || !plan.is_a_dialogue || purpose == Purpose::TestOurs,
        "{name} is a dialogue with no checker and no .interaction case. Give cases of your own with --fixtures DIR"
    );
    ensure!(
        !plan.cases.is_empty(),
        "{name} has no cases: {} holds no .in file",
        judge.catalog.short(place)
    );
    plan.require_a_case_to_run(&plan.selected(None))?;
    for case in plan.cases.iter().filter(|_| plan.checkers.is_empty() && plan.interactor.is_none())
    {
        if !plan.blesses || case.is_our_sample() {
            cases::require_expectation(case)?;
        }
    }
    Ok(plan)
}

/// The plan for `stress`, which needs no cases and takes its answers from a reference.
pub(crate) fn for_stress(
    judge: &Judge,
    problem: &Problem,
    settings: &Settings,
    purpose: Purpose,
) -> Result<Plan> {
    let mut plan = any_plan(judge, problem, settings, purpose)?;
    ensure!(
        plan.interactor.is_none(),
        "{} is interactive, so there are no answers to compare",
        problem.name
    );
    plan.cases.retain(|case| case.is_clean() && case.interaction.is_none() && !plan.is_a_dialogue);

    if settings.rule.is_none() && plan.comparison.rule == Rule::Exact {
        plan.comparison = Comparison::new(Rule::Dmoj, plan.comparison.tolerance);
    }
    Ok(Plan { shows_answers: true, ..plan })
}

fn any_plan(
    judge: &Judge,
    problem: &Problem,
    settings: &Settings,
    purpose: Purpose,
) -> Result<Plan> {
    let Problem { name, about, .. } = problem;
    if let Some(why) = &about.not_judged {
        bail!("{name}: {why}");
    }
    let is_ours = purpose == Purpose::TestOurs;
    let place =
        settings.fixtures.as_ref().or(problem.cases.as_ref().filter(|place| place.exists()));
    let cases::Found { mut cases, package, unpacked } =
        place.map(|it| cases::find(judge, it)).transpose()?.unwrap_or_default();
    // The transcripts of a dialogue of ours are in our own words, so they judge no other.
    let needs_a_leader = about.kind == Kind::Dialogue && settings.fixtures.is_none() && !is_ours;
    cases.retain(|case| !(needs_a_leader && problem.is_ours) || case.interaction.is_some());
    if !is_ours {
        cases.sort_by_cached_key(|case| {
            (!case.is_sample(), if case.is_sample() { 0 } else { case.size() })
        });
    }

    let tolerance = settings.tolerance.or(about.tolerance);
    let rule = settings.rule.unwrap_or(match purpose {
        _ if package.is_some() => Rule::Kattis,
        Purpose::MarkAClass => Rule::Classroom,
        // Whoever lets numbers differ does not mean every byte to count.
        Purpose::TestOurs
            if settings.fixtures.is_none() && tolerance.is_none() && problem.is_ours =>
        {
            Rule::Exact
        }
        _ => Rule::Dmoj,
    });
    let (mut checkers, interactor) =
        checkers(judge, problem, settings, package.as_ref(), needs_a_leader)?;
    let note_checker =
        about.note_checker.as_ref().filter(|_| !is_ours && settings.checker.is_none());
    Ok(Plan {
        problem: name.clone(),
        overflow_wraps: about.overflow_wraps || package.is_some(),
        limits: limits(judge, problem, settings, package.as_ref()),
        dialogue_checker: checkers.pop_if(|_| needs_a_leader),
        checkers,
        note_checker: note_checker.map(|path| Checker::build(judge, path)).transpose()?,
        interactor,
        answers: if is_ours && rule != Rule::Classroom {
            Answers::default()
        } else {
            Answers::of(&cases)
        },
        cases,
        input_file: about.input_file.clone(),
        output_file: about.output_file.clone(),
        is_a_dialogue: about.kind == Kind::Dialogue,
        is_strict: settings.is_strict || is_ours,
        runs_every_case: is_ours,
        tidies_input: !is_ours && rule != Rule::Exact && package.is_none(),
        advises: !is_ours,
        allows_either_layout: about.either_layout && !is_ours,
        blesses: settings.blesses,
        shows_answers: false,
        comparison: Comparison::new(rule, tolerance),
        has_own_rule: settings.rule.is_some(),
        _unpacked: unpacked,
    })
}

/// The checkers, and the interactor.
fn checkers(
    judge: &Judge,
    problem: &Problem,
    settings: &Settings,
    package: Option<&Package>,
    needs_a_leader: bool,
) -> Result<(Vec<Checker>, Option<Checker>)> {
    let about = &problem.about;
    let (interactors, validators) = match package {
        Some(package) if package.is_interactive => (&package.validators[..], &[][..]),
        Some(package) => (&[][..], &package.validators[..]),
        None => Default::default(),
    };
    let interactor =
        settings.interactor.as_ref().or(about.interactor.as_ref()).or(interactors.first());
    ensure!(
        interactor.is_some() || about.kind != Kind::Interactive,
        "{} is interactive, and has no interactor; give one with --interactor FILE",
        problem.name
    );
    let wants_a_comparison = settings.rule.is_some() || settings.tolerance.is_some();
    let paths = match (&settings.checker, about.kind) {
        (Some(_), _) => settings.checker.as_slice(),
        (None, Kind::Dialogue) if needs_a_leader => about.checker.as_slice(),
        (None, kind) if kind == Kind::Dialogue || wants_a_comparison => &[],
        (None, _) if about.checker.is_some() => about.checker.as_slice(),
        (None, _) => validators,
    };
    let build = |path: &PathBuf| {
        let mut checker = Checker::build(judge, path)?;
        checker.makes_notes = package.is_none_or(|package| !package.validators.contains(path));
        Ok(checker)
    };
    Ok((
        paths.iter().map(build).collect::<Result<_>>()?,
        interactor.map(build).transpose().context("the interactor")?,
    ))
}

fn limits(
    judge: &Judge,
    Problem { name, about, .. }: &Problem,
    settings: &Settings,
    package: Option<&Package>,
) -> Limits {
    let mut usual = Limits::DEFAULT;
    let mut time = settings.time_limit.or(about.time_limit);
    if let Some(Package { limits, is_scoring, .. }) = package {
        time = time.or(limits.time_limit);
        usual.memory_mib = limits.memory.map_or(2048, NonZeroU64::get);
        usual.output_kib = limits.output.map_or(8, NonZeroU64::get).saturating_mul(1024);
        if *is_scoring {
            judge.tell(Event::Warning(format!(
                "{name} is a scoring problem; it is judged case by case, with no score"
            )));
        }
    }
    Limits {
        time: time.map_or(usual.time, |Seconds(time)| time),
        memory_mib: settings
            .memory_limit
            .or(about.memory_limit)
            .map_or(usual.memory_mib, NonZeroU64::get),
        ..usual
    }
}

impl Plan {
    /// Whether a checker leads, in place of cases.
    pub fn is_judged_as_a_whole(&self) -> bool {
        self.dialogue_checker.is_some()
    }

    /// The case of this name or, if there is none, those whose names contain it.
    pub fn selected(&self, only: Option<&str>) -> Vec<&Case> {
        let Some(text) = only else {
            return self.cases.iter().collect();
        };
        let is_a_name = self.cases.iter().any(|case| case.name == text);
        self.cases
            .iter()
            .filter(|case| if is_a_name { case.name == text } else { case.name.contains(text) })
            .collect()
    }

    pub fn require_a_case_to_run(&self, cases: &[&Case]) -> Result<()> {
        ensure!(
            self.runs_every_case || cases.iter().any(|case| case.is_clean()),
            "every case would be skipped: your solution is not run on lenient-… cases or those with .args or .err"
        );
        Ok(())
    }

    pub(crate) fn comparison_for(&self, case: &Case) -> Comparison {
        let own = case.extras.comparison.filter(|_| !self.has_own_rule);
        own.map_or(self.comparison, |own| Comparison {
            tolerance: self.comparison.tolerance.or(own.tolerance),
            ..own
        })
    }
}
