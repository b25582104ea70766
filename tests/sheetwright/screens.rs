//! GM screens.

use crate::desk::{Desk, assert_says, project_file};
use crate::pdf::Pdf;

/// The panel and position of the first run of this text.
fn find(pdf: &Pdf, text: &str) -> (usize, f32, f32) {
    let mut runs = (1..=pdf.page_count()).flat_map(|page| pdf.runs(page).into_iter().map(move |run| (page, run)));
    runs.find(|(_, run)| run.text == text)
        .map(|(page, run)| (page, run.x, run.y))
        .unwrap_or_else(|| panic!("no {text}"))
}

fn with_tables(count: usize, rows: usize) -> Desk {
    let desk = Desk::new();
    for table in 0..count {
        let rows = (1..=rows).map(|row| format!("Table {table} has a result of middling length, number {row}\n"));
        desk.write(&format!("mine/t{table:02}.txt"), rows.collect::<String>());
    }
    desk
}

#[test]
fn the_usual_screen_has_four_full_readable_panels_on_either_paper() {
    for (options, size) in [
        ("--paper a4", (297.0, 210.0)),
        ("--paper letter", (279.4, 215.9)),
        ("--paper letter --portrait", (215.9, 279.4)),
    ] {
        let pdf = Desk::new().pdf(&format!("screen {options}"));
        let titles: Vec<String> = pdf.bookmarks().into_iter().map(|(title, _)| title).collect();
        assert_eq!(titles, ["People and checks", "Combat", "Travel and hazards", "Magic and prices"]);
        assert!(pdf.size(1) == size && pdf.smallest_type() >= 9.0);
        let columns = if size.0 > size.1 { 3.0 } else { 2.0 };
        for (page, column) in (1..=4).flat_map(|page| (0..columns as usize).map(move |column| (page, column))) {
            let within = pdf.runs(page).into_iter().filter(|run| (run.x / size.0 * columns) as usize == column);
            assert!(
                within.map(|run| run.y).fold(0.0, f32::max) > size.1 - 20.0,
                "{options}: panel {page}, column {column} is short"
            );
        }
    }
    assert_eq!(Desk::new().pdf("screen --panels 3").page_count(), 3);
    assert!(Desk::new().pdf("screen --theme large").smallest_type() >= 12.0);
}

#[test]
fn players_panels_hold_nothing_of_the_gms() {
    let desk = Desk::new();
    desk.write("plot.txt", "The abbot did it");
    let pdf = desk.pdf("screen plot.txt --game albion --players");
    let half = pdf.page_count() / 2;
    let outward: String = (half + 1..=2 * half).map(|page| pdf.page_text(page)).collect();
    assert!(pdf.has("The abbot did it") && outward.contains("Weaponprices"));
    assert!(["abbot", "Morale", "Reactions", "Demon", "Poisons"].iter().all(|secret| !outward.contains(secret)));
    assert_says(&desk.fail("screen plot.txt --players", 2), &["--player-tables"]);
}

#[test]
fn no_table_is_split_and_their_order_is_kept() {
    let pdf = with_tables(14, 9).pdf("screen mine");
    let place = |table: usize, row: usize| {
        let mut runs = (1..=pdf.page_count()).flat_map(|page| pdf.runs(page).into_iter().map(move |run| (page, run)));
        let (page, run) =
            runs.by_ref().filter(|(_, run)| run.text.starts_with(&format!("Table {table} "))).nth(row).unwrap();
        (page, run.x.round() as i32, run.y.round() as i32)
    };
    let places: Vec<_> = (0..14).map(|table| place(table, 0)).collect();
    assert!(places.is_sorted());
    assert!(
        places.iter().enumerate().all(|(table, first)| (first.0, first.1) == (place(table, 8).0, place(table, 8).1))
    );
}

#[test]
fn flags_and_a_plan_choose_the_tables_and_fewer_get_larger_type() {
    let desk = Desk::new();
    let pdf = desk.pdf("screen --tables 'morale,Critical hits,armour'");
    assert!(find(&pdf, "Morale") < find(&pdf, "Critical hits") && !pdf.has("Reactions"));
    assert!(pdf.runs(1).iter().any(|run| run.text == "Flees" && run.points > 12.0));
    assert!(!desk.pdf("screen --without poisons").has("Arsenic"));
    assert_says(&desk.fail("screen --tables moral", 2), &["did you mean `morale`?"]);

    let examples = project_file("examples").display().to_string();
    let pdf = desk.pdf(&format!("screen '{examples}/tables' --game albion --plan '{examples}/screen.toml'"));
    assert_eq!([find(&pdf, "Fen weather").0, find(&pdf, "Critical hits").0, find(&pdf, "Coins").0], [1, 2, 3]);
}

#[test]
fn what_cannot_fit_is_named_with_what_would() {
    let desk = with_tables(9, 20);
    let said = desk.fail("screen mine --panels 2 -o x.pdf", 1);
    assert_says(&said, &["cannot hold `t06`, `t07` and `t08`", "fits on 3 panels", "--without t06,t07,t08"]);
    assert_eq!(desk.pdf("screen mine --panels 3").page_count(), 3);
    assert_eq!(desk.pdf("screen mine --panels 2 --without t06,t07,t08").page_count(), 2);
    assert_says(&with_tables(1, 400).fail("screen mine", 1), &["t00", "too long", "booklet"]);
    assert!(with_tables(1, 70).pdf("screen mine").has("number 70"));
}

#[test]
fn bleed_and_crop_marks_lie_outside_the_panel() {
    let desk = Desk::new();
    assert_eq!(desk.pdf("screen --tables morale --bleed").size(1), (303.0, 216.0));
    let pdf = desk.pdf("screen --tables morale --crop-marks");
    let marks = pdf.crop_marks(1);
    assert_eq!((marks.len(), pdf.size(1)), (8, (321.0, 234.0)));
    assert!(
        marks
            .iter()
            .all(|(from, _)| [12.0, 309.0].contains(&from.0.round()) || [12.0, 222.0].contains(&from.1.round()))
    );
}
