//! A web server for this machine alone. Its requests are answered one by one, by the
//! thread that started it.

use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::Result;
use oxhttp::model::header::{CONNECTION, CONTENT_TYPE, HOST};
use oxhttp::model::{Body, HeaderValue, StatusCode};
use runner::Cancel;

const MOST_BODY_BYTES: u64 = 8 << 20;

/// How often we look whether Ctrl-C was pressed.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub type Request = oxhttp::model::Request<Vec<u8>>;
pub type Response = oxhttp::model::Response<Vec<u8>>;

pub struct Server {
    pub address: SocketAddr,
    requests: Receiver<(Request, Sender<Response>)>,
}

impl Server {
    /// With the port 0 it takes any that is free.
    pub fn start(port: u16) -> Result<Self> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
        let (queue, requests) = mpsc::channel();
        let on_request = move |request: &mut oxhttp::model::Request<Body>| {
            let (sender, answer) = mpsc::channel();
            let mut response = match read(request) {
                Ok(request) => {
                    let _ = queue.send((request, sender));
                    answer.recv().unwrap_or_else(|_| text(StatusCode::GONE, "The judge has ended."))
                }
                Err(refusal) => *refusal,
            };
            // One request for each connection, so that no idle connection holds a thread.
            request.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            response.map(Body::from)
        };
        // A browser opens spare connections, and may use one however much later. So none is
        // timed out, since the browser would take our complaint for the page that it asked for.
        oxhttp::Server::new(on_request).bind(address).spawn()?;
        Ok(Self { address, requests })
    }

    /// The next request, with the way to answer it. `None` once the user has pressed Ctrl-C.
    pub fn next(&self, cancel: &Cancel) -> Option<(Request, Sender<Response>)> {
        while !cancel.is_final() {
            if let Ok(request) = self.requests.recv_timeout(POLL_INTERVAL) {
                return Some(request);
            }
        }
        None
    }
}

pub fn text(status: StatusCode, text: &str) -> Response {
    let response = oxhttp::model::Response::builder().status(status);
    let response = response.header(CONTENT_TYPE, "text/plain; charset=utf-8");
    response.body(text.into()).expect("the header is valid")
}

pub fn header<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// A web page can reach this machine under a name of its own, so only ours are taken.
fn read(request: &mut oxhttp::model::Request<Body>) -> Result<Request, Box<Response>> {
    let body = std::mem::take(request.body_mut());
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok());
    if !matches!(host.and_then(|host| host.split(':').next()), Some("localhost" | "127.0.0.1")) {
        return Err(text(StatusCode::FORBIDDEN, "It is not addressed to this machine.").into());
    }
    if body.len().is_none_or(|length| length > MOST_BODY_BYTES) {
        return Err(text(
            StatusCode::PAYLOAD_TOO_LARGE,
            "It is over 8 MiB, or does not say its length.",
        )
        .into());
    }
    let mut whole = Request::default();
    body.take(MOST_BODY_BYTES)
        .read_to_end(whole.body_mut())
        .map_err(|_| text(StatusCode::BAD_REQUEST, "It was cut short."))?;
    whole.method_mut().clone_from(request.method());
    whole.uri_mut().clone_from(request.uri());
    whole.headers_mut().clone_from(request.headers());
    Ok(whole)
}
