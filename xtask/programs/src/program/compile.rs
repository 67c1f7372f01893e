//! Builds an attempt from exact copies of its files.

mod places;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use answers::{BYTE_ORDER_MARK, excerpt};
use anyhow::{Context, Result, bail};
use runner::{Ending, Job, Limits, Sandbox, Sandboxes};

use super::cache::Cache;
use super::{Built, CompileError, Manner, Program, needs, relabel};
use crate::attempt::{Attempt, Role};
use crate::desk::Desk;
use crate::feed;
use crate::language::advice::{self, Advice, Lack, Occasion};
use crate::language::{Adapter, Language};
use crate::toolchain::Toolchain;

/// The most that is kept of a compiler's messages.
const MESSAGE_BYTES: u64 = 16 * 1024;

/// Compiles a Cargo project's library.
const LIBRARY: &str = "rustc --edition={edition} --crate-type=rlib -O -Coverflow-checks={checks} -Awarnings -olibrary.rlib";

#[derive(Default)]
pub struct Building<'a> {
    /// Someone else's attempt is built and run in one of these, and never cached.
    pub sandboxes: Option<&'a Sandboxes>,
    /// Whether Rust's integers wrap round, as they do on online judges.
    pub overflow_wraps: bool,
}

/// One attempt on its way to a program.
struct Build<'a> {
    desk: &'a Desk,
    attempt: &'a Attempt,
    language: &'a Language,
    toolchain: &'a Toolchain,
    building: &'a Building<'a>,
    folder: PathBuf,
}

impl Desk {
    /// Nothing is compiled if nothing has changed. An error means "not judged".
    pub fn build(&self, attempt: &Attempt, building: &Building) -> Result<Built> {
        let language = self.language_for(&attempt.extension())?;
        let toolchain = &*self.tools_of(language)?;
        let folder = PathBuf::new();
        let build = Build { desk: self, attempt, language, toolchain, building, folder };
        let outcome = build.in_sandbox_or_cache()?;
        if outcome.is_err() || language.is_own {
            build.require_working_tools()?;
        }
        if let Err(CompileError { messages, .. }) = &outcome
            && let Some(lack) = Lack::find(&language.lacks_for(&attempt.text()), messages)
                .map(String::from)
                .or(build.missing_crate(messages))
        {
            let first_lines: Vec<_> = messages.lines().take(12).collect();
            bail!("{lack}\n{}", first_lines.join("\n"));
        }
        Ok(outcome)
    }
}

