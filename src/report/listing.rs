//! What is listed and not measured: the rules in force, and a game's moves.

use super::context::{ReportContext, assumed, rules_title};
use super::document::{Block, Cell, Document, Table};
use super::sweep::label;
use crate::analysis::results::Run;
use crate::config::variant_config::{Checked, STRATEGY, VariantConfig};
use crate::engine::game::Replay;
use crate::engine::settings::{self, Entry, Setting, Settings, StrategyConfig};
use crate::schema::keys::Source;
use crate::schema::value::Value;
use crate::words::{capital, counted};

/// Rows for CSV and JSON.
pub(crate) struct Listing {
    /// The command, and what JSON calls the rows.
    pub(crate) names: (&'static str, &'static str),
    pub(crate) columns: &'static [&'static str],
    pub(crate) rows: Vec<Vec<Value>>,
}

/// Every setting in force, under its full key. Cells of rows that are not played are left out.
fn in_force(settings: &Settings) -> Vec<(String, &Setting)> {
    let mut all: Vec<_> = settings.values.0.iter().map(|it| (it.key.name.to_owned(), it)).collect();
    all.extend(options(settings));
    for table in &settings.tables {
        for entry in settings.played(table) {
            all.extend(
                entry
                    .cells
                    .0
                    .iter()
                    .map(|cell| (format!("{}.{}.{}", table.keys.name, entry.id, cell.key.name), cell)),
            );
        }
    }
    all
}

/// The table's strategy options, then those in which a seat differs.
fn options(settings: &Settings) -> Vec<(String, &Setting)> {
    let table = &settings.tactics.options;
    let mut all: Vec<_> = table.0.iter().map(|it| (format!("{STRATEGY}.{}", it.key.name), it)).collect();
    for (number, StrategyConfig { options, .. }, _) in &settings.seats {
        let differing = options.0.iter().filter(|it| it.value != *table.get(it.key.name));
        all.extend(differing.map(|it| (format!("{STRATEGY}.seat-{number}.{}", it.key.name), it)));
    }
    all
}

pub(crate) fn rules_listing(checked: &Checked) -> Listing {
    let row = |(key, it): (String, &Setting)| {
        vec![
            Value::Text(key),
            it.value.clone(),
            it.source.label().into(),
            it.key.value_type.describe().as_str().into(),
            it.key.help.into(),
        ]
    };
    let rows = in_force(&checked.settings).into_iter().map(row).collect();
    Listing { names: ("rules", "keys"), columns: &["key", "value", "source", "allowed", "meaning"], rows }
}

pub(crate) fn rules_document(
    context: &ReportContext,
    draft: &VariantConfig,
    Checked { settings, .. }: &Checked,
) -> Document {
    let all = in_force(settings);
    let count = |source| {
        all.iter()
            .filter(|(_, it)| it.source == source && (source == Source::Assumed || !it.value.is_blank()))
            .count()
    };
    let title = if draft.name == draft.info().id {
        draft.info().title.to_owned()
    } else {
        format!("{}, {}", draft.info().title, draft.name)
    };
    let answer = format!(
        "{title}: {} in force, and {} of your own.",
        counted(count(Source::Assumed), "assumed value"),
        count(Source::User)
    );
    let row = |(key, it): (String, &Setting)| {
        vec![key.into(), it.value.to_string().into(), it.source.label().into(), it.key.help.into()]
    };
    let keys = settings.values.0.iter().map(|it| (it.key.name.to_owned(), it));
    let headers = ["Key", "Value", "Source", "Meaning"];
    let mut summary = vec![Block::Answer(answer)];
    summary.extend((!draft.description.is_empty()).then(|| Block::Text(draft.description.clone())));
    summary.push(Block::Table(Table::new(headers, keys.map(row))));
    summary.push(Block::Heading(format!("Strategy: {}", draft.strategy())));
    let script =
        settings.tactics.script.iter().map(|script| format!("The script {} is asked first.", script.path));
    summary.extend(
        [settings.tactics.description.clone()]
            .into_iter()
            .filter(|it| !it.is_empty())
            .chain(script)
            .map(Block::Text),
    );
    summary.push(Block::Table(Table::new(headers, options(settings).into_iter().map(row))));
    for table in settings.tables.iter().rev() {
        summary.push(Block::Heading(format!(
            "{} in play: ? marks an assumed value, and * one of yours",
            capital(table.keys.name)
        )));
        summary.push(Block::Table(entries(settings, table)));
    }
    context.document(format!("{title}: the rules in force"), summary, Vec::new())
}

fn entries(settings: &Settings, table: &settings::DataTable) -> Table {
    let says = |cell: &Setting| cell.source != Source::Printed || !cell.value.is_blank();
    let shown = |&at: &usize| at > 1 && settings.played(table).any(|entry| says(&entry.cells.0[at]));
    let columns: Vec<usize> = (0..table.keys.columns.len()).filter(shown).collect();
    let cell = |cell: &Setting| {
        let text = match (&cell.value, cell.source) {
            (Value::Bool(true), _) => "yes".to_owned(),
            (Value::Bool(false), Source::Assumed) => "no".to_owned(),
            (blank, source)
                if source != Source::Assumed && (blank.is_blank() || *blank == Value::Bool(false)) =>
            {
                return Cell::default();
            }
            (value, _) => label(value),
        };
        let mark = match cell.source {
            Source::Assumed => "?",
            Source::User => "*",
            _ => "",
        };
        Cell::from(format!("{text}{mark}"))
    };
    let row = |entry: &Entry| {
        [entry.id.clone().into()]
            .into_iter()
            .chain(columns.iter().map(|&at| cell(&entry.cells.0[at])))
            .collect()
    };
    Table::new(
        ["id"].into_iter().chain(columns.iter().map(|&at| table.keys.columns[at].key.name)),
        settings.played(table).map(row),
    )
}

pub(crate) fn replay_listing(game: u64, replays: &[Replay]) -> Listing {
    let mut rows = Vec::new();
    for replay in replays {
        let moves =
            replay.parts.iter().flat_map(|part| part.moves.iter().map(|it| (part.title.as_str(), it.trim())));
        for (part, text) in moves.chain([("End", replay.ending.as_str())]) {
            rows.push(vec![
                Value::Int(game as i64),
                replay.subject.as_str().into(),
                Value::Bool(replay.won),
                part.into(),
                text.into(),
            ]);
        }
    }
    Listing { names: ("replay", "moves"), columns: &["game", "subject", "won", "part", "move"], rows }
}

pub(crate) fn replay_document(context: &ReportContext, run: &Run, game: u64, replays: &[Replay]) -> Document {
    let mut summary = Vec::new();
    for replay in replays {
        summary.push(Block::Answer(format!(
            "Game {game} of seed {}, played by `{}`. {}",
            context.seed, run.strategy, replay.ending
        )));
        for part in &replay.parts {
            summary.extend([Block::Heading(part.title.clone()), Block::Moves(part.moves.clone())]);
        }
    }
    summary.push(Block::Note(assumed(run)));
    context.document(format!("{}: game {game}", rules_title(run)), summary, Vec::new())
}
