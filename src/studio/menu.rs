//! What the page may offer: the games, their options, and the layouts.

use serde_json::{Value, json};

use crate::assets::Assets;
use crate::games::{GAMES, Kind};
use crate::press::{Layout, Paper, Theme};
use crate::problem::Result;

pub fn of(assets: &Assets, paper: Paper) -> Result<Value> {
    let games = GAMES.iter().filter(|listing| listing.has_rules()).map(|listing| {
        let game = (listing.load)(assets)?;
        let commands = Kind::ALL.iter().filter(|kind| !(listing.options)(**kind).is_empty()).map(|kind| {
            let options = (listing.options)(*kind).iter().map(
                |it| json!({ "name": it.name, "help": it.help, "value": it.value, "choices": game.choices(it.name) }),
            );
            (kind.command(), Value::from_iter(options))
        });
        Ok(json!({ "id": listing.id, "title": listing.title, "options": Value::from_iter(commands) }))
    });
    let games: Vec<Value> = games.collect::<Result<_>>()?;
    Ok(json!({ "games": games, "layouts": Layout::ALL, "themes": Theme::ALL, "papers": Paper::ALL, "paper": paper }))
}
