//! Runs that are conversations, by both ways of seeing that a program waits.

use crate::support::{Ran, Scratch, can_judge, plain};

const SIGHTS: [&str; 2] = ["best", "portable"];

const HELPERS: &str = r#"
    fn ask(prompt: &str) -> String {
        print!("{prompt}");
        std::io::Write::flush(&mut std::io::stdout()).unwrap();
        std::io::stdin().lines().next().unwrap().unwrap()
    }
    fn nap() { std::thread::sleep(std::time::Duration::from_millis(150)) }"#;

const GREETS: &str =
    r#"let first = ask("First: "); let last = ask("Last: "); println!("Hello {first} {last}");"#;

fn rust(body: &str) -> String {
    format!("fn main() {{ {body} }} {HELPERS}")
}

/// On a case that wants two questions and a greeting.
fn greet(file: &str, source: &str, sight: &str) -> Ran {
    let folder = Scratch::with(&[
        ("cases/a.interaction", ">first\n<Ann\n>last\n<Lee\n>hello Ann Lee\n"),
        (file, source),
    ]);
    Ran::of(
        folder
            .real(&format!("check @/{file} --fixtures @/cases --time-limit 1"))
            .env("JUDGE_WAITS", sight),
    )
}

#[test]
fn pauses_closing_questions_and_sleep_cost_nothing() {
    for (before, after) in [
        ("", ""),
        ("ask(\"Naciśnij klawisz\");", "ask(\"Bye\");"),
        ("", "ask(\"Again?\").parse::<u8>().unwrap();"),
        ("", "loop { std::io::stdin().read_line(&mut String::new()); println!(\"Again?\"); }"),
        ("", "println!(\"Type quit\"); loop { std::io::stdin().read_line(&mut String::new()); }"),
        (
            "nap(); print!(\"Wel\"); nap(); println!(\"come\"); nap();",
            "nap(); println!(\"Bye\"); nap(); ask(\"More?\");",
        ),
    ] {
        for sight in SIGHTS {
            greet("a.rs", &rust(&format!("{before} {GREETS} {after}")), sight).exits(0);
        }
    }
    let between = GREETS
        .replace("let last", "ask(\"Ready?\"); let last")
        .replace("println", "ask(\"Press Enter\"); println");
    greet("a.rs", &rust(&between), "best").exits(0);
}

#[test]
fn what_was_printed_is_known_to_come_before_or_after_an_answer() {
    let early = r#"nap(); println!("Hello Ann Lee"); ask("First: "); ask("Last: "); println!("\x1b[1mDone\x1b[0m");"#;
    for sight in SIGHTS {
        greet("a.rs", &rust(early), sight)
            .exits(1)
            .prints("\"hello Ann Lee\" is not shown after the last answer")
            .prints("    Hello Ann Lee\n  > First: Ann\n  > Last: Lee\n    Done\n");
    }
}

#[test]
fn a_loop_that_ignores_its_answers_is_shown_with_them() {
    let endless = r#"loop { ask("More? "); ask("First: "); ask("Last: "); }"#;
    Scratch::with(&[("a.rs", &rust(endless))])
        .run("check guest-list @/a.rs")
        .exits(1)
        .prints("> More? Y\n");
}

#[test]
fn a_question_that_comes_late_is_not_taken_for_a_pause() {
    let late = r#"let mut sum = 0; for it in ["a: ", "b: "] { nap(); sum += ask(it).parse::<u8>().unwrap(); }
        ask("Press Enter"); println!("{sum}");"#;
    let folder = Scratch::with(&[("a.interaction", "<3\n<4\n>7"), ("a.rs", &rust(late))]);
    Ran::of(folder.real("check @/a.rs --fixtures @").env("JUDGE_WAITS", "portable")).exits(0);
}

