//! Rosters in JSON, YAML, notes and workbooks, and the options for files that detection cannot settle.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_says};
use crate::workbook::Workbook;

/// Each record as `name: heading=text/role; …`.
fn describe_records(desk: &Desk, arguments: &str) -> Vec<String> {
    let describe = |character: &Value| {
        let get_text = |value: &Value| value.as_str().unwrap().to_owned();
        let fields = character["fields"].as_array().unwrap().iter();
        let fields = fields.map(|field| {
            format!("{}={}/{}", get_text(&field["name"]), get_text(&field["text"]), get_text(&field["role"]))
        });
        format!("{}: {}", get_text(&character["name"]), Vec::from_iter(fields).join("; "))
    };
    desk.characters(&format!("roster {arguments}")).iter().map(describe).collect()
}

fn read_roster(name: &str, content: impl AsRef<[u8]>, flags: &str) -> Vec<String> {
    let desk = Desk::new();
    desk.write(name, content);
    describe_records(&desk, &format!("{name} {flags}"))
}

#[test]
fn nested_values_become_grouped_stats_and_named_entries() {
    let desk = Desk::new();
    let yaml = "- name: Rat\n  hit: +3\n  stats: {str: 4, dex: 15}\n  tags: [small, beast]\n  actions:\n  - {name: Bite, desc: It festers., damage: 1d4}\n  - {name: Flee}";
    desk.write("in.yaml", yaml);
    let expected = "Rat: hit=+3/stat; stats: str=4/stat; stats: dex=15/stat; tags=small, beast/fact; \
                    actions=<b><i>Bite.</i></b> It festers. (damage 1d4)\nFlee/paragraph";
    assert_eq!(describe_records(&desk, "in.yaml"), [expected]);
    desk.pdf("roster in.yaml").assert_has(&["Stats Str 4 Dex 15", "Bite. It festers. (damage 1d4)"]);
    assert_eq!(describe_records(&desk, "in.yaml --columns stats"), ["Rat: stats: str=4/stat; stats: dex=15/stat"]);
    assert_eq!(desk.characters("roster in.yaml --game albion")[0]["abilities"]["dex"], 15);
}

#[test]
fn records_are_found_in_every_json_shape() {
    let shapes = [
        json!([{ "name": "Rat", "hp": 3 }, { "name": "Bat", "hp": 1 }]).to_string(),
        json!({ "count": 2, "results": [{ "name": "Rat", "hp": 3 }, { "name": "Bat", "hp": 1 }] }).to_string(),
        json!({ "title": "Pests", "monsters": [{ "name": "Rat", "hp": 3 }, { "name": "Bat", "hp": 1 }] }).to_string(),
        json!({ "Rat": { "hp": 3 }, "Bat": { "hp": 1 } }).to_string(),
        "{\"name\": \"Rat\", \"hp\": 3}\n{\"name\": \"Bat\", \"hp\": 1}".to_owned(),
    ];
    for shape in &shapes {
        assert_eq!(read_roster("in.json", shape, ""), ["Rat: hp=3/stat", "Bat: hp=1/stat"], "{shape}");
    }
    let desk = Desk::new();
    desk.write("in.json", &shapes[1]);
    assert_says(&desk.run("roster in.json -o saved.json"), &["outside the list of records: `count`"]);
    assert_says(&desk.fail("roster saved.json", 1), &["is a saved file", "sheetwright print"]);
    desk.write("con.toml", "[[table]]\nname = 'A'\nroster = 'in.json'");
    assert_says(&desk.run("event con.toml"), &["2 characters"]);
}

#[test]
fn notes_give_fields_and_sections() {
    let desk = Desk::new();
    desk.write("npcs/Aldous.md", "---\nage: 40\nhome: \"[[The Mill]]\"\n---\n# Aldous\nA *quiet*\nman.\n\nMood:: Sour\n## Wants\n- Sleep\n- [ ] Eels\n");
    desk.write("npcs/b.md", "---\nname: Berta\nage: 9\n---\n");
    desk.write("npcs/Index.md", "See [[Aldous]].");
    let expected = [
        "Aldous: age=40/stat; home=The Mill/fact; Notes=A <i>quiet</i> man./fact; Mood=Sour/fact; Wants=• Sleep\n☐ Eels/paragraph",
        "Berta: age=9/stat",
    ];
    assert_eq!(describe_records(&desk, "npcs"), expected);
    assert_says(&desk.run("roster npcs -o out.pdf"), &["Index.md", "no front matter"]);
    desk.write("npcs/b.md", "---\nname: Berta\nage: [9\n---\n");
    assert_says(&desk.fail("roster npcs", 1), &["b.md", "line", "invalid YAML"]);
}

#[test]
fn column_has_one_role_and_its_box_stays_in_place() {
    let roster = "Name,STR,HP,Spell DC,Notes\nAnn,,47 (5d8+25),,Short\nBob,9,4,13,\"Two\nlines\"\nCy,12,5,,\n";
    let expected = [
        "Ann: STR=/stat; HP=47 (5d8+25)/stat; Notes=Short/paragraph",
        "Bob: STR=9/stat; HP=4/stat; Spell DC=13/fact; Notes=Two\nlines/paragraph",
        "Cy: STR=12/stat; HP=5/stat",
    ];
    assert_eq!(read_roster("in.csv", roster, ""), expected);
    let desk = Desk::new();
    desk.write("in.csv", roster);
    let pdf = desk.pdf("roster in.csv");
    let get_label_position =
        |page| pdf.runs(page).into_iter().find(|run| run.text == "HP").map(|run| (run.x, run.y)).unwrap();
    assert!(get_label_position(1) == get_label_position(2) && get_label_position(2) == get_label_position(3));
    pdf.assert_has(&["47*", "47 (5d8+25)"]);
}

