//! Rosters for any game.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_says, project_file};
use crate::pdf::Pdf;

pub fn desk_with(roster: &str) -> Desk {
    let desk = Desk::new();
    desk.write("npcs.csv", roster);
    desk
}

fn names(people: &[Value]) -> Vec<&str> {
    people.iter().map(|someone| someone["name"].as_str().unwrap()).collect()
}

#[test]
fn cells_become_stats_facts_and_paragraphs_and_empty_ones_are_left_out() {
    let long = "A very long description. ".repeat(5);
    let desk = desk_with(&format!("_id,title,hp,job,about\na1,Maud,7,Cook,{long}\na2,Tom,-,,\n"));
    let people = desk.characters("roster npcs.csv");
    let roles = |someone: &Value| {
        someone["fields"].as_array().unwrap().iter().map(|field| field["role"].clone()).collect::<Value>()
    };
    assert_eq!(names(&people), ["Maud", "Tom"]);
    assert_eq!(roles(&people[0]).as_array().unwrap()[1..], ["stat", "fact", "paragraph"]);
    assert_eq!(roles(&people[1]).as_array().unwrap()[1..], ["stat"]);
    assert!(!desk.pdf("roster npcs.csv").page_text(2).contains("Job"));
}

#[test]
fn flags_choose_order_and_rename_columns_and_pick_the_name() {
    let desk = desk_with("Name,Alias,pv,ca,Notes\nMaud,The Wren,7,12,Dull\n");
    let someone = desk.characters("roster npcs.csv --name-column alias --columns ca,HP --rename pv=HP").remove(0);
    let fields = json!([{ "name": "ca", "text": "12", "role": "stat" }, { "name": "HP", "text": "7", "role": "stat" }]);
    assert_eq!(someone, json!({ "name": "The Wren", "fields": fields }));
    assert_says(&desk.fail("roster npcs.csv --columns Notez", 2), &["did you mean `Notes`?"]);
}

#[test]
fn qty_repeats_and_group_sorts_into_sections() {
    let desk = desk_with("Name,Qty,Group\nGuard,2,Castle\nMaud,,Inn\nGhost,0,Inn\nCook,1,castle\n");
    assert_eq!(names(&desk.characters("roster npcs.csv")), ["Guard 1", "Guard 2", "Cook", "Maud"]);
    assert_eq!(desk.pdf("roster npcs.csv").bookmarks(), [("Castle".into(), 1), ("Inn".into(), 4)]);
    assert_eq!(desk.pdf("roster npcs.csv --layout list").text().matches("Castle").count(), 1);
    assert_says(&desk_with("Name,Qty\nOrc,9999\nElf,2\n").fail("roster npcs.csv", 1), &["limit of 10000"]);
}

const SECRETS: &str = "Name,Class,GM notes,,Secret_plan,Looks\nMaud,thief,werewolf,poisoner,regicide,Tall\n";

#[test]
fn secrets_go_to_the_gms_file_in_every_layout_and_game() {
    let desk = desk_with(SECRETS);
    for game in ["plain", "albion"] {
        for layout in [
            "sheet",
            "half",
            "card --backs duplex",
            "index",
            "poker --backs fold",
            "tarot",
            "tent",
            "tent --gm",
            "list",
        ] {
            let said = desk.run(&format!("roster npcs.csv --game {game} --layout {layout} -o out.pdf"));
            assert_says(&said, &["Keep out-gm.pdf to yourself"]);
            let (players, gm) = (Pdf::new(&desk.read("out.pdf")), Pdf::new(&desk.read("out-gm.pdf")));
            gm.assert_has(&["Maud", "werewolf", "poisoner", "regicide"]);
            assert!(
                players.has("Maud") && !["werewolf", "poisoner", "regicide"].iter().any(|secret| players.has(secret)),
                "{layout}"
            );
        }
        desk.pdf(&format!("roster npcs.csv --game {game} --gm")).assert_has(&["werewolf", "For the GM only"]);
    }
}

