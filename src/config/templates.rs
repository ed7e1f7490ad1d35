//! The files that `init` writes, drawn from a game's declarations.

use super::variant_config::Checked;
use crate::engine::game::GameInfo;
use crate::engine::settings::{DataTable, Setting};
use crate::schema::keys::TableKeys;
use crate::words::capital;

pub(crate) const RULES_FILE: &str = "rules.toml";
const STRATEGY_FILE: &str = "strategy.toml";

/// Each file's name and text, for a game as it is built in.
pub(crate) fn files(info: &GameInfo, game: &Checked) -> Vec<(String, String)> {
    let mut files =
        vec![(RULES_FILE.to_owned(), rules(info, game)), (STRATEGY_FILE.to_owned(), strategy(info, game))];
    files.extend(game.settings.tables.iter().map(|it| (format!("{}.csv", it.keys.name), table(it))));
    files.extend(info.starters.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())));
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

fn rules(info: &GameInfo, game: &Checked) -> String {
    let mut text = comment(&format!(
        "House rules for {}. To change a rule, take the # off its last line and edit the value. \
         An assumed value that you set, even to what it was, no longer counts as a stand-in.",
        info.title
    ));
    text += &format!(
        "extends = \"{}\"\nname = \"My rules\"\ndescription = \"\"\nstrategy = \"{STRATEGY_FILE}\"\n",
        info.id
    );
    for &TableKeys { name, sets_key, .. } in info.tables {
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
    text
}

fn strategy(info: &GameInfo, game: &Checked) -> String {
    let tactics = &game.settings.tactics;
    let mut text =
        comment(&format!("How {} is played. To change an option, take the # off its last line.", info.title));
    text += &format!("extends = \"{}\"\nname = \"mine\"\n", tactics.name);
    text.extend(tactics.options.0.iter().map(|option| offer(option, "")));
    text += "\n# A script that overrides any of the decisions.\n# script = \"mine.rhai\"\n";
    if info.seats > 0 {
        text += &format!("\n# One seat may play differently.\n# seat-2 = \"{}\"\n", info.strategies[2].0);
    }
    text
}

/// The built-in table, after a byte-order mark so that Excel reads and saves it as UTF-8.
fn table(table: &DataTable) -> String {
    format!("\u{feff}{}", table.keys.built_in)
}
