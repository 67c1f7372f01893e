//! What a language's errors mean, and the slips that a source itself shows.

use regex_lite::Regex;
use serde::Deserialize;

use super::code::{self, Piece};
use super::{Language, Languages};

/// What is told of a wrong answer, in place of an error, if its input is all numbers.
pub const NUMBERS: &str = "numbers";

/// What to tell someone whose program fails in a certain way. It decides no verdict.
#[derive(Clone, Deserialize, Hash)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Advice {
    on: Occasion,
    /// Each of these must be in the error.
    #[serde(default)]
    when: Vec<String>,
    #[serde(default)]
    source_has: Vec<String>,
    #[serde(default)]
    source_lacks: Vec<String>,
    say: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Hash)]
#[serde(rename_all = "lowercase")]
pub enum Occasion {
    Compile,
    Crash,
    /// The same output for every input.
    Constant,
    /// This advice comes from a language's `slips`.
    #[serde(skip)]
    WrongAnswer,
}

/// A slip such as `a == 8 or 9`, which compiles and runs. The reference explains the keys.
#[derive(Clone, Deserialize, Hash)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct SlipPattern {
    line: String,
    name_from: Option<String>,
    source_has: Option<String>,
    source_lacks: Option<String>,
    #[serde(default)]
    needs_numbers: bool,
    /// It also explains a crash whose error has this text.
    crash: Option<String>,
    say: String,
}

/// An error that may come from something that this machine lacks, and the learner's
/// has. A program that meets one is not judged.
#[derive(Clone, Deserialize, Hash)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Lack {
    when: Vec<String>,
    /// If there are any, the error must also have one of these.
    #[serde(default)]
    and_one_of: Vec<String>,
    #[serde(default)]
    source_has: Vec<String>,
    #[serde(default)]
    unless: Vec<String>,
    /// Names that a learner may have misspelt, where the error quotes the one that is missing.
    #[serde(default)]
    spellings: Vec<String>,
    say: String,
}

impl Advice {
    /// The first piece for this occasion that fits the error.
    pub fn find(all: &[Self], occasion: Occasion, error: &str) -> Option<String> {
        let fits = |advice: &&Self| advice.on == occasion && has_all(error, &advice.when);
        all.iter().find(fits).map(|advice| advice.say.clone())
    }
}

impl Lack {
    /// The missing name that the error quotes, and a well-known name that it is very like.
    pub fn misspelling<'a>(all: &'a [Self], error: &'a str) -> Option<(&'a str, &'a str)> {
        let lack = all.iter().find(|lack| has_all(error, &lack.when))?;
        let missing = error.lines().rfind(|line| has_all(line, &lack.when))?.split('\'').nth(1)?;
        let is_near = |name: &&String| {
            let slips = strsim::damerau_levenshtein(name, &missing.to_lowercase());
            *name != missing && slips <= usize::from(name.len() > 3)
        };
        Some((missing, lack.spellings.iter().find(is_near)?))
    }

    pub fn find<'a>(all: &'a [Self], error: &str) -> Option<&'a str> {
        let fits = |lack: &&Self| {
            let has_one = lack.and_one_of.is_empty() || has_any(error, &lack.and_one_of);
            has_all(error, &lack.when) && has_one && !has_any(error, &lack.unless)
        };
        all.iter().find(fits).map(|lack| lack.say.as_str())
    }
}

impl Language {
    /// All that may come to apply to this source.
    pub fn advice_for(&self, source: &str) -> Vec<Advice> {
        let code = self.code_in(source, str::to_string);
        let with_stand_ins = self.code_in(source, stand_in_for);
        // A slip that the source shows is more exact than advice on an error, so it comes first.
        let mut all = Vec::new();
        for slip in &self.slips {
            let Some(index) = slip.first_line_in(&with_stand_ins) else { continue };
            let say = with_the_line(&slip.say, index + 1, source);
            let mut add = |on, when: Option<String>| {
                let when = when.into_iter().collect();
                all.push(Advice {
                    on,
                    when,
                    source_has: vec![],
                    source_lacks: vec![],
                    say: say.clone(),
                });
            };
            add(Occasion::WrongAnswer, slip.needs_numbers.then(|| NUMBERS.into()));
            if slip.crash.is_some() {
                add(Occasion::Crash, slip.crash.clone());
            }
        }
        let fits =
            |it: &&Advice| has_all(&code, &it.source_has) && !has_any(&code, &it.source_lacks);
        all.extend(self.advice.iter().filter(fits).cloned());
        all
    }

