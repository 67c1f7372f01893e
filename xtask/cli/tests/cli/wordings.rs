//! `--compare classroom`, on programs that speak and read in their own ways. The reading
//! itself is tested on plain data, beside its code.

use crate::support::{Ran, Scratch, can_judge, plain};

const DATE: &str = "date = int(input('Month: ')), int(input('Day: '))\n";

/// Says the first of these before the special day, the second on it, and the third after it.
fn saying(replies: [&str; 3]) -> String {
    format!("{DATE}print({replies:?}[(date >= (2, 18)) + (date > (2, 18))])\n")
}

fn check(problem: &str, file: &str, source: &str) -> Ran {
    Scratch::with(&[(file, source)]).run(&format!("check {problem} @/{file} --compare classroom"))
}

#[test]
fn own_words_pass_or_are_a_question_and_wrong_logic_has_a_witness() {
    if !can_judge("py") {
        return;
    }
    let sentences =
        saying(["That is before February 18", "The special day!", "That is after February 18"]);
    check("special-day", "a.py", &(sentences + "import time; time.sleep(60)")).exits(0);
    let german = saying(["Vorher", "Heute", "Nachher"]);
    check("special-day", "a.py", &german)
        .refuses("it says \"Heute\". The statement says \"Special\"")
        .warns("Use the statement's words");
    let folder = Scratch::with(&[("a.py", &german.replace(">= (2, 18)", ">= (2, 17)"))]);
    for line in ["check", "check --case day-before", "stress"] {
        let ran = folder.run(&format!("{line} special-day @/a.py --compare classroom")).exits(1);
        ran.prints("> Day: 17\n    Heute")
            .prints("second conversation")
            .prints("> Day: 18\n    Heute");
    }
}

#[test]
fn another_form_of_the_input_is_a_question_unless_the_prompts_rule_it_out() {
    if !can_judge("py") {
        return;
    }
    let right = saying(["Before", "Special", "After"]);
    for (reads, seen) in [
        ("date = tuple(map(int, input('Date: ').split(',')))\n", "with commas"),
        ("date = (int(input('Day: ')), int(input('Month: ')))[::-1]\n", "the other way round"),
        (&format!("print('Hello', input('Name: '))\n{DATE}"), "such as a name"),
        ("date = 2, 18\nprint('Today is the 18th')\n", "reads no input"),
        ("date = ['Jan', 'Feb'].index(input('Month: ')), 1\n", "asking for something else"),
    ] {
        check("special-day", "a.py", &right.replace(DATE, reads)).refuses(seen);
    }
    let mixed_up = right.replace(DATE, &format!("{DATE}date = date[::-1]\n"));
    check("special-day", "a.py", &mixed_up).exits(1);
}

#[test]
fn a_program_that_asks_for_each_word_gets_them_one_by_one() {
    if !can_judge("c") {
        return;
    }
    let source = r#"#include <stdio.h>
int main(void) {
    char one[20], two[20];
    printf("Player 1: "), scanf("%19s", one), printf("Player 2: "), scanf("%19s", two);
    int wins = one[0] == 'R' ? two[0] == 'S' : one[0] == 'S' ? two[0] == 'P' : two[0] == 'R';
    puts(one[0] == two[0] ? "Tie Game." : wins ? "Player 1 Wins." : "Player 2 Wins.");
}"#;
    check("rock-paper-scissors", "a.c", source).exits(0);
    let without_ties = source.replace("one[0] == two[0]", "0");
    check("rock-paper-scissors", "a.c", &without_ties).exits(1).prints("6 passed, 3 failed");
}

#[test]
fn learning_costs_a_few_runs_however_many_cases_there_are() {
    let folder = Scratch::with(&[]);
    for case in 0..60 {
        folder.write(format!("cases/{case}.in"), format!("{case}\n"));
        folder.write(format!("cases/{case}.out"), ["even", "odd"][case % 2]);
    }
    let runs_of = |words: &str, status| {
        folder.write("runs", "");
        let script =
            format!("echo >> \"$0/runs\"; read n; set -- {words}; shift $((n % 2)); echo $1");
        folder.write("a.sh", script.replace("$0", &folder.path("").to_string_lossy()));
        folder.run("check --fixtures @/cases --compare classroom -- sh @/a.sh").exits(status);
        folder.read("runs").len()
    };
    if cfg!(unix) {
        assert_eq!(runs_of("even odd", 0), 60);
        assert!(runs_of("par impar", 2) <= 90 && runs_of("odd even", 1) <= 90);
    }
}

#[test]
fn a_program_with_data_of_its_own_is_a_question_unless_it_is_wrong() {
    let list = "io::stdin().read_line(&mut line).unwrap();";
    let fixed =
        plain("get-sorted").replace(list, "line += \"3,45,2,6,47,87,45,3,5,1,76,45,2,8,38,56,4\";");
    check("get-sorted", "a.rs", &fixed).refuses("only its source");
    check("get-sorted", "a.rs", &fixed.replace("< number", "> number")).exits(1).prints("sample-1");
    let shop = plain("purchase-order").replace("(\"Laptop\", 54_999)", "(\"Phone\", 20_000)");
    check("purchase-order", "a.rs", &shop).refuses("README's table");
    let crashing = shop.replacen("fn main()", "fn main() { shop(); panic!() }\nfn shop()", 1);
    check("purchase-order", "a.rs", &crashing).exits(1).prints("RE  ");
}

