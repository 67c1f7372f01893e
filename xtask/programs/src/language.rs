//! The languages that `xtask/languages/` and `mine/languages.toml` describe.

pub mod advice;
pub mod code;
pub mod data;
pub mod starter;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use runner::TraceSignal;
use serde::Deserialize;
use toml::{Table, Value};

use advice::{Advice, Lack, SlipPattern};
use starter::Template;

/// Each has a table for each language, and they are merged.
const BUILT_IN: [&str; 4] = [
    include_str!("../../languages/built-in.toml"),
    include_str!("../../languages/starters.toml"),
    include_str!("../../languages/advice.toml"),
    include_str!("../../languages/slips.toml"),
];

/// The files that a language's `support` can name.
const SUPPORT: [(&str, &str); 6] = [
    ("call.cjs", include_str!("../../languages/call.cjs")),
    ("clock.c", include_str!("../../languages/clock.c")),
    ("inspect.cjs", include_str!("../../languages/inspect.cjs")),
    ("sitecustomize.py", include_str!("../../languages/sitecustomize.py")),
    ("stray-usings.cs", include_str!("../../languages/stray-usings.cs")),
    ("usings.cs", include_str!("../../languages/usings.cs")),
];

/// We cannot know all that a user's own language reads, so this is never a pupil's failure.
const DENIED: &str = r#"
when = ["ermission denied"]
say = "it may not open a file; if its language needs that, name it under `tools` in mine/languages.toml"
"#;

/// The user's own come first, so that one of them can take over an extension.
pub struct Languages(Vec<Language>);

/// The reference says what each key means.
#[derive(Default, Deserialize, Hash)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    /// Whether `mine/languages.toml` has added or changed it.
    #[serde(skip)]
    pub is_own: bool,
    pub extensions: Vec<String>,
    pub install: Option<String>,
    pub otherwise: Option<String>,
    pub locate: Vec<String>,
    pub also_called: Vec<String>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
    pub environment: BTreeMap<String, String>,
    pub tools: Vec<String>,
    pub inherits: Vec<String>,
    pub conversation: BTreeMap<String, String>,
    pub dialogue: BTreeMap<String, String>,
    files: BTreeMap<String, String>,
    support: Vec<String>,
    pub crates: BTreeMap<String, String>,
    pub in_place: bool,
    pub adapter: Adapter,
    signs: Vec<String>,
    pub starts: Vec<String>,
    pub defines: Vec<String>,
    pub trace: Option<TraceSignal>,
    pub key_wait: Option<String>,
    lacks: Vec<Lack>,
    pub(crate) misreads: Vec<String>,
    pub starter: Option<String>,
    template: Option<Template>,
    advice: Vec<Advice>,
    /// What starts a comment, if that is not `//`.
    comment: Option<String>,
    slips: Vec<SlipPattern>,
    idle_warnings: Vec<String>,
}

/// What a language needs beyond its commands.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Hash)]
#[serde(rename_all = "lowercase")]
pub enum Adapter {
    #[default]
    None,
    Rust,
    Java,
    CSharp,
    Dotnet,
    JavaScript,
}

impl Languages {
    /// The built-in ones, changed by the user's file if there is one.
    pub fn load(own_file: &Path) -> Result<Self> {
        let own = if own_file.exists() { files::read_text(own_file)? } else { String::new() };
        Self::merged(&own).with_context(|| own_file.display().to_string())
    }

