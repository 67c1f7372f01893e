//! Tries the programs that have passed a teacher's own problem on more inputs. The task may never
//! have allowed such an input, so a difference costs nothing until the teacher says that it is fair.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use common::{parallel, text};
use problems::Problem;
use verdicts::{Judgement, Pair, Topic};
use workshop::{Difference, NewCases, Risk};

use crate::markbook::{Cell, Entry};
use crate::marking::Marking;
use crate::question::{Doubt, Kind, Way};

/// A question shows so many different replies.
const MOST_SHOWN: usize = 6;

/// By the index of its entry, where each program differs from the model answer.
type Differences = BTreeMap<usize, Vec<Difference>>;

impl Marking<'_> {
    pub(crate) fn try_new_inputs(
        &self,
        problem: &Problem,
        column: usize,
        entries: &mut [Entry],
    ) -> Result<()> {
        let Some(new) = NewCases::of(self.desk, problem, &self.settings)? else {
            return Ok(());
        };
        let has_passed = |row: &usize| entries[*row].cells[column].proposal() == Some(100);
        let rows: Vec<_> = (0..entries.len()).filter(has_passed).collect();
        let found = parallel::map(&rows, self.jobs, |&row| {
            let attempt = entries[row].cells[column].files[0].attempt();
            let building = new.plan.building(Some(self.sandboxes));
            let Some(Ok(program)) = attempt.map(|it| self.desk.build(it, &building)).transpose()?
            else {
                return Ok(Vec::new());
            };
            new.differences(self.desk, &program, self.jobs_each(rows.len()))
        })?;
        let mut all = Differences::new();
        for (row, differences) in rows.into_iter().zip(found) {
            if let Some(doubt) = &mut entries[row].cells[column].doubt {
                mention(doubt, &differences);
            } else {
                all.insert(row, differences);
            }
        }
        for (case, shown) in fewest_inputs(&all) {
            let on_it = |row: &usize| all[row].iter().find(|it| it.case == case);
            let mut pairs: Vec<_> =
                shown.iter().filter_map(on_it).map(|it| it.pair.clone()).collect();
            pairs.sort();
            pairs.dedup();
            pairs.truncate(MOST_SHOWN);
            let mut text = in_words(&pairs[0]);
            if do_most_differ(&all, case) {
                text += " Most of the class disagrees with it, so your model answer may be what is wrong.";
            }
            if shown.iter().filter_map(on_it).any(|it| it.is_in_doubt) {
                text +=
                    " A reply here may only say the same in another way. If so, it is not wrong.";
            }
            for (row, difference) in shown.iter().filter_map(|row| Some((*row, on_it(row)?))) {
                ask(&mut entries[row].cells[column], &text, &pairs, difference);
            }
        }
        Ok(())
    }
}

/// A few cases that show every program that differs, each with the entries that it shows. A program
/// is shown by one of its own safest inputs, since a no to that input ends its question. One that
/// trips most of the class is less safe, as the task may not allow it.
fn fewest_inputs(all: &Differences) -> Vec<(usize, Vec<usize>)> {
    let mut shown_by: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (&row, differences) in all {
        let doubts = |it: &Difference| (it.is_in_doubt, do_most_differ(all, it.case), it.risk);
        let safest = differences.iter().map(doubts).min();
        for difference in differences.iter().filter(|it| Some(doubts(it)) == safest) {
            shown_by.entry(difference.case).or_default().push(row);
        }
    }
    let mut chosen = Vec::new();
    while let Some((&case, rows)) =
        shown_by.iter().max_by_key(|(case, rows)| (rows.len(), Reverse(**case)))
    {
        let rows = rows.clone();
        shown_by.retain(|_, others| {
            others.retain(|row| !rows.contains(row));
            !others.is_empty()
        });
        chosen.push((case, rows));
    }
    chosen
}

fn do_most_differ(all: &Differences, case: usize) -> bool {
    let surely = all.values().flatten().filter(|it| it.case == case && !it.is_in_doubt);
    all.len() > 2 && 2 * surely.count() > all.len()
}

/// A cell has one question. If it has one already, a sure difference is added to that.
fn mention(doubt: &mut Arc<Doubt>, differences: &[Difference]) {
    let Some(Difference { pair, .. }) =
        differences.iter().find(|it| !it.is_in_doubt && it.risk < Risk::High)
    else {
        return;
    };
    let said = text::in_one_line(&pair.said);
    let text = format!("{} {} This program says “{said}” there.", doubt.text, in_words(pair));
    *doubt = Doubt::new(doubt.kind, text, doubt.pairs.clone(), doubt.ways.clone()).into();
}

fn in_words(Pair { input, expected, .. }: &Pair) -> String {
    let [input, expected] = [input, expected].map(|text| text::in_one_line(text));
    format!("We made up the input “{input}”, for which your model answer says “{expected}”.")
}

fn ask(cell: &mut Cell, text: &str, pairs: &[Pair], difference: &Difference) {
    let Some(passed) = cell.judgement.as_deref().cloned() else { return };
    let mut failed = passed.clone();
    failed.rows.push(difference.row.clone());
    let way = |judgement: Judgement| Way { file: cell.files[0].name.clone(), judgement };
    let ways = vec![way(failed), way(passed)];
    cell.doubt = Some(Arc::new(Doubt::new(
        Kind::Reading(Topic::NewInput),
        text.into(),
        pairs.to_vec(),
        ways,
    )));
}
