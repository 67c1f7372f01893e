//! Compiles a source file in a folder of our own.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io::{Read, Seek};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::adapter::Fitted;
use super::cache::Cache;
use super::language::{Advice, Language, Occasion};
use super::program::{Home, relabel};
use super::{Author, Builder, Built, Program};
use crate::files;
use crate::process::{self, Ending, Limits};
use crate::process::{Sandbox, Sandboxes};

/// Eight times what the most generous judge takes.
const LARGEST_SOURCE: u64 = 1 << 20;

/// The most that is kept of a compiler's messages.
const MESSAGE_BYTES: u64 = 16 * 1024;

pub struct CompileError {
    pub messages: String,
    pub advice: Option<String>,
}

/// One source file on its way to a program.
struct Job<'a> {
    language: &'a Language,
    located: Vec<String>,
    fitted: Fitted,
    /// The file as the user knows it.
    shown: &'a Path,
    /// The user's file, if the compiler may see it and what lies beside it.
    original: Option<PathBuf>,
}

impl Builder<'_> {
    /// The user's own file. Nothing is compiled if nothing has changed.
    pub fn file(&self, path: &Path) -> Result<Built> {
        let original = path::absolute(path).with_context(|| files::cannot("find", path))?;
        let job = match self.job(path, path)? {
            Ok(job) => Job { original: Some(original.clone()), ..job },
            Err(error) => return Ok(Err(error)),
        };
        let tools =
            [job.language.tools()?, job.located.iter().map(PathBuf::from).take(1).collect()]
                .concat();
        let versions: Vec<_> = tools
            .iter()
            .map(|tool| fs::metadata(tool).and_then(|tool| tool.modified()).ok())
            .collect();
        let lock = fs::read(self.workspace.root.join("Cargo.lock"))
            .ok()
            .filter(|_| !job.language.crates.is_empty());
        let ingredients = (job.language, &job.fitted, tools, versions, lock);
        let builds = Cache::new(&self.workspace.cache("builds"), &original, ingredients);
        if let Some(build) = builds.fresh_build() {
            return Ok(Ok(job.program(&build, Home::Lasting)));
        }

        let build = builds.new_build()?;
        if let Some(error) = self.compile(&job, build.path(), None)? {
            self.require_a_working_compiler(&job, builds.new_build()?.path(), None)?;
            return Ok(Err(error));
        }
        let mut program = job.program(build.path(), Home::Lasting);
        // A file that was saved again meanwhile may not be what was compiled.
        if self
            .job(path, path)
            .is_ok_and(|now| now.is_ok_and(|now| now.fitted.text == job.fitted.text))
        {
            builds.keep(build)?;
        } else {
            program.home = Home::Temporary(build);
        }
        Ok(Ok(program))
    }

    /// Someone else's file, which is compiled and run alone in a cell.
    pub fn confined(&self, path: &Path, sandboxes: &Sandboxes) -> Result<Built> {
        let shown = PathBuf::from(files::name(path));
        let job = match self.job(path, &shown)? {
            Ok(job) => job,
            Err(error) => return Ok(Err(error)),
        };
        let cell = sandboxes.sandbox()?;
        let folder = cell.path().to_path_buf();
        if let Some(error) = self.compile(&job, &folder, Some(&cell))? {
            let cell = sandboxes.sandbox()?;
            self.require_a_working_compiler(&job, cell.path(), Some(&cell))?;
            return Ok(Err(error));
        }
        Ok(Ok(job.program(&folder, Home::Confined(cell))))
    }

    fn job<'a>(&'a self, path: &Path, shown: &'a Path) -> Result<Result<Job<'a>, CompileError>> {
        let metadata = fs::metadata(path).with_context(|| files::cannot("read", path))?;
        ensure!(metadata.is_file(), "{} is not a file", path.display());
        let language = self
            .languages
            .of_extension(&files::extension(path))
            .with_context(|| path.display().to_string())?;
        let refusal = |fault| {
            Ok(Err(CompileError { messages: format!("{} {fault}", shown.display()), advice: None }))
        };
        if metadata.len() > LARGEST_SOURCE {
            return refusal("is over 1 MiB, which no judge takes");
        }
        let text = files::read_text(path)?;
        if text.contains('\0') {
            return refusal(
                "is not UTF-8 text. If it is saved as UTF-16 (\"Unicode\"), save it as UTF-8.",
            );
        }
        let located = self.locate(language)?;
        Ok(Ok(Job {
            language,
            located,
            fitted: language.adapter.fit(&text),
            shown,
            original: None,
        }))
    }

    /// The lines that the language's `locate` prints. It is run once.
    fn locate(&self, language: &Language) -> Result<Vec<String>> {
        language.tools()?;
        let Some((program, arguments)) = language.locate.split_first() else {
            return Ok(Vec::new());
        };
        let mut known = self.located.lock().expect("no builder panics");
        if !known.contains_key(&language.locate) {
            let output = Command::new(program).args(arguments).envs(&language.environment).output();
            let output = output.ok().filter(|output| output.status.success());
            let output = output
                .with_context(|| format!("`{program}` does not work here{}", language.remedy()))?;
            known.insert(
                language.locate.clone(),
                String::from_utf8_lossy(&output.stdout).lines().map(String::from).collect(),
            );
        }
        Ok(known[&language.locate].clone())
    }

    fn compile(
        &self,
        job: &Job,
        build: &Path,
        cell: Option<&Sandbox>,
    ) -> Result<Option<CompileError>> {
        let Job { language, fitted, .. } = job;
        let companions = language.files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        for (name, text) in companions.chain(fitted.companion) {
            fs_err::write(&build.join(name), text)?;
        }
        fs_err::write(&job.copy(build), &fitted.text)?;
        if language.compile.is_empty() {
            return Ok(None);
        }
        let mut failure = job.run_compiler(build, &[], cell)?;
        // The crates take seconds to build, so only a file that misses one gets them.
        if let Some(messages) = &failure
            && language
                .crates
                .keys()
                .any(|name| messages.contains(&format!("`{}", name.replace('-', "_"))))
        {
            failure = job.run_compiler(build, &self.link_crates(&language.crates)?, cell)?;
        }
        Ok(failure.map(|messages| {
            let advice = language.advice_for(&fitted.text);
            let advice = Advice::find(&advice, &[Occasion::Compile], &messages)
                .map(|advice| advice.say.clone());
            CompileError { messages, advice }
        }))
    }

    /// A compile error is the learner's only if the compiler can build the starter.
    fn require_a_working_compiler(
        &self,
        failed: &Job,
        build: &Path,
        cell: Option<&Sandbox>,
    ) -> Result<()> {
        let (language, located) = (failed.language, failed.located.clone());
        let Some(starter) = &language.starter else {
            return Ok(());
        };
        let job = Job {
            language,
            located,
            fitted: language.adapter.fit(starter),
            shown: Path::new("starter"),
            original: None,
        };
        match self.compile(&job, build, cell)? {
            Some(error) => bail!(
                "`{}` does not work here{}\n{}",
                job.fill(&language.compile[0], build).display(),
                language.remedy(),
                error.messages
            ),
            None => Ok(()),
        }
    }
}

