//! A class's marks: for the terminal, for a spreadsheet, and for each pupil.
//!
//! A mark, work that was not handed in, and work that was not judged never look alike.

pub mod folder;
mod page;

use judge::class::{Marks, Record, Work};
use judge::text::{self, count};

use super::{Detail, Report, columns};
use crate::terminal::{Colour, Style};

/// With more problems than this, the table numbers its columns.
const NAMED_COLUMNS: usize = 3;

const KEY: &str = "A number is a mark in per cent; - means not handed in, and ? means not judged.";

pub fn table(marks: &Marks, style: Style) -> String {
    let is_numbered = marks.problems.len() > NAMED_COLUMNS;
    let numbered = marks.problems.iter().map(|name| text::name(name)).zip(1..);
    let headings = numbered
        .clone()
        .map(|(name, number): (_, usize)| if is_numbered { number.to_string() } else { name });
    let mut rows = vec![row("pupil".into(), headings, "total".into())];
    for record in &marks.records {
        let cells = record.work.iter().map(|work| match work {
            Work::NotHandedIn => "-".to_string(),
            _ => style.paint(colour(work), &mark(work)),
        });
        let total = if record.has_handed_in_nothing() { "-".into() } else { total(record) };
        let late = record.pupil.is_late.then(|| "late".to_string());
        rows.push(
            row(text::name(&record.pupil.name), cells, total).into_iter().chain(late).collect(),
        );
    }
    let mut lines = columns(&rows);
    lines.push(String::new());
    if is_numbered {
        let key: Vec<_> = numbered.map(|(name, number)| format!("{number:>2} {name}")).collect();
        lines.extend(columns(&key.chunks(3).map(<[_]>::to_vec).collect::<Vec<_>>()));
    }
    format!("{}\n{KEY}\n", lines.join("\n"))
}

/// What the teacher must look at: all that was not judged.
pub fn puzzles(marks: &Marks) -> Vec<String> {
    let strays = marks.strays.iter().filter(|stray| stray.may_be_work);
    let mut lines: Vec<_> =
        strays.map(|stray| format!("{}: {}", stray.name.display(), stray.why)).collect();
    for Record { pupil, work, strays } in &marks.records {
        let is_told = |why: &str| {
            strays.iter().any(|it| {
                it.may_be_work && why.starts_with(&format!("{} may be", it.name.display()))
            })
        };
        for (problem, work) in marks.problems.iter().zip(work) {
            if let Work::NotJudged(why, _) = work
                && !is_told(why)
            {
                lines.push(format!(
                    "{}, {problem}: {}",
                    pupil.name,
                    why.lines().next().unwrap_or_default()
                ));
            }
        }
        let has_a_gap = work.is_empty() || work.iter().any(|work| work.per_cent().is_none());
        let open = strays.iter().filter(|stray| stray.may_be_work && has_a_gap);
        lines.extend(
            open.map(|stray| format!("{}, {}: {}", pupil.name, stray.name.display(), stray.why)),
        );
    }
    lines
}

/// What the teacher may want to know, and what costs no marks.
pub fn remarks(marks: &Marks) -> Vec<String> {
    let mut lines = Vec::new();
    let mut list = |label: &str, names: Vec<String>| {
        lines.extend((!names.is_empty()).then(|| format!("{label}: {}", names.join(", "))));
    };
    let names = |is_wanted: fn(&&Record) -> bool| {
        marks.records.iter().filter(is_wanted).map(|it| it.pupil.name.clone()).collect()
    };
    list("Handed in nothing to judge", names(|record| record.has_handed_in_nothing()));
    list("Late", names(|record| record.pupil.is_late));
    for (problem, pupils) in marks.identical() {
        list(
            &format!("Identical files for {problem}"),
            pupils.iter().map(|pupil| pupil.name.clone()).collect(),
        );
    }
    list(
        "Passed over",
        marks
            .strays
            .iter()
            .filter(|it| !it.may_be_work)
            .map(|it| it.name.display().to_string())
            .collect(),
    );
    for record in marks.records.iter().filter(|record| record.total().is_some()) {
        let extras = record.strays.iter().filter(|stray| stray.may_be_work);
        list(
            &format!("Also from {}, and not judged", record.pupil.name),
            extras.map(|it| it.name.display().to_string()).collect(),
        );
    }
    let others = marks
        .records
        .iter()
        .flat_map(|record| &record.strays)
        .filter(|stray| !stray.may_be_work)
        .count();
    lines.extend((others > 0).then(|| {
        format!("Not needed for a mark: {}, which index.html names.", count(others, "other file"))
    }));
    lines
}

