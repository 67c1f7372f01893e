//! Attempts as they are handed in, run as their own tools would run them.

use crate::support::{Ran, Scratch, can_judge};

const MAIN: &str = "mod helper; fn main() { println!(\"{}\", helper::N) }";
const HELPER: &str = "pub const N: u8 = 7;";

/// A workspace with the problem `seven`, whose one case gives `1` and wants `7`.
fn seven(files: &[(&str, &str)]) -> Scratch {
    let workspace = Scratch::own(&[]);
    let problem = [
        ("README.md", "Print 7."),
        ("a.in", "1\n"),
        ("a.out", "7\n"),
        ("problem.toml", "inputs = ['1\\n']\nsolution = 'ours.rs'"),
        ("ours.rs", "fn main() { println!(\"7\") }"),
    ];
    for (name, text) in problem {
        workspace.write(format!("mine/problems/seven/{name}"), text);
    }
    for (name, text) in files {
        workspace.write(name, text);
    }
    workspace
}

#[test]
fn a_file_a_project_and_a_zip_get_one_verdict_from_every_command() {
    for (helper, code, mark) in [(HELPER, 0, "100"), ("pub const N: u8 = 8;", 1, "0")] {
        let workspace = seven(&[
            ("class/file/go.rs", MAIN),
            ("class/file/helper.rs", helper),
            ("class/project/my app/Cargo.toml", "[package]\nname = 'my-app'\nedition = '2024'"),
            (
                "class/project/my app/src/main.rs",
                "fn main() { if let n = my_app::N && n > 0 { println!(\"{n}\") } }",
            ),
            ("class/project/my app/src/lib.rs", helper),
            ("class/project/my app/target/build.rs", "fn main() {}"),
        ]);
        workspace.zip(
            "class/zip/work.zip",
            &[("a/main.rs", MAIN), ("a/helper.rs", helper), ("__MACOSX/a/main.rs", "fn main() {}")],
        );
        for attempt in ["class/file/go.rs", "class/project", "class/zip/work.zip"] {
            for task in ["check", "stress", "practice"] {
                workspace.xtask(&format!("{task} seven {attempt}")).exits(code);
            }
        }
        workspace.xtask("mark class --problem seven -o out").exits(0);
        assert_eq!(
            workspace.marks()[1..],
            ["file", "project", "zip"].map(|pupil| format!("{pupil},{mark},{mark}"))
        );
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn each_language_finds_its_helpers_and_is_not_rewritten() {
    let notebook = r#"{"cells": [{"cell_type": "code", "source": ["n = 7"]}, {"cell_type": "code", "source": ["print(n)"]}]}"#;
    let projects: [(&str, &[(&str, &str)]); 8] = [
        (
            "py",
            &[
                (
                    "go.py",
                    "from tools.h import n\nopen('code', 'w').write(open('n.txt').read())\nprint(n)\nexit(code=0)",
                ),
                ("tools/h.py", "n = 7"),
                ("n.txt", ""),
            ],
        ),
        ("py", &[("go.ipynb", notebook)]),
        (
            "c",
            &[
                (
                    "go.c",
                    "#include <stdio.h>\n#include \"h.h\"\nint main() { printf(\"%d\", n()); }",
                ),
                ("h.h", "int n();"),
                ("h.c", "int n() { return 7; }"),
            ],
        ),
        (
            "java",
            &[
                (
                    "Go.java",
                    "package a; public class Go { public static void main(String[] a) { System.out.println(H.N); } }",
                ),
                ("H.java", "package a; class H { static int N = 7; }"),
            ],
        ),
        (
            "cs",
            &[
                ("go.cs", "int[] all = [H.N];\nConsole.WriteLine(all[0]);\nConsole.ReadKey();"),
                ("H.cs", "static class H { public const int N = 7; }"),
            ],
        ),
        (
            "js",
            &[
                ("go.js", "require('fs').readFile(0, () => console.log(require('./h').n));"),
                ("h.js", "exports.n = 7;"),
            ],
        ),
        (
            "js",
            &[(
                "go.js",
                "const table = new Map();\ntable.set('1', 7);\nlet calls = 0;\nfunction solve([key]) { return table.get(key) + calls++; }\nconsole.log(solve(['1']));",
            )],
        ),
        (
            "js",
            &[
                ("go.mjs", "import { n } from './h.mjs';\nconsole.log(n);"),
                ("h.mjs", "export const n = 7;"),
            ],
        ),
    ];
    let workspace = seven(&[]);
    let usable: Vec<_> =
        projects.iter().enumerate().filter(|(_, (extension, _))| can_judge(extension)).collect();
    for (number, (_, files)) in &usable {
        files
            .iter()
            .for_each(|(name, text)| workspace.write(format!("class/{number}/{name}"), text));
        workspace.xtask(&format!("check seven class/{number}/{}", files[0].0)).exits(0);
    }
    if !usable.is_empty() {
        workspace.xtask("mark class --problem seven -o out").exits(0);
        assert_eq!(
            workspace.marks()[1..],
            usable.iter().map(|(number, _)| format!("{number},100,100")).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_file_in_another_encoding_is_read_as_its_own_tools_read_it() {
    let workspace = seven(&[]);
    workspace.write("a.py", b"# coding: cp1252\nr\xe9sultat = 7\nprint(r\xe9sultat)");
    workspace.write("class/al/seven.rs", b"// caf\xe9\nfn main() { println!(\"7\") }");
    if can_judge("py") {
        workspace.xtask("check seven a.py").exits(0);
    }
    workspace.xtask("check class/al/seven.rs").exits(1).prints("CE  seven");
    workspace.xtask("mark class -o out").exits(0);
    assert_eq!(workspace.marks()[1], "al,0,0");
}

#[test]
fn no_verdict_depends_on_the_locale_or_on_what_an_earlier_run_left() {
    let source = r#"fn main() {
        assert!(std::env::var("LC_ALL").unwrap() == "C.UTF-8" && std::fs::File::create_new("left").is_ok());
        println!("7") }"#;
    let workspace = seven(&[
        ("a.rs", source),
        ("mine/problems/seven/b.in", ""),
        ("mine/problems/seven/b.out", "7"),
    ]);
    Ran::of(workspace.command("check seven a.rs --jobs 1").env("LC_ALL", "de_DE.UTF-8")).exits(0);
    assert!(!workspace.path("left").exists());
}

#[test]
fn what_cannot_be_told_is_not_judged_in_every_format() {
    let workspace = seven(&[
        ("two/a.rs", "fn main() {}"),
        ("two/b.rs", "fn main() { }"),
        ("bad.zip", "PK"),
        ("a.py", "import no_such_module"),
    ]);
    workspace
        .xtask("check seven two")
        .refuses("not judged: more than one file could start it")
        .warns("a.rs and two");
    workspace.xtask("stress seven bad.zip").refuses("not judged: bad.zip: it is damaged");
    workspace.xtask("practice seven bad.zip").refuses("not judged: bad.zip: it is damaged");
    let json = workspace.xtask("check seven bad.zip --format json").exits(2).json();
    let entry = &json["not_judged"][0];
    assert!(
        entry["problem"] == "seven"
            && entry["case"].is_null()
            && entry["reason"].is_string()
            && json["failed"] == 0
    );
    workspace
        .xtask("check seven bad.zip --format junit")
        .exits(2)
        .prints("<error message=\"bad.zip")
        .prints("errors=\"1\"");
    if can_judge("py") {
        assert_eq!(
            workspace.xtask("check seven a.py --format json").exits(2).json()["not_judged"][0]["case"],
            "a"
        );
    }
}

#[test]
fn zips_may_lie_three_deep_and_no_deeper() {
    let workspace = seven(&[]);
    let mut contents = ("seven.rs".to_string(), b"fn main() { println!(\"7\") }".to_vec());
    for code in [0, 0, 0, 2] {
        contents = ("inner.zip".into(), files::archive::pack(&[contents]).unwrap());
        workspace.write("work.zip", &contents.1);
        workspace.xtask("check seven work.zip").exits(code);
    }
}

#[test]
fn a_slip_in_a_language_is_never_the_learners_failure() {
    let workspace = seven(&[("class/al/seven.rs", "fn main() { println!(\"7\") }")]);
    for (keys, cause) in [
        ("compile = ['rustc', '{sorce}']", "has \"{sorce}\", but the placeholders are"),
        ("compile = ['rustc', '--no-such-flag']", "`rustc` does not work here"),
        ("run = ['rustc', '--no-such-flag']", "`rustc` does not work here"),
        ("locate = ['rustc', '--no-such-flag']", "does not work here"),
    ] {
        workspace.write("mine/languages.toml", format!("[rust]\n{keys}"));
        workspace.xtask("check class/al/seven.rs").refuses(cause);
        workspace.xtask("mark class -o out").exits(2);
        assert_eq!(workspace.marks()[1], "al,?,?");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_locate_that_hangs_is_given_up() {
    let workspace = seven(&[
        ("a.rs", "fn main() {}"),
        ("mine/languages.toml", "[rust]\nlocate = ['sleep', '300']"),
    ]);
    workspace.xtask("check seven a.rs").refuses("ran for more than 10 s");
}

#[test]
fn mono_runs_old_c_sharp_and_does_not_judge_new() {
    let old = "class P { static void Main() { int n = 7; System.Console.WriteLine(n); } }";
    let workspace = seven(&[
        ("old.cs", old),
        ("new.cs", "Console.WriteLine(7);"),
        ("bad.cs", &old.replace("= 7", "= \"7\"")),
    ]);
    workspace.write("mine/languages.toml", "[dotnet]\nlocate = ['no-such-dotnet']");
    if can_judge("mono") {
        workspace.xtask("check seven old.cs").exits(0);
        workspace.xtask("check seven new.cs").refuses("install the .NET SDK");
        workspace.xtask("check seven bad.cs").exits(1).prints("CE ");
    }
}

#[cfg(unix)]
#[test]
fn a_stub_for_python_is_passed_by() {
    use std::os::unix::fs::PermissionsExt;
    if can_judge("py") {
        let workspace = seven(&[("a.py", "print(7)"), ("bin/python3", "#!/bin/sh\nexit 49")]);
        std::fs::set_permissions(workspace.path("bin/python3"), PermissionsExt::from_mode(0o755))
            .unwrap();
        let real = Ran::of(
            std::process::Command::new("python3").args(["-c", "import sys; print(sys.executable)"]),
        )
        .stdout;
        let check =
            || Ran::of(workspace.command("check seven a.py").env("PATH", workspace.path("bin")));
        check().refuses("install Python 3");
        std::os::unix::fs::symlink(real.trim(), workspace.path("bin/python")).unwrap();
        check().exits(0);
    }
}

#[cfg(unix)]
#[test]
fn a_save_during_a_build_or_a_run_changes_no_verdict() {
    // The compiler saves the helper anew once it has read it, and the program checks again.
    let language = "[shell]\nextensions = ['sh']\nrun = ['sh', '{source}']\n\
        compile = ['sh', '-c', 'echo n=7 > \"$0/helper.sh\"', '{folder}']";
    let source = "load() { . \"$(dirname \"$0\")/$1\"; }\n[ -z \"$AGAIN\" ] || { echo '#' >> \"$HOME/a.sh\"; cd \"$HOME\"; AGAIN= \"$AGAIN\" check seven a.sh >&2; }\nload 'helper.sh'; echo $n";
    let workspace =
        seven(&[("mine/languages.toml", language), ("a.sh", source), ("helper.sh", "n=8")]);
    workspace.xtask("check seven a.sh").exits(1).prints("+ 8");
    workspace.xtask("check seven a.sh").exits(0);
    let mut check = workspace.command("check seven a.sh");
    Ran::of(check.env("AGAIN", env!("CARGO_BIN_EXE_judge-cli")).env("HOME", workspace.path("")))
        .exits(0);
    assert!(workspace.read("a.sh").ends_with("#\n"));
}

#[test]
fn checks_of_one_new_file_can_run_at_once() {
    let source = format!("// {:?}\nfn main() {{ println!(\"7\") }}", std::time::SystemTime::now());
    let workspace = seven(&[("a.rs", &source)]);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| workspace.xtask("check seven a.rs").exits(0));
        }
    });
}
