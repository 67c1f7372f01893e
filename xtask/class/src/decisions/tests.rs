use std::sync::Arc;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::download::{Pupil, Who};
use crate::markbook::{Content, Entry, HandedIn};

const HEADINGS: &str = "pupil,id,problem,mark,comment,work\n";

/// An output folder, and a class in which each pupil's work is their own name.
struct Desk {
    folder: TempDir,
    markbook: Markbook,
}

impl Desk {
    fn of(pupils: &[(&str, Option<&str>)]) -> Self {
        let mut entries = Vec::new();
        for &(name, id) in pupils {
            let who = Who::Moodle { name: name.into(), id: id.map(String::from) };
            entries.push(Entry {
                pupil: Pupil::new(name, who),
                cells: vec![work(name)],
                files: Vec::new(),
            });
        }
        let markbook = Markbook { problems: vec!["sum".into()], entries, ..Markbook::default() };
        Self { folder: TempDir::new().unwrap(), markbook }
    }

    fn new() -> Self {
        Self::of(&[("Zoë Lee", Some("12")), ("Bo Ek", Some("13"))])
    }

    fn file(&self) -> Vec<u8> {
        fs_err::read(self.folder.path().join(FILE)).unwrap()
    }

    fn apply(&mut self) -> Decisions {
        Decisions::apply(self.folder.path(), &mut self.markbook).unwrap()
    }

    /// Saves the file as a spreadsheet would, and reads it.
    fn save(&mut self, text: impl AsRef<[u8]>) -> Result<Decisions> {
        fs_err::write(self.folder.path().join(FILE), text)?;
        Decisions::apply(self.folder.path(), &mut self.markbook)
    }

    /// Decides on the first pupil, as the review does.
    fn decide(&mut self, decision: Option<&Decision>) {
        let mut decisions = self.apply();
        decisions.set(&self.markbook, (0, 0), decision);
        decisions.save().unwrap();
        assert_eq!(self.apply().warnings, [""; 0]);
    }

    fn first(&self) -> &Cell {
        self.markbook.cell((0, 0))
    }

    fn marks(&self) -> Vec<Option<usize>> {
        self.markbook.entries.iter().map(|entry| entry.cells[0].mark()).collect()
    }
}

fn work(text: &str) -> Cell {
    let file = HandedIn::new(Path::new("a"), [text.into()], Content::Unread);
    Cell { files: vec![Arc::new(file)], ..Cell::default() }
}

#[test]
fn a_row_decides_its_cell_however_the_file_was_saved() {
    let own = work("Zoë Lee").fingerprint();
    let headed = |rows: &str| format!("{HEADINGS}{rows}").into_bytes();
    for text in [
        headed("Zoë Lee,12,sum,85,\"a; b, c\",\r\n"),
        headed("Zoë Lee,12,sum,10\n,12,sum,85.0,\"a; b, c\"\nZoë Lee,12,sum,"),
        headed(&format!("Renamed,12,sum,85,\"a; b, c\",{own},1,100,a.py,Some text")),
        headed("Zoë Lee (12),12,sum,85,\"a; b, c\""),
        headed("\"Zoë Lee,12,sum,85,\"\"a\";\" b, c\"\",\"\n;\n"),
        "sep=;\nMark;Comment;Problem;Pupil\n85 %;\"a; b, c\";Sum; lee zoe\u{308}\n;;;\n".into(),
        b"pupil,problem,mark,comment\nZo\xeb Lee,sum,85,\"a; b, c\"".into(),
    ] {
        let mut desk = Desk::new();
        assert_eq!(desk.save(&text).unwrap().warnings, [""; 0]);
        let shown = String::from_utf8_lossy(&text);
        assert_eq!(desk.first().decision, Some(Decision::new(85, "a; b, c")), "{shown}");
    }
}

#[test]
fn a_row_outlasts_what_a_spreadsheet_does_to_numbers() {
    let long = "170000000000012345";
    let mut desk =
        Desk::of(&[("00417", None), ("Udo", Some(long)), ("Ida", Some(long)), (long, None)]);
    let rows = format!(
        "417,,sum,1\nUdo,1.7E+17,sum,2\nIda,170000000000012000,sum,3\n\"1,7E+17\",,sum,4,,{}",
        work(long).fingerprint()
    );
    desk.save(HEADINGS.to_string() + &rows).unwrap();
    assert_eq!(desk.marks(), [1, 2, 3, 4].map(Some));
}

