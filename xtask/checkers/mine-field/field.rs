//! Reads the fields that a run shows, in any layout and any characters.

use checker_io::text::{cells, lines, symbols};
use checker_io::Run;

/// Squares count in reading order, so this is the bottom left.
pub const START: usize = 30;
pub const ROWS: [&str; 4] = ["the top row", "the second row", "the third row", "the bottom row"];

/// So many answers are more than one move and a closing question take.
const LONG_GAME: usize = 3;

/// Its 40 squares, with `D`, `#` and `M` for whatever the learner draws.
pub type Field = Vec<char>;

/// The learner's characters for Dan, the trail and a mine.
#[derive(Clone, Copy)]
pub struct Marks([char; 3]);

impl Marks {
    /// Dan is first seen at the start of a row of `*`, and his trail just below him. A mine
    /// is whatever else stands among them.
    pub fn of(runs: &[&Run]) -> Self {
        let rows = |run: &&Run| -> Vec<_> {
            let all = lines(&run.output).into_iter().map(|line| symbols(line, "0123456789"));
            all.filter(|row| !row.is_empty()).collect()
        };
        let screens: Vec<_> = runs.iter().map(rows).collect();
        let starts: Vec<Vec<_>> =
            screens.iter().map(|rows| rows.iter().map(|row| starts(row)).collect()).collect();

        // A game that ends at its first move may show only the mine, so longer ones have the say.
        let first_after = |moves: usize| {
            let long = starts.iter().zip(runs).filter(|(_, run)| run.answers_read() >= moves);
            commonest(long.filter_map(|(rows, _)| rows.concat().first().copied()))
        };
        let dan = first_after(LONG_GAME).or_else(|| first_after(0)).unwrap_or('D');
        let below_dan = |rows: &Vec<Vec<char>>| {
            rows.windows(2).find_map(|pair| match pair.concat()[..] {
                [above, below, ..] if above == dan && below != dan => Some(below),
                _ => None,
            })
        };
        let trail = commonest(starts.iter().filter_map(below_dan)).unwrap_or('#');
        let is_known = |symbol: &char| [dan, trail, '*'].contains(symbol);
        let among_them = |row: &Vec<char>| {
            let (first, last) = (row.iter().position(is_known)?, row.iter().rposition(is_known)?);
            let others: Vec<_> = row[first..last].iter().filter(|it| !is_known(it)).collect();
            let is_a_row = last - first == 9 && others.len() <= 3;
            if is_a_row {
                others.first().map(|mine| **mine)
            } else {
                None
            }
        };
        let mine = commonest(screens.iter().flatten().filter_map(among_them)).unwrap_or('M');
        Self([dan, trail, mine])
    }

    /// Rows are parted from banners of stars by their length, and by coming in fours.
    pub fn fields(self, run: &Run) -> Vec<Field> {
        let alphabet: String = self.0.iter().chain(&['*']).collect();
        let ours = |own: char| {
            self.0.iter().position(|mark| *mark == own).map_or('*', |index| ['D', '#', 'M'][index])
        };
        let is_even = |squares: &[char]| squares.iter().all(|square| *square == squares[0]);
        let mut groups = vec![Vec::new()];
        for line in lines(&run.output) {
            let squares: Vec<_> = cells(line, &alphabet).into_iter().map(ours).collect();
            let frames_a_title = line.matches(['*', '#']).count() >= squares.len() + 7;
            let is_a_banner = frames_a_title || (is_even(&squares) && squares.len() != 10);
            if is_a_banner || squares.len() < 10 {
                groups.extend(line.contains(char::is_alphabetic).then(Vec::new));
            } else if let Some(rows) = groups.last_mut() {
                // One line may hold a whole field, as a list of lists does.
                rows.extend(squares.rchunks_exact(10).rev().map(<[char]>::to_vec));
            }
        }
        let mut fields = Vec::new();
        for mut rows in groups {
            while rows.len() % 4 != 0 && rows.last().is_some_and(|row| is_even(row)) {
                rows.pop();
            }
            fields.extend(rows.rchunks_exact(4).rev().map(<[_]>::concat));
        }
        fields.retain(|field: &Field| field.contains(&'D') || field.contains(&'M'));
        fields
    }
}

/// Each symbol that has just nine `*` after it.
fn starts(row: &[char]) -> Vec<char> {
    let others = row.iter().filter(|symbol| **symbol != '*');
    let stars = row.split(|symbol| *symbol != '*').skip(1);
    others.zip(stars).filter(|(_, stars)| stars.len() == 9).map(|(symbol, _)| *symbol).collect()
}

fn commonest(symbols: impl Iterator<Item = char>) -> Option<char> {
    let all: Vec<_> = symbols.collect();
    all.iter().copied().max_by_key(|symbol| all.iter().filter(|other| *other == symbol).count())
}

pub fn is_fresh(field: &Field) -> bool {
    field[START] == 'D' && !field.contains(&'#') && !field.contains(&'M')
}

pub fn dan(field: &[char]) -> Option<usize> {
    field.iter().position(|square| *square == 'D')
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
