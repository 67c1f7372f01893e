//! Where a build's files lie, and the commands that name them.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::Build;
use crate::attempt::{Role, Source, outline};
use crate::language::Adapter;
use crate::program::{Diagnostics, Program, Variables, fixed_variables, relabel};

impl Build<'_> {
    pub(super) fn manifest(&self) -> Option<toml::Table> {
        let file = self.attempt.files.iter().find(|file| file.path.ends_with("Cargo.toml"))?;
        toml::from_str(&files::text(&file.bytes)).ok()
    }

    pub(super) fn in_manifest(&self, table: &str, key: &str) -> Option<String> {
        self.manifest()?.get(table)?.get(key)?.as_str().map(String::from)
    }

    /// A file keeps its name, unless it is alone and so is called `main` as on a judge,
    /// or is Java and must be called after its public class.
    pub(super) fn copy(&self, file: &Source) -> PathBuf {
        let mut path = file.path.clone();
        let is_linked = file.role == Role::Linked;
        let class = (is_linked && self.language.adapter == Adapter::Java)
            .then(|| outline::java_names(&files::text(&file.bytes)).0);
        let stem = class.flatten().or((self.attempt.files.len() == 1).then(|| "main".into()));
        if let Some(stem) = stem {
            path.set_file_name(format!("{stem}.{}", self.language.extensions[0]));
        } else if is_linked {
            path.set_extension(files::extension(&file.path));
        }
        let fit = |part: &OsStr| {
            if cfg!(windows) {
                files::portable(&part.to_string_lossy()).into()
            } else {
                part.to_os_string()
            }
        };
        self.folder.join("src").join(path.iter().map(fit).collect::<PathBuf>())
    }

    pub(super) fn executable(&self) -> PathBuf {
        self.folder.join(format!("program{}", env::consts::EXE_SUFFIX))
    }

    pub(super) fn aliases(&self) -> Vec<(String, String)> {
        let alias = |file: &Source| {
            (self.copy(file).display().to_string(), file.shown.display().to_string())
        };
        self.attempt.files.iter().map(alias).collect()
    }

    pub(super) fn program(&self, warnings: &str) -> Program {
        let Self { attempt, language, .. } = self;
        let (text, aliases) = (attempt.text(), self.aliases());
        let home = attempt.files[0].path.with_file_name("");
        let mut data = Vec::new();
        for file in attempt.files.iter().filter(|file| file.role == Role::Data) {
            if let Ok(path) = file.path.strip_prefix(&home)
                && !path.ends_with("Cargo.toml")
            {
                data.push((path.into(), file.bytes.clone()));
            }
        }
        let diagnostics = Diagnostics {
            advice: language.advice_for(&text),
            lacks: language.lacks_for(&text),
            source: files::text(&attempt.files[0].bytes),
            misreads: language.misreads.clone(),
            may_sleep: text.contains("sleep") || text.contains("setTimeout"),
            key_wait: language.key_wait.clone(),
            trace: language.trace,
            warnings: relabel(&aliases, warnings),
            folder: Some(self.folder.display().to_string()),
            uncalled_function: language.uncalled_function(&text),
            uses_testlib: text.lines().any(|it| it.contains("include") && it.contains("testlib.h")),
        };
        Program {
            name: attempt.name().into(),
            diagnostics,
            words: language.run.iter().map(|word| self.fill(word)).collect(),
            environment: self.environment(),
            in_a_conversation: self.variables(&language.conversation),
            in_a_dialogue: self.variables(&language.dialogue),
            aliases,
            data: Some(data),
            cancel: self.desk.cancel.clone(),
            ..Program::default()
        }
    }

    pub(super) fn environment(&self) -> Variables {
        [fixed_variables(), self.variables(&self.language.environment)].concat()
    }

    /// A list of folders, such as `PYTHONPATH`, is added to and not replaced, unless the
    /// program is someone else's.
    fn variables(&self, table: &BTreeMap<String, String>) -> Variables {
        let variable = |(name, value): (&String, &String)| {
            let mut value = self.fill(value);
            if let Some(own) = env::var_os(name)
                && name.ends_with("PATH")
                && !self.language.is_own
                && self.building.sandboxes.is_none()
            {
                value.extend([if cfg!(windows) { ";" } else { ":" }.into(), own]);
            }
            (name.clone(), value)
        };
        table.iter().map(variable).collect()
    }

    /// Fills in the placeholders, in one pass so that braces in a path stay text.
    pub(super) fn fill(&self, word: &str) -> OsString {
        let first = &self.attempt.files[0];
        let origin = self.attempt.origin.as_ref();
        let is_utf_8 =
            |file: &Source| file.role == Role::Data || str::from_utf8(&file.bytes).is_ok();
        let mut filled = OsString::new();
        for piece in word.split_inclusive('}') {
            let (text, placeholder) = piece.split_at(piece.rfind('{').unwrap_or(piece.len()));
            filled.push(text);
            filled.push::<PathBuf>(match placeholder {
                "{source}" => match origin {
                    Some(origin) if self.language.in_place => origin.clone(),
                    _ => self.copy(first),
                },
                "{folder}" => {
                    let source = origin.cloned().unwrap_or_else(|| self.copy(first));
                    source.parent().unwrap_or(&self.folder).into()
                }
                "{build}" => self.folder.clone(),
                "{program}" => self.executable(),
                "{class}" if self.language.adapter == Adapter::Java => {
                    outline::java_names(&files::text(&first.bytes)).1.into()
                }
                "{class}" => "main".into(),
                "{runner}" => self.toolchain.runner.clone(),
                "{library}" => self.toolchain.library.clone(),
                "{edition}" => {
                    self.in_manifest("package", "edition").unwrap_or("2021".into()).into()
                }
                "{checks}" => if self.building.overflow_wraps { "off" } else { "on" }.into(),
                "{encoding}" if self.attempt.files.iter().all(is_utf_8) => "UTF-8".into(),
                "{encoding}" => "ISO-8859-1".into(),
                other => other.into(),
            });
        }
        filled
    }
}