#[test]
fn a_decision_outlasts_the_letters_that_excel_cannot_write() {
    let (mut desk, decision) = (Desk::of(&[("Łucja", None)]), Decision::new(70, "Świetnie → tak?"));
    desk.decide(Some(&decision));
    let text = String::from_utf8(desk.file()).unwrap().replace(['Ł', 'Ś', '→'], "?");
    assert_eq!(desk.save(&text).unwrap().remarks, [""; 0]);
    assert_eq!(desk.first().decision, Some(decision));
    let remarks = desk.save(text + "Łucja,,sum,20").unwrap().remarks;
    assert!(remarks[0].contains("disagree. The last, 20, counts"), "{remarks:?}");
}

#[test]
fn a_row_that_leaves_a_doubt_decides_nothing_and_is_a_warning() {
    for (row, why) in [
        ("Zoë Lee,13,sum,85", "the id 13 is that of Bo Ek"),
        ("Cy Po,13,sum,85", "the id 13 is that of Bo Ek"),
        ("Zoë Lee,14,sum,85", "has the id \"14\""),
        ("Zoë Le,,sum,85", "no pupil is called"),
        ("Bo Ek,,sum,85", "more than one pupil"),
        ("Zoë Lee,12,sun,85", "no problem of this assignment"),
    ] {
        let mut desk = Desk::of(&[("Zoë Lee", Some("12")), ("Bo Ek", Some("13")), ("Bo Ek", None)]);
        let warnings = desk.save(HEADINGS.to_string() + row).unwrap().warnings;
        assert!(warnings.concat().contains(why), "{row}: {warnings:?}");
        assert_eq!(desk.marks(), [Some(0); 3]);
    }
}

#[test]
fn a_damaged_file_is_named_with_its_row() {
    for (rows, fault) in [
        ("a,,sum,1,\nb,,sum,A+,", "row 3: the mark \"A+\""),
        ("a,,sum,101,", "row 2: the mark"),
        ("a,,sum,1,Good, but short, too", "row 2: it has more cells"),
        ("a,,sum,1,\"Good\nb,,sum,2,", "row 2: a cell starts with a quote"),
        ("a;;sum;1", "row 2: it is all in one cell"),
    ] {
        let error = Desk::new().save(HEADINGS.to_string() + rows).err().unwrap();
        assert!(format!("{error:#}").contains(fault), "{error:#}");
    }
    assert!(format!("{:#}", Desk::new().save("Zoe,12,sum,85").err().unwrap()).contains("headings"));
}

#[test]
fn a_typed_row_is_about_the_files_that_were_there_when_it_was_first_read() {
    let (mut desk, row) = (Desk::new(), "Zoë Lee,,sum,10,Try again\n");
    desk.save([HEADINGS, row].concat()).unwrap();
    desk.markbook.entries[0].cells[0] = work("another try");
    desk.save([HEADINGS, &row.replace("again", "once more")].concat()).unwrap();
    assert_eq!((desk.first().mark(), desk.first().outdated.is_some()), (None, true));
    desk.save([HEADINGS, row, row].concat()).unwrap();
    assert_eq!(desk.first().mark(), Some(10));
}

#[test]
fn an_old_copy_of_the_file_undoes_nothing_that_the_review_saved() {
    let mut desk = Desk::new();
    desk.apply();
    let mut copies = vec![desk.file()];
    for decision in [Some(Decision::new(40, "First")), None, Some(Decision::new(70, "=Last"))] {
        desk.decide(decision.as_ref());
        for old in copies.clone() {
            let warnings = desk.save(old).unwrap().warnings;
            if desk.first().lost.is_some() {
                assert!(warnings[0].starts_with("Zoë Lee, sum") && desk.first().is_open());
                let confirmed = desk.first().lost.clone().unwrap().confirmed;
                desk.decide(confirmed.as_ref());
            }
            assert_eq!(desk.first().decision, decision);
        }
        copies.push(desk.file());
    }

    let edited = String::from_utf8(desk.file()).unwrap().replace(",70,", ",75,");
    let remarks = desk.save(edited).unwrap().remarks;
    assert!(desk.first().mark() == Some(75) && remarks[0].contains("70"), "{remarks:?}");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]
    #[test]
    fn any_comment_comes_back_and_no_other_cell_changes(comment in "[a=@'\",; \t\r\né]{0,8}") {
        let (mut desk, decision) = (Desk::new(), Decision::new(70, &comment));
        desk.save("pupil;problem;mark;mine\n\"Bo Ek\";sum;5;=A1\n").unwrap();
        for wanted in [Some(&decision), None] {
            desk.decide(wanted);
            prop_assert_eq!(desk.first().decision.as_ref(), wanted);
            prop_assert!(String::from_utf8(desk.file()).unwrap().contains("\n\"Bo Ek\";sum;5;=A1\r\n"));
        }
    }
}
