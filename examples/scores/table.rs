//! CSV files, with errors that name the file and the line.

use std::ops::RangeInclusive;
use std::path::Path;

use chrono::NaiveDate;
use csv::{ReaderBuilder, StringRecord, Trim};

use crate::Result;

/// One line, whose fields are found by the names of their columns.
pub struct Row<'a> {
    header: &'a StringRecord,
    fields: &'a StringRecord,
}

/// Parses each line after the header. There must be at least one.
pub fn read<T>(path: &Path, mut parse: impl FnMut(&Row<'_>) -> Result<T>) -> Result<Vec<T>> {
    let name = path.display();
    let bytes = std::fs::read(path).map_err(|error| format!("{name}: {error}"))?;
    let text = String::from_utf8_lossy(&bytes);
    let mut reader =
        ReaderBuilder::new().flexible(true).trim(Trim::All).from_reader(text.as_bytes());
    let (header, mut rows) = (reader.headers()?.clone(), Vec::new());
    for fields in reader.records() {
        let fields = fields?;
        let row = if fields.len() == header.len() {
            parse(&Row { header: &header, fields: &fields })
        } else {
            Err(format!("found {} fields, but the header has {}", fields.len(), header.len())
                .into())
        };
        rows.push(row.map_err(|error| format!("{name}, line {}: {error}", line(&text, &fields)))?);
    }
    if rows.is_empty() {
        return Err(format!("{name}: expected a header and at least one row").into());
    }
    Ok(rows)
}

/// The reader's own count stops short of blank lines, and of the LF of a CRLF.
fn line(text: &str, fields: &StringRecord) -> u64 {
    fields.position().map_or(0, |start| {
        let gap =
            text.bytes().skip(start.byte() as usize).take_while(|byte| b"\r\n".contains(byte));
        start.line() + gap.filter(|&byte| byte == b'\n').count() as u64
    })
}

impl Row<'_> {
    pub fn text(&self, column: &str) -> Result<&str> {
        let at = self.header.iter().position(|name| name == column);
        Ok(&self.fields[at.ok_or_else(|| format!("the header has no column `{column}`"))?])
    }

    pub fn number(&self, column: &str, range: RangeInclusive<f64>) -> Result<f64> {
        let (text, least, most) = (self.text(column)?, range.start(), range.end());
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            format!("{column} is {text:?}, but must be a number from {least} to {most}").into()
        })
    }

    /// An empty field is unknown.
    pub fn optional(&self, column: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        if self.text(column)?.is_empty() { Ok(None) } else { self.number(column, range).map(Some) }
    }

    pub fn date(&self, column: &str) -> Result<NaiveDate> {
        let text = self.text(column)?;
        text.parse()
            .map_err(|_| format!("{column} is {text:?}, but must be a date like 1999-12-31").into())
    }
}
