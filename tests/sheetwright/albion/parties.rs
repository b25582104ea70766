//! Parties of NPCs.

use crate::desk::{Desk, assert_says};
use crate::pdf::Pdf;

use super::rows_of;

#[test]
fn every_kind_gives_legal_members_and_a_whole_story_at_any_size() {
    let desk = Desk::new();
    let kinds = rows_of("parties");
    assert!(kinds.len() >= 12);
    for (kind, size) in kinds.iter().zip([1, 2, 14].into_iter().cycle()) {
        let id = kind["id"].as_str().unwrap();
        let said = desk.run(&format!("party --kind {id} -n {size} --seed {id} -o party.json --force"));
        assert!(!said.contains("warning"), "{id}: {said}");
        let saved: serde_json::Value = serde_json::from_slice(&desk.read("party.json")).unwrap();
        let (party, members) = (&saved["parties"][0], saved["characters"].as_array().unwrap());
        assert_eq!((members.len(), &party["leader"]), (size, &members[0]["name"]));
        for key in ["name", "goal", "secret", "carries", "wage"] {
            let text = party[key].as_str().unwrap();
            assert!(!text.is_empty() && !text.contains(['{', '[']), "{id} {key}: {text}");
        }
        assert!(members.iter().all(|it| it["level"].as_i64() <= members[0]["level"].as_i64()), "{id}");
    }
}

#[test]
fn the_secret_is_on_the_summary_and_on_no_members_page() {
    let (desk, party) = (Desk::new(), "party --kind cult -n 6 --level 4 --seed 7");
    let saved = desk.json(party);
    let secret = saved["parties"][0]["secret"].as_str().unwrap();
    let summary = desk.pdf(party);
    summary.assert_has(&[secret, saved["characters"][5]["name"].as_str().unwrap()]);
    assert_eq!((summary.page_count(), &saved["characters"][0]["level"]), (1, &4.into()));

    for layout in ["sheet", "card", "tent"] {
        assert_says(&desk.run(&format!("{party} --layout {layout} -o cult.pdf")), &["cult-gm.pdf"]);
        assert!(!Pdf::new(&desk.read("cult.pdf")).has(secret));
        Pdf::new(&desk.read("cult-gm.pdf")).assert_has(&[secret]);
    }
    desk.run(&format!("{party} -o party.csv"));
    let goal = desk.json(party)["parties"][0]["goal"].as_str().unwrap().to_owned();
    desk.pdf("roster party.csv --gm").assert_has(&[secret, &goal]);
    assert!(!desk.pdf("roster party.csv").has(secret));
}

#[test]
fn a_rerolled_leader_takes_over_the_story() {
    let desk = Desk::new();
    desk.run("party --kind retinue --seed 2 -o party.json");
    let (old, new) = (desk.json("print party.json"), desk.json("print party.json --reroll 1"));
    let leader = &new["characters"][0];
    assert_ne!(leader["name"], old["characters"][0]["name"]);
    assert_eq!(leader["name"], new["parties"][0]["leader"]);
    assert_eq!(leader["armour"], old["characters"][0]["armour"]);
    assert!(new["characters"].as_array().unwrap().iter().all(|it| it["group"] == new["parties"][0]["name"]));
}

#[test]
fn whatever_is_rolled_prints_the_same_from_its_saved_file() {
    let desk = Desk::new();
    for command in ["party", "encounters -n 7", "encounters --journey 5", "demons -n 2", "party --game myth"] {
        desk.run(&format!("{command} --seed 5 -o saved.json --force"));
        assert!(desk.bytes("print saved.json") == desk.bytes(&format!("{command} --seed 5")), "{command}");
    }
}
