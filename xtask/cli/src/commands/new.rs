//! `new`: starts a problem from a model answer, or a crate from the files in `template`.

mod from_a_model;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use problems::{Case, Home, cases};
use programs::Desk;

use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask new area --solution area.py
  cargo xtask new area --solution area.py --from inputs";

/// Each file's path in the crate, and its text.
const TEMPLATE: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.txt")),
    ("README.md", include_str!("../../template/README.md.txt")),
    ("src/lib.rs", include_str!("../../template/lib.rs.txt")),
    ("src/main.rs", include_str!("../../template/main.rs.txt")),
];

/// Names that Rust or Cargo has another use for, beyond the keywords.
const RESERVED: &str = "alloc build core deps examples gen incremental proc_macro std test";

/// Set a problem of your own
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Lower-case words joined by hyphens
    name: String,
    /// Take the answers from this model answer [default: start a crate, to be solved in Rust]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Start with the cases in this folder; those in its folder secret are hidden
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

pub fn run(desk: &Desk, Options { name, solution, from }: &Options) -> Result<()> {
    require_a_plain_name(name)?;
    if let Some(solution) = solution {
        return from_a_model::run(desk, name, solution, from.as_deref());
    }
    ensure!(
        matches!(desk.catalog.home, Home::Checkout(_)),
        "give your model answer, as in: {} new {name} --solution answer.py",
        desk.catalog.command
    );
    let folders = ["crates", "fixtures"].map(|top| desk.catalog.root.join(top).join(name));
    refuse_unfit_name(desk, name, &folders)?;
    let found = from.as_deref().map(|place| desk.cases_in(place)).transpose()?.unwrap_or_default();
    let cases = found.cases;
    if let Some(folder) = from {
        ensure!(!cases.is_empty(), "{} holds no cases; nothing was written", folder.display());
        cases.iter().try_for_each(cases::require_expectation)?;
    }

    // Cargo would take a hidden folder in `crates` for a crate.
    let staging = files::staging(&desk.catalog.root.join("fixtures"))?;
    let drafts = ["crate", "cases"].map(|name| staging.path().join(name));
    write_crate(desk, name, &drafts[0])?;
    write_cases(&drafts[1], &cases)?;
    files::move_all(&drafts.into_iter().zip(folders).collect::<Vec<_>>())?;

    let first_step = match cases.len() {
        0 => format!("Put your problem's own sample in fixtures/{name}/sample-1.in and .out."),
        number => {
            format!("Look over the {} in fixtures/{name}.", common::text::count(number, "case"))
        }
    };
    Ok(terminal::print(&format!(
        "Created crates/{name} and fixtures/{name}, with adding two numbers as a stand-in.
  1. {first_step}
  2. Solve it in crates/{name}/src, until this passes: cargo xtask check {name}
  3. Fill in its Cargo.toml and README.md, and add its row to the table in README.md.\n"
    ))?)
}

fn require_a_plain_name(name: &str) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty()
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    ensure!(
        name.starts_with(char::is_alphabetic) && name.split('-').all(is_word),
        "{name:?} cannot name a problem: use lower-case words joined by hyphens, as in fizz-buzz"
    );
    ensure!(
        files::portable(name) == name,
        "Windows allows no folder called {name}; choose another name"
    );
    Ok(())
}

fn refuse_unfit_name(desk: &Desk, name: &str, folders: &[PathBuf]) -> Result<()> {
    for folder in folders {
        ensure!(
            fs::symlink_metadata(folder).is_err(),
            "{} exists already; nothing was written",
            desk.catalog.short(folder)
        );
    }
    let library = name.replace('-', "_");
    let lock = fs::read_to_string(desk.catalog.root.join("Cargo.lock")).unwrap_or_default();
    let is_a_package = lock.replace('-', "_").contains(&format!("name = \"{library}\""));
    let is_keyword = syn::parse_str::<syn::Ident>(&library).is_err();
    ensure!(
        !(is_a_package || is_keyword || RESERVED.split(' ').any(|reserved| reserved == library)),
        "{name} is taken by Rust, Cargo or another crate; choose another name"
    );
    Ok(())
}

fn write_crate(desk: &Desk, name: &str, folder: &Path) -> Result<()> {
    let last = desk.catalog.problems.iter().filter_map(|problem| problem.about.order).max();
    let order = last.unwrap_or(0).saturating_add(1).to_string();
    for (file, template) in TEMPLATE {
        let text =
            template.replace("{{name}}", name).replace("{{library}}", &name.replace('-', "_"));
        files::create(&folder.join(file), text.replace("{{order}}", &order))?;
    }
    Ok(())
}

/// In our own layout, where a sample is `sample-N`, which `--bless` spares.
fn write_cases(folder: &Path, cases: &[Case]) -> Result<()> {
    if cases.is_empty() {
        files::create(&folder.join("sample-1.in"), "2\n3\n")?;
        files::create(&folder.join("sample-1.out"), "5\n")?;
        files::create(
            &folder.join("sample-1.hint"),
            "Are the two lines added as numbers, or as text?\n",
        )?;
    }
    let mut samples = 0;
    for case in cases {
        let is_sample = case.is_sample() && case.is_clean();
        samples += usize::from(is_sample);
        let name = if is_sample { format!("sample-{samples}") } else { case.name.clone() };
        let path = |extension| folder.join(format!("{name}.{extension}"));
        for (extension, source) in [
            (if case.interaction.is_some() { "interaction" } else { "in" }, Some(&case.input)),
            ("out", case.stdout.as_ref()),
            ("err", case.stderr.as_ref()),
        ] {
            let Some(mut bytes) = source.map(fs_err::read).transpose()? else {
                continue;
            };
            // Our own programs are compared exactly, and they end their last line.
            if extension == "out" && bytes.last().is_some_and(|last| *last != b'\n') {
                bytes.push(b'\n');
            }
            files::create(&path(extension), bytes)?;
        }
        if let Some(lines) = &case.arguments {
            files::create(&path("args"), lines.join("\n") + "\n")?;
        }
        if let Some(hint) = &case.hint {
            files::create(&path("hint"), hint.to_string())?;
        }
    }
    Ok(())
}
