//! Takes the answers out of a model answer's replies, whose banner and labels are wording
//! just as a pupil's are.

use std::collections::BTreeSet;

use super::fixed_lines::FixedLines;
use super::tokens::{self, Line, Token};
use super::{Key, Reply};

/// A line that is longer than this has no label worth looking for.
const LONGEST_LINE: usize = 400;

/// The lines of one reply.
type Lines<'a> = Vec<&'a str>;

/// Three guesses at the answer in each reply. The first leaves out the most wording, and
/// the last leaves out none. Each reply's `expected` is all that the model said.
pub fn guesses(replies: &[Reply]) -> [Vec<String>; 3] {
    let inputs: Vec<_> = replies.iter().map(|reply| tokens::plain(&reply.input)).collect();
    let whole: Vec<Lines> = replies.iter().map(|it| it.expected.lines().collect()).collect();
    let own = without_fixed_lines(replies, &inputs, &whole);
    let bare = without_labels(&inputs, &own);
    let text = |lines: &Lines| lines.join("\n").trim_matches('\n').to_string() + "\n";
    [bare, own, whole].map(|all| all.iter().map(text).collect())
}

/// Leaves out the lines at either end that every reply has, such as "Goodbye".
fn without_fixed_lines<'a>(
    replies: &[Reply],
    inputs: &[Line],
    whole: &[Lines<'a>],
) -> Vec<Lines<'a>> {
    let fixed_lines = FixedLines::learn(&Key::default(), replies);
    let is_fixed = |line: &str, input| fixed_lines.has(&tokens::of(line), input);
    let mut shapes_of_answers = BTreeSet::new();
    for (lines, input) in whole.iter().zip(inputs) {
        shapes_of_answers
            .extend(lines.iter().filter(|it| !is_fixed(it, input)).map(|it| shape(it)));
    }

    let trimmed = |(lines, input): (&Lines<'a>, _)| {
        // Every count starts with 1, so a line that looks like the answer's other lines stays.
        let is_answer = |line: &&str| {
            let is_wording = is_fixed(line, input) && !shapes_of_answers.contains(&shape(line));
            !is_wording && !line.trim().is_empty()
        };
        let (first, last) = (lines.iter().position(is_answer)?, lines.iter().rposition(is_answer)?);
        Some(lines[first..=last].to_vec())
    };
    whole.iter().zip(inputs).map(trimmed).collect::<Option<_>>().unwrap_or_else(|| whole.to_vec())
}

/// A line's words, with all numbers alike and each run of one mark as one.
fn shape(line: &str) -> Line {
    let blank =
        |token: Token| if token.is_a_number() { Token::Number(String::new()) } else { token };
    let mut shape: Line = tokens::of(line).into_iter().map(blank).collect();
    shape.dedup();
    shape
}

/// Labels can be found only where every reply has the same number of lines.
fn without_labels<'a>(inputs: &[Line], replies: &[Lines<'a>]) -> Vec<Lines<'a>> {
    let mut bare = replies.to_vec();
    let height = replies.first().map_or(0, Vec::len);
    if replies.iter().any(|lines| lines.len() != height) {
        return bare;
    }
    for row in 0..height {
        let texts: Lines = replies.iter().map(|lines| lines[row]).collect();
        for (lines, text) in bare.iter_mut().zip(cut_the_label(inputs, &texts).unwrap_or(texts)) {
            lines[row] = text;
        }
    }
    bare
}

/// Makes "12" and "7" of "The area is 12 cm" and "The area is 7 cm".
fn cut_the_label<'a>(inputs: &[Line], texts: &[&'a str]) -> Option<Lines<'a>> {
    if texts.iter().any(|text| text.len() > LONGEST_LINE) {
        return None;
    }
    let lines: Vec<Line> = texts.iter().map(|text| tokens::of(text)).collect();
    let before = label_before(inputs, &lines)?;
    let rests: Vec<_> = lines.iter().map(|line| &line[before..]).collect();
    let after = label_after(&rests);

    // "2 hours 5" would be no clearer than "It takes 2 hours 5 minutes".
    let is_mixed = |rest: &&[Token]| {
        let kept = &rest[..rest.len() - after];
        kept.iter().any(Token::is_a_number) && kept.iter().any(Token::is_a_word)
    };
    if rests.iter().any(is_mixed) {
        return None;
    }
    let cut = |(text, line): (&&'a str, &Line)| {
        let (start, end) = (offset(text, line, before)?, offset(text, line, line.len() - after)?);
        Some(if before + after == 0 { *text } else { text[start..end].trim() })
    };
    texts.iter().zip(&lines).map(cut).collect()
}

