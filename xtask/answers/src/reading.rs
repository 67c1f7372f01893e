//! Reads a program's replies in the program's own words, for the rule `classroom`.
//!
//! A reply is right only if every part of our answer was found in it, and the rest is accounted
//! for. It is wrong only if no wording could make it right. Anything else is a question.
//!
//! `said` parts each text into words and values, and `wording` finds what a program says every
//! time. `sheet` does both for our answers. `listing` or `record` then holds each reply against
//! its answer, and `bars` counts any marks that are drawn. Last, this file holds the replies
//! against each other, because a program's wording stays the same and a bug does not.

mod bars;
mod choice;
mod fields;
mod listing;
mod record;
mod said;
mod sheet;
mod summary;
pub mod tokens;
mod value;
mod wording;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::compare::Tolerance;
use said::Said;
use sheet::Sheet;
pub use summary::{unmet_answers, what_is_checked};
use tokens::Token;

/// What languages print where a program has no value to give.
const WORDS_FOR_NOTHING: [&str; 6] = ["None", "null", "undefined", "NaN", "nan", "nil"];

/// What is known of a problem's answers.
#[derive(Clone, Default)]
pub struct Key {
    /// Some of its cases, which show what its answers can be.
    pub examples: Vec<Example>,
    /// For an answer, the other ways of saying it that no teacher would dispute.
    pub other_forms: BTreeMap<String, Vec<String>>,
    pub tolerance: Option<Tolerance>,
    /// Whether the answers are a model answer's replies, and so have wording of their own.
    pub has_wording: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Example {
    pub input: String,
    pub expected: String,
}

/// What a program said on one case, without the prompts at which it waited.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub case: Example,
    /// What it printed between its first and its last line of input.
    pub meanwhile: String,
    /// What it printed after its last line of input.
    pub afterwards: String,
}

/// They are ordered from the best to the worst.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    Right,
    Ask(Deviation),
    Wrong(Fault),
}

/// Why only a person can tell whether a reply is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deviation {
    /// A value is ours, but with other decimals, zeros, letter case or the like.
    OtherNotation,
    /// The values are ours, but their labels do not show which is which.
    OtherLabels,
    /// Only spaces, line breaks or the order of the lines differ.
    OtherLayout,
    /// It lacks a row of marks that we draw, or draws it otherwise.
    OtherBars,
    PartIsMissing,
    MoreThanTheAnswer,
    OtherWords,
}

/// Why a reply is wrong however the program words things. Each text is quoted from the reply.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// It is the same as the reply with this index, to a case that has another answer.
    SameReplyAs(usize),
    /// It holds the whole of that reply, beside something more.
    AlsoTheReplyTo(usize),
    PartIsMissing,
    ExtraLine(String),
    OtherLine(String),
    AnswersTwice(String),
    NoAnswer,
}

impl Reading {
    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Wrong(_))
    }
}

/// A reading for each of one program's replies.
pub fn read(key: &Key, replies: &[Reply]) -> Vec<Reading> {
    let sheet = Sheet::new(key, replies);
    let short = without_chatter(replies);
    let whole: Vec<_> = replies.iter().map(Reply::text).collect();
    let mut readings = read_texts(&sheet, &short);
    // What we took for chatter may be the answer, so a failure must hold for all that was said.
    if short != whole && readings.iter().any(Reading::is_wrong) {
        for (reading, of_the_whole) in readings.iter_mut().zip(read_texts(&sheet, &whole)) {
            if reading.is_wrong() && !of_the_whole.is_wrong() {
                *reading = of_the_whole.max(Reading::Ask(Deviation::OtherLayout));
            }
        }
    }
    readings
}

fn read_texts(sheet: &Sheet, texts: &[String]) -> Vec<Reading> {
    let said = sheet.parse(texts);
    let mut readings =
        if sheet.is_a_listing { listing::read(sheet, &said) } else { record::read(sheet, &said) };
    let of_the_bars = bars::read(&sheet.answers, &said);
    for (index, reading) in readings.iter_mut().enumerate() {
        if *reading == Reading::Right {
            *reading = of_the_bars[index].clone();
        }
        let case = &sheet.cases[index];
        if trimmed_lines(&texts[index]) == trimmed_lines(&case.expected) {
            *reading = Reading::Right;
        } else if let Some(line) = line_of_nothing(&said[index], case) {
            // "None" may be a pupil's word for "no discount", but it is never a value.
            let is_for_a_value = !line.is_fixed && sheet.answers[index].has_values();
            if is_for_a_value && *reading == Reading::Ask(Deviation::OtherWords) {
                *reading = Reading::Wrong(Fault::OtherLine(line.text.clone()));
            }
            *reading = reading.clone().max(Reading::Ask(Deviation::MoreThanTheAnswer));
        }
    }
    with_borrowed_replies_failed(sheet, &said, &readings)
}