impl Job<'_> {
    fn copy(&self, build: &Path) -> PathBuf {
        build.join(format!("{}.{}", self.fitted.stem, self.language.extensions[0]))
    }

    fn source(&self, build: &Path) -> PathBuf {
        self.original.clone().filter(|_| self.language.in_place).unwrap_or(self.copy(build))
    }

    /// The compiler's messages, if it fails.
    fn run_compiler(
        &self,
        build: &Path,
        crates: &[OsString],
        cell: Option<&Sandbox>,
    ) -> Result<Option<String>> {
        let mut words = self.language.compile.iter().flat_map(|word| {
            if word == "{crates}" { crates.to_vec() } else { vec![self.fill(word, build)] }
        });
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).envs(self.environment(build)).current_dir(build);
        let mut run = process::run(command, process::scratch_file()?, Limits::HELPER, cell)?;
        if run.ending.is_success() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        for stream in [&mut run.stderr, &mut run.stdout] {
            stream.rewind()?;
            stream.take(MESSAGE_BYTES).read_to_end(&mut bytes)?;
        }
        let messages = relabel(&String::from_utf8_lossy(&bytes), &self.source(build), self.shown);
        Ok(Some(match run.ending {
            Ending::Exited(_) if !messages.trim().is_empty() => messages,
            ending => format!("the compiler {ending}\n{messages}"),
        }))
    }

    fn program(&self, build: &Path, home: Home) -> Program {
        Program {
            author: Author::User,
            advice: self.language.advice_for(&self.fitted.text),
            words: self.language.run.iter().map(|word| self.fill(word, build)).collect(),
            environment: self.environment(build),
            alias: Some((self.source(build), self.shown.to_path_buf())),
            home,
        }
    }

    fn environment(&self, build: &Path) -> Vec<(String, OsString)> {
        let variables = self.language.environment.iter();
        variables.map(|(name, value)| (name.clone(), self.fill(value, build))).collect()
    }

    /// Fills in the placeholders, in one pass so that braces in a path stay text.
    fn fill(&self, word: &str, build: &Path) -> OsString {
        let mut filled = OsString::new();
        for piece in word.split_inclusive('}') {
            let (text, placeholder) = piece.split_at(piece.rfind('{').unwrap_or(piece.len()));
            filled.push(text);
            filled.push(match placeholder {
                "{source}" => self.source(build),
                "{folder}" => {
                    self.original.as_deref().and_then(Path::parent).unwrap_or(build).into()
                }
                "{build}" => build.into(),
                "{program}" => build.join(format!("program{}", env::consts::EXE_SUFFIX)),
                "{class}" => self.fitted.class.clone().into(),
                "{runner}" => self.located.first().map(PathBuf::from).unwrap_or_default(),
                "{library}" => self.located.get(1).map(PathBuf::from).unwrap_or_default(),
                other => other.into(),
            });
        }
        filled
    }
}
