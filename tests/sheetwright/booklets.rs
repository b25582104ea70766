//! Booklets of tables.

use sheetwright::press::{Flip, signature};

use crate::desk::{Desk, assert_says};
use crate::pdf::Pdf;

/// What is printed on half of one side of a sheet, and whether it is upright.
type Half = (usize, bool);

/// Prints sides two to a sheet, stacks them, folds the stack and turns the pages. A side is its left and right
/// halves, as they lie in the PDF.
fn read_folded(sides: &[[Half; 2]], flip: Flip) -> Vec<Half> {
    // Each sheet lies front up. What is behind its left and right halves depends on how the printer turned it.
    let sheets = sides.chunks(2).map(|sheet| match (sheet[0], sheet[1], flip) {
        (front, [left, right], Flip::Short) => (front, [right, left]),
        (front, back, Flip::Long) => (front, back.map(|(page, upright)| (page, !upright))),
    });
    // Folded with the first sheet outside, the right halves are the first leaves, and the left ones the last.
    let sheets: Vec<_> = sheets.collect();
    let first = sheets.iter().flat_map(|(front, behind)| [front[1], behind[1]]);
    first.chain(sheets.iter().rev().flat_map(|(front, behind)| [behind[0], front[0]])).collect()
}

#[test]
fn any_number_of_pages_reads_in_order_once_printed_stacked_and_folded() {
    for (pages, flip) in (1..=40usize).flat_map(|pages| [(pages, Flip::Short), (pages, Flip::Long)]) {
        let sides: Vec<_> = signature(pages, flip)
            .iter()
            .map(|side| [side.left, side.right].map(|page| (page, !side.upside_down)))
            .collect();
        let wanted: Vec<Half> = (0..pages.next_multiple_of(4)).map(|page| (page, true)).collect();
        assert_eq!(read_folded(&sides, flip), wanted, "{pages} pages, {flip}");
    }
}

#[test]
fn a_folded_pdf_reads_in_order_and_ends_with_note_pages() {
    let (desk, line) = (Desk::new(), "booklet --chapters herbs,wages --paper letter");
    let pages = desk.pdf(line).page_count();
    assert_ne!(pages % 4, 0, "choose chapters that need padding");
    for flip in [Flip::Short, Flip::Long] {
        let said = desk.run(&format!("{line} --fold --flip {flip} -o folded.pdf"));
        assert_says(
            &said,
            &[&format!("flipped on the {flip} edge"), &format!("{} sheets of Letter", pages.div_ceil(4))],
        );
        let pdf = Pdf::new(&desk.read("folded.pdf"));
        let folio = |side: usize, right: bool| {
            let runs = pdf.runs(side).into_iter().filter(|run| (run.x > 139.7) == right);
            // The cover has no number.
            let at_foot: Vec<_> = runs
                .map(|run| {
                    (
                        if (if run.upright { run.y } else { 215.9 - run.y }) > 200.0 {
                            run.text.parse().ok()
                        } else {
                            None
                        },
                        run.upright,
                    )
                })
                .collect();
            at_foot.iter().find_map(|(number, upright)| Some(((*number)?, *upright))).unwrap_or((1, at_foot[0].1))
        };
        let sides: Vec<_> = (1..=pdf.page_count()).map(|side| [folio(side, false), folio(side, true)]).collect();
        assert_eq!(
            read_folded(&sides, flip),
            (1..=pages.next_multiple_of(4)).map(|page| (page, true)).collect::<Vec<_>>()
        );
        assert!(pdf.size(1) == (279.4, 215.9) && pdf.page_text(1).starts_with("Notes"));
    }
}

