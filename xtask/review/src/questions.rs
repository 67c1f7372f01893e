//! Puts the questions for the teacher into words.

use class::decisions::COLUMNS;
use class::{Cell, Group, Kind, Markbook};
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
        Kind::Versions => return "Several versions of one problem".into(),
        Kind::Reading(Topic::Words) => "answers in other words",
        Kind::Reading(Topic::Input) => "input in another form",
        Kind::Reading(Topic::Ending) => "a sleep or an exit status at the end",
        Kind::Reading(Topic::OpenCase) => "a crash where the sheet is silent",
        Kind::Reading(Topic::Source) => "the sheet's own data",
        Kind::Lost => "decisions that have gone from decisions.csv",
        Kind::Changed => "work that has changed",
        _ => "not judged on this machine",
    };
    format!("{}: {about}", text::name(&markbook.problems[problem]))
}

/// What we could not tell, and what we propose.
pub fn sentence(kind: Kind) -> &'static str {
    match kind {
        Kind::Reading(Topic::Words) => {
            "We cannot tell whether these programs' words mean the same as the sheet's. The proposed mark assumes that they do."
        }
        Kind::Reading(Topic::Input) => {
            "These programs want their input in another form, and we cannot tell whether you allow that. The proposed mark assumes that you do."
        }
        Kind::Reading(Topic::Ending) => {
            "These programs answer, and then sleep or end with a status other than 0. We cannot tell whether you allow that. The proposed mark assumes that you do."
        }
        Kind::Reading(Topic::OpenCase) => {
            "These programs crash on an input that the sheet gives no answer for, and we cannot tell whether you count that. The proposed mark counts it."
        }
        Kind::Reading(Topic::Source) => {
            "These programs show the right result for the sheet's data, and only their source can show that they work it out. The proposed mark assumes that they do."
        }
        Kind::Changed => {
            "These files have changed since you decided on them. The proposed mark is for the new files."
        }
        Kind::Lost => {
            "A spreadsheet may have saved an older copy of decisions.csv over what you decided here. The proposed marks put your decisions back."
        }
        Kind::Versions => {
            "These pupils handed in versions that earn different marks, and we cannot tell which one counts. The proposed mark is that of the best."
        }
        Kind::Files => {
            "We cannot tell what these files earn. Look at them, and give a mark for each problem."
        }
        _ => {
            "We could not run these programs here, through no fault of the pupils. Give a mark, or mend the cause and mark again."
        }
    }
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

/// "3 questions are left."
pub fn left(markbook: &Markbook) -> String {
    match markbook.questions().iter().filter(|question| markbook.is_open(question)).count() {
        0 => "No questions are left.".into(),
        1 => "1 question is left.".into(),
        number => format!("{number} questions are left."),
    }
}

/// A line for each open question. One about files names them, since nothing else does.
pub fn in_brief(markbook: &Markbook) -> Vec<String> {
    let line = |(question, number): (Group, usize)| {
        let open = question.cells.iter().filter(|&&place| markbook.cell(place).is_open());
        let name = |entry: usize| text::name(&markbook.entries[entry].pupil.name);
        let text = match question.kind {
            Kind::Files | Kind::Versions | Kind::OurFault => {
                let mut lines: Vec<_> = open
                    .map(|&it| format!("{}: {}", name(it.0), seen(markbook.cell(it))))
                    .collect();
                lines.dedup();
                lines.join("\n      ")
            }
            _ => format!("{} ({})", title(markbook, &question), count(open.count(), "pupil")),
        };
        markbook.is_open(&question).then(|| format!("{number:>4}. {text}"))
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
        for &place in question.cells.iter().filter(|&&place| markbook.cell(place).is_open()) {
            let (pupil, cell) = (&markbook.entries[place.0].pupil, markbook.cell(place));
            let files: Vec<_> =
                cell.files.iter().map(|file| file.name.display().to_string()).collect();
            let pairs = cell.doubt.iter().flat_map(|doubt| &doubt.pairs);
            let pairs =
                pairs.map(|pair| format!(" It says \"{}\" for \"{}\".", pair.said, pair.expected));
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
                &cell.proposal().map(|mark| mark.to_string()).unwrap_or_default(),
                &files.join(", "),
                &(seen(cell) + &pairs.collect::<String>().replace('\n', " / ")),
            ];
            rows.push(row.map(String::from).to_vec());
        }
    }
    crate::marks::spreadsheet(&rows)
}
