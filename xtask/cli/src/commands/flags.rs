//! The flags that commands share, and the way back from flags to a command line.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroU64;
use std::path::PathBuf;

use answers::{Rule, Tolerance};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use common::text::visible;
use judge::Settings;
use problems::Seconds;
use programs::Desk;
use runner::shell;

#[derive(Args)]
#[group(skip)]
pub struct Judging {
    /// Take the cases from this folder, zip or Kattis package
    #[arg(long, value_name = "DIR|ZIP")]
    fixtures: Option<PathBuf>,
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
    /// Let this program judge the output, as a Kattis validator or a testlib checker does
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// Let this program talk to the solution, as a Kattis or a testlib interactor does
    #[arg(long, value_name = "FILE")]
    interactor: Option<PathBuf>,
    /// Count notes as failures
    #[arg(long)]
    strict: bool,
}

/// What starts the judge, and the words after it.
pub struct CommandLine(String, Vec<OsString>);

impl Judging {
    pub fn settings(&self) -> Settings {
        Settings {
            rule: self.compare.map(|RuleName(rule)| rule),
            tolerance: self.tolerance,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            checker: self.checker.clone(),
            fixtures: self.fixtures.clone(),
            interactor: self.interactor.clone(),
            is_strict: self.strict,
            blesses: false,
        }
    }

    /// `None` if no flag was given.
    pub fn any_settings(&self) -> Option<Settings> {
        (!self.repeat(CommandLine(String::new(), Vec::new())).1.is_empty()).then(|| self.settings())
    }

    /// Adds these flags as they would be typed again.
    pub fn repeat(&self, line: CommandLine) -> CommandLine {
        let rule = self.compare.and_then(|rule| rule.to_possible_value());
        line.flag("--fixtures", self.fixtures.as_ref())
            .flag(
                "--time-limit",
                self.time_limit.map(|Seconds(time)| time.as_secs_f64().to_string()),
            )
            .flag("--memory-limit", self.memory_limit.map(|mib| mib.to_string()))
            .flag("--compare", rule.as_ref().map(PossibleValue::get_name))
            .flag("--tolerance", self.tolerance.map(|most| most.absolute.to_string()))
            .flag("--checker", self.checker.as_ref())
            .flag("--interactor", self.interactor.as_ref())
            .words(self.strict.then_some("--strict"))
    }
}

impl CommandLine {
    pub fn of(desk: &Desk, task: &str) -> Self {
        Self(desk.catalog.command.clone(), vec![task.into()])
    }

    pub fn words(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.1.extend(words.into_iter().map(|word| word.as_ref().into()));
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
            self.1.iter().map(|word| shell::quote(&word.to_string_lossy())).collect();
        visible(format!("{} {}", self.0, quoted.join(" ")))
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
                ("classroom", "The answer in any case, whatever prompts and labels come with it")
            }
        };
        Some(PossibleValue::new(name).help(help))
    }
}

fn number<T: TryFrom<f64, Error = &'static str>>(text: &str) -> Result<T, &'static str> {
    T::try_from(text.parse().unwrap_or(f64::NAN))
}
