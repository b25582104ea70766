//! Only this program's own unedited output is replaced or removed.

use crate::desk::{Desk, assert_says, project_file};

const ROSTER: &str = "Name,Secret\nAldous,Werewolf\nBerta,\nCole,\n";

fn create_desk() -> Desk {
    let desk = Desk::new();
    desk.write("in.csv", ROSTER);
    desk
}

fn read_foreign_pdf() -> Vec<u8> {
    std::fs::read(project_file("examples/lantern-crew/sheet.pdf")).unwrap()
}

#[test]
fn foreign_file_needs_force_and_own_output_does_not() {
    let desk = create_desk();
    for (output, existing) in [("a.pdf", "a.pdf"), ("b.pdf", "b-gm.pdf"), ("c.png", "c-2.png"), ("d.svg", "d-gm.svg")] {
        desk.write(existing, read_foreign_pdf());
        let files = desk.files();
        assert_says(&desk.fail(&format!("roster in.csv -o {output}"), 1), &[existing, "--force"]);
        assert!(desk.read(existing) == read_foreign_pdf() && desk.files() == files);
        desk.run(&format!("roster in.csv -o {output} --force"));
        desk.run(&format!("roster in.csv -o {output} --paper letter"));
    }
}

#[test]
fn own_output_with_another_purpose_is_not_replaced_by_a_derived_name() {
    let desk = create_desk();
    desk.run("demons -o inn-gm.pdf");
    desk.run("demons -o page-7.png");
    assert_says(&desk.fail("roster in.csv -o inn.pdf", 1), &["inn-gm.pdf", "--force"]);
    desk.run("roster in.csv --gm -o inn.pdf");
    desk.run("roster in.csv --gm -o page.png");
    assert!(desk.path("inn-gm.pdf").exists() && desk.path("page-7.png").exists());
}

#[test]
fn own_output_that_was_edited_needs_force() {
    let desk = create_desk();
    desk.run("demons -o a.pdf");
    desk.run("demons -o a.svg");
    desk.write("a.pdf", [desk.read("a.pdf"), b"\n1 0 obj\nnull\nendobj\nstartxref\n0\n%%EOF\n".to_vec()].concat());
    desk.write("a.svg", String::from_utf8(desk.read("a.svg")).unwrap().replace("</svg>", "<circle r='9'/></svg>"));
    for name in ["a.pdf", "a.svg"] {
        assert_says(&desk.fail(&format!("demons -o {name}"), 1), &["--force"]);
    }
}

#[test]
fn portrait_is_an_input_even_with_force() {
    let desk = Desk::new();
    desk.run("demons -o hero.png");
    let portrait = desk.read("hero.png");
    desk.write("in.csv", "Name,Portrait\nAldous,hero.png\n");
    desk.write("plain.csv", "Name\nAldous\n");
    desk.write("card.typ.tera", "#image(\"hero.png\", width: 1cm)");
    for arguments in ["in.csv", "plain.csv --template card.typ.tera"] {
        assert_says(&desk.fail(&format!("roster {arguments} -o hero.png --force"), 1), &["is an input"]);
    }
    desk.run("roster in.csv --copies 2 -o hero.svg");
    assert!(desk.read("hero.png") == portrait);
}

#[test]
fn output_is_checked_before_rendering() {
    let desk = create_desk();
    desk.write("broken.typ.tera", "#panic()");
    desk.write("a-gm.pdf", read_foreign_pdf());
    for (output, cause) in [("a.pdf", "a-gm.pdf: it exists"), ("in.csv/b.pdf", "cannot be written")] {
        assert_says(&desk.fail(&format!("roster in.csv --template broken.typ.tera -o {output}"), 1), &[cause]);
    }
}

#[test]
fn shorter_run_removes_its_own_stale_files() {
    let desk = create_desk();
    desk.run("roster in.csv --gm -o out.png");
    desk.write("out-9.png", desk.read("out-1.png"));
    desk.write("in.csv", "Name,Secret\nAldous,Werewolf\nBerta,\n");
    assert_says(&desk.run("roster in.csv -o out.png"), &["Removed out-3.png"]);
    assert_eq!(desk.files(), ["in.csv", "out-1.png", "out-2.png", "out-9.png", "out-gm.png"]);
    desk.write("in.csv", "Name\nAldous\n");
    desk.run("roster in.csv -o out.png");
    assert_eq!(desk.files(), ["in.csv", "out-9.png", "out.png"]);
}

#[test]
fn tents_and_csv_files_name_what_they_leave_out() {
    let desk = Desk::new();
    desk.write(
        "in.csv",
        format!("Name,Story,Quirk\nAldous,{0},{0}\nBerta,{0},Hums\nCole,,Hums\nDot,,Hums\n", "word ".repeat(20)),
    );
    assert_says(&desk.run("roster in.csv --layout tent -o out.pdf"), &["Tents leave out the paragraphs (Story)"]);
    assert_eq!(desk.pdf("roster in.csv --layout tent").text().matches("word").count(), 20);

    let journey = "encounters --journey 12 --terrain road --seed 1";
    let saved = desk.json(journey);
    let (messages, csv) =
        (desk.run(&format!("{journey} -o days.csv")), String::from_utf8(desk.read("days.csv")).unwrap());
    for day in saved["days"].as_array().unwrap() {
        assert!(
            csv.contains(day["weather"].as_str().unwrap()) || messages.contains(day["name"].as_str().unwrap()),
            "{day}"
        );
    }
}
