//! `import`, with a client of the test's own on the loopback address.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::Scratch;

struct Listener {
    process: Child,
    address: String,
}

impl Listener {
    fn start(workspace: &Scratch) -> Self {
        let mut process = workspace
            .command("import --port 0")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.split(' ').nth(2).unwrap().trim_end_matches('.').to_string();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { process, address }
    }

    /// The status of the answer.
    fn send(&self, headers: &str, body: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        // In one piece, since a server that refuses early resets a connection with more to come.
        stream.write_all(format!("POST / HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer[9..12].parse().unwrap()
    }

    fn post(&self, origin: &str, problem: &Value) -> u16 {
        let body = problem.to_string();
        self.send(&format!("Host: localhost\r\nOrigin: {origin}\r\nContent-Type: application/json\r\nContent-Length: {}", body.len()), &body)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

fn problem(name: &str, url: &str) -> Value {
    json!({ "name": name, "group": "G", "url": url, "timeLimit": 1500, "memoryLimit": 256, "tests": [{ "input": "1\n", "output": "1\n" }],
        "input": { "type": "file", "fileName": "a.in" }, "output": { "type": "file", "fileName": "a.out" } })
}

#[test]
fn a_posted_problem_can_be_judged_and_overwrites_nothing() {
    let workspace = Scratch::own(&[]);
    let listener = Listener::start(&workspace);
    let mut interactive = problem("CON", "");
    interactive["interactive"] = true.into();
    let mut outside = problem("..", "");
    outside["input"]["fileName"] = "../x".into();
    let first = problem("../A. \"Sum\"", "https://example.org/1");
    assert_eq!(listener.post("moz-extension://1", &first), 200);
    workspace.write("mine/problems/a-sum/README.md", "kept");
    for posted in [first, problem("A. Sum", "https://example.org/2"), interactive, outside] {
        assert_eq!(listener.post("chrome-extension://a", &posted), 200);
    }
    assert_eq!(workspace.read("mine/problems/a-sum/README.md"), "kept");
    assert_eq!(
        workspace.xtask("list").exits(0).prints("https://example.org/2").stdout.lines().count(),
        5
    );

    workspace.write("files.rs", "fn main() { std::fs::copy(\"a.in\", \"a.out\").unwrap(); }");
    workspace.write("prints.rs", "fn main() { println!(\"1\") }");
    workspace.xtask("check a-sum-2 files.rs").exits(0);
    workspace.xtask("check a-sum prints.rs").exits(1);
    workspace.xtask("check con_ files.rs").refuses("has no interactor");
    workspace.xtask("check problem files.rs").refuses("input-file");
    assert!(workspace.read("mine/problems/a-sum/problem.toml").contains("time-limit = 1.5"));
}

#[test]
fn a_web_page_and_a_large_or_broken_post_are_refused() {
    let workspace = Scratch::own(&[]);
    let listener = Listener::start(&workspace);
    for origin in ["https://example.org", "null", "http://localhost:8000", "https://my-extension"] {
        assert_eq!(listener.post(origin, &problem("a", "")), 403);
    }
    for (headers, status) in [
        ("Host: example.org\r\nContent-Type: application/json\r\nContent-Length: 2", 403),
        ("Content-Type: text/plain\r\nContent-Length: 2", 415),
        ("Content-Type: application/json\r\nContent-Length: 99999999999", 413),
        ("Content-Type: application/json", 411),
        ("Content-Type: application/json\r\nContent-Length: 2", 400),
    ] {
        let host = if headers.starts_with("Host") { "" } else { "Host: localhost\r\n" };
        assert_eq!(listener.send(&format!("{host}{headers}"), "{}"), status, "{headers}");
    }
    assert!(!workspace.path("mine").exists());
}
