//! How much skill matters, in charts and tables.

use super::series::charts_of;
use crate::analysis::balance::edition::Edition;
use crate::analysis::balance::game::GameBalance;
use crate::analysis::balance::skill::{Reordering, Skill, TacticVerdict, own_strategy_key};
use crate::analysis::balance::stages::Depth;
use crate::analysis::results::{Run, Standing};
use crate::config::variant_config::{Flag, VariantConfig};
use crate::engine::game::Group;
use crate::engine::info::Multiplayer;
use crate::engine::metric::{Unit, WIN_RATE};
use crate::engine::settings::STRATEGY;
use crate::report::chart::{Chart, Heat, HeatRow, Plot, Quantity};
use crate::report::context::{ReportContext, flag_words};
use crate::report::document::{Block, Section, Table, named_row};
use crate::report::figures::{amount, cell, change_cell, typed};
use crate::report::plots::strategy_color;
use crate::report::run_charts::RunCharts;
use crate::stats::estimate::Estimate;
use crate::words::{capital, counted, listed};

/// The tactics that are listed.
const BEST_TACTICS: usize = 8;

/// Whether the best and worst off stay the same under each strategy.
fn reordering(skill: &Skill, matters: f64) -> Option<String> {
    let (noun, mut changes) = (skill.baseline.game.words.character, Vec::new());
    for Reordering { strategy, best, worst } in skill.reorderings(matters)? {
        let mut ends = Vec::from_iter(best.map(|it| format!("{} is best off", it.name)));
        ends.extend(worst.map(|it| format!("{} is worst off", it.name)));
        changes.push(format!("under `{strategy}` {}", listed(&ends, "and")));
    }
    Some(match changes.is_empty() {
        true => format!("The best- and worst-off {noun} stay the same under every strategy."),
        false => format!("The ranking by {noun} changes with strategy: {}.", changes.join("; ")),
    })
}

/// `None` for a game with one strategy and no options.
pub(super) fn section(context: &ReportContext, game: &GameBalance, depth: Depth) -> Option<Section> {
    let (main, info) = (game.main(), game.info());
    let (skill, first) = (&main.skill, &main.skill.everyone[0]);
    if skill.everyone.len() == 1 && skill.tactics.is_empty() {
        return None;
    }
    let (key, mut ladder) = (info.headline(), skill.everyone.iter().collect::<Vec<_>>());
    ladder.sort_by(|a, b| b.value_or_zero(&key).total_cmp(&a.value_or_zero(&key)));
    let mut table = Table::new([STRATEGY, key.metric.label, "how it plays"].map(capital), []);
    for run in &ladder {
        table.rows.push(named_row(
            &run.strategy,
            [cell(run.headline(), Unit::Rate), run.roster.strategy_description.as_str().into()],
        ));
    }
    let text = format!(
        "A strategy is one computer player's way of choosing. The casual table follows `{}`. Tables here are for {}.",
        first.strategy, main.title
    );

    let mut blocks = vec![Block::Text(text), table.into()];
    blocks.extend(how_good(game, depth).map(Block::Text));
    let everywhere = info.multiplayer.as_ref().map_or(String::new(), |it| format!(", in every {}", it.noun));
    let title = format!("{} under each strategy{everywhere}", capital(key.metric.label));
    let names: Vec<&str> = ladder.iter().map(|run| run.strategy.as_str()).collect();
    let everyone =
        |skill: &Skill, name: &str| skill.everyone.iter().find(|run| run.strategy == name)?.headline();
    blocks.push(by_strategy(game, &names, everyone, "strategies", &title, Quantity::of(key.metric)).into());
    if let Some(Multiplayer { noun, .. }) = &info.multiplayer {
        let names: Vec<&str> = skill.standings().iter().map(|it| it.name).collect();
        let one = |skill: &Skill, name: &str| Some(skill.standings().iter().find(|it| it.name == name)?.rate);
        let title = format!("The skill ladder: one {noun} among {} players", first.strategy);
        blocks.push(
            by_strategy(
                game,
                &names,
                one,
                "skill-ladder",
                &title,
                Quantity::new(&format!("that {noun}'s win rate"), Unit::Rate),
            )
            .into(),
        );
    }
    blocks.extend(reordering(skill, context.matters).map(Block::Text));
    blocks.push(by_character(game, &names).into());
    blocks.extend(tactics(skill, context.matters));
    blocks.extend(one_players_command(context, main));
    let others: Vec<Flag> = skill.everyone[1..]
        .iter()
        .map(|run| Flag::new("--with", format!("{STRATEGY}={}", run.strategy)))
        .collect();
    let command = context.command_for("compare", &main.casual.variant, &flag_words(&others), first.games());
    Some(Section { title: "how much skill matters".to_owned(), command, blocks })
}

