//! The screen of `practice`. What it shows is a pure function of its state and size.

use common::text::visible;
use console::{Key, truncate_str};
use verdicts::{Colour, Style};
use workshop::Standing;

use super::beside::Beside;
use super::markdown;
use super::wrap::wrap;

#[derive(Default)]
pub struct Screen {
    pub title: String,
    /// A line for each problem.
    pub problems: Vec<String>,
    /// Shown in place of the status until the next key, or until the status changes.
    pub notice: Option<String>,
    /// Markdown, as the hints are.
    task: String,
    hints: Vec<String>,
    report_command: String,
    stage: Stage,
    view: View,
    /// How many lines of the view lie above the screen.
    scroll: usize,
    /// In the list.
    chosen: usize,
    hints_asked: usize,
    /// Whether the learner has yet to press a key.
    is_fresh: bool,
    has_changed: bool,
    style: Style,
}

/// How far judging has got, in words.
#[derive(Clone, Default)]
pub struct Stage {
    pub status: String,
    pub result: String,
    /// Once judging is over.
    pub standing: Option<Standing>,
    pub failing_input: Option<String>,
    /// Once the problem is solved, if we have a solution to show.
    pub beside: Option<Beside>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

/// What a key asks for, beyond the screen itself.
#[derive(Debug, PartialEq, Eq)]
pub enum Action {
    Quit,
    Next,
    Choose(usize),
    Edit,
    /// On this input, or on what the learner types.
    Run(Option<String>),
    Suspend,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum View {
    #[default]
    Task,
    Result,
    Hint,
    List,
    Ours,
}

impl Screen {
    pub fn new(
        task: String,
        hints: Vec<String>,
        report_command: String,
        chosen: usize,
        style: Style,
    ) -> Self {
        let fresh = Self { is_fresh: true, has_changed: true, ..Self::default() };
        Self { task, hints, report_command, chosen, style, ..fresh }
    }

    /// The attempt was saved, and is being judged again.
    pub fn saved(&mut self, stage: Stage) {
        self.show(View::Result);
        self.advance(stage);
    }

    pub fn advance(&mut self, stage: Stage) {
        match stage.standing {
            // Someone who comes back to an attempt wants its verdict first.
            Some(Standing::Started | Standing::Solved) if self.is_fresh => self.show(View::Result),
            Some(Standing::NotStarted) if self.view == View::Result => self.show(View::Task),
            _ => {}
        }
        (self.stage, self.has_changed, self.notice) = (stage, true, None);
    }

    /// Whether `lines` may differ from what it gave when this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub fn press(&mut self, key: &Key, size: Size) -> Option<Action> {
        (self.is_fresh, self.has_changed, self.notice) = (false, true, None);
        let height = self.height(size);
        let is_a_list = self.view == View::List;
        let last = self.body(size.columns).len().saturating_sub(height);
        let scroll = self.scroll.min(last);
        let key = match key {
            Key::Char(letter) => Key::Char(letter.to_ascii_lowercase()),
            other => other.clone(),
        };
        match key {
            Key::Char('q' | '\u{4}') | Key::CtrlC => return Some(Action::Quit),
            Key::Char('\u{1a}') => return Some(Action::Suspend),
            Key::Char('n') => return Some(Action::Next),
            Key::Char('e') => return Some(Action::Edit),
            Key::Char('t') => return Some(Action::Run(None)),
            Key::Char('f') if self.stage.failing_input.is_some() => {
                return Some(Action::Run(self.stage.failing_input.clone()));
            }
            Key::Char('f') => self.notice = Some("There is no failed input to run it on.".into()),
            Key::Char('o') if self.stage.beside.is_some() => self.show(View::Ours),
            Key::Char('o') if self.stage.standing == Some(Standing::Solved) => {
                self.notice = Some("We have no solution to show for this problem.".into());
            }
            Key::Char('o') => {
                self.notice =
                    Some("Our solution is shown when your file solves the problem.".into());
            }
            Key::Escape if self.stage.standing == Some(Standing::NotStarted) => {
                self.show(View::Task);
            }
            Key::Char('s') => self.show(View::Task),
            Key::Char('r') | Key::Escape => self.show(View::Result),
            Key::Char('l') => self.show(View::List),
            Key::Char('h') => {
                self.hints_asked += 1;
                self.show(View::Hint);
            }
            Key::Enter if is_a_list => return Some(Action::Choose(self.chosen)),
            Key::ArrowUp if is_a_list => self.chosen = self.chosen.saturating_sub(1),
            Key::ArrowDown if is_a_list => {
                self.chosen = (self.chosen + 1).min(self.problems.len() - 1);
            }
            Key::ArrowUp => self.scroll = scroll.saturating_sub(1),
            Key::ArrowDown => self.scroll = last.min(scroll + 1),
            Key::PageUp | Key::ArrowLeft => self.scroll = scroll.saturating_sub(height),
            Key::Char(' ') | Key::Enter if scroll == last => self.scroll = 0,
            Key::PageDown | Key::ArrowRight | Key::Char(' ') | Key::Enter => {
                self.scroll = last.min(scroll + height);
            }
            _ => {}
        }
        None
    }

