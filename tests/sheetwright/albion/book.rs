//! The book's figures, and a saved character read against them.

use serde_json::Value;

pub struct Class {
    pub needs: &'static str,
    pub hit_die: i64,
    pub hp_per_level: i64,
    pub combat: i64,
    /// How far the save number is lowered at level 0, and again at level 1.
    pub saves: [i64; 2],
    /// What each face of the benefit die may give, as `kind` or `kind amount`.
    pub benefits: &'static [(&'static [i64], &'static [&'static str])],
    pub benefit_hit_die: i64,
}

pub const CLASSES: [&str; 6] = ["fighter", "cleric", "thief", "magister", "scot", "cymri"];

#[rustfmt::skip]
pub fn class(name: &str) -> Class {
    match name {
        "cleric" => Class { needs: "wis", hit_die: 8, hp_per_level: 1, combat: 1, saves: [0, 0], benefit_hit_die: 6, benefits: &[
            (&[1, 2], &["hit-die"]), (&[3], &["save-dc -1"]), (&[4, 5], &["miracle", "prayer 1"]), (&[6], &["prayer 1"]),
            (&[7], &["skill 1", "language"]), (&[8, 9], &["weapon 1"]), (&[10], &["save 2", "save 1"]),
        ] },
        "fighter" => Class { needs: "str", hit_die: 10, hp_per_level: 2, combat: 2, saves: [0, 0], benefit_hit_die: 8, benefits: &[
            (&[1, 2], &["hit-die"]), (&[3], &["save-dc -1"]), (&[4, 5], &["combat 1"]), (&[6], &["weapon 1"]), (&[7], &["skill 1"]),
            (&[8], &["parry 1"]), (&[9, 10], &["initiative 1"]), (&[11], &["save 2"]), (&[12], &["extra-attack 1"]),
        ] },
        "magister" => Class { needs: "int", hit_die: 4, hp_per_level: 1, combat: 0, saves: [0, 0], benefit_hit_die: 4, benefits: &[
            (&[1], &["hit-die"]), (&[2], &["save-dc -1"]), (&[3, 4, 5], &["art", "skill 1", "magic 1"]),
            (&[6, 7, 8], &["skill 1", "language", "literacy"]), (&[9], &["save 2"]), (&[10], &["magic 1"]),
        ] },
        "thief" => Class { needs: "dex", hit_die: 4, hp_per_level: 1, combat: 1, saves: [0, 1], benefit_hit_die: 6, benefits: &[
            (&[1], &["hit-die"]), (&[2], &["save-dc -1"]), (&[3, 4], &["skill 1"]), (&[5], &["skill 2", "language"]),
            (&[6, 7], &["skill 2"]), (&[8], &["weapon 1"]), (&[9], &["save 2"]), (&[10], &["surprise 1"]),
            (&[11], &["backstab-damage 2"]), (&[12], &["backstab-multiplier 1", "hit-die"]),
        ] },
        "cymri" => Class { needs: "cha", hit_die: 6, hp_per_level: 1, combat: 1, saves: [1, 1], benefit_hit_die: 6, benefits: &[
            (&[1, 2], &["hit-die"]), (&[3, 4], &["save-dc -1"]), (&[5, 6], &["art", "skill 1"]), (&[7, 8], &["weapon 1"]),
            (&[9], &["skill 2", "language", "literacy"]), (&[10], &["skill 2", "art", "skill 1", "language", "literacy"]),
            (&[11], &["magic 1"]),
            (&[12], &["hit-die", "save-dc -1", "art", "weapon 1", "skill 2", "skill 1", "language", "literacy"]),
        ] },
        "scot" => Class { needs: "con", hit_die: 12, hp_per_level: 2, combat: 1, saves: [0, 1], benefit_hit_die: 12, benefits: &[
            (&[1, 2, 3], &["hit-die"]), (&[4], &["save-dc -1"]), (&[5], &["skill 1"]), (&[6], &["weapon 1"]), (&[7], &["charge 1"]),
            (&[8], &["save 2", "save 1"]), (&[9], &["berserk 1"]), (&[10], &["damage 2"]),
        ] },
        other => panic!("no class {other}"),
    }
}