#[test]
fn a_secret_stays_one_when_renamed_saved_exported_or_written_as_source() {
    let desk = desk_with(SECRETS);
    desk.run("roster npcs.csv --rename 'GM notes=Remarks' -o saved.json");
    desk.run("print saved.json -o again.csv");
    for line in ["roster npcs.csv --rename 'GM notes=Remarks'", "print saved.json", "roster again.csv"] {
        assert!(!desk.pdf(line).has("werewolf") && desk.pdf(&format!("{line} --gm")).has("werewolf"), "{line}");
    }
    desk.run("roster npcs.csv -o out.typ");
    assert!(!String::from_utf8(desk.read("out.typ")).unwrap().contains("werewolf"));
    assert_says(&desk.fail("roster npcs.csv --name-column 'GM notes'", 2), &["is secret"]);
}

#[test]
fn a_row_that_has_slipped_a_column_cannot_leak_a_secret() {
    let desk = desk_with("Name,Secret,Looks\nMaud,a spy, and a werewolf,Tall\n");
    assert_says(&desk.fail("roster npcs.csv -o out.pdf", 1), &["row 2", "past the last heading"]);
}

#[test]
fn portraits_come_only_from_beneath_the_roster_and_a_missing_one_is_a_warning() {
    let desk = Desk::new();
    let picture = |width, format| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(width, 40).write_to(&mut bytes, format).map(|()| bytes.into_inner()).unwrap()
    };
    desk.write("game/art/a.png", picture(30, image::ImageFormat::Png));
    desk.write("game/b.jpg", picture(3000, image::ImageFormat::Jpeg));
    desk.write("game/c.svg", std::fs::read(project_file("examples/portraits/boat.svg")).unwrap());
    desk.write("game/broken.png", &picture(30, image::ImageFormat::Png)[..50]);
    desk.write("private.png", picture(77, image::ImageFormat::Png));
    desk.write(
        "game/npcs.csv",
        "Name,Image\nA,art\\a.png\nB,b.jpg\nC,c.svg\nD,gone.png\nE,../private.png\nF,broken.png\n",
    );

    let said = desk.run("roster game/npcs.csv -o saved.json");
    assert_eq!(said.matches("warning").count(), 3);
    assert_says(&said, &["row 5 (D)", "no such file", "row 6 (E)", "beneath", "row 7 (F)"]);
    // The saved file is in another folder, so it must hold the pictures.
    for line in ["roster game/npcs.csv", "print saved.json --layout poker", "roster game/npcs.csv --game albion"] {
        let pdf = desk.pdf(line);
        let streams = pdf.0.objects.values().filter_map(|object| object.as_stream().ok());
        let mut widths: Vec<i64> = streams.filter_map(|stream| stream.dict.get(b"Width").ok()?.as_i64().ok()).collect();
        widths.sort();
        assert_eq!(widths, [30, 1000], "{line}");
    }
}

#[test]
fn exported_text_never_runs_as_a_formula_and_reads_back_the_same() {
    let cells = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "'=quoted"];
    let fields: Vec<Value> =
        cells.iter().map(|text| json!({ "name": format!("={text}"), "text": text, "role": "fact" })).collect();
    let desk = Desk::new();
    desk.write(
        "in.json",
        json!({ "format": 1, "game": "plain", "characters": [{ "name": "=A1", "fields": fields }] }).to_string(),
    );
    desk.run("print in.json -o out.csv");
    let bytes = desk.read("out.csv");
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
    assert!(reader.records().all(|row| row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@']))));
    let again = desk.characters("roster out.csv").remove(0);
    assert_eq!(again["name"], "=A1");
    assert_eq!(
        again["fields"].as_array().unwrap().iter().map(|field| field["text"].clone()).collect::<Value>(),
        json!(cells)
    );
}

#[test]
fn the_examples_print_without_a_warning() {
    for example in ["ferry-inn.csv'", "players.csv' --game albion"] {
        let said = Desk::new().run(&format!("roster '{}/{example}", project_file("examples").display()));
        assert!(!said.contains("warning"), "{said}");
    }
}
