//! Events, arms, two-sided printing and advancing.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::desk::{Desk, assert_says, project_file};
use crate::pdf::Pdf;

const TABLE: &str =
    "title = 'Con'\nseed = 7\n[[table]]\nname = 'Barrow'\nslot = 'Sat'\nplayers = 5\nspares = 2\nlevel = 3\n";

fn event(toml: &str, flags: &str) -> (Desk, String) {
    let desk = Desk::new();
    desk.write("con.toml", toml);
    let said = desk.run(&format!("event con.toml -o out {flags}"));
    (desk, said)
}

fn company(desk: &Desk, table: &str) -> Vec<Value> {
    let saved: Value = serde_json::from_slice(&desk.read(&format!("out/{table}.json"))).unwrap();
    saved["characters"].as_array().unwrap().clone()
}

fn part(desk: &Desk, name: &str) -> Pdf {
    Pdf::new(&desk.read(&format!("out/{name}.pdf")))
}

#[test]
fn the_example_gives_five_tables_and_counts_its_paper() {
    let desk = Desk::new();
    let said = desk.run(&format!("event '{}' -o out", project_file("examples/wyrmcon.toml").display()));
    let [players, tents, gm, screens] = ["players", "tents", "gm", "screens"].map(|name| part(&desk, name));
    let sheets: usize = [&players, &tents, &gm, &screens].map(Pdf::page_count).iter().sum();
    assert_says(&said, &["5 tables and 27 characters", &format!("You need {sheets} sheets")]);
    assert!(!said.contains("warning"), "{said}");
    players.assert_has(&[
        "Pick a character",
        "Wyrmcon · Harvest Home · Saturday 14:00",
        "How to play",
        "The Ferrywoman",
    ]);
    gm.assert_has(&["Initiative and wounds", "A journey of 6 days", "A duke among demons", "Quarrel"]);
    assert_eq!(tents.bookmarks().iter().filter(|(title, _)| title.contains("day 1")).count(), 5);
}

#[test]
fn a_table_is_a_company() {
    for seed in 0..8 {
        let (desk, _) = event(TABLE, &format!("--seed {seed} --theme ink"));
        let company = company(&desk, "barrow-sat");
        let distinct = |of: fn(&Value) -> &str| company.iter().map(of).collect::<BTreeSet<_>>().len();
        assert_eq!(distinct(|it| it["class"].as_str().unwrap()), 6);
        assert_eq!(distinct(|it| it["name"].as_str().unwrap().split(' ').next().unwrap()), 7);
        let speaks = |it: &Value, language| it["languages"].as_array().unwrap().contains(language);
        assert!(company[0]["languages"].as_array().unwrap().iter().any(|it| company.iter().all(|one| speaks(one, it))));
        let names = |one: &Value, other: &Value| one["bonds"].to_string().contains(other["name"].as_str().unwrap());
        assert!(company.iter().all(|one| company.iter().any(|other| names(one, other) && names(other, one))));
    }
}

#[test]
fn another_table_changes_nobody_and_needs_no_force() {
    let (desk, _) = event(TABLE, "");
    let before = company(&desk, "barrow-sat");
    desk.write("con.toml", TABLE.replace("[[table]]", "[[table]]\nname = 'First'\nplayers = 1\n[[table]]"));
    desk.run("event con.toml -o out");
    assert_eq!(company(&desk, "barrow-sat"), before);
}

#[test]
fn no_secret_reaches_a_players_file() {
    let desk = Desk::new();
    desk.write("con.toml", format!("{TABLE}roster = 'signed.csv'\nparty = 'cult'"));
    desk.write("signed.csv", "Player;Class;GM notes;Secert;Notes (GM only);Dark secret\nFirst seat;thief;Is the werewolf;Turncoat;Foredoomed;Changeling\n");
    desk.run("event con.toml -o out --duplex");
    let cult: Value = serde_json::from_slice(&desk.read("out/barrow-sat-party-1.json")).unwrap();
    let secrets = ["werewolf", "Turncoat", "Foredoomed", "Changeling", cult["parties"][0]["secret"].as_str().unwrap()];
    part(&desk, "gm").assert_has(&secrets);
    for pdf in ["players", "tents"].map(|name| part(&desk, name)) {
        assert!(pdf.has("First seat") && !secrets.iter().any(|secret| pdf.has(secret)));
    }
    assert_eq!(company(&desk, "barrow-sat")[0]["level"], 3);
}

