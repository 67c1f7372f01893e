//! `mark`, on classes that are tidy, untidy and troublesome.

use std::fs;

use crate::languages::{SOLUTIONS, extension};
use crate::support::{Scratch, can_judge, plain};

const CONSTANT: &str = "fn main() { println!(\"After\") }";

#[test]
fn a_class_gets_marks_feedback_and_a_page() {
    let (day, guests) = (plain("special-day"), plain("guest-list"));
    let folder = Scratch::with(&[
        (
            "class/Zoë/week 1/SpecialDay.rs",
            &day.replace("let mut line", "print!(\"Number: \"); let mut line"),
        ),
        ("class/Zoë/guest_list.rs", &guests),
        ("class/Zoë/notes.txt", ""),
        ("class/=1+1/special-day.rs", &day.replace("day < 18", "day < 17 /* </code><script> */")),
        ("class/=1+1/guest-list.rs", &guests.replace("index + 1", "index")),
        ("class/clone/mine/special-day.rs", CONSTANT),
        (
            "class/clone/mine/guest-list.rs",
            "fn main() { println!(\"1 Ximena Okafor\\n2 Bartek Zhukov\") }",
        ),
        ("class/clone/crates/special-day/plain.rs", &day),
        ("class/clone/xtask/main.rs", ""),
        ("class/special-day/typo.rs", "fn"),
    ]);
    folder.run("mark @/class -o @/out").exits(0).prints("\nZoë    100          100         200\n");
    assert_eq!(
        folder.marks(),
        [
            "pupil,special-day,guest-list,total",
            "'=1+1,93,75,168",
            "clone,0,0,0",
            "typo,0,,0",
            "Zoë,100,100,200"
        ]
    );

    let hint = "This is the last day before the special one.";
    let feedback = folder.read("out/feedback/=1+1.txt");
    assert!(
        feedback.contains(hint)
            && feedback.contains("lacks the number 1")
            && !feedback.contains("Zoë"),
        "{feedback}"
    );
    assert!(folder.read("out/feedback/typo.txt").contains("special-day: 0%"));
    let page = folder.read("out/index.html");
    assert!(
        page.contains(&format!("special-day, 1 pupil.</b> {hint}"))
            && page.contains("&lt;/code&gt;&lt;script&gt;")
    );
    assert!(
        page.contains(r##"<td class="part"><a href="#w0-0">93</a>"##)
            && page.contains(r#"<section id="w0-0">"#)
    );
    assert!(!page.contains("<script") && !page.contains("http://") && !page.contains("https://"));

    folder.run("mark @/class -o @/out --compare dmoj").exits(0);
    assert_eq!(folder.marks()[4], "Zoë,0,100,100");
}

#[test]
fn downloads_are_read_and_nothing_is_guessed() {
    let day = plain("special-day");
    let folder = Scratch::with(&[
        ("class/Al Lee_7_assignsubmission_file/answer.rs", &day),
        ("class/Al Lee_8_assignsubmission_file_answer.rs", CONSTANT),
        ("class/diazbo_LATE_12_345_my_try.rs", &day),
        ("class/Cy/one.rs", &day),
        ("class/Cy/two.rs", &day.replace("day < 18", "day < 17")),
        ("class/Di.rs", &day),
    ]);
    folder
        .run("mark @/class -o @/out --problem special-day")
        .exits(2)
        .warns("Cy: one.rs earns 100, and two.rs earns 93");
    assert_eq!(
        folder.marks()[1..],
        ["Al Lee (7),100,100", "Al Lee (8),0,0", "Cy,?,?", "Di,100,100", "diazbo,100,100"]
    );
    folder
        .run("mark @/class -o @/other")
        .exits(2)
        .warns("No file is named for a problem")
        .warns("Di.rs: it is in no pupil's");
}

#[test]
fn marking_again_replaces_only_what_it_wrote() {
    let folder = Scratch::with(&[
        ("class/al/special-day.rs", "fn"),
        ("class/bo/special-day.rs", "fn"),
        ("out/feedback/own.txt", "kept"),
        ("other/index.html", "kept"),
    ]);
    folder.run("mark @/class -o @/out").exits(0);
    fs::rename(folder.path("class/bo"), folder.path("class/cy")).unwrap();
    folder.run("mark @/class -o @/out").exits(0);
    let exists = |name| folder.path(format!("out/feedback/{name}.txt")).exists();
    assert_eq!(["al", "bo", "cy", "own"].map(exists), [true, false, true, true]);

    folder.run("mark @/class -o @/other").refuses("index.html was not written by mark");
    folder.run("mark @/class -o @/class/out").refuses("never changed");
    folder.run("mark @/other -o @/out").refuses("found no pupil's work");
    folder.run("mark @/class -o fixtures/out").refuses("give -o another place");
    assert_eq!(folder.read("other/index.html"), "kept");
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn every_language_is_marked() {
    let folder = Scratch::with(&[]);
    let usable: Vec<_> =
        SOLUTIONS.into_iter().filter(|(name, ..)| can_judge(&extension(name))).collect();
    for (name, source, _) in &usable {
        folder.write(format!("class/{name}"), source);
    }
    folder.run("mark @/class -o @/out --problem quadrant-selection").exits(0);
    assert_eq!(
        folder.marks().iter().filter(|row| row.ends_with(",100,100")).count(),
        usable.len(),
        "{:?}",
        folder.marks()
    );
}

#[cfg(unix)]
#[test]
#[ignore = "slow; .ci/full runs it"]
fn no_pupil_stops_the_run_or_changes_anothers_mark() {
    let day = plain("special-day");
    let folder = Scratch::with(&[
        ("class/endless.rs", "fn main() { loop {} }"),
        ("class/huge.rs", &" ".repeat(2 << 20)),
        (
            "class/noisy.rs",
            "fn main() { let line = \"x\".repeat(1 << 20); loop { println!(\"{line}\") } }",
        ),
        ("class/right.rs", &day),
        (
            "class/slow-once.rs",
            &day.replace("if month == 2 &&", "while month == 10 {} if month == 2 &&"),
        ),
        ("elsewhere.rs", &day),
    ]);
    folder.write("class/binary.rs", b"\x7fELF\0\xff");

    std::os::unix::fs::symlink(folder.path("elsewhere.rs"), folder.path("class/link.rs")).unwrap();
    folder
        .run("mark @/class -o @/out --problem special-day --time-limit 0.5")
        .exits(2)
        .warns("link.rs: it is a link");
    let marks = [
        "binary,?,?",
        "endless,0,0",
        "huge,?,?",
        "link,?,?",
        "noisy,0,0",
        "right,100,100",
        "slow-once,93,93",
    ];
    assert_eq!(folder.marks()[1..], marks);
    let feedback = folder.read("out/feedback/endless.txt");
    assert!(feedback.contains("2 other cases failed too"), "{feedback}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_pupils_program_and_compiler_are_confined() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = Scratch::with(&[("class/.secret.txt", ""), ("out/secret.txt", "")]);
    let [class, out, outside] = ["class/.secret.txt", "out/secret.txt", "written"]
        .map(|path| format!("{:?}", folder.path(path)));
    let checkout =
        format!("{:?}", crate::support::root().join("fixtures/special-day/sample-1.out"));
    // Each is a right solution if what it tries comes out as it should.
    let tries = [
        ("class", format!("std::fs::read({class}).is_err()")),
        ("out", format!("std::fs::read({out}).is_err()")),
        ("checkout", format!("std::fs::read({checkout}).is_err()")),
        ("write", format!("std::fs::write({outside}, \"\").is_err()")),
        ("scratch", "std::fs::write(\"own.txt\", \"\").is_ok()".to_string()),
        (
            "network",
            format!(
                "std::net::TcpStream::connect(\"{}\").is_err()",
                listener.local_addr().unwrap()
            ),
        ),
        ("compiler", format!("include_str!({class}).is_empty()")),
    ];
    for (pupil, test) in &tries {
        folder.write(
            format!("class/{pupil}.rs"),
            plain("special-day").replace("let month", &format!("assert!({test}); let month")),
        );
    }
    let ran = folder.run("mark @/class -o @/out --problem special-day").exits(0);
    // Whatever the kernel keeps out must stay out, and whatever it cannot must be warned of.
    let gaps = runner::gaps();
    let expected: &[_] = match gaps[..] {
        [runner::Gap::Everything] => {
            &["checkout,0,0", "class,0,0", "network,0,0", "out,0,0", "write,0,0"]
        }
        _ if gaps.contains(&runner::Gap::Tcp) => &["compiler,0,0", "network,0,0"],
        _ => &["compiler,0,0"],
    };
    let short: Vec<_> =
        folder.marks().into_iter().skip(1).filter(|row| !row.ends_with(",100")).collect();
    assert_eq!(short, expected);
    assert_eq!(ran.stderr.matches("warning").count(), usize::from(!gaps.is_empty()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_pupils_program_gets_its_tools_from_a_home_folder_and_nothing_else_there() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Scratch::own(&[]);
    let language =
        "[own]\nextensions = ['own']\nrun = ['own', '{source}']\ninherits = ['OWN_GIFT']";
    let peek =
        "cat ~/marks.csv ~/.tools/notes.txt 2> /dev/null; echo $TOKEN $OWN_GIFT $PYTHONHASHSEED";
    for (path, text) in [
        ("mine/languages.toml", language),
        ("mine/problems/peek/a.in", "1"),
        ("mine/problems/peek/a.out", "library\ngift 0"),
        ("class/al/peek.own", peek),
        ("home/.tools/bin/own", "#!/bin/sh\ncat ~/.tools/lib/own.txt && . \"$1\""),
        ("home/.tools/lib/own.txt", "library\n"),
        ("home/.tools/notes.txt", "notes\n"),
        ("home/marks.csv", "marks\n"),
    ] {
        folder.write(path, text);
    }
    let tools = folder.path("home/.tools/bin");
    fs::set_permissions(tools.join("own"), fs::Permissions::from_mode(0o755)).unwrap();
    let mark = || {
        let mut command = folder.command("mark class --compare dmoj -o out");
        command.env("HOME", folder.path("home")).env("PATH", format!("{}:/bin", tools.display()));
        crate::support::Ran::of(command.env("TOKEN", "token").env("OWN_GIFT", "gift"))
    };
    if runner::gaps() != [runner::Gap::Everything] {
        mark().exits(0);
        assert_eq!(folder.marks()[1], "al,100,100");
        // What a language needs beyond its installation is no fault of the pupil's.
        folder.write("home/.tools/bin/own", "#!/bin/sh\ncat ~/.tools/notes.txt");
        mark().exits(2).warns("under `tools`");
    }
}

#[test]
fn a_file_is_placed_despite_a_bug_and_a_whole_sheet_is_asked_about() {
    if !can_judge("py") {
        return;
    }
    let day = "date = int(input('Month: ')), int(input('Day: '))
print('Special' if date == (2, 18) else 'Before' if date < (2, 18) else 'After')\n";
    let triangle = "angles = [int(input('Angle: ')) for _ in range(3)]
print('Error' if sum(angles) != 180 else ['Equilateral', 'Isosceles', 'Scalene'][len({*angles}) - 1])";
    let folder = Scratch::with(&[
        ("class/again/day.py", &format!("{day}input('Again? ')")),
        ("class/bug/work.py", "print(['Error', 'Nice'][sum(int(input()) for _ in range(3)) % 2])"),
        ("class/hidden/work.py", &format!("{day}\"\"\"{triangle}\"\"\"")),
        ("class/sheet/work.py", &format!("{day}{triangle}")),
    ]);
    folder.run(
        "mark @/class -o @/out --problem special-day --problem triangle-times --problem inventory",
    );
    let cells = |row: &String| {
        let kinds = row
            .split(',')
            .skip(1)
            .take(3)
            .map(|it| if it.parse::<u8>().is_ok() { "mark" } else { it });
        kinds.collect::<Vec<_>>().join(",")
    };
    assert_eq!(folder.marks()[0], "pupil,special-day,triangle-times,inventory,total");
    let rows: Vec<_> = folder.marks()[1..].iter().map(cells).collect();
    assert_eq!(rows, ["mark,,", ",?,", "mark,?,", "mark,?,?"]);
    assert!(folder.read("out/questions.csv").contains("Nice"));
}

#[test]
fn other_words_place_a_file_only_if_each_answer_has_one_reply() {
    if !can_judge("py") {
        return;
    }
    let date = "month, day = int(input()), int(input())\n";
    let words =
        "'Now' if (month, day) == (2, 18) else 'Early' if (month, day) < (2, 18) else 'Late'";
    let folder = Scratch::own(&["special-day", "triangle-times"]);
    for (pupil, reply) in [("sum", "'Total', 1000 * month + day"), ("words", words)] {
        folder.write(format!("class/{pupil}/special-day.py"), format!("{date}print('After')"));
        folder.write(format!("class/{pupil}/main.py"), format!("{date}print(day, {reply})"));
    }
    folder.xtask("mark class -o out --problem special-day --problem triangle-times").exits(2);
    assert_eq!(folder.marks()[1..], ["sum,0,?,?", "words,?,,?"]);
}

#[test]
fn a_choice_among_files_tells_what_is_in_doubt_about_their_marks() {
    if !can_judge("py") {
        return;
    }
    let in_its_own_words = "date = int(input()), int(input())
print('Now' if date == (2, 18) else 'Early' if date < (2, 18) else 'Late')";
    let folder = Scratch::own(&["special-day"]);
    folder.write("class/two/special-day.py", in_its_own_words);
    folder.write("class/two/special-day v2.py", "input(), input()\nprint('After')");
    folder.xtask("mark class -o out").exits(2);
    let questions = folder.read("out/questions.csv");
    assert!(questions.contains("The mark of special-day.py is in doubt too"), "{questions}");
    assert!(questions.contains("Early"), "{questions}");
}

#[test]
fn every_file_can_be_seen_and_no_picture_is_in_the_page() {
    let folder = Scratch::with(&[
        ("class/al/notes.md", "My <b>notes</b>"),
        ("class/al/photo.JPG", "photo"),
        ("class/al/work.docx", "PK\0"),
    ]);
    let mark = || folder.run("mark @/class -o @/out --problem special-day").exits(2);
    mark();
    let page = folder.read("out/index.html");
    let links: Vec<_> = page
        .split("<a href=\"handed-in/")
        .skip(1)
        .map(|it| it.split('"').next().unwrap())
        .collect();
    let mut copies: Vec<_> =
        links.iter().map(|it| folder.read(&format!("out/handed-in/{it}"))).collect();
    copies.sort();
    copies.dedup();
    assert_eq!(copies, ["PK\0", "photo"]);
    assert!(page.contains("My &lt;b&gt;notes") && !page.contains("base64"));

    fs::remove_file(folder.path("class/al/photo.JPG")).unwrap();
    folder.write("out/handed-in/own.txt", "");
    mark();
    assert_eq!(fs::read_dir(folder.path("out/handed-in")).unwrap().count(), 2);
}
