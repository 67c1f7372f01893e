//! Slips that the source itself shows, such as `a == 8 or 9`. They compile and run, so no
//! error points to them. Like all advice, they explain a verdict and never decide one.

use regex_lite::Regex;
use serde::Deserialize;

use super::Language;

/// The reference says what each key means.
#[derive(Clone, Deserialize, Hash)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct SlipPattern {
    line: String,
    name_from: Option<String>,
    source_lacks: Option<String>,
    #[serde(default)]
    needs_numbers: bool,
    say: String,
}

/// A slip that one program has.
pub(crate) struct FoundSlip {
    /// With the line that has the slip.
    pub advice: String,
    /// Whether it is a slip only where the input is numbers.
    pub needs_numbers: bool,
}

impl Language {
    pub(crate) fn slips_in(&self, source: &str) -> Vec<FoundSlip> {
        let code = only_code(source, self.comment());
        let find = |pattern: &SlipPattern| {
            let index = pattern.first_line_in(&code)?;
            let advice = with_the_line(&pattern.say, index + 1, source);
            Some(FoundSlip { advice, needs_numbers: pattern.needs_numbers })
        };
        self.slips.iter().filter_map(find).collect()
    }
}

impl SlipPattern {
    /// An error says which of its patterns is no regular expression.
    pub(super) fn require_sound_patterns(&self) -> anyhow::Result<()> {
        for pattern in [&self.line].into_iter().chain(&self.name_from).chain(&self.source_lacks) {
            Regex::new(pattern).map_err(|error| anyhow::anyhow!("{pattern}: {error}"))?;
        }
        Ok(())
    }

    fn first_line_in(&self, code: &[String]) -> Option<usize> {
        let whole = code.join("\n");
        if let Some(pattern) = &self.source_lacks
            && Regex::new(pattern).ok()?.is_match(&whole)
        {
            return None;
        }
        let mut line = self.line.clone();
        if let Some(pattern) = &self.name_from {
            let pattern = Regex::new(pattern).ok()?;
            let mut names: Vec<_> =
                code.iter().filter_map(|it| Some(pattern.captures(it)?.get(1)?.as_str())).collect();
            names.retain(|name| is_set_once(name, &whole));
            if names.is_empty() {
                return None;
            }
            line = line.replace("NAME", &format!(r"\b(?:{})\b", names.join("|")));
        }
        let line = Regex::new(&line).ok()?;
        code.iter().position(|text| line.is_match(text))
    }
}

/// Adds the line of the source that the advice is about. The projector shows only the
/// first line of a piece of advice, and so nothing that a pupil wrote.
pub(crate) fn with_the_line(advice: &str, number: usize, source: &str) -> String {
    match source.lines().nth(number.wrapping_sub(1)) {
        Some(line) => format!(
            "{advice}\nLook at line {number}: {}",
            line.trim().chars().take(100).collect::<String>()
        ),
        None => advice.to_string(),
    }
}

/// A name that gets another value later, as in `a, b = int(a), int(b)`, may then hold anything.
fn is_set_once(name: &str, code: &str) -> bool {
    let assignment = Regex::new(&format!(r"\b{name}\b[\w\s,]*?(?:[-+*/]?=[^=]|\bin\b)"));
    assignment.is_ok_and(|it| code.lines().filter(|line| it.is_match(line)).count() == 1)
}

/// The lines without their comments. A text in quotes becomes `"0"` if it is a number,
/// and otherwise `"a"`, so that no pattern can match inside it.
fn only_code(source: &str, comment: &str) -> Vec<String> {
    let texts =
        Regex::new(r#"(?s)""".*?"""|'''.*?'''|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#);
    let blank = |found: &regex_lite::Captures| {
        let is_a_number = found[0].trim_matches(['"', '\'']).parse::<i64>().is_ok();
        let line_breaks = "\n".repeat(found[0].matches('\n').count());
        format!("\"{}\"{line_breaks}", if is_a_number { "0" } else { "a" })
    };
    let code = texts.expect("the pattern is sound").replace_all(source, blank);
    code.lines().map(|line| line.split(comment).next().unwrap_or_default().to_string()).collect()
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    #[test]
    fn a_slip_is_named_only_where_the_code_has_it() {
        let languages = Languages::merged("").unwrap();
        for (extension, source, found) in [
            ("py", "x = 1\nif a == 8 or 9:", Some("line 2")),
            ("py", "if (reply == 'Y' or 'y') and go:", Some("always true")),
            ("py", "if a == 8 or 9 == a:", None),
            ("py", "print('a == 8 or 9:')  # a == 8 or 9:", None),
            ("py", "'''\nif a == 8 or 9:\n'''", None),
            ("py", "a = input('A? ')\nif a == 8:", Some("int(")),
            ("py", "a = input()\na = int(a)\nif a == 8:", None),
            ("py", "a = input()\nb = input()\na, b = int(a), int(b)\nif a == 8:", None),
            ("py", "a = input()\nif int(a) == 8 or len(a) == 1 or a == '8':", None),
            ("py", "a = int(input())\nif a == '8':", Some("quotes")),
            ("py", "words = map(str.upper, words)\nx = y.upper()", None),
            ("java", "if (a == f(1)) g(2);", None),
            ("java", "if (a == f(1));", Some("ends the if")),
            ("cs", "Console.Read();", None),
        ] {
            let slips = languages.of_extension(extension).unwrap().slips_in(source);
            assert_eq!(slips.is_empty(), found.is_none(), "{source}");
            assert!(found.is_none_or(|text| slips[0].advice.contains(text)), "{source}");
        }
    }
}
