//! Marks a PDF or picture as this program's output, and recognizes the mark in an existing file.

use flate2::Crc;

const PROGRAM_NAME: &str = "Sheetwright";
/// A picture's mark is within this many bytes of its end.
const MAX_TRAILER_LENGTH: usize = 200;
const PNG_END_CHUNK_LENGTH: usize = 12;
const PNG_KEYWORD: &[u8] = b"tEXtSoftware\0";
const SVG_COMMENT_START: &str = "<!-- Creator: ";

/// How an output file got its name. A derived name may collide with an unrelated file, so only a file of the same role
/// is replaced or removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileRole {
    /// `NAME.pdf`, as `--output` names it.
    Requested,
    /// `NAME-2.png`
    Page(usize),
    /// `NAME-gm.pdf`
    GmFile,
    /// `NAME-gm-2.png`
    GmPage(usize),
    /// One of the PDFs in an event's directory.
    EventPart,
}

impl FileRole {
    /// The role of one numbered page of a file with this role.
    pub fn to_page_role(self, number: usize) -> Self {
        if self == Self::GmFile { Self::GmPage(number) } else { Self::Page(number) }
    }

    /// The value of a PDF's `/Creator`.
    pub fn format_creator(self) -> String {
        let label = match self {
            Self::Requested => String::new(),
            Self::Page(number) => format!(" (page {number})"),
            Self::GmFile => " (GM file)".into(),
            Self::GmPage(number) => format!(" (GM page {number})"),
            Self::EventPart => " (event)".into(),
        };
        format!("{PROGRAM_NAME} {}{label}", env!("CARGO_PKG_VERSION"))
    }

    fn parse_creator(creator: &str) -> Option<Self> {
        let label = creator.split_once(" (").map_or("", |(_, label)| label.trim_end_matches(')'));
        let role = match label.rsplit_once(' ').unwrap_or((label, "")) {
            ("page", number) => Self::Page(number.parse().ok()?),
            ("GM page", number) => Self::GmPage(number.parse().ok()?),
            ("GM", "file") => Self::GmFile,
            ("event", _) => Self::EventPart,
            _ => Self::Requested,
        };
        creator.starts_with(&format!("{PROGRAM_NAME} ")).then_some(role)
    }

    /// Returns `None` for a file that another program wrote, or changed afterwards.
    pub fn identify(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"%PDF-") { identify_pdf(bytes) } else { identify_picture(bytes) }
    }

    /// Adds a `tEXt` chunk before the last chunk of `png`.
    pub fn mark_png(self, mut png: Vec<u8>) -> Vec<u8> {
        let end_chunk = png.split_off(png.len().saturating_sub(PNG_END_CHUNK_LENGTH));
        let chunk = [PNG_KEYWORD, self.format_picture_mark(&png).as_bytes()].concat();
        let data_length = chunk.len() as u32 - 4;
        [&png, &data_length.to_be_bytes()[..], &chunk, &compute_crc(&chunk).to_be_bytes(), &end_chunk].concat()
    }

    pub fn mark_svg(self, mut svg: Vec<u8>) -> Vec<u8> {
        svg.extend(format!("{SVG_COMMENT_START}{} -->\n", self.format_picture_mark(&svg)).into_bytes());
        svg
    }

    /// Editors keep comments and text chunks, so the mark includes a checksum of the `content` before it.
    fn format_picture_mark(self, content: &[u8]) -> String {
        format!("{}; {:08x}", self.format_creator(), compute_crc(content))
    }
}

/// A program that edits a PDF keeps its creator, but appends an update or names itself and the date.
fn identify_pdf(bytes: &[u8]) -> Option<FileRole> {
    let metadata = lopdf::Document::load_metadata_mem(bytes).ok()?;
    let has_updates = memchr::memmem::find_iter(bytes, b"\nstartxref")
        .chain(memchr::memmem::find_iter(bytes, b"\rstartxref"))
        .count()
        > 1;
    let is_edited = has_updates || metadata.producer.is_some() || metadata.modification_date.is_some();
    FileRole::parse_creator(&metadata.creator.filter(|_| !is_edited)?)
}

fn identify_picture(bytes: &[u8]) -> Option<FileRole> {
    let trailer_start = bytes.len().saturating_sub(MAX_TRAILER_LENGTH);
    let mark_start = trailer_start + memchr::memmem::rfind(&bytes[trailer_start..], PROGRAM_NAME.as_bytes())?;
    let prefix_length = if bytes.starts_with(b"\x89PNG") { 4 + PNG_KEYWORD.len() } else { SVG_COMMENT_START.len() };
    let content = &bytes[..mark_start.checked_sub(prefix_length)?];
    let mark = String::from_utf8_lossy(&bytes[mark_start..]);
    let (creator, checksum) = mark.split_once("; ")?;
    FileRole::parse_creator(creator).filter(|_| checksum.starts_with(&format!("{:08x}", compute_crc(content))))
}

fn compute_crc(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}
