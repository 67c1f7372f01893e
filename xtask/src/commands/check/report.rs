//! The results of a check in each `--format`.

use std::fmt::{self, Write};

use clap::ValueEnum;
use serde_json::json;

use super::{Checked, Options, Tried};
use crate::judge::failure::Verdict;
use crate::terminal::{Style, count, visible};

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
}

struct Totals {
    passed: usize,
    failed: usize,
    skipped: usize,
}

pub fn write(all: &[Checked], options: &Options) -> String {
    let mut report = String::new();
    let written = match options.format {
        Format::Text => text(&mut report, all, options),
        Format::Json => writeln!(report, "{}", json(all)),
        Format::Junit => junit(&mut report, all, options),
    };
    written.expect("writing to a string cannot fail");
    report
}

fn text(out: &mut String, all: &[Checked], options: &Options) -> fmt::Result {
    let style = Style::of_stdout();
    if options.command.is_empty() {
        problem_lines(out, all, style)?;
    } else {
        case_lines(out, all, style)?;
    }
    for (checked, tried) in tried(all) {
        if tried.was_blessed {
            writeln!(out, "blessed {}", title(checked))?;
        }
        if let Some(failure) = &tried.failure {
            write!(out, "\n{}", failure.report(&title(checked), &options.rerun(checked), style))?;
        }
    }
    let Totals { passed, failed, skipped } = Totals::of(all);
    if failed > 0 {
        writeln!(out)?;
    }
    match skipped {
        0 => writeln!(out, "{passed} passed, {failed} failed"),
        _ => writeln!(out, "{passed} passed, {failed} failed, {skipped} skipped"),
    }
}

fn problem_lines(out: &mut String, all: &[Checked], style: Style) -> fmt::Result {
    let width = all.iter().map(|checked| checked.problem.name.len()).max().unwrap_or(0);
    for cases in by_problem(all) {
        let (name, total) = (&cases[0].problem.name, count(cases.len(), "case"));
        let (verdict, summary) = match cases.iter().find_map(Checked::failure) {
            None => (Verdict::Accepted, total),
            Some(first) => {
                (first.verdict, format!("{} of {total} failed", Totals::of(cases).failed))
            }
        };
        writeln!(out, "{} {name:<width$}  {summary}", verdict.painted(style))?;
    }
    Ok(())
}

fn case_lines(out: &mut String, all: &[Checked], style: Style) -> fmt::Result {
    let width = tried(all)
        .map(|(checked, _)| visible(&checked.case.name).chars().count())
        .max()
        .unwrap_or(0);
    for (checked, tried) in tried(all) {
        let (verdict, name) = (tried.verdict().painted(style), visible(&checked.case.name));
        write!(out, "{verdict} {name:<width$} {:>5} ms", milliseconds(tried))?;
        if let Some(kib) = tried.memory_kib {
            write!(out, " {:>4}.{} MiB", kib / 1024, kib % 1024 * 10 / 1024)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn json(all: &[Checked]) -> serde_json::Value {
    let case = |(checked, tried): (&Checked, &Tried)| {
        json!({
            "problem": checked.problem.name,
            "case": checked.case.name,
            "verdict": tried.verdict().to_string(),
            "time_ms": milliseconds(tried),
            "memory_kib": tried.memory_kib,
        })
    };
    let Totals { passed, failed, skipped } = Totals::of(all);
    let cases: Vec<_> = tried(all).map(case).collect();
    json!({ "passed": passed, "failed": failed, "skipped": skipped, "cases": cases })
}

fn junit(out: &mut String, all: &[Checked], options: &Options) -> fmt::Result {
    let counts = |cases: &[Checked]| {
        let Totals { failed, skipped, .. } = Totals::of(cases);
        format!(r#"tests="{}" failures="{failed}" errors="0" skipped="{skipped}""#, cases.len())
    };
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {}>", counts(all))?;
    for cases in by_problem(all) {
        let problem = xml(&cases[0].problem.name);
        writeln!(out, r#"  <testsuite name="{problem}" {}>"#, counts(cases))?;
        for checked in cases {
            let name = xml(&visible(&checked.case.name));
            let seconds = checked.result.as_ref().map_or(0.0, |tried| tried.time.as_secs_f64());
            write!(
                out,
                r#"    <testcase classname="{problem}" name="{name}" time="{seconds:.3}">"#
            )?;
            if let Some(failure) = checked.failure() {
                let (verdict, reason) = (failure.verdict, xml(&failure.reason));
                let report =
                    xml(&failure.report(&title(checked), &options.rerun(checked), Style::Plain));
                write!(out, r#"<failure type="{verdict}" message="{reason}">{report}</failure>"#)?;
            } else if checked.result.is_none() {
                write!(out, "<skipped/>")?;
            }
            writeln!(out, "</testcase>")?;
        }
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

impl Totals {
    fn of(cases: &[Checked]) -> Self {
        let ran = tried(cases).count();
        let failed = cases.iter().filter_map(Checked::failure).count();
        Self { passed: ran - failed, failed, skipped: cases.len() - ran }
    }
}

fn by_problem<'a, 'b>(all: &'a [Checked<'b>]) -> impl Iterator<Item = &'a [Checked<'b>]> {
    all.chunk_by(|left, right| left.problem.name == right.problem.name)
}

fn tried<'a, 'b>(all: &'a [Checked<'b>]) -> impl Iterator<Item = (&'a Checked<'b>, &'a Tried)> {
    all.iter().filter_map(|checked| Some((checked, checked.result.as_ref()?)))
}

fn title(checked: &Checked) -> String {
    visible(format!("{}/{}", checked.problem.name, checked.case.name))
}

fn milliseconds(tried: &Tried) -> u128 {
    tried.time.as_micros().div_ceil(1000)
}

/// Escapes markup. `visible` has already spelt out the characters that XML forbids.
fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
