use Outcome::{Failed, Passed, Question};
use proptest::prelude::*;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Passed,
    Question,
    Failed,
}

/// A problem's inputs and its solution.
struct Problem {
    inputs: &'static [[i64; 2]],
    solve: fn([i64; 2]) -> String,
}

const DATES: Problem = Problem {
    inputs: &[[1, 7], [8, 31], [2, 18], [2, 17], [2, 19], [1, 18], [3, 1], [1, 31]],
    solve: |date| match date.cmp(&[2, 18]) {
        std::cmp::Ordering::Less => "Before".into(),
        std::cmp::Ordering::Equal => "Special".into(),
        std::cmp::Ordering::Greater => "After".into(),
    },
};

const POINTS: Problem = Problem {
    inputs: &[[12, 5], [9, -13], [-1, 1], [-1, -1], [1, 1], [1, -1], [-9, 2], [-3, -4]],
    solve: |[x, y]| [[1, 4], [2, 3]][usize::from(x < 0)][usize::from(y < 0)].to_string(),
};

const PRODUCTS: Problem = Problem {
    inputs: &[[3, 4], [1, 7], [0, 5], [2, 2], [-6, 5], [40, 50]],
    solve: |[a, b]| (a * b).to_string(),
};

const LARGER: Problem = Problem {
    inputs: &[[3, 4], [9, 7], [0, 5], [2, 2], [-6, -8], [40, 50]],
    solve: |[a, b]| a.max(b).to_string(),
};

const RECTANGLES: Problem = Problem {
    inputs: &[[3, 4], [1, 7], [2, 5], [6, 6]],
    solve: |[a, b]| format!("Area: {}\nPerimeter: {}", a * b, 2 * (a + b)),
};

/// The worst that comes of a program that says this, given the input and the right answer.
fn outcome(problem: &Problem, says: impl Fn([i64; 2], &str) -> String) -> Outcome {
    let reply = |&input @ [a, b]: &[i64; 2]| Reply {
        input: format!("{a}\n{b}\n"),
        expected: (problem.solve)(input),
        meanwhile: String::new(),
        afterwards: says(input, &(problem.solve)(input)),
    };
    let replies: Vec<_> = problem.inputs.iter().map(reply).collect();
    let cases = replies.iter().map(|it| (it.input.clone(), it.expected.clone())).collect();
    let wording = Wording::learn(&Key { cases, ..Key::default() }, &replies);
    let outcome = |reply| match wording.read(reply) {
        Reading::Right => Passed,
        Reading::InOwnWords => Question,
        Reading::Wrong(_) => Failed,
    };
    replies.iter().map(outcome).max().unwrap()
}

#[test]
fn a_choice_is_read_by_what_differs_between_the_replies() {
    for (replies, expected) in [
        (
            ["That is before February 18", "It is the special day", "That is after February 18"],
            Passed,
        ),
        (["Before the special day", "It is the special day", "After the special day"], Passed),
        (["Not special: before", "Special", "Not special: after"], Passed),
        (
            [
                "Before\nThe special day app",
                "Special\nThe special day app",
                "After\nThe special day app",
            ],
            Passed,
        ),
        (["Befor", "Specail", "After"], Passed),
        (["Vorher", "Heute", "Nachher"], Question),
        (["Before the special day", "Today!", "After the special day"], Question),
        (["The special day is to come", "Special", "After"], Question),
        (["Before: yes, After: no", "Before: no, After: no", "Before: no, After: yes"], Question),
        (["It is after", "Special", "It is before"], Failed),
        (["Vorher", "Vorher", "Nachher"], Failed),
        (["Before", "Not special", "After"], Failed),
        (["It is not before", "It is not special", "It is not after"], Failed),
        (["Before\nBye", "Bye", "After\nBye"], Failed),
        (["> Before", "> Special\n> After", "> After"], Failed),
        (["It is before\nIt is after", "It is special\nIt is after", "It is after"], Failed),
    ] {
        let place =
            |answer: &str| ["Before", "Special", "After"].iter().position(|it| *it == answer);
        let found = outcome(&DATES, |_, answer| replies[place(answer).unwrap()].into());
        assert_eq!(found, expected, "{replies:?}");
    }
}

#[test]
fn a_number_may_be_the_answer_or_the_input_said_back() {
    let swapped = |answer: &str| answer.replace('2', "x").replace('4', "2").replace('x', "4");
    let roman = |answer: &str| ["I", "II", "III", "IV"][answer.parse::<usize>().unwrap() - 1];
    assert_eq!(outcome(&POINTS, |[x, y], it| format!("Quadrant no {it} has ({x}, {y})")), Passed);
    assert_eq!(outcome(&POINTS, |_, it| format!("Quadrant {it} of 4\nVersion 2")), Passed);
    assert_eq!(outcome(&POINTS, |[x, y], it| format!("({x}, {y}): {}", roman(it))), Question);
    assert_eq!(outcome(&POINTS, |[x, y], it| format!("({x}, {y}) {}", swapped(it))), Failed);
    assert_eq!(outcome(&POINTS, |[x, y], _| format!("({x}, {y}) is top right")), Failed);
    assert_eq!(outcome(&LARGER, |[a, b], it| format!("Of {a} and {b}, {it} is larger")), Passed);
    assert_eq!(outcome(&LARGER, |[a, b], _| format!("Of {a} and {b}, {a} is larger")), Failed);
}

