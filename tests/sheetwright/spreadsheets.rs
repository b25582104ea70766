//! Files as people save them. Each must read as the clean one does.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::desk::{Desk, assert_says, project_file};

const CLEAN: &str = "Name,HP,Notes\nZoë Müller,3,\"tall, thin; cross\"\nTom O’Dell,12,\"kind, slow; old\nand deaf\"\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Value> {
    let desk = Desk::new();
    desk.write("npcs.csv", bytes);
    desk.characters("roster npcs.csv")
}

fn with(separator: &str) -> String {
    CLEAN.replace(", ", "\0").replace(',', separator).replace('\0', ", ")
}

#[test]
fn separators_titles_padding_and_line_ends_make_no_difference() {
    let clean = read(CLEAN);
    assert_eq!(clean[1]["fields"][1]["text"], "kind, slow; old\nand deaf");
    for separator in [",", ";", "\t", "|"] {
        let file = with(separator);
        let variants = [
            file.replace('\n', "\r\n"),
            file.replace('\n', "\r"),
            format!("My NPCs\n\n{file}"),
            format!("NPCs, act one; the inn\n{file}"),
            format!("# exported, by hand\n{separator}{separator}\n{file}\n{separator}\n"),
            format!("sep={separator}\n{file}"),
            with(&format!("  {separator} ")),
            file.replace('3', "3.0").replace("12", "\"12,0\""),
            file.replace("ë", "e\u{308}"),
            file.trim_end().to_owned(),
        ];
        for variant in variants {
            assert_eq!(read(&variant), clean, "{variant}");
        }
    }
}

#[test]
fn commas_in_every_row_do_not_hide_the_true_separator() {
    for separator in [";", "\t", "|"] {
        let file =
            "The inn\nName_Gear\nTom, son of Rob_rope, torch, sack\nAnn, of Ely_a, b, c\n".replace('_', separator);
        assert_eq!(read(file)[0]["name"], "Tom, son of Rob");
    }
}

#[test]
fn encodings_make_no_difference() {
    let units = || "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16());
    let windows = CLEAN.chars().map(|c| if c == '’' { 0x92 } else { c as u8 }).collect();
    let marked = format!("\u{feff}{CLEAN}").into_bytes();
    for bytes in
        [marked, windows, units().flat_map(u16::to_le_bytes).collect(), units().flat_map(u16::to_be_bytes).collect()]
    {
        assert_eq!(read(bytes), read(CLEAN));
    }
}

#[test]
fn workbooks_and_standard_input_give_the_same_pages() {
    let desk = Desk::new();
    desk.write("npcs.csv", CLEAN);
    let pages = desk.bytes("roster npcs.csv");
    for name in ["npcs.xlsx", "npcs.ods"] {
        desk.write(name, std::fs::read(project_file("tests/fixtures").join(name)).unwrap());
        assert!(desk.bytes(&format!("roster {name}")) == pages, "{name}");
        assert_says(&desk.run(&format!("roster {name} -o x.pdf")), &["read `People`", "`Beasts`"]);
        let wolf = &desk.characters(&format!("roster {name} --worksheet beasts"))[0];
        assert_eq!([&wolf["name"], &wolf["fields"][0]["text"]], ["Wolf", "0.3"]);
        assert!(wolf["fields"][1]["text"].as_str().unwrap().starts_with("1953-05-29"));
        assert_says(&desk.fail(&format!("roster {name} --worksheet Beests"), 2), &["did you mean `Beasts`?"]);
    }
    let mut child = desk
        .command("roster - -o -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(CLEAN.as_bytes()).unwrap();
    assert!(child.wait_with_output().unwrap().stdout == pages);
}

#[test]
fn ragged_rows_and_stray_quotes_lose_nothing() {
    let people = read("Name,Size\n\"Mad\" Jack,5\" tall,spare\nMaud\n");
    assert_eq!([&people[0]["name"], &people[1]["name"]], ["\"Mad\" Jack", "Maud"]);
    assert_eq!([&people[0]["fields"][0]["text"], &people[0]["fields"][1]["text"]], ["5\" tall", "spare"]);
    assert_eq!(read("Name\nJohn Smith\nTom, son of Rob\nMary Jones\n").len(), 3);
}

#[test]
fn an_unreadable_file_gets_a_message_that_names_the_cause() {
    let cases: [(&[u8], &str); 5] = [
        (b"", "it is empty"),
        (b"Name,HP\n", "nobody beneath the header"),
        (b"Name,HP\n\nMaud,3\n\"Tom,4\nSue,5\n", "row 4: a cell opens with a quotation mark"),
        (b"PK\x03\x04 not a workbook", "cannot be read as a workbook"),
        (b"\x89PNG\0\0", "not text"),
    ];
    let desk = Desk::new();
    for (bytes, cause) in cases {
        desk.write("npcs.csv", bytes);
        assert_says(&desk.fail("roster npcs.csv", 1), &["npcs.csv", cause]);
    }
}

#[test]
fn a_workbooks_numbers_print_as_it_shows_them() {
    let shown = "Name,Dodge,Bonus,CR,Purse,Born,Third,Notes\nAnn & <Bob>,45%,+3,1/4,£2.50,1953-05-29,0.3,\"two  spaces\nand a line\"";
    let fixture = |name: &str| std::fs::read(project_file("tests/fixtures").join(name)).unwrap();
    for name in ["formats.xlsx", "formats.ods", "formats.xls"] {
        assert_eq!(read(fixture(name)), read(shown), "{name}");
    }
}

#[test]
fn a_margin_and_a_row_of_sums_are_not_people() {
    assert_eq!(read(",Name,HP\n,Ann,3\n,Tom,4\n,Total,7\n"), read("Name,HP\nAnn,3\nTom,4\n"));
    assert_eq!(read("Name,Trade\nAnn,smith\nSum,cook\n").len(), 2);
}

#[test]
fn a_small_workbook_that_repeats_itself_past_the_limits_is_refused() {
    let cases = [(1_000_000, 1, "100000 rows"), (1, 16_000, "1000 columns"), (90_000, 900, "200 MB")];
    for (rows, columns, limit) in cases {
        let cell =
            format!("<table:table-cell table:number-columns-repeated='{columns}'><text:p>{}</text:p>", "x".repeat(500));
        let row =
            format!("<table:table-row table:number-rows-repeated='{rows}'>{cell}</table:table-cell></table:table-row>");
        let desk = Desk::new();
        let mut archive = zip::ZipWriter::new(std::fs::File::create(desk.path("in.ods")).unwrap());
        archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
        write!(archive, "<table:table>{row}</table:table>").unwrap();
        archive.finish().unwrap();
        assert_says(&desk.fail("roster in.ods", 1), &["past the limit", limit]);
    }
}

#[test]
fn a_whole_number_may_be_in_scientific_notation() {
    assert_eq!(read("Name,Qty\nGuard,1.20E+01\n").len(), 12);
}
