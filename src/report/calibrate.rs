//! The collapse model, fitted to a group's own stacking.

use crate::analysis::calibrate::{Calibration, Evidence, FITTED, Factor, OBSERVED, rounded};
use crate::engine::metric::Metric;
use crate::games::tower_fall::{COLLAPSE_RATE, PARTY};
use crate::report::chart::{Chart, ColorRole, Curve, CurveStyle, Lines, Plot, Quantity};
use crate::report::context::ReportContext;
use crate::report::document::{Block, Cell, Document, Table};
use crate::report::plots::by_step;
use crate::words::{capital, counted, listed};

pub(crate) fn document(context: &ReportContext, found: &Calibration) -> Document {
    let Calibration { towers, collapses, expected, .. } = *found;
    let verdict = match (collapses as f64 - expected) / expected.max(1.0).sqrt() {
        2.0.. => "Your hands are shakier than the stand-ins",
        ..-2.0 => "Your hands are steadier than the stand-ins",
        _ => "Your hands are not clearly steadier or shakier than the stand-ins",
    };
    let log = counted(towers, "tower");
    let answer = format!(
        "{verdict}: {} in {log}. Placing as many dice as high, the stand-ins would give about {expected:.0}.",
        counted(collapses, "collapse")
    );
    let row = |factor: &Factor| {
        let name =
            factor.player.as_ref().map_or(factor.key.clone(), |player| format!("clumsiness of {player}"));
        let number = |number: f64| Cell::figure(rounded(number).to_string(), number);
        let (range, evidence) = match factor.evidence {
            Evidence::Held => (String::new(), "held at 1"),
            other => {
                let range = format!("{} to {}", rounded(factor.fitted.low), rounded(factor.fitted.high));
                (range, if other == Evidence::Little { "says little" } else { "narrows it" })
            }
        };
        vec![
            name.into(),
            number(factor.stand_in),
            number(factor.fitted.value),
            Cell::figure(range, factor.fitted.low),
            evidence.into(),
        ]
    };
    let (silent, known): (Vec<&Factor>, Vec<&Factor>) =
        found.factors.iter().partition(|it| it.evidence == Evidence::Nothing);
    let silent: Vec<&str> =
        silent.iter().map(|factor| factor.key.as_str()).chain(["collapse.lift"]).collect();
    let caveat = "The fit is drawn toward the stand-ins, the more so the shorter the log.";
    let summary = vec![
        Block::Answer(answer),
        Block::Table(Table::new(
            ["Factor", "Stand-in", "Fitted", "95% interval", "The log"],
            known.into_iter().map(row),
        )),
        Block::Text(format!(
            "The log says nothing about {}. What it leaves out stays assumed.",
            listed(&silent, "or")
        )),
        Block::Note(format!("{caveat} Each factor multiplies the odds of collapse, so above 1 is shakier.")),
    ];
    let curve = |metric: &'static Metric, color, style| Curve {
        label: capital(metric.label),
        color,
        style,
        points: by_step(&found.run, &metric.of(PARTY)),
    };
    let curves = vec![
        curve(&FITTED, ColorRole::Variant(0), CurveStyle::Line),
        curve(&OBSERVED, ColorRole::Overall, CurveStyle::Points),
    ];
    let chart = Chart {
        name: "tower-fall-calibration".to_owned(),
        finding: Some(verdict.to_owned()),
        compact: false,
        title: "Fitted and observed collapse, by height".to_owned(),
        subtitle: format!("{}: {log}.", found.run.variant),
        caveat: caveat.to_owned(),
        quantity: Quantity::of(&COLLAPSE_RATE),
        plot: Plot::Lines(Lines::new("die being placed, counted from the bottom", curves)),
    };
    context.document(
        "Tower Fall: your own hands".to_owned(),
        summary,
        vec![context.section("How well it fits", vec![Block::Chart(chart)])],
    )
}

/// Comments for the end of a saved file: the log does not say who sits where.
pub(crate) fn clumsiness_comment(found: &Calibration) -> String {
    let players = found
        .factors
        .iter()
        .filter_map(|it| Some((it.player.as_deref()?, rounded(it.fitted.value).to_string())));
    let (names, factors): (Vec<&str>, Vec<String>) = players.unzip();
    if names.len() < 2 {
        return String::new();
    }
    let names: String = listed(&names, "and").chars().filter(|letter| !letter.is_control()).collect();
    format!(
        "\n# The clumsiness of {names}. To use it, list one factor for each seat, in order.\n# players = {}\n# collapse.clumsiness = [{}]\n",
        factors.len(),
        factors.join(", ")
    )
}
