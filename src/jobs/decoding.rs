//! The options that say how to read a user's file, where detection is not enough.

use crate::input::TextEncoding;
use crate::spreadsheet::HeaderRow;

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Decoding {
    /// The number of a spreadsheet's header row, or `none` [default: detected]
    #[arg(long, value_name = "N|none")]
    pub header_row: Option<HeaderRow>,
    /// The encoding of a text file, such as windows-1250 [default: detected]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<TextEncoding>,
}