impl Build<'_> {
    /// In a sandbox, or in the cache.
    fn in_sandbox_or_cache(&self) -> Result<Built> {
        let Self { desk, attempt, language, toolchain, building, .. } = *self;
        let at = |folder: &Path| Self { folder: folder.into(), ..*self };
        if let Some(sandboxes) = building.sandboxes {
            let mut needs = needs::of(language, toolchain);
            if !language.crates.is_empty() {
                let crates = desk.catalog.cache("crates");
                fs_err::create_dir_all(&crates)?;
                needs.readable.push(crates);
            }
            let sandbox = sandboxes.sandbox(needs)?;
            let build = at(sandbox.path());
            let compiled = build.compile(Some(&sandbox))?;
            return Ok(compiled
                .map(|warnings| Program { sandbox: Some(sandbox), ..build.program(&warnings) }));
        }
        let uses_crates = !language.crates.is_empty();
        let lock = uses_crates.then(|| fs_err::read(desk.catalog.root.join("Cargo.lock")).ok());
        let names_its_folder = language.compile.iter().any(|word| word.contains("{folder}"));
        let place = if names_its_folder { attempt.origin.as_ref() } else { None };
        let tools = (language, language.companions().collect::<Vec<_>>(), toolchain, lock);
        let key = files::fingerprint((tools, &attempt.files, place, building.overflow_wraps));
        let cache = Cache { folder: desk.catalog.cache("builds"), key };
        // We cannot know what else a compiler reads beside the original.
        if let Some((folder, warnings)) = cache.find()
            && !language.in_place
        {
            return Ok(Ok(at(&folder).program(&warnings)));
        }
        let folder = cache.new_build()?;
        let build = at(folder.path());
        Ok(match build.compile(None)? {
            Ok(warnings) if language.in_place => {
                Ok(Program { build: Some(folder), ..build.program(&warnings) })
            }
            Ok(warnings) => cache.keep(folder, &warnings).map(|()| Ok(build.program(&warnings)))?,
            Err(error) => Err(error),
        })
    }

    /// Later errors often follow from the first, so the advice is about that one alone.
    fn advice_on(&self, messages: &str) -> Option<String> {
        let main = &self.attempt.files[0];
        let shown = main.shown.display().to_string();
        let line_number = |line: &str| {
            let rest = line
                .split_once(&shown)?
                .1
                .trim_start_matches([':', '('])
                .trim_start_matches("\", line ");
            rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse::<usize>().ok()
        };
        let is_an_error = |line: &&str| line.contains(": error") || line.starts_with("error");
        let second_error =
            messages.lines().enumerate().filter(|(_, line)| is_an_error(line)).nth(1);
        let first: Vec<_> =
            messages.lines().take(second_error.map_or(usize::MAX, |(index, _)| index)).collect();

        let all = self.language.advice_for(&self.attempt.text());
        let advice = Advice::find(&all, Occasion::Compile, &first.join("\n"))?;
        let from_the_error = first.iter().copied().skip_while(|line| !is_an_error(line));
        let mut about_it = from_the_error.chain(first.iter().copied());
        Some(match about_it.find_map(line_number) {
            Some(number) => advice::with_the_line(&advice, number, &files::text(&main.bytes)),
            None => advice,
        })
    }

    /// A failure is the learner's only if the same tools can build the starter and, in a
    /// language that the user has changed, run it.
    fn require_working_tools(&self) -> Result<()> {
        let Self { desk, language, .. } = *self;
        let proven = || desk.proven.lock().expect("no builder panics");
        if proven().contains(&language.name) {
            return Ok(());
        }
        let Some(starter) = &language.starter else {
            return Ok(());
        };
        let attempt = &Attempt::of_text(&format!("starter.{}", language.extensions[0]), starter);
        let fault = |words: &[String]| {
            let tool = words.first().map(|word| self.fill(word)).unwrap_or_default();
            let remedy = if language.is_own {
                "; look at mine/languages.toml".into()
            } else {
                language.remedy()
            };
            format!("`{}` does not work here{remedy}", tool.display())
        };
        match (Build { attempt, folder: PathBuf::new(), ..*self }).in_sandbox_or_cache()? {
            Err(error) => bail!("{}\n{}", fault(&language.compile), error.messages),
            Ok(program) if language.is_own => {
                let (job, _folder) = program.job(Limits::DEFAULT, Manner::AllAtOnce)?;
                let mut run = job.run(feed::of(&b"1\n"[..])?)?;
                if !run.ending.is_success() {
                    let stderr = program.stderr(&mut run)?;
                    bail!("{}\n{stderr}", fault(&language.run));
                }
            }
            Ok(_) => {}
        }
        proven().push(language.name.clone());
        Ok(())
    }

    /// The compiler's warnings, or its error.
    fn compile(&self, sandbox: Option<&Sandbox>) -> Result<Result<String, CompileError>> {
        let Self { desk, language, folder, .. } = self;
        let settings = self.toolchain.files.iter().map(|(name, text)| (*name, text.as_str()));
        for (name, text) in language.companions().chain(settings) {
            fs_err::write(folder.join(name), text)?;
        }
        for file in &self.attempt.files {
            // The mark is no part of the text, and only `javac` takes it for some.
            let text = match file.bytes.strip_prefix(BYTE_ORDER_MARK) {
                Some(rest) if language.adapter == Adapter::Java => rest,
                _ => &file.bytes,
            };
            files::create(&self.copy(file), text)?;
        }
        if language.compile.is_empty() {
            return Ok(Ok(String::new()));
        }
        // The crates take seconds to build, so only a file that misses one gets them.
        let names: Vec<_> = language.crates.keys().map(|it| it.replace('-', "_")).collect();
        let is_missed =
            |messages: &str| names.iter().any(|it| messages.contains(&format!("`{it}")));
        let result = match self.compile_with(Vec::new(), sandbox)? {
            Err(messages) if is_missed(&messages) => {
                self.compile_with(super::cargo::link_crates(desk, &language.crates)?, sandbox)?
            }
            result => result,
        };
        if result.is_ok() && self.executable().is_file() {
            runner::widen_stack(&self.executable()).context("cannot give the program its stack")?;
        }
        Ok(result.map_err(|messages| {
            let messages = relabel(&self.aliases(), &messages);
            let advice = self.advice_on(&messages);
            CompileError { messages, advice }
        }))
    }

    /// A Cargo project's library is compiled before its `main.rs`.
    fn compile_with(
        &self,
        mut crates: Vec<OsString>,
        sandbox: Option<&Sandbox>,
    ) -> Result<Result<String, String>> {
        let library = self.attempt.files[1..].iter().find(|file| file.path.ends_with("src/lib.rs"));
        if let Some((library, name)) =
            library.zip(self.in_manifest("lib", "name").or(self.in_manifest("package", "name")))
        {
            let name = name.replace('-', "_");
            let mut words: Vec<_> = LIBRARY.split(' ').map(|word| self.fill(word)).collect();
            words.extend(crates.clone());
            words.extend([format!("--crate-name={name}").into(), self.copy(library).into()]);
            if let Err(messages) = self.run_compiler(words, sandbox)? {
                return Ok(Err(messages));
            }
            crates.push(format!("--extern={name}=library.rlib").into());
        }
        let linked = self.attempt.files.iter().filter(|file| file.role == Role::Linked);
        let words = self.language.compile.iter().flat_map(|word| match word.as_str() {
            "{crates}" => crates.clone(),
            "{sources}" => linked.clone().map(|file| self.copy(file).into()).collect(),
            _ => vec![self.fill(word)],
        });
        self.run_compiler(words.collect(), sandbox)
    }

    fn run_compiler(
        &self,
        words: Vec<OsString>,
        sandbox: Option<&Sandbox>,
    ) -> Result<Result<String, String>> {
        let mut command = Command::new(&words[0]);
        command.args(words.into_iter().skip(1)).envs(self.environment()).current_dir(&self.folder);
        let cancel = &self.desk.cancel;
        let job = Job { command, limits: Limits::HELPER, sandbox, trace: None, cancel };
        let mut run = job.run(runner::scratch_file()?)?;
        let said = [
            excerpt::read(&mut run.stderr, 0, MESSAGE_BYTES)?,
            excerpt::read(&mut run.stdout, 0, MESSAGE_BYTES)?,
        ];
        let said = self.language.without_idle_warnings(&String::from_utf8_lossy(&said.concat()));
        Ok(match run.ending {
            Ending::Exited(0) => Ok(said),
            Ending::Exited(_) if !said.trim().is_empty() => Err(said),
            ending @ Ending::Exited(_) => Err(format!("the compiler {ending}")),
            ending => bail!("the compiler {ending}"),
        })
    }

    /// A Cargo project may name a crate, or a version of one, that we do not have.
    fn missing_crate(&self, messages: &str) -> Option<String> {
        let manifest = self.manifest()?;
        let is_ours = |name: &String, wanted: &toml::Value| {
            let version = wanted.get("version").unwrap_or(wanted).as_str().unwrap_or_default();
            self.language.crates.get(name).is_some_and(|ours| version.starts_with(ours))
        };
        let mut dependencies = manifest.get("dependencies")?.as_table()?.iter();
        let (name, _) = dependencies.find(|(name, wanted)| {
            !is_ours(name, wanted) && messages.contains(&name.replace('-', "_"))
        })?;
        Some(format!("it needs the crate {name}, in a version that we do not have"))
    }
}
