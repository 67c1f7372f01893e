use super::filling::Filled;
use super::*;
use crate::download::Who;
use crate::markbook::{Cell, Decision, Entry, Markbook};

const MOODLE: &str = "\
    \"Identifier\",\"Full name\",Status,Grade,\"Maximum Grade\",Changed,\"Feedback comments\"\r\n\
    \"Participant 12\",\"Zoë Lee\",\"a, b\",,20.00,-,\"An old\r\ncomment\"\r\n\
    \"Participant 13\",\"Bo Ek\",x,,20.00,\"Monday, 4 May 2026, 9:05 AM\",";
const CANVAS: &str = "\
    Student,ID,Section,Notes,Homework 12 (5),Special Day (77)\n\
    Points Possible,,,,5,10.00\n\
    \"Lee, Zoë\",12,A,shy,4,\n\
    \"Ek, Bo\",13,A,,,3\n";
const PROBLEMS: [&str; 2] = ["special-day", "homework-12"];

fn on_moodle() -> Who {
    Who::Moodle { name: "Zoë Lee".into(), id: Some("12".into()) }
}

fn on_canvas() -> Who {
    Who::Canvas { name: "leezoe".into(), id: "12".into() }
}

/// A class of one, whom the teacher has given these marks for the first of `PROBLEMS`.
fn markbook(who: Who, marks: &[usize]) -> Markbook {
    let cell = |&mark: &usize| Cell { decision: Some(Decision::new(mark, "")), ..Cell::default() };
    let cells = marks.iter().map(cell).collect();
    Markbook {
        problems: PROBLEMS[..marks.len()].iter().map(ToString::to_string).collect(),
        entries: vec![Entry { pupil: Pupil::new("Zoë Lee", who), cells, files: Vec::new() }],
        ..Markbook::default()
    }
}

fn read(export: impl AsRef<[u8]>, heading: Option<&str>) -> Result<Gradebook> {
    let problems = PROBLEMS.map(|name| Problem::named(name.into()));
    Gradebook::parse(
        export.as_ref(),
        &Choice { heading, problems: &problems, replaces_marks: false },
    )
}

/// The lines of the main file after its headings, and the number of gaps, for a mark of 67.
fn rows(gradebook: &Gradebook, who: Who) -> (String, usize) {
    let Filled { imports, gaps, .. } = gradebook.fill_in(&markbook(who, &[67]));
    (imports[0].text.split_once('\n').unwrap().1.into(), gaps.len())
}

fn refusal(export: &str, heading: Option<&str>) -> String {
    read(export, heading).err().unwrap().to_string()
}

#[test]
fn only_the_mark_goes_back_to_moodle_however_the_export_was_saved() {
    let english = "\"Participant 12\",\"Zoë Lee\",\"a, b\",13.4,20.00,-\r\n";
    let in_german = |text: &str| {
        let text = text.replace("Grade", "Bewertung").replace("Participant ", "Teilnehmer/in");
        text.replace("20.00", "\"20,00\"")
    };
    let by_excel = |text: &str| text.replace(',', ";").replace("20.00", "20");
    let in_latin_1: Vec<_> = MOODLE.chars().map(|it| u8::try_from(it).unwrap()).collect();
    let in_utf_16 = format!("\u{feff}{MOODLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (export, row) in [
        (MOODLE.into(), english.to_string()),
        (in_latin_1, english.into()),
        (in_utf_16, english.into()),
        (in_german(MOODLE).into(), in_german(english)),
        (format!("\u{feff}sep=;\r\n{};\r\n;;;;\r\n", by_excel(MOODLE)).into(), by_excel(english)),
    ] {
        let gradebook = read(export, None).unwrap();
        assert_eq!(rows(&gradebook, on_moodle()), (row.clone(), 0));
        assert_eq!(rows(&gradebook, Who::ByName("lee zoë".into())), (row, 0));
    }
    let zero = read(MOODLE, None).unwrap().fill_in(&markbook(on_moodle(), &[0]));
    assert!(zero.remarks[0].contains("grade of 0") && zero.remarks[0].ends_with("Zoë Lee"));
}

