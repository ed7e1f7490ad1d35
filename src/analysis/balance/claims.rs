//! What a report claims of a game, and whether each claim survives other readings and other numbers.

use super::game::GameBalance;
use crate::analysis::concerns::{Assessment, ENOUGH_GAMES, Grade};
use crate::analysis::plausible::Soundness;
use crate::analysis::results::{Ends, Row, Run};
use crate::analysis::sensitivity::{RANKING_HOLDS, VERDICT_HOLDS, support_row};
use crate::engine::concern::Figure;
use crate::engine::game::Group;
use crate::stats::estimate::Estimate;
use crate::words::kebab;

/// A part that is used in fewer of the games that have it is hardly used.
const HARDLY_USED: f64 = 0.05;

/// Something that is so of one character or part, as the rules stand.
pub(crate) struct Claim<'a> {
    pub(crate) id: &'a str,
    pub(crate) figure: Estimate,
    pub(crate) soundness: Soundness,
}

impl GameBalance {
    /// Of one of the lead's verdicts; `None` if there is no verdict to doubt.
    pub(crate) fn soundness(&self, verdict: Assessment) -> Option<Soundness> {
        let (Grade::Sure(level), concern) = (verdict.grade, verdict.concern) else { return None };
        let mut soundness = self.plausible.soundness(|runs| verdict.is_borne_out_by(&runs[0]));
        // Luck only ever widens a gap. Any other figure gets no benefit of the doubt from the versions, or one
        // that they measure poorly would always seem to hold.
        if let Figure::Row(_) = concern.figure {
            let agrees = |run: &Run| concern.read(run).is_some_and(|it| concern.level(it.value) == level);
            soundness.holds = self.plausible.baseline_support(agrees);
        }
        Some(soundness)
    }

    /// The parts that the lead hardly uses, the least used first.
    pub(crate) fn hardly_used(&self) -> Vec<Claim<'_>> {
        let (run, mut claims) = (&self.lead().run, Vec::new());
        let usage = self.info().outline.values.as_ref().and_then(|it| it.usage);
        let Some(usage) = usage.filter(|_| run.games() >= ENOUGH_GAMES) else { return claims };
        for it in run.parts_by(usage).into_iter().rev().filter(|it| it.figure.high < HARDLY_USED) {
            let is_rare = |runs: &[Run]| runs[0].value_or_zero(&usage.of(it.part)) < HARDLY_USED;
            claims.push(Claim {
                id: it.part,
                figure: it.figure,
                soundness: self.plausible.soundness(is_rare),
            });
        }
        claims
    }

    /// The best- and worst-off characters, if the lead's characters are uneven.
    pub(crate) fn ends(&self) -> Option<Ends<Claim<'_>>> {
        let run = &self.lead().run;
        run.evenness(Group::Characters).filter(|it| it.is_problem())?;
        let Ends { best, worst } = Ends::of(&run.standings(Group::Characters))?;
        let stays = |holds: &dyn Fn(Ends<&str>) -> bool| {
            self.plausible.soundness(|runs| runs[0].ends(Group::Characters).is_some_and(holds))
        };
        let (first, last) = (best.subject.id.as_str(), worst.subject.id.as_str());
        Some(Ends {
            best: Claim { id: first, figure: best.rate, soundness: stays(&|ends| ends.best == first) },
            worst: Claim { id: last, figure: worst.rate, soundness: stays(&|ends| ends.worst == last) },
        })
    }

    /// The share of plausible versions in which each claim holds.
    pub(super) fn support_rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut add =
            |key, soundness: Soundness| rows.push(support_row(&self.plausible, key, soundness.holds));
        for verdict in self.lead().run.scorecard() {
            if let Some(soundness) = self.soundness(verdict) {
                let topic = kebab(verdict.concern.topic);
                add(VERDICT_HOLDS.of(self.info().headline.subject).detail(&topic), soundness);
            }
        }
        for Claim { id, soundness, .. } in self.hardly_used() {
            add(VERDICT_HOLDS.of(id).detail("hardly-used"), soundness);
        }
        if let Some(Ends { best, worst }) = self.ends() {
            add(RANKING_HOLDS.of(best.id).detail("best"), best.soundness);
            add(RANKING_HOLDS.of(worst.id).detail("worst"), worst.soundness);
        }
        rows
    }
}
