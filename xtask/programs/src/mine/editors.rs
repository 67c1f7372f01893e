//! Makes Rust attempts known to rust-analyzer.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use fs_err as fs;
use fs_err::OpenOptions;
use problems::Catalog;

/// Marks a manifest as one that `practice` may add to.
const HEADER: &str =
    "# So that an editor understands the Rust attempts. `practice` adds each new one.\n";

/// Inside `mine/`, Cargo would look for xtask in the wrong project.
const ALIAS: &str =
    "[alias]\nxtask = \"run --quiet --manifest-path ../Cargo.toml --package xtask --\"\n";

const LINKED_PROJECTS: &str =
    "{ \"rust-analyzer.linkedProjects\": [\"Cargo.toml\", \"mine/Cargo.toml\"] }\n";

/// Makes a Rust attempt part of a Cargo project of its own, for rust-analyzer. It is
/// no member of ours, so one that does not compile harms nothing.
pub fn introduce(
    catalog: &Catalog,
    attempt: &Path,
    crates: &BTreeMap<String, String>,
) -> Result<()> {
    let manifest = catalog.mine.join("Cargo.toml");
    let dependencies: Vec<_> =
        crates.iter().map(|(name, version)| format!("{name} = {version:?}\n")).collect();
    let project = format!(
        "{HEADER}[workspace]\n\n[package]\nname = \"mine\"\nedition = \"2021\"\n\n[dependencies]\n"
    );
    for (path, text) in [
        (manifest.clone(), project + &dependencies.concat()),
        (catalog.mine.join(".cargo/config.toml"), ALIAS.to_string()),
        (catalog.root.join(".vscode/settings.json"), LINKED_PROJECTS.to_string()),
    ] {
        if fs::symlink_metadata(&path).is_err() {
            files::create(&path, text)?;
        }
    }
    let text = files::read_text(&manifest)?;
    let path = format!("path = {:?}", files::name(attempt));
    if text.starts_with(HEADER) && !text.contains(&path) {
        let entry =
            format!("\n[[bin]]\nname = {:?}\n{path}\n", files::stem(attempt).replace(' ', "_"));
        OpenOptions::new().append(true).open(&manifest)?.write_all(entry.as_bytes())?;
    }
    Ok(())
}
