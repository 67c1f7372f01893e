//! What every format says of a miss. All that it returns is safe to print.

use crate::terminal::{count, visible};
use judge::check::verdict::{Cause, Miss, Reason, Skip, Slip, Stream, Totals};

pub fn reason(miss: &Miss) -> String {
    match &miss.reason {
        Reason::DoesNotCompile => "does not compile".to_string(),
        Reason::Ended(ending) => ending.to_string(),
        Reason::Differs { stream: which, line } => {
            format!("{} first differs on line {line}", stream(*which))
        }
        Reason::NotAtTheEnd => "the output does not end in the expected answer alone".to_string(),
        Reason::NotRefused => "exited with 0, but should have refused the input".to_string(),
        Reason::Said(message) if message.is_empty() => "the checker rejects the output".to_string(),
        Reason::Said(message) => one_line(message),
    }
}

/// Why a note is no failure or, if it needs no excuse, what was missed.
pub fn remark(miss: &Miss) -> String {
    miss.remark.as_deref().map_or_else(|| reason(miss), one_line)
}

pub fn cause(cause: &Cause) -> String {
    match cause {
        Cause::Wording { slip, is_forgiven } => {
            let classroom = if *is_forgiven {
                "--compare classroom accepts it"
            } else {
                "so does --compare classroom"
            };
            format!(
                "The answer is right but for {}. A judge would reject it; {classroom}.",
                self::slip(*slip)
            )
        }
        Cause::PrintsNothing => "The program prints nothing for this input.".to_string(),
        Cause::SameOutput(advice) => {
            let advice = advice.as_deref().map(one_line).unwrap_or_default();
            format!("The program printed the same whatever the input. {advice}")
                .trim_end()
                .to_string()
        }
        Cause::RightThenFailed => {
            "The answer is right, but the program then ended with an error, which a judge rejects."
                .to_string()
        }
        Cause::Advice(advice) => one_line(advice),
    }
}

/// Stands for `number` rows that were not tried.
pub fn skipped(skip: &Skip, number: usize) -> String {
    let cases = count(number, "case");
    match skip {
        Skip::NotClean => {
            format!("Left out, through no fault of yours: {cases} that no judge would send.")
        }
        Skip::AfterTimeOut => format!("Not run after the time-out: {cases}."),
        Skip::Interrupted => format!("Interrupted, with {number} still to try."),
        Skip::NotReached(why) if why.is_empty() => "not reached".to_string(),
        Skip::NotReached(why) => format!("not reached: {}", one_line(why)),
    }
}

pub fn summary(Totals { passed, failed, skipped, .. }: Totals) -> String {
    match skipped {
        0 => format!("{passed} passed, {failed} failed"),
        _ => format!("{passed} passed, {failed} failed, {skipped} skipped"),
    }
}

pub fn stream(stream: Stream) -> &'static str {
    match stream {
        Stream::Stdout => "stdout",
        Stream::Stderr => "stderr",
    }
}

pub fn one_line(text: &str) -> String {
    text.lines().map(visible).collect::<Vec<_>>().join(" ")
}

fn slip(slip: Slip) -> String {
    let code = |symbol: char| format!("U+{:04X}", u32::from(symbol));
    match slip {
        Slip::LetterCase => "letter case".to_string(),
        Slip::Punctuation => "punctuation".to_string(),
        Slip::CaseAndPunctuation => "letter case and punctuation".to_string(),
        Slip::LookAlike { found, wanted: Some(wanted) } => {
            format!(
                "a look-alike character: \"{}\" ({}) in place of \"{wanted}\"",
                visible(found.to_string()),
                code(found)
            )
        }
        Slip::LookAlike { found, wanted: None } => {
            format!("an invisible character, {}", code(found))
        }
        Slip::Prompts => "the prompts or other words before it".to_string(),
    }
}
