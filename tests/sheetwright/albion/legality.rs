//! Thousands of characters, of every class and level, checked against the book.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::book::{self, CLASSES, Saved};
use crate::desk::Desk;

const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

fn roll(options: &str) -> Vec<Saved> {
    Desk::new().characters(&format!("characters {options}")).into_iter().map(Saved).collect()
}

/// Each character has a seed of its own: 50 of each class at each level.
static CROWD: LazyLock<Vec<Saved>> =
    LazyLock::new(|| (0..=17).flat_map(|level| roll(&format!("-n 300 --level {level} --seed crowd{level}"))).collect());

fn is_distinct(names: &[&str]) -> bool {
    names.iter().collect::<BTreeSet<_>>().len() == names.len()
}

#[test]
fn scores_station_alignment_and_age_suit_the_class() {
    for one in CROWD.iter() {
        let class = one.text("class");
        assert!(ABILITIES.iter().all(|ability| (3..=18).contains(&one.score(ability))), "{one:?}");
        assert!(one.score(book::class(class).needs) >= 9, "{one:?}");
        assert_eq!(one.text("social_class") == "outsider", ["scot", "cymri"].contains(&class), "{one:?}");
        match class {
            "cleric" => assert_eq!(one.text("alignment"), "law"),
            "magister" | "cymri" => assert_ne!(one.text("alignment"), "law"),
            _ => {}
        }
        assert!((16..=22).contains(&(one.number("age") - one.number("level"))), "{one:?}");
    }
}

#[test]
fn figures_follow_from_the_choices() {
    for one in CROWD.iter() {
        let (class, level) = (book::class(one.text("class")), one.number("level"));
        let first: Vec<i64> = one.list("hit_dice").iter().map(|face| face.as_i64().unwrap()).collect();
        let later: Vec<i64> = one.gains("hit-die").iter().map(|gain| gain["by"].as_i64().unwrap()).collect();
        assert_eq!(first.len() as i64, level.min(1) + 1);
        assert!(first.iter().zip([6, class.hit_die]).all(|(face, sides)| (1..=sides).contains(face)), "{one:?}");
        assert!(later.iter().all(|face| (1..=class.benefit_hit_die).contains(face)), "{one:?}");
        let dice: i64 = first.iter().chain(&later).map(|face| (face + one.modifier("con")).max(1)).sum();
        let perks = i64::from(one.text("class") == "scot") + i64::from(one.text("event") == "Conscript");
        assert_eq!(one.number("hp"), dice + perks + class.hp_per_level * (level - 1).max(0), "{one:?}");

        let [trained, others, initiative] = book::armour(one.0["armour"].as_str());
        let worn = if ["fighter", "cleric"].contains(&one.text("class")) { trained } else { others };
        assert_eq!(one.number("ac"), worn + one.modifier("dex") + i64::from(one.0["shield"] == true), "{one:?}");
        assert_eq!(one.number("initiative"), initiative + one.modifier("dex") + one.gained("initiative"), "{one:?}");

        let save_dc = 16 - one.modifier("cha") - class.saves[0] - class.saves[1] * level.min(1) + one.gained("save-dc");
        assert!(save_dc >= 2 && one.number("save_dc") == save_dc, "{one:?}");
        let unarmed = one.modifier("str") + class.combat * level.min(1) + one.gained("combat");
        assert_eq!(one.list("attacks").last().unwrap()["to_hit"], unarmed, "{one:?}");
        assert_eq!(one.number("move_ft"), 30, "shopping slowed {one:?}");
    }
}

