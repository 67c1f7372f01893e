//! Fits a file as a learner saves it to what its compiler expects. Line numbers stay.

use serde::Deserialize;

/// What a new .NET project imports without saying so.
const IMPLICIT_USINGS: &str = "using System; using System.Collections.Generic; using System.IO; using System.Linq; using System.Threading; using System.Threading.Tasks; ";

#[derive(Clone, Copy, Default, Deserialize, Hash)]
#[serde(rename_all = "lowercase")]
pub enum Adapter {
    #[default]
    None,
    Java,
    CSharp,
    JavaScript,
}

#[derive(Hash)]
pub struct Fitted {
    /// What the file must be called, without its extension.
    pub stem: String,
    pub text: String,
    /// The Java class to start.
    pub class: String,
    /// A file that must lie beside it: the name and the text.
    pub companion: Option<(&'static str, &'static str)>,
}

impl Adapter {
    pub fn fit(self, source: &str) -> Fitted {
        let same = Fitted {
            stem: "main".into(),
            text: source.into(),
            class: "main".into(),
            companion: None,
        };
        match self {
            Self::None => same,
            Self::Java => {
                let (stem, class) = java_names(source);
                Fitted { stem, class, ..same }
            }
            Self::CSharp => Fitted { text: for_mono(source), ..same },
            Self::JavaScript => {
                Fitted { companion: Some(("fit.cjs", include_str!("fit.cjs"))), ..same }
            }
        }
    }
}

/// The name that `javac` wants for the file, and the full name of the class with `main`.
fn java_names(source: &str) -> (String, String) {
    let words: Vec<_> = tokens(source).into_iter().map(|(_, word)| word).collect();
    let (mut package, mut public, mut main) = (String::new(), None, None);
    // For each open brace, the type that it belongs to, if any.
    let (mut open, mut declared, mut is_public) = (Vec::new(), None, false);
    for index in 0..words.len() {
        match words[index..] {
            ["package", ..] if open.is_empty() => {
                package =
                    words[index + 1..].iter().copied().take_while(|word| *word != ";").collect();
                package.push('.');
            }
            ["public", ..] if open.is_empty() => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..]
                if name.starts_with(is_in_name) =>
            {
                declared = Some(name);
                public = public.or(declared.filter(|_| is_public));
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
    let stem = public.unwrap_or("Main").to_string();
    let class = main.filter(|class| !class.is_empty()).unwrap_or(stem.clone());
    (stem, package + &class)
}

/// Undoes what .NET's templates add and Mono does not know: implicit imports, a
/// namespace without braces, statements outside any class, and marks about null.
fn for_mono(source: &str) -> String {
    let tokens = tokens(source);
    let words: Vec<_> = tokens.iter().map(|&(_, word)| word).collect();
    let mut body = 0;
    while words.get(body) == Some(&"using") && !matches!(words.get(body + 1), Some(&("(" | "var")))
    {
        body +=
            words[body..].iter().position(|word| *word == ";").map_or(words.len(), |end| end + 1);
    }

    // Each replaces this many bytes at an offset.
    let mut edits = Vec::new();
    let mut ending = "";
    if !words.contains(&"Main") && body < words.len() {
        let is_a_type = |word: &&str| {
            ["class", "struct", "enum", "interface", "public", "internal"].contains(word)
        };
        edits.push((tokens[body].0, 0, "class TopLevel { static void Main(string[] args) { "));
        match words.iter().position(is_a_type) {
            Some(first) => edits.push((tokens[first].0, 0, "} } ")),
            None => ending = "\n} }",
        }
    } else if words.get(body) == Some(&"namespace")
        && let Some(&(offset, ";")) =
            tokens[body..].iter().find(|(_, word)| ["{", ";"].contains(word))
    {
        edits.push((offset, 1, "{"));
        ending = "\n}";
    }
    for (index, pair) in words.windows(3).enumerate() {
        if let ["string", "?", _] | [")", "!", ";" | ")" | "." | ","] = pair {
            edits.push((tokens[index + 1].0, 1, " "));
        }
    }

    let mut text = source.to_string();
    edits.sort_by_key(|&(offset, ..)| offset);
    for (offset, length, new) in edits.into_iter().rev() {
        text.replace_range(offset..offset + length, new);
    }
    // A directive must start its line, so then the imports need one of their own.
    let line_break = if text.trim_start().starts_with('#') { "\n#line 1\n" } else { "" };
    format!("{IMPLICIT_USINGS}{line_break}{text}{ending}")
}

/// The names and marks of a C-like source, each with its offset. Comments,
/// directives, strings and characters are left out.
fn tokens(source: &str) -> Vec<(usize, &str)> {
    let mut found = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let until = |start: usize, end: &str| {
            rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len())
        };
        let length = if rest.starts_with("//") || first == '#' {
            until(0, "\n")
        } else if rest.starts_with("/*") {
            until(2, "*/")
        } else if rest.starts_with("\"\"\"") {
            until(3, "\"\"\"")
        } else if first == '"' || first == '\'' {
            let mut is_escaped = false;
            let closes = |symbol: char| {
                let closes = symbol == '\n' || (symbol == first && !is_escaped);
                is_escaped = symbol == '\\' && !is_escaped;
                closes
            };
            rest[1..].find(closes).map_or(rest.len(), |at| at + 2)
        } else {
            let name = rest.find(|symbol| !is_in_name(symbol)).unwrap_or(rest.len());
            let length = name.max(first.len_utf8());
            found.push((source.len() - rest.len(), &rest[..length]));
            length
        };
        rest = rest[length..].trim_start();
    }
    found
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_' || symbol == '$'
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
            assert_eq!(java_names(source), (stem.into(), class.into()), "{source}");
        }
    }

    #[test]
    fn new_c_sharp_becomes_old() {
        let fitted = |source| for_mono(source).replace(IMPLICIT_USINGS, "");
        assert_eq!(
            fitted("namespace A.B;\nclass P { void Main() {} }"),
            "namespace A.B{\nclass P { void Main() {} }\n}"
        );
        assert_eq!(
            fitted("using A;\nstring? s = Read()!; // x"),
            "using A;\nclass TopLevel { static void Main(string[] args) { string  s = Read() ; // x\n} }"
        );
        let old = "namespace A { class P { void Main() { if (F()!= 1) G(); } } }";
        assert_eq!(fitted(old), old);
    }

    proptest! {
        #[test]
        fn any_text_can_be_fitted(source in r#"(using |namespace |class |public |string|[é;{}()?!"'\\/*# \n])*"#) {
            prop_assert!(java_names(&source).0.chars().all(is_in_name));
            prop_assert!(for_mono(&source).starts_with(IMPLICIT_USINGS));
        }
    }
}
