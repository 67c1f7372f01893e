//! `mark --review`: serves the marks to the teacher's browser, and records their decisions.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result, anyhow};
use class::{Content, Decision, Decisions, Markbook, Marking, Place, Who, decisions, store};
use oxhttp::model::{Method, StatusCode};

use crate::form::{self, Form, Typed};
use crate::page::review::{Pages, Sent};
use crate::page::{self, KEYS, POLICY};
use crate::reports::{Notices, Reports};
use crate::server::{self, Request, Response, Server};

const ANY_FILE: &str = "application/octet-stream";

/// The last page gets this long to reach the browser.
const LAST_PAGE: Duration = Duration::from_millis(300);

struct Review<'a> {
    marking: &'a Marking<'a>,
    markbook: &'a mut Markbook,
    folder: PathBuf,
    /// Changes whenever `decisions.csv` is saved.
    stamp: u64,
    /// What there is to say about that file.
    about_the_decisions: Notices,
    standing_warnings: Vec<String>,
    /// Each page has a number. After Back, a page may change what it has saved itself.
    pages_served: u64,
    /// For each cell, the page that saved it last, and what it saved.
    last_saved: HashMap<Place, (String, Option<Decision>)>,
    /// The cells that the next page must say were saved.
    just_saved: Vec<Place>,
    /// The reports are written by another thread, so that no page waits for them.
    to_be_written: Sender<(Markbook, Notices)>,
    reports: &'a Mutex<Writer<'a>>,
    is_finished: bool,
}

struct Writer<'a> {
    reports: &'a mut Reports,
    waiting: Receiver<(Markbook, Notices)>,
    /// From the last writing.
    notices: Notices,
}

/// Returns when the teacher has finished, or has pressed Ctrl-C. `announce` is given the address.
pub fn serve(
    marking: &Marking,
    markbook: &mut Markbook,
    reports: &mut Reports,
    notices: Notices,
    announce: impl FnOnce(&str) -> io::Result<()>,
) -> Result<()> {
    let server = Server::start(0).context("cannot serve the review")?;
    let random = || getrandom::u64().map_err(|error| anyhow!("cannot make a secret: {error}"));
    let prefix = format!("/{:016x}{:016x}/", random()?, random()?);
    announce(&format!("http://{}{prefix}", server.address))?;

    let (to_be_written, waiting) = mpsc::channel();
    let (folder, standing_warnings) =
        (reports.folder.path.clone(), reports.standing_warnings.clone());
    let reports = &Mutex::new(Writer { reports, waiting, notices });
    let mut review = Review {
        marking,
        markbook,
        folder,
        stamp: 0,
        about_the_decisions: Notices::default(),
        standing_warnings,
        pages_served: 0,
        last_saved: HashMap::new(),
        just_saved: Vec::new(),
        to_be_written,
        reports,
        is_finished: false,
    };
    thread::scope(|scope| {
        while !review.is_finished
            && let Some((request, answer)) = server.next(&marking.desk.cancel)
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
            scope.spawn(|| write_what_is_waiting(reports));
        }
    });
    thread::sleep(LAST_PAGE);
    Ok(())
}

/// Writes the reports of the newest markbook, if a decision has been made since the last time.
fn write_what_is_waiting(writer: &Mutex<Writer>) {
    let mut writer = lock(writer);
    if let Some((markbook, notices)) = writer.waiting.try_iter().last() {
        let failed = |error| Notices { warnings: vec![format!("{error:#}")], remarks: Vec::new() };
        writer.notices = writer.reports.write(&markbook, notices).unwrap_or_else(failed);
    }
}

