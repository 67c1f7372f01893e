//! An attempt is a set of files, one of which starts the program.
//!
//! It is read once, so a file that is saved meanwhile changes no verdict.

mod helpers;
pub mod listing;
pub mod outline;
mod transcribe;

use std::hash::{Hash, Hasher};
use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail, ensure};
use files::archive;

use crate::language::Languages;
use listing::Listing;

#[derive(Clone)]
pub struct Attempt {
    /// The first starts the program.
    pub files: Vec<Source>,
    /// Where that one is, if it is the user's own and lies in no zip.
    pub origin: Option<PathBuf>,
    /// Why a failure might come from the way we read the attempt.
    pub caveat: Option<Caveat>,
}

#[derive(Clone)]
pub struct Source {
    /// Below the folder that holds all of the attempt's files.
    pub path: PathBuf,
    /// As the user knows it.
    pub shown: PathBuf,
    pub bytes: Vec<u8>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The compiler is given its name.
    Linked,
    /// Another source imports or includes it.
    Imported,
    /// The program may open it.
    Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// It was typed into a web page or a text file, so its language is known only by
    /// its looks and its indentation may have been lost.
    Pasted,
    /// It is a notebook that shows a value without printing it.
    Displayed,
}

impl Attempt {
    /// A source file with its helpers, a notebook, a project's folder or a zip. Of
    /// several programs there, it takes the one whose name `is_meant`, and no starter.
    pub fn read(
        path: &Path,
        languages: &Languages,
        is_meant: &dyn Fn(&Path) -> bool,
        is_a_starter: &dyn Fn(&Self) -> bool,
    ) -> Result<Self> {
        if !path.is_dir() && !archive::is_zip(path) {
            let (mut listing, start) = Listing::around(path, languages)?;
            let origin = Some(path::absolute(path)?);
            return Ok(Self { origin, ..listing.attempt(&start)? });
        }
        let mut listing = Listing::new(languages, None);
        listing.add(path, &path.components().collect::<PathBuf>());
        let mut programs = listing.programs();
        if !programs.iter().all(is_a_starter) {
            programs.retain(|it| !is_a_starter(it));
        }
        if programs.iter().any(|it| is_meant(it.name())) {
            programs.retain(|it| is_meant(it.name()));
        }
        match (&programs[..], listing.refused.first()) {
            ([_], None) => Ok(programs.remove(0)),
            ([_], Some(_)) if is_meant(programs[0].name()) => Ok(programs.remove(0)),
            ([] | [_], Some((name, why))) => bail!("{}: {why}", name.display()),
            ([], None) => {
                bail!("{} holds no source file in a language that we know", path.display())
            }
            _ => bail!("{}; name the one that is meant", Self::rivalry(&programs)),
        }
    }

    /// One file that is in no folder.
    pub fn of_text(name: &str, text: &str) -> Self {
        let source = Source {
            path: name.into(),
            shown: name.into(),
            bytes: text.into(),
            role: Role::Linked,
        };
        Self { files: vec![source], origin: None, caveat: None }
    }

    /// Says which programs there are to choose from.
    pub fn rivalry<'a>(programs: impl IntoIterator<Item = &'a Self>) -> String {
        let names: Vec<_> =
            programs.into_iter().map(|it| it.name().display().to_string()).collect();
        format!("more than one file could start it: {}", names.join(" and "))
    }

    /// That of the file that starts it, as the user knows it.
    pub fn name(&self) -> &Path {
        &self.files[0].shown
    }

    pub fn extension(&self) -> String {
        files::extension(&self.files[0].path)
    }

    /// All its code.
    pub fn text(&self) -> String {
        let code = self.files.iter().filter(|file| file.role != Role::Data);
        code.map(|file| files::text(&file.bytes)).collect::<Vec<_>>().join("\n")
    }

    fn require_text(&self) -> Result<()> {
        for Source { shown, bytes, .. } in self.files.iter().filter(|it| it.role != Role::Data) {
            ensure!(
                !bytes.contains(&0),
                "{} is not UTF-8 text. If it is saved as UTF-16 (\"Unicode\"), save it as UTF-8",
                shown.display()
            );
        }
        Ok(())
    }
}

