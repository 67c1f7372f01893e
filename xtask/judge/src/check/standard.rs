//! What a program is held to: the user's settings, then the problem's, then ours.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::Result;

use super::compare::{Comparison, Rule};
use crate::catalog::problem::{Kind, Problem, Seconds, Tolerance};
use crate::process::Limits;
use crate::submission::{Author, Builder, Program};

/// What the user asked for.
#[derive(Clone, Default)]
pub struct Settings {
    pub rule: Option<Rule>,
    pub tolerance: Option<Tolerance>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<NonZeroU64>,
    pub checker: Option<PathBuf>,
    pub is_strict: bool,
}

#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Standard {
    pub kind: Kind,
    pub comparison: Comparison,
    pub limits: Limits,
    /// It decides in place of the comparison.
    pub checker: Option<Program>,
    pub note_checker: Option<Program>,
    pub is_strict: bool,
    pub allows_either_layout: bool,
    /// Whether a miss rewrites the expectation.
    pub blesses: bool,
    /// Whether short answers are shown whole, and not as a diff.
    pub shows_answers: bool,
}

impl Standard {
    /// Builds any checkers. That of a dialogue is left to `Plan::for_users`.
    pub fn new(
        builder: &Builder,
        problem: &Problem,
        settings: &Settings,
        author: Author,
        usual_rule: Rule,
    ) -> Result<Self> {
        let about = &problem.about;
        let wants_a_comparison = settings.rule.is_some() || settings.tolerance.is_some();
        let own_checker =
            about.checker.as_ref().filter(|_| about.kind == Kind::Judge && !wants_a_comparison);
        let checker = settings.checker.as_ref().or(own_checker);
        let is_users = author == Author::User;
        let note_checker =
            about.note_checker.as_ref().filter(|_| is_users && settings.checker.is_none());
        let tolerance = settings.tolerance.or(about.tolerance);
        // Whoever lets numbers differ does not mean every byte to count.
        let usual_rule =
            if tolerance.is_some() && usual_rule == Rule::Exact { Rule::Dmoj } else { usual_rule };
        let usual = Limits::DEFAULT;
        Ok(Self {
            kind: about.kind,
            comparison: Comparison { rule: settings.rule.unwrap_or(usual_rule), tolerance },
            limits: Limits {
                time: settings
                    .time_limit
                    .or(about.time_limit)
                    .map_or(usual.time, |Seconds(time)| time),
                memory_mib: settings
                    .memory_limit
                    .or(about.memory_limit)
                    .map_or(usual.memory_mib, NonZeroU64::get),
                ..usual
            },
            checker: checker.map(|path| builder.helper(path)).transpose()?,
            note_checker: note_checker.map(|path| builder.helper(path)).transpose()?,
            is_strict: settings.is_strict,
            allows_either_layout: about.either_layout && is_users,
            blesses: false,
            shows_answers: false,
        })
    }
}
