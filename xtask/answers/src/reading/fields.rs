//! Finds the label of each value, and tells by it which of ours a value stands for.

use super::said::{Line, Run, Said, Terms, ends_a_clause};

/// So many letters of a label may stand for all of it, as "max" does for "maximum".
const SHORTEST_LABEL: usize = 3;

/// A run, with the terms that name it.
pub struct Field<'a> {
    pub run: &'a Run,
    pub line: &'a Line,
    pub label: Terms<'a>,
}

impl PartialEq for Field<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.run, other.run)
    }
}

/// A field for each run that counts. The other runs only stand among the words of a label.
pub fn of(text: &Said, counts: impl Fn(&Run) -> bool) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    for line in &text.lines {
        let runs: Vec<_> = line.runs.iter().filter(|run| counts(run)).collect();
        let mut start = 0;
        for (index, run) in runs.iter().enumerate() {
            let end = runs.get(index + 1).map_or(line.tokens.len(), |next| border(line, run, next));
            let terms = line.terms.iter().filter(|(at, _)| (start..end).contains(at));
            fields.push(Field { run, line, label: terms.map(|(_, term)| term.as_str()).collect() });
            start = end;
        }
    }
    fields
}

/// Where the label of one run ends and that of the next begins. Labels may lead, as in
/// "Min 1 Max 3", or follow, as in "2 hours 5 minutes".
fn border(line: &Line, run: &Run, next: &Run) -> usize {
    let is_pointed_at = [":", "=", "is"].contains(&&*line.tokens[next.span.start - 1].text());
    let last_term = line.terms.last().map_or(0, |(at, _)| *at);
    let do_labels_follow = !is_pointed_at && line.runs.iter().all(|it| it.span.end <= last_term);
    let end_of_clause = (run.span.end..next.span.start).find(|&at| ends_a_clause(&line.tokens[at]));
    end_of_clause.unwrap_or(if do_labels_follow { next.span.start } else { run.span.end })
}

/// The program's fields that have most of this field's label, and none of another field's.
pub fn named_for<'a>(our: &Field, ours: &[Field], theirs: &'a [Field<'a>]) -> Vec<&'a Field<'a>> {
    let score = |their: &Field| {
        let is_shared = ours.iter().any(|other| other != our && terms_of(other, ours, their) > 0);
        if is_shared { 0 } else { terms_of(our, ours, their) }
    };
    let best = theirs.iter().map(score).max().unwrap_or(0);
    theirs.iter().filter(|their| best > 0 && score(their) == best).collect()
}

/// How many terms of their label name this field of ours, and no other.
fn terms_of(our: &Field, ours: &[Field], their: &Field) -> usize {
    let is_short_for = |short: &str, long: &str| {
        short == long || (short.chars().count() >= SHORTEST_LABEL && long.starts_with(short))
    };
    let own = our
        .label
        .iter()
        .filter(|it| ours.iter().all(|other| other == our || !other.label.contains(*it)));
    own.filter(|term| their.label.iter().any(|it| is_short_for(term, it) || is_short_for(it, term)))
        .count()
}
