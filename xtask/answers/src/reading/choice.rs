//! Finds which of our phrases a reply has chosen, such as "prime" or "not prime".

use std::collections::BTreeSet;

use super::said::{Line, Said, Terms, in_all};
use super::sheet::Sheet;
use super::{Deviation, Fault, Reading};

/// A shorter word has too many neighbours for us to guess at its spelling.
const LETTERS_TO_MISSPELL: usize = 6;

pub struct Choice<'a> {
    sheet: &'a Sheet,
    /// One of our answers for each set of terms.
    phrases: Vec<&'a Said>,
    /// Until two cases have one phrase, the phrases may be texts that are worked out.
    do_phrases_repeat: bool,
    /// The terms that the program has in every reply.
    pub usual: Terms<'a>,
    /// Those that stay while its other terms vary, outside its fixed lines. They prove nothing.
    idle: Terms<'a>,
}

impl<'a> Choice<'a> {
    pub fn new(sheet: &'a Sheet, replies: &'a [Said]) -> Self {
        let mut phrases: Vec<_> = sheet.answers.iter().collect();
        phrases.sort_by_cached_key(|phrase| phrase.terms());
        phrases.dedup_by_key(|phrase| phrase.terms());
        let spoken = replies.iter().filter(|reply| !reply.lines.is_empty());
        let usual = in_all(spoken.map(Said::terms));
        let is_told = |it: &&Said| it.terms().iter().any(|term| sheet.telling.contains(*term));
        let do_phrases_repeat = phrases.iter().copied().filter(is_told).count()
            < sheet.answers.iter().filter(is_told).count();
        let own_terms = replies.iter().map(Said::own_terms).filter(|terms| !terms.is_empty());
        let own_terms: BTreeSet<_> = own_terms.collect();
        let idle = if own_terms.len() > 1 { in_all(own_terms) } else { Terms::new() };
        Self { sheet, phrases, do_phrases_repeat, usual, idle }
    }

    /// `right` has answers with the program's right replies to them.
    pub fn read(&self, answer: &Said, reply: &Said, right: &[(&Said, &Said)]) -> Reading {
        let said = reply.own_terms().into_iter().map(|term| self.spelt_rightly(term)).collect();
        let telling_lines = |phrase| reply.lines.iter().filter(move |it| self.tells(phrase, it));
        if self.is_chosen(answer, &said) {
            let times =
                |line: &Line| telling_lines(answer).filter(|it| it.text == line.text).count();
            return match telling_lines(answer).find(|line| times(line) > 1) {
                Some(_) if answer.has_room_for(reply) => Reading::Ask(Deviation::OtherLayout),
                Some(line) => Reading::Wrong(Fault::AnswersTwice(line.text.clone())),
                None => Reading::Right,
            };
        }
        // "The special day is to come" may be how the program always says Before. It is not, if
        // the program says Before elsewhere, or says Special in just these words.
        let is_no_wording = right
            .iter()
            .any(|(it, its)| it.terms() == answer.terms() || its.terms() == reply.terms());
        let rivals = self.phrases.iter().filter(|it| answer.has_values() || !it.has_values());
        for rival in rivals.filter(|rival| self.is_chosen(rival, &said)) {
            let is_ours = |line: &Line| line.pattern().iter().all(|it| rival.terms().contains(it));
            if let Some(line) = telling_lines(rival).find(|line| is_no_wording || is_ours(line)) {
                return Reading::Wrong(Fault::OtherLine(line.text.clone()));
            }
        }
        Reading::Ask(Deviation::OtherWords)
    }

    /// Whether the line has a term that sets this answer apart.
    pub fn tells(&self, answer: &Said, line: &Line) -> bool {
        let mut terms = line.pattern().into_iter().map(|term| self.spelt_rightly(term));
        !line.is_fixed
            && terms.any(|it| self.sheet.telling.contains(it) && answer.terms().contains(it))
    }

    /// Whether the terms set the answer apart from each rival, and no rival from the answer.
    fn is_chosen(&self, answer: &Said, said: &Terms) -> bool {
        let ours = answer.terms();
        let is_told = ours.iter().any(|term| self.sheet.telling.contains(*term));
        let mut is_found = answer.has_values() || is_told || self.are_found(&ours, said);
        for rival in self.phrases.iter().filter(|rival| rival.terms() != ours) {
            let theirs = rival.terms();
            // A teacher may add a case with a bare value, beside those with the model's labels.
            if rival.has_values() && answer.has_values() && (ours.is_empty() || theirs.is_empty()) {
                continue;
            }
            // Beside "Invalid", the word "Area" is only a label, and its number says as much.
            if !rival.has_values() || answer.has_values() {
                let (foreign, new) = (&theirs - &ours, said - &self.idle);
                is_found &=
                    foreign.is_disjoint(&new) && (foreign.is_empty() || !foreign.is_subset(said));
            }
            if rival.has_values() || !answer.has_values() {
                for line in &answer.lines {
                    let telling = line.pattern().into_iter().filter(|term| !theirs.contains(term));
                    is_found &= self.are_found(&telling.collect(), said);
                }
            }
        }
        is_found
    }

    /// One word of a phrase will do if nothing strange stands beside it. A mark, such as the plus
    /// of "A+", is always needed.
    fn are_found(&self, terms: &Terms, said: &Terms) -> bool {
        let is_a_word = |term: &&str| term.contains(char::is_alphabetic);
        let is_known =
            |term: &&str| self.usual.contains(term) || self.sheet.telling.contains(*term);
        let (found, missing) = (terms & said, terms - said);
        let has_enough = missing.is_empty()
            || (self.do_phrases_repeat
                && missing.iter().all(is_a_word)
                && said.iter().all(is_known));
        terms.is_empty() || (has_enough && !found.is_subset(&self.idle))
    }

    /// "Isoceles" is Isosceles, unless it is as near to another of our terms.
    fn spelt_rightly<'b>(&'b self, term: &'b str) -> &'b str {
        let mut near = self.sheet.telling.iter().filter(|ours| {
            ours.chars().count() >= LETTERS_TO_MISSPELL
                && ours.chars().take(2).eq(term.chars().take(2))
                && strsim::damerau_levenshtein(ours, term) <= 1
        });
        match (near.next(), near.next()) {
            (Some(ours), None) if self.do_phrases_repeat => ours,
            _ => term,
        }
    }
}
