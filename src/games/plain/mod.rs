//! Rosters for any game: it prints what the file says, and invents nothing.

mod roles;
mod view;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::roles::Role;
use super::{Detail, Game, Kind, Line, Listing, Member, Record, View, json};
use crate::dice::Seed;
use crate::problem::{Result, typed};

pub const LISTING: Listing =
    Listing { id: "plain", title: "", options: |_| &[], recognises: None, load: |_| Ok(Box::new(Plain)) };

struct Plain;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Someone {
    #[serde(default)]
    name: String,
    #[serde(default)]
    fields: Vec<Field>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Field {
    name: String,
    text: String,
    role: Role,
}

impl Game for Plain {
    fn roster(&self, members: &[Member]) -> Vec<Result<Box<dyn Record + '_>>> {
        let roles = roles::assign_roles(members);
        let someone = |member: &Member| {
            let cells: BTreeMap<_, _> = roles::list_keyed_cells(member).collect();
            // An empty stat keeps its box, so that the boxes stay in place from card to card.
            let fields = roles.iter().filter_map(|(key, role)| {
                let text = cells.get(key).map(|cell| cell.text.clone()).or((*role == Role::Stat).then(String::new))?;
                Some(Field { name: key.0.to_owned(), text, role: *role })
            });
            Ok(Box::new(Someone { name: member.name.clone().unwrap_or_default(), fields: fields.collect() }) as _)
        };
        members.iter().map(someone).collect()
    }

    fn open(&self, _: Kind, saved: &Value, _: Seed) -> Result<Box<dyn Record + '_>> {
        Ok(Box::new(typed::<Someone>(saved)?))
    }
}

impl Record for Someone {
    fn name(&self) -> &str {
        &self.name
    }

    fn saved(&self) -> Value {
        json(self)
    }

    fn cells(&self) -> Vec<Line> {
        [Line::new("Name", &self.name)]
            .into_iter()
            .chain(self.fields.iter().map(|field| Line::new(&field.name, &field.text)))
            .collect()
    }

    fn view(&self, _: Detail) -> View {
        view::build_view(&self.name, &self.fields)
    }
}
