//! `new --solution`: from a model answer to a marked class.

use crate::support::{Scratch, can_judge};

const MODEL: &str = r#"print("Area finder")
width, height = int(input("Width: ")), int(input("Height: "))
print(f"A {width} by {height} room has an area of {width * height} m2.")
input("Press Enter to close")"#;

fn area(width: u32, height: u32, area: u32) -> String {
    format!("A {width} by {height} room has an area of {area} m2.\n")
}

fn teacher(model: &str) -> Scratch {
    let folder = Scratch::own(&[]);
    folder.write("model.py", model);
    for (name, input) in [("a", "3\n4\n"), ("b", "\u{feff}5\r\n2"), ("secret/c", "917\n83\n")] {
        folder.write(format!("inputs/{name}.in"), input);
    }
    folder
}

#[test]
fn a_model_answer_marks_a_class_and_keeps_its_secrets() {
    if !can_judge("py") {
        return;
    }
    let folder = teacher(MODEL);
    let new = "new area --solution model.py --from inputs";
    assert_eq!(folder.xtask(new).exits(0).prints("3 / 4").stderr, "");
    assert_eq!(folder.read("mine/problems/area/a.out"), area(3, 4, 12));
    folder.xtask(new).refuses("exists already");

    for (pupil, source) in [
        ("bare", "print(int(input()) * int(input()))"),
        ("units", "print(f\"That is {int(input('w? ')) * int(input('h? '))}cm²\")"),
        ("wrong", "w, h = int(input()), int(input())\nprint(w, 'by', h, 'is', w * h % 1000)"),
        ("crash", "w = input()\nassert len(w) < 3, w\nprint(int(w) * int(input()))"),
    ] {
        folder.write(format!("class/{pupil}.py"), source);
    }
    folder.xtask("mark class --problem area -o out").exits(0);
    assert_eq!(
        folder.marks()[1..],
        ["bare,100,100", "crash,67,67", "units,100,100", "wrong,67,67"]
    );
    folder.xtask("practice area class/units.py").exits(0);
    folder.xtask("check area class/units.py").exits(0);

    let practice = folder.xtask("practice area class/wrong.py").exits(1).prints("secret/c").stdout;
    let files = ["feedback/wrong.txt", "feedback/crash.txt", "class.html"];
    for text in files.map(|name| folder.read(&format!("out/{name}"))).iter().chain([&practice]) {
        assert!(!text.contains("917") && !text.contains("76111"), "{text}");
    }
    assert!(folder.read("out/index.html").contains("76111"));
    for (here, cases) in [("", "mine/problems/area/secret/"), ("mine/problems/area/secret", ".")] {
        let line =
            format!("mark {0}/class --problem area --fixtures {cases} -o {0}/out", folder.quoted());
        folder.xtask_in(here, &line);
        let feedback = folder.read("out/feedback/wrong.txt");
        assert!(feedback.contains("secret/c") && !feedback.contains("917"), "{feedback}");
    }

    folder.write("mine/problems/area/secret/model.py", MODEL.replace("width * ", "width + "));
    folder.write("mine/problems/area/d.in", "1\n1\n");
    folder.xtask("check area --bless").exits(0).prints("a has changed.\n  was: A 3 by 4 room has an area of 12 m2.\n  now: A 3 by 4 room has an area of 7");
    assert_eq!(folder.read("mine/problems/area/.kept/1/a.out"), area(3, 4, 12));
    assert_eq!(
        ["a", "d", "secret/c"].map(|case| folder.read(&format!("mine/problems/area/{case}.out"))),
        [area(3, 4, 7), area(1, 1, 2), area(917, 83, 1000)]
    );
}

#[test]
fn every_command_agrees_whether_the_answers_are_stored_whole_or_bare() {
    if !can_judge("py") {
        return;
    }
    let folder = teacher(MODEL);
    folder.xtask("new area --solution model.py --from inputs").exits(0);
    let description =
        folder.read("mine/problems/area/problem.toml") + r"inputs = ['[1-9]\n[1-9]\n']";
    folder.write("mine/problems/area/problem.toml", description);
    let program = "w, h = int(input('w? ')), int(input('h? '))\nprint('That makes', w * h)";
    folder.write("class/right.py", program);
    folder.write("class/wrong.py", program.replace('*', "+"));
    for is_bare in [false, true] {
        for (case, answer) in [("a", "12"), ("b", "10"), ("secret/c", "76111")] {
            if is_bare {
                folder.write(format!("mine/problems/area/{case}.out"), answer);
            }
        }
        for command in ["check", "stress --runs 8 --seed 1"] {
            folder.xtask(&format!("{command} area class/right.py")).exits(0);
            folder.xtask(&format!("{command} area class/wrong.py")).exits(1).prints("  input:\n");
        }
        folder.xtask("mark class --problem area -o out").exits(0);
        assert_eq!(folder.marks()[1..], ["right,100,100", "wrong,0,0"]);
    }
}

