//! Where `stress` gets its inputs.

use anyhow::{Context, Result, ensure};
use problems::Problem;
use programs::{Desk, Program};
use proptest::string::{RegexGeneratorStrategy, string_regex_parsed};
use regex_syntax::hir::{Hir, HirKind};

/// A pattern may match no more characters than this.
const LONGEST: u64 = 1_000_000;

pub enum Inputs {
    Patterns(Vec<RegexGeneratorStrategy<String>>),
    /// Called as `generator SEED SIZE`.
    Generator(Box<Program>),
}

impl Inputs {
    /// The problem's own, if it describes any.
    pub fn of(desk: &Desk, Problem { name, about, .. }: &Problem) -> Result<Option<Self>> {
        if let Some(generator) = &about.generator {
            return Ok(Some(Self::Generator(desk.helper(generator)?.into())));
        }
        let compile = |text: &String| {
            pattern(text).with_context(|| format!("{name}: bad pattern '{text}' in `inputs`"))
        };
        let patterns: Vec<_> = about.inputs.iter().map(compile).collect::<Result<_>>()?;
        Ok((!patterns.is_empty()).then_some(Self::Patterns(patterns)))
    }
}

fn pattern(text: &str) -> Result<RegexGeneratorStrategy<String>> {
    let parsed = regex_syntax::parse(&in_ascii(text))?;
    let longest = longest(&parsed).context("it, or a part of it, matches nothing")?;
    ensure!(longest <= LONGEST, "it can match more than a million characters; use a generator");
    Ok(string_regex_parsed(&parsed)?)
}

/// Spells out `\d` and its kin, which would otherwise take in every script.
fn in_ascii(pattern: &str) -> String {
    let (mut spelt, mut symbols) = (String::new(), pattern.chars());
    while let Some(symbol) = symbols.next() {
        let escaped = if symbol == '\\' { symbols.next() } else { None };
        match escaped {
            Some('d') => spelt += "[0-9]",
            Some('w') => spelt += "[0-9A-Z_a-z]",
            Some('s') => spelt += r"[\x20\t\n]",
            Some('D') => spelt += r"[\x20-/:-~]",
            Some('W') => spelt += r"[\x20-~&&[^0-9A-Z_a-z]]",
            Some('S') => spelt += "[!-~]",
            _ => spelt.extend([symbol].into_iter().chain(escaped)),
        }
    }
    spelt
}

/// The most pieces that proptest would put together, or `None` if one has no match.
fn longest(part: &Hir) -> Option<u64> {
    Some(match part.kind() {
        HirKind::Class(class) if class.is_empty() => return None,
        HirKind::Class(_) | HirKind::Empty | HirKind::Look(_) => 1,
        HirKind::Literal(literal) => literal.0.len() as u64,
        HirKind::Capture(group) => longest(&group.sub)?,
        HirKind::Repetition(repeat) => {
            let times = repeat.max.map_or(u64::from(repeat.min.max(16)) * 2, u64::from);
            longest(&repeat.sub)?.saturating_mul(times)
        }
        HirKind::Concat(parts) => {
            parts.iter().try_fold(0, |sum, part| Some(longest(part)?.saturating_add(sum)))?
        }
        HirKind::Alternation(parts) => {
            parts.iter().try_fold(0, |most, part| Some(longest(part)?.max(most)))?
        }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_pattern_that_cannot_be_drawn_from_is_refused() {
        for (text, cause) in [
            ("[a&&b]", "matches nothing"),
            (r"ab|c[^\x00-\x{10FFFF}]", "matches nothing"),
            ("(a{1000}b){1000}", "a million"),
            ("((((a*)*)*)*)", "a million"),
            ("a{500001,}", "a million"),
            ("^a", "anchors"),
        ] {
            assert!(pattern(text).err().unwrap().to_string().contains(cause), "{text}");
        }
        assert!(pattern("(a{1000}|bc){1000}").is_ok());
    }

    proptest! {
        #[test]
        fn shorthand_classes_are_ascii(text in pattern(r"\d[\d]\D\w\W\s\S\\d").unwrap()) {
            let kinds: [fn(&u8) -> bool; 7] = [
                u8::is_ascii_digit,
                u8::is_ascii_digit,
                |byte| !byte.is_ascii_digit(),
                |byte| byte.is_ascii_alphanumeric() || *byte == b'_',
                |byte| !byte.is_ascii_alphanumeric(),
                u8::is_ascii_whitespace,
                u8::is_ascii_graphic,
            ];
            prop_assert!(text.is_ascii() && text.len() == 9 && text.ends_with(r"\d"));
            prop_assert!(text.bytes().zip(kinds).all(|(byte, is_of_kind)| is_of_kind(&byte)));
        }
    }
}
