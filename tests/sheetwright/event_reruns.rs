//! Running `event` again over its own directory.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_says};
use crate::pdf::Pdf;

const EVENT: &str = "[[table]]\nname = 'Barrow'\nroster = 'in.csv'\nspares = 1\nparty = 'cult'\n";
const SAVED_FILE: &str = "out/barrow.json";

fn run_event(desk: &Desk, players: &str) -> String {
    desk.write("in.csv", format!("Player\n{}\n", players.replace(' ', "\n")));
    desk.run("event con.toml -o out")
}

fn create_event(players: &str) -> Desk {
    let desk = Desk::new();
    desk.write("con.toml", EVENT);
    run_event(&desk, players);
    desk
}

fn read_json(desk: &Desk, path: &str) -> Value {
    serde_json::from_slice(&desk.read(path)).unwrap()
}

fn read_characters(desk: &Desk) -> Vec<Value> {
    read_json(desk, SAVED_FILE)["characters"].as_array().unwrap().clone()
}

fn edit_json(desk: &Desk, path: &str, edit: impl FnOnce(&mut Value)) {
    let mut saved = read_json(desk, path);
    edit(&mut saved);
    desk.write(path, saved.to_string());
}

fn list_output(desk: &Desk) -> Vec<String> {
    let mut names = Vec::from_iter(
        std::fs::read_dir(desk.path("out")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()),
    );
    names.sort();
    names
}

#[test]
fn unedited_files_are_regenerated_and_obsolete_ones_removed() {
    let desk = create_event("Ann Bob");
    let first_run = (desk.read(SAVED_FILE), desk.read("out/players.pdf"));
    assert!(!run_event(&desk, "Ann Bob").contains("Kept"));
    assert!(first_run == (desk.read(SAVED_FILE), desk.read("out/players.pdf")));

    desk.write("con.toml", format!("{EVENT}level = 4\nscreen = {{ tables = 'morale' }}"));
    run_event(&desk, "Ann Bob");
    assert!(read_characters(&desk).iter().all(|character| character["level"] == 4));

    desk.write("out/backup.json", desk.read(SAVED_FILE));
    desk.write("con.toml", "[[table]]\nname = 'Fen'\nplayers = 1");
    assert_says(&desk.run("event con.toml -o out"), &["Removed", "screens.pdf"]);
    assert_eq!(list_output(&desk), ["backup.json", "fen.json", "gm.pdf", "players.pdf", "tents.pdf"]);
}

#[test]
fn edits_are_kept_and_printed_until_forced() {
    let desk = create_event("Ann Bob Cy");
    let old_name = read_characters(&desk)[0]["name"].as_str().unwrap().to_owned();
    edit_json(&desk, SAVED_FILE, |saved| {
        saved["characters"][0]["name"] = json!("Zenobia Quill");
        saved["characters"][2]["secrets"] = json!([{ "name": "Debt", "text": "Owes the reeve" }]);
        saved["characters"].as_array_mut().unwrap().push(json!({ "name": "Late Arrival", "class": "thief" }));
    });
    edit_json(&desk, "out/barrow-party-1.json", |saved| saved["parties"][0]["goal"] = json!("Steal the bell."));
    desk.write("con.toml", format!("{EVENT}level = 2"));
    for _ in 0..2 {
        let messages = run_event(&desk, "Ann Bob Cy");
        assert_says(
            &messages,
            &["Kept and printed your edits to Zenobia Quill", "barrow-party-1.json", "do not apply"],
        );
        let players = Pdf::new(&desk.read("out/players.pdf"));
        players.assert_has(&["Zenobia Quill", "Late Arrival"]);
        assert!(!players.has(&old_name) && !players.has("Owes the reeve"));
        Pdf::new(&desk.read("out/gm.pdf")).assert_has(&["Steal the bell.", "Owes the reeve"]);
        assert_eq!(
            Value::from_iter(read_characters(&desk)[..4].iter().map(|character| character["level"].clone())),
            json!([1, 2, 2, 2])
        );
    }
    desk.run("event con.toml -o out --force");
    assert!(!Pdf::new(&desk.read("out/players.pdf")).has("Zenobia"));
}

