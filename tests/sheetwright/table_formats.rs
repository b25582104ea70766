//! Look-up tables, regions, Obsidian, Homebrewery and Foundry, beyond the samples in `tests/cases`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::desk::{Desk, assert_says};
use crate::workbook::Workbook;

fn create_desk(name: &str, content: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write(name, content);
    desk
}

/// Each table as `title die [range heading|headings] range cells; …`.
fn describe_tables(name: &str, content: impl AsRef<[u8]>) -> Vec<String> {
    let get_text = |value: &Value| value.as_str().unwrap_or("-").to_owned();
    let join = |values: &Value| Vec::from_iter(values.as_array().unwrap().iter().map(get_text)).join("|");
    let describe_row = |row: &Value| {
        let range = row.get("lo").map(|lo| format!("{lo}..{} ", row["hi"])).unwrap_or_default();
        range + &row.get("cells").map_or_else(|| get_text(&row["text"]), join)
    };
    let describe = |table: &Value| {
        let rows = Vec::from_iter(table["rows"].as_array().unwrap().iter().map(describe_row)).join("; ");
        format!(
            "{} {} [{}|{}] {rows}",
            get_text(&table["title"]),
            get_text(&table["die"]),
            get_text(&table["ranges"]),
            join(&table["columns"])
        )
    };
    create_desk(name, content).json(&format!("tables {name}"))["tables"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

fn collect_rolls(desk: &Desk, arguments: &str) -> BTreeSet<String> {
    desk.stdout(&format!("roll {arguments} -n 300 --seed 1")).lines().map(String::from).collect()
}

#[test]
fn look_up_tables_get_no_die_and_keep_their_headings() {
    let cases = [
        ("DC,Task\n5,Easy\n10,Fair\n15,Hard\n20,Dire", "T - [-|DC|Task] 5|Easy; 10|Fair; 15|Hard; 20|Dire"),
        ("Level,Tier\n1-4,Low\n5-20,High", "T - [Level|Tier] 1..4 Low; 5..20 High"),
        ("Bow,Range\nShort,80\nLong,150", "T - [-|Bow|Range] Short|80; Long|150"),
        ("Item,Cost,Weight\nRope,1,10\nSack,2,1", "T - [-|Item|Cost|Weight] Rope|1|10; Sack|2|1"),
        ("Foe,Min,Max\nOrc,2,8\nElf,1,4", "T - [-|Foe|Min|Max] Orc|2|8; Elf|1|4"),
        ("Mod,Mood\n-1,Sour\n0,Level\n+1,Merry", "T - [-|Mod|Mood] -1|Sour; 0|Level; +1|Merry"),
        ("Roll,Outcome\n6-,Miss\n7-9,Cost\n10+,Hit", "T - [Roll|Outcome] null..6 Miss; 7..9 Cost; 10..null Hit"),
        ("5,Easy\n10,Fair\n15,Hard", "T - [-||] 5|Easy; 10|Fair; 15|Hard"),
    ];
    for (content, expected) in cases {
        assert_eq!(describe_tables("t.csv", content), [expected]);
    }
    let screen = create_desk("t.csv", cases[0].0).pdf("screen t.csv");
    assert!(screen.has("DC Task 5 Easy") && !screen.has("d4"));
}

#[test]
fn written_numbers_and_headings_are_kept() {
    let cases = [
        ("W6,Ergebnis\n1-5,a\n6,b", "T 1d6 [W6|Ergebnis] 1..5 a; 6..6 b"),
        ("d20 + level,Result\n1-15,a\n16+,b", "T 1d20 [d20 + level|Result] 1..15 a; 16..null b"),
        ("2d6-7,Mood\n−5 to −1,a\n0–5,b", "T 2d6-7 [2d6-7|Mood] -5..-1 a; 0..5 b"),
        ("Min roll,Max roll,Foe\n1,3,a\n4,4,b", "T 1d4 [Min roll–Max roll|Foe] 1..3 a; 4..4 b"),
        ("d6,1-3,4-6\nSky,Rain,Sun", "T 1d6 [d6|Sky] 1..3 Rain; 4..6 Sun"),
        ("d4,Foe\n1,a\n2 or 4,b\n3*,c", "T 1d4 [d4|Foe] 1..1 a; 2..2 b; 3..3 c*; 4..4 b"),
        ("1,a\n2,b\n33,c\n4,d", "T 1d4 [-|] 1..1 a; 2..2 b; 33..33 c; 4..4 d"),
        ("Sky,Chance\nRain,12.5%\nSun,87.5%", "T 1d8 [-|Sky|Chance] 1..1 Rain|12.5%; 2..8 Sun|87.5%"),
        (
            "d6,d6,Omen\n1-3,1-6,a\n4,1-3,b\n,4-6,c\n5-6,1-6,d",
            "T d66 [d6;d6|Omen] 11..36 a; 41..43 b; 44..46 c; 51..66 d",
        ),
        ("d2,Foe,Loot\n1,Orc,Axe\n,,Shield\n2,Elf,Bow", "T 1d2 [d2|Foe|Loot] 1..1 Orc|Axe\nShield; 2..2 Elf|Bow"),
    ];
    for (content, expected) in cases {
        assert_eq!(describe_tables("t.csv", content), [expected]);
    }
    let screen = create_desk("t.csv", "d10,Item\n0-4,Torch\n5-9,Rope").pdf("screen t.csv");
    assert!(screen.has("d10 Item 0–4 Torch") && !screen.has("d10−1"));
}

#[test]
fn side_by_side_tables_are_separate() {
    let expected = ["Day 1d2 [d2|Bird] 1..1 Lark; 2..2 Rook", "Night 1d3 [d3|Beast] 1..1 Bat; 2..2 Owl; 3..3 Fox"];
    let content = "Day,,,Night,\nd2,Bird,,d3,Beast\n1,Lark,,1,Bat\n2,Rook,,2,Owl\n,,,3,Fox";
    assert_eq!(describe_tables("t.csv", content), expected);
    assert_eq!(
        describe_tables("t.csv", content.replace(",,d3", ",d3").replace(",,,", ",,").replace("k,,", "k,")),
        expected
    );
}

#[test]
fn merged_roll_cell_joins_its_rows() {
    let workbook = Workbook {
        merges: vec![[1, 0, 2, 0], [2, 2, 3, 2]],
        ..Workbook::parse("d2,Foe,Lair\n1,Orc,\n,Wolf,Cave\n2,Elf,")
    };
    for (extension, bytes) in workbook.encode_all() {
        assert_eq!(
            describe_tables(&format!("t.{extension}"), bytes),
            ["T 1d2 [d2|Foe|Lair] 1..1 Orc\nWolf|Cave; 2..2 Elf|Cave"]
        );
    }
}

#[test]
fn each_region_is_rolled_by_its_own_ranges() {
    let desk = create_desk("t.csv", "Town,Marsh,Meeting\n1-5,-,Carter\n6,1,Eeler\n-,2-6,Wisp");
    assert_eq!(collect_rolls(&desk, "'t.csv|town'"), ["Carter", "Eeler"].map(String::from).into());
    assert_eq!(collect_rolls(&desk, "'t.csv|Marsh'"), ["Eeler", "Wisp"].map(String::from).into());
    assert!(collect_rolls(&desk, "t.csv").contains("Town: Carter; Marsh: Wisp"));
    assert_says(&desk.fail("roll 't.csv|Marhs'", 2), &["did you mean `Marsh`?"]);
}

#[test]
fn dice_roller_picks_columns_and_repeats_rolls_across_notes() {
    let desk = create_desk("vault/Names.md", "| First | Last |\n|-|-|\n| Ann | Reed |\n| Ann | |\n\n^people\n");
    desk.write(
        "vault/Crowd.md",
        "- `dice: 2[[Names^people]]|First` and `dice: [[Lore/Names#^people]]|Last|nodice`\n^people\n",
    );
    desk.write("vault/Diary.md", "Rain again.");
    assert_eq!(collect_rolls(&desk, "crowd vault"), ["Ann, Ann and Reed".to_owned()].into());
    assert_says(&desk.run("tables vault"), &["Diary.md: no table was found"]);
    desk.pdf("screen vault").assert_has(&["2 rolls on People (First)"]);
}

#[test]
fn homebrewery_and_callout_tables_are_read() {
    let homebrewery =
        "{{wide\n##### Tolls\n| Road | Toll ||\n| ^| Light | Heavy |\n|:-|:-:|:-:|\n| Bridge | 2p | 5p |\n}}\n\\page\n";
    assert_eq!(describe_tables("t.md", homebrewery), ["Tolls - [-|Road|Toll: Light|Toll: Heavy] Bridge|2p|5p"]);
    let callout = "> [!tip]- Omens\n> | d2 | Omen |\n> |--|--|\n> | 1 | [[Crow\\|A crow]] |\n> | 2 | a \\| b |\n";
    assert_eq!(describe_tables("t.md", callout), ["Omens 1d2 [d2|Omen] 1..1 A crow; 2..2 a | b"]);
}

#[test]
fn text_beside_tables_becomes_a_note_or_a_warning() {
    let markdown = format!("# Guide\n\n{}\n\n## Omens\nRoll at dawn.\n\n1. Crows\n2. Fog\n", "Long prose. ".repeat(50));
    let desk = create_desk("t.md", markdown);
    assert_says(&desk.run("tables t.md"), &["lines 1–3: this text is not part of a table"]);
    assert_eq!(desk.json("tables t.md")["tables"][0]["note"], "Roll at dawn.");
}

#[test]
fn pasted_text_survives_page_breaks_and_numbers_in_wrapped_lines() {
    let pasted = "Loft\nd4 Thing\n1 A pit\n10 feet deep\n2 A half-\nsunk boat\n47\nCHAPTER 3 | LOFTS\nd4 Thing\n3\nA nest\n4 A cat";
    assert_eq!(
        describe_tables("t.txt", pasted),
        ["Loft 1d4 [d4|Thing] 1..1 A pit 10 feet deep; 2..2 A half-sunk boat; 3..3 A nest; 4..4 A cat"]
    );
    assert_eq!(
        describe_tables("t.txt", "2 wolves\n3 bears\n4 crows"),
        ["T 1d3 [-|] 1..1 2 wolves; 2..2 3 bears; 3..3 4 crows"]
    );
}

#[test]
fn every_bad_table_is_reported_by_name_and_line() {
    let markdown = "# Day\n| d2 | A |\n|-|-|\n| 1 | a |\n| 2x | b |\n\n# Dusk\n1. Bats\n\n# Night\n| d2 | A |\n|-|-|\n| 1? | a |\n| 2 | b |";
    assert_says(
        &create_desk("t.md", markdown).fail("tables t.md", 1),
        &["table `day`, line 5", "table `night`, line 13"],
    );
    let foundry = "[\n{\"name\": \"Day\", \"results\": 3},\n{\"name\": \"Dusk\", \"results\": [{\"text\": \"a\"}]},\n{\"name\": \"Night\", \"results\": [{\"range\": \"x\"}]}]";
    assert_says(
        &create_desk("t.json", foundry).fail("tables t.json", 1),
        &["table `Day` at line 2", "table `Night` at line 4"],
    );
    assert_says(
        &create_desk("t.toml", "[day]\nrows = 1\n[night]\nrow = []").fail("tables t.toml", 1),
        &["`day` at line 1", "`night` at line 3"],
    );
}

#[test]
fn foundry_links_resolve_by_id_in_every_version() {
    let link_results = [
        json!({ "type": 2, "text": "Old name", "collection": "mod.things", "resultId": "gem1" }),
        json!({ "type": "pack", "text": "Old name", "documentCollection": "mod.things", "documentId": "gem1" }),
        json!({ "text": "@Compendium[mod.things.gem1]{Old name}" }),
        json!({ "text": "@UUID[Compendium.mod.things.gem1]{Old name}" }),
        json!({ "type": "document", "name": "Old name", "documentUuid": "Compendium.mod.things.RollTable.gem1" }),
        json!({ "type": 2, "text": "Gems", "collection": "mod.items", "resultId": "item1" }),
    ];
    let desk = create_desk("pack/loot.json", json!({ "name": "Loot", "results": link_results }).to_string());
    desk.write("pack/x.yml", "_id: gem1\nname: Gems\nresults:\n  - text: Jet\n");
    desk.write("pack/_folder.yml", "name: Treasure\ntype: RollTable\n");
    assert_eq!(collect_rolls(&desk, "loot pack"), ["Jet", "Gems"].map(String::from).into());
}

#[test]
fn foundry_formulas_explode_and_empty_results_keep_their_range() {
    let results = json!([{ "text": "", "range": [1, 3] }, { "text": "Far", "range": [4, 40] }]);
    let desk = create_desk("t.json", json!({ "name": "T", "formula": "1d4x", "results": results }).to_string());
    let messages = desk.run("tables t.json");
    assert!(messages.matches("warning").count() == 1 && messages.contains("result 1: it has no text"), "{messages}");
    assert_eq!(desk.json("tables t.json")["tables"][0]["die"], "1d4!");
    desk.pdf("booklet t.json --odds").assert_has(&["1–3 — 75.0000%"]);
}

#[test]
fn recursive_table_stops_at_the_limit() {
    let desk = create_desk("swarm.csv", "d20,Result\n1,Rat\n2-20,[[swarm]] [[swarm]] [[swarm]]");
    let result = desk.stdout("roll swarm.csv --seed 1");
    assert!(
        result.contains("Rat") && result.contains("(roll on Swarm)") && result.matches(['R', '(']).count() < 3000,
        "{result}"
    );
}

#[test]
fn export_has_each_tables_aside() {
    let tables = Desk::new().json("tables");
    assert_eq!(
        tables["tables"].as_array().unwrap().iter().find(|table| table["id"] == "parrying").unwrap()["aside"],
        "declare first"
    );
}
