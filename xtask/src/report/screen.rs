//! A full-screen page that fits the terminal, and gives it back as it was.

use std::time::{Duration, Instant};
use std::{io, mem};

use console::{Term, measure_text_width, truncate_str};

use crate::terminal::print;

/// The rows above and below the body: a title, two rules, a status and the keys.
const FRAME_ROWS: usize = 5;

/// A longer gap between two draws may have been Ctrl-Z, with a shell on the screen.
const PAUSE: Duration = Duration::from_millis(600);

/// The terminal's second screen, which is left when this is dropped.
pub struct Screen {
    drawn: String,
    last_asked: Instant,
}

pub struct Page<'a> {
    pub title: String,
    pub body: &'a str,
    /// How many times the reader has asked for more. It wraps round.
    pub turns: usize,
    pub status: String,
    pub keys: &'a str,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        print("\x1b[?1049h")?;
        Ok(Self { drawn: String::new(), last_asked: Instant::now() })
    }

    /// Writes nothing if nothing has changed.
    pub fn draw(&mut self, page: &Page) -> io::Result<()> {
        let (rows, columns) = Term::stdout().size();
        let lines = page.lines(rows.into(), columns.into());
        // The terminal's own wrapping is off meanwhile, in case of wide characters.
        let frame = format!("\x1b[?7l\x1b[H\x1b[K{}\x1b[?7h", lines.join("\x1b[0m\r\n\x1b[K"));
        let was_suspended = mem::replace(&mut self.last_asked, Instant::now()).elapsed() > PAUSE;
        if frame != self.drawn || was_suspended {
            print(&frame)?;
            self.drawn = frame;
        }
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = print("\x1b[?1049l");
    }
}

impl Page<'_> {
    fn lines(&self, rows: usize, columns: usize) -> Vec<String> {
        let height = rows.saturating_sub(FRAME_ROWS).max(1);
        let body = wrap(self.body, columns);
        let pages = body.len().div_ceil(height).max(1);
        let page = self.turns % pages;
        let more = if pages > 1 {
            format!("── page {} of {pages}: space turns ", page + 1)
        } else {
            String::new()
        };

        let mut lines = vec![self.title.clone(), "─".repeat(columns)];
        lines.extend(
            body.into_iter()
                .skip(page * height)
                .chain(std::iter::repeat(String::new()))
                .take(height),
        );
        lines.extend([format!("{more:─<columns$}"), self.status.clone(), self.keys.to_string()]);
        lines.iter().map(|line| truncate_str(line, columns, "").into_owned()).collect()
    }
}

/// Breaks lines at spaces, keeping their indent, or anywhere in a word that is too long.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for whole in text.lines() {
        let indent =
            " ".repeat((whole.len() - whole.trim_start_matches([' ', '-']).len()).min(columns / 2));
        let mut line = String::new();
        for word in whole.split_inclusive(' ') {
            let width = measure_text_width(word.trim_end());
            if measure_text_width(&line) + width > columns && indent.len() + width <= columns {
                lines.push(mem::replace(&mut line, indent.clone()).trim_end().to_string());
            }
            line += word;
            while measure_text_width(line.trim_end()) > columns.max(1) {
                let plain = console::strip_ansi_codes(&line).into_owned();
                lines.push(plain.chars().take(columns.max(1)).collect());
                line = indent.clone() + &plain.chars().skip(columns.max(1)).collect::<String>();
            }
        }
        lines.push(line.trim_end().to_string());
    }
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_wrapped_line_keeps_its_indent() {
        assert_eq!(
            wrap("- one two three\nabcdefghijkl", 9),
            ["- one two", "  three", "abcdefghi", "jkl"]
        );
    }

    proptest! {
        #[test]
        fn a_page_fills_the_screen_and_its_turns_show_all(body in "[ab é\n]{0,300}", rows in 6..30_usize, columns in 1..40_usize) {
            let page = |turns| Page { title: "t".repeat(50), body: &body, turns, status: String::new(), keys: "" }.lines(rows, columns);
            prop_assert_eq!(page(0).len(), rows);
            prop_assert!(page(0).iter().all(|line| line.chars().count() <= columns));
            let pages = wrap(&body, columns).len().div_ceil(rows - FRAME_ROWS);
            let shown: String = (0..pages).map(|turns| page(turns)[2..rows - 3].concat()).collect();
            prop_assert_eq!(shown.replace(' ', ""), body.replace([' ', '\n'], ""));
        }
    }
}
