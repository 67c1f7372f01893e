//! The outline of a source in a language with braces: what it defines, and where it starts.

use crate::language::code::{self, Piece, is_in_a_name};
use crate::language::{Adapter, Language};

const TYPES: [&str; 5] = ["class", "enum", "interface", "record", "struct"];

/// What else a C# file can start with, after its imports, if it holds only types.
const DECLARATIONS: [&str; 9] =
    ["[", "abstract", "file", "internal", "namespace", "partial", "public", "sealed", "static"];

/// Whether a program can start here. In a language without a `main`, any file can.
pub fn starts(language: &Language, source: &str) -> bool {
    let words = tokens(source);
    let has = |form: &String| {
        let form: Vec<_> = form.split(' ').collect();
        words.windows(form.len()).any(|window| window == form)
    };
    let is_c_sharp = matches!(language.adapter, Adapter::CSharp | Adapter::Dotnet);
    language.starts.is_empty()
        || language.starts.iter().any(has)
        || (is_c_sharp && has_loose_statements(&words))
}

/// The types, and the functions outside any braces.
pub fn definitions(source: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut depth = 0_usize;
    let mut pending = None;
    for pair in tokens(source).windows(2) {
        match *pair {
            [keyword, name] if TYPES.contains(&keyword) && name.starts_with(is_in_a_name) => {
                pending = Some(name);
                found.extend((keyword == "record").then_some(name));
            }
            [name, "("] if depth == 0 && name.starts_with(is_in_a_name) => {
                pending = pending.or(Some(name));
            }
            ["{", _] => {
                found.extend(pending.take());
                depth += 1;
            }
            ["}", _] => depth = depth.saturating_sub(1),
            [";" | "=", _] => pending = None,
            _ => {}
        }
    }
    found
}

/// The name that `javac` wants for the file, if any, and the full name of the class with `main`.
pub fn java_names(source: &str) -> (Option<String>, String) {
    let words = tokens(source);
    let mut package = String::new();
    let mut public = None;
    let mut main = None;
    // For each open brace, the type that it belongs to, if any.
    let mut open = Vec::new();
    let mut declared = None;
    let mut is_public = false;
    for index in 0..words.len() {
        match words[index..] {
            ["package", ..] if open.is_empty() => {
                package =
                    words[index + 1..].iter().copied().take_while(|word| *word != ";").collect();
                package.push('.');
            }
            ["public", ..] if open.is_empty() => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..]
                if name.starts_with(is_in_a_name) =>
            {
                declared = Some(name);
                if is_public && public.is_none() {
                    public = declared;
                }
            }
            ["void", "main", "(", ..] => {
                let class = open.iter().flatten().copied().collect::<Vec<_>>().join("$");
                if main.is_none() || public == Some(&class) {
                    main = Some(class);
                }
            }
            ["{", ..] => open.push(declared.take()),
            ["}", ..] => drop(open.pop()),
            _ => {}
        }
    }
    let stem = public.map(String::from);
    let class = main.filter(|class| !class.is_empty()).or(stem.clone()).unwrap_or("Main".into());
    (stem, package + &class)
}

/// The names and marks of a C-like source, without its comments, directives and texts.
pub fn tokens(source: &str) -> Vec<&str> {
    let pieces = code::pieces(source, &["//", "#"]).into_iter();
    let code = pieces.filter_map(|it| if let Piece::Code(text) = it { Some(text) } else { None });
    code.filter(|text| !text.trim().is_empty()).collect()
}

fn has_loose_statements(words: &[&str]) -> bool {
    let mut statements = words.split(|word| *word == ";");
    let first =
        statements.find(|it| !matches!(it, ["using" | "global", ..])).and_then(|it| it.first());
    first.is_some_and(|word| !TYPES.contains(word) && !DECLARATIONS.contains(word))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn java_starts_at_the_class_with_main() {
        for (source, stem, class) in [
            (
                "package a.b; public final class P01 { static void main(String[] a) {} }",
                "P01",
                "a.b.P01",
            ),
            (
                "// public class No\nclass Help {} class Go { void main() { f(\"class X {\\\"\", '{'); } }",
                "Main",
                "Go",
            ),
            (
                "public class Out { int[] a = {1}; static class In { void main() {} } }",
                "Out",
                "Out$In",
            ),
            (
                "class A { public class B {} void main() {} } public class C { void main() {} }",
                "C",
                "C",
            ),
            ("void main() {}", "Main", "Main"),
        ] {
            let (public, start) = java_names(source);
            assert_eq!([public.unwrap_or("Main".into()), start], [stem, class], "{source}");
        }
    }

    #[test]
    fn a_declaration_is_no_definition() {
        let source = "int a(int); struct B; struct C { int d() {} }; int e(int (*f)()) { g(); }";
        assert_eq!(definitions(source), ["C", "e"]);
    }

    proptest! {
        #[test]
        fn any_text_has_an_outline(source in r#"(using |package |class |public |main|[é;{}()?!"'\\/*# \n])*"#) {
            prop_assert!(java_names(&source).0.unwrap_or_default().chars().all(is_in_a_name));
            prop_assert!(definitions(&source).iter().all(|name| source.contains(name)));
        }
    }
}
