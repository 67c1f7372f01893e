//! `import`: listens for the browser extension Competitive Companion.

use anyhow::{Context, Result};
use clap::Args;
use common::text::visible;
use oxhttp::model::{Method, StatusCode};
use problems::{Imported, Posted};
use programs::Desk;
use review::{Request, Server, server};

use super::flags::CommandLine;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  cargo xtask import
  cargo xtask import --port 27121";

/// Take problems from the browser extension Competitive Companion, until Ctrl-C
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// One of those that the extension posts to
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
}

pub fn run(desk: &Desk, &Options { port }: &Options) -> Result<()> {
    desk.catalog.refuse_the_kit(&desk.catalog.mine)?;
    let server = Server::start(port).with_context(|| {
        format!("cannot listen on port {port}; try --port 10045 or --port 27121")
    })?;
    terminal::print(&format!(
        "Listening on {}. Press Competitive Companion's + on a problem's page. Ctrl-C ends this.\n",
        server.address
    ))?;
    while let Some((request, answer)) = server.next(&desk.cancel) {
        let status = match import(desk, &request) {
            Ok(done) => {
                // Nobody may be reading any longer, and the problem is imported all the same.
                let _ = terminal::print(&done);
                StatusCode::OK
            }
            Err((status, why)) => {
                terminal::note(&format!("refused a post: {why}"));
                status
            }
        };
        let _ = answer.send(server::text(status, ""));
    }
    Ok(())
}

/// Gives a line that says what was done, or the status and the reason for a refusal.
fn import(desk: &Desk, request: &Request) -> Result<String, (StatusCode, String)> {
    let header = |name| server::header(request, name);
    // Any web page can post to this machine, but the browser then names the page's origin.
    let is_an_extension = |origin: &str| {
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    let is_json = header("Content-Type").is_some_and(|kind| kind.starts_with("application/json"));
    if !header("Origin").is_none_or(is_an_extension) {
        return Err((StatusCode::FORBIDDEN, "it came from a web page".into()));
    } else if request.method() != Method::POST {
        return Err((StatusCode::METHOD_NOT_ALLOWED, "it is not a POST".into()));
    } else if !is_json {
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, "it is not JSON".into()));
    } else if header("Content-Length").is_none() {
        return Err((StatusCode::LENGTH_REQUIRED, "it does not say its length".into()));
    }
    let posted: Posted = serde_json::from_slice(request.body()).map_err(|error| {
        (StatusCode::BAD_REQUEST, format!("it is no problem from Competitive Companion: {error}"))
    })?;
    let short = |folder| visible(desk.catalog.short(folder).to_string());
    match &posted.import(&desk.catalog) {
        Ok(Imported::New(folder)) => {
            let start = CommandLine::of(desk, "practice").words([files::name(folder)]).typed();
            Ok(format!("Imported {}. Start it with: {start}\n", short(folder)))
        }
        Ok(Imported::Known(folder)) => Ok(format!("{} is there already.\n", short(folder))),
        Err(error) => Err((StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}"))),
    }
}
