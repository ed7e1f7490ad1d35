//! Exact odds against the Lich, and when to re-roll.

use super::chart::{ColorRole, Heat, Plot, Ranges};
use super::context::{ReportContext, SCREENFUL, assumed, chart, clipped, color, rules_title, subtitled};
use super::document::{Block, Cell, Document, Table};
use super::figures::{in_hundred, percent};
use crate::analysis::results::Estimate;
use crate::analysis::solve::Solved;
use crate::engine::game::Subject;
use crate::engine::metric::Unit;
use crate::games::ice_lich::solver::{Advice, FIGHT_WIN_RATE, Solution};

const BY_LUCK: &str = "Each cell says at which levels of the threatened meter a re-roll is best, with that much \
    luck, the Lich unhurt and the other meter as at the start.";

pub(crate) fn document(context: &ReportContext, Solved { run, solutions }: &Solved) -> Document {
    let mut ranked: Vec<(&Subject, &Solution)> = run.roster.subjects.iter().zip(solutions).collect();
    ranked.sort_by(|a, b| b.1.chance.total_cmp(&a.1.chance));
    let mean = solutions.iter().map(|it| it.chance).sum::<f64>() / solutions.len() as f64;
    let mut answer = format!("Under best play, the Lich falls in {} fights in 100.", in_hundred(mean));
    if let [(best, high), .., (worst, low)] = ranked[..] {
        answer += &format!(
            " Best off is {} ({}) and worst off {} ({}).",
            best.name,
            percent(high.chance),
            worst.name,
            percent(low.chance)
        );
    }
    let row = |(who, it): &(&Subject, &Solution)| {
        vec![who.name.clone().into(), Cell::figure(format!("{:.4}%", it.chance * 100.0), it.chance)]
    };
    let (advice, _) = clipped(at_a_glance(&ranked), SCREENFUL);
    let summary = [
        vec![
            Block::Answer(answer),
            Block::Table(Table::new(["Who", "Exact chance"], ranked.iter().map(row))),
            Block::Heading(
                "When to re-roll, by the health or sanity left (with starting luck, Lich unhurt)".to_owned(),
            ),
        ],
        advice,
        vec![Block::Note(format!(
            "These chances are exact, for the fight alone, from starting meters and with no items. {}",
            assumed(run)
        ))],
    ];

    let exact = |name, title: &str, plot, about: &str| {
        let block = chart(run, name, title, (FIGHT_WIN_RATE.label, Unit::Rate), plot);
        subtitled(block, format!("{}. Exact, under best play with no items{about}.", rules_title(run)))
    };
    let marks = |who: &Subject, it: &Solution| -> Vec<(ColorRole, Estimate)> {
        vec![(color(who), Estimate::exact(it.chance))]
    };
    let rows = ranked.iter().map(|(who, it)| (who.name.clone(), marks(who, it))).collect();
    let plot = Plot::Ranges(Ranges {
        things: "character".to_owned(),
        rows,
        legend: Vec::new(),
        reference: None,
        band: None,
    });
    let overall =
        exact("ice-lich-fight-win-rate".to_owned(), "Each character's chance against the Lich", plot, "");
    let arrival = |(who, it): &(&Subject, &Solution)| {
        let row = |(at, by_luck): (usize, &Vec<f64>)| {
            ((at + 1).to_string(), by_luck.iter().map(|&it| Some(Estimate::exact(it))).collect())
        };
        let (rows, columns) = (
            it.on_arrival.iter().enumerate().rev().map(row).collect(),
            (0..=it.on_arrival.len()).map(|luck| luck.to_string()).collect(),
        );
        let plot = Plot::Heat(Heat {
            x_label: "luck on arrival".to_owned(),
            y_label: "health on arrival".to_owned(),
            columns,
            rows,
        });
        exact(
            format!("ice-lich-arrival-{}", who.id),
            &format!("{}: chance against the Lich", who.name),
            plot,
            ", and sanity as at the start",
        )
    };
    let sections = vec![
        context.section("From the start", vec![overall]),
        context.section(
            "When to re-roll",
            vec![Block::Text(BY_LUCK.to_owned()), Block::Table(by_luck(&ranked))],
        ),
        context.section("By health and luck on arrival", ranked.iter().map(arrival).collect()),
    ];
    context.document(format!("{}: the fight, solved", rules_title(run)), summary.concat(), sections)
}

/// A row for each attack and a column for each character, at their starting luck.
fn at_a_glance(ranked: &[(&Subject, &Solution)]) -> Table {
    let row = |(at, attack): (usize, &Advice)| {
        let cell = |(_, it): &(&Subject, &Solution)| {
            it.luck.checked_sub(1).map_or("no luck".into(), |luck| when(&it.advice[at].rerolls[luck]))
        };
        [attack.attack.clone().into()].into_iter().chain(ranked.iter().map(cell)).collect()
    };
    let headers = ["Attack"].into_iter().chain(ranked.iter().map(|(who, _)| who.id.as_str()));
    Table::new(headers, ranked[0].1.advice.iter().enumerate().map(row))
}

/// A row for each character and attack, and a column for each amount of luck.
fn by_luck(ranked: &[(&Subject, &Solution)]) -> Table {
    let row = |who: &Subject, it: &Advice| {
        [who.name.clone().into(), it.attack.clone().into()]
            .into_iter()
            .chain(it.rerolls.iter().map(|levels| when(levels)))
            .collect()
    };
    let lucks = (1..=ranked[0].1.on_arrival.len()).map(|luck| format!("Luck {luck}"));
    let rows = ranked.iter().flat_map(|(who, it)| it.advice.iter().map(|advice| row(who, advice)));
    Table::new(["Who", "Attack"].map(str::to_owned).into_iter().chain(lucks), rows)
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
