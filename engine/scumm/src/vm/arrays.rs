//! The numbered strings of versions 4 and 5, and the arrays of version 6.

use crate::resource::message;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MOST_ARRAYS: usize = 1024;
const MOST_ELEMENTS: i64 = 1 << 16;
/// The zeros after a string, which Loom writes to.
const STRING_SLACK: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Element {
    Character,
    Number,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Array {
    element: Element,
    columns: i32,
    cells: Vec<i16>,
}

impl Array {
    /// All zeros. `None` if it would be empty or past the limit.
    pub fn new(element: Element, last_row: i32, last_column: i32) -> Option<Self> {
        let columns = i64::from(last_column) + 1;
        let length = (i64::from(last_row) + 1) * columns;
        let fits = columns > 0 && (1..=MOST_ELEMENTS).contains(&length);
        fits.then(|| Self { element, columns: columns as i32, cells: vec![0; length as usize] })
    }

    pub fn string(bytes: &[u8]) -> Self {
        let cells = bytes.iter().chain(&[0; STRING_SLACK]).map(|&byte| byte.into());
        Self { element: Element::Character, columns: 0, cells: cells.collect() }
    }

    pub fn cells(&self) -> &[i16] {
        &self.cells
    }

    /// A column may run on into the next row.
    fn place(&self, row: i32, column: i32) -> Option<usize> {
        usize::try_from(i64::from(row) * i64::from(self.columns) + i64::from(column)).ok()
    }

    pub fn get(&self, row: i32, column: i32) -> Option<i32> {
        self.cells.get(self.place(row, column)?).map(|&cell| cell.into())
    }

    /// `None` if there is no such element.
    pub fn set(&mut self, row: i32, column: i32, value: i32) -> Option<()> {
        let place = self.place(row, column)?;
        *self.cells.get_mut(place)? = match self.element {
            Element::Character => (value as u8).into(),
            Element::Number => value as i16,
        };
        Some(())
    }

    /// All of a string, as it was made.
    pub fn bytes(&self) -> Vec<u8> {
        let length = self.cells.len().saturating_sub(STRING_SLACK);
        self.cells[..length].iter().map(|&cell| cell as u8).collect()
    }

    /// Its start as a message, without the closing zero.
    pub fn text(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.cells.iter().map(|&cell| cell as u8).collect();
        bytes.truncate(message::length(&bytes).unwrap_or(bytes.len()));
        bytes
    }
}

/// By string number or handle. Copies of a game share the arrays that neither has changed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Arrays(Vec<Option<Arc<Array>>>);

impl Arrays {
    pub fn get(&self, number: i32) -> Option<&Array> {
        self.0.get(usize::try_from(number).ok()?)?.as_deref()
    }

    pub fn get_mut(&mut self, number: i32) -> Option<&mut Array> {
        self.0.get_mut(usize::try_from(number).ok()?)?.as_mut().map(Arc::make_mut)
    }

    /// Replaces or frees what has this number. `None` if no array can have it.
    pub fn put(&mut self, number: i32, array: Option<Array>) -> Option<()> {
        let number = usize::try_from(number).ok().filter(|&number| number < MOST_ARRAYS)?;
        if self.0.len() <= number {
            self.0.resize(number + 1, None);
        }
        self.0[number] = array.map(Arc::new);
        Some(())
    }

    /// Gives an array the lowest free handle.
    pub fn add(&mut self, array: Array) -> Option<i32> {
        let handle = (1..).find(|&handle| self.get(handle).is_none())?;
        self.put(handle, Some(array)).map(|()| handle)
    }

    /// Empty if there is no such array.
    pub fn text(&self, number: i32) -> Vec<u8> {
        self.get(number).map(Array::text).unwrap_or_default()
    }
}
