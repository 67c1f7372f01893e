//! The pages of `mark --review`. Their links are relative, so they keep the address's secret.

use anyhow::Result;
use class::{Decision, HandedIn, Kind, Markbook};
use common::text::{self, visible};
use maud::{Markup, html};

use super::{Place, Site, document, overview, work};
use crate::folder::{FEEDBACK_ZIP, GRADEBOOK, MARKS};
use crate::questions;

/// All that a page of the review shows.
pub struct Pages<'a> {
    pub markbook: &'a Markbook,
    pub warnings: &'a [String],
    /// The program that the teacher has just run, if any.
    pub run: Option<Run>,
    /// No two pages of one review have the same.
    pub number: u64,
}

/// What stands in the fields of one cell.
pub struct Typed {
    pub place: Place,
    pub mark: String,
    pub comment: String,
}

pub struct Run {
    /// The file's name.
    pub file: String,
    pub input: String,
    pub screen: String,
}

impl Pages<'_> {
    pub fn overview(&self) -> String {
        document("Marks", "teacher", &overview::page(self.markbook, self.warnings, Site::Review))
    }

    /// `None` if no question has this number.
    pub fn question(&self, number: usize) -> Option<String> {
        let all = self.markbook.questions();
        let question = all.get(number.checked_sub(1)?)?;
        let has_proposals = question.cells.iter().all(|&it| !self.offer(it).mark.is_empty());
        let label = if has_proposals { "Accept these marks" } else { "Save these marks" };
        let first = question.cells[0];
        let fields =
            |place: Place| self.fields(&self.offer(place), !has_proposals && place == first);
        let body = html! {
            (work::heading(self.markbook, question, number))
            form #decide method="post" action="decide" {
                input type="hidden" name="question" value=(number);
                button.main name="action" value="save" autofocus[has_proposals && self.run.is_none()] { (label) }
                @if question.kind == Kind::Files {
                    button name="action" value="dismiss" { "Dismiss: this is not the work" }
                }
                a.button href=(if number < all.len() { Site::Review.question(number + 1) } else { ".".into() }) { "Skip" }
            }
            (work::evidence(self.markbook, question, &fields, &|file| self.run_form(first.0, file)))
            p { button.main form="decide" name="action" value="save" { (label) } }
        };
        Some(self.framed(&questions::title(self.markbook, question), &body))
    }

    /// `None` if there is no such cell.
    pub fn work(&self, place: Place) -> Option<String> {
        let cell = self.markbook.entries.get(place.0)?.cells.get(place.1)?;
        let form = html! {
            (self.fields(&self.offer(place), true))
            form #decide method="post" action="decide" {
                p {
                    button.main name="action" value="save" { "Save this mark" }
                    @if cell.decision_to_offer().is_some() { button name="action" value="undo" { "Take my decision back" } }
                }
            }
        };
        let body = work::cell(self.markbook, place, Site::Review, &form, &|file| {
            self.run_form(place.0, file)
        });
        Some(self.framed("A pupil's work", &body))
    }

    /// The form again, after an error or with the cells that were decided elsewhere meanwhile.
    /// Those start from what is saved, so that saving this page as it is overwrites nothing.
    pub fn unsaved(&self, all: &[Typed], conflicts: &Result<Vec<Place>>, question: &str) -> String {
        let body = html! {
            h2 { "Nothing was saved" }
            p.warning {
                @match conflicts {
                    Ok(_) => "A decision has changed since that page was opened, in another tab or in decisions.csv.",
                    Err(error) => (text::name(&format!("The reason is that {error:#}."))),
                }
            }
            @for typed in all {
                @let (entry, problem) = typed.place;
                h3 { bdi { (text::name(&self.markbook.entries[entry].pupil.name)) } ", " (text::name(&self.markbook.problems[problem])) }
                @if conflicts.as_ref().is_ok_and(|places| places.contains(&typed.place)) {
                    @let saved = self.markbook.cell(typed.place).decision_to_offer();
                    table.pairs {
                        tr { th {} th { "Mark" } th { "Comment" } }
                        tr { th { "Saved now" } @if let Some(it) = saved { td { (it.mark) } td { (it.comment) } } @else { td { "no decision" } td {} } }
                        tr { th { "That page sent" } td { @if typed.mark.is_empty() { "no decision" } @else { (typed.mark) } } td { (typed.comment) } }
                    }
                    (self.fields(&Typed::of(typed.place, saved), false))
                } @else {
                    (self.fields(typed, false))
                }
            }
            form #decide method="post" action="decide" {
                input type="hidden" name="question" value=(question);
                p { button.main name="action" value="save" { "Save what is in the boxes" } }
            }
        };
        self.framed("Nothing was saved", &body)
    }

    /// The last screen. `files` are the names of the reports in the output folder.
    pub fn finish(&self, files: &[&str], is_from_canvas: bool) -> String {
        let download = |name: &str| html! { a.button href=(name) download { (name) } };
        let has_questions = self.markbook.entries.iter().any(|entry| entry.total().is_none());
        let body = html! {
            h2 { "The gradebook and the feedback" }
            @if has_questions {
                p.warning { (questions::left(self.markbook)) " A pupil with an open question has no mark in the gradebook yet." }
            }
            ol {
                li {
                    @if !files.contains(&GRADEBOOK) {
                        (download(MARKS))
                        p { "This has every mark. To have your own gradebook filled in, mark again with --gradebook." }
                    } @else if is_from_canvas {
                        (download(GRADEBOOK))
                        p { "In Canvas, open Grades, choose Import, and give it this file." }
                    } @else {
                        (download(GRADEBOOK))
                        p { "Upload this first. On the assignment's page of submissions in Moodle, choose “Upload grading worksheet”. \
                             If Moodle skips pupils, tick the box that allows updating records that have been modified more recently." }
                    }
                }
                li {
                    @if !files.contains(&FEEDBACK_ZIP) {
                        p { "Each pupil's feedback is a text file in the folder “feedback”, beside the marks." }
                    } @else if is_from_canvas {
                        (download(FEEDBACK_ZIP))
                        p { "On the assignment's page in Canvas, choose “Re-Upload Submissions”." }
                    } @else {
                        (download(FEEDBACK_ZIP))
                        p { "On the same page in Moodle, choose “Upload multiple feedback files in a zip”." }
                    }
                }
            }
            form method="post" action="finish" {
                p { "These files are in the output folder too, and your decisions are saved." }
                button.main { "Finish the review" }
            }
        };
        self.framed("The gradebook and the feedback", &body)
    }

    /// A page that says only this.
    pub fn message(&self, text: &str) -> String {
        self.framed("Marks", &html! { p.lead { (text) } })
    }

    pub fn farewell() -> String {
        document(
            "Finished",
            "teacher",
            &html! { h1 { "The review is finished." } p { "You can close this page." } },
        )
    }

    fn framed(&self, title: &str, body: &Markup) -> String {
        let page = html! {
            nav { a href="." { "← The class" } span { (questions::left(self.markbook)) } }
            @for warning in self.warnings { p.warning { (text::name(warning)) } }
            (body)
        };
        document(title, "teacher", &page)
    }

    /// What a cell's fields hold at first.
    fn offer(&self, place: Place) -> Typed {
        let cell = self.markbook.cell(place);
        if cell.decision.is_some() || cell.lost.is_some() {
            return Typed::of(place, cell.decision_to_offer());
        }
        let mark = cell.proposal().map(|mark| mark.to_string()).unwrap_or_default();
        Typed { mark, ..Typed::of(place, cell.outdated.as_ref()) }
    }

    /// They carry the work's fingerprint and the decision that stands, so that an old page
    /// can neither decide on new files nor undo a newer decision.
    fn fields(&self, typed: &Typed, has_the_focus: bool) -> Markup {
        let (place, cell) = (typed.place, self.markbook.cell(typed.place));
        html! {
            div.decision {
                input form="decide" type="hidden" name="page" value=(self.number);
                input form="decide" type="hidden" name="pupil" value=(self.markbook.entries[place.0].pupil.name);
                input form="decide" type="hidden" name="problem" value=(self.markbook.problems[place.1]);
                input form="decide" type="hidden" name="work" value=(cell.fingerprint());
                input form="decide" type="hidden" name="shown" value=(token(cell.decision_to_offer()));
                label {
                    "Mark, in %"
                    input form="decide" type="number" name="mark" min="0" max="100" value=(typed.mark) autofocus[has_the_focus && self.run.is_none()];
                }
                label { "Comment for the pupil" input form="decide" name="comment" value=(typed.comment); }
            }
        }
    }

    fn run_form(&self, entry: usize, file: &HandedIn) -> Markup {
        let name = file.name.to_string_lossy();
        let run = self.run.as_ref().filter(|run| run.file == name);
        html! {
            @if file.attempt().is_some() {
                form method="post" {
                    input type="hidden" name="pupil" value=(self.markbook.entries[entry].pupil.name);
                    input type="hidden" name="file" value=(name);
                    label {
                        "Input to run it on, with one answer on each line"
                        // A browser drops the first line break of this element.
                        textarea name="input" rows="4" autofocus[run.is_some()] { "\n" (run.map_or("", |run| &run.input)) }
                    }
                    button { "Run" }
                }
                @if let Some(run) = run {
                    pre #screen { @for line in run.screen.lines() { (visible(line)) "\n" } }
                }
            }
        }
    }
}

impl Typed {
    fn of(place: Place, decision: Option<&Decision>) -> Self {
        let mark = decision.map(|it| it.mark.to_string()).unwrap_or_default();
        let comment = decision.map(|it| in_one_line(&it.comment)).unwrap_or_default();
        Self { place, mark, comment }
    }
}

/// Stands for a decision in a hidden field.
pub fn token(decision: Option<&Decision>) -> String {
    files::fingerprint(decision).to_string()
}

pub fn in_one_line(comment: &str) -> String {
    comment.replace('\n', " ")
}
