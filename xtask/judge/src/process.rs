//! The runner, with the one request to stop that all runs share.

use std::fs::File;
use std::process::Command;

pub use runner::*;

pub fn run(
    command: Command,
    input: File,
    limits: Limits,
    sandbox: Option<&Sandbox>,
) -> anyhow::Result<Run> {
    Job { command, limits, sandbox, trace: None, cancel: &stop::CANCEL }.run(input)
}

pub mod stop {
    pub static CANCEL: std::sync::LazyLock<runner::Cancel> =
        std::sync::LazyLock::new(Default::default);

    pub fn is_final() -> bool {
        CANCEL.is_final()
    }

    pub fn is_asked() -> bool {
        CANCEL.is_asked()
    }

    pub fn go_on() -> anyhow::Result<()> {
        CANCEL.go_on()
    }
}