#[test]
fn heading_words_apply_in_every_language() {
    for header in [
        "Nom,Quantité,Groupe",
        "Name,Anzahl,Gruppe",
        "Nombre,Cantidad,Grupo",
        "Nome,Quantità,Gruppo",
        "Imię,Ilość,Grupa",
    ] {
        let desk = Desk::new();
        desk.write("in.csv", format!("Code,{header}\nG1,Guard,2,Keep\n"));
        let characters = desk.characters("roster in.csv");
        assert_eq!([&characters[1]["name"], &characters[1]["group"]], ["Guard 2", "Keep"], "{header}");
    }
}

#[test]
fn unreadable_formulas_are_errors_only_where_they_are_used() {
    let desk = Desk::new();
    for (extension, bytes) in Workbook::parse("Name,Level,Notes\nAnn,=1+2,Tall\nBob,#REF!,Short").encode_all() {
        desk.write(&format!("in.{extension}"), bytes);
        let messages = desk.fail(&format!("roster in.{extension} --game albion"), 1);
        assert_says(
            &messages,
            &["row 2, column `Level`: the formula has no stored result", "row 3, column `Level`", "#REF!"],
        );
        assert_eq!(
            describe_records(&desk, &format!("in.{extension} --columns Notes")),
            ["Ann: Notes=Tall/fact", "Bob: Notes=Short/fact"]
        );
    }
}

#[test]
fn merged_row_names_the_group_below_it() {
    let workbook = Workbook {
        merges: vec![[1, 0, 1, 1], [3, 0, 3, 1]],
        ..Workbook::parse("Name,HP\nThe inn,\nAnn,3\nThe keep,\nBob,4")
    };
    let desk = Desk::new();
    for (extension, bytes) in workbook.encode_all() {
        desk.write(&format!("in.{extension}"), bytes);
        let characters = desk.characters(&format!("roster in.{extension}"));
        assert_eq!(
            Value::from_iter(characters.iter().map(|character| character["group"].clone())),
            json!(["The inn", "The keep"])
        );
    }
}

#[test]
fn missing_or_doubtful_header_is_an_error_until_it_is_stated() {
    let desk = Desk::new();
    desk.write("data.csv", "Reed hat,2\nClogs,3\n");
    desk.write("words.csv", "Vessel,Skipper\nOtter,Maud\n");
    assert_says(&desk.fail("roster data.csv", 1), &["row 1", "header seems to be missing", "--header-row"]);
    assert_says(&desk.fail("roster words.csv", 1), &["row 1", "may be the header or a record"]);
    assert_eq!(
        describe_records(&desk, "data.csv --header-row none --rename B=Cost"),
        ["Reed hat: Cost=2/stat", "Clogs: Cost=3/stat"]
    );
    assert_eq!(describe_records(&desk, "words.csv --header-row 1"), ["Otter: Skipper=Maud/fact"]);
    assert_says(&desk.fail("roster words.csv --header-row 9", 2), &["row 9 is empty"]);
}

#[test]
fn ambiguous_separator_quote_or_encoding_names_its_cause() {
    let polish = encoding_rs::WINDOWS_1250.encode("Name\nMałgorzata\n").0;
    let cases: [(&[u8], &str); 3] = [
        (b"Name,Alias;HP\nAnn,Wren;3\n", "sep=,"),
        (b"Name,Saying,HP\nAnn,\"Mind,4\nBob,Hush,5\nCy,So\",6\n", "row 2: a cell opens with a quotation mark"),
        (&polish, "`Małgorzata` in windows-1250"),
    ];
    let desk = Desk::new();
    for (bytes, cause) in cases {
        desk.write("in.csv", bytes);
        assert_says(&desk.fail("roster in.csv", 1), &[cause]);
    }
    assert_eq!(describe_records(&desk, "in.csv --encoding cp1250"), ["Małgorzata: "]);
    assert_says(&desk.fail("roster in.csv --encoding utf-8", 1), &["line 2", "not valid in the encoding UTF-8"]);
    assert_eq!(read_roster("in.csv", "sep=;\nName;A,B\nAnn;x,y\n", ""), ["Ann: A,B=x,y/fact"]);
    assert_eq!(read_roster("in.csv", b"Name,Purse\nAnn,\xa32\n", ""), ["Ann: Purse=£2/stat"]);
}

#[test]
fn thousands_separators_are_read_in_whole_numbers() {
    for purse in ["\"1,200\"", "1 200", "1.200", "\"1,200.00\"", "\"1,200p\""] {
        let desk = Desk::new();
        desk.write("in.csv", format!("Name,Purse\nAnn,{purse}\n"));
        assert_eq!(desk.characters("roster in.csv --game albion")[0]["purse"], "6L", "{purse}");
    }
}
