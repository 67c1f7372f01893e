//! The report for a program.

use serde_json::{Value, json};

use super::{Report, wording};
use crate::process::Memory;
use crate::terminal::Style;
use judge::check::verdict::{Judgement, Row, Totals};

impl Report<'_> {
    pub fn json(&self) -> String {
        let Totals { passed, failed, skipped, notes } = self.totals();
        let cases = self.judgements.iter().flat_map(|judgement| {
            judgement.rows.iter().filter_map(move |row| self.case(judgement, row))
        });
        // One at a time, since a tree of thousands would take far more memory than its text.
        let cases = cases.map(|case| case.to_string()).collect::<Vec<_>>().join(",");
        format!(
            r#"{{"cases":[{cases}],"failed":{failed},"notes":{notes},"passed":{passed},"skipped":{skipped}}}"#
        ) + "\n"
    }

    /// `None` if it was not tried.
    fn case(&self, judgement: &Judgement, row: &Row) -> Option<Value> {
        let tried = row.result.as_ref().ok()?;
        let mut case = json!({
            "problem": judgement.problem,
            "case": row.name,
            "verdict": tried.verdict().to_string(),
            "time_ms": tried.milliseconds(),
            "memory_kib": tried.memory.map(Memory::kib),
        });
        if let Some(miss) = row.miss() {
            case["reason"] = json!(wording::reason(miss));
            case["note"] = json!(row.note().map(wording::remark));
            case["cause"] = json!(miss.cause.as_ref().map(wording::cause));
            case["hint"] = json!(miss.hint);
            case["report"] = json!(self.block(judgement, row, miss).write(Style::Plain));
        }
        Some(case)
    }
}
