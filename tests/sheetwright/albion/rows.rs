//! Lion & Dragon rosters, and the round trip through a spreadsheet.

use serde_json::json;

use super::book::{self, Saved};
use crate::desk::{Desk, assert_says};
use crate::rosters::desk_with;

fn roll(roster: &str) -> Vec<Saved> {
    desk_with(roster).characters("roster npcs.csv --game albion").into_iter().map(Saved).collect()
}

#[test]
fn filled_cells_are_kept_under_any_common_spelling() {
    let desk = desk_with(
        "character name,CLASS,Lvl,Gender,Align,Social Class,Strength,dex,Hit Points,armor,Weapons,Equipment,Money,Player,Notes,Home town\n\
         Hugh,Fighter,3rd,F,Lawful,townsman,16,13.0,20,chain mail & shield,\"longsword, 2 daggers\",\"Rope, 50 ft, 3 torches\",£2 5s,Seat 1,Owes money,Ely\n\
         Rob,Scots Man,0,,,,,,,none,,,,,,\n",
    );
    let people = desk.characters("roster npcs.csv --game albion");
    let wanted = json!({
        "name": "Hugh", "class": "fighter", "level": 3, "sex": "female", "alignment": "law", "social_class": "villain", "hp": 20, "ac": 18,
        "armour": "Chain hauberk", "shield": true, "weapons": ["Long sword", "Dagger", "Dagger"], "purse": "2L 5sh", "player": "Seat 1",
        "gear": [{ "name": "Rope, 50 ft", "count": 1 }, { "name": "Torch", "count": 3 }],
    });
    wanted.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&people[0][key], value, "{key}"));
    assert_eq!(
        (&people[1]["class"], &people[1]["level"], &people[1]["armour"]),
        (&json!("scot"), &json!(0), &json!(null))
    );
    for layout in ["sheet", "poker"] {
        desk.pdf(&format!("roster npcs.csv --game albion --layout {layout}"))
            .assert_has(&["Owes money", "Home town. Ely"]);
    }
}

#[test]
fn blanks_are_rolled_to_fit_what_is_given() {
    let roster = "Name,Qty,Class,Level,Alignment,WIS,HP,Armour\nA,60,,,law,5,,\nB,60,,,,,,Full plate\nC,60,magister,1,,,15,\nSir D,60,thief,0,,,,\nAgnes,60,,,,,,\n";
    assert!(!desk_with(roster).run("roster npcs.csv --game albion -o x.json").contains("warning"));
    let people = roll(roster);
    assert!(people.iter().all(|one| one.score(book::class(one.text("class")).needs) >= 9));
    assert!(people[..60].iter().all(|one| ["fighter", "thief", "scot"].contains(&one.text("class"))));
    assert!(people[60..120].iter().all(|one| !["magister", "cymri"].contains(&one.text("class"))));
    assert!(people[180..240].iter().all(|one| one.text("social_class") == "knightly" && one.number("level") == 0));
    assert!(people[240..].iter().all(|one| one.text("sex") == "female"));
}

#[test]
fn a_value_that_breaks_a_rule_is_kept_with_a_warning() {
    let roster = "Name,Class,STR,Alignment,Armour,Weapons\nMaud,magister,20,law,Full plate,Flail\n";
    let said = desk_with(roster).run("roster npcs.csv --game albion -o x.pdf");
    assert_says(&said, &["row 2 (Maud)", "STR 20", "aligned with law", "cannot cast in full plate", "`Flail`"]);
    let maud = roll(roster).remove(0);
    assert_eq!((maud.score("str"), maud.text("alignment"), maud.text("armour")), (20, "law", "Full plate"));
}

#[test]
fn bad_cells_are_all_reported_by_row_and_heading_and_nothing_is_written() {
    let desk = desk_with(
        "The party\n\nName,Class,Lvl,Notes,Weapons,Qty\nA,figther,1,\"two\nlines\",,\n\nB,thief,three,,Daggre,lots\n",
    );
    let said = desk.fail("roster npcs.csv --game albion -o out.pdf", 1);
    assert_says(&said, &["row 4, column `Class`: unknown class `figther`", "did you mean `fighter`?"]);
    assert_says(
        &said,
        &["row 6, column `Lvl`: `three`", "row 6, column `Weapons`", "`Dagger`?", "row 6, column `Qty`"],
    );
    assert_eq!(desk.files(), ["npcs.csv"]);
}

#[test]
fn inserting_deleting_or_sorting_rows_leaves_the_others_alone() {
    let before = roll("Name,Class\nMaud,thief\nTom,\n,cleric\nSue,scot\n");
    let after = roll("Class,Name\nfighter,New\ncleric,\n,Tom\nthief,Maud\n");
    assert_eq!([&before[0].0, &before[1].0, &before[2].0], [&after[3].0, &after[2].0, &after[1].0]);
}

#[test]
fn a_game_column_picks_the_game_and_a_likely_roster_gets_a_hint() {
    assert!(desk_with("Name,Game\nMaud,Albion\nTom,\n").characters("roster npcs.csv")[1]["hp"].is_number());
    assert_says(&desk_with("Name,Class\nMaud,Magister\n").run("roster npcs.csv"), &["--game albion"]);
    assert!(!desk_with("Name,Class,Game\nMaud,Warlock,Other\n").run("roster npcs.csv").contains("--game"));
}

#[test]
fn a_party_survives_the_round_trip_to_the_byte() {
    let desk = Desk::new();
    for level in [0, 1, 6, 17] {
        let roll = format!("characters -n 90 --level {level} --seed 12");
        desk.run(&format!("{roll} -o party.csv --force"));
        assert_eq!(desk.characters("roster party.csv"), desk.characters(&roll), "level {level}");
    }
    desk.run("characters --level 5 --seed 12 -o party.csv --force");
    assert!(desk.bytes("roster party.csv") == desk.bytes("characters --level 5 --seed 12"));
}

#[test]
fn overrides_survive_the_round_trip() {
    let desk = Desk::new();
    let mut one = desk.characters("characters -n 1 --seed 3").remove(0);
    (one["ac"], one["initiative"], one["languages"]) = (json!(30), json!(-4), json!(["Elvish"]));
    (one["skills"]["Juggling"], one["attacks"][0]["notes"], one["looks"]) =
        (json!(-2), json!("cursed; hums"), json!(""));
    let saved = desk.resave(&one);
    desk.run("print saved.json -o one.csv");
    assert_eq!(desk.characters("roster one.csv")[0], saved);
}

#[test]
fn an_edit_in_the_spreadsheet_moves_the_figures_that_follow() {
    let desk = Desk::new();
    desk.run("characters -n 1 --level 2 --seed 3 -o party.csv");
    let bytes = desk.read("party.csv");
    let mut reader = csv::Reader::from_reader(&bytes[..]);
    let (header, row) = (reader.headers().unwrap().clone(), reader.records().next().unwrap().unwrap());
    let edits = [("DEX", "18"), ("Armour", "Full plate"), ("Shield", "no"), ("HP", "13")];
    let edited =
        header.iter().zip(&row).map(|(heading, cell)| edits.iter().find(|it| it.0 == heading).map_or(cell, |it| it.1));
    let mut writer = csv::Writer::from_path(desk.path("edited.csv")).unwrap();
    writer.write_record(&header).and_then(|()| writer.write_record(edited)).unwrap();
    drop(writer);
    let (old, new) = (desk.characters("roster party.csv").remove(0), desk.characters("roster edited.csv").remove(0));
    assert_eq!((&new["ac"], &new["hp"], &new["benefits"]), (&json!(22), &json!(13), &old["benefits"]));
}
