//! Finds where a reply mentions one of the problem's answers.

use std::collections::BTreeSet;

use crate::reading::slots::{self, Slot, Slots};
use crate::reading::tokens::{self, Line, Token};

/// A denial reaches over this many words at most.
const DENIAL_REACH: usize = 3;

pub struct Answer {
    /// As the problem's cases have it.
    pub text: String,
    /// That text as tokens, and then the other forms that the problem allows.
    pub forms: Vec<Line>,
}

pub struct Mention {
    pub answer: usize,
    pub line: usize,
    pub denial: Denial,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Denial {
    None,
    /// A denial comes shortly before, but may be about something else.
    Nearby,
    /// As in "not isosceles" and "not an error".
    Direct,
}

impl Answer {
    /// The number, if the answer is nothing but one.
    pub fn number(&self) -> Option<&Token> {
        match &self.forms[0][..] {
            [number @ Token::Number(_)] => Some(number),
            _ => None,
        }
    }

    pub fn is_all_of(&self, line: &Line) -> bool {
        self.forms.contains(&tokens::without_marks(line))
    }
}

impl Mention {
    pub fn is_denied(&self) -> bool {
        self.denial != Denial::None
    }
}

pub fn find(lines: &[Line], answers: &[Answer], slots: &Slots) -> Vec<Mention> {
    let answer_slot = answer_slot(lines, answers, slots);
    let mut mentions = Vec::new();
    for (line_index, line) in lines.iter().enumerate() {
        let line = &line.iter().map(|token| spelt_rightly(token, answers)).collect::<Line>();
        let mut position = 0;
        while position < line.len() {
            let slot = slots::numbers_in(&line[..=position]).pop().map(|(slot, _)| slot);
            let length_of = |form: &Line| match form[..] {
                [Token::Number(_)] if slot != answer_slot => None,
                _ => length_at(&line[position..], form),
            };
            let longest = |answer: &Answer| answer.forms.iter().filter_map(length_of).max();
            let found =
                (0..answers.len()).filter_map(|it| Some((longest(&answers[it])?, it))).max();
            if let Some((_, answer)) = found {
                let denial = denial_at(&line[..position], &line[position]);
                mentions.push(Mention { answer, line: line_index, denial });
            }
            position += found.map_or(1, |(length, _)| length);
        }
    }
    mentions
}

/// "Isoceles" is Isosceles, unless it is as near to a word of another answer.
fn spelt_rightly(token: &Token, answers: &[Answer]) -> Token {
    let ours = answers.iter().flat_map(|answer| answer.forms.iter().flatten());
    let near: BTreeSet<_> = ours.filter(|word| token.is_a_misspelling_of(word)).collect();
    match near.first() {
        Some(&word) if near.len() == 1 => word.clone(),
        _ => token.clone(),
    }
}

/// Whether the reply is one bare number, where the answer is another and has no other form.
pub fn is_a_stray_number(lines: &[Line], expected: &Answer) -> bool {
    expected.forms.len() == 1 && expected.number().is_some() && is_one_bare_number(lines)
}

fn is_one_bare_number(lines: &[Line]) -> bool {
    matches!(tokens::without_marks(&lines.concat())[..], [Token::Number(_)])
}

/// Of the slots in these lines, the one that holds the answer. A count of wins is no group,
/// though it is sometimes 1, 2 or 3.
fn answer_slot(lines: &[Line], answers: &[Answer], slots: &Slots) -> Option<Slot> {
    let is_an_answer = |number: &&Token| answers.iter().any(|it| it.number() == Some(number));
    let hits_in_per_cent = |slot: &Slot| {
        let history = slots.history(slot)?;
        let count = history.numbers.len();
        let holds_answers = 3 * history.numbers.iter().filter(is_an_answer).count() > 2 * count;
        let is_wording = !history.varies() && (history.hits == 0 || slots.is_constant(slot));
        (holds_answers && !is_wording && !slots.is_an_echo(slot))
            .then(|| 100 * history.hits / count)
    };
    let mut used = lines.iter().flat_map(|line| slots::numbers_in(line)).map(|(slot, _)| slot);
    if is_one_bare_number(lines) {
        return used.next();
    }
    used.filter(|slot| hits_in_per_cent(slot).is_some()).max_by_key(hits_in_per_cent)
}

/// How many tokens the form takes up, if the tokens start with it. Marks within it are free.
fn length_at(tokens: &[Token], form: &Line) -> Option<usize> {
    let plain = tokens.iter().enumerate().filter(|(index, it)| *index == 0 || !it.is_a_mark());
    let start: Vec<_> = plain.take(form.len()).collect();
    let (last, _) = start.last()?;
    start.iter().map(|(_, token)| *token).eq(form).then_some(last + 1)
}

fn denial_at(before: &[Token], first: &Token) -> Denial {
    let ends_a_clause =
        |token: &&Token| matches!(token, Token::Mark(mark) if ".,;:!?-–".contains(*mark));
    let clause = before.iter().rev().take_while(|token| !ends_a_clause(token));
    let words: Vec<_> = clause.filter(|token| !token.is_a_mark()).take(DENIAL_REACH).collect();
    let is_an_article = |token: &Token| matches!(token, Token::Word(word) if ["a", "an", "the"].contains(&word.as_str()));
    // Before a number, "no" is short for "number".
    let is_no = |token: &Token| *token == Token::Word("no".into()) && first.is_a_word();
    match words[..] {
        [word, ..] if word.is_a_denial() => Denial::Direct,
        [article, word, ..] if is_an_article(article) && word.is_a_denial() => Denial::Direct,
        _ if words.iter().any(|word| word.is_a_denial() || is_no(word)) => Denial::Nearby,
        _ => Denial::None,
    }
}
