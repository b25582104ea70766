//! Realms of Myth. The expected figures are the text's own, or are worked by hand from it.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_says, project_file};

fn desk_with(roster: &str) -> Desk {
    let desk = Desk::new();
    desk.write("in.csv", roster);
    desk
}

fn sheet(roster: &str) -> crate::pdf::Pdf {
    desk_with(roster).pdf("roster in.csv --game myth")
}

/// A table's rows, each as its cells.
fn grid(id: &str) -> Vec<Vec<String>> {
    let saved = Desk::new().json("tables --game myth");
    let table = saved["tables"].as_array().unwrap().iter().find(|table| table["id"] == id).unwrap();
    table["rows"].as_array().unwrap().iter().map(|row| serde_json::from_value(row["cells"].clone()).unwrap()).collect()
}

fn column(id: &str, at: usize) -> String {
    grid(id).iter().map(|row| row[at].replace('\u{a0}', "")).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_row_of_the_speed_table_holds() {
    let table = [
        5, 8, 13, 18, 23, 27, 32, 37, 42, 45, 50, 55, 60, 63, 68, 73, 78, 82, 87, 92, 97, 100, 105, 110, 115, 118, 123,
        128, 133, 137, 142, 147, 152, 155, 160,
    ];
    let rows: String = (1..=35).map(|agl| format!("A{agl},{agl},9\n")).collect();
    let swimmers = desk_with(&format!("Name,AGL,Swimmer\n{rows}")).characters("roster in.csv --game myth");
    // Half of 9 is 5, but the bonus is at most AGL.
    let expected: Vec<Value> = table.iter().zip(1..).map(|(base, agl)| json!(base + agl.min(5))).collect();
    assert_eq!(swimmers.iter().map(|it| it["swim_speed"].clone()).collect::<Vec<_>>(), expected);
}

#[test]
fn every_row_of_the_pulse_table_holds() {
    let pulses = "1mm 2mm 3mm 4mm 5mm 6mm 7mm 8mm 9mm 1cm 1.1cm 1.2cm 1.3cm 1.4cm 1.5cm 1.6cm 1.7cm 1.8cm 1.9cm 2cm \
                  2.1cm 2.2cm 2.3cm 2.4cm 2.5cm 2.6cm 2.7cm 2.8cm 2.9cm 3cm 3.1cm 3.2cm 3.3cm 3.4cm 3.5cm 3.6cm 3.7cm \
                  3.8cm 3.9cm 4cm";
    assert_eq!(column("pulse-moves", 1), pulses);
    let rows = grid("pulse-moves");
    assert_eq!([&*rows[0][0], &rows[26][0], &rows[39][0]], ["2–5", "106–109", "158–160"]);
}

#[test]
fn a_swimmer_has_every_figure() {
    let pdf =
        sheet("Name,STR,AGL,CND,STA,STR mod,AGL mod,Weight,Action Allowance,Swimmer\nA,14,13,15,12,2,1,150 lb,16,9");
    pdf.assert_has(&[
        "Surface 65 49 33 16",
        "1.6 cm 1.2 cm 8 mm 4 mm",
        "Under water 33 25 17 8",
        "Carried 8 15 30 60 120",
        "Towed 9 18 36 72 144",
        "6 points, or 13 after 14 Pulses",
        "halves at 50 ft",
        "DV 3, + 12",
    ]);
}

#[test]
fn lore_is_13_about_the_trade_and_17_in_its_craft() {
    sheet("Name,AWA,AWA mod,Trade,Lore\nA,12,1,Craftsman 10,6").assert_has(&["Your trade 13 17"]);
}

#[test]
fn sixteen_languages_fill_one_slot_at_awa_14() {
    let languages = |count: usize| {
        (0..count)
            .map(|n| format!("Tongue{} (Family{}) 2; ", ["a", "b", "c", "d"][n % 4], ["a", "b", "c", "d", "e"][n / 4]))
            .collect::<String>()
    };
    sheet(&format!("Name,AWA,Languages\nA,14,\"{}\"", languages(16)))
        .assert_has(&["You use 1 slot. One holds 16 languages"]);
    sheet(&format!("Name,AWA,Languages\nA,14,\"{}\"", languages(17))).assert_has(&["You use 2 slots"]);
}

#[test]
fn jumps_and_leaps_are_progressive() {
    assert_eq!([column("jumps", 0), column("jumps", 1)], ["1 2 3 4 5 6", "1 3 6 10 15 21"]);
    assert_eq!([column("leaps", 0), column("leaps", 1)], ["5 7 9 11 13 15", "1 3 6 10 15 21"]);
    sheet("Name,AGL,Horseman\nA,10,7").assert_has(&["7 mph", "Weapon SL is at most 7", "1 3 6 10 15 21"]);
}

#[test]
fn a_town_of_100_000_adds_24() {
    // At 1, 2, 3, 5, 10, 15, 21 and 24 miles.
    assert_eq!(grid("town-penalties")[7], ["100,000", "+24", "+23", "+22", "+20", "+15", "+10", "+4", "+1"]);
}

#[test]
fn a_forager_has_the_difficulty_and_time_of_each_meal() {
    let pdf = sheet("Name,AWA,AWA mod,STA,Forager,Search,Herbal,Apothecary\nA,14,2,12,5,4,1,1");
    // In spring, 20 + 4 − 5 − 2 − 1 is 16 mileways, of which a quarter is 80 minutes.
    pdf.assert_has(&[
        "Spring 20 · 1:20 25 · 3:40 30 · 6:40 40 · 12:00",
        "Autumn 1 · 0:20",
        "within 14 miles",
        "adds 4 miles",
        "×0.27",
    ]);
    assert!(!pdf.has("%"));
}

#[test]
fn drovers_dancers_and_crafters_have_their_figures() {
    let desk = desk_with(
        "Name,AWA,CRD,CHM,HRT,Drover,Husbandman,Beastmaster,Dancer,Crafts\nA,14,8,14,12,8,10,1,5,\"Weaving 9, Dyeing 3\"",
    );
    let expected = json!({ "Drover": 16, "Dancer": 4, "Cottage Crafts: Weaving": 8, "Cottage Crafts: Dyeing": 2 });
    let saved = &desk.characters("roster in.csv --game myth")[0];
    assert_eq!((&saved["av"], &saved["swim_speed"]), (&expected, &Value::Null));
    desk.pdf("roster in.csv --game myth").assert_has(&[
        "+0.5 mph",
        "5 hours in 9 days",
        "beyond 19",
        "speciality, weaving",
        "16†",
    ]);
}

#[test]
fn rolled_characters_come_back_whole_from_json_and_csv_in_every_layout() {
    let desk = Desk::new();
    desk.run("characters --game myth -n 8 --seed 1 -o saved.json");
    desk.run("print saved.json -o saved.csv");
    let sheets = desk.bytes("characters --game myth -n 8 --seed 1");
    assert!(sheets == desk.bytes("print saved.json") && sheets == desk.bytes("roster saved.csv"));
    let example = project_file("examples/myth-company.csv");
    for layout in ["half", "card", "index", "poker", "tarot", "tent", "list"] {
        desk.pdf(&format!("roster '{}' --layout {layout}", example.display()))
            .assert_has(&["Ferrywoman", "65 yd a minute"]);
    }
}

#[test]
fn an_edited_speed_wins_and_a_stale_one_does_not() {
    let desk = desk_with("Name,AGL,Swimmer\nA,10,4");
    let speed_after = |edit: fn(&mut Value)| {
        let mut saved = desk.json("roster in.csv --game myth");
        edit(&mut saved["characters"][0]);
        desk.write("saved.json", saved.to_string());
        desk.characters("print saved.json")[0]["swim_speed"].clone()
    };
    assert_eq!(speed_after(|it| it["attributes"]["agl"] = 12.into()), 57);
    assert_eq!(speed_after(|it| it["swim_speed"] = 99.into()), 99);
}

#[test]
fn faults_and_lacks_are_said_plainly() {
    let desk = desk_with("Name,AGL,Swimer,Languages\nA,36,3,French");
    assert_says(&desk.fail("roster in.csv --game myth", 1), &["row 2", "1 to 35", "`Swimmer`", "`French 4`"]);
    assert_says(&desk.fail("demons --game myth", 2), &["no rules for `demons`"]);
    assert_says(&desk.fail("characters --game myth --level 3", 2), &["level", "Realms of Myth"]);
}

#[test]
fn the_screen_and_booklet_hold_the_grids() {
    let desk = Desk::new();
    desk.pdf("screen --game myth --players").assert_has(&[
        "Foraging near a town",
        "Torch Dance",
        "Swimming pulse move",
    ]);
    let (booklet, saved) = (desk.pdf("booklet --game myth"), desk.json("tables --game myth"));
    saved["tables"]
        .as_array()
        .unwrap()
        .iter()
        .for_each(|table| booklet.assert_has(&[table["title"].as_str().unwrap()]));
}
