//! Other judges' problems: Kattis packages, interactors and testlib.

use crate::support::{Ran, Scratch, can_judge};

/// Prints its arguments and the file `extra`, if it has any, and then its input.
const ECHO: &str = r#"fn main() {
    std::env::args().skip(1).chain(std::fs::read_to_string("extra")).for_each(|word| print!("{word} "));
    std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }"#;

/// Accepts an output that holds each of its arguments, and `ok`.
const VALIDATOR: &str = r#"fn main() {
    let output = std::io::read_to_string(std::io::stdin()).unwrap();
    let has_all = std::env::args().skip(4).chain(["ok".into()]).all(|word| output.contains(&word));
    std::process::exit(if has_all { 42 } else { 43 }) }"#;

/// Says its input, and wants that number plus one. The input `0` breaks it, `8` makes it
/// work for a second first, and `9` hangs it.
const INTERACTOR: &str = r#"fn main() {
    let number: u8 = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap().trim().parse().unwrap();
    assert!(number > 0);
    let start = std::time::Instant::now();
    while number == 8 && start.elapsed().as_secs() < 1 {}
    println!("{number}");
    while number == 9 { std::thread::park() }
    let mut reply = String::new();
    std::io::stdin().read_line(&mut reply).unwrap();
    std::process::exit(if reply.trim().parse() == Ok(number + 1) { 42 } else { 43 }) }"#;

const NEW: &str = "problem_format_version: 2025-09\n";

/// The solution prints `printed`, where `answer` is expected.
fn check(yaml: &str, files: &[(&str, &str)], [printed, answer]: [&str; 2], options: &str) -> Ran {
    let folder = Scratch::with(&[
        ("a.rs", ECHO),
        ("p/problem.yaml", yaml),
        ("p/data/secret/g/1.in", printed),
        ("p/data/secret/g/1.ans", answer),
    ]);
    for (name, text) in files {
        folder.write(format!("p/{name}"), text);
    }
    folder.run(&format!("check @/a.rs --fixtures @/p {options}"))
}

#[test]
fn the_default_validator_takes_its_arguments() {
    for (flags, right, wrong) in [
        ("", ["YES\n1", "yes 1\n"], ["1.0", "1"]),
        ("case_sensitive", ["a\nb", "a b"], ["A", "a"]),
        ("space_change_sensitive", ["A b", "a b"], ["a  b", "a b"]),
        ("float_tolerance 1e-2", ["100.9 0.005", "100 0"], ["102", "100"]),
        ("float_absolute_tolerance 0.1", ["0.05", "0"], ["100.9", "100"]),
        ("float_relative_tolerance 0.1", ["109", "100"], ["0.05", "0"]),
    ] {
        check(&format!("validator_flags: {flags}"), &[], right, "").exits(0);
        check(&format!("validator_flags: {flags}"), &[], wrong, "").exits(1);
    }
    check("validator_flags: case_sensitive", &[], ["A", "a"], "--compare kattis").exits(0);
    check("validator_flags: float_tolerance 1", &[], ["1.5", "1"], "--tolerance 0.1").exits(1);
}

#[test]
fn arguments_are_inherited_and_the_nearest_wins() {
    let (strict, loose) = (
        "output_validator_args: [case_sensitive]",
        "output_validator_args: [float_tolerance, 0.5]",
    );
    check("", &[("data/testdata.yaml", "output_validator_flags: case_sensitive")], ["A", "a"], "")
        .exits(1);
    check(NEW, &[("data/secret/test_group.yaml", strict)], ["A", "a"], "").exits(1);
    check(
        NEW,
        &[("data/secret/test_group.yaml", strict), ("data/secret/g/1.yaml", loose)],
        ["A 1.2", "a 1"],
        "",
    )
    .exits(0);
    let extras = [
        ("data/secret/test_group.yaml", "args: [x, 2]"),
        ("data/secret/g/1.files/extra", "y"),
        ("data/secret/g/1.files/z.in", ""),
    ];
    check(NEW, &extras, ["z", "x 2 y z"], "").exits(0).prints("1 passed, 0 failed\n");
}

