//! The report for a person.

use common::text::{count, visible};
use runner::Memory;

use super::block::painted;
use super::{Detail, Report, Voice, wording};
use crate::style::{Colour, Style};
use crate::verdict::{Judgement, Row, Skip, Subject, Totals, Tried, Verdict};

/// A longer table shows only misses, and no more of them than this.
const TABLE_ROWS: usize = 40;

impl Report<'_> {
    pub fn text(&self, style: Style) -> String {
        let width =
            self.judgements.iter().map(|judgement| judgement.problem.len()).max().unwrap_or(0);
        let mut lines = Vec::new();
        for judgement in self.judgements {
            if self.is_by_problem {
                lines.extend(problem_line(judgement, width, style));
            } else {
                lines.extend(skipped(self.judgements, &Skip::NotClean));
                lines.extend(self.table(judgement, style));
            }
        }
        let mut details = Vec::new();
        for judgement in self.judgements {
            for row in &judgement.rows {
                if let Ok(Tried { blessed: Some(changes), .. }) = &row.result {
                    lines.push(visible(format!("blessed {}/{}", judgement.problem, row.name)));
                    lines.extend(changes.iter().map(wording::change));
                }
            }
            details.extend(self.details(judgement, style));
        }
        details.extend(
            [Skip::AfterTimeOut, Skip::Interrupted]
                .iter()
                .filter_map(|skip| skipped(self.judgements, skip))
                .map(|line| line + "\n"),
        );

        let table = lines.into_iter().map(|line| line + "\n").collect::<String>();
        let summary = wording::summary(self.totals()) + "\n";
        if details.is_empty() {
            return table + &summary;
        }
        let parts = [table].into_iter().chain(details).chain([summary]);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// A line for each case or requirement.
    pub fn table(&self, judgement: &Judgement, style: Style) -> Vec<String> {
        let is_listed = |row: &&Row| match &row.result {
            Ok(_) => row.subject != Subject::Compiling,
            Err(skip) => matches!(skip, Skip::NotReached(_) | Skip::NotJudged(_)),
        };
        let mut rows: Vec<_> = judgement.rows.iter().filter(is_listed).collect();
        let total = rows.len();
        if self.detail == Detail::FirstFailure && total > TABLE_ROWS {
            rows.retain(|row| row.miss().is_some());
            rows.truncate(TABLE_ROWS);
        }
        let width = rows.iter().map(|row| visible(&row.name).chars().count()).max().unwrap_or(0);
        let line = |row: &&Row| {
            let name = visible(&row.name);
            let note =
                row.note().map(|_| style.paint(Colour::Yellow, " (note)")).unwrap_or_default();
            let verdict = |tried: &Tried| {
                painted(tried.verdict(), self.voice, style)
                    + if self.voice == Voice::Learner { ":" } else { "" }
            };
            match &row.result {
                Ok(tried) if row.is_a_case() && self.voice == Voice::Judge => {
                    format!("{} {name:<width$}{}{note}", verdict(tried), usage(tried))
                }
                // An extension that is missing has passed, but a learner would not call it right.
                Ok(_) if self.voice == Voice::Learner && row.note().is_some() => {
                    format!("{} {name}", style.paint(Colour::Yellow, "Not yet, but optional:"))
                }
                // "Wrong answer: 4" would read as a count.
                Ok(tried) if row.is_a_case() && !name.starts_with(char::is_alphabetic) => {
                    format!("{} case {name}{note}", verdict(tried))
                }
                Ok(tried) => format!("{} {name}{note}", verdict(tried)),
                Err(skip @ Skip::NotJudged(_)) => {
                    format!("?   {name} ({})", wording::skipped(skip, 1))
                }
                Err(skip) => format!("--  {name} ({})", wording::skipped(skip, 1)),
            }
        };
        let rest = (rows.len() < total).then(|| {
            format!("… {} not listed; --all lists them", count(total - rows.len(), "case"))
        });
        rows.iter().map(line).chain(rest).collect()
    }

    /// Paragraphs on what failed, and on the notes.
    pub fn details(&self, judgement: &Judgement, style: Style) -> Vec<String> {
        let in_full = |(row, miss)| self.block(judgement, row, miss).write(style);
        if self.detail == Detail::Everything {
            return judgement
                .rows
                .iter()
                .filter_map(|row| Some((row, row.miss()?)))
                .map(in_full)
                .collect();
        }
        let mut paragraphs: Vec<_> = judgement.first_failure().map(in_full).into_iter().collect();
        let mut rest = Vec::new();
        let others: Vec<_> =
            judgement.rows.iter().filter_map(|row| Some((row, row.failure()?))).skip(1).collect();
        if others.iter().any(|(row, _)| row.is_a_case()) {
            let more =
                if self.voice == Voice::Judge { "; `check --all` shows every failure" } else { "" };
            rest.push(format!("{} failed too{more}.", count(others.len(), "other case")));
        } else {
            rest.extend(others.iter().map(|(row, miss)| {
                format!("also: {}: {}", visible(&row.name), wording::reason(miss))
            }));
        }
        // Cases that are excused for the same reason share a line.
        let notes: Vec<_> = judgement
            .rows
            .iter()
            .filter_map(|row| Some((row, wording::remark(row.note()?))))
            .collect();
        for (index, (row, remark)) in notes.iter().enumerate().take(TABLE_ROWS) {
            if notes[..index].iter().all(|(_, earlier)| earlier != remark) {
                rest.push(format!(
                    "{} {}: {remark}",
                    style.paint(Colour::Yellow, "note:"),
                    visible(&row.name)
                ));
            }
        }
        paragraphs.extend((!rest.is_empty()).then(|| rest.join("\n") + "\n"));
        paragraphs
    }
}

/// `None` if Ctrl-C came before any of its cases.
fn problem_line(judgement: &Judgement, width: usize, style: Style) -> Option<String> {
    let Totals { passed, failed, .. } = Totals::of(&judgement.rows);
    let total = count(passed + failed, "case");
    let summary = if failed == 0 { total } else { format!("{failed} of {total} failed") };
    (passed + failed > 0).then(|| {
        format!(
            "{} {:<width$}  {summary}",
            painted(judgement.verdict(), Voice::Judge, style),
            visible(&judgement.problem)
        )
    })
}

fn skipped(judgements: &[Judgement], skip: &Skip) -> Option<String> {
    let rows = judgements.iter().flat_map(|judgement| &judgement.rows);
    let number = rows.filter(|row| row.result.as_ref().err() == Some(skip)).count();
    let is_an_output_limit = |judgement: &Judgement| judgement.verdict() == Verdict::OutputLimit;
    match skip {
        _ if number == 0 => None,
        Skip::AfterTimeOut if judgements.iter().any(is_an_output_limit) => {
            Some(format!("Not run after the endless output: {}.", count(number, "case")))
        }
        _ => Some(wording::skipped(skip, number)),
    }
}

fn usage(tried: &Tried) -> String {
    let memory = tried.memory.map(|memory| {
        let sign = if let Memory::AtMost(_) = memory { "<" } else { "" };
        let tenths = (memory.kib() * 10).div_ceil(1024);
        format!(" {:>6} MiB", format!("{sign}{}.{}", tenths / 10, tenths % 10))
    });
    format!(" {:>5} ms{}", tried.milliseconds(), memory.unwrap_or_default())
}
