//! A character as a row of a spreadsheet.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::character::{Attribute, Bundle, Character, Figure, Skill, Sl};
use crate::games::cells::{NONE, SEED_PREFIX, is_none, joined, split};
use crate::games::{Line, Member};
use crate::problem::{Problem, Result, gather};
use crate::terms::{term, whole_number, yes_or_no};
use crate::wording::{alike, capitalised, misspelt};

term!(Particular, "column":
    Player = "Player" | "player name" | "played by",
    Calling = "Calling" | "class" | "occupation",
    Trade = "Trade",
    Weight = "Body weight" | "weight" | "weight lb" | "weight lbs" | "body weight lb" | "body weight lbs" | "wt",
    Allowance = "Action Allowance" | "allowance" | "aa" | "cnd action allowance",
    Literatus = "Literatus" | "reads" | "literate" | "literacy",
    Speed = "Swim speed" | "swimming speed",
    Av = "AV",
    StandIns = "Stand-ins",
    Notes = "Notes" | "note",
    Seed = "Seed",
);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Score(Attribute),
    Modifier(Attribute),
    Skill(Skill),
    Bundle(Bundle),
    Other(Particular),
}

impl Column {
    /// `STR mod` is a modifier, and `Swimmer SL` is `Swimmer`.
    fn named(heading: &str) -> Option<Self> {
        let lower = heading.to_lowercase();
        let without =
            |endings: &[&str]| endings.iter().find_map(|it| lower.trim_end_matches(['.', ')']).strip_suffix(it));
        let skill = |name: &str| Skill::from_word(name).map(Self::Skill).or(Bundle::from_word(name).map(Self::Bundle));
        (Attribute::from_word(heading).map(Self::Score))
            .or(Particular::from_word(heading).map(Self::Other))
            .or(skill(heading))
            .or_else(|| Attribute::from_word(without(&["modifier", "att. mod", "mod"])?).map(Self::Modifier))
            .or_else(|| skill(without(&["sl", "level"])?))
    }
}

/// Whether the headings are this game's own attributes.
pub fn recognises(members: &[Member]) -> bool {
    let has = |id: &&&str| members.iter().flat_map(|member| &member.cells).any(|cell| alike(&cell.name, id));
    ["agl", "cnd", "awa", "crd", "chm", "hrt"].iter().filter(has).count() >= 3
}

pub fn read(member: &Member) -> Result<Character> {
    let mut character = Character { name: member.name.clone().unwrap_or_default(), ..Character::default() };
    let (mut lists, mut seen) = (BTreeMap::<Bundle, (&str, Vec<&str>)>::new(), BTreeMap::<Column, &Line>::new());
    let mut results: Vec<Result<(), Problem>> = Vec::new();
    for cell in &member.cells {
        let column = Column::named(&cell.name);
        let read = match (column, column.and_then(|column| seen.insert(column, cell))) {
            (None, _) => keep_as_note(&mut character, cell),
            (Some(Column::Bundle(bundle)), _) => {
                lists.entry(bundle).or_insert((&cell.name, Vec::new())).1.extend(split(&cell.text));
                Ok(())
            }
            (_, Some(earlier)) if !alike(&earlier.text, &cell.text) => {
                Err(Problem::new(format!("`{}` disagrees with `{}` under `{}`", cell.text, earlier.text, earlier.name)))
            }
            (Some(column), _) => read_cell(&mut character, column, &cell.text),
        };
        results.push(read.map_err(|problem| problem.at(format!("column `{}`", cell.name))));
    }
    for (bundle, (heading, items)) in lists {
        let subjects = subjects(bundle, &items).map_err(|problem| problem.at(format!("column `{heading}`")));
        results.push(subjects.map(|it| character.subjects.extend((!it.is_empty()).then_some((bundle, it)))));
    }
    gather(results)?;
    // A tick or a level means every language that is spoken.
    if let [only] = &character.literatus[..]
        && let Ok(reads) = yes_or_no(only).or(only.parse::<Sl>().map(|level| level.0 > 0))
    {
        let spoken = character.subjects.get(&Bundle::Linguist).map(|spoken| spoken.keys().cloned().collect());
        character.literatus =
            if reads { spoken.unwrap_or(vec![Bundle::Linguist.usual_subject().into()]) } else { Vec::new() };
    }
    Ok(character)
}

fn read_cell(character: &mut Character, column: Column, text: &str) -> Result<(), Problem> {
    let positive = |text: &str, what| whole_number(text, what, 0..=9999).map(|number| Some(Figure(number)));
    match column {
        Column::Score(attribute) => drop(character.attributes.insert(attribute, text.parse()?)),
        Column::Modifier(attribute) => drop(character.modifiers.insert(attribute, text.parse()?)),
        Column::Skill(_) if is_none(text) => {}
        Column::Skill(skill) => character.skills.extend(Some((skill, text.parse::<Sl>()?)).filter(|it| it.1.0 > 0)),
        Column::Bundle(_) => {}
        Column::Other(Particular::Player) => character.player = text.into(),
        Column::Other(Particular::Calling) => character.calling = text.into(),
        Column::Other(Particular::Trade) => {
            let (name, level) = name_and_level(text)?;
            character.skills.extend(level.map(|level| (Skill::Trade, level)));
            character.calling = Some(name).filter(|it| !it.is_empty()).unwrap_or(&character.calling).to_owned();
        }
        Column::Other(Particular::Weight) => {
            let pounds = text.to_lowercase();
            character.weight_lb =
                positive(pounds.trim_end_matches(['.', 's']).trim_end_matches("lb"), "a weight in pounds")?
        }
        Column::Other(Particular::Allowance) => character.action_allowance = positive(text, "an allowance")?,
        Column::Other(Particular::Literatus) => {
            character.literatus = split(text).into_iter().map(String::from).collect()
        }
        Column::Other(Particular::Speed) => character.overrides.swim_speed = positive(text, "a speed")?,
        Column::Other(Particular::Av) => {
            let each =
                |item: &str| item.rsplit_once(' ').and_then(|(name, av)| Some((name.to_owned(), av.parse().ok()?)));
            let given = split(text).into_iter().map(each).collect::<Option<_>>();
            character.overrides.av =
                given.ok_or_else(|| Problem::new("expected a list, such as `Swimmer 9; Dancer 4`"))?;
        }
        Column::Other(Particular::StandIns) => {
            character.stand_ins = split(text).into_iter().map(str::to_lowercase).collect()
        }
        Column::Other(Particular::Notes) => character.notes = text.into(),
        Column::Other(Particular::Seed) => character.seed = Some(text.trim_start_matches(SEED_PREFIX).into()),
    }
    Ok(())
}