impl Reply {
    /// All that it said.
    pub fn text(&self) -> String {
        ending_in(&trimmed_lines(&self.meanwhile), &self.afterwards)
    }
}

/// What each reply printed in the end. Of its earlier lines, those count that look like ours, or
/// like the last lines of any reply. The others are chatter, unless there would be too little
/// without them.
fn without_chatter(replies: &[Reply]) -> Vec<String> {
    let last_lines = replies.iter().flat_map(|reply| trimmed_lines(&reply.afterwards));
    let last_words: BTreeSet<_> = last_lines.map(words_in).collect();
    let mut texts = Vec::new();
    for Reply { case, meanwhile, afterwards } in replies {
        let ours: Vec<_> = trimmed_lines(&case.expected).into_iter().map(words_in).collect();
        let mut earlier = trimmed_lines(meanwhile);
        let mut known = earlier.clone();
        known.retain(|line| ours.contains(&words_in(line)) || last_words.contains(&words_in(line)));
        if known.len() + trimmed_lines(afterwards).len() >= ours.len() {
            earlier = known;
        }
        texts.push(ending_in(&earlier, afterwards));
    }
    texts
}

fn ending_in(earlier: &[&str], afterwards: &str) -> String {
    earlier.iter().flat_map(|line| [line, "\n"]).collect::<String>() + afterwards
}

fn words_in(line: &str) -> Vec<Token> {
    tokens::plain(line).into_iter().filter(|token| !token.is_a_number()).collect()
}

/// Those that are not blank, without the spaces at their ends.
fn trimmed_lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

fn line_of_nothing<'a>(reply: &'a Said, case: &Example) -> Option<&'a said::Line> {
    let case = format!("{} {}", case.input, case.expected).to_lowercase();
    let is_nothing =
        |word: &str| WORDS_FOR_NOTHING.contains(&word) && !case.contains(&word.to_lowercase());
    reply.lines.iter().find(|line| line.tokens.iter().any(|token| is_nothing(&token.text())))
}

/// Fails a reply that is, or that holds, the program's reply to a case with another answer.
fn with_borrowed_replies_failed(
    sheet: &Sheet,
    said: &[Said],
    readings: &[Reading],
) -> Vec<Reading> {
    let gists: Vec<_> = said.iter().map(Said::gist).collect();
    let (reply_kinds, answer_kinds) = (sheet::kinds(&gists), &sheet.kinds[..said.len()]);
    // A reply belongs to the answer for which it is right, or else for which it is most usual, or
    // else of which it has most terms.
    let mut claims = Vec::new();
    for index in 0..said.len() {
        let alike = (0..said.len()).filter(|&other| answer_kinds[other] == answer_kinds[index]);
        let same = alike.clone().filter(|&other| reply_kinds[other] == reply_kinds[index]);
        let share = 100 * same.count() / alike.count();
        let common_terms = (&said[index].terms() & &sheet.answers[index].terms()).len();
        claims.push((readings[index] == Reading::Right, share, common_terms, Reverse(index)));
    }
    let mut settled = readings.to_vec();
    for index in (0..said.len()).filter(|&index| !readings[index].is_wrong()) {
        for other in (0..said.len()).filter(|&other| answer_kinds[other] != answer_kinds[index]) {
            let is_an_answer = claims[other].0 || said[other].own_lines().count() > 0;
            if reply_kinds[index] == reply_kinds[other] {
                if readings[index] == Reading::Ask(Deviation::OtherWords)
                    && claims[other] > claims[index]
                    && !differ_as_their_answers_do(
                        [index, other].map(|it| (&sheet.answers[it], &said[it])),
                    )
                {
                    settled[index] = Reading::Wrong(Fault::SameReplyAs(other));
                    break;
                }
            } else if !sheet.is_a_listing
                && is_an_answer
                && !readings[other].is_wrong()
                && holds_and_more(&gists[index], &gists[other])
                && said[index].own_lines().count() > sheet.answers[index].own_lines().count()
            {
                settled[index] = Reading::Wrong(Fault::AlsoTheReplyTo(other));
                break;
            }
        }
    }
    settled
}

/// Whether a value of only one of two answers is only in the reply to that one. The gists may
/// still be the same, since an answer can look like the input said back.
fn differ_as_their_answers_do(cases: [(&Said, &Said); 2]) -> bool {
    let mut values = cases.iter().flat_map(|(answer, _)| answer.values());
    values.any(|value| {
        let in_the_answers = cases.map(|(answer, _)| answer.has(value));
        in_the_answers.contains(&false)
            && in_the_answers == cases.map(|(_, reply)| reply.has(value))
    })
}

fn holds_and_more<T: PartialEq>(whole: &[T], part: &[T]) -> bool {
    !part.is_empty() && whole.len() > part.len() && part.iter().all(|line| whole.contains(line))
}
