//! `--bless`: takes what a program printed as the new expectation.

use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::Result;
use runner::{Ending, Run};
use tempfile::SpooledTempFile;

use crate::files;
use crate::problem::cases::Case;

/// Rewrites the case's expectations, and says whether it did. It leaves alone a
/// sample, a crash, and a case that has gone from answer to error or back.
pub fn rewrite(case: &Case, run: &mut Run) -> Result<bool> {
    let is_error = match run.ending {
        Ending::Exited(0) => false,
        Ending::Exited(1 | 2) => true,
        _ => return Ok(false),
    };
    if case.is_our_sample() || (case.has_expectation() && is_error != case.stderr.is_some()) {
        return Ok(false);
    }
    let has_printed = run.stdout.seek(io::SeekFrom::End(0))? > 0;
    if !is_error || has_printed || case.stdout.is_some() {
        save(&mut run.stdout, case.stdout.as_ref().unwrap_or(&case.input.with_extension("out")))?;
    }
    if is_error {
        save(&mut run.stderr, case.stderr.as_ref().unwrap_or(&case.input.with_extension("err")))?;
    }
    Ok(true)
}

fn save(output: &mut SpooledTempFile, path: &Path) -> Result<()> {
    output.rewind()?;
    let mut bytes = Vec::new();
    output.read_to_end(&mut bytes)?;
    files::replace(&files::resolve(path)?, bytes)
}
