//! The choices of how records are printed.

use std::path::PathBuf;

use crate::jobs::style::Style;
use crate::press::{Backs, Flip, Layout, Offset, Trimming};
use crate::problem::{Error, Problem, Result};

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Printing")]
pub struct Printing {
    /// `sheet`, `half`, `card` (four a page), `index`, `poker`, `tarot`, `tent` or `list`
    /// [default: `sheet`, or a GM's summary for a party or encounters]
    #[arg(long)]
    pub layout: Option<Layout>,
    #[command(flatten)]
    pub style: Style,
    /// Print the GM's secrets in place, and not in a file of their own
    #[arg(long)]
    pub gm: bool,
    /// For two-sided printing: a rules primer on each sheet's back, and every character on a sheet of its own
    #[arg(long)]
    pub duplex: bool,
    /// Your own Tera template, in place of ours
    #[arg(long, value_name = "FILE")]
    pub template: Option<PathBuf>,
    /// Leave 3 mm around each card, to be trimmed off
    #[arg(long, help_heading = CUT)]
    pub bleed: bool,
    /// One card to a page of its own size, for a print shop
    #[arg(long, help_heading = CUT)]
    pub one_up: bool,
    /// Add backs: `duplex` on the other side, or `fold` beside each front
    #[arg(long, value_name = "KIND", help_heading = CUT)]
    pub backs: Option<Backs>,
    /// The edge that your printer flips on for duplex backs: `long` or `short`
    #[arg(long, value_name = "EDGE", default_value = "long", help_heading = CUT)]
    pub flip: Flip,
    /// Move duplex backs right and down, in millimetres, to correct a printer's drift
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, requires = "backs", help_heading = CUT)]
    pub offset: Option<Offset>,
}

const CUT: &str = "Cards and tents";

impl Printing {
    pub fn layout(&self) -> Layout {
        self.layout.unwrap_or(Layout::Sheet)
    }

    pub(super) fn trimming(&self) -> Trimming {
        let Self { bleed, one_up, backs, flip, .. } = *self;
        Trimming { bleed, one_up, backs, flip, offset: self.offset.unwrap_or_default() }
    }

    /// For something that is not cut out: fails if any flag asks for cutting.
    pub(super) fn refuse_cutting(&self, what: &str) -> Result<()> {
        let flags = [("--bleed", self.bleed), ("--one-up", self.one_up), ("--backs", self.backs.is_some())];
        let Some((flag, _)) = flags.into_iter().find(|(_, given)| *given) else { return Ok(()) };
        let problem = Problem::new(format!("{flag} is for layouts that are cut out, and {what} is not"));
        Err(Error::usage(problem.hint("add --layout half, card, index, poker, tarot or tent")))
    }

    /// One plain list, on the same paper and in the same theme.
    pub(super) fn as_list(&self) -> Self {
        Self { layout: Some(Layout::List), ..Self::plain(&self.style, false) }
    }

    /// One copy, with nothing else asked for.
    pub fn plain(style: &Style, duplex: bool) -> Self {
        let (layout, gm, template, bleed, one_up, backs, offset) = Default::default();
        let mut style = style.clone();
        style.copies = 1;
        Self { layout, style, gm, duplex, template, bleed, one_up, backs, flip: Flip::Long, offset }
    }
}
