//! Folders to run xtask in, and what came of running it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs, thread};

use tempfile::TempDir;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The names of the crates that have a `main.rs`.
pub fn problems() -> Vec<String> {
    let crates = fs::read_dir(root().join("crates")).unwrap().map(Result::unwrap);
    let problems = crates.filter(|entry| entry.path().join("src/main.rs").exists());
    problems.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// xtask in the real workspace, with `line` split as a shell would.
pub fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge-cli"));
    command.args(shlex::split(line).unwrap()).current_dir(root());
    command
}

pub fn xtask(line: &str) -> Ran {
    Ran::of(&mut command(line))
}

/// Whether a file with this extension can be judged here. If not it says so, past
/// the test harness. `.ci/run` sets `EVERY_LANGUAGE`, which makes that a failure.
pub fn can_judge(extension: &str) -> bool {
    let tool = match extension {
        "py" => "python3",
        "c" => "gcc",
        "cpp" => "g++",
        "java" => "javac",
        "cs" => "dotnet",
        "mono" => "mcs",
        "js" | "mjs" => "node",
        _ => "rustc",
    };
    let is_there = Command::new(tool)
        .arg(if tool == "dotnet" { "--list-sdks" } else { "--version" })
        .output()
        .is_ok_and(|ran| ran.status.success());
    if !is_there {
        assert!(env::var_os("EVERY_LANGUAGE").is_none(), "{tool} is missing");
        let test = thread::current().name().unwrap_or_default().to_string();
        let _ = writeln!(io::stderr(), "{test} leaves out .{extension} files: there is no {tool}");
    }
    is_there
}

/// Waits for something that another process will do.
#[cfg(unix)]
#[track_caller]
pub fn eventually(mut has_happened: impl FnMut() -> bool) {
    for _ in 0..12_000 {
        if has_happened() {
            return;
        }
        thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never happened");
}

/// A problem's executable. All are built once.
pub fn program(problem: &str) -> Command {
    static BUILT: std::sync::OnceLock<Vec<PathBuf>> = std::sync::OnceLock::new();
    let all = BUILT.get_or_init(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--bins", "--message-format=json"]).current_dir(root());
        let built =
            Ran::of(cargo.args(problems().iter().flat_map(|name| ["--package", name]))).exits(0);
        common::cargo::executables(&built.stdout)
    });
    Command::new(all.iter().find(|path| path.file_stem().unwrap() == problem).unwrap())
}

pub fn plain(problem: &str) -> String {
    read(format!("crates/{problem}/plain.rs"))
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: status.code(), stdout, stderr }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn lacks(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text), "{text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    /// Exit 2, nothing on stdout, and the cause on stderr.
    #[track_caller]
    pub fn refuses(self, cause: &str) -> Self {
        assert_eq!(self.stdout, "");
        self.warns(cause).exits(2)
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A temporary folder, with spaces and non-ASCII in its path.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self(TempDir::with_prefix("my café ").unwrap());
        for (path, text) in files {
            scratch.write(path, text);
        }
        scratch
    }

    /// A workspace with the support crates and these, but no fixtures.
    pub fn workspace(crates: &[&str]) -> Self {
        let mut manifest = read("Cargo.toml");
        let judges_crates =
            manifest.find(", \"xtask").unwrap()..manifest.find("\"]\n").unwrap() + 1;
        manifest.replace_range(judges_crates, ", \"xtask/checkers\"");
        manifest.drain(
            manifest.find("[profile.dev]").unwrap()..manifest.find("[profile.release]").unwrap(),
        );
        let scratch = Self::with(&[("Cargo.toml", &manifest), ("Cargo.lock", &read("Cargo.lock"))]);
        for name in [&["judge-io", "dialogue-io"], crates].concat() {
            scratch.copy(&Path::new("crates").join(name));
        }
        scratch.copy(Path::new("xtask/checkers"));
        scratch
    }

    /// A workspace with no crates, in which these problems are folders in `mine/problems`.
    /// Nothing in it needs Cargo, and all such share their builds.
    pub fn own(problems: &[&str]) -> Self {
        let scratch = Self::with(&[("Cargo.toml", ""), ("crates/.keep", "")]);
        for problem in problems {
            let folder = Path::new("mine/problems").join(problem);
            let manifest = read(format!("crates/{problem}/Cargo.toml"));
            let about = manifest
                .split("[package.metadata.problem]")
                .nth(1)
                .unwrap()
                .split("\n[")
                .next()
                .unwrap();
            scratch.write(folder.join("problem.toml"), format!("solution = 'plain.rs'{about}"));
            for name in ["README.md", "plain.rs"] {
                scratch.write(folder.join(name), read(format!("crates/{problem}/{name}")));
            }
            for entry in
                fs::read_dir(root().join("fixtures").join(problem)).unwrap().map(Result::unwrap)
            {
                scratch.write(folder.join(entry.file_name()), fs::read(entry.path()).unwrap());
            }
        }
        scratch
    }

    /// Writes a zip of these files.
    pub fn zip(&self, path: &str, files: &[(&str, &str)]) {
        let contents: Vec<_> =
            files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        self.write(path, files::archive::pack(&contents).unwrap());
    }

    /// The rows of `out/marks.csv`.
    pub fn marks(&self) -> Vec<String> {
        self.read("out/marks.csv")
            .strip_prefix('\u{feff}')
            .unwrap()
            .split_terminator("\r\n")
            .map(String::from)
            .collect()
    }

    /// A workspace with the support crates, these, and their fixtures.
    pub fn course(problems: &[&str]) -> Self {
        let scratch = Self::workspace(problems);
        for problem in problems {
            scratch.copy(&Path::new("fixtures").join(problem));
        }
        scratch
    }

    /// Adds keys to a problem's metadata.
    pub fn describe(&self, problem: &str, keys: &str) {
        let path = format!("crates/{problem}/Cargo.toml");
        self.write(&path, self.read(&path).replace("kind =", &format!("{keys}\nkind =")));
    }

    /// Runs xtask in the real workspace, with `@` in `line` standing for this folder.
    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.real(line))
    }

    pub fn real(&self, line: &str) -> Command {
        command(&line.replace('@', &self.quoted()))
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    /// The folder's path as one word of a command line.
    pub fn quoted(&self) -> String {
        shlex::try_quote(self.0.path().to_str().unwrap()).unwrap().into_owned()
    }

    pub fn write(&self, path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        read(self.path(path))
    }

    /// Runs xtask in this folder, which must be a workspace.
    pub fn xtask(&self, line: &str) -> Ran {
        self.xtask_in("", line)
    }

    pub fn xtask_in(&self, folder: &str, line: &str) -> Ran {
        Ran::of(self.command(line).current_dir(self.path(folder)))
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command(line);
        let is_shared = self.path("crates/.keep").exists();
        let target =
            if is_shared { env!("CARGO_TARGET_TMPDIR").into() } else { self.path("built") };
        command.current_dir(self.path("")).env("CARGO_TARGET_DIR", target);
        command
    }

    /// Copies a file or folder from the real workspace.
    pub fn copy(&self, path: &Path) {
        match fs::read_dir(root().join(path)) {
            Ok(entries) => {
                entries.for_each(|entry| self.copy(&path.join(entry.unwrap().file_name())));
            }
            Err(_) => self.write(path, fs::read(root().join(path)).unwrap()),
        }
    }
}
