//! The controls of dialogs, as their objects describe them.

use super::text::SUBTITLE_RULE;
use super::{Edges, font, parts, scripts_picture_flag, view};
use crate::gfx::Rect;
use crate::gfx::controls::{Control, Field};
use crate::gfx::sprite::Sprite;
use crate::kernel::input::{CONTROL, kind};
use crate::kernel::parser;
use crate::kernel::{Call, Step, in_language, shown};
use crate::vm::{Heap, Selector, Value};

const BUTTON: u16 = 1;
const TEXT: u16 = 2;
const EDIT: u16 = 3;
const ICON: u16 = 4;
const LIST: u16 = 6;
const UNMARKED_LIST: u16 = 7;
const INVISIBLE: u16 = 10;

/// The bit of `state` that keeps a control from being chosen.
const DISABLED: u16 = 4;
/// Ends the list of a text's reference rectangles.
const LAST_REFERENCE: [i16; 4] = [0x7777; 4];
/// More entries than this do not fit on the screen.
const MOST_ROWS: usize = 200;

/// The names that Quest for Glory proposes for an exported hero. There is no floppy drive.
const HERO_FILES: [&[u8]; 5] =
    [b"a:hq1_hero.sav", b"a:glory1.sav", b"a:glory2.sav", b"a:glory3.sav", b"a:gloire3.sauv"];

fn read(call: &mut Call, object: Value) -> Control {
    let rect = Edges::NOW.get(call.heap, object);
    Control {
        rect: Rect { right: rect.right.max(rect.left), bottom: rect.bottom.max(rect.top), ..rect },
        state: call.heap.unsigned(object, Selector::State),
        font: font(call.heap.signed(object, Selector::Font)),
        shown: *scripts_picture_flag(call) == 0,
    }
}

fn text_of(heap: &Heap, object: Value) -> Vec<u8> {
    heap.string(heap.get(object, Selector::Text))
}

fn field_of(heap: &Heap, object: Value, text: Vec<u8>) -> Field {
    let cursor = usize::from(heap.unsigned(object, Selector::Cursor)).min(text.len());
    Field { text, cursor }
}

pub fn draw_control(call: &mut Call) -> Step {
    let object = call.args.value(0);
    adapt_to_host(call.heap, object);
    draw(call, object)
}

/// Takes away what Sierra's dialogs offer to do with drives and directories.
fn adapt_to_host(heap: &mut Heap, object: Value) {
    match heap.name(object) {
        "changeDirI" | "changeDirItem" => {
            let state = heap.unsigned(object, Selector::State);
            heap.set(object, Selector::State, (state | DISABLED) & !Control::ENABLED);
        }
        "DEdit" => {
            let text = text_of(heap, object);
            if HERO_FILES.contains(&&text[..]) {
                heap.set_string(heap.get(object, Selector::Text), &text[2..]);
            }
        }
        _ => {}
    }
}

fn draw(call: &mut Call, object: Value) -> Step {
    let control = read(call, object);
    let kind = call.heap.unsigned(object, Selector::Type);
    let source = text_of(call.heap, object);
    let text = match kind {
        EDIT => in_language(call, &source, None),
        _ => shown(call, &source, (kind == TEXT).then_some(SUBTITLE_RULE)),
    };
    let (heap, assets) = (&*call.heap, &call.data.graphics);
    let screen = &mut *call.screen;
    match kind {
        BUTTON => control.draw_button(screen, assets, &text),
        TEXT => {
            let references = control.draw_text(
                screen,
                assets,
                &text,
                heap.signed(object, Selector::Mode).into(),
            );
            if !references.is_empty() {
                let edges =
                    references.into_iter().flat_map(<[i32; 4]>::from).map(|edge| edge as i16);
                let words: Vec<_> = edges.chain(LAST_REFERENCE).collect();
                return Step::answer(call.heap.allocate_words(&words));
            }
        }
        EDIT => control.draw_field(screen, assets, &field_of(heap, object, text)),
        ICON => {
            let icon = icon_of(heap, object);
            control.draw_icon(screen, assets, icon);
            view(call, icon.view);
        }
        LIST | UNMARKED_LIST => {
            let (mut entries, chosen) = visible_entries(heap, object);
            if let Some(translator) = &call.data.translator {
                for entry in &mut entries {
                    *entry = translator.translate(entry).unwrap_or_else(|| entry.clone());
                }
            }
            control.draw_list(screen, assets, &entries, chosen.filter(|_| kind == LIST));
        }
        INVISIBLE => {}
        _ => call.fault(format_args!("there is no control of type {kind}")),
    }
    Step::answer(0)
}

