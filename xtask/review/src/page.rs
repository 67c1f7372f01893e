//! The class as web pages, with no outside request. `index.html` and the review are made of
//! the same parts. Only the review has forms, and a script for its keys.

mod overview;
pub mod review;
mod work;

use class::{Cell, Markbook, Place};
use common::text::{self, count};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use verdicts::Pair;

use crate::mistakes;
use work::NoForms;

pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; \
    img-src 'self' data: file:; form-action 'self'";

/// The review's one script.
pub const KEYS: &str = "keys.js";

/// Whether the parts are one file, or pages of the review.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    Index,
    Review,
}

impl Site {
    fn work(self, (entry, problem): Place) -> String {
        match self {
            Self::Index => format!("#w{entry}-{problem}"),
            Self::Review => format!("work-{entry}-{problem}"),
        }
    }

    fn pupil(self, entry: usize) -> String {
        match self {
            Self::Index => format!("#p{entry}"),
            Self::Review => format!("pupil-{entry}"),
        }
    }

    fn question(self, number: usize) -> String {
        match self {
            Self::Index => format!("#q{number}"),
            Self::Review => format!("question-{number}"),
        }
    }
}

/// Every mark and question, with the pupil's source and report behind it.
pub fn for_the_teacher(markbook: &Markbook, warnings: &[String]) -> String {
    let back = html! { a href="#back" { "← Back to the class" } };
    let body = html! {
        (overview::page(markbook, warnings, Site::Index))
        @for (question, number) in markbook.questions().iter().zip(1_usize..) {
            section id={ "q" (number) } {
                (back)
                (work::heading(markbook, question, number))
                (work::evidence(markbook, question, Site::Index, &NoForms))
            }
        }
        @for (row, entry) in markbook.entries.iter().enumerate() {
            section id={ "p" (row) } { (back) (work::all_files(markbook, row, Site::Index, &NoForms)) }
            @for column in 0..entry.cells.len() {
                section id={ "w" (row) "-" (column) } {
                    (back)
                    (work::cell(markbook, (row, column), Site::Index, &NoForms))
                }
            }
        }
    };
    document("Marks", "teacher", &body)
}

/// For the projector. It holds no name, and no pupil's source.
pub fn for_the_class(markbook: &Markbook) -> String {
    let mistakes = mistakes::commonest(markbook);
    let body = html! {
        h1 { "How we did " small { (size(markbook)) } }
        @if mistakes.is_empty() {
            p { "No mistakes were found." }
        } @else {
            h2 { "The commonest mistakes" }
            ol {
                @for mistake in &mistakes {
                    li {
                        (overview::mistake_label(markbook, mistake)) " " (mistake.words)
                        @if let Some(Pair { input, said, expected, .. }) = &mistake.witness {
                            table.pairs.replies {
                                tr { th { "Input" } th { "Their answer" } th { "The right answer" } }
                                tr { td { (input) } td { @if said.is_empty() { i { "none" } } (said) } td { (expected) } }
                            }
                        }
                    }
                }
            }
        }
        h2 { "The problems" }
        table {
            @for (column, name) in markbook.problems.iter().enumerate() {
                @let cells = markbook.entries.iter().map(|entry| &entry.cells[column]);
                @let marks: Vec<_> = cells.filter(|it| !it.is_empty()).filter_map(Cell::mark).collect();
                @let solved = marks.iter().filter(|mark| **mark == 100).count();
                tr {
                    th scope="row" { (text::name(name)) }
                    td { span.bar { span style={ "width: " (100 * solved / marks.len().max(1)) "%" } {} } }
                    td { (solved) " of " (marks.len()) " solved it" }
                }
            }
        }
    };
    document("How we did", "projector", &body)
}

fn size(markbook: &Markbook) -> String {
    format!(
        "{}, {}",
        count(markbook.entries.len(), "pupil"),
        count(markbook.problems.len(), "problem")
    )
}

fn document(title: &str, class: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body class=(class) { (body) }
        }
    };
    page.into_string()
}
