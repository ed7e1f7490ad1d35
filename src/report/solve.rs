//! Exact odds against the Lich, and when to re-roll.

use crate::analysis::results::{Ends, Run};
use crate::analysis::solve::Solved;
use crate::engine::game::Subject;
use crate::engine::metric::ALL;
use crate::games::ice_lich::solver::{Advice, FIGHT_WIN_RATE, Solution};
use crate::report::chart::{Chart, Heat, HeatRow, Plot, Quantity, RangeRow, Ranges};
use crate::report::context::{ReportContext, SCREENFUL};
use crate::report::document::{Block, Cell, Document, Table, named_row};
use crate::report::figures::{in_hundred, percent};
use crate::report::phrases::{assumed, rules_title};
use crate::report::plots::{chart, subject_color};
use crate::stats::estimate::Estimate;

const BY_LUCK: &str = "Each cell says at which levels of the threatened meter a re-roll is best, with that much \
    luck, the Lich unhurt and the other meter as at the start.";

/// A character, with their fight solved.
#[derive(Clone, Copy)]
struct Fighter<'a> {
    who: &'a Subject,
    solution: &'a Solution,
}

pub(crate) fn document(context: &ReportContext, Solved { run, solutions }: &Solved) -> Document {
    let mut ranked: Vec<Fighter> =
        run.roster.subjects.iter().zip(solutions).map(|(who, solution)| Fighter { who, solution }).collect();
    ranked.sort_by(|a, b| b.solution.chance.total_cmp(&a.solution.chance));
    let mean = in_hundred(run.value_or_zero(&FIGHT_WIN_RATE.of(ALL)));
    let mut answer = format!("Under best play, the Lich falls in {mean} fights in 100.");
    if let Some(Ends { best, worst }) = Ends::of(&ranked) {
        let named = |it: Fighter| format!("{} ({})", it.who.name, percent(it.solution.chance));
        answer += &format!(" Best off is {} and worst off {}.", named(best), named(worst));
    }
    let (mut table, mut rows) = (Table::new(["Who", "Exact chance"], []), Vec::new());
    for &Fighter { who, solution: &Solution { chance, .. } } in &ranked {
        table.add_row(&who.name, [Cell::figure(format!("{:.4}%", chance * 100.0), chance)]);
        rows.push(RangeRow::single(&who.name, subject_color(who), Estimate::exact(chance)));
    }
    let mut summary = vec![Block::Answer(answer), table.into()];
    let has_advice = solutions.iter().all(|solution| !solution.advice.is_empty());
    if has_advice {
        let heading = "When to re-roll, by the health or sanity left (with starting luck, Lich unhurt)";
        summary.push(Block::Heading(heading.to_owned()));
        summary.extend(at_a_glance(&ranked).clipped(SCREENFUL));
    }
    summary.push(Block::Note(format!(
        "These chances are exact, for the fight alone, from starting meters and with no items. {}",
        assumed(run)
    )));

    let (title, plot) =
        ("Each character's chance against the Lich", Plot::Ranges(Ranges::new("character", rows)));
    let overall = chart(run, "fight-win-rate", title, Quantity::of(&FIGHT_WIN_RATE), plot)
        .subtitled(format!("{}. Exact, under best play with no items.", rules_title(run)));
    let mut sections = vec![context.section("From the start", vec![overall.into()])];
    if has_advice {
        let blocks = vec![Block::Text(BY_LUCK.to_owned()), by_luck(&ranked).into()];
        sections.push(context.section("When to re-roll", blocks));
    }
    let charts = ranked.iter().map(|&it| on_arrival(run, it).into()).collect();
    sections.push(context.section("By health and luck on arrival", charts));
    context.document(format!("{}: the fight, solved", rules_title(run)), summary, sections)
}

fn on_arrival(run: &Run, Fighter { who, solution }: Fighter) -> Chart {
    let mut rows = Vec::new();
    for (at, by_luck) in solution.on_arrival.iter().enumerate().rev() {
        let cells = by_luck.iter().map(|&chance| Some(Estimate::exact(chance)));
        rows.push(HeatRow::new(&(at + 1).to_string(), cells));
    }
    let columns = (0..=rows.len()).map(|luck| luck.to_string()).collect();
    let plot = Plot::Heat(Heat {
        x_label: "luck on arrival".to_owned(),
        y_label: "health on arrival".to_owned(),
        columns,
        rows,
    });
    let (name, title) = (format!("arrival-{}", who.id), format!("{}: chance against the Lich", who.name));
    chart(run, &name, &title, Quantity::of(&FIGHT_WIN_RATE), plot).subtitled(format!(
        "{}. Exact, under best play with no items, and sanity as at the start.",
        rules_title(run)
    ))
}

/// A row for each attack and a column for each character, at their starting luck.
fn at_a_glance(ranked: &[Fighter]) -> Table {
    let mut table = Table::new(["Attack"].into_iter().chain(ranked.iter().map(|it| it.who.id.as_str())), []);
    for (at, Advice { attack, .. }) in ranked[0].solution.advice.iter().enumerate() {
        let cell = |Fighter { solution, .. }: &Fighter| match solution.luck {
            0 => "no luck".into(),
            luck => when(&solution.advice[at].rerolls[luck - 1]),
        };
        table.add_row(attack, ranked.iter().map(cell));
    }
    table
}

/// A row for each character and attack, and a column for each amount of luck.
fn by_luck(ranked: &[Fighter]) -> Table {
    let mut table = Table::new(["Who", "Attack"], []);
    table.headers.extend((1..=ranked[0].solution.on_arrival.len()).map(|luck| format!("Luck {luck}")));
    for Fighter { who, solution } in ranked {
        for Advice { attack, rerolls } in &solution.advice {
            let cells = rerolls.iter().map(|levels| when(levels));
            table.add_row(&who.name, named_row(attack, cells));
        }
    }
    table
}

/// The levels of a meter, from 1, at which to re-roll: `1-3`, `always` or `never`.
fn when(levels: &[bool]) -> Cell {
    let (mut runs, mut low) = (Vec::new(), 1);
    for alike in levels.chunk_by(PartialEq::eq) {
        runs.extend(alike[0].then(|| match alike.len() {
            all if all == levels.len() => "always".to_owned(),
            1 => low.to_string(),
            several => format!("{low}-{}", low + several - 1),
        }));
        low += alike.len();
    }
    if runs.is_empty() { "never".into() } else { runs.join(", ").into() }
}