#[test]
fn each_level_gives_two_rolls_or_one_pick_and_every_row_gives_what_it_says() {
    let mut seen = BTreeSet::new();
    for one in CROWD.iter() {
        let class = book::class(one.text("class"));
        for level in 1..=one.number("level") {
            let benefits: Vec<_> = one.list("benefits").iter().filter(|benefit| benefit["level"] == level).collect();
            let picks = one.text("class") == "magister" && level == 1;
            assert_eq!(benefits.len(), if picks { 1 } else { 2 }, "{one:?}");
            assert!(!picks || benefits[0]["gains"][0]["gain"] == "art", "{one:?}");
        }
        for benefit in one.list("benefits") {
            assert!(benefit["level"].as_i64().unwrap() <= one.number("level"));
            let Some(face) = benefit["roll"].as_i64() else { continue };
            let allowed = class.benefits.iter().find(|(faces, _)| faces.contains(&face)).unwrap().1;
            for gain in benefit["gains"].as_array().unwrap() {
                let kind = gain["gain"].as_str().unwrap();
                assert!(
                    allowed.contains(&kind) || allowed.contains(&&*format!("{kind} {}", gain["by"])),
                    "{face} gave {gain}"
                );
                seen.insert((one.text("class"), face));
            }
        }
        assert!(one.gained("backstab-multiplier") <= 3, "{one:?}");
    }
    assert_eq!(seen.len(), 3 * 10 + 3 * 12);
}

#[test]
fn magic_is_learned_once_and_in_order() {
    let planets = ["Saturn", "Jupiter", "Mars", "Sun", "Venus", "Mercury", "Moon"];
    let mut seen = BTreeSet::new();
    for one in CROWD.iter() {
        let arts = one.gained_names("art");
        let before = |earlier: &str, later: &str| {
            arts.iter().position(|art| *art == later).is_none_or(|at| arts[..at].contains(&earlier))
        };
        assert!(is_distinct(&arts), "{one:?}");
        assert!(planets.iter().all(|planet| before("Astrology", planet)), "{one:?}");
        assert!(
            before("Circle banishing", "Banishing gesture") && before("Banishing gesture", "Temple raising"),
            "{one:?}"
        );
        assert!(before("Minor alchemy", "Major alchemy") && before("Major alchemy", "Elixir of Life"), "{one:?}");
        assert!(before("Major alchemy", "Philosopher’s Stone"), "{one:?}");
        assert!(!arts.contains(&"Minor alchemy") || one.0["skills"].get("Puffery").is_some(), "{one:?}");
        let cures =
            arts.iter().filter(|art| art.starts_with("Cure") || ["Healing glass", "Remove infection"].contains(art));
        assert_ne!(cures.count(), 1, "the first pick gives two cures: {one:?}");

        let mut miracles = one.gained_names("miracle");
        miracles.extend(one.0["miracle"].as_str());
        assert_eq!(one.0["miracle"].is_string(), one.text("class") == "cleric" && one.number("level") > 0);
        assert!(
            is_distinct(&miracles) && one.gained_names("prayer").iter().all(|name| miracles.contains(name)),
            "{one:?}"
        );
        seen.extend(arts.into_iter().chain(miracles));
    }
    assert_eq!(seen.len(), 1 + 6 + 3 + 6 + 7 + 4 + 8);
}

#[test]
fn casters_can_cast_and_weapon_benefits_are_for_weapons_carried() {
    for one in CROWD.iter() {
        let heaviest =
            [("magister", 12), ("cymri", 14)].iter().find(|(class, _)| *class == one.text("class")).map(|it| it.1);
        let [_, ac, initiative] = book::armour(one.0["armour"].as_str());
        assert!(heaviest.is_none_or(|heaviest| ac <= heaviest && initiative == 0), "{one:?}");
        let carried = one.texts("weapons").join(",").replace("Knight’s sword", "Long sword");
        assert!(one.gained_names("weapon").iter().all(|kind| carried.contains(kind)), "{one:?}");
    }
}

#[test]
fn languages_follow_people_and_intelligence_and_all_share_one() {
    for one in CROWD.iter() {
        let old_cymric = i64::from(one.text("class") == "cymri" && one.score("int") >= 9);
        assert_eq!(one.list("birth_languages").len() as i64, 1 + old_cymric + one.modifier("int").max(0), "{one:?}");
        assert!(one.texts("languages").contains(&"Anglish") && is_distinct(&one.texts("languages")), "{one:?}");
        if ["cleric", "magister"].contains(&one.text("class")) && one.modifier("int") > 0 {
            assert_eq!(one.texts("birth_languages")[1], "Arcadian");
        }
    }
}

#[test]
fn all_thirty_events_occur_and_only_the_dead_party_raises_level_0() {
    assert_eq!(CROWD.iter().map(|one| one.text("event")).collect::<BTreeSet<_>>().len(), 30);
    for one in &CROWD[..300] {
        assert_eq!(one.number("level"), i64::from(one.text("event") == "My old party are dead"));
    }
}

