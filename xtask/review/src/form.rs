//! What a page of the review sends when the teacher saves.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use class::{Decision, Markbook, Place};

use crate::page::review::{self, Typed};

const DISMISSED: &str = "Nothing that you handed in is for this problem.";

/// The values of each field, in their order.
pub struct Form(HashMap<String, Vec<String>>);

/// What a form says of one cell.
pub struct Answer {
    pub typed: Typed,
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

    pub fn answers(&self, markbook: &Markbook) -> Result<Vec<Answer>> {
        let names = markbook.entries.iter().map(|entry| entry.pupil.name.as_str());
        let entries: HashMap<_, _> = names.zip(0..).collect();
        let mut answers = Vec::new();
        for index in 0..self.0.get("work").map_or(0, Vec::len) {
            let [pupil, problem, work, mark, comment, shown] =
                ["pupil", "problem", "work", "mark", "comment", "shown"]
                    .map(|it| self.nth(it, index));
            let problem = markbook.problems.iter().position(|own| own == problem);
            let place: Option<Place> = entries.get(pupil).copied().zip(problem);
            let place = place.filter(|&it| markbook.cell(it).fingerprint() == work).context(
                "this page is about other files than those that were marked, so open the class again",
            )?;
            let (mark, comment) = match (self.field("action"), mark.trim()) {
                ("dismiss", "") => ("0", DISMISSED),
                ("undo", _) => ("", ""),
                (_, mark) => (mark, comment),
            };
            let typed = Typed { place, mark: mark.into(), comment: comment.into() };
            answers.push(Answer { typed, shown: shown.into() });
        }
        Ok(answers)
    }

    fn nth(&self, name: &str, index: usize) -> &str {
        self.0.get(name).and_then(|values| values.get(index)).map_or("", String::as_str)
    }
}

impl Answer {
    /// `None` takes the decision back.
    pub fn decision(&self, markbook: &Markbook) -> Result<Option<Decision>> {
        let Typed { place, mark, comment } = &self.typed;
        if mark.is_empty() {
            ensure!(comment.trim().is_empty(), "a comment is saved only with a mark");
            return Ok(None);
        }
        let mark = Decision::parse_mark(mark)
            .with_context(|| format!("the mark {mark:?} is not a whole number from 0 to 100"))?;
        // The field has one line, and a comment that was left alone keeps its own lines.
        let old = markbook.cell(*place).decision_to_offer().map(|decision| &decision.comment);
        let comment = old.filter(|old| review::in_one_line(old) == *comment).unwrap_or(comment);
        Ok(Some(Decision::new(mark, comment)))
    }
}
