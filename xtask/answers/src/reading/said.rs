//! A text of ours or of the program's, as lines of terms and values.
//!
//! A *value* is a number, or a word that comes from the input. A *term* is any other word that
//! means something, cut to its stem. "8 is not prime" has the value 8 and the term `!prim`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::tokens::Token;
use super::value::essence;

const DENIALS: [&str; 8] = ["not", "no", "never", "non", "cannot", "isnt", "dont", "cant"];

const ENDS_OF_CLAUSES: [&str; 10] = [",", ";", ".", "!", "?", "|", "–", "and", "but", "so"];

/// The words that first-year tasks ask for most, and that everyone takes for the same.
const SYNONYMS: [&[&str]; 4] = [
    &["!valid", "invalid"],
    &["minimum", "smallest", "lowest", "low", "least"],
    &["maximum", "largest", "highest", "high", "greatest", "biggest"],
    &["average", "mean", "avg"],
];

/// Between two values, these marks alone make them one list.
const LIST_MARKS: [&str; 4] = [",", ";", "'", "\""];

pub type Terms<'a> = BTreeSet<&'a str>;

#[derive(Clone)]
pub struct Said {
    /// Those that are not blank.
    pub lines: Vec<Line>,
}

#[derive(Clone, Default)]
pub struct Line {
    pub text: String,
    pub tokens: Vec<Token>,
    /// Each term, with its place among the tokens.
    pub terms: Vec<(usize, String)>,
    pub runs: Vec<Run>,
    pub has_a_denial: bool,
    /// Whether every reply has a line with these terms.
    pub is_usual: bool,
    /// Whether it is usual and tells nothing, as a goodbye does.
    pub is_fixed: bool,
}

/// One value, or a list of them.
#[derive(Clone)]
pub struct Run {
    pub span: Range<usize>,
    pub values: Vec<Token>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The program has worked it out.
    New,
    /// It is the same every time, as in "out of 100".
    Constant,
    /// It says the input back.
    Echo,
}

/// What a token is, in one text.
#[derive(Clone, Copy)]
pub enum Class {
    Value,
    Term,
    Nothing,
}

impl Said {
    pub fn runs(&self) -> impl Iterator<Item = &Run> + Clone {
        self.lines.iter().flat_map(|line| &line.runs)
    }

    pub fn new_runs(&self) -> impl Iterator<Item = &Run> {
        self.runs().filter(|run| run.role == Role::New)
    }

    pub fn values(&self) -> Vec<&Token> {
        self.new_runs().flat_map(|run| &run.values).collect()
    }

    pub fn has(&self, token: &Token) -> bool {
        self.lines.iter().any(|line| line.tokens.contains(token))
    }

    pub fn has_values(&self) -> bool {
        self.new_runs().next().is_some()
    }

    /// Whether this answer has as many values as the reply, so that a line which comes twice in
    /// the reply may be two of them.
    pub fn has_room_for(&self, reply: &Self) -> bool {
        self.values().len() >= reply.values().len().max(2)
    }

    pub fn terms(&self) -> Terms<'_> {
        self.lines.iter().flat_map(Line::pattern).collect()
    }

    pub fn own_lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| !line.is_fixed)
    }

    pub fn own_terms(&self) -> Terms<'_> {
        self.own_lines().flat_map(Line::pattern).collect()
    }

    /// Its lines without the input that they say back. Two texts with one gist say the same.
    pub fn gist(&self) -> Vec<Vec<String>> {
        self.lines.iter().map(Line::gist).collect()
    }
}

