//! Finds the lines that a program prints in every reply.

use super::tokens::{self, Line, Token};
use super::{Key, Reply, Said};

pub struct FixedLines {
    patterns: Vec<Pattern>,
    /// The lines of the problem's answers that have words, without their marks.
    answer_lines: Vec<Line>,
}

/// A line that is in every reply. It may say the input back, always in the same places.
type Pattern = Vec<Place>;

/// What one place of a pattern may hold.
#[derive(Clone)]
struct Place {
    /// The token, if it has always been the same.
    token: Option<Token>,
    /// The positions in the input whose token it has always been.
    echoes: Vec<usize>,
}

impl FixedLines {
    pub fn learn(key: &Key, replies: &[Reply]) -> Self {
        let has_many_lines = key.cases.iter().any(|(_, answer)| tokens::lines(answer).len() > 1);
        let mut answer_lines = Vec::new();
        if has_many_lines {
            let lines = key.cases.iter().flat_map(|(_, answer)| answer.lines());
            answer_lines.extend(lines.map(tokens::plain));
            answer_lines.retain(|line| line.iter().any(Token::is_a_word));
        }
        Self { patterns: common_patterns(replies), answer_lines }
    }

    /// Whether every reply has this line, which was printed for this input.
    pub fn has(&self, line: &Line, input: &Line) -> bool {
        self.patterns.iter().any(|pattern| narrow(pattern, line, input).is_some())
    }

    /// Parts a reply's own lines from the fixed ones.
    pub fn set_apart(&self, reply: &Reply) -> Said {
        let input = tokens::plain(&reply.input);
        let mut unused: Vec<_> = self.patterns.iter().collect();
        let mut fixed_lines = Vec::new();
        let mut own_lines_of = |text: &str| {
            let mut own_lines = Vec::new();
            for line in tokens::lines(text) {
                let fit = unused.iter().position(|it| narrow(it, &line, &input).is_some());
                // A forgotten `else` puts a line of the answer into every reply.
                match fit {
                    Some(index) if !self.answer_lines.contains(&tokens::without_marks(&line)) => {
                        unused.remove(index);
                        fixed_lines.push(line);
                    }
                    _ => own_lines.push(line),
                }
            }
            own_lines
        };
        let meanwhile = own_lines_of(&reply.meanwhile);
        let afterwards = own_lines_of(&reply.afterwards);
        let expected = tokens::lines(&reply.expected);
        // Some programs print their answer while they are still reading.
        let is_enough = afterwards.len() >= expected.len();
        Said {
            own_lines: if is_enough { afterwards } else { [meanwhile, afterwards].concat() },
            fixed_lines,
            input,
            expected: expected.iter().map(|line| tokens::without_marks(line)).collect(),
            text: format!("{}\n{}", reply.meanwhile, reply.afterwards),
        }
    }
}

/// Replies to cases with one answer cannot show what is wording, so they have no patterns.
fn common_patterns(replies: &[Reply]) -> Vec<Pattern> {
    if replies.iter().all(|reply| reply.expected == replies[0].expected) {
        return Vec::new();
    }
    let lines_of = |reply: &Reply| {
        [tokens::lines(&reply.meanwhile), tokens::lines(&reply.afterwards)].concat()
    };
    let input = tokens::plain(&replies[0].input);
    let place = |token: Token| Place {
        echoes: (0..input.len()).filter(|&position| input[position] == token).collect(),
        token: Some(token),
    };
    let mut patterns: Vec<Pattern> = lines_of(&replies[0])
        .into_iter()
        .map(|line| line.into_iter().map(place).collect())
        .collect();

    for reply in &replies[1..] {
        let input = tokens::plain(&reply.input);
        let mut lines = lines_of(reply);
        let take_a_line = |pattern: &Pattern| {
            let fit = |(index, line): (usize, &Line)| Some((index, narrow(pattern, line, &input)?));
            let (index, narrowed) = lines.iter().enumerate().find_map(fit)?;
            lines.remove(index);
            Some(narrowed)
        };
        patterns = patterns.iter().filter_map(take_a_line).collect();
    }
    patterns
}

/// What is left of the pattern once this line is to fit it too. `None` if it cannot.
fn narrow(pattern: &Pattern, line: &Line, input: &Line) -> Option<Pattern> {
    if pattern.len() != line.len() {
        return None;
    }
    let narrow_place = |(place, token): (&Place, &Token)| {
        let mut place = place.clone();
        place.token.take_if(|fixed| fixed != token);
        place.echoes.retain(|&position| input.get(position) == Some(token));
        (place.token.is_some() || !place.echoes.is_empty()).then_some(place)
    };
    pattern.iter().zip(line).map(narrow_place).collect()
}
