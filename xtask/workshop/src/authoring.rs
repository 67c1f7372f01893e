//! Sets a problem from a teacher's model answer.

mod answers;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use problems::{DESCRIPTION, Problem, cases, secret};
use programs::{Building, Desk, Program};
use runner::Ending;
use tempfile::TempDir;

pub use answers::{Answer, Taken, write_answers};
use judge::check::model::{Model, WITHOUT_CHANCE};
use judge::{Plan, Purpose, Settings};

const README: &str = "
Say here what the program must do. This page is all that pupils know of the problem.

## Format

Say what the program reads, in its order and with one value on each line, and what it
prints. Prompts and labels are the pupil's own choice.
";

/// How the languages draw a number. Two runs may agree by luck, so running is not enough to tell.
const SIGNS_OF_CHANCE: [&str; 8] = [
    "random.random(",
    "randint(",
    "randrange(",
    "random.choice(",
    "random.shuffle(",
    "rand()",
    "Math.random",
    "new Random",
];

/// A problem that is being made. Nothing is in `mine/problems` until it is finished.
pub struct Draft<'a> {
    desk: &'a Desk,
    problem: Problem,
    scratch: TempDir,
    destination: PathBuf,
    plan: Plan,
    program: Program,
}

/// What the model answer has printed since the last line was typed, and what it does next.
pub struct Turn {
    pub shown: String,
    pub wants_more: bool,
}

impl<'a> Draft<'a> {
    pub fn start(desk: &'a Desk, name: &str, solution: &Path) -> Result<Self> {
        let catalog = &desk.catalog;
        let destination = catalog.mine.join("problems").join(name);
        catalog.refuse_the_kit(&destination)?;
        ensure!(
            destination.symlink_metadata().is_err(),
            "{} exists already, and nothing was written. To bring its answers up to date: {} check {name} --bless",
            catalog.short(&destination),
            catalog.command
        );
        ensure!(
            !catalog.has_problem(name),
            "there is a problem called {name} already; choose another name"
        );

        let source = files::read_text(solution)?;
        ensure!(
            !uses_chance(&source),
            "{} uses chance, so no answer can be expected of a pupil. {WITHOUT_CHANCE}",
            solution.display()
        );

        let scratch = files::temporary_folder()?;
        let folder = scratch.path().join(name);
        let kept_as = format!("{}/{}", secret::FOLDER, files::portable(&files::name(solution)));
        files::create(&folder.join(&kept_as), fs_err::read(solution)?)?;
        let path = toml::Value::from(kept_as);
        let description = format!("solution = {path}\ncompare = \"classroom\"\n");
        files::create(&folder.join(DESCRIPTION), description)?;
        files::create(&folder.join("README.md"), format!("# {name}\n{README}"))?;

        let problem = Problem::at(&folder)?;
        let plan = Plan::for_stress(desk, &problem, &Settings::default(), Purpose::MarkAClass)?;
        let program = build_the_model(desk, &problem, solution)?;
        Ok(Self { desk, problem, scratch, destination, plan, program })
    }

    /// Runs the model answer on the lines that have been typed so far.
    pub fn type_at_it(&self, typed: &[String]) -> Result<Turn> {
        let transcript = Model::new(self.desk, &self.plan, &self.program).transcript(typed)?;
        let shown = transcript.between_answers().get(typed.len()).cloned().unwrap_or_default();
        Ok(Turn { shown, wants_more: transcript.ending == Ending::Waiting })
    }

    /// An error says why the model answer cannot make a case of this input.
    pub fn try_out(&self, input: &str) -> Result<()> {
        Model::new(self.desk, &self.plan, &self.program).steady_answer(input).map(drop)
    }

    /// A name that starts with `secret/` makes a hidden case.
    pub fn add_a_case(&self, name: &str, input: impl AsRef<[u8]>) -> Result<()> {
        files::create(&self.folder().join(format!("{name}.in")), input)
    }

    /// Takes the inputs in a folder, with their hints.
    pub fn add_the_cases_in(&self, folder: &Path) -> Result<()> {
        let found = self.desk.cases_in(folder)?;
        let mut inputs: Vec<_> = found.cases.iter().collect();
        inputs.retain(|case| case.is_clean() && case.interaction.is_none());
        ensure!(!inputs.is_empty(), "{} holds no .in file", folder.display());
        for case in inputs {
            cases::refuse_utf_16(&case.input)?;
            self.add_a_case(&case.name, fs_err::read(&case.input)?)?;
            if let Some(hint) = &case.hint {
                let path = self.folder().join(format!("{}.hint", case.name));
                files::create(&path, hint.to_string())?;
            }
        }
        Ok(())
    }

    /// Writes the problem to `mine/problems`, and gives its folder and its answers.
    pub fn finish(self) -> Result<(PathBuf, Taken)> {
        let answers = answers::write_with(self.desk, &self.problem, &self.program)?;
        let folder = self.folder();
        let staging = files::staging(&self.destination.with_file_name(""))?;
        let copy = staging.path().join(&self.problem.name);
        for file in files::below(&folder)? {
            files::create(&copy.join(file.strip_prefix(&folder)?), fs_err::read(&file)?)?;
        }
        fs_err::rename(copy, &self.destination)?;
        Ok((self.destination, answers))
    }

    fn folder(&self) -> PathBuf {
        self.scratch.path().join(&self.problem.name)
    }
}

/// A sign does not count as the end of a longer name, such as `operand()`.
fn uses_chance(source: &str) -> bool {
    let mut places = SIGNS_OF_CHANCE.iter().flat_map(|sign| source.match_indices(sign));
    places
        .any(|(start, _)| !source[..start].ends_with(|it: char| it.is_alphanumeric() || it == '_'))
}

/// Builds the problem's solution as a pupil's would be. `shown_as` names it in an error.
pub(crate) fn build_the_model(desk: &Desk, problem: &Problem, shown_as: &Path) -> Result<Program> {
    let build = || {
        let attempt = desk.read_attempt(problem, &problem.solution()?)?;
        let built = desk.build(&attempt, &Building::default())?;
        built.map_err(|error| anyhow!("it does not compile\n{}", error.messages.trim_end()))
    };
    build().with_context(|| format!("the model answer {} cannot be used", shown_as.display()))
}
