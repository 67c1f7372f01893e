//! `CASE.interaction`: a dialogue's case, as answers to give and texts to look for.

use anyhow::{Result, bail, ensure};

use crate::reading::tokens::is_written_without_spaces;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interaction {
    pub answers: Vec<String>,
    /// What must be shown before each answer is read, and then by the end.
    expected: Vec<Vec<String>>,
}

impl Interaction {
    pub fn parse(text: &str) -> Result<Self> {
        let (mut answers, mut expected) = (Vec::new(), vec![Vec::new()]);
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).map(str::trim).zip(1..)
        {
            match line.split_at_checked(1).map(|(mark, rest)| (mark, rest.trim_start())) {
                _ if line.is_empty() => {}
                Some(("<", answer)) => {
                    answers.push(answer.to_string());
                    expected.push(Vec::new());
                }
                Some((">", "")) => bail!("line {number}: there is no text after >"),
                Some((">", text)) => expected[answers.len()].push(text.to_string()),
                _ => bail!(
                    "line {number}: a line must start with < for an answer, or > for text to look for"
                ),
            }
        }
        ensure!(!expected.concat().is_empty(), "no line starts with >, so it would check nothing");
        Ok(Self { answers, expected })
    }

    /// The first thing that is missing from what was shown before each answer, and after the last.
    pub fn fault(&self, shown: &[String]) -> Option<String> {
        for (number, (texts, shown)) in self.expected.iter().zip(shown).enumerate() {
            let mut rest = &simplified(shown)[..];
            for text in texts {
                let Some(after) = after_words(rest, &simplified(text)) else {
                    return Some(match self.answers.get(number) {
                        Some(answer) => format!(
                            "\"{text}\" is not shown before the answer \"{answer}\" is read"
                        ),
                        None => format!("\"{text}\" is not shown after the last answer"),
                    });
                };
                rest = after;
            }
        }
        // A blank answer at the end is a "Press Enter", which a program may leave out.
        let answers_read = shown.len().saturating_sub(1);
        let is_needed = |number: &usize| {
            !self.answers[*number].is_empty() || !self.expected[number + 1].is_empty()
        };
        let unread = (answers_read..self.answers.len()).find(is_needed)?;
        Some(format!("it ended before it had read the answer \"{}\"", self.answers[unread]))
    }
}

/// In lower case, with single spaces, and with a keyboard's marks for a word processor's.
fn simplified(text: &str) -> String {
    let typed = text.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    let typed = typed.replace(['–', '—', '−'], "-").replace('…', "...");
    typed.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether two characters that stand side by side are in one word, or in one number.
fn are_joined(left: Option<char>, right: Option<char>) -> bool {
    let is_a_letter = |symbol: char| symbol.is_alphabetic() && !is_written_without_spaces(symbol);
    left.zip(right).is_some_and(|(left, right)| {
        (is_a_letter(left) && is_a_letter(right)) || (left.is_numeric() && right.is_numeric())
    })
}

/// What follows `words` where they first stand whole. `5` is not whole in `-5` or `5.5`.
fn after_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let starts = text
        .char_indices()
        .map(|(start, _)| start)
        .filter(|&start| text[start..].starts_with(words));
    let is_whole = |&(before, after): &(&str, &str)| {
        let joins_before = are_joined(before.chars().last(), words.chars().next());
        let joins_after = are_joined(words.chars().last(), after.chars().next());
        let is_a_tail = before.strip_suffix(['.', ',']).is_some_and(|it| it.ends_with(is_digit))
            || before.strip_suffix('-').is_some_and(|it| !it.ends_with(char::is_alphanumeric));
        let is_a_head = after.strip_prefix(['.', ',']).is_some_and(|it| it.starts_with(is_digit));
        !(joins_before
            || joins_after
            || (words.starts_with(is_digit) && is_a_tail)
            || (words.ends_with(is_digit) && is_a_head))
    };
    starts
        .map(|start| (&text[..start], &text[start + words.len()..]))
        .find(is_whole)
        .map(|(_, after)| after)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_text_must_be_shown_whole_and_in_its_turn() {
        let case = Interaction::parse("> Name\r\n<Ann\r\n\r\n>hello  ann\r\n> 5").unwrap();
        let fault =
            |shown: &[&str]| case.fault(&shown.iter().map(ToString::to_string).collect::<Vec<_>>());
        assert_eq!(fault(&["Your NAME? ", "Hello\nAnn, you get 5."]), None);
        for (shown, said) in [
            (&["Surname?", "hello ann 5"][..], "\"Name\" is not shown before the answer \"Ann\""),
            (&["name hello ann 5", ""], "\"hello  ann\" is not shown after"),
            (&["name", "hello ann 55 -5 5.5 0.5"], "\"5\" is not shown"),
            (&["name hello ann 5"], "ended before it had read the answer \"Ann\""),
        ] {
            assert!(fault(shown).unwrap().contains(said), "{shown:?}");
        }
    }

    #[test]
    fn a_text_is_found_in_any_script_and_beside_a_unit() {
        for (text, shown, is_found) in [
            ("你好", "你好小明!", true),
            ("What’s – it", "what's - it", true),
            ("12", "12cm", true),
            ("cm", "12cm", true),
            ("12", "120cm", false),
            ("да", "когда", false),
        ] {
            let case = Interaction::parse(&format!("> {text}")).unwrap();
            assert_eq!(case.fault(&[shown.into()]).is_none(), is_found, "{shown}");
        }
    }

    #[test]
    fn every_answer_must_be_read_but_for_a_closing_pause() {
        let fault = |text| Interaction::parse(text).unwrap().fault(&["again".into()]);
        assert!(fault("> again\n< yes").unwrap().contains("before it had read"));
        assert_eq!(fault("> again\n<"), None);
    }

    #[test]
    fn a_malformed_case_is_named_with_its_line() {
        for (text, cause) in [
            ("> a\nb", "line 2"),
            ("> a\n\n>", "line 3"),
            ("é", "line 1"),
            ("< a", "check nothing"),
        ] {
            assert!(Interaction::parse(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
