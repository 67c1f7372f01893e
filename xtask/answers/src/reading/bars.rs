//! Holds the bars of a reply against ours. A bar is one mark several times over, as in a chart.

use std::collections::BTreeSet;

use super::said::{Line, Said, in_all};
use super::tokens::Token;
use super::{Deviation, Fault, Reading};

/// These may only fill a gap, so another length need not be wrong.
const FILLERS: &str = "-=_";

struct Bar<'a> {
    mark: char,
    length: usize,
    line: &'a Line,
}

/// A reading for each reply, of its bars alone.
pub fn read(answers: &[Said], replies: &[Said]) -> Vec<Reading> {
    let (mut ours, mut theirs) = (bars_in(answers), bars_in(replies));
    let mut marks: BTreeSet<_> = ours.iter().flatten().map(|bar| bar.mark).collect();
    marks.retain(|&mark| is_drawn(mark, &ours));
    for bars in ours.iter_mut().chain(&mut theirs) {
        bars.retain(|bar| marks.contains(&bar.mark));
    }
    ours.iter().zip(&theirs).map(|(ours, theirs)| compare(ours, theirs)).collect()
}

/// Whether this mark's bars have other lengths in one answer than in another. Dots only lead
/// the eye.
fn is_drawn(mark: char, answers: &[Vec<Bar>]) -> bool {
    let mut lengths: BTreeSet<BTreeSet<usize>> = BTreeSet::new();
    for bars in answers {
        lengths.insert(bars.iter().filter(|bar| bar.mark == mark).map(|bar| bar.length).collect());
    }
    mark != '.' && lengths.iter().filter(|of_one| !of_one.is_empty()).count() > 1
}

fn compare(ours: &[Bar], theirs: &[Bar]) -> Reading {
    if !ours.iter().map(|bar| bar.mark).eq(theirs.iter().map(|bar| bar.mark)) {
        return Reading::Ask(Deviation::OtherBars);
    }
    match ours.iter().zip(theirs).find(|(our, their)| our.length != their.length) {
        None => Reading::Right,
        Some((_, bar)) if FILLERS.contains(bar.mark) => Reading::Ask(Deviation::OtherBars),
        Some((_, bar)) => Reading::Wrong(Fault::OtherLine(bar.line.text.clone())),
    }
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
