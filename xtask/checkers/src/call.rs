//! One call from the judge: `checker INPUT ANSWER FEEDBACK_DIR/ < OUTPUT`.

use std::io::{self, Read};
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

pub const ACCEPT: u8 = 42;
pub const REJECT: u8 = 43;

pub struct Call {
    pub input: String,
    pub output: String,
    feedback: PathBuf,
}

/// For a problem's `note-checker`. Given the input and an output that is not the
/// expected one, `reason` says why that is only a note, if it is.
pub fn excuse(reason: fn(&str, &str) -> Option<&'static str>) -> ExitCode {
    let call = Call::receive();
    let Some(reason) = reason(&call.input, &call.output) else {
        return REJECT.into();
    };
    call.write("teammessage.txt", reason);
    ACCEPT.into()
}

impl Call {
    #[allow(clippy::disallowed_methods)] // This is the support crate that reads.
    pub fn receive() -> Self {
        let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
        let [input, _answer, feedback] = &paths[..] else {
            panic!("usage: checker INPUT ANSWER FEEDBACK_DIR/ < OUTPUT");
        };
        let mut output = Vec::new();
        io::stdin().read_to_end(&mut output).expect("cannot read the output");
        let input = fs::read(input).expect("cannot read the input");
        let [input, output] = [input, output].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self { input, output, feedback: feedback.clone() }
    }

    /// A file in the feedback folder, or nothing if it is not there.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.feedback.join(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.feedback.join(name), text).expect("cannot write to the feedback folder");
    }
}