#[test]
fn a_validator_is_one_file_or_a_folder_and_all_must_accept() {
    let never = "fn main() { std::process::exit(43) }";
    let old = [("output_validators/one.rs", VALIDATOR), ("output_validators/two/main.rs", never)];
    check("validation: custom\nvalidator_flags: more", &old[..1], ["ok more", ""], "").exits(0);
    check("validation: custom\nvalidator_flags: more", &old[..1], ["ok", "ok"], "").exits(1);
    check("validation: custom", &old, ["ok", "ok"], "").exits(1);
    check("validation: default", &old, ["a", "a"], "").exits(0);
    let main = VALIDATOR.replace("\"ok\"", "word::OK") + " mod word;";
    let new = [
        ("output_validator/v/main.rs", main.as_str()),
        ("output_validator/v/word.rs", "pub const OK: &str = \"ok\";"),
    ];
    check(NEW, &new, ["ok", ""], "").exits(0);
    check(NEW, &new, ["no", "no"], "").exits(1);
    check(NEW, &new, ["no", "no"], "--compare dmoj").exits(0);
}

#[test]
fn a_validators_praise_is_no_note() {
    let praise = r#"fn main() { std::fs::write(std::env::args().nth(3).unwrap() + "teammessage.txt", "Well done").unwrap(); std::process::exit(42) }"#;
    check(NEW, &[("output_validator/v.rs", praise)], ["a", "b"], "--strict").exits(0).lacks("note");
}

#[test]
fn stress_runs_the_reference_and_the_validator_as_the_problem_says() {
    let copies = r#"fn main() { if let Ok(text) = std::fs::read("in.txt") { std::fs::write("out.txt", text).unwrap() } }"#;
    let folder = Scratch::with(&[
        ("gen.rs", "fn main() { println!(\"ok {:?}\", std::env::args().nth(1)) }"),
        ("copies.rs", copies),
        ("files/problem.toml", "input-file = 'in.txt'\noutput-file = 'out.txt'"),
        ("echo.rs", ECHO),
        ("p/problem.yaml", "validation: custom\nvalidator_flags: more"),
        ("p/output_validators/v.rs", VALIDATOR),
        ("p/data/1.in", "ok more"),
    ]);
    let stress = |file: &str, problem: &str| {
        folder.run(&format!(
            "stress @/{file} --reference @/{file} --fixtures @/{problem} --generator @/gen.rs --runs 2"
        ))
    };
    stress("copies.rs", "files").exits(0);
    stress("echo.rs", "p").exits(1).prints("generated input");
}

#[test]
fn a_packages_limits_hold_and_its_overflow_wraps() {
    let source = r#"fn main() { match std::io::read_to_string(std::io::stdin()).unwrap().as_str() {
        "time" => loop {}, "memory" => drop(std::hint::black_box(vec![1_u8; 90 << 20])), "output" => print!("{}", " ".repeat(2 << 20)),
        wraps => assert!(wraps.len() as u8 + 255 == 4) } }"#;
    let folder = Scratch::with(&[
        ("a.rs", source),
        (
            "p/problem.yaml",
            "limits: {time_limit: 0.5, memory: 40, output: 1, timelimit: 9}\ntype: scoring",
        ),
    ]);
    for case in ["memory", "output", "time", "wraps"] {
        folder.write(format!("p/data/secret/{case}.in"), case);
        folder.write(format!("p/data/secret/{case}.ans"), "");
    }
    let json = folder
        .run("check @/a.rs --fixtures @/p --format json")
        .warns("with no score")
        .warns("`limits.timelimit`")
        .json();
    assert_eq!(
        [0, 1, 2, 3].map(|case| json["cases"][case]["verdict"].clone()),
        ["MLE", "OLE", "TLE", "AC"]
    );
    folder
        .run("check @/a.rs --fixtures @/p --case memory --memory-limit 200 --time-limit 9")
        .exits(0);
}

#[test]
fn what_we_do_not_support_or_cannot_read_gives_no_verdict() {
    for (yaml, file, cause) in [
        ("name: a\nlimits: [\n", "x", "problem.yaml, line "),
        ("name: a\nlimits:\n  memory: lots", "x", "problem.yaml, line 3"),
        ("type: submit-answer", "x", "submit-answer"),
        ("problem_format_version: 2031-01", "x", "2031-01"),
        ("constants: {n: 1}", "x", "`constants`"),
        ("validation: custom", "x", "has none"),
        ("validator_flags: float_tolerence 1", "x", "float_tolerence"),
        ("", "include/rust/lib.rs", "adds files"),
        ("", "output_validator/run", "is a script"),
        ("", ".timelimit", ".timelimit: expected a positive number"),
    ] {
        check(yaml, &[(file, "")], ["a", "a"], "").refuses(cause);
    }
}

