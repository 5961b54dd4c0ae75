//! Excel's and LibreOffice's own files.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::Parts;
use crate::base::{Error, Result, limits};

pub fn tabs(bytes: &[u8]) -> Result<Parts> {
    let parts = super::unpacked(bytes, |_| true, limits::WORKBOOK_BYTES)?.ok_or_else(unreadable)?;
    let contents: Vec<_> = parts
        .into_iter()
        .filter(|(name, _)| name.ends_with("content.xml"))
        .collect();
    let mut room = limits::WORKBOOK_BYTES;
    let tabs = match contents.is_empty() {
        true => of_excel(bytes, &mut room),
        false => contents
            .iter()
            .try_for_each(|(_, content)| must_be_small(content))
            .and_then(|()| of_libre_office(bytes, &mut room)),
    };
    Ok(tabs?
        .into_iter()
        .filter(|(_, csv)| !csv.is_empty())
        .collect())
}

fn unreadable() -> Error {
    Error::refused("This cannot be opened as a spreadsheet. It may be damaged, or have a password.")
        .hint("Save it again, or as CSV UTF-8.")
}

fn too_large() -> Error {
    Error::refused(format!(
        "This spreadsheet has more than {} cells, or {} MiB of text.",
        limits::WORKBOOK_CELLS,
        limits::WORKBOOK_BYTES >> 20
    ))
    .hint("Delete whatever lies far below or beside its rows, or save each tab as CSV UTF-8.")
}

/// A cell at a time, since the library would make room for all that lie between two far ones.
fn of_excel(bytes: &[u8], room: &mut u64) -> Result<Parts> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let mut tabs = Parts::new();
    // Any number of them could name one large part.
    if book.sheet_names().len() > limits::WORKBOOK_TABS {
        let error = Error::refused(format!(
            "This spreadsheet has more than {} tabs.",
            limits::WORKBOOK_TABS
        ));
        return Err(error.hint("Save only what the war needs, in a new file."));
    }
    for name in book.sheet_names() {
        let mut reader = match book.worksheet_cells_reader(&name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            reader => reader.map_err(|_| unreadable())?,
        };
        let cells = std::iter::from_fn(|| reader.next_cell().transpose());
        let cells = cells.map(|cell| {
            cell.map(|it| (it.get_position(), Data::from(it.get_value().clone())))
                .map_err(|_| unreadable())
        });
        let csv = as_csv(cells, room)?;
        tabs.push((name, csv));
    }
    Ok(tabs)
}

fn of_libre_office(bytes: &[u8], room: &mut u64) -> Result<Parts> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
    let names = book.sheet_names();
    let tab = |name: String| {
        let range = book.worksheet_range(&name).map_err(|_| unreadable())?;
        let (top, left) = range.start().unwrap_or_default();
        let cells = range.used_cells().map(|(row, column, value)| {
            Ok(((top + row as u32, left + column as u32), value.clone()))
        });
        Ok((name, as_csv(cells, room)?))
    };
    names.into_iter().map(tab).collect()
}

/// A few bytes of this format can say that a cell is repeated a million times, and the library would make each one.
fn must_be_small(content: &[u8]) -> Result<()> {
    let times = |tag: &BytesStart, key: &str| {
        let stated = tag.try_get_attribute(key).ok().flatten();
        stated
            .and_then(|it| it.value.trim().parse::<u32>().ok())
            .map_or(1, u64::from)
    };
    let mut reader = quick_xml::Reader::from_reader(content);
    let [
        mut row,
        mut column,
        mut rows,
        mut columns,
        mut width,
        mut height,
        mut earlier,
        mut text,
    ] = [0_u64; 8];
    loop {
        let mut length = 0;
        match reader.read_event().map_err(|_| unreadable())? {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag) => match tag.name().into_inner() {
                "table:table" => {
                    (earlier, row, width, height) = (earlier + width * height, 0, 0, 0)
                }
                "table:table-row" => {
                    (rows, column) = (times(&tag, "table:number-rows-repeated"), 0);
                    row += rows;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = times(&tag, "table:number-columns-repeated");
                    column += columns;
                    if ["value", "formula"]
                        .iter()
                        .any(|mark| tag.attributes_raw().contains(mark))
                    {
                        (width, height, length) = (width.max(column), row, tag.len() as u64);
                    }
                }
                "text:s" => length = times(&tag, "text:c"),
                _ => length = 1,
            },
            Event::Text(words) => length = words.trim().len() as u64,
            _ => length = 1,
        }
        if column <= width && row == height {
            text = text.saturating_add(length.saturating_mul(rows).saturating_mul(columns));
        }
        if width.saturating_mul(height).saturating_add(earlier) > limits::WORKBOOK_CELLS
            || text > 4 * limits::WORKBOOK_BYTES
        {
            return Err(too_large());
        }
    }
}

/// Each row keeps its number. It is empty if every cell is.
fn as_csv(
    cells: impl Iterator<Item = Result<((u32, u32), Data)>>,
    room: &mut u64,
) -> Result<Vec<u8>> {
    let (mut filled, mut width, mut height) = (BTreeMap::new(), 0, 0);
    for cell in cells {
        let ((row, column), value) = cell?;
        let text = as_text(value);
        *room = room.checked_sub(text.len() as u64).ok_or_else(too_large)?;
        if !text.trim().is_empty() {
            let before = width * height;
            (width, height) = (
                width.max(u64::from(column) + 1),
                height.max(u64::from(row) + 1),
            );
            let cells = width.saturating_mul(height);
            let left = room.checked_sub(cells - before);
            *room = left
                .filter(|_| cells <= limits::WORKBOOK_CELLS)
                .ok_or_else(too_large)?;
            filled.insert([row, column].map(u64::from), text);
        }
    }
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for row in 0..height {
        let cells = (0..width).map(|column| filled.remove(&[row, column]).unwrap_or_default());
        sheet.write_record(cells).map_err(|_| unreadable())?;
    }
    sheet.into_inner().map_err(|_| unreadable())
}

fn as_text(value: Data) -> String {
    match value {
        // It may be a range such as 1-2 that the spreadsheet took for one, which only a date's form will show.
        Data::DateTime(date) if date.is_datetime() && (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        value => value.to_string(),
    }
}
