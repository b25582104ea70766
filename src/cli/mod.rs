//! The command line: builds a request, runs its job, and reports. It holds no rules and no layout.

mod deliver;
mod manual;
mod overwrite;
mod signals;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

use self::overwrite::OverwritePolicy;
use crate::assets::Assets;
use crate::jobs::{self, Shop, rolling};
use crate::press::Paper;
use crate::problem::{Problem, Result};

/// A job shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);
const MOST_PROBLEMS_SHOWN: usize = 200;

/// Rolls characters, parties and encounters, reads rosters, and prints them ready to play.
#[derive(Parser)]
#[command(name = "sheetwright", version, max_term_width = 110)]
#[command(after_help = "Examples:\n  sheetwright characters --level 3\n  sheetwright studio")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// A folder of your own tables, templates, fonts and logo, which replace or add to the built-in ones
    #[arg(long, value_name = "DIR", global = true)]
    house: Option<std::path::PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Roll characters and print their sheets
    #[command(after_help = "Example:\n  sheetwright characters -n 6 --level 3 --seed 1453 -o pregens.pdf")]
    #[command(mut_arg("count", |arg| arg.help("How many [default: 6, or 1 blank]")))]
    Characters(jobs::characters::Request),
    /// Roll a party of NPCs who belong together
    #[command(
        after_help = "Examples:\n  sheetwright party --kind outlaws\n  sheetwright party --kind retinue -n 8 --level 5 --layout card"
    )]
    #[command(mut_arg("count", |arg| arg.help("How many members [default: rolled]")))]
    Party(rolling::Request<{ rolling::PARTY }>),
    /// Roll random encounters, or a whole journey
    #[command(
        after_help = "Examples:\n  sheetwright encounters --terrain forest --night --level 3\n  sheetwright encounters --journey 7 --terrain road,hills --horse"
    )]
    #[command(mut_arg("count", |arg| arg.help("How many [default: 6]")))]
    Encounters(rolling::Request<{ rolling::ENCOUNTERS }>),
    /// Roll demons, each with its sigil
    #[command(after_help = "Examples:\n  sheetwright demons --rank duke\n  sheetwright demons -n 8 --layout card")]
    #[command(mut_arg("count", |arg| arg.help("How many [default: 1]")))]
    Demons(rolling::Request<{ rolling::DEMONS }>),
    /// Print a spreadsheet of characters, for any game
    #[command(
        after_help = "Examples:\n  sheetwright roster npcs.csv --layout poker\n  sheetwright roster players.xlsx --game albion"
    )]
    Roster(jobs::roster::Request),
    /// Print a saved file again, with any edits made to it
    #[command(after_help = "Example:\n  sheetwright print party.json --only 3,5 -o spares.pdf")]
    Print(jobs::print::Request),
    /// Print a GM's screen, from a game's tables or your own
    #[command(
        after_help = "Examples:\n  sheetwright screen --players\n  sheetwright screen my-tables.xlsx --panels 3 --portrait"
    )]
    Screen(jobs::screen::Request),
    /// Print a booklet of tables, a game's or your own
    #[command(
        after_help = "Examples:\n  sheetwright booklet --fold\n  sheetwright booklet --chapters prices --title \"The Market\""
    )]
    Booklet(jobs::booklet::Request),
    /// Fill any publisher's fillable PDF from a roster
    #[command(
        after_help = "Examples:\n  sheetwright fill sheet.pdf -o npcs.csv\n  sheetwright fill sheet.pdf npcs.csv -o npcs.pdf"
    )]
    Fill(jobs::fill::Request),
    /// Print a whole convention from one file
    #[command(after_help = "Example:\n  sheetwright event wyrmcon.toml -o pack --duplex")]
    Event(jobs::event::Request),
    /// Start a folder of your own files
    #[command(after_help = "Examples:\n  sheetwright init my-game\n  sheetwright init my-game --copy manners,look.typ")]
    Init(jobs::init::Request),
    /// Roll dice or a table
    #[command(after_help = "Examples:\n  sheetwright roll 4d6kh3 -n 6\n  sheetwright roll trades")]
    Roll(jobs::roll::Request),
    /// List the tables, or save them as JSON
    #[command(after_help = "Example:\n  sheetwright tables -o tables.json")]
    Tables(jobs::tables::Request),
    /// Do all this in a browser
    #[command(after_help = "Example:\n  sheetwright studio --port 8000 --no-open")]
    Studio(crate::studio::Request),
    /// Write completions for a shell
    #[command(after_help = "Example:\n  sheetwright completions fish > ~/.config/fish/completions/sheetwright.fish")]
    Completions { shell: clap_complete::Shell },
    /// Write the manual page
    #[command(after_help = "Example:\n  sheetwright man > sheetwright.1")]
    Man,
}

