//! What Linux's `/proc` tells of a program. Where there is none, it tells nothing.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::process;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::Memory;
use crate::conversation::Wait;
use crate::meter::Snapshot;

/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// The numbers of `read` and `readv`, and of `epoll_wait` and `epoll_pwait`.
const CALLS: Option<[&[&str]; 2]> = if cfg!(target_arch = "x86_64") {
    Some([&["0", "19"], &["232", "281"]])
} else if cfg!(any(target_arch = "aarch64", target_arch = "riscv64")) {
    Some([&["63", "65"], &["22"]])
} else {
    None
};

pub fn snapshot(leader: u32) -> Snapshot {
    let family = family(leader);
    // Of several processes each counts its share of the pages they have in common.
    let (file, key) =
        if family.len() == 1 { ("status", "VmRSS:") } else { ("smaps_rollup", "Pss:") };
    let (mut now, mut wants_a_core) = (Snapshot::default(), false);
    for &id in &family {
        // User and system time, its own and that of the children it has waited for.
        let stat = read(&format!("{id}/stat")).unwrap_or_default();
        let ticks = fields(&stat).skip(11).take(4).filter_map(|field| field.parse::<u32>().ok());
        now.processor_time += TICK * ticks.fold(0, u32::saturating_add);
        now.memory_kib += figure(&read(&format!("{id}/{file}")).unwrap_or_default(), key);
        wants_a_core = wants_a_core
            || is_runnable(&stat)
            || threads(id).into_iter().filter(|&thread| thread != id).any(|thread| {
                read(&format!("{id}/task/{thread}/stat")).is_some_and(|stat| is_runnable(&stat))
            });
    }
    let io = read(&format!("{leader}/io")).unwrap_or_default();
    Snapshot {
        wants_a_core: cfg!(target_os = "linux").then_some(wants_a_core),
        processes: family.len(),
        reads: (figure(&io, "syscr:"), figure(&io, "rchar:")),
        ..now
    }
}

/// Whether a thread is blocked on the pipe with this inode: in `read`, or as Node
/// is, in `epoll_wait` with no time-out on a set that holds the pipe.
pub fn waits_on(leader: u32, pipe: u64) -> Wait {
    let (Some([reads, polls]), Some(first)) = (CALLS, read(&format!("{leader}/syscall"))) else {
        return Wait::Unknown;
    };
    let is_waiting = |id: u32, call: &str| {
        let words: Vec<_> = call.splitn(6, ' ').collect();
        let [number, descriptor, _, _, time_out, ..] = words[..] else {
            return false;
        };
        let descriptor = u64::from_str_radix(&descriptor[2..], 16).unwrap_or(u64::MAX);
        if reads.contains(&number) {
            fs::metadata(format!("/proc/{id}/fd/{descriptor}")).is_ok_and(|file| file.ino() == pipe)
        } else {
            polls.contains(&number)
                && time_out.ends_with("ffffffff")
                && read(&format!("{id}/fdinfo/{descriptor}"))
                    .is_some_and(|set| set.contains(&format!(" ino:{pipe:x} ")))
        }
    };
    let has_a_waiting_thread = |id: u32| {
        let call = |thread| read(&format!("{id}/task/{thread}/syscall"));
        threads(id).into_iter().filter_map(call).any(|call| is_waiting(id, &call))
    };
    let is_seen = !first.starts_with("running")
        && (is_waiting(leader, &first) || family(leader).into_iter().any(has_a_waiting_thread));
    if is_seen { Wait::Seen } else { Wait::NotSeen }
}

pub fn peak_of_a_child(kib: u64) -> Memory {
    // Our own peak only grows, so it is read again only if the child's looks larger.
    static FLOOR: AtomicU64 = AtomicU64::new(0);
    if kib > FLOOR.load(Ordering::Relaxed) {
        // The kernel's counts are a little loose, so the floor has a margin.
        let own = read("self/status").map_or(0, |status| figure(&status, "VmHWM:") + 1024);
        FLOOR.fetch_max(own, Ordering::Relaxed);
    }
    if kib > FLOOR.load(Ordering::Relaxed) { Memory::Exactly(kib) } else { Memory::AtMost(kib) }
}

/// The children of all of a process's threads.
pub fn children(id: u32) -> Vec<u32> {
    threads(id).into_iter().flat_map(|thread| children_of_thread(id, thread)).collect()
}

/// The leader, the orphans of its group that we adopted, and their descendants.
fn family(leader: u32) -> Vec<u32> {
    let is_in_its_group = |id: u32| {
        let stat = read(&format!("{id}/stat")).unwrap_or_default();
        fields(&stat).nth(2).is_some_and(|group| group.parse() == Ok(leader))
    };
    let mut family = children_of_thread(process::id(), process::id());
    family.retain(|&id| id != leader && is_in_its_group(id));
    family.push(leader);
    let mut next = 0;
    while let Some(&id) = family.get(next) {
        family.extend(children(id));
        next += 1;
    }
    family
}

fn children_of_thread(id: u32, thread: u32) -> Vec<u32> {
    let list = read(&format!("{id}/task/{thread}/children")).unwrap_or_default();
    list.split_ascii_whitespace().filter_map(|child| child.parse().ok()).collect()
}

fn threads(id: u32) -> Vec<u32> {
    let entries = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

/// Running or ready to, or waiting for the disk.
fn is_runnable(stat: &str) -> bool {
    matches!(fields(stat).next(), Some("R" | "D"))
}

/// Those after the name: state, parent, group and so on.
fn fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').next().unwrap_or_default().split_ascii_whitespace()
}

fn figure(text: &str, key: &str) -> u64 {
    let word = text.split_once(key).and_then(|(_, rest)| rest.split_ascii_whitespace().next());
    word.and_then(|word| word.parse().ok()).unwrap_or(0)
}

/// The kernel gives such a file in one go, if it is short.
fn read(path: &str) -> Option<String> {
    let mut buffer = [0; 4096];
    let length = File::open(format!("/proc/{path}")).ok()?.read(&mut buffer).ok()?;
    Some(String::from_utf8_lossy(&buffer[..length]).into_owned())
}
