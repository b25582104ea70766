//! What a character's class lets him do, with his own numbers.

use indexmap::IndexMap;

use crate::games::Line;
use crate::games::albion::figures::Figures;
use crate::games::albion::gain::Kind;
use crate::games::albion::rules::TalentId;
use crate::games::albion::terms::{Ability, Figure};
use crate::wording::{counted, filled, signed};

pub fn talents(figures: &Figures, skills: &IndexMap<String, Figure>) -> Vec<Line> {
    let lines = figures.rules.talents.iter().filter(|talent| has(figures, talent.id)).map(|talent| {
        let skill = skills.get(&talent.name).map_or(0, |bonus| bonus.0);
        let blanks = blanks(figures, talent.id, skill);
        Line::new(&talent.name, filled(&talent.effect, &blanks)).noted(filled(&talent.brief, &blanks))
    });
    lines.collect()
}

fn has(figures: &Figures, talent: TalentId) -> bool {
    let of_class = figures.class.talents.contains(&talent);
    match talent {
        TalentId::Apprentice => figures.level() == 0,
        TalentId::HolyOrder => of_class,
        TalentId::Sweep => of_class && figures.level() >= 2,
        TalentId::Charge => figures.gains.total(Kind::Charge) > 0,
        TalentId::Parry => figures.character.shield || figures.gains.total(Kind::Parry) > 0,
        _ => of_class && figures.level() >= 1,
    }
}

fn blanks(figures: &Figures, talent: TalentId, skill: i32) -> Vec<(&'static str, String)> {
    let (rules, gained) = (&figures.rules.figures, |kind| figures.gains.total(kind));
    match talent {
        TalentId::Sweep => vec![("foes", format!("up to {}", counted(figures.level() as usize, "foe")))],
        TalentId::HardBlows => vec![
            ("damage", signed(figures.hard_blows())),
            ("critical", signed(figures.level() + figures.modifier(Ability::Cha))),
        ],
        TalentId::Backstab => {
            let more = Some(gained(Kind::BackstabDamage)).filter(|more| *more != 0);
            let more = more.map(|more| format!(", then {}", signed(more))).unwrap_or_default();
            let damage = format!("×{} damage{more}", figures.backstab_multiplier());
            vec![("to_hit", signed(rules.surprise_bonus + gained(Kind::Surprise))), ("damage", damage)]
        }
        TalentId::Berserk => vec![
            ("armour", signed(-rules.berserk.armour - gained(Kind::Berserk))),
            ("bonus", signed(rules.berserk.bonus + gained(Kind::Berserk))),
        ],
        TalentId::SixthSense => vec![("bonus", signed(skill))],
        TalentId::Charge => {
            vec![
                ("feet", (2 * figures.move_ft()).to_string()),
                ("to_hit", signed(rules.charge_bonus + gained(Kind::Charge))),
            ]
        }
        TalentId::Parry => {
            let drill = if figures.class.armour_trained { figures.level() } else { 0 };
            let blows = match figures.class.talents.contains(&TalentId::Sweep) {
                true if figures.level() > 1 => format!("up to {} blows (each 2 harder than the last)", figures.level()),
                _ => "one blow".to_owned(),
            };
            vec![
                ("blows", blows),
                ("parry", signed(figures.combat_bonus() + rules.shield_parry_bonus + gained(Kind::Parry))),
                ("block", signed(figures.modifier(Ability::Str) + drill)),
            ]
        }
        TalentId::HolyOrder | TalentId::Apprentice => Vec::new(),
    }
}