/// A heading one slip from a skill's would lose that skill, so it is an error.
fn keep_as_note(character: &mut Character, cell: &Line) -> Result<(), Problem> {
    let mut skills =
        Skill::ALL.iter().map(|it| it.id()).chain(Bundle::ALL.iter().map(|it| it.id())).chain(["literatus"]);
    if let Some(meant) = skills.find(|id| misspelt(&cell.name, id)).filter(|_| cell.text.contains(char::is_numeric)) {
        return Err(Problem::new("this heading is not known").hint(format!("did you mean `{}`?", capitalised(meant))));
    }
    character.extras.push(cell.labelled());
    Ok(())
}

/// `French 6`, `French: 6`, `French (6)`, `French SL6`, `French` or `6`.
fn name_and_level(item: &str) -> Result<(&str, Option<Sl>), Problem> {
    if let Ok(level) = item.parse() {
        return Ok(("", Some(level)));
    }
    let unbracketed = item.strip_suffix(')').unwrap_or(item);
    let name = unbracketed.trim_end_matches(|c: char| c.is_ascii_digit());
    if name.len() == unbracketed.len() {
        return Ok((item, None));
    }
    if !name.contains(char::is_alphabetic) {
        return item.parse().map(|level| ("", Some(level)));
    }
    let level = unbracketed[name.len()..].parse()?;
    let name = name.trim_end();
    Ok((name.strip_suffix("SL").unwrap_or(name).trim_end_matches([' ', ':', '=', '(', '-']), Some(level)))
}

/// A bare level serves every subject that has none of its own.
fn subjects(bundle: Bundle, items: &[&str]) -> Result<IndexMap<String, Sl>, Problem> {
    let items = items.iter().map(|item| name_and_level(item)).collect::<Result<Vec<_>, _>>()?;
    let bare = items.iter().find(|(name, _)| name.is_empty()).and_then(|(_, level)| *level);
    let stands_alone = bundle == Bundle::Lore || items.iter().all(|(_, level)| level.is_some());
    let subjects = items.iter().filter(|(name, _)| stands_alone || !name.is_empty()).map(|(name, level)| {
        let lacking = || Problem::new(format!("`{name}` has no skill level")).hint(format!("write it as `{name} 4`"));
        let name = if name.is_empty() { bundle.usual_subject() } else { name };
        Ok((capitalised(name), level.or(bare).ok_or_else(lacking)?))
    });
    subjects.filter(|subject| !matches!(subject, Ok((_, Sl(0))))).collect()
}

pub fn write(character: &Character) -> Vec<Line> {
    let shown = |figure: Option<&Figure>| figure.map(|figure| figure.0.to_string()).unwrap_or_default();
    let cell = |column: Particular, text: String| Line::new(column.id(), text);
    let mut cells = vec![
        Line::new("Name", &character.name),
        cell(Particular::Player, character.player.clone()),
        cell(Particular::Calling, character.calling.clone()),
    ];
    cells.extend(character.attributes.iter().map(|(it, score)| Line::new(it.id().to_uppercase(), score.0.to_string())));
    let modifier =
        |it: &Attribute| Line::new(format!("{} mod", it.id().to_uppercase()), shown(character.modifiers.get(it)));
    cells.extend(Attribute::ALL.iter().map(modifier));
    cells.push(cell(Particular::Weight, shown(character.weight_lb.as_ref())));
    cells.push(cell(Particular::Allowance, shown(character.action_allowance.as_ref())));
    let level = |skill: &Skill| character.skills.get(skill).map(Sl::to_string).unwrap_or_default();
    cells.extend(Skill::ALL.iter().map(|skill| Line::new(capitalised(skill.id()), level(skill))));
    let list = |items: Vec<String>| Some(joined(items)).filter(|list| list != NONE).unwrap_or_default();
    for bundle in Bundle::ALL {
        let subjects = character.subjects.get(bundle).into_iter().flatten();
        cells.push(Line::new(
            capitalised(bundle.id()),
            list(subjects.map(|(name, sl)| format!("{name} {sl}")).collect()),
        ));
    }
    cells.extend([
        cell(Particular::Literatus, list(character.literatus.clone())),
        cell(Particular::Speed, shown(character.overrides.swim_speed.as_ref())),
        cell(
            Particular::Av,
            list(character.overrides.av.iter().map(|(name, av)| format!("{name} {}", av.0)).collect()),
        ),
        cell(Particular::Notes, character.notes.clone()),
        cell(Particular::StandIns, list(character.stand_ins.iter().cloned().collect())),
        cell(Particular::Seed, character.seed.iter().map(|seed| format!("{SEED_PREFIX}{seed}")).collect()),
    ]);
    cells.extend(character.extras.iter().cloned());
    cells
}
