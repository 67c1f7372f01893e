//! Writing for a person: colour and progress.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use judge::Event;
use judge::text::visible;
use runner::Cancel;
pub use xtask_common::text::obeys_codes;
use xtask_common::text::uses_colour;

/// Runs shorter than this never show a progress bar.
const LONG_RUN: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);

/// A bar as wide as the screen would wrap at a typed ^C and not be cleared.
const BAR_WIDTH: usize = 40;

/// There is one stderr, so there is one bar.
static BAR: Mutex<Bar> =
    Mutex::new(Bar { ahead: 0, done: 0, next_draw: None, is_drawn: false, is_muted: false });

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
    Cyan = 36,
    Bold = 1,
}

#[derive(Clone, Copy)]
pub enum Style {
    Plain,
    Coloured,
}

struct Bar {
    ahead: usize,
    done: usize,
    next_draw: Option<Instant>,
    is_drawn: bool,
    is_muted: bool,
}

impl Style {
    pub fn of_stdout() -> Self {
        if uses_colour() { Self::Coloured } else { Self::Plain }
    }

    pub fn paint(self, colour: Colour, text: &str) -> String {
        match self {
            Self::Plain => text.to_string(),
            Self::Coloured => format!("\x1b[{}m{text}\x1b[0m", colour as u8),
        }
    }
}

/// Shows what the judge tells, on stderr.
pub fn observe(event: Event) {
    let mut bar = BAR.lock().expect("drawing does not panic");
    match event {
        _ if bar.is_muted => {}
        Event::Warning(text) => {
            drop(bar);
            note(&format!("warning: {text}"));
        }
        Event::Ahead(steps) => {
            bar.ahead = bar.ahead.saturating_add(steps);
            bar.next_draw.get_or_insert_with(|| Instant::now() + LONG_RUN);
        }
        Event::Step => {
            bar.done += 1;
            if bar.next_draw.is_some_and(|time| time < Instant::now()) && io::stderr().is_terminal()
            {
                let filled = "█".repeat(BAR_WIDTH * bar.done / bar.ahead.max(bar.done));
                let _ = write!(io::stderr(), "\r{filled:░<BAR_WIDTH$} {}/{}", bar.done, bar.ahead);
                (bar.next_draw, bar.is_drawn) = (Some(Instant::now() + REDRAW), true);
            }
        }
    }
}

/// Says why the user has to wait, unless a screen is in the way.
pub fn announce(text: &str) {
    if !BAR.lock().expect("drawing does not panic").is_muted {
        note(text);
    }
}

/// From now on the judge's events are not shown, since a screen is in the way.
pub fn mute() {
    clear_the_bar();
    BAR.lock().expect("drawing does not panic").is_muted = true;
}

/// Writes to stdout. A reader that has gone, as after `| head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    clear_the_bar();
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// A line that the user types, or `None` at the end of the input. Ctrl-C is an error.
pub fn read_line(cancel: &Cancel) -> anyhow::Result<Option<String>> {
    let (sender, line) = mpsc::channel();
    // Reading cannot be interrupted, so it has a thread that is left behind at Ctrl-C.
    thread::spawn(move || sender.send(io::stdin().lines().next().transpose()));
    loop {
        let received = line.recv_timeout(REDRAW);
        cancel.go_on()?;
        if let Ok(line) = received {
            return Ok(line?);
        }
    }
}

/// Writes lines to stderr, with any control codes in them spelt out.
pub fn note(text: &str) {
    tell(&text.lines().map(|line| visible(line) + "\n").collect::<String>());
}

/// Writes text that is safe to print to stderr.
pub fn tell(text: &str) {
    clear_the_bar();
    let _ = io::stderr().write_all(text.as_bytes());
}

fn clear_the_bar() {
    if std::mem::take(&mut BAR.lock().expect("drawing does not panic").is_drawn) {
        let _ = write!(io::stderr(), "\r{}\r", " ".repeat(BAR_WIDTH + 20));
    }
}
