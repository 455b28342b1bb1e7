//! Strings and arrays. Reading outside one gives 0, and writing there does nothing.

use super::Operands;
use crate::context::Context;
use crate::vm::arrays::{Array, Element};
use crate::vm::opcodes::operations::Data;
use crate::vm::variables::var;

const LONGEST_STRING: i32 = u16::MAX as i32;

/// `None` for an operation without a result, and for one that fails.
pub fn run(cx: &mut Context, op: Data, operands: &Operands) -> Option<i32> {
    let Operands { values: [a, b, c, ..], holder, ref list, text, .. } = *operands;
    match op {
        Data::ReadElement => {
            let handle = cx.read(holder);
            return get(cx, handle, a, b);
        }
        Data::WriteElement => fill(cx, holder, a, b, [c]),
        Data::AddToElement => {
            let handle = cx.read(holder);
            let value = get(cx, handle, 0, a)?;
            set(cx, handle, 0, a, value + b);
        }
        Data::NewArray => create(cx, holder, Element::Number, a, b),
        Data::NewText => create(cx, holder, Element::Character, a, b),
        Data::FreeArray => free(cx, holder),
        Data::FillText => {
            let last = (text.len() as i32 + 1).saturating_add(a.max(1) - 1);
            create(cx, holder, Element::Character, 0, last);
            fill(cx, holder, 0, a, text.iter().map(|&byte| byte.into()));
        }
        Data::FillList => {
            if cx.read(holder) == 0 {
                create(cx, holder, Element::Number, 0, a.saturating_add(list.len() as i32));
            }
            fill(cx, holder, 0, a, list.iter().copied());
        }
        Data::FillRow => fill(cx, holder, a, b, list.iter().copied()),
        Data::Shuffle => {
            let handle = cx.read(holder);
            shuffle(cx, handle, a, b);
        }
        Data::Deal => return deal(cx, holder, list),
        Data::RoomObjects => return room_objects(cx, a),
        Data::LoadString => put_string(cx, a, Some([text, &[0]].concat())),
        Data::CopyString => {
            let copy = cx.world.arrays.get(b).map(|source| [source.text(), vec![0]].concat());
            put_string(cx, a, copy);
        }
        Data::SetCharacter => set(cx, a, 0, b, c),
        Data::Character => return get(cx, a, 0, b),
        Data::NewString => {
            put_string(cx, a, (1..=LONGEST_STRING).contains(&b).then(|| vec![0; b as usize]));
        }
        Data::StringWidth => {
            let text = cx.world.arrays.text(a);
            let text = cx.data.translated(&text).unwrap_or(text);
            return Some(cx.world.graphics.text.width(cx.data, &text));
        }
    }
    None
}

fn no_element(cx: &mut Context, handle: i32) {
    match cx.world.arrays.get(handle) {
        Some(_) => cx.invalid(format_args!("an index is outside its string or array")),
        None => cx.invalid(format_args!("a string or array is used that does not exist")),
    }
}

fn get(cx: &mut Context, handle: i32, row: i32, column: i32) -> Option<i32> {
    let value = cx.world.arrays.get(handle).and_then(|array| array.get(row, column));
    if value.is_none() {
        no_element(cx, handle);
    }
    value
}

fn set(cx: &mut Context, handle: i32, row: i32, column: i32, value: i32) {
    if cx.world.arrays.get_mut(handle).and_then(|array| array.set(row, column, value)).is_none() {
        no_element(cx, handle);
    }
}

fn fill(
    cx: &mut Context,
    holder: u16,
    row: i32,
    first: i32,
    values: impl IntoIterator<Item = i32>,
) {
    let handle = cx.read(holder);
    for (offset, value) in (0..).zip(values) {
        set(cx, handle, row, first.wrapping_add(offset), value);
    }
}

pub fn put_string(cx: &mut Context, number: i32, bytes: Option<Vec<u8>>) {
    cx.spend(bytes.as_ref().map_or(0, |bytes| bytes.len() as u32 / 64));
    if cx.world.arrays.put(number, bytes.as_deref().map(Array::string)).is_none() {
        cx.invalid(format_args!("there can be no string {number}"));
    }
}

fn free(cx: &mut Context, holder: u16) {
    let handle = cx.read(holder);
    cx.world.arrays.put(handle, None);
    cx.write(holder, 0);
}

fn create(cx: &mut Context, holder: u16, element: Element, last_row: i32, last_column: i32) {
    free(cx, holder);
    let array = Array::new(element, last_row, last_column);
    cx.spend(array.as_ref().map_or(0, |array| array.cells().len() as u32 / 64));
    match array.and_then(|array| cx.world.arrays.add(array)) {
        Some(handle) => cx.write(holder, handle),
        None => cx.invalid(format_args!("an array is empty, too large, or one too many")),
    }
}

fn shuffle(cx: &mut Context, handle: i32, first: i32, last: i32) -> Option<()> {
    get(cx, handle, 0, first)?;
    get(cx, handle, 0, last)?;
    for _ in 0..2 * (last - first) {
        let (one, other) = (cx.random(first, last), cx.random(first, last));
        let values = (get(cx, handle, 0, one)?, get(cx, handle, 0, other)?);
        set(cx, handle, 0, one, values.1);
        set(cx, handle, 0, other, values.0);
        cx.spend(1);
    }
    Some(())
}

/// The array holds the values from element 1 on, and in element 0 the place of the next.
fn deal(cx: &mut Context, holder: u16, values: &[i32]) -> Option<i32> {
    let count = values.len() as i32;
    if cx.read(holder) == 0 {
        create(cx, holder, Element::Number, 0, count);
        fill(cx, holder, 0, 0, [1].into_iter().chain(values.iter().copied()));
        let handle = cx.read(holder);
        shuffle(cx, handle, 1, count);
    }
    let handle = cx.read(holder);
    let mut next = get(cx, handle, 0, 0)?;
    let last = cx.world.arrays.get(handle)?.cells().len() as i32 - 1;
    if next > last {
        let dealt = get(cx, handle, 0, last)?;
        shuffle(cx, handle, 1, last);
        next = if last > 1 && get(cx, handle, 0, 1)? == dealt { 2 } else { 1 };
    }
    set(cx, handle, 0, 0, next + 1);
    get(cx, handle, 0, next)
}

fn room_objects(cx: &mut Context, room: i32) -> Option<i32> {
    if room != i32::from(cx.world.room.number) {
        cx.invalid(format_args!("only the current room's objects can be listed"));
    }
    let size = cx.data.index.sizes.room_objects;
    let table = cx.world.objects.table().iter().take(size.saturating_sub(1));
    let numbers: Vec<_> = table.map(|entry| entry.map_or(0, |entry| entry.number())).collect();
    cx.set(var::RESULT, 0);
    create(cx, var::RESULT, Element::Number, 0, size as i32 + 1);
    fill(cx, var::RESULT, 0, 0, [size as i32].into_iter().chain(numbers));
    Some(cx.get(var::RESULT))
}
