//! Decides which of a pupil's files counts for which problem. It runs nothing.
//!
//! Files and problems are known by their indices.

use std::collections::{BTreeMap, BTreeSet};

use judge::Presence;
use verdicts::Reach;

/// What is known of one file.
#[derive(Clone)]
pub struct Facts {
    pub pointer: Pointer,
    pub may_be_work: bool,
    pub nature: Nature,
    /// For a program, its signs of each problem.
    pub signs: Vec<Signs>,
    /// The problems that running it has shown it to fit.
    pub fits: BTreeSet<usize>,
    /// How it did on each problem that it was checked on.
    pub results: BTreeMap<usize, Seen>,
}

/// What suggests that a program is for a problem, short of its name saying so.
#[derive(Clone, Copy, Default)]
pub struct Signs {
    /// A part of the problem's title is in the file's name.
    pub is_in_the_name: bool,
    /// Whether that, or the problem's answers, are in its source.
    pub in_the_source: Presence,
    pub has_its_number: bool,
}

#[derive(Clone, Copy)]
pub struct Seen {
    /// Its mark, or the one that it gets for a yes.
    pub mark: Option<usize>,
    /// Whether that mark needs a yes.
    pub is_in_doubt: bool,
    /// `None` if it does not compile, or we could not drive it.
    pub reach: Option<Reach>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    Program,
    /// A program that was typed into a web page or a text file.
    Pasted,
    /// Such as a picture, or a zip that cannot be opened.
    Unreadable,
}

/// Where a file's name points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Nowhere,
    /// To a problem that is not in the assignment.
    Elsewhere,
    Named(usize),
    Told(usize),
}

/// What counts for one problem.
#[derive(Debug, PartialEq, Eq)]
pub enum Place {
    NotHandedIn,
    /// These programs earn the same mark.
    Programs(Vec<usize>),
    /// These programs earn different marks. The best is first.
    Versions(Vec<usize>),
    /// No program counts, but one of these files may be the work.
    Unplaced(Vec<usize>),
}

impl Facts {
    pub fn new(pointer: Pointer, may_be_work: bool, nature: Nature) -> Self {
        let (signs, fits, results) = Default::default();
        Self { pointer, may_be_work, nature, signs, fits, results }
    }

    /// The problem that this program counts for. If it fits several, only full marks on just one
    /// of them settle it, or its signs. With a bug it may fit none, and then its signs must do.
    pub fn problem(&self) -> Option<usize> {
        if self.nature == Nature::Unreadable || !self.may_be_work {
            return None;
        } else if let Pointer::Named(problem) | Pointer::Told(problem) = self.pointer {
            return Some(problem);
        }
        let solved = only(self.fits.iter().copied().filter(|&it| self.mark(it) == Some(100)));
        let likeliest = self.likeliest().filter(|problem| match self.results.get(problem) {
            _ if !self.fits.is_empty() => self.fits.contains(problem),
            Some(seen) if seen.reach == Some(Reach::Lost) => self.signs[*problem].count() > 1,
            seen => seen.is_some(),
        });
        only(self.fits.iter().copied()).or(solved).or(likeliest)
    }

    /// The one problem that it has most signs of, unless it is named for some other.
    pub fn likeliest(&self) -> Option<usize> {
        let most = self.signs.iter().map(|signs| signs.count()).max().filter(|most| *most > 0)?;
        let best = (0..self.signs.len()).filter(|&problem| self.signs[problem].count() == most);
        only(best).filter(|_| self.pointer == Pointer::Nowhere)
    }

    pub fn mark(&self, problem: usize) -> Option<usize> {
        self.results.get(&problem)?.mark
    }

    /// What it earns there whatever the teacher answers.
    fn sure_mark(&self, problem: usize) -> usize {
        let seen = self.results.get(&problem).filter(|seen| !seen.is_in_doubt);
        seen.and_then(|seen| seen.mark).unwrap_or(0)
    }

