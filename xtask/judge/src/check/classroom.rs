//! `--compare classroom`: the expected answer at the end, after any prompts.
//!
//! What makes this hard is telling a prompt from an answer that should not be
//! there. Anything that looks like an answer to some case of the problem, and
//! stands where an answer would, is one.

use std::collections::BTreeSet;

use anyhow::Result;

use super::compare::Comparison;
use super::excerpt::{self, Text};
use crate::catalog::cases::Case;
use crate::files;

/// How much may be printed before the answer.
const PROMPT_BYTES: u64 = 64 * 1024;

/// How far from the end of a line, or of a word, an answer is looked for.
const LONGEST_ANSWER: usize = 200;

/// The marks that end a prompt.
const ASKING: [char; 5] = [':', '?', '>', '=', '：'];

/// So many cases, and so much of each, show what answers look like.
const CASES_READ: usize = 100;
const BYTES_READ: u64 = 512;

/// The lines that a problem's answers are made of, as `shape` gives them.
#[derive(Default)]
pub struct Answers(BTreeSet<String>);

impl Answers {
    pub fn of(cases: &[Case]) -> Self {
        let mut answers = Self::default();
        for path in cases
            .iter()
            .filter(|case| case.is_clean())
            .filter_map(|case| case.stdout.as_ref())
            .take(CASES_READ)
        {
            let start = files::open(path)
                .ok()
                .and_then(|mut file| excerpt::read(&mut file, 0, BYTES_READ).ok());
            answers.learn(&String::from_utf8_lossy(&start.unwrap_or_default()));
        }
        answers
    }

    fn learn(&mut self, text: &str) {
        self.0.extend(lines(text).into_iter().map(shape).filter(|shape| !shape.is_empty()));
    }

    /// What stands before an answer at the end of `text`, if one is there.
    fn strip<'a>(&self, text: &'a str) -> Option<&'a str> {
        let text = without_closing(text);
        let starts = text
            .char_indices()
            .map(|(index, _)| index)
            .filter(|&index| text.len() - index <= LONGEST_ANSWER);
        let mut splits = starts.map(|index| text.split_at(index));
        let is_answer = |rest: &str| !rest.starts_with(' ') && self.0.contains(&shape(rest));
        splits
            .find(|(before, rest)| is_a_boundary(before, rest) && is_answer(rest))
            .map(|(before, _)| before.trim_end())
    }

    /// Whether `text` ends in an answer of its own. `label` led up to the real one.
    fn ends_in_a_rival(&self, text: &str, label: &str) -> bool {
        let Some(before) = self.strip(text) else {
            return false;
        };
        let answer = text[before.len()..].trim_start();
        // "Enter game 1" and "ignore or answer" are prompts, but "Enter day Before" is not.
        let stands_out = answer.starts_with(char::is_uppercase)
            && !before.ends_with([',', '/'])
            && !before.ends_with(" or");
        let is_in_place =
            if label.is_empty() { before.ends_with(ASKING) } else { before.ends_with(label) };
        before.is_empty() || stands_out || is_in_place || self.ends_in_a_rival(before, label)
    }
}

pub fn accepts(
    comparison: Comparison,
    answers: &Answers,
    case: &Case,
    actual: &mut dyn Text,
) -> Result<bool> {
    let expected = case.stdout.as_deref().map(files::read_text).transpose()?.unwrap_or_default();
    let Some(actual) = excerpt::whole(actual, 2 * expected.len() as u64 + PROMPT_BYTES)? else {
        return Ok(false);
    };
    let input = excerpt::read(&mut files::open(&case.input)?, 0, PROMPT_BYTES)?;
    Ok(agree(comparison, answers, &String::from_utf8_lossy(&input), &expected, &actual))
}

