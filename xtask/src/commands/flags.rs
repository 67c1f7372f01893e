//! The flags that commands share, and the way back from flags to a command line.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use crate::catalog::problem::{Seconds, Tolerance};
use crate::process::shell;
use crate::terminal::visible;
use judge::check::compare::Rule;
use judge::check::standard::Settings;

#[derive(Args)]
#[group(skip)]
pub struct Judging {
    /// Time for each case [default: the problem's own, or 5]
    #[arg(long, value_name = "SECONDS", value_parser = number::<Seconds>)]
    time_limit: Option<Seconds>,
    /// Peak memory for each case [default: the problem's own, or 1024]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<NonZeroU64>,
    /// How to compare output [default: dmoj; exact for our own on our fixtures; classroom in mark]
    #[arg(long, value_name = "RULE")]
    compare: Option<RuleName>,
    /// Let numbers differ by this much, absolutely or relatively
    #[arg(long, value_name = "EPS", value_parser = number::<Tolerance>, allow_negative_numbers = true)]
    tolerance: Option<Tolerance>,
    /// Let this program judge the output, as a Kattis output validator does
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// Count notes as failures
    #[arg(long)]
    strict: bool,
}

/// The words after `cargo xtask`.
#[derive(Clone, Default)]
pub struct CommandLine(Vec<OsString>);

impl Judging {
    pub fn settings(&self) -> Settings {
        Settings {
            rule: self.compare.map(|RuleName(rule)| rule),
            tolerance: self.tolerance,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            checker: self.checker.clone(),
            is_strict: self.strict,
        }
    }

    /// Adds these flags as they would be typed again.
    pub fn repeat(&self, line: CommandLine) -> CommandLine {
        let rule = self.compare.and_then(|rule| rule.to_possible_value());
        line.flag(
            "--time-limit",
            self.time_limit.map(|Seconds(time)| time.as_secs_f64().to_string()),
        )
        .flag("--memory-limit", self.memory_limit.map(|mib| mib.to_string()))
        .flag("--compare", rule.as_ref().map(PossibleValue::get_name))
        .flag("--tolerance", self.tolerance.map(|Tolerance(most)| most.to_string()))
        .flag("--checker", self.checker.as_ref())
        .words(self.strict.then_some("--strict"))
    }
}

impl CommandLine {
    pub fn words(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.0.extend(words.into_iter().map(|word| word.as_ref().into()));
        self
    }

    pub fn flag(self, name: &str, value: Option<impl AsRef<OsStr>>) -> Self {
        self.words(value.is_some().then_some(name)).words(value)
    }

    /// Ends the line with the user's own command, if there is one.
    pub fn command(self, words: &[OsString]) -> Self {
        self.words((!words.is_empty()).then_some("--")).words(words)
    }

    /// Ready to paste into this system's shell.
    pub fn typed(&self) -> String {
        let quoted: Vec<_> =
            self.0.iter().map(|word| shell::quote(&word.to_string_lossy())).collect();
        visible(format!("cargo xtask {}", quoted.join(" ")))
    }
}

#[derive(Clone, Copy)]
struct RuleName(Rule);

impl ValueEnum for RuleName {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self(Rule::Exact), Self(Rule::Dmoj), Self(Rule::Kattis), Self(Rule::Classroom)]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self.0 {
            Rule::Exact => ("exact", "The same bytes, once CRLF is LF"),
            Rule::Dmoj => ("dmoj", "The same words on the same lines"),
            Rule::Kattis => ("kattis", "The same words, in any case and layout"),
            Rule::Classroom => {
                ("classroom", "The answer at the end, in any case, after any prompts")
            }
        };
        Some(PossibleValue::new(name).help(help))
    }
}

fn number<T: TryFrom<f64, Error = &'static str>>(text: &str) -> Result<T, &'static str> {
    T::try_from(text.parse().unwrap_or(f64::NAN))
}
