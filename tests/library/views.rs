//! What a strategy written in Rust sees of a game hangs together.

mod ice_lich {
    use towerlab::ice_lich::{Ability, Card, Meters, Strategy, View};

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
    fn a_strategy_sees_a_consistent_game_and_makes_every_choice() {
        let game = rules("ice-lich", "expansions=doom,stairs,ancient-dead").character("mira").games(300);
        let outcome = game.ice_lich_strategy(Inspector).unwrap().run().unwrap();
        assert!(outcome.get("luck_spent", "mira").unwrap().estimate.value > 0.0);
    }
}

mod tower_fall {
    use towerlab::tower_fall::{
        Challenges, Class, Classes, Dice, Die, Moment, Seat, Seats, Steal, Strategy, Transform, View,
    };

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
    fn a_strategy_sees_a_consistent_game_and_makes_every_choice() {
        let game = rules("tower-fall", "").games(300);
        for game in [game.clone().tower_fall_strategy(Inspector), game.tower_fall_seat(2_usize, Inspector)] {
            assert!(game.unwrap().run().unwrap().get("steals", "party").unwrap().estimate.value > 0.0);
        }
    }
}
