//! The replies of right and wrong programs, in `tests/replies`. The programs were written and
//! labelled by models, from the tasks alone. Add the replies of any program that is misread.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use judge_answers::{Example, Key, Reading, Reply, read};

/// A reply has this where its program read its last line, if it had printed something by then.
const LAST_INPUT: char = '«';

#[derive(serde::Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Task {
    #[serde(skip)]
    pub name: String,
    has_wording: bool,
    pub inputs: Vec<String>,
    pub answers: Vec<String>,
    pub right: BTreeMap<String, Vec<String>>,
    wrong: BTreeMap<String, Vec<String>>,
}

pub fn tasks() -> Vec<Task> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replies");
    let mut tasks = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into();
        tasks.push(Task { name, ..toml::from_str(&fs::read_to_string(&path).unwrap()).unwrap() });
    }
    tasks
}

impl Task {
    pub fn read(&self, texts: &[String]) -> Vec<Reading> {
        let mut replies = Vec::new();
        for ((input, expected), text) in self.inputs.iter().zip(&self.answers).zip(texts) {
            let (meanwhile, afterwards) = text.split_once(LAST_INPUT).unwrap_or(("", text));
            let case = Example { input: input.clone(), expected: expected.clone() };
            replies.push(Reply {
                case,
                meanwhile: meanwhile.into(),
                afterwards: afterwards.into(),
            });
        }
        read(&Key { has_wording: self.has_wording, ..Key::default() }, &replies)
    }
}

#[test]
fn no_right_program_fails_and_most_pass() {
    let (mut programs, mut passed) = (0, 0);
    for task in tasks() {
        for (name, replies) in &task.right {
            let readings = task.read(replies);
            assert!(!readings.iter().any(Reading::is_wrong), "{} {name}: {readings:?}", task.name);
            programs += 1;
            passed += usize::from(readings.iter().all(|it| *it == Reading::Right));
        }
    }
    println!("{passed} of {programs} right programs pass");
    assert!(programs > 80 && 100 * passed >= 65 * programs);
}

#[test]
fn no_wrong_program_passes_and_most_fail_with_no_question() {
    let (mut programs, mut failed) = (0, 0);
    for task in tasks() {
        for (name, replies) in &task.wrong {
            let readings = task.read(replies);
            assert!(readings.iter().any(|it| *it != Reading::Right), "{} {name}", task.name);
            programs += 1;
            failed += usize::from(!readings.iter().any(|it| matches!(it, Reading::Ask(_))));
        }
    }
    println!("{failed} of {programs} wrong programs fail with no question");
    assert!(programs > 80 && 100 * failed >= 70 * programs);
}
