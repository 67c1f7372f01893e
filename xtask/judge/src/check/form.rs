//! The other ways in which a program may want its input.

use super::feed;
use super::habits::{Giving, Habits};
use super::talk::Talk;
use super::transcript::Transcript;
use crate::plan::Plan;
use crate::reading::tokens::{self, Token};

/// What is typed where a program asks for something more first.
pub const NAMES: [&str; 2] = ["Ann", "Bob"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    AsGiven,
    /// The other layout, for a problem that allows either.
    WordALine,
    ValueALine,
    /// How many values there are, and then a value a line.
    CountFirst,
    /// All values are on one line, with this text between them.
    OneLine(&'static str),
    /// The first two values are swapped, and each has a line.
    Swapped,
    /// So many names come first, and then a value a line.
    AfterNames(usize),
}

/// The ways to try on a program that goes wrong in the usual one. The later ones are only
/// for a program that does not even get through the input.
pub fn other_habits(plan: &Plan, usual: &Habits, failing: &Talk, is_lost: bool) -> Vec<Habits> {
    let mut ways = Vec::new();
    if !usual.pauses().is_empty() {
        ways.push(usual.clone());
    }
    ways.push(Habits { giving: Giving::AllAtOnce, ..Habits::in_form(usual.form) });
    if failing.answers.len() > 1 && order_is_in_doubt(plan, &failing.transcript) {
        ways.push(Habits::in_form(Form::Swapped));
    }
    if is_lost {
        let on_one_line = [" ", ",", ""].map(Form::OneLine);
        let with_more = [Form::AfterNames(1), Form::AfterNames(2), Form::CountFirst];
        let forms = [&[Form::ValueALine][..], &on_one_line, &with_more].concat();
        ways.extend(forms.into_iter().map(Habits::in_form));
    }
    ways
}

impl Form {
    /// The lines to type. `None` if this input cannot be put in this form.
    pub fn lines(self, input: &str) -> Option<Vec<String>> {
        let lines = feed::lines(input);
        let is_a_list = lines.len() == 1 && (input.contains(',') || input.starts_with('['));
        let mut values: Vec<String> = match &lines[..] {
            [line] => {
                let words = line.split([' ', ',', '[', ']']).filter(|word| !word.is_empty());
                words.map(String::from).collect()
            }
            _ => lines.clone(),
        };
        Some(match self {
            Self::AsGiven => lines,
            Self::WordALine => feed::lines(&input.replace(' ', "\n")),
            Self::ValueALine => values,
            Self::CountFirst if is_a_list => [vec![values.len().to_string()], values].concat(),
            Self::OneLine("") if values.iter().any(|value| value.chars().count() > 1) => {
                return None;
            }
            Self::OneLine(between) => vec![values.join(between)],
            Self::Swapped if values.len() >= 2 => {
                values.swap(0, 1);
                values
            }
            Self::AfterNames(count) => {
                NAMES[..count].iter().map(ToString::to_string).chain(values).collect()
            }
            Self::CountFirst | Self::Swapped => return None,
        })
    }

    /// How it differs from the input that the statement gives. `None` if the statement
    /// allows it, so that nobody need be asked.
    pub fn difference(self, plan: &Plan) -> Option<&'static str> {
        Some(match self {
            Self::AsGiven | Self::WordALine => return None,
            Self::ValueALine if plan.allows_either_layout() => return None,
            Self::ValueALine => "with each value on a line of its own",
            Self::CountFirst => "with the number of values first, and then each on a line",
            Self::OneLine("") => "on one line, with nothing between the values",
            Self::OneLine(",") => "on one line, with commas between the values",
            Self::OneLine(_) => "on one line, with spaces between the values",
            Self::Swapped => "with its first two values the other way round",
            Self::AfterNames(1) => "after one more answer, such as a name",
            Self::AfterNames(_) => "after two more answers, such as names",
        })
    }
}

/// It is not in doubt if the problem has no separate values, or if the program's prompts
/// name or number them in our order.
fn order_is_in_doubt(plan: &Plan, transcript: &Transcript) -> bool {
    let names: Vec<_> = plan.about.reads.iter().map(|read| tokens::plain(read.name())).collect();
    let prompts =
        transcript.shown.iter().take(2).filter_map(|shown| shown.trim_end().lines().last());
    let words: Vec<_> = prompts.flat_map(tokens::plain).collect();
    let are_in_order = |names: &[Vec<Token>]| match names {
        [first, second, ..] => tokens::find(&words, first)
            .zip(tokens::find(&words, second))
            .is_some_and(|(a, b)| a < b),
        _ => false,
    };
    let usual = [["1", "2"], ["first", "second"], ["a", "b"]].map(|pair| pair.map(tokens::plain));
    let is_numbered = names.is_empty() && usual.iter().any(|pair| are_in_order(pair));
    names.len() != 1 && !are_in_order(&names) && !is_numbered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_put_in_another_form_only_where_that_makes_sense() {
        for (form, input, lines) in [
            (Form::OneLine(""), "9\n6\n6\n8\n", Some("9668")),
            (Form::OneLine(""), "60\n70\n50\n", None),
            (Form::OneLine(" "), "[3,-4]\n", Some("3 -4")),
            (Form::CountFirst, "[3,-4]\n", Some("2|3|-4")),
            (Form::CountFirst, "3\n4\n", None),
            (Form::Swapped, "2\n18\n", Some("18|2")),
            (Form::AfterNames(2), "Rock Paper\n", Some("Ann|Bob|Rock|Paper")),
        ] {
            assert_eq!(form.lines(input).map(|it| it.join("|")).as_deref(), lines, "{form:?}");
        }
    }
}
