//! What a page of the review sends when the teacher saves, answers or runs a program.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use class::{DISMISSED, Decision, Markbook, Place};

/// In place of a mark, this says that an answer takes the decision back.
pub const NO_DECISION: &str = "none";

/// The values of each field, in their order.
#[derive(Default)]
pub struct Form(HashMap<String, Vec<String>>);

/// What stands in the fields of one cell.
#[derive(Clone)]
pub struct Typed {
    pub place: Place,
    pub mark: String,
    pub comment: String,
    /// Stands for the decision that the page was showing.
    pub shown: String,
}

impl Form {
    pub fn parse(body: &[u8]) -> Self {
        let mut fields: HashMap<_, Vec<_>> = HashMap::new();
        for (name, value) in form_urlencoded::parse(body).into_owned() {
            fields.entry(name).or_default().push(value);
        }
        Self(fields)
    }

    /// Nothing, if the form lacks it.
    pub fn field(&self, name: &str) -> &str {
        self.nth(name, 0)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// The fields of each cell, as the teacher left them.
    pub fn cells(&self, markbook: &Markbook) -> Result<Vec<Typed>> {
        let names = markbook.entries.iter().map(|entry| entry.pupil.name.as_str());
        let entries: HashMap<_, _> = names.zip(0..).collect();
        let mut cells = Vec::new();
        for index in 0..self.0.get("work").map_or(0, Vec::len) {
            let [pupil, problem, work, mark, comment, shown] =
                ["pupil", "problem", "work", "mark", "comment", "shown"]
                    .map(|it| self.nth(it, index));
            let problem = markbook.problems.iter().position(|own| own == problem);
            let place: Option<Place> = entries.get(pupil).copied().zip(problem);
            let place = place.filter(|&it| markbook.cell(it).fingerprint() == work).context(
                "this page is about other files than those that were marked, so open the class again",
            )?;
            cells.push(Typed {
                place,
                mark: mark.trim().into(),
                comment: comment.into(),
                shown: shown.into(),
            });
        }
        Ok(cells)
    }

    /// What the form decides of each cell that it decides on. `None` takes a decision back.
    pub fn decisions(
        &self,
        cells: &[Typed],
        markbook: &Markbook,
    ) -> Result<Vec<(Typed, Option<Decision>)>> {
        let mut decisions = Vec::new();
        for (index, typed) in cells.iter().enumerate() {
            let cell = markbook.cell(typed.place);
            let old = cell.decision_to_offer();
            let mut typed = self.with_the_answer(index, typed, old);
            // A comment alone goes with the automatic mark.
            if typed.mark.is_empty() && old.is_none() && !typed.comment.trim().is_empty() {
                typed.mark.extend(cell.mark().map(|mark| mark.to_string()));
            }
            if typed.mark == NO_DECISION && self.field("action") != "save" {
                decisions.push((typed, None));
                continue;
            } else if typed.mark.is_empty() {
                ensure!(typed.comment.trim().is_empty(), "a comment is saved only with a mark");
                ensure!(cell.decision.is_none(), "the mark is blank");
                continue;
            }
            let mark = Decision::parse_mark(&typed.mark).with_context(|| {
                format!("the mark {:?} is not a whole number from 0 to 100", typed.mark)
            })?;
            // The field has one line, and a comment that was left alone keeps its own lines.
            if let Some(old) = old.filter(|old| in_one_line(&old.comment) == typed.comment) {
                typed.comment.clone_from(&old.comment);
            }
            if mark > 0 && typed.comment == DISMISSED {
                typed.comment.clear();
            }
            let decision = Decision::new(mark, &typed.comment);
            decisions.push((typed, Some(decision)));
        }
        if decisions.is_empty() {
            bail!("the mark is blank");
        }
        Ok(decisions)
    }

    /// An answer fills in the mark and the comment, where the teacher has not typed their own.
    fn with_the_answer(&self, index: usize, typed: &Typed, old: Option<&Decision>) -> Typed {
        let mut typed = typed.clone();
        let action = self.field("action");
        let [mark, comment] =
            ["mark", "comment"].map(|it| self.nth(&format!("{it}-for-{action}"), index));
        let is_as_it_was =
            typed.mark.is_empty() || old.is_some_and(|it| it.mark.to_string() == typed.mark);
        if action == "undo" {
            typed.mark = NO_DECISION.into();
        } else if !mark.is_empty() && is_as_it_was {
            typed.mark = mark.into();
            if typed.comment.trim().is_empty() || typed.comment == DISMISSED {
                typed.comment = comment.into();
            }
        }
        typed
    }

    fn nth(&self, name: &str, index: usize) -> &str {
        self.0.get(name).and_then(|values| values.get(index)).map_or("", String::as_str)
    }
}

impl Typed {
    /// The decision that stands, if there is one. Nothing else is filled in beforehand.
    pub fn at_first(markbook: &Markbook, place: Place) -> Self {
        let cell = markbook.cell(place);
        let mark = cell.decision.as_ref().map(|it| it.mark.to_string()).unwrap_or_default();
        let comment = cell.decision.as_ref().map(|it| in_one_line(&it.comment)).unwrap_or_default();
        Self { place, mark, comment, shown: token(cell.decision_to_offer()) }
    }
}

/// Stands for a decision in a hidden field.
pub fn token(decision: Option<&Decision>) -> String {
    files::fingerprint(decision).to_string()
}

fn in_one_line(comment: &str) -> String {
    comment.replace('\n', " ")
}
