//! The loop of one problem: it judges at every save, and answers keys meanwhile.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Result, anyhow, bail};
use console::Term;
use problems::Problem;
use programs::{Building, Manner, Program, feed};
use runner::{Limits, Supervisor, shell};
use workshop::Standing;

use super::course::Course;
use super::saved::Saved;
use crate::keyboard::Keyboard;
use crate::report::practice::Lesson;
use crate::report::screen::{Action, Screen, Size, Stage};
use crate::terminal;

/// How often the files are looked at. Looking by name also sees a save that renames.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Tried in turn if neither `VISUAL` nor `EDITOR` is set.
const EDITORS: [&str; 10] =
    ["code", "notepad", "nano", "micro", "gedit", VIM, "editor", "vi", "xdg-open", "open"];

/// Someone who has not chosen Vim must be told how to leave it.
const VIM: &str = r#"vim -c 'set laststatus=2' -c 'let &statusline="Vim: press i to type. To save and leave, press Esc, type :wq and press Enter."'"#;

pub struct Watch<'a, 'b> {
    course: &'a mut Course<'b>,
    /// The problem's place in the course.
    index: usize,
    path: &'a Path,
    console: Console<'a>,
}

pub enum Leave {
    Quit,
    Next,
    To(usize),
}

/// The terminal, and what is on it.
struct Console<'a> {
    lesson: &'a Lesson<'a>,
    supervisor: &'a Supervisor,
    screen: Screen,
    keyboard: Keyboard,
    /// `None` while the terminal shows its first screen, and not ours.
    drawn: Option<(Size, Vec<String>)>,
}

impl<'a, 'b> Watch<'a, 'b> {
    pub fn new(
        course: &'a mut Course<'b>,
        index: usize,
        lesson: &'a Lesson,
        path: &'a Path,
        supervisor: &'a Supervisor,
    ) -> Self {
        let screen = lesson.screen(&course.standings(), index);
        let console =
            Console { lesson, supervisor, screen, keyboard: Keyboard::default(), drawn: None };
        Self { course, index, path, console }
    }

    pub fn run(mut self) -> Result<Leave> {
        terminal::mute();
        let lesson = self.console.lesson;
        let index = self.index;
        let path = self.path;
        loop {
            let mut saved = Saved::read(lesson, path);
            let attempt = saved.attempt.as_ref().cloned().map_err(|error| anyhow!("{error:#}"));
            let (sender, stages) = mpsc::channel();
            let course = &*self.course;
            let has_passed_the_cases = &AtomicBool::new(false);
            let assess = move || {
                let show = |stage| drop(sender.send(stage));
                let before_stress = || {
                    has_passed_the_cases.store(true, Ordering::Relaxed);
                    show(lesson.stressing());
                };
                match attempt.and_then(|it| course.assess(index, &it, before_stress)) {
                    Ok(assessment) => show(lesson.stage(&assessment)),
                    Err(error) => show(lesson.not_judged(&error)),
                }
            };
            let mut standing = None;
            let mut judged = |new| course.standings_with(index, path, *standing.insert(new));
            let leave = thread::scope(|scope| {
                scope.spawn(assess);
                let leave = self.console.answer_keys(&stages, &mut saved, path, &mut judged);
                lesson.desk.cancel.set(true);
                leave
            });
            lesson.desk.cancel.set(false);
            self.console.supervisor.sweep();
            // The made-up inputs may have been cut short. They are tried again next time.
            let so_far = has_passed_the_cases.load(Ordering::Relaxed).then_some(Standing::Solved);
            if let Some(standing) = standing.or(so_far) {
                self.course.record(index, path, standing);
            }
            match leave? {
                Some(leave) => return Ok(leave),
                None => self.console.screen.saved(lesson.checking()),
            }
        }
    }
}

type Standings<'a> = Vec<(&'a Problem, Standing)>;