/// How many tokens at the start are a label, which may say the input back. `None` if all
/// the lines are the same.
fn label_before(inputs: &[Line], lines: &[Line]) -> Option<usize> {
    let is_wording = |place: usize| {
        let is_an_echo = |position: usize| {
            lines.iter().zip(inputs).all(|(line, input)| input.get(position) == Some(&line[place]))
        };
        lines.iter().all(|line| line[place] == lines[0][place])
            || (0..inputs[0].len()).any(is_an_echo)
    };
    let shortest = lines.iter().map(Vec::len).min()?;
    let longest_label = (0..shortest.saturating_sub(1)).take_while(|&it| is_wording(it)).count();
    let leaves_the_answers = |&length: &usize| {
        let differ = lines.iter().any(|line| line[length..] != lines[0][length..]);
        differ
            && lines
                .iter()
                .all(|line| can_be_cut_at(line, length) && ends_as_a_label(&line[..length]))
    };
    (0..=longest_label).rev().find(leaves_the_answers)
}

/// How many tokens at the end are a label, such as a unit.
fn label_after(lines: &[&[Token]]) -> usize {
    let common = lines[0].iter().rev().enumerate().take_while(|(place, token)| {
        lines.iter().all(|line| line.iter().rev().nth(*place) == Some(token))
    });
    let label: Line = common.map(|(_, token)| token.clone()).collect();
    let fits =
        |line: &&[Token]| line.len() > label.len() && can_be_cut_at(line, line.len() - label.len());
    if lines.iter().all(fits) && ends_as_a_label(&label) { label.len() } else { 0 }
}

/// Lists that start with the same number by chance have no label.
fn ends_as_a_label(tokens: &[Token]) -> bool {
    let is_in_a_label =
        |token: &Token| token.is_a_word() || matches!(token, Token::Mark(':' | '='));
    !tokens.iter().rev().take_while(|token| !is_in_a_label(token)).any(Token::is_a_number)
}

/// A row of stars cannot be cut in the middle.
fn can_be_cut_at(line: &[Token], place: usize) -> bool {
    place == 0 || !line[place - 1].is_a_mark() || line.get(place) != line.get(place - 1)
}

/// Where in the text its first `count` tokens end.
fn offset(text: &str, line: &[Token], count: usize) -> Option<usize> {
    let mut ends = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    ends.find(|&at| {
        tokens::of(&text[..at]) == line[..count] && tokens::of(&text[at..]) == line[count..]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case is `input → reply`, and `/` is a line break.
    fn answers(cases: &str) -> String {
        let reply = |case: &str| {
            let (input, said) = case.split_once(" → ").unwrap();
            let said = said.replace('/', "\n");
            Reply {
                input: input.into(),
                expected: said.clone(),
                meanwhile: String::new(),
                afterwards: said,
            }
        };
        let [bare, ..] = guesses(&cases.split(" | ").map(reply).collect::<Vec<_>>());
        bare.iter().map(|text| text.trim_end().replace('\n', "/")).collect::<Vec<_>>().join(" | ")
    }

    #[test]
    fn wording_is_left_out() {
        for (cases, bare) in [
            (
                "3 4 → Thanks!/A 3 by 4 room has 12m²./Bye | 1 7 → Thanks!/A 1 by 7 room has 7m²./Bye",
                "12 | 7",
            ),
            ("1 → Total: £2.50 | 2 → Total: £-5.00", "2.50 | -5.00"),
            ("7 → 7 is prime | 8 → 8 is not prime", "prime | not prime"),
            ("4 → It is a leap year | 5 → It is not a leap year", "a leap year | not a leap year"),
            ("Ann → Hello Ann, welcome! | Bo → Hello Bo, welcome!", "Ann | Bo"),
            ("5 3 → The larger of 5 and 3 is 5 | 7 2 → The larger of 7 and 2 is 7", "5 | 7"),
            ("3 → Area: 9/Edge: 12 | 2 → Area: 4/Edge: 8", "9/12 | 4/8"),
            ("2 1 → Sorted: 1, 2 | 5 1 → Sorted: 1, 5", "1, 2 | 1, 5"),
        ] {
            assert_eq!(answers(cases), bare);
        }
    }

    #[test]
    fn what_only_looks_like_wording_is_kept() {
        for replies in [
            "1/2/Fizz/4 | 1/2/Fizz/4/Buzz",
            "*/** | */**/***",
            "*** | *****",
            "2 h 5 min | 1 h 9 min",
            "Area: 4",
        ] {
            let cases: Vec<_> = replies.split(" | ").map(|reply| format!("x → {reply}")).collect();
            assert_eq!(answers(&cases.join(" | ")), replies);
        }
    }
}
