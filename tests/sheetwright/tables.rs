//! Checking, listing and rolling tables.

use std::collections::BTreeMap;

use sheetwright::assets::Assets;
use sheetwright::dice::Seed;
use sheetwright::tables::{Table, Tables};

use crate::desk::{Desk, assert_says};

fn faults(toml: &str) -> String {
    Table::from_toml("mine.toml", "", toml).and_then(|tables| Tables::default().with(tables)).unwrap_err().to_string()
}

#[test]
fn gaps_overlaps_and_dead_references_are_reported_together() {
    let said = faults(
        r#"weather = { title = "Weather", die = "2d6", rows = [
            { roll = "2-5", text = "Rain" }, { roll = "5-7", text = "[[wether]]" }, { roll = "10-12", text = "Sun" },
            { roll = "13", text = "Frogs" } ] }"#,
    );
    let wanted =
        ["mine.toml, table `weather`", "no row covers 8–9", "row 2: row 1 also covers 5", "row 4: 2d6 cannot roll 13"];
    assert_says(&said, &wanted);
    assert_says(&said, &["row 2: unknown table `wether`", "did you mean `weather`?"]);
}

#[test]
fn tables_that_call_for_each_other_are_refused() {
    let said = faults("a = { title = 'A', rows = ['[[b]]'] }\nb = { title = 'B', rows = [{ text = '', then = 'a' }] }");
    assert_says(&said, &["a → b → a"]);
}

/// The chance of each total, counted here from the faces.
fn chances(die: &str) -> BTreeMap<i64, f64> {
    let (count, sides) = die.split_once('d').map(|(n, s)| (n.parse().unwrap(), s.parse::<i64>().unwrap())).unwrap();
    let mut chances = BTreeMap::new();
    for throw in 0..sides.pow(count) {
        let total = (0..count).map(|die| throw / sides.pow(die) % sides + 1).sum();
        *chances.entry(total).or_default() += 1.0 / sides.pow(count) as f64;
    }
    chances
}

#[test]
fn every_row_comes_up_as_often_as_its_dice_say() {
    const ROLLS: usize = 8000;
    let tables = Tables::load(&Assets::built_in(), "data/albion/tables/").unwrap();
    let rollable: Vec<&Table> = tables.iter().filter(|table| table.die.is_some()).collect();
    assert!(rollable.len() > 40);
    for table in rollable {
        let mut stream = Seed::from("odds").stream(&table.id);
        let rolled: Vec<_> = (0..ROLLS).map(|_| table.throw(&mut stream)).collect();
        let chances = chances(&table.die.as_ref().unwrap().to_string());
        for (index, row) in table.rows.iter().enumerate() {
            let chance: f64 = chances.iter().filter(|(total, _)| row.covers(**total)).map(|(_, p)| p).sum();
            let hits: Vec<_> = rolled.iter().filter(|(_, indices)| *indices == [index]).collect();
            let spread = (ROLLS as f64 * chance * (1.0 - chance)).sqrt();
            assert!(
                (hits.len() as f64 - ROLLS as f64 * chance).abs() <= 4.5 * spread + 0.5,
                "{}: {}",
                table.id,
                row.text
            );
            assert!(hits.iter().all(|(total, _)| row.covers(*total)), "{}: {}", table.id, row.text);
        }
    }
}

#[test]
fn a_roll_follows_a_row_into_its_next_table() {
    let rolled = Desk::new().stdout("roll 'Social Class' -n 7200 --seed 2");
    let count = |text| rolled.lines().filter(|line| line.starts_with(text)).count();
    // 24 in 36, then 1 in 36 times 5 in 6.
    assert!((4650..4950).contains(&count("Villain")));
    assert!((125..210).contains(&count("Serf")));
    assert_eq!(count("Ex-slave or"), 0);
}

#[test]
fn tables_are_listed_and_saved() {
    let desk = Desk::new();
    assert_says(&desk.stdout("tables"), &["thief-benefits", "1d12", "Motives (house)"]);
    let saved = desk.json("tables");
    let table = |id: &str| saved["tables"].as_array().unwrap().iter().find(|table| table["id"] == id).unwrap().clone();
    assert_eq!(table("female-names")["rows"][40], serde_json::json!({ "lo": 97, "hi": 98, "text": "Ursula" }));
    assert!(table("armour")["die"].is_null());
    let sizes = [
        ("trades", 48),
        ("male-names", 46),
        ("female-names", 42),
        ("gentry-surnames", 25),
        ("scots-surnames", 15),
        ("cleric-benefits", 7),
        ("fighter-benefits", 9),
        ("magister-benefits", 6),
        ("thief-benefits", 11),
        ("cymri-benefits", 8),
        ("scot-benefits", 8),
    ];
    for (id, rows) in sizes {
        assert_eq!(table(id)["rows"].as_array().unwrap().len(), rows, "{id}");
    }
}

#[test]
fn each_of_the_books_rollable_tables_has_the_books_die() {
    let dice = [
        ("2d6", "social-class reactions"),
        ("1d6", "lowest-birth highest-birth prior-events animal-companions magical-skills elixir-side-effects"),
        ("1d8", "miracles"),
        ("1d10", "events-a events-b events-c cleric-benefits magister-benefits scot-benefits lores"),
        ("1d12", "fighter-benefits thief-benefits cymri-benefits elixir-banes"),
        ("1d15", "scots-surnames"),
        ("1d20", "scots-male-names scots-female-names welsh-male-names welsh-female-names critical-hits"),
        ("1d30", "minor-powers major-powers"),
        ("1d54", "demon-names"),
        ("1d100", "trades male-names female-names gentry-surnames divine-missions elixir-effects"),
    ];
    let tables = Tables::load(&Assets::built_in(), "data/albion/tables/").unwrap();
    let pairs: Vec<_> = dice.iter().flat_map(|(die, ids)| ids.split(' ').map(move |id| (*die, id))).collect();
    assert_eq!(pairs.len(), 35);
    for (die, id) in pairs {
        assert_eq!(tables.get(id).unwrap().die.as_ref().unwrap().to_string(), die, "{id}");
    }
}
