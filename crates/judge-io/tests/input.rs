//! What `Input` accepts, and its exact words for what it does not.

use std::io::{self, Cursor, Read};

use judge_io::{Error, Input};
use proptest::prelude::*;

const LIMIT: usize = 16 * 1024 * 1024;

fn read<T>(
    bytes: impl Into<Vec<u8>>,
    solve: impl FnOnce(&mut Input) -> Result<T, Error>,
) -> Result<T, String> {
    Input::read(Cursor::new(bytes.into()), solve).map_err(|error| error.to_string())
}

fn pair(input: &mut Input) -> Result<(i8, i8), Error> {
    Ok((input.number("x")?, input.number("y")?))
}

#[test]
fn layout_changes_nothing() {
    for text in [
        "1\n-2\n",
        "1 -2",
        "1\r\n-2\r\n",
        "1\r-2\r",
        "\u{feff}1\n-2\n",
        "\n \n\t+1 \t\n\n  -02  \n\n",
        "1\u{a0}-2",
        "\u{200b}1\u{ad} \u{202a}-\u{2060}2\u{200d}",
    ] {
        assert_eq!(read(text, pair), Ok((1, -2)), "{text:?}");
    }
}

#[test]
fn an_error_says_where_what_was_expected_and_what_was_found() {
    for (text, message) in [
        ("", "line 1: expected x, found the end of the input"),
        ("1\n", "line 2: expected y, found the end of the input"),
        ("1\r\n\r2.5", r#"line 3: expected y, found "2.5""#),
        ("1\n\n2.5", r#"line 3: expected y, found "2.5""#),
        ("128", r#"line 1: expected a shorter number for x, found "128""#),
        ("-129", r#"line 1: expected a shorter number for x, found "-129""#),
        ("1\n2 3 4", r#"line 2: expected the end of the line, found "3 4""#),
    ] {
        assert_eq!(read(text, pair).unwrap_err(), message);
    }
}

#[test]
fn a_long_value_is_cut_short_between_characters() {
    let forty = "é".repeat(40);
    let message = format!("line 1: expected x, found \"{forty}\"");
    assert_eq!(read(forty.clone(), pair).unwrap_err(), message);
    assert_eq!(read(forty + "é", pair).unwrap_err(), message + "...");
}

#[test]
fn other_encodings_and_control_codes_are_refused() {
    for bytes in [&b"1\ncaf\xe9"[..], b"1\n2\0", b"1\n\x1b[2J"] {
        assert_eq!(
            read(bytes, pair).unwrap_err(),
            "line 2: expected UTF-8 text, found another encoding or a control code"
        );
    }
}

#[test]
fn joiners_stay_in_a_script_that_spells_with_them() {
    let name = "علی\u{200c}رضا";
    assert_eq!(read(name, |input| input.line("a name")).unwrap(), name);
}

#[test]
fn later_lines_are_not_read() {
    let endless = Cursor::new("1 2\n").chain(io::repeat(0xff));
    assert_eq!(Input::read(endless, pair).unwrap(), (1, 2));
}

#[test]
fn the_limit_is_16_mib_exactly() {
    let padded = |length| "1\n".to_string() + &"0".repeat(length - 2);
    let line = |input: &mut Input| input.line("x").and_then(|_| input.line("y"));
    assert_eq!(read(padded(LIMIT), line).unwrap().len(), LIMIT - 2);
    assert_eq!(
        read(padded(LIMIT + 1), line).unwrap_err(),
        "line 2: expected at most 16 MiB of input, found more"
    );
}

#[test]
fn endless_input_is_refused() {
    let error = Input::read(io::repeat(b' '), pair).unwrap_err();
    assert!(error.to_string().contains("16 MiB"));
}

#[test]
fn lines_come_trimmed_and_blank_ones_are_skipped() {
    let lines = read("\n a\tb \r\n\n7 c\n \n", |input| {
        let first = input.line("a line")?;
        let number: u8 = input.value("a number")?;
        let rest = input.line("a line")?;
        Ok((first, number, rest, input.line_number(), input.has_more()?))
    });
    assert_eq!(lines, Ok(("a b".into(), 7, "c".into(), 4, false)));
}

#[test]
fn values_are_split_only_when_all_are_on_one_line() {
    let digits = |input: &mut Input| {
        input.split_joined(3)?;
        (0..3).map(|_| input.value::<u8>("a digit")).collect()
    };
    for text in ["123", "\n12 3", "1\n2\n3", "1 2\n3"] {
        assert_eq!(read(text, digits), Ok(vec![1, 2, 3]), "{text:?}");
    }
    assert_eq!(read("12\n3\n4", digits), Ok(vec![12, 3, 4]));
}

#[test]
fn broken_utf_8_is_told_from_a_control_code() {
    let mut lines = judge_io::Lines::new(&b"a\rb\n\xff\n\x07\n"[..]);
    assert_eq!(
        [lines.read(), lines.read()].map(Result::unwrap),
        [Some("a".into()), Some("b".into())]
    );
    assert!(lines.read().is_err() && !lines.was_utf8());
    assert!(lines.read().is_err() && lines.was_utf8());
}

proptest! {
    #[test]
    fn any_bytes_give_an_answer_or_one_plain_line(bytes in any::<Vec<u8>>(), text in ".*") {
        for error in [read(bytes, pair), read(text, pair)].into_iter().filter_map(Result::err) {
            prop_assert!(error.starts_with("line ") && !error.contains(char::is_control));
        }
    }
}
