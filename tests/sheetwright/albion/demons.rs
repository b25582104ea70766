//! Demons.

use std::collections::BTreeSet;

use crate::desk::Desk;

#[test]
fn demons_keep_to_their_rank() {
    let book = [
        ("commoner", 1..=3, 16, [1, 0]),
        ("knight", 3..=7, 20, [2, 0]),
        ("lord", 5..=10, 18, [2, 1]),
        ("count", 6..=13, 20, [2, 2]),
        ("marquis", 7..=16, 20, [3, 2]),
        ("duke", 8..=19, 22, [3, 3]),
        ("prince", 13..=22, 24, [4, 4]),
        ("king", 13..=32, 28, [5, 5]),
    ];
    for (rank, hit_dice, ac, powers) in book {
        let saved = Desk::new().json(&format!("demons --rank {rank} -n 200 --seed 1"));
        let mut seen = BTreeSet::new();
        for demon in saved["demons"].as_array().unwrap() {
            let hd = demon["hd"].as_i64().unwrap();
            seen.insert(hd);
            assert!(demon["rank"] == rank && demon["ac"] == ac, "{demon}");
            assert!((hd..=8 * hd).contains(&demon["hp"].as_i64().unwrap()), "{demon}");
            let distinct =
                |key: &str| demon[key].as_array().unwrap().iter().map(|it| it.as_str()).collect::<BTreeSet<_>>().len();
            assert_eq!([distinct("minor_powers"), distinct("major_powers")], powers, "{demon}");
            assert!(demon["techniques"][0] == "Puffery" && distinct("techniques") > 1, "{demon}");
        }
        assert_eq!(seen, hit_dice.collect(), "{rank}");
    }
}

#[test]
fn a_page_gives_what_a_summoner_needs() {
    let duke = Desk::new().pdf("demons --rank duke --seed 1");
    duke.assert_has(&[
        "24",
        "−8",
        "2 × 2d6+1, 1 × 3d6",
        "1d3 knights (50%)",
        "20 commoners, 2 knights",
        "30L",
        "Terror",
    ]);
    assert!(!duke.has("Death touch"));
    Desk::new().pdf("demons --rank knight --seed 1 --layout card").assert_has(&["Silver does half"]);
}
