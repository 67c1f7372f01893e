//! Reads a reply whose answer is a few fields: numbers, texts, lists and a choice of phrases.

use std::ptr;

use super::choice::Choice;
use super::fields::{self, Field};
use super::said::{Line, Role, Run, Said};
use super::sheet::Sheet;
use super::tokens::Token;
use super::value::Agreement;
use super::{Deviation, Fault, Reading};

/// One reply and its answer.
struct Record<'a> {
    sheet: &'a Sheet,
    choice: &'a Choice<'a>,
    /// The cases that were right at first sight, which show how the program speaks.
    right: &'a [(&'a Said, &'a Said)],
    answer: &'a Said,
    reply: &'a Said,
}

pub fn read(sheet: &Sheet, replies: &[Said]) -> Vec<Reading> {
    let choice = &Choice::new(sheet, replies);
    let read = |right: &[_], (answer, reply)| Record { sheet, choice, right, answer, reply }.read();
    let cases = sheet.answers.iter().zip(replies);
    let right: Vec<_> = cases.clone().filter(|&case| read(&[], case) == Reading::Right).collect();
    let mut readings: Vec<_> = cases.map(|case| read(&right, case)).collect();

    // Where two answers differ only in what we pass over, such as punctuation, nothing is proved.
    let seen: Vec<_> = sheet.answers.iter().map(|it| (it.terms(), it.values())).collect();
    for (case, reading) in readings.iter_mut().enumerate() {
        if (0..seen.len()).any(|it| sheet.kinds[it] != sheet.kinds[case] && seen[it] == seen[case])
        {
            *reading = reading.clone().max(Reading::Ask(Deviation::OtherNotation));
        }
    }
    readings
}

