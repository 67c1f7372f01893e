//! The keys of a problem's description that are about its sheet and its classroom.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::{Table, Value};

use super::{About, DESCRIPTION, Problem};
use crate::compare::Rule;
use crate::files;
use crate::language::data::Data;

const KEYS: [&str; 4] = ["compare", "data", "other-forms", "fixed-input"];

/// The reference says what each key means. The other keys are in [`About`].
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Teaching {
    pub compare: Option<Rule>,
    pub data: Vec<Data>,
    pub other_forms: BTreeMap<String, Vec<String>>,
    pub fixed_input: Option<String>,
}

/// Reads all the keys of a description, and refuses any that is unknown.
pub(super) fn parse(description: Table) -> Result<(About, Teaching)> {
    let (teaching, about): (Table, Table) =
        description.into_iter().partition(|(key, _)| KEYS.contains(&key.as_str()));
    Ok((about.try_into()?, teaching.try_into()?))
}

impl Problem {
    /// Reads these keys from the problem's folder.
    pub fn teaching(&self) -> Result<Teaching> {
        let places = [(DESCRIPTION, &[][..]), ("Cargo.toml", &["package", "metadata", "problem"])];
        for (name, keys) in places {
            let Some(path) = self.folder.as_ref().map(|it| it.join(name)).filter(|it| it.is_file())
            else {
                continue;
            };
            let read = || {
                let whole = Value::Table(toml::from_str(&files::read_text(&path)?)?);
                let description = keys.iter().try_fold(&whole, |table, key| table.get(key));
                let description = description.and_then(Value::as_table).cloned();
                anyhow::Ok(parse(description.unwrap_or_default())?.1)
            };
            return read().with_context(|| path.display().to_string());
        }
        Ok(Teaching::default())
    }
}
