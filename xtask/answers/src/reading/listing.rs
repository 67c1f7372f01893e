//! Reads a reply in which every line counts, in its order: a table, a count or a picture.

use std::collections::BTreeSet;
use std::slice::from_ref;

use super::said::{Line, Said};
use super::sheet::Sheet;
use super::tokens::{self, Token};
use super::value::{Agreement, essence};
use super::{Deviation, Fault, Reading};

/// An answer with more values apart from each other is a listing.
const MOST_FIELDS: usize = 12;

/// The patterns of the lines on both sides, by which two listings are compared.
struct Table<'a> {
    sheet: &'a Sheet,
    our_patterns: BTreeSet<Vec<&'a str>>,
    their_patterns: BTreeSet<Vec<&'a str>>,
}

/// Whether some answer is a picture, is long or repeats a pattern, or their heights vary freely.
pub fn are_listings(answers: &[Said]) -> bool {
    let mut heights = BTreeSet::new();
    for answer in answers {
        let lines: Vec<_> = answer.own_lines().collect();
        let patterns: BTreeSet<_> = lines.iter().map(|line| line.pattern()).collect();
        let is_long = answer.new_runs().count() > MOST_FIELDS;
        if patterns.len() < lines.len() || is_long || is_a_picture(&answer.lines) {
            return true;
        }
        heights.insert(lines.len());
    }
    heights.len() > 2
}

/// Whether its lines are mostly marks, or are placed by the spaces before them.
pub fn is_a_picture(lines: &[Line]) -> bool {
    let indents: BTreeSet<_> =
        lines.iter().map(|it| it.text.len() - it.text.trim_start().len()).collect();
    let drawn = lines.iter().filter(|line| line.has_only_marks()).count();
    let is_placed = indents.len() > 2 && lines.iter().all(|line| line.terms.is_empty());
    2 * drawn > lines.len() || (is_placed && !are_columns(lines))
}

/// Whether the lines are the rows of a table whose first column is aligned on the right.
fn are_columns(lines: &[Line]) -> bool {
    let mut shapes = BTreeSet::new();
    for line in lines.iter().filter(|line| !line.has_only_marks()) {
        let cells: Vec<_> = line.text.split_whitespace().collect();
        let indent = line.text.len() - line.text.trim_start().len();
        shapes.insert((cells.len(), indent + cells[0].len()));
    }
    shapes.len() == 1 && shapes.iter().all(|(columns, _)| *columns > 1)
}

pub fn read(sheet: &Sheet, replies: &[Said]) -> Vec<Reading> {
    let mut ours: Vec<_> = sheet.answers.iter().map(|answer| &answer.lines[..]).collect();
    let mut theirs: Vec<_> = replies.iter().map(|reply| &reply.lines[..]).collect();
    let has_a_goodbye = sheet.key.has_wording && trim(&mut ours, &[]);
    // The last line of a countdown is the same every time, and yet part of the task.
    let lacks_our_goodbye = !trim(&mut theirs, &ours) && has_a_goodbye;
    let is_drawn = ours.iter().any(|lines| is_a_picture(lines));
    let table = Table { sheet, our_patterns: patterns(&ours), their_patterns: patterns(&theirs) };

    let mut readings = Vec::new();
    for (case, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
        let reading = match theirs {
            [] if !ours.is_empty() => Reading::Wrong(Fault::NoAnswer),
            _ if is_drawn => read_a_picture(&Vec::from_iter(*ours), &Vec::from_iter(*theirs)),
            _ => table.read(&written(ours), &written(theirs), &sheet.cases[case].input),
        };
        readings.push(if lacks_our_goodbye {
            reading.max(Reading::Ask(Deviation::PartIsMissing))
        } else {
            reading
        });
    }
    readings
}

/// Takes the heading and the goodbye off each text, and tells whether there was a goodbye.
fn trim(texts: &mut [&[Line]], answers: &[&[Line]]) -> bool {
    while are_wording(texts.iter().filter_map(|lines| lines.split_first()), answers) {
        for lines in texts.iter_mut() {
            lines.split_off_first();
        }
    }
    let mut has_a_goodbye = false;
    while are_wording(texts.iter().filter_map(|lines| lines.split_last()), answers) {
        for lines in texts.iter_mut() {
            has_a_goodbye |= lines.split_off_last().is_some_and(|line| !line.has_only_marks());
        }
    }
    has_a_goodbye
}