    /// Whether it counts for no problem, or only by signs that are weak or that running has not
    /// borne out. A pupil's own number for a task, or a word in their source, may point to any.
    pub fn is_loose(&self) -> bool {
        let is_a_guess = self.pointer == Pointer::Nowhere && self.fits.is_empty();
        let is_weak =
            |problem: usize| self.signs[problem].count() < 2 || self.mark(problem).is_none();
        self.problem().is_none_or(|problem| is_a_guess && is_weak(problem))
    }

    /// Whether it may be the work for this problem, though it counts for another or for none.
    fn may_be_for(&self, problem: usize, is_the_only_work: bool) -> bool {
        let presence = self.signs.get(problem).map(|signs| signs.in_the_source);
        let Some(own) = self.problem() else {
            return match self.pointer {
                Pointer::Nowhere => true,
                Pointer::Elsewhere => is_the_only_work || presence == Some(Presence::Present),
                Pointer::Named(own) | Pointer::Told(own) => own == problem,
            };
        };
        let goes_on_asking =
            self.results.get(&own).is_some_and(|it| it.reach == Some(Reach::Beyond));
        presence == Some(Presence::Present)
            || (goes_on_asking && presence == Some(Presence::Unknown))
            || self.sure_mark(problem) > self.sure_mark(own)
    }
}

impl Signs {
    fn count(self) -> usize {
        [self.is_in_the_name, self.in_the_source == Presence::Present, self.has_its_number]
            .map(usize::from)
            .iter()
            .sum()
    }
}

/// A program that gets through the input of just one problem that has no file yet is for that one.
pub fn place_by_elimination(files: &mut [Facts]) {
    let taken: BTreeSet<_> = files.iter().filter_map(Facts::problem).collect();
    let mut has_placed_any = false;
    for file in
        files.iter_mut().filter(|it| it.pointer == Pointer::Nowhere && it.problem().is_none())
    {
        let through = file.results.iter().filter(|(problem, seen)| {
            !taken.contains(*problem) && matches!(seen.reach, Some(Reach::Through | Reach::Beyond))
        });
        let problem = only(through.map(|(problem, _)| *problem));
        if let Some(problem) =
            problem.filter(|it| file.likeliest().is_none_or(|likeliest| likeliest == *it))
        {
            file.pointer = Pointer::Named(problem);
            has_placed_any = true;
        }
    }
    if has_placed_any {
        place_by_elimination(files);
    }
}

fn only(mut problems: impl Iterator<Item = usize>) -> Option<usize> {
    problems.next().filter(|_| problems.next().is_none())
}

pub fn place(files: &[Facts], problem: usize) -> Place {
    let those = |holds: &dyn Fn(&Facts) -> bool| -> Vec<usize> {
        (0..files.len()).filter(|&file| holds(&files[file])).collect()
    };
    let mut programs = those(&|file| file.problem() == Some(problem));
    prefer(&mut programs, |file| files[file].pointer == Pointer::Told(problem));
    // Pasted text that does not run is most likely a remark about the file beside it.
    prefer(&mut programs, |file| {
        files[file].nature != Nature::Pasted || files[file].mark(problem).is_some()
    });
    programs.sort_by_key(|&file| std::cmp::Reverse(files[file].mark(problem)));

    if let Some(&best) = programs.first() {
        let do_agree =
            programs.iter().all(|&it| files[it].mark(problem) == files[best].mark(problem));
        return if do_agree { Place::Programs(programs) } else { Place::Versions(programs) };
    }
    let is_the_only_work = those(&|file| file.may_be_work).len() == 1;
    let unplaced = those(&|file| file.may_be_work && file.may_be_for(problem, is_the_only_work));
    if unplaced.is_empty() { Place::NotHandedIn } else { Place::Unplaced(unplaced) }
}

/// Keeps only the files that are preferred, if there are any.
fn prefer(files: &mut Vec<usize>, is_preferred: impl Fn(usize) -> bool) {
    if files.iter().any(|&file| is_preferred(file)) {
        files.retain(|&file| is_preferred(file));
    }
}

#[cfg(test)]
mod tests {
    use super::Place::{NotHandedIn, Programs, Unplaced, Versions};
    use super::Pointer::{Elsewhere, Named, Nowhere, Told};
    use super::*;

