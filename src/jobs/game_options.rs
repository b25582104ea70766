//! Offers the options that the games declare as flags.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::games::{GAMES, Kind, Options};

/// The options for the kind at this place in `Kind::ALL`.
#[derive(Debug, Clone, Default)]
pub struct Flags<const KIND: usize>(pub Options);

impl<const KIND: usize> clap::Args for Flags<KIND> {
    fn augment_args(mut command: Command) -> Command {
        for game in GAMES {
            for option in (game.options)(Kind::ALL[KIND]) {
                let heading = game.title;
                if command.get_arguments().any(|arg| arg.get_id() == option.name) {
                    command = command.mut_arg(option.name, |arg| {
                        let help =
                            format!("{}. In {heading}: {}", arg.get_help().cloned().unwrap_or_default(), option.help);
                        arg.help(help)
                    });
                    continue;
                }
                let arg = Arg::new(option.name).long(option.name).help(option.help).help_heading(heading);
                command = command.arg(match option.value {
                    Some(value) => arg.value_name(value).allow_negative_numbers(true),
                    None => arg.action(ArgAction::Set).num_args(0).default_missing_value("true"),
                });
            }
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const KIND: usize> clap::FromArgMatches for Flags<KIND> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let names = GAMES.iter().flat_map(|game| (game.options)(Kind::ALL[KIND])).map(|option| option.name);
        let given = names.filter_map(|name| Some((name.to_owned(), matches.get_one::<String>(name)?.clone())));
        Ok(Self(Options(given.collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.0.extend(given.0.0))
    }
}
