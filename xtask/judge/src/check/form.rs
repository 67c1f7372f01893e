//! The other ways in which a program may want its input.

use programs::feed;

use crate::plan::Plan;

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
    /// Each value is an argument on the command line, and nothing is typed.
    Arguments,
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
            Self::ValueALine | Self::Arguments => values,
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
            Self::Arguments => "as arguments on its command line",
            Self::AfterNames(1) => "after one more answer, such as a name",
            Self::AfterNames(_) => "after two more answers, such as names",
        })
    }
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
