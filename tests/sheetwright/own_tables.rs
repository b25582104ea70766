//! The GM's own tables, in the forms that people keep them in.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::desk::{Desk, assert_says, project_file};
use crate::dice::seeded;

/// Each table as `title die: lo-hi text; …`.
fn read(name: &str, content: &str) -> Vec<String> {
    let desk = Desk::new();
    desk.write(name, content);
    let end = |end: &Value| if end.is_null() { String::new() } else { end.to_string() };
    let tables = desk.json(&format!("tables {name}"))["tables"].as_array().unwrap().clone();
    let tables = tables.iter().map(|table| {
        let rows = table["rows"].as_array().unwrap().iter();
        let rows: Vec<String> = rows
            .map(|row| format!("{}-{} {}", end(&row["lo"]), end(&row["hi"]), row["text"].as_str().unwrap()))
            .collect();
        format!("{} {}: {}", table["title"].as_str().unwrap(), table["die"].as_str().unwrap_or("-"), rows.join("; "))
    });
    tables.collect()
}

#[test]
fn ranges_are_read_as_people_type_them_and_the_die_is_inferred() {
    let cases = [
        ("01-04,a\n05–95,b\n96–00,c", "1d100: 1-4 a; 5-95 b; 96-100 c"),
        ("01-99,a\n00,b", "1d100: 1-99 a; 100-100 b"),
        ("1-99,a\n0,b", "1d100: 1-99 a; 100-100 b"),
        ("00-49,a\n50-99,b", "1d100-1: 0-49 a; 50-99 b"),
        ("1-8,a\n9-0,b", "1d10: 1-8 a; 9-10 b"),
        ("1 to 10,a\n11-20,b\n21+,c", "1d20: 1-10 a; 11-20 b; 21- c"),
        ("2-6,a\n7,b\n8-12,c", "2d6: 2-6 a; 7-7 b; 8-12 c"),
        ("2 or less,a\n3-11,b\n12+,c", "2d6: -2 a; 3-11 b; 12- c"),
        ("3-10;a\n11-18;b", "3d6: 3-10 a; 11-18 b"),
        ("11-36,a\n41-66,b", "d66: 11-36 a; 41-66 b"),
        ("1d4+1d8,Result\n2-6,a\n7-12,b", "1d4+1d8: 2-6 a; 7-12 b"),
        ("Result,Weight\na,3\nb,1\nc,2", "1d6: 1-3 a; 4-4 b; 5-6 c"),
        ("Result,Roll\na,1-3\nb,4", "1d4: 1-3 a; 4-4 b"),
        ("Min,Max,Result\n1,3,a\n4,4,b", "1d4: 1-3 a; 4-4 b"),
        ("Name,Mood\na,x\nb,y", "-: - a; - b"),
        ("Result\na\nb\nc", "1d3: 1-1 a; 2-2 b; 3-3 c"),
        ("a\n3 b\nc", "1d3: 1-1 a; 2-2 3 b; 3-3 c"),
        ("1,a\n2,a\n\n3,b\n4,c", "1d4: 1-2 a; 3-3 b; 4-4 c"),
    ];
    for (content, wanted) in cases {
        assert_eq!(read("t.csv", content), [format!("T {wanted}")], "{content}");
    }
}

#[test]
fn a_range_that_became_a_date_is_read_back_or_named_as_the_cause() {
    for [first, second] in [
        ["03-Jan", "06-Apr"],
        ["Jan-03", "Apr-06"],
        ["01. Mrz", "04. Jun"],
        ["3/1/2024", "6/4/2024"],
        ["2024-01-03", "2024-04-06"],
    ] {
        assert_eq!(read("t.csv", &format!("d6,Result\n{first},a\n{second},b")), ["T 1d6: 1-3 a; 4-6 b"], "{first}");
    }
    assert_eq!(read("t.csv", "10-Jan,a\nNov-35,b\n36-00,c"), ["T 1d100: 1-10 a; 11-35 b; 36-100 c"]);
    let desk = Desk::new();
    desk.write("t.csv", "d6,Result\n1-2,a\n09-Mar,b\n6,c");
    assert_says(&desk.fail("tables t.csv", 1), &["row 3", "turned this range into a date", "3–9"]);
}

#[test]
fn every_format_gives_the_same_tables() {
    let wanted = ["Weather 1d4: 1-3 Rain; 4-4 Sun", "Mood 1d2: 1-1 Glum; 2-2 Merry"];
    let foundry = json!([
        { "name": "Weather", "formula": "1d4", "results": [{ "type": 0, "text": "Rain", "range": [1, 3] }, { "text": "Sun", "range": [4, 4] }] },
        { "name": "Mood", "formula": "", "results": [
            { "type": "text", "name": "", "description": "<p>G<b>lum</b></p>", "range": [1, 1] },
            { "type": "document", "name": "Merry", "description": "", "documentUuid": "Item.x", "range": [2, 2] }] },
    ]);
    let files = [
        ("t.csv", "Weather,\nd4,Result\n1-3,Rain\n4,Sun\n,\nMood,\n1,Glum\n2,Merry"),
        ("t.tsv", "Weather (d4)\n1-3\tRain\n4\tSun\nMood\nRoll\tResult\n1\tGlum\n2\tMerry"),
        ("t.txt", "Weather:\n1-3. Rain\n4. Sun\n\nMood\n- Glum\n- Merry"),
        ("t.md", "# Weather\n| d4 | Result |\n|--|--|\n| 1-3 | **Rain** |\n| 4 | Sun |\n\n## Mood\n1. Glum\n2. Merry"),
        (
            "t.toml",
            "weather.rows = [{ roll = '1-3', text = 'Rain' }, { roll = 4, text = 'Sun' }]\n[mood]\ndie = '1d2'\nrows = ['Glum', 'Merry']",
        ),
        ("t.json", &foundry.to_string()),
    ];
    for (name, content) in files {
        assert_eq!(read(name, content), wanted, "{name}");
    }
    let sheets = Desk::new().stdout(&format!("tables '{}'", project_file("tests/fixtures/npcs.xlsx").display()));
    assert_says(&sheets, &["The inn", "Beasts"]);
}

