//! What games share: levels, quitting, and a seed for a replay.

use std::fmt::Display;
use std::io::{self, Write};

use crate::dialogue::yes_or_no;
use crate::{Dialogue, Error, Options};

/// What follows a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The offer of the next level, if there is one.
    Offer,
    /// The end of the game.
    Stop,
}

impl Dialogue<'_> {
    /// Plays `levels` in order, from the one that `--level` names or the first.
    pub fn play_levels<Level: Copy>(
        &mut self,
        options: &Options,
        levels: &[Level],
        mut play: impl FnMut(&mut Self, Level) -> Result<Next, Error>,
    ) -> Result<(), Error> {
        let expected = format!("a level from 1 to {}", levels.len());
        let first = options.value("--level", &expected)?.unwrap_or(1);
        if !(1..=levels.len()).contains(&first) {
            return Err(options.misfit("--level", &expected));
        }
        if options.given_seed()?.is_none() {
            let seed = options.seed()?;
            let _ = writeln!(io::stderr(), "(To replay this game: --seed {seed} --level {first})");
        }
        for number in first..=levels.len() {
            if number > first && !self.offer(number)? {
                break;
            }
            if play(self, levels[number - 1])? == Next::Stop {
                break;
            }
        }
        Ok(())
    }

    /// Like `ask`, but `q` says goodbye and gives `None`.
    pub fn ask_move<T, Reason: Display>(
        &mut self,
        prompt: &str,
        mut parse: impl FnMut(&str) -> Result<T, Reason>,
    ) -> Result<Option<T>, Error> {
        let answer = self.ask(prompt, |answer| {
            if is_quit(answer) {
                return Ok(None);
            }
            parse(answer).map(Some)
        })?;
        if answer.is_none() {
            self.say("Thanks for playing!")?;
        }
        Ok(answer)
    }

    /// Offers someone at a terminal another try at a level that they lost.
    pub fn offer_retry(&mut self) -> Result<bool, Error> {
        Ok(self.is_typed && self.propose("Would you like to try again Y/N ? ")?)
    }

    fn offer(&mut self, level: usize) -> Result<bool, Error> {
        let accepted = self.propose(&format!("Would you like to play level {level} Y/N ? "))?;
        self.say(if accepted { "" } else { "Thanks for playing!" })?;
        Ok(accepted)
    }

    /// Here alone, the end of the input means no.
    fn propose(&mut self, prompt: &str) -> Result<bool, Error> {
        self.say("")?;
        let answer = self.ask_until_end(prompt, |answer| {
            if is_quit(answer) {
                return Ok(false);
            }
            yes_or_no(answer)
        })?;
        Ok(answer == Some(true))
    }
}

fn is_quit(answer: &str) -> bool {
    answer.eq_ignore_ascii_case("q") || answer.eq_ignore_ascii_case("quit")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::tests::hold;

    /// The levels played. Each takes one move, and `no` ends the game.
    fn played(level: &str, input: &'static [u8]) -> Result<String, String> {
        let arguments = ["--seed", "1", "--level", level].map(Into::into);
        let options = Options::parse(&["--seed", "--level"], arguments.into_iter()).unwrap();
        let mut played = String::new();
        let (result, _) = hold(input, |talk| {
            talk.play_levels(&options, &['a', 'b', 'c'], |talk, level| {
                played.push(level);
                Ok(match talk.ask_move("Move? ", yes_or_no)? {
                    Some(true) => Next::Offer,
                    _ => Next::Stop,
                })
            })
        });
        result.map(|()| played)
    }

    #[test]
    fn each_finished_level_offers_the_next() {
        assert_eq!(played("1", b"y\ny\ny\ny\ny").unwrap(), "abc");
        assert_eq!(played("2", b"y\ny\ny").unwrap(), "bc");
        assert_eq!(played("1", b"n\ny\ny").unwrap(), "a");
    }

    #[test]
    fn no_quit_and_the_end_of_input_decline_an_offer() {
        for input in [&b"y\nn\ny"[..], b"y\nQ\ny", b"y\nquit\ny", b"y"] {
            assert_eq!(played("1", input).unwrap(), "a");
        }
    }

    #[test]
    fn a_move_may_be_q_but_not_the_end_of_input() {
        let (answer, transcript) = hold(b"q", |talk| talk.ask_move("Move? ", yes_or_no));
        assert_eq!((answer, transcript.as_str()), (Ok(None), "Move? q\nThanks for playing!\n"));
        assert!(played("1", b"").unwrap_err().contains("the end of the input"));
    }

    #[test]
    fn only_a_person_is_offered_another_try() {
        assert_eq!(
            hold(b"y", |talk| Ok([talk.offer_retry()?, talk.offer_retry()?])),
            (Ok([false; 2]), String::new())
        );
        for (input, wanted) in [(b"y", true), (b"n", false)] {
            let (answer, _) = hold(input, |talk| {
                talk.is_typed = true;
                talk.offer_retry()
            });
            assert_eq!(answer, Ok(wanted));
        }
    }

    #[test]
    fn a_level_must_exist() {
        for level in ["0", "4", "two"] {
            assert!(played(level, b"").unwrap_err().contains("a level from 1 to 3"));
        }
    }
}
