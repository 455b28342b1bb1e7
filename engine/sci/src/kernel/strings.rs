//! The calls for strings.

use super::{Call, Step};
use crate::data::Data;
use crate::exceptions::Remedy;
use crate::resource::Kind;

/// The text that starts at an argument, and how many arguments it takes: one if that is a pointer,
/// and otherwise two, a text resource and an index.
pub fn text(call: &Call, index: usize) -> (Vec<u8>, usize) {
    let first = call.args.value(index);
    if first.is_pointer() {
        return (call.heap.string(first), 1);
    }
    (far_text(call.data, first.unsigned(), call.args.unsigned(index + 1)).to_vec(), 2)
}

fn far_text(data: &Data, number: u16, mut index: u16) -> &[u8] {
    for remedy in data.library.exceptions.at(number) {
        if let Remedy::LostStrings { size, first, count } = *remedy
            && index >= first
            && data.resources.bytes(Kind::Text, number).is_some_and(|text| text.len() == size)
        {
            if index < first + count {
                return &[];
            }
            index -= count;
        }
    }
    data.resources.text(number, index)
}

pub fn get_far_text(call: &mut Call) -> Step {
    let number = call.args.unsigned(0);
    if !call.data.resources.has(Kind::Text, number) {
        call.missing(format_args!("there is no text {number}"));
    }
    let text = far_text(call.data, number, call.args.unsigned(1));
    let given = Some(call.args.value(2)).filter(|buffer| !buffer.is_null());
    let buffer = given.unwrap_or_else(|| call.heap.allocate(text.len() + 1));
    call.heap.set_string(buffer, text);
    Step::Answer(buffer)
}

fn length(call: &Call) -> usize {
    call.heap.bytes_from(call.args.value(0)).take_while(|&byte| byte != 0).count()
}

pub fn str_len(call: &mut Call) -> Step {
    Step::answer(length(call))
}

pub fn str_end(call: &mut Call) -> Step {
    Step::Answer(call.args.value(0).moved(length(call) as i32))
}

pub fn str_cat(call: &mut Call) -> Step {
    let (to, added) = (call.args.value(0), call.heap.string(call.args.value(1)));
    call.heap.set_string(to.moved(length(call) as i32), &added);
    Step::Answer(to)
}

pub fn str_cmp(call: &mut Call) -> Step {
    let most = call.args.get(2).map_or(usize::MAX, |most| most.unsigned().into());
    let bytes = |index| call.heap.bytes_from(call.args.value(index)).chain([0]);
    let last = bytes(0).zip(bytes(1)).take(most).find(|&(a, b)| a != b || a == 0);
    Step::answer(last.map_or(0, |(a, b)| i16::from(a) - i16::from(b)))
}

pub fn str_cpy(call: &mut Call) -> Step {
    let (heap, to, from) = (&mut *call.heap, call.args.value(0), call.args.value(1));
    let mut text = heap.string(from);
    match call.args.get(2).map(|count| count.signed()) {
        None => heap.set_string(to, &text),
        Some(count @ ..0) => heap.copy(to, from, count.unsigned_abs().into()),
        Some(count) => {
            // How the copy ends depends on the kinds of memory, as in ScummVM, which games allow for.
            let count = count as usize;
            let is_plain = !heap.is_variable(from);
            text.push(0);
            text.truncate(count);
            if is_plain && !heap.is_variable(to) {
                text.resize(count, 0);
            }
            heap.set_bytes(to, &text);
            if is_plain && heap.is_variable(to) && heap.room(to) > count {
                heap.set_byte(to.moved(count as i32), 0);
            }
        }
    }
    Step::Answer(to)
}

pub fn str_at(call: &mut Call) -> Step {
    let (string, index) = (call.args.value(0), call.args.unsigned(1));
    if !string.is_pointer() {
        return Step::answer(0);
    }
    if usize::from(index) >= call.heap.room(string) {
        call.fault("the index lies outside the string's block");
        return Step::Done;
    }
    let at = string.moved(index.into());
    let old = call.heap.byte(at);
    if let Some(new) = call.args.get(2) {
        call.heap.set_byte(at, new.unsigned() as u8);
    }
    Step::answer(old)
}

pub fn read_number(call: &mut Call) -> Step {
    Step::answer(number_in(&call.heap.string(call.args.value(0))))
}

fn number_in(text: &[u8]) -> u16 {
    let text = text.trim_ascii_start();
    let (text, sign) = text.strip_prefix(b"-").map_or((text, 1), |rest| (rest, u16::MAX));
    let (text, radix) = text.strip_prefix(b"$").map_or((text, 10), |rest| (rest, 16));
    let digits = text.iter().map_while(|&byte| char::from(byte).to_digit(radix));
    let size = digits.fold(0_u32, |number, digit| number.wrapping_mul(radix).wrapping_add(digit));
    (size as u16).wrapping_mul(sign)
}
