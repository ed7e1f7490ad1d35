//! What a report does about experts that learn.

use crate::analysis::balance::game::GameBalance;
use crate::analysis::balance::measure_balance;
use crate::analysis::balance::stages::Depth;
use crate::analysis::experiment::Length;
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::testing::variant;

fn balance(settings: &str) -> GameBalance {
    let depth = Depth { length: Some(Length::Games(100)), quick: false };
    let games = [variant("tower-fall", settings)];
    measure_balance(&Runner::new(1, &()), &games, Vec::new(), depth, 0.02).unwrap().games.remove(0)
}

#[test]
fn a_second_expert_checks_the_first_and_casual_problems_follow_the_experts() {
    let game = balance("players=3; dice=4d6; floors=4");
    let (doubts, main) = (&game.doubts, game.main());
    let figures = |run: &Run| run.rows.iter().map(|row| row.estimate).collect::<Vec<_>>();
    assert!(doubts.soundness(|it| figures(&it.run)).experts_differ);
    assert!(!doubts.soundness(|it| figures(&it.casual)).experts_differ);

    assert!(game.problems.is_sorted_by_key(|flaw| flaw.is_casual));
    assert!(game.problems.iter().any(|flaw| flaw.is_casual));
    for flaw in &game.problems {
        let miss = flaw.concern.miss(flaw.concern.read(&flaw.table(main).run).unwrap().value);
        assert!(miss > 0.0, "{}", flaw.concern.topic);
        assert_eq!(game.problems.iter().filter(|it| it.concern.topic == flaw.concern.topic).count(), 1);
    }
}
