//! All that is decided before anything runs: the user's settings win, then the
//! problem's, then ours.

use std::collections::BTreeSet;
use std::num::NonZeroU64;
use std::path::PathBuf;

use answers::{Comparison, Key, Rule, Token, Tolerance, tokens};
use anyhow::{Context, Result, bail, ensure};
use problems::{About, Case, Kind, Package, Problem, Seconds, cases};
use programs::{Building, Desk, Event};
use runner::{Limits, Sandboxes};
use tempfile::TempDir;
use verdicts::Weight;

use crate::checker::Checker;

/// So many cases show what the problem's answers are. One with a longer input or answer does not.
const EXAMPLES: usize = 100;
const EXAMPLE_BYTES: u64 = 4096;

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
pub struct Plan {
    pub problem: String,
    /// In the order of the report.
    pub cases: Vec<Case>,
    pub(crate) about: About,
    pub(crate) settings: Settings,
    pub(crate) purpose: Purpose,
    pub(crate) method: Method,
    /// This checker is asked only about a miss, and may make it a note.
    pub(crate) note_checker: Option<Checker>,
    pub(crate) limits: Limits,
    /// No right program prints more on any case. `None` if we cannot know.
    pub(crate) plausible_output_kib: Option<u64>,
    /// What the reader needs to know of the answers.
    pub key: Key,
    pub(crate) shown_as: ShownAs,
    comparison: Comparison,
    is_a_package: bool,
    /// Holds cases that came in a zip.
    _unpacked: Option<TempDir>,
}

/// How a case is judged.
pub(crate) enum Method {
    /// The output is compared with the expected one.
    Comparison,
    /// Checkers read the output, and all of them must accept it.
    Checkers(Vec<Checker>),
    /// An interactor talks to the program. What it writes down goes on to the checker.
    Interactor { interactor: Box<Checker>, checker: Option<Box<Checker>> },
    /// A checker chooses the answers of a dialogue. Any cases are compared as usual.
    Dialogue(Box<Checker>),
}

/// Whether a source has nearly all of a problem's answers. That shows only if they are a few words.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Presence {
    Present,
    #[default]
    Unknown,
    Absent,
}

/// How a wrong output is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShownAs {
    Diff,
    /// Both answers are shown whole if they are short.
    TwoAnswers,
}

impl Plan {
    /// The plan for judging on cases. Whatever would check nothing is an error.
    pub fn for_cases(
        desk: &Desk,
        problem: &Problem,
        settings: &Settings,
        purpose: Purpose,
    ) -> Result<Self> {
        let mut plan = any_plan(desk, problem, settings, purpose)?;
        let name = &problem.name;
        if plan.is_judged_as_a_whole() {
            return Ok(plan);
        }
        let place = settings.fixtures.clone().or(problem.cases.clone()).unwrap_or_default();
        ensure!(
            !plan.cases.is_empty() || !plan.is_a_dialogue() || purpose == Purpose::TestOurs,
            "{name} is a dialogue with no checker and no .interaction case. Give cases of your own with --fixtures DIR"
        );
        ensure!(
            !plan.cases.is_empty(),
            "{name} has no cases: {} holds no .in file",
            desk.catalog.short(&place)
        );
        plan.require_a_case_to_run(&plan.selected(None))?;
        if matches!(plan.method, Method::Comparison) {
            for case in plan.cases.iter().filter(|case| !settings.blesses || case.is_our_sample()) {
                cases::require_expectation(case)?;
            }
            if !plan.is_for_ours() && !plan.is_a_package {
                plan.plausible_output_kib = plan.cases.iter().map(plausible_output_kib).max();
            }
        }
        Ok(plan)
    }

