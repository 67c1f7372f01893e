//! Reads one post, and refuses any that is not the extension's.

use std::io::{ErrorKind, Read};
use std::net::TcpStream;
use std::time::Instant;

use judge::files;
use judge::problem::import::Posted;

const MOST_HEAD_BYTES: usize = 16 << 10;
const MOST_BODY_BYTES: usize = 8 << 20;

/// An HTTP status, and the reason for it.
pub struct Refusal(pub u16, pub String);

pub fn receive(stream: &mut TcpStream, deadline: Instant) -> Result<Posted, Refusal> {
    let mut bytes = Vec::new();
    let mut read_more = |bytes: &mut Vec<u8>| {
        let mut buffer = [0; 8192];
        match stream.read(&mut buffer).map_err(|error| error.kind()) {
            _ if Instant::now() > deadline => {
                return Err(Refusal(408, "it came too slowly".into()));
            }
            Ok(length @ 1..) => bytes.extend(&buffer[..length]),
            Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
            _ => return Err(Refusal(400, "it was cut short".into())),
        }
        Ok(())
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
