//! Where `stress` gets its inputs.

use answers::Example;
use anyhow::{Context, Result, anyhow, ensure};
use common::parallel;
use problems::Problem;
use programs::{Desk, Manner, Program};
use proptest::strategy::{Strategy, ValueTree};
use proptest::string::{RegexGeneratorStrategy, string_regex_parsed};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use regex_syntax::hir::{Hir, HirKind};
use runner::Limits;

use super::{nearby, output_of};
use crate::authoring::build_the_model;
use judge::check::model::Model;
use judge::{Plan, Purpose, Settings, has_a_model_answer};

/// So many new inputs are given to each pupil's program, out of so many tried on the model answer.
const A_FEW: usize = 40;
const MOST_TRIED: usize = 160;

/// A pattern may match no more characters than this.
const LONGEST: u64 = 1_000_000;

pub enum Inputs {
    Patterns(Vec<RegexGeneratorStrategy<String>>),
    /// Called as `generator SEED SIZE`.
    Generator(Box<Program>),
    /// Those near a teacher's own to which the model answer has an answer, the safest first.
    Nearby(Vec<String>),
}

impl Inputs {
    /// The problem's own if it describes any, or else those near its cases if it has a model answer.
    pub fn of(desk: &Desk, problem: &Problem) -> Result<Option<Self>> {
        let Problem { name, about, .. } = problem;
        if let Some(generator) = &about.generator {
            return Ok(Some(Self::Generator(desk.helper(generator)?.into())));
        }
        let compile = |text: &String| {
            pattern(text).with_context(|| format!("{name}: bad pattern '{text}' in `inputs`"))
        };
        let patterns: Vec<_> = about.inputs.iter().map(compile).collect::<Result<_>>()?;
        if patterns.is_empty() && has_a_model_answer(problem) {
            let plan = Plan::for_stress(desk, problem, &Settings::default(), Purpose::MarkAClass)?;
            let program = build_the_model(desk, problem, &problem.solution()?)?;
            let answered = near_the_cases(&plan, problem, &Model::new(desk, &plan, &program))?;
            desk.cancel.go_on()?;
            return Ok(Some(Self::Nearby(answered.into_iter().map(|it| it.input).collect())));
        }
        Ok((!patterns.is_empty()).then_some(Self::Patterns(patterns)))
    }

    /// A few dozen of them, which are the same every time.
    pub(super) fn a_few(self) -> Result<Vec<Vec<u8>>> {
        let (mut inputs, mut chance) = (Vec::new(), chance(1));
        for run in 0..A_FEW {
            let input = match &self {
                Self::Patterns(all) => drawn(all, run, A_FEW, &mut chance)?.current().into_bytes(),
                Self::Generator(program) => generated(program, (1, run as u64), run + 1)?,
                Self::Nearby(all) if run < all.len() => all[run].clone().into_bytes(),
                Self::Nearby(_) => break,
            };
            if !inputs.contains(&input) {
                inputs.push(input);
            }
        }
        Ok(inputs)
    }
}

/// The inputs near the cases that pupils may see, with the model answer's answers. An input is left
/// out if the model answer crashes on it, asks for more or leaves some of it unread.
pub fn near_the_cases(plan: &Plan, problem: &Problem, model: &Model) -> Result<Vec<Example>> {
    let typed = plan.inputs_to_change();
    let mut inputs = nearby::inputs(&typed, &files::read_text(&problem.solution()?)?);
    inputs.retain(|input| plan.key.examples.iter().all(|example| example.input != *input));
    inputs.truncate(MOST_TRIED);
    let Some(first) = typed.first() else { return Ok(Vec::new()) };
    let (usual, mut answered) = (model.run_to_an_answer(first)?, Vec::new());
    for some in inputs.chunks(A_FEW / 4) {
        if answered.len() < A_FEW {
            let examples = parallel::map(some, parallel::cores(), |input| {
                let answer = model.answer_to_all_of(input, &usual);
                Ok(answer.map(|expected| Example { input: input.clone(), expected }))
            })?;
            answered.extend(examples.into_iter().flatten());
        }
    }
    answered.truncate(A_FEW);
    answered.sort_by_key(|example| nearby::risk(&example.input, &typed));
    Ok(answered)
}

pub(super) fn chance(seed: u64) -> TestRunner {
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    TestRunner::new_with_rng(Config::default(), rng)
}

