//! Finds a language's tools on this machine, and makes sure that they work.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use answers::excerpt;
use anyhow::{Context, Result, bail, ensure};
use runner::{Cancel, Job, Limits, shell};

use crate::language::{Adapter, Language};

const PLACEHOLDERS: [&str; 12] = [
    "build", "checks", "class", "crates", "edition", "encoding", "folder", "library", "program",
    "runner", "source", "sources",
];

/// A `locate` that takes longer has hung.
const LOCATING: Limits = Limits { time: Duration::from_secs(10), ..Limits::HELPER };

#[derive(Default, Hash)]
pub struct Toolchain {
    pub runner: PathBuf,
    pub library: PathBuf,
    /// Further folders that its tools need.
    pub more: Vec<PathBuf>,
    /// More files to write where it builds.
    pub files: Vec<(&'static str, String)>,
    /// Changes when a tool is replaced.
    versions: Vec<u64>,
}

impl Toolchain {
    pub fn find(language: &Language, cancel: &Cancel) -> Result<Self> {
        refuse_unknown_placeholders(language)?;
        let mut toolchain = locate(language, cancel)?;
        let names =
            [&language.compile, &language.run].into_iter().filter_map(|words| words.first());
        for name in names.filter(|name| !name.contains('{')) {
            let tool = shell::find(name).into_iter().next();
            let tool =
                tool.with_context(|| format!("cannot find `{name}`{}", language.remedy()))?;
            toolchain.versions.push(files::stamp(&tool));
        }
        toolchain.versions.push(files::stamp(&toolchain.runner));
        Ok(toolchain)
    }
}

/// Tries each program that `locate` may mean. A stub that runs nothing is passed by.
fn locate(language: &Language, cancel: &Cancel) -> Result<Toolchain> {
    let Some((name, arguments)) = language.locate.split_first() else {
        return Ok(Toolchain::default());
    };
    let mut fault = format!("cannot find `{name}`");
    for program in
        [name].into_iter().chain(&language.also_called).flat_map(|name| shell::find(name))
    {
        let mut command = Command::new(&program);
        command.args(arguments).envs(&language.environment);
        let job = Job { command, limits: LOCATING, sandbox: None, trace: None, cancel };
        let Ok(mut run) = job.run(runner::scratch_file()?) else {
            continue;
        };
        let said = excerpt::whole(&mut run.stdout, 1 << 20)?.unwrap_or_default();
        let mut lines = said.lines().map(PathBuf::from);
        fault = match (run.ending.is_success(), lines.next()) {
            (true, Some(_)) if language.adapter == Adapter::Dotnet => {
                return dotnet(program, &said);
            }
            (true, Some(runner)) => {
                return Ok(Toolchain {
                    runner,
                    library: lines.next().unwrap_or_default(),
                    more: lines.collect(),
                    ..Toolchain::default()
                });
            }
            (true, None) => {
                format!("`{}` does not work here: it printed nothing", program.display())
            }
            (false, _) => {
                format!("`{}` does not work here: it {}", program.display(), run.ending)
            }
        };
    }
    bail!("{fault}{}", language.remedy())
}

/// Each line of `--list-sdks` is `VERSION [ROOT/sdk]`, and the last is the newest.
fn dotnet(runner: PathBuf, sdks: &str) -> Result<Toolchain> {
    let (version, folder) = sdks
        .lines()
        .last()
        .and_then(|line| line.split_once(" ["))
        .context("there is no .NET SDK")?;
    let folder = Path::new(folder.trim_end_matches(']'));
    let major = version.split('.').next().unwrap_or_default();
    ensure!(
        major.parse::<u32>().is_ok_and(|major| major >= 6),
        "the .NET SDK {version} is too old"
    );
    let packs = files::entries(&folder.with_file_name("packs").join("Microsoft.NETCore.App.Ref"))?;
    let pack = packs.iter().rfind(|pack| files::name(pack).starts_with(&format!("{major}.")));
    let libraries = files::below(&pack.context("the .NET SDK has no reference pack")?.join("ref"))?;
    let libraries = libraries.iter().filter(|path| files::extension(path) == "dll");
    let references: Vec<_> = libraries.map(|path| format!("-r:\"{}\"", path.display())).collect();
    let framework =
        serde_json::json!({ "name": "Microsoft.NETCore.App", "version": format!("{major}.0.0") });
    let settings = serde_json::json!({ "runtimeOptions": { "rollForward": "LatestMajor", "framework": framework } });
    let files = vec![
        ("references.rsp", references.join("\n")),
        ("program.runtimeconfig.json", settings.to_string()),
    ];
    let more = ["host", "packs", "sdk", "shared"].map(|name| folder.with_file_name(name)).into();
    Ok(Toolchain { runner, library: folder.join(version), more, files, versions: Vec::new() })
}

/// A slip such as `{sorce}` would make every program fail. A shell's `${name}`, and a
/// script's braces that are like no placeholder, stay text.
fn refuse_unknown_placeholders(language: &Language) -> Result<()> {
    for word in language.compile.iter().chain(&language.run).chain(language.environment.values()) {
        for (start, _) in
            word.match_indices('{').filter(|(start, _)| !word[..*start].ends_with('$'))
        {
            let name = word[start + 1..].split('}').next().unwrap_or_default();
            let is_near =
                PLACEHOLDERS.iter().any(|known| strsim::damerau_levenshtein(known, name) <= 2);
            let is_whole = word[start + 1..].contains('}');
            let is_meant =
                name.chars().all(char::is_alphabetic) && (is_near || !word.contains(' '));
            ensure!(
                name.is_empty() || !is_meant || (is_whole && PLACEHOLDERS.contains(&name)),
                "[{}] in mine/languages.toml has {word:?}, but the placeholders are {{{}}}",
                language.name,
                PLACEHOLDERS.join("}, {")
            );
        }
    }
    Ok(())
}