fn agree(
    comparison: Comparison,
    answers: &Answers,
    input: &str,
    expected: &str,
    actual: &str,
) -> bool {
    let (wanted, printed) = (lines(expected), lines(actual));
    let Some((first, rest)) = wanted.split_first() else {
        return is_only_prompts(actual);
    };
    let Some(start) = printed.len().checked_sub(wanted.len()) else {
        return false;
    };
    let is_same = |wanted: &str, printed: &str| {
        let [wanted, printed] = [wanted, printed].map(|line| without_closing(line).to_lowercase());
        comparison.difference(wanted.as_bytes(), printed.as_bytes()).is_none()
    };
    if !rest.iter().zip(&printed[start + 1..]).all(|(wanted, printed)| is_same(wanted, printed)) {
        return false;
    }

    // The answer's first line may share its line, and even its first word, with a prompt.
    let line = without_closing(printed[start]);
    let words = without_closing(first).split_whitespace().count();
    let Some(word) = line.split_whitespace().rev().nth(words.saturating_sub(1)) else {
        return false;
    };
    let word_start = word.as_ptr().addr() - line.as_ptr().addr();
    let starts = word.char_indices().map(|(index, _)| index);
    let starts = starts.filter(|&index| index == 0 || word.len() - index <= LONGEST_ANSWER);
    let mut splits = starts.map(|index| line.split_at(word_start + index));
    let Some((lead, _)) =
        splits.find(|(lead, rest)| is_a_boundary(lead, rest) && is_same(first, rest))
    else {
        return false;
    };

    let lead = lead.trim_end();
    let last_word = lead.rsplit([' ', ':']).next().unwrap_or_default().to_lowercase();
    let is_denied =
        ["not", "no", "never"].contains(&last_word.as_str()) || last_word.ends_with("n't");
    let continues_a_list = lead.ends_with(',')
        && (first.contains(',') || answers.strip(lead.trim_end_matches(',')).is_some());
    let label =
        lead.trim_end_matches(ASKING).rsplit(ASKING).next().unwrap_or_default().trim_start();
    let label = if lead.ends_with(ASKING) { "" } else { label };
    // "You typed: 4" repeats the input.
    let is_echo = |text: &str| {
        text.rsplit_once(ASKING)
            .is_some_and(|(_, end)| input.lines().any(|line| line.trim() == end.trim()))
    };
    let has_rival = |text: &str, label| answers.ends_in_a_rival(text, label) && !is_echo(text);
    !is_denied
        && !continues_a_list
        && !has_rival(lead, "")
        && !printed[..start].iter().any(|line| has_rival(line, label))
}

/// Whether an output holds no answer. A lone word or a list after the prompts is one.
fn is_only_prompts(output: &str) -> bool {
    let last = lines(output).pop().unwrap_or_default();
    let end = last.rsplit(ASKING).next().unwrap_or_default().trim();
    end.is_empty() || (end.contains(' ') && !end.contains(','))
}

/// Whether `rest` could start an answer. It cannot inside a word or a number.
fn is_a_boundary(before: &str, rest: &str) -> bool {
    let mut earlier = before.chars().rev();
    let (Some(last), Some(next)) = (earlier.next(), rest.chars().next()) else {
        return true;
    };
    if next.is_ascii_digit() || next == '-' {
        let is_in_a_number =
            ".,".contains(last) && earlier.next().is_some_and(|digit| digit.is_ascii_digit());
        !(last.is_ascii_digit() || "-−–".contains(last) || is_in_a_number)
    } else {
        !last.is_alphabetic()
            || !next.is_alphabetic()
            || (last.is_lowercase() && next.is_uppercase())
    }
}

/// A line in lower case, with one space between words and `#` for each number.
fn shape(line: &str) -> String {
    let mut shape = String::new();
    let words: Vec<_> = without_closing(line).split_whitespace().collect();
    for symbol in words.join(" ").to_lowercase().chars() {
        if symbol.is_ascii_digit() {
            shape.truncate(shape.trim_end_matches(['#', '-']).len());
            shape.push('#');
        } else {
            shape.push(symbol);
        }
    }
    shape
}

fn without_closing(line: &str) -> &str {
    let bare =
        line.trim_end_matches(|symbol: char| ".!;。".contains(symbol) || symbol.is_whitespace());
    // A line of dots in a picture is not punctuation.
    if bare.contains(char::is_alphanumeric) { bare } else { line.trim_end() }
}

