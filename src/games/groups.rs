//! What records are grouped under. A record belongs to the party or day whose name is its `group`.

use serde::{Deserialize, Serialize};

use super::{Line, View};
use crate::dice::Seed;
use crate::tables::Tables;
use crate::wording::{capitalised, counted, filled, given_name, replace_names};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Party {
    pub name: String,
    pub kind: String,
    pub description: String,
    pub leader: String,
    pub morale: Option<i32>,
    pub goal: String,
    pub carries: String,
    /// For all of them, by the day.
    pub wage: String,
    pub quarrel: String,
    pub secret: String,
}

impl Party {
    pub fn view(&self) -> View {
        let facts = [
            Line::new("Leader", &self.leader),
            Line::new("Morale", self.morale.map(|morale| morale.to_string()).unwrap_or_default()),
            Line::new("Goal", &self.goal),
            Line::new("Carrying", &self.carries),
            Line::new("Wage", &self.wage),
        ];
        let subtitle: Vec<&str> = [&*self.kind, &self.description].into_iter().filter(|it| !it.is_empty()).collect();
        View { title: self.name.clone(), subtitle: subtitle.join(". "), facts: Line::filled(facts), ..View::default() }
    }

    pub fn secrets(&self) -> Vec<Line> {
        Line::filled([Line::new("Secret", &self.secret), Line::new("Quarrel", &self.quarrel)])
    }

    /// Gives members other names in its story. Each of `renames` is an old and a new full name.
    pub fn rename_members(&mut self, renames: &[(&str, &str)]) {
        self.leader = replace_names(&self.leader, renames);
        let given_names: Vec<(&str, &str)> =
            renames.iter().map(|(old, new)| (given_name(old), given_name(new))).collect();
        let Self { name, goal, carries, quarrel, secret, .. } = self;
        for text in [name, goal, carries, quarrel, secret] {
            *text = replace_names(text, &given_names);
        }
    }
}

/// The lines of data that a party's story is drawn from.
#[derive(Deserialize)]
pub struct Tale {
    names: Vec<String>,
    goals: Vec<String>,
    secrets: Vec<String>,
    quarrels: Vec<String>,
    carries: Vec<String>,
}

impl Tale {
    /// The leader comes first among the members. A line that names more of them than there are is passed over.
    pub fn tell(&self, kind: &str, members: &[&str], tables: &Tables, seed: &Seed) -> Party {
        const CAST: [&str; 3] = ["leader", "other", "third"];
        let cast: Vec<(&str, String)> = CAST.into_iter().zip(members.iter().map(|it| given_name(it).into())).collect();
        let line = |step: &str, lines: &[String]| {
            let can_be_cast = |line: &&String| CAST[cast.len()..].iter().all(|it| !line.contains(&format!("{{{it}}}")));
            let (lines, stream) = (lines.iter().filter(can_be_cast).collect::<Vec<_>>(), &mut seed.stream(step));
            capitalised(
                &stream.pick(&lines).map(|line| filled(&tables.resolve(line, stream), &cast)).unwrap_or_default(),
            )
        };
        Party {
            name: Some(line("name", &self.names)).filter(|name| !name.is_empty()).unwrap_or(kind.into()),
            kind: kind.into(),
            leader: members.first().copied().unwrap_or("").into(),
            goal: line("goal", &self.goals),
            carries: line("carries", &self.carries),
            quarrel: line("quarrel", &self.quarrels),
            secret: line("secret", &self.secrets),
            ..Party::default()
        }
    }
}

/// One day of a journey.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Day {
    pub name: String,
    pub terrain: String,
    pub miles: u16,
    /// Such as `on foot`.
    pub travel: String,
    pub weather: String,
    /// The check against getting lost, on a day that calls for one.
    pub bearings: String,
}

impl Day {
    pub fn view(&self, miles_before: usize) -> View {
        let (miles, so_far) = (counted(self.miles.into(), "mile"), miles_before + usize::from(self.miles));
        View {
            title: self.name.clone(),
            subtitle: format!("{} · {miles} {} · {so_far} so far", self.terrain, self.travel),
            facts: Line::filled([Line::new("Weather", &self.weather), Line::new("Getting lost", &self.bearings)]),
            ..View::default()
        }
    }
}
