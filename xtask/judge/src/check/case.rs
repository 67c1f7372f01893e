//! Judges a program on one case.

use std::fs::File;
use std::io::{self, Cursor, Seek};
use std::path::Path;

use anyhow::{Result, bail};
use runner::{Ending, Job, Run};

use super::checker::{Checker, Reply};
use super::feed::{self, Layout};
use super::transcript::Transcript;
use super::{Check, bless, conversation};
use crate::compare::excerpt::{self, Text};
use crate::compare::{Comparison, Rule, classroom, diff};
use crate::files;
use crate::language::advice::Lack;
use crate::problem::cases::{self, Case};
use crate::program::{Manner, RunFolder};
use crate::verdict::{Evidence, Miss, Reason, Stream, Tried, Weight};

/// How much a program may print beyond twice the answer, under `classroom`.
const PROMPT_BYTES: u64 = 64 * 1024;

impl Check<'_> {
    pub fn case(&self, case: &Case) -> Result<Tried> {
        let plan = self.plan;
        let (mut run, mut miss) = match (&case.interaction, &plan.interactor) {
            (Some(interaction), _) => self.speaker.try_each_way(&interaction.answers, |run| {
                if !run.ending.is_success() {
                    return Ok(Some(Miss::new(Reason::Ended(run.ending))));
                }
                let shown = Transcript::of(run, self.program)?.between_answers();
                Ok(interaction.fault(&shown).map(|fault| Miss::new(Reason::Said(fault))))
            })?,
            (None, Some(interactor)) => self.interact(interactor, case)?,
            (None, None) if self.converses(case) => {
                let input = files::text(&excerpt::read(&mut self.input(case)?, 0, u64::MAX)?);
                self.speaker.try_each_way(&feed::lines(&input), |run| {
                    self.compare_in_a_classroom(case, &input, run)
                })?
            }
            (None, None) => {
                let mut run = self.run(case, self.input(case)?)?;
                let miss = if plan.checkers.is_empty() || case.stderr.is_some() {
                    compare(
                        plan.comparison_for(case),
                        case,
                        &mut run,
                        plan.is_a_dialogue,
                        plan.shows_answers,
                    )?
                } else {
                    self.ask_the_checkers(case, &mut run)?
                };
                (run, miss)
            }
        };
        let is_stale = case.interaction.is_none() && (miss.is_some() || !case.has_expectation());
        let was_blessed = plan.blesses && is_stale && bless::rewrite(case, &mut run)?;
        miss = miss.filter(|_| !was_blessed);
        if let Some(miss) = &mut miss {
            self.refuse_what_we_lack(run.ending, &self.program.stderr(&mut run)?)?;
            self.explain(miss, case, &mut run)?;
            self.excuse(miss, case, &mut run)?;
        }
        let output = excerpt::whole(&mut run.stdout, PROMPT_BYTES)?
            .filter(|_| run.ending.is_success() && plan.interactor.is_none());
        Ok(Tried {
            time: run.time,
            memory: run.memory,
            miss: miss.map(Box::new),
            printed: output.map(files::fingerprint),
            was_blessed,
        })
    }

    /// Whether the case's input is given a line at a time.
    pub(crate) fn converses(&self, case: &Case) -> bool {
        let plan = self.plan;
        plan.comparison_for(case).rule == Rule::Classroom
            && (plan.checkers.is_empty() && plan.input_file.is_none() && plan.output_file.is_none())
            && (case.arguments.is_none() && case.stderr.is_none() && !plan.blesses)
            && (case.extras.arguments.is_empty() && case.extras.files.is_none())
    }

    /// The run of a case, with its arguments and files in place.
    pub(super) fn job(&self, case: &Case) -> Result<(Job<'_>, RunFolder<'_>)> {
        let (mut job, mut folder) = self.program.job(self.plan.limits, Manner::AllAtOnce)?;
        job.command.args(&case.extras.arguments);
        if let Some((arguments, place)) = case.arguments.as_ref().zip(case.input.parent()) {
            // So that an argument can name a file that lies beside the case.
            job.command.args(arguments).current_dir(place);
        }
        if let Some(source) = &case.extras.files {
            for file in files::below(source)? {
                let copy = folder.enter(&mut job.command)?.join(file.strip_prefix(source)?);
                copy.parent().map(fs_err::create_dir_all).transpose()?;
                fs_err::write(copy, fs_err::read(&file)?)?;
            }
        }
        Ok((job, folder))
    }

    pub(crate) fn run(&self, case: &Case, mut input: File) -> Result<Run> {
        let (mut job, mut folder) = self.job(case)?;
        if let Some(name) = &self.plan.input_file {
            io::copy(
                &mut input,
                &mut fs_err::File::create(folder.enter(&mut job.command)?.join(&name.0))?,
            )?;
        }
        let place = |name: &crate::problem::FileName| {
            folder.enter(&mut job.command).map(|it| it.join(&name.0))
        };
        let output = self.plan.output_file.as_ref().map(place).transpose()?;
        if let Some(path) = &output {
            let _ = std::fs::remove_file(path);
        }
        let mut run = job.run(input)?;
        conversation::see_a_wait_for_a_key(self.program, &mut run)?;
        if let Some(path) = output {
            run.stdout.set_len(0)?;
            run.stdout.rewind()?;
            if path.is_file() && !path.is_symlink() {
                let most = self.plan.limits.output_kib.saturating_mul(1024);
                io::copy(&mut io::Read::take(files::open(&path)?, most), &mut run.stdout)?;
            }
        }
        Ok(run)
    }

    pub(crate) fn input(&self, case: &Case) -> Result<File> {
        if self.plan.tidies_input || self.layout != Layout::AsStored {
            feed::tidied(&case.input, self.layout)
        } else {
            files::open(&case.input)
        }
    }

    /// What it prints before it has read anything, which can be no answer.
    pub(crate) fn first_prompt(&self, input: &str) -> Result<Option<String>> {
        let transcript =
            Transcript::of(&mut self.speaker.speak_plainly(&feed::lines(input))?, self.program)?;
        let prompt =
            transcript.shown[0].trim().lines().next().filter(|_| !transcript.given.is_empty());
        Ok(prompt.map(|line| line.chars().take(40).collect()))
    }

    /// A failure is no verdict if it may come from something that this machine lacks.
    pub(super) fn refuse_what_we_lack(&self, ending: Ending, stderr: &str) -> Result<()> {
        let clues = &self.program.clues;
        if clues.key_wait.as_ref().is_some_and(|sign| stderr.contains(sign)) {
            bail!(
                "it waits for a single key before it has finished, and only whole lines can be given to it"
            );
        }
        let crash = Some(format!("{stderr}\n{ending}"))
            .filter(|_| matches!(ending, Ending::Exited(..=-1 | 1..) | Ending::Killed(_)));
        match crash.and_then(|crash| Lack::find(&clues.lacks, &crash)) {
            Some(lack) => bail!(
                "{lack}\n{}",
                stderr.lines().rfind(|line| line.contains("Error")).unwrap_or_default()
            ),
            None => Ok(()),
        }
    }

    fn compare_in_a_classroom(
        &self,
        case: &Case,
        input: &str,
        run: &mut Run,
    ) -> Result<Option<Miss>> {
        let comparison = self.plan.comparison_for(case);
        let Some(mut miss) = compare(comparison, case, run, false, true)? else {
            return Ok(None);
        };
        if !run.ending.is_success() {
            return Ok(Some(miss));
        }
        let expected =
            case.stdout.as_deref().map(files::read_text).transpose()?.unwrap_or_default();
        if excerpt::length(&mut run.stdout)? <= 2 * expected.len() as u64 + PROMPT_BYTES {
            let answer = Transcript::of(run, self.program)?.answer(&expected);
            if classroom::accepts(comparison, &self.plan.answers, input, &expected, &answer) {
                return Ok(None);
            }
        }
        miss.reason = Reason::NotAtTheEnd;
        miss.evidence.retain(|evidence| !matches!(evidence, Evidence::Printed(..)));
        Ok(Some(miss))
    }

    fn ask_the_checkers(&self, case: &Case, run: &mut Run) -> Result<Option<Miss>> {
        for checker in &self.plan.checkers {
            if let Some(miss) = self.ask(checker, case, run)? {
                return Ok(Some(miss));
            }
        }
        Ok(None)
    }

    /// Lets a checker judge, and have the program run again as often as it asks.
    fn ask(&self, checker: &Checker, case: &Case, run: &mut Run) -> Result<Option<Miss>> {
        let (mut session, mut later_input) = (checker.session(Some(case))?, None);
        let mut miss = loop {
            if !run.ending.is_success() {
                break Miss::new(Reason::Ended(run.ending));
            }
            match session.show(&mut run.stdout)? {
                Reply::Again(path) => {
                    *run = self.run(case, files::open(&path)?)?;
                    later_input = Some(path);
                }
                reply => match self.miss_for(reply) {
                    Some(miss) => break miss,
                    None => return Ok(None),
                },
            }
        };
        miss.evidence
            .extend(later_input.map(|path| shown(&path).map(Evidence::Input)).transpose()?);
        Ok(Some(miss))
    }

    pub(super) fn miss_for(&self, reply: Reply) -> Option<Miss> {
        match reply {
            Reply::Accepted | Reply::Again(_) => None,
            Reply::Noted(note) => {
                Some(Miss { weight: self.leniency(), ..Miss::new(Reason::Said(note)) })
            }
            Reply::Rejected(reason) => Some(Miss::new(Reason::Said(reason))),
        }
    }

    /// Adds the evidence that is still missing, and the cause if it can be known.
    fn explain(&self, miss: &mut Miss, case: &Case, run: &mut Run) -> Result<()> {
        // A miss against a file that nothing could match is no verdict.
        for path in
            case.stdout.iter().chain(&case.stderr).chain(case.is_clean().then_some(&case.input))
        {
            cases::refuse_utf_16(path)?;
        }
        let has = |miss: &Miss, stream| {
            miss.evidence.iter().any(|evidence| evidence.stream() == Some(stream))
        };
        if case.interaction.is_some() || self.converses(case) {
            miss.evidence
                .insert(0, Evidence::Transcript(Transcript::of(run, self.program)?.lines()));
        } else if !matches!(miss.evidence[..], [Evidence::Input(_), ..]) {
            miss.evidence.insert(0, Evidence::Input(excerpt::ends(&mut self.input(case)?)?));
        }
        if let Some(path) =
            case.stdout.as_ref().filter(|_| self.plan.shows_answers && miss.evidence.len() == 1)
        {
            miss.evidence.push(Evidence::Expected(shown(path)?));
            miss.evidence.push(Evidence::Printed(Stream::Stdout, excerpt::ends(&mut run.stdout)?));
        }
        let stderr = excerpt::ends(&mut Cursor::new(self.program.stderr(run)?))?;
        for (stream, lines) in
            [(Stream::Stdout, excerpt::ends(&mut run.stdout)?), (Stream::Stderr, stderr)]
        {
            if !lines.is_empty() && !has(miss, stream) {
                miss.evidence.push(Evidence::Printed(stream, lines));
            }
        }
        if self.plan.advises {
            let input = match &case.interaction {
                Some(interaction) => Some(interaction.answers.join("\n") + "\n"),
                None => excerpt::whole(&mut self.input(case)?, PROMPT_BYTES)?,
            };
            (miss.input, miss.hint) = (input, case.hint.clone());
            miss.cause = miss.cause.take().or(self.diagnose(miss, case, run)?);
        }
        Ok(())
    }

    /// Asks the problem's note-checker whether the statement leaves room for this miss.
    fn excuse(&self, miss: &mut Miss, case: &Case, run: &mut Run) -> Result<()> {
        let Some(checker) = &self.plan.note_checker else {
            return Ok(());
        };
        // Whatever a program printed before it crashed is no answer.
        let answer: &mut dyn Text =
            if run.ending.is_success() { &mut run.stdout } else { &mut io::empty() };
        if let Reply::Noted(remark) = checker.session(Some(case))?.show(answer)? {
            (miss.weight, miss.remark) = (self.leniency(), Some(remark));
        }
        Ok(())
    }

    /// What a miss weighs where the statement leaves room.
    pub(super) fn leniency(&self) -> Weight {
        if self.plan.is_strict { Weight::Failure } else { Weight::Note }
    }
}

