//! What a problem reads, and the sheet's own data. A starter is written from these.

use serde::Deserialize;

/// One step of reading, from a problem's `reads`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Read {
    /// The variable's.
    pub name: String,
    #[serde(default, rename = "type")]
    pub kind: ReadAs,
    /// For a list: a number, or the name of one that was read before.
    pub count: Option<String>,
    /// For a list: the line that follows its last.
    pub until: Option<String>,
    /// In a dialogue, the question.
    pub ask: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReadAs {
    #[default]
    Text,
    Number,
    /// A number that chooses an item of a list.
    Position,
}

/// One list or table, from a problem's `data`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    /// The variable's.
    pub name: String,
    /// The comment above it.
    pub about: String,
    pub values: Values,
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "a list of texts or of whole numbers, or a list of such lists")]
pub enum Values {
    Texts(Vec<String>),
    Numbers(Vec<i64>),
    RowsOfTexts(Vec<Vec<String>>),
    RowsOfNumbers(Vec<Vec<i64>>),
}
