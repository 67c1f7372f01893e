//! Text that stays text, wherever it is written.

pub use xtask_common::text::{count, visible};

/// A person's name as it is written, but for control codes. Many scripts need joiners,
/// wide spaces and marks of direction.
pub fn name(text: &str) -> String {
    let is_obeyed = |symbol: char| {
        symbol.is_control()
            || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}'..='\u{ffff}')
    };
    text.chars()
        .map(
            |symbol| {
                if is_obeyed(symbol) { symbol.escape_debug().to_string() } else { symbol.into() }
            },
        )
        .collect()
}

/// What a terminal would show, without the codes that colour it or move its cursor.
pub fn plain(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        plain += match piece.split_at_checked(1) {
            Some(("[", rest)) => {
                rest.split_once(|end| ('@'..='~').contains(&end)).unwrap_or_default().1
            }
            Some(("]", rest)) => rest.split_once('\x07').unwrap_or_default().1,
            // These choose a character set, as `tput sgr0` does.
            Some(("(" | ")", rest)) => rest.get(1..).unwrap_or_default(),
            Some((_, rest)) => rest,
            None => piece,
        };
    }
    plain.replace("\r\n", "\n").replace('\r', "\n").replace(['\0', '\x07', '\x0c'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_script_and_plain_text_loses_its_colours() {
        assert_eq!(name("山田\u{3000}太郎\u{200c}\x1b\n"), "山田\u{3000}太郎\u{200c}\\u{1b}\\n");
        assert_eq!(
            plain("\x1b[1;32ma\x1b(B\x1b[0m\x1b[2J\x1bc\x1b]0;title\x07\r\nb\rc"),
            "a\nb\nc"
        );
    }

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
