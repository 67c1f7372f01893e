//! Puts the questions for the teacher into words.

use class::decisions::COLUMNS;
use class::{Answer, Cell, Group, Kind, Markbook, Meaning, Place};
use common::text::{self, count};
use verdicts::Topic;

/// The terminal lists no more questions than this.
const MOST_LISTED: usize = 20;

/// What the question is about, in a few words.
pub fn title(markbook: &Markbook, question: &Group) -> String {
    let (entry, problem) = question.cells[0];
    let about = match question.kind {
        Kind::Files => {
            return format!(
                "{}: files that we cannot place or read",
                text::name(&markbook.entries[entry].pupil.name)
            );
        }
        Kind::Versions => "several versions",
        Kind::Reading(Topic::Words) => "answers in other words",
        Kind::Reading(Topic::Input) => "input in another form",
        Kind::Reading(Topic::Ending) => "a sleep or an exit status at the end",
        Kind::Reading(Topic::OpenCase) => "a crash where the sheet is silent",
        Kind::Reading(Topic::NewInput) => "a new input",
        Kind::Reading(Topic::Source) => "the sheet's own data",
        Kind::Lost => "decisions that have gone from decisions.csv",
        Kind::Changed => "work that has changed",
        _ => "not judged on this machine",
    };
    let pupils = match question.cells.len() {
        1 => text::name(&markbook.entries[entry].pupil.name),
        number => count(number, "pupil"),
    };
    format!("{}: {about} ({pupils})", text::name(&markbook.problems[problem]))
}

/// The one thing that the teacher is asked.
pub fn asked(markbook: &Markbook, question: &Group) -> &'static str {
    let has_a_program = markbook.answers_to(question).len() > 1;
    match question.kind {
        Kind::Reading(Topic::Words) => "Do these replies mean the same as the sheet's answers?",
        Kind::Reading(Topic::Input) => "May the program take its input like this?",
        Kind::Reading(Topic::Ending) => "May the program end like this?",
        Kind::Reading(Topic::OpenCase) => "Does this crash count as a mistake?",
        Kind::Reading(Topic::NewInput) => "Is this input fair, so that these replies are wrong?",
        Kind::Reading(Topic::Source) => "Does this program work its result out?",
        Kind::Changed => "Does the mark for the new files count?",
        Kind::Lost => "Shall we put your decision back?",
        Kind::Versions => "Which version counts?",
        Kind::Files if has_a_program => "Which problem is this work for?",
        Kind::Files => "What does this work earn?",
        _ => "We could not run this work here. Give a mark, or mend the cause and mark again.",
    }
}

/// The mark that an answer gives to a cell.
pub fn mark_from(answer: &Answer, place: Place) -> Option<usize> {
    Some(answer.decisions.get(&place)?.as_ref()?.mark)
}

/// What was seen of one cell.
pub fn seen(cell: &Cell) -> String {
    let changed =
        cell.outdated.iter().map(|old| format!("You gave {} to earlier files.", old.mark));
    let lost = cell.lost.iter().map(ToString::to_string);
    let lines: Vec<_> =
        cell.doubt.iter().map(|it| it.text.clone()).chain(changed).chain(lost).collect();
    lines.join(" ").lines().map(text::name).collect::<Vec<_>>().join(" ")
}

/// How to keep each new input that the teacher has found fair.
pub fn on_fair_inputs(markbook: &Markbook) -> Vec<String> {
    let mut lines = Vec::new();
    for place in markbook.places() {
        let (cell, problem) = (markbook.cell(place), &markbook.problems[place.1]);
        if let Some(doubt) =
            cell.doubt.as_ref().filter(|it| it.kind == Kind::Reading(Topic::NewInput))
            && cell.mark().is_some_and(|mark| mark < 100)
        {
            let input = text::in_one_line(&doubt.pairs[0].input);
            lines.push(format!(
                "To keep the input “{input}” as a case, save its lines as a new .in file in mine/problems/{problem}, and run the command check {problem} --bless."
            ));
        }
    }
    lines.sort();
    lines.dedup();
    lines
}

/// "3 questions are left."
pub fn left(markbook: &Markbook) -> String {
    match markbook.questions().iter().filter(|question| question.is_open).count() {
        0 => "No questions are left.".into(),
        1 => "1 question is left.".into(),
        number => format!("{number} questions are left."),
    }
}

/// A line for each open question. One about files names them, since nothing else does.
pub fn in_brief(markbook: &Markbook) -> Vec<String> {
    let line = |(question, number): (Group, usize)| {
        let open = question.cells.iter();
        let name = |entry: usize| text::name(&markbook.entries[entry].pupil.name);
        let text = match question.kind {
            Kind::Files | Kind::Versions | Kind::OurFault => {
                let mut lines: Vec<_> = open
                    .map(|&it| format!("{}: {}", name(it.0), seen(markbook.cell(it))))
                    .collect();
                lines.dedup();
                lines.join("\n      ")
            }
            _ => title(markbook, &question),
        };
        question.is_open.then(|| format!("{number:>4}. {text}"))
    };
    let mut lines: Vec<_> = markbook.questions().into_iter().zip(1..).filter_map(line).collect();
    if lines.len() > MOST_LISTED {
        lines.splice(MOST_LISTED.., ["      … and more".to_string()]);
    }
    lines
}

/// A row for each `?`. Its first columns are those of `decisions.csv`.
pub fn csv(markbook: &Markbook) -> String {
    let headings = COLUMNS.iter().chain(&["question", "proposal", "file", "text"]);
    let mut rows = vec![headings.map(ToString::to_string).collect::<Vec<_>>()];
    for (question, number) in markbook.questions().iter().zip(1_usize..) {
        let mut answers = markbook.answers_to(question);
        answers.retain(|answer| answer.meaning != Meaning::Dismiss);
        for &place in question.cells.iter().filter(|_| question.is_open) {
            let proposal = answers.iter().find_map(|answer| mark_from(answer, place));
            let (pupil, cell) = (&markbook.entries[place.0].pupil, markbook.cell(place));
            let files: Vec<_> =
                cell.files.iter().map(|file| file.name.display().to_string()).collect();
            let pairs = cell.doubt.iter().flat_map(|doubt| &doubt.pairs);
            let pairs = pairs.map(|pair| {
                format!(" The program says \"{}\" for \"{}\".", pair.said, pair.expected)
            });
            // Copying the row to decisions.csv puts a lost decision back.
            let lost = cell.decision_to_offer();
            let row = [
                &*pupil.name,
                pupil.id().unwrap_or_default(),
                &markbook.problems[place.1],
                &lost.map(|decision| decision.mark.to_string()).unwrap_or_default(),
                lost.map_or("", |decision| &decision.comment),
                &cell.fingerprint(),
                &number.to_string(),
                &proposal.map(|mark| mark.to_string()).unwrap_or_default(),
                &files.join(", "),
                &(seen(cell) + &pairs.collect::<String>().replace('\n', " / ")),
            ];
            rows.push(row.map(String::from).to_vec());
        }
    }
    crate::marks::spreadsheet(&rows)
}
