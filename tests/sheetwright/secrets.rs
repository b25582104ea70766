//! What the GM marked as secret or hid stays off the players' pages, and the closing line names it.

use serde_json::json;

use crate::desk::{Desk, assert_says, project_file};
use crate::pdf::Pdf;
use crate::workbook::Workbook;

/// Prints `roster` with `flags`, and returns the closing line, the players' pages and the GM's.
fn print_roster(desk: &Desk, arguments: &str) -> (String, Pdf, Pdf) {
    let messages = desk.run(&format!("roster {arguments} -o out.pdf"));
    (messages, Pdf::new(&desk.read("out.pdf")), Pdf::new(&desk.read("out-gm.pdf")))
}

#[track_caller]
fn assert_withheld(players: &Pdf, gm: &Pdf, secrets: &[&str]) {
    gm.assert_has(secrets);
    for secret in secrets {
        assert!(!players.has(secret), "`{secret}` is on the players' pages");
    }
}

#[test]
fn hidden_rows_and_columns_are_withheld_and_named() {
    let workbook = Workbook {
        hidden_rows: vec![2],
        hidden_columns: vec![2],
        ..Workbook::parse("Name,Trade,Really\nAldous,Miller,Werewolf\nStranger,Assassin,\nBerta,Cook,")
    };
    let desk = Desk::new();
    let old_format = ("xls", std::fs::read(project_file("tests/fixtures/hidden.xls")).unwrap());
    for (extension, bytes) in workbook.encode_all().into_iter().chain([old_format]) {
        desk.write(&format!("in.{extension}"), bytes);
        for flags in ["", "--layout tent", "--layout list --game albion"] {
            let (messages, players, gm) = print_roster(&desk, &format!("in.{extension} {flags}"));
            assert_says(&messages, &["2 characters", "secrets (Really)", "1 hidden row (Stranger)"]);
            assert_withheld(&players, &gm, &["Werewolf", "Stranger", "Assassin"]);
        }
    }
    desk.pdf("roster in.xlsx --gm").assert_has(&["Werewolf", "Assassin"]);
    desk.pdf("roster in.xlsx --public-columns really").assert_has(&["Werewolf"]);
}

#[test]
fn hidden_row_stays_hidden_when_saved_exported_or_seated() {
    let desk = Desk::new();
    desk.write(
        "in.ods",
        Workbook { hidden_rows: vec![2], ..Workbook::parse("Name,Class\nAldous,thief\nZebedee,thief") }.to_ods(),
    );
    desk.run("roster in.ods -o saved.json");
    desk.run("roster in.ods -o export.csv");
    for command in ["print saved.json", "roster export.csv"] {
        assert!(!desk.pdf(command).has("Zebedee") && desk.pdf(&format!("{command} --gm")).has("Zebedee"), "{command}");
    }
    desk.write("con.toml", "[[table]]\nname = 'A'\nroster = 'in.ods'\nplayers = 3");
    assert_says(&desk.run("event con.toml -o pack"), &["3 characters", "1 hidden row (Zebedee)"]);
    for part in ["players", "tents"] {
        assert_withheld(
            &Pdf::new(&desk.read(&format!("pack/{part}.pdf"))),
            &Pdf::new(&desk.read("pack/gm.pdf")),
            &["Zebedee"],
        );
    }
}

#[test]
fn banners_sections_and_flags_mark_secrets() {
    let rosters = [
        ",,GM only,\nName,Trade,Truth,Plan\nAldous,Miller,zq1,zq2",
        "Name,Trade,GM only,\n,,Truth,Plan\nAldous,Miller,zq1,zq2",
        "Name,Trade\nAldous,Miller\nGM only,\nzq1,zq2",
        "Name,Aldous,Berta\nTrade,Miller,Cook\nSecret,zq1,zq2",
        "Name,Trade\nAldous,Miller<details>zq1</details><span data-visibility='gm'>zq2</span>",
        "Name,Trade,Hidden\nAldous,Miller,FALSE\nzq1,zq2,TRUE",
        "Name,Trade,Visibility\nAldous,Miller,All\nzq1,zq2,GM only",
        "Name,Trade\nAldous,<p>Miller</p><section class='secret'>zq1 zq2</section>",
    ];
    let desk = Desk::new();
    for roster in rosters {
        desk.write("in.csv", roster);
        let (_, players, gm) = print_roster(&desk, "in.csv");
        players.assert_has(&["Aldous", "Miller"]);
        assert_withheld(&players, &gm, &["zq1", "zq2"]);
    }
}

#[test]
fn merged_banner_covers_only_its_own_columns() {
    let workbook = Workbook {
        merges: vec![[0, 0, 1, 0], [0, 1, 0, 2], [0, 3, 1, 3], [3, 3, 3, 4]],
        ..Workbook::parse("Name,Keeper only,,Trade,Secret\n,Truth,Plan,,\nAldous,zq1,zq2,Miller,\nBerta,,,zq3,")
    };
    let desk = Desk::new();
    for (extension, bytes) in workbook.encode_all() {
        desk.write(&format!("in.{extension}"), bytes);
        let (_, players, gm) = print_roster(&desk, &format!("in.{extension}"));
        assert_eq!(players.page_count(), 2);
        players.assert_has(&["Miller"]);
        assert_withheld(&players, &gm, &["zq1", "zq2", "zq3"]);
    }
}

