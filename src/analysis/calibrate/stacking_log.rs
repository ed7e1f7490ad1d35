//! A group's log of real stacking, one row a tower.

use std::path::Path;

use crate::config::sheet;
use crate::config::sheet::record::{ExpectedTable, Found, Heading, Record};
use crate::error::{Problem, Problems};
use crate::games::tower_fall::read_tower;
use crate::schema::parse::read_bool;
use crate::schema::value_type::ValueType;
use crate::words::{composed, kebab, plain_signs, quoted, same_name};

const MAX_TOWERS: usize = 1_000_000;
const MAX_PLAYERS: usize = 64;

const HEADINGS: [Heading; 3] = [
    Heading::new("dice", &[], true),
    Heading::new("fell", &["collapsed"], true),
    Heading::new("player", &[], false),
];

pub(crate) struct Tower {
    /// From the bottom, as places among the six sizes.
    pub(crate) dice: Vec<u8>,
    /// Whether the last die toppled it.
    pub(crate) fell: bool,
    /// A place in [`Log::players`].
    pub(crate) player: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Log {
    pub(crate) towers: Vec<Tower>,
    pub(crate) players: Vec<String>,
    pub(crate) notes: Vec<String>,
}

pub(crate) fn read(path: &Path) -> Result<Log, Problems> {
    let shape = ExpectedTable {
        name: "towers",
        headings: &HEADINGS,
        by_sheet: None,
        others: &[],
        partial: false,
        max_rows: MAX_TOWERS,
    };
    let Found { records, notes, mut problems } = sheet::read(path, &shape)?;
    let mut log = Log { notes, ..Log::default() };
    if records.iter().all(|record| record.cells[1].as_deref().is_none_or(str::is_empty)) {
        let path = path.display();
        log.notes
            .push(format!("In {path}, every `fell` cell is empty, so every tower is taken to have stood."));
    }
    for record in records {
        let tower = log.tower(&record, &mut problems);
        log.towers.extend(tower);
    }
    let log = problems.or(log)?;
    if log.towers.iter().all(|tower| tower.dice.len() < 2) {
        let fix = "Give each tower a row, with its dice from the bottom (d6 d6 d12 d8) and whether it fell.";
        return Err(Problem::new("the log holds no tower of two dice or more")
            .at(path.display().to_string())
            .fix(fix)
            .into());
    }
    Ok(log)
}

impl Log {
    fn tower(&mut self, record: &Record, problems: &mut Problems) -> Option<Tower> {
        let text = |at: usize| plain_signs(record.cells[at].as_deref().unwrap_or_default());
        let at = |column: usize| {
            move |it: Problem| {
                Problem { cause: format!("{} {}", HEADINGS[column].name, it.cause), ..it }
                    .at(record.place_of(column))
            }
        };
        let dice = problems.keep(read_tower(&text(0)).map_err(at(0)));
        let fell = match text(1).as_str() {
            "" => Ok(false),
            said => read_bool(said)
                .ok_or_else(|| Problem::new(format!("is {}", quoted(said))).fix("Write yes or no.")),
        };
        let fell = problems.keep(fell.map_err(at(1)));
        let player = problems.keep(self.player(&composed(&text(2))).map_err(at(2)));
        let tower = Tower { dice: dice?, fell: fell?, player: player? };
        if tower.fell && tower.dice.len() == 1 {
            let fix = "List the die that toppled it too: it comes last.";
            problems.push(Problem::new("a single die on the table cannot fall").at(record.place()).fix(fix));
        }
        Some(tower)
    }

    fn player(&mut self, name: &str) -> Result<Option<usize>, Problem> {
        // A stray full stop does not make another player, but names with no letters are told apart.
        let letters = Some(kebab(name)).filter(|letters| !letters.is_empty());
        let same = |known: &String| same_name(known, name) || Some(kebab(known)) == letters;
        let known = self.players.iter().position(same);
        if name.is_empty() || known.is_some() {
            return Ok(known);
        }
        if self.players.len() == MAX_PLAYERS {
            return Err(Problem::new(format!("is past the limit of {MAX_PLAYERS} players"))
                .fix("Check the names for slips."));
        }
        self.players.push(ValueType::Name.read(&name.into())?.to_string());
        Ok(Some(self.players.len() - 1))
    }
}
