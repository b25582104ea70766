//! The command line's own description, for shells and for `man`.

use clap::CommandFactory;
use clap_mangen::Man;

use super::Cli;
use crate::jobs::Outcome;
use crate::problem::{Problem, Result};

fn said(text: &[u8]) -> Outcome {
    Outcome { text: String::from_utf8_lossy(text).into(), ..Outcome::default() }
}

pub fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sheetwright", &mut text);
    said(&text)
}

/// One page, with a part for each command.
pub fn page() -> Result<Outcome> {
    let (mut text, mut program) = (Vec::new(), Cli::command().disable_help_subcommand(true));
    program.build();
    Man::new(program.clone()).render(&mut text).map_err(Problem::new)?;
    for command in program.get_subcommands() {
        text.extend(format!(".SH \"SHEETWRIGHT {}\"\n", command.get_name().to_uppercase()).bytes());
        let (part, mut own) = (Man::new(command.clone()), Vec::new());
        let rendered = part.render_synopsis_section(&mut own).and(part.render_options_section(&mut own));
        rendered.and(part.render_extra_section(&mut own)).map_err(Problem::new)?;
        text.extend(String::from_utf8_lossy(&own).replace(".SH", ".SS").bytes());
    }
    Ok(said(&text))
}
