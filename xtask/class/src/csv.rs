//! CSV as spreadsheets save it. A cell remembers how it was written, so that a row can be
//! written back as it came.

use csv_core::{ReadFieldResult, ReaderBuilder};

/// What a spreadsheet may divide cells by.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// A new cell may start after one of these, for a reader that splits at another delimiter.
const CELL_BREAKS: [char; 3] = [',', ';', '\n'];

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    /// As it stands in the file, with its quotes if it has any.
    pub raw: String,
}

pub type Row = Vec<Cell>;

impl Cell {
    /// A cell that a spreadsheet takes for text, whichever delimiter it splits at.
    pub fn new(text: &str, delimiter: char) -> Self {
        let lines: Vec<_> = text.split('\n').map(common::text::name).collect();
        let mut guarded = String::new();
        for piece in lines.join("\n").split_inclusive(CELL_BREAKS) {
            // Our quotes protect what follows our own delimiter. An apostrophe there is
            // still doubled, since `unguarded` takes one away.
            let is_protected = guarded.ends_with(delimiter) && !piece.starts_with('\'');
            if looks_like_a_formula(piece) && !is_protected {
                guarded.push('\'');
            }
            guarded += piece;
        }
        let needs_quotes = guarded.contains(CELL_BREAKS) || guarded.contains('"');
        Self { raw: if needs_quotes { quoted(&guarded) } else { guarded.clone() }, text: guarded }
    }

    /// Whether it has no quotes at all, or has them just as a spreadsheet writes them.
    pub fn is_well_quoted(&self) -> bool {
        !self.raw.contains('"') || self.raw == quoted(&self.text)
    }
}

pub fn parse(text: &str, delimiter: char) -> Vec<Row> {
    let delimiter = u8::try_from(delimiter).expect("a delimiter is ASCII");
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut field = vec![0; text.len() + 1];
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    let (mut start, mut end, mut length) = (0, 0, 0);
    loop {
        let (result, read, written) =
            reader.read_field(&text.as_bytes()[end..], &mut field[length..]);
        (end, length) = (end + read, length + written);
        match result {
            ReadFieldResult::Field { record_end } => {
                // What was read ends in the delimiter or the line break, unless the file has ended.
                let raw = text[start..end - usize::from(read > 0)].trim_matches(['\r', '\n']);
                let text = String::from_utf8_lossy(&field[..length]);
                row.push(Cell { text: text.into(), raw: raw.into() });
                rows.extend(record_end.then(|| std::mem::take(&mut row)));
                (start, length) = (end, 0);
            }
            ReadFieldResult::End => return rows,
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
        }
    }
}

/// The cells as they were written, without a line break.
pub fn line<'a>(cells: impl IntoIterator<Item = &'a Cell>, delimiter: char) -> String {
    let cells: Vec<_> = cells.into_iter().map(|cell| cell.raw.as_str()).collect();
    cells.join(&delimiter.to_string())
}

/// A whole file, with the byte-order mark by which Excel knows UTF-8.
pub fn for_excel(rows: &[Row], delimiter: char) -> String {
    let mut text = "\u{feff}".to_string();
    for row in rows {
        text.extend([&line(row, delimiter), "\r\n"]);
    }
    text
}

/// Nothing, if the row is too short.
pub fn text(row: &[Cell], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.text.trim())
}

/// The column that has this heading, in any letter case.
pub fn column(headings: &[Cell], heading: &str) -> Option<usize> {
    headings.iter().position(|cell| cell.text.trim().eq_ignore_ascii_case(heading))
}

/// With a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Excel's plain CSV has `?` for each letter that it cannot write. This tells whether that
/// is all that has happened to a text.
pub fn has_lost_letters_of(read: &str, whole: &str) -> bool {
    let safe_part = |text: &str| text.replace(|it: char| it == '?' || !it.is_ascii(), "");
    !whole.is_ascii()
        && read.matches('?').count() > whole.matches('?').count()
        && safe_part(read) == safe_part(whole)
}

/// The text without the apostrophes that [`Cell::new`] puts before formulas.
pub fn unguarded(text: &str) -> String {
    let mut plain = String::new();
    for piece in text.split_inclusive(CELL_BREAKS) {
        plain += piece.strip_prefix('\'').filter(|it| looks_like_a_formula(it)).unwrap_or(piece);
    }
    plain
}

fn looks_like_a_formula(text: &str) -> bool {
    let is_skipped = |symbol: char| "'\"".contains(symbol) || symbol.is_whitespace();
    text.trim_start_matches(is_skipped).starts_with(FORMULA_STARTS)
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_text_comes_back_and_is_no_formula_to_any_reader(
            texts in prop::collection::vec("[a=@'\",; \né-]{0,8}", 2..4),
            delimiter in prop::sample::select(&DELIMITERS[..]),
        ) {
            let cells: Vec<_> = texts.iter().map(|text| Cell::new(text, delimiter)).collect();
            let file = line(&cells, delimiter);
            let read = parse(&file, delimiter).concat();
            prop_assert_eq!(read.iter().map(|cell| unguarded(&cell.text)).collect::<Vec<_>>(), texts);
            for cell in DELIMITERS.iter().flat_map(|&other| parse(&file, other).concat()) {
                prop_assert!(!cell.text.trim().starts_with(FORMULA_STARTS), "{}", file);
            }
        }
    }
}
