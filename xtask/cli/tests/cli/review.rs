//! The teacher's last word: `decisions.csv`, and `mark --review` over HTTP.
//! `.ci/browser.py` drives the same pages in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::support::{Scratch, can_judge};

const MARK: &str = "mark class -o out --problem quadrant-selection";

/// A right program that calls the quadrants by these names.
fn program(names: &str) -> String {
    format!("x, y = int(input()), int(input())\nprint({names}[2 * (x < 0) + (y < 0)])\n")
}

/// `ours` earns 100, `own` is a question with a proposal, and `=a&b` is one without.
fn class() -> Scratch {
    let folder = Scratch::own(&["quadrant-selection"]);
    folder.write("class/ours/task1.py", program("[1, 4, 2, 3]"));
    folder.write("class/own/main (2).py", program("['NE', 'SE', 'NW', 'SW']") + "# </pre><script>");
    folder.write("class/=a&b/work.docx", "");
    folder
}

struct Review {
    process: Child,
    host: String,
    secret: String,
}

impl Review {
    fn start(folder: &Scratch) -> Self {
        let mut command = folder.command(&format!("{MARK} --review"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        let address =
            lines.find_map(|line| Some(line.unwrap().strip_prefix("http://")?.to_string()));
        let address = address.unwrap();
        let (host, secret) = address.split_once('/').unwrap();
        assert!(host.starts_with("127.0.0.1:"), "{address}");
        Self { process, host: host.into(), secret: secret.into() }
    }

    /// The whole answer, with its status and headers.
    fn send(&self, start: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(stream, "{start} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn get(&self, page: &str) -> String {
        self.send(&format!("GET /{}{page}", self.secret), &format!("Host: {}", self.host), "")
    }

    /// Sends the form of `page` to `target`, with its hidden fields and these.
    fn submit(&self, page: &str, target: &str, fields: &[(&str, &str)]) -> String {
        let mut form = form_urlencoded::Serializer::new(String::new());
        for input in self.get(page).split("type=\"hidden\" name=\"").skip(1) {
            let parts: Vec<_> = input.split('"').collect();
            form.append_pair(parts[0], &parts[2].replace("&amp;", "&"));
        }
        let headers = format!("Host: {0}\r\nOrigin: http://{0}", self.host);
        let start = format!("POST /{}{target}", self.secret);
        self.send(&start, &headers, &form.extend_pairs(fields).finish())
    }
}

impl Drop for Review {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn decisions_outlive_marking_again_until_the_work_changes() {
    if !can_judge("py") {
        return;
    }
    let folder = class();
    folder.xtask(MARK).exits(2).warns("2 questions are left").warns("--review");
    assert_eq!(folder.marks()[1..], ["'=a&b,?,?", "ours,100,100", "own,?,?"]);

    // The teacher fills in the questions in a spreadsheet, and saves them as the decisions.
    let answered = folder.read("out/questions.csv").replace("selection,,,", "selection,90,=Good,");
    folder.write("out/decisions.csv", &answered);
    folder.write("class/late/a.py", program("[1, 4, 2, 3]"));
    folder.xtask(MARK).exits(0);
    assert_eq!(folder.marks()[1..], ["'=a&b,90,90", "late,100,100", "ours,100,100", "own,90,90"]);
    assert!(folder.read("out/feedback/own.txt").contains("=Good"));

    folder.write("class/own/main (2).py", program("[1, 4, 2, 3]"));
    folder.xtask(MARK).exits(2).warns("work that has changed");
    assert_eq!(folder.marks()[4], "own,?,?");
    assert_eq!(folder.read("out/decisions.csv"), answered);

    let damaged = answered.replacen(",90,", ",A+,", 1);
    folder.write("out/decisions.csv", &damaged);
    folder.xtask(MARK).refuses("row 2");
    assert_eq!(folder.read("out/decisions.csv"), damaged);
}

#[test]
fn a_decision_that_the_page_confirmed_survives_a_kill() {
    if !can_judge("py") {
        return;
    }
    let folder = class();
    let review = Review::start(&folder);
    let page = review.get("question-1");
    assert!(page.contains("NE") && page.contains("&lt;script&gt;") && !page.contains("<script"));
    assert!(review.get("").contains("=a&amp;b"));

    let decide = |page, fields: &[_]| review.submit(page, "decide", fields)[9..12].to_string();
    assert_eq!(decide("question-1", &[("mark", "101")]), "409");
    assert_eq!(decide("question-1", &[("mark", "95"), ("comment", "=1+1 <i>")]), "303");
    assert_eq!(decide("question-2", &[("action", "dismiss")]), "303");
    assert_eq!(decide("work-1-0", &[("mark", "10")]), "303");
    assert!(review.get("marks.csv").contains("ours,10,10"));
    assert_eq!(decide("work-1-0", &[("action", "undo")]), "303");
    let screen = review.submit("work-2-0", "work-2-0", &[("input", "-1\r\n-1")]);
    assert!(screen.split("id=\"screen\"").nth(1).unwrap().contains("SW"), "{screen}");
    drop(review);

    assert!(folder.read("out/decisions.csv").contains(",95,'=1+1 <i>,"));
    folder.xtask(MARK).exits(0);
    assert_eq!(folder.marks()[1..], ["'=a&b,0,0", "ours,100,100", "own,95,95"]);
    assert!(folder.read("out/index.html").contains("=1+1 &lt;i&gt;"));
}

#[test]
fn the_review_answers_only_its_own_pages() {
    let folder = Scratch::own(&["quadrant-selection"]);
    folder.write("class/one/work.docx", "");
    let review = Review::start(&folder);
    let (host, secret) = (format!("Host: {}", review.host), &review.secret);
    for (start, headers, status) in [
        (format!("GET /{secret}"), host.clone(), "200"),
        ("GET /".into(), host.clone(), "403"),
        (format!("GET /{secret}"), "Host: example.org".into(), "403"),
        (format!("POST /{secret}finish"), format!("{host}\r\nOrigin: https://example.org"), "403"),
        (format!("GET /{secret}work-1-0"), host.clone(), "404"),
        (format!("GET /{secret}feedback/one.txt"), host.clone(), "409"),
    ] {
        assert_eq!(&review.send(&start, &headers, "")[9..12], status, "{start} {headers}");
    }
}
