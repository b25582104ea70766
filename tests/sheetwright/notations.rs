//! Ranges, money and references, however they are typed.

use proptest::prelude::*;
use sheetwright::dice::Seed;
use sheetwright::tables::{Range, Tables, import};

use crate::desk::{Desk, assert_says};
use crate::dice::seeded;

fn tables(csv: &str) -> Tables {
    let (mut all, warnings) = (Tables::default(), &mut Vec::new());
    let assets = sheetwright::assets::Assets::built_in();
    let mut importer = import::Importer::new(&assets, import::ImportOptions::default());
    all.adopt(importer.read_file("t.csv".as_ref(), csv.as_bytes()).unwrap(), warnings).unwrap();
    warnings.append(&mut importer.warnings);
    all
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_range_means_its_ends_whatever_joins_them(lo in 2..60i64, span in 1..40i64, mark in " ?(-|–|—|to|\\.\\.) ?", width in 1..3usize) {
        let hi = lo + span;
        let all = tables(&format!("Roll,Result\n{} or less,a\n{lo:0width$}{mark}{hi:0width$},b\n{}+,c", lo - 1, hi + 1));
        let rolls: Vec<_> = all.get("t").unwrap().rows.iter().filter_map(|row| row.roll).map(|it| (it.lo, it.hi)).collect();
        prop_assert_eq!(rolls, [(None, Some(lo - 1)), (Some(lo), Some(hi)), (Some(hi + 1), None)]);
    }

    #[test]
    fn whatever_parses_as_a_range_holds_its_own_ends(text in "[0-9+– é-]{0,8}") {
        if let Ok(range) = text.parse::<Range>() {
            prop_assert!([range.lo, range.hi].into_iter().flatten().all(|end| range.contains(end)));
        }
    }

    #[test]
    fn a_reference_is_replaced_and_the_words_around_it_are_kept(before in "[a-zé #\\]]{0,9}", after in "[a-zé #\\[]{0,9}", which in 0..3usize) {
        let (reference, result) = [("3d1", "3"), ("t", "toad"), (" T ", "toad")][which];
        let text = format!("{before}[[{reference}]]{after}");
        let resolved = tables("Result\ntoad").resolve(&text, &mut Seed::from("1").stream("roll"));
        prop_assert_eq!(resolved, format!("{before}{result}{after}"));
    }
}

#[test]
fn a_sum_of_money_is_worth_the_same_however_it_is_written() {
    let stream = &mut Seed::from("sums").stream("sums");
    let sums = [(); 500].map(|()| [99, 60, 300].map(|most| stream.die(most)));
    let rows = sums.map(|[l, s, d]| {
        let ways = [
            format!("{l}L {s}sh {d}p"),
            format!("£{l} {s}s. {d}d"),
            format!("{d} pence, {s} Shillings, {l} pounds"),
            (200 * l + 10 * s + d).to_string(),
        ];
        format!("A\t{}\n", stream.one_of(&ways))
    });
    let desk = Desk::new();
    desk.write("in.tsv", format!("Name\tPurse\n{}", rows.concat()));
    let characters = desk.characters("roster in.tsv --game albion");
    assert_eq!(characters.len(), sums.len());
    for ([l, s, d], character) in sums.into_iter().zip(characters) {
        let pence = 200 * l + 10 * s + d;
        let coins = [(pence / 200, "L"), (pence % 200 / 10, "sh"), (pence % 10, "p")];
        let coins = coins.iter().filter(|(count, _)| *count > 0).map(|(count, coin)| format!("{count}{coin}"));
        assert_eq!(character["purse"], Vec::from_iter(coins).join(" "));
    }
}

#[test]
fn no_sum_of_money_or_reference_causes_a_panic() {
    let pieces = ["£", "L", "sh", "p", "d", "9", "4294967295", " ", ",", ".", "-", "é", "[[", "]]", "1d6", "trades"];
    let stream = &mut Seed::from("cells").stream("cells");
    let rows: String =
        (0..2000).map(|_| format!("A\t{}\n", [(); 5].map(|()| *stream.one_of(&pieces)).concat())).collect();
    let desk = Desk::new();
    desk.write("in.tsv", format!("Name\tPurse\n{rows}"));
    for roll in ["", "--roll"] {
        assert_says(&desk.fail(&format!("roster in.tsv --game albion {roll}"), 1), &["not a sum of money"]);
    }
}