    /// A compiler's messages, without those parts of each paragraph that would mislead.
    pub fn without_idle_warnings(&self, messages: &str) -> String {
        let patterns: Vec<_> =
            self.idle_warnings.iter().filter_map(|it| Regex::new(it).ok()).collect();
        let cut = |text: String, idle: &Regex| idle.replace_all(&text, "").into_owned();
        messages
            .split_inclusive("\n\n")
            .map(|text| patterns.iter().fold(text.into(), cut))
            .collect()
    }

    /// The source on its own lines, without its comments, and with each text in quotes rewritten.
    fn code_in(&self, source: &str, rewrite: fn(&str) -> String) -> String {
        let mut code = String::new();
        for piece in code::pieces(source, &[self.comment()]) {
            match piece {
                Piece::Code(text) => code += text,
                Piece::Text(text) => code += &rewrite(text),
                Piece::Comment(text) => code.extend(text.matches('\n')),
            }
        }
        code
    }

    pub fn lacks_for(&self, source: &str) -> Vec<Lack> {
        self.lacks.iter().filter(|lack| has_all(source, &lack.source_has)).cloned().collect()
    }

    /// A function that the source defines and never mentions again.
    pub fn uncalled_function(&self, source: &str) -> Option<String> {
        let code = self.code_in(source, str::to_string);
        let is_in_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
        let words: Vec<_> = code.split(|symbol| !is_in_name(symbol)).collect();
        let is_uncalled = |name: &&&str| {
            let is_special = name.starts_with("__")
                || (!self.starts.is_empty() && name.eq_ignore_ascii_case("main"));
            !is_special
                && self.defines.iter().any(|form| code.contains(&form.replace("NAME", name)))
                && words.iter().filter(|word| word == name).count() == 1
        };
        let keywords: Vec<_> =
            self.defines.iter().filter_map(|form| form.split(' ').next()).collect();
        let defined = words.windows(2).filter(|pair| keywords.contains(&pair[0]));
        defined.map(|pair| &pair[1]).rfind(is_uncalled).map(ToString::to_string)
    }
}

impl Languages {
    /// For a command, whose language and source we do not know.
    pub fn advice_for_any(&self) -> Vec<Advice> {
        let advice = self.0.iter().flat_map(|language| &language.advice);
        advice
            .filter(|it| it.source_has.is_empty() && it.source_lacks.is_empty())
            .cloned()
            .collect()
    }
}

impl SlipPattern {
    /// An error says which of its patterns is no regular expression.
    pub(super) fn require_sound_patterns(&self) -> anyhow::Result<()> {
        for pattern in [&self.name_from, &self.source_has, &self.source_lacks]
            .into_iter()
            .flatten()
            .chain([&self.line])
        {
            Regex::new(pattern).map_err(|error| anyhow::anyhow!("{pattern}: {error}"))?;
        }
        Ok(())
    }

    fn first_line_in(&self, code: &str) -> Option<usize> {
        let mut names = vec![""];
        if let Some(pattern) = &self.name_from {
            let pattern = Regex::new(pattern).ok()?;
            names = code
                .lines()
                .filter_map(|it| Some(pattern.captures(it)?.get(1)?.as_str()))
                .collect();
            names.retain(|name| is_set_once(name, code));
        }
        let is_in_the_code = |pattern: &Option<String>, name| {
            Some(with_names(pattern.as_ref()?, &[name])?.is_match(code))
        };
        names.retain(|name| {
            is_in_the_code(&self.source_has, name) != Some(false)
                && is_in_the_code(&self.source_lacks, name) != Some(true)
        });
        let line = with_names(&self.line, &names).filter(|_| !names.is_empty())?;
        code.lines().position(|text| line.is_match(text))
    }
}

