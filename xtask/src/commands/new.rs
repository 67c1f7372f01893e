//! `cargo xtask new`: starts a problem from the files in `xtask/template`.

use std::fs;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::catalog::workspace::Workspace;
use crate::terminal;

/// Each file's top folder, its path in the problem's folder there, and its text.
const FILES: [(&str, &str, &str); 6] = [
    ("crates", "Cargo.toml", include_str!("../../template/Cargo.toml.txt")),
    ("crates", "README.md", include_str!("../../template/README.md.txt")),
    ("crates", "src/lib.rs", include_str!("../../template/lib.rs.txt")),
    ("crates", "src/main.rs", include_str!("../../template/main.rs.txt")),
    ("fixtures", "sample-1.in", "2\n3\n"),
    ("fixtures", "sample-1.out", "5\n"),
];

/// Names that Rust or Cargo has another use for, beyond the keywords.
const RESERVED: [&str; 10] = [
    "alloc",
    "build",
    "core",
    "deps",
    "examples",
    "gen",
    "incremental",
    "proc_macro",
    "std",
    "test",
];

/// Start a problem: a crate and a fixture folder
#[derive(Args)]
#[command(after_help = "Example:\n  cargo xtask new fizz-buzz")]
pub struct Options {
    /// Lower-case words joined by hyphens
    name: String,
}

pub fn run(workspace: &Workspace, Options { name }: &Options) -> Result<()> {
    let library = name.replace('-', "_");
    let is_word = |word: &str| {
        !word.is_empty()
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    ensure!(
        name.starts_with(char::is_alphabetic) && name.split('-').all(is_word),
        "{name:?} cannot name a problem: use lower-case words joined by hyphens, as in fizz-buzz"
    );
    for top in ["crates", "fixtures"] {
        ensure!(
            !workspace.root.join(top).join(name).exists(),
            "{top}/{name} exists already; nothing was written"
        );
    }
    let lock = fs::read_to_string(workspace.root.join("Cargo.lock")).unwrap_or_default();
    let is_a_package = lock.replace('-', "_").contains(&format!("name = \"{library}\""));
    let is_keyword = syn::parse_str::<syn::Ident>(&library).is_err();
    ensure!(
        !(is_a_package || is_keyword || RESERVED.contains(&library.as_str())),
        "{name} is taken by Rust, Cargo or another crate; choose another name"
    );

    let last = workspace.problems.iter().filter_map(|problem| problem.about.order).max();
    let order = last.unwrap_or(0).saturating_add(1).to_string();
    for (top, file, template) in FILES {
        let path = workspace.root.join(top).join(name).join(file);
        let text = template
            .replace("{{name}}", name)
            .replace("{{library}}", &library)
            .replace("{{order}}", &order);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(terminal::print(&format!(
        "Created crates/{name} and fixtures/{name}, with adding two numbers as a stand-in.
  1. Put your problem's own sample in fixtures/{name}/sample-1.in and .out.
  2. Solve it in crates/{name}/src, until this passes: cargo xtask check {name}
  3. Fill in its Cargo.toml and README.md, and add its row to the table in README.md.\n"
    ))?)
}
