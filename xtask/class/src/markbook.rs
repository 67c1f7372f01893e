//! A class's marks. Each cell holds the automatic mark, the question and the teacher's
//! decision together, and every report asks the cell, so that none can miss a decision.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use programs::Attempt;
use serde::{Deserialize, Serialize};
use sha1_smol::Sha1;
use verdicts::Judgement;

use crate::download::{Pupil, Stray};
use crate::question::{Doubt, Kind, Way};

/// Every selection of so many files is tried against a decision's fingerprint.
const MOST_OTHER_FILES: usize = 8;

/// The index of an entry, and that of a problem.
pub type Place = (usize, usize);

/// It is cheap to clone.
#[derive(Clone, Default)]
pub struct Markbook {
    /// The assignment, in learning order.
    pub problems: Vec<String>,
    /// One for each problem.
    pub tasks: Arc<[Task]>,
    pub entries: Vec<Entry>,
    /// What is no pupil's, and why.
    pub strays: Vec<Stray>,
    /// The problems that we took from files' names, though fewer than half the class did them.
    pub doubtful_problems: Vec<String>,
    /// The problems that were marked without their hidden cases, which a kit lacks.
    pub incomplete_problems: Vec<String>,
    /// What is wrong with a problem's model answer, a sentence each.
    pub warnings: Vec<String>,
}

/// What the pupils were asked to do.
pub struct Task {
    /// Markdown.
    pub statement: String,
    pub example_input: String,
}

/// One pupil's row.
#[derive(Clone)]
pub struct Entry {
    pub pupil: Pupil,
    /// One for each problem.
    pub cells: Vec<Cell>,
    /// All that the pupil handed in.
    pub files: Vec<Arc<HandedIn>>,
}

#[derive(Clone, Default)]
pub struct Cell {
    /// The files that the mark rests on. There are none if nothing was handed in.
    pub files: Vec<Arc<HandedIn>>,
    /// How the first of them did or, with a doubt, how we propose to count it.
    pub judgement: Option<Arc<Judgement>>,
    pub doubt: Option<Arc<Doubt>>,
    pub decision: Option<Decision>,
    /// A decision on files that have changed since. It is a question again.
    pub outdated: Option<Decision>,
    pub lost: Option<Lost>,
}

/// What the review saved, where `decisions.csv` no longer has it. It is a question again.
#[derive(Clone)]
pub struct Lost {
    /// `None` if the teacher took a decision back.
    pub confirmed: Option<Decision>,
    pub in_the_file: Option<Decision>,
}

/// A program with its helpers, or any other file.
pub struct HandedIn {
    pub name: PathBuf,
    pub content: Content,
    /// Why it counts for no problem, if it does not.
    pub unused: Option<String>,
    /// Whether it is work, or might be.
    pub may_be_work: bool,
    /// When it was last changed, if we know.
    pub saved: Option<SystemTime>,
    /// The SHA-1 of each of its files, as they were handed in.
    digests: Vec<String>,
}

pub enum Content {
    Program(Attempt),
    Text(String),
    /// There is a copy of it at this place below the output folder.
    Stored {
        link: String,
        is_a_picture: bool,
    },
    /// It is a link, or too large.
    Unread,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Decision {
    /// In per cent.
    pub mark: usize,
    pub comment: String,
}

impl Markbook {
    pub fn cell(&self, (entry, problem): Place) -> &Cell {
        &self.entries[entry].cells[problem]
    }

    /// Every cell's, row by row.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let problems = self.problems.len();
        (0..self.entries.len()).flat_map(move |row| (0..problems).map(move |column| (row, column)))
    }

    /// Each problem with the pupils who handed in the same file for it.
    pub fn identical(&self) -> Vec<(&str, Vec<&Pupil>)> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for entry in &self.entries {
            for (column, cell) in entry.cells.iter().enumerate() {
                if cell.judgement.is_some()
                    && let Some(source) = cell.files.first().and_then(|file| file.source())
                {
                    let source = source.replace('\r', "").trim().to_string();
                    groups.entry((column, source)).or_default().push(&entry.pupil);
                }
            }
        }
        let groups = groups.into_iter().filter(|(_, pupils)| pupils.len() > 1);
        groups.map(|((column, _), pupils)| (self.problems[column].as_str(), pupils)).collect()
    }
}

impl Entry {
    /// The sum of the per cents. `None` while any question about this pupil is open.
    pub fn total(&self) -> Option<usize> {
        if self.cells.is_empty() && self.files.iter().any(|file| file.may_be_work) {
            return None;
        }
        self.cells.iter().map(Cell::mark).sum()
    }

    pub fn has_handed_in_nothing(&self) -> bool {
        self.total().is_some() && self.cells.iter().all(Cell::is_empty)
    }
}

impl Cell {
    /// What it adds to a total. `None` while it is an open question.
    pub fn mark(&self) -> Option<usize> {
        match &self.decision {
            Some(decision) => Some(decision.mark),
            None if self.is_open() => None,
            None => Some(self.proposal().unwrap_or(0)),
        }
    }

    /// The mark that running the program gives, whether or not we are sure of it.
    pub fn proposal(&self) -> Option<usize> {
        self.judgement.as_ref().map(|judgement| judgement.per_cent())
    }

    /// The judgement that the teacher's answer has led to, or else the first.
    pub fn judgement_that_counts(&self) -> Option<&Judgement> {
        self.chosen_way().map(|way| &way.judgement).or(self.judgement.as_deref())
    }

