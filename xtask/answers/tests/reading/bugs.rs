//! Does to one reply of a right program what a bug does, in every way that we know, so that the
//! test does not depend on who wrote the wrong programs. It leaves nothing to chance.

use judge_answers::{Reading, tokens};

use crate::corpus::{Task, tasks};

/// The words and numbers of this case's answer that some other answer lacks, and were not typed.
fn parts(task: &Task, case: usize) -> Vec<String> {
    let mut parts = tokens::plain(&task.answers[case]);
    parts.retain(|part| {
        task.answers.iter().any(|other| !tokens::plain(other).contains(part))
            && !tokens::plain(&task.inputs[case]).contains(part)
    });
    parts.iter().map(tokens::Token::text).collect()
}

/// This case's answer without the input that it says back, so that 0! and 1! have the same one.
fn result(task: &Task, case: usize) -> Vec<tokens::Token> {
    let mut result = tokens::of(&task.answers[case]);
    for typed in tokens::of(&task.inputs[case]) {
        if let Some(index) = result.iter().position(|token| *token == typed) {
            result.remove(index);
        }
    }
    result
}

fn times(part: &str, text: &str) -> usize {
    tokens::plain(text).iter().filter(|token| token.text() == part).count()
}

/// Puts a new word in place of each whole word or number for which there is one.
fn rewritten(text: &str, new: impl Fn(&str) -> Option<String>) -> String {
    let mut result = String::new();
    for piece in text.split_inclusive(|it: char| !it.is_alphanumeric() && it != '.') {
        let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
        result += &new(word).unwrap_or(word.into());
        result += &piece[word.len()..];
    }
    result
}

fn bugs(task: &Task, replies: &[String], case: usize) -> Vec<String> {
    let (reply, answer) = (&replies[case], &task.answers[case]);
    let mut bugs = vec![String::new()];
    for other in (0..replies.len()).filter(|&other| result(task, other) != result(task, case)) {
        bugs.push(replies[other].clone());
        bugs.push(format!("{reply}\n{}", replies[other]));
    }

    let mut parts = parts(task, case);
    parts.retain(|part| times(part, reply) == times(part, answer));
    let numbers: Vec<_> = parts.iter().filter(|part| part.parse::<f64>().is_ok()).take(4).collect();
    for (index, &number) in numbers.iter().enumerate() {
        bugs.push(rewritten(reply, |word| (word == number).then(|| format!("1{number}"))));
        for &other in &numbers[..index] {
            let pairs = [(number, other), (other, number)];
            bugs.push(rewritten(reply, |word| {
                Some(pairs.iter().find(|it| it.0 == word)?.1.clone())
            }));
        }
    }

    let lines: Vec<_> = reply.lines().collect();
    for (index, line) in lines.iter().enumerate().take(12) {
        let with =
            |new: &[&str]| [&lines[..index], new, &lines[index + 1..]].concat().join("\n") + "\n";
        let is_drawn =
            !line.trim().is_empty() && tokens::plain(line).is_empty() && answer.contains(line);
        if is_drawn || parts.iter().any(|part| times(part, line) > 0) {
            bugs.extend([with(&[]), with(&[line, line])]);
        }
        if is_drawn {
            let first = line.trim().chars().next().unwrap();
            bugs.extend([" ", "o"].map(|new| with(&[&line.replacen(first, new, 1)])));
        }
    }
    bugs.retain(|bug| bug.trim_end() != reply.trim_end());
    bugs
}

#[test]
fn no_reply_with_a_bug_passes() {
    let (mut tried, mut passed) = (0, Vec::new());
    for task in tasks() {
        // Each program takes two cases, and a task's programs take different ones.
        for (turn, (name, replies)) in task.right.iter().enumerate() {
            for case in [2 * turn, 2 * turn + 1].map(|case| case % replies.len()) {
                for bug in bugs(&task, replies, case) {
                    let mut changed = replies.clone();
                    changed[case] = bug;
                    tried += 1;
                    if task.read(&changed)[case] == Reading::Right {
                        let answer = &task.answers[case];
                        passed.push(format!(
                            "{} {name}: {:?} for {answer:?}",
                            task.name, changed[case]
                        ));
                    }
                }
            }
        }
    }
    println!("{tried} bugs were tried");
    assert!(tried > 3000 && passed.is_empty(), "{}", passed.join("\n"));
}
