//! Finds where the marks go, and which columns say whose they are. Headings are in the
//! teacher's language, so a column is known by what it holds.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use problems::names;

use super::Choice;
use crate::csv::{self, Cell, Row, number, text};

pub struct Layout {
    pub marked: Vec<Column>,
    pub identifying: Vec<usize>,
    /// Canvas's row "Points Possible".
    pub maxima: Option<Row>,
}

/// Where marks go.
pub struct Column {
    pub index: usize,
    pub maximum: f64,
    /// `None` for the total.
    pub problem: Option<String>,
    /// For a total that we chose to put in Canvas's only assignment: the problem that its title names.
    pub titled_for: Option<String>,
}

/// Moodle's import reads nothing before the grade but the id. After the maximum it needs
/// the time at which the grade was last changed, and would store any comment.
pub fn of_moodle(headings: &[Cell], rows: &[Row]) -> Result<Layout> {
    ensure!(
        csv::column(headings, "Scale").is_none(),
        "its assignment is graded on a scale, and we can give only points"
    );
    let named = csv::column(headings, "Grade").zip(csv::column(headings, "Maximum Grade"));
    let (index, maximum_at) = match (named, &grades_and_maxima(headings.len(), rows)[..]) {
        (Some(pair), _) | (None, &[pair]) => pair,
        (None, []) => {
            bail!("no column has the same maximum grade for everyone, after a column for the grade")
        }
        (None, _) => bail!(
            "more than one column could be the grade; call it and the next Grade and Maximum Grade"
        ),
    };
    let maximum = common_maximum(rows, maximum_at).with_context(|| {
        format!("its column {:?} is not the same number for everyone", text(headings, maximum_at))
    })?;
    // The first of these is the submission's time, and the second is the grade's.
    let times = (maximum_at + 1..headings.len()).filter(|&at| holds_times(headings, rows, at));
    Ok(Layout {
        marked: vec![Column { index, maximum, problem: None, titled_for: None }],
        identifying: (0..=maximum_at).chain(times.take(2)).collect(),
        maxima: None,
    })
}

/// The grade is just before the maximum, which is the same number for everyone.
fn grades_and_maxima(width: usize, rows: &[Row]) -> Vec<(usize, usize)> {
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for at in 1..width {
        let mut grades = rows.iter().map(|row| text(row, at - 1));
        let holds_grades = grades.all(|grade| grade.is_empty() || number(grade).is_some());
        if holds_grades && common_maximum(rows, at).is_some() {
            // Where everyone has the same grade already, that looked like a maximum too.
            pairs.retain(|&(_, maximum)| maximum != at - 1);
            pairs.push((at - 1, at));
        }
    }
    pairs
}

fn common_maximum(rows: &[Row], column: usize) -> Option<f64> {
    let first = number(text(&rows[0], column)).filter(|maximum| *maximum > 0.0);
    first.filter(|_| rows.iter().all(|row| number(text(row, column)) == first))
}

/// Moodle writes a date with its time of day, or `-` for never.
fn holds_times(headings: &[Cell], rows: &[Row], column: usize) -> bool {
    let is_a_time = |cell: &str| {
        let digits = cell.chars().filter(|symbol| symbol.is_numeric()).count();
        cell == "-" || (digits >= 7 && cell.chars().count() < 60)
    };
    text(headings, column).starts_with("Last modified")
        || rows.iter().all(|row| is_a_time(text(row, column)))
}

/// Canvas knows a row by the columns up to `Section`. Notes and the assignments follow.
pub fn of_canvas(
    headings: &[Cell],
    pupils: &[Row],
    others: Vec<Row>,
    choice: &Choice,
) -> Result<Layout> {
    let all: Vec<_> =
        (0..headings.len()).filter(|&at| title(text(headings, at)).is_some()).collect();
    let problem_of = |index: usize| {
        let title = title(text(headings, index))?.replace('/', " ");
        Some(names::within(choice.problems, Path::new(&title))?.name.clone())
    };
    let (mut chosen, mut titled_for) = (Vec::new(), None);
    if let Some(words) = choice.heading {
        chosen.extend(named_by(words, &all, headings).map(|index| (index, None)));
    } else if let [only] = all[..] {
        titled_for = problem_of(only);
        ensure!(
            titled_for.is_some() || pupils.iter().all(|row| number(text(row, only)).is_none()),
            "its only assignment, {:?}, holds marks already and may be another one. If it is the right one, say so with --column",
            text(headings, only)
        );
        chosen.push((only, None));
    } else {
        chosen.extend(all.iter().filter_map(|&index| Some((index, Some(problem_of(index)?)))));
    }

    let is_twice = |name: &Option<String>| chosen.iter().filter(|it| it.1 == *name).count() > 1;
    if chosen.is_empty() || chosen.iter().any(|(_, problem)| is_twice(problem)) {
        let titles: Vec<_> = all.iter().map(|&at| format!("{:?}", text(headings, at))).collect();
        bail!(
            "say with --column which one of its assignments is meant, by whole words of its heading: {}",
            titles.join(", ")
        );
    }
    let maximum_in = |row: &Row, index| number(text(row, index)).filter(|it| *it > 0.0);
    let maxima = others.into_iter().find(|row| maximum_in(row, chosen[0].0).is_some());
    let mut marked = Vec::new();
    for (index, problem) in chosen {
        let maximum = maxima.as_ref().and_then(|row| maximum_in(row, index));
        let maximum = maximum.with_context(|| {
            format!("no row of Points Possible gives a maximum for {:?}", text(headings, index))
        })?;
        marked.push(Column { index, maximum, problem, titled_for: titled_for.clone() });
    }
    let end = csv::column(headings, "Section").map_or(all[0], |section| all[0].min(section + 1));
    Ok(Layout { marked, identifying: (0..end).collect(), maxima })
}

/// The one assignment that has just this title or, failing that, these whole words in its heading.
fn named_by(wanted: &str, assignments: &[usize], headings: &[Cell]) -> Option<usize> {
    let wanted = spaced_words(wanted);
    let (mut exact, mut partial) = (Vec::new(), Vec::new());
    for &index in assignments {
        let heading = text(headings, index);
        if title(heading).is_some_and(|title| spaced_words(title) == wanted) {
            exact.push(index);
        } else if spaced_words(heading).contains(&wanted) {
            partial.push(index);
        }
    }
    match (&exact[..], &partial[..]) {
        (&[only], _) | ([], &[only]) => Some(only),
        _ => None,
    }
}

/// In lower case, with a space before and after each word. A number such as 1.2 is one word.
fn spaced_words(text: &str) -> String {
    let words = text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '.');
    let words: Vec<_> = words.map(|it| it.trim_matches('.')).filter(|it| !it.is_empty()).collect();
    format!(" {} ", words.join(" ").to_lowercase())
}

/// The title in Canvas's `Title (ID)`.
pub fn title(heading: &str) -> Option<&str> {
    let (title, id) = heading.trim().strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some(title.trim())
}
