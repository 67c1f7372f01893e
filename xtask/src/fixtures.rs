//! Reads a problem's folder of fixtures. `fixtures/README.md` describes the files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

const EXTENSIONS: [&str; 5] = ["in", "out", "err", "args", "hint"];

/// One input, and what must come of it.
pub struct Case {
    /// The problem's name and the case's own, as in `special-day/sample-1`.
    pub name: String,
    pub input: PathBuf,
    pub arguments: Option<Vec<String>>,
    pub stdout: Option<Vec<u8>>,
    /// If this is there, the program must end with an error.
    pub stderr: Option<Vec<u8>>,
}

/// Fails unless every file in the problem's folder is plainly part of a case.
pub fn of(root: &Path, problem: &str) -> Result<Vec<Case>> {
    let folder = root.join("fixtures").join(problem);
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("{problem} has no fixtures"))? {
        paths.push(entry?.path());
    }
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort();

    let inputs = paths.iter().filter(|path| path.extension() == Some("in".as_ref()));
    let cases = inputs.map(|input| Case::read(problem, input)).collect::<Result<Vec<_>>>()?;
    ensure!(!cases.is_empty(), "{problem} has no fixtures");
    for path in &paths {
        ensure!(
            path.is_file() && cases.iter().any(|case| case.uses(path)),
            "fixtures/{problem}/{} is part of no case",
            file_name(path)
        );
    }
    Ok(cases)
}

impl Case {
    fn read(problem: &str, input: &Path) -> Result<Self> {
        let name = format!("{problem}/{}", file_name(&input.with_extension("")));
        let part = |extension| {
            let path = input.with_extension(extension);
            let bytes = path.exists().then(|| fs::read(path)).transpose();
            bytes.with_context(|| format!("{name}.{extension} cannot be read"))
        };
        let stdout = part("out")?;
        let stderr = part("err")?;
        ensure!(stdout.is_some() || stderr.is_some(), "{name} has no .out or .err file");
        let arguments = part("args")?.map(|bytes| lines(&bytes));
        Ok(Self { name, input: input.into(), arguments, stdout, stderr })
    }

    /// Whether the file has this case's name, or one of its arguments names the file.
    fn uses(&self, path: &Path) -> bool {
        EXTENSIONS.iter().any(|extension| self.input.with_extension(extension) == path)
            || self.arguments.iter().flatten().any(|argument| *argument == file_name(path))
    }
}

fn lines(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
