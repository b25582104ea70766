//! Decides, once for each column, whether it is a stat box, a fact or a paragraph.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::games::{Line, Member, SECTION_SEPARATOR};
use crate::text::convert_to_plain_text;

const MAX_FIGURE_LENGTH: usize = 7;
const MAX_STAT_LABEL_LENGTH: usize = 20;
const MAX_FACT_LENGTH: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Stat,
    Fact,
    Paragraph,
}

/// A heading, and how many earlier cells of the same row have it too.
pub type ColumnKey<'a> = (&'a str, usize);

#[derive(Default)]
struct CellCounts {
    filled: usize,
    figures: usize,
    /// Cells with letters or digits. A dash or a question mark says nothing of its column.
    alphanumeric: usize,
    long: usize,
}

pub fn list_keyed_cells(member: &Member) -> impl Iterator<Item = (ColumnKey<'_>, &Line)> {
    let mut occurrences = std::collections::BTreeMap::<&str, usize>::new();
    member.cells.iter().map(move |cell| {
        let occurrence = occurrences.entry(&cell.name).and_modify(|count| *count += 1).or_default();
        ((&*cell.name, *occurrence), cell)
    })
}

/// Returns the role of each column, in the order of the columns.
pub fn assign_roles(members: &[Member]) -> IndexMap<ColumnKey<'_>, Role> {
    let mut columns: IndexMap<ColumnKey, CellCounts> = IndexMap::new();
    for member in members {
        // A member has only its filled cells, so a new column goes after the one that precedes it there.
        let mut next_index = 0;
        for (key, cell) in list_keyed_cells(member) {
            let index = columns.get_index_of(&key).unwrap_or_else(|| {
                columns.shift_insert(next_index, key, CellCounts::default());
                next_index
            });
            columns[index].add_cell(&convert_to_plain_text(&cell.text));
            next_index = next_index.max(index + 1);
        }
    }
    columns.into_iter().map(|(key, counts)| (key, counts.choose_role(key.0, members.len()))).collect()
}

impl CellCounts {
    fn add_cell(&mut self, text: &str) {
        self.filled += 1;
        self.figures += usize::from(is_figure(text));
        self.alphanumeric += usize::from(text.contains(char::is_alphanumeric));
        self.long += usize::from(text.chars().count() > MAX_FACT_LENGTH || text.contains('\n'));
    }

    /// A stat box is drawn on every card, so a column that is mostly empty is not one.
    fn choose_role(&self, heading: &str, row_count: usize) -> Role {
        let label = heading.rsplit(SECTION_SEPARATOR).next().unwrap_or(heading);
        let has_short_label = (1..=MAX_STAT_LABEL_LENGTH).contains(&label.chars().count());
        if has_short_label && self.figures > 0 && self.figures * 2 >= self.alphanumeric && self.filled * 2 >= row_count
        {
            Role::Stat
        } else if self.long * 4 > self.filled {
            Role::Paragraph
        } else {
            Role::Fact
        }
    }
}

/// True for `12`, `+3`, `1/4`, `2d6+1`, `45%` and `30 ft`.
pub fn is_figure(text: &str) -> bool {
    let count = |test: fn(char) -> bool| text.chars().filter(|character| test(*character)).count();
    count(|_| true) <= MAX_FIGURE_LENGTH
        && count(char::is_numeric) > 0
        && count(char::is_alphabetic) <= 2
        && !text.contains('\n')
}

/// True for a figure, and for a mark such as a dash.
pub fn fits_stat_box(text: &str) -> bool {
    is_figure(text) || text.chars().count() <= 3
}
