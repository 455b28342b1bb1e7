//! Finds the texts in text resources, messages and scripts.

use crate::data::Data;
use crate::gfx::menu;
use crate::kernel::{self, Kernel};
use crate::resource::opcode::Opcode;
use crate::resource::script::{Definition, ScriptFile, Word};
use crate::resource::{self, Kind, Messages};
use crate::vm::disassemble;
use std::collections::BTreeSet;
use wayfarer_core::translation::Catalogue;

/// The classes whose objects the inventory lists by name, in lower case.
const ITEM_CLASSES: [&str; 3] = ["invi", "invitem", "iitem"];
/// A damaged class table can go round in a circle.
const DEEPEST_CLASS: usize = 32;

pub fn catalogue(data: &Data) -> Catalogue {
    let mut catalogue = Catalogue::default();
    for kind in [Kind::Text, Kind::Message, Kind::Script] {
        for number in data.resources.list(kind) {
            for text in texts_of(data, kind, number) {
                let parts = match kernel::two_languages(data, &text) {
                    Some((english, _, other)) => [english, other],
                    None => [&text[..], &[]],
                };
                for part in parts {
                    catalogue.add(format_args!("{kind}/{number:03}"), &data.code_page.decode(part));
                }
            }
        }
    }
    catalogue
}

/// What cannot be read has no texts.
fn texts_of(data: &Data, kind: Kind, number: u16) -> Vec<Vec<u8>> {
    let bytes = data.resources.bytes(kind, number).unwrap_or_default();
    match kind {
        Kind::Text => resource::texts(bytes).map(Vec::from).collect(),
        Kind::Message => {
            let texts = Messages::new(bytes).iter().map(|message| message.text);
            without_overlap(texts, bytes.len()).map(|it| kernel::message_text(data, it)).collect()
        }
        _ => data.library.script(number).map_or(Vec::new(), |file| of_script(data, file)),
    }
}

/// The texts of a damaged resource can overlap, and so add up to far more than it holds.
fn without_overlap<'a>(
    texts: impl Iterator<Item = &'a [u8]>,
    size: usize,
) -> impl Iterator<Item = &'a [u8]> {
    texts.scan(4 * size, |room, text| {
        *room = room.checked_sub(text.len())?;
        Some(text)
    })
}

fn of_script(data: &Data, file: &ScriptFile) -> Vec<Vec<u8>> {
    let (mut addresses, menus) = in_code(data, file);
    let address = |word: &Word| word.is_address.then_some(word.bits);
    addresses.extend(file.locals.iter().filter_map(address));
    for object in &file.objects {
        let first = file.layout.name + usize::from(!is_item(data, object));
        addresses.extend(object.properties.iter().skip(first).filter_map(address));
    }
    let string = |&address: &u16| {
        let is_said = file.said.iter().any(|block| block.contains(&address.into()));
        let rest = file.data.get(usize::from(address)..)?;
        resource::texts(rest).next().filter(|_| !is_said && file.object_at(address).is_none())
    };
    let plain = without_overlap(addresses.difference(&menus).filter_map(string), file.data.len());
    let menus = without_overlap(menus.iter().filter_map(string), file.data.len());
    plain.map(Vec::from).chain(menus.flat_map(menu::labels)).collect()
}

/// The addresses that the code takes, and those of them that hold the items of a menu.
fn in_code(data: &Data, file: &ScriptFile) -> (BTreeSet<u16>, BTreeSet<u16>) {
    let (mut addresses, mut menus) = (BTreeSet::new(), BTreeSet::new());
    let mut last = None;
    for (at, instruction) in
        disassemble::routines(data, file).iter().flat_map(|it| &it.instructions)
    {
        match instruction.opcode {
            Opcode::Lofsa | Opcode::Lofss => {
                let next = at.wrapping_add(instruction.size.into());
                last = Some(data.library.data_address(*instruction, next));
                addresses.extend(last);
            }
            Opcode::Callk if data.numbering.get(instruction.operand) == Some(Kernel::AddMenu) => {
                menus.extend(last);
            }
            _ => {}
        }
    }
    (addresses, menus)
}

fn is_item(data: &Data, object: &Definition) -> bool {
    let parent = |object: &Definition| data.library.class(object.parent?);
    let mut classes = std::iter::successors(parent(object), |it| parent(it)).take(DEEPEST_CLASS);
    object.class_number.is_none()
        && classes.any(|class| ITEM_CLASSES.contains(&class.name.to_lowercase().as_str()))
}
