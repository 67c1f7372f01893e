//! `mark --review`: serves the marks to the teacher's browser, and records their decisions.

use std::io::{self, IsTerminal};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use judge::class::Marking;
use judge::class::download::Who;
use judge::class::markbook::{Decision, Markbook};
use judge::files;
use oxhttp::model::{Method, StatusCode};
use runner::Supervisor;

use super::reports::{Decided, Notices, Reports};
use crate::report::class::page::review::{Pages, Run};
use crate::report::class::page::{POLICY, Place};
use crate::server::{self, Request, Response, Server};
use crate::terminal;

const DISMISSED: &str = "Nothing that you handed in is for this problem.";

/// The last page gets this long to reach the browser.
const LAST_PAGE: Duration = Duration::from_millis(300);

struct Review<'a> {
    marking: &'a Marking<'a>,
    decided: &'a mut Decided,
    /// Changes whenever `decisions.csv` is saved.
    stamp: u64,
    /// The reports are written by another thread, so that no page waits for them.
    to_be_written: Sender<Markbook>,
    reports: &'a Mutex<Writer<'a>>,
    notices: &'a Mutex<Notices>,
    is_finished: bool,
}

struct Writer<'a> {
    reports: &'a mut Reports,
    waiting: Receiver<Markbook>,
}

/// The fields of a form, in their order.
struct Form(Vec<(String, String)>);

/// Returns when the teacher has finished, or has pressed Ctrl-C.
pub fn serve(
    marking: &Marking,
    supervisor: &Supervisor,
    decided: &mut Decided,
    reports: &mut Reports,
    notices: Notices,
) -> Result<()> {
    let server = Server::start(0).context("cannot serve the review")?;
    let random = || getrandom::u64().map_err(|error| anyhow!("cannot make a secret: {error}"));
    let prefix = format!("/{:016x}{:016x}/", random()?, random()?);
    let address = format!("http://{}{prefix}", server.address);
    terminal::print(&format!(
        "\nThe review is at this address, until you finish it there or press Ctrl-C:\n{address}\n"
    ))?;
    if io::stdout().is_terminal() {
        open_in_a_browser(supervisor, &address);
    }

    let (to_be_written, waiting) = mpsc::channel();
    let (reports, notices) = (&Mutex::new(Writer { reports, waiting }), &Mutex::new(notices));
    let stamp = files::stamp(&decided.path);
    let mut review =
        Review { marking, decided, stamp, to_be_written, reports, notices, is_finished: false };
    thread::scope(|scope| {
        while !review.is_finished
            && let Some((request, answer)) = server.next(&marking.judge.cancel)
        {
            let own_origin =
                format!("http://{}", server::header(&request, "Host").unwrap_or_default());
            let is_ours =
                server::header(&request, "Origin").is_none_or(|origin| origin == own_origin);
            let response = match request.uri().path().strip_prefix(&prefix) {
                Some(name) if is_ours => review.answer(name, &request),
                _ => server::text(
                    StatusCode::FORBIDDEN,
                    "Open the address that the judge has printed.",
                ),
            };
            let _ = answer.send(response);
            scope.spawn(|| write_what_is_waiting(reports, notices));
        }
    });
    thread::sleep(LAST_PAGE);
    Ok(())
}

/// Writes the reports of the newest markbook, if a decision has been made since the last time.
fn write_what_is_waiting(writer: &Mutex<Writer>, notices: &Mutex<Notices>) {
    let mut writer = lock(writer);
    if let Some(markbook) = writer.waiting.try_iter().last() {
        let failed = |error| Notices { warnings: vec![format!("{error:#}")], remarks: Vec::new() };
        let mut new = writer.reports.write(&markbook).unwrap_or_else(failed);
        let mut notices = lock(notices);
        // A copy of an edited file is made only once, so what was said of it must stay.
        new.remarks.retain(|remark| !notices.remarks.contains(remark));
        notices.remarks.extend(new.remarks);
        notices.warnings = new.warnings;
    }
}

