//! Markup in cells prints as formatting, in every layout and table.

use crate::desk::{Desk, assert_says};
use crate::pdf::Pdf;

const CELL: &str = "Plain <b>bolder</b> _slanted_ ***jointly***<br>R&amp;D #read(x) ☐★●→♠✓";

#[track_caller]
fn assert_formatted(pdf: &Pdf, context: &str) {
    let runs: Vec<_> = (1..=pdf.page_count()).flat_map(|page| pdf.runs(page)).collect();
    for (word, style) in [("Plain", "Regular"), ("bolder", "-Bold"), ("slanted", "-Italic"), ("jointly", "BoldItalic")]
    {
        let run = runs.iter().find(|run| run.text.contains(word)).unwrap_or_else(|| panic!("{context}: no `{word}`"));
        assert!(run.font.ends_with(style), "{context}: `{word}` is in {}", run.font);
    }
    pdf.assert_has(&["R&D #read(x) ☐★●→♠✓"]);
    assert!(
        runs.iter().all(|run| ["Alegreya", "Grenze", "NotoSansSymbols"].iter().any(|family| run.font.contains(family))),
        "{context}"
    );
}

#[test]
fn every_layout_prints_formatting() {
    let desk = Desk::new();
    desk.write("in.csv", format!("Name,Quirk\nAldous,{CELL}\nBerta,Hums\nCole,Hums\nDot,Hums\n"));
    desk.write("secret.csv", format!("Name,Secret\nAldous,{CELL}\n"));
    desk.write(
        "own.typ.tera",
        "{% for line in record.facts %}{{ line.text }} {{ line.text | truncate(length=9) }}{% endfor %}",
    );
    for flags in ["half", "card", "index", "poker", "tarot", "tent", "list"].map(|layout| format!("--layout {layout}"))
    {
        assert_formatted(&desk.pdf(&format!("roster in.csv {flags}")), &flags);
    }
    for arguments in
        ["in.csv", "in.csv --game albion", "in.csv --game myth", "in.csv --template own.typ.tera", "secret.csv --gm"]
    {
        assert_formatted(&desk.pdf(&format!("roster {arguments}")), arguments);
    }
}

#[test]
fn tables_print_formatting_and_roll_plain_text() {
    let desk = Desk::new();
    desk.write("t.csv", format!("d1,Result\n1,{CELL} **1d1 rats**\n"));
    for command in ["screen t.csv", "booklet t.csv"] {
        assert_formatted(&desk.pdf(command), command);
    }
    assert_eq!(desk.stdout("roll t.csv"), "Plain bolder slanted jointly R&D #read(x) ☐★●→♠✓ 1 rats\n");
}

#[test]
fn saved_files_keep_markup_as_typed() {
    let desk = Desk::new();
    desk.write("in.csv", format!("<b>Name</b>,Quirk\n**Aldous**,{CELL}\n"));
    let character = desk.characters("roster in.csv").remove(0);
    assert_eq!([&character["name"], &character["fields"][0]["text"]], ["Aldous", CELL]);
    assert_says(&desk.stdout("roster in.csv --format csv -o -"), &[CELL]);
}
