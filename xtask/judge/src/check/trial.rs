//! Learns how a program takes its input and words its replies, from a few of the cases.
//!
//! This happens once, and only for a program that has not printed the very answer.

use std::collections::BTreeSet;

use answers::{Example, Key, Reading, Token, tokens};
use anyhow::Result;
use problems::Case;
use runner::Ending;

use super::Check;
use super::classroom::{self, Grade};
use super::form::{Form, NAMES};
use super::habits::{Giving, Habits};
use super::talk::Talk;
use super::transcript::Transcript;
use crate::plan::Plan;

/// So many cases are samples.
const SAMPLES: usize = 10;

/// A program that crashes on so many samples, and on all so far, is not run on the others.
const ENOUGH_CRASHES: usize = 3;

/// So many other ways of giving the input are tried on all the samples.
const FULL_TRIALS: usize = 3;

/// How a program did on the samples, in one way of giving it the input.
pub struct Trial {
    /// That way, unless it is the usual one.
    pub other_habits: Option<Habits>,
    /// If it is another, the cases that were right in the usual way too.
    pub right_as_given: Vec<String>,
    pub key: Key,
    /// The samples that did not crash, which show how the program words its replies.
    pub replied: Vec<Talk>,
    pub crashed: Vec<Talk>,
    /// One for each of `replied`.
    readings: Vec<Reading>,
    /// Why its replies can be neither right nor wrong, if that is so.
    pub unreadable: Option<&'static str>,
    /// The input and the answer of the case that holds the sheet's own data, if there is one.
    pub fixed_input: Option<Example>,
}

struct Sample<'a> {
    case: &'a Case,
    texts: Example,
}