/// Whether these lines, each with the rest of its text, are the same line of wording. A line
/// that could be one of the answer's is not.
fn are_wording<'a>(
    ends: impl Iterator<Item = (&'a Line, &'a [Line])>,
    answers: &[&[Line]],
) -> bool {
    let ends: Vec<_> = ends.collect();
    let Some((first, _)) = ends.iter().find(|(_, rest)| !rest.is_empty()) else {
        return false;
    };
    let is_like_it = |line: &Line| match (first.has_only_marks(), line.has_only_marks()) {
        (true, true) => line.tokens.iter().any(|mark| first.tokens.contains(mark)),
        (false, false) => line.pattern() == first.pattern(),
        _ => false,
    };
    let is_the_same = |line: &Line| {
        line.text == first.text
            || (is_like_it(line) && !line.has_only_marks() && !line.has_new_runs())
    };
    // A rule may stand both above and below the answer.
    let is_more_of_it =
        |line: &Line| is_like_it(line) && (line.text != first.text || !line.has_only_marks());
    ends.iter().all(|(line, rest)| is_the_same(line) && !rest.iter().any(is_more_of_it))
        && !answers.iter().copied().flatten().any(is_like_it)
}

fn read_a_picture(ours: &[&Line], theirs: &[&Line]) -> Reading {
    let cells = |line: &Line| line.text.replace(char::is_whitespace, "");
    let our_symbols: String = ours.iter().map(|line| cells(line)).collect();
    let is_in_our_symbols = |line: &&Line| cells(line).chars().all(|it| our_symbols.contains(it));
    let is_as_wide =
        |_, our: &Line, their: &Line| cells(our).chars().count() == cells(their).chars().count();
    let has_our_shape = first_fault(ours, theirs, is_as_wide).is_none();
    match first_fault(ours, theirs, |_, our, their| cells(our) == cells(their)) {
        None if ours.iter().zip(theirs).all(|(our, their)| our.text == their.text) => {
            Reading::Right
        }
        None => Reading::Ask(Deviation::OtherLayout),
        Some(fault) if theirs.iter().all(is_in_our_symbols) => Reading::Wrong(fault),
        Some(fault) if theirs.iter().all(|it| it.has_only_marks()) && !has_our_shape => {
            Reading::Wrong(fault)
        }
        Some(_) => Reading::Ask(Deviation::OtherWords),
    }
}

/// `agree` is given the index of two lines, and the lines.
fn first_fault(
    ours: &[&Line],
    theirs: &[&Line],
    agree: impl Fn(usize, &Line, &Line) -> bool,
) -> Option<Fault> {
    let both = ours.len().min(theirs.len());
    let same = (0..both).take_while(|&index| agree(index, ours[index], theirs[index])).count();
    match theirs.get(same) {
        None => (same < ours.len()).then_some(Fault::PartIsMissing),
        Some(line) if same == ours.len() => Some(Fault::ExtraLine(line.text.clone())),
        Some(line) => Some(Fault::OtherLine(line.text.clone())),
    }
}

