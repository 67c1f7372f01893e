//! Tells a teacher what the reader makes of a problem's answers.

use std::collections::BTreeSet;

use common::text::count;

use super::fields::{self, Field};
use super::said::{Role, Said, Terms};
use super::sheet::Sheet;
use super::tokens::Token;
use super::{Example, Key, listing};

/// If there are no more answers than this, each is taken for a branch of the model answer.
const FEW_ANSWERS: usize = 5;

/// What is looked for in a reply, such as "3 numbers: Smallest, Largest, Average".
pub fn what_is_checked(key: &Key) -> String {
    let sheet = Sheet::new(key, &[]);
    let is_one_line = sheet.answers.iter().all(|answer| answer.own_lines().count() < 2);
    if sheet.answers.iter().any(|answer| listing::is_a_picture(&answer.lines)) {
        return "every character of the picture".into();
    } else if sheet.is_a_listing {
        return "every line, in its order".into();
    } else if sheet.rules.is_open && sheet.rules.are_texts_made && is_one_line {
        return "the text, letter for letter".into();
    }
    let fullest = sheet.answers.iter().max_by_key(|answer| answer.new_runs().count());
    let fields = fullest.map_or(Vec::new(), |it| fields::of(it, |run| run.role == Role::New));
    let are_numbers = fields.iter().all(|it| it.run.is_of_numbers() && it.run.values.len() == 1);
    let values = count(fields.len(), if are_numbers { "number" } else { "value" });
    let labels: Vec<_> = fields.iter().map(label).filter(|label| !label.is_empty()).collect();
    let values = if labels.len() > 1 { format!("{values}: {}", labels.join(", ")) } else { values };
    let phrases: BTreeSet<_> = sheet.answers.iter().map(Said::terms).collect();
    let choice = format!("which of {} is given", count(phrases.len(), "phrase"));
    match (fields.len(), phrases.len()) {
        (0, _) => choice,
        (_, 1) => values,
        _ => format!("{choice}, and {values}"),
    }
}

fn label(Field { line, label, .. }: &Field) -> String {
    let terms = line.terms.iter().filter(|(_, term)| label.contains(term.as_str()));
    let words = terms.map(|(at, _)| &line.tokens[*at]).filter(|token| !token.is_a_mark());
    words.map(Token::text).collect::<Vec<_>>().join(" ")
}

/// Those of the `others` whose answer is new: it has a word that no earlier answer has or,
/// where the answers are few, it is none of the earlier ones.
pub fn unmet_answers<'a>(key: &Key, others: &'a [Example]) -> Vec<&'a Example> {
    // Where each input has a text of its own, as with a cipher, a new answer is no new branch.
    let own = Sheet::new(key, &[]).rules;
    if own.is_open && own.are_texts_made {
        return Vec::new();
    }
    let sheet = Sheet::new(&Key { examples: [&key.examples, others].concat(), ..key.clone() }, &[]);
    let are_few = sheet.kinds.iter().collect::<BTreeSet<_>>().len() <= FEW_ANSWERS;
    let (mut words, mut unmet) = (Terms::new(), Vec::new());
    for (case, answer) in sheet.answers.iter().enumerate() {
        let is_new = !answer.terms().is_subset(&words) || (are_few && sheet.kinds[case] == case);
        if is_new && case >= key.examples.len() {
            unmet.push(&others[case - key.examples.len()]);
        }
        words.extend(answer.terms());
    }
    unmet
}