impl Review<'_> {
    fn answer(&mut self, name: &str, request: &Request) -> Response {
        self.pages_served += 1;
        let form = Form::parse(request.body());
        let answered = match (request.method() == Method::POST, name) {
            (true, "decide") => self.decide(&form),
            (true, "finish") => self.follow_the_file().map(|()| {
                self.is_finished = true;
                html(StatusCode::OK, Pages::farewell())
            }),
            (true, _) => self.run(form).and_then(|sent| self.page(name, Some(&sent))),
            (false, KEYS) => file("text/javascript", include_bytes!("keys.js").into()),
            (false, _) if name.starts_with(store::FOLDER) => self.handed_in(name),
            (false, _) => self.page(name, None),
        };
        answered.unwrap_or_else(|error| {
            let page = self.pages(&[]).message(&format!("Nothing was changed: {error:#}."));
            html(StatusCode::CONFLICT, page)
        })
    }

    fn pages<'a>(&'a self, warnings: &'a [String]) -> Pages<'a> {
        Pages {
            markbook: self.markbook,
            warnings,
            sent: None,
            just_saved: &[],
            number: self.pages_served,
        }
    }

    /// Takes in what a spreadsheet has saved to `decisions.csv`.
    fn follow_the_file(&mut self) -> Result<()> {
        if self.stamp != files::stamp(&self.folder.join(decisions::FILE)) {
            self.take_in_the_decisions()?;
        }
        Ok(())
    }

    fn take_in_the_decisions(&mut self) -> Result<Decisions> {
        let stamp = files::stamp(&self.folder.join(decisions::FILE));
        let decisions = Decisions::apply(&self.folder, self.markbook)?;
        (self.stamp, self.about_the_decisions) = (stamp, Notices::of(&decisions));
        let _ = self.to_be_written.send((self.markbook.clone(), Notices::of(&decisions)));
        Ok(decisions)
    }

    fn page(&mut self, name: &str, sent: Option<&Sent>) -> Result<Response> {
        let is_the_end = name == "finish" || (name.contains('.') && name != "class.html");
        let mut notices = if is_the_end {
            // They are written again, since a report that Excel was holding may be free by now.
            self.take_in_the_decisions()?;
            write_what_is_waiting(self.reports);
            lock(self.reports).notices.clone()
        } else {
            self.follow_the_file()?;
            let Notices { warnings, remarks } = self.about_the_decisions.clone();
            Notices { warnings: [warnings, self.standing_warnings.clone()].concat(), remarks }
        };
        notices.warnings.append(&mut notices.remarks);
        let just_saved = &std::mem::take(&mut self.just_saved);
        let markbook = &*self.markbook;
        let pages = Pages { sent, just_saved, ..self.pages(&notices.warnings) };
        let number = |text: &str| text.parse::<usize>().ok();
        let page = match name.split('-').collect::<Vec<_>>()[..] {
            [""] => Some(pages.overview()),
            ["question", which] => number(which).and_then(|which| pages.question(which)),
            ["work", entry, problem] => {
                number(entry).zip(number(problem)).and_then(|it| pages.work(it))
            }
            ["pupil", entry] => number(entry).and_then(|entry| pages.pupil(entry)),
            ["class.html"] => Some(page::for_the_class(markbook)),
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
        file(ANY_FILE, fs_err::read(folder.path.join(name))?)
    }

    /// A picture is shown, and any other file of a pupil's is downloaded.
    fn handed_in(&self, link: &str) -> Result<Response> {
        let mut files = self.markbook.entries.iter().flat_map(|entry| &entry.files);
        let found =
            files.find(|file| file.link() == Some(link)).context("there is no such file")?;
        let media_type = match found.content {
            Content::Stored { is_a_picture: true, .. } => {
                format!("image/{}", files::extension(link.as_ref()).replace("jpg", "jpeg"))
            }
            _ => ANY_FILE.into(),
        };
        file(&media_type, fs_err::read(self.folder.join(link))?)
    }

    /// Saves every decision of the form, or none. What was typed is then shown again.
    fn decide(&mut self, form: &Form) -> Result<Response> {
        let cells = form.cells(self.markbook)?;
        let outcome = self.save(form, &cells);
        if outcome.as_ref().is_ok_and(Vec::is_empty) {
            return Ok(redirect(&self.page_after(form)));
        }
        Ok(html(
            StatusCode::CONFLICT,
            self.pages(&[]).unsaved(&cells, &outcome, form.field("question")),
        ))
    }

    /// Gives what the form says of the cells that have been decided elsewhere since the page
    /// was opened. If there are any, nothing is saved.
    fn save(&mut self, form: &Form, cells: &[Typed]) -> Result<Vec<Typed>> {
        let mut decisions = self.take_in_the_decisions()?;
        let (mut saved, mut conflicts, page) = (Vec::new(), Vec::new(), form.field("page"));
        for (typed, new) in form.decisions(cells, self.markbook)? {
            let place = typed.place;
            let now = self.markbook.cell(place).decision_to_offer().cloned();
            let is_own_doing = self.last_saved.get(&place) == Some(&(page.into(), now.clone()));
            if typed.shown != form::token(now.as_ref()) && new != now && !is_own_doing {
                conflicts.push(typed);
            }
            decisions.set(self.markbook, place, new.as_ref());
            saved.push((place, (page.to_string(), new)));
        }
        if conflicts.is_empty() {
            decisions
                .save()
                .context("decisions.csv cannot be written; if Excel has it open, close it there")?;
            self.just_saved = saved.iter().map(|(place, _)| *place).collect();
            self.last_saved.extend(saved);
            self.take_in_the_decisions()?;
        }
        Ok(conflicts)
    }

    fn page_after(&self, form: &Form) -> String {
        let Ok(answered) = form.field("question").parse::<usize>() else {
            return ".".into();
        };
        let questions = self.markbook.questions();
        let mut open = (1..=questions.len()).filter(|number| questions[number - 1].is_open);
        // A question about several files may still be open, for another problem.
        match (open.clone().find(|number| *number >= answered), open.next()) {
            (Some(next), _) => format!("question-{next}"),
            (None, Some(_)) => ".".into(),
            (None, None) => "finish".into(),
        }
    }

    /// The field `run` says which file of which entry, by their indices.
    fn run(&self, form: Form) -> Result<Sent> {
        let indices = form.field("run").split_once('-');
        let indices = indices.and_then(|(entry, file)| entry.parse().ok().zip(file.parse().ok()));
        let file = indices.and_then(|(entry, file): (usize, usize)| {
            self.markbook.entries.get(entry)?.files.get(file)
        });
        let attempt = file.and_then(|file| file.attempt()).context("there is no such program")?;
        let input = form.field(&format!("input-{}", form.field("run")));
        let screen = self.marking.run_by_hand(attempt, input);
        let screen = screen.unwrap_or_else(|error| format!("It cannot run here: {error:#}"));
        Ok(Sent { cells: form.cells(self.markbook)?, form, screen })
    }
}

fn file(media_type: &str, bytes: Vec<u8>) -> Result<Response> {
    Ok(response(StatusCode::OK).header("Content-Type", media_type).body(bytes)?)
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
