//! How a batch is dealt, and its options.

use std::collections::BTreeSet;

use super::book::{self, CLASSES, Saved};
use crate::desk::{Desk, assert_says};

fn roll(options: &str) -> Vec<Saved> {
    Desk::new().characters(&format!("characters --seed 1453 {options}")).into_iter().map(Saved).collect()
}

fn classes(batch: &[Saved]) -> Vec<&str> {
    batch.iter().map(|one| one.text("class")).collect()
}

#[test]
fn classes_are_dealt_in_turn_with_the_core_four_first() {
    assert_eq!(classes(&roll("-n 8")), [&CLASSES[..], &CLASSES[..2]].concat());
    assert_eq!(classes(&roll("-n 3 --class 'Scots Man, thief'")), ["scot", "thief", "scot"]);
}

#[test]
fn a_random_class_is_one_that_honest_scores_allow() {
    let batch = roll("-n 2000 --class random");
    assert_eq!(classes(&batch).into_iter().collect::<BTreeSet<_>>().len(), 6);
    assert!(batch.iter().all(|one| one.score(book::class(one.text("class")).needs) >= 9));
    let mean = batch.iter().map(|one| one.score("str")).sum::<i64>() as f64 / 2000.0;
    assert!((10.3..10.7).contains(&mean), "{mean}");
}

#[test]
fn a_seventh_character_leaves_the_first_six_alone() {
    assert!(roll("-n 6").iter().zip(roll("-n 7")).all(|(six, seven)| six.0 == seven.0));
}

#[test]
fn fixing_the_sex_leaves_unrelated_rolls_alone() {
    for (free, fixed) in roll("--level 4").iter().zip(roll("--level 4 --sex female")) {
        assert_eq!(fixed.text("sex"), "female");
        for key in ["abilities", "social_class", "event", "benefits", "purse"] {
            assert_eq!(free.0[key], fixed.0[key], "{key}");
        }
    }
}

#[test]
fn nothing_repeats_within_a_tableful() {
    let batch = roll("-n 300 --class scot --sex male");
    for table in batch.windows(12) {
        for key in ["name", "looks", "manner", "motive"] {
            assert_eq!(table.iter().map(|one| one.text(key)).collect::<BTreeSet<_>>().len(), 12, "{key}");
        }
    }
}

#[test]
fn names_follow_people_sex_and_station() {
    for one in roll("-n 600") {
        let (name, female) = (one.text("name"), one.text("sex") == "female");
        assert_eq!(name.contains(if female { " verch " } else { " ap " }), one.text("class") == "cymri", "{name}");
        assert!(!name.contains(if female { " son of " } else { " daughter of " }), "{name}");
        assert!(
            !name.contains(" of ") || ["ex-slave", "serf", "peasant", "villain"].contains(&one.text("social_class")),
            "{name}"
        );
    }
}

#[test]
fn score_and_hit_point_options_are_obeyed() {
    let batch = roll("-n 900 --scores 4d6 --class cymri");
    let mean = batch.iter().map(|one| one.score("str")).sum::<i64>() as f64 / 900.0;
    assert!((11.95..12.55).contains(&mean), "{mean}");
    for one in roll("-n 60 --min-modifier 5 --full-hp") {
        assert!(
            ["str", "dex", "con", "int", "wis", "cha"].iter().map(|ability| one.modifier(ability)).sum::<i64>() >= 5
        );
        assert_eq!(one.0["hit_dice"], serde_json::json!([6, book::class(one.text("class")).hit_die]));
    }
}

#[test]
fn an_impossible_demand_is_an_error_that_names_the_most_possible() {
    let desk = Desk::new();
    assert_says(&desk.fail("characters --min-modifier 19", 2), &["never", "ask for +9 at most"]);
    assert_says(&desk.fail("characters --min-modifier 15", 2), &["less than once in 10,000"]);
}
