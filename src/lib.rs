//! Sheetwright turns dice, tables and spreadsheets into paper for the gaming table.
//!
//! Data flows one way. A front end ([`cli`] or [`studio`]) builds a request, one of the [`jobs`] carries it out, a game in
//! [`games`] yields records with the help of [`dice`], [`tables`] and perhaps a [`spreadsheet`], and the [`press`] turns them into pages.

pub mod assets;
pub mod cli;
pub mod dice;
pub mod forms;
pub mod games;
pub mod input;
pub mod jobs;
pub mod press;
pub mod problem;
pub mod spreadsheet;
pub mod studio;
pub mod tables;
mod terms;
pub mod text;
mod wording;
