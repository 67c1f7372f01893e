//! Of a hidden case, pupils learn the name and the verdict, and nothing more.

use problems::is_secret;

use super::question::{Outcome, Question};
use super::{Judgement, Miss, Reason, Row};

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
                if let Some(judgement) = question.sure_failure() {
                    return Self::Judged(judgement.without_secrets());
                }
                question.pairs.retain(|pair| !pair.is_secret);
                Self::Question(Question { proposal: None, refusal: None, ..question })
            }
        }
    }
}