/// Holds a run against a case's expectations. `prompts` is for a program that asks
/// before it can fail, where any other is silent.
fn compare(
    comparison: Comparison,
    case: &Case,
    run: &mut Run,
    prompts: bool,
    shows_answers: bool,
) -> Result<Option<Miss>> {
    let must_fail = case.stderr.is_some();
    match run.ending {
        ending if ending.is_success() && must_fail => {
            return Ok(Some(Miss::new(Reason::NotRefused)));
        }
        Ending::Exited(_) if must_fail => {}
        ending if ending.is_success() => {}
        ending => return Ok(Some(Miss::new(Reason::Ended(ending)))),
    }
    let stdout = (Stream::Stdout, comparison, &case.stdout, &mut run.stdout);
    let stderr =
        (Stream::Stderr, Comparison::new(Rule::Exact, None), &case.stderr, &mut run.stderr);
    let is_free = must_fail && case.stdout.is_none() && prompts;
    for (stream, comparison, path, actual) in
        [(!is_free).then_some(stdout), must_fail.then_some(stderr)].into_iter().flatten()
    {
        let expected: &mut dyn Text = match path {
            Some(path) => &mut files::open(path)?,
            None => &mut io::empty(),
        };
        let Some(difference) = comparison.first_difference(expected, actual)? else {
            continue;
        };
        // Two short answers say more than a diff, if the lines need not match up.
        let evidence = if shows_answers && excerpt::fits(expected)? && excerpt::fits(actual)? {
            vec![
                Evidence::Expected(excerpt::ends(expected)?),
                Evidence::Printed(stream, excerpt::ends(actual)?),
            ]
        } else {
            vec![Evidence::Diff(stream, diff::lines(comparison, expected, actual, &difference)?)]
        };
        return Ok(Some(Miss {
            evidence,
            ..Miss::new(Reason::Differs { stream, line: difference.line })
        }));
    }
    Ok(None)
}

fn shown(path: &Path) -> Result<Vec<String>> {
    Ok(excerpt::ends(&mut files::open(path)?)?)
}
