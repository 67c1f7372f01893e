//! A job object: one program, with all that it starts.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_JOB_TIME, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetProcessTimes, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_VM_READ,
};

use crate::Limits;
use crate::limits::MAX_PROCESSES;
use crate::meter::Snapshot;

/// A job limits the memory that is promised, and a verdict rests on what is touched,
/// as on Linux. So the job's own limits are only a backstop, this much further out.
const SPARE_MIB: u64 = 4096;
const TIME_FACTOR: u32 = 16;

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// Closing it ends its processes, even if we crash.
pub struct JobObject(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for one process too many.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_PROCESSES + 1],
}

impl JobObject {
    pub fn new(limits: Limits) -> io::Result<Self> {
        // SAFETY: both arguments may be null.
        let job = Self(owned(unsafe { CreateJobObjectW(null(), null()) })?);
        let mut rules = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        rules.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_JOB_MEMORY
            | JOB_OBJECT_LIMIT_JOB_TIME;
        let time = limits.time.max(Duration::from_secs(1)).saturating_mul(TIME_FACTOR);
        rules.BasicLimitInformation.PerJobUserTimeLimit =
            (time.as_nanos() / 100).try_into().unwrap_or(i64::MAX);
        let bytes = limits.memory_mib.saturating_add(SPARE_MIB).saturating_mul(1 << 20);
        rules.JobMemoryLimit = bytes.try_into().unwrap_or(usize::MAX);
        let class = JobObjectExtendedLimitInformation;
        let place = (&raw const rules).cast();
        // SAFETY: the pointer and the size are those of the structure that the class names.
        succeeded(unsafe {
            SetInformationJobObject(job.0.as_raw_handle(), class, place, size(&rules))
        })?;
        Ok(job)
    }

    /// Takes in a suspended process, and lets it start.
    pub fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open for the length of the calls.
        unsafe {
            succeeded(AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()))?;
            succeeded((NtResumeProcess(child.as_raw_handle()) >= 0).into())
        }
    }

    pub fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    pub fn snapshot(&self, leader: &Child) -> Snapshot {
        let mut members = Members { assigned: 0, listed: 0, ids: [0; MAX_PROCESSES + 1] };
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        for (class, place, size) in [
            (JobObjectBasicProcessIdList, (&raw mut members).cast(), size(&members)),
            (JobObjectBasicAccountingInformation, (&raw mut totals).cast(), size(&totals)),
        ] {
            // SAFETY: each pointer and size are those of the structure that the class names.
            unsafe {
                QueryInformationJobObject(self.0.as_raw_handle(), class, place, size, null_mut())
            };
        }
        let (mut ticks, mut memory_kib) = usage(leader.as_raw_handle());
        let ids = members.ids.iter().take(members.listed as usize);
        for id in ids.filter_map(|&id| u32::try_from(id).ok()).filter(|&id| id != leader.id()) {
            // SAFETY: any id may be asked for.
            let opened = unsafe { OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, id) };
            if let Ok(process) = owned(opened) {
                let (time, memory) = usage(process.as_raw_handle());
                (ticks, memory_kib) = (ticks + time, memory_kib + memory);
            }
        }
        // The job's totals take in the processes that have ended, but Wine keeps none.
        let total = (totals.TotalUserTime + totals.TotalKernelTime).cast_unsigned();
        Snapshot {
            processor_time: Duration::from_nanos(ticks.max(total) * 100),
            memory_kib,
            processes: members.assigned as usize,
            ..Snapshot::default()
        }
    }
}

/// A process's processor time in units of 100 ns, and its peak memory in KiB.
fn usage(process: RawHandle) -> (u64, u64) {
    let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the calls write only to these five, and merely fail on a bad handle.
    unsafe {
        GetProcessTimes(process, &raw mut start, &raw mut end, &raw mut kernel, &raw mut user);
        K32GetProcessMemoryInfo(process, &raw mut memory, size(&memory));
    }
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    (ticks(kernel) + ticks(user), memory.PeakWorkingSetSize as u64 / 1024)
}

/// Takes over a handle that was just opened, or gives the reason why none was.
fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    succeeded((!handle.is_null()).into())?;
    // SAFETY: it is open, and nothing else owns it yet.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn size<T>(_: &T) -> u32 {
    size_of::<T>().try_into().expect("these structures are small")
}