/// The input for one of so many runs. Each pattern gets an equal share in turn, so small inputs come first.
pub(super) fn drawn(
    patterns: &[RegexGeneratorStrategy<String>],
    run: usize,
    runs: usize,
    chance: &mut TestRunner,
) -> Result<impl ValueTree<Value = String> + use<>> {
    patterns[run * patterns.len() / runs].new_tree(chance).map_err(|reason| anyhow!("{reason}"))
}

/// What the generator prints on one call of a search, which the search's seed and a count name.
pub(super) fn generated(generator: &Program, call: (u64, u64), size: usize) -> Result<Vec<u8>> {
    // It fits a 32-bit integer, so that any language can read it.
    let seed = files::fingerprint(call) % (1 << 31);
    let (mut job, _folder) = generator.job(Limits::HELPER, Manner::AllAtOnce)?;
    job.command.args([seed.to_string(), size.to_string()]);
    let failure = format!("the generator {} failed on `{seed} {size}`", generator.name.display());
    output_of(generator, job.run(runner::scratch_file()?)?, &failure, "")
}

fn pattern(text: &str) -> Result<RegexGeneratorStrategy<String>> {
    let parsed = regex_syntax::parse(&in_ascii(text))?;
    let longest = longest(&parsed).context("it, or a part of it, matches nothing")?;
    ensure!(longest <= LONGEST, "it can match more than a million characters; use a generator");
    Ok(string_regex_parsed(&parsed)?)
}

/// Spells out `\d` and its kin, which would otherwise take in every script.
fn in_ascii(pattern: &str) -> String {
    let (mut spelt, mut symbols) = (String::new(), pattern.chars());
    while let Some(symbol) = symbols.next() {
        let escaped = if symbol == '\\' { symbols.next() } else { None };
        match escaped {
            Some('d') => spelt += "[0-9]",
            Some('w') => spelt += "[0-9A-Z_a-z]",
            Some('s') => spelt += r"[\x20\t\n]",
            Some('D') => spelt += r"[\x20-/:-~]",
            Some('W') => spelt += r"[\x20-~&&[^0-9A-Z_a-z]]",
            Some('S') => spelt += "[!-~]",
            _ => spelt.extend([symbol].into_iter().chain(escaped)),
        }
    }
    spelt
}

/// The most pieces that proptest would put together, or `None` if one has no match.
fn longest(part: &Hir) -> Option<u64> {
    Some(match part.kind() {
        HirKind::Class(class) if class.is_empty() => return None,
        HirKind::Class(_) | HirKind::Empty | HirKind::Look(_) => 1,
        HirKind::Literal(literal) => literal.0.len() as u64,
        HirKind::Capture(group) => longest(&group.sub)?,
        HirKind::Repetition(repeat) => {
            let times = repeat.max.map_or(u64::from(repeat.min.max(16)) * 2, u64::from);
            longest(&repeat.sub)?.saturating_mul(times)
        }
        HirKind::Concat(parts) => {
            parts.iter().try_fold(0, |sum, part| Some(longest(part)?.saturating_add(sum)))?
        }
        HirKind::Alternation(parts) => {
            parts.iter().try_fold(0, |most, part| Some(longest(part)?.max(most)))?
        }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_pattern_that_cannot_be_drawn_from_is_refused() {
        for (text, cause) in [
            ("[a&&b]", "matches nothing"),
            (r"ab|c[^\x00-\x{10FFFF}]", "matches nothing"),
            ("(a{1000}b){1000}", "a million"),
            ("((((a*)*)*)*)", "a million"),
            ("a{500001,}", "a million"),
            ("^a", "anchors"),
        ] {
            assert!(pattern(text).err().unwrap().to_string().contains(cause), "{text}");
        }
        assert!(pattern("(a{1000}|bc){1000}").is_ok());
    }

    proptest! {
        #[test]
        fn shorthand_classes_are_ascii(text in pattern(r"\d[\d]\D\w\W\s\S\\d").unwrap()) {
            let kinds: [fn(&u8) -> bool; 7] = [
                u8::is_ascii_digit,
                u8::is_ascii_digit,
                |byte| !byte.is_ascii_digit(),
                |byte| byte.is_ascii_alphanumeric() || *byte == b'_',
                |byte| !byte.is_ascii_alphanumeric(),
                u8::is_ascii_whitespace,
                u8::is_ascii_graphic,
            ];
            prop_assert!(text.is_ascii() && text.len() == 9 && text.ends_with(r"\d"));
            prop_assert!(text.bytes().zip(kinds).all(|(byte, is_of_kind)| is_of_kind(&byte)));
        }
    }
}
