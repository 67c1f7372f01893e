//! What our own answers show: which words are values, and whether an answer is a listing.

use std::collections::{BTreeMap, BTreeSet};

use super::said::{Class, Line, Said};
use super::tokens::{self, Token};
use super::value::Rules;
use super::{Example, Key, Reply, listing, trimmed_lines, wording};

/// English words that set no answer apart. A capital A is not among them, as it may be a grade.
const FILLERS: &str = "a an the is are was were be it it's its that that's this you your you're \
    you've has have do does can of to in for and";

/// Any other mark may be part of an answer, as in "A+".
const PUNCTUATION: &str = ".,;:!?'\"()[]-–=";

/// Only so many characters of an input are looked for in a reply.
const LONGEST_INPUT: usize = 8192;

type Words = BTreeSet<String>;

#[derive(Default)]
pub struct Sheet {
    pub key: Key,
    /// The case of each reply, and then the other examples.
    pub cases: Vec<Example>,
    /// One for each case.
    pub answers: Vec<Said>,
    /// For each case, the first case that has the same answer.
    pub kinds: Vec<usize>,
    pub rules: Rules,
    pub is_a_listing: bool,
    pub has_lists: bool,
    /// The terms that only some answers have.
    pub telling: BTreeSet<String>,
    /// The words and marks that those terms come from.
    phrases: Words,
}

impl Sheet {
    pub fn new(key: &Key, replies: &[Reply]) -> Self {
        let mut cases: Vec<_> = replies.iter().map(|reply| reply.case.clone()).collect();
        cases.extend(
            key.examples.iter().filter(|it| !cases.contains(it)).cloned().collect::<Vec<_>>(),
        );
        for case in &mut cases {
            case.input = case.input.chars().take(LONGEST_INPUT).collect();
        }
        let (mut phrases, mut is_open) = find_phrases(&cases);
        // Inputs that we made up are much alike, so their answers' words may look like phrases.
        if let (of_the_examples, true) = find_phrases(&key.examples) {
            phrases.retain(|it| !is_a_word(it) || of_the_examples.contains(it));
            is_open = true;
        }
        let rules =
            Rules { tolerance: key.tolerance.unwrap_or_default(), is_open, are_texts_made: false };
        let mut sheet = Self { key: key.clone(), cases, rules, phrases, ..Self::default() };

        let texts: Vec<_> = sheet.cases.iter().map(|case| case.expected.clone()).collect();
        let mut answers = sheet.split(&texts, &BTreeMap::new());
        let terms: Vec<_> = answers.iter().map(Said::terms).collect();
        let varies = |term: &&&str| terms.iter().any(|others| !others.contains(**term));
        sheet.telling = terms.iter().flatten().filter(varies).map(ToString::to_string).collect();
        if key.has_wording {
            let mut worded = answers.clone();
            wording::find_roles(&mut worded, &sheet.cases, None);
            // In "Hello, Ann" the input said back is all the answer that there is.
            if !sheet.telling.is_empty() || worded.iter().any(Said::has_values) {
                answers = worded;
            }
        }
        wording::find_fixed_lines(&mut answers, &sheet.telling);
        sheet.rules.are_texts_made = answers.iter().zip(&sheet.cases).all(is_made_from_its_input);
        sheet.kinds = kinds(&answers.iter().map(Said::gist).collect::<Vec<_>>());
        sheet.has_lists = answers.iter().flat_map(Said::new_runs).any(|run| run.values.len() > 1);
        sheet.is_a_listing = listing::are_listings(&answers);
        Self { answers, ..sheet }
    }

    /// The program's texts, one for each of the first cases.
    pub fn parse(&self, texts: &[String]) -> Vec<Said> {
        let mut replies = self.split(texts, &self.key.other_forms);
        wording::find_roles(&mut replies, &self.cases, Some(&self.answers));
        wording::find_fixed_lines(&mut replies, &self.telling);
        replies
    }

    fn split(&self, texts: &[String], other_forms: &BTreeMap<String, Vec<String>>) -> Vec<Said> {
        let in_every_text = words_in_all(texts);
        let mut all = Vec::new();
        for (text, case) in texts.iter().zip(&self.cases) {
            let (typed, mut wording) = (words_and_marks(&case.input), in_every_text.clone());
            let mut lines = Vec::new();
            for line in trimmed_lines(text) {
                let tokens = in_our_forms(&tokens::of(line), other_forms);
                let class = |token: &Token| self.class_of(token, &typed, &mut wording);
                let classes: Vec<_> = tokens.iter().map(class).collect();
                lines.push(Line::new(line, tokens, &classes));
            }
            all.push(Said { lines });
        }
        all
    }

    /// `wording` has the words of every text that this text has not used yet.
    fn class_of(&self, token: &Token, typed: &Words, wording: &mut Vec<String>) -> Class {
        let text = token.text().to_lowercase();
        let is_in_a_phrase = self.phrases.contains(&text);
        let may_be_a_value = !take_one(wording, &text) && !is_in_a_phrase;
        let is_a_filler = token.text() != "A" && FILLERS.split(' ').any(|filler| filler == text);
        match token {
            Token::Number(_) => Class::Value,
            Token::Mark(_) if is_in_a_phrase => Class::Term,
            Token::Mark(_) => Class::Nothing,
            _ if may_be_a_value && typed.contains(&text) => Class::Value,
            _ if is_a_filler
                && !(self.rules.is_open && typed.iter().any(|it| is_made_of(&text, it))) =>
            {
                Class::Nothing
            }
            _ if may_be_a_value && self.rules.is_open => Class::Value,
            _ if is_a_filler => Class::Nothing,
            Token::Word(_) => Class::Term,
        }
    }
}

