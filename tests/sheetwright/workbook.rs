//! Writes workbooks for tests, as .xlsx and as .ods.

use std::io::{Cursor, Write};

#[derive(Debug, Clone, Default)]
pub struct Workbook {
    /// A cell that starts with `=` is a formula with no stored result.
    pub rows: Vec<Vec<String>>,
    /// The first row and column, and the last row and column, from 0.
    pub merges: Vec<[usize; 4]>,
    pub hidden_rows: Vec<usize>,
    pub hidden_columns: Vec<usize>,
}

impl Workbook {
    /// Rows are separated by line breaks, and cells by commas.
    pub fn parse(text: &str) -> Self {
        Self { rows: text.lines().map(|line| line.split(',').map(String::from).collect()).collect(), ..Self::default() }
    }

    /// The file in both formats, by extension.
    pub fn encode_all(&self) -> [(&'static str, Vec<u8>); 2] {
        [("xlsx", self.to_xlsx()), ("ods", self.to_ods())]
    }

    pub fn to_xlsx(&self) -> Vec<u8> {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let sheet = workbook.add_worksheet();
        for [first_row, first_column, last_row, last_column] in self.merges.iter().copied() {
            sheet
                .merge_range(
                    first_row as u32,
                    first_column as u16,
                    last_row as u32,
                    last_column as u16,
                    "",
                    &Default::default(),
                )
                .unwrap();
        }
        for (row, cells) in (0..).zip(&self.rows) {
            for (column, cell) in (0..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
                match cell.parse::<i32>().ok().filter(|number| number.to_string() == *cell) {
                    Some(number) => sheet.write_number(row, column, number),
                    None if cell.starts_with('=') => sheet.write_formula(row, column, cell.as_str()),
                    None => sheet.write_string(row, column, cell),
                }
                .unwrap();
            }
        }
        for row in &self.hidden_rows {
            sheet.set_row_hidden(*row as u32).unwrap();
        }
        for column in &self.hidden_columns {
            sheet.set_column_hidden(*column as u16).unwrap();
        }
        workbook.save_to_buffer().unwrap()
    }

    pub fn to_ods(&self) -> Vec<u8> {
        let format_visibility = |is_hidden: bool| if is_hidden { " table:visibility='collapse'" } else { "" };
        let mut xml = "<office:document-content><table:table table:name='Sheet1'>".to_owned();
        for column in 0..self.rows.iter().map(Vec::len).max().unwrap_or(0) {
            xml += &format!("<table:table-column{}/>", format_visibility(self.hidden_columns.contains(&column)));
        }
        for (row, cells) in self.rows.iter().enumerate() {
            xml += &format!("<table:table-row{}>", format_visibility(self.hidden_rows.contains(&row)));
            xml.extend(cells.iter().enumerate().map(|(column, cell)| self.format_ods_cell(row, column, cell)));
            xml += "</table:table-row>";
        }
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
        write!(archive, "{xml}</table:table></office:document-content>").unwrap();
        archive.finish().unwrap().into_inner()
    }

    fn format_ods_cell(&self, row: usize, column: usize, cell: &str) -> String {
        let merge = self.merges.iter().find(|merge| merge[..2] == [row, column]);
        let span = merge.map_or(String::new(), |[_, _, last_row, last_column]| {
            format!(
                " table:number-rows-spanned='{}' table:number-columns-spanned='{}'",
                last_row - row + 1,
                last_column - column + 1
            )
        });
        match cell {
            "" => format!("<table:table-cell{span}/>"),
            _ if cell.starts_with('=') => format!("<table:table-cell table:formula='of:{cell}'/>"),
            _ => {
                let paragraphs: String =
                    cell.lines().map(|line| format!("<text:p>{}</text:p>", quick_xml::escape::escape(line))).collect();
                format!("<table:table-cell{span}>{paragraphs}</table:table-cell>")
            }
        }
    }
}
