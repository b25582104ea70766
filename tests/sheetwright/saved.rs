//! Saved files: reprinting, picking, rerolling, and hand edits.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_says, project_file};

fn fighter(desk: &Desk) -> Value {
    desk.characters("characters -n 1 --level 3 --seed 1453").remove(0)
}

#[test]
fn a_saved_file_prints_the_very_same_bytes() {
    let desk = Desk::new();
    for level in [0, 3, 17] {
        let roll = format!("characters --level {level} --seed 9 --title Wolfden");
        desk.run(&format!("{roll} -o party.json --force"));
        assert!(desk.bytes("print party.json") == desk.bytes(&roll), "level {level}");
        assert_eq!(desk.json("print party.json"), desk.json(&roll));
    }
}

#[test]
fn format_1_always_opens() {
    let (desk, path) = (Desk::new(), project_file("tests/fixtures/format-1-characters.json"));
    let saved: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let reopened = desk.characters(&format!("print '{}'", path.display()));
    for (old, new) in saved["characters"].as_array().unwrap().iter().zip(&reopened) {
        for (key, value) in old.as_object().unwrap() {
            assert_eq!(&new[key], value, "{key}");
        }
    }
    assert_eq!(reopened.len(), 6);
}

#[test]
fn only_picks_characters_and_keeps_their_numbers() {
    let desk = Desk::new();
    let party = desk.characters("characters --seed 4");
    desk.save(&party);
    let pdf = desk.pdf("print saved.json --only 3,5");
    let name = |index: usize| party[index]["name"].as_str().unwrap().to_owned();
    assert_eq!(pdf.bookmarks(), [(name(2), 1), (name(4), 2)]);
    pdf.assert_has(&["no. 3", "no. 5"]);
    assert_says(&desk.fail("print saved.json --only 7", 2), &["no number 7", "6 characters"]);
}

#[test]
fn reroll_changes_only_those_named_and_keeps_class_level_and_method() {
    let desk = Desk::new();
    desk.run("characters --level 2 --sex female --seed 4 -o party.json");
    let (old, new) = (desk.characters("print party.json"), desk.characters("print party.json --reroll 3,5"));
    for (index, (old, new)) in old.iter().zip(&new).enumerate() {
        assert_eq!(old != new, index == 2 || index == 4);
        assert_eq!((&new["class"], &new["level"], &new["sex"]), (&old["class"], &json!(2), &json!("female")));
    }
    assert_ne!(desk.characters("print party.json --reroll 3 --seed other")[2], new[2]);
}

#[test]
fn an_edited_score_moves_the_figures_that_follow_from_it() {
    let desk = Desk::new();
    let mut character = fighter(&desk);
    character["abilities"]["dex"] = json!(10);
    let before = desk.resave(&character);
    character["abilities"]["dex"] = json!(18);
    let after = desk.resave(&character);
    for key in ["ac", "initiative"] {
        assert_eq!(after[key].as_i64(), before[key].as_i64().map(|figure| figure + 3), "{key}");
    }
    assert_eq!(after["overrides"], json!({}));
}

#[test]
fn an_edited_figure_wins_and_stays_won() {
    let desk = Desk::new();
    let mut character = fighter(&desk);
    character["hp"] = json!(99);
    character["skills"] = json!({ "Juggling": 7 });
    character["attacks"][0]["damage"] = json!("3d12+1");
    character["abilities"]["con"] = json!(3);
    let again = desk.resave(&desk.resave(&character));
    for key in ["hp", "skills", "attacks"] {
        assert_eq!(again[key], character[key], "{key}");
    }
    desk.pdf("print saved.json").assert_has(&["Hit points 99", "Juggling", "3d12+1"]);
    assert_says(&desk.run("print saved.json -o x.pdf"), &["warning", "99 hit points cannot be rolled"]);
}

#[test]
fn a_raised_level_adds_benefits_and_keeps_the_old_ones() {
    let desk = Desk::new();
    let mut character = fighter(&desk);
    character["level"] = json!(5);
    let benefits = desk.resave(&character)["benefits"].as_array().unwrap().clone();
    assert_eq!(benefits.len(), 10);
    assert_eq!(json!(benefits[..6]), character["benefits"]);
}