/// For each item, the index of the first that is equal to it.
pub fn kinds<T: Ord>(items: &[T]) -> Vec<usize> {
    let mut firsts = BTreeMap::new();
    items.iter().enumerate().map(|(index, item)| *firsts.entry(item).or_insert(index)).collect()
}

/// The words and marks that our phrases are made of, and whether the answers are open texts.
fn find_phrases(cases: &[Example]) -> (Words, bool) {
    let answers: Vec<Words> = cases.iter().map(|case| words_and_marks(&case.expected)).collect();
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    for word in answers.iter().flatten() {
        *counts.entry(word).or_default() += 1;
    }
    let count = |word: &String| counts[word];
    let (mut words, mut marks, mut punctuation) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    let (mut with_own_words, mut with_made_words) = (0, 0);
    for (answer, case) in answers.iter().zip(cases) {
        let typed: Words = words_and_marks(&case.input);
        let untyped = answer.iter().filter(|word| is_a_word(word) && !typed.contains(*word));
        let own: Vec<_> = untyped.clone().filter(|word| count(word) == 1).collect();
        with_own_words += usize::from(!own.is_empty());
        with_made_words +=
            usize::from(own.iter().any(|it| it.len() > 1 && is_made_of(it, &case.input)));
        words.extend(untyped);
        marks.extend(answer.iter().filter(|it| !is_a_word(it) && !PUNCTUATION.contains(*it)));
        let is_all_there_is = !case.expected.contains(char::is_numeric)
            && answer.iter().all(|it| !is_a_word(it) || count(it) == cases.len());
        let may_tell = |it: &&String| {
            !is_a_word(it) && (is_all_there_is || (typed.contains(*it) && !own.is_empty()))
        };
        punctuation.extend(answer.iter().filter(may_tell));
    }
    let is_open = with_made_words > 1 || (cases.len() > 2 && 4 * with_own_words >= 3 * cases.len());
    // Even punctuation is part of a text that is worked out.
    let has_numbers = cases.iter().any(|case| case.expected.contains(char::is_numeric));
    marks.extend(punctuation.into_iter().filter(|_| with_own_words > 1 || has_numbers));
    words.retain(|word| !is_open || 2 * count(word) > cases.len());
    let phrases = words.into_iter().chain(marks).filter(|word| count(word) < cases.len());
    (phrases.cloned().collect(), is_open)
}

/// Whether each text of the answer has the input's letters, or as many as one of its lines.
fn is_made_from_its_input((answer, case): (&Said, &Example)) -> bool {
    let letters = |text: &str| text.chars().filter(|symbol| symbol.is_alphabetic()).count();
    let texts = answer.new_runs().filter(|run| !run.is_of_numbers());
    let text: String = texts.flat_map(|run| &run.values).map(Token::text).collect();
    is_made_of(&text, &case.input) || case.input.lines().any(|line| letters(line) == letters(&text))
}

fn is_made_of(word: &str, input: &str) -> bool {
    let is_typed =
        |letter: char| input.chars().any(|it| it.to_lowercase().eq(letter.to_lowercase()));
    word.chars().all(|letter| letter.is_numeric() || is_typed(letter))
}

/// Puts the answer itself wherever one of its other forms stands. The longest form wins.
fn in_our_forms(mut rest: &[Token], other_forms: &BTreeMap<String, Vec<String>>) -> Vec<Token> {
    let mut rewritten = Vec::new();
    while let Some(first) = rest.first() {
        let mut longest = (0, vec![first.clone()]);
        for (answer, forms) in other_forms {
            for form in forms.iter().map(|form| tokens::of(&form.to_lowercase())) {
                let start = rest.iter().take(form.len()).map(|token| token.text().to_lowercase());
                if form.len() > longest.0 && start.eq(form.iter().map(Token::text)) {
                    longest = (form.len(), tokens::of(answer));
                }
            }
        }
        rewritten.extend(longest.1);
        rest = &rest[longest.0.max(1)..];
    }
    rewritten
}

/// Each word and mark, as many times as every text that is not blank has it.
fn words_in_all(texts: &[String]) -> Vec<String> {
    let mut spoken = texts.iter().filter(|it| !it.trim().is_empty()).map(|it| words_and_marks(it));
    let mut common: Vec<_> = spoken.next().filter(|_| texts.len() > 1).unwrap_or_default();
    for mut others in spoken {
        common.retain(|word| take_one(&mut others, word));
    }
    common
}

fn take_one(words: &mut Vec<String>, word: &str) -> bool {
    let index = words.iter().position(|own| own == word);
    index.map(|index| words.swap_remove(index)).is_some()
}

fn words_and_marks<T: FromIterator<String>>(text: &str) -> T {
    let tokens = tokens::of(&text.to_lowercase());
    tokens.iter().filter(|token| !token.is_a_number()).map(Token::text).collect()
}

fn is_a_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
}
