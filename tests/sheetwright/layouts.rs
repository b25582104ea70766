//! Cards, tents and lists, measured in the PDF.

use crate::desk::{Desk, assert_says};
use crate::pdf::{Pdf, Run};
use crate::rosters::desk_with;

/// Names of the same width, so that they sit alike on their cards.
fn crowd(count: usize) -> Desk {
    desk_with(&(0..count).fold("Name,HP\n".to_owned(), |file, n| format!("{file}Nn{},7\n", n + 10)))
}

fn named(pdf: &Pdf, page: usize) -> Vec<Run> {
    pdf.runs(page).into_iter().filter(|run| run.text.starts_with("Nn")).collect()
}

/// The cuts that a page's marks call for, across and down.
fn cuts(pdf: &Pdf, page: usize) -> [Vec<f32>; 2] {
    let mut cuts = [Vec::new(), Vec::new()];
    for (from, to) in pdf.crop_marks(page) {
        if (from.0 - to.0).abs() < 0.01 { cuts[0].push(from.0) } else { cuts[1].push(from.1) }
    }
    cuts.map(|mut cuts| {
        cuts.sort_by(f32::total_cmp);
        cuts.dedup_by(|a, b| (*a - *b).abs() < 0.01);
        cuts
    })
}

fn gaps(cuts: &[f32]) -> Vec<f32> {
    cuts.windows(2).map(|pair| ((pair[1] - pair[0]) * 10.0).round() / 10.0).collect()
}

#[test]
fn cards_are_at_true_size_on_both_papers() {
    let desk = crowd(9);
    for paper in ["a4", "letter"] {
        for (layout, (width, across), (height, down)) in [
            ("poker", (63.5, 3), (88.9, 3)),
            ("index", (127.0, 2), (76.2, 2)),
            ("tarot", (70.0, 2), (120.0, 2)),
            ("tent", (190.0, 1), (126.0, 2)),
        ] {
            let pdf = desk.pdf(&format!("roster npcs.csv --layout {layout} --paper {paper}"));
            assert_eq!(
                cuts(&pdf, 1).map(|cuts| gaps(&cuts)),
                [vec![width; across], vec![height; down]],
                "{layout} on {paper}"
            );
            assert_eq!(pdf.preference("PrintScaling"), "None");
        }
    }
}

#[test]
fn halves_and_quarters_are_cut_down_the_middle() {
    let desk = crowd(4);
    let (half, card) = (desk.pdf("roster npcs.csv --layout half"), desk.pdf("roster npcs.csv --layout card"));
    assert_eq!((half.page_count(), half.size(1), card.page_count()), (2, (297.0, 210.0), 1));
    let tenths = |pdf| cuts(pdf, 1).map(|cuts| cuts.iter().map(|cut| (cut * 10.0).round() as i32).collect::<Vec<_>>());
    assert_eq!(tenths(&half), [vec![1485], vec![]]);
    assert_eq!(tenths(&card), [vec![1050], vec![1485]]);
}

#[test]
fn bleed_leaves_6_mm_between_cards_and_one_up_pages_are_the_card() {
    let desk = crowd(8);
    assert_eq!(gaps(&cuts(&desk.pdf("roster npcs.csv --layout poker --bleed"), 1)[1]), [88.9, 6.0, 88.9]);
    let one_up = desk.pdf("roster npcs.csv --layout poker --one-up");
    assert_eq!((one_up.page_count(), one_up.size(8)), (8, (63.5, 88.9)));
    assert_eq!(desk.pdf("roster npcs.csv --layout tarot --one-up --bleed").size(1), (76.0, 126.0));
    assert_says(&desk.fail("roster npcs.csv --bleed", 2), &["--layout"]);
}

