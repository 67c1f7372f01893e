//! The pages of `mark --review`. Their links are relative, so they keep the address's secret.

use anyhow::Result;
use class::{Answer, HandedIn, Markbook, Meaning};
use common::text::{self, visible};
use maud::{Markup, html};

use super::work::{self, Forms};
use super::{KEYS, Place, Site, document, overview};
use crate::folder::{FEEDBACK_ZIP, GRADEBOOK, MARKS};
use crate::form::{Form, NO_DECISION, Typed};
use crate::{marks, questions};

/// All that a page of the review shows.
pub struct Pages<'a> {
    pub markbook: &'a Markbook,
    pub warnings: &'a [String],
    pub sent: Option<&'a Sent>,
    /// The cells that were saved just before this page.
    pub just_saved: &'a [Place],
    /// No two pages of one review have the same.
    pub number: u64,
}

/// The form with which the teacher has just run a program, and what the program showed.
pub struct Sent {
    pub form: Form,
    pub cells: Vec<Typed>,
    pub screen: String,
}

/// The forms of one page. They are all one form, so that running a program loses nothing.
struct Controls<'a> {
    pages: &'a Pages<'a>,
    /// The page's own name.
    name: String,
    answers: &'a [Answer],
    /// The cell whose mark is typed first.
    first: Option<Place>,
}

/// How the cursor gets to the box for a mark, short of Tab or a click.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cursor {
    Never,
    ByAKey,
    /// It starts there, if the box is empty.
    AtOnce,
}

impl Pages<'_> {
    pub fn overview(&self) -> String {
        let page = overview::page(self.markbook, self.warnings, Site::Review);
        document("Marks", "teacher", &html! { (self.what_was_saved()) (page) })
    }

    /// `None` if no question has this number.
    pub fn question(&self, number: usize) -> Option<String> {
        let all = self.markbook.questions();
        let question = all.get(number.checked_sub(1)?)?;
        let answers = &self.markbook.answers_to(question);
        let (name, first) = (Site::Review.question(number), question.cells.first().copied());
        let next = if number < all.len() { Site::Review.question(number + 1) } else { ".".into() };
        let body = html! {
            (work::heading(self.markbook, question, number))
            (form(&html! {
                input type="hidden" name="question" value=(number);
                div.answers {
                    @for (index, answer) in answers.iter().enumerate() { (self.button(answer, index)) }
                    a.button href=(next) data-key="s" { "Skip " kbd { "S" } }
                }
            }))
            (work::evidence(self.markbook, question, Site::Review, &Controls { pages: self, name, answers, first }))
        };
        Some(self.framed(&questions::title(self.markbook, question), &body))
    }

    /// It says what the answer gives, so that nothing is chosen unseen.
    fn button(&self, answer: &Answer, index: usize) -> Markup {
        let mut marks: Vec<_> = answer.decisions.values().flatten().map(|it| it.mark).collect();
        marks.sort_unstable();
        let (least, most) = (marks.first(), marks.last());
        let (words, key) = match &answer.meaning {
            Meaning::Yes => ("Yes".to_string(), "y".to_string()),
            Meaning::No => ("No".into(), "n".into()),
            Meaning::Dismiss => ("Dismiss: this is not the work".into(), "d".into()),
            Meaning::Counts(file, problem) => {
                let (file, problem) = (file.display(), &self.markbook.problems[*problem]);
                (text::name(&format!("{file} counts for {problem}")), (index + 1).to_string())
            }
        };
        let is_for_one_cell = matches!(answer.meaning, Meaning::Counts(..)) || marks.len() < 2;
        let gives = match least.zip(most) {
            None => "no decision".to_string(),
            Some((least, most)) if is_for_one_cell || least == most => format!("{most}%"),
            Some((least, most)) => format!("{least}% to {most}%"),
        };
        let each = if is_for_one_cell { "" } else { " each" };
        html! {
            button name="action" value=(action(answer, index)) data-key=(key) {
                (words) " → " b { (gives) } (each) " " kbd { (key.to_uppercase()) }
            }
        }
    }

    /// `None` if there is no such cell.
    pub fn work(&self, place: Place) -> Option<String> {
        self.markbook.entries.get(place.0)?.cells.get(place.1)?;
        let controls = Controls {
            pages: self,
            name: Site::Review.work(place),
            answers: &[],
            first: Some(place),
        };
        let body =
            html! { (form(&html! {})) (work::cell(self.markbook, place, Site::Review, &controls)) };
        Some(self.framed("A pupil's work", &body))
    }

    /// `None` if there is no such pupil.
    pub fn pupil(&self, entry: usize) -> Option<String> {
        self.markbook.entries.get(entry)?;
        let controls =
            Controls { pages: self, name: Site::Review.pupil(entry), answers: &[], first: None };
        let body = html! { (form(&html! {})) (work::all_files(self.markbook, entry, Site::Review, &controls)) };
        Some(self.framed("A pupil's files", &body))
    }

    /// The form again, after an error or with the cells that were decided elsewhere meanwhile.
    /// Those start from what is saved, so that saving this page as it is overwrites nothing.
    pub fn unsaved(&self, all: &[Typed], conflicts: &Result<Vec<Typed>>, question: &str) -> String {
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
                @if let Some(sent) = conflicts.iter().flatten().find(|it| it.place == typed.place) {
                    @let saved = self.markbook.cell(typed.place).decision_to_offer();
                    table.pairs {
                        tr { th {} th { "Mark" } th { "Comment" } }
                        tr { th { "Saved now" } @if let Some(it) = saved { td { (it.mark) } td { (it.comment) } } @else { td { "no decision" } td {} } }
                        tr { th { "That page sent" } td { (sent.mark) } td { (sent.comment) } }
                    }
                    (self.fields(&Typed::at_first(self.markbook, typed.place), Cursor::Never))
                } @else if conflicts.is_err() && typed.place == all[0].place {
                    (self.fields(typed, Cursor::AtOnce))
                } @else {
                    (self.fields(typed, Cursor::Never))
                }
            }
            (form(&html! {
                input type="hidden" name="question" value=(question);
                p {
                    button.main name="action" value="save" { "Save what is in the boxes" }
                    @if let Ok(number) = question.parse() { a.button href=(Site::Review.question(number)) { "Back to the question" } }
                }
            }))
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
            @for advice in questions::on_fair_inputs(self.markbook) { p { (advice) } }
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
            (self.what_was_saved())
            @for warning in self.warnings { p.warning { (text::name(warning)) } }
            (body)
            script src=(KEYS) {}
        };
        document(title, "teacher", &page)
    }

    /// Each mark is a link, so that a slip is seen and mended at once.
    fn what_was_saved(&self) -> Markup {
        html! {
            @if !self.just_saved.is_empty() {
                p.saved {
                    "Saved."
                    @for &place @ (entry, problem) in self.just_saved {
                        " " a href=(Site::Review.work(place)) {
                            bdi { (text::name(&self.markbook.entries[entry].pupil.name)) } ", "
                            (text::name(&self.markbook.problems[problem])) ": " (marks::mark(self.markbook.cell(place)))
                        } "."
                    }
                }
            }
        }
    }

    /// They carry the work's fingerprint and the decision that stands, so that an old page
    /// can neither decide on new files nor undo a newer decision.
    fn fields(&self, typed: &Typed, cursor: Cursor) -> Markup {
        let (entry, problem) = typed.place;
        let has_a_key = cursor != Cursor::Never;
        html! {
            input form="decide" type="hidden" name="page" value=(self.number);
            input form="decide" type="hidden" name="pupil" value=(self.markbook.entries[entry].pupil.name);
            input form="decide" type="hidden" name="problem" value=(self.markbook.problems[problem]);
            input form="decide" type="hidden" name="work" value=(self.markbook.cell(typed.place).fingerprint());
            input form="decide" type="hidden" name="shown" value=(typed.shown);
            div.decision {
                label {
                    "Mark, in % " @if has_a_key { kbd { "M" } }
                    input form="decide" name="mark" inputmode="numeric" autocomplete="off" value=(typed.mark) data-key=[has_a_key.then_some("m")] autofocus[cursor == Cursor::AtOnce && typed.mark.is_empty()];
                }
                label { "Comment for the pupil" input form="decide" name="comment" value=(typed.comment); }
                button form="decide" name="action" value="save" tabindex="-1" { "Save" }
            }
        }
    }
}