pub fn modifier(score: i64) -> i64 {
    [3, 5, 8, 12, 15, 17].iter().filter(|top| score > **top).count() as i64 - 3
}

/// Armour class for fighters and clerics, armour class for others, and initiative.
pub fn armour(name: Option<&str>) -> [i64; 3] {
    match name {
        None => [11, 10, 0],
        Some("Padded jack") => [13, 12, 0],
        Some("Jack splint") => [14, 13, 0],
        Some("Brigandine") => [15, 14, 0],
        Some("Chain hauberk") => [16, 14, -1],
        Some("Hauberk and plate") => [18, 16, -2],
        Some("Full plate") => [19, 17, -3],
        Some(other) => panic!("no armour {other}"),
    }
}

/// In pence, for whatever characters buy.
pub fn price(name: &str) -> i64 {
    match name {
        "Club" | "Torch" | "Bread" => 1,
        "Staff" | "Sling" | "Tinderbox" | "Flask of oil" | "Flask of ink" | "Paper" => 2,
        "Sack" => 3,
        "Metal-tipped staff" | "Blanket" => 4,
        "Hand axe" | "Mace" => 5,
        "Long sword" | "Arrows" => 6,
        "Battle axe" => 7,
        "Warhammer" => 8,
        "Rope, 50 ft" | "Lamp" | "Cloak" => 10,
        "Thief’s tools" => 12,
        "Bolts" | "Lead plate" => 20,
        "Short sword" | "Two-handed sword" => 22,
        "Padded jack" => 50,
        "Short bow" | "Jack splint" => 150,
        "Long bow" | "Summoning tools" | "Ephemeris" | "Magical oils" | "Crystal cup" | "Copper plate" => 200,
        "Glass bowl" | "Glass plate" => 200,
        "Light crossbow" | "Shield" => 300,
        "Heavy crossbow" | "Brigandine" => 400,
        "Magical incense" => 600,
        "Chain hauberk" => 1000,
        "Hauberk and plate" => 1800,
        "Full plate" => 3400,
        other => panic!("no price for {other}"),
    }
}

#[derive(Debug)]
pub struct Saved(pub Value);

impl Saved {
    pub fn text(&self, key: &str) -> &str {
        self.0[key].as_str().unwrap_or("")
    }

    pub fn number(&self, key: &str) -> i64 {
        self.0[key].as_i64().unwrap()
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.0[key].as_array().unwrap()
    }

    pub fn texts(&self, key: &str) -> Vec<&str> {
        self.list(key).iter().map(|item| item.as_str().or(item["name"].as_str()).unwrap()).collect()
    }

    pub fn score(&self, ability: &str) -> i64 {
        self.0["abilities"][ability].as_i64().unwrap()
    }

    pub fn modifier(&self, ability: &str) -> i64 {
        modifier(self.score(ability))
    }

    pub fn pence(&self, key: &str) -> i64 {
        let coin = |part: &str| {
            let (count, unit) = part.split_at(part.find(char::is_alphabetic).unwrap());
            count.parse::<i64>().unwrap() * [("L", 200), ("sh", 10), ("p", 1)].iter().find(|it| it.0 == unit).unwrap().1
        };
        self.text(key).split(' ').map(coin).sum()
    }

    pub fn gains(&self, kind: &str) -> Vec<&Value> {
        let gains = self.list("benefits").iter().flat_map(|benefit| benefit["gains"].as_array().unwrap());
        gains.filter(|gain| gain["gain"] == kind).collect()
    }

    pub fn gained(&self, kind: &str) -> i64 {
        self.gains(kind).iter().map(|gain| gain["by"].as_i64().unwrap()).sum()
    }

    pub fn gained_names(&self, kind: &str) -> Vec<&str> {
        self.gains(kind).iter().map(|gain| gain["name"].as_str().unwrap()).collect()
    }
}
