//! Puts a problem's files together: `main.rs` on top, then each library as a module.
//!
//! Source text is copied, not printed from a syntax tree, so comments and
//! formatting survive. Nothing is indented, which would change a string that
//! spans lines.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use crate::editor::{Change, Scope};
use crate::edits;
use crate::names::{Crate, Names};
use crate::package::{Dependency, Package, Target, TargetKind, Workspace};

/// One file that holds a whole program.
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
    /// The file starts with a comment for each line of `heading`.
    pub fn of(workspace: &Workspace, package: &Package, heading: &[String]) -> Result<Self> {
        let binary = package.binary().ok_or_else(|| anyhow!("{} has no binary", package.name))?;
        let mut needs = Needs::default();
        needs.add(workspace, package)?;
        let mut bundle = Self {
            name: package.name.clone(),
            text: header(heading, needs.rand.as_deref()),
            rand: needs.rand,
            origins: Vec::new(),
        };

        let main = &binary.src_path;
        let names = crates(&needs.libraries, main);
        let scope = Scope { library: None, crates: &names, is_top: true };
        bundle.append(workspace, main, &main.with_file_name(""), scope)?;

        for (index, library) in needs.libraries.iter().enumerate() {
            let name = names[index].module.as_str();
            let is_own = package.targets.iter().any(|own| own.src_path == library.src_path);
            if !is_own && !bundle.text.contains(name) {
                continue;
            }
            let allowance = if is_own { "" } else { "#[allow(dead_code)]\n" };
            bundle.text.extend(["\n", allowance, "pub mod ", name, " {\n"]);
            let scope = Scope { library: Some(name), crates: &names[index + 1..], is_top: false };
            let source = &library.src_path;
            bundle.append(workspace, source, &source.with_file_name(""), scope)?;
            bundle.text.extend(["} // mod ", name, "\n"]);
        }
        Ok(bundle)
    }

    /// The `file:line` that a line of the bundle came from.
    pub fn source_of(&self, line: usize) -> Option<String> {
        let offset = self.text.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
        let origin = self.origins.iter().rfind(|origin| origin.offset <= offset)?;
        let line = origin.line + line_breaks(&self.text[origin.offset..offset]);
        Some(format!("{}:{line}", origin.file))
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
        // The compiler does the same before it reads a file.
        let source = read_text(path)?.replace("\r\n", "\n");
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
        if let Some(script) =
            package.targets.iter().find(|target| target.is(TargetKind::CustomBuild))
        {
            bail!("{}:1: a judge runs no build script", workspace.short(&script.src_path));
        }
        if let Some(library) = package.targets.iter().find(|target| target.is(TargetKind::Lib)) {
            self.libraries.retain(|earlier| earlier.name != library.name);
            self.libraries.push(library);
        }
        for dependency in package.dependencies.iter().filter(|dependency| dependency.kind.is_none())
        {
            let name = &dependency.name;
            let mut members = workspace.packages.iter();
            let member =
                members.find(|member| member.manifest_path.parent() == dependency.path.as_deref());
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
            let manifest = read_text(&package.manifest_path)?;
            let line = 1 + line_breaks(&manifest[..manifest.rfind(name.as_str()).unwrap_or(0)]);
            bail!("{}:{line}: `{name}` {refusal}", workspace.short(&package.manifest_path));
        }
        Ok(())
    }
}

/// Names each library's module. A file that cannot be parsed is refused later.
fn crates(libraries: &[&Target], main: &Path) -> Vec<Crate> {
    let items = |path: &Path| {
        let file = read_text(path).ok().and_then(|text| syn::parse_str::<syn::File>(&text).ok());
        file.map(|file| file.items).unwrap_or_default()
    };
    let describe = |library: &&Target| {
        let is_namesake =
            |item: &syn::Item| matches!(item, syn::Item::Mod(own) if own.ident == library.name);
        let has_namesake = items(&library.src_path).iter().any(is_namesake);
        Crate { name: library.name.clone(), module: library.name.clone(), has_namesake }
    };
    let mut crates: Vec<_> = libraries.iter().map(describe).collect();
    let taken = Names::of_module(&items(main), &crates).shadowed;
    for bundled in crates.iter_mut().filter(|bundled| taken.contains(&bundled.name)) {
        bundled.module.push_str("_crate");
    }
    crates
}

fn manifest_line(Dependency { name, req, features, .. }: &Dependency) -> String {
    let version = req.trim_start_matches('^');
    if features.is_empty() {
        format!("{name} = {version:?}")
    } else {
        format!("{name} = {{ version = {version:?}, features = {features:?} }}")
    }
}

/// Without a byte-order mark.
fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&fs_err::read(path)?).trim_start_matches('\u{feff}').to_string())
}

fn header(heading: &[String], rand: Option<&str>) -> String {
    let mut lines = heading.to_vec();
    lines.push(match rand {
        Some(rand) => format!("Needs Cargo, edition 2021 and one outside crate: {rand}"),
        None => "Rust, edition 2021".to_string(),
    });
    let comments: Vec<_> = lines.iter().map(|line| format!("// {line}\n")).collect();
    comments.concat() + "\n"
}

fn line_breaks(text: &str) -> usize {
    text.matches('\n').count()
}
