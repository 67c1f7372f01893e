//! The report for a CI server, to Jenkins's `junit-10.xsd`.

use std::time::Duration;

use common::text::visible;

use super::{Report, Unjudged, wording};
use crate::style::Style;
use crate::verdict::{Judgement, Row, Totals};

impl Report<'_> {
    pub fn junit(&self) -> String {
        let all: Vec<_> = self.judgements.iter().flat_map(|judgement| &judgement.rows).collect();
        // The schema allows `skipped` on a suite, but not here.
        let mut lines = vec![
            r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_string(),
            format!("<testsuites {}>", counts(&all, self.not_judged.len())),
        ];
        for judgement in self.judgements {
            let name = markup(&visible(&judgement.problem));
            let skipped = Totals::of(&judgement.rows).skipped;
            let counts = counts(&judgement.rows.iter().collect::<Vec<_>>(), 0);
            lines.push(format!(r#"  <testsuite name="{name}" {counts} skipped="{skipped}">"#));
            for row in &judgement.rows {
                let case = markup(&visible(&row.name));
                let time = seconds(&[row]);
                let body = self.body(judgement, row);
                lines.push(format!(r#"    <testcase classname="{name}" name="{case}" time="{time}">{body}</testcase>"#));
            }
            lines.push("  </testsuite>".to_string());
        }
        for Unjudged { problem, case, reason } in self.not_judged {
            let [name, case, reason] = [problem, case.as_deref().unwrap_or("not judged"), reason]
                .map(|it| markup(&wording::one_line(it)));
            lines.push(format!(r#"  <testsuite name="{name}" {} skipped="0">"#, counts(&[], 1)));
            lines.push(format!(r#"    <testcase classname="{name}" name="{case}"><error message="{reason}"/></testcase>"#));
            lines.push("  </testsuite>".to_string());
        }
        lines.join("\n") + "\n</testsuites>\n"
    }

    fn body(&self, judgement: &Judgement, row: &Row) -> String {
        let Some(miss) = row.miss() else {
            return if row.result.is_err() { "<skipped/>" } else { "" }.to_string();
        };
        let report = markup(&self.block(judgement, row, miss).write(Style::Plain));
        if row.note().is_some() {
            return format!("<system-out>{report}</system-out>");
        }
        format!(
            r#"<failure type="{}" message="{}">{report}</failure>"#,
            miss.verdict(),
            markup(&wording::reason(miss))
        )
    }
}

fn counts(rows: &[&Row], errors: usize) -> String {
    let failed = Totals::of(rows.iter().copied()).failed;
    format!(
        r#"tests="{}" failures="{failed}" errors="{errors}" time="{}""#,
        rows.len() + errors,
        seconds(rows)
    )
}

fn seconds(rows: &[&Row]) -> String {
    let time: Duration = rows.iter().filter_map(|row| Some(row.result.as_ref().ok()?.time)).sum();
    format!("{:.3}", time.as_secs_f64())
}

/// Escapes XML. `visible` must have spelt out the characters that it forbids.
fn markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
