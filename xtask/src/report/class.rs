//! A class's marks: for the terminal, for a spreadsheet, and for each pupil.

pub mod folder;
mod page;

use super::{Detail, Report, columns};
use crate::files;
use crate::terminal::{Colour, Style, visible};
use judge::check::marking::{Marks, Record, Work};
use judge::check::verdict::Judgement;

/// With more problems than this, the table numbers its columns.
const NAMED_COLUMNS: usize = 3;

/// Marks, to be put into words.
pub struct ClassReport(pub Marks);

impl std::ops::Deref for ClassReport {
    type Target = Marks;

    fn deref(&self) -> &Marks {
        &self.0
    }
}

impl ClassReport {
    pub fn table(&self, style: Style) -> String {
        let is_numbered = self.problems.len() > NAMED_COLUMNS;
        let numbered = self.problems.iter().zip(1..);
        let headings =
            numbered.clone().map(
                |(name, number): (_, usize)| {
                    if is_numbered { number.to_string() } else { name.clone() }
                },
            );
        let mut rows = vec![row("pupil".into(), headings, "total".into())];
        for record in &self.pupils {
            let cells = record.work.iter().map(|work| match work {
                Work::NotHandedIn => "-".to_string(),
                _ => style.paint(colour(work), &mark(work)),
            });
            rows.push(row(visible(&record.pupil), cells, record.total().to_string()));
        }
        let mut lines = columns(&rows);
        if is_numbered {
            let key: Vec<_> =
                numbered.map(|(name, number)| format!("{number:>2} {name}")).collect();
            lines.push(String::new());
            lines.extend(columns(&key.chunks(3).map(<[_]>::to_vec).collect::<Vec<_>>()));
        }
        lines.join("\n") + "\n"
    }

    /// With the byte-order mark by which Excel knows UTF-8.
    fn csv(&self) -> String {
        let mut rows = vec![row("pupil".into(), self.problems.iter().cloned(), "total".into())];
        for record in &self.pupils {
            rows.push(row(
                field(&record.pupil),
                record.work.iter().map(mark),
                record.total().to_string(),
            ));
        }
        "\u{feff}".to_string() + &rows.iter().map(|row| row.join(",") + "\r\n").collect::<String>()
    }

    fn feedback(&self, record: &Record) -> String {
        let mut text = format!(
            "{}: {} of {}\n",
            visible(&record.pupil),
            record.total(),
            100 * self.problems.len()
        );
        for (problem, work) in self.problems.iter().zip(&record.work) {
            text = format!("{text}\n== {problem}: {}\n{}", heading(work), account(work));
        }
        text
    }
}

fn row(first: String, middle: impl Iterator<Item = String>, last: String) -> Vec<String> {
    [first].into_iter().chain(middle).chain([last]).collect()
}

fn mark(work: &Work) -> String {
    match work {
        Work::NotHandedIn => String::new(),
        Work::Ambiguous | Work::Unmarked(..) => "?".to_string(),
        Work::Marked(_, judgement) => judgement.per_cent().to_string(),
    }
}

fn colour(work: &Work) -> Colour {
    match work.judgement().map(Judgement::per_cent) {
        None => Colour::Bold,
        Some(0) => Colour::Red,
        Some(100) => Colour::Green,
        Some(_) => Colour::Yellow,
    }
}

fn heading(work: &Work) -> String {
    match work {
        Work::NotHandedIn => "not handed in".to_string(),
        Work::Ambiguous => "not marked, since more than one file could be meant".to_string(),
        Work::Unmarked(file, _) => format!("{} could not be marked", visible(files::name(file))),
        Work::Marked(file, judgement) => {
            format!("{}%, for {}", judgement.per_cent(), visible(files::name(file)))
        }
    }
}

/// What `check` would have said.
fn account(work: &Work) -> String {
    match work {
        Work::NotHandedIn | Work::Ambiguous => String::new(),
        Work::Unmarked(_, why) => why.lines().map(|line| visible(line) + "\n").collect(),
        Work::Marked(_, judgement) => Report {
            judgements: std::slice::from_ref(judgement),
            detail: Detail::FirstFailure,
            rerun: &|_, _| None,
        }
        .text(Style::Plain),
    }
}

/// A spreadsheet takes it as text, even one that splits at semicolons.
fn field(text: &str) -> String {
    let text = visible(text);
    let is_a_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_a_formula { format!("'{text}") } else { text };
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_never_a_formula_or_two_fields() {
        let names = ["Zoë", "=1+1", " @x", "-", "Lee, \"Al\"", "a;=1", "a\n=1"];
        let fields = ["Zoë", "'=1+1", "' @x", "'-", "\"Lee, \"\"Al\"\"\"", "\"a;=1\"", "a\\n=1"];
        assert_eq!(names.map(super::field), fields);
    }
}
