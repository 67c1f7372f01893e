//! Finds what a pupil has handed in, and what each file's name says that it is for.

use std::path::Path;

use anyhow::Result;
use problems::{Problem, names};
use programs::{Attempt, Caveat, Listing, listing};

use crate::download::Pupil;
use crate::markbook::{Content, HandedIn};
use crate::marking::Marking;

/// The extensions of files that lie beside a program, and are never the work itself.
const CLUTTER: [&str; 24] = [
    "class", "cmake", "config", "csproj", "db", "dll", "exe", "filters", "gradle", "h", "hpp",
    "iml", "in", "ini", "json", "lock", "md", "o", "out", "pdb", "sln", "toml", "vcxproj", "xml",
];

/// A program with its helpers, or any other file.
pub struct Candidate<'a> {
    pub file: HandedIn,
    pub claim: Claim<'a>,
}

/// What a file's name says.
#[derive(Clone, Copy)]
pub enum Claim<'a> {
    Nothing,
    Named(&'a Problem),
    /// The teacher has said so with `--as`.
    Told(&'a Problem),
}

impl<'a> Claim<'a> {
    pub fn problem(self) -> Option<&'a Problem> {
        match self {
            Self::Nothing => None,
            Self::Named(problem) | Self::Told(problem) => Some(problem),
        }
    }
}

/// Every file of the pupil's is in one candidate. Files come before pasted text.
pub fn find<'a>(marking: &Marking<'a>, pupil: &Pupil) -> Result<Vec<Candidate<'a>>> {
    let desk = marking.desk;
    let scratch = marking.sandboxes.private_folder()?;
    let mut listing = Listing::new(&desk.languages, Some(scratch.path()));
    for file in &pupil.files {
        let name = Path::new(file.problem.as_deref().unwrap_or_default()).join(&file.name);
        match &file.place {
            Some(place) if listing::is_own(&file.name.to_string_lossy()) => {
                listing.add(place, &name);
            }
            Some(place) => listing.set_aside(place, &name),
            None => listing.refuse_a_link(&name),
        }
    }
    let mut programs = listing.programs();
    programs.sort_by_key(|program| program.caveat == Some(Caveat::Pasted));

    let mut candidates: Vec<Candidate> = Vec::new();
    for program in &programs {
        let claim = claim_of_a_program(marking, program);
        let originals = program.files.iter().filter_map(|file| listing.original(&file.shown));
        let mut file = HandedIn::new(program.name(), originals, Content::Program(program.clone()));
        let own = pupil.files.iter().find(|own| own.name.ends_with(program.name()));
        file.saved = own.and_then(|own| own.place.as_ref()?.metadata().ok()?.modified().ok());
        let is_a_copy = |other: &Candidate| {
            other.file.source() == file.source()
                && other.claim.problem().map(|it| &it.name) == claim.problem().map(|it| &it.name)
        };
        if desk.catalog.problems.iter().any(|problem| desk.is_untouched(program, problem)) {
            file.set_aside("it is a starter that was never changed", false);
        } else if candidates.iter().any(is_a_copy) {
            file.set_aside("it is a copy of another file", false);
        }
        candidates.push(Candidate { file, claim });
    }

    let is_in_a_program =
        |name: &Path| programs.iter().flat_map(|it| &it.files).any(|file| file.shown == name);
    let is_refused = |name: &Path| listing.refused.iter().any(|(refused, _)| refused == name);
    let rest = listing.names().filter(|name| !is_in_a_program(name) && !is_refused(name));
    let rest = rest.map(|name| (name, why_it_is_no_program(marking, name, programs.is_empty())));
    let refused = listing.refused.iter().map(|(name, why)| (name.as_path(), (why.as_str(), true)));
    for (name, (why, may_be_work)) in rest.chain(refused) {
        let bytes = listing.original(name);
        let content =
            bytes.as_ref().map_or(Ok(Content::Unread), |it| marking.store.take(name, it))?;
        let mut file = HandedIn::new(name, bytes, content);
        file.set_aside(why, may_be_work);
        candidates.push(Candidate { file, claim: claim_of(marking, name) });
    }
    Ok(candidates)
}

/// By its first file or, if that says nothing, by its helpers if they agree.
fn claim_of_a_program<'a>(marking: &Marking<'a>, program: &Attempt) -> Claim<'a> {
    let own = claim_of(marking, program.name());
    let helpers = program.files[1..].iter();
    let mut by_helpers = helpers.filter_map(|file| claim_of(marking, &file.shown).problem());
    match (own, by_helpers.next()) {
        (Claim::Nothing, Some(first)) if by_helpers.all(|other| other.name == first.name) => {
            Claim::Named(first)
        }
        _ => own,
    }
}

/// A pupil's own name for a file wins over `--as main=…`, which may be meant for another
/// pupil. It does not win over a text that holds that very name.
fn claim_of<'a>(marking: &Marking<'a>, name: &Path) -> Claim<'a> {
    let problems = &marking.desk.catalog.problems;
    let text = name.to_string_lossy().replace('\\', "/").to_lowercase();
    let aliases = marking.aliases.iter().filter(|(part, _)| text.contains(&part.to_lowercase()));
    match (names::along(problems, name), aliases.max_by_key(|(part, _)| part.len())) {
        (Some(own), Some((part, told)))
            if own.name != told.name && names::along(problems, Path::new(part)).is_none() =>
        {
            Claim::Named(own)
        }
        (_, Some(&(_, told))) => Claim::Told(told),
        (Some(own), None) => Claim::Named(own),
        (None, None) => Claim::Nothing,
    }
}

/// The reason, and whether the file may be work all the same.
fn why_it_is_no_program(
    marking: &Marking,
    name: &Path,
    is_all_there_is: bool,
) -> (&'static str, bool) {
    if marking.desk.languages.of(name).is_some() {
        ("it is blank, a test, or used by no program", false)
    } else if CLUTTER.contains(&files::extension(name).as_str()) || name.ends_with("CMakeLists.txt")
    {
        ("it is no source file", is_all_there_is && !name.starts_with("mine"))
    } else if name.ends_with("link.html") {
        ("it is a link to somewhere else", true)
    } else {
        ("it is no source file in a language that we know", true)
    }
}
