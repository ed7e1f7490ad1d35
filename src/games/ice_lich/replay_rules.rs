//! What an own rule has changed, for replays.

use super::effect::ABILITIES;
use super::throw::is_success;
use super::view::View;

/// All in one game that a rule can change, but for its items. Each part is in the words that tell of it.
pub(super) struct RuleSnapshot {
    numbers: Vec<String>,
    /// A sentence for each effect that is in force.
    orders: Vec<&'static str>,
}

impl RuleSnapshot {
    pub(super) fn new(view: &View) -> Self {
        let (meters, attempt, lane) = (view.meters(), &view.state.attempt, view.lane());
        let mut numbers = vec![
            format!("health {}", meters.health),
            format!("sanity {}", meters.sanity),
            format!("luck {}", meters.luck),
        ];
        for (name, ability) in ABILITIES.iter().zip(view.own_abilities()) {
            numbers.push(format!("{} {ability}", name.to_uppercase()));
        }
        numbers.push(format!("the Lich has {} left", view.lich_health()));
        for (counter, values) in view.rules.own.set.counters.iter().zip(&view.state.counters) {
            numbers.push(format!("{} {}", counter.id, values[lane]));
        }
        let result = if is_success(attempt.margin[lane]) { "a success" } else { "a failure" };
        numbers.extend([
            format!("target {}", attempt.target[lane]),
            format!("bonus {}", attempt.bonus[lane]),
            format!("dice {} and {}", attempt.dice[0][lane], attempt.dice[1][lane]),
            format!("margin {} ({result})", attempt.margin[lane]),
            format!("harm {:+}", attempt.harm[lane]),
        ]);
        let mut orders = Vec::new();
        for (games, sentence) in [
            (attempt.skip, "The card is skipped."),
            (attempt.no_penalty, "There is no penalty."),
            (attempt.shortcut, "There is a shortcut."),
            (attempt.no_event, "There is no event."),
        ] {
            orders.extend(games.contains(lane).then_some(sentence));
        }
        Self { numbers, orders }
    }

    /// `None` if nothing differs.
    pub(super) fn changes_since(&self, before: &Self) -> Option<String> {
        let changed = self.numbers.iter().zip(&before.numbers).filter(|(now, before)| now != before);
        let changed: Vec<&str> = changed.map(|(now, _)| now.as_str()).collect();
        let mut sentences = Vec::new();
        if !changed.is_empty() {
            sentences.push(format!("Now {}.", changed.join(", ")));
        }
        sentences
            .extend(self.orders.iter().filter(|it| !before.orders.contains(it)).map(|&it| it.to_owned()));
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
