//! Dice notation, and the `roll` command.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sheetwright::dice::{Dice, Seed};

use crate::desk::{Desk, assert_says};

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1453), failure_persistence: None, cases: 2000, ..Default::default() }
}

fn rolls(dice: &str) -> Vec<i64> {
    Desk::new().stdout(&format!("roll '{dice}' -n 10000 --seed 1")).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn each_notation_rolls_its_own_totals_and_mean() {
    let cases: [(&str, Vec<i64>, f64); 14] = [
        ("3d6", (3..=18).collect(), 10.5),
        ("d%", (1..=100).collect(), 50.5),
        ("4d6kh3", (3..=18).collect(), 12.245),
        ("2d20kl1", (1..=20).collect(), 7.175),
        ("2d6x10", (2..=12).map(|n| n * 10).collect(), 70.0),
        ("2D6 × 10", (2..=12).map(|n| n * 10).collect(), 70.0),
        ("1d12-1", (0..=11).collect(), 5.5),
        ("4dF+10", (6..=14).collect(), 10.0),
        ("2*1d4", vec![2, 4, 6, 8], 5.0),
        ("(1d4+1)x10", vec![20, 30, 40, 50], 35.0),
        ("4d6dl1", (3..=18).collect(), 12.245),
        ("3d5", (3..=15).collect(), 9.0),
        ("1d4 + 1d4 − 10", (-8..=-2).collect(), -5.0),
        ("d66", (11..=66).filter(|n| (1..=6).contains(&(n % 10))).collect(), 38.5),
    ];
    for (dice, totals, mean) in cases {
        let rolled = rolls(dice);
        assert_eq!(rolled.iter().copied().collect::<BTreeSet<_>>(), totals.into_iter().collect(), "{dice}");
        let found = rolled.iter().sum::<i64>() as f64 / rolled.len() as f64;
        assert!((found / mean - 1.0).abs() < 0.02, "{dice} averages {found}");
    }
}

#[test]
fn an_exploding_die_never_stops_on_its_highest_face() {
    let rolled = rolls("1d8!");
    assert!(rolled.iter().all(|total| total % 8 != 0));
    let exploded = rolled.iter().filter(|total| **total > 8).count();
    assert!((1100..1400).contains(&exploded), "{exploded} of 10,000 exploded");
}

#[test]
fn bad_or_excessive_dice_are_refused_with_the_cause() {
    let cases = [
        ("1001d6", "the limit is 1000 dice"),
        ("600d6+600d6", "the limit is 1000 dice"),
        ("1d99999999999999999999", "the limit for a number"),
        ("1d1!", "for ever"),
        ("0d6", "no dice"),
        ("1d0", "at least one side"),
        ("2d6kh3", "3 of 2 dice cannot be kept"),
        ("3d", "the number of sides"),
        ("3d6 6", "expected `+` or `-`"),
        ("trade", "did you mean `trades`?"),
    ];
    for (dice, cause) in cases {
        assert_says(&Desk::new().fail(&format!("roll '{dice}'"), 2), &[cause]);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whatever_parses_rolls_and_reads_back(text in "[0-9d%!khlx+ é-]{0,12}") {
        if let Ok(dice) = text.parse::<Dice>() {
            let again: Dice = dice.to_string().parse().unwrap();
            let stream = || Seed::from("1").stream("roll");
            prop_assert_eq!(dice.roll(&mut stream()), again.roll(&mut stream()));
        }
    }

    #[test]
    fn a_sum_stays_within_its_bounds(count in 1..20i64, sides in 1..40i64, times in 1..50i64, plus in 0..99i64, seed: u32) {
        let dice: Dice = format!("{count}d{sides}x{times}-{plus}").parse().unwrap();
        let total = dice.roll(&mut Seed::from(&*seed.to_string()).stream("roll"));
        prop_assert!((count * times - plus..=count * sides * times - plus).contains(&total));
        prop_assert_eq!((total + plus) % times, 0);
    }
}
