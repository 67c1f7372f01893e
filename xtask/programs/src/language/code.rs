//! Tells a source's code from its comments and its texts in quotes.

/// A run of a source that is all of one kind.
pub enum Piece<'a> {
    Code(&'a str),
    /// With its quotes.
    Text(&'a str),
    Comment(&'a str),
}

/// `comments` are what starts one that runs to the end of its line. Where `//` does, there
/// are comments between `/*` and `*/` too.
pub fn pieces<'a>(mut source: &'a str, comments: &[&str]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    while let Some(first) = source.chars().next() {
        let piece = if comments.iter().any(|start| source.starts_with(start)) {
            Piece::Comment(source.lines().next().unwrap_or_default())
        } else if source.starts_with("/*") && comments.contains(&"//") {
            Piece::Comment(enclosed(source, "*/"))
        } else if source.starts_with("\"\"\"") || source.starts_with("'''") {
            Piece::Text(enclosed(source, &source[..3]))
        } else if let Some(text) = in_quotes(source) {
            Piece::Text(text)
        } else {
            let name = source.find(|symbol| !is_in_a_name(symbol)).unwrap_or(source.len());
            Piece::Code(&source[..name.max(first.len_utf8())])
        };
        let (Piece::Code(text) | Piece::Text(text) | Piece::Comment(text)) = piece;
        source = &source[text.len()..];
        pieces.push(piece);
    }
    pieces
}

pub fn is_in_a_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_' || symbol == '$'
}

/// From an opening mark that is as long as `close`, to that.
fn enclosed<'a>(source: &'a str, close: &str) -> &'a str {
    source[close.len()..].find(close).map_or(source, |at| &source[..at + 2 * close.len()])
}

/// `None` unless a quote opens here, and is closed on the same line.
fn in_quotes(source: &str) -> Option<&str> {
    let quote = source.chars().next().filter(|symbol| "\"'".contains(*symbol))?;
    let mut is_escaped = false;
    for (at, symbol) in source.char_indices().skip(1).take_while(|(_, it)| *it != '\n') {
        if symbol == quote && !is_escaped {
            return Some(&source[..=at]);
        }
        is_escaped = symbol == '\\' && !is_escaped;
    }
    None
}
