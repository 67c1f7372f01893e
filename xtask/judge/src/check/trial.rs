//! Learns how a program takes its input and words its replies, from a few of the cases.
//!
//! This happens once, and only for a program whose reply was not passed at first sight.

use answers::{Key, Reading, Token, Wording, tokens};
use anyhow::Result;
use problems::Case;
use runner::Ending;

use super::Check;
use super::form::{Form, NAMES};
use super::habits::{Giving, Habits, Prompt};
use super::talk::Talk;
use super::transcript::Transcript;
use crate::plan::Plan;

/// So many cases show what the problem's answers are, and so many of those are samples.
const CASES_READ: usize = 100;
const SAMPLES: usize = 10;

/// A case with a longer input or answer is no sample.
const SAMPLE_BYTES: u64 = 4096;

/// A program that crashes on so many samples, and on all so far, is not run on the others.
const ENOUGH_CRASHES: usize = 3;

/// So many other ways of giving the input are tried on all the samples.
const FULL_TRIALS: usize = 2;

/// How a program did on the samples, in one way of giving it the input.
pub struct Trial {
    /// That way, unless it is the usual one.
    pub other_habits: Option<Habits>,
    pub wording: Wording,
    /// The samples that `wording` was learned from, which are those that did not crash.
    pub replied: Vec<Talk>,
    pub crashed: Vec<Talk>,
    /// One for each of `replied`.
    readings: Vec<Reading>,
    /// Why its replies can be neither right nor wrong, if that is so.
    pub unreadable: Option<&'static str>,
    /// The input and the answer of the case that holds the sheet's own data, if there is one.
    pub fixed_input: Option<(String, String)>,
}

