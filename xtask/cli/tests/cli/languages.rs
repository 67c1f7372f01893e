//! Source files in each language, as learners save them.

use std::fs;

use crate::support::{Ran, Scratch, can_judge};

/// A file's name, a right solution to quadrant-selection, and a slip that makes it
/// crash: the old text, the new, and the advice that follows.
pub const SOLUTIONS: [(&str, &str, [&str; 3]); 7] = [
    (
        "my first try!.rs",
        "\u{feff}fn main() {\r\n let unused = rand::random_range(1..=6);
         let v: Vec<u32> = std::io::stdin().lines().map(|line| line.unwrap().starts_with('-').into()).collect();
         println!(\"{}\", [1, 4, 2, 3][(2 * v[0] + v[1]) as usize]); }",
        ["2 * v[0] +", "2 * v[0] -", "cannot go below 0"],
    ),
    (
        "random.py",
        "import random, sys\nrandom.seed(1)\nx, y = int(input()), int(input())\nif __name__ == '__main__':\n    print([1, 4, 2, 3][2 * (x < 0) + (y < 0)])\nexit()",
        ["x, y = int(input())", "x, y = input()", "input() always gives text"],
    ),
    (
        "-x.c",
        "#include <math.h>\n#include <stdio.h>
         int main() { volatile char big[16 << 20]; int x, y; scanf(\"%d %d\", &x, &y); big[y + 1000] = 0;
         printf(\"%c\\n\", \"1423\"[2 * (cbrt(x) < 0) + (y < 0) + big[y + 1000]]); }",
        ["&x, &y", "&x, 0", "scanf without &"],
    ),
    (
        "Main.CPP",
        "#include <iostream>\n#include <string>\nint main() { std::string x, y; std::cin >> x >> y;
         std::cout << \"1423\"[2 * (std::stoi(x) < 0) + (std::stoi(y) < 0)]; }",
        ["x >> y", "x", "stoi"],
    ),
    (
        "task 1.java",
        "package exam.one; import java.util.*; // é
         public class Quadrant { public static void main(String[] a) { Scanner in = new Scanner(System.in);
         System.out.println(\"1423\".charAt((in.nextInt() < 0 ? 2 : 0) + (in.nextInt() < 0 ? 1 : 0))); } }",
        ["+ (in.", "+ (new Scanner(System.in).", "second Scanner"],
    ),
    (
        "Program.cs",
        "using System.Diagnostics.Metrics;\nint x = int.Parse(Console.ReadLine()!);\nint y = int.Parse(Console.ReadLine());\nConsole.WriteLine(\"1423\"[(x < 0 ? 2 : 0) + (y < 0 ? 1 : 0)]);",
        ["\nint y", "Console.ReadLine(); int y", "more lines than there are"],
    ),
    (
        "01. Quadrant.js",
        "function solve(input) {\n  const [x, y] = input.map(Number);\n  console.log('1423'[2 * (x < 0) + (y < 0)]);\n}\n\nsolve(['12',\n  '5']);",
        ["(y < 0)", "(z < 0)", "does not exist at that point"],
    ),
];

fn check(name: &str, source: &str) -> Ran {
    let folder = Scratch::with(&[(name, source)]);
    let ran = Ran::of(folder.real("check quadrant-selection").arg(folder.path(name)));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1, "nothing is written beside it");
    ran
}

pub fn extension(name: &str) -> String {
    name.rsplit('.').next().unwrap().to_lowercase()
}

#[test]
fn rust_and_c_pass_crash_and_fail_to_compile() {
    pass_crash_and_fail_to_compile(&[SOLUTIONS[0], SOLUTIONS[2]]);
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn each_language_passes_crashes_and_fails_to_compile() {
    pass_crash_and_fail_to_compile(&SOLUTIONS);
}

fn pass_crash_and_fail_to_compile(solutions: &[(&str, &str, [&str; 3])]) {
    for &(name, source, [old, new, advice]) in
        solutions.iter().filter(|(name, ..)| can_judge(&extension(name)))
    {
        check(name, source).exits(0).prints("10 passed, 0 failed\n");
        check(name, &source.replace(old, new))
            .exits(1)
            .prints("RE  quadrant-selection/")
            .prints(advice)
            .lacks("builds");
        check(name, &format!("{source}\n)"))
            .exits(1)
            .prints("CE  quadrant-selection: does not compile")
            .prints(name)
            .prints("0 passed, 1 failed\n");
    }
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn a_javascript_function_takes_one_line_as_text_and_may_return_its_answer() {
    let cases = Scratch::with(&[("a.in", "a|b\n"), ("a.out", "2\n")]);
    for source in [
        "function go(line) { return count(line); }\nconst count = (text) => text.split('|').length;\nconsole.log(go('x'));",
        "const go = ([line]) => { console.log(line.split('|').length) }\ngo(['x'])\n// go(['y'])",
        "function go(input) { const readLine = () => input.shift(); return readLine().length - 1 }",
        "function go(input) { console.log(input.split('|').length) }",
        "require('readline').createInterface({ input: process.stdin }).on('line', (line) => console.log(line.length - 1));",
    ] {
        cases.write("mine.js", source);
        if can_judge("js") {
            cases.run("check @/mine.js --fixtures @").exits(0);
        }
    }
}

#[test]
fn a_build_is_never_stale() {
    let folder = Scratch::with(&[
        ("a.in", ""),
        ("a.out", "1"),
        ("mine.rs", "mod helper; fn main() { print!(\"{}\", helper::N) }"),
    ]);
    for (helper, code) in [
        ("pub const N: u8 = 1;", 0),
        ("pub const N: u8 = 2;", 1),
        ("pub const N: u8 = 1;", 0),
        ("pub", 1),
    ] {
        folder.write("helper.rs", helper);
        folder.run("check @/mine.rs --fixtures @").exits(code);
    }
}

#[cfg(unix)]
#[test]
fn a_user_can_add_a_language_and_an_unchanged_file_is_compiled_once() {
    let workspace = Scratch::own(&["special-day"]);
    workspace.write("plain.rs", crate::support::plain("special-day"));
    let language = |compiler| {
        let table = format!(
            "[shell]\nextensions = ['sh']\ninstall = 'a shell'\ncompile = ['{compiler}', '-c', 'echo >> \"$0/compiled\"', '{{folder}}']\nrun = ['sh', '{{source}}']"
        );
        workspace.write("mine/languages.toml", table);
    };
    language("sh");
    for (answer, code, compiled) in [("Before", 0, 1), ("Before", 0, 1), ("Behind", 1, 2)] {
        workspace.write("Special_Day.sh", format!("echo {answer}"));
        workspace.xtask("check Special_Day.sh --case sample-1").exits(code);
        assert_eq!(workspace.read("compiled").len(), compiled);
    }
    language("no-such-shell");
    workspace.xtask("check Special_Day.sh").refuses("cannot find `no-such-shell`; install a shell");
    workspace.write("mine/languages.toml", "[rust]\ncompile = ['false']");
    workspace.xtask("check special-day plain.rs").refuses("`false` does not work here");
}