impl Review<'_> {
    fn answer(&mut self, name: &str, request: &Request) -> Response {
        let form = Form(form_urlencoded::parse(request.body()).into_owned().collect());
        let answered =
            self.follow_the_file().and_then(|()| match (request.method() == Method::POST, name) {
                (true, "decide") => self.decide(&form).map(|next| redirect(&next)),
                (true, "finish") => {
                    self.is_finished = true;
                    Ok(html(StatusCode::OK, Pages::farewell()))
                }
                (true, _) => self.page(name, Some(self.run(&form)?)),
                (false, _) => self.page(name, None),
            });
        answered.unwrap_or_else(|error| {
            let pages = Pages { markbook: &self.decided.markbook, warnings: &[], run: None };
            html(StatusCode::CONFLICT, pages.message(&format!("Nothing was changed: {error:#}.")))
        })
    }

    /// Takes in what a spreadsheet has saved to `decisions.csv`.
    fn follow_the_file(&mut self) -> Result<()> {
        if self.stamp != files::stamp(&self.decided.path) {
            self.take_in_the_decisions()?;
        }
        Ok(())
    }

    fn take_in_the_decisions(&mut self) -> Result<()> {
        let stamp = files::stamp(&self.decided.path);
        self.decided.refresh()?;
        self.stamp = stamp;
        let _ = self.to_be_written.send(self.decided.markbook.clone());
        Ok(())
    }

    fn page(&self, name: &str, run: Option<Run>) -> Result<Response> {
        let markbook = &self.decided.markbook;
        let is_the_end = name == "finish" || name.contains('.');
        if is_the_end {
            // A report that Excel was holding may be free by now.
            if !lock(self.notices).warnings.is_empty() {
                let _ = self.to_be_written.send(markbook.clone());
            }
            write_what_is_waiting(self.reports, self.notices);
        }
        let Notices { mut warnings, remarks } = lock(self.notices).clone();
        warnings.extend(self.decided.unused_rows.clone());
        if is_the_end {
            warnings.extend(remarks);
        }
        let pages = Pages { markbook, warnings: &warnings, run };
        let number = |text: &str| text.parse::<usize>().ok();
        let page = match name.split('-').collect::<Vec<_>>()[..] {
            [""] => Some(pages.overview()),
            ["question", which] => number(which).and_then(|which| pages.question(which)),
            ["work", entry, problem] => {
                number(entry).zip(number(problem)).and_then(|it| pages.work(it))
            }
            ["finish"] => {
                let is_from_canvas =
                    markbook.entries.iter().any(|it| matches!(it.pupil.who, Who::Canvas { .. }));
                Some(pages.finish(&lock(self.reports).reports.folder.names, is_from_canvas))
            }
            _ if is_the_end => return self.download(name),
            _ => None,
        };
        Ok(page.map_or_else(
            || html(StatusCode::NOT_FOUND, pages.message("There is no such page.")),
            |page| html(StatusCode::OK, page),
        ))
    }

    fn download(&self, name: &str) -> Result<Response> {
        let folder = &lock(self.reports).reports.folder;
        let name =
            folder.names.iter().find(|own| **own == name).context("there is no such report")?;
        let response = response(StatusCode::OK).header("Content-Type", "application/octet-stream");
        Ok(response.body(fs_err::read(folder.path.join(name))?)?)
    }

    /// Saves every decision of the form or none, and gives the page to go on to.
    fn decide(&mut self, form: &Form) -> Result<String> {
        let mut decisions = self.decided.refresh()?;
        let markbook = &self.decided.markbook;
        for index in 0..form.count("work") {
            let field = |name| form.nth(name, index);
            let place = find_the_work(markbook, field("pupil"), field("problem"), field("work"))
                .context("this page is about other files than those that were marked, so open the class again")?;
            let decision = match (form.nth("action", 0), field("mark").trim()) {
                ("dismiss", "") => Some(Decision::new(0, DISMISSED)),
                ("undo", _) | (_, "") => None,
                (_, mark) => {
                    let why = || format!("the mark {mark:?} is not a whole number from 0 to 100");
                    Some(Decision::new(
                        Decision::parse_mark(mark).with_context(why)?,
                        field("comment"),
                    ))
                }
            };
            decisions.set(markbook, place, decision.as_ref());
        }
        decisions.save().context(
            "decisions.csv cannot be written; if Excel has it open, close it there and go back",
        )?;
        self.take_in_the_decisions()?;

        let markbook = &self.decided.markbook;
        let Ok(answered) = form.nth("question", 0).parse::<usize>() else {
            return Ok(".".into());
        };
        let questions = markbook.questions();
        let mut open =
            (1..=questions.len()).filter(|number| markbook.is_open(&questions[number - 1]));
        Ok(match (open.clone().find(|number| *number > answered), open.next()) {
            (Some(next), _) => format!("question-{next}"),
            (None, Some(_)) => ".".into(),
            (None, None) => "finish".into(),
        })
    }

    fn run(&self, form: &Form) -> Result<Run> {
        let [pupil, name, input] = ["pupil", "file", "input"].map(|field| form.nth(field, 0));
        let entries =
            self.decided.markbook.entries.iter().filter(|entry| entry.pupil.name == pupil);
        let file =
            entries.flat_map(|entry| &entry.files).find(|file| file.name.to_string_lossy() == name);
        let attempt = file.and_then(|file| file.attempt()).context("there is no such program")?;
        let screen = self.marking.run_by_hand(attempt, input);
        let screen = screen.unwrap_or_else(|error| format!("It cannot run here: {error:#}"));
        Ok(Run { file: name.into(), input: input.into(), screen })
    }
}

