//! Command-line options, written `--flag VALUE` or `--flag=VALUE`.

use std::collections::hash_map::{HashMap, RandomState};
use std::ffi::OsString;
use std::fs::File;
use std::hash::BuildHasher;
use std::io;
use std::str::FromStr;

use judge_io::{Error, Lines};

/// The options that a program was started with.
#[derive(Debug)]
pub struct Options {
    values: HashMap<String, OsString>,
    fresh_seed: u64,
}

impl Options {
    pub(crate) fn parse(
        flags: &[&str],
        mut arguments: impl Iterator<Item = OsString>,
    ) -> Result<Self, Error> {
        let mut values = HashMap::new();
        while let Some(argument) = arguments.next() {
            let argument = argument.to_string_lossy();
            let (flag, value) = match argument.split_once('=') {
                Some((flag, value)) => (flag, Some(value.into())),
                None => (&*argument, arguments.next()),
            };
            if !flags.contains(&flag) {
                return Err(Error::unknown_argument(flag));
            }
            let value = value.ok_or_else(|| Error::Usage(format!("{flag} needs a value")))?;
            values.insert(flag.to_string(), value);
        }
        // The standard library keys its hashers from the system's entropy.
        let fresh_seed = RandomState::new().hash_one(());
        Ok(Self { values, fresh_seed })
    }

    /// The value of `flag`, if given. `expected` describes it for an error.
    pub fn value<T: FromStr>(&self, flag: &str, expected: &str) -> Result<Option<T>, Error> {
        let Some(text) = self.values.get(flag) else {
            return Ok(None);
        };
        let value = text.to_string_lossy().parse();
        value.map(Some).map_err(|_| self.misfit(flag, expected))
    }

    /// The value of `--seed`, or else a seed that differs from run to run.
    pub fn seed(&self) -> Result<u64, Error> {
        Ok(self.given_seed()?.unwrap_or(self.fresh_seed))
    }

    /// The lines, bar blank ones, of the file that `flag` names, if given.
    pub fn file_lines(&self, flag: &str) -> Result<Option<Vec<String>>, Error> {
        let Some(path) = self.values.get(flag) else {
            return Ok(None);
        };
        let lines = File::open(path).map_err(Error::Io).and_then(read_lines);
        let name = path.to_string_lossy();
        lines.map(Some).map_err(|error| Error::Io(io::Error::other(format!("{name:?}: {error}"))))
    }

    pub(crate) fn given_seed(&self) -> Result<Option<u64>, Error> {
        self.value("--seed", "a whole number from 0 to 2^64-1")
    }

    /// The error for a `flag` that was given, but not with what was `expected`.
    pub(crate) fn misfit(&self, flag: &str, expected: &str) -> Error {
        let found = self.values[flag].to_string_lossy();
        Error::Usage(format!("{flag}: expected {expected}, found {found:?}"))
    }
}

fn read_lines(file: File) -> Result<Vec<String>, Error> {
    let mut lines = Lines::new(file);
    let mut kept = Vec::new();
    while let Some(line) = lines.read()? {
        if !line.is_empty() {
            kept.push(line);
        }
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(arguments: &str) -> Result<Options, Error> {
        Options::parse(&["--seed", "--file"], arguments.split_whitespace().map(OsString::from))
    }

    fn seed(arguments: &str) -> Result<u64, String> {
        parse(arguments).and_then(|options| options.seed()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_value_follows_a_space_or_an_equals_sign() {
        assert_eq!(seed("--seed 7"), Ok(7));
        assert_eq!(seed("--seed=8 --file a=b"), Ok(8));
    }

    #[test]
    fn without_a_seed_each_run_has_its_own() {
        let options = parse("").unwrap();
        assert_eq!(options.seed().unwrap(), options.seed().unwrap());
        assert_ne!(seed(""), seed(""));
    }

    #[test]
    fn each_misuse_is_named() {
        for (arguments, reason) in [
            ("--sed 7", r#"unknown argument "--sed""#),
            ("7", r#"unknown argument "7""#),
            ("--seed", "--seed needs a value"),
            ("--seed -1", r#"--seed: expected a whole number from 0 to 2^64-1, found "-1""#),
        ] {
            assert_eq!(seed(arguments), Err(format!("{reason}; try --help")));
        }
    }

    #[test]
    fn a_missing_file_gives_an_error_with_its_name() {
        let lines = |arguments| parse(arguments).unwrap().file_lines("--file");
        assert_eq!(lines("").unwrap(), None);
        let error = lines("--file nowhere.txt").unwrap_err().to_string();
        assert!(error.starts_with("\"nowhere.txt\": "), "{error}");
    }
}
