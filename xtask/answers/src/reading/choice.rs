//! Reads a reply to a problem that has only a few answers, such as Before, Special and After.

mod mentions;

use std::collections::BTreeSet;

use super::slots::Slots;
use super::tokens::{self, Line, Token};
use super::{Fault, Key, Reading, Said};
use mentions::{Answer, Denial, Mention};

/// A problem with more answers than this, or with longer ones, is no choice.
const MOST_ANSWERS: usize = 8;
const MOST_TOKENS: usize = 6;

/// An answer is known by its index among the problem's answers.
pub struct Choice {
    answers: Vec<Answer>,
    /// For each answer, how often every reply mentions it as mere wording. "Special" is
    /// wording in "before the special day".
    in_wording: Vec<usize>,
    forgotten_else: Option<ForgottenElse>,
    samples: Vec<Sample>,
}

/// An answer that stands in a line of every reply, and that the program gives nowhere else.
struct ForgottenElse {
    answer: usize,
    /// False if the line might only be a remark, and the answer be given in other words.
    is_certain: bool,
}

struct Sample {
    expected: usize,
    /// The answers that it mentions, beyond the wording.
    given: BTreeSet<usize>,
    lines: Vec<Line>,
}

impl Choice {
    /// `None` if the problem is no choice.
    pub fn learn(key: &Key, samples: &[Said], slots: &Slots) -> Option<Self> {
        let answers = answers_of(key)?;
        let in_wording = vec![0; answers.len()];
        let mut choice = Self { answers, in_wording, forgotten_else: None, samples: Vec::new() };
        let samples: Vec<_> =
            samples.iter().filter_map(|said| Some((choice.expected(said)?, said))).collect();
        choice.in_wording = (0..choice.answers.len())
            .map(|answer| choice.times_in_wording(answer, &samples, slots))
            .collect();
        choice.forgotten_else = choice.find_forgotten_else(&samples, slots);
        let sample = |&(expected, said): &(usize, &Said)| Sample {
            expected,
            given: choice.given(&choice.mentions(&said.own_lines, slots)),
            lines: slots.without_echoes(said),
        };
        choice.samples = samples.iter().map(sample).collect();
        Some(choice)
    }

    /// `None` if the expected answer is not one of those that we know.
    pub fn read(&self, said: &Said, slots: &Slots) -> Option<Reading> {
        let expected = self.expected(said)?;
        let mentions = self.mentions(&said.own_lines, slots);
        let given = self.given(&mentions);
        let wrong = |answer: usize| {
            let text = self.answers[answer].text.clone();
            let fault =
                if given.contains(&expected) { Fault::SecondAnswer } else { Fault::OtherAnswer };
            Reading::Wrong(fault(text))
        };
        match self.forgotten_else {
            Some(ForgottenElse { answer, is_certain: true }) if answer != expected => {
                return Some(wrong(answer));
            }
            Some(ForgottenElse { is_certain: false, .. }) => return Some(Reading::InOwnWords),
            Some(_) if given.is_empty() => return Some(Reading::Right),
            _ if said.own_lines.is_empty() => return Some(Reading::Wrong(Fault::NoAnswer)),
            _ => {}
        }

        let lines = slots.without_echoes(said);
        let mut rivals = mentions.iter().filter(|mention| {
            mention.answer != expected && given.contains(&mention.answer) && !mention.is_denied()
        });
        let is_denied = |denial| {
            mentions.iter().any(|mention| mention.answer == expected && mention.denial == denial)
        };
        if rivals.clone().next().is_some() {
            let is_meant = |rival: &&Mention| {
                self.is_said_as_an_answer(rival, &lines[rival.line])
                    || (given.len() == 1 && self.is_given_in_its_place(rival.answer, expected))
            };
            return Some(rivals.find(is_meant).map_or(Reading::InOwnWords, |it| wrong(it.answer)));
        }
        Some(if given.contains(&expected) && !is_denied(Denial::Direct) {
            Reading::Right
        } else if given.is_empty() && is_denied(Denial::Direct) {
            Reading::Wrong(Fault::Denial)
        } else if is_denied(Denial::None) && self.is_said_by_the_wording(expected, &lines) {
            Reading::Right
        } else if mentions::is_a_stray_number(&said.own_lines, &self.answers[expected]) {
            Reading::Wrong(Fault::OtherValues)
        } else {
            Reading::InOwnWords
        })
    }

    /// Whether the line is nothing but that answer, or is how the program gives it when it is due.
    fn is_said_as_an_answer(&self, rival: &Mention, line: &Line) -> bool {
        let mut when_due = self.samples.iter().filter(|sample| sample.expected == rival.answer);
        self.answers[rival.answer].is_all_of(line)
            || when_due.any(|sample| sample.lines.contains(line))
    }