    /// One for each row, and none wider than the screen.
    pub fn lines(&self, size @ Size { rows, columns }: Size) -> Vec<String> {
        let (body, height) = (self.body(columns), self.height(size));
        let scroll = if self.view == View::List {
            (self.chosen + 1).saturating_sub(height)
        } else {
            self.scroll
        };
        let scroll = scroll.min(body.len().saturating_sub(height));
        let rule = |label: &str| format!("{label:─<columns$}");
        let below = match self.view {
            View::List => "── ↑ ↓ choose, Enter opens, Esc goes back ",
            _ if scroll + height < body.len() => "── ↓ or Space for more ",
            _ => "",
        };
        let mut lines =
            vec![self.title.clone(), rule(if scroll > 0 { "── ↑ for more " } else { "" })];
        lines.extend(
            body.into_iter().skip(scroll).chain(std::iter::repeat(String::new())).take(height),
        );
        lines.push(rule(below));
        lines.extend(self.footer(columns));
        lines.truncate(rows);
        lines.iter().map(|line| truncate_str(line, columns, "").into_owned()).collect()
    }

    fn show(&mut self, view: View) {
        (self.view, self.scroll) = (view, 0);
    }

    fn height(&self, Size { rows, columns }: Size) -> usize {
        rows.saturating_sub(3 + self.footer(columns).len()).max(1)
    }

    fn footer(&self, columns: usize) -> Vec<String> {
        let notice =
            self.notice.as_ref().map(|text| self.style.paint(Colour::Yellow, &visible(text)));
        let mut lines = vec![notice.unwrap_or(self.stage.status.clone())];
        if self.stage.standing == Some(Standing::Started) {
            lines.extend(wrap(&format!("Whole report: {}", self.report_command), columns));
        }
        let own = if self.stage.beside.is_some() { "o our solution" } else { "f failed input" };
        let keys =
            format!("s task  r result  h hint  e edit  t try  {own}  l list  n next  q quit");
        [lines, wrap(&keys, columns)].concat()
    }

