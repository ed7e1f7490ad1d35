//! Exact odds against the Lich, and when to re-roll.

use super::chart::{Heat, Ink, Plot, Ranges};
use super::document::{Block, Cell, Document, Table};
use super::figures::{in_hundred, percent};
use super::telling::{SCREENFUL, Telling, assumed, chart, clipped, ink, rules_title, subtitled};
use crate::analysis::results::Estimate;
use crate::analysis::solve::Solved;
use crate::engine::game::Subject;
use crate::engine::metric::Unit;
use crate::ice_lich::solver::{Advice, FIGHT_WIN_RATE, Solution};
use crate::words::listed;

pub(crate) fn document(telling: &Telling, Solved { run, solutions }: &Solved) -> Document {
    let mut ranked: Vec<(&Subject, &Solution)> = run.cast.subjects.iter().zip(solutions).collect();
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
    let (advice, whole) = clipped(
        Table::new(["Who", "Attack", "Re-roll"], ranked.iter().flat_map(|(who, it)| advice(who, &it.advice))),
        SCREENFUL,
    );
    let summary = [
        vec![
            Block::Answer(answer),
            Block::Table(Table::new(["Who", "Exact chance"], ranked.iter().map(row))),
            Block::Heading(
                "When to re-roll, with the Lich unhurt and the other meter as at the start".to_owned(),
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
    let marks = |who: &Subject, it: &Solution| -> Vec<(Ink, Estimate)> {
        vec![(ink(who), Estimate::exact(it.chance))]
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
        telling.section("From the start", [vec![overall], whole].concat()),
        telling.section("By health and luck on arrival", ranked.iter().map(arrival).collect()),
    ];
    telling.document(format!("{}: the fight, solved", rules_title(run)), summary.concat(), sections)
}

/// One row for each rule that a character should follow; the commonest covers "any other" attack.
fn advice(who: &Subject, advice: &[Advice]) -> Vec<Vec<Cell>> {
    let mut rules: Vec<(String, Vec<&str>)> = Vec::new();
    for attack in advice {
        let rule = when(attack);
        match rules.iter_mut().find(|(known, _)| *known == rule) {
            Some((_, attacks)) => attacks.push(&attack.attack),
            None => rules.push((rule, vec![&attack.attack])),
        }
    }
    rules.sort_by_key(|(_, attacks)| attacks.len());
    let count = rules.len();
    let row = |(at, (rule, attacks)): (usize, (String, Vec<&str>))| {
        let attacks = match at + 1 {
            last if last == count => if count == 1 { "any" } else { "any other" }.to_owned(),
            _ => attacks.join("; "),
        };
        vec![who.id.clone().into(), attacks.into(), rule.into()]
    };
    rules.into_iter().enumerate().map(row).collect()
}

/// Which levels of a meter call for a re-roll, for each run of luck that has the same answer.
fn when(Advice { meter, rerolls, .. }: &Advice) -> String {
    let (mut clauses, mut least) = (Vec::new(), 1);
    for alike in rerolls.chunk_by(PartialEq::eq) {
        let levels: Vec<String> = (1..)
            .zip(&alike[0])
            .filter(|(_, yes)| **yes)
            .map(|(level, _): (usize, _)| level.to_string())
            .collect();
        let low_run = alike[0].iter().take_while(|&&yes| yes).count();
        let levels = match levels.len() {
            0 => "never".to_owned(),
            all if all == alike[0].len() => "always".to_owned(),
            few if few == low_run && few > 1 => format!("at {meter} up to {few}"),
            _ => format!("at {meter} {}", listed(&levels, "or")),
        };
        let most = least + alike.len() - 1;
        clauses.push(match alike.len() {
            all if all == rerolls.len() => levels,
            _ if most == rerolls.len() => format!("{levels} with {least}+ luck"),
            1 => format!("{levels} with {least} luck"),
            _ => format!("{levels} with {least}-{most} luck"),
        });
        least = most + 1;
    }
    clauses.join("; ")
}
