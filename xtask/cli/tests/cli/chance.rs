//! Makes a program that uses chance do the same on every run of the tests.
//!
//! Each run of the program takes the next seed, starting from `PROPTEST_RNG_SEED`. So the
//! runs of one check differ from each other, and the check as a whole can be replayed.

use crate::support::Scratch;

/// Stands in for the crate `rand`. A run claims its seed by making a file of that name.
const RAND: &str = r#"
#[allow(dead_code)]
mod rand {
    use std::ops::{Bound, RangeBounds};

    pub fn seed() -> u64 {
        let claim = |seed: &u64| std::fs::File::create_new(format!("{FOLDER}/{seed}")).is_ok();
        (FIRST..).find(claim).unwrap()
    }

    pub fn random_range<T: Copy + TryInto<i64> + TryFrom<i64>>(range: impl RangeBounds<T>) -> T {
        static STATE: std::sync::Mutex<Option<u64>> = std::sync::Mutex::new(None);
        let number = |value: &T| (*value).try_into().ok().unwrap();
        let (low, end) = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(low), Bound::Included(high)) => (number(low), number(high) + 1),
            (Bound::Included(low), Bound::Excluded(end)) => (number(low), number(end)),
            _ => unreachable!(),
        };
        let mut state = STATE.lock().unwrap();
        let mut hasher = std::hash::DefaultHasher::new();
        std::hash::Hash::hash(&state.unwrap_or_else(seed), &mut hasher);
        let next = *state.insert(std::hash::Hasher::finish(&hasher));
        T::try_from(low + (next % (end - low) as u64) as i64).ok().unwrap()
    }
"#;

/// A folder in which `mine.rs` is this program. Check it with `--jobs 1`, so that the runs
/// take their seeds in order.
pub fn seeded(source: &str) -> Scratch {
    let folder = Scratch::with(&[("mine.rs", source), ("seeds/.keep", "")]);
    if source.contains("rand::") {
        let seed: u64 = std::env::var("PROPTEST_RNG_SEED").map_or(0, |seed| seed.parse().unwrap());
        println!("to replay this, set PROPTEST_RNG_SEED={seed}");
        let (place, first) =
            (folder.path("seeds").into_os_string().into_string().unwrap(), seed * 10_000);
        let constants = format!("const FOLDER: &str = {place:?}; const FIRST: u64 = {first};");
        folder.write("mine.rs", format!("{source}{RAND}{constants}}}"));
    }
    folder
}
