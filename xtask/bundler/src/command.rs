//! `bundle`: turns a problem into one file for an online judge.

use std::env;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use common::{Checkout, refuse_hand_written};

use crate::problems::Problems;

const EXAMPLES: &str = "\
Examples:
  cargo xtask bundle triangle-times -o submission.rs
  cargo xtask bundle --all -o submissions";

/// Turn a problem into one file that an online judge accepts
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem to bundle
    #[arg(required_unless_present = "all")]
    problem: Option<String>,
    /// Bundle every problem, into the folder that -o names
    #[arg(long, conflicts_with = "problem", requires = "output")]
    all: bool,
    /// The file to write, or with --all the folder [default: stdout]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl Options {
    /// Bundles problems of the checkout that the user stands in.
    pub fn run(&self) -> Result<()> {
        let here = env::current_dir().context("cannot read the current folder")?;
        let problems = Problems::of(Checkout::around(&here)?)?;
        let names: Vec<&str> = match &self.problem {
            Some(name) => vec![name],
            None => problems.names().collect(),
        };
        ensure!(!names.is_empty(), "there are no problems in crates/");

        // Nothing is written until the compiler has accepted it all.
        let root = &problems.checkout.root;
        let mut bundles = Vec::new();
        for name in names {
            if let Some(path) = self.place_for(name) {
                refuse_hand_written(&path, root, &root.join("mine"))?;
            }
            let bundle = problems.bundle(name)?;
            problems.verify(&bundle)?;
            bundles.push(bundle);
        }
        if self.all
            && let Some(folder) = &self.output
        {
            fs_err::create_dir_all(folder)?;
        }
        for bundle in bundles {
            match self.place_for(&bundle.name) {
                Some(path) => fs_err::write(path, &bundle.text)?,
                None => print(&bundle.text)?,
            }
        }
        Ok(())
    }

    /// `None` stands for stdout.
    fn place_for(&self, name: &str) -> Option<PathBuf> {
        let output = self.output.as_ref()?;
        Some(if self.all { output.join(format!("{name}.rs")) } else { output.clone() })
    }
}

/// A reader that has gone, as after `| head`, is no error.
fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
