//! The sheet's words and figures, cut down to the neutral view.

use super::powers::{Power, Powers};
use super::{AttackLine, Sheet};
use crate::games::albion::creation::rolled_family;
use crate::games::albion::figures::Figures;
use crate::games::albion::gain::Kind;
use crate::games::{Detail, HOUSE, Line, ROLE, View};

pub fn view(figures: &Figures, detail: Detail) -> View {
    let sheet = Sheet::new(figures);
    let (mut facts, mut paragraphs) = match detail {
        Detail::Full => sheet.in_full(),
        Detail::Brief => sheet.in_brief(figures),
        Detail::Terse => sheet.in_passing(figures),
    };
    facts.extend(sheet.news.clone());
    facts.insert(0, Line::new("Player", sheet.player));
    let is_terse = detail == Detail::Terse;
    let extras = sheet.extras.iter().filter(|line| !is_terse || line.name != ROLE);
    paragraphs.extend(extras.cloned().chain([Line::new("Notes", sheet.notes)]));
    [&mut facts, &mut paragraphs].into_iter().for_each(|lines| lines.retain(|line| !line.text.is_empty()));

    let stats =
        sheet.stats.iter().zip(["HP", "AC", "Save", "Init", "Move"]).map(|(it, name)| Line::new(name, &it.text));
    let abilities = sheet.abilities.iter().map(|it| Line::new(it.id.to_uppercase(), &it.score).noted(&it.modifier));
    View {
        title: sheet.name.to_owned(),
        stats: vec![stats.collect(), abilities.collect()],
        boxes: sheet.hp,
        has_house_rules: facts.iter().chain(&paragraphs).any(|line| line.text.contains(HOUSE)),
        subtitle: if is_terse { role_of(figures) } else { sheet.subtitle },
        facts,
        paragraphs,
        ..View::default()
    }
}

/// `Captain, fighter 3`. Somebody of level 0 has no class yet.
pub fn role_of(figures: &Figures) -> String {
    let (character, level) = (figures.character, figures.level());
    let role = character.extras.iter().find(|line| line.name == ROLE).map(|line| line.text.clone());
    let calling = if level == 0 { "level 0".into() } else { format!("{}\u{a0}{level}", figures.class.name) };
    role.map_or(calling.clone(), |role| format!("{role}, {}", calling.to_lowercase()))
}

/// The first way of striking with each of the first two weapons.
pub fn weapons_in_brief(figures: &Figures) -> String {
    let attacks = super::attacks(figures);
    let armed = attacks.iter().take(attacks.len().saturating_sub(1).max(1));
    let is_whole = |attack: &&AttackLine| !attack.weapon.contains(',') || attack.weapon == attacks[0].weapon;
    list(armed.filter(is_whole).take(2).map(AttackLine::in_brief))
}