impl Check<'_> {
    /// The trial of the way that suits the program best, on some of the `examples`. `known` are
    /// talks in the usual way, which need not be held again.
    pub(super) fn best_trial(
        &self,
        habits: &Habits,
        examples: &[Case],
        known: &[(&Case, &Talk)],
    ) -> Result<Trial> {
        let (key, samples) = self.key_and_samples(examples, known)?;
        let mut habits = habits.without_pauses();
        let mut best = self.trial(&habits, &key, &samples, known)?;
        if let Some(other) = self.better_trial(&best, &mut habits, &samples)? {
            let talks: Vec<_> = known.iter().map(|(_, talk)| *talk).collect();
            let grades = classroom::grade(&key, &best.replied, &talks);
            let right = known.iter().zip(grades).filter(|(_, grade)| matches!(grade, Grade::Right));
            let right =
                right.filter(|_| !best.is_constant()).map(|((case, _), _)| case.name.clone());
            best = Trial { right_as_given: right.collect(), ..other };
        }
        best.unreadable = best.why_unreadable(&habits, &self.program.diagnostics.misreads);
        let name = self.plan.about.fixed_input.as_ref();
        let fixed = self.plan.cases.iter().find(|case| Some(&case.name) == name);
        best.fixed_input = fixed.map(|case| self.plan.texts_of(case)).transpose()?;
        Ok(best)
    }

    fn better_trial(
        &self,
        usual: &Trial,
        habits: &mut Habits,
        samples: &[Sample],
    ) -> Result<Option<Trial>> {
        let is_right = usual.failures() == 0 && (usual.passes() > 0 || !usual.is_lost());
        let failing = usual.first_failure().or(usual.replied.first());
        let Some(failing) =
            failing.filter(|_| !is_right && !usual.crashed.iter().any(Talk::has_hung))
        else {
            return Ok(None);
        };
        let mut ways =
            self.conversation.other_ways(habits, &failing.answers, &failing.transcript)?;
        ways.extend(other_forms(self.plan, habits, failing, usual.is_lost()));
        let (mut trials, mut rescue) = (0, None);
        for way in ways {
            // Where the order makes no difference, swapping would excuse a slip on one case.
            let is_swapped = way.form == Form::Swapped;
            let is_one_slip = is_swapped && usual.failures() == 1 && usual.passes() > 1;
            if is_one_slip || trials == FULL_TRIALS || !self.is_promising(&way, failing, samples)? {
                continue;
            }
            trials += 1;
            let other = self.trial(&way, &usual.key, samples, &[])?;
            let is_a_new_form = way.form != habits.form;
            let is_right = other.passes() == other.replied.len()
                || ((is_a_new_form || usual.is_lost()) && other.is_steady());
            // Any wrong program is nearly right in some order, so that form must be wholly right.
            let does_better = other.passes() > usual.passes().max(other.failures());
            let answers_once = way.giving == Giving::AllAtOnce && other.says_less_than(failing);
            let is_a_rescue = usual.is_lost() && !is_swapped && (does_better || answers_once);
            let other = Trial { other_habits: Some(way), ..other };
            if !other.is_lost() && other.failures() == 0 && is_right {
                return Ok(Some(other));
            } else if !other.is_lost()
                && is_a_rescue
                && rescue.as_ref().is_none_or(|it: &Trial| other.failures() < it.failures())
            {
                rescue = Some(other);
            }
        }
        Ok(rescue)
    }

    /// The samples are the first case of each answer, then the second of each, and so on.
    fn key_and_samples<'a>(
        &self,
        examples: &'a [Case],
        known: &[(&'a Case, &Talk)],
    ) -> Result<(Key, Vec<Sample<'a>>)> {
        let mut cases: Vec<_> =
            Plan::short_ones(examples).filter(|it| self.plan.converses(it)).collect();
        let has_examples = !cases.is_empty();
        if !has_examples {
            let short = known.iter().filter(|(_, talk)| talk.is_short());
            cases.extend(short.map(|(case, _)| *case).take(SAMPLES));
        }
        let (mut seen, mut samples) = (Vec::<Example>::new(), Vec::new());
        for case in cases {
            let texts = self.plan.texts_of(case)?;
            let earlier_ones = seen.iter().filter(|it| it.expected == texts.expected).count();
            seen.push(texts.clone());
            samples.push((earlier_ones, Sample { case, texts }));
        }
        // Made-up inputs show how the program speaks, but not what the answers are like.
        let mut key = self.plan.key.clone();
        if has_examples {
            key.examples = seen;
        }
        samples.sort_by_key(|(earlier_ones, _)| *earlier_ones);
        Ok((key, samples.into_iter().take(SAMPLES).map(|(_, sample)| sample).collect()))
    }

    fn trial(
        &self,
        habits: &Habits,
        key: &Key,
        samples: &[Sample],
        known: &[(&Case, &Talk)],
    ) -> Result<Trial> {
        let (mut replied, mut crashed) = (Vec::new(), Vec::new());
        for Sample { case, texts } in samples {
            let talk = match known.iter().find(|(_, talk)| talk.reply.case == *texts) {
                Some((_, talk)) => Talk::clone(talk),
                None => self.talk(case, habits)?,
            };
            if talk.transcript.ending.is_success() { &mut replied } else { &mut crashed }
                .push(talk);
            // One hang costs a whole time limit, and it is a witness already.
            let only_crashes = replied.is_empty() && crashed.len() == ENOUGH_CRASHES;
            if only_crashes || crashed.iter().any(Talk::has_hung) {
                break;
            }
        }
        replied.retain(Talk::is_short);
        let readings = classroom::readings(key, &Vec::from_iter(&replied));
        let (key, other_habits, unreadable, fixed_input) = (key.clone(), None, None, None);
        Ok(Trial {
            other_habits,
            right_as_given: Vec::new(),
            key,
            replied,
            crashed,
            readings,
            unreadable,
            fixed_input,
        })
    }

    /// Whether, in this way, the program does something new on a case that went wrong, and
    /// tells that case from one with another answer. This takes two runs at most.
    fn is_promising(&self, way: &Habits, failing: &Talk, samples: &[Sample]) -> Result<bool> {
        let Example { input, expected } = &failing.reply.case;
        let same_case = samples.iter().find(|sample| sample.texts.input == *input);
        let other_case = samples.iter().find(|sample| sample.texts.expected != *expected);
        let is_new = way.form.lines(input).is_some_and(|_| way.lines(input) != failing.answers)
            || !way.pauses().is_empty()
            || way.giving == Giving::ThenTheEnd
            || way.form == Form::Arguments;
        let Some(Sample { case, .. }) = same_case.filter(|_| is_new) else {
            return Ok(false);
        };
        let first = self.talk(case, way)?;
        if first.transcript.shown == failing.transcript.shown || !first.has_got_through() {
            return Ok(false);
        }
        let Some(Sample { case, .. }) = other_case else {
            return Ok(true);
        };
        let second = self.talk(case, way)?;
        Ok(second.has_got_through() && without_the_input(&second) != without_the_input(&first))
    }
}

