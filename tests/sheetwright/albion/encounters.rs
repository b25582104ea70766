//! Encounters, journeys and the bestiary.

use std::collections::BTreeSet;

use serde_json::Value;

use super::rows_of;
use crate::desk::{Desk, assert_says};

/// Each with the least and the greatest distance that the book's dice give.
const TERRAINS: [(&str, i64, i64); 9] = [
    ("road", 40, 240),
    ("forest", 20, 120),
    ("hills", 40, 240),
    ("mountains", 20, 120),
    ("marsh", 40, 240),
    ("coast", 40, 240),
    ("village", 10, 60),
    ("city", 10, 60),
    ("ruin", 10, 60),
];

fn bestiary() -> Vec<Value> {
    ["people", "beasts", "undead", "fae", "chaos"].iter().flat_map(|it| rows_of(&format!("bestiary-{it}"))).collect()
}

fn encounters(options: &str) -> Vec<Value> {
    Desk::new().json(&format!("encounters {options}"))["encounters"].as_array().unwrap().clone()
}

fn bounds(dice: &Value) -> std::ops::RangeInclusive<i64> {
    let dice: sheetwright::dice::Dice = dice.as_str().unwrap().parse().unwrap();
    let totals: Vec<i64> = dice.odds().unwrap().iter().map(|(total, _)| total).collect();
    totals[0]..=totals[totals.len() - 1]
}

#[test]
fn every_row_can_be_met_and_keeps_to_its_dice() {
    let bestiary = bestiary();
    assert!(bestiary.len() >= 60);
    for (terrain, near, far) in TERRAINS {
        let rows = rows_of(&format!("{terrain}-encounters"));
        let met =
            ["", "--night"].map(|time| encounters(&format!("--terrain {terrain} {time} --level 17 -n 60 --seed 1")));
        let mut unmet: BTreeSet<usize> = (0..rows.len()).collect();
        for encounter in met.iter().flatten() {
            let has_scene =
                |row: &Value| row["scenes"].as_array().unwrap().iter().any(|it| it["scene"] == encounter["scene"]);
            let at = rows.iter().position(has_scene).unwrap_or_else(|| panic!("{encounter}"));
            unmet.remove(&at);
            let creatures = encounter["creatures"].as_array().unwrap();
            assert!(bounds(&rows[at]["count"]).contains(&(creatures.len() as i64)), "{encounter}");
            assert!(rows[at]["when"].is_null() || rows[at]["when"] == encounter["time"], "{encounter}");
            assert!((near..=far).contains(&encounter["distance_ft"].as_i64().unwrap()), "{encounter}");
            assert_eq!(creatures.len() == 1, !encounter["title"].as_str().unwrap().starts_with(char::is_numeric));
            for creature in creatures.iter().filter(|_| rows[at]["party"].is_null()) {
                let beast = bestiary.iter().find(|beast| beast["text"] == creature["name"]).unwrap();
                let (hd, hp) = (beast["hd"].as_i64().unwrap(), creature["hp"].as_i64().unwrap());
                assert!(beast["hp"] == hp || (hd..=hd * bounds(&beast["size"]).end()).contains(&hp), "{creature}");
                assert!(beast["save_dc"] == creature["save_dc"] || creature["save_dc"] == 16 - (hd + 1) / 2);
            }
        }
        assert!(rows.len() >= 20 && unmet.is_empty(), "{terrain}: rows {unmet:?} never came up");
    }
}

#[test]
fn thirty_in_a_row_never_repeat_a_scene() {
    for (terrain, ..) in TERRAINS {
        for time in ["", "--night"] {
            let met = encounters(&format!("--terrain {terrain} {time} -n 30 --seed 2"));
            let scenes: BTreeSet<&str> = met.iter().map(|it| it["scene"].as_str().unwrap()).collect();
            assert_eq!(scenes.len(), 30, "{terrain} {time}");
        }
    }
}

#[test]
fn a_longer_batch_begins_with_the_same_encounters() {
    assert_eq!(encounters("-n 6 --seed 3"), encounters("-n 9 --seed 3")[..6]);
}

#[test]
fn people_are_as_dangerous_as_their_levels_against_four_characters() {
    let is_person = |it: &&Value| it["creatures"][0]["role"].is_string();
    for encounter in encounters("--terrain city --level 2 -n 60 --seed 4").iter().filter(is_person) {
        let levels = encounter["creatures"].as_array().unwrap().iter().map(|it| it["hd"].as_f64().unwrap().max(0.5));
        let percent = (100.0 * levels.sum::<f64>() / 8.0) as usize;
        let band = [40, 90, 150].iter().filter(|limit| percent > **limit).count();
        assert_eq!(encounter["danger"], ["Slight", "Fair", "Grave", "Deadly"][band], "{encounter}");
    }
}

#[test]
fn a_page_is_a_die_table_however_many_are_on_it() {
    for (count, phrases) in [(6, ["1d6", "6"]), (3, ["1d6", "5–6"]), (4, ["1d4", "4"]), (5, ["1d10", "9–10"])] {
        let pdf = Desk::new().pdf(&format!("encounters -n {count} --seed 1"));
        pdf.assert_has(&phrases);
        assert_eq!(pdf.page_count(), 1);
    }
}

#[test]
fn a_journey_goes_at_the_books_pace_and_checks_bearings_in_the_wild() {
    for (options, pace) in [("road", 18), ("road --horse", 36), ("forest", 6), ("hills --horse", 12)] {
        let saved = Desk::new().json(&format!("encounters --journey 40 --seed 1 --terrain {options}"));
        let days = saved["days"].as_array().unwrap();
        assert_eq!(days.iter().map(|day| day["miles"].as_i64().unwrap()).max(), Some(pace));
        let checks: Vec<bool> = days.iter().map(|day| day["bearings"] != "").collect();
        let is_wild = !options.starts_with("road");
        assert!(checks[0] == is_wild && checks.windows(6).all(|week| week.contains(&true) == is_wild));
        assert!(
            saved["encounters"].as_array().unwrap().iter().all(|it| days.iter().any(|day| day["name"] == it["group"]))
        );
    }
}

#[test]
fn wrong_options_are_named() {
    let desk = Desk::new();
    assert_says(&desk.fail("encounters --terrain forrest", 2), &["--terrain", "forest"]);
    assert_says(&desk.fail("encounters --horse", 2), &["--journey"]);
    assert_says(&desk.fail("party --kind outlows", 2), &["outlaws"]);
    assert_says(&desk.fail("demons --rank duck", 2), &["Duke"]);
}
