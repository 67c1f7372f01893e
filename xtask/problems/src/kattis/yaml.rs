//! Reads the YAML files of a package.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// A list, or a text with spaces between its words.
#[derive(Default)]
pub struct Words(pub Vec<String>);

/// An error names the file and the line.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let text = files::read_text(path)?;
    // Reading it loosely first finds a key that is there twice.
    let read = serde_norway::from_str::<serde_norway::Value>(&text)
        .and_then(|_| serde_norway::from_str::<Option<T>>(&text));
    read.map(Option::unwrap_or_default).map_err(|error| {
        let line = error.location().map_or(1, |place| place.line());
        anyhow::anyhow!("{}, line {line}: {error}", path.display())
    })
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> serde::de::Visitor<'de> for Visitor {
            type Value = Words;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("some words, or a list of them")
            }

            fn visit_unit<E>(self) -> Result<Words, E> {
                Ok(Words::default())
            }

            fn visit_str<E>(self, text: &str) -> Result<Words, E> {
                Ok(Words(text.split_whitespace().map(String::from).collect()))
            }

            fn visit_seq<A: serde::de::SeqAccess<'de>>(
                self,
                mut list: A,
            ) -> Result<Words, A::Error> {
                std::iter::from_fn(|| list.next_element().transpose())
                    .collect::<Result<_, _>>()
                    .map(Words)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}