#[test]
fn roll_resolves_dice_and_other_tables_and_shows_every_column() {
    let desk = Desk::new();
    desk.write(
        "mine/meeting.csv",
        "Roll,Who,Mood\n1,10d1 wolves and [[loot]],cross\n2,d1+4 rats /rollon(loot),down to a d4",
    );
    desk.write("mine/table-loot.txt", "[[1d1+1]] [metal] rings");
    let metal = json!({ "name": "Metal", "formula": "1d1", "results": [{ "name": "", "description": "<p>[[/r 1d1]] tin &amp; lead</p>", "range": [1, 1] }] });
    desk.write("mine/fvtt-export.json", metal.to_string());
    for line in ["roll meeting mine", "roll mine/meeting.csv mine", "roll mine"] {
        let rolled = desk.stdout(&format!("{line} -n 40"));
        let kinds: std::collections::BTreeSet<&str> = rolled.lines().collect();
        let wanted =
            ["10 wolves and 2 1 tin & lead rings · Mood: cross", "5 rats: 2 1 tin & lead rings · Mood: down to a d4"];
        assert_eq!(kinds, wanted.into(), "{line}");
    }
}

#[test]
fn a_foundry_table_keeps_its_labels_and_its_formula_and_is_put_in_order() {
    let desk = Desk::new();
    let texts =
        ["[[/save dex 14]]", "[[/r 2d6]]{silver}", "[[1d6[fire]]]", "[[/gmr 1d4 # days]]", "[[/r 2d4]]{2d4 rats}"];
    let results = (1..=5).zip(texts).map(|(at, text)| json!({ "text": text, "range": [6 - at, 6 - at] }));
    desk.write(
        "t.json",
        json!({ "name": "T", "formula": "1d4 + @level", "results": Vec::from_iter(results) }).to_string(),
    );
    let rows = "1 2d4 rats 2 1d4 (days) 3 1d6 fire 4 2d6 (silver) 5 save dex 14";
    desk.pdf("booklet t.json").assert_has(&[rows, "Roll 1d4 + @level."]);
}

#[test]
fn files_stand_alone_unless_a_game_is_named_too() {
    let desk = Desk::new();
    desk.write("trades.txt", "Rat-catcher to [[villages]]");
    assert!(!desk.stdout("tables trades.txt").contains("critical-hits"));
    assert_says(&desk.run("tables trades.txt"), &["warning", "unknown table `villages`"]);
    assert_says(&desk.stdout("tables trades.txt --game albion"), &["critical-hits", "trades-2"]);
    assert!(!desk.stdout("roll trades.txt --game albion").contains("villages"));
}

#[test]
fn gaps_and_overlaps_are_warnings_by_row_and_the_table_still_prints_and_rolls() {
    let desk = Desk::new();
    desk.write("t.csv", "d8,Result\n1-2,a\n2-4,b\n7-8,c");
    for line in ["screen t.csv", "booklet t.csv", "roll t.csv"] {
        assert_says(&desk.run(line), &["row 3: row 2 also covers 2", "after row 3: no row covers 5–6"]);
    }
    assert!(desk.stdout("roll t.csv -n 200").lines().all(|line| !line.is_empty()));
}

#[test]
fn a_cycle_or_a_bad_range_is_an_error() {
    let desk = Desk::new();
    desk.write("a.txt", "[[b]]");
    desk.write("b.txt", "[[a]]");
    assert_says(&desk.fail("roll a a.txt b.txt", 1), &["a → b → a"]);
    desk.write("c.csv", "d6,Result\n1-3,a\n4-x,b\n6,c");
    assert_says(&desk.fail("tables c.csv", 1), &["c.csv", "row 3", "`4-x` is not a range"]);
    (0..15).for_each(|n| desk.write(&format!("deep/t{n}.txt"), format!("[[t{0}]] [[t{0}]]", n + 1)));
    assert_says(&desk.fail("roll t0 deep", 1), &["limit of 1000 rolls"]);
}

#[test]
fn users_text_stays_text_in_a_screen_and_a_booklet() {
    let (desk, text) = (Desk::new(), r"#read(x) *a* b_ $c$ @d <e> // {f} \g");
    desk.write("t.csv", format!("= Title #1,\nd2,{{Heading}}\n1,{text}\n2,b"));
    for line in ["screen t.csv", "booklet t.csv"] {
        desk.pdf(line).assert_has(&[text, "= Title #1", "{Heading}"]);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_text_makes_the_readers_panic(text in r"(([0-9]{1,2}|[-–+,;|#:\[\]/d. é]|Jan|\[\[|\]\]|roll on ){0,6}\n){0,6}", kind in "csv|md|txt") {
        use sheetwright::tables::{Tables, import};
        let (mut all, mut warnings) = (Tables::default(), Vec::new());
        let assets = sheetwright::assets::Assets::built_in();
        let read = import::Importer::new(&assets, Default::default()).read_file(format!("t.{kind}").as_ref(), text.as_bytes());
        for id in read.and_then(|tables| all.adopt(tables, &mut warnings)).unwrap_or_default() {
            let table = all.get(&id).unwrap();
            prop_assert!(!table.rows.is_empty());
            all.roll_in_full(table, None, &mut sheetwright::dice::Seed::from("1").stream("roll"));
        }
    }
}