fn squeezed(text: &str) -> String {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

#[test]
fn the_whole_booklet_has_every_table_and_every_page_number_is_right() {
    let desk = Desk::new();
    let pdf = desk.pdf("booklet");
    let texts: Vec<String> = (1..=pdf.page_count()).map(|page| squeezed(&pdf.page_text(page))).collect();
    let marks = pdf.bookmarks();
    let (body, index) = (marks[1].1, marks.last().unwrap().1);
    assert!(
        pdf.size(1) == (148.0, 210.0)
            && marks.iter().skip(1).all(|(title, page)| texts[page - 1].contains(&squeezed(title)))
    );

    let (contents, chapters) = (texts[1..body - 1].concat(), texts[body - 1..index - 1].concat());
    for table in desk.json("tables")["tables"].as_array().unwrap() {
        let title = squeezed(table["title"].as_str().unwrap());
        let pages = (body..index).filter(|page| texts[page - 1].contains(&title));
        assert!(pages.clone().any(|page| contents.contains(&format!("{title}{page}"))), "contents: {title}");
        assert!(chapters.contains(&title));
    }
    assert!(!pdf.has("{") && !pdf.has("[["));

    let (mut references, mut terms) = (0, 0);
    for page in body..=pdf.page_count() {
        let runs = pdf.runs(page);
        for ((x, y), target) in pdf.links(page) {
            let at = runs.iter().position(|run| (run.x - x).abs() < 0.3 && (run.y - y).abs() < 1.6).unwrap();
            match runs[at].text.parse::<usize>() {
                Ok(printed) => assert_eq!(printed, target),
                Err(_) => {
                    assert!(texts[target - 1].contains(&squeezed(&runs[at].text)), "page {page}: {}", runs[at].text)
                }
            }
            if page < index {
                references += 1;
            } else {
                let term = runs[..at].iter().rfind(|run| run.text.contains(char::is_alphabetic)).unwrap();
                assert!(texts[target - 1].contains(&squeezed(&term.text)), "index: {} {target}", term.text);
                terms += 1;
            }
        }
    }
    assert!(references > 60 && terms > 500, "{references} references and {terms} terms");
}

#[test]
fn a_long_table_repeats_its_heading_and_short_rows_run_in_columns() {
    let desk = Desk::new();
    desk.write(
        "long.csv",
        (1..=100).fold("d100,Omen\n".to_owned(), |file, n| {
            format!("{file}{n},A result that is long enough to fill most of a line on its own {n}\n")
        }),
    );
    desk.write("names.txt", (1..=40).map(|n| format!("Name{n}\n")).collect::<String>());
    let pdf = desk.pdf("booklet long.csv names.txt --paper letter");
    assert_eq!(pdf.size(1), (139.7, 215.9));
    assert_says(&pdf.page_text(4), &["Long,continued", "d100Omen"]);
    let names =
        (3..=6).flat_map(|page| pdf.runs(page)).filter(|run| run.text.starts_with("Name") && !run.text.contains(','));
    assert!(names.map(|run| run.x as i32).collect::<std::collections::BTreeSet<_>>().len() >= 4);
    // Margins are mirrored, with the wider one at the spine.
    let left = |page| pdf.runs(page).iter().map(|run| run.x).fold(f32::MAX, f32::min);
    assert!(left(3) > left(4) + 2.0);
}

#[test]
fn odds_are_exact_and_chapters_pick_parts() {
    let desk = Desk::new();
    let pdf = desk.pdf("booklet --chapters creation --odds");
    pdf.assert_has(&["Peasant 5/36 · 13.9%", "Villain (townsfolk) 24/36 · 66.7%", "Merchant ships goods 14%"]);
    assert!(!pdf.has("Critical hits"));
    assert_says(&desk.fail("booklet --chapters nonsense", 2), &["prices", "alchemy"]);
}

#[test]
fn booklet_has_the_guidance_on_women_the_rounding_of_cures_and_the_blocking_dagger() {
    let booklet = Desk::new().pdf("booklet --tables women-adventurers,cures,parrying");
    booklet.assert_has(&[
        "counts as a witch",
        "(7 − level ÷ 2, rounded down, at least 1) days",
        "must match† the damage",
    ]);
}
