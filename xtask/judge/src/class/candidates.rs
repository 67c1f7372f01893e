//! Finds which of a pupil's files is for which problem. It never guesses: what it
//! cannot place is named.

use std::path::Path;
use std::slice;

use anyhow::Result;

use super::download::Pupil;
use super::{Marking, Stray};
use crate::attempt::listing::{Listing, without_copy_mark};
use crate::attempt::{Attempt, Doubt};
use crate::problem::{Problem, names};
use crate::{archive, files};

/// The extensions of files that lie beside a program, and are never the work itself.
const CLUTTER: [&str; 24] = [
    "class", "cmake", "config", "csproj", "db", "dll", "exe", "filters", "gradle", "h", "hpp",
    "iml", "in", "ini", "json", "lock", "md", "o", "out", "pdb", "sln", "toml", "vcxproj", "xml",
];

pub enum Found {
    Attempt(Attempt),
    /// There is work, but we cannot tell which it is or cannot read it.
    Puzzle(String),
}

/// Work, and the problem that it is for.
pub type Placed<'a> = (&'a Problem, Found);

/// The problem that a name points to.
type Place<'a> = (&'a Problem, Fit);

/// All of one pupil's files.
struct HandedIn {
    programs: Vec<Attempt>,
    /// The starters that were never changed.
    strays: Vec<Stray>,
    /// What is part of no program.
    unread: Vec<Stray>,
}

/// How surely a name points to a problem, from the least sure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// Nothing in its name says, but there is only one problem that it can be for.
    Assumed,
    Within,
    Exact,
    /// By `--as`.
    Told,
}

impl<'a> Marking<'a> {
    /// The pupil's work for each problem, and all the other files.
    pub(super) fn find_work(&self, pupil: &Pupil) -> Result<(Vec<Placed<'a>>, Vec<Stray>)> {
        let HandedIn { programs, mut strays, mut unread } = self.read(pupil)?;
        let placed: Vec<_> = programs.iter().map(|it| (it, self.place_program(it))).collect();
        let problems = self.problem.map_or(&self.judge.catalog.problems[..], slice::from_ref);
        let mut found = Vec::new();
        let mut used = Vec::new();
        for problem in problems {
            let (fit, chosen) = likeliest(problem, &placed);
            used.extend(chosen.iter().map(|it| it.name()));
            let rival = unread.iter().position(|it| self.may_be_the_work(it, problem, fit));
            let work = match (rival.map(|at| unread.remove(at)), &chosen[..]) {
                (Some(Stray { name, why, .. }), _) => {
                    Found::Puzzle(format!("{}: {why}", name.display()))
                }
                (None, []) => continue,
                (None, [attempt]) => Found::Attempt((*attempt).clone()),
                (None, _) => Found::Puzzle(
                    Attempt::rivalry(chosen.iter().copied()) + &self.remedy(chosen[0].name()),
                ),
            };
            found.push((problem, work));
        }

        let is_done = |problem: &Problem| found.iter().any(|(own, _)| own.name == problem.name);
        for (attempt, place) in placed.iter().filter(|(it, _)| !used.contains(&it.name())) {
            let name = attempt.name();
            strays.push(match place {
                Some((problem, _)) if is_done(problem) => {
                    stray(name, &format!("another file was taken for {}", problem.name), false)
                }
                Some((problem, _)) => {
                    let why = format!("it is named for another problem, {}", problem.name);
                    stray(name, &why, programs.len() == 1)
                }
                None => {
                    let why = format!("it matches no problem by its name{}", self.remedy(name));
                    stray(name, &why, true)
                }
            });
        }
        // What is named for work that was found is not the work that is missing.
        for stray in &mut unread {
            stray.may_be_work &= !self.place(&stray.name).is_some_and(|(it, _)| is_done(it));
        }
        Ok((found, [strays, unread].concat()))
    }

    fn read(&self, pupil: &Pupil) -> Result<HandedIn> {
        let scratch = self.sandboxes.private_folder()?;
        let mut listing = Listing::new(&self.judge.languages, Some(scratch.path()));
        for file in &pupil.files {
            let name = Path::new(file.problem.as_deref().unwrap_or_default()).join(&file.name);
            match &file.place {
                Some(place) => listing.add(place, &name),
                None => listing.refuse_a_link(&name),
            }
        }
        let all = listing.programs();
        let is_in_a_program =
            |name: &Path| all.iter().flat_map(|it| &it.files).any(|file| file.shown == name);
        let is_refused = |name: &Path| listing.refused.iter().any(|(refused, _)| refused == name);
        let rest = listing.names().filter(|name| !is_in_a_program(name) && !is_refused(name));
        let mut unread: Vec<_> = rest.map(|name| self.unread(name, all.is_empty())).collect();
        unread.extend(listing.refused.iter().map(|(name, why)| stray(name, why, true)));

        let problems = &self.judge.catalog.problems;
        let (starters, programs): (Vec<_>, Vec<_>) = all
            .into_iter()
            .partition(|it| problems.iter().any(|problem| self.judge.is_untouched(it, problem)));
        let untouched =
            |it: &Attempt| stray(it.name(), "it is a starter that was never changed", false);
        Ok(HandedIn { programs, strays: starters.iter().map(untouched).collect(), unread })
    }

