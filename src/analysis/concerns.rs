//! A game's scorecard, read from a run. Every command judges these figures by the same lines.

use super::results::{Row, Run};
use crate::config::goal::GAP_IN_A_RATE;
use crate::engine::concern::{Concern, Figure, Level};
use crate::engine::game::Group;
use crate::engine::info::GameInfo;
use crate::engine::metric::{ALL, Unit, WIN_RATE};
use crate::schema::parse::tidy;
use crate::stats::estimate::Estimate;
use crate::stats::interval::range;

/// Fewer games than this give no verdict.
pub(crate) const ENOUGH_GAMES: u64 = 1000;
/// A figure that was outside its aim is worse once it is this much farther out, in widths of the aim.
const FARTHER_OUT: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grade {
    /// The whole interval lies on one side of each line.
    Sure(Level),
    /// The figure is well known, and lies on a line.
    Borderline,
    NeedsMoreGames,
}

/// A figure, judged by a concern's lines.
#[derive(Clone, Copy)]
pub(crate) struct Assessment {
    pub(crate) concern: &'static Concern,
    pub(crate) figure: Estimate,
    pub(crate) grade: Grade,
}

impl Assessment {
    pub(crate) fn label(self) -> &'static str {
        match self.grade {
            Grade::Sure(Level::Below) => self.concern.below,
            Grade::Sure(Level::Within) => self.concern.within,
            Grade::Sure(Level::Above) => self.concern.above,
            Grade::Borderline => "borderline",
            Grade::NeedsMoreGames => "needs more games",
        }
    }

    pub(crate) fn is_problem(self) -> bool {
        matches!(self.grade, Grade::Sure(Level::Below | Level::Above))
    }

    pub(crate) fn miss(self) -> f64 {
        self.concern.miss(self.figure.value)
    }

    /// Whether a change has taken the figure out of its aim, or farther out, by more than luck.
    pub(crate) fn is_worse_than(self, before: Self) -> bool {
        let allowed = if before.is_problem() && before.grade == self.grade { FARTHER_OUT } else { 0.0 };
        self.miss() > before.miss() + allowed && !self.figure.is_level_with(before.figure)
    }

    /// Whether a shorter run gives the same verdict. It must pass a line by half its margin to give another.
    pub(crate) fn is_borne_out_by(self, short: &Run) -> bool {
        let (concern, level) = (self.concern, self.concern.level(self.figure.value));
        concern.read(short).is_some_and(|figure| {
            let reach = figure.margin() / 2.0;
            let lowest = concern.level((figure.value - reach).max(0.0));
            (lowest..=concern.level(figure.value + reach)).contains(&level)
        })
    }
}

impl Concern {
    /// `None` if the run cannot show it.
    pub(crate) fn read(&self, run: &Run) -> Option<Estimate> {
        match self.figure {
            Figure::Row(metric) => run.estimate(&metric.of(run.game.headline.subject)),
            Figure::Gap(Group::Turns) if run.hides_turn_order() => None,
            Figure::Gap(group) => run.gap(group),
        }
    }

    pub(crate) fn assess(&'static self, run: &Run) -> Option<Assessment> {
        Some(self.grade(self.read(run)?, run.games()))
    }

    fn grade(&'static self, figure: Estimate, games: u64) -> Assessment {
        let grade = if games < ENOUGH_GAMES {
            Grade::NeedsMoreGames
        } else if self.level(figure.low) == self.level(figure.high) {
            Grade::Sure(self.level(figure.value))
        } else if figure.margin() < (self.high - self.low) / 2.0 {
            Grade::Borderline
        } else {
            Grade::NeedsMoreGames
        };
        Assessment { concern: self, figure, grade }
    }

    /// Its aim, as `tune --goal` takes it.
    pub(crate) fn goal(&self, game: &GameInfo) -> String {
        let name = match self.figure {
            Figure::Row(metric) if game.headline.subject == ALL => format!("{}:{ALL}", metric.name),
            Figure::Row(metric) => metric.name.to_owned(),
            Figure::Gap(group) => format!("{}:{}", GAP_IN_A_RATE.name, gap_detail(group, game)),
        };
        match self.figure {
            Figure::Row(metric) if metric.unit == Unit::Number => {
                format!("{name}={}..{}", self.low, self.high)
            }
            _ => format!("{name}={}%..{}%", tidy(self.low * 100.0), tidy(self.high * 100.0)),
        }
    }
}

/// What a group's gap lies among, as a goal names it.
pub(crate) fn gap_detail(group: Group, game: &GameInfo) -> String {
    match group {
        Group::Characters => WIN_RATE.name.to_owned(),
        _ => format!("{}:{}-*", WIN_RATE.name, group.noun(game)),
    }
}

impl Run {
    /// Each of the game's concerns that this run can show.
    pub(crate) fn scorecard(&self) -> Vec<Assessment> {
        self.game.outline.concerns.iter().filter_map(|concern| concern.assess(self)).collect()
    }

    /// How far the best off in a group is ahead of the worst off.
    pub(crate) fn gap(&self, group: Group) -> Option<Estimate> {
        let rates: Vec<Estimate> = self.standings(group).iter().map(|it| it.rate).collect();
        (rates.len() > 1).then(|| range(&rates))
    }

    /// That gap with its verdict. Players' positions are judged by the line for turn order.
    pub(crate) fn evenness(&self, group: Group) -> Option<Assessment> {
        let judged_as = if group == Group::Players { Group::Turns } else { group };
        let mut concerns = self.game.outline.concerns.iter();
        let concern = concerns.find(|it| matches!(it.figure, Figure::Gap(of) if of == judged_as))?;
        Some(concern.grade(self.gap(group)?, self.games()))
    }

    /// Whether each player keeps one place in turn order, while the players differ in more than that.
    pub(crate) fn hides_turn_order(&self) -> bool {
        self.roster.players_differ && !self.groups().contains(&Group::Turns)
    }

    /// Gives each group's gap a row, under the name that `tune` gives it.
    pub(super) fn add_gap_rows(&mut self) {
        for group in Group::ALL {
            let key = GAP_IN_A_RATE.of(ALL).detail(&gap_detail(group, self.game));
            if let Some(gap) = self.gap(group).filter(|_| self.row(&key).is_none()) {
                self.rows.push(Row::new(key, gap, Some(self.games())));
            }
        }
    }
}
