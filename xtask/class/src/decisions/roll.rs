//! Finds the pupil whom a row of `decisions.csv` is about. All that the row says must agree.

use std::collections::HashMap;

use crate::markbook::Markbook;
use crate::{csv, names};

/// A spreadsheet keeps so many digits of a number.
const KEPT_DIGITS: usize = 15;

pub struct Roll<'a> {
    markbook: &'a Markbook,
    by_name: names::Index,
    by_id: HashMap<&'a str, Vec<usize>>,
    /// By the index of a problem and a fingerprint, for work that was handed in.
    by_work: HashMap<(usize, String), Vec<usize>>,
}

impl<'a> Roll<'a> {
    pub fn of(markbook: &'a Markbook) -> Self {
        let mut by_name = names::Index::default();
        let (mut by_id, mut by_work) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, entry) in markbook.entries.iter().enumerate() {
            let (name, id) = (&entry.pupil.name, entry.pupil.id().unwrap_or_default());
            by_name.add(name, index);
            by_name.add(as_a_spreadsheet_keeps(without_the_id(name, id)), index);
            by_id.entry(id).or_default().push(index);
            for (problem, cell) in entry.cells.iter().enumerate() {
                if !cell.files.is_empty() {
                    by_work.entry((problem, cell.fingerprint())).or_default().push(index);
                }
            }
        }
        Self { markbook, by_name, by_id, by_work }
    }

    /// The index of the pupil's entry, or why there is none.
    pub fn find(&self, name: &str, id: &str, problem: usize, work: &str) -> Result<usize, String> {
        let pupil = |entry: usize| &self.markbook.entries[entry].pupil;
        let has_the_work = self.by_work.get(&(problem, work.into())).map_or(&[][..], Vec::as_slice);
        let has_the_id = self.by_id.get(id).filter(|_| !id.is_empty()).cloned().unwrap_or_default();
        let has_the_name = self.by_name.find(without_the_id(name, id));
        let is_garbled =
            is_rounded(name) || (name.contains(['?', '%']) && !has_the_work.is_empty());
        let is_name_unknown = has_the_name.is_empty() && (name.is_empty() || is_garbled);
        let is_id_unknown = has_the_id.is_empty() && (id.is_empty() || is_rounded(id));

        let mut found = match (is_name_unknown, is_id_unknown) {
            (true, true) => has_the_work.to_vec(),
            (true, false) if name.is_empty() => has_the_id.clone(),
            (false, true) => has_the_name.clone(),
            // The pupil has another name now, if the files are the same.
            (_, false) if has_the_name.is_empty() => common(&has_the_id, has_the_work),
            // A folder that was made by hand has no id to disagree with.
            (_, false) if has_the_id.is_empty() => {
                has_the_name.iter().copied().filter(|&it| pupil(it).id().is_none()).collect()
            }
            (_, false) => common(&has_the_name, &has_the_id),
        };
        // Among namesakes, the exact spelling or the files may settle it.
        let spelt_so: Vec<_> = found.iter().copied().filter(|&it| pupil(it).name == name).collect();
        for fewer in [spelt_so, common(&found, has_the_work)] {
            if found.len() > 1 && !fewer.is_empty() {
                found = fewer;
            }
        }
        match (&found[..], &has_the_id[..]) {
            (&[entry], _) => Ok(entry),
            ([], &[other, ..]) => {
                Err(format!("it names {name:?}, but the id {id} is that of {}", pupil(other).name))
            }
            ([], []) if id.is_empty() => Err(format!("no pupil is called {name:?}")),
            ([], []) => Err(format!("no pupil is called {name:?} and has the id {id:?}")),
            _ => Err(format!("more than one pupil could be {name:?}")),
        }
    }
}

/// The second list is in order.
fn common(one: &[usize], other: &[usize]) -> Vec<usize> {
    one.iter().copied().filter(|entry| other.binary_search(entry).is_ok()).collect()
}

/// A name has the id after it only while the class has a namesake.
fn without_the_id<'a>(name: &'a str, id: &str) -> &'a str {
    name.strip_suffix(&format!(" ({id})")).unwrap_or(name)
}

/// It saves `00417` as 417.
fn as_a_spreadsheet_keeps(name: &str) -> &str {
    if csv::number(name).is_some() { name.trim_start_matches('0') } else { name }
}

/// It saves a long number as `1.7E+17`, or with zeros for its last digits.
fn is_rounded(text: &str) -> bool {
    let has_lost_digits = text.len() > KEPT_DIGITS && text.ends_with('0');
    csv::number(text).is_some() && (text.contains('+') || has_lost_digits)
}
