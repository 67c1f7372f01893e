//! Asks questions, and asks again when an answer does not fit.
//!
//! Lines, errors and exit codes are those of `judge_io`.
#![allow(clippy::disallowed_methods)] // I/O is this crate's job.

mod dialogue;
mod game;
mod options;

use std::env;
use std::fmt::Display;
use std::io;
use std::process::ExitCode;

pub use dialogue::Dialogue;
pub use game::Next;
pub use judge_io::Error;
pub use options::Options;

/// Lets `talk` hold a dialogue on stdin and stdout, or prints `usage` if asked
/// for `--help`. `flags` are the options it takes, each with a value.
pub fn run(
    usage: &str,
    flags: &[&str],
    talk: impl FnOnce(&mut Dialogue, &Options) -> Result<(), Error>,
) -> ExitCode {
    let mut dialogue = Dialogue::new(io::stdin(), io::stdout());
    dialogue.is_typed = judge_io::stdin_is_terminal();

    let wants_help = env::args_os().any(|flag| flag == "--help" || flag == "-h");
    judge_io::exit_code(if wants_help {
        dialogue.say(usage)
    } else {
        Options::parse(flags, env::args_os().skip(1))
            .and_then(|options| talk(&mut dialogue, &options))
    })
}

/// The items one a line, numbered from 1.
pub fn numbered<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let lines: Vec<String> =
        (1..).zip(items).map(|(number, item): (usize, T)| format!("{number}: {item}")).collect();
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_list_is_numbered_from_one() {
        assert_eq!(super::numbered(["a", "b"]), "1: a\n2: b");
    }
}
