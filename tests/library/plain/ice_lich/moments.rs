//! Own rules in one game.

use super::cards::{ABILITIES, METERS};
use super::hero::{Attempt, HEALTH, Hero, SANITY};
use super::rules::{Facts, Rule, value};

impl Hero<'_, '_> {
    /// Tries a moment's rules. `None` if the game is lost afterwards.
    pub(super) fn moment(&mut self, when: &str) -> Option<()> {
        for (index, rule) in self.game.rules.iter().enumerate().filter(|(_, rule)| rule.when == when) {
            if when == "losing" && self.is_alive() || when == "card" && self.attempt.skip {
                break;
            }
            let before = self.meters;
            self.try_rule(index, rule);
            let mut at_0 = [HEALTH, SANITY].into_iter().filter(|&meter| self.meters[meter] == 0);
            if at_0.all(|meter| before[meter] > 0) && !self.is_alive() {
                self.outcome.killer = Some(&rule.id);
            }
            if when != "losing" && !self.is_alive() {
                self.moment("losing")?;
            }
        }
        self.is_alive().then_some(())
    }

    fn has_owner(&self, rule: &Rule) -> bool {
        let mut cards = self.held.iter().chain(&self.lore_found).chain(&self.attempt.card);
        rule.owner.is_empty() || rule.owner == self.id || cards.any(|card| card.id == rule.owner)
    }

    fn try_rule(&mut self, index: usize, rule: &Rule) {
        if !self.has_owner(rule) || rule.limit == Some(self.uses[index]) {
            return;
        }
        let mut effects = &rule.otherwise;
        if value(&rule.condition, self) != 0 {
            if rule.optional && value(&rule.use_if, self) == 0 {
                return;
            }
            self.uses[index] += 1;
            self.outcome.firings[index] += 1;
            effects = &rule.effects;
        }
        for effect in effects {
            self.effect(effect, &rule.owner);
        }
    }

    fn effect(&mut self, words: &[String], owner: &str) {
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["item"] => self.draw_item(),
            ["lose", "item"] => self.items.extend(self.held.pop()),
            ["pick", "item", count] => {
                let drawn = self.items.len().min(count.parse().unwrap());
                let passed: Vec<_> = self.items.drain(drawn.min(1)..drawn).collect();
                self.items.extend(passed);
                self.draw_item();
            }
            ["discard"] => {
                let place = self.held.iter().position(|item| item.id == owner);
                self.items.extend(place.map(|place| self.held.remove(place)));
            }
            ["reroll", which] => {
                let (face, [first, second]) = (self.below(6) as i32 + 1, self.attempt.dice);
                let kept = if which == "low" { first.max(second) } else { first.min(second) };
                self.attempt.dice = [kept, face];
                self.attempt.margin += kept + face - first - second;
            }
            ["skip"] => self.attempt.skip = true,
            ["shortcut"] => self.attempt.shortcut = true,
            ["no", "event"] => self.attempt.no_event = true,
            ["no", "penalty"] => self.attempt.no_penalty = true,
            [name, sign, ..] => {
                let amount = value(&words[2..], self);
                let (quantity, least, most) = self.quantity(name);
                let changed = match sign {
                    "+" => *quantity + amount,
                    "-" => *quantity - amount,
                    _ => amount,
                };
                *quantity = changed.clamp(least, most);
            }
            _ => panic!("{words:?} is no effect"),
        }
    }

    /// What an effect changes, with its least and its most.
    fn quantity(&mut self, name: &str) -> (&mut i32, i32, i32) {
        if let Some(meter) = METERS.iter().position(|&it| it == name) {
            return (&mut self.meters[meter], 0, self.game.meter_cap);
        }
        if let Some(ability) = ABILITIES.iter().position(|&it| it == name) {
            return (&mut self.abilities[ability], -60, 60);
        }
        let of_attempt = match name {
            "lich" => return (&mut self.lich, self.least_lich, 30),
            "target" => &mut self.attempt.target,
            "bonus" => &mut self.attempt.bonus,
            "margin" => &mut self.attempt.margin,
            "harm" => &mut self.attempt.harm,
            counter => return (self.outcome.counters.get_mut(counter).unwrap(), -100, 100),
        };
        (of_attempt, -30_000, 30_000)
    }
}

impl Facts for Hero<'_, '_> {
    fn number(&mut self, word: &str) -> i32 {
        let Attempt { dice: [first, second], rerolls, .. } = self.attempt;
        if let Some(ability) = ABILITIES.iter().position(|&it| it == word) {
            return self.ability(ability);
        }
        if let Some((count, sides)) = word.split_once('d')
            && let Ok(sides) = sides.parse()
        {
            return (0..count.parse().unwrap_or(1)).map(|_| self.below(sides) as i32 + 1).sum();
        }
        match word {
            "items" => self.held.len() as i32,
            "potions" => self.held.iter().filter(|item| item.stake != [0; 3]).count() as i32,
            "lore" => self.lore_found.len() as i32,
            "floor" => self.floor as i32,
            "floors" => self.game.floors as i32,
            "in_fight" => self.in_fight().into(),
            "rooms_seen" => self.rooms_seen,
            "rooms_left" => self.rooms_left,
            "low" => first.min(second),
            "high" => first.max(second),
            "doubles" => (first == second).into(),
            "rerolls" => rerolls,
            _ => *self.quantity(word).0,
        }
    }

    fn name(&self, fact: &str) -> Option<&str> {
        match fact {
            "character" => Some(self.id),
            "card" => Some(&self.attempt.card?.id),
            "deck" => Some(&self.attempt.card?.deck),
            "roll" => Some(self.attempt.tested.map_or("none", |ability| ABILITIES[ability])),
            _ => None,
        }
    }
}
