//! Judges a case of an interactive problem, with Kattis's order of verdicts.

use std::time::Duration;

use answers::{Line, excerpt};
use anyhow::{Result, ensure};
use problems::Case;
use runner::{Activity, Ending, Interaction, Limit, Run, Side};
use verdicts::{Cause, Evidence, Miss, Reason};

use super::Check;
use super::case::job_for;
use crate::checker::{Checker, Reply, Session};

/// A replay only shows what was said, so it need not wait out the whole limit again.
const REPLAY_TIME: Duration = Duration::from_secs(1);

impl Check<'_> {
    pub(super) fn interact(
        &self,
        interactor: &Checker,
        checker: Option<&Checker>,
        case: &Case,
    ) -> Result<(Run, Option<Miss>)> {
        let (mut played, mut session) = self.run_with_interactor(interactor, case, None)?;
        let ending = played.solution.ending;
        let reply = session.reply("interactor", &mut played.interactor)?;
        let is_rejected_first = matches!(reply, Reply::Rejected(_))
            && played.first == Side::Interactor
            && !matches!(ending, Ending::Stopped(Limit::MemoryMib(_)));
        let miss = match (reply, checker) {
            _ if !ending.is_success() && !is_rejected_first => {
                Some(Miss::new(Reason::Ended(ending)))
            }
            // What testlib's interactor has written goes on to the checker.
            (Reply::Accepted, Some(checker)) if session.output().exists() => {
                let mut written = files::open(&session.output())?;
                self.miss_for(checker.session(Some(case))?.show(&mut written)?)
            }
            (Reply::Accepted, None) => {
                require_nothing_left_to_check(&session, case)?;
                None
            }
            (reply, _) => self.miss_for(reply),
        };
        let Some(mut miss) = miss else {
            return Ok((played.solution, None));
        };

        // Recording would slow every exchange, so only a failure is played again for it.
        let stall = played.solution.stall.as_ref().map(|stall| stall.activity);
        let limit = self.plan.limits.time;
        let time = if stall.is_some() { limit.min(REPLAY_TIME) } else { limit };
        let said = self.run_with_interactor(interactor, case, Some(time))?.0.said;
        if stall == Some(Activity::Sleeping) {
            miss.cause = Some(Cause::Deadlock {
                has_replied: said.last().is_some_and(|(side, _)| *side == Side::Solution),
            });
        }
        miss.evidence.push(Evidence::Exchange(lines(&said)));
        Ok((played.solution, Some(miss)))
    }

    /// With a time limit of its own, it is a replay and is recorded.
    fn run_with_interactor<'a>(
        &self,
        interactor: &'a Checker,
        case: &'a Case,
        replay: Option<Duration>,
    ) -> Result<(Interaction, Session<'a>)> {
        let session = interactor.session(Some(case))?;
        let (mut solution, _folder) = job_for(self.program, case, self.plan.limits)?;
        solution.limits.time = replay.unwrap_or(solution.limits.time);
        let (other, _its_folder) = session.job(solution.limits.time.saturating_mul(2))?;
        Ok((solution.interact(other, interactor.accepts(), replay.is_some())?, session))
    }
}

/// An interactor of testlib's may only write the replies down, and leave the verdict to a
/// checker. With no checker, we can pass what it has written only if that is the answer.
fn require_nothing_left_to_check(session: &Session, case: &Case) -> Result<()> {
    let written = files::read_text(&session.output()).unwrap_or_default();
    let answer = case.stdout.as_deref().map(files::read_text).transpose()?.unwrap_or_default();
    ensure!(
        written.trim().is_empty() || written.split_whitespace().eq(answer.split_whitespace()),
        "the interactor {} has written down something for a checker, and it is not the case's answer; give that checker with --checker FILE",
        session.name().display()
    );
    Ok(())
}

fn lines(said: &[(Side, Vec<u8>)]) -> Vec<Line> {
    let mut lines = Vec::new();
    for speech in said.chunk_by(|one, next| one.0 == next.0) {
        let bytes: Vec<_> = speech.iter().flat_map(|(_, bytes)| bytes).copied().collect();
        let kind = if speech[0].0 == Side::Interactor { Line::Typed } else { Line::Plain };
        lines.extend(excerpt::lines(&bytes).map(excerpt::shortened).map(kind));
    }
    excerpt::cut_short(lines, excerpt::LINES)
}
