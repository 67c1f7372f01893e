//! The cases on which `mark` tries a program that has passed a teacher's own.

use std::num::NonZeroUsize;

use answers::{Reading, Reply};
use anyhow::{Result, ensure};
use common::parallel;
use problems::{Case, Problem, secret};
use programs::{Desk, Program};
use tempfile::TempDir;
use verdicts::{Miss, Pair, Reason, Row, Subject, Tried};

use super::inputs::Inputs;
use super::nearby::{self, Risk};
use super::reference::Reference;
use crate::authoring::build_the_model;
use judge::check::model::Model;
use judge::check::{Check, Pace, Patience, talk};
use judge::{Plan, Purpose, Settings, has_a_model_answer};

pub struct NewCases {
    pub plan: Plan,
    cases: Vec<Case>,
    /// One for each case.
    risks: Vec<Risk>,
    _folder: TempDir,
}

/// A new case on which a program does not give the model answer's answer.
pub struct Difference {
    pub case: usize,
    /// Whether the reply may be right in other words.
    pub is_in_doubt: bool,
    pub risk: Risk,
    /// It fails, as it would if the teacher counted it.
    pub row: Row,
    pub pair: Pair,
}

impl NewCases {
    /// `None` if the problem has no model answer here, or the teacher has given other cases.
    pub fn of(desk: &Desk, problem: &Problem, settings: &Settings) -> Result<Option<Self>> {
        let source = problem.solution().ok().filter(|path| path.exists());
        let Some(source) =
            source.filter(|_| has_a_model_answer(problem) && settings.fixtures.is_none())
        else {
            return Ok(None);
        };
        let plan = Plan::for_stress(desk, problem, settings, Purpose::MarkAClass)?;
        let program = &build_the_model(desk, problem, &source)?;
        ensure!(
            gives_the_stored_answers(&Model::new(desk, &plan, program), &plan)?,
            "its model answer has changed since its answers were made, and the marks follow the old ones. To bring them up to date: {} check {} --bless",
            desk.catalog.command,
            problem.name
        );
        let inputs = Inputs::of(desk, problem)?.map_or(Ok(Vec::new()), Inputs::a_few)?;

        let folder = files::temporary_folder()?;
        let reference = Reference { desk, plan: &plan, program, folder: &folder };
        let name = if plan.hides_all_cases() {
            format!("{}/new-input", secret::FOLDER)
        } else {
            "new-input".into()
        };
        let numbered: Vec<_> = inputs.iter().enumerate().collect();
        let cases = parallel::map(&numbered, parallel::cores(), |(slot, input)| {
            Ok(Case {
                name: name.clone(),
                ..reference.make_a_case(&slot.to_string(), input, None)?
            })
        })?;
        let typed = plan.inputs_to_change();
        let risks = inputs.iter().map(|input| nearby::risk(&files::text(input), &typed)).collect();
        Ok(Some(Self { plan, cases, risks, _folder: folder }))
    }

    pub fn differences(
        &self,
        desk: &Desk,
        program: &Program,
        jobs: NonZeroUsize,
    ) -> Result<Vec<Difference>> {
        let check = Check::new(desk, &self.plan, program);
        let mut learned = check.learn_the_layout()?;
        // These cases are enough to learn the program's words from.
        learned.examples = Some(Vec::new());
        let pace = Pace { jobs, ..Pace::quiet(Patience::FirstTimeOut) };
        let rows = check.try_cases(&Vec::from_iter(&self.cases), &mut learned, pace)?;
        let mut differences = Vec::new();
        for (case, Row { name, result, .. }) in rows.into_iter().enumerate() {
            let Ok(tried) = result else { continue };
            let is_in_doubt = tried.miss.is_none();
            let Some(miss) = tried.miss.or(tried.doubt.as_deref().map(|it| it.refused().into()))
            else {
                continue;
            };
            let texts = self.plan.texts_of(&self.cases[case])?;
            let pair = talk::pair(
                &texts.input,
                &texts.expected,
                &said_in(&miss),
                self.cases[case].is_secret(),
            );
            let result = Ok(Tried { miss: Some(miss), ..Tried::default() });
            differences.push(Difference {
                case,
                is_in_doubt,
                risk: self.risks[case],
                row: Row { name, subject: Subject::Case, result },
                pair,
            });
        }
        Ok(differences)
    }
}

fn said_in(miss: &Miss) -> String {
    match miss.reason {
        Reason::Ended(ending) => format!("(it {ending})"),
        _ => miss.witness().map(|pair| pair.said).unwrap_or_default(),
    }
}

/// An earlier release stored the answers without their labels, and then only a wrong one tells.
fn gives_the_stored_answers(model: &Model, plan: &Plan) -> Result<bool> {
    let replies = parallel::map(&plan.key.examples, parallel::cores(), |case| {
        Ok(Reply {
            case: case.clone(),
            meanwhile: String::new(),
            afterwards: model.answer(&case.input)?,
        })
    })?;
    let is_the_same = |reply: &&Reply| {
        reply.afterwards.split_whitespace().eq(reply.case.expected.split_whitespace())
    };
    let has_words = |reply: &Reply| reply.case.expected.contains(char::is_alphabetic);
    let is_stored_whole = replies.iter().any(|reply| is_the_same(&reply));
    let has_other_words =
        is_stored_whole && replies.iter().any(|it| has_words(it) && !is_the_same(&it));
    Ok(!has_other_words && !answers::read(&plan.key, &replies).iter().any(Reading::is_wrong))
}
