//! What a confined program needs of the teacher's machine: its language's tools, wherever
//! they are installed, and a few variables.

use std::env;
use std::path::{Path, PathBuf};

use runner::{Needs, shell};

use crate::language::Language;
use crate::toolchain::Toolchain;

/// What an installation is made of. Whatever else lies beside its `bin` may be the teacher's.
const PARTS: &str = "bin conf etc/mono include jmods lib lib64 libexec pyvenv.cfg release \
    ssl/openssl.cnf Cellar aarch64-conda-linux-gnu x86_64-conda-linux-gnu";

pub fn of(language: &Language, toolchain: &Toolchain) -> Needs {
    let commands = language.compile.first().into_iter().chain(language.run.first());
    let mut names: Vec<_> = commands.chain(&language.tools).map(String::as_str).collect();
    if language.is_own {
        let words =
            language.compile.iter().chain(&language.run).chain(language.environment.values());
        names.extend(words.flat_map(|word| names_in(word)));
    }
    let mut readable = Vec::new();
    for path in names.into_iter().filter_map(find) {
        readable.extend(with_its_installation(&path));
    }
    for path in toolchain.more.iter().chain([&toolchain.runner]).filter(|path| path.exists()) {
        readable.extend(with_its_installation(path));
    }
    Needs { readable, variables: language.inherits.clone() }
}

/// The pieces of a command's word that may name a program or a path, as in `-I/my/headers`.
fn names_in(word: &str) -> impl Iterator<Item = &str> {
    let pieces = [word].into_iter().chain(word.split([' ', ':', '=', ';']));
    pieces.map(|piece| match piece.find('/') {
        Some(start) if piece.starts_with('-') => &piece[start..],
        _ => piece,
    })
}

/// A program on `PATH`, or a path that is whole or starts with `~` or `$NAME`.
fn find(name: &str) -> Option<PathBuf> {
    let (first, rest) = name.split_once('/').unwrap_or((name, ""));
    let path = match (first, first.strip_prefix('$')) {
        ("~", _) => env::home_dir()?.join(rest),
        (_, Some(variable)) => Path::new(&env::var_os(variable)?).join(rest),
        ("", _) => name.into(),
        _ => shell::find(name).into_iter().next()?,
    };
    // A lone `/` in a command is more likely a division, and `/tmp` is nobody's tool.
    Some(path).filter(|path| path.is_absolute() && path.exists() && path.iter().count() > 2)
}

/// The path, and the installation that it lies in or, as a link, leads to.
fn with_its_installation(path: &Path) -> Vec<PathBuf> {
    let mut readable = vec![path.to_path_buf()];
    for path in [path.to_path_buf()].into_iter().chain(path.canonicalize()) {
        let is_a_part =
            |folder: &&Path| ["bin", "lib", "shims"].iter().any(|it| folder.ends_with(it));
        let Some(part) = path.ancestors().find(is_a_part) else { continue };
        let top = part.with_file_name("");
        let is_personal =
            env::home_dir().is_some_and(|home| top == home || top == home.join(".local"));
        if is_personal {
            readable.push(top.join("lib"));
        } else if part.ends_with("shims") {
            // This is a version manager, and all its folder is tools.
            readable.push(top);
        } else {
            readable.extend(PARTS.split(' ').map(|name| top.join(name)));
        }
    }
    readable
}