#[test]
fn a_crash_with_no_advice_and_a_hang_are_failures() {
    for sight in SIGHTS {
        greet("a.rs", &rust(&format!("{GREETS} nap(); panic!(\"odd\")")), sight)
            .exits(1)
            .prints("RE  cases/a")
            .lacks("cause:");
    }
    greet("a.rs", &rust(&format!("{GREETS} loop {{}}")), "best")
        .exits(1)
        .prints("TLE cases/a")
        .prints("still looping");
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn programs_that_lose_early_lines_or_hold_back_prompts_are_right() {
    let java = r#"class A { static String ask(String p) { System.out.print(p); return new java.util.Scanner(System.in).nextLine(); }
        public static void main(String[] a) { System.out.println("Hello " + ask("First: ") + " " + ask("Last: ")); } }"#;
    let node = r#"const io = require("readline/promises").createInterface({ input: process.stdin, output: process.stdout });
        (async () => { console.log("Hello", await io.question("First: "), await io.question("Last: ")); io.close(); })();"#;
    let c = r#"#include <stdio.h>
        int main() { char a[9], b[9]; printf("First: "); scanf("%s", a); printf("Last: "); scanf("%s", b); printf("Hello %s %s", a, b); }"#;
    for (extension, source) in
        [("java", java), ("js", node), ("c", c)].into_iter().filter(|(it, _)| can_judge(it))
    {
        for sight in SIGHTS {
            greet(&format!("a.{extension}"), source, sight).exits(0);
        }
    }
}

#[test]
fn classroom_tells_prompts_from_the_answer_by_what_it_saw() {
    let folder = Scratch::with(&[("a.in", "3\n4\n"), ("a.out", "7\n")]);
    let sum = r#"let [a, b] = ["a: ", "b: "].map(|it| ask(it).parse::<u8>().unwrap());"#;
    for (body, code) in [
        (format!("println!(\"Exercise: 7\"); {sum} println!(\"Sum: {{}}\", a + b); ask(\"Press 1 to close\");"), 0),
        (format!("ask(\"Press Enter\"); {sum} println!(\"{{}}\", a + b);"), 0),
        ("println!(\"{}\", std::io::stdin().lines().map(|it| it.unwrap().parse::<u8>().unwrap()).sum::<u8>());".into(), 0),
        ("println!(\"Go\"); let n = std::io::stdin().lines().inspect(|_| println!(\"More?\")).count(); println!(\"{}\", n + 5);".into(), 0),
        (format!("println!(\"7\"); {sum}"), 1),
        (format!("{sum} println!(\"6\\n7\");"), 1),
    ] {
        folder.write("a.rs", rust(&body));
        for sight in SIGHTS {
            Ran::of(folder.real("check @/a.rs --fixtures @ --compare classroom").env("JUDGE_WAITS", sight)).exits(code);
        }
    }
}

#[test]
fn an_interaction_serves_every_command_and_a_malformed_one_is_named() {
    let workspace = Scratch::own(&[]);
    workspace.write("mine/problems/greet/README.md", "Greet.");
    workspace.write("mine/problems/greet/a.interaction", "<Ann\n<Lee\n>Ann Lee");
    workspace.write("class/al/greet.rs", rust(GREETS));
    for line in ["check class/al/greet.rs", "practice class/al/greet.rs", "mark class -o out"] {
        workspace.xtask(line).exits(0);
    }
    assert_eq!(workspace.marks()[1], "al,100,100");
    workspace.write("mine/problems/greet/b.interaction", "> a\nAnn");
    workspace.xtask("check class/al/greet.rs").refuses("b.interaction, line 2");
}

