//! Writing for a person: colour, progress, and text that stays text.

use std::env;
use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Runs shorter than this never show a progress bar.
const LONG_RUN: Duration = Duration::from_millis(700);

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
    Bold = 1,
}

#[derive(Clone, Copy)]
pub enum Style {
    Plain,
    Coloured,
}

/// A bar on stderr, if that is a terminal. It clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    shown: Once,
}

impl Style {
    pub fn of_stdout() -> Self {
        let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        // On Windows, asking is also what makes the console obey colour codes.
        let obeys = || cfg!(not(windows)) || console::Term::stdout().features().colors_supported();
        if io::stdout().is_terminal() && obeys() && !declined {
            Self::Coloured
        } else {
            Self::Plain
        }
    }

    pub fn paint(self, colour: Colour, text: &str) -> String {
        match self {
            Self::Plain => text.to_string(),
            Self::Coloured => format!("\x1b[{}m{text}\x1b[0m", colour as u8),
        }
    }
}

impl Progress {
    pub fn new() -> Self {
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        // A bar as wide as the screen would wrap at a typed ^C and not be cleared.
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len}");
        bar.set_style(style.expect("the template is valid"));
        bar.set_length(0);
        Self { bar, shown: Once::new() }
    }

    /// One that is never shown.
    pub fn hidden() -> Self {
        let progress = Self::new();
        progress.shown.call_once(|| {});
        progress
    }

    /// Adds to the steps that lie ahead.
    pub fn expect(&self, steps: usize) {
        self.bar.inc_length(steps as u64);
    }

    pub fn advance(&self) {
        if self.bar.elapsed() > LONG_RUN {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(1);
    }
}

/// Writes to stdout. A reader that has gone, as after `| head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes lines to stderr, with any control codes in them spelt out.
pub fn note(text: &str) {
    for line in text.lines() {
        let _ = writeln!(io::stderr(), "{}", visible(line));
    }
}

/// Spells out all that a terminal would obey or hide: control codes, odd
/// spaces, and bytes that are not UTF-8.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '"' | '\'' => text.push(character),
                // An accent or a vowel sign that sits on a letter is part of it.
                _ if text.ends_with(char::is_alphabetic) && is_a_mark(character) => {
                    text.push(character);
                }
                _ => text.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// `escape_debug` spells out a combining mark only at the start of a string.
fn is_a_mark(character: char) -> bool {
    let is_a_selector = matches!(character, '\u{34f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..);
    !character.is_ascii() && !is_a_selector && format!("a{character}").escape_debug().count() == 2
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_characters_are_spelt_out() {
        assert_eq!(
            visible("é \"a\" \\ \t\r\x1b[0m\u{a0}\u{ffff}"),
            r#"é "a" \ \t\r\u{1b}[0m\u{a0}\u{ffff}"#
        );
        assert_eq!(visible("Chloe\u{301} \u{301}"), "Chloe\u{301} \\u{301}");
        assert_eq!(visible(b"a\xff\0"), r"a\xff\0");
    }
}
