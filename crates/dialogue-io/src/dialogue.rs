//! Questions and their answers.

use std::fmt::Display;
use std::io::{Read, Write};

use judge_io::{Error, Lines};

/// A file or pipe that gives this many unfit answers in a row will never fit.
const MAX_MISFITS: usize = 1000;

/// A conversation with one person.
pub struct Dialogue<'a> {
    lines: Lines,
    output: Box<dyn Write + 'a>,
    pub(crate) is_typed: bool,
}

impl<'a> Dialogue<'a> {
    pub(crate) fn new(input: impl Read + 'static, output: impl Write + 'a) -> Self {
        Self { lines: Lines::new(input), output: Box::new(output), is_typed: false }
    }

    /// Whether a person is typing the answers at a terminal.
    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// Prints `text` and a line break.
    pub fn say(&mut self, text: impl Display) -> Result<(), Error> {
        Ok(writeln!(self.output, "{text}")?)
    }

    /// Asks until `parse` accepts the trimmed answer, showing each of its
    /// reasons not to. The end of the input is an error.
    pub fn ask<T, Reason: Display>(
        &mut self,
        prompt: &str,
        parse: impl FnMut(&str) -> Result<T, Reason>,
    ) -> Result<T, Error> {
        let answer = self.ask_until_end(prompt, parse)?;
        let expected = || format!("an answer to {:?}", prompt.trim());
        answer.ok_or_else(|| self.lines.error(&expected(), "the end of the input"))
    }

    /// Asks for yes or no, as a word or a letter in any case.
    pub fn confirm(&mut self, prompt: &str) -> Result<bool, Error> {
        self.ask(prompt, yes_or_no)
    }

    /// Asks for one of `choices`, by its number from 1 or by how it is displayed.
    pub fn choose<'c, T: Display>(
        &mut self,
        prompt: &str,
        choices: &'c [T],
    ) -> Result<&'c T, Error> {
        self.ask(prompt, |answer| {
            let (as_number, as_name) = (answer.parse(), words(answer));
            for (number, choice) in (1_usize..).zip(choices) {
                if as_number == Ok(number) || as_name == words(&choice.to_string()) {
                    return Ok(choice);
                }
            }
            Err(format!(
                "Please type a number from 1 to {}, or a name from the list.",
                choices.len()
            ))
        })
    }

    /// Like `ask`, but the end of the input gives `None`.
    pub(crate) fn ask_until_end<T, Reason: Display>(
        &mut self,
        prompt: &str,
        mut parse: impl FnMut(&str) -> Result<T, Reason>,
    ) -> Result<Option<T>, Error> {
        let mut misfits = 0;
        while self.is_typed || misfits < MAX_MISFITS {
            write!(self.output, "{prompt}")?;
            self.output.flush()?;
            match self.lines.read() {
                Ok(Some(answer)) => {
                    self.show_answer(&answer)?;
                    match parse(&answer) {
                        Ok(value) => return Ok(Some(value)),
                        Err(reason) => self.say(reason)?,
                    }
                }
                // In a file of another encoding the line was meant as this answer,
                // so asking again would shift every later one.
                Err(Error::NotText(_)) if self.is_typed || self.lines.was_utf8() => {
                    self.show_answer("?")?;
                    self.say("Please type plain text (UTF-8), without arrow or control keys.")?;
                }
                Ok(None) => return self.say("").map(|()| None),
                Err(error) => return self.say("").and(Err(error)),
            }
            misfits += 1;
        }
        let found = format!("{MAX_MISFITS} in a row that do not fit");
        Err(self.lines.error(&format!("an answer to {:?}", prompt.trim()), &found))
    }

    /// Makes the output a transcript. A terminal shows what is typed by itself.
    fn show_answer(&mut self, answer: &str) -> Result<(), Error> {
        if !self.is_typed {
            self.say(answer)?;
        }
        Ok(())
    }
}

pub(crate) fn yes_or_no(answer: &str) -> Result<bool, &'static str> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Please type Y for yes or N for no."),
    }
}

/// What is left of `text` when case and spacing do not count.
fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_lowercase).collect()
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// What `talk` returns, and the transcript.
    pub(crate) fn hold<T>(
        input: &'static [u8],
        talk: impl FnOnce(&mut Dialogue) -> Result<T, Error>,
    ) -> (Result<T, String>, String) {
        let mut output = Vec::new();
        let result = talk(&mut Dialogue::new(input, &mut output));
        (result.map_err(|error| error.to_string()), String::from_utf8(output).unwrap())
    }

    #[test]
    fn a_misfit_gets_a_reason_and_the_question_again() {
        let (answer, transcript) = hold(b"maybe\n YES \r\n", |talk| talk.confirm("Tea? "));
        assert_eq!(answer, Ok(true));
        assert_eq!(transcript, "Tea? maybe\nPlease type Y for yes or N for no.\nTea? YES\n");
    }

    #[test]
    fn a_control_code_is_asked_again_and_never_echoed() {
        let (answer, transcript) = hold(b"\0\n\x1b[A\nn\n", |talk| talk.confirm("Tea? "));
        assert_eq!(answer, Ok(false));
        assert_eq!(transcript.matches("Tea? ?\nPlease type plain text").count(), 2);
    }

    fn tea(input: Vec<u8>, is_typed: bool) -> Result<bool, String> {
        let (answer, _) = hold(input.leak(), |talk| {
            talk.is_typed = is_typed;
            talk.confirm("Tea? ")
        });
        answer
    }

    #[test]
    fn another_encoding_is_asked_again_only_at_a_terminal() {
        assert_eq!(tea(b"s\xed\ny".to_vec(), true), Ok(true));
        assert!(tea(b"s\xed\ny".to_vec(), false)
            .unwrap_err()
            .starts_with("line 1: expected UTF-8"));
    }

    #[test]
    fn a_thousand_misfits_in_a_row_are_an_error_off_a_terminal() {
        let after = |misfits| ("x\n".repeat(misfits) + "y").into_bytes();
        assert_eq!(tea(after(999), false), Ok(true));
        assert!(tea(after(1000), false).unwrap_err().ends_with("1000 in a row that do not fit"));
        assert_eq!(tea(after(1000), true), Ok(true));
    }

    #[test]
    fn the_end_of_input_names_the_open_question() {
        let (answer, transcript) = hold(b"", |talk| talk.confirm("Tea? "));
        let message = r#"line 1: expected an answer to "Tea?", found the end of the input"#;
        assert_eq!((answer, transcript.as_str()), (Err(message.into()), "Tea? \n"));
    }

    #[test]
    fn a_terminal_needs_no_echo() {
        let (_, transcript) = hold(b"y\n", |talk| {
            talk.is_typed = true;
            talk.confirm("Tea? ")
        });
        assert_eq!(transcript, "Tea? ");
    }

    #[test]
    fn a_choice_is_made_by_number_or_by_name() {
        let choose = |input| hold(input, |talk| talk.choose("? ", &["Tea", "Hot milk"]));
        assert_eq!(choose(b"1").0, Ok(&"Tea"));
        assert_eq!(choose(b"hot  MILK").0, Ok(&"Hot milk"));
        let (answer, transcript) = choose(b"0\n3\nhot\n\n2");
        assert_eq!(answer, Ok(&"Hot milk"));
        assert_eq!(transcript.matches("from 1 to 2").count(), 4);
    }
}
