//! Verbs and printing.

use super::Operands;
use crate::context::Context;
use crate::resource::{Point, Version};
use crate::vm::opcodes::operations::{Print, Verb};
use crate::vm::variables::var;
use crate::world::printing::{self, Channel, NARRATOR};
use crate::world::table::Home;
use crate::world::verbs::{self, Mode};
use crate::world::{rooms, talk};

pub fn verb(cx: &mut Context, op: Verb, operands: &Operands) -> i32 {
    let Operands { values: [a, b, c, ..], text, .. } = *operands;
    match op {
        Verb::ChooseVerb => cx.world.verbs.choose(a),
        Verb::Create => {
            cx.world.verbs.create_chosen(cx.world.printing.default_charset(Channel::Speech));
        }
        Verb::Delete => verbs::delete_chosen(cx),
        Verb::Text => set_text(cx, text),
        Verb::TextFromString => set_text(cx, &cx.world.arrays.text(a)),
        Verb::Picture => _ = set_picture(cx, a, 0),
        Verb::PictureFromRoom => {
            let is_new = cx.world.verbs.chosen_mut().is_some_and(|verb| verb.named_object != a);
            if is_new && let Some(verb) = set_picture(cx, a, b) {
                verb.named_object = a;
            }
        }
        Verb::Colour => change(cx, |verb| verb.colour = a as u8),
        Verb::HighlightColour => change(cx, |verb| verb.highlight_colour = a as u8),
        Verb::DimColour => change(cx, |verb| verb.dim_colour = a as u8),
        Verb::BackgroundColour => change(cx, |verb| verb.background_colour = a as u8),
        Verb::Position => change(cx, |verb| verb.position = Point::new(a, b)),
        Verb::On => change(cx, |verb| verb.mode = Mode::On),
        Verb::Off => change(cx, |verb| verb.mode = Mode::Off),
        Verb::Dim => change(cx, |verb| verb.mode = Mode::Dim),
        Verb::Key => change(cx, |verb| verb.key = a),
        Verb::Centre => change(cx, |verb| verb.is_centred = true),
        Verb::Redraw => verbs::redraw_chosen(cx),
        Verb::Store => verbs::store(cx, a, b, c),
        Verb::Restore => verbs::restore(cx, a, b, c),
        Verb::DeleteStored => verbs::delete_stored(cx, a, b, c),
        Verb::VerbAt => return cx.world.verbs.number_at(Point::new(a, b)),
    }
    0
}

/// Changes to a verb that does not exist are lost.
fn change(cx: &mut Context, change: impl FnOnce(&mut verbs::Verb)) {
    cx.world.verbs.chosen_mut().map(change);
}

fn set_text(cx: &mut Context, text: &[u8]) {
    change(cx, |verb| {
        verb.text = text.into();
        verb.picture = None;
        verb.named_object = 0;
    });
}

fn set_picture<'a>(cx: &'a mut Context, object: i32, room: i32) -> Option<&'a mut verbs::Verb> {
    cx.world.verbs.chosen_mut()?;
    if cx.version() == Version::V4 {
        cx.world.objects.entry(object)?;
    }
    let (room, object) = rooms::object_in(cx, room, object)?;
    let verb = cx.world.verbs.chosen_mut()?;
    verb.picture = Some(Home { room, number: object.number });
    Some(verb)
}

pub fn print(cx: &mut Context, op: Print, operands: &Operands) {
    let Operands { values: [a, b, ..], text, .. } = *operands;
    let ego = cx.get(var::EGO);
    let printing = &mut cx.world.printing;
    match op {
        Print::Print | Print::PrintEgo => {
            printing.speaker = if op == Print::Print { a } else { ego };
            printing.channel = Channel::of_speaker(printing.speaker);
            printing.take_defaults();
        }
        Print::Channel => printing.channel = Channel::numbered(a),
        Print::Narrator | Print::Ego => {
            printing.speaker = if op == Print::Ego { ego } else { NARRATOR };
            printing.channel = Channel::Speech;
        }
        Print::Begin => printing.take_defaults(),
        Print::BeginAs => {
            printing.speaker = a;
            printing.take_defaults();
        }
        Print::KeepDefaults => printing.keep_defaults(),
        Print::At => {
            printing.current().position = Point::new(a, b);
            printing.current().is_overhead = false;
        }
        Print::Colour => printing.current().colour = a as u8,
        Print::RightEdge => printing.current().right = a as i16,
        Print::Centre => {
            printing.current().is_centred = a != 0;
            printing.current().is_overhead = false;
        }
        Print::Overhead => {
            printing.current().is_overhead = true;
            printing.current().mumbles = false;
        }
        Print::Mumble => printing.current().mumbles = true,
        Print::Show => printing::show(cx, text),
        Print::Say | Print::EgoSays => {
            printing.speaker = if op == Print::Say { a } else { ego };
            printing.channel = Channel::Speech;
            printing.take_defaults();
            printing::show(cx, text);
        }
        Print::EndMessage => talk::end_message(cx),
    }
}
