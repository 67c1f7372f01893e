//! `import`: listens for the browser extension Competitive Companion.

mod request;

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use judge::problem::import::Imported;
use judge::text::visible;
use judge::{Judge, files};

use super::flags::CommandLine;
use crate::terminal;
use request::{Refusal, receive};

const EXAMPLES: &str = "\
Examples:
  cargo xtask import
  cargo xtask import --port 27121";

const MOST_CONNECTIONS: usize = 32;

/// The extension gives up after half a second, so a slower sender is not it.
const PATIENCE: Duration = Duration::from_secs(3);
const GLANCE: Duration = Duration::from_millis(10);

/// Take problems from the browser extension Competitive Companion, until Ctrl-C
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// One of those that the extension posts to
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
}

pub fn run(judge: &Judge, &Options { port }: &Options) -> Result<()> {
    judge.catalog.refuse_the_kit(&judge.catalog.mine)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = listener.with_context(|| {
        format!("cannot listen on port {port}; try --port 10045 or --port 27121")
    })?;
    listener.set_nonblocking(true)?;
    terminal::print(&format!(
        "Listening on {}. Press Competitive Companion's + on a problem's page. Ctrl-C ends this.\n",
        listener.local_addr()?
    ))?;
    let (open, writing) = (&AtomicUsize::new(0), &Mutex::new(()));
    thread::scope(|scope| {
        while !judge.cancel.is_final() {
            match listener.accept() {
                Ok((stream, _)) if open.load(Ordering::Relaxed) < MOST_CONNECTIONS => {
                    open.fetch_add(1, Ordering::Relaxed);
                    scope.spawn(move || {
                        let _ = serve(judge, stream, writing);
                        open.fetch_sub(1, Ordering::Relaxed);
                    });
                }
                _ => thread::sleep(GLANCE),
            }
        }
    });
    Ok(())
}

fn serve(judge: &Judge, mut stream: TcpStream, writing: &Mutex<()>) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(10 * GLANCE))?;
    let deadline = Instant::now() + PATIENCE;
    let imported = receive(&mut stream, deadline).and_then(|posted| {
        let _one_at_a_time = writing.lock();
        posted.import(&judge.catalog).map_err(|error| Refusal(500, format!("{error:#}")))
    });
    let status = imported.as_ref().map_or_else(|Refusal(status, _)| *status, |_| 200);
    match imported {
        Ok(Imported::New(folder)) => {
            let start = CommandLine::of(judge, "practice").words([files::name(&folder)]).typed();
            terminal::print(&format!(
                "Imported {}. Start it with: {start}\n",
                visible(judge.catalog.short(&folder).to_string())
            ))?;
        }
        Ok(Imported::Known(folder)) => terminal::print(&format!(
            "{} is there already.\n",
            visible(judge.catalog.short(&folder).to_string())
        ))?,
        Err(Refusal(_, why)) => terminal::note(&format!("refused a post: {why}")),
    }
    write!(
        stream,
        "HTTP/1.1 {status} {}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        if status == 200 { "OK" } else { "Refused" }
    )?;
    // Closing with some of its post unread could cost the sender our answer.
    stream.shutdown(std::net::Shutdown::Write)?;
    while Instant::now() < deadline && stream.read(&mut [0; 8192])? > 0 {}
    Ok(())
}
