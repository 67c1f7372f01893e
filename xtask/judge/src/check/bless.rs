//! `--bless`: takes what a program printed as the new expectation.

use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::Result;
use problems::Case;
use runner::{Ending, Run};
use tempfile::SpooledTempFile;
use verdicts::Change;

/// Beside the cases, this hidden folder keeps the answers that were replaced.
const KEPT: &str = ".kept";

/// Rewrites the case's expectations. It leaves alone, and gives `None` for, a sample, a
/// crash, and a case that has gone from answer to error or back.
pub fn rewrite(case: &Case, run: &mut Run) -> Result<Option<Vec<Change>>> {
    let is_error = match run.ending {
        Ending::Exited(0) => false,
        Ending::Exited(1 | 2) => true,
        _ => return Ok(None),
    };
    if case.is_our_sample() || (case.has_expectation() && is_error != case.stderr.is_some()) {
        return Ok(None);
    }
    let mut changes = Vec::new();
    let has_printed = run.stdout.seek(io::SeekFrom::End(0))? > 0;
    if !is_error || has_printed || case.stdout.is_some() {
        let path = case.stdout.clone().unwrap_or(case.input.with_extension("out"));
        changes.extend(save(&path, &whole(&mut run.stdout)?)?);
    }
    if is_error {
        let path = case.stderr.clone().unwrap_or(case.input.with_extension("err"));
        changes.extend(save(&path, &whole(&mut run.stderr)?)?);
    }
    Ok(Some(changes))
}

/// Writes an expected answer, and first keeps any other that was there.
pub fn save(path: &Path, new: &[u8]) -> Result<Option<Change>> {
    let path = files::resolve(path)?;
    let mut change = None;
    if path.exists() {
        let (name, old) = (files::name(&path), fs_err::read(&path)?);
        if old != new {
            let folder = files::keep(&path.with_file_name(KEPT), &[(name.clone(), old.clone())])?;
            change = Some(Change {
                old: files::text(&old),
                new: files::text(new),
                kept: folder.join(name),
            });
        }
    }
    files::replace(&path, new)?;
    Ok(change)
}

fn whole(output: &mut SpooledTempFile) -> Result<Vec<u8>> {
    output.rewind()?;
    let mut bytes = Vec::new();
    output.read_to_end(&mut bytes)?;
    Ok(bytes)
}