impl Table<'_> {
    fn read(&self, ours: &[&Line], theirs: &[&Line], input: &str) -> Reading {
        let typed: Vec<_> = tokens::plain(input).iter().map(essence).collect();
        let fault_beyond = |limit: Agreement, ours: &[&Line], theirs: &[&Line]| {
            first_fault(ours, theirs, |index, our, their| {
                self.agreement(our, their, index, &typed) <= limit
            })
        };
        if fault_beyond(Agreement::Same, ours, theirs).is_none() {
            return Reading::Right;
        }
        let Some(fault) = fault_beyond(Agreement::Near, ours, theirs) else {
            return Reading::Ask(Deviation::OtherNotation);
        };
        let [our_values, their_values] = [ours, theirs].map(values);
        let untyped = |all: &[Token]| all.iter().filter(|it| !typed.contains(&essence(it))).count();
        let has_our_values = !our_values.is_empty()
            && self.sheet.rules.are_among(&our_values, &their_values)
            && untyped(&our_values) == untyped(&their_values);
        let is_rewrapped = has_our_values
            && self.has_one_pattern()
            && (theirs.len() <= ours.len() || their_values.len() == our_values.len());
        let is_joined = theirs.len() < ours.len() && words(ours) == words(theirs);
        // Lines that each say what they are about may stand in another order.
        let is_labelled =
            |line: &&Line| !line.runs.is_empty() && line.runs.len() + line.terms.len() > 1;
        let is_shuffled = ours.iter().all(is_labelled) && sorted(ours) == sorted(theirs);
        // A program may leave out "0 dimes", and the model answer may make remarks of its own.
        let is_needed = |line: &&Line| {
            let is_a_zero =
                !line.terms.is_empty() && values(&[line]).iter().any(|it| essence(it) == "0");
            !is_a_zero && (self.has_one_pattern() || self.their_patterns.contains(&line.pattern()))
        };
        let [needed, given] =
            [ours, theirs].map(|lines| lines.iter().copied().filter(is_needed).collect::<Vec<_>>());
        if !self.has_one_pattern()
            && theirs.iter().any(|it| !self.our_patterns.contains(&it.pattern()))
        {
            Reading::Ask(Deviation::OtherWords)
        } else if is_rewrapped || is_joined || is_shuffled {
            Reading::Ask(Deviation::OtherLayout)
        } else if ours.len() != theirs.len()
            && fault_beyond(Agreement::Near, &needed, &given).is_none()
        {
            let has_more = theirs.len() > ours.len();
            Reading::Ask(if has_more {
                Deviation::MoreThanTheAnswer
            } else {
                Deviation::PartIsMissing
            })
        } else {
            Reading::Wrong(fault)
        }
    }

    /// Then the program's words for a line cannot be mixed up with its words for another.
    fn has_one_pattern(&self) -> bool {
        self.our_patterns.len() == 1 && self.their_patterns.len() == 1
    }

    /// A line may add or leave out values that only count the lines or say the input back.
    fn agreement(&self, our: &Line, their: &Line, index: usize, typed: &[String]) -> Agreement {
        if our.has_a_denial != their.has_a_denial
            || (our.pattern() != their.pattern() && !self.has_one_pattern())
        {
            return Agreement::Other;
        }
        let (ours, theirs) = (values(&[our]), values(&[their]));
        let whole = self.sheet.rules.agreement(&ours, &theirs);
        let is_a_list = our.runs.iter().any(|run| run.values.len() > 1) && our.terms.is_empty();
        let is_idle = |value: &Token| {
            essence(value) == (index + 1).to_string() || typed.contains(&essence(value))
        };
        let (Some((our_last, our_rest)), Some((their_last, their_rest))) =
            (ours.split_last(), theirs.split_last())
        else {
            // The model answer may say the input back beside a word, as in "175 yes".
            let is_said_back =
                self.sheet.key.has_wording && theirs.is_empty() && ours.iter().all(is_idle);
            return if is_said_back { whole.min(Agreement::Near) } else { whole };
        };
        let last = self.sheet.rules.agreement(from_ref(our_last), from_ref(their_last));
        let is_turned = our_rest.iter().rev().map(essence).eq(their_rest.iter().map(essence));
        let is_bare = (our_rest.is_empty() && their_rest.iter().all(is_idle))
            || (their_rest.is_empty()
                && our_rest.iter().all(is_idle)
                && self.sheet.key.has_wording);
        if is_a_list || whole == Agreement::Same {
            whole
        } else if last != Agreement::Other
            && (is_bare || (is_turned && our_rest.iter().all(is_idle)))
        {
            last
        } else if self.sheet.rules.are_among(from_ref(our_last), &theirs)
            && (our.pattern() != their.pattern() || ours.len() != theirs.len())
        {
            Agreement::Near
        } else {
            whole
        }
    }
}

/// Without the rules that are drawn between them.
fn written(lines: &[Line]) -> Vec<&Line> {
    lines.iter().filter(|line| !line.has_only_marks()).collect()
}

fn patterns<'a>(texts: &[&'a [Line]]) -> BTreeSet<Vec<&'a str>> {
    texts.iter().flat_map(|lines| written(lines)).map(Line::pattern).collect()
}

fn values(lines: &[&Line]) -> Vec<Token> {
    lines.iter().flat_map(|line| &line.runs).flat_map(|run| run.values.clone()).collect()
}

fn words(lines: &[&Line]) -> Vec<Token> {
    lines.iter().flat_map(|line| tokens::plain(&line.text)).collect()
}

fn sorted<'a>(lines: &[&'a Line]) -> Vec<(Vec<&'a str>, Vec<Token>)> {
    let mut rows: Vec<_> = lines.iter().map(|line| (line.pattern(), values(&[line]))).collect();
    rows.sort();
    rows
}
