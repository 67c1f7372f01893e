//! Puts a problem's files together: `main.rs` on top, then each library as a module.
//!
//! Source text is copied, not printed from a syntax tree, so comments and
//! formatting survive. Nothing is indented, which would change a string that
//! spans lines.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::editor::{Change, Scope};
use super::edits;
use crate::catalog::workspace::{Dependency, Package, Problem, Target, Workspace};
use crate::terminal::visible;

pub struct Bundle {
    pub name: String,
    pub text: String,
    /// The line for `[dependencies]`, if the file needs rand.
    pub rand: Option<String>,
    origins: Vec<Origin>,
}

/// From `offset` on, the bundle's text is that of `file` from `line` on.
struct Origin {
    offset: usize,
    file: String,
    line: usize,
}

impl Bundle {
    pub fn of(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        let mut needs = Needs::default();
        needs.add(workspace, &problem.package)?;
        let mut bundle = Self {
            name: problem.name.clone(),
            text: header(problem, needs.rand.as_deref()),
            rand: needs.rand,
            origins: Vec::new(),
        };

        let names: Vec<_> = needs.libraries.iter().map(|library| library.name.as_str()).collect();
        let main = &problem.binary.src_path;
        bundle.append(
            workspace,
            main,
            &main.with_file_name(""),
            Scope { library: None, crates: &names, is_top: true },
        )?;

        for (index, library) in needs.libraries.iter().enumerate() {
            let name = library.name.as_str();
            let is_own = problem.package.targets.iter().any(|own| own.src_path == library.src_path);
            if !is_own && !bundle.text.contains(name) {
                continue;
            }
            let allowance = if is_own { "" } else { "#[allow(dead_code)]\n" };
            bundle.text.extend(["\n", allowance, "pub mod ", name, " {\n"]);
            let scope = Scope { library: Some(name), crates: &names[index + 1..], is_top: false };
            bundle.append(
                workspace,
                &library.src_path,
                &library.src_path.with_file_name(""),
                scope,
            )?;
            bundle.text.extend(["} // mod ", name, "\n"]);
        }
        Ok(bundle)
    }

    /// The `file:line` that a line of the bundle came from.
    pub fn source_of(&self, line: usize) -> Option<String> {
        let offset = self.text.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
        let origin = self.origins.iter().rfind(|origin| origin.offset <= offset)?;
        Some(format!(
            "{}:{}",
            origin.file,
            origin.line + line_breaks(&self.text[origin.offset..offset])
        ))
    }

    /// Appends a source file, whose modules' files are in `folder`.
    fn append(
        &mut self,
        workspace: &Workspace,
        path: &Path,
        folder: &Path,
        scope: Scope,
    ) -> Result<()> {
        let file = workspace.short(path).to_string();
        let source = fs::read_to_string(path).with_context(|| format!("cannot read {file}"))?;
        // The compiler does the same before it reads a file.
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let edits = edits::plan(&source, folder, scope)
            .map_err(|error| anyhow!("{file}:{}: {error}", error.span().start().line))?;

        let mut copied = 0;
        let copy = |bundle: &mut Self, from: usize, to: usize| {
            let line = 1 + line_breaks(&source[..from]);
            bundle.origins.push(Origin { offset: bundle.text.len(), file: file.clone(), line });
            bundle.text.push_str(&source[from..to.max(from)]);
        };
        for edit in edits {
            copy(self, copied, edit.range.start);
            copied = edit.range.end;
            match edit.change {
                Change::Text(text) => self.text.push_str(&text),
                Change::Module { name, file, folder } => {
                    self.text.push_str(" {\n");
                    self.append(workspace, &file, &folder, Scope { is_top: false, ..scope })?;
                    self.text.extend(["} // mod ", &name, "\n"]);
                }
            }
        }
        copy(self, copied, source.len());
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        Ok(())
    }
}

/// What a package depends on, directly or not.
#[derive(Default)]
struct Needs<'a> {
    /// Each comes before those that it uses.
    libraries: Vec<&'a Target>,
    rand: Option<String>,
}

impl<'a> Needs<'a> {
    fn add(&mut self, workspace: &'a Workspace, package: &'a Package) -> Result<()> {
        if let Some(script) = package.targets.iter().find(|target| target.is("custom-build")) {
            bail!("{}:1: a judge runs no build script", workspace.short(&script.src_path));
        }
        if let Some(library) = package.targets.iter().find(|target| target.is("lib")) {
            self.libraries.retain(|earlier| earlier.name != library.name);
            self.libraries.push(library);
        }
        for dependency in package.dependencies.iter().filter(|dependency| dependency.kind.is_none())
        {
            let name = &dependency.name;
            let member = workspace
                .packages
                .iter()
                .find(|member| member.manifest_path.parent() == dependency.path.as_deref());
            let refusal = match (member, &dependency.rename) {
                (_, Some(_)) => "is renamed; depend on it by its own name",
                (Some(member), None) => {
                    self.add(workspace, member)?;
                    continue;
                }
                (None, None) if name == "rand" => {
                    self.rand = Some(manifest_line(dependency));
                    continue;
                }
                (None, None) => {
                    "is an outside crate, and rand is the only one that a bundle may use"
                }
            };
            let manifest = fs::read_to_string(&package.manifest_path)?;
            let line = 1 + line_breaks(&manifest[..manifest.rfind(name.as_str()).unwrap_or(0)]);
            bail!("{}:{line}: `{name}` {refusal}", workspace.short(&package.manifest_path));
        }
        Ok(())
    }
}

fn manifest_line(Dependency { name, req, features, .. }: &Dependency) -> String {
    let version = req.trim_start_matches('^');
    if features.is_empty() {
        format!("{name} = {version:?}")
    } else {
        format!("{name} = {{ version = {version:?}, features = {features:?} }}")
    }
}

fn header(Problem { name, about, .. }: &Problem, rand: Option<&str>) -> String {
    let mut lines = vec![match (about.title.as_str(), about.origin.as_str()) {
        ("", _) | (_, "") => name.clone(),
        (title, origin) => format!("{title} ({origin})"),
    }];
    lines.extend(about.judges.iter().cloned());
    lines.push(format!("Made by: cargo xtask bundle {name}"));
    lines.extend(
        rand.map(|rand| format!("Needs Cargo, edition 2021 and one outside crate: {rand}")),
    );
    let comments: Vec<_> = lines.iter().map(|line| format!("// {}\n", visible(line))).collect();
    comments.concat() + "\n"
}

fn line_breaks(text: &str) -> usize {
    text.matches('\n').count()
}
