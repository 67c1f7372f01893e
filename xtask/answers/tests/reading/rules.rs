//! Each rule of the reader, on a small example.

use Outcome::{Failed, Passed, Question};
use judge_answers::{Deviation, Example, Key, Reading, Reply, read, what_is_checked};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Passed,
    Question,
    Failed,
}

/// Each text has a piece for each case, with `|` between them. A `/` is a line break.
/// It gives the worst that comes of the replies.
fn outcome(key: &Key, inputs: &str, answers: &str, replies: &str) -> Outcome {
    let [inputs, answers, replies] =
        [inputs, answers, replies].map(|text| text.split('|').map(|it| it.replace('/', "\n")));
    let mut all = Vec::new();
    for ((input, expected), afterwards) in inputs.zip(answers).zip(replies) {
        all.push(Reply { case: Example { input, expected }, afterwards, ..Reply::default() });
    }
    match read(key, &all).iter().max().unwrap() {
        Reading::Right => Passed,
        Reading::Ask(_) => Question,
        Reading::Wrong(_) => Failed,
    }
}

fn check(key: &Key, inputs: &str, answers: &str, programs: &[(&str, Outcome)]) {
    let mut misread = Vec::new();
    for &(replies, wanted) in programs {
        let found = outcome(key, inputs, answers, replies);
        if found != wanted {
            misread.push(format!("{replies}: {found:?}, not {wanted:?}"));
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

fn from_a_model() -> Key {
    Key { has_wording: true, ..Key::default() }
}

fn with_examples(typed: &[(&str, &str)]) -> Key {
    let example = |&(input, expected): &(&str, &str)| Example {
        input: input.into(),
        expected: expected.into(),
    };
    Key { examples: typed.iter().map(example).collect(), ..from_a_model() }
}

#[test]
fn of_two_cases_with_one_reply_the_one_that_it_does_not_suit_fails() {
    let reply = |input: &str, expected: &str, afterwards: &str| Reply {
        case: Example { input: input.into(), expected: expected.into() },
        afterwards: afterwards.into(),
        ..Reply::default()
    };
    let replies = [
        reply("Rock Rock", "Tie Game.", "Enter player 2's choice: Player 2 Wins."),
        reply("Rock Paper", "Player 2 Wins.", "Enter player 2's choice: Player 2 Wins."),
        reply("Paper Rock", "Player 1 Wins.", "Enter player 2's choice: Player 1 Wins."),
    ];
    let readings = read(&Key::default(), &replies);
    assert_eq!(readings.iter().map(Reading::is_wrong).collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn a_choice_needs_our_word_and_no_rival() {
    let forms = [("Before".into(), vec!["before the special day".into()])];
    let key = Key { other_forms: forms.into(), ..Key::default() };
    check(
        &key,
        "1 7|2 18|8 31|1 2",
        "Before|Special|After|Before",
        &[
            (
                "It is before February 18|The special day!|After February 18|It is before February 18",
                Passed,
            ),
            ("Before the special day|Special|After|Before the special day", Passed),
            (
                "Before/Special day app|Special/Special day app|After/Special day app|Before/Special day app",
                Passed,
            ),
            ("Before|Specail|After|Before", Passed),
            ("Vorher|Heute|Nachher|Vorher", Question),
            ("Special day to come|Special|After|Special day to come", Question),
            ("Comes after|Special|Comes before|Comes after", Question),
            ("Before|Special, or After|After|Before", Question),
            ("Before|Special|After/Oops|Before", Question),
            ("Before|Not special|After|Before", Question),
            ("After|Special|Before|After", Failed),
            ("Vorher|Vorher|Nachher|Vorher", Failed),
            ("Before/Bye|Bye|After/Bye|Before/Bye", Failed),
            ("Vorher|Heute/Nachher|Nachher|Vorher", Failed),
            (
                "It is before/It is after|It is special/It is after|It is after|It is before/It is after",
                Failed,
            ),
        ],
    );
}

#[test]
fn a_denial_counts_and_an_article_does_not() {
    let answers = "9 is a square|8 is not a square|25 is a square|30 is not a square";
    check(
        &from_a_model(),
        "9|8|25|30",
        answers,
        &[
            ("Square|Not square|Square|Not square", Passed),
            ("9 is square|8 isn't square|25 is square|30 isn't square", Passed),
            ("Square: yes|Square: no|Square: yes|Square: no", Question),
            ("Square: no|Square: yes|Square: no|Square: yes", Question),
            ("Not square|Square|Not square|Square", Failed),
            ("Square|Not square/Not square|Square|Not square", Failed),
        ],
    );
}

#[test]
fn a_number_is_told_from_the_input_that_is_said_back() {
    check(
        &Key::default(),
        "2 9|14 5|7 31|70 3",
        "9|14|31|70",
        &[
            ("Of 2 and 9: 9|Of 14 and 5: 14|Of 7 and 31: 31|Of 70 and 3: 70", Passed),
            ("9.0 of 100|14.0 of 100|31.0 of 100|70.0 of 100", Passed),
            ("2 beats 9|5 beats 14|7 beats 31|3 beats 70", Question),
            ("Top: 9|Top: Invalid|Top: 31|Top: 70", Question),
            ("It is not 9|It is not 14|It is not 31|It is not 70", Question),
            ("9/None|14/None|31/None|70/None", Question),
            ("Top: 9|Top: 5|Top: 31|Top: 70", Failed),
            ("Top: 9|Top: None|Top: 31|Top: 70", Failed),
            ("Top: 2/Top: 9|Top: 14|Top: 7/Top: 31|Top: 70", Failed),
            ("You typed 2 and 9|You typed 14 and 5|You typed 7 and 31|You typed 70 and 3", Failed),
        ],
    );
}

#[test]
fn a_number_may_be_written_in_other_ways() {
    for (ours, theirs, wanted) in [
        ("89.6", "89.599998", Passed),
        ("0.5", ".5", Passed),
        ("3.14159", "3.14", Passed),
        ("1234.50", "1,234.5", Passed),
        ("12000000", "1.2E7", Passed),
        ("3.14", "3.14159", Question),
        ("3.5", "3,5", Question),
        ("08:05", "8:05", Question),
        ("08:05", "08:5", Failed),
        ("3.14159", "3", Failed),
        ("-1", "1", Failed),
        ("9007199254740993", "9007199254740992", Failed),
    ] {
        let (answers, replies) = (format!("{ours}|77"), format!("It is {theirs}|It is 77"));
        check(&Key::default(), "5|6", &answers, &[(&replies, wanted)]);
    }
}

#[test]
fn labels_decide_among_several_values() {
    let answers = "Area: 12/Edge: 14|Area: 7/Edge: 16|Area: 10/Edge: 22";
    check(
        &from_a_model(),
        "3 4|1 7|10 1",
        answers,
        &[
            ("12/14|7/16|10/22", Passed),
            ("Edge = 14, area = 12|Edge = 16, area = 7|Edge = 22, area = 10", Passed),
            ("Area 12/Rim 14|Area 7/Rim 16|Area 10/Rim 22", Passed),
            ("Fläche 12/Rand 14|Fläche 7/Rand 16|Fläche 10/Rand 22", Question),
            ("14/12|16/7|22/10", Question),
            ("Area: 12|Area: 7|Area: 10", Question),
            ("Edge: 12/Area: 14|Edge: 7/Area: 16|Edge: 10/Area: 22", Failed),
            ("Fläche 12/Rand 7|Fläche 7/Rand 8|Fläche 10/Rand 11", Failed),
        ],
    );
}

#[test]
fn a_label_may_be_a_usual_word_for_ours() {
    check(
        &from_a_model(),
        "3 9 4|8 1 7",
        "Lowest: 3/Highest: 9|Lowest: 1/Highest: 8",
        &[
            ("HIGH 9/LOW 3|HIGH 8/LOW 1", Passed),
            ("Min 3, max 9|Min 1, max 8", Passed),
            ("HIGH 3/LOW 9|HIGH 1/LOW 8", Failed),
        ],
    );
}

#[test]
fn a_value_that_our_answer_has_twice_is_no_second_answer() {
    check(
        &from_a_model(),
        "1 4 2 7|-3 1 -4 -4 0|9 9 6",
        "Changes: +3 -2 +5|Changes: +4 -5 0 +4|Changes: 0 -3",
        &[("+3/-2/+5|+4/-5/0/+4|0/-3", Question)],
    );
}

#[test]
fn bare_values_that_are_not_ours_fail_however_few_they_are() {
    check(
        &from_a_model(),
        "3 9 4|8 1 5",
        "Low: 3/High: 9/Sum: 16|Low: 1/High: 8/Sum: 14",
        &[("5.6/0.3|7.2/0.4", Failed)],
    );
}

#[test]
fn a_bare_answer_may_stand_among_labelled_ones() {
    let replies = [("Twice: 8|Twice: 10|Twice: 154", Passed), ("8|10|154", Passed)];
    check(&from_a_model(), "4|5|77", "Twice: 8|Twice: 10|154", &replies);
}

#[test]
fn an_answer_that_most_cases_have_is_not_wording() {
    // A common factor is mostly 1, and this program says so once too often.
    let cases =
        [("7 13", 1), ("13 18", 1), ("11 18", 1), ("12 18", 6), ("20 30", 10), ("48 36", 12)];
    let replies = cases.map(|(input, factor)| Reply {
        case: Example { input: input.into(), expected: format!("Factor: {factor}") },
        afterwards: format!(
            "The factor of {} is {}",
            input.replace(' ', " and "),
            if factor == 12 { 1 } else { factor }
        ),
        ..Reply::default()
    });
    let readings = read(&from_a_model(), &replies);
    let are_right: Vec<_> = readings.iter().map(|it| *it == Reading::Right).collect();
    assert_eq!(are_right, [true, true, true, true, true, false], "{readings:?}");
}

#[test]
fn a_text_that_is_made_from_the_input_counts_letter_by_letter() {
    check(
        &from_a_model(),
        "Drum|kite, go!|on|level",
        "Back: murD|Back: !og ,etik|Back: no|Back: level",
        &[
            ("murD|!og ,etik|no|level", Passed),
            ("murD|og etik|no|level", Question),
            ("murd|!og ,etik|no|level", Failed),
            ("Now mur|Now !og ,eti|Now n|Now leve", Failed),
        ],
    );
    check(
        &Key::default(),
        "1|2|3|4",
        "A+|A|A|B",
        &[
            ("Grade A+|Grade A|Grade A|Grade B", Passed),
            ("Grade A|Grade A|Grade A|Grade B", Failed),
        ],
    );
    check(
        &from_a_model(),
        "1|2|3|4",
        "Sum: X|Sum: !|Sum: 7|Sum: G",
        &[("X|!|7|G", Passed), ("X|?|7|G", Question)],
    );
    check(&Key::default(), "1|2", "Hi!|Hi?", &[("Oh, hi?|Oh, hi!", Question)]);
}

#[test]
fn the_punctuation_of_a_worked_out_text_counts() {
    check(
        &from_a_model(),
        "Hello, World!|abc|attack at dawn",
        "Ifmmp, Xpsme!|bcd|buubdl bu ebxo",
        &[
            ("Code: Ifmmp, Xpsme!|Code: bcd|Code: buubdl bu ebxo", Passed),
            ("It is 'Ifmmp, Xpsme!'.|It is 'bcd'.|It is 'buubdl bu ebxo'.", Passed),
            ("Ifmmp Xpsme|bcd|buubdl bu ebxo", Question),
            ("Ifmmp, Xpsme|bcd|buubdl bu ebxo", Question),
        ],
    );
    check(
        &from_a_model(),
        "tim lee|gus bo hope|jo rae king",
        "LEE, T.|HOPE, G.B.|KING, J.R.",
        &[
            ("Name: LEE, T.|Name: HOPE, G.B.|Name: KING, J.R.", Passed),
            ("LEE T.|HOPE G.B.|KING J.R.", Question),
        ],
    );
}

#[test]
fn replies_that_differ_as_their_answers_do_are_not_the_same() {
    // The goodbye hides the initial A, and then the surname looks like the input said back.
    let key = with_examples(&[
        ("alan may hall", "HALL, A.M."),
        ("tim lee", "LEE, T."),
        ("gus bo hope", "HOPE, G.B."),
        ("jo rae king", "KING, J.R."),
    ]);
    let names = "alan may hall|alan may fox|alan may ray|tim lee|gus bo hope|jo rae king";
    let answers = "HALL, A.M.|FOX, A.M.|RAY, A.M.|LEE, T.|HOPE, G.B.|KING, J.R.";
    let replies: Vec<_> = answers.split('|').map(|it| format!("Hi {it}/Have a rest")).collect();
    check(&key, names, answers, &[(&replies.join("|"), Question)]);
}

#[test]
fn a_text_stays_a_text_on_inputs_that_are_much_alike() {
    let key = with_examples(&[("red fox", "der xof"), ("a cat", "a tac"), ("dog", "god")]);
    assert_eq!(what_is_checked(&key), "the text, letter for letter");
    check(
        &key,
        "RED fox|red FOX|fox fox|a CAT|DOG",
        "DER xof|der XOF|xof xof|a TAC|GOD",
        &[
            ("Now DER xof|Now der XOF|Now xof xof|Now a TAC|Now GOD", Passed),
            ("Now der xof|Now der xof|Now xof xof|Now a tac|Now god", Failed),
        ],
    );
}

#[test]
fn every_line_of_a_listing_counts() {
    let table = "1 x 3 = 3/2 x 3 = 6|1 x 5 = 5/2 x 5 = 10/3 x 5 = 15";
    check(
        &from_a_model(),
        "3 2|5 3",
        table,
        &[
            ("Table of 3/3/6/Bye|Table of 5/5/10/15/Bye", Passed),
            (
                "3 times 1 is 3/3 times 2 is 6|5 times 1 is 5/5 times 2 is 10/5 times 3 is 15",
                Passed,
            ),
            ("6/3|15/10/5", Failed),
            ("3|5/10", Failed),
            ("0/3/6|0/5/10/15", Failed),
        ],
    );
    check(
        &from_a_model(),
        "2|3",
        "2/1/Go!|3/2/1/Go!",
        &[
            ("2/1/Lift off|3/2/1/Lift off", Passed),
            ("2/1|3/2/1", Question),
            ("2 1/Go!|3 2 1/Go!", Question),
        ],
    );
}

#[test]
fn every_character_of_a_picture_counts() {
    check(
        &from_a_model(),
        "2|3",
        " */**|  */ **/***",
        &[
            ("Here:/ */**|Here:/  */ **/***", Passed),
            ("*/**|*/**/***", Question),
            (" #/##|  #/ ##/###", Question),
            ("|", Failed),
            ("**/ *|***/ **/  *", Failed),
            (" */**|  */ **", Failed),
        ],
    );
}

#[test]
fn a_line_for_none_of_something_is_more_than_the_answer() {
    let replies = [
        ("12", "1 of 10/1 of 2", "1 of 10/0 of 5/1 of 2"),
        ("17", "1 of 10/1 of 5/1 of 2", "1 of 10/1 of 5/1 of 2"),
    ]
    .map(|(input, expected, said)| {
        let [expected, afterwards] = [expected, said].map(|it| it.replace('/', "p\n") + "p");
        Reply { case: Example { input: input.into(), expected }, afterwards, ..Reply::default() }
    });
    assert_eq!(read(&from_a_model(), &replies)[0], Reading::Ask(Deviation::MoreThanTheAnswer));
}

#[test]
fn a_line_need_not_say_the_input_back_as_the_model_answer_does() {
    check(
        &from_a_model(),
        "130 110 150|175|100 205",
        "130 yes/110 no/150 yes|175 yes|100 no/205 no",
        &[("yes/no/yes|yes|no/no", Question), ("yes/no/yes|yes|no/yes", Failed)],
    );
}

#[test]
fn an_answer_that_is_given_on_the_way_is_no_chatter() {
    let cases = [
        ("9 1", "yes\nno", "Come in", "Go home\nBye"),
        ("1 9", "no\nyes", "Go home", "Come in\nBye"),
        ("1", "no", "", "Go home\nBye"),
        ("9 9 9", "yes\nyes\nyes", "Come in\nCome in", "Come in\nBye"),
    ];
    let replies = cases.map(|(input, expected, meanwhile, afterwards)| Reply {
        case: Example { input: input.into(), expected: expected.into() },
        meanwhile: meanwhile.into(),
        afterwards: afterwards.into(),
    });
    assert!(!read(&from_a_model(), &replies).iter().any(Reading::is_wrong));
    assert_eq!(replies[0].text(), "Come in\nGo home\nBye");
}

#[test]
fn a_goodbye_is_not_taken_for_the_only_answer() {
    let cases = [
        ("20 30 0", "Balance: 80\nBalance: 50", "You have 80 left\nYou have 50 left"),
        ("25 0", "Balance: 75", "You have 75 left"),
        ("60 40 0", "Balance: 40\nBalance: 0", "You have 40 left\nYou have 0 left"),
    ];
    let replies = cases.map(|(input, expected, meanwhile)| Reply {
        case: Example { input: input.into(), expected: expected.into() },
        meanwhile: meanwhile.into(),
        afterwards: "Goodbye".into(),
    });
    assert!(!read(&from_a_model(), &replies).iter().any(Reading::is_wrong));
}

#[test]
fn a_value_after_ours_on_each_line_is_no_failure() {
    check(
        &from_a_model(),
        "5 8 7 6|4 9 12 20",
        "8/6|4/12/20",
        &[
            ("8 (place 2)/6 (place 4)|4 (place 1)/12 (place 3)/20 (place 4)", Question),
            ("8 (place 2)/7 (place 3)|4 (place 1)/9 (place 2)/20 (place 4)", Failed),
        ],
    );
}

#[test]
fn the_length_of_a_bar_counts() {
    check(
        &from_a_model(),
        "cat cat dog|ape ape ape",
        "cat  **/dog  *|ape  ***",
        &[
            ("** Pets **/cat: **/dog: *|** Pets **/ape: ***", Passed),
            ("cat * */dog *|ape * * *", Passed),
            ("cat ##/dog #|ape ###", Question),
            ("cat/dog|ape", Question),
            ("cat ***/dog **|ape ****", Failed),
        ],
    );
    check(
        &from_a_model(),
        "9|5|7",
        "Score: 90/Stars: ****|Score: 50/Stars: **|Score: 70/Stars: ***",
        &[("90 ****|50 **|70 ***", Passed), ("90 ****|50 **|70 **", Failed)],
    );
    check(
        &from_a_model(),
        "12345678|87654321",
        "**** 5678|**** 4321",
        &[("Card ****5678|Card ****4321", Passed), ("*** 5678|*** 4321", Question)],
    );
    let framed = "== Table of 3 ==/1 x 3 = 3/2 x 3 = 6|== Table of 5 ==/1 x 5 = 5/2 x 5 = 10";
    check(&from_a_model(), "3|5", framed, &[("3/6|5/10", Passed)]);
    check(&from_a_model(), "tea 2|scone 3", "tea......4|scone....6", &[("tea 4|scone 6", Passed)]);
}

#[test]
fn a_table_that_is_aligned_on_the_right_is_no_picture() {
    check(
        &from_a_model(),
        "3|2",
        "  1   2/ 10  20/100 200|  1   2/ 10  20",
        &[
            ("1 -> 2/10 -> 20/100 -> 200|1 -> 2/10 -> 20", Passed),
            ("1 -> 2/10 -> 20/100 -> 201|1 -> 2/10 -> 20", Failed),
        ],
    );
    let pyramids = "  1/ 1 1/1 2 1| 1/1 1";
    check(&from_a_model(), "3|2", pyramids, &[("1/1 1/1 2 1|1/1 1", Question)]);
}

#[test]
fn a_listing_on_one_line_is_a_question_however_short_it_is() {
    let answers = "1/2/Fizz/4|1/2/Fizz/4/Buzz/Fizz|1/2";
    let joined = "1, 2, fizz, 4|1, 2, fizz, 4, buzz, fizz|1, 2";
    check(&from_a_model(), "4|6|2", answers, &[(joined, Question)]);
}