#[test]
fn computed_numbers_may_be_written_in_other_ways() {
    let grouped = |it: &str| it.replace("2000", "2,000");
    assert_eq!(outcome(&PRODUCTS, |_, it| format!("{it}.00 cm2")), Passed);
    assert_eq!(outcome(&PRODUCTS, |[a, b], it| format!("Sum {}, product {it}", a + b)), Passed);
    assert_eq!(outcome(&PRODUCTS, |_, it| grouped(it)), Question);
    assert_eq!(outcome(&PRODUCTS, |_, it| it.replace("12", "twelve")), Question);
    assert_eq!(outcome(&PRODUCTS, |_, it| format!("It is not {it}")), Question);
    assert_eq!(outcome(&PRODUCTS, |[a, b], it| format!("{}\n{it}", a + b)), Failed);
    assert_eq!(outcome(&RECTANGLES, |_, it| it.replace(": ", " = ").to_uppercase()), Passed);
    assert_eq!(outcome(&RECTANGLES, |_, it| it.replace("Area:", "Its area is") + " cm"), Passed);
    assert_eq!(outcome(&RECTANGLES, |_, it| it.replace("Area", "Fläche")), Question);
    let swapped = |it: &str| it.replace("Area", "perimeter").replace("Perimeter", "Area");
    assert_ne!(outcome(&RECTANGLES, |_, it| swapped(it)), Passed);
    assert_eq!(
        outcome(&RECTANGLES, |_, it| it.replace("Area", "Fläche").replace("12", "7")),
        Failed
    );
}

#[test]
fn a_list_is_held_only_in_its_order_and_whole() {
    let expected = tokens::lines("Original: [2,1,2]\nSorted: [1,2,2]");
    let holds = |text| values::holds(text, &expected, &tokens::plain("[2,1,2]"));
    assert!(holds("1 2 2 was once 2 1 2") && holds("1\n2\n2"));
    assert!(!holds("[2, 1, 2] [2, 2, 1]") && !holds("[2, 1, 2] [1, 2]"));
}

#[test]
fn tokens_ignore_case_spacing_and_needless_zeros() {
    assert_eq!(
        tokens::plain("Don’t: -02.50, 3-1 x12cm"),
        tokens::plain("don't −2.5 3 1 X 12.0 CM")
    );
    assert_ne!(tokens::plain("Group -1"), tokens::plain("Group 1"));
    assert_eq!(tokens::plain("你好Ann").len(), 3);
}

proptest! {
    /// `mistake` makes one case get the answer of another.
    #[test]
    fn the_right_never_fail_and_the_wrong_never_pass(
        problem in 0..5_usize,
        before in "(|Result: |The answer is |Q|No\\. |Level 2: |You typed A and B\\. |\\(A, B\\) -> |A/B gives )",
        after in "(|!| :\\)| cm| of 4| for A| \\(from A, B\\)|, well done)",
        lines in prop::collection::vec("(|Bye|Version 2|Before, After or Special\\?|A and B|-----)", 2),
        is_in_own_words: bool,
        mistake in prop::option::of((0..4_usize, 0..4_usize)),
    ) {
        let problem = &[DATES, POINTS, PRODUCTS, LARGER, RECTANGLES][problem];
        let answer_to = |input| match mistake {
            Some((case, other)) if input == problem.inputs[case] => (problem.solve)(problem.inputs[other]),
            _ => (problem.solve)(input),
        };
        let is_right = problem.inputs.iter().all(|&it| answer_to(it) == (problem.solve)(it));
        let found = outcome(problem, |input @ [a, b], _| {
            let fill = |text: &str| {
                let words = text.split_inclusive(|it: char| !it.is_alphabetic());
                let fill = |word: &str| match word.trim_end_matches(|it: char| !it.is_alphabetic()) {
                    "A" => word.replace('A', &a.to_string()),
                    "B" => word.replace('B', &b.to_string()),
                    _ => word.to_string(),
                };
                words.map(fill).collect::<String>()
            };
            let mut answer = answer_to(input);
            if is_in_own_words {
                answer = answer.replace('e', "ö");
            }
            let space = if before == "Q" { " " } else { "" };
            format!("{}\n{}{space}{answer}{}\n{}", fill(&lines[0]), fill(&before), fill(&after), fill(&lines[1]))
        });
        prop_assert_ne!(found, if is_right { Failed } else { Passed });
    }
}