#[test]
fn the_bare_kit_and_purse_follow_station_and_fortune() {
    let ladder = [
        ("serf", 10, 60),
        ("peasant", 30, 180),
        ("villain", 50, 300),
        ("knightly", 200, 1200),
        ("lordly", 400, 2400),
        ("aristocracy", 800, 4800),
    ];
    for one in roll("-n 3000 --level 0 --no-shopping --seed kit") {
        let (class, purse, weapons) = (one.text("class"), one.pence("purse"), one.texts("weapons"));
        let station = match (class, one.text("social_class")) {
            ("cleric", _) => "knightly",
            ("scot", _) => "peasant",
            ("cymri", _) => "villain",
            (_, "ex-slave") => "serf",
            (_, own) => own,
        };
        let own = ladder.iter().position(|rung| rung.0 == station).unwrap();
        let (kit, (least, most)) =
            match (one.text("event"), one.text("event_detail"), |rung: usize| (ladder[rung].1, ladder[rung].2)) {
                _ if class == "cleric" => (own, (0, 0)),
                ("Disinherited", _, purse) => (own.saturating_sub(1), purse(own.saturating_sub(1))),
                ("Prosperous family", ..) if own == 5 => (own, (1600, 9600)),
                ("Prosperous family", _, purse) => (own, purse(own + 1)),
                (_, "Dead", purse) if own < 4 => (4, purse(4)),
                (_, "Dead", purse) => (own, (purse(own).0 + 400, purse(own).1 + 2400)),
                (.., purse) => (own, purse(own)),
            };
        assert!((least..=most).contains(&purse), "{one:?}");
        let (commoner, martial) = (kit == 1 || kit == 2, ["fighter", "cleric"].contains(&class));
        let knight = kit == 3 && (martial || class == "thief");
        assert!(weapons.contains(&"Dagger"));
        assert_eq!(weapons.contains(&"Spear"), commoner, "{one:?}");
        assert_eq!(weapons.iter().any(|weapon| weapon.ends_with("bow")), commoner && purse >= 200, "{one:?}");
        assert_eq!(one.texts("gear").contains(&"Riding horse"), knight || kit > 3, "{one:?}");
        assert_eq!(one.texts("gear").contains(&"Solar disk"), class == "cleric");
        let armour = match kit {
            1 | 2 if class == "magister" => "Padded jack",
            1 | 2 if purse < 140 => ["Padded jack", "Jack splint"][kit - 1],
            _ if commoner || knight => ["Brigandine", "Chain hauberk"][usize::from(martial)],
            4 | 5 if martial => "Hauberk and plate",
            _ => "",
        };
        assert_eq!(one.text("armour"), armour, "{one:?}");
    }
}

#[test]
fn every_penny_spent_is_accounted_for_at_list_price() {
    let mut shoppers = 0;
    for level in [0, 3, 12] {
        let batch = format!("-n 600 --level {level} --seed shop");
        for (one, bare) in roll(&batch).iter().zip(roll(&format!("{batch} --no-shopping"))) {
            let new = |key| {
                one.texts(key).into_iter().filter(|name| !bare.texts(key).contains(name)).map(book::price).sum::<i64>()
            };
            let mut spent = new("weapons") + new("gear") + if one.0["shield"] != bare.0["shield"] { 300 } else { 0 };
            if one.text("armour") != bare.text("armour") {
                let noble_kit = bare.texts("gear").contains(&"Riding horse") && !bare.text("armour").is_empty();
                spent += book::price(one.text("armour")) - if noble_kit { book::price(bare.text("armour")) } else { 0 };
            }
            assert_eq!(one.pence("purse") + spent, bare.pence("starting_purse") + bare.pence("savings"), "{one:?}");
            assert_eq!(one.pence("savings") > 0, level > 1 && one.text("class") != "cleric");
            shoppers += i32::from(spent > 0);
        }
    }
    assert!(shoppers > 1400);
}

#[test]
fn every_class_is_in_the_crowd() {
    assert!(CLASSES.iter().all(|class| CROWD.iter().filter(|one| one.text("class") == *class).count() == 900));
}
