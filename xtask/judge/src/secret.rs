//! `secret/` in a problem's folder holds what pupils must not see: the model answer, and
//! hidden cases. They learn such a case's name and its verdict, and nothing more.

use crate::verdict::{Judgement, Miss, Question, Reason, Row};

pub const FOLDER: &str = "secret";

/// Whether a case or a file with this name lies below a folder called `secret`. The
/// name's parts are divided by `/`.
pub fn is_secret(name: &str) -> bool {
    name.rsplit('/').skip(1).any(|folder| folder.eq_ignore_ascii_case(FOLDER))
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

impl Question {
    /// What a pupil may be shown.
    #[must_use]
    pub fn without_secrets(mut self) -> Self {
        self.pairs.retain(|pair| !pair.is_secret);
        Self { proposal: self.proposal.map(Judgement::without_secrets), ..self }
    }
}
