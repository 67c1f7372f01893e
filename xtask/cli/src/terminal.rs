//! Writing for a person: colour and progress.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, mpsc};
use std::thread;
use std::time::Duration;

use common::text::visible;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use programs::Event;
use runner::Cancel;

pub use common::text::obeys_codes;

/// Runs shorter than this never show a progress bar.
const LONG_RUN: Duration = Duration::from_millis(700);
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// There is one stderr, so there is one bar. One as wide as the screen would wrap at a typed ^C.
static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}").expect("it is sound");
    ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden()).with_style(style)
});

/// Whether a screen is in the way of the judge's events.
static IS_MUTED: AtomicBool = AtomicBool::new(false);

/// Shows what the judge tells, on stderr.
pub fn observe(event: Event) {
    match event {
        _ if IS_MUTED.load(Ordering::Relaxed) => {}
        Event::Warning(text) => note(&format!("warning: {text}")),
        Event::SlowBuild(text) => note(&text),
        Event::Ahead(steps) => BAR.inc_length(steps as u64),
        Event::Step => {
            if BAR.is_hidden() && BAR.elapsed() > LONG_RUN {
                BAR.set_draw_target(ProgressDrawTarget::stderr());
            }
            BAR.inc(1);
        }
    }
}

/// From now on the judge's events are not shown, since a screen is in the way.
pub fn mute() {
    clear_the_bar();
    IS_MUTED.store(true, Ordering::Relaxed);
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
        let received = line.recv_timeout(POLL_INTERVAL);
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

/// If more steps follow, it comes back.
fn clear_the_bar() {
    let position = BAR.position();
    BAR.finish_and_clear();
    BAR.set_draw_target(ProgressDrawTarget::hidden());
    BAR.reset();
    BAR.set_position(position);
}
