//! Reads the input of a judge program and reports what is wrong with it.
#![allow(clippy::disallowed_methods)] // I/O is this crate's job.

mod error;
mod input;
mod lines;

use std::env;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

pub use error::Error;
pub use input::Input;
pub use lines::Lines;

/// Prints what `solve` makes of stdin, or `usage` if asked for `--help`. A person at
/// a terminal is asked for each value, on stderr.
pub fn run<T: Display>(
    usage: &str,
    solve: impl FnOnce(&mut Input) -> Result<T, Error>,
) -> ExitCode {
    let ask_and_solve = |input: &mut Input| {
        input.asks = stdin_is_terminal();
        solve(input)
    };
    exit_code(match env::args_os().nth(1) {
        None => Input::read(io::stdin(), ask_and_solve).and_then(print),
        Some(flag) if flag == "--help" || flag == "-h" => print(usage),
        Some(other) => Err(Error::unknown_argument(&other.to_string_lossy())),
    })
}

/// Reports an error on stderr. A closed stdout is no error.
pub fn exit_code(result: Result<(), Error>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            match error {
                Error::Usage(_) => ExitCode::from(2),
                _ => ExitCode::FAILURE,
            }
        }
    }
}

/// Whether a person is typing the input.
pub fn stdin_is_terminal() -> bool {
    io::stdin().is_terminal()
}

fn print(text: impl Display) -> Result<(), Error> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    writeln!(stdout, "{text}")?;
    Ok(stdout.flush()?)
}