/// With the byte-order mark by which Excel knows UTF-8.
fn csv(marks: &Marks) -> String {
    let mut rows =
        vec![row("pupil".into(), marks.problems.iter().map(|it| field(it)), "total".into())];
    for record in &marks.records {
        let total = if record.has_handed_in_nothing() { String::new() } else { total(record) };
        rows.push(row(field(&record.pupil.name), record.work.iter().map(mark), total));
    }
    "\u{feff}".to_string() + &rows.iter().map(|row| row.join(",") + "\r\n").collect::<String>()
}

fn feedback(marks: &Marks, record: &Record) -> String {
    let name = text::name(&record.pupil.name);
    let most = 100 * marks.problems.len();
    let mut parts = vec![match record.total() {
        _ if record.has_handed_in_nothing() => format!("{name}: nothing was handed in\n"),
        Some(total) => format!("{name}: {total} of {most}\n"),
        None => format!(
            "{name}: ? of {most}. Some of your work could not be judged, so your teacher will look at it.\n"
        ),
    }];
    for (problem, work) in marks.problems.iter().zip(&record.work) {
        parts.push(format!("== {}: {}\n{}", text::name(problem), heading(work), account(work)));
    }
    let strays = record
        .strays
        .iter()
        .map(|it| text::name(&format!("{}: {}", it.name.display(), for_the_pupil(&it.why))) + "\n");
    parts.extend(
        (!record.strays.is_empty())
            .then(|| format!("== Files that were not judged\n{}", strays.collect::<String>())),
    );
    parts.join("\n")
}

fn row(first: String, middle: impl Iterator<Item = String>, last: String) -> Vec<String> {
    [first].into_iter().chain(middle).chain([last]).collect()
}

fn mark(work: &Work) -> String {
    match work {
        Work::NotHandedIn => String::new(),
        _ => work.per_cent().map_or("?".into(), |mark| mark.to_string()),
    }
}

fn total(record: &Record) -> String {
    record.total().map_or("?".into(), |total| total.to_string())
}

fn colour(work: &Work) -> Colour {
    match work.per_cent() {
        None => Colour::Cyan,
        Some(0) => Colour::Red,
        Some(100) => Colour::Green,
        Some(_) => Colour::Yellow,
    }
}

fn heading(work: &Work) -> String {
    match work {
        Work::NotHandedIn => "not handed in".to_string(),
        Work::NotJudged(..) => "not judged".to_string(),
        Work::Marked(judgement, shown) => {
            format!("{}%, for {}", judgement.per_cent(), text::name(&shown.name.to_string_lossy()))
        }
    }
}

/// What `check` would have said.
fn account(work: &Work) -> String {
    match work {
        Work::NotHandedIn => String::new(),
        Work::NotJudged(why, _) => {
            for_the_pupil(why).lines().map(|line| text::name(line) + "\n").collect()
        }
        Work::Marked(judgement, _) => {
            Report::new(std::slice::from_ref(judgement), Detail::FirstFailure).text(Style::Plain)
        }
    }
}

/// Without the flag that only the teacher can give.
fn for_the_pupil(why: &str) -> &str {
    why.split("; to settle it").next().unwrap_or(why)
}

/// A spreadsheet takes it as text, even one that splits at semicolons.
fn field(text: &str) -> String {
    let text = text::name(text);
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