    /// The plan for `stress`, which needs no cases and takes its answers from a reference.
    pub fn for_stress(
        desk: &Desk,
        problem: &Problem,
        settings: &Settings,
        purpose: Purpose,
    ) -> Result<Self> {
        let mut plan = any_plan(desk, problem, settings, purpose)?;
        ensure!(
            !plan.is_interactive(),
            "{} is interactive, so there are no answers to compare",
            problem.name
        );
        let is_a_dialogue = plan.is_a_dialogue();
        plan.cases.retain(|case| case.is_clean() && case.interaction.is_none() && !is_a_dialogue);

        if settings.rule.is_none() && plan.comparison.rule == Rule::Exact {
            plan.comparison = Comparison::new(Rule::Dmoj, plan.comparison.tolerance);
        }
        // The answers will be a reference's replies, and only ours have no words of their own.
        plan.key.has_wording = !problem.is_ours;
        Ok(Self { shown_as: ShownAs::TwoAnswers, ..plan })
    }
}

/// Whether the problem's answers come from a solution that has prompts and labels of its own.
pub fn has_a_model_answer(problem: &Problem) -> bool {
    problem.about.compare == Some(Rule::Classroom) && problem.about.solution.is_some()
}

/// There is room for a banner, a long prompt for each value, and a wordy answer.
fn plausible_output_kib(case: &Case) -> u64 {
    let answer = case.stdout.as_ref().and_then(|path| path.metadata().ok());
    256 + (64 * case.size() + 16 * answer.map_or(0, |file| file.len())) / 1024
}

