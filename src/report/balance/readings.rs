//! Readings of the rulebook, side by side.

use super::wording::{in_figures, number, verdict};
use crate::analysis::balance::doubts::ReadingProbe;
use crate::analysis::balance::game::GameBalance;
use crate::analysis::results::Run;
use crate::engine::concern::Level;
use crate::engine::metric::{ALL, Unit, WIN_RATE};
use crate::engine::settings::EXPERT;
use crate::report::chart::{Chart, ColorKey, ColorRole, Dot, Plot, Quantity, RangeRow, Ranges};
use crate::report::context::ReportContext;
use crate::report::document::{Block, Cell, Section, Table, named_row};
use crate::report::plots::chart;
use crate::words::{capital, listed};

/// `None` if no reading is still open.
pub(super) fn section(context: &ReportContext, game: &GameBalance) -> Option<Section> {
    let (major, minor): (Vec<&ReadingProbe>, Vec<&ReadingProbe>) =
        game.doubts.readings.iter().partition(|it| it.info.is_major);
    let (main, mut blocks) = (game.main(), Vec::new());
    if !major.is_empty() {
        blocks.push(Block::Text(format!(
   "These {} readings are different games. You know which you play, so pick it with its line, on a command line \
             or as `key = value` in a house-rule file, and make the report again.", major.len() + 1
  )));
        blocks.push(side_by_side(game, &major).into());
        blocks.push(survivors(game, &major).into());
    }
    if !minor.is_empty() {
        blocks.push(Block::Heading(
            if major.is_empty() { "Other readings" } else { "Smaller questions of reading" }.to_owned(),
        ));
        blocks.push(one_by_one(game, &minor).into());
    }
    let who =
        if game.doubts.by_expert { "experts, with any casual figures in brackets" } else { "casual players" };
    blocks.push(Block::Note(format!("{}, played by {who}.", main.title)));
    (!game.doubts.readings.is_empty()).then(|| context.section("readings of the rules", blocks))
}

fn line(reading: &ReadingProbe) -> String {
    format!("`--set {}`", reading.change)
}

/// A column for each reading.
fn side_by_side(game: &GameBalance, major: &[&ReadingProbe]) -> Table {
    let (doubts, defaults) = (&game.doubts, major.iter().map(|it| it.info.by_default).collect::<Vec<_>>());
    let mut table = Table::new(["If".to_owned(), capital(&listed(&defaults, "and"))], []);
    table.headers.extend(major.iter().map(|it| capital(it.info.otherwise)));
    table.rows.push(named_row(
        "Its line",
        ["as it stands".into()].into_iter().chain(major.iter().map(|it| line(it).into())),
    ));
    for concern in game.info().outline.concerns {
        let answer = |run: &Run, casual: &Run| -> Cell {
            let Some(figure) = concern.read(run) else { return "-".into() };
            let casual = concern.read(casual).filter(|_| doubts.by_expert);
            let beside = casual.map_or(String::new(), |it| format!(" ({})", number(concern, it.value)));
            let text = format!("{}: {}{beside}", verdict(concern, figure), in_figures(concern, figure.value));
            Cell {
                warns: concern.sure_level(figure).is_some_and(|level| level != Level::Within),
                ..text.into()
            }
        };
        let mut row = named_row(concern.topic, [answer(&doubts.nominal.run, &doubts.nominal.casual)]);
        row.extend(major.iter().map(|it| answer(&it.probe.run, &it.probe.casual)));
        table.rows.push(row);
    }
    table
}

fn survivors(game: &GameBalance, major: &[&ReadingProbe]) -> Chart {
    let (doubts, key) = (&game.doubts, WIN_RATE.of(ALL));
    let [first, second] = [0, 1].map(ColorRole::Variant);
    let row = |label: &str, run: &Run, casual: &Run| {
        let dot = |color, run: &Run| Some(Dot { color, estimate: run.estimate(&key)? });
        let casual = dot(second, casual).filter(|_| doubts.by_expert);
        RangeRow { label: label.to_owned(), dots: dot(first, run).into_iter().chain(casual).collect() }
    };
    let mut rows = vec![row("the reading assumed", &doubts.nominal.run, &doubts.nominal.casual)];
    rows.extend(
        major.iter().map(|it| row(&format!("“{}”", it.info.otherwise), &it.probe.run, &it.probe.casual)),
    );
    let legend = if doubts.by_expert {
        vec![ColorKey::new(first, EXPERT), ColorKey::new(second, "casual")]
    } else {
        Vec::new()
    };
    let plot = Plot::Ranges(Ranges { legend, ..Ranges::new("reading", rows) });
    chart(
        &doubts.nominal.run,
        format!("{}-readings", game.info().id),
        "Who survives, by reading",
        Quantity::new("survival", Unit::Rate),
        plot,
    )
    .subtitled(format!("{}.", game.main().title))
}

/// A row for each reading, with the verdicts that it changes.
fn one_by_one(game: &GameBalance, readings: &[&ReadingProbe]) -> Table {
    let mut table = Table::new(["If", "Its line", "What changes in the scorecard"], []);
    for reading in readings {
        let mut changes = Vec::new();
        for concern in game.info().outline.concerns {
            if let Some(figure) = concern.read(&reading.probe.run)
                && !concern.agrees(&reading.probe.run, &game.doubts.nominal.run)
            {
                changes.push(format!("{}: {}", concern.topic, in_figures(concern, figure.value)));
            }
        }
        let changes = if changes.is_empty() { "no verdict".to_owned() } else { changes.join("; ") };
        table.rows.push(named_row(&capital(reading.info.otherwise), [line(reading).into(), changes.into()]));
    }
    table
}