impl Console<'_> {
    /// Answers keys until the learner leaves or, for `None`, saves.
    fn answer_keys<'c>(
        &mut self,
        stages: &Receiver<Stage>,
        saved: &mut Saved,
        path: &Path,
        judged: &mut dyn FnMut(Standing) -> Standings<'c>,
    ) -> Result<Option<Leave>> {
        let lesson = self.lesson;
        while !lesson.desk.cancel.is_final() {
            for stage in stages.try_iter() {
                if let Some(standing) = stage.standing {
                    lesson.update(&mut self.screen, &judged(standing));
                }
                self.screen.advance(stage);
            }
            let size = self.draw()?;
            let key = self.keyboard.key(POLL_INTERVAL)?;
            let outcome = match key.and_then(|key| self.screen.press(&key, size)) {
                None => Ok(()),
                Some(Action::Quit) => break,
                Some(Action::Next) => return Ok(Some(Leave::Next)),
                Some(Action::Choose(index)) => return Ok(Some(Leave::To(index))),
                Some(Action::Suspend) => {
                    self.release_terminal().map(|()| self.supervisor.suspend())
                }
                Some(Action::Edit) => {
                    self.edit(saved.attempt.as_ref().map_or(path, |it| it.name()))
                }
                Some(Action::Run(input)) => self.run_by_hand(saved, input.as_deref()),
            };
            if let Err(error) = outcome {
                self.screen.notice = Some(format!("{error:#}"));
            }
            if saved.has_changed(lesson, path) {
                return Ok(None);
            }
        }
        Ok(Some(Leave::Quit))
    }

    fn draw(&mut self) -> Result<Size> {
        let (rows, columns) = Term::stdout().size_checked().unwrap_or((24, 80));
        let size = Size { rows: rows.into(), columns: columns.into() };
        if self.drawn.as_ref().is_some_and(|(last, _)| *last == size) && !self.screen.take_change()
        {
            return Ok(size);
        }
        let page = (size, self.screen.lines(size));
        if self.drawn.as_ref() != Some(&page) {
            let enter =
                if self.drawn.is_none() && terminal::obeys_codes() { "\x1b[?1049h" } else { "" };
            let place = |(line, row): (_, usize)| format!("\x1b[{row};1H\x1b[K{line}\x1b[0m");
            let rows: Vec<_> = page.1.iter().zip(1..).map(place).collect();
            terminal::print(&format!("{enter}{}", rows.concat()))?;
            self.drawn = Some(page);
        }
        Ok(size)
    }

    /// Gives the terminal back as it was, until the next draw.
    fn release_terminal(&mut self) -> Result<()> {
        self.keyboard.release();
        if self.drawn.take().is_some() {
            terminal::print("\x1b[?1049l")?;
        }
        Ok(())
    }

    fn edit(&mut self, file: &Path) -> Result<()> {
        let chosen = ["VISUAL", "EDITOR"]
            .into_iter()
            .filter_map(|name| env::var(name).ok())
            .find(|it| !it.trim().is_empty());
        let commands: Vec<Vec<String>> = match chosen {
            Some(line) if Path::new(&line).is_file() => vec![vec![line]],
            Some(line) => shlex::split(&line).into_iter().collect(),
            None => EDITORS.into_iter().filter_map(shlex::split).collect(),
        };
        for (name, arguments) in commands.iter().filter_map(|words| words.split_first()) {
            let Some(editor) = shell::find(name).into_iter().next() else { continue };
            self.release_terminal()?;
            let mut command = Command::new(editor);
            command.args(arguments).arg(std::path::absolute(file)?);
            if self.supervisor.run_by_hand(&mut command).is_ok_and(|status| status.success()) {
                return Ok(());
            }
        }
        bail!("No editor could open it. Open the file yourself, or set EDITOR to your editor.")
    }

    /// On this input, or on what the learner types.
    fn run_by_hand(&mut self, saved: &Saved, input: Option<&str>) -> Result<()> {
        let attempt = saved.attempt.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let Ok(program) = self.lesson.desk.build(attempt, &Building::default())? else {
            bail!("It cannot run until it compiles; r shows why.");
        };
        let (mut job, _folder) = program.job(Limits::DEFAULT, Manner::Conversation)?;
        if let Some(input) = input {
            job.command.stdin(feed::of(input.as_bytes())?);
        }
        self.release_terminal()?;
        terminal::print(&self.lesson.running(input))?;
        let (errors, writer) = io::pipe()?;
        job.command.stderr(writer);
        let status = thread::scope(|scope| {
            scope.spawn(|| pass_on(errors, &program));
            let status = self.supervisor.run_by_hand(&mut job.command);
            // This closes our end of the pipe.
            job.command.stderr(Stdio::null());
            status
        })?;
        terminal::print(&Lesson::ended(status))?;
        while self.keyboard.key(POLL_INTERVAL)?.is_none() && !self.lesson.desk.cancel.is_final() {}
        Ok(())
    }
}

/// Shows a program's errors as they come, with the learner's files in place of our copies.
fn pass_on(mut errors: impl Read, program: &Program) {
    let mut bytes = [0; 8192];
    while let Ok(length @ 1..) = errors.read(&mut bytes) {
        terminal::tell(&program.with_the_users_names(&String::from_utf8_lossy(&bytes[..length])));
    }
}

impl Drop for Console<'_> {
    fn drop(&mut self) {
        let _ = self.release_terminal();
    }
}
