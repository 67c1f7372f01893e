//! The languages that `languages.toml` describes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use super::adapter::Adapter;
use crate::files;
use crate::process::shell;

const BUILT_IN: &str = include_str!("../../../languages.toml");

/// The user's own come first, so that one of them can take over an extension.
pub struct Languages(Vec<Language>);

#[derive(Deserialize, Hash)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    pub extensions: Vec<String>,
    pub install: Option<String>,
    /// Prints a line for `{runner}` and one for `{library}`.
    #[serde(default)]
    pub locate: Vec<String>,
    #[serde(default)]
    pub compile: Vec<String>,
    pub run: Vec<String>,
    #[serde(default)]
    pub environment: BTreeMap<String, String>,
    /// Written beside the source before it is compiled.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// Outside crates that a Rust file may use, with their versions.
    #[serde(default)]
    pub crates: BTreeMap<String, String>,
    /// Whether the user's file is compiled, and not a copy.
    #[serde(default)]
    pub in_place: bool,
    #[serde(default)]
    pub(super) adapter: Adapter,
    pub starter: Option<String>,
    #[serde(default)]
    advice: Vec<Advice>,
}

/// What to tell someone whose program fails in a certain way.
#[derive(Clone, Deserialize, Hash)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Advice {
    pub on: Occasion,
    /// Each of these must be in the error.
    #[serde(default)]
    when: Vec<String>,
    #[serde(default)]
    source_has: Vec<String>,
    #[serde(default)]
    source_lacks: Vec<String>,
    pub say: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Hash)]
#[serde(rename_all = "lowercase")]
pub enum Occasion {
    Compile,
    /// A crash that running out of input could cause.
    Crash,
    /// A crash over a line that is not what the program took it for.
    Misread,
    /// A crash that the input does not explain.
    Bug,
    /// The same output for every input.
    Constant,
}

impl Languages {
    /// The built-in ones, changed by the user's file if there is one.
    pub fn load(own_file: &Path) -> Result<Self> {
        let own = if own_file.exists() { files::read_text(own_file)? } else { String::new() };
        Self::merged(&own).with_context(|| own_file.display().to_string())
    }

    fn merged(own: &str) -> Result<Self> {
        let own: BTreeMap<String, Table> = toml::from_str(own)?;
        let mut tables: BTreeMap<String, Table> = toml::from_str(BUILT_IN)?;
        for (name, changes) in &own {
            tables.entry(name.clone()).or_default().extend(changes.clone());
        }
        let mut names: Vec<_> = tables.keys().collect();
        names.sort_by_key(|name| !own.contains_key(*name));

        let language = |name: &String| -> Result<Language> {
            let mut table = tables[name].clone();
            if let Some(Value::String(model)) = table.remove("like") {
                let model = tables
                    .get(&model)
                    .with_context(|| format!("there is no language {model:?}"))?;
                table = model
                    .clone()
                    .into_iter()
                    .filter(|(key, _)| key != "like")
                    .chain(table)
                    .collect();
            }
            if let Some(Value::Table(changes)) = table.remove("windows").filter(|_| cfg!(windows)) {
                table.extend(changes);
            }
            let mut language: Language = table.try_into()?;
            ensure!(
                !language.run.is_empty() && !language.extensions.is_empty(),
                "`run` or `extensions` is empty"
            );
            for extension in &mut language.extensions {
                *extension = extension.trim_start_matches('.').to_lowercase();
            }
            Ok(language)
        };
        let languages =
            names.into_iter().map(|name| language(name).with_context(|| format!("[{name}]")));
        Ok(Self(languages.collect::<Result<_>>()?))
    }

    pub fn of_extension(&self, extension: &str) -> Result<&Language> {
        let found =
            self.0.iter().find(|language| language.extensions.iter().any(|own| own == extension));
        found.with_context(|| {
            let known: Vec<_> = self.0.iter().map(|language| language.extensions[0].as_str()).collect();
            format!(
                "no language has the extension {extension:?}; there are {}. mine/languages.toml can add one",
                known.join(", ")
            )
        })
    }

    pub fn knows(&self, path: &Path) -> bool {
        self.of_extension(&files::extension(path)).is_ok()
    }

    /// Whether `program` only compiles this file, and does not run it.
    pub fn is_compiler_of(&self, path: &Path, program: &str) -> bool {
        self.of_extension(&files::extension(path)).is_ok_and(|language| {
            language.compile.first().is_some_and(|compiler| compiler == program)
                && language.run[0] != program
        })
    }

    /// For a command, whose language and source we do not know.
    pub fn advice_for_any(&self) -> Vec<Advice> {
        let advice = self.0.iter().flat_map(|language| &language.advice);
        advice
            .filter(|advice| advice.source_has.is_empty() && advice.source_lacks.is_empty())
            .cloned()
            .collect()
    }
}

impl Language {
    /// Where its compiler and interpreter are.
    pub fn tools(&self) -> Result<Vec<PathBuf>> {
        let names =
            [&self.locate, &self.compile, &self.run].into_iter().filter_map(|words| words.first());
        let find = |name: &String| {
            shell::find(name)
                .into_iter()
                .next()
                .with_context(|| format!("cannot find `{name}`{}", self.remedy()))
        };
        names.filter(|name| !name.contains('{')).map(find).collect()
    }

    /// The end of a message that says that its tools do not work.
    pub fn remedy(&self) -> String {
        self.install.as_ref().map(|what| format!("; install {what}")).unwrap_or_default()
    }

    pub fn advice_for(&self, source: &str) -> Vec<Advice> {
        // What a comment mentions, as a starter's do, is not what the program does.
        let code = source.lines().map(|line| line.split("//").next().unwrap_or_default());
        let source = code.collect::<Vec<_>>().join("\n");
        let fits = |advice: &&Advice| {
            advice.source_has.iter().all(|text| source.contains(text))
                && !advice.source_lacks.iter().any(|text| source.contains(text))
        };
        self.advice.iter().filter(fits).cloned().collect()
    }
}

impl Advice {
    /// The first piece for one of these occasions that fits the error.
    pub fn find<'a>(all: &'a [Self], occasions: &[Occasion], error: &str) -> Option<&'a Self> {
        all.iter().find(|advice| {
            occasions.contains(&advice.on) && advice.when.iter().all(|text| error.contains(text))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_user_can_change_one_key_or_add_a_language() {
        let own = "[python]\nrun = ['pypy']\n[clang]\nlike = 'c'\nextensions = ['.C']\ncompile = ['clang']";
        let languages = Languages::merged(own).unwrap();
        let python = languages.of_extension("py").unwrap();
        assert_eq!((&*python.run[0], python.starter.is_some()), ("pypy", true));
        let c = languages.of_extension("c").unwrap();
        assert_eq!([&c.compile[0], &c.run[0]], ["clang", "{program}"]);
    }

    #[test]
    fn a_slip_in_a_language_is_named() {
        for (own, cause) in [
            ("[go]\nextensions = ['go']", "[go]: missing field `run`"),
            ("[python]\nrun = []", "[python]: `run` or `extensions` is empty"),
            ("[python]\nrunn = []", "[python]: unknown field `runn`"),
            ("[go]\nlike = 'b'", "[go]: there is no language \"b\""),
        ] {
            let error = format!("{:#}", Languages::merged(own).err().unwrap());
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