    /// A program that gets through each problem of `marks`, and fits those with 70 or more.
    fn program(pointer: Pointer, marks: &[(usize, usize)]) -> Facts {
        let seen =
            |mark| Seen { mark: Some(mark), is_in_doubt: false, reach: Some(Reach::Through) };
        Facts {
            signs: vec![Signs::default(); 2],
            fits: marks
                .iter()
                .filter(|(_, mark)| *mark >= 70)
                .map(|(problem, _)| *problem)
                .collect(),
            results: marks.iter().map(|&(problem, mark)| (problem, seen(mark))).collect(),
            ..Facts::new(pointer, true, Nature::Program)
        }
    }

    fn showing(problem: usize, mut facts: Facts) -> Facts {
        facts.signs[problem].in_the_source = Presence::Present;
        facts
    }

    #[test]
    fn a_file_is_tried_elsewhere_unless_its_signs_agree_and_it_runs_there() {
        let mut file = showing(0, program(Nowhere, &[(0, 20)]));
        assert!(file.is_loose());
        file.signs[0].has_its_number = true;
        assert!(!file.is_loose());
        file.results.get_mut(&0).unwrap().mark = None;
        assert!(file.is_loose());
    }

    #[test]
    fn a_file_counts_only_where_its_name_or_its_runs_leave_no_doubt() {
        let picture = |pointer| Facts::new(pointer, true, Nature::Unreadable);
        let mut whole_sheet = program(Nowhere, &[(0, 100)]);
        whole_sheet.results.get_mut(&0).unwrap().reach = Some(Reach::Beyond);
        let mut doubtful = program(Nowhere, &[(0, 100), (1, 40)]);
        doubtful.results.get_mut(&0).unwrap().is_in_doubt = true;
        let buggy = || program(Nowhere, &[(0, 40), (1, 30)]);
        let first = || program(Named(0), &[(0, 60)]);
        for (mut files, places) in [
            (vec![program(Nowhere, &[(1, 80)])], [NotHandedIn, Programs(vec![0])]),
            (vec![program(Nowhere, &[(0, 70), (1, 100)])], [NotHandedIn, Programs(vec![0])]),
            (vec![program(Nowhere, &[(0, 100), (1, 100)])], [Unplaced(vec![0]), Unplaced(vec![0])]),
            (vec![first(), program(Nowhere, &[(0, 100)])], [Versions(vec![1, 0]), NotHandedIn]),
            (vec![first(), first()], [Programs(vec![0, 1]), NotHandedIn]),
            (vec![first(), program(Told(0), &[(0, 5)])], [Programs(vec![1]), NotHandedIn]),
            (vec![first(), program(Nowhere, &[])], [Programs(vec![0]), Unplaced(vec![1])]),
            (vec![first(), program(Elsewhere, &[])], [Programs(vec![0]), NotHandedIn]),
            (vec![program(Elsewhere, &[])], [Unplaced(vec![0]), Unplaced(vec![0])]),
            (vec![first(), picture(Named(0))], [Programs(vec![0]), NotHandedIn]),
            (vec![picture(Named(1))], [NotHandedIn, Unplaced(vec![0])]),
            (vec![whole_sheet], [Programs(vec![0]), Unplaced(vec![0])]),
            (vec![doubtful], [Programs(vec![0]), Unplaced(vec![0])]),
            (vec![showing(1, first())], [Programs(vec![0]), Unplaced(vec![0])]),
            (vec![program(Nowhere, &[(1, 30)])], [NotHandedIn, Programs(vec![0])]),
            (vec![buggy()], [Unplaced(vec![0]), Unplaced(vec![0])]),
            (vec![showing(0, buggy())], [Programs(vec![0]), NotHandedIn]),
            (vec![showing(1, buggy())], [Unplaced(vec![0]), Programs(vec![0])]),
            (vec![first(), buggy()], [Programs(vec![0]), Programs(vec![1])]),
        ] {
            place_by_elimination(&mut files);
            assert_eq!([place(&files, 0), place(&files, 1)], places);
        }
    }
}
