//! `mark` on classes as Moodle, Canvas and pupils leave them.

use std::collections::BTreeSet;

use files::archive::{Bounds, pack, unpack};
use proptest::prelude::*;

use crate::support::Scratch;

const RIGHT: &str = "read n; echo $((n + 1))";

/// Two problems that are quick to mark, in a language that needs no compiler.
fn school() -> Scratch {
    let workspace = Scratch::own(&[]);
    workspace.write("mine/languages.toml", "[shell]\nextensions = ['sh']\nrun = ['sh', '{source}']\nsigns = ['echo $']\nstarter = 'exit 0'");
    for problem in ["add-one", "next-number"] {
        for (name, text) in [
            ("a.in", "1"),
            ("a.out", "2"),
            ("problem.toml", &format!("names = ['{}9']", &problem[..1])),
        ] {
            workspace.write(format!("mine/problems/{problem}/{name}"), text);
        }
    }
    workspace
}

fn names_in(workspace: &Scratch, zip: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    unpack(&workspace.path(zip), folder.path(), Bounds::ATTEMPT, &|_| true)
        .unwrap()
        .into_iter()
        .map(|it| it.name)
        .collect()
}

#[test]
fn a_moodle_download_goes_back_as_a_gradebook_and_feedback() {
    let workspace = school();
    workspace.zip(
        "class.zip",
        &[
            ("Ann Lee_12_assignsubmission_file/01. Add One.sh.txt", RIGHT),
            ("Ann Lee_12_assignsubmission_onlinetext/onlinetext.html", "<p>Here it is</p>"),
            (
                "Ann Lee_13_assignsubmission_onlinetext/onlinetext.html",
                "<p>read n<br>echo $((n + 1))</p>",
            ),
            ("CON* 山田\u{3000}._14_assignsubmission_file_work.docx", "PK"),
            ("Cy_15_assignsubmission_file/work.zip", "cut"),
            ("Di_16_assignsubmission_file_/a.sh", "read n; echo 3"),
            ("Ed_17_assignsubmission_file/a.sh", "exit 0"),
        ],
    );
    let rows = ["Ann Lee", "Ann Lee", "CON* 山田", "Cy", "Di", "Ed"]
        .iter()
        .zip(12..)
        .map(|(name, id)| format!("Participant {id};{name};;12,50\r\n"));
    let export = "\u{feff}Identifier;Full name;Grade;Maximum Grade\r\n".to_string()
        + &rows.collect::<String>();
    workspace.write("grades.csv", &export);
    let ran = workspace
        .xtask("mark class.zip --problem add-one --gradebook grades.csv -o out")
        .exits(2)
        .prints("check that these pupils have theirs: Di\n")
        .prints("Handed in nothing to judge: Ed");
    assert_eq!(
        workspace.marks()[1..],
        [
            "Ann Lee (12),100,100",
            "Ann Lee (13),100,100",
            "CON* 山田\u{3000}.,?,?",
            "Cy,?,?",
            "Di,0,0",
            "Ed,,"
        ]
    );
    ran.warns("work.docx").warns("Cy: work.zip: it is damaged or cut short, or is no zip.\n");
    assert_eq!(
        workspace.read("out/gradebook.csv"),
        "\u{feff}Identifier;Full name;Grade;Maximum Grade\r\nParticipant 12;Ann Lee;12.5;12,50\r\n\
         Participant 13;Ann Lee;12.5;12,50\r\nParticipant 16;Di;0;12,50\r\n"
    );
    let returned = names_in(&workspace, "out/feedback.zip");
    assert_eq!(
        [&returned[0], &returned[4]],
        [
            "Ann Lee_12_assignsubmission_file/feedback.txt",
            "Di_16_assignsubmission_file_/feedback.txt"
        ]
    );
    assert!(
        workspace.read("out/feedback/CON_ 山田\u{3000}.txt").contains("not judged")
            && workspace.read("out/feedback/Ed.txt").contains("not handed in")
    );

    let (projector, page) = (workspace.read("out/class.html"), workspace.read("out/index.html"));
    assert!(
        projector.contains("2 of 3 solved it")
            && !["Ann", "山田", "Cy", "Di", "a.sh"].iter().any(|name| projector.contains(name))
    );
    assert!(
        ["class=\"open\"", "class=\"none\"", "class=\"zero\""]
            .iter()
            .all(|state| page.contains(state))
    );

    workspace.write("grades.csv", export.replace("Participant 1", "Participant 2"));
    workspace
        .xtask("mark class.zip --problem add-one --gradebook grades.csv -o out")
        .refuses("the id and the name of one of these pupils");
    workspace.xtask("mark class.zip --problem add-one -o out").exits(2);
    assert!(!workspace.path("out/gradebook.csv").exists());
}