impl Forms for Controls<'_> {
    fn for_a_cell(&self, place: Place) -> Markup {
        let Pages { markbook, sent, .. } = *self.pages;
        let typed = sent.and_then(|sent| sent.cells.iter().find(|it| it.place == place).cloned());
        let typed = typed.unwrap_or_else(|| Typed::at_first(markbook, place));
        let cursor = if self.first != Some(place) {
            Cursor::Never
        } else if self.answers.is_empty() && sent.is_none() {
            Cursor::AtOnce
        } else {
            Cursor::ByAKey
        };
        html! {
            (self.pages.fields(&typed, cursor))
            @for (index, answer) in self.answers.iter().enumerate() {
                @let decision = answer.decisions.get(&place);
                @let mark = decision.map(|it| it.as_ref().map_or(NO_DECISION.into(), |it| it.mark.to_string()));
                input form="decide" type="hidden" name={ "mark-for-" (action(answer, index)) } value=[mark];
                input form="decide" type="hidden" name={ "comment-for-" (action(answer, index)) } value=[decision.and_then(Option::as_ref).map(|it| &it.comment)];
            }
            @if self.name == Site::Review.work(place) && markbook.cell(place).decision_to_offer().is_some() {
                p { button form="decide" name="action" value="undo" { "Take my decision back" } }
            }
        }
    }

    fn below_a_program(&self, entry: usize, file: &HandedIn, example: &str) -> Markup {
        let Pages { markbook, sent, .. } = *self.pages;
        let index =
            markbook.entries[entry].files.iter().position(|it| std::ptr::eq(&raw const **it, file));
        let id = format!("{entry}-{}", index.unwrap_or_default());
        let name = format!("input-{id}");
        let input =
            sent.filter(|sent| sent.form.has(&name)).map_or(example, |sent| sent.form.field(&name));
        html! {
            label {
                "Input to run it on, with one answer on each line"
                // A browser drops the first line break of this element.
                textarea form="decide" name=(name) rows="4" { "\n" (input) }
            }
            button form="decide" formaction={ (self.name) "#screen" } name="run" value=(id) { "Run" }
            @if let Some(sent) = sent.filter(|sent| sent.form.field("run") == id) {
                pre #screen { @for line in sent.screen.lines() { (visible(line)) "\n" } }
            }
        }
    }
}

/// Enter in a field presses a form's first button, which must not be an answer.
fn form(contents: &Markup) -> Markup {
    html! {
        form #decide method="post" action="decide" {
            button.unseen name="action" value="save" tabindex="-1" aria-hidden="true" {}
            (contents)
        }
    }
}

/// The value of its button.
fn action(answer: &Answer, index: usize) -> String {
    match answer.meaning {
        Meaning::Yes => "yes".into(),
        Meaning::No => "no".into(),
        Meaning::Dismiss => "dismiss".into(),
        Meaning::Counts(..) => index.to_string(),
    }
}