fn any_plan(desk: &Desk, problem: &Problem, settings: &Settings, purpose: Purpose) -> Result<Plan> {
    let Problem { name, about, .. } = problem;
    if let Some(why) = &about.not_judged {
        bail!("{name}: {why}");
    }
    let is_ours = purpose == Purpose::TestOurs;
    let place =
        settings.fixtures.as_ref().or(problem.cases.as_ref().filter(|place| place.exists()));
    let cases::Found { mut cases, package, unpacked, .. } =
        place.map(|it| desk.cases_in(it)).transpose()?.unwrap_or_default();
    // The transcripts of a dialogue of ours are in our own words, so they judge no other.
    let is_driven_by_checker =
        about.kind == Kind::Dialogue && settings.fixtures.is_none() && !is_ours;
    cases.retain(|case| !(is_driven_by_checker && problem.is_ours) || case.interaction.is_some());
    if !is_ours {
        // The first failure is shown in full, so it should be one that can be shown.
        cases.sort_by_cached_key(|case| {
            (case.is_secret(), !case.is_sample(), if case.is_sample() { 0 } else { case.size() })
        });
    }

    let tolerance = settings.tolerance.or(about.tolerance);
    let rule = settings.rule.or(about.compare).unwrap_or(match purpose {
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
    let method = method(desk, problem, settings, package.as_ref(), is_driven_by_checker)?;
    let note_checker = match &about.note_checker {
        Some(path) if !is_ours && settings.checker.is_none() => Some(Checker::build(desk, path)?),
        _ => None,
    };
    let key = Key {
        examples: Vec::new(),
        other_forms: about.other_forms.clone(),
        tolerance: tolerance.or(cases.first().and_then(|case| case.extras.comparison?.tolerance)),
        has_wording: has_a_model_answer(problem),
    };
    let mut plan = Plan {
        problem: name.clone(),
        about: about.clone(),
        settings: settings.clone(),
        purpose,
        method,
        note_checker,
        limits: limits(desk, problem, settings, package.as_ref()),
        plausible_output_kib: None,
        key,
        cases,
        shown_as: ShownAs::Diff,
        comparison: Comparison::new(rule, tolerance),
        is_a_package: package.is_some(),
        _unpacked: unpacked,
    };
    if !is_ours || rule == Rule::Classroom {
        // A case that cannot be read is told of when it is run.
        let examples = Plan::short_ones(&plan.cases).filter_map(|case| plan.texts_of(case).ok());
        plan.key.examples = examples.collect();
    }
    Ok(plan)
}

/// Chooses how cases are judged, and builds the programs that it takes.
fn method(
    desk: &Desk,
    problem: &Problem,
    settings: &Settings,
    package: Option<&Package>,
    is_driven_by_checker: bool,
) -> Result<Method> {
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
        (None, Kind::Dialogue) if is_driven_by_checker => about.checker.as_slice(),
        (None, kind) if kind == Kind::Dialogue || wants_a_comparison => &[],
        (None, _) if about.checker.is_some() => about.checker.as_slice(),
        (None, _) => validators,
    };
    let build = |path: &PathBuf| {
        let mut checker = Checker::build(desk, path)?;
        checker.makes_notes = package.is_none_or(|package| !package.validators.contains(path));
        anyhow::Ok(checker)
    };
    let checkers = paths.iter().map(build).collect::<Result<Vec<_>>>()?;
    Ok(match (interactor, checkers) {
        (Some(path), checkers) => Method::Interactor {
            interactor: build(path).context("the interactor")?.into(),
            checker: checkers.into_iter().next().map(Box::new),
        },
        (None, checkers) if checkers.is_empty() => Method::Comparison,
        (None, mut checkers) if is_driven_by_checker => Method::Dialogue(checkers.remove(0).into()),
        (None, checkers) => Method::Checkers(checkers),
    })
}

fn limits(
    desk: &Desk,
    Problem { name, about, .. }: &Problem,
    settings: &Settings,
    package: Option<&Package>,
) -> Limits {
    let mut usual = Limits::DEFAULT;
    let mut time = settings.time_limit.or(about.time_limit);
    if let Some(Package { limits, is_scoring, unknown_limits, .. }) = package {
        for key in unknown_limits {
            desk.tell(Event::Warning(format!(
                "the problem.yaml of {name} has the key `limits.{key}`, which we do not know and so ignore"
            )));
        }
        time = time.or(limits.time_limit);
        usual.memory_mib = limits.memory.map_or(2048, NonZeroU64::get);
        usual.output_kib = limits.output.map_or(8, NonZeroU64::get).saturating_mul(1024);
        if *is_scoring {
            desk.tell(Event::Warning(format!(
                "{name} is a scoring problem; it is judged case by case, with no score"
            )));
        }
    }
    let time = time.map_or(usual.time, |Seconds(time)| time);
    let memory = settings.memory_limit.or(about.memory_limit);
    Limits { time, memory_mib: memory.map_or(usual.memory_mib, NonZeroU64::get), ..usual }
}

impl Plan {
    /// The first of these cases that can serve as examples.
    pub fn short_ones(cases: &[Case]) -> impl Iterator<Item = &Case> {
        let is_short = |case: &&Case| {
            let answer = case.stdout.as_ref().and_then(|path| path.metadata().ok());
            answer.is_some_and(|file| file.len().max(case.size()) <= EXAMPLE_BYTES)
        };
        cases.iter().filter(|case| case.is_clean()).filter(is_short).take(EXAMPLES)
    }

    /// An input that pupils may see, if it has cases.
    pub fn example_input(&self) -> Option<String> {
        let case = Self::short_ones(&self.cases).find(|case| !case.is_secret())?;
        Some(self.texts_of(case).ok()?.input)
    }

    /// Those of the cases that pupils may see or, if they may see none, of all.
    pub fn inputs_to_change(&self) -> Vec<String> {
        let cases =
            Self::short_ones(&self.cases).filter(|it| !it.is_secret() || self.hides_all_cases());
        cases.filter_map(|case| Some(self.texts_of(case).ok()?.input)).collect()
    }

    pub fn hides_all_cases(&self) -> bool {
        self.cases.iter().all(Case::is_secret)
    }

    pub fn answers_in(&self, source: &str) -> Presence {
        let answers: BTreeSet<_> =
            self.key.examples.iter().map(|it| tokens::plain(&it.expected)).collect();
        let source = tokens::plain(source);
        let is_there =
            |answer: &&Vec<Token>| source.windows(answer.len().max(1)).any(|it| it == *answer);
        let found: Vec<_> = answers.iter().filter(is_there).collect();
        if answers.is_empty() || 2 * answers.len() > self.key.examples.len() {
            Presence::Unknown
        } else if found.len() < (answers.len() - 1).max(2) {
            Presence::Absent
        } else if found.iter().all(|answer| answer.iter().all(Token::is_a_number)) {
            Presence::Unknown
        } else {
            Presence::Present
        }
    }

    /// How a program is built for it.
    pub fn building<'a>(&self, sandboxes: Option<&'a Sandboxes>) -> Building<'a> {
        Building { sandboxes, overflow_wraps: self.about.overflow_wraps || self.is_a_package }
    }

    /// Whether a checker chooses the inputs, in place of cases.
    pub fn is_judged_as_a_whole(&self) -> bool {
        matches!(self.method, Method::Dialogue(_))
    }

    pub(crate) fn is_interactive(&self) -> bool {
        matches!(self.method, Method::Interactor { .. })
    }

    pub(crate) fn is_a_dialogue(&self) -> bool {
        self.about.kind == Kind::Dialogue
    }

    /// Our own programs get every case, and no causes or hints.
    pub(crate) fn is_for_ours(&self) -> bool {
        self.purpose == Purpose::TestOurs
    }

    /// What a miss weighs where the statement leaves room.
    pub(crate) fn weight_of_a_note(&self) -> Weight {
        if self.settings.is_strict || self.is_for_ours() { Weight::Failure } else { Weight::Note }
    }

    /// Whether the input is given with the line ends that an online judge would send.
    pub(crate) fn tidies_input(&self) -> bool {
        !self.is_for_ours() && self.comparison.rule != Rule::Exact && !self.is_a_package
    }

    pub(crate) fn allows_either_layout(&self) -> bool {
        self.about.either_layout && !self.is_for_ours()
    }

    /// Whether the case's input is given a line at a time, so that prompts can be told
    /// from the answer.
    pub fn converses(&self, case: &Case) -> bool {
        let is_compared = matches!(self.method, Method::Comparison | Method::Dialogue(_));
        let uses_files = self.about.input_file.is_some()
            || self.about.output_file.is_some()
            || case.extras.files.is_some();
        let has_arguments = case.arguments.is_some() || !case.extras.arguments.is_empty();
        self.comparison_for(case).rule == Rule::Classroom
            && is_compared
            && case.stderr.is_none()
            && !(uses_files || has_arguments || self.settings.blesses)
    }

    pub(crate) fn case(&self, name: &str) -> Option<&Case> {
        self.cases.iter().find(|case| case.name == name)
    }

    /// The case of this name or, if there is none, those whose names contain it.
    pub fn selected(&self, only: Option<&str>) -> Vec<&Case> {
        let text = only.unwrap_or_default();
        let named: Vec<_> = self.cases.iter().filter(|case| only == Some(&case.name)).collect();
        let containing = self.cases.iter().filter(|case| case.name.contains(text));
        if named.is_empty() { containing.collect() } else { named }
    }

    pub fn require_a_case_to_run(&self, cases: &[&Case]) -> Result<()> {
        ensure!(
            self.is_for_ours() || cases.iter().any(|case| case.is_clean()),
            "every case would be skipped: your solution is not run on lenient-… cases or those with .args or .err"
        );
        Ok(())
    }

    pub(crate) fn comparison_for(&self, case: &Case) -> Comparison {
        match case.extras.comparison {
            // The user's rule wins over a package's.
            Some(own) if self.settings.rule.or(self.about.compare).is_none() => {
                Comparison { tolerance: self.comparison.tolerance.or(own.tolerance), ..own }
            }
            _ => self.comparison,
        }
    }
}
