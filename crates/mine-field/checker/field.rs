//! Reads the fields that a run shows, in any layout.

use checker_io::text::cells;
use checker_io::Run;

/// Squares count in reading order, so this is the bottom left.
pub const START: usize = 30;

pub const ROWS: [&str; 4] = ["the top row", "the second row", "the third row", "the bottom row"];

/// Its 40 squares, with `D`, `#` and `M` for whatever the learner draws.
pub type Field = Vec<char>;

/// The learner's characters for Dan, the trail and a mine.
#[derive(Clone, Copy)]
pub struct Marks(pub [char; 3]);

pub fn commonest(symbols: impl Iterator<Item = char>) -> Option<char> {
    let all: Vec<_> = symbols.collect();
    all.iter().copied().max_by_key(|symbol| all.iter().filter(|other| *other == symbol).count())
}

/// Rows are parted from banners of stars by their length, and by coming in fours.
pub fn fields(run: &Run, Marks(marks): Marks) -> Vec<Field> {
    let alphabet: String = marks.iter().chain(&['*']).collect();
    let ours = |own: char| {
        marks.iter().position(|mark| *mark == own).map_or('*', |index| ['D', '#', 'M'][index])
    };
    let mut groups = vec![Vec::new()];
    for line in run.output.lines() {
        let squares = cells(line, &alphabet).into_iter().map(ours).collect::<Vec<_>>();
        let is_even = squares.iter().all(|square| *square == squares[0]);
        let frames_a_title = line.matches(['*', '#']).count() >= squares.len() + 7;
        let is_a_banner = frames_a_title || (is_even && squares.len() != 10);
        // One line may hold a whole field, as a list of lists does.
        let rows = if is_a_banner { 0 } else { squares.len() / 10 };
        if rows == 0 && line.contains(char::is_alphabetic) {
            groups.push(Vec::new());
        }
        let last = groups.len() - 1;
        groups[last].extend(squares[squares.len() - 10 * rows..].chunks(10).map(<[char]>::to_vec));
    }
    let mut fields = Vec::new();
    for mut rows in groups {
        while rows.len() % 4 != 0 && rows.last().is_some_and(|row| *row == [row[0]; 10]) {
            rows.pop();
        }
        fields.extend(rows[rows.len() % 4..].chunks(4).map(<[_]>::concat));
    }
    fields.retain(|field| field.contains(&'D') || field.contains(&'M'));
    fields
}

pub fn is_fresh(field: &Field) -> bool {
    field[START] == 'D' && !field.contains(&'#') && !field.contains(&'M')
}

pub fn dan(field: &[char]) -> Option<usize> {
    field.iter().position(|square| *square == 'D')
}

pub fn lone_mine(field: &[char]) -> Option<usize> {
    let is_a_mine = |square: &char| *square == 'M';
    field
        .iter()
        .position(is_a_mine)
        .filter(|&first| field.iter().rposition(is_a_mine) == Some(first))
}

pub fn meaning(square: char) -> &'static str {
    match square {
        'D' => "Dan",
        '#' => "the trail",
        _ => "*",
    }
}

pub fn place(square: usize) -> String {
    format!("column {} of {}", square % 10 + 1, ROWS[square / 10])
}
