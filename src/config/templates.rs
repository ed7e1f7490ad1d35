//! The files that `init` writes, drawn from a game's declarations.

use super::variant::Variant;
use crate::engine::info::{GameInfo, Multiplayer};
use crate::engine::settings::{EXPERT, STEADY};
use crate::schema::language::table::RULES;
use crate::schema::language::vocabulary::Vocabulary;
use crate::schema::values::Setting;
use crate::words::{capital, listed};

pub(crate) const RULES_FILE: &str = "rules.toml";
const STRATEGY_FILE: &str = "strategy.toml";
const PLAYTESTS_FILE: &str = "playtests.csv";

pub(crate) struct Template {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// The files for a game as it is built in.
pub(crate) fn files(game: &Variant) -> Vec<Template> {
    let info = game.info();
    let mut files = vec![
        Template { name: RULES_FILE.to_owned(), text: rules(info, game) },
        Template { name: STRATEGY_FILE.to_owned(), text: strategy(info, game) },
    ];
    for it in game.settings.tables.iter().filter(|it| it.keys.vocabulary().is_none()) {
        files.push(Template { name: format!("{}.csv", it.keys.name), text: it.keys.built_in.to_owned() });
    }
    for starter in info.starters {
        files.push(Template { name: starter.name.to_owned(), text: starter.text.to_owned() });
    }
    if let Some(log) = game.game.playtest_log() {
        let headings: Vec<&str> = log.columns.iter().map(|column| column.name).collect();
        files.push(Template { name: PLAYTESTS_FILE.to_owned(), text: headings.join(",") + "\n" });
    }
    files
}

fn comment(text: &str) -> String {
    let options = textwrap::Options::new(90).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent("# ").subsequent_indent("# ")) + "\n"
}

/// A key with its help, switched off.
fn offer(setting: &Setting, source: &str) -> String {
    let Setting { key, value, .. } = setting;
    let help = comment(&format!("{}. {}.{source}", key.help, capital(&key.value_type.describe())));
    format!("\n{help}# {} = {}\n", key.name, value.toml())
}

fn rules(info: &GameInfo, game: &Variant) -> String {
    let mut text = comment(&format!(
        "House rules for {}. To change a rule, take the # off its last line and edit the value. \
         An assumed value that you set, even to what it was, no longer counts as a stand-in.",
        info.title
    ));
    text += &format!(
        "extends = \"{}\"\nname = \"My rules\"\ndescription = \"\"\nstrategy = \"{STRATEGY_FILE}\"\n",
        info.id
    );
    for table in info.tables.iter().filter(|table| table.vocabulary().is_none()) {
        let (name, sets_key) = (table.name, table.sets_key());
        let played = sets_key.map_or(String::new(), |key| format!(", which is played once `{key}` lists it"));
        text += "\n";
        text += &comment(&format!(
            "Your {name}, as CSV, TSV, XLSX or ODS. A cell that you change stops being a stand-in. \
             If a stand-in was right already, delete its column's name from the row's `assumed` cell."
        ));
        text += &format!("{name}_file = \"{name}.csv\"\n");
        text += &comment(&format!(
            "More {name}, laid over those by id. New rows form a set named after their file{played}."
        ));
        text += &format!("# add_{name} = [\"my-{name}.csv\"]\n");
    }
    let offers =
        game.settings.values.0.iter().map(|it| offer(it, &format!(" ({})", capital(it.source.label()))));
    text.extend(offers);
    text.extend(info.vocabulary().map(own_rules));
    text
}

/// Examples, switched off. They come last, since TOML files every later key under a heading.
fn own_rules(vocabulary: &Vocabulary) -> String {
    let mut text = "\n".to_owned();
    text += &comment("Own rules say \"when this happens, do that\". They can be the rows of a spreadsheet.");
    text += &format!("# add_{RULES} = [\"my-{RULES}.csv\"]\n\n");
    text += &comment("Or write them here, below every plain key. To try one, take the # off all its lines.");
    for line in vocabulary.examples.lines() {
        text.extend([if line.is_empty() { "" } else { "# " }, line, "\n"]);
    }
    text
}

fn strategy(info: &GameInfo, game: &Variant) -> String {
    let strategy = &game.settings.strategy;
    let mut text =
        comment(&format!("How {} is played. To change an option, take the # off its last line.", info.title));
    text += "name = \"mine\"\n";
    if let Some(expert) = &info.expert {
        let heeded = listed(&expert.heeds.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>(), "and");
        text += "\n";
        text += &comment(&format!(
            "The {EXPERT} plays, and heeds {heeded}. Any other option, or a script, puts `{STEADY}` in its place. \
             Or name the strategy to build on: {}.",
            listed(&info.strategy_names(), "or")
        ));
        text += "# ";
    }
    text += &format!("extends = \"{}\"\n", strategy.name);
    text.extend(
        strategy.options.0.iter().filter(|option| option.key.name != EXPERT).map(|option| offer(option, "")),
    );
    text += "\n# A script that overrides any of the decisions.\n# script = \"mine.rhai\"\n";
    if let Some(multiplayer) = &info.multiplayer {
        let Multiplayer { noun, example_strategy, .. } = multiplayer;
        text += &format!(
            "\n# One {noun} may play differently.\n# {} = \"{example_strategy}\"\n",
            multiplayer.id(2)
        );
    }
    text
}
