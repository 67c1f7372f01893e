//! The runner, against programs that misbehave.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{Ran, Scratch, command, eventually, xtask};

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

/// Once the folder has a file `pids`, runs `script` there with xtask's id as `$0`.
fn signalled(folder: &Scratch, xtask: &mut Command, script: &str) -> Ran {
    let mut xtask =
        xtask.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| folder.path("pids").exists() || xtask.try_wait().unwrap().is_some());
    Ran::of(
        Command::new("sh")
            .args(["-c", script, &xtask.id().to_string()])
            .current_dir(folder.path("")),
    )
    .exits(0);
    xtask.wait_with_output().unwrap().into()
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
fn ctrl_c_keeps_the_known_verdicts_and_no_child_outlives_it() {
    let folder = folder(&format!("read n; [ $n = 1 ] && exec echo ok\n{FAMILY}; wait"));
    folder.write("b.in", "22\n");
    folder.write("b.out", "");
    let ran = signalled(
        &folder,
        &mut command(&line(&folder, "--jobs 1 --time-limit 60")),
        "kill -INT $0",
    );
    ran.exits(130).prints("AC  a ").prints("Interrupted").prints("1 passed, 0 failed, 1 skipped\n");
    assert_none_is_left(&folder);
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_does_not_outlive_a_judge_that_was_killed() {
    let folder =
        folder("echo $$ > \"${0%/*}/draft\"; mv \"${0%/*}/draft\" \"${0%/*}/pids\"; sleep 300");
    signalled(&folder, &mut command(&line(&folder, "--time-limit 60")), "kill -KILL $0");
    let status = format!("/proc/{}/status", folder.read("pids").trim());
    eventually(|| std::fs::read_to_string(&status).map_or(true, |it| it.contains("zombie")));
}

#[test]
fn an_interrupted_bless_says_what_it_rewrote() {
    let workspace = Scratch::workspace(&[]);
    workspace.xtask("new slow").exits(0);
    let wait = r#"if a == 2 { std::fs::write("pids", "").unwrap(); loop {} }"#;
    workspace.write(
        "crates/slow/src/lib.rs",
        format!("pub fn solve(a: i64, b: i64) -> i64 {{ {wait} a + b }}"),
    );
    workspace.write("fixtures/slow/a.in", "1 1");
    let ran = signalled(
        &workspace,
        &mut workspace.command("check --bless --jobs 1 --time-limit 60"),
        "kill -INT $0",
    );
    ran.exits(130).prints("blessed slow/a\n");
}

#[test]
fn an_interrupted_mark_writes_no_marks() {
    let folder = Scratch::with(&[
        ("class/al.rs", "fn main() { std::fs::write(\"running\", \"\"); loop {} }"),
        ("tmp/.keep", ""),
    ]);
    let mut mark = folder.real("mark @/class -o @/out --problem special-day --time-limit 60");
    let script = "until find tmp -name running | grep -q .; do sleep 0.1; kill -0 $0 || exit; done; kill -INT $0";
    folder.write("pids", "");
    signalled(&folder, mark.env("TMPDIR", folder.path("tmp")), script).exits(130);
    assert!(!folder.path("out/marks.csv").exists() && !folder.path("out/index.html").exists());
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 1);
}

#[test]
fn an_interrupted_bundle_leaves_no_folder() {
    use std::os::unix::fs::PermissionsExt;
    let workspace = Scratch::course(&["special-day"]);
    workspace.write("slow-rustc", "#!/bin/sh\ntouch \"$(dirname \"$0\")/pids\"; sleep 1; exit 1");
    fs::set_permissions(workspace.path("slow-rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(workspace.path("tmp")).unwrap();
    let mut check = workspace.command("check --bundled --rustc ./slow-rustc");
    signalled(&workspace, check.env("TMPDIR", workspace.path("tmp")), "kill -INT $0").exits(130);
    for folder in ["tmp", "built/judge/scratch"] {
        assert_eq!(fs::read_dir(workspace.path(folder)).unwrap().count(), 0, "{folder}");
    }
}

#[test]
fn a_pause_costs_the_program_no_time_and_nohup_holds() {
    let folder = folder(
        r#"cd "$(dirname "$0")"; touch pids; until [ -e go ]; do sleep 0.05; done; echo ok"#,
    );
    let xtask = command(&line(&folder, "--time-limit 2"));
    let mut nohup = Command::new("nohup");
    nohup.arg(xtask.get_program()).args(xtask.get_args());
    signalled(
        &folder,
        &mut nohup,
        "kill -HUP $0; kill -STOP $0; sleep 2.5; touch go; kill -CONT $0",
    )
    .exits(0);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow; .ci/full runs it"]
fn waiting_for_a_core_costs_the_program_no_time() {
    let folder = folder("i=0; while [ $i -lt 40000 ]; do i=$((i + 1)); done; echo ok");
    for case in 0..60 {
        folder.write(format!("{case}.in"), "");
        folder.write(format!("{case}.out"), "ok");
    }
    xtask(&line(&folder, "--jobs 61 --time-limit 1")).exits(0);
}

#[test]
fn input_is_tidied_as_a_judge_would_unless_the_rule_is_exact() {
    let folder = folder("read a; read b && [ $a$b = WL ] && echo ok");
    folder.write("a.in", "\u{feff}W\r\nL");
    xtask(&line(&folder, "")).exits(0);
    xtask(&line(&folder, "--compare exact")).exits(1);
}

#[cfg(target_os = "linux")]
#[test]
fn our_own_size_is_not_held_against_a_program() {
    xtask("check special-day --memory-limit 5").exits(0);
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
        .prints(r#"<testsuites tests="2" failures="2" errors="0" time="0."#)
        .prints(r#"<testsuite name="special-day" tests="2" failures="2" errors="0" time="0."#);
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
    assert_eq!(verdict(&format!("exec {hang}"), "--memory-limit 32 --time-limit 60"), "MLE");
    if cfg!(target_os = "linux") {
        assert_eq!(verdict(&format!("{hang}; true"), "--memory-limit 32 --time-limit 60"), "MLE");
    }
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
    assert!((64..300).contains(&mib(1)) && mib(2) < 32, "{json}");
}