#[test]
fn only_the_mark_goes_back_to_canvas() {
    let split = CANVAS.replace("Student", "LastName,FirstName").replace("ible,", "ible,,");
    for (export, import) in [
        (CANVAS, "Points Possible,,,10.00\n\"Lee, Zoë\",12,A,6.7\n"),
        (&split.replace('"', ""), "Points Possible,,,,10.00\nLee, Zoë,12,A,6.7\n"),
    ] {
        assert_eq!(rows(&read(export, None).unwrap(), on_canvas()), (import.into(), 0));
    }
}

#[test]
fn no_blank_cell_goes_back_when_several_columns_are_marked() {
    let imports = |export: &str| {
        let filled = read(export, None).unwrap().fill_in(&markbook(on_canvas(), &[50, 20]));
        let last_line = |it: &Import| (it.problem.clone(), it.text.lines().last().unwrap().into());
        filled.imports.iter().map(last_line).collect::<Vec<(_, String)>>()
    };
    assert_eq!(imports(&CANVAS.replace("shy,4", ",")), [(None, "\"Lee, Zoë\",12,A,1,5".into())]);
    assert_eq!(
        imports(CANVAS),
        [
            (None, "Points Possible,,,5,10.00".into()),
            (Some("special-day".into()), "\"Lee, Zoë\",12,A,5".into())
        ]
    );
}

#[test]
fn canvass_assignment_is_named_by_whole_words() {
    let chosen = |export: &str, words| read(export, Some(words)).unwrap().columns[0].index;
    assert_eq!(["homework", "Homework 12", "DAY", "77"].map(|it| chosen(CANVAS, it)), [4, 4, 5, 5]);
    assert_eq!(chosen(&CANVAS.replace("Special Day", "Homework"), "Homework"), 5);
    assert!(refusal(CANVAS, Some("Homework 1")).contains("--column"));
    assert!(refusal(&CANVAS.replace(" 12 (", " 1.2 ("), Some("Homework 1")).contains("--column"));
    assert!(refusal(&CANVAS.replace("10.00", ""), None).contains("Points Possible"));
    let essay = "Student,ID,Section,Essay (41)\nPoints Possible,,,20\nLee,12,A,\nEk,13,A,17\n";
    assert!(refusal(essay, None).contains("holds marks already"));
}

#[test]
fn a_mark_is_replaced_only_if_the_teacher_says_so_and_a_word_never() {
    let no_row = "Points Possible,,,10.00\n".to_string();
    let with_a_row = format!("{no_row}\"Lee, Zoë\",12,A,6.7\n");
    for (old, replaces_marks, found) in [
        ("9", false, (no_row.clone(), 1)),
        ("9", true, (with_a_row, 0)),
        ("6.70", true, (no_row.clone(), 0)),
        ("EX", true, (no_row, 0)),
    ] {
        let export = CANVAS.replace("4,\n", &format!("4,{old}\n"));
        let gradebook = Gradebook { replaces_marks, ..read(export, Some("day")).unwrap() };
        assert_eq!(rows(&gradebook, on_canvas()), found, "{old}");
    }
}

#[test]
fn nobody_gets_the_mark_of_another() {
    let other = read(MOODLE.replace("Zoë Lee", "Al Day"), None).unwrap();
    assert_eq!(rows(&other, on_moodle()), (String::new(), 1));
    let other = read(CANVAS.replace("Lee, Zoë", "Day, Al"), None).unwrap();
    assert_eq!(rows(&other, on_canvas()), ("Points Possible,,,10.00\n".into(), 1));

    let groups = MOODLE.replace("\"Zoë Lee\"", "Al").replace("a, b", "Zoë Lee");
    let groups = read(groups.replace("x,,", "Zoë Lee,,"), None).unwrap();
    assert_eq!(rows(&groups, on_moodle()).0.matches("13.4").count(), 2);
    assert!(refusal(&MOODLE.replace("Maximum Grade", "Scale"), None).contains("scale"));
}

#[test]
fn no_mark_goes_back_that_was_given_without_the_hidden_cases() {
    let incomplete_problems = vec![PROBLEMS[0].into()];
    let markbook = Markbook { incomplete_problems, ..markbook(on_moodle(), &[100, 100]) };
    assert_eq!(read(MOODLE, None).unwrap().fill_in(&markbook).imports[0].text.lines().count(), 1);
}
