//! What is written where, and what is never replaced.

use std::process::Stdio;

use crate::desk::{Desk, assert_says};

#[test]
fn with_no_output_a_pdf_and_its_json_are_written_and_replace_nothing() {
    let desk = Desk::new();
    let said = desk.run("characters -n 1 --seed ../1453");
    assert_says(&said, &["albion-characters-1453.pdf and albion-characters-1453.json", "1 page of A4"]);
    desk.run("characters -n 1 --seed ../1453");
    assert_eq!(desk.files().len(), 4);
}

#[test]
fn a_file_that_may_hold_edits_needs_force() {
    let desk = Desk::new();
    for name in ["mine.json", "mine.typ"] {
        desk.write(name, "precious");
        assert_says(&desk.fail(&format!("characters -n 1 -o {name}"), 1), &[name, "--force"]);
        assert_eq!(desk.read(name), b"precious");
        desk.run(&format!("characters -n 1 -o {name} --force"));
        assert_ne!(desk.read(name), b"precious");
    }
}

#[test]
fn an_input_is_never_replaced() {
    let desk = Desk::new();
    desk.run("characters -n 1 -o party.json");
    let before = desk.read("party.json");
    assert_says(&desk.fail("print party.json --reroll 1 -o ./party.json --force", 1), &["is an input"]);
    assert_eq!(desk.read("party.json"), before);
}

#[test]
fn png_pages_are_numbered_only_when_there_are_several() {
    let desk = Desk::new();
    desk.run("characters -n 1 -o one.png");
    desk.run("characters -n 2 -o two.png");
    assert_eq!(desk.files(), ["one.png", "two-1.png", "two-2.png"]);
    // The header gives the width: 210 mm at 150 dots to the inch.
    assert_eq!(desk.read("one.png")[16..20], 1240u32.to_be_bytes());
}

#[test]
fn typst_source_comes_with_the_files_that_it_imports() {
    let desk = Desk::new();
    desk.run("characters -n 2 -o out/party.typ");
    let source = String::from_utf8(desk.read("out/party.typ")).unwrap();
    assert_eq!(source.matches("#leaf(").count(), 2);
    for import in ["albion/sheet.typ", "look.typ", "theme.typ"] {
        assert!(desk.path("out/party-files").join(import).is_file(), "{import}");
    }
}

#[test]
fn wrong_usage_ends_with_2_and_writes_nothing() {
    let desk = Desk::new();
    let cases = [
        ("characters -o party.docx", "choose from .pdf"),
        ("characters -o party.pdf --format json", "disagree"),
        ("characters -n 0", "from 1 to 10000"),
        ("characters -n 10001", "from 1 to 10000"),
        ("characters -n 200 --copies 51", "past the limit"),
        ("characters --level 18", "from 0 to 17"),
        ("characters --class figther", "did you mean `fighter`?"),
        ("characters --paper a3", "a4"),
        ("characters --game gurps", "albion"),
        ("characters --blank -o blank.json", "cannot write .json"),
    ];
    for (line, cause) in cases {
        assert_says(&desk.fail(line, 2), &[cause]);
    }
    assert!(desk.files().is_empty());
}

#[test]
fn paper_follows_the_locale() {
    let desk = Desk::new();
    for (locale, paper) in
        [("en_US.UTF-8", "of Letter"), ("fr_CA", "of Letter"), ("de_DE.UTF-8", "of A4"), ("C", "of A4")]
    {
        let output = desk.command("characters -n 1 -o -").env("LC_ALL", locale).output().unwrap();
        assert_says(&String::from_utf8(output.stderr).unwrap(), &[paper]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn paper_follows_lang_and_ignores_language() {
    let desk = Desk::new();
    let cases = [
        (("LANG", "de_DE.UTF-8"), "en_US", "of A4"),
        (("LANG", "en_US.UTF-8"), "de", "of Letter"),
        (("LC_PAPER", "en_US"), "de", "of Letter"),
    ];
    for ((variable, locale), language, paper) in cases {
        let mut command = desk.command("demons -o -");
        let output = command.env_clear().env(variable, locale).env("LANGUAGE", language).output().unwrap();
        assert_says(&String::from_utf8(output.stderr).unwrap(), &[paper]);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_earlier_files_whole_and_no_litter() {
    let desk = Desk::new();
    desk.write("party.pdf", "earlier");
    for output in ["party.pdf", "new/deeper/party.png"] {
        // No file may grow past a few kilobytes, as on a disk that is nearly full.
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            "ulimit -f 8; exec \"$0\" characters --force -o \"$1\"",
            env!("CARGO_BIN_EXE_sheetwright"),
            output,
        ]);
        let said = shell.current_dir(desk.path("")).output().unwrap().stderr;
        assert_says(&String::from_utf8_lossy(&said), &["cannot be written"]);
    }
    assert_says(&desk.fail("characters -o party.pdf/inside.pdf", 1), &["cannot be written"]);
    assert_eq!((desk.files(), desk.read("party.pdf")), (vec!["party.pdf".into()], b"earlier".into()));
}

#[cfg(unix)]
#[test]
fn ctrl_c_while_writing_leaves_all_of_the_files_or_none() {
    let desk = Desk::new();
    desk.write("in.csv", "Name,Qty\nGuard,300\n");
    let mut child = desk.command("roster in.csv -o out/guard.svg").stderr(Stdio::null()).spawn().unwrap();
    while !desk.path("out").exists() {
        assert!(child.try_wait().unwrap().is_none() || desk.path("out").exists());
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    child.wait().unwrap();
    let names = std::fs::read_dir(desk.path("out")).into_iter().flatten().map(|it| it.unwrap().file_name());
    let pages: Vec<bool> = names.map(|name| name.to_string_lossy().starts_with("guard-")).collect();
    assert!(!desk.path("out").exists() || pages == [true; 300], "{} files are left", pages.len());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut child = desk
        .command("characters -n 200 --format json -o -")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_file_past_a_limit_is_refused_by_that_limit() {
    let desk = Desk::new();
    let saved = format!(r#"{{"format":1,"game":"albion","demons":[{}{{}}]}}"#, "{},".repeat(10_000));
    let cases = [
        ("event", "big.toml", "#".repeat((1 << 20) + 1), "1 MB"),
        ("booklet", "big.md", "#".repeat((5 << 20) + 1), "5 MB"),
        ("roster", "big.csv", "#".repeat((25 << 20) + 1), "25 MB"),
        ("roster", "many.csv", format!("Name,Qty,Story\nOrc,9999,{}", "long ".repeat(1000)), "25 MB"),
        ("booklet", "long.txt", "wolf\n".repeat(50_001), "50000 rows"),
        ("booklet", "wordy.txt", "wolf ".repeat(7_000), "32767 characters"),
        ("roster", "wide.csv", ",".repeat(20_000), "1000 columns"),
        ("print", "dense.json", format!("[{}0]", "0,".repeat(5_000_001)), "5000000 values"),
        ("print", "many.json", saved, "10000 records"),
    ];
    for (command, name, content, limit) in cases {
        desk.write(name, content);
        assert_says(&desk.fail(&format!("{command} {name}"), 1), &[name, &format!("limit of {limit}")]);
    }
}