impl Trial {
    pub fn passes(&self) -> usize {
        self.readings.iter().filter(|reading| **reading == Reading::Right).count()
    }

    pub fn failures(&self) -> usize {
        let wrong = self.readings.iter().filter(|reading| reading.is_wrong());
        wrong.count() + self.crashed.len()
    }

    /// Whether the program printed the same on several samples, and so on all.
    pub fn is_constant(&self) -> bool {
        let printed: Vec<_> = self.replied.iter().map(|it| it.transcript.shown.concat()).collect();
        self.crashed.is_empty() && printed.len() > 1 && printed.iter().all(|it| *it == printed[0])
    }

    /// Whether cases with one answer get one reply, as they do not from a game of chance.
    fn is_steady(&self) -> bool {
        let answers: BTreeSet<_> =
            self.replied.iter().map(|talk| &talk.reply.case.expected).collect();
        let replies: BTreeSet<_> = self.replied.iter().map(without_the_input).collect();
        replies.len() <= 2 * answers.len()
    }

    /// Whether it printed fewer lines here than in that talk, on the same case. A program that
    /// takes its input in one piece answers once for each line that is typed.
    fn says_less_than(&self, talk: &Talk) -> bool {
        let lines = |talk: &Talk| talk.transcript.shown.concat().trim().lines().count();
        let same_case = self.replied.iter().find(|it| it.reply.case == talk.reply.case);
        self.is_steady() && same_case.is_some_and(|it| lines(it) < lines(talk))
    }

    fn first_failure(&self) -> Option<&Talk> {
        let mut read = self.replied.iter().zip(&self.readings);
        let wrong = read.find(|(_, reading)| reading.is_wrong());
        wrong.map(|(talk, _)| talk).or(self.crashed.first())
    }

    /// Whether the program mostly does not get through the input: it crashes, leaves some of
    /// it unread, or wants more before it answers.
    fn is_lost(&self) -> bool {
        let mut lost = self.crashed.len();
        for (talk, reading) in self.replied.iter().zip(&self.readings) {
            let wants_more = talk.transcript.ending == Ending::Waiting && reading.is_wrong();
            lost += usize::from(wants_more || !talk.has_got_through());
        }
        2 * lost >= self.replied.len() + self.crashed.len()
    }

