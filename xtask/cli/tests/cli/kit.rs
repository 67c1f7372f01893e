//! The kit, moved away from the checkout and given nothing but Python.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Ran, Scratch, can_judge, plain, read};

const QUADRANT: &str =
    "x, y = int(input()), int(input())\nprint([1, 4, 2, 3][2 * (x < 0) + (y < 0)])";

fn contents(folder: &Path) -> Vec<u64> {
    files::below(folder)
        .unwrap()
        .iter()
        .map(|path| files::fingerprint((path, fs::read(path).unwrap())))
        .collect()
}

#[test]
#[ignore = "slow; .ci/full runs it"]
fn the_kit_needs_only_python_and_is_never_changed() {
    assert!(can_judge("py"));
    let place = Scratch::with(&[("taken/judge", "kept"), ("made/notes.txt", "kept")]);
    place.run("dist -o @/taken").refuses("judge was not made by dist");
    for _ in 0..2 {
        place.run("dist -o @/made").exits(0);
    }
    assert_eq!([place.read("taken/judge"), place.read("made/notes.txt")], ["kept"; 2]);
    let kit = place.path("the kit");
    fs::rename(place.path("made"), &kit).unwrap();
    let python =
        Ran::of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"])).stdout;
    fs::create_dir(place.path("bin")).unwrap();
    std::os::unix::fs::symlink(python.trim(), place.path("bin/python3")).unwrap();
    let judge_in = |folder: &Path, line: &str| {
        let mut command = Command::new(kit.join("judge"));
        let ran = Ran::of(
            command
                .args(line.split(' '))
                .current_dir(folder)
                .env_clear()
                .env("PATH", place.path("bin")),
        );
        assert!(!(ran.stdout.clone() + &ran.stderr).to_lowercase().contains("cargo"), "{ran:?}");
        ran
    };
    let judge = |line: &str| judge_in(&place.path("home"), line);
    let chmod = |mode| Ran::of(Command::new("chmod").args(["-R", mode]).arg(&kit)).exits(0);

    let before = contents(&kit);
    chmod("a-w");
    place.write("home/class/al/quadrant.py", QUADRANT);
    place.write(
        "home/class/al/mine-field.py",
        read("xtask/tests/corpus/mine-field/attempts/terse.py"),
    );
    place.write("home/wrong.py", "print(1)");
    place.write("home/special-day.rs", plain("special-day"));
    judge("list").exits(0).prints("mine-field");
    judge("practice mine-field").exits(1).prints("mine-field.py in your editor");
    place.write("home/mine/quadrant-selection.py", QUADRANT);
    judge("practice quadrant-selection --lang py").exits(0);
    judge("check").exits(0);
    judge("check class/al/mine-field.py").exits(0);
    judge("check inventory wrong.py").exits(1).prints("kit/judge' check inventory wrong.py");
    judge("stress quadrant-selection wrong.py --save found").exits(1);
    judge("mark class -o out").exits(0).prints("200");
    judge("check special-day.rs").refuses("install Rust");
    judge("check --help").exits(0);
    judge("bundle special-day").exits(2);
    judge_in(&kit, "practice").refuses("never changed");
    judge_in(&place.path("home/mine"), "list").prints("solved");

    // A teacher sets a problem, and makes a kit for the pupils that has none of its secrets.
    place.write("home/double.py", "print('Twice:', 2 * int(input('Number? ')))");
    for (case, input) in [("a", "1"), ("b", "4"), ("secret/c", "77")] {
        place.write(format!("home/inputs/{case}.in"), input);
    }
    judge("new double --solution double.py --from inputs").exits(0);
    place.write("home/mine/problems/double/copy.py", "");
    place.write("home/mine/problems/double/old/c.in", "77");
    place.write("home/mine/problems/double/old/c.out", "154");
    place.write("pupils/problems/double/.mine", "kept");
    for _ in 0..2 {
        judge("dist -o ../pupils").exits(0).prints("Left out of double: copy.py, old/, secret/\n");
    }
    let taken = files::below(&place.path("pupils/problems/double")).unwrap();
    assert_eq!(
        taken.iter().map(|path| files::name(path)).collect::<Vec<_>>(),
        ["README.md", "a.in", "a.out", "b.in", "b.out", "problem.toml"]
    );
    assert_eq!(place.read("pupils/problems/double/.mine"), "kept");
    place.write("bin/class/al/double.py", place.read("home/double.py"));
    let mut marking = Command::new(place.path("pupils/judge"));
    marking.args(["mark", "class", "-o", "out"]).current_dir(place.path("bin"));
    Ran::of(&mut marking).exits(2).warns("The kit lacks the hidden cases of double");
    let pupils_judge = |folder: &str| {
        let mut command = Command::new(place.path("pupils/judge"));
        Ran::of(
            command.arg("check").arg(place.path("home/double.py")).current_dir(place.path(folder)),
        )
        .exits(0)
    };
    pupils_judge("bin").prints("2 passed");
    pupils_judge("home").prints("4 passed");
    assert!(contents(&kit) == before && place.path("home/found.in").exists());

    chmod("u+w");
    fs::write(kit.join("problems/inventory/sample-1.out"), "").unwrap();
    judge("check class/al/quadrant.py").refuses("sample-1.out is damaged");
    place.run("dist -o @/'the kit'").refuses("was changed since");
    fs::remove_file(kit.join("problems/ability-check/checker")).unwrap();
    judge("list").refuses("checker is missing");
    fs::remove_file(kit.join("kit.json")).unwrap();
    judge("list").refuses("kit.json is missing");
}