impl Sheet<'_> {
    fn in_full(&self) -> (Vec<Line>, Vec<Line>) {
        let mut facts: Vec<Line> = self.attacks.iter().map(AttackLine::in_full).collect();
        facts.push(bonuses("Saves", self.saves.iter().filter(|save| save.text != "+0")));
        facts.push(bonuses("Skills", self.skills.iter()));
        let powers = self.powers.iter().flat_map(|group| &group.powers).flat_map(Power::in_full);
        let paragraphs =
            self.talents.iter().cloned().chain(powers).chain(self.particulars()).chain(self.story.iter().cloned());
        (facts, paragraphs.map(|line| Line::new(line.name, line.text)).collect())
    }

    /// Leaves out what can be read off the scores, and the rolled family.
    fn in_brief(&self, figures: &Figures) -> (Vec<Line>, Vec<Line>) {
        let (rules, character) = (figures.rules, figures.character);
        // Fists come last, and are worth a mention only where there is nothing else.
        let armed = self
            .attacks
            .iter()
            .take(self.attacks.len().saturating_sub(usize::from(character.overrides.attacks.is_none())).max(1));
        let is_trained = |save: &&Line| {
            let row = rules.skills.saves.named(&save.name).filter(|_| character.overrides.saves.is_none());
            row.is_none_or(|row| figures.gains.total_for(Kind::Save, row.kind.id()) != 0)
        };
        let mut facts = vec![
            Line::new("Attacks", list(armed.map(AttackLine::in_brief))),
            bonuses("Saves", self.saves.iter().filter(is_trained)),
            bonuses("Skills", self.skills.iter()),
            Line::new("Talents", list(self.talents.iter().map(|talent| with_aside(&talent.name, &talent.note)))),
        ];
        facts.extend(self.powers.iter().map(Powers::in_brief));

        let past = rules
            .birth
            .events
            .named(&character.event)
            .map_or(character.event.clone(), |event| format!("{}.", event.name));
        let family = if rolled_family(rules, character) == character.family { "" } else { &character.family };
        let sketch = [&character.looks, &character.manner, &character.motive, &past, family];
        let sketch = sketch.into_iter().filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" ");
        (facts, self.particulars().into_iter().chain([Line::new("", sketch)]).collect())
    }

    /// What a GM needs to run a fight or a conversation.
    fn in_passing(&self, figures: &Figures) -> (Vec<Line>, Vec<Line>) {
        let (mut facts, character) = (self.in_brief(figures).0, figures.character);
        facts.retain(|line| {
            !["Saves", "Skills"].contains(&&*line.name) && (line.name != "Talents" || figures.level() > 0)
        });
        let [gear, _] = self.particulars();
        facts.extend([
            bonuses("Skills", self.skills.iter().filter(|it| it.text.starts_with('+') && it.text != "+0")),
            gear,
        ]);
        (facts, vec![Line::new("", format!("{} {}", character.looks, character.manner).trim())])
    }

    /// Weapons are left out of the gear, since each has its attack.
    fn particulars(&self) -> [Line; 2] {
        let gear = self.gear.iter().filter(|item| !self.attacks.iter().any(|attack| attack.weapon == item.name));
        [
            Line::new("Gear", list(gear.map(|item| item.name.replace(", ", " ")).chain([self.coins.clone()]))),
            Line::new(
                &self.alignment,
                format!(
                    "Speaks {}, and {}.",
                    if self.languages.is_empty() { "nothing" } else { &self.languages },
                    self.literacy
                ),
            ),
        ]
    }
}

impl AttackLine {
    fn in_full(&self) -> Line {
        let initiative = if ["+0", "–"].contains(&&*self.initiative) {
            String::new()
        } else {
            format!("init {}", self.initiative)
        };
        Line::new(
            &self.weapon,
            with_aside(&list([format!("{} to hit", self.to_hit), self.damage.clone(), initiative]), &self.notes),
        )
    }

    fn in_brief(&self) -> String {
        let attacks = self.notes.split("; ").find_map(|note| note.strip_suffix(" if you stand still"));
        with_aside(
            format!("{} {}\u{a0}{}", self.weapon.replace(',', ""), self.to_hit, self.damage).trim_end(),
            attacks.unwrap_or(""),
        )
    }
}

impl Powers {
    fn in_brief(&self) -> Line {
        Line::new(self.title, list(self.powers.iter().map(Power::title)))
    }
}

impl Power {
    fn title(&self) -> String {
        format!("{} {} (DC\u{a0}{})", self.name, self.bonus, self.dc)
    }

    fn in_full(&self) -> impl Iterator<Item = Line> {
        let parts: Vec<String> = self.parts.iter().map(|part| format!("{} {}", part.name, part.text)).collect();
        let parts = if parts.is_empty() { String::new() } else { parts.join("; ") + "." };
        let words: Vec<&str> =
            [&*self.effect, &parts, &self.lacks].into_iter().filter(|words| !words.is_empty()).collect();
        self.preface.clone().into_iter().chain([Line::new(self.title(), words.join(" "))])
    }
}

fn bonuses<'a>(title: &str, lines: impl Iterator<Item = &'a Line>) -> Line {
    Line::new(title, list(lines.map(|line| format!("{}\u{a0}{}", line.name, line.text))))
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().filter(|item| !item.is_empty()).collect::<Vec<_>>().join(", ")
}

fn with_aside(words: &str, aside: &str) -> String {
    if aside.is_empty() { words.to_owned() } else { format!("{words} ({aside})") }
}
