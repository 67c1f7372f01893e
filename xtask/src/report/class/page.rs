//! The class as one web page, with no script and no outside request.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use super::{account, colour, heading, mark};
use crate::files;
use crate::report::{markup, wording};
use crate::terminal::{Colour, count, visible};
use judge::check::marking::{Record, Work};
use judge::check::verdict::{Cause, Judgement, Subject, Verdict};

const TEMPLATE: &str = include_str!("page.html");

const MISTAKES_SHOWN: usize = 10;
const SOURCE_BYTES: u64 = 32 * 1024;

impl super::ClassReport {
    pub(super) fn page(&self, puzzles: &[String]) -> String {
        let (pupils, problems) =
            (count(self.pupils.len(), "pupil"), count(self.problems.len(), "problem"));
        let mut parts = vec![
            format!("<h1>Marks <small>{pupils}, {problems}</small></h1>"),
            self.grid(),
            self.mistakes(),
        ];
        if !puzzles.is_empty() {
            let items: Vec<_> =
                puzzles.iter().map(|puzzle| format!("<li>{}</li>", text(puzzle))).collect();
            parts.push(format!("<h2>Not marked</h2>\n<ul>{}</ul>", items.join("\n")));
        }
        for (row, record) in self.pupils.iter().enumerate() {
            parts.extend(
                (0..self.problems.len()).filter_map(|column| self.detail(record, row, column)),
            );
        }
        TEMPLATE.replace("{{body}}", &parts.join("\n"))
    }

    fn grid(&self) -> String {
        let names: Vec<_> = self
            .problems
            .iter()
            .map(|name| format!(r#"<th scope="col"><span>{}</span></th>"#, text(name)))
            .collect();
        let mut lines = vec![format!(
            r#"<thead><tr><th scope="col">Pupil</th>{}<th scope="col">Total</th></tr></thead>"#,
            names.concat()
        )];
        for (row, record) in self.pupils.iter().enumerate() {
            let cell = |(column, work): (usize, &Work)| {
                let (class, sign) = match (work, colour(work)) {
                    (Work::NotHandedIn, _) => return r#"<td class="none">–</td>"#.to_string(),
                    (_, Colour::Green) => ("full", "✓ "),
                    (_, Colour::Yellow) => ("part", ""),
                    (_, Colour::Red) => ("zero", "✗ "),
                    (_, Colour::Bold) => ("none", ""),
                };
                format!(
                    r##"<td class="{class}"><a href="#w{row}-{column}">{sign}{}</a></td>"##,
                    mark(work)
                )
            };
            let cells: String = record.work.iter().enumerate().map(cell).collect();
            lines.push(format!(
                r#"<tr><th scope="row">{}</th>{cells}<td class="total">{}</td></tr>"#,
                text(&record.pupil),
                record.total()
            ));
        }
        let key = "Per cent of what counts. ✓ all of it, ✗ none, – not handed in, ? not marked.";
        format!("<div class=\"grid\"><table>\n{}\n</table></div>\n<p>{key}</p>", lines.join("\n"))
    }

    fn mistakes(&self) -> String {
        let mut made: BTreeMap<(usize, String), Vec<String>> = BTreeMap::new();
        for (row, record) in self.pupils.iter().enumerate() {
            for (column, work) in record.work.iter().enumerate() {
                if let Some(words) = work.judgement().and_then(mistake) {
                    let link =
                        format!(r##"<a href="#w{row}-{column}">{}</a>"##, text(&record.pupil));
                    made.entry((column, words)).or_default().push(link);
                }
            }
        }
        let mut made: Vec<_> = made.into_iter().collect();
        made.sort_by_key(|(_, pupils)| std::cmp::Reverse(pupils.len()));
        let item = |((column, words), pupils): &((usize, String), Vec<String>)| {
            let (problem, number) = (text(&self.problems[*column]), count(pupils.len(), "pupil"));
            format!(
                "<li><b>{problem}, {number}.</b> {}<br><small>{}</small></li>",
                markup(words),
                pupils.join(", ")
            )
        };
        let items: Vec<_> = made.iter().take(MISTAKES_SHOWN).map(item).collect();
        let list = if items.is_empty() {
            "<p>None.</p>".to_string()
        } else {
            format!("<ol>\n{}\n</ol>", items.join("\n"))
        };
        format!("<h2>The commonest mistakes</h2>\n{list}")
    }

    /// What a click on a cell opens.
    fn detail(&self, record: &Record, row: usize, column: usize) -> Option<String> {
        let work = &record.work[column];
        let source = match work {
            Work::NotHandedIn => return None,
            Work::Ambiguous => String::new(),
            Work::Unmarked(file, _) | Work::Marked(file, _) => source(file),
        };
        let title = format!(
            "{}, {}: {}",
            text(&record.pupil),
            text(&self.problems[column]),
            markup(&heading(work))
        );
        Some(format!(
            r##"<section id="w{row}-{column}"><a href="#back">← Back to the class</a><h2>{title}</h2><div><pre>{}</pre><pre class="source">{source}</pre></div></section>"##,
            markup(&account(work))
        ))
    }
}

/// The pupil's first mistake, in words that others who made it will share.
fn mistake(judgement: &Judgement) -> Option<String> {
    let (row, miss) = judgement.first_failure()?;
    let hint = judgement.rows.iter().find_map(|row| row.failure()?.hint.as_deref());
    Some(match (&miss.cause, hint, miss.verdict(), row.subject) {
        (.., Subject::Compiling) => "The program does not compile.".to_string(),
        (Some(cause @ Cause::SameOutput(_)), ..) | (Some(cause), None, ..) => wording::cause(cause),
        (_, Some(hint), ..) => wording::one_line(hint),
        (.., Verdict::WrongAnswer, Subject::Sample | Subject::Case) => {
            format!("A wrong answer on {}.", visible(&row.name))
        }
        (.., Verdict::WrongAnswer, _) => format!("Missed: {}.", visible(&row.name)),
        _ => format!("The program {}.", wording::reason(miss)),
    })
}

/// An element for each line, which the style sheet numbers.
fn source(file: &Path) -> String {
    let mut bytes = Vec::new();
    if let Err(error) =
        files::open(file).and_then(|file| Ok(file.take(SOURCE_BYTES).read_to_end(&mut bytes)?))
    {
        return text(&format!("{error:#}"));
    }
    if bytes.contains(&0) {
        return "This file is not UTF-8 text.".to_string();
    }
    let source = String::from_utf8_lossy(&bytes).replace('\t', "    ");
    let lines: Vec<_> = source
        .trim_start_matches('\u{feff}')
        .lines()
        .map(|line| format!("<code>{}</code>", text(line)))
        .collect();
    lines.join("\n") + if bytes.len() as u64 == SOURCE_BYTES { "\n… cut short" } else { "" }
}

fn text(text: &str) -> String {
    markup(&visible(text))
}
