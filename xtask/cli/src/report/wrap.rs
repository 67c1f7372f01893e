//! Lines that fit a screen.

use textwrap::WordSplitter::NoHyphenation;

/// Breaks lines at spaces, keeping their indent, or anywhere in a word that is too long.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let depth = line.len() - line.trim_start_matches([' ', '-']).len();
        let indent = " ".repeat(depth.min(columns / 2));
        let options = textwrap::Options::new(columns).word_splitter(NoHyphenation);
        lines.extend(
            textwrap::wrap(line, options.subsequent_indent(&indent)).into_iter().map(String::from),
        );
    }
    lines
}