#[test]
fn on_two_sides_every_handout_starts_a_sheet_with_the_primer_behind() {
    let (desk, _) = event(TABLE, "--duplex");
    let players = part(&desk, "players");
    assert_eq!((players.page_count(), players.preference("Duplex").contains("Long")), (16, true));
    let primers =
        |pdf: &Pdf| Vec::from_iter((0..pdf.page_count()).filter(|page| pdf.page_text(page + 1).contains("Withdraw")));
    assert_eq!(primers(&players), [3, 5, 7, 9, 11, 13, 15]);
    assert_eq!(primers(&part(&event(TABLE, "").0, "players")), [8]);
    assert_eq!(primers(&desk.pdf("characters -n 2 --seed 1 --duplex")), [1, 3]);
}

#[test]
fn all_of_a_files_faults_come_at_once_with_suggestions() {
    let desk = Desk::new();
    desk.write(
        "con.toml",
        "titel = 'x'\n[[table]]\nname = 'A'\nplayres = 3\nparty = { knid = 'mob' }\n[[table]]\nspares = -1",
    );
    assert_says(
        &desk.fail("event con.toml", 1),
        &["con.toml", "`title`", "`players`", "`kind`", "table 2", "no `name`", "`-1`"],
    );
    assert_eq!(desk.files(), ["con.toml"]);
}

#[test]
fn arms_obey_the_rule_of_tincture_and_go_with_the_surname() {
    let desk = Desk::new();
    let names = ('a'..='z').map(|letter| format!("Ann M{letter}re,knightly\n")).collect::<String>();
    desk.write("in.csv", format!("Name,Social class\n{names}Hugh Mare,lordly\nWat Mare,serf\n"));
    let pdf = desk.pdf("roster in.csv --game albion");
    let blazon = |page: usize| {
        let text: String = pdf.runs(page + 1).iter().map(|run| run.text.clone() + " ").collect();
        Some(text.split_once("Arms.")?.1.split_once('.')?.0.to_lowercase())
    };
    assert!(blazon(0) == blazon(26) && blazon(27).is_none());
    for blazon in (0..26).map(|page| blazon(page).unwrap()) {
        let tinctures = ["or", "argent", "gules", "azure", "sable", "vert", "purpure"];
        let words = blazon.split([' ', ',']).filter_map(|word| tinctures.iter().position(|it| *it == word));
        let is_metal: Vec<bool> = words.map(|at| at < 2).collect();
        let on_field = |at: usize| at == 1 || !blazon.contains(" on a ");
        assert!(
            is_metal.len() > 1 && (1..is_metal.len()).all(|at| (is_metal[at] != is_metal[0]) == on_field(at)),
            "{blazon}"
        );
    }
}

#[test]
fn advancing_gives_a_legal_character_with_nothing_lost() {
    let desk = Desk::new();
    let mut old = desk.characters("characters -n 12 --seed 4");
    desk.save(&old);
    assert!(!desk.run("print saved.json --level 5 -o five.json").contains("warning"));
    let plain = desk.characters("print five.json");
    for (old, new) in old.iter().zip(&plain) {
        assert!(new["level"] == 5 && new["hp"].as_i64() > old["hp"].as_i64());
        for key in ["name", "abilities", "weapons", "gear", "armour", "purse", "event", "hit_dice", "looks", "seed"] {
            assert_eq!(old[key], new[key], "{key}");
        }
        let [had, has] = [old, new].map(|it| it["benefits"].as_array().unwrap());
        assert!(has.starts_with(had) && has.len() == had.len() + 2 * (5 - old["level"].as_u64().unwrap() as usize));
    }
    desk.pdf("print five.json --only 1").assert_has(&["New since level 1", "hit points", "damage with"]);

    old[0]["hp"] = (old[0]["hp"].as_i64().unwrap() + 3).into();
    old[0]["notes"] = "Owes a horse".into();
    desk.save(&old);
    let edited = desk.characters("print saved.json --level 5").remove(0);
    assert_eq!((edited["hp"].as_i64(), &edited["notes"]), (plain[0]["hp"].as_i64().map(|hp| hp + 3), &old[0]["notes"]));
}

#[test]
fn differences_that_cannot_be_seen_roll_the_same_table() {
    let players = |file: &str| {
        let desk = Desk::new();
        desk.write("event.toml", file);
        desk.run("event event.toml -o pack");
        desk.read("pack/players.pdf")
    };
    let clean = "[[table]]\nname = 'Zoë at home'\nplayers = 1";
    assert!(players(clean) == players(&clean.replace('ë', "e\u{308}").replace(' ', "\u{a0}")));
}