/// By what is in the files, and not by where they are.
impl Hash for Source {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.path, &self.bytes, self.role).hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The files of the attempt at `path`, in a folder of these.
    fn read(tree: &[(&str, &str)], path: &str) -> Result<Vec<String>, String> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in tree {
            files::create(&folder.path().join(name), text).unwrap();
        }
        let is_meant = |name: &Path| files::name(name).starts_with("meant.");
        let attempt = Attempt::read(
            &folder.path().join(path),
            &Languages::merged("").unwrap(),
            &is_meant,
            &|_| false,
        );
        let names = |it: Attempt| {
            it.files.iter().map(|it| it.path.to_str().unwrap().replace('\\', "/")).collect()
        };
        attempt.map(names).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn a_file_brings_what_it_uses_and_nothing_else() {
        let tree = [
            ("a/go.py", "from pkg.tools import f\nopen('data.txt')\nother = 1"),
            ("a/pkg/__init__.py", ""),
            ("a/pkg/tools.py", "import deep"),
            ("a/deep.py", ""),
            ("a/data.txt", ""),
            ("a/other.py", "print(1)"),
            ("a/go.c", "#include \"../up.h\"\nint main() { return twice(1); }"),
            ("up.h", "int twice(int);"),
            ("a/maths.c", "int twice(int n) { return 2 * n; }"),
            ("a/rival.c", "int twice(int n) {} int main() {}"),
            ("a/unused.c", "int thrice(int n) { broken"),
            ("a/Go.java", "class Main { void main() { Help.go(); } }"),
            ("a/Main.java", "class Main { void main() {} }"),
            ("a/x.java", "class Help {}"),
        ];
        let python = ["go.py", "data.txt", "pkg/__init__.py", "pkg/tools.py", "deep.py"];
        assert_eq!(read(&tree, "a/go.py").unwrap(), python);
        assert_eq!(read(&tree, "a/go.c").unwrap(), ["a/go.c", "up.h", "a/maths.c"]);
        assert_eq!(read(&tree, "a/Go.java").unwrap(), ["Go.java", "x.java"]);
    }

    #[test]
    fn a_project_starts_at_its_one_program() {
        let tree = [
            ("py/main.py", "import helper"),
            ("py/helper.py", "x = 1"),
            ("py/test_helper.py", "import helper"),
            ("py/blank.py", "\n"),
            ("py/.venv/lib/a.py", "print(1)"),
            ("py/__MACOSX/main.py", "print(1)"),
            ("cs/App/Program.cs", "using System;\nConsole.WriteLine(Tools.N);"),
            ("cs/App/Lib/T.cs", "namespace A; public class Tools { }"),
            ("cs/App/obj/Debug/x.cs", "class X { static void Main() {} }"),
            ("two/a.py", "print(1)"),
            ("two/b.js", "f()"),
            ("named/a.py", "print(1)"),
            ("named/meant.py.txt", "print(2)"),
        ];
        assert_eq!(read(&tree, "py").unwrap(), ["main.py", "helper.py"]);
        assert_eq!(read(&tree, "cs").unwrap(), ["Program.cs", "Lib/T.cs"]);
        assert_eq!(read(&tree, "named").unwrap(), ["meant.py"]);
        let error = read(&tree, "two").unwrap_err();
        assert!(error.contains("a.py and ") && error.contains("b.js; name the one"), "{error}");
    }

    #[test]
    fn a_file_is_no_test_by_its_name_alone() {
        let tree = [
            ("alone/test_1.py", "print(1)"),
            ("driver/ShopTest.java", "class ShopTest { void main() { new Shop(); } }"),
            ("driver/Shop.java", "class Shop {}"),
            ("unit/ShopTest.java", "class ShopTest { @Test void adds() { new Shop(); } }"),
            ("unit/Shop.java", "class Shop { void main() {} }"),
        ];
        assert_eq!(read(&tree, "alone").unwrap(), ["test_1.py"]);
        assert_eq!(read(&tree, "driver").unwrap(), ["ShopTest.java", "Shop.java"]);
        assert_eq!(read(&tree, "unit").unwrap(), ["Shop.java"]);
    }

    #[test]
    fn what_cannot_be_read_is_an_error() {
        let huge = " ".repeat(2 << 20);
        let tree = [("wide.py", "p\0r\0"), ("huge.py", &huge), ("a.zip", "no"), ("a.ipynb", "{")];
        for (name, fault) in [
            ("wide.py", "UTF-16"),
            ("huge.py", "over 1 MiB"),
            ("a.zip", "damaged"),
            ("a.ipynb", "notebook"),
        ] {
            assert!(read(&tree, name).unwrap_err().contains(fault), "{name}");
        }
    }
}
