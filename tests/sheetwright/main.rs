//! One test program, so that Typst is linked once. Each module covers a feature, mostly through the real binary.

mod albion;
mod booklets;
mod desk;
mod dice;
mod events;
mod files;
mod forms;
mod houses;
mod layouts;
mod manual;
mod myth;
mod notations;
mod own_tables;
mod pdf;
mod rosters;
mod saved;
mod screens;
mod sheets;
mod spreadsheets;
mod studio;
mod tables;
