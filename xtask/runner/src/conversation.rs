//! Gives a program a line only when it has used the last and waits for another.
//!
//! Linux shows the wait itself. Anywhere else we can only see that the program has
//! gone quiet, as it also does when it sleeps. So there a line is first *offered*
//! without its line break: once the program takes that, it really is reading, all
//! that it printed is known to have come before, and the line break follows.

use std::io::{self, Read, Seek, SeekFrom};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::meter::{self, Snapshot};
use crate::system::Feed;
use crate::watch::Watch;
use crate::{Ending, Job, Limit, Run};

/// The pauses between looks start at the first and grow to the second.
const POLL_INTERVALS: [Duration; 2] = [Duration::from_micros(60), Duration::from_millis(4)];

/// A program that has neither printed nor computed for this long is offered a line.
const QUIET: Duration = Duration::from_millis(8);

/// The same where the system shows waits, but shows none. The wait may be of a rare
/// kind, but is far more likely a sleep.
const LONG_QUIET: Duration = Duration::from_millis(2500);

/// A program may sleep for its time limit and this much more without printing, and
/// for the second figure in all.
const SLEEP: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(120)];

/// How much of a prompt a script is shown.
const PROMPT_BYTES: u64 = 512;

/// Offered where there is no line to give, to see whether the program reads.
const NOTHING: &str = " ";

/// Our side of a conversation.
pub struct Script<'a> {
    /// The lines to give, in order.
    pub answers: &'a [String],
    /// Told the end of what was printed since the last line, and the turns so far.
    /// Whatever it gives is typed in place of the next answer, which is kept.
    pub aside: &'a dyn Fn(&str, &[Turn]) -> Option<String>,
    /// Whether the input ends straight after the last answer. Otherwise it ends only
    /// if the program then waits without having printed anything.
    pub ends_at_once: bool,
    pub sight: Sight,
}

/// A way to see that a program waits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sight {
    /// Ask the system where it can tell, and otherwise go the portable way.
    #[default]
    Best,
    /// Go by silence, and by when the program takes what it is offered.
    Portable,
}

/// One wait, and what ended it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// How many bytes had been printed by then.
    pub after: u64,
    pub given: Line,
    /// Whether the wait was seen by an offer, which the program has then read too.
    pub was_offered: bool,
}

/// What a waiting program is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// The script's next answer.
    Answer(String),
    /// What the script's `aside` gave.
    Aside(String),
    End,
}

/// What the system can tell of a program that has used all its input.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Wait {
    Seen,
    NotSeen,
    Unknown,
}

struct Conversation<'a> {
    watch: Watch<'a>,
    script: &'a Script<'a>,
    /// `None` once the input has ended.
    feed: Option<Feed>,
    turns: Vec<Turn>,
    answered: usize,
    offer: Option<Offer>,
    /// Since when the program has done nothing, and how it stood then.
    quiet: (Instant, Snapshot),
}

struct Offer {
    text: String,
    /// How much had been printed, for as long as the program may have been waiting then.
    after: Option<u64>,
}

impl Job<'_> {
    /// Runs the program as a person at a terminal would.
    pub fn converse(self, script: &Script) -> Result<Run> {
        let (feed, stdin) = Feed::new()?;
        let silence = self.limits.time.saturating_add(SLEEP[0]);
        let mut watch = Watch::start(self, stdin.into(), None)?;
        watch.may_sleep_until = Some(silence);
        let mut talk = Conversation {
            watch,
            script,
            feed: Some(feed),
            turns: Vec::new(),
            answered: 0,
            offer: None,
            quiet: (Instant::now(), Snapshot::default()),
        };
        let held = talk.hold(silence);
        talk.settle_the_last_offer();
        let run = Run { turns: talk.turns, ..talk.watch.finish()? };
        held?;
        Ok(run.excused_after_the_end(!script.ends_at_once)?)
    }
}