fn icon_of(heap: &Heap, object: Value) -> Sprite {
    // Sierra's interpreter took these as signed bytes.
    let number = |selector| Some(heap.signed(object, selector)).filter(|n| !(128..256).contains(n));
    let [loop_number, cel] = [Selector::Loop, Selector::Cel].map(|it| number(it).unwrap_or(0));
    let mut icon = Sprite::new(heap.unsigned(object, Selector::View), loop_number, cel);
    if heap.has(object, Selector::Priority) {
        icon.priority = heap.unsigned(object, Selector::Priority) as u8;
    }
    icon
}

/// A list's entries from the first that is visible, and which of those is chosen.
fn visible_entries(heap: &Heap, object: Value) -> (Vec<Vec<u8>>, Option<usize>) {
    let spacing = usize::from(heap.unsigned(object, Selector::X)).max(1);
    let first = heap.get(object, Selector::Text);
    let starts = (0..heap.room(first)).step_by(spacing).map(|offset| first.moved(offset as i32));
    let starts: Vec<_> = starts.take_while(|&start| heap.byte(start) != 0).collect();
    let index_in = |selector| {
        let offset = heap.get(object, selector).offset();
        starts.iter().position(|start| start.offset() == offset).unwrap_or(0)
    };
    let top = index_in(match heap.selector(Selector::TopString) {
        Some(_) => Selector::TopString,
        None if heap.has(object, Selector::BrTop) => Selector::BrTop,
        None => Selector::LsTop,
    });
    let entry =
        |&start| heap.bytes_from(start).take(spacing).take_while(|&byte| byte != 0).collect();
    let entries = starts[top..].iter().take(MOST_ROWS).map(entry).collect();
    (entries, index_in(Selector::Cursor).checked_sub(top))
}

pub fn hilite_control(call: &mut Call) -> Step {
    let object = call.args.value(0);
    match call.heap.unsigned(object, Selector::Type) {
        BUTTON | TEXT | ICON => {
            let control = read(call, object);
            let (screen, assets) = parts(call);
            control.highlight(screen, assets);
        }
        EDIT => drop(draw(call, object)),
        _ => {}
    }
    Step::Done
}

pub fn edit_control(call: &mut Call) -> Step {
    let (object, event) = (call.args.value(0), call.args.get(1).unwrap_or_default());
    if call.heap.unsigned(object, Selector::Type) != EDIT {
        return Step::Done;
    }
    let control = read(call, object);
    let (heap, assets) = (&mut *call.heap, &call.data.graphics);
    let screen = &mut *call.screen;
    if heap.unsigned(event, Selector::Type) != kind::KEY {
        Control::blink(screen);
        return Step::Done;
    }
    let mut field = field_of(heap, object, text_of(heap, object));
    let key = heap.unsigned(event, Selector::Message);
    let with_ctrl = heap.unsigned(event, Selector::Modifiers) & CONTROL != 0;
    let changed = match u8::try_from(key) {
        Ok(3 | b'c') if with_ctrl => {
            field = Field { text: Vec::new(), cursor: 0 };
            true
        }
        Ok(code @ b' '..) if field.text.len() < heap.unsigned(object, Selector::Max).into() => {
            if !control.has_room(screen, assets, &field, code) {
                return Step::Done;
            }
            field.text.insert(field.cursor, code);
            field.cursor += 1;
            true
        }
        _ => edit(&mut field, key),
    };
    if !changed {
        Control::blink(screen);
        return Step::Done;
    }
    parser::convert_typing(call.data, heap, &mut field.text, &mut field.cursor);
    control.update_field(screen, assets, &field);
    heap.set_string(heap.get(object, Selector::Text), &field.text);
    heap.set(object, Selector::Cursor, field.cursor);
    Step::Done
}

/// Follows a key that moves or deletes, and returns whether it did anything.
fn edit(field: &mut Field, key: u16) -> bool {
    use super::keys::{BACKSPACE, DELETE, END, HOME, LEFT, RIGHT};
    let (at_start, at_end) = (field.cursor == 0, field.cursor == field.text.len());
    match key {
        BACKSPACE if !at_start => {
            field.cursor -= 1;
            field.text.remove(field.cursor);
        }
        DELETE if !at_end => drop(field.text.remove(field.cursor)),
        HOME => field.cursor = 0,
        END => field.cursor = field.text.len(),
        LEFT if !at_start => field.cursor -= 1,
        RIGHT if !at_end => field.cursor += 1,
        _ => return false,
    }
    true
}