#[test]
fn a_crash_is_no_note_even_where_the_statement_leaves_the_answer_open() {
    let twice = "assert!(items.iter().filter(|held| *held == item).count() < 2);\nlet place =";
    check("inventory", "a.rs", &plain("inventory").replace("let place =", twice))
        .refuses("leaves open")
        .warns("Any answer will pass");
}

#[test]
fn a_program_is_not_run_on_an_input_that_no_judge_sends() {
    let source = plain("bonus-scoring-system").replace("if lectures == 0", "if students == 0");
    let folder = Scratch::with(&[("a.rs", &source)]);
    for command in ["check", "stress --seed 1"] {
        folder.run(&format!("{command} bonus-scoring-system @/a.rs")).exits(0);
    }
}

fn java_version() -> Option<u32> {
    let said = std::process::Command::new("javac").arg("--version").output().ok()?.stdout;
    String::from_utf8(said).ok()?.trim().split([' ', '.']).nth(1)?.parse().ok()
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn our_reading_and_this_machine_fail_nobody() {
    let java = "int d = Integer.parseInt(READ) * 100 + Integer.parseInt(READ);
        System.out.println(d == 218 ? \"Special\" : d < 218 ? \"Before\" : \"After\");";
    let scanned =
        format!("var in = new java.util.Scanner(System.in); {}", java.replace("READ", "in.next()"));
    let main = |body: &str| {
        format!("class A {{ public static void main(String[] a) throws Exception {{ {body} }} }}")
    };
    let c = "#include \"pch.h\"\n#include <stdio.h>\nint main() { int m, d;\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif
        scanf(\"%d %d\", &m, &d); puts(m < 2 ? \"Before\" : \"After\"); }";
    let function =
        "function f(lines) { console.log('Before') }\nf(['1']);\nconsole.log('---');\nf(['2']);";
    let events = "process.stdin.on('data', (it) => { const [m, d] = `${it}`.split('\\n');
        console.log(['Before', 'Special', 'After'][Math.sign(m * 100 + +d - 218) + 1]) })";
    let notebook = r#"{"cells": [{"cell_type": "code", "source": "for i in ("}]}"#;
    // Java 25 allows a short main, and only Java 22 to 24 have a console on a pipe.
    let version = java_version().unwrap_or(0);
    let with_a_short_main = if version >= 25 { 0 } else { 2 };
    for (file, source, status) in [
        ("a.c", c.to_string(), 0),
        ("a.js", function.into(), 0),
        ("a.js", events.into(), 0),
        ("a.js", events.replace("m * 100 + +d - 218", "218 - m * 100 - d"), 1),
        ("a.java", format!("void main() {{ {scanned} }}"), with_a_short_main),
        ("a.java", format!("class A {{ void main() {{ {scanned} }} }}"), with_a_short_main),
        (
            "a.java",
            main(&java.replace("READ", "System.console().readLine()")),
            if (22..25).contains(&version) { 0 } else { 2 },
        ),
        ("a.java", main(&format!("{scanned} Thread.sleep(60000);")), 2),
        ("a.ipynb", notebook.into(), 2),
    ] {
        if can_judge(file.trim_start_matches("a.")) {
            let line = format!(
                "check special-day @/{file} --compare classroom --case sample-1 --time-limit 1"
            );
            println!("{source}");
            Scratch::with(&[(file, &source)]).run(&line).exits(status);
        }
    }
}

#[test]
fn a_file_that_cannot_be_read_still_gets_its_json() {
    let json = Scratch::with(&[("a.docx", "PK")])
        .run("check special-day @/a.docx --format json")
        .exits(2)
        .json();
    assert!(json["not_judged"][0]["reason"].as_str().unwrap().contains("docx"));
}

#[test]
fn what_a_teacher_may_well_allow_is_a_question() {
    let right = saying(["Before", "Special", "After"]);
    if can_judge("py") {
        let arguments =
            right.replace(DATE, "import sys\ndate = int(sys.argv[1]), int(sys.argv[2])\n");
        check("special-day", "a.py", &arguments).refuses("as arguments");
        check("special-day", "a.py", &format!("{right}exit(1)")).refuses("exit status");
        check("special-day", "a.py", &format!("{right}1 / 0")).exits(1).prints("RE");
    }
    if can_judge("c") && !cfg!(windows) {
        let reverses = "#include <string.h>\nint main(void) { char s[] = \"ab\"; strrev(s); }";
        check("special-day", "a.c", reverses).refuses("only Windows has");
    }
}

#[test]
fn a_case_in_doubt_is_not_counted_right_because_another_has_failed() {
    if !can_judge("py") {
        return;
    }
    let source = saying(["Before", "Heute", "After"]);
    let source = source.replace("print(", "print('After' if date == (1, 7) else ");
    let folder = Scratch::with(&[("class/al/special-day.py", &source)]);
    folder
        .run("check @/class/al/special-day.py --compare classroom")
        .exits(1)
        .prints("sample-1: it says \"After\" where that is wrong")
        .prints("  input:\n    1\n    7\n")
        .prints("?   sample-3");
    folder.run("mark @/class -o @/out");
    assert!(folder.marks()[1].starts_with("al,?"), "{:?}", folder.marks());
}