impl Line {
    pub fn new(text: &str, tokens: Vec<Token>, classes: &[Class]) -> Self {
        let mut line = Self { text: text.into(), ..Self::default() };
        let mut is_denied = false;
        for (at, (token, class)) in tokens.iter().zip(classes).enumerate() {
            let word = token.text().to_lowercase();
            let is_a_denial = DENIALS.contains(&word.as_str()) || word.ends_with("n't");
            let next = tokens[at + 1..].iter().find(|token| **token != Token::Mark('-'));
            match (class, line.runs.last_mut()) {
                (Class::Value, Some(run)) if run.goes_on_at(at, &tokens, text) => {
                    run.values.push(token.clone());
                    run.span.end = at + 1;
                }
                (Class::Value, _) => {
                    let values = vec![token.clone()];
                    line.runs.push(Run { span: at..at + 1, values, role: Role::New });
                }
                // A denial reaches to the end of its clause. "No" by itself is a term.
                (Class::Term, _) if is_a_denial && next.is_some_and(|it| !it.is_a_mark()) => {
                    (is_denied, line.has_a_denial) = (true, true);
                }
                (Class::Term, _) if is_denied => line.terms.push((at, format!("!{}", stem(&word)))),
                (Class::Term, _) => line.terms.push((at, stem(&word).into())),
                (Class::Nothing, _) => is_denied &= !ends_a_clause(token) && word != ":",
            }
        }
        Self { tokens, ..line }
    }

    pub fn pattern(&self) -> Vec<&str> {
        self.terms.iter().map(|(_, term)| term.as_str()).collect()
    }

    pub fn has_new_runs(&self) -> bool {
        self.runs.iter().any(|run| run.role == Role::New)
    }

    /// Each stretch of new words, with the marks among them, and those at its ends that are terms.
    pub fn texts(&self) -> Vec<&[Token]> {
        let new = self.runs.iter().filter(|run| run.role == Role::New && !run.is_of_numbers());
        let marks = self.terms.iter().filter(|(at, _)| self.tokens[*at].is_a_mark());
        let mut spans: Vec<_> = new.map(|run| run.span.clone()).collect();
        spans.extend(marks.map(|(at, _)| *at..at + 1));
        spans.sort_by_key(|span| span.start);
        let mut texts: Vec<Range<usize>> = Vec::new();
        for span in spans {
            match texts.last_mut() {
                Some(text) if (text.end..span.start).all(|at| self.tokens[at].is_a_mark()) => {
                    text.end = text.end.max(span.end);
                }
                _ => texts.push(span),
            }
        }
        texts.into_iter().map(|span| &self.tokens[span]).collect()
    }

    pub fn has_only_marks(&self) -> bool {
        self.tokens.iter().all(Token::is_a_mark)
    }

    fn gist(&self) -> Vec<String> {
        let is_an_echo =
            |at| self.runs.iter().any(|it| it.role == Role::Echo && it.span.contains(&at));
        let own = self.tokens.iter().enumerate().filter(|(at, _)| !is_an_echo(*at));
        own.map(|(_, token)| if token.is_a_number() { essence(token) } else { token.text() })
            .collect()
    }
}

impl Run {
    pub fn is_of_numbers(&self) -> bool {
        self.values[0].is_a_number()
    }

    pub fn is_zero(&self) -> bool {
        self.values.iter().all(|value| essence(value) == "0")
    }

    /// Whether the value at this place is the next of a list, or is glued on as in "08:05".
    fn goes_on_at(&self, at: usize, tokens: &[Token], text: &str) -> bool {
        let gap = &tokens[self.span.end..at];
        let is_listed = gap.iter().all(|mark| LIST_MARKS.contains(&mark.text().as_str()));
        let glued: String = tokens[self.span.end - 1..=at].iter().map(Token::text).collect();
        (is_listed && self.is_of_numbers() == tokens[at].is_a_number())
            || (gap.len() < 2
                && gap.iter().all(Token::is_a_mark)
                && !glued.contains('=')
                && text.contains(&glued))
    }
}

/// What every one of these sets has.
pub fn in_all<T: Clone + Ord>(sets: impl IntoIterator<Item = BTreeSet<T>>) -> BTreeSet<T> {
    sets.into_iter().reduce(|all, one| &all & &one).unwrap_or_default()
}

pub fn ends_a_clause(token: &Token) -> bool {
    ENDS_OF_CLAUSES.contains(&token.text().as_str())
}

/// "Passed", "passes" and "pass" are one term.
fn stem(word: &str) -> &str {
    let same = SYNONYMS.iter().find(|words| words.contains(&word));
    let word = same.map_or(word, |words| words[0]);
    let stem = ["ing", "ed", "es", "e", "s"].iter().find_map(|ending| word.strip_suffix(ending));
    stem.filter(|stem| stem.chars().count() >= 3 && !word.ends_with("ss")).unwrap_or(word)
}