/// Those that are not blank.
fn lines(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::compare::Rule;

    const KNOWN: &str = "1\nBefore\nAfter\nSpecial\nanswer\nTie Game.\nPlayer 1 Wins.\nIron\nMax Bonus: 3.\nWent 3 times.";

    fn passes(expected: &str, actual: &str) -> bool {
        let mut answers = Answers::default();
        answers.learn(KNOWN);
        agree(
            Comparison { rule: Rule::Classroom, tolerance: None },
            &answers,
            "12\n5\n",
            expected,
            actual,
        )
    }

    #[test]
    fn prompts_case_and_closing_punctuation_are_free() {
        for (expected, actual) in [
            ("1", "Enter x: Enter y: 1\n"),
            ("1", "Enter x\nEnter y\nThe point is in quadrant 1.\n\n"),
            ("1", "x (-1000 to 1000)>y (-1000 to 1000)>1"),
            ("1", "Enter xEnter y1"),
            ("1", "x: 12\ny: 5\nQuadrant - 1"),
            ("2", "Enter game 1\nEnter game 2\nGame 3:\nGroup 2"),
            ("2", "Result of game 5 Result of game 6 2"),
            ("-1", "Game 6:-1"),
            ("Before", "Special Day\nEnter monthEnter dayBefore"),
            ("Before", "I say Before, Special or After\nBefore/After\nBEFORE!"),
            ("answer", "I will tell you whether to answer\nDigit 4answer"),
            ("Player 2 Wins.", "Player 1, choose: Player 2, choose: player 2  wins"),
            ("Max Bonus: 3.\nWent 3 times.", "Students? Max bonus: 3\r\n\r\nwent 3 times!"),
            ("Wood, Iron", "Items: Command: Wood, Iron"),
            ("Before", "Well, Before"),
            ("\n", "Items: Command: \n"),
            ("\n", "Type a command\n\n"),
        ] {
            assert!(passes(expected, actual), "{actual:?}");
        }
    }

    #[test]
    fn prompts_may_be_long_but_not_endless() {
        let folder = tempfile::tempdir().unwrap();
        let case = |name: &str| {
            let path = folder.path().join(name);
            fs_err::write(&path, name).unwrap();
            Case { input: path.clone(), stdout: Some(path), ..Case::default() }
        };
        let cases = [case("Before"), case("After")];
        let accepted = |output: String| {
            let comparison = Comparison { rule: Rule::Classroom, tolerance: None };
            accepts(comparison, &Answers::of(&cases), &cases[0], &mut std::io::Cursor::new(output))
                .unwrap()
        };
        let with_prompts = |bytes: usize| ">".repeat(bytes - "Before".len()) + "Before";
        assert_eq!([65_548, 65_549].map(with_prompts).map(accepted), [true, false]);
        assert!(!accepted(">".repeat(300) + "After\nBefore"));
    }

    #[test]
    fn another_answer_or_several_are_wrong() {
        for (expected, actual) in [
            ("1", "-1"),
            ("1", "Group: −1"),
            ("1", "11"),
            ("1", "0.1"),
            ("1", "1\n1"),
            ("1", "x: y: 4\n1"),
            ("1", "x: y: 4 3 1"),
            ("1", "3, 1"),
            ("-1", "3-1"),
            ("2", "Group 1\nGroup 2"),
            ("2", "-1\n2"),
            ("After", "Before\nAfter"),
            ("After", "Month Day Before\nAfter"),
            ("After", "BeforeAfter"),
            ("After", "hereafter"),
            ("After", "After\nBye"),
            ("Special", "Not special"),
            ("answer", "Don't answer"),
            ("Player 2 Wins.", "Tie Game. Player 2 Wins."),
            ("Player 2 Wins.", "2 Wins."),
            ("Wood, Iron", "Gold, Wood, Iron"),
            (
                "Max Bonus: 3.\nWent 3 times.",
                "Max Bonus: 2.\nWent 2 times.\nMax Bonus: 3.\nWent 3 times.",
            ),
            ("Max Bonus: 3.\nWent 3 times.", "Max Bonus: 3.\nWent 4 times."),
            ("a\nb", "b"),
            ("#..", "#."),
            ("\n", "Items: Iron"),
            ("\n", "Iron, Wood"),
            ("1", ""),
        ] {
            assert!(!passes(expected, actual), "{actual:?}");
        }
    }
}
