//! The collapse model, fitted to a group's own stacking.

use crate::analysis::calibrate::{Calibration, Evidence, FITTED, Factor, OBSERVED, rounded};
use crate::engine::metric::Metric;
use crate::games::tower_fall::{COLLAPSE_RATE, PARTY};
use crate::report::chart::{Chart, ColorRole, Curve, CurveStyle, Lines, Plot, Quantity};
use crate::report::context::ReportContext;
use crate::report::document::{Block, Cell, Document, Table};
use crate::report::plots::{by_step, chart};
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
    let mut table = Table::new(["Factor", "Stand-in", "Fitted", "95% interval", "The log"], []);
    let mut silent = Vec::new();
    for Factor { key, player, stand_in, fitted, evidence } in &found.factors {
        let range = format!("{} to {}", rounded(fitted.low), rounded(fitted.high));
        let (range, says) = match evidence {
            Evidence::Nothing => {
                silent.push(key.as_str());
                continue;
            }
            Evidence::Held => (String::new(), "held at 1"),
            Evidence::Little => (range, "says little"),
            Evidence::Measured => (range, "narrows it"),
        };
        let name = player.as_ref().map_or(key.clone(), |player| format!("clumsiness of {player}"));
        let [before, after] = [*stand_in, fitted.value].map(|it| Cell::figure(rounded(it).to_string(), it));
        table.add_row(&name, [before, after, Cell::figure(range, fitted.low), says.into()]);
    }
    silent.push("collapse.lift");
    let caveat = "The fit is drawn toward the stand-ins, the more so the shorter the log.";
    let summary = vec![
        Block::Answer(answer),
        table.into(),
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
    let plot = Plot::Lines(Lines::new("die being placed, counted from the bottom", curves));
    let title = "Fitted and observed collapse, by height";
    let chart = Chart {
        finding: Some(verdict.to_owned()),
        subtitle: format!("{}: {log}.", found.run.variant),
        caveat: caveat.to_owned(),
        ..chart(&found.run, "calibration", title, Quantity::of(&COLLAPSE_RATE), plot)
    };
    let sections = vec![context.section("How well it fits", vec![chart.into()])];
    context.document("Tower Fall: your own hands".to_owned(), summary, sections)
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
