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
        self.submit_from(&self.get(page), target, fields)
    }

    /// The same for a page that was opened earlier.
    fn submit_from(&self, html: &str, target: &str, fields: &[(&str, &str)]) -> String {
        let mut form = form_urlencoded::Serializer::new(String::new());
        for input in html.split("type=\"hidden\" name=\"").skip(1) {
            let parts: Vec<_> = input.split('"').collect();
            let value = if parts[1] == " value=" { parts[2] } else { "" };
            form.append_pair(parts[0], &value.replace("&amp;", "&"));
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
    assert!(page.contains("NE") && page.contains("&lt;script&gt;") && !page.contains("<script>"));
    assert!(review.get("").contains("=a&amp;b"));

    let decide = |page, fields: &[_]| review.submit(page, "decide", fields)[9..12].to_string();
    assert_eq!(decide("question-1", &[("mark", "101")]), "409");
    assert_eq!(decide("question-1", &[("mark", "95"), ("comment", "=1+1 <i>")]), "303");
    assert_eq!(decide("question-2", &[("action", "dismiss")]), "303");
    assert_eq!(decide("work-1-0", &[("mark", "10")]), "303");
    assert!(review.get("marks.csv").contains("ours,10,10"));
    assert_eq!(decide("work-1-0", &[("action", "undo")]), "303");
    let screen =
        review.submit("work-2-0", "work-2-0", &[("run", "2-0"), ("input-2-0", "-1\r\n-1")]);
    assert!(screen.split("id=\"screen\"").nth(1).unwrap().contains("SW"), "{screen}");
    drop(review);

    assert!(folder.read("out/decisions.csv").contains(",95,'=1+1 <i>,"));
    folder.xtask(MARK).exits(0);
    assert_eq!(folder.marks()[1..], ["'=a&b,0,0", "ours,100,100", "own,95,95"]);
    assert!(folder.read("out/index.html").contains("=1+1 &lt;i&gt;"));
}

#[test]
fn one_answer_settles_all_who_say_the_same_and_nobody_twice() {
    if !can_judge("py") {
        return;
    }
    let folder = Scratch::own(&["quadrant-selection"]);
    for (pupil, names) in [
        ("a", "['NE', 'SE', 'NW', 'SW']"),
        ("b", "['ne', 'se', 'nw', 'sw']"),
        ("c", "[1, 4, 2, 'SW']"),
    ] {
        folder.write(format!("class/{pupil}/quadrant.py"), program(names));
    }
    folder.xtask(MARK).warns("2 questions are left").warns("(2 pupils)");
    let review = Review::start(&folder);
    for page in ["question-1", "question-2"] {
        let answer = if review.get(page).contains("2 pupils") { "yes" } else { "no" };
        assert_eq!(&review.submit(page, "decide", &[("action", "save")])[9..12], "409");
        assert_eq!(&review.submit(page, "decide", &[("action", answer)])[9..12], "303");
    }
    drop(review);

    folder.write("class/late/quadrant.py", program("['NE', 'SE', 'NW', 'SW']"));
    folder.xtask(MARK).warns("1 question is left").warns("(late)");
    assert_eq!(folder.marks()[1..], ["a,100,100", "b,100,100", "c,80,80", "late,?,?"]);
    assert!(folder.read("out/feedback/c.txt").contains("does not take \"SW\" for \"3\""));
}

#[test]
fn a_mark_that_is_none_erases_nothing_and_dismissing_keeps_the_comment() {
    let folder = one_question();
    let review = Review::start(&folder);
    let send = |action, mark| {
        review.submit(
            "question-1",
            "decide",
            &[("action", action), ("mark", mark), ("comment", "Tidy")],
        )
    };
    send("save", "70");
    for mark in ["", "good"] {
        assert!(send("save", mark).contains("value=\"Tidy\""));
        assert!(folder.read("out/decisions.csv").contains(",70,Tidy,"));
    }
    send("dismiss", "70");
    assert!(folder.read("out/decisions.csv").contains(",0,Tidy,"));
    drop(review);

    folder.write("class/one/work.docx", "new");
    let page = Review::start(&folder).get("question-1");
    assert!(page.contains("<i>Tidy</i>") && !page.contains("value=\"Tidy\""), "{page}");
}

/// A class of one, whose work is a question. It needs no language.
fn one_question() -> Scratch {
    let folder = Scratch::own(&["quadrant-selection"]);
    folder.write("class/one/work.docx", "");
    folder
}

#[test]
fn one_process_owns_the_folder_until_it_ends() {
    let folder = one_question();
    let review = Review::start(&folder);
    folder.xtask(MARK).refuses("another mark is using out");
    drop(review);
    folder.xtask(MARK).warns("1 question is left");
}

#[test]
fn an_old_page_changes_its_own_decision_and_no_other() {
    let folder = one_question();
    let review = Review::start(&folder);
    let [first_tab, second_tab] = ["question-1", "work-0-0"].map(|page| review.get(page));
    let save = |html: &str, mark, comment| {
        review.submit_from(html, "decide", &[("mark", mark), ("comment", comment)])
    };
    for mark in ["30", "40"] {
        assert_eq!(&save(&second_tab, mark, "Copied")[9..12], "303");
    }
    assert!(save(&second_tab, "", "No mark yet").contains("value=\"No mark yet\""));
    let both = save(&first_tab, "90", "Neat");
    assert!(&both[9..12] == "409" && both.contains("Copied") && both.contains("Neat"), "{both}");
    assert!(folder.read("out/decisions.csv").contains(",40,Copied,"));
    assert_eq!(&save(&both, "90", "Neat")[9..12], "303");

    folder.write("out/decisions.csv", folder.read("out/decisions.csv").replace(",90,", ",5,"));
    assert_eq!(&save(&both, "91", "Neat")[9..12], "409");
    assert!(folder.read("out/decisions.csv").contains(",5,Neat,"));
}

#[test]
fn a_decision_that_a_spreadsheet_saved_over_is_named_and_can_be_put_back() {
    let folder = one_question();
    let review = Review::start(&folder);
    let opened_earlier = folder.read("out/decisions.csv");
    review.submit("question-1", "decide", &[("mark", "70"), ("comment", "Tidy")]);
    folder.write("out/decisions.csv", opened_earlier);
    let page = review.get("question-1");
    assert!(page.contains("value=\"70\"") && page.contains("value=\"Tidy\""), "{page}");
    drop(review);

    folder.xtask(MARK).exits(2).warns("you gave 70 with the comment “Tidy”");
    folder.write("out/decisions.csv", folder.read("out/questions.csv"));
    folder.xtask(MARK).exits(0);
    assert_eq!(folder.marks()[1], "one,70,70");
}

#[test]
fn earlier_marks_are_kept_when_they_would_be_wiped_out() {
    let folder = one_question();
    folder.write("out/decisions.csv", "pupil,problem,mark\none,quadrant-selection,70");
    folder.xtask(MARK).exits(0);
    folder.write("class/late/work.docx", "");
    folder.xtask(MARK).lacks("kept");
    folder.write("next/two/work.docx", "");
    folder.xtask(&MARK.replace("class", "next")).prints("The earlier reports had other marks");
    assert!(folder.read("out/kept/1/marks.csv").contains("one,70,70"));
    assert!(folder.read("out/kept/1/feedback/one.txt").contains("70 of 100"));
}

#[test]
fn the_review_answers_only_its_own_pages() {
    let folder = one_question();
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
