//! A sheet's own data, such as its list of names, written in the learner's language.

use problems::{Data, Values};
use serde::Deserialize;

/// A longer list is written on several lines.
const LINE_WIDTH: usize = 70;

/// How a language declares each kind of data.
#[derive(Deserialize, Hash)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct DataTemplate {
    brackets: [String; 2],
    texts: String,
    numbers: String,
    rows_of_texts: String,
    rows_of_numbers: String,
    /// What follows a number that does not fit 32 bits.
    #[serde(default)]
    large_number_suffix: String,
}

impl DataTemplate {
    pub fn declare(&self, Data { name, about, values }: &Data, comment: &str) -> String {
        let texts = |texts: &Vec<String>| texts.iter().map(|text| format!("{text:?}")).collect();
        let numbers = |numbers: &Vec<i64>| numbers.iter().map(|it| self.number(*it)).collect();
        let (form, rows): (_, Vec<Vec<String>>) = match values {
            Values::Texts(list) => (&self.texts, vec![texts(list)]),
            Values::Numbers(list) => (&self.numbers, vec![numbers(list)]),
            Values::RowsOfTexts(rows) => (&self.rows_of_texts, rows.iter().map(texts).collect()),
            Values::RowsOfNumbers(rows) => {
                (&self.rows_of_numbers, rows.iter().map(numbers).collect())
            }
        };
        let [open, close] = &self.brackets;
        let width = rows[0].len();
        let (count, lines) = match values {
            Values::Texts(_) | Values::Numbers(_) => (width, in_lines(&rows[0])),
            _ => (
                rows.len(),
                rows.iter().map(|row| format!("{open}{}{close}", row.join(", "))).collect(),
            ),
        };
        let values = match &lines[..] {
            [only] => format!("{open}{only}{close}"),
            _ => format!("{open}\n    {}\n{close}", lines.join(",\n    ")),
        };
        let form = form.replace("{name}", name).replace("{count}", &count.to_string());
        format!(
            "{comment} {about}\n{}",
            form.replace("{width}", &width.to_string()).replace("{values}", &values)
        )
    }

    fn number(&self, number: i64) -> String {
        let suffix = if i32::try_from(number).is_ok() { "" } else { &self.large_number_suffix };
        format!("{number}{suffix}")
    }
}

fn in_lines(items: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < LINE_WIDTH => line.extend([", ", item]),
            _ => lines.push(item.clone()),
        }
    }
    lines
}