impl Form {
    fn count(&self, name: &str) -> usize {
        self.0.iter().filter(|(own, _)| own == name).count()
    }

    /// Nothing, if the form lacks it.
    fn nth(&self, name: &str, index: usize) -> &str {
        self.0.iter().filter(|(own, _)| own == name).nth(index).map_or("", |(_, value)| value)
    }
}

fn find_the_work(markbook: &Markbook, pupil: &str, problem: &str, work: &str) -> Option<Place> {
    let entry = markbook.entries.iter().position(|entry| entry.pupil.name == pupil)?;
    let place = (entry, markbook.problems.iter().position(|own| own == problem)?);
    (markbook.cell(place).fingerprint() == work).then_some(place)
}

fn response(status: StatusCode) -> oxhttp::model::response::Builder {
    oxhttp::model::Response::builder()
        .status(status)
        .header("Content-Security-Policy", format!("{POLICY}; frame-ancestors 'none'"))
        .header("Referrer-Policy", "same-origin")
        .header("X-Content-Type-Options", "nosniff")
        .header("Cache-Control", "no-cache, private")
}

fn html(status: StatusCode, page: String) -> Response {
    let response = response(status).header("Content-Type", "text/html; charset=utf-8");
    response.body(page.into()).expect("the headers are valid")
}

fn redirect(page: &str) -> Response {
    response(StatusCode::SEE_OTHER)
        .header("Location", page)
        .body(Vec::new())
        .expect("the headers are valid")
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("writing the reports does not panic")
}

/// The address is on the terminal too, so it does no harm if this fails.
fn open_in_a_browser(supervisor: &Supervisor, address: &str) {
    let words: &[&str] = if cfg!(windows) {
        &["explorer"]
    } else if cfg!(target_os = "macos") {
        &["open"]
    } else {
        // xdg-open may not return until the browser is closed.
        &["sh", "-c", "xdg-open \"$0\" </dev/null >/dev/null 2>&1 &"]
    };
    let _ = supervisor.run_by_hand(Command::new(words[0]).args(&words[1..]).arg(address));
}
