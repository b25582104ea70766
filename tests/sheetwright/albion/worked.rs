//! One character of each class, worked out by hand from the book.

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::pdf::Pdf;

/// `gains` are given two to a level, as (kind, name, amount).
fn work_out(mut character: Value, scores: [i64; 6], gains: &[(&str, &str, i64)]) -> (Value, Pdf) {
    character["abilities"] = ["str", "dex", "con", "int", "wis", "cha"].into_iter().zip(scores).collect();
    character["benefits"] = (gains.iter().enumerate())
        .map(|(n, (kind, name, by))| json!({ "level": n / 2 + 1, "roll": null, "gains": [{ "gain": kind, "name": name, "by": by }] }))
        .collect();
    let desk = Desk::new();
    (desk.resave(&character), desk.pdf("print saved.json"))
}

/// Hit points, armour class, save number, initiative, move and load.
fn figures(character: &Value) -> [i64; 6] {
    ["hp", "ac", "save_dc", "initiative", "move_ft", "load"].map(|key| character[key].as_i64().unwrap())
}

fn attacks(character: &Value) -> Vec<String> {
    let line = |it: &Value| {
        format!("{} {} {} {}", it["weapon"], it["to_hit"], it["damage"], it["initiative"]).replace('"', "")
    };
    character["attacks"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_fighter() {
    let (fighter, sheet) = work_out(
        json!({
            "class": "fighter", "level": 3, "event": "Conscript", "background": "Military", "hit_dice": [4, 7],
            "armour": "Hauberk and plate", "shield": true, "weapons": ["Long sword", "Heavy crossbow", "Dagger"],
            "named_weapon": { "weapon": "Long sword", "name": "Tithe" }, "gear": [{ "name": "Bolts", "count": 31 }],
        }),
        [16, 13, 14, 9, 7, 14],
        &[
            ("hit-die", "", 5),
            ("combat", "", 1),
            ("weapon", "Long sword", 1),
            ("initiative", "", 1),
            ("parry", "", 1),
            ("extra-attack", "Long sword", 1),
        ],
    );
    // Hit points (4+1) + (7+1) + (5+1) + 2×2 + 1. Armour 18 + 1 + 1. Initiative 1 − 2 + 1. Two quivers.
    assert_eq!(figures(&fighter), [24, 20, 15, 0, 30, 5]);
    // Combat +3, and half of level 3 rounds up to +2 damage.
    let wanted = [
        "Long sword 7 1d8+4 0",
        "Heavy crossbow 8 1d8+2 null",
        "Dagger 5 1d4+4 2",
        "Dagger, thrown 4 1d4+2 null",
        "Unarmed 5 1d3+4 0",
    ];
    assert_eq!(attacks(&fighter), wanted);
    sheet.assert_has(&[
        "up to 3 foes",
        "2 attacks",
        "on d20 +6",
        "on d8 +5",
        "heals 4 a night",
        "5 of 10",
        "load 5 of 22",
    ]);
}

#[test]
fn a_cleric() {
    let (cleric, sheet) = work_out(
        json!({
            "class": "cleric", "level": 2, "event": "Auspicious birth", "background": "Farming", "hit_dice": [1, 8],
            "miracle": "Holy light", "armour": "Brigandine", "shield": true, "weapons": ["Mace"], "named_weapon": null, "gear": [],
        }),
        [10, 8, 5, 13, 17, 3],
        &[("miracle", "Sanctuary", 0), ("prayer", "Holy light", 1), ("save", "magic", 2), ("skill", "Theology", 1)],
    );
    // The first die gives its least, 1; then (8−2) + 1. Save 16 + 3.
    assert_eq!(figures(&cleric), [8, 15, 19, -1, 30, 1]);
    assert_eq!(attacks(&cleric), ["Mace 1 1d8 0", "Unarmed 1 1d2 0"]);
    let saves = json!({ "Magic": 7, "Mind": 6, "Area": 0, "Paralysis": 1, "Poison": -1, "Disease": -1, "Death": -1 });
    assert_eq!(cleric["saves"], saves);
    sheet.assert_has(&[
        "13 +5 Holy light",
        "for 20 minutes",
        "13 +4 Sanctuary",
        "wards 10 ft",
        "16 against missiles",
        "heals 1 in 2 nights",
    ]);
}

#[test]
fn a_magister() {
    let (magister, sheet) = work_out(
        json!({
            "class": "magister", "level": 4, "event": "Elf-touched", "background": "Court", "hit_dice": [3, 2],
            "armour": "Padded jack", "shield": false, "weapons": ["Staff"], "named_weapon": null, "gear": [{ "name": "Glass bowl" }],
        }),
        [6, 12, 10, 18, 13, 9],
        &[
            ("art", "Blasting wand", 0),
            ("art", "Earth tremble", 0),
            ("art", "Cure madness", 0),
            ("art", "Cure hunger", 0),
            ("magic", "Cures", 1),
            ("skill", "Court", 1),
            ("save-dc", "", -1),
            ("skill", "Medicine", 1),
        ],
    );
    assert_eq!(figures(&magister), [8, 12, 15, 0, 30, 1]);
    assert_eq!(attacks(&magister), ["Staff -1 1d6-1 0", "Unarmed -1 1d2-1 0"]);
    assert_eq!(magister["skills"], json!({ "Court": 5, "Languages": 4, "Medicine": 4, "Sixth sense": 3 }));
    // Level 4 + INT 3 + the elves' 1, and 1 more for cures.
    sheet.assert_has(&[
        "14–30 +8 Summoning",
        "15 +9 Cure madness",
        "for 5 days",
        "28 rations",
        "for 7 days",
        "19 +8 Earth tremble",
    ]);
    sheet.assert_has(&["deals 2d6+2", "20 ft ahead", "To buy: glass plate (1L) and magical incense (3L)", "1d6−1"]);
}

#[test]
fn a_thief() {
    let (thief, sheet) = work_out(
        json!({
            "class": "thief", "level": 2, "event": "Sent to the Tower", "background": "Urban lore", "hit_dice": [6, 4],
            "armour": "Chain hauberk", "shield": false, "weapons": ["Club", "Sling"], "purse": "1200L",
            "named_weapon": { "weapon": "Sling", "name": "Wasp" }, "gear": [{ "name": "Chest" }, { "name": "Torch", "count": 3 }],
        }),
        [9, 17, 9, 11, 14, 12],
        &[("skill", "Sneak", 1), ("surprise", "", 1), ("backstab-damage", "", 2), ("backstab-multiplier", "", 1)],
    );
    // Load: 2 weapons, 5 for the chest, 3 torches and 1 for the coins.
    assert_eq!(figures(&thief), [11, 16, 15, 1, 25, 11]);
    assert_eq!(attacks(&thief), ["Club 1 1d6 1", "Sling 4 1d4 null", "Unarmed 1 1d2 0"]);
    // Mail takes 2 from agility, and the load 1 more.
    assert_eq!([&thief["skills"]["Sneak"], &thief["skills"]["Climb"], &thief["skills"]["Listen"]], [1, 0, 2]);
    assert_eq!([&thief["saves"]["Disease"], &thief["saves"]["Poison"]], [1, 0]);
    sheet.assert_has(&["a further +5 to hit", "×3 damage, then +2"]);
}

#[test]
fn a_cymri() {
    let (cymri, sheet) = work_out(
        json!({
            "class": "cymri", "level": 1, "event": "Elf-touched", "background": "Cutler", "hit_dice": [2, 5],
            "armour": "Chain hauberk", "shield": false, "weapons": ["Short bow"], "named_weapon": null, "gear": [],
        }),
        [12, 14, 13, 14, 10, 16],
        &[("art", "Astrology", 0), ("skill", "Open locks", 2)],
    );
    // Save 16 − 2 for CHA, − 1 for the people, − 1 for the class.
    assert_eq!(figures(&cymri), [9, 15, 12, 0, 30, 1]);
    assert_eq!(attacks(&cymri), ["Short bow 2 1d6 null", "Unarmed 1 1d2 0"]);
    assert_eq!(cymri["skills"], json!({ "Cutler": 2, "Sixth sense": 3, "Open locks": 1 }));
    // Level 1 + INT 1 + the elves' 1, and − 4 for mail.
    sheet.assert_has(&["10–20 −1 Astrology", "d20 +3 to notice"]);
}

#[test]
fn a_scot() {
    let (scot, sheet) = work_out(
        json!({
            "class": "scot", "level": 3, "event": "Wildling", "background": "Herding", "hit_dice": [5, 11],
            "armour": null, "shield": false, "weapons": ["Two-handed sword"], "named_weapon": null, "gear": [],
        }),
        [18, 4, 16, 8, 12, 10],
        &[
            ("hit-die", "", 12),
            ("damage", "Two-handed sword", 2),
            ("berserk", "", 1),
            ("charge", "", 1),
            ("skill", "Wilderness lore", 1),
            ("save", "poison", 2),
        ],
    );
    // Hit points (5+2) + 1 + (11+2) + (12+2) + 2×2.
    assert_eq!(figures(&scot), [39, 8, 15, -2, 30, 1]);
    assert_eq!(attacks(&scot), ["Two-handed sword 4 1d10+5 -1", "Unarmed 4 1d3+3 0"]);
    assert_eq!([&scot["saves"]["Poison"], &scot["skills"]["Wilderness lore"], &scot["skills"]["Hunting"]], [6, 5, 2]);
    sheet.assert_has(&["Take −3 armour", "to get +2", "for +2 to hit", "Scot, Anglish†", "cannot read"]);
}

#[test]
fn each_event_with_a_figure_changes_it() {
    let cases = [
        ("Brawler", "", "/skills/Intimidation", 1),
        ("Cavalry trained", "", "/skills/Horsemanship", 1),
        ("Kitchen trained", "", "/skills/Cooking", 1),
        ("Pious", "", "/skills/Theology", 1),
        ("Encounter with Chaos", "", "/saves/Magic", 1),
        ("False identity", "Forgery", "/skills/Forgery", 1),
        ("False identity", "Disguise", "/skills/Disguise", 1),
        ("Forester", "", "/skills/Wilderness lore", 1),
        ("Lost at sea", "", "/skills/Sailing", 1),
        ("Lost at sea", "", "/skills/Swimming", 1),
        ("Renaissance person", "Canon law", "/skills/Canon law", 1),
        ("Renaissance person", "", "/skills/Geography", 1),
        ("Spared by the Sun", "", "/saves/Death", 2),
    ];
    let plain = |event: &str, detail: &str| {
        let scores = json!({ "str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": if event == "Animal companion" { 14 } else { 10 } });
        json!({ "class": "fighter", "level": 0, "abilities": scores, "armour": null, "shield": false, "event": event, "event_detail": detail })
    };
    let desk = Desk::new();
    for (event, detail, pointer, value) in cases {
        assert_eq!(desk.resave(&plain(event, detail)).pointer(pointer), Some(&json!(value)), "{event}");
    }
    for (event, detail, language) in
        [("Stolen by reivers", "Eirish", "Eirish"), ("Travelled abroad", "Iberia", "Iberian")]
    {
        assert_eq!(desk.resave(&plain(event, detail))["languages"], json!(["Anglish", language]));
    }
    desk.save(&[plain("Animal companion", "Raven"), plain("Pious", "")]);
    desk.pdf("print saved.json").assert_has(&["morale 9", "a raven", "(can read)"]);
}