impl Command {
    fn is_forced(&self) -> bool {
        match self {
            Self::Characters(request) => request.rolling.output.force,
            Self::Party(request) => request.output.force,
            Self::Encounters(request) => request.output.force,
            Self::Demons(request) => request.output.force,
            Self::Roster(request) => request.output.force,
            Self::Print(request) => request.output.force,
            Self::Screen(request) => request.output.force,
            Self::Booklet(request) => request.output.force,
            Self::Fill(request) => request.output.force,
            Self::Event(request) => request.force,
            Self::Tables(request) => request.output.force,
            Self::Init(_) | Self::Roll(_) | Self::Studio(_) | Self::Completions { .. } | Self::Man => false,
        }
    }
}

pub fn run() -> ExitCode {
    match carry_out(&Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", &error.problems);
            ExitCode::from(if error.is_usage { 2 } else { 1 })
        }
    }
}

fn carry_out(Cli { command, house }: &Cli) -> Result<()> {
    let assets = house.iter().try_fold(Assets::built_in(), |assets, house| assets.with_house(house))?;
    let bar = progress_bar();
    let progress = |done: usize, total: usize| {
        if bar.elapsed() > PATIENCE {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    };
    let policy = OverwritePolicy {
        force: command.is_forced(),
        house_files: assets.own().map(|(_, path)| path.into()).collect(),
    };
    let check_output = |path: &_, role, inputs: &_| policy.check_path(path, role, inputs);
    let render_warnings = crate::problem::WarningSet::default();
    let shop = Shop {
        assets: &assets,
        paper: local_paper(),
        progress: &progress,
        preview: None,
        check_output: &check_output,
        report_warning: &|warning| render_warnings.insert(warning),
    };
    let outcome = match command {
        Command::Characters(request) => jobs::characters::run(request, &shop),
        Command::Party(request) => rolling::run(request, &shop),
        Command::Encounters(request) => rolling::run(request, &shop),
        Command::Demons(request) => rolling::run(request, &shop),
        Command::Roster(request) => jobs::roster::run(request, &shop),
        Command::Print(request) => jobs::print::run(request, &shop),
        Command::Screen(request) => jobs::screen::run(request, &shop),
        Command::Booklet(request) => jobs::booklet::run(request, &shop),
        Command::Fill(request) => jobs::fill::run(request, &shop),
        Command::Event(request) => jobs::event::run(request, &shop),
        Command::Init(request) => jobs::init::run(request, &shop),
        Command::Studio(request) => {
            let announce =
                |address: &str| drop(writeln!(std::io::stdout(), "The studio is at {address} until you press Ctrl-C."));
            return crate::studio::serve(request, assets.clone(), shop.paper, announce);
        }
        Command::Completions { shell } => Ok(manual::completions(*shell)),
        Command::Man => manual::page(),
        Command::Roll(request) => jobs::roll::run(request, &shop),
        Command::Tables(request) => jobs::tables::run(request, &shop),
    };
    bar.finish_and_clear();
    let outcome = outcome?;
    report("warning", &[outcome.warnings.clone(), render_warnings.list_warnings()].concat());
    if let Some(closing_line) = deliver::deliver(&outcome, &policy)? {
        say(&closing_line);
    }
    Ok(())
}

/// Drawn on standard error, and only if that is a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("Typesetting {bar:36} {pos}/{len}, {eta} left");
    ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn local_paper() -> Paper {
    let mut variables = ["LC_ALL", "LC_PAPER", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    // On other systems sys-locale reads `LANGUAGE`, which sets the language of messages and not the region.
    let get_system_locale = || sys_locale::get_locale().filter(|_| cfg!(any(windows, target_os = "macos")));
    Paper::of_locale(&variables.find(|value| !value.is_empty()).or_else(get_system_locale).unwrap_or_default())
}

/// A row that is printed several times over is reported once.
fn report(label: &str, problems: &[Problem]) {
    let problems: indexmap::IndexSet<String> = problems.iter().map(Problem::to_string).collect();
    problems.iter().take(MOST_PROBLEMS_SHOWN).for_each(|problem| say(&format!("{label}: {problem}")));
    if problems.len() > MOST_PROBLEMS_SHOWN {
        say(&format!("{label}: and {} more", problems.len() - MOST_PROBLEMS_SHOWN));
    }
}

/// A closed standard error is no reason to fail.
fn say(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
