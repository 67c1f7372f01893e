//! The evidence for a question, and the work behind one cell.

use std::sync::Arc;

use answers::tokens;
use class::{Cell, Content, Group, HandedIn, Kind, Markbook};
use common::text::{self, visible};
use maud::{Markup, html};
use verdicts::{Evidence, Judgement, Pair, wording};

use super::{Place, Site};
use crate::{feedback, questions};

/// A page shows no more of one source than this.
const SOURCE_LINES: usize = 1000;

/// What the review adds to these parts. `index.html` adds nothing.
pub trait Forms {
    fn for_a_cell(&self, _: Place) -> Markup {
        html! {}
    }

    /// It is given the entry, its file and an input to start from.
    fn below_a_program(&self, _: usize, _: &HandedIn, _: &str) -> Markup {
        html! {}
    }
}

pub struct NoForms;
impl Forms for NoForms {}

pub(super) fn heading(markbook: &Markbook, question: &Group, number: usize) -> Markup {
    html! {
        p { small { "Question " (number) ". " (questions::title(markbook, question)) } }
        h2 { (questions::asked(markbook, question)) }
    }
}

/// What was seen, and then each pupil's or each problem's part in the question.
pub(super) fn evidence(
    markbook: &Markbook,
    question: &Group,
    site: Site,
    forms: &dyn Forms,
) -> Markup {
    let first @ (entry, _) = question.cells[0];
    let mut seen: Vec<_> =
        question.cells.iter().map(|&it| questions::seen(markbook.cell(it))).collect();
    seen.dedup();
    let answers = markbook.answers_to(question);
    let marks = |place| answers.iter().filter_map(move |it| questions::mark_from(it, place));
    html! {
        @for text in seen { p.lead { (text) } }
        @if question.kind == Kind::Files {
            div.columns {
                div { @for file in files_in(markbook, question) { (contents(entry, file, example(markbook, first), forms)) } }
                div {
                    @for &place in &question.cells {
                        h3 { (text::name(&markbook.problems[place.1])) }
                        (pairs(markbook.cell(place))) (decision(markbook, place, site, forms)) (task(markbook, place))
                    }
                    (link_to_all_files(markbook, entry, site))
                }
            }
        } @else {
            (pairs(markbook.cell(first)))
            (task(markbook, first))
            @for &place in &question.cells {
                @let cell = markbook.cell(place);
                article.columns {
                    div {
                        h3 { bdi { (text::name(&markbook.entries[place.0].pupil.name)) } }
                        @if let (Kind::Reading(_), [yes, no]) = (question.kind, &marks(place).collect::<Vec<_>>()[..]) {
                            p { "Yes gives " (yes) "%, and no gives " (no) "%." }
                        }
                        @if let Some(judgement) = cell.judgement.as_ref().filter(|it| it.per_cent() < 100) {
                            details { summary { "Why it cannot get 100" } (account(judgement)) }
                        }
                        (decision(markbook, place, site, forms))
                        (link_to_all_files(markbook, place.0, site))
                    }
                    div { @for file in &cell.files { (contents(place.0, file, example(markbook, place), forms)) } }
                }
            }
        }
    }
}

fn files_in<'a>(markbook: &'a Markbook, question: &Group) -> Vec<&'a Arc<HandedIn>> {
    let is_in_a_cell = |file: &&Arc<HandedIn>| {
        question
            .cells
            .iter()
            .flat_map(|&it| &markbook.cell(it).files)
            .any(|it| Arc::ptr_eq(it, file))
    };
    markbook.entries[question.cells[0].0].files.iter().filter(is_in_a_cell).collect()
}

/// The work behind one cell, with its witness.
pub(super) fn cell(markbook: &Markbook, place: Place, site: Site, forms: &dyn Forms) -> Markup {
    let cell = markbook.cell(place);
    html! {
        h2 {
            bdi { (text::name(&markbook.entries[place.0].pupil.name)) } ", " (text::name(&markbook.problems[place.1])) ": "
            (feedback::heading(cell, "by your decision"))
        }
        div.columns {
            div {
                @if cell.doubt_kind().is_some() { p { (questions::seen(cell)) } }
                (decision(markbook, place, site, forms))
                (pairs(cell))
                @if let Some(judgement) = cell.judgement_that_counts() { (account(judgement)) }
                @if site == Site::Review { (task(markbook, place)) }
                (link_to_all_files(markbook, place.0, site))
            }
            div { @for file in &cell.files { (contents(place.0, file, example(markbook, place), forms)) } }
        }
    }
}

/// All that one pupil handed in, whether or not it counts.
pub(super) fn all_files(markbook: &Markbook, row: usize, site: Site, forms: &dyn Forms) -> Markup {
    let entry = &markbook.entries[row];
    html! {
        h2 { "All the files of " bdi { (text::name(&entry.pupil.name)) } }
        @for (column, cell) in entry.cells.iter().enumerate() {
            p { a href=(site.work((row, column))) { (text::name(&markbook.problems[column])) } ": " (feedback::heading(cell, "by your decision")) }
        }
        @if entry.files.is_empty() { p { "There are none." } }
        @for file in &entry.files { (contents(row, file, "", forms)) }
    }
}

