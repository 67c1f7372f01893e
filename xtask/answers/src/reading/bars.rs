//! Holds the bars of a reply against ours. A bar is one mark several times over, as in a chart.

use std::collections::BTreeSet;

use super::said::{Line, Said, in_all};
use super::tokens::Token;
use super::{Deviation, Fault, Reading};

/// A row of these only leads the eye.
const LEADER: char = '.';

/// These may only fill a gap, so another length need not be wrong.
const FILLERS: &str = "-=_";

struct Bar<'a> {
    mark: char,
    length: usize,
    line: &'a Line,
}

/// A reading for each reply, of its bars alone.
pub fn read(answers: &[Said], replies: &[Said]) -> Vec<Reading> {
    let (ours, theirs) = (bars_in(answers), bars_in(replies));
    let mut readings = vec![Reading::Right; replies.len()];
    let repeated = ours.iter().flatten().filter(|bar| bar.length > 1 && bar.mark != LEADER);
    for mark in repeated.map(|bar| bar.mark).collect::<BTreeSet<_>>() {
        let does_vary = varies(mark, &ours);
        for (case, reading) in readings.iter_mut().enumerate() {
            let [ours, theirs] = [&ours[case], &theirs[case]].map(|bars| of_a_mark(mark, bars));
            *reading = reading.clone().max(compare(&ours, &theirs, does_vary));
        }
    }
    readings
}

/// Bars that are the same in every answer may be a frame, which a program can leave out.
fn compare(ours: &[&Bar], theirs: &[&Bar], does_vary: bool) -> Reading {
    let other = ours.iter().zip(theirs).find(|(our, their)| our.length != their.length);
    match other {
        _ if !does_vary && theirs.iter().all(|bar| bar.length == 1) => Reading::Right,
        _ if ours.len() != theirs.len() => Reading::Ask(Deviation::OtherBars),
        None => Reading::Right,
        Some((_, bar)) if does_vary && !FILLERS.contains(bar.mark) => {
            Reading::Wrong(Fault::OtherLine(bar.line.text.clone()))
        }
        Some(_) => Reading::Ask(Deviation::OtherBars),
    }
}

/// Whether this mark's bars have other lengths in one answer than in another.
fn varies(mark: char, answers: &[Vec<Bar>]) -> bool {
    let mut lengths: BTreeSet<BTreeSet<usize>> = BTreeSet::new();
    for bars in answers {
        lengths.insert(of_a_mark(mark, bars).iter().map(|bar| bar.length).collect());
    }
    lengths.iter().filter(|of_one| !of_one.is_empty()).count() > 1
}

fn of_a_mark<'a>(mark: char, bars: &'a [Bar]) -> Vec<&'a Bar<'a>> {
    bars.iter().filter(|bar| bar.mark == mark).collect()
}

/// Those of each text, but for the lines that every text has.
fn bars_in(texts: &[Said]) -> Vec<Vec<Bar<'_>>> {
    let wording = in_all(texts.iter().map(|text| text.lines.iter().map(|it| &it.text).collect()));
    let mut all = Vec::new();
    for text in texts {
        let mut bars = Vec::new();
        for line in text.lines.iter().filter(|line| !wording.contains(&line.text)) {
            for run in line.tokens.chunk_by(|one, next| one == next) {
                if let Token::Mark(mark) = run[0] {
                    bars.push(Bar { mark, length: run.len(), line });
                }
            }
        }
        all.push(bars);
    }
    all
}