#[test]
fn a_table_is_marked_by_its_last_column() {
    if !can_judge("py") {
        return;
    }
    let table = |rows: usize, line: &str| {
        format!("n = int(input())\nm = input()\nfor i in range(1, {rows} + 1): print({line})")
    };
    let folder = teacher(&table(4, "i, 'x', n, '=', i * n"));
    folder
        .xtask("new table --solution model.py --from inputs")
        .exits(0)
        .prints("2 x 3 = 6\n")
        .prints("We will check every line, in its order.");
    for (source, code) in [
        (table(4, "i * n"), 0),
        (table(4, "n, 'times', i, 'is', i * n"), 0),
        (table(3, "i, 'x', n, '=', i * n"), 1),
        (table(5, "i, 'x', n, '=', i * n"), 1),
        (table(4, "i, 'x', n, '=', i + n"), 1),
    ] {
        folder.write("pupil.py", source);
        assert_eq!(
            folder.xtask("check table pupil.py").code,
            Some(code),
            "{}",
            folder.read("pupil.py")
        );
    }
}

#[test]
fn a_model_answer_that_cannot_be_trusted_is_refused() {
    if !can_judge("py") {
        return;
    }
    let new = "new area --solution model.py --from inputs";
    for (model, why) in [
        ("print(1 // (int(input()) - 5))", "ZeroDivisionError"),
        ("import random\nprint(input(), random.randint(1, 2))", "uses chance"),
        ("import time\nprint(input(), time.time_ns())", "on the next"),
        ("def area(w, h):\n    return w * h", "only a function"),
        ("area = int(input()) * int(input())", "prints nothing on any case"),
        ("input(), input(), int(input('More? '))\nprint(1)", "still asking"),
        ("print(", "does not compile"),
    ] {
        let folder = teacher(model);
        folder.xtask(new).refuses(why);
        assert!(!folder.path("mine/problems/area").exists());
    }
    teacher("operand = input\noperand(), operand()\nprint('yes')")
        .xtask(new)
        .exits(0)
        .warns("Every case has the same answer");
    teacher(MODEL).xtask("new area --solution model.py").refuses("--from DIR");
}

#[test]
fn a_case_may_have_an_empty_answer() {
    if !can_judge("py") {
        return;
    }
    let model = "a, b = int(input()), int(input())\nfor number in range(a, b, -1): print(number)";
    let folder = teacher(model);
    folder.write("inputs/secret/c.in", "9\n4\n");
    folder.xtask("new down --solution model.py --from inputs").exits(0).warns("prints nothing");
    folder.write("class/chatty.py", format!("{model}\nprint('Bye')"));
    folder.write("class/eager.py", format!("{model}\nif a <= b: print(a)"));
    folder.write("class/silent.py", "input(), input()");
    folder.xtask("mark class --problem down -o out");
    assert_eq!(folder.marks()[1..], ["chatty,100,100", "eager,67,67", "silent,0,0"]);
}

const LEAST: &str = "a, b = int(input()), int(input())
print('Least:', min(a, b))
print('Most:', max(a, b))";

