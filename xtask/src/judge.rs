//! Gives a run its verdict.

pub mod compare;
pub mod excerpt;
pub mod failure;

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::judge::compare::Rule;
use crate::judge::excerpt::Text;
use crate::judge::failure::{Failure, Verdict};
use crate::process::{Limit, Limits, OUTPUT_LIMIT_MIB, Run};

const DEFAULT_LIMITS: Limits = Limits { time: Duration::from_secs(5), memory_mib: 1024 };

/// The options that `check` and `stress` share.
#[derive(Args)]
#[group(skip)]
pub struct Options {
    /// Wall-clock time for each case [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Peak memory for each case [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..))]
    memory_limit: Option<u64>,
    /// How to compare output [default: exact for our solutions on our fixtures, else dmoj]
    #[arg(long, value_name = "RULE")]
    pub compare: Option<Rule>,
}

pub struct Expected<'a> {
    /// `None` accepts anything.
    pub stdout: Option<&'a mut dyn Text>,
    /// `Some` also means that the program must exit with an error.
    pub stderr: Option<&'a mut dyn Text>,
}

impl Options {
    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(DEFAULT_LIMITS.time),
            memory_mib: self.memory_limit.unwrap_or(DEFAULT_LIMITS.memory_mib),
        }
    }

    /// The options as they would be typed again.
    pub fn arguments(&self) -> Vec<OsString> {
        let rule = self.compare.and_then(|rule| rule.to_possible_value());
        let options = [
            ("--time-limit", self.time_limit.map(|time| time.as_secs_f64().to_string())),
            ("--memory-limit", self.memory_limit.map(|mib| mib.to_string())),
            ("--compare", rule.map(|rule| rule.get_name().to_string())),
        ];
        options
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.into(), value?.into()]))
            .flatten()
            .collect()
    }
}

/// What is wrong with `run`, if anything. A wrong answer comes with a diff.
pub fn judge(
    run: &mut Run,
    expected: Expected,
    rule: Rule,
    limits: Limits,
) -> io::Result<Option<Failure>> {
    let must_fail = expected.stderr.is_some();
    let (verdict, reason) = match (run.exceeded, run.status.code()) {
        (Some(Limit::Time), _) => {
            (Verdict::TimeLimit, format!("ran for more than {} s", limits.time.as_secs_f64()))
        }
        (Some(Limit::Memory), _) => {
            (Verdict::MemoryLimit, format!("used more than {} MiB", limits.memory_mib))
        }
        (Some(Limit::Output), _) => {
            (Verdict::OutputLimit, format!("printed more than {OUTPUT_LIMIT_MIB} MiB"))
        }
        (None, Some(0)) if must_fail => {
            (Verdict::WrongAnswer, "exited with 0, but should have refused the input".to_string())
        }
        (None, Some(code)) if code == 0 || must_fail => {
            return match mismatch("stdout", expected.stdout, &mut run.stdout, rule)? {
                None => mismatch("stderr", expected.stderr, &mut run.stderr, Rule::Exact),
                failure => Ok(failure),
            };
        }
        (None, _) => (Verdict::RuntimeError, format!("ended with {}", run.status)),
    };
    Ok(Some(Failure { verdict, reason, evidence: Vec::new() }))
}

fn mismatch(
    stream: &str,
    expected: Option<&mut dyn Text>,
    actual: &mut dyn Text,
    rule: Rule,
) -> io::Result<Option<Failure>> {
    let Some(expected) = expected else {
        return Ok(None);
    };
    expected.rewind()?;
    actual.rewind()?;
    let Some(difference) = compare::first_difference(rule, &mut *expected, &mut *actual)? else {
        return Ok(None);
    };
    let diff = excerpt::diff(expected, actual, &difference)?;
    Ok(Some(Failure {
        verdict: Verdict::WrongAnswer,
        reason: format!("{stream} first differs on line {}", difference.actual.lines_before + 1),
        evidence: vec![(format!("{stream} (- expected, + actual)"), diff)],
    }))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds, such as 0.5")
}
