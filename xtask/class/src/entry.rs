//! Puts one pupil's row together from their files, the runs and the placing.

use std::collections::BTreeMap;
use std::sync::Arc;

use programs::NotJudged;
use verdicts::{Outcome, Topic, Verdict};

use crate::candidates::Candidate;
use crate::download::Pupil;
use crate::markbook::{Cell, Content, Doubt, Entry, HandedIn, Kind};
use crate::placing::{self, Facts, Place, Pointer};
use crate::running::{Checked, likely_mark};

/// A file's outcome on each problem that it was checked on.
type Outcomes = BTreeMap<usize, Checked>;

pub fn of(
    pupil: &Pupil,
    candidates: Vec<Candidate>,
    runs: Vec<(Facts, Outcomes)>,
    problems: usize,
) -> Entry {
    let (facts, outcomes): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
    let places: Vec<_> = (0..problems).map(|problem| placing::place(&facts, problem)).collect();
    let explain = |(index, Candidate { mut file, claim }): (usize, Candidate)| {
        let counts = |place: &Place| matches!(place, Place::Programs(its) | Place::Versions(its) if its.contains(&index));
        let is_asked_about =
            |place: &Place| matches!(place, Place::Unplaced(its) if its.contains(&index));
        if file.unused.is_none() && !places.iter().any(counts) {
            let (why, may_be_work) = match (claim.problem(), facts[index].problem()) {
                (_, Some(_)) => ("another file was taken for its problem".into(), false),
                (Some(problem), _) => {
                    (format!("it is named for another problem, {}", problem.name), false)
                }
                (None, None) => (why_it_fits_nothing(&facts[index], &outcomes[index]), true),
            };
            file.set_aside(&why, may_be_work);
        }
        // What is named for a problem, and not asked about, is not the work that is missing.
        if file.unused.is_some() && !places.iter().any(is_asked_about) {
            file.may_be_work &= facts[index].pointer == Pointer::Nowhere;
            // A large class has many pictures, and only those in a question are shown.
            file.content = Content::Other;
        }
        Arc::new(file)
    };
    let files: Vec<_> = candidates.into_iter().enumerate().map(explain).collect();
    let cells =
        places.iter().enumerate().map(|(problem, place)| cell(place, problem, &files, &outcomes));
    Entry { pupil: pupil.clone(), cells: cells.collect(), files }
}

fn why_it_fits_nothing(facts: &Facts, outcomes: &Outcomes) -> String {
    match outcomes.values().next() {
        _ if facts.fits.len() > 1 => "it fits more than one problem".into(),
        Some(Ok(Outcome::Judged(judgement))) if judgement.verdict() == Verdict::CompileError => {
            "it does not compile, and its name does not say what it is for".into()
        }
        Some(Err(why)) => why.to_string(),
        _ => "neither its name nor running it shows which problem it is for".into(),
    }
}

fn cell(place: &Place, problem: usize, all: &[Arc<HandedIn>], outcomes: &[Outcomes]) -> Cell {
    let doubt = |kind, text: String| Some(Arc::new(Doubt { kind, text, pairs: Vec::new() }));
    let files = |indices: &[usize]| indices.iter().map(|&index| Arc::clone(&all[index])).collect();
    let outcome = |index: usize| &outcomes[index][&problem];
    match place {
        Place::NotHandedIn => Cell::default(),
        Place::Programs(indices) => {
            // They earn the same, so one that raises no question will do.
            let mut indices = indices.clone();
            indices.sort_by_key(|&index| outcome(index).is_err());
            Cell { files: files(&indices), ..of_an_outcome(outcome(indices[0]), &all[indices[0]]) }
        }
        Place::Versions(indices) => {
            let describe = |&index: &usize| match likely_mark(outcome(index)) {
                Some(mark) => format!("{} earns {mark}", all[index].name.display()),
                None => format!("{} cannot be judged", all[index].name.display()),
            };
            let text = indices.iter().map(describe).collect::<Vec<_>>().join(", and ") + ".";
            let best = of_an_outcome(outcome(indices[0]), &all[indices[0]]);
            let pairs = best.doubt.as_ref().map(|doubt| doubt.pairs.clone()).unwrap_or_default();
            let doubt = Some(Arc::new(Doubt { kind: Kind::Versions, text, pairs }));
            Cell { files: files(indices), doubt, ..best }
        }
        Place::Unplaced(indices) => {
            let describe = |&index: &usize| {
                let HandedIn { name, unused, .. } = &*all[index];
                format!(
                    "{}: {}",
                    name.display(),
                    unused.as_deref().unwrap_or("it may hold several exercises")
                )
            };
            let text = indices.iter().map(describe).collect::<Vec<_>>().join("; ");
            Cell { files: files(indices), doubt: doubt(Kind::Files, text), ..Cell::default() }
        }
    }
}

fn of_an_outcome(outcome: &Checked, file: &HandedIn) -> Cell {
    let name = file.name.display();
    let (judgement, kind, text, pairs) = match outcome.clone() {
        Ok(Outcome::Judged(judgement)) => {
            return Cell { judgement: Some(judgement.into()), ..Cell::default() };
        }
        Ok(Outcome::Question(question)) if question.topic == Topic::Unreadable => {
            (None, Kind::Files, format!("{name}: {}", question.seen), question.pairs)
        }
        Ok(Outcome::Question(question)) => {
            (question.proposal, Kind::Reading(question.topic), question.seen, question.pairs)
        }
        Err(NotJudged::Unreadable(why)) => {
            (None, Kind::Files, format!("{name}: {why}"), Vec::new())
        }
        Err(why) => (None, Kind::OurFault, format!("{name}: {why}"), Vec::new()),
    };
    let doubt = Some(Arc::new(Doubt { kind, text, pairs }));
    Cell { judgement: judgement.map(Arc::new), doubt, ..Cell::default() }
}