#[test]
fn each_back_lands_behind_its_own_front() {
    let desk = crowd(11);
    for layout in ["poker", "index", "card", "half", "tarot --bleed"] {
        for flip in ["long", "short"] {
            let pdf =
                desk.pdf(&format!("roster npcs.csv --layout {layout} --backs duplex --flip {flip} --paper letter"));
            assert!(pdf.preference("Duplex").to_lowercase().contains(flip));
            let mut seen = 0;
            for front in (1..pdf.page_count()).step_by(2) {
                let (width, height) = pdf.size(front);
                // Turning the paper about an upright edge mirrors it from side to side; about the other, top to bottom.
                let about_upright = (flip == "long") == (height > width);
                let [across, down] = cuts(&pdf, front);
                let card_at =
                    |x: f32, y: f32| (across.partition_point(|cut| *cut < x), down.partition_point(|cut| *cut < y));
                for back in named(&pdf, front + 1) {
                    let behind =
                        if about_upright { card_at(width - back.x, back.y) } else { card_at(back.x, height - back.y) };
                    let front = named(&pdf, front).into_iter().find(|run| run.text == back.text).unwrap();
                    assert_eq!(behind, card_at(front.x, front.y), "{} of {layout}, {flip}", back.text);
                    assert_eq!(back.upright, about_upright);
                    seen += 1;
                }
            }
            assert_eq!(seen, 11);
        }
    }
}

#[test]
fn an_offset_moves_only_the_backs() {
    let (desk, line) = (crowd(1), "roster npcs.csv --layout poker --backs duplex");
    let (true_, moved) = (desk.pdf(line), desk.pdf(&format!("{line} --offset -1.5,2")));
    let shift = |page| {
        let (from, to) = (named(&true_, page).remove(0), named(&moved, page).remove(0));
        [to.x - from.x, to.y - from.y].map(|mm| (mm * 10.0).round() as i32)
    };
    assert_eq!([shift(1), shift(2)], [[0, 0], [-15, 20]]);
}

#[test]
fn a_tent_has_its_name_turned_over_above_its_figures() {
    let names = named(&crowd(1).pdf("roster npcs.csv --layout tent"), 1);
    let (inward, outward): (Vec<_>, Vec<_>) = names.iter().partition(|run| run.upright);
    assert!(outward[0].y < inward[0].y && outward[0].points > 2.0 * inward[0].points);
}

#[test]
fn a_fold_over_back_is_beside_its_front() {
    let names = named(&crowd(1).pdf("roster npcs.csv --layout index --backs fold"), 1);
    assert!(names.len() == 2 && names[1].x < 148.5 && names[0].x > 148.5);
}

#[test]
fn long_text_continues_on_labelled_cards_in_every_layout_and_theme() {
    let words: Vec<String> = (0..1200).map(|n| format!("w{n}.")).collect();
    let desk = desk_with(&format!("Name,HP,Tale\nMaud,7,{}\nTom,3,\n", words.join(" ")));
    for layout in ["half", "card", "index", "poker", "tarot", "list"] {
        for (theme, floor) in [("colour", 7.0), ("large", 12.0)] {
            let pdf = desk.pdf(&format!("roster npcs.csv --layout {layout} --theme {theme}"));
            pdf.assert_has(&words.iter().map(String::as_str).collect::<Vec<_>>());
            assert!(pdf.smallest_type() >= floor - 0.01 && !pdf.has("Tom continued"), "{layout} {theme}");
            assert!(pdf.has("Maud continued") || (theme == "colour" && layout == "half"), "{layout} {theme}");
        }
    }
}

#[test]
fn rolled_characters_take_every_layout_and_a_card_each_at_low_levels() {
    for (layout, level) in [("half", 3), ("card", 0), ("index", 1), ("poker", 1), ("tarot", 3), ("tent", 3)] {
        let said = Desk::new()
            .run(&format!("characters -n 24 --level {level} --layout {layout} --paper letter --seed 6 -o x.pdf"));
        assert_says(&said, &["24 characters as 24 "]);
    }
}
