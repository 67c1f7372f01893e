//! A CSV file as cells that know where they lie, so that one can be changed alone.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::files;

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub place: Range<usize>,
}

/// The rows, and where each cell lies in the bytes.
pub fn table(bytes: &[u8], delimiter: u8) -> Vec<Vec<Cell>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut field = vec![0; bytes.len() + 1];
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    let mut start = 0;
    let mut end = 0;
    let mut length = 0;
    loop {
        let (result, read, written) = reader.read_field(&bytes[end..], &mut field[length..]);
        (end, length) = (end + read, length + written);
        match result {
            ReadFieldResult::Field { record_end } => {
                // What was read ends in the delimiter or the line break, unless the file has ended.
                row.push(Cell {
                    text: files::text(&field[..length]).trim().into(),
                    place: start..end - usize::from(read > 0),
                });
                rows.extend(record_end.then(|| std::mem::take(&mut row)));
                (start, length) = (end, 0);
            }
            ReadFieldResult::End => return rows,
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
        }
    }
}
