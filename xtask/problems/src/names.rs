//! Tells which problem a file is for, by the names that pupils give their files.

use std::path::Path;

use crate::problem::Problem;

/// The problem whose name this is, give or take spelling, a number before it, and the
/// mark of a copy: `01. Special Day.py`, `SpecialDay (1).java`, `ccc15j1.py.txt`.
pub fn exactly<'a>(problems: &'a [Problem], path: &Path) -> Option<&'a Problem> {
    let name = files::name(path);
    // Each dot may be where the extensions start.
    let stems = name.rmatch_indices('.').map(|(dot, _)| &name[..dot]).take(2);
    let stems: Vec<_> = [name.as_str()].into_iter().chain(stems).collect();
    let plain = stems.iter().map(|stem| words(stem).concat());
    let bare =
        stems.iter().map(|stem| without_its_number(&words(without_copy_mark(stem))).concat());
    plain.chain(bare).filter(|letters| !letters.is_empty()).find_map(|letters| {
        let by_name = problems.iter().find(|problem| words(&problem.name).concat() == letters);
        by_name.or_else(|| {
            only(problems.iter().filter(|problem| spellings(problem).contains(&letters)))
        })
    })
}

/// The one problem whose name stands among other words, as in `ann_special_day_v2.py`.
pub fn within<'a>(problems: &'a [Problem], path: &Path) -> Option<&'a Problem> {
    let words = words(&files::name(path));
    let runs = (1..=words.len().min(8)).flat_map(|length| words.windows(length).map(<[_]>::concat));
    let runs: Vec<_> = runs.collect();
    let longest = |problem| {
        spellings(problem).into_iter().filter(|it| runs.contains(it)).max_by_key(String::len)
    };
    let found: Vec<_> =
        problems.iter().filter_map(|problem| Some((problem, longest(problem)?))).collect();
    // In `sum-two.py`, the problem `sum` is not meant.
    let is_a_part =
        |name: &String| found.iter().any(|(_, other)| other != name && other.contains(name));
    only(found.iter().filter(|(_, name)| !is_a_part(name)).map(|(problem, _)| *problem))
}

/// The problem that a path is named for: by the file's own name, or else by its folders',
/// from the inside out. A name may also be spread over both, as in `2015/J1.py`.
pub fn along<'a>(problems: &'a [Problem], path: &Path) -> Option<&'a Problem> {
    let by_one_name = |part: &Path| exactly(problems, part).or_else(|| within(problems, part));
    path.ancestors().find_map(by_one_name).or_else(|| with_its_folder(problems, path))
}

/// The problem whose name ends in the folder's name and the file's, as `ccc 2015 j1` does.
pub fn with_its_folder<'a>(problems: &'a [Problem], path: &Path) -> Option<&'a Problem> {
    let folder = words(&files::name(path.parent()?));
    let joined = [folder.clone(), words(&files::stem(path))].concat();
    let ends_so =
        |problem: &&Problem| problem.about.names.iter().any(|name| words(name).ends_with(&joined));
    if folder.is_empty() { None } else { only(problems.iter().filter(ends_so)) }
}

/// Whether the text has a word of the problem's title, or one that starts like it, as "piratas"
/// does. That is only a hint, since "teams" and "times" may mean anything.
pub fn has_a_part_of_the_title(problem: &Problem, text: &str) -> bool {
    let start = |word: &String| word.chars().take(5).collect::<String>();
    let theirs: Vec<_> = words(text).iter().map(start).collect();
    let mut ours = words(&problem.name).into_iter().filter(|word| word.chars().count() >= 4);
    ours.any(|word| theirs.contains(&start(&word)))
}

