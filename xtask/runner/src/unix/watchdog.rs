//! Ends the running programs if the judge is killed, and so cannot end them itself.
//!
//! A shell is told the process groups whenever they change. Its input ends when the judge
//! does, however that happens, and it then kills the groups that it was told last.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::Mutex;

const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

static WATCHDOG: Mutex<Option<Watchdog>> = Mutex::new(None);

struct Watchdog {
    input: ChildStdin,
    groups: Vec<u32>,
}

/// It has a process group of its own, so that no signal for the judge's group reaches it.
pub fn start() -> io::Result<()> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).env_clear().current_dir("/").process_group(0);
    let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    *WATCHDOG.lock().expect("no holder panics") =
        shell.stdin.map(|input| Watchdog { input, groups: Vec::new() });
    Ok(())
}

pub fn watch(group: u32) {
    change(|groups| groups.push(group));
}

/// Call this before the group's leader is reaped, since its id may then go to another.
pub fn forget(group: u32) {
    change(|groups| groups.retain(|own| *own != group));
}

fn change(edit: impl FnOnce(&mut Vec<u32>)) {
    if let Some(Watchdog { input, groups }) = &mut *WATCHDOG.lock().expect("no holder panics") {
        edit(groups);
        let mut line = String::new();
        for group in groups {
            let _ = write!(line, "-{group} ");
        }
        let _ = input.write_all((line + "\n").as_bytes());
    }
}