    /// `misreads` are the errors with which the language refuses an input.
    fn why_unreadable(&self, habits: &Habits, misreads: &[String]) -> Option<&'static str> {
        let is_refused = |Transcript { shown, stderr, .. }: &Transcript| {
            !shown[0].trim().is_empty() && misreads.iter().any(|sign| stderr.contains(sign))
        };
        let reads_nothing =
            self.is_mostly(|it| it.transcript.waits() == 0 && !it.answers.is_empty());
        if self.passes() > 0 && !reads_nothing {
            None
        } else if self.replied.is_empty() {
            let refuses_all = !self.crashed.is_empty()
                && self.crashed.iter().all(|it| is_refused(&it.transcript));
            refuses_all.then_some("It stops with an error on every input that we type, so it may be asking for something else.")
        } else if reads_nothing {
            // A lone answer, or nothing, is a witness even from a program that reads no input.
            let said =
                self.replied.iter().map(|it| tokens::plain(&it.transcript.shown.concat()).len());
            let answers =
                self.replied.iter().map(|it| tokens::plain(&it.reply.case.expected).len());
            (said.max() > answers.max()).then_some("It runs, but it reads no input.")
        } else if self.is_mostly(|talk| !talk.has_read_all()) {
            Some("It ends before it has read the whole input, and gives none of our answers.")
        } else if self.failures() > 0 && self.is_mostly(|talk| is_still_asking(talk, habits)) {
            Some(
                "It was still asking for more after the whole input, and gave none of our answers.",
            )
        } else {
            None
        }
    }

    fn is_mostly(&self, holds: impl Fn(&Talk) -> bool) -> bool {
        2 * self.replied.iter().filter(|talk| holds(talk)).count() > self.replied.len()
    }
}

/// The ways to try on a program that goes wrong in the usual one. The later ones are only
/// for a program that does not even get through the input.
fn other_forms(plan: &Plan, usual: &Habits, failing: &Talk, is_lost: bool) -> Vec<Habits> {
    if failing.transcript.waits() == 0 {
        return vec![Habits::in_form(Form::Arguments)];
    }
    let mut ways = Vec::new();
    if is_lost || !failing.reply.meanwhile.trim().is_empty() {
        ways.push(Habits { giving: Giving::AllAtOnce, ..Habits::in_form(usual.form) });
    }
    if failing.answers.len() > 1 && order_is_in_doubt(plan, &failing.transcript) {
        ways.push(Habits::in_form(Form::Swapped));
    }
    if is_lost {
        let on_one_line = [" ", ",", ""].map(Form::OneLine);
        let with_more = [Form::AfterNames(1), Form::AfterNames(2), Form::CountFirst];
        let forms = [&[Form::ValueALine][..], &on_one_line, &with_more].concat();
        ways.extend(forms.into_iter().map(|form| Habits { form, ..usual.clone() }));
    }
    ways
}

/// It is not in doubt if the problem has no separate values, or if the program's prompts
/// name or number them in our order.
fn order_is_in_doubt(plan: &Plan, transcript: &Transcript) -> bool {
    let names: Vec<_> = plan.about.reads.iter().map(|read| tokens::plain(&read.name)).collect();
    let prompts =
        transcript.shown.iter().take(2).filter_map(|shown| shown.trim_end().lines().last());
    let words: Vec<_> = prompts.flat_map(tokens::plain).collect();
    let place_of = |name: &[Token]| (0..words.len()).find(|&at| words[at..].starts_with(name));
    let are_in_order = |names: &[Vec<Token>]| match names {
        [first, second, ..] => place_of(first).zip(place_of(second)).is_some_and(|(a, b)| a < b),
        _ => false,
    };
    let usual = [["1", "2"], ["first", "second"], ["a", "b"]].map(|pair| pair.map(tokens::plain));
    let is_numbered = names.is_empty() && usual.iter().any(|pair| are_in_order(pair));
    names.len() != 1 && !are_in_order(&names) && !is_numbered
}

/// Whether it ended at a prompt that is not known to be a pause.
fn is_still_asking(Talk { transcript, .. }: &Talk, habits: &Habits) -> bool {
    transcript.ending == Ending::Waiting && !habits.pauses().contains(&transcript.last_prompt())
}

/// What it printed in the end, but for the case's values. A name that we have made up
/// stays, since it may be the answer, as in "Ann wins".
fn without_the_input(talk: &Talk) -> Vec<Token> {
    let values = talk.transcript.answers().filter(|answer| !NAMES.contains(answer));
    let given = tokens::plain(&values.collect::<Vec<_>>().join("\n"));
    tokens::of(&talk.reply.afterwards.to_lowercase())
        .into_iter()
        .filter(|it| !given.contains(it))
        .collect()
}
