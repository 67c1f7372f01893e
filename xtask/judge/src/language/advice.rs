//! What a language's errors mean.

use serde::Deserialize;

use super::{Language, Languages};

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
    #[serde(alias = "misread", alias = "bug")]
    Crash,
    /// The same output for every input.
    Constant,
}

/// An error that may come from something that this machine lacks, and the learner's
/// has. A program that meets one is not judged.
#[derive(Clone, Deserialize, Hash)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Lack {
    when: Vec<String>,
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
    pub(crate) fn misspelling<'a>(all: &'a [Self], error: &'a str) -> Option<(&'a str, &'a str)> {
        let lack = all.iter().find(|lack| has_all(error, &lack.when))?;
        let missing = error.lines().rfind(|line| has_all(line, &lack.when))?.split('\'').nth(1)?;
        let is_near = |name: &&String| {
            let slips = strsim::damerau_levenshtein(name, &missing.to_lowercase());
            *name != missing && slips <= usize::from(name.len() > 3)
        };
        Some((missing, lack.spellings.iter().find(is_near)?))
    }

    pub fn find<'a>(all: &'a [Self], error: &str) -> Option<&'a str> {
        let fits = |lack: &&Self| has_all(error, &lack.when) && !has_any(error, &lack.unless);
        all.iter().find(fits).map(|lack| lack.say.as_str())
    }
}

impl Language {
    pub fn advice_for(&self, source: &str) -> Vec<Advice> {
        let code = without_comments(source);
        let fits = |advice: &&Advice| {
            has_all(&code, &advice.source_has) && !has_any(&code, &advice.source_lacks)
        };
        self.advice.iter().filter(fits).cloned().collect()
    }

    pub fn lacks_for(&self, source: &str) -> Vec<Lack> {
        self.lacks.iter().filter(|lack| has_all(source, &lack.source_has)).cloned().collect()
    }

    /// A function that the source defines and never mentions again.
    pub fn uncalled_function(&self, source: &str) -> Option<String> {
        let code = without_comments(source);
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

/// What a comment mentions, as a starter's do, is not what the program does.
fn without_comments(source: &str) -> String {
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("# "));
    lines.map(|line| line.split("// ").next().unwrap_or_default()).collect::<Vec<_>>().join("\n")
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
            ("rs", "fn main() {}", None),
            ("rs", "fn solve() {}\nfn main() {}", Some("solve")),
            ("js", "function solve(input) {}", None),
        ] {
            let found = languages.of_extension(extension).unwrap().uncalled_function(source);
            assert_eq!(found.as_deref(), name, "{source}");
        }
    }
}