/// The pattern, in which `NAME` stands for any of these names.
fn with_names(pattern: &str, names: &[&str]) -> Option<Regex> {
    Regex::new(&pattern.replace("NAME", &format!(r"\b(?:{})\b", names.join("|")))).ok()
}

/// Adds the line of the source that the advice is about. The projector shows only the
/// first line of a piece of advice, and so nothing that a pupil wrote.
pub fn with_the_line(advice: &str, number: usize, source: &str) -> String {
    match source.lines().nth(number.wrapping_sub(1)) {
        // It has a line already, if the source itself has shown the slip.
        Some(line) if !advice.contains("\nLook at line") => format!(
            "{advice}\nLook at line {number}: {}",
            line.trim().chars().take(100).collect::<String>()
        ),
        _ => advice.to_string(),
    }
}

/// A name that gets another value later, as in `a, b = int(a), int(b)`, may then hold anything.
fn is_set_once(name: &str, code: &str) -> bool {
    let assignment = Regex::new(&format!(
        r"\b{name}\b[\w\s,]*?[-+*/]?=[^=]|\bfor\b[\w\s,]*\b{name}\b[\w\s,]*\bin\b"
    ));
    assignment.is_ok_and(|it| code.lines().filter(|line| it.is_match(line)).count() <= 1)
}

/// `"0"` for a number, `"n"` for a text with `\n` in it and `"a"` for any other, so that no pattern
/// can match inside it.
fn stand_in_for(text: &str) -> String {
    let is_a_number = text.trim_matches(['"', '\'']).parse::<i64>().is_ok();
    let line_breaks: String = text.matches('\n').collect();
    format!(
        "\"{}\"{line_breaks}",
        if is_a_number {
            "0"
        } else if text.contains(r"\n") {
            "n"
        } else {
            "a"
        }
    )
}

fn has_all(text: &str, parts: &[String]) -> bool {
    parts.iter().all(|part| text.contains(part))
}

fn has_any(text: &str, parts: &[String]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_is_uncalled_if_nothing_mentions_it() {
        let languages = Languages::merged("").unwrap();
        for (extension, source, name) in [
            ("py", "def main():\n    print(1)\n# main()", Some("main")),
            ("py", "def main():\n    print(1)\nmain()", None),
            ("py", "def half(n):\n    return n\nprint(8 // half(2))", None),
            ("rs", "fn main() {}", None),
            ("rs", "fn solve() {}\nfn main() {}", Some("solve")),
            ("js", "function solve(input) {}", None),
        ] {
            let found = languages.of_extension(extension).unwrap().uncalled_function(source);
            assert_eq!(found.as_deref(), name, "{source}");
        }
    }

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
            ("py", "a = input()\nif a in (8, 9):", Some("int(")),
            ("py", "a = input()\nif a in ('8', '9'):", None),
            ("py", "a = []\na.append(input())\nif a[0] in [8, 9]:", Some("int(")),
            ("py", "a = input().split()\na[0] = int(a[0])\nif a[0] == 8:", None),
            ("rs", "read_line(&mut a);\nif a == \"W\" {", Some("trim()")),
            ("rs", "read_line(&mut a);\nif a.to_uppercase() == \"Y\" {", Some("trim()")),
            ("rs", "read_line(&mut a);\nif a == \"W\\n\" || a.trim() == \"L\" {", None),
            ("rs", "let mut a;\nfor _ in 0..6 {\nread_line(&mut a);", Some("clear()")),
            ("rs", "let mut a;\nfor _ in 0..6 {\na.clear(); read_line(&mut a);", None),
            ("rs", "for _ in 0..6 {\nlet mut a = b();\nread_line(&mut a);", None),
            ("rs", "let mut a;\nread_line(&mut a);\nlet mut b;\nread_line(&mut b);", None),
        ] {
            let advice = languages.of_extension(extension).unwrap().advice_for(source);
            let said = Advice::find(&advice, Occasion::WrongAnswer, NUMBERS);
            assert_eq!(said.is_some(), found.is_some(), "{source}");
            assert!(said.zip(found).is_none_or(|(said, text)| said.contains(text)), "{source}");
        }
    }
}
