//! The screen of one problem: it judges at every save, and answers keys meanwhile.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use crate::catalog::problem::Problem;
use crate::keyboard::Keyboard;
use crate::process::{Supervisor, stop};
use crate::report::list;
use crate::report::practice::{KEYS, Lesson, Stage};
use crate::report::screen::{Page, Screen};
use crate::terminal;
use judge::check::course::{Course, Standing};

/// How often the file is looked at. Looking by name also sees a save that renames.
const GLANCE: Duration = Duration::from_millis(150);

pub struct Watch<'a, 'b> {
    course: Course<'a>,
    lesson: &'a Lesson<'a>,
    path: &'a Path,
    /// The problem's place in `standings`.
    index: usize,
    standings: &'a mut [(&'b Problem, Standing)],
    stage: Stage,
    view: View,
    hints_asked: usize,
    /// What the view shows, and how many of its pages were turned.
    body: String,
    turns: usize,
}

pub enum Leave {
    Quit,
    Next,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Statement,
    Result,
    Hint,
    List,
}

/// What ends one round of judging.
enum Event {
    Saved,
    TryByHand,
    Leave(Leave),
}

/// When a file was saved, and what it held. `None` in the middle of some saves.
type Version = Option<(SystemTime, Vec<u8>)>;

impl<'a, 'b> Watch<'a, 'b> {
    pub fn new(
        course: Course<'a>,
        lesson: &'a Lesson,
        path: &'a Path,
        index: usize,
        standings: &'a mut [(&'b Problem, Standing)],
    ) -> Self {
        let (stage, view) = (Stage::Checking, View::Statement);
        Self {
            course,
            lesson,
            path,
            index,
            standings,
            stage,
            view,
            hints_asked: 0,
            body: lesson.task(),
            turns: 0,
        }
    }

    pub fn run(mut self, supervisor: &Supervisor) -> Result<Leave> {
        let (mut keyboard, mut screen) = (Keyboard::default(), Screen::enter()?);
        loop {
            let (course, problem, path) = (self.course, self.lesson.problem, self.path);
            let (sender, stages) = mpsc::channel();
            let judged = version(path);
            let event = thread::scope(|scope| {
                scope.spawn(move || {
                    let assessed =
                        course.assess(problem, path, || drop(sender.send(Stage::Stressing)));
                    let _ =
                        sender
                            .send(assessed.map_or_else(Stage::Impossible, |done| {
                                Stage::Done(Box::new(done))
                            }));
                });
                let event = self.wait(&mut keyboard, &mut screen, &stages, &judged, supervisor);
                stop::CANCEL.set(true);
                event
            });
            stop::CANCEL.set(false);
            supervisor.sweep();
            match event? {
                Event::Leave(leave) => return Ok(leave),
                Event::Saved => self.view = View::Result,
                Event::TryByHand => {
                    drop(screen);
                    self.try_by_hand(&mut keyboard, supervisor)?;
                    screen = Screen::enter()?;
                }
            }
            self.stage = Stage::Checking;
            self.show(self.view);
        }
    }

    fn wait(
        &mut self,
        keyboard: &mut Keyboard,
        screen: &mut Screen,
        stages: &Receiver<Stage>,
        judged: &Version,
        supervisor: &Supervisor,
    ) -> Result<Event> {
        while !stop::is_final() {
            let (title, status) =
                (self.lesson.title(self.standings), self.lesson.status(&self.stage));
            screen.draw(&Page {
                title,
                body: &self.body,
                turns: self.turns,
                status,
                keys: KEYS,
            })?;
            match keyboard.key(GLANCE)?.map(|key| match key {
                console::Key::Char(key) => key.to_ascii_lowercase(),
                console::Key::CtrlC => 'q',
                _ => ' ',
            }) {
                Some('q' | '\u{4}') => break,
                Some('n') => return Ok(Event::Leave(Leave::Next)),
                Some('t') => return Ok(Event::TryByHand),
                Some('s') => self.show(View::Statement),
                Some('r') => self.show(View::Result),
                Some('l') => self.show(View::List),
                Some('h') => {
                    self.hints_asked += 1;
                    self.show(View::Hint);
                }
                Some(' ' | '\n') => self.turns += 1,
                _ => {}
            }
            let now = version(self.path);
            if now.is_some() && now != *judged {
                return Ok(Event::Saved);
            }
            for stage in stages.try_iter() {
                if let Stage::Done(_) = stage {
                    supervisor.sweep();
                    self.standings[self.index].1 = self.course.standing(self.lesson.problem)?;
                }
                self.stage = stage;
                if let View::Result | View::List = self.view {
                    self.show(self.view);
                }
            }
        }
        Ok(Event::Leave(Leave::Quit))
    }

    fn show(&mut self, view: View) {
        (self.view, self.turns) = (view, 0);
        self.body = match view {
            View::Statement => self.lesson.task(),
            View::Result => self.lesson.result(&self.stage),
            View::Hint => self.lesson.hint(self.hints_asked - 1),
            View::List => list::in_brief(self.standings, self.index),
        };
    }

    fn try_by_hand(&mut self, keyboard: &mut Keyboard, supervisor: &Supervisor) -> Result<()> {
        let Ok(Ok(program)) = self.course.builder.file(self.path) else {
            self.view = View::Result;
            return Ok(());
        };
        keyboard.release();
        terminal::print(&self.lesson.running())?;
        let status = supervisor.run_by_hand(&mut program.invocation())?;
        keyboard.release();
        terminal::print(&Lesson::ended(status))?;
        while keyboard.key(GLANCE)?.is_none() && !stop::is_final() {}
        Ok(())
    }
}

fn version(path: &Path) -> Version {
    fs::metadata(path).and_then(|file| Ok((file.modified()?, fs::read(path)?))).ok()
}
