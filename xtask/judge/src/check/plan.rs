//! Takes one program through all of a problem's cases.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};

use super::classroom::Answers;
use super::compare::Rule;
use super::feed::Layout;
use super::standard::{Settings, Standard};
use super::verdict::{
    Cause, Evidence, Judgement, Miss, Reason, Row, Skip, Subject, Tried, Verdict,
};
use super::{Judge, excerpt};
use crate::catalog::cases::{self, Case};
use crate::catalog::problem::{Kind, Problem};
use crate::parallel;
use crate::process::{Interrupted, stop};
use crate::submission::{Author, Builder, Built, CompileError, Program};
use crate::terminal::Progress;

/// So many cases show which layout a program reads, or that it ignores its input.
const ENOUGH_CASES: usize = 3;

/// The most lines shown of a compiler's messages. The first errors matter most.
const COMPILER_LINES: usize = 30;

/// A problem, ready for any number of programs.
pub struct Plan {
    pub problem: String,
    pub standard: Standard,
    /// In the order of the report. None for a dialogue, whose checker leads.
    pub cases: Vec<Case>,
    answers: Answers,
}

/// How to go through the cases.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    /// The case of this name or, if there is none, those whose names contain it.
    pub only: Option<&'a str>,
    pub jobs: NonZeroUsize,
    pub patience: Patience,
    pub progress: &'a Progress,
}

/// When time-outs end the plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Endless,
    FirstTimeOut,
    /// When the first few cases all time out. One slow case costs no others.
    OnlyTimeOuts,
}

impl Plan {
    /// A user's cases are put samples first, then smallest first.
    pub fn new(
        problem: &Problem,
        mut cases: Vec<Case>,
        standard: Standard,
        author: Author,
    ) -> Self {
        if author == Author::User {
            cases.sort_by_cached_key(|case| {
                (!case.is_sample(), if case.is_sample() { 0 } else { case.size() })
            });
        }
        let needs_answers = author == Author::User || standard.comparison.rule == Rule::Classroom;
        let answers = if needs_answers { Answers::of(&cases) } else { Answers::default() };
        Self { problem: problem.name.clone(), standard, cases, answers }
    }

    /// For a user's program, on the problem's own fixtures or its dialogue checker.
    pub fn for_users(
        builder: &Builder,
        problem: &Problem,
        settings: &Settings,
        usual_rule: Rule,
    ) -> Result<Self> {
        let Problem { name, about, .. } = problem;
        let mut standard = Standard::new(builder, problem, settings, Author::User, usual_rule)?;
        if about.kind == Kind::Dialogue {
            if standard.checker.is_none() {
                let checker = about.checker.as_ref().with_context(|| {
                    format!(
                        "{name} is a dialogue without a checker: its transcripts depend on our wording, \
                         so they cannot judge yours. Give transcripts of your own with --fixtures DIR"
                    )
                })?;
                standard.checker = Some(builder.helper(checker)?);
            }
            return Ok(Self::new(problem, Vec::new(), standard, Author::User));
        }
        let cases = cases::of_problem(builder.workspace, name)?;
        ensure!(
            cases.iter().any(Case::is_clean),
            "{name} has no cases: fixtures/{name} holds no clean .in file"
        );
        if standard.checker.is_none() {
            cases.iter().try_for_each(cases::require_expectation)?;
        }
        Ok(Self::new(problem, cases, standard, Author::User))
    }

    /// For `stress`, which replays any fixtures before it makes up inputs.
    pub fn for_stress(
        builder: &Builder,
        problem: &Problem,
        settings: &Settings,
        author: Author,
    ) -> Result<Self> {
        let has_fixtures = problem.package.is_some() && problem.about.kind == Kind::Judge;
        let cases = if has_fixtures {
            cases::of_problem(builder.workspace, &problem.name)?
        } else {
            Vec::new()
        };
        let standard = Standard::new(builder, problem, settings, author, Rule::Dmoj)?;
        Ok(Self::new(problem, cases, Standard { shows_answers: true, ..standard }, author))
    }

    /// Whether a checker leads, in place of cases.
    pub fn is_a_dialogue(&self) -> bool {
        self.cases.is_empty() && self.standard.checker.is_some()
    }

    pub fn selected(&self, only: Option<&str>) -> Vec<&Case> {
        let text = only.unwrap_or_default();
        let is_a_name = self.cases.iter().any(|case| case.name == text);
        let is_wanted =
            |case: &&Case| if is_a_name { case.name == text } else { case.name.contains(text) };
        self.cases.iter().filter(is_wanted).collect()
    }

    /// After Ctrl-C the judgement holds what was known by then.
    pub fn check(&self, built: &Built, pace: Pace) -> Result<Judgement> {
        let author = built.as_ref().map_or(Author::User, |program| program.author);
        let mut judgement = Judgement {
            problem: self.problem.clone(),
            author,
            rows: Vec::new(),
            is_constant: false,
        };
        let program = match built {
            Ok(program) => program,
            Err(error) => return Ok(Judgement { rows: vec![compile_error(error)], ..judgement }),
        };
        let judge = self.judge(program)?;
        if let Some(checker) = self.standard.checker.as_ref().filter(|_| self.is_a_dialogue()) {
            (judgement.rows, judgement.is_constant) = judge.dialogue(checker, pace.progress)?;
        } else {
            judgement.rows = rows(&judge, &self.selected(pace.only), pace)?;
            judgement.is_constant = is_constant(&judgement.rows);
        }
        if author == Author::User && !stop::is_asked() {
            self.review(&judge, &mut judgement, pace)?;
        }
        Ok(judgement)
    }

