//! `import`: listens for the browser extension Competitive Companion.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use judge::problem::import::{Imported, Posted};
use judge::text::visible;
use judge::{Judge, files};

use super::flags::CommandLine;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask import
  cargo xtask import --port 27121";

const MOST_HEAD_BYTES: usize = 16 << 10;
const MOST_BODY_BYTES: usize = 8 << 20;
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

/// An HTTP status, and the reason for it.
struct Refusal(u16, String);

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

fn receive(stream: &mut TcpStream, deadline: Instant) -> Result<Posted, Refusal> {
    let mut bytes = Vec::new();
    let mut read_more = |bytes: &mut Vec<u8>| {
        let mut buffer = [0; 8192];
        match stream.read(&mut buffer) {
            _ if Instant::now() > deadline => Err(Refusal(408, "it came too slowly".into())),
            Ok(length @ 1..) => {
                bytes.write_all(&buffer[..length]).map_err(|error| Refusal(500, error.to_string()))
            }
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                ) =>
            {
                Ok(())
            }
            _ => Err(Refusal(400, "it was cut short".into())),
        }
    };
    let body = loop {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes) {
            Ok(httparse::Status::Complete(start)) => break start..start + body_length(&request)?,
            Ok(_) if bytes.len() < MOST_HEAD_BYTES => read_more(&mut bytes)?,
            _ => return Err(Refusal(400, "it is not HTTP".into())),
        }
    };
    while bytes.len() < body.end {
        read_more(&mut bytes)?;
    }
    serde_json::from_slice(&bytes[body]).map_err(|error| {
        Refusal(400, format!("it is no problem from Competitive Companion: {error}"))
    })
}

/// Any web page can post to this machine, but the browser then names the page's origin.
fn body_length(request: &httparse::Request) -> Result<usize, Refusal> {
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| files::text(header.value).trim().to_lowercase())
    };
    let is_an_extension = |origin: String| {
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    let is_here = |host: String| {
        ["localhost", "127.0.0.1"].contains(&host.split(':').next().unwrap_or_default())
    };
    let refuse = |status, why: &str| Err(Refusal(status, why.into()));
    match header("Content-Length").and_then(|length| length.parse::<u128>().ok()) {
        _ if !header("Origin").is_none_or(is_an_extension)
            || !header("Host").is_none_or(is_here) =>
        {
            refuse(403, "it came from a web page")
        }
        _ if request.method != Some("POST") => refuse(405, "it is not a POST"),
        _ if !header("Content-Type").is_some_and(|kind| kind.starts_with("application/json")) => {
            refuse(415, "it is not JSON")
        }
        Some(length) => usize::try_from(length)
            .ok()
            .filter(|it| *it <= MOST_BODY_BYTES)
            .map_or_else(|| refuse(413, "it is over 8 MiB"), Ok),
        None => refuse(411, "it does not say its length"),
    }
}