impl Check<'_> {
    /// The trial of the way that suits the program best. `known` are talks in the usual way,
    /// which need not be held again.
    pub(super) fn best_trial(&self, habits: &Habits, known: &[(&Case, Talk)]) -> Result<Trial> {
        let (key, samples) = self.key_and_samples()?;
        let mut best = self.trial(&habits.without_pauses(), &key, &samples, known)?;
        if let Some(other) = self.better_trial(&best, habits, &key, &samples)? {
            best = other;
        }
        best.unreadable = best.why_unreadable(habits, &self.program.diagnostics.misreads);
        let name = self.plan.about.fixed_input.as_ref();
        let fixed = self.plan.cases.iter().find(|case| Some(&case.name) == name);
        best.fixed_input = fixed.map(|case| self.plan.texts_of(case)).transpose()?;
        Ok(best)
    }

    fn better_trial(
        &self,
        usual: &Trial,
        habits: &Habits,
        key: &Key,
        samples: &[&Case],
    ) -> Result<Option<Trial>> {
        let is_right = usual.failures() == 0 && (usual.passes() > 0 || !usual.is_lost());
        let failing = usual.first_failure().or(usual.replied.first());
        let Some(failing) =
            failing.filter(|_| !is_right && !usual.crashed.iter().any(Talk::has_hung))
        else {
            return Ok(None);
        };
        let mut trials = 0;
        for way in other_habits(self.plan, habits, failing, usual.is_lost()) {
            // Where the order makes no difference, swapping would excuse a slip on one case.
            let is_swapped = way.form == Form::Swapped;
            let is_one_slip = is_swapped && usual.failures() == 1 && usual.passes() > 1;
            if is_one_slip || trials == FULL_TRIALS || !self.is_promising(&way, failing, samples)? {
                continue;
            }
            trials += 1;
            let other = self.trial(&way, key, samples, &[])?;
            // Any wrong program is nearly right in some order, so that form must be wholly right.
            let is_rescued = usual.is_lost() && !is_swapped && other.passes() >= usual.passes();
            if !other.is_lost() && (other.failures() == 0 || is_rescued) {
                return Ok(Some(Trial { other_habits: Some(way), ..other }));
            }
        }
        Ok(None)
    }

    /// The samples are the first case of each answer, then the second of each, and so on.
    fn key_and_samples(&self) -> Result<(Key, Vec<&Case>)> {
        let (mut texts, mut samples) = (Vec::new(), Vec::new());
        let usable = self.plan.cases.iter().filter(|it| it.is_clean() && self.plan.converses(it));
        for case in usable.take(CASES_READ) {
            let answer = case.stdout.as_ref().map(fs_err::metadata).transpose()?;
            if answer.is_some_and(|file| file.len().max(case.size()) <= SAMPLE_BYTES) {
                let (input, expected) = self.plan.texts_of(case)?;
                samples
                    .push((texts.iter().filter(|(_, earlier)| *earlier == expected).count(), case));
                texts.push((input, expected));
            }
        }
        samples.sort_by_key(|(earlier_ones, _)| *earlier_ones);
        let tolerance =
            self.plan.cases.first().and_then(|it| self.plan.comparison_for(it).tolerance);
        let key = Key { cases: texts, other_forms: self.plan.about.other_forms.clone(), tolerance };
        Ok((key, samples.into_iter().take(SAMPLES).map(|(_, case)| case).collect()))
    }

    fn trial(
        &self,
        habits: &Habits,
        key: &Key,
        samples: &[&Case],
        known: &[(&Case, Talk)],
    ) -> Result<Trial> {
        let (mut replied, mut crashed) = (Vec::new(), Vec::new());
        for case in samples {
            let talk = match known.iter().find(|(own, _)| own.input == case.input) {
                Some((_, talk)) => talk.clone(),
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
        let to_read: Vec<_> = replied.iter().map(|talk| talk.reply.clone()).collect();
        let wording = Wording::learn(key, &to_read);
        let readings = to_read.iter().map(|reply| wording.read(reply)).collect();
        let (other_habits, unreadable, fixed_input) = (None, None, None);
        Ok(Trial { other_habits, wording, replied, crashed, readings, unreadable, fixed_input })
    }

    /// Whether, in this way, the program does something new on a case that went wrong, and
    /// tells that case from one with another answer. This takes two runs at most.
    fn is_promising(&self, way: &Habits, failing: &Talk, samples: &[&Case]) -> Result<bool> {
        let (mut same_case, mut other_case) = (None, None);
        for &case in samples {
            let (input, expected) = self.plan.texts_of(case)?;
            same_case = same_case.or((input == failing.reply.input).then_some(case));
            other_case = other_case.or((expected != failing.reply.expected).then_some(case));
        }
        let lines = way.form.lines(&failing.reply.input).map(|_| way.lines(&failing.reply.input));
        let is_new = lines.is_some_and(|it| it != failing.answers) || !way.pauses().is_empty();
        let Some(case) = same_case.filter(|_| is_new) else {
            return Ok(false);
        };
        let first = self.talk(case, way)?;
        if first.transcript.shown.concat() == failing.transcript.shown.concat()
            || !has_got_through(&first)
        {
            return Ok(false);
        }
        let Some(case) = other_case else {
            return Ok(true);
        };
        let second = self.talk(case, way)?;
        Ok(has_got_through(&second) && without_the_input(&second) != without_the_input(&first))
    }
}

impl Trial {
    pub fn passes(&self) -> usize {
        self.readings.iter().filter(|reading| **reading == Reading::Right).count()
    }

    pub fn failures(&self) -> usize {
        let wrong = self.readings.iter().filter(|reading| matches!(reading, Reading::Wrong(_)));
        wrong.count() + self.crashed.len()
    }

    /// Whether the program printed the same on several samples, and so on all.
    pub fn is_constant(&self) -> bool {
        let printed: Vec<_> = self.replied.iter().map(|it| it.transcript.shown.concat()).collect();
        self.crashed.is_empty() && printed.len() > 1 && printed.iter().all(|it| *it == printed[0])
    }

    fn first_failure(&self) -> Option<&Talk> {
        let mut read = self.replied.iter().zip(&self.readings);
        let wrong = read.find(|(_, reading)| matches!(reading, Reading::Wrong(_)));
        wrong.map(|(talk, _)| talk).or(self.crashed.first())
    }

    /// Whether the program mostly does not get through the input: it crashes, leaves some of
    /// it unread, or wants more before it answers.
    fn is_lost(&self) -> bool {
        let mut lost = self.crashed.len();
        for (talk, reading) in self.replied.iter().zip(&self.readings) {
            let wants_more =
                talk.transcript.ending == Ending::Waiting && matches!(reading, Reading::Wrong(_));
            lost += usize::from(wants_more || !talk.has_read_all());
        }
        2 * lost >= self.replied.len() + self.crashed.len()
    }

    /// `misreads` are the errors with which the language refuses an input.
    fn why_unreadable(&self, habits: &Habits, misreads: &[String]) -> Option<&'static str> {
        let is_refused = |Transcript { shown, stderr, .. }: &Transcript| {
            !shown[0].trim().is_empty() && misreads.iter().any(|sign| stderr.contains(sign))
        };
        if self.passes() > 0 {
            None
        } else if self.replied.is_empty() {
            let refuses_all = !self.crashed.is_empty()
                && self.crashed.iter().all(|it| is_refused(&it.transcript));
            refuses_all.then_some("It stops with an error on every input that we type, so it may be asking for something else.")
        } else if self.is_mostly(|talk| talk.transcript.waits() == 0) {
            // A lone answer, or nothing, is a witness even from a program that reads no input.
            let said =
                self.replied.iter().map(|it| tokens::plain(&it.transcript.shown.concat()).len());
            let answers = self.replied.iter().map(|it| tokens::plain(&it.reply.expected).len());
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
fn other_habits(plan: &Plan, usual: &Habits, failing: &Talk, is_lost: bool) -> Vec<Habits> {
    let mut ways = Vec::new();
    if !usual.pauses().is_empty() {
        ways.push(usual.clone());
    }
    ways.push(Habits { giving: Giving::AllAtOnce, ..Habits::in_form(usual.form) });
    if failing.answers.len() > 1 && order_is_in_doubt(plan, &failing.transcript) {
        ways.push(Habits::in_form(Form::Swapped));
    }
    if is_lost {
        let on_one_line = [" ", ",", ""].map(Form::OneLine);
        let with_more = [Form::AfterNames(1), Form::AfterNames(2), Form::CountFirst];
        let forms = [&[Form::ValueALine][..], &on_one_line, &with_more].concat();
        ways.extend(forms.into_iter().map(Habits::in_form));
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
    let are_in_order = |names: &[Vec<Token>]| match names {
        [first, second, ..] => tokens::find(&words, first)
            .zip(tokens::find(&words, second))
            .is_some_and(|(a, b)| a < b),
        _ => false,
    };
    let usual = [["1", "2"], ["first", "second"], ["a", "b"]].map(|pair| pair.map(tokens::plain));
    let is_numbered = names.is_empty() && usual.iter().any(|pair| are_in_order(pair));
    names.len() != 1 && !are_in_order(&names) && !is_numbered
}

/// Whether it ended at a prompt that is not known to be a pause.
fn is_still_asking(Talk { transcript, .. }: &Talk, habits: &Habits) -> bool {
    let last_prompt = Prompt::of(transcript.shown.last().map_or("", String::as_str));
    transcript.ending == Ending::Waiting && !habits.pauses().contains(&last_prompt)
}

fn has_got_through(talk: &Talk) -> bool {
    let ending = talk.transcript.ending;
    let has_only_asked =
        ending == Ending::Waiting && !talk.reply.afterwards.trim_start().contains('\n');
    ending.is_success() && talk.has_read_all() && !has_only_asked
}

/// What it printed in the end, but for the case's values. A name that we have made up
/// stays, since it may be the answer, as in "Ann wins".
fn without_the_input(talk: &Talk) -> Vec<Token> {
    let values = talk.transcript.answers().filter(|answer| !NAMES.contains(answer));
    let given = tokens::plain(&values.collect::<Vec<_>>().join("\n"));
    tokens::of(&talk.reply.afterwards).into_iter().filter(|it| !given.contains(it)).collect()
}