    /// Whether a reply that mentions only `rival` means it. It does if the program speaks in
    /// our words, unless this is just how the program always words the expected answer, as
    /// "The special day is still to come" is for Before.
    fn is_given_in_its_place(&self, rival: usize, expected: usize) -> bool {
        let lone = self.samples.iter().filter(|sample| sample.given.len() == 1);
        let our_words: BTreeSet<_> = lone.flat_map(|sample| &sample.given).collect();
        let always_mentions_it = |answer: usize| {
            let mut when_due = self.samples.iter().filter(|sample| sample.expected == answer);
            when_due.all(|sample| sample.given.contains(&rival))
        };
        let is_a_number = self.answers[rival].number().is_some();
        our_words.len() >= 2
            && (is_a_number || !(always_mentions_it(expected) && always_mentions_it(rival)))
    }

    /// "It is the special day" gives the answer Special, though the other replies mention
    /// it too. That holds only if no other answer is wording, or gets the same reply.
    fn is_said_by_the_wording(&self, expected: usize, lines: &[Line]) -> bool {
        let mut others = self.samples.iter().filter(|sample| sample.expected != expected);
        self.in_wording.iter().sum::<usize>() == self.in_wording[expected]
            && others.all(|sample| sample.lines != lines)
    }

    /// The fewest mentions of this answer in a reply to which another answer is due.
    fn times_in_wording(&self, answer: usize, samples: &[(usize, &Said)], slots: &Slots) -> usize {
        let times = |said: &Said| {
            let mentions = self.mentions(&said.own_lines, slots);
            mentions.iter().filter(|it| it.answer == answer && !it.is_denied()).count()
        };
        // With two answers, the other one's replies alone would take swapped answers for wording.
        let counts = samples.iter().filter(|(due, _)| *due != answer || self.answers.len() == 2);
        if self.answers[answer].number().is_some() {
            return 0;
        }
        counts.map(|(_, said)| times(said)).min().unwrap_or(0)
    }

    fn find_forgotten_else(
        &self,
        samples: &[(usize, &Said)],
        slots: &Slots,
    ) -> Option<ForgottenElse> {
        let (_, first) = samples.first()?;
        let in_every_reply =
            |line: &&Line| samples.iter().all(|(_, said)| said.fixed_lines.contains(line));
        first.fixed_lines.iter().filter(in_every_reply).find_map(|line| {
            let mentions = self.mentions(std::slice::from_ref(line), slots);
            let [Mention { answer, denial: Denial::None, .. }] = mentions[..] else {
                return None;
            };
            let mut when_due = samples.iter().filter(|(due, _)| *due == answer);
            let says_it_elsewhere = when_due.clone().any(|(_, said)| {
                self.mentions(&said.own_lines, slots).iter().any(|it| it.answer == answer)
            });
            let is_certain = self.answers[answer].is_all_of(line)
                || when_due.all(|(_, said)| said.own_lines.is_empty());
            (!says_it_elsewhere).then_some(ForgottenElse { answer, is_certain })
        })
    }

    fn expected(&self, said: &Said) -> Option<usize> {
        self.answers.iter().position(|answer| answer.forms[..1] == said.expected)
    }

    fn mentions(&self, lines: &[Line], slots: &Slots) -> Vec<Mention> {
        mentions::find(lines, &self.answers, slots)
    }

    /// The answers that are mentioned more often than the wording does, and not denied.
    fn given(&self, mentions: &[Mention]) -> BTreeSet<usize> {
        let times = |answer: usize| {
            mentions.iter().filter(|it| it.answer == answer && !it.is_denied()).count()
        };
        (0..self.answers.len()).filter(|&answer| times(answer) > self.in_wording[answer]).collect()
    }
}

/// The problem's answers, if there are few. Numbers, and words from the input, show that
/// only by coming up again and again.
fn answers_of(key: &Key) -> Option<Vec<Answer>> {
    let mut answers: Vec<Answer> = Vec::new();
    let mut are_computed = false;
    for (input, expected) in &key.cases {
        let text = expected.trim();
        let form = tokens::plain(text);
        if text.lines().count() != 1 || !(1..=MOST_TOKENS).contains(&form.len()) {
            return None;
        }
        let input = tokens::plain(input);
        are_computed |= form.iter().any(|token| token.is_a_number() || input.contains(token));
        if answers.iter().all(|answer| answer.forms[0] != form) {
            let others = key.other_forms.get(text).into_iter().flatten();
            let forms = [form].into_iter().chain(others.map(|other| tokens::plain(other)));
            let forms = forms.filter(|form: &Vec<Token>| !form.is_empty()).collect();
            answers.push(Answer { text: text.to_string(), forms });
        }
    }
    let do_repeat = key.cases.len() >= 2 * answers.len();
    ((2..=MOST_ANSWERS).contains(&answers.len()) && (do_repeat || !are_computed)).then_some(answers)
}