#[test]
fn a_checker_of_the_first_protocol_works_unchanged() {
    let checker = r#"fn main() {
        let folder = std::env::args().nth(3).unwrap();
        let write = |name: &str, text: &str| std::fs::write(folder.clone() + name, text).unwrap();
        let output = std::io::read_to_string(std::io::stdin()).unwrap();
        match std::fs::read_to_string(folder.clone() + "broken.txt") {
            Err(_) => write("nextpass.in", "Ann\nLee\n"),
            Ok(broken) => {
                let state = if broken.is_empty() && output.contains("First: Last: Hello Ann") { "pass" } else { "fail" };
                write("requirements.txt", &format!("must\t{state}\t1\tgreets\tno\nmay\tunreached\t0\twaves\t\n"));
            }
        }
        std::process::exit(42) }"#;
    let workspace = Scratch::own(&[]);
    workspace
        .write("mine/problems/greet/problem.toml", "kind = 'dialogue'\nchecker = 'checker.rs'");
    workspace.write("mine/problems/greet/checker.rs", checker);
    for (end, code, verdict) in [("ask(\"More?\");", 0, "AC"), ("panic!()", 1, "RE")] {
        workspace.write("greet.rs", rust(&format!("{GREETS} {end}")));
        let json = workspace.xtask("check greet.rs --format json").exits(code).json();
        assert_eq!(
            [&json["cases"][0]["verdict"], &json["not_judged"][0]["case"]],
            [verdict, "waves"]
        );
    }
}

#[test]
fn a_list_of_requirements_that_proves_no_pass_is_no_pass() {
    if !can_judge("py") {
        return;
    }
    let workspace = Scratch::own(&[]);
    workspace
        .write("mine/problems/greet/problem.toml", "kind = 'dialogue'\nchecker = 'checker.py'");
    workspace.write("greet.py", "print('Hello')");
    for (states, status, code) in [
        ("['pass', 'pass']", 42, 0),
        ("['pass', 'unjudged']", 42, 0),
        ("['pass', 'unreached']", 42, 2),
        ("['unreached']", 42, 2),
        ("[]", 42, 2),
        ("['pass']", 43, 2),
    ] {
        let checker = format!(
            "import sys
with open(sys.argv[3] + 'requirements.txt', 'w') as file:
    file.writelines(f'must\\t{{state}}\\t0\\tgreets\\twhy\\n' for state in {states})
sys.exit({status})"
        );
        workspace.write("mine/problems/greet/checker.py", checker);
        workspace.xtask("check greet.py").exits(code);
    }
}

#[test]
fn a_crate_of_the_users_can_have_its_own_checker() {
    let checker = r#"
        fn main() -> std::process::ExitCode {
            checker_io::judge(&[checker_io::must("greets", |program| {
                let run = program.again("Ann Lee", 1)?;
                run.require(checker_io::text::mentions(&run.output, "ann lee") == 1, "no greeting")
            })])
        }"#;
    let workspace = Scratch::workspace(&[]);
    workspace.write("crates/greet/Cargo.toml", "[package]\nname = 'greet'\nedition = '2021'\n[package.metadata.problem]\nkind = 'dialogue'\nchecker = 'checker.rs'\n[[example]]\nname = 'greet-checker'\npath = 'checker.rs'\n[dev-dependencies]\nchecker-io.workspace = true");
    workspace.write("crates/greet/checker.rs", checker);
    workspace.write("greet.rs", rust(GREETS));
    workspace.xtask("check greet.rs").exits(0).prints("AC  greets\n");
}

#[test]
fn what_only_english_can_tell_is_not_judged_and_costs_nothing() {
    let polish =
        plain("purchase-order").replace("Tax at", "Podatek").replace("Total payable", "Razem");
    let folder = Scratch::with(&[("class/al/purchase-order.rs", &polish)]);
    folder
        .run("check @/class/al/purchase-order.rs")
        .exits(0)
        .prints("?   has the tax and the total under their own labels (not judged:");
    folder.run("mark @/class -o @/out").exits(0);
    assert_eq!(folder.marks()[1], "al,100,100");
}

#[test]
fn a_prompt_is_named_even_if_the_answer_is_wrong_too() {
    let source = rust(r#"ask("x: "); ask("y: "); println!("9");"#);
    Scratch::with(&[("a.rs", &source)])
        .run("check quadrant-selection @/a.rs --case sample-1")
        .exits(1)
        .prints("prints \"x:\" before it reads");
}