#[test]
fn all_faults_in_a_file_are_reported_at_once_by_character_and_key() {
    let desk = Desk::new();
    let mut party = desk.characters("characters -n 3 --seed 4");
    party[0]["class"] = json!("figther");
    party[1]["abilities"]["str"] = json!("strong");
    party[2]["benefits"][0]["gains"] = json!([{ "gain": "miracle", "name": "Holy lite" }]);
    desk.save(&party);
    let said = desk.fail("print saved.json -o out.pdf", 1);
    assert_says(
        &said,
        &["saved.json, character 1", "did you mean `fighter`?", "character 2", "`abilities.str`", "`Holy light`"],
    );
    assert_eq!(desk.files(), ["saved.json"]);
}

#[test]
fn a_file_that_is_not_ours_is_named_as_such() {
    let desk = Desk::new();
    let cases =
        [("{\n\"format\": 1,,", "line 2"), ("[]", "not a saved file"), (r#"{"format": 2}"#, "newer Sheetwright")];
    for (content, cause) in cases {
        desk.write("odd.json", content);
        assert_says(&desk.fail("print odd.json", 1), &["odd.json", cause]);
    }
}

const FIXTURES: [&str; 6] = ["characters", "party", "journey", "demons", "myth", "plain"];

fn fixture(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(project_file(&format!("tests/fixtures/format-1-{name}.json"))).unwrap())
        .unwrap()
}

#[test]
fn format_1_of_every_kind_opens_whole_and_prints() {
    for name in &FIXTURES[1..] {
        let (desk, saved) = (Desk::new(), fixture(name));
        desk.write("saved.json", saved.to_string());
        assert_eq!(desk.json("print saved.json"), saved, "{name}");
        assert!(desk.pdf("print saved.json").page_count() > 0);
    }
}

/// Every place in a JSON value.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        _ => Vec::new(),
    };
    let inner: Vec<String> = inner.into_iter().flat_map(|(key, it)| pointers(it, format!("{at}/{key}"))).collect();
    inner.into_iter().chain([at]).collect()
}

#[test]
fn no_edit_to_a_saved_file_causes_a_panic() {
    let odd = serde_json::json!([
        null,
        -1,
        0,
        9999,
        4294967296u64,
        1.5,
        "",
        "£9999999999 2s",
        "[[1d0]]",
        "[[x",
        [],
        {},
        [[]],
        true
    ]);
    let (desk, stream) = (Desk::new(), &mut sheetwright::dice::Seed::from("edits").stream("edits"));
    for name in FIXTURES.iter().cycle().take(120) {
        let mut saved = fixture(name);
        let places = pointers(&saved, String::new());
        let (place, value) = (stream.one_of(&places), stream.one_of(odd.as_array().unwrap()));
        *saved.pointer_mut(place).unwrap_or(&mut Value::Null) = value.clone();
        desk.write("saved.json", saved.to_string());
        let code = desk.command("print saved.json --format csv -o -").output().unwrap().status.code();
        assert!(matches!(code, Some(0..=2)), "{name}: {place} = {value}");
    }
}

#[test]
fn a_new_name_goes_into_the_partys_story() {
    let desk = Desk::new();
    desk.run("party --kind outlaws --seed 3 -o party.json");
    let old = desk.characters("print party.json")[0]["name"].as_str().unwrap().to_owned();
    let new = desk.json("print party.json --name '1=Zed Quill'");
    assert_eq!([&new["characters"][0]["name"], &new["parties"][0]["leader"]], ["Zed Quill"; 2]);
    assert!(!new["parties"].to_string().contains(old.split(' ').next().unwrap()));
}

#[test]
fn what_is_new_survives_a_spreadsheet() {
    let desk = Desk::new();
    desk.run("characters -n 1 --seed 3 -o one.json");
    desk.run("print one.json --level 3 -o one.csv");
    assert_eq!(desk.characters("roster one.csv")[0]["advanced_from"], 1);
}

#[test]
fn what_would_not_open_again_is_not_saved() {
    let desk = Desk::new();
    desk.write("in.tsv", format!("Name\tQty\tTally\nGuard\t1000\t{}\n", "1,".repeat(5_001)));
    assert_says(&desk.fail("roster in.tsv -o out.json", 1), &["limit of 5000000 values", "smaller batches"]);
    assert_eq!(desk.files(), ["in.tsv"]);
}
