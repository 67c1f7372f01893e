//! The report for a program.

use runner::Memory;
use serde::Serialize;

use super::{Report, Unjudged, wording};
use crate::style::Style;
use crate::verdict::{Judgement, Miss, Row, Skip, Totals};

#[derive(Serialize)]
struct Document<'a> {
    cases: Vec<Case<'a>>,
    failed: usize,
    not_judged: Vec<Unjudged>,
    notes: usize,
    passed: usize,
    skipped: usize,
}

#[derive(Serialize)]
struct Case<'a> {
    problem: &'a str,
    #[serde(rename = "case")]
    name: &'a str,
    verdict: String,
    time_ms: u128,
    memory_kib: Option<u64>,
    #[serde(flatten)]
    miss: Option<Explanation<'a>>,
}

#[derive(Serialize)]
struct Explanation<'a> {
    reason: String,
    note: Option<String>,
    cause: Option<String>,
    hint: Option<&'a str>,
    report: String,
}

impl Report<'_> {
    pub fn json(&self) -> String {
        let Totals { passed, failed, skipped, notes } = self.totals();
        let rows =
            || self.judgements.iter().flat_map(|it| it.rows.iter().map(move |row| (it, row)));
        let unjudged = rows().filter_map(|(judgement, row)| match &row.result {
            Err(skip @ (Skip::NotReached(_) | Skip::NotJudged(_))) => Some(Unjudged {
                problem: judgement.problem.clone(),
                case: Some(row.name.clone()),
                reason: wording::skipped(skip, 1),
            }),
            _ => None,
        });
        let not_judged = self.not_judged.iter().cloned().chain(unjudged).collect();
        let cases = rows().filter_map(|(judgement, row)| self.case(judgement, row)).collect();
        let document = Document { cases, failed, not_judged, notes, passed, skipped };
        serde_json::to_string(&document).expect("it holds only text and numbers") + "\n"
    }

    /// `None` if it was not tried.
    fn case<'a>(&self, judgement: &'a Judgement, row: &'a Row) -> Option<Case<'a>> {
        let tried = row.result.as_ref().ok()?;
        let explanation = |miss: &'a Miss| Explanation {
            reason: wording::reason(miss),
            note: row.note().map(wording::remark),
            cause: miss.cause.as_ref().map(|cause| wording::cause(cause, self.voice)),
            hint: miss.hint.as_deref(),
            report: self.block(judgement, row, miss).write(Style::Plain),
        };
        Some(Case {
            problem: &judgement.problem,
            name: &row.name,
            verdict: tried.verdict().to_string(),
            time_ms: tried.milliseconds(),
            memory_kib: tried.memory.map(Memory::kib),
            miss: row.miss().map(explanation),
        })
    }
}
