//! What every format says of a miss. All that it returns is safe to print.

use answers::Slip;
use common::text::{self, count, visible};
use runner::Activity;

use super::Voice;
use crate::verdict::{Cause, Change, Miss, Reason, Skip, Stream, Totals, Verdict};

/// A longer answer is cut short.
const CHANGE_WIDTH: usize = 200;

pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "Right",
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::RuntimeError => "Crash",
        Verdict::TimeLimit => "Out of time",
        Verdict::OutputLimit => "Too much output",
        Verdict::MemoryLimit => "Too much memory",
        Verdict::CompileError => "Compile error",
    }
}

pub fn reason(miss: &Miss) -> String {
    match &miss.reason {
        Reason::DoesNotCompile => "does not compile".to_string(),
        Reason::Ended(ending) => ending.to_string(),
        Reason::Differs { stream: which, line } => {
            format!("{} first differs on line {line}", stream(*which))
        }
        Reason::NotRefused => "exited with 0, but should have refused the input".to_string(),
        Reason::Said(message) if message.is_empty() => "the checker rejects the output".to_string(),
        Reason::Said(message) | Reason::Read(message) => one_line(message),
    }
}

/// Why a note is no failure or, if it needs no excuse, what was missed.
pub fn remark(miss: &Miss) -> String {
    let remark = miss.remark.as_deref().map_or_else(|| reason(miss), one_line);
    miss.hint.as_deref().map_or(remark.clone(), |hint| format!("{remark} {}", one_line(hint)))
}

pub fn cause(cause: &Cause, voice: Voice) -> String {
    const AS_TEXT: &str = "as text, where \"10\" comes before \"2\". Turn them into numbers first.";
    match cause {
        Cause::Wording { slip: Slip::Spelling(word), .. } => {
            format!("The answer is right but for the spelling of \"{}\".", visible(word))
        }
        Cause::Wording { slip, is_forgiven } => {
            let remedy = match (voice, is_forgiven) {
                (Voice::Learner, _) => "wants just the answer, written exactly as in the statement",
                (Voice::Judge, true) => "would reject it; --compare classroom accepts it",
                (Voice::Judge, false) => "would reject it",
            };
            format!("The answer is right but for {}. A judge {remedy}.", self::slip(slip))
        }
        Cause::Prompts(prompt) => format!(
            "The program prints \"{}\" before it reads. A judge takes that for part of the \
             answer, so print no prompts.",
            visible(prompt)
        ),
        Cause::PrintsNothing { uncalled: None } => {
            "The program prints nothing for this input.".into()
        }
        Cause::PrintsNothing { uncalled: Some(name) } => format!(
            "The program prints nothing, and its function {} is never called. Defining a \
             function does not run it.",
            visible(name)
        ),
        Cause::PrintsWithoutEnd => {
            "The program keeps printing. Does one of its loops never end?".into()
        }
        Cause::ExtraLine { line, is_an_answer: true } => format!(
            "The program prints the right answer, and also \"{line}\". So more than one of its \
             branches runs. Look for an if that should be an else-if, or a missing break."
        ),
        Cause::ExtraLine { line, .. } => {
            format!("The program prints the whole answer, and also the line \"{line}\".")
        }
        Cause::RightOnlyIfEqual => {
            "The program is right only when two values of the input are equal.".into()
        }
        Cause::NeverRightFor(answer) => format!(
            "The program is wrong on every case whose answer is \"{}\".",
            text::in_one_line(answer)
        ),
        Cause::ComparesText => format!(
            "The program is right if 2 is written as 02, so it seems to compare numbers {AS_TEXT}"
        ),
        Cause::SortsText => format!("The numbers are sorted {AS_TEXT}"),
        Cause::Stalled { activity, place } => stall(*activity, place.as_ref()),
        Cause::Deadlock { has_replied } => {
            let seen = if *has_replied {
                "Is a line break missing from its last reply, or does it read too much?"
            } else {
                "Nothing that it printed last had arrived."
            };
            format!(
                "The program and the interactor were both waiting. {seen} Flush the output \
                 after every line."
            )
        }
        Cause::SameOutput(advice) => {
            let advice = advice.as_deref().map(one_line).unwrap_or_default();
            format!("The program printed the same whatever the input. {advice}").trim_end().into()
        }
        Cause::RightThenFailed => {
            "The answer is right, but the program then ended with an error, which a judge rejects."
                .into()
        }
        Cause::Quits => "The exit status 1 says that the program has failed. End with 0.".into(),
        Cause::Advice(advice) => one_line(advice),
    }
}

fn stall(activity: Activity, place: Option<&(String, u32)>) -> String {
    let place = place.map(|(file, line)| format!(", on line {line} of {}", visible(file)));
    let place = place.unwrap_or_default();
    match activity {
        Activity::Computing => format!(
            "The program was still looping, not waiting for input{place}. Does a loop there \
             never end, or is it too slow?"
        ),
        Activity::Rereading => format!(
            "The program was waiting for more input after the last line{place}. It must stop \
             reading once it has all that the statement gives."
        ),
        Activity::Sleeping => {
            format!("The program was not looping, but sleeping or waiting{place}.")
        }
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
        Skip::NotJudged(why) => format!("not judged: {}", one_line(why)),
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

/// Both answers from the first line in which they differ, and where the old one is now.
pub fn change(Change { old, new, kept }: &Change) -> String {
    let same = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count();
    let [old, new] = [old, new].map(|answer| {
        let lines: Vec<_> = answer.lines().skip(same).take(CHANGE_WIDTH).map(text::name).collect();
        console::truncate_str(&lines.join(" / "), CHANGE_WIDTH, "…").into_owned()
    });
    let place = if same == 0 { String::new() } else { format!(", from line {}", same + 1) };
    let kept = text::name(&kept.to_string_lossy());
    format!("  was{place}: {old}\n  now{place}: {new}\n  The old one is kept as {kept}")
}

fn stream(stream: Stream) -> &'static str {
    match stream {
        Stream::Stdout => "stdout",
        Stream::Stderr => "stderr",
    }
}

pub fn one_line(text: &str) -> String {
    text.lines().map(visible).collect::<Vec<_>>().join(" ")
}

fn slip(slip: &Slip) -> String {
    let code = |symbol: char| format!("U+{:04X}", u32::from(symbol));
    match *slip {
        Slip::Spaces => "its spaces or line breaks".to_string(),
        Slip::Spelling(_) => "its spelling".to_string(),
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
        Slip::Prompts => "the prompts or other words around it".to_string(),
    }
}
