//! Tells from a file's path which case it belongs to, in the layouts that judges use.

/// A file's job in its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    /// `.out`
    Output,
    /// `.ans`
    Answer,
    Error,
    Arguments,
    Hint,
    Interaction,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Part of the named case, in our own layout.
    Ours(String, Role),
    /// The same in another judge's, where the name might be chance.
    Foreign(String, Role),
    /// It looks like test data, but is in no known layout.
    Suspect,
    Unrelated,
}

pub const EXTENSIONS: [(&str, Role); 7] = [
    ("interaction", Role::Interaction),
    ("in", Role::Input),
    ("out", Role::Output),
    ("ans", Role::Answer),
    ("err", Role::Error),
    ("args", Role::Arguments),
    ("hint", Role::Hint),
];

/// Each comes before any that it starts with.
const WORDS: [(&str, Role); 6] = [
    ("inputs", Role::Input),
    ("input", Role::Input),
    ("in", Role::Input),
    ("outputs", Role::Output),
    ("output", Role::Output),
    ("out", Role::Output),
];

const SUSPECT_WORDS: [&str; 10] =
    ["a", "ans", "answer", "dat", "exp", "expected", "inp", "ok", "sol", "zip"];

/// `path` starts below the folder of cases, and has `/` between its parts.
pub fn meaning(path: &str) -> Meaning {
    let (stem, extension) = split_extension(path);
    let (folder, file) = stem.rsplit_once('/').map_or(("", stem), |(folder, file)| (folder, file));
    let extension = extension.to_ascii_lowercase();
    if let Some(role) = lookup(&EXTENSIONS, &extension) {
        return Meaning::Ours(stem.to_string(), role);
    }
    let (grandparent, parent) = folder.rsplit_once('/').unwrap_or(("", folder));
    let foreign = |folder: &str, name: &str, role| {
        let name = name.trim_start_matches(['-', '_', '.']);
        let name = if name.is_empty() { "case" } else { name };
        Meaning::Foreign(format!("{folder}/{name}").trim_start_matches('/').to_string(), role)
    };
    let is_number = !file.is_empty() && file.bytes().all(|byte| byte.is_ascii_digit());
    let (inner_stem, inner_extension) = split_extension(file);
    let in_folder = lookup(&WORDS, parent);
    match (extension.as_str(), lookup(&EXTENSIONS, inner_extension), in_folder, prefixed(file)) {
        // SoftUni: test.001.in.txt
        ("txt", Some(role), _, _) => foreign(folder, inner_stem, role),
        // HackerRank: input/input00.txt. Others: in/1.txt
        ("txt" | "", _, Some(role), numbered) => {
            foreign(grandparent, numbered.map_or(file, |(_, number)| number), role)
        }
        ("txt", _, None, Some((role, number))) => foreign(folder, number, role),
        // Polygon: 01 and 01.a
        ("", ..) if is_number => foreign(folder, file, Role::Input),
        ("a", ..) if is_number => foreign(folder, file, Role::Answer),
        ("txt", ..) if is_number => Meaning::Suspect,
        _ if is_suspect(file, &extension) => Meaning::Suspect,
        _ => Meaning::Unrelated,
    }
}

fn is_suspect(stem: &str, extension: &str) -> bool {
    let is_telling = |word: &str| lookup(&WORDS, word).is_some() || SUSPECT_WORDS.contains(&word);
    let could_be_data = extension == "txt" || extension.bytes().all(|byte| byte.is_ascii_digit());
    let stem = stem.to_ascii_lowercase();
    let mut words = stem.split(|symbol: char| !symbol.is_alphabetic());
    is_telling(extension) || (could_be_data && words.any(|word| word != "a" && is_telling(word)))
}

/// `input07` is the input of case `07`.
fn prefixed(stem: &str) -> Option<(Role, &str)> {
    WORDS.iter().find_map(|&(word, role)| {
        let (start, rest) = stem.split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word) && !rest.contains(char::is_alphabetic))
            .then_some((role, rest))
    })
}

fn split_extension(path: &str) -> (&str, &str) {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).unwrap_or((path, ""))
}

fn lookup(table: &[(&str, Role)], word: &str) -> Option<Role> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, role)| role)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_judges_files_pair_up() {
        for (input, output, case) in [
            ("t/test.001.in.txt", "t/test.001.OUT.txt", "t/test.001"),
            ("input/input00.txt", "output/output00.txt", "00"),
            ("a.b/in/first.txt", "a.b/out/first.txt", "a.b/first"),
            ("input_1.txt", "output_1.txt", "1"),
            ("input.txt", "output.txt", "case"),
        ] {
            assert_eq!(meaning(input), Meaning::Foreign(case.into(), Role::Input));
            assert_eq!(meaning(output), Meaning::Foreign(case.into(), Role::Output));
        }
        assert_eq!(meaning("v1.0/01"), Meaning::Foreign("v1.0/01".into(), Role::Input));
        assert_eq!(meaning("01.a"), Meaning::Foreign("01".into(), Role::Answer));
        assert_eq!(meaning("in/j1.01.in"), Meaning::Ours("in/j1.01".into(), Role::Input));
    }

    #[test]
    fn what_only_looks_like_data_is_suspect() {
        for path in
            ["1.txt", "a.input", "a.expected", "j1.in.1", "case1_in.txt", "tests.zip", "x.a"]
        {
            assert_eq!(meaning(path), Meaning::Suspect, "{path}");
        }
        for path in ["README.md", "index.txt", "a.txt", "read-input.py", "Makefile", "1.desc"] {
            assert_eq!(meaning(path), Meaning::Unrelated, "{path}");
        }
    }
}