impl Record<'_> {
    fn read(&self) -> Reading {
        let Self { choice, right, answer, reply, .. } = *self;
        let is_silent = reply.lines.iter().all(|line| line.is_fixed && line.runs.is_empty());
        if is_silent && !answer.lines.is_empty() {
            return Reading::Wrong(Fault::NoAnswer);
        }
        let reading = (choice.read(answer, reply, right))
            .max(self.read_values(Run::is_of_numbers))
            .max(self.read_values(|run| !run.is_of_numbers()))
            .max(self.read_the_punctuation());
        if reply.lines.iter().all(|line| self.accounts_for(line)) {
            return reading;
        }
        reading.max(Reading::Ask(Deviation::MoreThanTheAnswer))
    }

    /// A text that is worked out from the input must stand in the reply with all its marks.
    fn read_the_punctuation(&self) -> Reading {
        let is_in_the_reply = |text: &[Token]| {
            self.reply.lines.iter().any(|it| it.tokens.windows(text.len()).any(|it| it == text))
        };
        let mut texts = self.answer.lines.iter().flat_map(Line::texts);
        if self.sheet.rules.is_open
            && self.sheet.rules.are_texts_made
            && !texts.all(is_in_the_reply)
        {
            return Reading::Ask(Deviation::OtherNotation);
        }
        Reading::Right
    }

    fn accounts_for(&self, line: &Line) -> bool {
        // A second answer may happen to be the input, and so look like wording.
        let is_a_twin = |other: &Line| {
            let has_its_terms =
                !line.terms.is_empty() && other.pattern().ends_with(&line.pattern());
            has_its_terms && other.has_new_runs() && other.runs.len() == line.runs.len()
        };
        if !line.has_new_runs() && self.reply.lines.iter().any(is_a_twin) {
            return false;
        }
        line.is_usual
            || self.answer.lines.iter().any(|ours| ours.pattern() == line.pattern())
            || (line.has_new_runs() && self.reply.values().len() == self.answer.values().len())
            || self.choice.tells(self.answer, line)
    }

    /// Reads either the numbers or the texts.
    fn read_values(&self, is_of_kind: fn(&Run) -> bool) -> Reading {
        let is_new = |run: &Run| is_of_kind(run) && run.role == Role::New;
        let (ours, mut theirs) = (fields::of(self.answer, is_new), fields::of(self.reply, is_new));
        if ours.is_empty() && self.sheet.answers.iter().flat_map(Said::new_runs).any(is_of_kind) {
            let unasked = theirs.iter().find(|it| !self.choice.tells(self.answer, it.line));
            return unasked.map_or(Reading::Right, |field| self.read_a_value_too_many(field));
        } else if theirs.len() < ours.len() {
            // An answer that is the same as the input, or always the same, looks like wording.
            theirs = fields::of(self.reply, is_of_kind);
        }
        self.read_fields(&ours, &theirs)
    }

    /// Fields go by their labels. The rest go by their order, if there are as many of each.
    fn read_fields(&self, ours: &[Field], theirs: &[Field]) -> Reading {
        let named: Vec<_> = ours.iter().map(|our| fields::named_for(our, ours, theirs)).collect();
        let unnamed: Vec<_> = theirs.iter().filter(|it| !named.concat().contains(it)).collect();
        let nameless = named.iter().filter(|fields| fields.is_empty()).count();
        let mut in_order = unnamed.chunks(1).filter(|_| nameless == unnamed.len());

        let (mut reading, mut is_unclear) = (Reading::Right, false);
        for (our, named) in ours.iter().zip(&named) {
            let is_named = !named.is_empty();
            let its_own = if is_named { named } else { in_order.next().unwrap_or(&unnamed) };
            // Our value under another field's label is wrong, if our own label is there too.
            let is_taken = |it: &&Field| is_named && !its_own.contains(it) && !unnamed.contains(it);
            let taken: Vec<_> = theirs.iter().filter(is_taken).map(|field| field.run).collect();
            reading = reading.max(match self.find(our, its_own) {
                Some(found) => found,
                None if self.stands_anywhere(our, &taken) => Reading::Ask(Deviation::OtherLabels),
                None => self.read_a_miss(our, its_own, is_named),
            });
            // Strange labels may be each other's, and a value beyond ours needs its own.
            let is_strange = |it: &&Field| !it.label.is_empty() && it.label != our.label;
            let is_stray = |it: &&Field| {
                it.run.role == Role::New
                    && (it.label.is_empty() || !it.label.is_disjoint(&our.label))
            };
            is_unclear |= nameless > 1 && !is_named && its_own.iter().any(is_strange);
            is_unclear |= nameless == 0 && unnamed.iter().any(is_stray);
        }
        if is_unclear { reading.max(Reading::Ask(Deviation::OtherLabels)) } else { reading }
    }

    /// `None` unless all of these fields have our value, or they answer twice.
    fn find(&self, our: &Field, theirs: &[&Field]) -> Option<Reading> {
        let new: Vec<_> = theirs.iter().filter(|field| field.run.role == Role::New).collect();
        if let [.., one, other] = new[..] {
            let is_a_twin =
                !ptr::eq(one.line, other.line) && one.line.pattern() == other.line.pattern();
            // A list may have a line for each of its values.
            let is_whole =
                one.line.text == other.line.text && one.run.values.len() == our.run.values.len();
            let is_one_too_many = is_a_twin && !self.answer.has_room_for(self.reply);
            if is_one_too_many && (is_whole || !self.sheet.has_lists) {
                return Some(Reading::Wrong(Fault::AnswersTwice(other.line.text.clone())));
            }
        }
        let is_denied = theirs.iter().any(|it| it.line.has_a_denial && !our.line.has_a_denial);
        let is_only_said_back = theirs.len() > new.len().max(1);
        Some(match theirs.iter().map(|their| self.agreement(our, &their.run.values)).max()? {
            Agreement::Same if is_denied || is_only_said_back => {
                Reading::Ask(Deviation::OtherWords)
            }
            Agreement::Same => Reading::Right,
            Agreement::Near => Reading::Ask(Deviation::OtherNotation),
            Agreement::Other => return None,
        })
    }

    /// Whether our value stands in the reply, though we cannot tell what it is given as.
    /// A list may be spread over the whole reply, but a longer list is another.
    fn stands_anywhere(&self, our: &Field, taken: &[&Run]) -> bool {
        let free = self.reply.runs().filter(|run| !taken.iter().any(|it| ptr::eq(*it, *run)));
        let new: Vec<_> = free.clone().filter(|run| run.role == Role::New).collect();
        let is_one_list = matches!(new[..], [run] if run.values.len() > 1)
            && self.sheet.has_lists
            && !self.sheet.rules.is_open;
        let runs = if our.run.values.len() > 1 { free.collect() } else { new };
        let pool: Vec<_> = runs.iter().flat_map(|run| run.values.clone()).collect();
        let has_more = pool.len() > our.run.values.len() && !is_one_list;
        self.agreement(our, &pool) != Agreement::Other
            || (has_more && self.sheet.rules.are_among(&our.run.values, &pool))
    }

    /// Our value is not there. That is wrong, unless words may stand for it or it is never given.
    fn read_a_miss(&self, our: &Field, theirs: &[&Field], is_named: bool) -> Reading {
        let Self { sheet, choice, right, answer, reply } = *self;
        let is_another_answer = |their: &&Field| {
            let mut runs = sheet.answers.iter().flat_map(Said::new_runs);
            runs.any(|run| sheet.rules.agreement(&run.values, &their.run.values) == Agreement::Same)
        };
        let has_one_spelling = our.run.is_of_numbers() || sheet.rules.are_texts_made;
        let has_a_part =
            reply.has_values() || reply.lines.iter().any(|it| choice.tells(answer, it));
        let is_ever_given = theirs.iter().any(|their| their.run.role == Role::New)
            || right.iter().any(|(other, _)| other.new_runs().count() >= answer.new_runs().count());
        if !(has_one_spelling || theirs.iter().any(is_another_answer))
            || !(is_named || self.is_in_usual_words())
        {
            Reading::Ask(Deviation::OtherWords)
        } else if let [their] = theirs
            && (is_named || their.run.role == Role::New)
        {
            Reading::Wrong(Fault::OtherLine(their.line.text.clone()))
        } else if has_a_part && (our.run.is_zero() || !is_ever_given) {
            Reading::Ask(Deviation::PartIsMissing)
        } else {
            Reading::Wrong(if has_a_part { Fault::PartIsMissing } else { Fault::NoAnswer })
        }
    }

    /// Reads a value where the answer is one such as "Invalid", or an empty list.
    fn read_a_value_too_many(&self, their: &Field) -> Reading {
        let has_our_phrase = self.reply.lines.iter().any(|it| self.choice.tells(self.answer, it));
        let mut right_lines = self.right.iter().flat_map(|(_, reply)| &reply.lines);
        let is_its_way_to_answer = right_lines.any(|line| line.pattern() == their.line.pattern());
        if is_its_way_to_answer
            && self.is_in_usual_words()
            && !has_our_phrase
            && !their.run.is_zero()
        {
            return Reading::Wrong(Fault::OtherLine(their.line.text.clone()));
        }
        Reading::Ask(Deviation::MoreThanTheAnswer)
    }

    /// Whether the reply has no term that may be the answer in other words.
    fn is_in_usual_words(&self) -> bool {
        let mut known = &self.choice.usual | &self.answer.terms();
        known.extend(self.right.iter().flat_map(|(_, reply)| reply.terms()));
        self.reply.terms().is_subset(&known)
    }

    fn agreement(&self, our: &Field, theirs: &[Token]) -> Agreement {
        self.sheet.rules.agreement(&our.run.values, theirs)
    }
}
