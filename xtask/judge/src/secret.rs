//! `secret/` in a problem's folder holds what pupils must not see: the model answer, and
//! hidden cases. They learn such a case's name and its verdict, and nothing more.

use std::path::Path;

use crate::files;
use crate::verdict::{Judgement, Miss, Outcome, Question, Reason, Row};

pub const FOLDER: &str = "secret";

/// Whether a case or a file with this name lies below a folder called `secret`, or below a
/// copy such as `secret (2)`. The name's parts are divided by `/`.
pub fn is_secret(name: &str) -> bool {
    let folders = name.rsplit_once('/').map_or("", |(folders, _)| folders);
    folders.split(|it: char| !it.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(FOLDER))
}

/// Whether all that is in this folder or zip is hidden, by where it lies. The folders above
/// `home` do not count, since a whole checkout may lie in one that is called `secret`.
pub fn is_a_secret_place(place: &Path, home: &Path) -> bool {
    let home = files::resolve(home).unwrap_or_default();
    let spellings = [std::path::absolute(place).ok(), files::resolve(place).ok()];
    spellings.iter().flatten().map(|path| files::normal(path)).any(|path| {
        let mut folders = path.ancestors().take_while(|it| *it == path || !home.starts_with(it));
        folders.any(|folder| files::stem(folder).eq_ignore_ascii_case(FOLDER))
    })
}

impl Judgement {
    /// What a pupil or the projector may be shown.
    #[must_use]
    pub fn without_secrets(mut self) -> Self {
        let hidden = self.rows.iter_mut().filter(|row| is_secret(&row.name));
        for miss in hidden.filter_map(Row::miss_mut) {
            let reason = match miss.reason {
                Reason::Ended(ending) => Reason::Ended(ending),
                _ => Reason::Said("the input and the answer of this case are hidden".into()),
            };
            *miss = Miss { weight: miss.weight, ..Miss::new(reason) };
        }
        self
    }
}

impl Outcome {
    /// What a pupil may be shown.
    #[must_use]
    pub fn without_secrets(self) -> Self {
        match self {
            Self::Judged(judgement) => Self::Judged(judgement.without_secrets()),
            Self::Question(mut question) => {
                question.pairs.retain(|pair| !pair.is_secret);
                Self::Question(Question { proposal: None, ..question })
            }
        }
    }
}
