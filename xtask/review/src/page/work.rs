//! The evidence for a question, and the work behind one cell.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use class::{Cell, Content, Group, HandedIn, Kind, Markbook};
use common::text::{self, visible};
use maud::{Markup, html};
use verdicts::Topic;

use super::{Place, Site};
use crate::{feedback, questions};

/// A page shows no more of one source than this.
const SOURCE_LINES: usize = 1000;

/// Gives what the review adds below a file.
pub type BelowAFile<'a> = &'a dyn Fn(&HandedIn) -> Markup;

pub(super) fn heading(markbook: &Markbook, question: &Group, number: usize) -> Markup {
    html! {
        h2 { "Question " (number) ". " (questions::title(markbook, question)) }
        p.lead { (questions::sentence(question.kind)) }
    }
}

/// Each pupil's replies beside their source, or one pupil's files beside the problems.
pub(super) fn evidence(
    markbook: &Markbook,
    question: &Group,
    for_a_cell: &dyn Fn(Place) -> Markup,
    below_a_file: BelowAFile,
) -> Markup {
    let problem = |place: Place| text::name(&markbook.problems[place.1]);
    if question.kind == Kind::Files {
        let mut files: Vec<&Arc<HandedIn>> = Vec::new();
        for file in question.cells.iter().flat_map(|&place| &markbook.cell(place).files) {
            if !files.iter().any(|known| Arc::ptr_eq(known, file)) {
                files.push(file);
            }
        }
        let mut seen: Vec<_> =
            question.cells.iter().map(|&it| questions::seen(markbook.cell(it))).collect();
        seen.dedup();
        return html! {
            @for text in seen { p { (text) } }
            div.columns {
                div { @for file in files { (contents(file, true)) (below_a_file(file)) } }
                div { @for &place in &question.cells { h3 { (problem(place)) } (pairs(markbook.cell(place))) (for_a_cell(place)) } }
            }
        };
    }
    html! {
        @for &place in &question.cells {
            @let cell = markbook.cell(place);
            article.columns {
                div {
                    h3 {
                        bdi { (text::name(&markbook.entries[place.0].pupil.name)) }
                        @if question.kind == Kind::Versions { ", " (problem(place)) }
                    }
                    @if question.kind != Kind::Reading(Topic::Words) { p { (questions::seen(cell)) } }
                    (pairs(cell))
                    @if let Some(judgement) = cell.judgement.as_ref().filter(|it| it.per_cent() < 100) {
                        details { summary { "Why the proposed mark is not 100" } pre { (feedback::account(judgement)) } }
                    }
                    (for_a_cell(place))
                }
                div { @for file in &cell.files { (contents(file, true)) } }
            }
        }
    }
}

/// The work behind one cell, with its witness.
pub(super) fn cell(
    markbook: &Markbook,
    place: Place,
    site: Site,
    form: &Markup,
    below_a_file: BelowAFile,
) -> Markup {
    let cell = markbook.cell(place);
    // In one file, a picture is large enough once, and the question has it.
    let shows_pictures = site == Site::Review;
    html! {
        h2 {
            bdi { (text::name(&markbook.entries[place.0].pupil.name)) } ", " (text::name(&markbook.problems[place.1])) ": "
            (feedback::heading(cell).replacen("from your teacher", "by your decision", 1))
        }
        div.columns {
            div {
                @if cell.doubt_kind().is_some() { p { (questions::seen(cell)) } }
                @if let Some(decision) = cell.decision.as_ref().filter(|it| !it.comment.is_empty()) {
                    @if site == Site::Index { p { "Your comment: " (decision.comment) } }
                }
                (form)
                (pairs(cell))
                @if let Some(judgement) = &cell.judgement { pre { (feedback::account(judgement)) } }
            }
            div { @for file in &cell.files { (contents(file, shows_pictures)) (below_a_file(file)) } }
        }
    }
}

fn pairs(cell: &Cell) -> Markup {
    let pairs = cell.doubt.as_ref().map_or(&[][..], |doubt| &doubt.pairs);
    let lines = |text: &str| html! { @for line in text.lines() { (line) br; } };
    html! {
        @if !pairs.is_empty() {
            table.pairs {
                tr { th { "We typed" } th { "The program said" } th { "The sheet says" } }
                @for pair in pairs {
                    tr { td { (pair.input.replace('\n', " ⏎ ")) } td { (lines(&pair.said)) } td { (lines(&pair.expected)) } }
                }
            }
        }
    }
}

fn contents(file: &HandedIn, shows_pictures: bool) -> Markup {
    let name = text::name(&file.name.to_string_lossy());
    html! {
        details open {
            summary { (name) }
            @match (&file.content, file.source()) {
                (_, Some(source)) => pre.source tabindex="0" {
                    // An element for each line, which the style sheet numbers.
                    @for line in source.lines().take(SOURCE_LINES) { code { (visible(line.replace('\t', "    "))) } "\n" }
                    @if source.lines().count() > SOURCE_LINES { "… cut short" }
                },
                (Content::Picture { media_type, bytes }, _) if shows_pictures => {
                    img alt=(name) src={ "data:" (media_type) ";base64," (BASE64_STANDARD.encode(bytes)) };
                }
                (Content::Picture { .. }, _) => p { "The question shows this picture." },
                _ => p { "We cannot show this file. Open it from the download." },
            }
        }
    }
}
