//! What `practice` says of one problem and the attempt at it.

use std::path::Path;
use std::process::ExitStatus;

use anyhow::Error;
use common::text::visible;
use problems::{Problem, Statement};
use programs::Desk;
use verdicts::{Cause, Colour, Detail, Report, Row, Style, Totals, Verdict, Voice, wording};
use workshop::{Assessment, SEED, Standing};

use super::beside::Beside;
use super::list;
use super::screen::{Screen, Stage};
use super::stress::StressReport;

pub struct Lesson<'a> {
    pub desk: &'a Desk,
    pub problem: &'a Problem,
    pub statement: Statement,
    /// The attempt, as the learner would name it.
    pub file: String,
    /// Where the earlier attempt is, if it has just been reset.
    pub kept_as: Option<String>,
    pub is_rust: bool,
    pub report_command: String,
    pub style: Style,
}

impl Lesson<'_> {
    pub fn screen(&self, standings: &[(&Problem, Standing)], current: usize) -> Screen {
        let task = match self.statement.task.as_str() {
            "" => format!(
                "# {}\n\nThis problem has no statement here.\n\n{}",
                self.problem.name,
                self.problem.about.judges.join("\n\n")
            ),
            task => task.to_string(),
        };
        let (hints, command) = (self.statement.hints.clone(), self.report_command.clone());
        let mut screen = Screen::new(task, hints, command, current, self.style);
        self.update(&mut screen, standings);
        screen.advance(self.checking());
        screen
    }

    pub fn update(&self, screen: &mut Screen, standings: &[(&Problem, Standing)]) {
        (screen.title, screen.problems) = (self.title(standings), list::in_brief(standings));
    }

    pub fn title(&self, standings: &[(&Problem, Standing)]) -> String {
        let solved = standings.iter().filter(|(_, standing)| *standing == Standing::Solved).count();
        let file = self.style.paint(Colour::Bold, &visible(&self.file));
        format!("Open {file} in your editor.  {solved} of {} solved", standings.len())
    }

    pub fn checking(&self) -> Stage {
        Stage { status: self.style.paint(Colour::Yellow, "Judging…"), ..Stage::default() }
    }

    pub fn stressing(&self) -> Stage {
        Stage {
            status: self.style.paint(Colour::Yellow, "Every case passes. Trying made-up inputs…"),
            ..Stage::default()
        }
    }

    pub fn not_judged(&self, error: &Error) -> Stage {
        let result =
            format!("Not judged: {error:#}").lines().map(|line| visible(line) + "\n").collect();
        let status = self
            .style
            .paint(Colour::Yellow, "It could not be judged. That does not mean that it is wrong.");
        Stage { status, result, standing: Some(Standing::Started), ..Stage::default() }
    }

    pub fn stage(&self, assessment: &Assessment) -> Stage {
        let standing = Some(assessment.standing());
        let failing_input = assessment.failure().and_then(|miss| miss.input.clone());
        let Assessment::Judged(judgement, findings) = assessment else {
            let result = format!(
                "You have not started yet. Write your solution in {}, and save it.\n",
                visible(&self.file)
            );
            let status = match &self.kept_as {
                Some(kept) => format!("Not started. Your old file is now {}", visible(kept)),
                None => "Not started. It is judged each time you save the file.".into(),
            };
            return Stage { status, result, standing, failing_input, beside: None };
        };
        let not_yet = |why: &str| {
            self.style.paint(Colour::Red, &format!("Not yet: {why}. Save the file to try again."))
        };
        if let Some(findings) = findings.as_ref().filter(|findings| findings.failure.is_some()) {
            let report = StressReport {
                problem: &self.problem.name,
                seed: SEED,
                sides: ["our answer", "your answer"],
                voice: Voice::Learner,
                rerun: None,
            };
            let status = not_yet("it fails on a made-up input");
            let result = report.text(findings, self.style);
            return Stage { status, result, standing, failing_input, beside: None };
        }
        let report = Report { voice: Voice::Learner, ..Report::new(&[], Detail::FirstFailure) };
        let mut parts = report.details(judgement, self.style);
        parts.extend(self.remark_on_prompts(assessment));
        let requirements = report.table(judgement, self.style);
        if !requirements.is_empty() && !judgement.rows.iter().any(Row::is_a_case) {
            parts.push(requirements.join("\n") + "\n");
        }
        let beside = if judgement.verdict() == Verdict::Accepted { self.beside() } else { None };
        let status = match judgement.verdict() {
            Verdict::Accepted => {
                parts.insert(0, self.congratulation());
                let ours = if beside.is_some() { ", or o to see our solution" } else { "" };
                let has_more = self.problem.about.missing_cases > 0;
                let more = if has_more { " Your teacher has hidden cases too." } else { "" };
                let text = format!("Solved!{more} Press n for the next problem{ours}.");
                self.style.paint(Colour::Green, &text)
            }
            Verdict::CompileError => not_yet("it does not compile"),
            _ => not_yet(&wording::summary(Totals::of(&judgement.rows))),
        };
        Stage { status, result: parts.join("\n"), standing, failing_input, beside }
    }

    /// A teacher's own problem that names no rule is stricter here than in `mark`.
    fn remark_on_prompts(&self, assessment: &Assessment) -> Option<String> {
        let cause = assessment.failure()?.cause.as_ref()?;
        let is_allowed_in_class =
            matches!(cause, Cause::Prompts(_) | Cause::Wording { is_forgiven: true, .. });
        let is_a_teachers = !self.problem.is_ours && self.problem.about.judges.is_empty();
        (is_a_teachers && is_allowed_in_class).then(|| {
            "Marking a class allows prompts and labels. To allow them here too, add --compare classroom, or put compare = \"classroom\" in the problem's problem.toml.\n".into()
        })
    }

    /// Our `plain.rs` follows the plan that the hints give.
    fn beside(&self) -> Option<Beside> {
        let ours = files::read_text(&self.problem.folder.as_ref()?.join("plain.rs")).ok()?;
        let theirs = self.desk.read_attempt(self.problem, Path::new(&self.file)).ok()?.text();
        let plan = self.statement.hints.iter().find_map(|hint| hint.strip_prefix("# A plan"));
        let idea = plan
            .map(|plan| format!("The idea: {}", wording::one_line(plan.trim()).replace('`', "")));
        Some(Beside { idea: idea.unwrap_or_default(), theirs, ours })
    }

    pub fn running(&self, input: Option<&str>) -> String {
        let file = visible(&self.file);
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        let Some(input) = input else {
            return format!(
                "\nRunning {file}.\nType its input. {end} ends the input, and Ctrl-C stops the program.\n"
            );
        };
        let lines: Vec<_> =
            input.lines().take(20).map(|line| format!("    {}\n", visible(line))).collect();
        format!("\nRunning {file} on this input. Ctrl-C stops it.\n{}It prints:\n", lines.concat())
    }

    pub fn ended(status: ExitStatus) -> String {
        let how = if status.success() {
            "ended".into()
        } else {
            format!("crashed or was stopped ({status})")
        };
        format!("\nIt {how}. Press a key to go back.\n")
    }

    fn congratulation(&self) -> String {
        let Problem { name, about, folder, .. } = self.problem;
        let mut lines =
            vec![self.style.paint(Colour::Green, &format!("{} is solved.", visible(name)))];
        for (path, what) in
            [("plain.rs", "as a beginner would write it"), ("src/lib.rs", "with types and tests")]
        {
            if let Some(path) =
                folder.as_ref().map(|it| it.join(path)).filter(|it| self.is_rust && it.exists())
            {
                lines.push(format!("  Ours, {what}: {}", self.desk.catalog.short(&path)));
            }
        }
        lines.extend(about.judges.iter().map(|link| format!("  Submit yours: {}", visible(link))));
        lines.join("\n") + "\n"
    }
}
