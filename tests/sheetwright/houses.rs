//! A user's own tables, templates and games.

use crate::desk::{Desk, assert_says, project_file};

#[test]
fn the_starter_prints_and_is_never_written_over() {
    let desk = Desk::new();
    desk.run("init mine");
    assert!(!desk.run("event mine/event.toml --house mine -o pack").contains("warning"));
    desk.pdf("booklet --house mine --chapters house").assert_has(&["two shadows"]);
    desk.write("mine/event.toml", "edited");
    desk.run("init mine --copy look.typ,reactions");
    assert_eq!(desk.read("mine/event.toml"), b"edited");
    assert!(desk.path("mine/templates/look.typ").exists() && desk.path("mine/data/albion/tables/people.toml").exists());
}

#[test]
fn a_changed_table_changes_rolls_screen_and_booklet_and_the_saved_file_asks_for_it() {
    let desk = Desk::new();
    desk.write("house/tables/reactions.csv", "2d6,Result\n2-12,Bemused\n");
    desk.write("house/manners.txt", "Hums.\n");
    assert_eq!(
        desk.json("encounters --house house --seed 1 -n 60")["encounters"].to_string().matches("Undecided").count(),
        0
    );
    desk.pdf("screen --house house").assert_has(&["Bemused"]);
    desk.pdf("booklet --house house --chapters people").assert_has(&["Bemused"]);
    desk.run("characters -n 1 --house house -o one.json");
    assert_says(&desk.fail("print one.json", 1), &["tables/manners.txt", "--house"]);
    desk.write("slip/tables/maners.txt", "Hums.\n");
    assert_says(&desk.fail("characters --house slip", 1), &["maners.txt", "`manners`"]);
    desk.pdf("print one.json --house house").assert_has(&["Hums."]);
}

#[test]
fn a_house_restyles_the_pages_and_adds_its_logo() {
    let desk = Desk::new();
    desk.run("init house --copy albion/sheet.typ.tera");
    let path = "house/templates/albion/sheet.typ.tera";
    desk.write(path, String::from_utf8(desk.read(path)).unwrap().replace("\"Weapons\"", "\"Ironmongery\""));
    let plain = desk.bytes("characters -n 1 --seed 1 --house house");
    desk.write("house/logo.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>"#);
    desk.pdf("characters -n 1 --seed 1 --house house").assert_has(&["Ironmongery"]);
    assert!(plain != desk.bytes("characters -n 1 --seed 1 --house house"));
}

#[test]
fn a_template_gets_each_record_with_its_text_as_text() {
    let desk = Desk::new();
    desk.write("in.csv", "Name,Hit points,Secret\n#panic() *A*,7,hidden\nB,,\n");
    desk.write("own/parts.typ", "#let shout(words) = upper(words)");
    desk.write(
        "own/t.typ.tera",
        "#import \"parts.typ\": shout\n= {{ record.title }}\n#shout[hp] {{ record.cells[\"Hit points\"] }}.",
    );
    let pdf = desk.pdf("roster in.csv --template own/t.typ.tera");
    pdf.assert_has(&["#panic() *A*", "HP 7."]);
    assert!(pdf.page_count() == 2 && !pdf.has("hidden"));
}

#[test]
fn a_mistake_in_a_template_names_its_file_and_line() {
    let desk = Desk::new();
    desk.write("private.txt", "private");
    let mistakes = [
        ("ok\n{{ record.titel }}", "t.typ.tera:2"),
        ("ok\n\n{% if %}", "t.typ.tera:3"),
        ("#boxx[{{ record.data.level }}]", "#boxx[1]"),
        ("ok\nEntry $5", "Entry $5"),
        ("#read(\"../private.txt\")", "private.txt"),
        ("#import \"@preview/cetz:0.3.0\"", "cetz"),
    ];
    for (template, phrase) in mistakes {
        desk.write("own/t.typ.tera", template);
        assert_says(&desk.fail("characters -n 2 --seed 1 --template own/t.typ.tera", 1), &["own/t.typ.tera", phrase]);
    }
}

#[test]
fn a_template_that_runs_away_is_stopped() {
    let desk = Desk::new();
    desk.write("t.typ.tera", "#for a in range(99999) { for b in range(99999) { } }");
    assert_says(&desk.fail("characters -n 1 --template t.typ.tera", 1), &["t.typ.tera", "still running"]);
    assert_eq!(desk.files(), ["t.typ.tera"]);
}

#[test]
fn one_row_and_a_folder_of_tables_are_a_generator() {
    let (desk, game) = (Desk::new(), project_file("examples/lantern-crew"));
    let roll = format!("roster '{}' --roll", game.join("crew.csv").display());
    let crew = desk.characters(&roll);
    let names: std::collections::BTreeSet<&str> = crew.iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert!(names.len() == 9 && !serde_json::to_string(&crew).unwrap().contains("[["));
    let cards = desk.pdf(&format!("{roll} --layout poker --template '{}'", game.join("card.typ.tera").display()));
    assert!(cards.page_count() == 1 && cards.has("matches"));

    desk.write("in.csv", "Name,Luck\nA,[[luk]]\n");
    assert_says(&desk.fail("roster in.csv --roll", 1), &["row 2", "`Luck`", "`luk`"]);
}

#[test]
fn a_templates_page_colour_goes_with_its_card() {
    let desk = Desk::new();
    desk.write("dark.typ.tera", "#set page(fill: rgb(0, 0, 255))\n#text(fill: white)[{{ record.title }}]");
    let pdf = desk.pdf("characters -n 9 --layout poker --template dark.typ.tera");
    let fills = pdf.operations(1).into_iter().filter(|(operation, ..)| operation.operator == "scn");
    let levels = fills.map(|(it, ..)| Vec::from_iter(it.operands.iter().map(|level| level.as_float().unwrap())));
    assert_eq!(levels.filter(|levels| *levels == [0.0, 0.0, 1.0]).count(), 9);
}

#[test]
fn a_font_that_is_nowhere_to_be_had_is_named() {
    let desk = Desk::new();
    desk.write("mine.typ.tera", "#text(font: \"Nonesuch Uncial\")[{{ record.title }}]");
    assert_says(&desk.fail("characters --template mine.typ.tera", 1), &["nonesuch uncial", "mine.typ.tera", "--house"]);
}

#[test]
fn a_template_that_eats_memory_is_stopped() {
    let desk = Desk::new();
    desk.write("greedy.typ.tera", "#let all = range(3000).map(n => str(n) * 1000000)");
    assert_says(
        &desk.fail("characters -n 1 --template greedy.typ.tera", 1),
        &["greedy.typ.tera", "hint: look for a loop"],
    );
    assert_eq!(desk.files(), ["greedy.typ.tera"]);
}

#[test]
fn our_columns_serve_a_template_whatever_its_margins() {
    let desk = Desk::new();
    for margin in ["12mm", "auto", "(x: 9mm)", "(top: 9mm, rest: 5%)"] {
        let columns = "#side-by-side(40mm, false, [Left], [Right])";
        let template = format!("#import \"{{{{ files }}}}/look.typ\": *\n#set page(margin: {margin})\n{columns}");
        desk.write("mine.typ.tera", template);
        assert_eq!(desk.pdf("characters -n 1 --template mine.typ.tera").text(), "LeftRight", "{margin}");
    }
}