#[test]
fn a_bug_on_a_new_input_is_a_question_and_costs_nothing_without_a_yes() {
    if !can_judge("py") {
        return;
    }
    let folder = teacher(LEAST);
    folder.xtask("new two --solution model.py --from inputs").prints("2 numbers: Least, Most.");
    let on_a_tie = LEAST.replace("min(a, b)", "a if a < b else b if b < a else 99");
    folder.write("class/right.py", LEAST);
    folder.write("class/tie.py", &on_a_tie);
    folder.write("class/tie-too.py", on_a_tie.replace("99", "-1"));
    folder.write("class/quits.py", format!("{on_a_tie}\nraise SystemExit(3)"));
    let mark = "mark class --problem two -o out";
    folder.xtask(mark).exits(2).warns("two: a new input (2 pupils)");
    assert_eq!(folder.marks()[1..], ["quits,?,?", "right,100,100", "tie,?,?", "tie-too,?,?"]);
    let questions = folder.read("out/questions.csv");
    assert_eq!(questions.matches("Most of the class disagrees").count(), 2);
    assert!(questions.contains("This program says “Least: 99"), "{questions}");

    folder.write("out/decisions.csv", "pupil,problem,mark\ntie,two,75\ntie-too,two,100\n");
    folder.xtask(mark).prints("as a case, save its lines as a new .in file in mine/problems/two");
    assert!(folder.read("out/feedback/tie.txt").contains("Least: 99"));
    assert!(!folder.read("out/feedback/tie-too.txt").contains("new-input"));
    folder.xtask("stress two class/tie.py").exits(1).prints("Least: 99");
    folder.xtask("stress two class/right.py").exits(0);

    folder.write("mine/problems/two/secret/model.py", LEAST.replace("min(a, b)", "a"));
    folder.xtask(mark).warns("its model answer has changed since its answers were made");
}

#[test]
fn a_bug_is_not_hidden_behind_an_input_that_trips_the_whole_class() {
    if !can_judge("py") {
        return;
    }
    let model = "a, b = int(input()), int(input())\nprint(a + b)";
    let folder = teacher(model);
    folder.xtask("new sum --solution model.py --from inputs").exits(0);
    let refusing = model.replace("a + b", "a + b if a != b else -1");
    folder.write("class/one.py", &refusing);
    folder.write("class/two.py", format!("# Mine\n{refusing}"));
    folder.write("class/zero.py", refusing.replace("a != b", "a != b and a * b"));
    folder.xtask("mark class --problem sum -o out").warns("sum: a new input (2 pupils)");
    let questions = folder.read("out/questions.csv");
    let row = questions.lines().find(|row| row.starts_with("zero")).unwrap();
    assert!(row.contains("“0 /") || row.contains("/ 0”"), "{row}");
}

#[test]
fn other_words_on_a_new_input_do_not_accuse_the_model_answer() {
    if !can_judge("py") {
        return;
    }
    let model = "a, b = input(), input()\nprint('Same' if a == b else 'Up' if a < b else 'Down')";
    let folder = teacher(model);
    folder.xtask("new two --solution model.py --from inputs").exits(0);
    for word in ["Equal", "Level", "Tie"] {
        folder.write(format!("class/{word}.py"), model.replace("Same", word));
    }
    folder.xtask("mark class --problem two -o out").exits(2).warns("a new input (3 pupils)");
    let questions = folder.read("out/questions.csv");
    assert!(
        questions.contains("may only say the same") && !questions.contains("Most of the class")
    );
}

#[test]
fn a_right_cipher_with_a_label_is_not_asked_about_on_new_inputs() {
    if !can_judge("py") {
        return;
    }
    let model = "import codecs\nprint(codecs.encode(input(), 'rot13'))";
    let folder = Scratch::own(&[]);
    folder.write("model.py", model);
    for (name, input) in [("a", "meet me by the old mill"), ("b", "Attack at dawn"), ("c", "hi")] {
        folder.write(format!("inputs/{name}.in"), input);
    }
    folder.write("class/label.py", model.replace("print(", "print('Secret:', "));
    folder.xtask("new cipher --solution model.py --from inputs").exits(0);
    folder.xtask("mark class --problem cipher -o out").exits(0);
    assert_eq!(folder.marks()[1..], ["label,100,100"]);
}

#[test]
fn an_answer_that_no_case_has_is_pointed_out() {
    if !can_judge("py") {
        return;
    }
    let model = "a, b = input(), input()\nprint('Same' if a == b else 'Up' if a < b else 'Down')";
    let new = teacher(model).xtask("new two --solution model.py --from inputs").exits(0);
    assert_eq!(new.warns("No case has an answer like “Same”").stderr.lines().count(), 1);

    // A cipher has a text of its own for every input.
    let cipher = Scratch::own(&[]);
    cipher.write("model.py", "print('Coded:', ''.join(chr(ord(it) + 1) for it in input()))");
    for word in ["drum", "kite", "level", "on", "planet"] {
        cipher.write(format!("inputs/{word}.in"), word);
    }
    assert_eq!(cipher.xtask("new cipher --solution model.py --from inputs").exits(0).stderr, "");
}
