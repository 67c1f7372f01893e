//! The problems of a workspace, as things to bundle.

use anyhow::{Context, Result, bail, ensure};
use common::text::{note, suggestion, visible};
use common::{Checkout, cargo};
use serde::Deserialize;
use serde_json::Value;

use crate::assemble::Bundle;
use crate::package::Workspace;

/// The most that DMOJ takes.
const MAX_CHARACTERS: usize = 65_536;

/// The crates of one checkout.
pub struct Problems {
    pub(crate) checkout: Checkout,
    workspace: Workspace,
    /// Each problem's name and description, in learning order.
    descriptions: Vec<(String, Value)>,
}

impl Problems {
    /// Asks Cargo which crates there are.
    pub fn of(checkout: Checkout) -> Result<Self> {
        let metadata = cargo::metadata(&checkout.root)?;
        let describe = |package: &Value| {
            let name = package["name"].as_str().unwrap_or_default();
            (name.to_string(), package["metadata"]["problem"].clone())
        };
        Ok(Self {
            checkout,
            workspace: Workspace::deserialize(&metadata)?,
            descriptions: cargo::problems(&metadata).into_iter().map(describe).collect(),
        })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.descriptions.iter().map(|(name, _)| name.as_str())
    }

    /// Makes one file of a problem, and warns on stderr if a judge may refuse it.
    pub fn bundle(&self, name: &str) -> Result<Bundle> {
        let described = self.descriptions.iter().find(|(own, _)| own == name);
        let package = self.workspace.packages.iter().find(|package| package.name == name);
        let Some(((_, description), package)) = described.zip(package) else {
            let is_a_folder = self.checkout.root.join("mine/problems").join(name).is_dir();
            ensure!(!is_a_folder, "{name} is no crate, so there is nothing to bundle");
            bail!(
                "there is no problem {name:?}; {}",
                suggestion(name, self.names(), "cargo xtask")
            );
        };
        let bundle = Bundle::of(&self.workspace, package, &heading(name, description))
            .with_context(|| format!("cannot bundle {name}"))?;
        if let Some(rand) = &bundle.rand {
            note(&format!(
                "warning: {name} needs Cargo and one outside crate: {rand}. No judge that we know has it."
            ));
        }
        let length = bundle.text.chars().count();
        if length > MAX_CHARACTERS {
            note(&format!(
                "warning: {name} has {length} characters, and DMOJ takes at most 65,536"
            ));
        }
        Ok(bundle)
    }
}

fn heading(name: &str, description: &Value) -> Vec<String> {
    let text = |key: &str| description[key].as_str().unwrap_or_default();
    let title = match (text("title"), text("origin")) {
        ("", _) | (_, "") => name.to_string(),
        (title, origin) => format!("{title} ({origin})"),
    };
    let links = description["judges"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let maker = format!("Made by: cargo xtask bundle {name}");
    [title.as_str()].into_iter().chain(links).chain([maker.as_str()]).map(visible).collect()
}