    /// The judge for this program, with the layout that it reads.
    pub(super) fn judge<'a>(&'a self, program: &'a Program) -> Result<Judge<'a>> {
        let with =
            |layout| Judge { program, standard: &self.standard, layout, answers: &self.answers };
        if !self.standard.allows_either_layout {
            return Ok(with(Layout::AsStored));
        }
        // One layout serves for all cases, or a wrong program could pass half in each.
        let faults = |layout| -> Result<usize> {
            let mut faults = 0;
            for case in self.cases.iter().filter(|case| case.is_clean()).take(ENOUGH_CASES) {
                faults += match with(layout).case(case)?.miss {
                    None => 0,
                    Some(miss) if matches!(miss.cause, Some(Cause::Wording { .. })) => 1,
                    Some(miss) if miss.verdict() == Verdict::WrongAnswer => 2,
                    Some(_) => return Ok(usize::MAX),
                };
            }
            Ok(faults)
        };
        let as_stored = faults(Layout::AsStored)?;
        let is_better = as_stored > 0 && faults(Layout::WordALine)? < as_stored;
        Ok(with(if is_better { Layout::WordALine } else { Layout::AsStored }))
    }

    /// A hint about a corner is no help to someone who fails the samples.
    pub(super) fn passes_the_samples(&self, judge: &Judge) -> Result<bool> {
        for case in self.cases.iter().filter(|case| case.is_sample() && case.is_clean()) {
            if judge.case(case)?.verdict() != Verdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds what only the cases together can show, and takes back early hints.
    fn review(&self, judge: &Judge, judgement: &mut Judgement, pace: Pace) -> Result<()> {
        let has_hints = judgement.rows.iter().filter_map(Row::miss).any(|miss| miss.hint.is_some());
        let fails_a_sample = judgement
            .rows
            .iter()
            .any(|row| row.subject == Subject::Sample && row.failure().is_some());
        let is_too_early = fails_a_sample
            || (has_hints && pace.only.is_some() && !self.passes_the_samples(judge)?);
        // A few like cases that were picked out may well have the same answer.
        let is_constant = judgement.is_constant && pace.only.is_none();
        for miss in judgement.rows.iter_mut().filter_map(Row::miss_mut) {
            if is_too_early {
                miss.hint = None;
            }
            if is_constant && miss.cause != Some(Cause::PrintsNothing) {
                miss.cause = Some(judge.same_output());
            }
        }
        Ok(())
    }
}

fn rows(judge: &Judge, cases: &[&Case], pace: Pace) -> Result<Vec<Row>> {
    let (last_allowed, opening_time_outs) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
    let started = AtomicUsize::new(0);
    let numbered: Vec<_> = cases.iter().copied().enumerate().collect();
    let results = parallel::map(&numbered, pace.jobs, pace.progress, |&(index, case)| {
        if judge.program.author == Author::User && !case.is_clean() {
            return Ok(Err(Skip::NotClean));
        } else if index > last_allowed.load(Ordering::Relaxed) {
            return Ok(Err(Skip::AfterTimeOut));
        }
        let is_opening = started.fetch_add(1, Ordering::Relaxed) < ENOUGH_CASES;
        let tried = match judge.case(case) {
            Err(error) if error.is::<Interrupted>() => return Ok(Err(Skip::Interrupted)),
            tried => tried?,
        };
        let gives_up = tried.verdict() == Verdict::TimeLimit
            && match pace.patience {
                Patience::Endless => false,
                Patience::FirstTimeOut => true,
                Patience::OnlyTimeOuts => {
                    is_opening
                        && opening_time_outs.fetch_add(1, Ordering::Relaxed) + 1 == ENOUGH_CASES
                }
            };
        if gives_up {
            last_allowed.fetch_min(index, Ordering::Relaxed);
        }
        Ok(Ok(tried))
    })?;
    // Later cases that were under way are dropped, so that the report never varies.
    let last_allowed = last_allowed.into_inner();
    let row = |((index, case), result): ((usize, &Case), Result<Tried, Skip>)| Row {
        name: case.name.clone(),
        subject: if case.is_sample() { Subject::Sample } else { Subject::Case },
        result: result.and_then(|tried| {
            if index > last_allowed { Err(Skip::AfterTimeOut) } else { Ok(tried) }
        }),
    };
    Ok(numbered.into_iter().zip(results).map(row).collect())
}

/// Whether a program that failed somewhere printed the same on every case.
fn is_constant(rows: &[Row]) -> bool {
    let printed: Vec<_> =
        rows.iter().filter_map(|row| Some(row.result.as_ref().ok()?.printed)).collect();
    printed.len() >= ENOUGH_CASES
        && printed.iter().all(|other| other.is_some() && *other == printed[0])
        && rows.iter().any(|row| row.failure().is_some())
}

pub fn compile_error(error: &CompileError) -> Row {
    let mut lines: Vec<_> = excerpt::lines(error.messages.trim_end().as_bytes())
        .map(|line| {
            excerpt::clipped(
                String::from_utf8_lossy(line).replace('\t', "    ").trim_end().as_bytes(),
                0,
            )
        })
        .collect();
    if lines.len() > COMPILER_LINES {
        lines.splice(COMPILER_LINES.., ["… cut short".to_string()]);
    }
    let miss = Miss {
        evidence: vec![Evidence::Compiler(lines)],
        cause: error.advice.clone().map(Cause::Advice),
        ..Miss::new(Reason::DoesNotCompile)
    };
    let tried = Tried { miss: Some(Box::new(miss)), ..Tried::default() };
    Row { name: "compile".to_string(), subject: Subject::Compiling, result: Ok(tried) }
}
