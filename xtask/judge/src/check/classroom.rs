//! Grades recorded conversations by the rule `classroom`. It runs and opens nothing.

use std::io::Cursor;

use answers::{Comparison, Deviation, Fault, Key, Reading, Rule, excerpt};
use verdicts::{Evidence, Miss, Question, Reason, Topic};

use super::talk::{OddEnding, Talk, the_answer};

/// The reader takes so many talks at a time, beside the samples.
const BATCH: usize = 40;

/// What comes of one talk.
pub enum Grade {
    Right,
    InDoubt(Box<Question>),
    Miss(Box<Miss>),
}

/// A grade for each talk. The samples are replies of the same program, which show its wording.
pub fn grade(key: &Key, samples: &[Talk], talks: &[&Talk]) -> Vec<Grade> {
    let mut grades = Vec::new();
    for batch in talks.chunks(BATCH) {
        let mut read: Vec<&Talk> = Vec::new();
        for talk in batch.iter().copied().chain(samples) {
            let is_new = read.iter().all(|other| other.reply.case != talk.reply.case);
            if is_new && talk.transcript.ending.is_success() && talk.is_short() {
                read.push(talk);
            }
        }
        let readings = readings(key, &read);
        for talk in batch {
            let index = read.iter().position(|other| other.reply.case == talk.reply.case);
            grades.push(match index.filter(|_| talk.transcript.ending.is_success()) {
                Some(index) => of_a_reading(talk, &readings[index], &read),
                None => without_reading(talk, key),
            });
        }
    }
    grades
}

pub fn readings(key: &Key, talks: &[&Talk]) -> Vec<Reading> {
    answers::read(key, &talks.iter().map(|talk| talk.reply.clone()).collect::<Vec<_>>())
}

/// A crash needs no reading, and a very long reply must be the answer word for word.
fn without_reading(talk: &Talk, key: &Key) -> Grade {
    let expected = talk.reply.case.expected.as_bytes();
    let is_right = talk.transcript.ending.is_success()
        && Comparison::new(Rule::Dmoj, key.tolerance)
            .difference(expected, talk.reply.afterwards.as_bytes())
            .is_none();
    match &talk.miss {
        Some(miss) if !is_right => Grade::Miss(miss.clone().into()),
        _ => of_a_reading(talk, &Reading::Right, &[]),
    }
}

fn of_a_reading(talk: &Talk, reading: &Reading, read: &[&Talk]) -> Grade {
    let (topic, seen) = match (reading, talk.odd_ending) {
        (Reading::Wrong(fault), _) => return Grade::Miss(witness(talk, fault, read).into()),
        (Reading::Right, None) => return Grade::Right,
        (Reading::Right, Some(OddEnding::Sleep)) => {
            (Topic::Ending, "It gives the right answer, and then sleeps and does not end.")
        }
        (Reading::Right, Some(OddEnding::ExitStatus)) => (
            Topic::Ending,
            "It gives the right answer, and then ends with an exit status other than 0.",
        ),
        (Reading::Ask(deviation), _) => (Topic::Words, sentence(*deviation)),
    };
    Grade::InDoubt(Question::new(topic, seen, vec![the_answer(talk)]).into())
}

fn sentence(deviation: Deviation) -> &'static str {
    match deviation {
        Deviation::OtherNotation => {
            "It writes the answer with other decimals, zeros, capitals or marks."
        }
        Deviation::OtherLabels => {
            "It shows our values, but its labels do not tell us which is which."
        }
        Deviation::OtherLayout => {
            "It shows our answer with other spaces, or with its lines in another order."
        }
        Deviation::OtherBars => "It does not draw the rows of marks that our answer has.",
        Deviation::PartIsMissing => "It leaves out a part of what our answer says.",
        Deviation::MoreThanTheAnswer => "It says more than our answer does.",
        Deviation::OtherWords => "It answers in words that are not the statement's.",
    }
}

/// Says what the program did, which is wrong in any words.
fn witness(talk: &Talk, fault: &Fault, read: &[&Talk]) -> Miss {
    let expected = excerpt::ends(&mut Cursor::new(&talk.reply.case.expected)).unwrap_or_default();
    let mut evidence = vec![Evidence::Expected(expected)];
    let quoted = |text: &str| excerpt::shortened(text.trim().replace('\n', " / ").as_bytes());
    let mut other_reply = |other: &Talk| {
        if other.is_secret {
            return "its reply to a hidden case that has another answer".to_string();
        }
        evidence.push(Evidence::Transcript(other.transcript.lines()));
        let answer = quoted(&other.reply.case.expected);
        format!("its reply in the second conversation, where the answer is \"{answer}\"")
    };
    let seen = match fault {
        Fault::SameReplyAs(index) => format!("it repeats {}", other_reply(read[*index])),
        Fault::AlsoTheReplyTo(index) => format!("it also gives {}", other_reply(read[*index])),
        Fault::PartIsMissing => "a part of the answer is missing".to_string(),
        Fault::ExtraLine(line) => format!("it goes on past the answer, with \"{}\"", quoted(line)),
        Fault::OtherLine(line) => format!("it says \"{}\" where that is wrong", quoted(line)),
        Fault::AnswersTwice(line) => format!("it gives a second answer, \"{}\"", quoted(line)),
        Fault::NoAnswer => "it does not give the answer for this input".to_string(),
    };
    Miss { evidence, ..Miss::new(Reason::Read(seen)) }
}