fn link_to_all_files(markbook: &Markbook, entry: usize, site: Site) -> Markup {
    html! { p { a href=(site.pupil(entry)) { "All the files of this pupil (" (markbook.entries[entry].files.len()) ")" } } }
}

/// The teacher's comments, and the fields for a new decision.
fn decision(markbook: &Markbook, place: Place, site: Site, forms: &dyn Forms) -> Markup {
    let Cell { decision, outdated, .. } = markbook.cell(place);
    html! {
        @if let Some(old) = outdated.as_ref().filter(|it| !it.comment.is_empty()) {
            p { "Your comment on the earlier files, which is not sent: " i { (old.comment) } }
        }
        @if let Some(decision) = decision.as_ref().filter(|it| site == Site::Index && !it.comment.is_empty()) {
            p { "Your comment: " (decision.comment) }
        }
        (forms.for_a_cell(place))
    }
}

/// An input to run the work on. If there is a question, it is the one that was typed for that.
fn example(markbook: &Markbook, place: Place) -> &str {
    let pair = markbook.cell(place).doubt.as_ref().and_then(|doubt| doubt.pairs.first());
    pair.map_or(&markbook.tasks[place.1].example_input, |pair| &pair.input)
}

fn task(markbook: &Markbook, (_, problem): Place) -> Markup {
    html! { details { summary { "The task" } pre { (markbook.tasks[problem].statement) } } }
}

/// The report has the first failure in full, and this adds the input of each of the others.
fn account(judgement: &Judgement) -> Markup {
    let failures = judgement.rows.iter().filter_map(|row| Some((row, row.failure()?)));
    let failures: Vec<_> = failures.filter(|(row, _)| row.is_a_case()).collect();
    html! {
        @if failures.len() > 1 {
            table.pairs {
                tr { th { "Failing case" } th { "Input" } th { "What happened" } }
                @for (row, miss) in failures {
                    tr {
                        td { (visible(&row.name)) }
                        td { @if let Some(Evidence::Input(lines)) = miss.evidence.first() { (lines.join(" ⏎ ")) } }
                        td { (wording::reason(miss)) }
                    }
                }
            }
        }
        pre { (feedback::account(judgement)) }
    }
}

fn pairs(cell: &Cell) -> Markup {
    let pairs = cell.doubt.as_ref().map_or(&[][..], |doubt| &doubt.pairs);
    html! {
        @if !pairs.is_empty() {
            table.pairs.replies {
                tr { th { "We typed" } th { "The program said" } th { "The sheet says" } }
                @for Pair { input, said, expected, .. } in pairs {
                    tr { td { (input.replace('\n', " ⏎ ")) } td { (marked(said, expected)) } td { (marked(expected, said)) } }
                }
            }
        }
    }
}

/// The text, with the words marked that the other lacks. If it lacks none, a line that stands
/// elsewhere or has other spaces is marked whole.
fn marked(text: &str, other: &str) -> Markup {
    let others = tokens::plain(other);
    let is_new = |word: &str| tokens::plain(word).iter().any(|token| !others.contains(token));
    let has_the_same_words = !is_new(text) && tokens::plain(text).len() == others.len();
    html! {
        @for (index, line) in text.lines().enumerate() {
            @if has_the_same_words && other.lines().nth(index) != Some(line) {
                mark { (line) }
            } @else {
                @for word in line.split_inclusive(' ') { @if is_new(word) { mark { (word) } } @else { (word) } }
            }
            "\n"
        }
    }
}

fn contents(entry: usize, file: &HandedIn, example: &str, forms: &dyn Forms) -> Markup {
    let name = text::name(&file.name.to_string_lossy());
    html! {
        details open {
            summary { (name) }
            @match &file.content {
                Content::Program(attempt) => { (numbered(&attempt.text())) (forms.below_a_program(entry, file, example)) }
                Content::Text(text) => (numbered(text)),
                Content::Stored { link, is_a_picture: true } => a href=(link) target="_blank" title="Open it at full size" { img alt=(name) src=(link) loading="lazy"; },
                Content::Stored { link, .. } => p { a href=(link) download=(files::name(&file.name)) { "Open " (name) } },
                Content::Unread => p { "It is a link, or too large to copy. Open it from the download." },
            }
        }
    }
}

fn numbered(source: &str) -> Markup {
    html! {
        pre.source tabindex="0" {
            // An element for each line, which the style sheet numbers.
            @for line in source.lines().take(SOURCE_LINES) { code { (visible(line.replace('\t', "    "))) } "\n" }
            @if source.lines().count() > SOURCE_LINES { "… cut short" }
        }
    }
}