impl Conversation<'_> {
    fn hold(&mut self, silence: Duration) -> io::Result<()> {
        // Most programs take a while to start, and print before they read.
        let (mut interval, mut progress) = (POLL_INTERVALS[1] / 4, (0, 0));
        while self.watch.step(if self.feed.is_some() { interval } else { meter::INTERVAL }) {
            let printed = self.watch.printed();
            if progress != (printed, self.turns.len()) {
                (progress, interval) = ((printed, self.turns.len()), POLL_INTERVALS[0]);
                self.quiet.0 = Instant::now();
                let until = self.watch.meter.asleep.saturating_add(silence);
                self.watch.may_sleep_until = Some(until.min(SLEEP[1].max(silence)));
            }
            interval = POLL_INTERVALS[1].min(interval * 3 / 2);
            let Some(is_certain) = self.look()? else {
                continue;
            };
            // What it printed just before it began to wait may still be on its way.
            if !self.watch.step(Duration::ZERO) {
                break;
            } else if self.watch.printed() != printed {
                continue;
            }
            let line = self.next_line()?;
            interval = POLL_INTERVALS[0];
            match line {
                _ if !is_certain && self.offer.is_none() => self.make_an_offer(line.as_ref()),
                Some(line) => self.give(line),
                None => {
                    self.offer = None;
                    self.watch.leave_waiting();
                    break;
                }
            }
        }
        Ok(())
    }

    /// `None` unless the program seems to wait, and then whether that is certain.
    fn look(&mut self) -> io::Result<Option<bool>> {
        let Some(feed) = &mut self.feed else {
            return Ok(None);
        };
        if !feed.is_used()? {
            if let Some(offer) = self.offer.as_mut()
                && self.quiet.0.elapsed() > QUIET
            {
                offer.after = None;
            }
            return Ok(None);
        }
        let wait = match self.script.sight {
            Sight::Best => self.watch.process.waits_on(feed),
            Sight::Portable => Wait::Unknown,
        };
        let long_enough = match wait {
            Wait::Seen => return Ok(Some(true)),
            Wait::NotSeen if self.offer.is_none() => LONG_QUIET,
            Wait::NotSeen | Wait::Unknown => QUIET,
        };
        if self.quiet.0.elapsed() < long_enough {
            return Ok(None);
        }
        let now = self.watch.process.snapshot();
        let is_idle = now.is_idle_since(&self.quiet.1);
        self.quiet = (if is_idle { self.quiet.0 } else { Instant::now() }, now);
        Ok(is_idle.then_some(false))
    }

    /// `None` if there is nothing more to say.
    fn next_line(&mut self) -> io::Result<Option<Line>> {
        let since = self.turns.last().map_or(0, |turn| turn.after);
        let start = since.max(self.watch.printed().saturating_sub(PROMPT_BYTES));
        let mut prompt = Vec::new();
        self.watch.stdout().seek(SeekFrom::Start(start))?;
        self.watch.stdout().read_to_end(&mut prompt)?;

        let aside =
            (self.script.aside)(&String::from_utf8_lossy(&prompt), &self.turns).map(Line::Aside);
        let answer = || self.script.answers.get(self.answered).cloned().map(Line::Answer);
        let is_the_end = prompt.is_empty() || self.script.ends_at_once;
        Ok(aside.or_else(answer).or(is_the_end.then_some(Line::End)))
    }

    fn make_an_offer(&mut self, line: Option<&Line>) {
        let text = match line {
            Some(Line::Answer(text) | Line::Aside(text)) if !text.is_empty() => text.as_str(),
            Some(Line::Answer(text)) => return self.give(Line::Answer(text.clone())),
            _ => NOTHING,
        };
        if let Some(feed) = &mut self.feed {
            feed.give(text);
        }
        self.offer = Some(Offer { text: text.to_string(), after: Some(self.watch.printed()) });
        self.quiet.0 = Instant::now();
    }

    fn give(&mut self, line: Line) {
        let offer = self.offer.take();
        let was_offered = offer.is_some();
        let after = offer.as_ref().and_then(|offer| offer.after).unwrap_or(self.watch.printed());
        match (&line, &mut self.feed) {
            (Line::Answer(text) | Line::Aside(text), Some(feed)) => {
                // An offer made before the prompt came may be of another line than this.
                let is_offered =
                    offer.is_some_and(|offer| offer.text == *text && offer.text != NOTHING);
                feed.give(&format!("{}\n", if is_offered { "" } else { text }));
            }
            _ => self.feed = None,
        }
        let is_an_answer = matches!(line, Line::Answer(_));
        self.answered += usize::from(is_an_answer);
        self.turns.push(Turn { after, given: line, was_offered });
        if is_an_answer && self.script.ends_at_once && self.answered == self.script.answers.len() {
            self.give(Line::End);
        }
    }

    /// A program that reads single characters can take its last answer, and end,
    /// without waiting for the line break.
    fn settle_the_last_offer(&mut self) {
        if let Some(Offer { text, after: Some(after) }) = self.offer.take()
            && self.script.answers.get(self.answered) == Some(&text)
            && self.watch.printed() > after
        {
            self.turns.push(Turn { after, given: Line::Answer(text), was_offered: true });
        }
    }
}

impl Run {
    /// A program that only crashes, hangs or prints for ever once its input has ended
    /// was asking for more. One that goes on to print an answer was reading to the end,
    /// and is judged as usual.
    fn excused_after_the_end(mut self, was_seen_to_wait: bool) -> io::Result<Self> {
        if let Some(&Turn { after, given: Line::End, .. }) = self.turns.last()
            && !self.ending.is_success()
            && self.turns.iter().any(|turn| turn.after > 0)
        {
            if was_seen_to_wait && matches!(self.ending, Ending::Stopped(Limit::OutputKib(_))) {
                self.stdout.set_len(after)?;
            }
            if self.stdout.seek(SeekFrom::End(0))? == after {
                (self.ending, self.stall) = (Ending::Waiting, None);
            }
        }
        Ok(self)
    }
}