/// Whether the file has the number that the problem has on its sheet, as `task three.py` does.
pub fn has_the_number_of(problem: &Problem, path: &Path) -> bool {
    const NUMBERS: [&str; 9] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let origin = problem.about.origin.rsplit_once("challenge ");
    let Some(number) = origin.and_then(|(_, number)| number.parse::<usize>().ok()) else {
        return false;
    };
    let words = words(without_copy_mark(&files::stem(path)));
    let is_it = |word: &String| {
        word.parse() == Ok(number) || NUMBERS.get(number.wrapping_sub(1)) == Some(&&**word)
    };
    words.last().is_some_and(is_it) && words[0] != "untitled"
}

/// Without what a browser or Canvas adds to a name that was used before.
pub fn without_copy_mark(stem: &str) -> &str {
    let is_a_count = |text: &str| matches!(text.as_bytes(), [b'1'..=b'9']);
    let is_a_uuid =
        |text: &str| text.len() == 37 && text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
    let bracketed = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('));
    let counted = bracketed.or(stem.rsplit_once('-')).filter(|(_, count)| is_a_count(count));
    let unique =
        stem.split_at_checked(stem.len().saturating_sub(37)).filter(|(_, end)| is_a_uuid(end));
    unique.or(counted).map_or(stem, |(start, _)| start.trim_end())
}

fn only<'a>(mut found: impl Iterator<Item = &'a Problem>) -> Option<&'a Problem> {
    let first = found.next();
    if found.next().is_none() { first } else { None }
}

fn spellings(Problem { name, about, .. }: &Problem) -> Vec<String> {
    [name, &about.title].into_iter().chain(&about.names).map(|name| words(name).concat()).collect()
}

/// `P01`, `task 2` and `03` say only where the problem stands on a sheet.
fn without_its_number(words: &[String]) -> &[String] {
    let is_a_number = |word: &String| word.starts_with(char::is_numeric);
    let is_a_label = |word: &str| {
        word.len() == 1 || ["challenge", "ex", "exercise", "problem", "task"].contains(&word)
    };
    match words {
        [label, number, rest @ ..] if is_a_label(label) && is_a_number(number) => rest,
        [number, rest @ ..] if is_a_number(number) => rest,
        all => all,
    }
}

/// In lower case. A capital after a small letter starts a word, and so does a number.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for symbol in name.chars() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == symbol.is_numeric()
            && !(last.is_lowercase() && symbol.is_uppercase());
        match words.last_mut() {
            _ if !symbol.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(symbol.to_lowercase()),
            _ => words.push(symbol.to_lowercase().collect()),
        }
        last = symbol;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_be_spread_over_a_folder_and_a_file() {
        let mut problems = [Problem::named("special-day".into())];
        problems[0].about.names.push("ccc 2015 j1".into());
        let paths =
            ["a/2015/J1.py", "CCC 2015/j1.py", "special day/main.py", "2009/J1.py", "J1.py"];
        let found = paths.map(|path| along(&problems, Path::new(path)).is_some());
        assert_eq!(found, [true, true, true, false, false]);
    }

    #[test]
    fn a_file_finds_its_problem_and_never_guesses_between_two() {
        let mut problems =
            ["special-day", "sum", "sum-two", "sum-1"].map(|it| Problem::named(it.into()));
        problems[0].about.names.push("ccc15j1".into());
        for (name, exact, loose) in [
            ("01. Special Day.py", Some(0), Some(0)),
            ("P01_SpecialDay (1).java", Some(0), Some(0)),
            ("CCC15J1.py.txt", Some(0), Some(0)),
            ("special-day-1.py", Some(0), Some(0)),
            ("sum-1.py", Some(3), Some(3)),
            ("ann_special_day_v2.py", None, Some(0)),
            ("my-sum-two.c", None, Some(2)),
            ("summer.py", None, None),
            ("sum and special day.py", None, None),
            ("01.py", None, None),
        ] {
            let found =
                [exactly, within].map(|find| find(&problems, Path::new(name)).map(|it| &it.name));
            assert_eq!(
                found,
                [exact, loose].map(|it| it.map(|index| &problems[index].name)),
                "{name}"
            );
        }
    }
}