#[test]
fn flags_and_event_keys_override_the_headings() {
    let desk = Desk::new();
    desk.write("in.csv", "Name,Plan,Secret door\nAldous,Regicide,Pantry");
    let (messages, players, gm) = print_roster(&desk, "in.csv --secret-columns plan --public-columns 'Secret door'");
    assert_says(&messages, &["secrets (Plan)"]);
    players.assert_has(&["Pantry"]);
    assert_withheld(&players, &gm, &["Regicide"]);
    assert_says(&desk.fail("roster in.csv --secret-columns Plans", 2), &["did you mean `Plan`?"]);
    assert_says(&desk.fail("roster in.csv --secret-columns Plan --public-columns plan", 2), &["in both"]);

    desk.write(
        "con.toml",
        "[[table]]\nname = 'A'\nroster = 'in.csv'\nsecret-columns = ['Plan']\npublic-columns = 'Secret door'",
    );
    assert_says(&desk.run("event con.toml -o pack"), &["Withheld from the players of `A`", "(Plan)"]);
    let players = Pdf::new(&desk.read("pack/players.pdf"));
    assert!(players.has("Pantry") && !players.has("Regicide"));
}

#[test]
fn nested_values_and_notes_keep_their_secrets() {
    let desk = Desk::new();
    let monster = json!({
        "name": "Rat", "lair": { "size": "Cramped", "gmNotes": "zq1" }, "plot": { "secret": true, "text": "zq2" },
        "actions": [{ "name": "Bite", "desc": "Festers", "dm_note": "zq3" }, { "name": "zq4", "hidden": true }, { "name": "GM notes", "desc": "zq5" }],
    });
    desk.write("in.json", json!([monster]).to_string());
    let (_, players, gm) = print_roster(&desk, "in.json");
    players.assert_has(&["Cramped", "Festers"]);
    assert_withheld(&players, &gm, &["zq1", "zq2", "zq3", "zq4", "zq5"]);

    let note = "---\nage: 40\n---\nTall. %%zq1%%\n\n> [!secret] zq2\n> zq3\n\nKind.\n**GM note:** zq4\n\n## Spoilers\n### Past\nzq5\n\n## Looks\nGrey.";
    desk.write("notes/Aldous.md", note);
    let other_note = "---\ntitle: Captain\n---\n| Key | Value |\n|-|-|\n| Secret | zr1 |\n| Home | Mill |\n\n> [!dm]\nzr2\n\n\
                      <details><summary>Past</summary>\n\nzr3\n</details>\n\n:::secret\nzr4\n:::\nLikes ale [secret:: zr5].";
    desk.write("notes/Berta.md", other_note);
    desk.write("notes/GM only/zq6.md", "---\nage: 9\n---\n");
    let (_, players, gm) = print_roster(&desk, "notes");
    players.assert_has(&["Aldous", "Tall.", "Kind.", "Grey.", "Berta", "Captain", "Mill", "Likes ale."]);
    assert_withheld(&players, &gm, &["zr1", "zr2", "zr3", "zr4", "zr5"]);
    assert_withheld(&players, &gm, &["zq1", "zq2", "zq3", "zq4", "zq5", "zq6"]);
}

#[test]
fn players_panels_omit_a_tables_secrets() {
    let desk = Desk::new();
    let workbook = Workbook {
        hidden_rows: vec![3],
        hidden_columns: vec![1],
        ..Workbook::parse("d3,Source,Rumour,GM notes\n1,zq1,Eels sing,zq2\n2,,Bells ring,\n3,,zq3,")
    };
    desk.write("talk.xlsx", workbook.to_xlsx());
    let result =
        json!({ "description": "<p>Crows</p><section class=\"secret\"><p>zq4</p></section>", "range": [1, 1] });
    let omens =
        json!({ "name": "Omens", "description": "Daily.<section class=\"secret\">zq5</section>", "results": [result] });
    desk.write("omens.json", omens.to_string());
    desk.write("news.md", "1. Floods %%zq6%%\n2. Fairs <!-- zq7 -->");
    let messages = desk.run("screen talk.xlsx omens.json news.md --player-tables talk,omens,news -o out.pdf");
    assert_says(&messages, &["column `Source`", "column `GM notes`", "row 4", "the secret note of `Omens`"]);
    let screen = Pdf::new(&desk.read("out.pdf"));
    for secret in ["zq1", "zq2", "zq3", "zq4", "zq5", "zq6", "zq7"] {
        assert!(screen.page_text(1).contains(secret) && !screen.page_text(2).contains(secret), "{secret}");
    }
    assert_says(&screen.page_text(2), &["Eels", "Crows", "Daily"]);
}

#[test]
fn second_header_is_an_error_and_a_merged_heading_spans_its_columns() {
    let desk = Desk::new();
    desk.write("in.csv", "Name,Job,Age\nAldous,Miller,40\n\nName,Job,Secret\nBerta,Cook,zq1");
    assert_says(&desk.fail("roster in.csv", 1), &["row 4", "second header"]);
    desk.write(
        "in.xlsx",
        Workbook { merges: vec![[0, 1, 0, 2]], ..Workbook::parse("Name,Secret,\nAldous,zq1,zq2") }.to_xlsx(),
    );
    let (_, players, gm) = print_roster(&desk, "in.xlsx");
    assert_withheld(&players, &gm, &["zq1", "zq2"]);
}