    pub fn merged(own: &str) -> Result<Self> {
        let mut tables: BTreeMap<String, Table> = BTreeMap::new();
        let own: BTreeMap<String, Table> = toml::from_str(own)?;
        for text in BUILT_IN {
            for (name, table) in toml::from_str::<BTreeMap<String, Table>>(text)? {
                tables.entry(name).or_default().extend(table);
            }
        }
        for (name, changes) in &own {
            let table = tables.entry(name.clone()).or_default();
            if changes.contains_key("starter") {
                table.remove("template");
            }
            table.extend(changes.clone());
        }
        let language = |name: &String| {
            let mut language = Language::of(name, &tables).with_context(|| format!("[{name}]"))?;
            if own.contains_key(name) {
                language.lacks.push(toml::from_str(DENIED)?);
                language.slips.iter().try_for_each(SlipPattern::require_sound_patterns)?;
            }
            Ok(Language { name: name.clone(), is_own: own.contains_key(name), ..language })
        };
        let mut all = tables.keys().map(language).collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|language| (!language.is_own, language.otherwise.is_none()));
        Ok(Self(all))
    }

    /// By the file's extension.
    pub fn of(&self, path: &Path) -> Option<&Language> {
        self.with_extension(&files::extension(path))
    }

    pub fn of_extension(&self, extension: &str) -> Result<&Language> {
        self.with_extension(extension).with_context(|| {
            let mut known: Vec<_> = self.0.iter().map(|it| it.extensions[0].as_str()).collect();
            known.sort_unstable();
            known.dedup();
            format!(
                "no language has the extension {extension:?}; there are {}. mine/languages.toml can add one",
                known.join(", ")
            )
        })
    }

    /// The extension for what a learner calls a language: `py`, `.py` or `Python`.
    pub fn extension_for(&self, word: &str) -> Result<String> {
        let word = word.trim_start_matches('.').to_lowercase();
        let name = word.replace("++", "pp").replace('#', "sharp");
        match self.named(&name) {
            Some(language) => Ok(language.extensions[0].clone()),
            None if self.with_extension(&word).is_some() => Ok(word),
            None => {
                let names: BTreeSet<_> = self.0.iter().map(|it| it.name.as_str()).collect();
                bail!(
                    "there is no language {word:?}. Choose from {}",
                    Vec::from_iter(names).join(", ")
                )
            }
        }
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.name == name)
    }

    /// The language of a text that has no file name, if it has the signs of one.
    pub fn of_text(&self, text: &str) -> Option<&Language> {
        // Python's `print(` is part of Java's `System.out.print(`, so the longest sign wins.
        let signs = self.0.iter().flat_map(|it| it.signs.iter().map(move |sign| (sign, it)));
        let found = signs.filter(|(sign, _)| text.contains(*sign));
        found.max_by_key(|(sign, _)| sign.len()).map(|(_, language)| language)
    }

    /// Whether `program` only compiles this file, and does not run it.
    pub fn is_compiler_of(&self, path: &Path, program: &str) -> bool {
        let extension = files::extension(path);
        self.0.iter().filter(|it| it.extensions.contains(&extension)).any(|language| {
            language.compile.first().is_some_and(|compiler| compiler == program)
                && language.run[0] != program
        })
    }

    fn with_extension(&self, extension: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.extensions.iter().any(|own| own == extension))
    }
}

impl Language {
    fn of(name: &str, tables: &BTreeMap<String, Table>) -> Result<Self> {
        let mut table = tables[name].clone();
        if let Some(Value::String(model)) = table.remove("like") {
            let model =
                tables.get(&model).with_context(|| format!("there is no language {model:?}"))?;
            let is_kept = |key: &str| key != "template" || !table.contains_key("starter");
            let inherited =
                model.clone().into_iter().filter(|(key, _)| key != "like" && is_kept(key));
            table = inherited.chain(table.clone()).collect();
        }
        if let Some(Value::Table(changes)) = table.remove("windows")
            && cfg!(windows)
        {
            table.extend(changes);
        }
        let mut language: Self = table.try_into()?;
        ensure!(
            !language.run.is_empty() && !language.extensions.is_empty(),
            "`run` or `extensions` is missing or empty"
        );
        for extension in &mut language.extensions {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        Ok(language)
    }

    /// The names and texts of the files to write where it is built.
    pub fn companions(&self) -> impl Iterator<Item = (&str, &str)> {
        let support =
            SUPPORT.into_iter().filter(|(name, _)| self.support.iter().any(|own| own == name));
        support.chain(self.files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }

    /// Whether its compiler is given every source file, and not just the first.
    pub fn links_files(&self) -> bool {
        self.compile.iter().any(|word| word == "{sources}")
    }

    /// The end of a message that says that its tools do not work.
    pub fn remedy(&self) -> String {
        self.install.as_ref().map(|what| format!("; install {what}")).unwrap_or_default()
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
    fn the_sdk_comes_before_mono_unless_the_user_has_changed_mono() {
        let first = |own| Languages::merged(own).unwrap().of_extension("cs").unwrap().name.clone();
        assert_eq!([first(""), first("[csharp]\ninstall = 'Mono'")], ["dotnet", "csharp"]);
    }

    #[test]
    fn a_slip_in_a_language_is_named() {
        for (own, cause) in [
            ("[go]\nextensions = ['go']", "[go]: `run` or `extensions` is missing"),
            ("[python]\nrun = []", "[python]: `run` or `extensions` is missing"),
            ("[python]\nrunn = []", "[python]: unknown field `runn`"),
            ("[go]\nlike = 'b'", "[go]: there is no language \"b\""),
        ] {
            let error = format!("{:#}", Languages::merged(own).err().unwrap());
            assert!(error.starts_with(cause), "{error}");
        }
    }

    #[test]
    fn a_text_is_known_by_its_signs() {
        let languages = Languages::merged("").unwrap();
        let of = |text| languages.of_text(text).map(|language| language.extensions[0].as_str());
        let texts = ["print(1)", "System.out.print(1);", "#include <stdio.h>", "Here is my work"];
        assert_eq!(texts.map(of), [Some("py"), Some("java"), Some("c"), None]);
    }
}
