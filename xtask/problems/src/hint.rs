//! A case's hint, with the signs of the mistake that it was written for.

use std::collections::BTreeSet;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    pub text: String,
    /// The lines that the mistake prints on this case.
    pub says: Vec<String>,
    /// For each form of the mistake, the names of all the cases that it gets wrong.
    pub fails: Vec<BTreeSet<String>>,
}

impl Hint {
    pub fn parse(lines: &[String]) -> Self {
        let (mut hint, mut sentences) = (Self::default(), Vec::new());
        for line in lines {
            match line.split_once(": ") {
                Some(("says", said)) => hint.says.push(said.into()),
                Some(("fails", cases)) => {
                    hint.fails.push(cases.split(',').map(|name| name.trim().into()).collect());
                }
                _ => sentences.push(line.as_str()),
            }
        }
        Self { text: sentences.join(" "), ..hint }
    }
}

/// As it is stored.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.text)?;
        for line in &self.says {
            writeln!(f, "says: {line}")?;
        }
        for cases in &self.fails {
            writeln!(f, "fails: {}", Vec::from_iter(cases.clone()).join(", "))?;
        }
        Ok(())
    }
}