#[test]
fn a_canvas_download_is_known_by_its_ids_and_as_settles_a_name() {
    let workspace = school();
    for (name, text) in [
        (
            "de_la_cruz_LATE_11_101_AddOne-1.sh",
            "load() { . \"$(dirname \"$0\")/$1\"; }\nload 'helper.sh'",
        ),
        ("de_la_cruz_11_102_helper-2.sh", RIGHT),
        ("de_la_cruz_11_103_task2.sh", RIGHT),
        ("lee_12_104_n9.sh", RIGHT),
        ("lee_13_link.html", "<a href=\"https://example.org\">here</a>"),
    ] {
        workspace.write(format!("class/{name}"), text);
    }
    workspace
        .xtask("mark class -o out")
        .exits(2)
        .warns("link.html: it is a link")
        .prints("Late: de_la_cruz");
    assert_eq!(
        workspace.marks()[1..],
        ["de_la_cruz,100,100,200", "lee (12),,100,100", "lee (13),?,?,?"]
    );
    workspace.xtask("mark class --as TASK2=add-one -o other");
    assert!(workspace.read("other/marks.csv").contains("de_la_cruz,100,,100"));
    workspace
        .xtask("mark class --as TASK2=next-number -o out")
        .prints("Identical files for next-number: de_la_cruz, lee (12)");
    assert_eq!(workspace.marks()[1], "de_la_cruz,100,100,200");
    assert_eq!(names_in(&workspace, "out/feedback.zip")[1..], ["lee_12_104_n9.sh"]);
    workspace.xtask("mark class --as task2 -o out").refuses("should be TEXT=PROBLEM");

    workspace.write("lists/lee_12_105_linkedlist.sh", RIGHT);
    workspace.xtask("mark lists --problem add-one -o back").prints("from feedback/ by hand: lee\n");
    assert!(names_in(&workspace, "back/feedback.zip").is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn folders_made_by_hand_never_merge() {
    use std::os::unix::ffi::OsStrExt;
    let workspace = school();
    for name in [&b"year_7_01_al"[..], b"year_7_02_bo", b"Zo\xeb", b"Zo\xe9"] {
        workspace.write(
            std::path::Path::new("class")
                .join(std::ffi::OsStr::from_bytes(name))
                .join("add-one.sh"),
            RIGHT,
        );
    }
    workspace.xtask("mark class -o out").exits(0);
    assert_eq!(
        workspace.marks()[1..],
        ["year_7_01_al", "year_7_02_bo", "Zo%E9", "Zo%EB"].map(|name| format!("{name},100,100"))
    );
}

#[test]
fn a_folder_that_the_first_release_wrote_is_marked_over() {
    let workspace = school();
    for name in ["marks.csv", "index.html", "feedback/gone.txt"] {
        workspace.write(format!("out/{name}"), "old");
    }
    workspace.write("out/.marked", "marks.csv\nindex.html\nfeedback/gone.txt\n");
    workspace.write("class/al/add-one.sh", RIGHT);
    workspace.xtask("mark class -o out").exits(0);
    assert_eq!(workspace.marks(), ["pupil,add-one,total", "al,100,100"]);
    assert!(!workspace.path("out/feedback/gone.txt").exists());
}

/// The ways in which right work is handed in, and things that come with it.
fn handed_in(way: usize, tag: &str) -> (String, Vec<u8>) {
    let source = format!("{RIGHT} # {tag}").into_bytes();
    let zip = |name: &str| pack(&[(name.into(), source.clone())]).unwrap();
    match way {
        0 => ("add-one.sh".into(), source),
        1 => ("AddOne (1).sh.txt".into(), source),
        2 => ("02. Next Number.sh".into(), source),
        3 => ("next_number.zip".into(), zip("project/main.sh")),
        4 => ("all work.zip".into(), zip("week 1/a9.sh")),
        5 => ("my try.sh".into(), source),
        6 => ("notes.docx".into(), b"PK".into()),
        7 => ("add-one.zip".into(), zip("a.sh")[..40].into()),
        8 => ("next-number.sh".into(), b"exit 0".into()),
        _ => ("README.md".into(), b"Hello".into()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]
    #[test]
    fn no_file_is_lost_and_no_right_work_loses_marks(
        class in prop::collection::vec((0..3_usize, prop::collection::btree_set(0..10_usize, 1..4)), 2..7),
        layout in 0..4_usize,
        is_zipped: bool,
    ) {
        let (workspace, mut files) = (school(), Vec::new());
        let mut pupils = BTreeSet::new();
        for ((name, ways), id) in class.iter().zip(101..) {
            let name = ["Ann Lee", "bo_ek", "Зоя"][*name];
            pupils.insert(id);
            for &way in ways {
                let (own, bytes) = handed_in(way, &id.to_string());
                files.push((match layout {
                    0 => format!("{name}_{id}_assignsubmission_file/{own}"),
                    1 => format!("{name}_{id}_assignsubmission_file_{own}"),
                    2 => format!("{name}_{id}_{id}{way}_{own}"),
                    _ => format!("{name}_7_{id}_x/{own}"),
                }, bytes));
            }
        }
        if is_zipped {
            workspace.write("class.zip", pack(&files).unwrap());
        } else {
            for (name, bytes) in &files { workspace.write(format!("class/{name}"), bytes); }
        }
        let ran = workspace.xtask(if is_zipped { "mark class.zip -o out" } else { "mark class -o out" });
        let rows = workspace.marks().split_off(1);
        prop_assert_eq!(rows.len(), pupils.len(), "{:?}", ran);
        for row in &rows {
            let cells: Vec<_> = row.split(',').skip(1).collect();
            prop_assert!(cells.iter().all(|cell| ["100", "200", "", "?"].contains(cell)), "{row}");
            prop_assert!(!cells.contains(&"?") || (row.ends_with('?') && ran.code == Some(2)), "{row}");
        }
        let page = workspace.read("out/index.html");
        let feedback: Vec<_> = std::fs::read_dir(workspace.path("out/feedback")).unwrap().map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()).collect();
        for way in 0..10 {
            let (name, count) = (handed_in(way, "").0, class.iter().filter(|(_, ways)| ways.contains(&way)).count());
            prop_assert_eq!(feedback.iter().filter(|text| text.contains(&name)).count(), count, "{}", name);
            prop_assert!(count == 0 || page.contains(&name), "{name}");
        }
    }
}
