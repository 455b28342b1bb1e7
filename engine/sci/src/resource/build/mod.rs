//! Writes games for tests, in forms that no freely available game has.

pub mod encode;
pub mod pack;
pub mod scripts;

pub use super::packed::Header;
pub use super::volumes::FORMS;
pub use super::{Id, Kind, Layout, Message, Tuple};

use wayfarer_core::detection::testing::{Contents, contents};

/// A game of stored resources, with loose files beside it.
pub fn game(layout: Layout, resources: &[(Id, &[u8])], beside: &[(&str, &[u8])]) -> Contents {
    let resources = resources.iter().map(|&(id, bytes)| pack::stored(id, bytes)).collect();
    [pack::game(pack::usual_form(layout), resources), contents(beside)].concat()
}

/// A game whose object plays this code, and has the first hundred selectors as its properties.
/// `more` are further resources.
pub fn playing(layout: Layout, code: &[u8], more: &[(Id, &[u8])]) -> Contents {
    let has_heap = layout == Layout::Directory5;
    // It has no list of selectors, so these are the usual numbers.
    let [first, name, play] = if has_heap { [0, 20, 39] } else { [3, 23, 42] };
    let properties = (first..100).filter(|selector| ![name, play].contains(selector));
    let own = scripts::Script::default().class("Own", 0).method(play, code);
    let own = properties.fold(own, |own, selector| own.property(selector, 1));
    let (script, heap) = if has_heap { own.with_heap() } else { (own.blocks(), Vec::new()) };
    let mut resources = vec![((Kind::Script, 0), &script[..]), ((Kind::Vocab, 996), &[0; 4])];
    resources.extend(has_heap.then_some(((Kind::Heap, 0), &heap[..])));
    game(layout, &[&resources, more].concat(), &[])
}
