//! Tells the teacher how a pupil's versions of one problem differ.

use std::sync::Arc;
use std::time::Duration;

use answers::{Token, tokens};
use verdicts::{Evidence, wording};

use crate::markbook::HandedIn;
use crate::question::Way;

const LATER_WORDS: [&str; 6] = ["corrected", "final", "fix", "fixed", "new", "updated"];
const EARLIER_WORDS: [&str; 3] = ["backup", "draft", "old"];

/// Files that were unpacked or copied together have times that are closer than this.
const SAME_TIME: Duration = Duration::from_secs(60);

/// What each earns, what the weaker get wrong, and which is later.
pub fn compared(files: &[Arc<HandedIn>], ways: &[Way]) -> String {
    let mut earnings = Vec::new();
    for file in files {
        let name = file.name.display();
        earnings.push(match ways.iter().find(|way| way.file == file.name) {
            Some(way) => format!("{name} earns {}", way.judgement.per_cent()),
            None => format!("{name} cannot be judged"),
        });
    }
    let faults: String = ways.iter().skip(1).filter_map(first_fault).collect();
    format!("{}. {}{faults}", earnings.join(", and "), which_is_later(files))
}

fn first_fault(way: &Way) -> Option<String> {
    let (row, miss) = way.judgement.first_failure()?;
    let place = match miss.evidence.first() {
        Some(Evidence::Input(lines)) => format!("the input {}", lines.join(" / ")),
        _ => format!("“{}”", row.name),
    };
    Some(format!(" {} fails on {place}: {}.", way.file.display(), wording::reason(miss)))
}

fn which_is_later(files: &[Arc<HandedIn>]) -> String {
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_key(|file| file.saved);
    if let [.., earlier, later] = files[..]
        && earlier.saved.zip(later.saved).is_some_and(|(one, other)| one + SAME_TIME < other)
    {
        return format!("{} was saved later.", later.name.display());
    }
    files.sort_by_key(|file| age_in_the_name(file));
    match files[..] {
        [.., earlier, later] if age_in_the_name(earlier) < age_in_the_name(later) => {
            format!("By its name, {} is the later one.", later.name.display())
        }
        _ => "We cannot tell which is later.".into(),
    }
}

/// It is higher for a later version, as for `day v2.py`, `day (1).py` and `day FINAL.py`.
fn age_in_the_name(file: &HandedIn) -> (i8, u32) {
    let stem = files::stem(&file.name).to_lowercase();
    let words: Vec<_> = tokens::plain(&stem).iter().map(Token::text).collect();
    let has_any = |list: &[&str]| i8::from(words.iter().any(|word| list.contains(&word.as_str())));
    let mut versions = stem.match_indices(['v', '(']).filter_map(|(at, _)| {
        let rest = stem[at + 1..].trim_start_matches("ersion").trim_start();
        rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok()
    });
    (has_any(&LATER_WORDS) - has_any(&EARLIER_WORDS), versions.next_back().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::markbook::Content;

    #[test]
    fn a_name_may_show_the_later_version() {
        let file = |name: &str| Arc::new(HandedIn::new(name.as_ref(), [], Content::Unread));
        for later in
            ["day (1).py", "dayv2.py", "day version 2.py", "day v2 use this.py", "day FINAL.py"]
        {
            let told = which_is_later(&[file(later), file("day.py")]);
            assert_eq!(told, format!("By its name, {later} is the later one."));
        }
        assert!(which_is_later(&[file("task 3.py"), file("task 4.py")]).contains("cannot tell"));
    }
}
