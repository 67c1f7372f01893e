//! Decides which of a pupil's files counts for which problem. It runs nothing.
//!
//! Files and problems are known by their indices.

use std::collections::BTreeMap;

/// What is known of one file.
#[derive(Clone)]
pub struct Facts {
    pub pointer: Pointer,
    pub may_be_work: bool,
    pub nature: Nature,
    /// The problems that running it has shown it to fit.
    pub fits: Vec<usize>,
    /// Its mark, or the one that we propose, on each problem that it was checked on.
    pub marks: BTreeMap<usize, Option<usize>>,
    /// Whether it may hold several exercises.
    pub may_hold_more: bool,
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
        let (fits, marks) = Default::default();
        Self { pointer, may_be_work, nature, fits, marks, may_hold_more: false }
    }

    /// The problem that this program counts for. If it fits several, only full marks on
    /// just one of them settle it.
    pub fn problem(&self) -> Option<usize> {
        if self.nature == Nature::Unreadable || !self.may_be_work {
            return None;
        }
        let solved: Vec<_> = self.fits.iter().filter(|it| self.mark(**it) == Some(100)).collect();
        match (self.pointer, &self.fits[..], &solved[..]) {
            (Pointer::Named(problem) | Pointer::Told(problem), ..)
            | (_, &[problem], _)
            | (_, _, &[&problem]) => Some(problem),
            _ => None,
        }
    }

    fn mark(&self, problem: usize) -> Option<usize> {
        self.marks.get(&problem).copied().flatten()
    }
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
    let unplaced = those(&|file| {
        let may_be_for_it = match file.pointer {
            _ if file.may_hold_more => true,
            Pointer::Nowhere => file.problem().is_none(),
            Pointer::Elsewhere => file.problem().is_none() && is_the_only_work,
            Pointer::Named(own) | Pointer::Told(own) => own == problem,
        };
        file.may_be_work && may_be_for_it
    });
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

    /// A program that fits each problem of `marks`.
    fn program(pointer: Pointer, marks: &[(usize, usize)]) -> Facts {
        Facts {
            fits: marks.iter().map(|(problem, _)| *problem).collect(),
            marks: marks.iter().map(|&(problem, mark)| (problem, Some(mark))).collect(),
            ..Facts::new(pointer, true, Nature::Program)
        }
    }

    #[test]
    fn a_file_counts_only_where_its_name_or_its_runs_leave_no_doubt() {
        let picture = |pointer| Facts::new(pointer, true, Nature::Unreadable);
        let whole_sheet = Facts { may_hold_more: true, ..program(Nowhere, &[(0, 100)]) };
        let first = || program(Named(0), &[(0, 60)]);
        for (files, places) in [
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
        ] {
            assert_eq!([place(&files, 0), place(&files, 1)], places);
        }
    }
}
