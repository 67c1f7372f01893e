//! The class as web pages, with no script and no outside request.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use judge::class::{Marks, Record, Work};
use judge::text::{self, count, visible};
use judge::verdict::{Cause, Judgement, Slip, Subject, Verdict};

use super::{account, heading, mark, remarks, total};
use crate::report::{Voice, markup, wording};

const TEMPLATE: &str = include_str!("page.html");

const MISTAKES_SHOWN: usize = 10;

/// A mistake's problem and words, with the rows of the pupils who made it.
type Mistake = ((usize, String), Vec<usize>);

/// Every mark, with the pupil's source and report behind it.
pub fn for_the_teacher(marks: &Marks, puzzles: &[String]) -> String {
    let mistake = |((column, words), rows): &Mistake| {
        let link = |row: &usize| {
            format!(r##"<a href="#w{row}-{column}">{}</a>"##, text(&marks.records[*row].pupil.name))
        };
        let links: Vec<_> = rows.iter().map(link).collect();
        format!(
            "<b>{}, {}.</b> {}<br><small>{}</small>",
            text(&marks.problems[*column]),
            count(rows.len(), "pupil"),
            markup(words),
            links.join(", ")
        )
    };
    let stray = |record: &Record| {
        let files = record
            .strays
            .iter()
            .map(|it| text(&format!("{}, {}: {}", record.pupil.name, it.name.display(), it.why)));
        files.collect::<Vec<_>>()
    };
    let mut parts = vec![
        title("Marks", marks),
        list("To look at", "ul", puzzles.iter().map(|line| text(line))),
        grid(marks),
        list(
            "Worth knowing",
            "ul",
            remarks(marks)
                .iter()
                .filter(|line| !line.contains("index.html"))
                .map(|line| text(line)),
        ),
        list("The commonest mistakes", "ol", mistakes(marks).iter().map(mistake)),
        list("Files that were not judged", "ul", marks.records.iter().flat_map(stray)),
    ];
    for (row, record) in marks.records.iter().enumerate() {
        parts.extend(
            (0..marks.problems.len()).filter_map(|column| detail(marks, record, row, column)),
        );
    }
    TEMPLATE.replace("{{class}}", "teacher").replace("{{body}}", &parts.join("\n"))
}

/// For the projector. It holds no name, and nothing that a pupil wrote.
pub fn for_the_class(marks: &Marks) -> String {
    let mistake = |((column, words), rows): &Mistake| {
        format!(
            "<b>{}, {}.</b><br>{}",
            text(&marks.problems[*column]),
            count(rows.len(), "pupil"),
            markup(words)
        )
    };
    let problem = |(column, name): (usize, &String)| {
        let judged: Vec<_> =
            marks.records.iter().filter_map(|record| record.work[column].judgement()).collect();
        let solved = judged.iter().filter(|it| it.per_cent() == 100).count();
        let all = judged.len();
        let bar = format!(
            r#"<span class="bar"><span style="width: {}%"></span></span>"#,
            100 * solved / all.max(1)
        );
        format!(
            r#"<tr><th scope="row">{}</th><td>{bar}</td><td>{solved} of {all} solved it</td></tr>"#,
            text(name)
        )
    };
    let mistakes = mistakes(marks);
    let rows = marks.problems.iter().enumerate().map(problem).collect::<Vec<_>>();
    let parts = [
        title("How we did", marks),
        if mistakes.is_empty() {
            "<p>No mistakes were found.</p>".into()
        } else {
            list("The commonest mistakes", "ol", mistakes.iter().map(mistake))
        },
        format!("<h2>The problems</h2>\n<table>\n{}\n</table>", rows.join("\n")),
    ];
    TEMPLATE.replace("{{class}}", "projector").replace("{{body}}", &parts.join("\n"))
}

fn title(words: &str, marks: &Marks) -> String {
    format!(
        "<h1>{words} <small>{}, {}</small></h1>",
        count(marks.records.len(), "pupil"),
        count(marks.problems.len(), "problem")
    )
}

/// Nothing, if there are no items.
fn list(heading: &str, tag: &str, items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.map(|item| format!("<li>{item}</li>")).collect();
    if items.is_empty() {
        String::new()
    } else {
        format!("<h2>{heading}</h2>\n<{tag}>\n{}\n</{tag}>", items.join("\n"))
    }
}

fn grid(marks: &Marks) -> String {
    let names: Vec<_> = marks
        .problems
        .iter()
        .map(|name| format!(r#"<th scope="col"><span>{}</span></th>"#, text(name)))
        .collect();
    let mut lines = vec![format!(
        r#"<thead><tr><th scope="col">Pupil</th>{}<th scope="col">Total</th></tr></thead>"#,
        names.concat()
    )];
    for (row, record) in marks.records.iter().enumerate() {
        let cell = |(column, work): (usize, &Work)| {
            let (class, sign) = match (work, work.per_cent()) {
                (Work::NotHandedIn, _) => return r#"<td class="none">–</td>"#.to_string(),
                (_, None) => ("open", ""),
                (_, Some(100)) => ("full", "✓ "),
                (_, Some(0)) => ("zero", "✗ "),
                (_, Some(_)) => ("part", ""),
            };
            format!(
                r##"<td class="{class}"><a href="#w{row}-{column}">{sign}{}</a></td>"##,
                mark(work)
            )
        };
        let cells: String = record.work.iter().enumerate().map(cell).collect();
        let name = text(&record.pupil.name);
        let late = if record.pupil.is_late { " <small>late</small>" } else { "" };
        let total = if record.has_handed_in_nothing() { "–".into() } else { total(record) };
        lines.push(format!(r#"<tr><th scope="row"><bdi>{name}</bdi>{late}</th>{cells}<td class="total">{total}</td></tr>"#));
    }
    let key = "Per cent of what counts. ✓ all of it, ✗ none, – not handed in, ? not judged.";
    format!(
        "<h2>The class</h2>\n<div class=\"grid\"><table>\n{}\n</table></div>\n<p>{key}</p>",
        lines.join("\n")
    )
}

/// The commonest first.
fn mistakes(marks: &Marks) -> Vec<Mistake> {
    let mut made: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (row, record) in marks.records.iter().enumerate() {
        for (column, work) in record.work.iter().enumerate() {
            if let Some(words) = work.judgement().and_then(mistake) {
                made.entry((column, words)).or_default().push(row);
            }
        }
    }
    let mut made: Vec<_> = made.into_iter().collect();
    made.sort_by_key(|(_, rows)| Reverse(rows.len()));
    made.truncate(MISTAKES_SHOWN);
    made
}

/// The pupil's first mistake, in words that others who made it will share, and that
/// quote nothing of the pupil's own.
fn mistake(judgement: &Judgement) -> Option<String> {
    let (row, miss) = judgement.first_failure()?;
    let cause = miss.cause.clone().map(|cause| match cause {
        Cause::Wording { slip: Slip::Spelling(_), .. } => {
            "A word of the answer is misspelt.".into()
        }
        Cause::Prompts(_) => "The program prints prompts.".into(),
        Cause::PrintsNothing { uncalled: Some(_) } => {
            "The program prints nothing, and a function is never called.".into()
        }
        Cause::Stalled { activity, .. } => {
            wording::cause(&Cause::Stalled { activity, place: None }, Voice::Learner)
        }
        cause => wording::cause(&cause, Voice::Learner),
    });
    let hint =
        judgement.rows.iter().find_map(|row| row.failure()?.hint.as_deref()).map(wording::one_line);
    Some(match (cause.or(hint), miss.verdict(), row.subject) {
        (.., Subject::Compiling) => "The program does not compile.".to_string(),
        (Some(words), ..) => words,
        (_, Verdict::WrongAnswer, Subject::Sample | Subject::Case) => {
            format!("A wrong answer on {}.", visible(&row.name))
        }
        (_, Verdict::WrongAnswer, _) => format!("Missed: {}.", visible(&row.name)),
        _ => format!("The program {}.", wording::reason(miss)),
    })
}

/// What a click on a cell opens.
fn detail(marks: &Marks, record: &Record, row: usize, column: usize) -> Option<String> {
    let work = Some(&record.work[column]).filter(|work| !matches!(work, Work::NotHandedIn))?;
    // An element for each line, which the style sheet numbers.
    let lines = work.shown().into_iter().flat_map(|shown| shown.source.lines());
    let source: Vec<_> = lines
        .map(|line| format!("<code>{}</code>", markup(&visible(line.replace('\t', "    ")))))
        .collect();
    let title = format!(
        "{}, {}: {}",
        text(&record.pupil.name),
        text(&marks.problems[column]),
        markup(&heading(work))
    );
    Some(format!(
        r##"<section id="w{row}-{column}"><a href="#back">← Back to the class</a><h2>{title}</h2><div><pre>{}</pre><pre class="source">{}</pre></div></section>"##,
        markup(&account(work)),
        source.join("\n")
    ))
}

fn text(text: &str) -> String {
    markup(&text::name(text))
}
