//! Every public item of release 7b401fa, used with its types written out. Add to this, but never edit it.

use std::fmt::Debug;
use std::hash::Hash;

use towerlab::{Error, Estimate, Outcome, Problems, Row, Simulation};

fn is_value<T: Copy + Debug + PartialEq + Send + Sync>() {}
fn is_key<T: Copy + Debug + Eq + Hash>() {}
fn is_set<T: Copy + Debug + Default + Eq>() {}
fn is_owned<T: Clone + Debug + PartialEq>() {}

#[test]
fn a_simulation_gives_rows() -> Result<(), Error> {
    is_value::<Estimate>();
    is_value::<Row>();
    is_owned::<Outcome>();
    let plain: Simulation = Simulation::new("ice-lich")?.games(2000_u64).seed(3_u64).character("mira");
    let outcome: Outcome = plain.clone().set("lich_health", "9")?.run_against(&plain)?;
    let row: Option<Row<'_>> = outcome.get("win_rate", "mira");
    let Row { metric, subject, detail, step, estimate, games, diff, .. } = row.unwrap();
    assert_eq!(
        (metric, subject, detail, step, games),
        ("win_rate", "mira", None::<&str>, None::<u32>, 2000_u64)
    );
    let Estimate { value, low, high, .. } = estimate;
    assert!(0.0_f64 < low && low < value && value < high && diff.is_some_and(|it: Estimate| it.high < 0.0));
    assert!(plain.run()?.rows().any(|row: Row<'_>| row.metric == "survival" && row.step == Some(1)));
    let assumed: &[String] = outcome.assumed();
    assert!(assumed.iter().any(|key| key == "stairs"));
    Ok(())
}

#[test]
fn errors_can_be_taken_apart() {
    fn told(error: &(impl std::error::Error + Send + Sync + 'static)) -> String {
        error.to_string()
    }
    is_owned::<Problems>();
    let error = Simulation::new("ice-lich").and_then(|it| it.set("flors", "1")).err().unwrap();
    let said = match &error {
        Error::Input(problems) => problems.to_string(),
        Error::Strategy { game, problems, .. } => format!("{} {problems}", *game + 1_u64),
        Error::Io { action, path, source, .. } => format!("{action} {} {:?}", path.display(), source.kind()),
        _ => String::new(),
    };
    assert!(said.contains("`floors`") && said == told(&error) && Problems::default().to_string() != said);
}

mod ice_lich {
    use towerlab::ice_lich::{Ability, Card, Meters, Strategy, View};

    use super::{is_key, is_owned, is_set};
    use crate::rules;

    /// Checks all that it can see.
    struct Inspector;

    fn inspect(view: View) {
        let (character, cap): (&str, i8) = (view.character(), view.meter_cap());
        let (Meters { health, sanity, luck, .. }, after): (Meters, Meters) =
            (view.meters(), view.after_stake());
        assert!(character == "mira" && health.max(sanity).max(luck) <= cap);
        let (floor, floors, rooms_left, lich): (u8, u8, u8, i8) =
            (view.floor(), view.floors(), view.rooms_left(), view.lich_health());
        assert!((view.in_fight() || floor <= floors) && rooms_left <= 5 && lich <= 30);
        let (card, chance): (&Card, f64) = (view.card(), view.chance());
        assert!(!card.id().is_empty() && !card.name().is_empty() && (0.0..=1.0).contains(&chance));
        assert!(!view.failed() || card.has_roll());
        assert_eq!(view.stake_is_fatal(), after.health.min(after.sanity) <= 0);
        for item in view.items() {
            let (bonus, stake): (i8, Meters) = (item.bonus(Ability::Str), item.stake());
            assert!(item.is_potion() == (stake != Meters::default()) && !(item.is_potion() && bonus != 0));
        }
        let abilities: [i16; 3] = [Ability::Str, Ability::Dex, Ability::Int].map(|it| view.ability(it));
        assert!(abilities.iter().all(|it| it.abs() < 20) && view.random(3) < 3_usize);
    }

    impl Strategy for Inspector {
        fn drink(&self, view: &View) -> Option<usize> {
            view.items().position(Card::is_potion).filter(|_| view.failed())
        }

        fn take_on(&self, view: &View) -> bool {
            inspect(*view);
            view.card().is_optional()
        }

        fn reroll(&self, view: &View) -> bool {
            inspect(*view);
            view.in_fight()
        }

        fn make_room(&self, view: &View) -> usize {
            view.items().len() - 1
        }

        fn shortcut(&self, _: &View) -> bool {
            false
        }
    }

    #[test]
    fn a_strategy_sees_and_decides_all_that_it_did() {
        is_key::<Ability>();
        is_key::<Meters>();
        is_set::<Meters>();
        is_owned::<Card>();
        let game = rules("ice-lich", "expansions=doom,stairs,ancient-dead").character("mira").games(300);
        let outcome = game.ice_lich_strategy(Inspector).unwrap().run().unwrap();
        assert!(outcome.get("luck_spent", "mira").unwrap().estimate.value > 0.0);
    }
}

mod tower_fall {
    use towerlab::tower_fall::{
        Challenges, Class, Classes, Dice, Die, Moment, Seat, Seats, Steal, Strategy, Transform, View,
    };

    use super::{is_key, is_set, is_value};
    use crate::rules;

    const CLASSES: [Class; 7] = [
        Class::Rogue,
        Class::Barbarian,
        Class::Cleric,
        Class::Paladin,
        Class::Berserker,
        Class::Wizard,
        Class::Bard,
    ];

    /// Checks all that it can see.
    struct Inspector;

    fn inspect(view: View) {
        let (seat, actor, narrator, still_in): (Seat, Seat, Seat, Seats) =
            (view.seat(), view.actor(), view.narrator(), view.still_in());
        assert!(seat == actor && seat != narrator && (1..=4_usize).contains(&seat.number()));
        assert!(still_in.contains(seat) && still_in.after(seat).count() == still_in.len());
        let (floor, floors, difficulty, needed): (u8, u8, u8, u8) =
            (view.floor(), view.floors(), view.difficulty(), view.needed());
        assert!((1..=floors).contains(&floor) && (1..=difficulty).contains(&needed));
        let open: Challenges = view.open();
        assert_eq!((open.easiest(), open.hardest()), (open.iter().min(), open.iter().max()));
        assert_eq!(open.is_empty(), open.easiest().is_none());
        let hand: Dice = view.hand(seat);
        assert_eq!(view.pool(seat), hand.len() + view.tower(seat).rev().count() as u8);
        assert_eq!(Die::all().rev().map(|die| hand.count(die)).sum::<u8>(), hand.len());
        assert_eq!((hand.steadiest(), hand.shakiest()), (hand.iter().min(), hand.iter().max()));
        assert_eq!((view.sides(Die::STEADIEST), view.die(6_u8)), (6_u8, Some(Die::STEADIEST)));
        let odds: [f64; 3] =
            [view.placing_odds(Die::STEADIEST), view.lifting_odds(narrator), view.risk(difficulty)];
        assert!(odds.iter().all(|&it| it >= 0.0) && view.random(3) < 3_usize && !hand.is_empty());
    }

    impl Strategy for Inspector {
        fn character(&self, _: &View, free: Classes) -> Class {
            let list: &'static [Class] = free.list();
            assert!(list.iter().all(|&class| free.contains(class) && CLASSES.contains(&class)));
            list[0]
        }

        fn challenge(&self, view: &View) -> u8 {
            view.open().hardest().unwrap()
        }

        fn use_ability(&self, view: &View, moment: Moment) -> bool {
            let id: &'static str = view.class().id();
            assert!(view.can_use(view.class()));
            match moment {
                Moment::EmptyHand => assert_eq!(id, "rogue"),
                Moment::Failure => assert_eq!(id, "paladin"),
                Moment::Falling => assert_eq!(id, "cleric"),
                Moment::BeforeAttempt => return id != "wizard" || !view.hand(view.seat()).is_empty(),
                _ => {}
            }
            true
        }

        fn stack(&self, view: &View) -> Die {
            inspect(*view);
            view.hand(view.seat()).steadiest().unwrap()
        }

        fn steal(&self, view: &View) -> Steal {
            let first = |seats: Seats| seats.after(view.seat()).next().unwrap();
            if view.robbable_hands().is_empty() {
                return Steal::Tower(first(view.robbable_towers()));
            }
            let victim = first(view.robbable_hands());
            Steal::Hand(victim, view.hand(victim).steadiest().unwrap())
        }

        fn lose(&self, view: &View) -> Die {
            view.hand(view.seat()).shakiest().unwrap()
        }

        fn revive(&self, view: &View) -> Option<Die> {
            view.lost().steadiest()
        }

        fn transform(&self, view: &View) -> Transform {
            let from = view.hand(view.seat()).shakiest().unwrap();
            Transform::new(view.seat(), from, Die::all().find(|&die| die != from).unwrap())
        }
    }

    #[test]
    fn a_strategy_sees_and_decides_all_that_it_did() {
        is_key::<Class>();
        is_key::<Seat>();
        is_set::<Classes>();
        is_set::<Seats>();
        is_set::<Dice>();
        is_set::<Challenges>();
        is_value::<Moment>();
        is_value::<Steal>();
        is_value::<Transform>();
        assert_eq!(CLASSES.map(|class| class as usize), [0, 1, 2, 3, 4, 5, 6]);
        let game = rules("tower-fall", "").games(300);
        for game in [game.clone().tower_fall_strategy(Inspector), game.tower_fall_seat(2_usize, Inspector)] {
            assert!(game.unwrap().run().unwrap().get("steals", "party").unwrap().estimate.value > 0.0);
        }
    }
}
