//! How much skill matters, in charts and tables.

use crate::analysis::balance::edition::Edition;
use crate::analysis::balance::skill::{Reordering, Skill, TacticVerdict, own_strategy_key};
use crate::analysis::results::{Run, Standing};
use crate::config::variant_config::{Flag, VariantConfig};
use crate::engine::game::Group;
use crate::engine::metric::{Unit, WIN_RATE};
use crate::engine::settings::STRATEGY;
use crate::report::chart::{Chart, Heat, HeatRow, Plot, Quantity, RangeRow, Ranges};
use crate::report::context::{ReportContext, flag_words};
use crate::report::document::{Block, Section, Table, named_row};
use crate::report::figures::{cell, change_cell};
use crate::report::phrases::{games, rules_title};
use crate::report::plots::{chart, strategy_color};
use crate::words::{capital, counted, listed};

/// The tactics that are listed.
const BEST_TACTICS: usize = 8;

/// Whether the best and worst off stay the same under each strategy.
pub(super) fn reordering(skill: &Skill, matters: f64) -> Option<String> {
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
pub(super) fn section(context: &ReportContext, edition: &Edition, prefix: &str) -> Option<Section> {
    let (skill, first) = (&edition.skill, &edition.skill.everyone[0]);
    if skill.everyone.len() == 1 && skill.tactics.is_empty() {
        return None;
    }
    let (key, mut ladder) = (first.game.headline(), skill.everyone.iter().collect::<Vec<_>>());
    ladder.sort_by(|a, b| b.value_or_zero(&key).total_cmp(&a.value_or_zero(&key)));
    let subtitle = format!("{}. {}.", rules_title(first), capital(&games(first)));
    let row = |run: &&Run| {
        named_row(
            &run.strategy,
            [cell(run.headline(), Unit::Rate), run.roster.strategy_description.as_str().into()],
        )
    };

    let mut blocks = vec![
        headlines(first, &ladder, prefix).subtitled(subtitle.clone()).into(),
        Table::new([STRATEGY, key.metric.label, "how it plays"].map(capital), ladder.iter().map(row)).into(),
    ];
    blocks.extend(one_among_others(skill, prefix).map(Block::Chart));
    blocks.extend(reordering(skill, context.matters).map(Block::Text));
    blocks.push(by_character(first, &ladder, prefix).subtitled(subtitle).into());
    blocks.extend(tactics(skill, context.matters));
    blocks.extend(one_players_command(context, edition));
    let others: Vec<Flag> = skill.everyone[1..]
        .iter()
        .map(|run| Flag::new("--with", format!("{STRATEGY}={}", run.strategy)))
        .collect();
    let command = context.command_for("compare", &edition.variant, &flag_words(&others), first.games());
    Some(Section { title: "how much skill matters".to_owned(), command, blocks })
}

fn headlines(first: &Run, ladder: &[&Run], prefix: &str) -> Chart {
    let (game, metric) = (first.game, first.game.headline.metric);
    let row = |run: &&Run| {
        Some(RangeRow::single(&run.strategy, strategy_color(game, &run.strategy), run.headline()?))
    };
    let everywhere = game.multiplayer.as_ref().map_or(String::new(), |it| format!(", in every {}", it.noun));
    let title = format!("{} under each strategy{everywhere}", capital(metric.label));
    let plot = Plot::Ranges(Ranges::new(STRATEGY, ladder.iter().filter_map(row).collect()));
    chart(first, format!("{prefix}-strategies"), &title, Quantity::of(metric), plot)
}

/// `None` for a solo game.
fn one_among_others(skill: &Skill, prefix: &str) -> Option<Chart> {
    let (run, noun) = (&skill.baseline, skill.baseline.game.multiplayer.as_ref()?.noun);
    let rows = skill
        .standings()
        .into_iter()
        .map(|it| RangeRow::single(it.name, strategy_color(run.game, it.name), it.rate));
    Some(chart(
        run,
        format!("{prefix}-skill-ladder"),
        &format!("The skill ladder: one {noun} among {} players", run.strategy),
        Quantity::new(&format!("that {noun}'s win rate"), Unit::Rate),
        Plot::Ranges(Ranges::new(STRATEGY, rows.collect())),
    ))
}

fn by_character(first: &Run, ladder: &[&Run], prefix: &str) -> Chart {
    let (noun, mut rows) = (first.game.words.character, Vec::new());
    for Standing { subject, .. } in first.standings(Group::Characters) {
        rows.push(HeatRow::new(
            &subject.name,
            ladder.iter().map(|run| run.estimate(&WIN_RATE.of(&subject.id))),
        ));
    }
    let columns = ladder.iter().map(|run| run.strategy.clone()).collect();
    let plot = Plot::Heat(Heat { x_label: STRATEGY.to_owned(), y_label: noun.to_owned(), columns, rows });
    let (name, title) = (format!("{prefix}-skill-by-{noun}"), format!("Win rate by {noun} and strategy"));
    chart(first, name, &title, Quantity::of(&WIN_RATE), plot)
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
    let (skill, info, mut with) = (&edition.skill, edition.variant.info(), Vec::new());
    let (key, mut rules, mut what) =
        (own_strategy_key(info), VariantConfig::clone(&edition.variant), "the tactics".to_owned());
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
