//! Puts one pupil's row together from their files, the runs and the placing.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use programs::NotJudged;
use verdicts::{Outcome, Question, Reach, Topic, Verdict};

use crate::candidates::Candidate;
use crate::download::Pupil;
use crate::markbook::{Cell, Entry, HandedIn};
use crate::placing::{self, Facts, Place, Pointer};
use crate::question::{Doubt, Kind, Way};
use crate::running::Checked;
use crate::versions;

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
    let files = |indices: &[usize]| indices.iter().map(|&index| Arc::clone(&all[index])).collect();
    let outcome = |index: usize| &outcomes[index][&problem];
    let way = |&index: &usize| {
        let judgement = outcomes[index].get(&problem)?.as_ref().ok()?.likely()?.clone();
        Some(Way { file: all[index].name.clone(), judgement })
    };
    // A way's mark takes any question about its file for a yes, so the teacher must see that too.
    let choice_among = |ways: Vec<Way>, kind, mut text: String| {
        let mut pairs = Vec::new();
        for (file, outcomes) in all.iter().zip(outcomes) {
            if let Some(Ok(Outcome::Question(question))) = outcomes.get(&problem)
                && ways.iter().any(|way| way.file == file.name)
            {
                let name = file.name.display();
                text = format!("{text} The mark of {name} is in doubt too. {}", question.seen);
                pairs.extend(question.pairs.clone());
            }
        }
        Some(Arc::new(Doubt::new(kind, text, pairs, ways)))
    };
    match place {
        Place::NotHandedIn => Cell::default(),
        Place::Programs(indices) => {
            // They earn the same, so one that raises no question will do.
            let mut indices = indices.clone();
            indices.sort_by_key(|&index| !matches!(outcome(index), Ok(Outcome::Judged(_))));
            Cell { files: files(&indices), ..of_an_outcome(outcome(indices[0]), &all[indices[0]]) }
        }
        Place::Versions(indices) => {
            let best = of_an_outcome(outcome(indices[0]), &all[indices[0]]);
            let files: Vec<_> = files(indices);
            let ways: Vec<_> = indices.iter().filter_map(way).collect();
            let text = versions::compared(&files, &ways);
            Cell { files, doubt: choice_among(ways, Kind::Versions, text), ..best }
        }
        Place::Unplaced(indices) => {
            let describe = |&index: &usize| {
                let why = all[index].unused.as_deref();
                let why =
                    why.unwrap_or("it counts for another problem, but may be for this one too");
                format!("{}: {why}", all[index].name.display())
            };
            let text = indices.iter().map(describe).collect::<Vec<_>>().join("; ") + ".";
            let mut ways: Vec<_> =
                indices.iter().filter(|&&it| all[it].unused.is_some()).filter_map(way).collect();
            // On the input of another problem, any program gets 0.
            if ways.iter().any(|way| way.judgement.verdict() != Verdict::CompileError) {
                ways.retain(|way| way.judgement.reach() != Reach::Lost);
            }
            let doubt = choice_among(ways, Kind::Files, text);
            Cell { files: files(indices), doubt, ..Cell::default() }
        }
    }
}

fn of_an_outcome(outcome: &Checked, file: &HandedIn) -> Cell {
    let name = file.name.display();
    let without_a_mark = |kind, why: &dyn Display, pairs| {
        Doubt::new(kind, format!("{name}: {why}"), pairs, Vec::new())
    };
    let doubt = match outcome.clone() {
        Ok(Outcome::Judged(judgement)) => {
            return Cell { judgement: Some(judgement.into()), ..Cell::default() };
        }
        Ok(Outcome::Question(question)) if question.topic == Topic::Unreadable => {
            without_a_mark(Kind::Files, &question.seen, question.pairs)
        }
        Ok(Outcome::Question(Question { topic, seen, pairs, proposal, refusal })) => {
            let way = |judgement| Way { file: file.name.clone(), judgement };
            let ways = proposal.into_iter().chain(refusal).map(way).collect();
            Doubt::new(Kind::Reading(topic), seen, pairs, ways)
        }
        Err(NotJudged::Unreadable(why)) => without_a_mark(Kind::Files, &why, Vec::new()),
        Err(why) => without_a_mark(Kind::OurFault, &why, Vec::new()),
    };
    let judgement = doubt.ways.first().map(|way| way.judgement.clone().into());
    Cell { judgement, doubt: Some(doubt.into()), ..Cell::default() }
}
