//! The printed sheet.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_says};

#[test]
fn the_main_job_gives_six_bookmarked_pages() {
    let (desk, roll) = (Desk::new(), "characters -n 6 --level 3 --seed 1453");
    let pdf = desk.pdf(&format!("{roll} --title Wolfden"));
    let names = desk.characters(roll).into_iter().map(|character| character["name"].as_str().unwrap().to_owned());
    assert_eq!(pdf.bookmarks(), names.zip(1..).collect::<Vec<_>>());
    assert_eq!((pdf.page_count(), pdf.size(1), pdf.title()), (6, (210.0, 297.0), "Wolfden".into()));
    pdf.assert_has(&["seed 1453", "† house rule"]);
    assert_eq!(desk.pdf("characters -n 1 --paper letter").size(1), (215.9, 279.4));
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let on = |threads| {
        let mut command = desk.command("characters -n 60 --level 9 --seed 5 -o -");
        command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    };
    let bytes = on("1");
    assert!(bytes.starts_with(b"%PDF"));
    assert!(bytes == on("2") && bytes == on("2") && bytes == on("7"));
}

#[test]
fn copies_repeat_the_whole_set() {
    let pages = Desk::new().pdf("characters -n 2 --copies 3 --seed 1").bookmarks();
    assert_eq!(pages.iter().map(|(_, page)| *page).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
    assert!(pages[0].0 == pages[4].0 && pages[1].0 == pages[5].0 && pages[0].0 != pages[1].0);
}

#[test]
fn up_to_level_3_everyone_fits_one_page() {
    for (level, paper, theme) in [(0, "a4", "ink"), (3, "letter", "colour"), (3, "a4", "ink")] {
        let pdf =
            Desk::new().pdf(&format!("characters -n 180 --level {level} --paper {paper} --theme {theme} --seed 3"));
        assert_eq!(pdf.page_count(), 180);
    }
}

fn benefits(gains: &[Value]) -> Value {
    gains
        .iter()
        .enumerate()
        .map(|(n, gain)| json!({ "level": (n / 2 + 1).min(17), "roll": 1, "gains": gain }))
        .collect()
}

fn arts(names: &[&str]) -> Value {
    names.iter().map(|name| json!({ "gain": "art", "name": name })).collect()
}

#[test]
fn the_wordiest_possible_level_3_characters_fit_one_page() {
    let puffery = json!([{ "gain": "skill", "name": "Puffery", "by": 1 }]);
    let battle = arts(&["Misfortune curse", "Earth tremble"]);
    let cures = arts(&["Cure hunger", "Healing glass"]);
    let alchemist = [
        puffery,
        arts(&["Minor alchemy"]),
        arts(&["Major alchemy"]),
        battle.clone(),
        cures.clone(),
        arts(&["Circle banishing"]),
    ];
    let planets = ["Astrology", "Moon", "Jupiter", "Mars", "Saturn", "Sun"].map(|name| arts(&[name]));
    let mixed = [arts(&["Astrology"]), arts(&["Moon"]), arts(&["Mars"]), arts(&["Jupiter"]), battle, cures];
    let trades = ["Urban lore", "Wilderness lore", "Appraisal", "Forgery", "Disguise", "Artefact lore"];
    let skilled = trades.map(|name| json!([{ "gain": "skill", "name": name, "by": 2 }]));
    let builds = [("cymri", alchemist), ("cymri", planets), ("cymri", mixed), ("thief", skilled)];
    let characters = builds.map(|(class, gains)| {
        json!({
            "class": class, "level": 3, "event": "Renaissance person", "background": "Blacksmith",
            "abilities": { "int": 18 }, "starting_purse": "30sh", "savings": "6L", "benefits": benefits(&gains),
        })
    });
    let desk = Desk::new();
    desk.save(&characters);
    for paper in ["a4", "letter"] {
        let pdf = desk.pdf(&format!("print saved.json --paper {paper}"));
        assert_eq!(pdf.page_count(), 4, "{paper}");
        assert!(pdf.smallest_type() >= 7.0);
    }
}

#[test]
fn a_magister_who_knows_everything_runs_on_and_loses_nothing() {
    let desk = Desk::new();
    let tables = desk.json("tables");
    let rows = |ids: &[&str]| -> Vec<String> {
        let tables = tables["tables"].as_array().unwrap().iter().filter(|table| {
            ids.iter()
                .any(|id| table["id"] == *id || (id.ends_with("-of") && table["id"].as_str().unwrap().starts_with(id)))
        });
        tables
            .flat_map(|table| table["rows"].as_array().unwrap())
            .map(|row| row["text"].as_str().unwrap().into())
            .collect()
    };
    let known = rows(&["astrology", "cures", "banishings", "battle-magic", "planets", "alchemy"]);
    let gains: Vec<Value> = known.iter().map(|name| arts(&[name])).collect();
    desk.save(&[json!({ "name": "Old Avery", "class": "magister", "level": 17, "benefits": benefits(&gains) })]);

    let printed = rows(&["cures", "banishings", "battle-magic", "talismans-of", "minor-alchemy", "major-alchemy"]);
    assert_eq!(printed.len(), 6 + 3 + 6 + 32 + 6 + 5);
    for options in ["--paper letter", "--theme large"] {
        let pdf = desk.pdf(&format!("print saved.json {options}"));
        pdf.assert_has(&printed.iter().map(String::as_str).collect::<Vec<_>>());
        pdf.assert_has(&["Old Avery continued", "2 of ", "6d6+6", "119 rations", "for 1 day"]);
        assert!(!pdf.has("{"));
    }
}

#[test]
fn the_large_theme_has_nothing_under_12_points() {
    assert!(Desk::new().pdf("characters --level 5 --theme large --seed 8").smallest_type() >= 12.0);
}

#[test]
fn the_ink_theme_is_black_only() {
    let colours = |theme| {
        let pdf = Desk::new().pdf(&format!("characters -n 12 --seed 3 --theme {theme}"));
        let operations = (1..=pdf.page_count()).flat_map(|page| pdf.operations(page)).map(|(operation, ..)| operation);
        let settings = operations.filter(|operation| operation.operator.eq_ignore_ascii_case("scn"));
        let colours = settings.map(|it| Vec::from_iter(it.operands.iter().map(|level| level.as_float().unwrap())));
        // Hatched arms are drawn over white.
        colours.filter(|levels| ![0.0, 1.0].iter().any(|plain| levels.iter().all(|level| level == plain))).count()
    };
    assert!(colours("colour") > 0);
    assert_eq!(colours("ink"), 0);
}

#[test]
fn blank_sheets_have_captions_and_no_figures() {
    let pdf = Desk::new().pdf("characters --blank -n 2");
    assert_eq!(pdf.page_count(), 2);
    pdf.assert_has(&["Name", "Strength", "Hit points", "Weapons"]);
    assert!(!pdf.has("seed") && !pdf.has("+0"));
}

#[test]
fn users_text_prints_exactly_as_typed() {
    let texts =
        [r##"Łucja "#read(x)" O'Neil // *ŵ*"##, r"$x$ \u{41} `a` <b> @c _d --- ... ~ {{ 1 }} [", "= 1. - /* */ \\"];
    let desk = Desk::new();
    desk.save(&texts.map(
        |text| json!({ "name": text, "notes": format!("note {text}"), "gear": [{ "name": format!("a {text}") }] }),
    ));
    let pdf = desk.pdf("print saved.json");
    for (text, (bookmark, page)) in texts.iter().zip(pdf.bookmarks()) {
        assert_eq!(bookmark, *text);
        assert!(pdf.runs(page).iter().map(|run| &*run.text).collect::<String>().starts_with(text), "{text}");
        pdf.assert_has(&[&format!("note {text}"), &format!("a {text}")]);
    }
}

#[test]
fn long_text_and_long_words_lose_nothing() {
    let words: Vec<String> = (0..2500).map(|n| format!("word{n}.")).collect();
    let (name, desk) = ("Wolfe".repeat(40), Desk::new());
    desk.save(&[json!({ "name": name, "player": "x".repeat(90), "notes": words.join(" ") })]);
    let pdf = desk.pdf("print saved.json");
    assert!(pdf.page_count() > 2);
    pdf.assert_has(&[&name, &"x".repeat(90)]);
    pdf.assert_has(&words.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn what_cannot_fit_is_an_error_and_is_never_cut_off() {
    let desk = Desk::new();
    desk.save(&[json!({ "name": "Maud ".repeat(2000) })]);
    assert_says(&desk.fail("print saved.json -o out.pdf", 1), &["character 1", "cannot be made to fit"]);
}

#[test]
fn a_character_that_no_font_has_is_named() {
    let desk = Desk::new();
    // An unassigned code point.
    desk.save(&[json!({ "name": "Joan" }), json!({ "name": "Maud", "notes": "\u{378}" })]);
    assert_says(&desk.fail("print saved.json -o out.pdf", 1), &["character 2 (Maud)", "U+0378"]);
}

#[test]
fn a_sheet_in_a_batch_is_the_same_as_alone_and_costs_far_fewer_bytes() {
    let desk = Desk::new();
    desk.run("characters -n 240 --level 3 --seed stamps -o batch.json");
    let bytes = desk.bytes("print batch.json");
    assert!(bytes.len() / 240 < 5000, "{} bytes a page", bytes.len() / 240);
    let batch = crate::pdf::Pdf::new(&bytes);
    for number in [1, 100, 239] {
        let (alone, among) = (desk.pdf(&format!("print batch.json --only {number}")).runs(1), batch.runs(number));
        assert_eq!(alone.len(), among.len());
        for (alone, among) in alone.iter().zip(among) {
            assert_eq!((&alone.text, alone.points), (&among.text, among.points));
            assert!((alone.x - among.x).hypot(alone.y - among.y) < 0.02, "{alone:?} has become {among:?}");
        }
    }
}
