//! What we ask when we cannot tell whether a program is right.

use std::fmt;

use answers::Line;

use super::{Evidence, Judgement, Miss, Reason, Skip, Stream};

/// What a check comes to, unless an error keeps the program from being judged.
#[derive(Clone)]
pub enum Outcome {
    Judged(Judgement),
    Question(Question),
}

/// One doubt about one program, with the evidence.
#[derive(Clone)]
pub struct Question {
    pub topic: Topic,
    /// What the program does, in a sentence.
    pub seen: String,
    pub pairs: Vec<Pair>,
    /// How the program does if the teacher says yes, where that can be said.
    pub proposal: Option<Judgement>,
    /// How it does if the teacher says no.
    pub refusal: Option<Judgement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// Some replies are neither surely right nor surely wrong.
    Words,
    /// It wants its input in another form.
    Input,
    /// It answers, and then sleeps for longer than we wait, or ends with a status other than 0.
    Ending,
    /// It crashes only on an input whose answer the statement leaves open.
    OpenCase,
    /// It differs from the model answer on an input that the teacher did not type.
    NewInput,
    /// Only its source can show that it does the work.
    Source,
    /// It runs, but we cannot read it at all.
    Unreadable,
}

/// What a program said, beside what the statement says. Each text is short and printable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub input: String,
    pub expected: String,
    pub said: String,
    /// Whether it comes from a hidden case.
    pub is_secret: bool,
}

impl Outcome {
    /// The judgement or, for a question, the one that we propose.
    pub fn likely(&self) -> Option<&Judgement> {
        match self {
            Self::Judged(judgement) => Some(judgement),
            Self::Question(question) => question.proposal.as_ref(),
        }
    }

    /// Where there is no teacher to ask, a question means "not judged", unless some case has
    /// failed whatever the teacher would say.
    pub fn without_a_teacher(self) -> anyhow::Result<Judgement> {
        match self {
            Self::Judged(judgement) => Ok(judgement),
            Self::Question(question) => match question.sure_failure() {
                Some(judgement) => Ok(judgement),
                None => anyhow::bail!("{question}"),
            },
        }
    }
}

impl Question {
    /// One that no judgement follows from.
    pub fn new(topic: Topic, seen: &str, pairs: Vec<Pair>) -> Self {
        Self { topic, seen: seen.into(), pairs, proposal: None, refusal: None }
    }

    /// What the pupil is told of a doubt about one case, if the teacher counts it against them.
    pub fn refused(&self) -> Miss {
        let Pair { input, expected, said, .. } = &self.pairs[0];
        let reason = match self.topic {
            Topic::Words => format!("your teacher does not take \"{said}\" for \"{expected}\""),
            _ => "your teacher does not allow the way in which it ends".into(),
        };
        let lines = |text: &String| text.lines().map(String::from).collect();
        let evidence = vec![
            Evidence::Input(lines(input)),
            Evidence::Expected(lines(expected)),
            Evidence::Printed(Stream::Stdout, lines(said)),
        ];
        Miss { evidence, ..Miss::new(Reason::Said(reason)) }
    }

    /// The judgement without the cases that are in doubt, if another case has failed.
    pub(super) fn sure_failure(&self) -> Option<Judgement> {
        let mut judgement = self.proposal.clone()?;
        for row in &mut judgement.rows {
            if row.result.as_ref().is_ok_and(|tried| tried.doubt.is_some()) {
                row.result = Err(Skip::NotJudged("only a person can tell".into()));
            }
        }
        (self.topic != Topic::OpenCase && judgement.first_failure().is_some()).then_some(judgement)
    }
}

impl Miss {
    /// The input, the reply and the right answer. `None` if it lacks them, as a dialogue's does.
    pub fn witness(&self) -> Option<Pair> {
        let (mut input, mut said, mut expected) = (None, Vec::new(), Vec::new());
        // A second conversation is about another case, and comes after the first.
        for evidence in self.evidence.iter().rev() {
            match evidence {
                Evidence::Input(lines) => input = Some(lines.join("\n")),
                Evidence::Expected(lines) => expected.clone_from(lines),
                Evidence::Printed(Stream::Stdout, lines) => said.clone_from(lines),
                Evidence::Transcript(lines) | Evidence::Diff(Stream::Stdout, lines) => {
                    said.clear();
                    for line in lines {
                        match line {
                            Line::Typed(_) => said.clear(),
                            Line::Plain(text) | Line::Actual(text) => said.push(text.clone()),
                            Line::Expected(text) => expected.push(text.clone()),
                        }
                    }
                }
                _ => {}
            }
        }
        let [said, expected] =
            [said, expected].map(|lines| lines.join("\n").trim_matches('\n').to_string());
        Some(Pair { input: input?, said, expected, is_secret: false })
            .filter(|it| !it.expected.is_empty())
    }
}

impl Topic {
    /// What a learner can change, so that the program can be judged.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Words => {
                "Use the statement's words and layout for the answer. Other words may stand around them."
            }
            Self::Unreadable => {
                "Ask for just what the statement says under Format, and use the data that it gives."
            }
            Self::Input => {
                "Read just the values that the statement lists under Format, in that order and layout."
            }
            Self::Ending => "End with no sleep, and with the exit status 0.",
            Self::OpenCase => "Make it print some answer for that input. Any answer will pass.",
            Self::NewInput => "Make it give the model answer's answer for that input.",
            Self::Source => "Read the data from the input, as the statement says under Format.",
        }
    }
}

/// For a learner: what was seen, the pairs, and what to change.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} Only a person can tell whether it is right.", self.seen)?;
        for Pair { input, expected, said, .. } in &self.pairs {
            let [input, expected, said] =
                [input, expected, said].map(|it| common::text::in_one_line(it));
            let start = if input.is_empty() { "It".into() } else { format!("For {input}, it") };
            writeln!(f, "  {start} says \"{said}\". The statement says \"{expected}\".")?;
        }
        write!(f, "To have it judged: {}", self.topic.remedy())
    }
}
