//! What a shell would do: quoting a word, and finding a program.

use std::env;
use std::path::PathBuf;

/// The word as this system's usual shell needs it typed.
pub fn quote(word: &str) -> String {
    if cfg!(windows) {
        quote_for_powershell(word)
    } else {
        shlex::try_quote(word).expect("arguments and file names hold no NUL").into_owned()
    }
}

/// A program's name or path as the first word of a line.
pub fn quote_program(path: &str) -> String {
    let quoted = quote(path);
    // PowerShell takes a quoted word at the start of a line for a string.
    if cfg!(windows) && quoted != path { format!("& {quoted}") } else { quoted }
}

/// Each program of this name on `PATH`, in order, or the path itself if it is one.
pub fn find(program: &str) -> Vec<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ".bat", ""] } else { &[""] };
    let folders = env::var_os("PATH").unwrap_or_default();
    let in_folder = |folder: PathBuf| {
        let mut paths = endings.iter().map(|ending| folder.join(format!("{program}{ending}")));
        // An alias that the Microsoft Store installs is a link that cannot be followed.
        paths.find(|path| {
            path.is_file()
                || (cfg!(windows) && path.symlink_metadata().is_ok_and(|it| !it.is_dir()))
        })
    };
    env::split_paths(&folders)
        .filter_map(in_folder)
        .filter_map(|path| std::path::absolute(path).ok())
        .collect()
}

fn quote_for_powershell(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || r"-_./\:".contains(symbol);
    // PowerShell would split `-Dkey.name` at the dot.
    let is_split = word.starts_with('-') && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_plain) && !is_split {
        return word.to_string();
    }
    let mut quoted = String::from("'");
    for symbol in word.chars() {
        // It takes curly quotes for straight ones.
        let times = if "'‘’‚‛".contains(symbol) { 2 } else { 1 };
        quoted.extend(std::iter::repeat_n(symbol, times));
    }
    quoted + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_keeps_backslashes_and_doubles_quotes() {
        let words = [r"C:\me\mine.py", "--case", "it's $x", "", "-Da.b", "l’a"];
        let quoted = [r"C:\me\mine.py", "--case", "'it''s $x'", "''", "'-Da.b'", "'l’’a'"];
        assert_eq!(words.map(quote_for_powershell), quoted);
    }
}
