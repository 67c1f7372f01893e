//! Colour and columns.

use common::text::uses_colour;

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
    Cyan = 36,
    Bold = 1,
}

#[derive(Clone, Copy, Default)]
pub enum Style {
    #[default]
    Plain,
    Coloured,
}

impl Style {
    pub fn of_stdout() -> Self {
        if uses_colour() { Self::Coloured } else { Self::Plain }
    }

    pub fn paint(self, colour: Colour, text: &str) -> String {
        match self {
            Self::Plain => text.to_string(),
            Self::Coloured => format!("\x1b[{}m{text}\x1b[0m", colour as u8),
        }
    }
}

/// A line for each row, with each column as wide as its widest cell.
pub fn columns(rows: &[Vec<String>]) -> Vec<String> {
    let widths = widths(rows);
    let line = |row: &Vec<String>| {
        let pad = |(cell, &width): (&String, _)| {
            console::pad_str(cell, width, console::Alignment::Left, None).into_owned()
        };
        row.iter().zip(&widths).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_string()
    };
    rows.iter().map(line).collect()
}

/// That of each column's widest cell.
pub fn widths(rows: &[Vec<String>]) -> Vec<usize> {
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    (0..).map_while(|it| cells(it).map(|cell| console::measure_text_width(cell)).max()).collect()
}
