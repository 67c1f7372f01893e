//! The runner, against programs that misbehave.

use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::support::{Ran, Scratch, command, xtask};

/// Starts three sleepers, one outside the process group where `setsid` exists.
const FAMILY: &str = r#"cd "$(dirname "$0")"
sleep 300 & echo $! >> starting
(sleep 300 & echo $! >> starting)
$(command -v setsid) sleep 300 & echo $! >> starting
echo $$ >> starting; mv starting pids"#;

/// One case, which expects `ok`, and a shell script to try on it.
fn folder(script: &str) -> Scratch {
    Scratch::with(&[("a.in", "1\n"), ("a.out", "ok\n"), ("my script", script)])
}

fn line(folder: &Scratch, options: &str) -> String {
    format!("check special-day --fixtures {0} {options} -- sh {0}/'my script'", folder.quoted())
}

fn check(script: &str, options: &str) -> Ran {
    xtask(&line(&folder(script), options))
}

fn verdict(script: &str, options: &str) -> String {
    let json = check(script, &format!("--format json {options}")).json();
    json["cases"][0]["verdict"].as_str().unwrap().to_string()
}

fn assert_none_is_left(folder: &Scratch) {
    let pids = folder.read("pids");
    assert_eq!(pids.lines().count(), 4);
    for pid in pids.lines() {
        let probe = Ran::of(Command::new("sh").args(["-c", "kill -0 $0", pid]));
        assert_ne!(probe.code, Some(0), "process {pid} is still there");
    }
}

#[test]
fn output_past_a_pipes_buffer_is_read_on_both_streams() {
    let folder = folder("yes chatter | head -n 200000 >&2; yes ok | head -n 200000");
    folder.write("a.out", "ok\n".repeat(200_000));
    xtask(&line(&folder, "")).exits(0);
}

#[test]
fn a_large_input_need_not_be_read() {
    let folder = folder("echo ok");
    folder.write("a.in", "1\n".repeat(4_000_000));
    xtask(&line(&folder, "")).exits(0);
}

#[test]
fn the_exit_status_counts_and_stderr_does_not() {
    assert_eq!(verdict("echo debugging >&2; echo ok", ""), "AC");
    assert_eq!(verdict("echo ok; exit 3", ""), "RE");
    assert_eq!(verdict("echo ok; kill -SEGV $$", ""), "RE");
    assert_eq!(verdict("echo no", ""), "WA");
}

#[test]
fn endless_printing_is_stopped_and_cut_short() {
    for script in ["yes", "yes >&2", "exec cat /dev/zero"] {
        let ran = check(script, "--time-limit 60")
            .exits(1)
            .prints("OLE special-day/a: printed more than 64 MiB");
        assert!(ran.prints("cut short").stdout.len() < 3000);
    }
}

#[test]
fn a_program_that_closes_its_pipes_and_hangs_times_out() {
    assert_eq!(verdict("echo ok; exec <&- >&- 2>&-; sleep 300", "--time-limit 0.3"), "TLE");
}

#[test]
fn no_child_outlives_a_time_out() {
    let folder = folder(&format!("{FAMILY}; wait"));
    xtask(&line(&folder, "--time-limit 2")).exits(1).prints("TLE");
    assert_none_is_left(&folder);
}

#[test]
fn a_child_left_behind_neither_delays_the_verdict_nor_survives() {
    let folder = folder(&format!("{FAMILY}; echo ok"));
    xtask(&line(&folder, "")).exits(0);
    assert_none_is_left(&folder);
}

#[test]
fn no_child_outlives_ctrl_c() {
    let folder = folder(&format!("{FAMILY}; wait"));
    let mut xtask =
        command(&line(&folder, "--time-limit 60")).stdout(Stdio::null()).spawn().unwrap();
    while !folder.path("pids").exists() && xtask.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    Ran::of(Command::new("sh").args(["-c", "kill -INT $0", &xtask.id().to_string()])).exits(0);
    assert_eq!(xtask.wait().unwrap().code(), Some(130));
    assert_none_is_left(&folder);
}

#[test]
fn control_codes_and_broken_utf_8_stay_text() {
    let folder = folder(r"printf '\033[2J\377\000]]></a>&\n'; printf '\033]0;title\007' >&2");
    folder.write("\x1b\"<b>.in", "\x08");
    folder.write("\x1b\"<b>.out", "ok");
    let text = xtask(&line(&folder, "")).prints(r"+ \u{1b}[2J\xff\0]]></a>&");
    let xml = xtask(&line(&folder, "--format junit"))
        .prints(r"+ \u{1b}[2J\xff\0]]&gt;&lt;/a&gt;&amp;")
        .prints(r#"name="\u{1b}&quot;&lt;b&gt;""#)
        .prints(r#"<testsuites tests="2" failures="2" errors="0" skipped="0">"#);
    for report in [text.stdout, xml.stdout] {
        assert!(!report.replace('\n', "").contains(char::is_control), "{report:?}");
    }
}

#[test]
fn a_command_that_does_not_exist_gets_one_message() {
    let ran =
        xtask("check special-day -- no-such-command").refuses("cannot start `no-such-command`");
    assert_eq!(ran.stderr.lines().count(), 1);
}

#[test]
fn a_command_gets_its_words_unchanged_and_only_clean_cases() {
    let folder = Scratch::with(&[
        ("a.in", ""),
        ("a.out", "$HOME *;"),
        ("lenient-b.in", ""),
        ("lenient-b.out", ""),
        ("c.in", ""),
        ("c.err", ""),
    ]);
    let check = |format| {
        xtask(&format!(
            "check special-day --fixtures {} --format {format} -- echo '$HOME *;'",
            folder.quoted()
        ))
    };
    check("text").exits(0).prints(" ms ").prints(" MiB\n1 passed, 0 failed, 2 skipped\n");
    assert_eq!(check("junit").stdout.matches("<skipped/>").count(), 2);
}

#[test]
fn memory_past_the_limit_is_mle() {
    let hoard = r#"awk 'BEGIN { s = "x"; for (i = 0; i < 26; i++) s = s s; print "ok" }'"#;
    assert_eq!(verdict(hoard, ""), "AC");
    assert_eq!(verdict(hoard, "--memory-limit 32"), "MLE");
    let hang = hoard.replace(r#"print "ok""#, "while (1) i++");
    assert_eq!(verdict(&format!("exec {hang}"), "--memory-limit 32 --time-limit 1"), "MLE");
}

#[test]
fn peak_memory_is_the_programs_own() {
    // The first case makes xtask take in 40 MB, and the second uses 64 MiB itself.
    let folder = folder(
        r#"read n; case $n in 1) head -c 40000000 /dev/zero ;; 2) awk 'BEGIN { s = "x"; for (i = 0; i < 26; i++) s = s s }' ;; esac"#,
    );
    for (file, text) in [("b.in", "2"), ("b.out", ""), ("c.in", "3"), ("c.out", "")] {
        folder.write(file, text);
    }
    let json = xtask(&line(&folder, "--jobs 1 --format json --time-limit 60")).json();
    let mib = |case: usize| json["cases"][case]["memory_kib"].as_u64().unwrap() / 1024;
    assert!((64..300).contains(&mib(1)) && mib(2) < 16, "{json}");
}
