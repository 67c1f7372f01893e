//! The commands that the manuals show work, and print what the manuals say.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::conventions::blocks;
use crate::support::{Ran, Scratch, read, root};

const MANUALS: [&str; 7] = [
    "README.md",
    "xtask/docs/learner.md",
    "xtask/docs/teacher.md",
    "xtask/docs/reference.md",
    "xtask/README.md",
    "crates/README.md",
    "fixtures/README.md",
];

/// Times and memory differ from run to run.
fn without_figures(text: &str) -> Vec<String> {
    let line = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [verdict, case, _, "ms", _, "MiB"] => format!("{verdict} {case}"),
        _ => line.to_string(),
    };
    text.lines().map(line).collect()
}

/// A workspace with every file that the manuals speak of.
fn workspace(manuals: &str) -> Scratch {
    let workspace = Scratch::course(&["triangle-times", "special-day"]);
    let mine = blocks(manuals, "python")[0];
    for path in ["mine.py", "slow.py", "TriangleTimes.py", "class/Ann/triangle-times.py"] {
        workspace.write(path, mine);
    }
    let sample = [("1.in", "60\n60\n60\n"), ("1.out", "Equilateral\n")];
    for (name, text) in sample {
        workspace.write(format!("samples/{name}"), text);
    }
    workspace.zip("samples.zip", &sample);
    workspace.zip("my-project.zip", &[("project/main.py", mine)]);
    workspace.zip("download.zip", &[("Ann_7_assignsubmission_file/triangle-times.py", mine)]);
    workspace.write("grades.csv", "Identifier,Name,Grade,Maximum Grade\nParticipant 7,Ann,,10\n");
    workspace.write("inputs.py", "import sys\nprint(sys.argv[2], 60, 60, sep='\\n')");
    workspace.write("area.py", "print('Area:', int(input('Width? ')) * int(input('Height? ')))");
    workspace.write("inputs/1.in", "3\n4\n");
    workspace.write("greet.py", "print('Hello,', input('Your name? '))");
    workspace.write("mine/problems/greet/ann.interaction", blocks(manuals, "interaction")[0]);
    workspace
}

/// Of a command that goes on until it is stopped.
fn first_line_of(mut command: Command) -> String {
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    line.unwrap().unwrap()
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn the_commands_that_are_shown_work() {
    let manuals = MANUALS.map(read).concat();
    let workspace = workspace(&manuals);

    let examples = blocks(&manuals, "console");
    assert!(examples.len() >= 2);
    for example in examples {
        let (line, shown) =
            example.strip_prefix("$ cargo xtask ").unwrap().split_once('\n').unwrap();
        let ran = workspace.xtask(line);
        assert_eq!(without_figures(&ran.stdout), without_figures(shown), "{line}\n{}", ran.stderr);
    }

    let mut count = 0;
    for line in blocks(&manuals, "sh").into_iter().flat_map(str::lines) {
        let ran = match (line.strip_prefix("cargo xtask "), line.strip_prefix("kit/judge ")) {
            (Some("import"), _) => {
                assert!(first_line_of(workspace.command("import")).contains("127.0.0.1:10043"));
                continue;
            }
            // A game is quit at once.
            (None, None) if line.starts_with("cargo run") && cfg!(unix) => {
                let mut shell = Command::new("sh");
                Ran::of(shell.args(["-c", &format!("echo q | {line}")]).current_dir(root()))
            }
            // These run the tests themselves.
            (None, None) => continue,
            // Only the real workspace has the judge's source.
            (Some("dist -o kit"), _) => workspace.run("dist -o @/kit"),
            // The review would wait for a browser. It has a test of its own.
            (Some(words), _) => workspace.xtask(words.trim_end_matches(" --review")),
            (_, Some(words)) => {
                let mut judge = Command::new(workspace.path("kit/judge"));
                Ran::of(judge.args(words.split(' ')).current_dir(workspace.path("")))
            }
        };
        // The README's mine.py is wrong on purpose, and `practice` starts with nothing solved.
        let is_to_fail = ["practice", "triangle-times m", "check TriangleTimes.py"]
            .iter()
            .any(|words| line.contains(words) && !line.contains("--fixtures"));
        assert_eq!(ran.code, Some(is_to_fail.into()), "{line}\n{}{}", ran.stdout, ran.stderr);
        count += 1;
    }
    assert!(count >= 20, "{count}");
}

#[test]
fn every_link_leads_somewhere() {
    for manual in MANUALS {
        let text = read(manual);
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let own = root().join(manual);
            let path = if file.is_empty() { own } else { own.with_file_name(Path::new(file)) };
            assert!(path.exists(), "{manual} links to {target}");
            let has_it = |text: String| {
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                headings.any(|it| {
                    it.trim_matches(['#', ' ']).to_lowercase().replace(' ', "-") == heading
                })
            };
            assert!(
                heading.is_empty() || has_it(fs::read_to_string(path).unwrap()),
                "{manual} links to {target}"
            );
        }
    }
}

#[test]
fn every_flag_is_explained() {
    let manuals = MANUALS.map(read).concat();
    for task in ["check", "stress", "practice", "mark", "import", "bundle", "new", "dist"] {
        let help = crate::support::xtask(&format!("{task} --help")).exits(0).stdout;
        let flags = help.split([' ', '\n', ',']).filter(|word| word.starts_with("--"));
        for flag in flags.filter(|flag| *flag != "--output") {
            assert!(manuals.contains(flag), "no manual explains {task} {flag}");
        }
    }
}
