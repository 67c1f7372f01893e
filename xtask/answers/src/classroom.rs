//! `--compare classroom`: the expected answer, in any case, with a label before it,
//! plain words after it and other lines around it.
//!
//! The prompts are gone before it comes here, since the conversation shows which they
//! were. What is left to refuse is a second answer, and a denial of the first.

use std::collections::BTreeSet;

use crate::compare::{Comparison, Rule};

/// How far from the end of a line an answer is looked for, beyond the expected one's length.
const SLACK: usize = 200;

/// The lines that a problem's answers are made of, as `shape` gives them.
#[derive(Default)]
pub struct Answers(BTreeSet<String>);

impl Answers {
    pub fn in_texts(texts: impl Iterator<Item = String>) -> Self {
        Self(
            texts
                .flat_map(|text| lines(&text).into_iter().map(shape).collect::<Vec<_>>())
                .collect(),
        )
    }

    /// Whether some answer has this word, in any case.
    pub fn has_word(&self, word: &str) -> bool {
        let word = word.to_lowercase();
        self.0
            .iter()
            .any(|line| line.split(|it: char| !it.is_alphanumeric()).any(|own| own == word))
    }

    /// "It is a Scalene triangle" without its last word. What is cut off is in no answer
    /// and not in the input, so it cannot be more of the answer.
    fn without_closing_words<'a>(&self, line: &'a str, input: &str) -> &'a str {
        let is_plain = |word: &str| {
            word.chars().all(char::is_alphabetic) && !self.has_word(word) && !input.contains(word)
        };
        let mut rest = bare(line);
        while let Some((start, _)) = rest.rsplit_once(' ').filter(|(_, word)| is_plain(word)) {
            rest = start;
        }
        if self.split(rest).is_some() { rest } else { line }
    }

    /// The label and the answer, if the line ends in what could be one.
    fn split<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        splits(line, SLACK).find(|(_, rest)| self.0.contains(&shape(rest)))
    }
}

pub fn accepts(
    comparison: Comparison,
    answers: &Answers,
    input: &str,
    expected: &str,
    printed: &str,
) -> bool {
    let (wanted, printed) = (lines(expected), lines(printed));
    let is_in = |printed| is_the_answer(comparison, answers, input, &wanted, printed);
    let shortened = || printed.iter().map(|line| answers.without_closing_words(line, input));
    is_in(printed.clone()) || (wanted.len() == 1 && is_in(shortened().collect()))
}

fn is_the_answer(
    comparison: Comparison,
    answers: &Answers,
    input: &str,
    wanted: &[&str],
    mut printed: Vec<&str>,
) -> bool {
    let Some((first, rest)) = wanted.split_first() else {
        // No answer is due, so nothing may follow a label but a sentence.
        let ends = printed
            .iter()
            .map(|line| line.rsplit([':', '?', '>']).next().unwrap_or_default().trim());
        return ends
            .into_iter()
            .all(|end| end.is_empty() || (end.contains(' ') && !end.contains(',')));
    };
    let is_same = |wanted: &str, printed: &str| {
        let [wanted, printed] = [wanted, printed].map(|line| bare(line).to_lowercase());
        Comparison::new(Rule::Dmoj, comparison.tolerance)
            .difference(wanted.as_bytes(), printed.as_bytes())
            .is_none()
    };
    let label_of = |wanted: &str, line: &'_ str| {
        splits(line, wanted.len() + SLACK)
            .find(|(_, rest)| is_same(wanted, rest))
            .map(|(label, _)| label.to_string())
    };
    // A farewell may follow, but not more of the answer.
    let last = wanted[wanted.len() - 1];
    let is_a_remark =
        |line: &mut &str| line.contains(char::is_alphabetic) || !line.contains(char::is_numeric);
    while printed
        .pop_if(|line| {
            is_a_remark(line) && answers.split(line).is_none() && label_of(last, line).is_none()
        })
        .is_some()
    {}

    let Some(start) = printed.len().checked_sub(wanted.len()) else {
        return false;
    };
    let Some(label) = label_of(first, printed[start]) else {
        return false;
    };
    // A line with a number is another answer only under the same label, or none. With
    // any other it may be a count, or the input said back.
    let is_a_rival = |line: &str| {
        answers.split(line).is_some_and(|(own, answer)| {
            let is_an_echo = !own.is_empty() && input.lines().any(|given| given.trim() == answer);
            let is_plain = !own.contains(char::is_alphabetic) || own.eq_ignore_ascii_case(&label);
            is_plain
                || (answer.contains(char::is_alphabetic)
                    && !is_an_echo
                    && !own.ends_with(" or")
                    && !own.ends_with('/'))
        })
    };
    let last_word = label.rsplit([' ', ':']).next().unwrap_or_default().to_lowercase();
    let is_denied =
        ["not", "no", "never"].contains(&last_word.as_str()) || last_word.ends_with("n't");
    let continues_a_list = label.ends_with(',') && answers.0.iter().any(|line| line.contains(','));
    rest.iter().zip(&printed[start + 1..]).all(|(wanted, printed)| is_same(wanted, printed))
        && !is_denied
        && !continues_a_list
        && !is_a_rival(label.trim_end_matches(','))
        && !printed[..start].iter().any(|line| is_a_rival(line))
}

