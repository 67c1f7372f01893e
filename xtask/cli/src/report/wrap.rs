//! Breaks text into lines that fit a screen.

use std::mem;

use console::{measure_text_width, strip_ansi_codes};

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
            if measure_text_width(line.trim_end()) > columns {
                for symbol in strip_ansi_codes(&mem::take(&mut line)).chars() {
                    if measure_text_width(&format!("{line}{symbol}")) > columns && symbol != ' ' {
                        lines.push(mem::replace(&mut line, indent.clone()));
                    }
                    line.push(symbol);
                }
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
        fn nothing_is_lost_and_nothing_sticks_out(text in "[ab é山\n]{0,200}", columns in 4..40_usize) {
            let lines = wrap(&text, columns);
            prop_assert!(lines.iter().all(|line| measure_text_width(line.trim_end()) <= columns));
            prop_assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        }
    }
}