/// How near an expert that learns comes to best play.
fn how_good(game: &GameBalance, depth: Depth) -> Option<String> {
    game.main().expert.as_ref()?.variant.workload.learning.as_ref()?;
    let mut text = format!(
        "The expert learns by practice. The one behind the main figures had {}% of its usual amount, and all other practice \
         was cut to {}%. Another expert's figures can differ by several points, and only the intervals of values cover that.",
        typed(depth.lead_practice()),
        typed(depth.practice())
    );
    if let Some(gain) = game.further_gain.as_ref().and_then(|run| run.rows.first()?.estimate) {
        text += &format!(
            " At a table of experts, one who practises further against the rest still gains {}; under best play that would be 0.",
            amount(gain, Unit::Points)
        );
    }
    Some(text)
}

/// The casual table of each edition, as the series of a chart.
fn by_edition(game: &GameBalance) -> RunCharts<'_> {
    let mut charts =
        charts_of(game, |it| Some(&it.edition.casual.run).filter(|_| !it.play.variant.workload.has_expert));
    for (series, edition) in charts.series.iter_mut().zip(&game.editions) {
        series.label = edition.label.clone().unwrap_or_default();
    }
    charts
}

/// A row for each strategy, with a dot for each edition.
fn by_strategy(
    game: &GameBalance,
    names: &[&str],
    figure: impl Fn(&Skill, &str) -> Option<Estimate>,
    name: &str,
    title: &str,
    quantity: Quantity,
) -> Chart {
    let (charts, mut rows) = (by_edition(game), Vec::new());
    for strategy in names {
        let of_run = |run: &Run| {
            figure(&game.editions.iter().find(|it| it.casual.run.variant == run.variant)?.skill, strategy)
        };
        rows.push(charts.row(strategy, strategy_color(game.info(), strategy), of_run));
    }
    charts.chart(name, title, quantity, Plot::Ranges(charts.ranges(STRATEGY, rows)))
}

fn by_character(game: &GameBalance, strategies: &[&str]) -> Chart {
    let (mut columns, mut runs) = (Vec::new(), Vec::new());
    for edition in &game.editions {
        for &strategy in strategies {
            columns.push(
                edition
                    .label
                    .as_ref()
                    .filter(|_| game.editions.len() > 1)
                    .map_or(strategy.to_owned(), |label| format!("{strategy}, {label}")),
            );
            runs.push(edition.skill.everyone.iter().find(|run| run.strategy == strategy));
        }
    }
    let (noun, mut rows) = (game.info().words.character, Vec::new());
    for Standing { subject, .. } in game.main().lead().run.standings(Group::Characters) {
        rows.push(HeatRow::new(
            &subject.name,
            runs.iter().map(|&run| run?.estimate(&WIN_RATE.of(&subject.id))),
        ));
    }
    let plot = Plot::Heat(Heat { x_label: STRATEGY.to_owned(), y_label: noun.to_owned(), columns, rows });
    let mut charts = by_edition(game);
    charts.series.truncate(1);
    charts.chart(
        &format!("skill-by-{noun}"),
        &format!("Win rate by {noun} and strategy"),
        Quantity::of(&WIN_RATE),
        plot,
    )
}

fn tactics(skill: &Skill, matters: f64) -> Vec<Block> {
    if skill.tactics.is_empty() {
        return Vec::new();
    }
    let mut table = Table::new(["Tactic", "Win rate", "Change", "For that player"], []);
    for TacticVerdict { tactic, diff, verdict } in
        skill.tactic_verdicts(matters).into_iter().take(BEST_TACTICS)
    {
        let rate = cell(tactic.run.estimate(&skill.own_row), Unit::Rate);
        table.rows.push(named_row(
            &tactic.label,
            [rate, change_cell(Some(diff), Unit::Rate), verdict.label().into()],
        ));
    }
    let whose =
        skill.baseline.game.multiplayer.as_ref().map_or(String::new(), |it| format!(" in one {}", it.noun));
    vec![
        Block::Heading(format!(
            "The best of {} to one option{whose}",
            counted(skill.tactics.len(), "change")
        )),
        table.into(),
    ]
}

/// How to play again what the section's own command leaves out: one player's strategies and tactics.
fn one_players_command(context: &ReportContext, edition: &Edition) -> Option<Block> {
    let (skill, info, mut with) = (&edition.skill, edition.casual.variant.info(), Vec::new());
    let (key, mut rules, mut what) =
        (own_strategy_key(info), VariantConfig::clone(&edition.casual.variant), "the tactics".to_owned());
    if let Some(it) = &info.multiplayer {
        rules = rules.with_flag_for(it.levelling_key, it.levelling_value);
        what = format!("one {}'s figures", it.noun);
        with.extend(skill.strategies.iter().map(|it| Flag::new("--with", format!("{key}={}", it.label))));
    }
    with.extend(
        skill.tactics.iter().take(BEST_TACTICS).map(|it| Flag::new("--with", format!("{key}.{}", it.label))),
    );
    let command = context.command_for("compare", &rules, &flag_words(&with), skill.baseline.games());
    (!with.is_empty()).then(|| Block::Note(format!("For {what}: `{command}`")))
}
