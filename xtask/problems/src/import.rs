//! Makes a problem of what the browser extension Competitive Companion sends.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use crate::catalog::Catalog;
use crate::problem::{DESCRIPTION, FileName, Problem};

const LONGEST_NAME: usize = 60;
const MOST_TESTS: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Posted {
    name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Channel>,
    output: Option<Channel>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Channel {
    #[serde(alias = "stdout")]
    Stdin,
    File {
        file_name: String,
    },
    #[serde(other)]
    Unknown,
}

pub enum Imported {
    New(PathBuf),
    /// It was there already, and is left as it is.
    Known(PathBuf),
}

impl Posted {
    /// Writes it to a new folder in `mine/problems`.
    pub fn import(&self, catalog: &Catalog) -> Result<Imported> {
        ensure!(self.tests.len() <= MOST_TESTS, "it has more than {MOST_TESTS} tests");
        let (place, stem) = (catalog.mine.join("problems"), self.stem());
        fs_err::create_dir_all(&place)?;
        for name in
            [stem.clone()].into_iter().chain((2_usize..).map(|number| format!("{stem}-{number}")))
        {
            let folder = place.join(&name);
            let is_the_same =
                |it: Problem| it.about.title == self.name && it.about.judges == self.links();
            if folder.is_dir() && Problem::at(&folder).is_ok_and(is_the_same) {
                return Ok(Imported::Known(folder));
            } else if catalog.has_problem(&name) {
                continue;
            }
            match fs_err::create_dir(&folder) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                made => made?,
            }
            // The folder is new, so removing it loses nothing of the user's.
            self.write(&folder).inspect_err(|_| drop(fs_err::remove_dir_all(&folder)))?;
            return Ok(Imported::New(folder));
        }
        unreachable!("the numbers never end")
    }

    /// Only letters, digits and hyphens, so that it is one folder on every system.
    fn stem(&self) -> String {
        let name: String = self.name.to_lowercase().chars().take(LONGEST_NAME).collect();
        let words: Vec<_> =
            name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() { "problem".into() } else { files::portable(&words.join("-")) }
    }

    fn links(&self) -> Vec<String> {
        Some(self.url.clone()).filter(|url| !url.is_empty()).into_iter().collect()
    }

    fn write(&self, folder: &Path) -> Result<()> {
        for (test, number) in self.tests.iter().zip(1_usize..) {
            files::create(&folder.join(format!("sample-{number}.in")), &test.input)?;
            files::create(&folder.join(format!("sample-{number}.out")), &test.output)?;
        }
        let escaped = |text: &str| -> String {
            let escape = |it: char| {
                if it.is_ascii_punctuation() { format!("\\{it}") } else { it.to_string() }
            };
            text.replace(char::is_control, " ").chars().map(escape).collect()
        };
        let is_unsafe = |it: char| it.is_whitespace() || it.is_control() || "<>".contains(it);
        let place = if self.url.starts_with("http") && !self.url.contains(is_unsafe) {
            format!("The statement is at <{}>.", self.url)
        } else {
            "No statement came with it.".into()
        };
        let readme = format!("# {}\n\n{place}\n", escaped(&self.name));
        files::create(&folder.join("README.md"), readme)?;
        files::create(&folder.join(DESCRIPTION), toml::to_string(&self.description())?)
    }

    fn description(&self) -> Table {
        let mut keys: Vec<(&str, Value)> = vec![
            ("title", self.name.clone().into()),
            ("origin", self.group.clone().into()),
            ("judges", self.links().into()),
            ("overflow-wraps", true.into()),
        ];
        let within = |figure: Option<f64>| figure.filter(|it| (1.0..1e9).contains(it));
        if let Some(milliseconds) = within(self.time_limit) {
            keys.push(("time-limit", (milliseconds / 1000.0).into()));
        }
        #[expect(clippy::cast_possible_truncation, reason = "it is within bounds")]
        if let Some(mib) = within(self.memory_limit) {
            keys.push(("memory-limit", (mib.ceil() as i64).into()));
        }
        keys.extend((self.interactive == Some(true)).then(|| ("kind", "interactive".into())));
        for (key, channel) in [("input-file", &self.input), ("output-file", &self.output)] {
            match channel {
                None | Some(Channel::Stdin) => {}
                Some(Channel::File { file_name: name })
                    if FileName::try_from(name.clone()).is_ok() =>
                {
                    keys.push((key, name.clone().into()));
                }
                Some(_) => {
                    let remedy =
                        format!("write that key in its {DESCRIPTION}, in place of this one");
                    keys.push(("not-judged", format!("we cannot tell its {key}; {remedy}").into()));
                }
            }
        }
        keys.into_iter().map(|(key, value)| (key.to_string(), value)).collect()
    }
}