#[test]
fn replacing_a_player_changes_nobody_else() {
    let desk = create_event("Ann Bob Cy Dee");
    let mut players = vec!["Ann", "Bob", "Cy", "Dee"];
    for (leaver, joiner) in [("Ann", Some("Eve")), ("Cy", Some("Fay")), ("Dee", None)] {
        let before = read_characters(&desk);
        players.retain(|player| *player != leaver);
        players.extend(joiner);
        run_event(&desk, &players.join(" "));
        let after = read_characters(&desk);
        let leaver_name =
            before.iter().find(|character| character["player"] == leaver).unwrap()["name"].as_str().unwrap();
        assert!(!Value::from(after.clone()).to_string().contains(leaver_name));
        for old in before.iter().filter(|character| character["player"] != leaver) {
            let mut new = after.iter().find(|character| character["seat"] == old["seat"]).unwrap().clone();
            let new_bonds = std::mem::replace(&mut new["bonds"], old["bonds"].clone());
            assert_eq!(new, *old);
            let mut other_bonds =
                old["bonds"].as_array().unwrap().iter().filter(|bond| !bond.to_string().contains(leaver_name));
            assert!(other_bonds.all(|bond| new_bonds.as_array().unwrap().contains(bond)));
        }
        let mentions =
            |first: &Value, second: &Value| first["bonds"].to_string().contains(second["name"].as_str().unwrap());
        assert!(
            after.iter().all(|first| after.iter().any(|second| mentions(first, second) && mentions(second, first)))
        );
    }
}

#[test]
fn edits_outlive_their_seat_and_their_table() {
    let desk = create_event("Ann Bob");
    edit_json(&desk, SAVED_FILE, |saved| {
        saved["characters"][0]["notes"] = json!("Owes a horse");
        saved["characters"][1]["bonds"] = json!(["Hates eels."]);
    });
    assert_says(&run_event(&desk, "Bob"), &["Moved", "barrow-removed.json"]);
    desk.pdf("print out/barrow-removed.json").assert_has(&["Owes a horse"]);
    assert_eq!(read_characters(&desk)[0]["bonds"][0], "Hates eels.");

    desk.write("con.toml", "[[table]]\nname = 'Fen'\nplayers = 1");
    assert_says(&desk.run("event con.toml -o out"), &["barrow.json", "holds edits"]);
    assert_eq!(
        list_output(&desk),
        ["barrow-removed.json", "barrow.json", "fen.json", "gm.pdf", "players.pdf", "tents.pdf"]
    );
}

#[test]
fn edited_character_cannot_show_a_column_that_has_become_secret() {
    let desk = Desk::new();
    desk.write("con.toml", EVENT);
    desk.write("in.csv", "Name,Plan\nAldous,Regicide\n");
    desk.run("event con.toml -o out");
    edit_json(&desk, SAVED_FILE, |saved| saved["characters"][0]["age"] = json!(70));
    desk.write("in.csv", "Name,Secret plan\nAldous,Regicide\n");
    assert_says(&desk.fail("event con.toml -o out", 1), &["Aldous", "now keeps secret under `Secret plan`"]);
}

#[test]
fn foreign_file_in_the_directory_needs_force() {
    let desk = create_event("Ann");
    edit_json(&desk, SAVED_FILE, |saved| drop(saved.as_object_mut().unwrap().remove("event")));
    assert_says(&desk.fail("event con.toml -o out", 1), &["barrow.json", "--force"]);
}

#[test]
fn default_directory_is_reused() {
    let desk = create_event("Ann");
    desk.run("event con.toml");
    desk.run("event con.toml");
    assert_eq!(desk.files(), ["con-pack", "con.toml", "in.csv", "out"]);
}

#[test]
fn edited_names_reach_bonds_and_party_stories() {
    let desk = create_event("Ann Bob Cy");
    let before = read_characters(&desk);
    edit_json(&desk, SAVED_FILE, |saved| {
        saved["characters"][0]["name"] = before[1]["name"].clone();
        saved["characters"][1]["name"] = before[0]["name"].clone();
    });
    let after = desk.characters(&format!("print {SAVED_FILE}"));
    for (teller, subject) in [(0, 1), (1, 0)] {
        assert!(after[teller]["bonds"][0].as_str().unwrap().contains(after[subject]["name"].as_str().unwrap()));
    }
    edit_json(&desk, "out/barrow-party-1.json", |saved| saved["characters"][0]["name"] = json!("Zenobia Quill"));
    assert_eq!(desk.json("print out/barrow-party-1.json")["parties"][0]["leader"], "Zenobia Quill");
}

#[test]
fn deleted_character_is_generated_again_and_is_no_edit_to_the_others() {
    let desk = create_event("Ann Bob Cy");
    edit_json(&desk, SAVED_FILE, |saved| drop(saved["characters"].as_array_mut().unwrap().remove(0)));
    let messages = run_event(&desk, "Ann Bob Cy");
    assert!(!messages.contains("Kept") && !messages.contains("warning"), "{messages}");
    assert_eq!(read_characters(&desk)[0]["player"], "Ann");
}
