//! Finds the values and the lines that a program prints whatever the answer is.

use std::collections::{BTreeMap, BTreeSet};

use super::said::{Line, Role, Said, in_all};
use super::value::essence;
use super::{Example, tokens};

/// Wording is looked for among so many runs from each end, and so many typed values.
const REACH: usize = 30;

/// One way to point at a run in every text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    FromTheStart(usize),
    FromTheEnd(usize),
}

/// Where a run's values may have come from.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Constant(Vec<String>),
    TypedAt(usize),
}

/// One run of one text.
#[derive(Clone)]
struct Sighting {
    text: usize,
    run: usize,
    values: Vec<String>,
}

/// Gives each run its role. The texts are a program's if the right `answers` are given, and then
/// a bug may upset the wording of a few. Otherwise they are the model answer's.
pub fn find_roles(texts: &mut [Said], cases: &[Example], answers: Option<&[Said]>) {
    let mut totals: BTreeMap<Place, usize> = BTreeMap::new();
    let mut sightings: BTreeMap<(Source, Place), Vec<Sighting>> = BTreeMap::new();
    for (text, said) in texts.iter().enumerate() {
        let typed: Vec<_> = tokens::plain(&cases[text].input).iter().map(essence).collect();
        let last = said.runs().count().saturating_sub(1);
        for (run, found) in said.runs().enumerate().filter(|(at, _)| *at.min(&(last - at)) < REACH)
        {
            let values: Vec<_> = found.values.iter().map(essence).collect();
            let starts = (0..typed.len().min(REACH)).filter(|&at| typed[at..].starts_with(&values));
            for place in [Place::FromTheStart(run), Place::FromTheEnd(last - run)] {
                *totals.entry(place).or_default() += 1;
                for source in
                    starts.clone().map(Source::TypedAt).chain([Source::Constant(values.clone())])
                {
                    let sighting = Sighting { text, run, values: values.clone() };
                    sightings.entry((source, place)).or_default().push(sighting);
                }
            }
        }
    }
    for ((source, place), seen) in sightings {
        let varies = seen.iter().any(|it| it.values != seen[0].values);
        let is_shown = match (answers, &source) {
            (_, Source::TypedAt(_)) if !varies => false,
            (None, Source::TypedAt(_)) => seen.len() == totals[&place],
            (None, Source::Constant(_)) => seen.len() == texts.len().max(2),
            // One answer may be due in most cases, as 1 is for a common factor.
            (Some(answers), Source::Constant(_))
                if seen.len() < totals[&place] && 2 * wanted(&seen, answers) > seen.len() =>
            {
                false
            }
            (Some(answers), _) => 2 * seen.len() > totals[&place] && is_no_answer(&seen, answers),
        };
        for Sighting { text, run, .. } in seen.into_iter().filter(|_| is_shown) {
            let mut runs = texts[text].lines.iter_mut().flat_map(|line| &mut line.runs);
            if let Some(run) = runs.nth(run) {
                run.role = if varies { Role::Echo } else { Role::Constant };
            }
        }
    }
}

/// Whether these runs stood in replies to different answers, and were not always the answer.
fn is_no_answer(seen: &[Sighting], answers: &[Said]) -> bool {
    let first = answers[seen[0].text].gist();
    seen.iter().any(|it| answers[it.text].gist() != first) && wanted(seen, answers) < seen.len()
}

/// How many of these runs have a value that their case's answer has.
fn wanted(seen: &[Sighting], answers: &[Said]) -> usize {
    let is_wanted = |sighting: &&Sighting| {
        let mut due = answers[sighting.text].new_runs();
        due.any(|run| run.values.iter().map(essence).eq(sighting.values.iter().cloned()))
    };
    seen.iter().filter(is_wanted).count()
}

/// Marks the lines that are usual, and those that are fixed. A line is not fixed if it differs
/// from one that varies only in its values and in the terms that tell our answers apart.
pub fn find_fixed_lines(texts: &mut [Said], telling: &BTreeSet<String>) {
    let pattern = |line: &Line| line.pattern().join(" ");
    let form = |line: &Line| {
        let terms: Vec<_> =
            line.pattern().into_iter().filter(|it| !telling.contains(*it)).collect();
        (terms.join(" "), line.has_only_marks())
    };
    let spoken = texts.iter().filter(|text| !text.lines.is_empty());
    let usual = in_all(spoken.map(|text| text.lines.iter().map(pattern).collect()));
    let lines = texts.iter().flat_map(|text| &text.lines);
    let varying = lines.filter(|line| line.has_new_runs() || !usual.contains(&pattern(line)));
    let varying: BTreeSet<_> = varying.map(form).collect();
    for line in texts.iter_mut().flat_map(|text| &mut text.lines) {
        line.is_usual = usual.contains(&pattern(line));
        // Where nothing varies, we cannot tell the answer from the wording.
        line.is_fixed = !varying.is_empty() && !varying.contains(&form(line));
    }
}
