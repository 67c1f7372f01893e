//! The first screen: how many questions are left, and the class as a grid.

use class::{Cell, Markbook};
use common::text::{self, count};
use maud::{Markup, html};

use super::{Place, Site, size};
use crate::marks::{mark, remarks, total};
use crate::mistakes::{self, Mistake};
use crate::questions;

/// With more problems than this, their names stand upright.
const LEVEL_HEADINGS: usize = 6;

pub(super) fn page(markbook: &Markbook, warnings: &[String], site: Site) -> Markup {
    let all = markbook.questions();
    let first_open = all.iter().position(|question| question.is_open);
    html! {
        h1 { (questions::left(markbook)) " " small { (size(markbook)) } }
        p {
            @match (site, first_open) {
                (Site::Review, Some(index)) => {
                    a.button.main href=(site.question(index + 1)) autofocus { "Answer the questions" }
                    a.button href="finish" { "Gradebook and feedback" }
                }
                (Site::Review, None) => a.button.main href="finish" autofocus { "Gradebook and feedback" },
                (Site::Index, Some(_)) => "To answer them, mark again with --review, or fill in decisions.csv.",
                (Site::Index, None) => {}
            }
            " " a.button href="class.html" { "For the projector" }
        }
        @for warning in warnings { p.warning { (text::name(warning)) } }
        div.columns {
            (grid(markbook, site))
            div {
                @if !all.is_empty() {
                    h2 { "Questions" }
                    ol.questions {
                        @for (question, number) in all.iter().zip(1..) {
                            li.answered[!question.is_open] {
                                a href=(site.question(number)) { (questions::title(markbook, question)) }
                                @if !question.is_open { " ✓ answered" }
                            }
                        }
                    }
                }
                (further_lists(markbook, site))
            }
        }
    }
}

pub(super) fn mistake_label(markbook: &Markbook, mistake: &Mistake) -> Markup {
    html! { b { (text::name(&markbook.problems[mistake.problem])) ", " (count(mistake.entries.len(), "pupil")) "." } }
}

fn further_lists(markbook: &Markbook, site: Site) -> Markup {
    let mut remarks = remarks(markbook);
    remarks.retain(|line| !line.contains("index.html"));
    let mistakes = mistakes::commonest(markbook);
    let mut unused = Vec::new();
    for entry in &markbook.entries {
        unused.extend(entry.files.iter().filter_map(|file| {
            Some(format!(
                "{}, {}: {}",
                entry.pupil.name,
                file.name.display(),
                file.unused.as_ref()?
            ))
        }));
    }
    html! {
        @if !mistakes.is_empty() {
            h2 { "The commonest mistakes" }
            ol {
                @for mistake in &mistakes {
                    li {
                        (mistake_label(markbook, mistake)) " " (mistake.words) br;
                        @for &entry in &mistake.entries {
                            small { a href=(site.work((entry, mistake.problem))) { (text::name(&markbook.entries[entry].pupil.name)) } } " "
                        }
                    }
                }
            }
        }
        @for (heading, lines) in [("Worth knowing", remarks), ("Files that were not judged", unused)] {
            @if !lines.is_empty() {
                h2 { (heading) }
                ul { @for line in lines { li { (text::name(&line)) } } }
            }
        }
    }
}

fn grid(markbook: &Markbook, site: Site) -> Markup {
    html! {
        div.grid.many[markbook.problems.len() > LEVEL_HEADINGS] {
            table {
                thead {
                    tr {
                        th scope="col" { "Pupil" }
                        @for name in &markbook.problems { th scope="col" { span { (text::name(name)) } } }
                        th scope="col" { span { "Total of " (100 * markbook.problems.len()) } }
                    }
                }
                @for (row, entry) in markbook.entries.iter().enumerate() {
                    tr {
                        th scope="row" {
                            a href=(site.pupil(row)) { bdi { (text::name(&entry.pupil.name)) } }
                            @if entry.pupil.is_late { " " small { "late" } }
                        }
                        @for (column, own) in entry.cells.iter().enumerate() { (cell(own, (row, column), site)) }
                        td.total { @if entry.has_handed_in_nothing() { "–" } @else { (total(entry)) } }
                    }
                }
            }
            p { small { "Marks are in per cent. – not handed in, ? a question, ✎ your decision." } }
        }
    }
}

fn cell(cell: &Cell, place: Place, site: Site) -> Markup {
    let class = match cell.mark() {
        _ if cell.is_empty() => "none",
        None => "open",
        Some(100) => "full",
        Some(0) => "zero",
        Some(_) => "part",
    };
    let text = if cell.is_empty() { "–".into() } else { mark(cell) };
    html! {
        td.(class).decided[cell.decision.is_some()] {
            a href=(site.work(place)) { @if cell.decision.is_some() { "✎ " } (text) }
        }
    }
}