    /// A file that is named for the problem, and that we cannot read, may be the real
    /// work. `best` is how surely the programs that we can read point to it.
    fn may_be_the_work(&self, file: &Stray, problem: &Problem, best: Option<Fit>) -> bool {
        let fit = fit_for(problem, self.place(&file.name)).filter(|_| file.may_be_work);
        let is_code = archive::is_zip(&file.name) || self.judge.languages.of(&file.name).is_some();
        match (fit, best) {
            (Some(_), None) => true,
            (Some(fit), Some(Fit::Assumed)) => is_code && fit > Fit::Assumed,
            _ => false,
        }
    }

    /// By its first file or, if that says nothing, by the one helper that does.
    fn place_program(&self, attempt: &Attempt) -> Option<Place<'a>> {
        let is_named = |place: &Place| place.1 > Fit::Assumed;
        let mut by_helpers =
            attempt.files[1..].iter().filter_map(|file| self.place(&file.shown).filter(is_named));
        let by_a_helper = by_helpers
            .next()
            .filter(|(first, _)| by_helpers.all(|(other, _)| other.name == first.name));
        let own = self.place(attempt.name());
        own.filter(is_named).or(by_a_helper.map(|(problem, _)| (problem, Fit::Within))).or(own)
    }

    /// By the file's own name or else by its folders', from the inside out.
    fn place(&self, name: &Path) -> Option<Place<'a>> {
        let problems = &self.judge.catalog.problems;
        let text = name.to_string_lossy().replace('\\', "/").to_lowercase();
        let told = self
            .aliases
            .iter()
            .filter(|(part, _)| text.contains(&part.to_lowercase()))
            .max_by_key(|(part, _)| part.len());
        let named = |(depth, part): (usize, &Path)| {
            let exact = names::exactly(problems, part)
                .map(|it| (it, if depth == 0 { Fit::Exact } else { Fit::Within }));
            exact.or_else(|| names::within(problems, part).map(|it| (it, Fit::Within)))
        };
        told.map(|&(_, problem)| (problem, Fit::Told))
            .or_else(|| name.ancestors().enumerate().find_map(named))
            .or_else(|| names::with_its_folder(problems, name).map(|it| (it, Fit::Within)))
            .or(self.problem.map(|problem| (problem, Fit::Assumed)))
    }

    /// Why a file that is part of no program was not judged.
    fn unread(&self, name: &Path, is_all_there_is: bool) -> Stray {
        let extension = files::extension(name);
        if self.judge.languages.of(name).is_some() {
            stray(name, "it is blank, a test, or used by no program", false)
        } else if CLUTTER.contains(&extension.as_str()) || files::name(name) == "CMakeLists.txt" {
            stray(name, "it is no source file", is_all_there_is && !name.starts_with("mine"))
        } else if name.ends_with("link.html") {
            stray(name, "it is a link to somewhere else", true)
        } else {
            stray(name, "it is no source file in a language that we know", true)
        }
    }

    fn remedy(&self, name: &Path) -> String {
        let problem = self.problem.map_or("PROBLEM", |problem| &problem.name);
        let text = name.with_extension("").to_string_lossy().replace('\\', "/");
        format!("; to settle it, add --as {}", runner::shell::quote(&text)) + "=" + problem
    }
}

/// The programs that point most surely to the problem, and how surely. A file comes
/// before pasted text.
fn likeliest<'a>(
    problem: &Problem,
    placed: &[(&'a Attempt, Option<Place>)],
) -> (Option<Fit>, Vec<&'a Attempt>) {
    let rank = |&(attempt, place): &(&Attempt, Option<Place>)| {
        Some((attempt.doubt != Some(Doubt::Pasted), fit_for(problem, place)?))
    };
    let best = placed.iter().filter_map(rank).max();
    let chosen = placed.iter().filter(|it| best.is_some() && rank(it) == best);
    let mut chosen: Vec<_> = chosen.map(|(attempt, _)| *attempt).collect();
    chosen.dedup_by(|one, other| is_a_copy(one, other));
    (best.map(|(_, fit)| fit), chosen)
}

fn fit_for(problem: &Problem, place: Option<Place>) -> Option<Fit> {
    place.filter(|(own, _)| own.name == problem.name).map(|(_, fit)| fit)
}

fn stray(name: &Path, why: &str, may_be_work: bool) -> Stray {
    Stray { name: name.into(), why: why.into(), may_be_work }
}

/// The same program under the same name, as in a folder and in its zip, or as `x (1).py`.
fn is_a_copy(one: &Attempt, other: &Attempt) -> bool {
    let stem =
        |attempt: &Attempt| without_copy_mark(&files::stem(&attempt.files[0].path)).to_string();
    stem(one) == stem(other) && one.text() == other.text()
}