/// Each way to part a line into a label and at most `longest` bytes that could be an
/// answer, longest first. An answer starts inside no word and no number.
fn splits(line: &str, longest: usize) -> impl Iterator<Item = (&str, &str)> {
    let line = bare(line);
    let starts = line
        .char_indices()
        .map(|(start, _)| start)
        .filter(move |start| line.len() - start <= longest);
    let is_a_boundary = |(label, rest): &(&str, &str)| {
        let mut earlier = label.chars().rev();
        match (earlier.next(), rest.chars().next()) {
            (_, Some(' ')) => false,
            (Some(last), Some(next)) if next.is_ascii_digit() || next == '-' => {
                let is_in_a_number =
                    ".,".contains(last) && earlier.next().is_some_and(|it| it.is_ascii_digit());
                !(last.is_ascii_digit() || "-−–".contains(last) || is_in_a_number)
            }
            // A prompt that was never flushed runs straight into the answer.
            (Some(last), Some(next)) => {
                !last.is_alphabetic()
                    || !next.is_alphabetic()
                    || (last.is_lowercase() && next.is_uppercase())
            }
            _ => true,
        }
    };
    // In a long line only the first places can be where a long answer starts.
    starts
        .map(|start| line.split_at(start))
        .filter(is_a_boundary)
        .take(2 * SLACK)
        .map(|(label, rest)| (label.trim_end(), rest))
}

/// A line in lower case, with one space between words and `#` for each number.
fn shape(line: &str) -> String {
    let mut shape = String::new();
    for symbol in bare(line).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().chars()
    {
        if symbol.is_ascii_digit() {
            shape.truncate(shape.trim_end_matches(['#', '-']).len());
        }
        shape.push(if symbol.is_ascii_digit() { '#' } else { symbol });
    }
    shape
}

/// Without closing punctuation. A line of dots in a picture has none.
fn bare(line: &str) -> &str {
    let bare =
        line.trim_end_matches(|symbol: char| ".!;。".contains(symbol) || symbol.is_whitespace());
    if bare.contains(char::is_alphanumeric) { bare } else { line.trim_end() }
}

/// Those that are not blank.
fn lines(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answers of each problem, with `|` between cases.
    const PROBLEMS: [&str; 7] = [
        "1|2|-1",
        "Before|After|Special",
        "answer|ignore",
        "Tie Game.|Player 2 Wins.",
        "Wood, Iron|Iron|\n",
        "Max Bonus: 3.\nWent 3 times.",
        "#..|a\nb",
    ];

    fn passes(expected: &str, printed: &str) -> bool {
        let cases = PROBLEMS
            .into_iter()
            .find(|cases| cases.split('|').any(|case| case == expected))
            .unwrap();
        let answers = Answers::in_texts(cases.split('|').map(String::from));
        accepts(Comparison::new(Rule::Classroom, None), &answers, "12\n5\nSword", expected, printed)
    }

    #[test]
    fn labels_case_punctuation_and_remarks_are_free() {
        for (expected, printed) in [
            ("1", "Enter x: Enter y: 1\n"),
            ("1", "The point is in quadrant 1.\n\n"),
            ("1", "x (-1000 to 1000)>y (-1000 to 1000)>1"),
            ("1", "Enter xEnter y1"),
            ("1", "x: 12\ny: 5\nQuadrant - 1"),
            ("2", "Wins: 3\nGroup 2\n-----\nPress Enter to close"),
            ("2", "Result of game 5 Result of game 6 2"),
            ("-1", "Game 6:-1"),
            ("Before", "Special Day\nEnter monthEnter dayBefore"),
            ("Before", "I say Before, Special or After\nBEFORE!"),
            ("Before", "Well, Before"),
            ("After", "After\nBye"),
            ("After", "It is after that date."),
            ("1", "Quadrant 1 is where your point lies"),
            ("Player 2 Wins.", "Player 1, choose: Player 2, choose: player 2  wins"),
            ("Max Bonus: 3.\nWent 3 times.", "Students? Max bonus: 3\r\n\r\nwent 3 times!"),
            ("Wood, Iron", "Items: Wood, Iron"),
            ("\n", "Items: \nThat is all"),
        ] {
            assert!(passes(expected, printed), "{printed:?}");
        }
    }

    #[test]
    fn another_answer_or_several_are_wrong() {
        for (expected, printed) in [
            ("1", "-1"),
            ("1", "Group: −1"),
            ("1", "11"),
            ("1", "0.1"),
            ("1", "1\n1"),
            ("1", "4\n1"),
            ("1", "4 3 1"),
            ("1", "3, 1"),
            ("1", "Wins: 1\nGroup 3"),
            ("1", ""),
            ("-1", "3-1"),
            ("2", "Group 1\nGroup 2"),
            ("2", "-1\nGroup 2"),
            ("After", "Before\nAfter"),
            ("After", "It is Before\nAfter"),
            ("After", "After\nIt is Special"),
            ("After", "BeforeAfter"),
            ("After", "hereafter"),
            ("After", "Before that date\nAfter that date"),
            ("After", "After or before then"),
            ("After", "It is not after that date"),
            ("1", "1 or 2 perhaps"),
            ("Iron", "Iron, Gold"),
            ("Iron", "Iron Sword"),
            ("Special", "Not special"),
            ("answer", "Don't answer"),
            ("Player 2 Wins.", "Tie Game. Player 2 Wins."),
            ("Player 2 Wins.", "2 Wins."),
            ("Wood, Iron", "Gold, Wood, Iron"),
            ("Iron", "Gold, Iron"),
            (
                "Max Bonus: 3.\nWent 3 times.",
                "Max Bonus: 2.\nWent 2 times.\nMax Bonus: 3.\nWent 3 times.",
            ),
            ("Max Bonus: 3.\nWent 3 times.", "Max Bonus: 3.\nWent 4 times."),
            ("a\nb", "b"),
            ("#..", "#."),
            ("\n", "Items: Iron"),
            ("\n", "Iron, Wood"),
        ] {
            assert!(!passes(expected, printed), "{printed:?}");
        }
    }
}
