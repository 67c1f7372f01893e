//! What the teacher is asked, and the marks that follow from each answer.

use std::collections::BTreeMap;
use std::path::PathBuf;

use answers::tokens;
use verdicts::{Judgement, Pair, Topic};

use crate::markbook::{Decision, Markbook, Place};

/// What the pupil is told of a problem for which none of their files counts.
pub const DISMISSED: &str = "Nothing that you handed in is for this problem.";

/// What we could not tell about one cell.
pub struct Doubt {
    pub kind: Kind,
    /// What was seen, in a sentence or two.
    pub text: String,
    pub pairs: Vec<Pair>,
    /// The ways in which it can come out. Those of a reading are yes and then no.
    pub ways: Vec<Way>,
    /// Programs that say the same have the same.
    likeness: u64,
}

/// How one of a cell's files does if it counts.
#[derive(Clone)]
pub struct Way {
    pub file: PathBuf,
    pub judgement: Judgement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The program runs, and only a person can tell whether it is right.
    Reading(Topic),
    /// This machine, or the problem's own files, kept it from being judged.
    OurFault,
    /// The files are not those that the teacher decided on.
    Changed,
    Versions,
    /// We cannot place or read the pupil's files.
    Files,
    /// The teacher's decision has gone from `decisions.csv`.
    Lost,
}

/// One question, with the cells that one answer settles.
pub struct Group {
    pub kind: Kind,
    /// Those that are still open or, once none is, all of them.
    pub cells: Vec<Place>,
    pub is_open: bool,
}

/// One thing that the teacher can say to a question.
pub struct Answer {
    pub meaning: Meaning,
    /// What it decides, for the cells that it is about. `None` takes a decision back.
    pub decisions: BTreeMap<Place, Option<Decision>>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Meaning {
    Yes,
    No,
    /// This file counts for the problem with this index.
    Counts(PathBuf, usize),
    /// None of the files is for any of the problems.
    Dismiss,
}

impl Doubt {
    pub fn new(kind: Kind, text: String, pairs: Vec<Pair>, ways: Vec<Way>) -> Self {
        let said = |pair: &Pair| (pair.expected.clone(), pair.said.to_lowercase());
        let mut replies: Vec<_> = pairs.iter().map(said).collect();
        for (_, said) in replies.iter_mut().filter(|(_, said)| !tokens::plain(said).is_empty()) {
            *said =
                said.trim_end_matches(['.', '!']).split_whitespace().collect::<Vec<_>>().join(" ");
        }
        // What else a program says makes no difference to a question about its input or its end.
        let rows = ways.iter().take(1).flat_map(|way| &way.judgement.rows);
        let mut doubts = rows.filter_map(|row| row.result.as_ref().ok()?.doubt.as_ref());
        let is_about_words = doubts.any(|doubt| doubt.topic == Topic::Words);
        let likeness = files::fingerprint((&text, is_about_words.then_some(replies)));
        Self { kind, text, pairs, ways, likeness }
    }
}

impl Markbook {
    /// Those that are answered are here too, so that a decision renumbers none of them.
    pub fn questions(&self) -> Vec<Group> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for place @ (row, column) in self.places() {
            let cell = self.cell(place);
            let Some(kind) = cell.doubt_kind() else { continue };
            let (column, row, likeness) = match (kind, &cell.doubt) {
                (Kind::Files, _) => (0, row, 0),
                (Kind::OurFault, _) => (column, 0, 0),
                (Kind::Reading(topic), Some(doubt)) if topic != Topic::Source => {
                    (column, 0, doubt.likeness)
                }
                _ => (column, row, 0),
            };
            groups.entry((kind, column, row, likeness)).or_default().push(place);
        }
        let mut questions = Vec::new();
        for ((kind, ..), mut cells) in groups {
            let is_open = cells.iter().any(|&place| self.cell(place).is_open());
            cells.retain(|&place| !is_open || self.cell(place).is_open());
            questions.push(Group { kind, cells, is_open });
        }
        questions
    }

    /// The first is the one that we propose. With none, the teacher must type the marks.
    pub fn answers_to(&self, question: &Group) -> Vec<Answer> {
        let mut answers = Vec::new();
        if matches!(question.kind, Kind::Files | Kind::Versions) {
            for &place in &question.cells {
                let ways = self.cell(place).doubt.iter().flat_map(|doubt| &doubt.ways);
                answers.extend(ways.map(|way| self.counting(way, place, question)));
            }
            answers.sort_by_key(|answer| {
                std::cmp::Reverse(answer.decisions.values().flatten().map(|it| it.mark).max())
            });
        } else if question.kind != Kind::OurFault {
            answers.extend(self.yes_or_no(Meaning::Yes, question));
            answers.extend(self.yes_or_no(Meaning::No, question));
        }
        if question.kind == Kind::Files {
            let dismissed = |&place| (place, Some(Decision::new(0, DISMISSED)));
            let decisions = question.cells.iter().map(dismissed).collect();
            answers.push(Answer { meaning: Meaning::Dismiss, decisions });
        }
        answers
    }

    /// `None` if this answer leads to no mark that we know.
    fn yes_or_no(&self, meaning: Meaning, question: &Group) -> Option<Answer> {
        let is_yes = meaning == Meaning::Yes;
        let giving = |mark| Some(Decision::new(mark, ""));
        let mut decisions = BTreeMap::new();
        for &place in &question.cells {
            let cell = self.cell(place);
            let decision = match (&cell.lost, &cell.doubt) {
                (Some(lost), _) if is_yes => lost.confirmed.clone(),
                (Some(lost), _) => lost.in_the_file.clone(),
                (None, Some(doubt)) if is_yes => giving(doubt.ways.first()?.judgement.per_cent()),
                (None, Some(doubt)) => giving(doubt.ways.get(1)?.judgement.per_cent()),
                (None, None) if is_yes => giving(cell.proposal().unwrap_or(0)),
                (None, None) => giving(cell.outdated.as_ref()?.mark),
            };
            decisions.insert(place, decision);
        }
        Some(Answer { meaning, decisions })
    }

    /// A file that is for one problem is for no other, which may leave nothing for those.
    fn counting(&self, way: &Way, place: Place, question: &Group) -> Answer {
        let mut decisions = BTreeMap::new();
        for &other in &question.cells {
            let files = &self.cell(other).files;
            if files.iter().all(|file| file.name == way.file && file.unused.is_some()) {
                decisions.insert(other, Some(Decision::new(0, DISMISSED)));
            }
        }
        decisions.insert(place, Some(Decision::new(way.judgement.per_cent(), "")));
        Answer { meaning: Meaning::Counts(way.file.clone(), place.1), decisions }
    }
}
