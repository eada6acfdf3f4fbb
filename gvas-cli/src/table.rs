//! Rows of text from a save, for people and for spreadsheets.

use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::printable;
use unicode_width::UnicodeWidthStr;

/// A longer cell does not widen its column.
const WIDEST_COLUMN: usize = 40;

/// Columns that are lined up with spaces.
pub fn aligned(out: &mut Out, heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    let heads = heads.iter().map(ToString::to_string).collect();
    let escaped = |row: Vec<String>| row.iter().map(|cell| printable(cell).into_owned()).collect();
    let rows: Vec<Vec<String>> = [heads].into_iter().chain(rows).map(escaped).collect();
    let width_of = |column: usize| rows.iter().map(|row| row[column].width().min(WIDEST_COLUMN)).max();
    let widths: Vec<_> = (0..rows[0].len()).filter_map(width_of).collect();
    for row in &rows {
        let padded =
            |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width.saturating_sub(cell.width()));
        out.line(Vec::from_iter(row.iter().zip(&widths).map(padded)).join("  ").trim_end())?;
    }
    Ok(())
}

/// Cells with a tab between them, for scripts.
pub fn tabbed(out: &mut Out, heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    for row in [heads.iter().map(ToString::to_string).collect()].into_iter().chain(rows) {
        out.fields(&Vec::from_iter(row.iter().map(|cell| cell as &dyn std::fmt::Display)))?;
    }
    Ok(())
}

/// Comma-separated values, with a line of heads.
pub fn csv(out: &mut Out, heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(heads.iter().map(|head| as_text(head)))?;
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    Ok(writer.flush()?)
}

/// A spreadsheet would run a cell that starts like a formula. After an apostrophe it is text.
fn as_text(cell: &str) -> String {
    let is_a_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && !cell.parse().is_ok_and(f64::is_finite);
    format!("{}{}", if is_a_formula { "'" } else { "" }, printable(cell))
}
