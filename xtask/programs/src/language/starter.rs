//! A first file that reads a problem's input, and solves nothing.

use problems::{About, Data, Read, ReadAs};
use serde::Deserialize;

use super::Language;
use super::data::DataTemplate;

/// How a language writes each step.
#[derive(Deserialize, Hash)]
#[serde(deny_unknown_fields)]
pub struct Template {
    frame: String,
    ask: String,
    number: String,
    /// If an index has another type than a number.
    position: Option<String>,
    text: String,
    numbers: String,
    texts: String,
    until: String,
    data: Option<DataTemplate>,
}

impl Language {
    /// It declares the sheet's data, and reads the input. With nothing to read, it is the plain one.
    pub fn starter_with(&self, data: &[Data], reads: &[Read]) -> String {
        let template = match &self.template {
            Some(template) if !reads.is_empty() => template,
            _ => return self.starter.clone().unwrap_or_default(),
        };
        let task = if reads.iter().any(|read| read.ask.is_some()) {
            "Carry on from here. The statement says what to ask and what to show."
        } else {
            "Work out the answer here, and print it."
        };
        let before = template.frame.split("{reads}").next().unwrap_or_default();
        let line_break = format!("\n{}", before.rsplit('\n').next().unwrap_or_default());
        let mut paragraphs = Vec::new();
        if let Some(forms) = &template.data {
            paragraphs.extend(data.iter().map(|data| forms.declare(data, self.comment())));
        }
        paragraphs
            .push(reads.iter().map(|read| template.step(read)).collect::<Vec<_>>().join("\n"));
        let indented: Vec<_> = paragraphs.iter().map(|it| it.replace('\n', &line_break)).collect();
        let blank_line = format!("\n{line_break}");
        template.frame.replace("{task}", task).replace("{reads}", &indented.join(&blank_line))
    }

    pub(super) fn comment(&self) -> &str {
        self.comment.as_deref().unwrap_or("//")
    }

    /// Whether this is blank, or a starter with no more than its spacing changed.
    pub fn is_untouched(&self, source: &str, About { data, reads, .. }: &About) -> bool {
        let plain = self.starter_with(&[], &[]);
        let starters =
            ["", &plain, &self.starter_with(&[], reads), &self.starter_with(data, reads)];
        starters.iter().any(|starter| starter.split_whitespace().eq(source.split_whitespace()))
    }
}

impl Template {
    fn step(&self, Read { name, kind, count, until, ask }: &Read) -> String {
        let form = match (kind, count, until) {
            (_, _, Some(_)) => &self.until,
            (ReadAs::Number, None, _) => &self.number,
            (ReadAs::Position, None, _) => self.position.as_ref().unwrap_or(&self.number),
            (ReadAs::Text, None, _) => &self.text,
            (ReadAs::Number | ReadAs::Position, Some(_), _) => &self.numbers,
            (ReadAs::Text, Some(_), _) => &self.texts,
        };
        let quoted = |text: &Option<String>| {
            text.as_deref().unwrap_or_default().replace('\\', r"\\").replace('"', "\\\"")
        };
        let step = form.replace("{name}", name).replace("{count}", &quoted(count));
        let question = ask.as_ref().map(|_| self.ask.replace("{ask}", &quoted(ask)) + "\n");
        question.unwrap_or_default() + &step.replace("{until}", &quoted(until))
    }
}