    pub fn chosen_way(&self) -> Option<&Way> {
        let mut ways = self.doubt.iter().flat_map(|doubt| &doubt.ways);
        ways.find(|way| Some(way.judgement.per_cent()) == self.mark())
    }

    pub fn is_open(&self) -> bool {
        self.decision.is_none() && self.doubt_kind().is_some()
    }

    /// Whether nothing was handed in, and the teacher has given no mark.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.decision.is_none() && !self.is_open()
    }

    pub fn doubt_kind(&self) -> Option<Kind> {
        let changed = self.outdated.as_ref().map(|_| Kind::Changed);
        let lost = self.lost.as_ref().map(|_| Kind::Lost);
        lost.or(self.doubt.as_ref().map(|doubt| doubt.kind)).or(changed)
    }

    /// The decision that stands or, if it was lost, the one to put back.
    pub fn decision_to_offer(&self) -> Option<&Decision> {
        self.decision.as_ref().or(self.lost.as_ref().and_then(|lost| lost.confirmed.as_ref()))
    }

    /// Whether the fingerprint is that of its files with some more of the pupil's. The teacher
    /// has then decided on this very work, while we could not yet tell it from the rest.
    pub(crate) fn was_decided_among(&self, all: &[Arc<HandedIn>], fingerprint: &str) -> bool {
        let is_another = |file: &&Arc<HandedIn>| !self.files.iter().any(|it| Arc::ptr_eq(it, file));
        let mut selections = vec![self.files.clone()];
        for other in all.iter().filter(is_another).take(MOST_OTHER_FILES) {
            let with_it =
                selections.iter().map(|files| [files, std::slice::from_ref(other)].concat());
            selections.extend(with_it.collect::<Vec<_>>());
        }
        selections
            .into_iter()
            .any(|files| Self { files, ..Self::default() }.fingerprint() == fingerprint)
    }

    /// Stands for the contents of its files, whatever they are called. Decisions are
    /// stored with this, so the way that it is worked out must never change.
    pub fn fingerprint(&self) -> String {
        let mut digests: Vec<_> =
            self.files.iter().flat_map(|file| &file.digests).cloned().collect();
        digests.sort_unstable();
        digests.dedup();
        // The letter keeps a spreadsheet from taking it for a number.
        format!("w{}", &Sha1::from(digests.concat()).digest().to_string()[..16])
    }
}

impl HandedIn {
    pub(super) fn new(
        name: &Path,
        files: impl IntoIterator<Item = Vec<u8>>,
        content: Content,
    ) -> Self {
        let digests =
            files.into_iter().map(|bytes| Sha1::from(bytes).digest().to_string()).collect();
        Self { name: name.into(), content, unused: None, may_be_work: true, saved: None, digests }
    }

    pub(super) fn set_aside(&mut self, why: &str, may_be_work: bool) {
        (self.unused, self.may_be_work) = (Some(why.to_string()), may_be_work);
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        if let Content::Program(attempt) = &self.content { Some(attempt) } else { None }
    }

    pub fn link(&self) -> Option<&str> {
        if let Content::Stored { link, .. } = &self.content { Some(link) } else { None }
    }

    pub fn source(&self) -> Option<String> {
        self.attempt().map(Attempt::text)
    }
}

impl Decision {
    pub fn new(mark: usize, comment: &str) -> Self {
        let lines: Vec<_> = comment.trim().lines().map(common::text::name).collect();
        Self { mark, comment: lines.join("\n") }
    }

    /// Reads a mark as a teacher types it, such as `85` or `85%`.
    pub fn parse_mark(text: &str) -> Option<usize> {
        let number = text.trim().trim_end_matches('%').trim_end();
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        let mark = whole.parse().ok()?;
        (mark <= 100 && fraction.chars().all(|digit| digit == '0')).then_some(mark)
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.comment.as_str() {
            "" => write!(f, "{}", self.mark),
            comment => write!(f, "{} with the comment “{}”", self.mark, comment.replace('\n', " ")),
        }
    }
}

impl fmt::Display for Lost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.confirmed {
            Some(decision) => write!(f, "In the review you gave {decision}, ")?,
            None => write!(f, "In the review you took your decision back, ")?,
        }
        match &self.in_the_file {
            Some(decision) => write!(f, "but decisions.csv now has {decision}."),
            None => write!(f, "but decisions.csv now has no mark."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decision_stands_when_we_learn_which_of_its_files_is_the_work() {
        let all = ["1", "2", "3"]
            .map(|it| Arc::new(HandedIn::new(Path::new(it), [it.into()], Content::Unread)));
        let cell = |indices: &[usize]| Cell {
            files: indices.iter().map(|&it| all[it].clone()).collect(),
            ..Cell::default()
        };
        let earlier = cell(&[0, 2]).fingerprint();
        assert!(cell(&[2]).was_decided_among(&all, &earlier));
        assert!(!cell(&[1]).was_decided_among(&all, &earlier));
        assert!(!cell(&[2]).was_decided_among(&all[1..], &earlier));
    }

    #[test]
    fn a_fingerprint_is_the_same_in_every_release() {
        let file = |name: &str, text: &str| {
            Arc::new(HandedIn::new(Path::new(name), [text.into()], Content::Unread))
        };
        let of = |files| Cell { files, ..Cell::default() }.fingerprint();
        assert_eq!(of(Vec::new()), "wda39a3ee5e6b4b0d");
        assert_eq!(of(vec![file("a.py", "abc")]), "w9ef2bdeea2b1bae7");
        assert_eq!(
            of(vec![file("a", "1"), file("b", "2")]),
            of(vec![file("c", "2"), file("d", "1")])
        );
    }
}