    fn body(&self, columns: usize) -> Vec<String> {
        match self.view {
            View::Task => markdown::render(&self.task, columns, self.style),
            View::Result => wrap(&self.stage.result, columns),
            View::Ours => self.stage.beside.iter().flat_map(|it| it.lines(columns)).collect(),
            View::Hint if self.hints.is_empty() => vec!["This problem has no hints.".into()],
            // After the last they start again.
            View::Hint => {
                let index = (self.hints_asked - 1) % self.hints.len();
                let heading = format!("# Hint {} of {}: ", index + 1, self.hints.len());
                markdown::render(
                    &self.hints[index].replacen("# ", &heading, 1),
                    columns,
                    self.style,
                )
            }
            View::List => {
                let line = |(index, line): (usize, &String)| {
                    if index == self.chosen {
                        self.style.paint(Colour::Bold, &format!("> {line}"))
                    } else {
                        format!("  {line}")
                    }
                };
                self.problems.iter().enumerate().map(line).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SIZE: Size = Size { rows: 9, columns: 80 };

    fn screen(task: &str) -> Screen {
        let screen = Screen::new(
            task.into(),
            vec!["# Traps\n\nMind the gap.".into()],
            "judge check a.py --all".into(),
            0,
            Style::Plain,
        );
        Screen { problems: (1..=9).map(|number| format!("problem {number}")).collect(), ..screen }
    }

    fn failure() -> Stage {
        let result = "1\n2\n3\n4\n5".into();
        let failing_input = Some("7\n".into());
        Stage {
            status: "Not yet".into(),
            result,
            standing: Some(Standing::Started),
            failing_input,
            beside: None,
        }
    }

    #[test]
    fn a_failure_is_shown_with_its_command_and_scrolls() {
        let mut screen = screen("Add up.");
        assert_eq!(
            (screen.lines(SIZE)[2].as_str(), screen.press(&Key::Char('f'), SIZE)),
            ("Add up.", None)
        );
        assert_eq!(screen.lines(SIZE)[7], "There is no failed input to run it on.");
        screen.saved(failure());
        assert_eq!(screen.lines(SIZE)[6], "Not yet");
        for _ in 0..5 {
            screen.press(&Key::ArrowDown, SIZE);
        }
        let lines = screen.lines(SIZE);
        assert_eq!(
            [&lines[2..5], &lines[6..8]].concat(),
            ["3", "4", "5", "Not yet", "Whole report: judge check a.py --all"]
        );
        assert_eq!(screen.press(&Key::Char('F'), SIZE), Some(Action::Run(Some("7\n".into()))));
    }

    #[test]
    fn a_verdict_takes_the_screen_only_from_someone_who_is_not_reading() {
        let mut idle = screen("Add up.");
        let mut reading = screen("Add up.");
        reading.press(&Key::Char('h'), SIZE);
        let first_line = |screen: &mut Screen| {
            screen.advance(failure());
            screen.lines(SIZE)[2].clone()
        };
        assert_eq!([first_line(&mut idle), first_line(&mut reading)], ["1", "Hint 1 of 1: Traps"]);
    }

    #[test]
    fn our_solution_is_shown_only_once_the_problem_is_solved() {
        let mut screen = screen("Add up.");
        screen.press(&Key::Char('o'), SIZE);
        assert_eq!(screen.lines(SIZE)[2], "Add up.");
        let beside =
            Beside { idea: "Add.".into(), theirs: "print(1)".into(), ours: "fn main".into() };
        screen.advance(Stage { beside: Some(beside), ..Stage::default() });
        screen.press(&Key::Char('o'), SIZE);
        let lines = screen.lines(Size { rows: 12, ..SIZE });
        assert_eq!([&lines[2], &lines[6]], ["Add.", "print(1) │ fn main"]);
        assert!(lines[11].contains("o our solution"));
        let narrow = screen.lines(Size { rows: 20, columns: 25 });
        assert_eq!([&narrow[6], &narrow[10]], ["fn main", "print(1)"]);
    }

    #[test]
    fn arrows_choose_in_the_list() {
        let mut screen = screen("");
        for key in [vec![Key::Char('l')], vec![Key::ArrowDown; 20], vec![Key::ArrowUp]].concat() {
            screen.press(&key, SIZE);
        }
        assert_eq!(screen.lines(SIZE)[5], "> problem 8");
        assert_eq!(screen.press(&Key::Enter, SIZE), Some(Action::Choose(7)));
        screen.press(&Key::Escape, SIZE);
        assert_eq!(screen.press(&Key::Enter, SIZE), None);
    }

    proptest! {
        #[test]
        fn any_statement_fits_any_screen(task in "([ab é山\n|`#*-]|\\| --- |\\|\n){0,80}", rows in 1..30_usize, columns in 1..90_usize) {
            let lines = screen(&task).lines(Size { rows, columns });
            prop_assert_eq!(lines.len(), rows);
            prop_assert!(lines.iter().all(|line| console::measure_text_width(line) <= columns));
        }
    }
}