#[test]
fn a_file_that_asks_for_python_2_is_not_judged() {
    let folder = Scratch::with(&[("1.in", ""), ("1.ans", "1"), ("slip.py", "print 1")]);
    folder.write("old.py", "#!/usr/bin/env python2\nprint 1");
    if can_judge("py") {
        folder.run("check @/old.py --fixtures @").refuses("asks for Python 2");
        folder.run("check @/slip.py --fixtures @").exits(1).prints("CE ");
    }
}

#[test]
fn an_interactive_problem_has_kattiss_order_of_verdicts() {
    let play = |input: &str, body: &str| {
        let source = format!(
            "fn main() {{ let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(); {body} }}"
        );
        let folder = Scratch::with(&[
            ("a.rs", &source),
            ("p/problem.yaml", "type: [interactive]"),
            ("p/output_validator/v.rs", INTERACTOR),
            ("p/data/secret/1.in", input),
        ]);
        folder.run("check @/a.rs --fixtures @/p --time-limit 0.2")
    };
    play("4", "println!(\"{}\", n + 1)").exits(0);
    play("8", "println!(\"{}\", n + 1)").exits(0);
    play("4", "").exits(1).prints("WA ");
    play("4", "println!(\"{n}\"); loop {}").exits(1).prints("WA ").prints("  > 4\n    4\n");
    play("4", "println!(\"5\"); panic!()").exits(1).prints("RE ");
    play("4", "loop {}").exits(1).prints("TLE ");
    play("4", "print!(\"5\"); std::io::stdin().lines().next();")
        .exits(1)
        .prints("TLE ")
        .prints("Flush the output");
    play("0", "").refuses("v.rs ended with exit status: 101");
    play("9", "println!(\"10\")").refuses("v.rs ran for more than");
}

#[test]
fn testlibs_programs_are_called_in_their_own_way_and_overwrite_nothing() {
    let header = "#include <stdio.h>\nint number(char *path) { int n = 0; fscanf(fopen(path, \"r\"), \"%d\", &n); return n; }";
    let checker = "#include \"testlib.h\"\nint main(int c, char **v) { fputs(\"differs\", stderr); return number(v[2]) == number(v[3]) ? 0 : number(v[2]); }";
    let interactor = "#include \"testlib.h\"\nint main(int c, char **v) { int n; printf(\"%d\\n\", number(v[1])); fflush(stdout); scanf(\"%d\", &n); fprintf(fopen(v[2], \"w\"), \"%d\", n); }";
    let reply = "fn main() { println!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap()) }";
    let folder = Scratch::with(&[
        ("testlib.h", header),
        ("check.c", checker),
        ("talk.c", interactor),
        ("a.rs", reply),
        ("tests/01.a", "5"),
    ]);
    if !can_judge("c") {
        return;
    }
    for (input, code, said) in [
        ("5", 0, ""),
        ("1", 1, "differs"),
        ("2", 1, "differs"),
        ("3", 2, "check.c says"),
        ("7", 2, "gives points"),
    ] {
        folder.write("tests/01", input);
        for interactor in ["", "--interactor @/talk.c"] {
            let ran = folder
                .run(&format!("check @/a.rs --fixtures @/tests --checker @/check.c {interactor}"))
                .exits(code);
            assert!((ran.stdout + &ran.stderr).contains(said) && folder.read("tests/01.a") == "5");
        }
        // With no checker, only the answer itself can pass.
        folder.run("check @/a.rs --fixtures @/tests --interactor @/talk.c").exits(if code == 0 {
            0
        } else {
            2
        });
    }
}

#[test]
fn a_package_is_a_problem_as_a_zip_and_in_mine() {
    let (workspace, files) = (
        Scratch::own(&[]),
        [
            ("p/problem.yaml", ""),
            ("p/data/sample/1.in", "A"),
            ("p/data/sample/1.ans", "a"),
            ("p/data/sample/1.interaction", "?"),
        ],
    );
    workspace.zip("p.zip", &files);
    for (name, text) in files {
        workspace.write(format!("mine/problems/{name}"), text);
    }
    workspace.write("class/al/p.rs", ECHO);
    for line in [
        "check class/al/p.rs",
        "practice class/al/p.rs --fixtures p.zip",
        "check p class/al/p.rs --fixtures mine/problems/p/data",
        "mark class -o out",
    ] {
        workspace.xtask(line).exits(0);
    }
    assert_eq!(workspace.marks()[1], "al,100,100");
}
