//! Fixes the faults in The Longest Journey's data that are known by name. The faults and their
//! values were found by ScummVM's developers. The parser leaves them, so that round trips are exact.

use crate::Edition;
use crate::format::xrc::{Kind, Payload, Resource, subtype};
use glam::IVec2;

/// Props that are drawn a pixel or so off their backdrop: location, prop, position.
const MISPLACED_PROPS: [(&str, &str, i32, i32); 8] = [
    ("April's Room", "Shelves", 543, 77),
    ("Hallway", "Door", 328, 44),
    ("Outside Border House", "Bench", 707, 255),
    ("Archives", "Printer", 260, 119),
    ("Inn Night", "Prop04_chair01", 185, 324),
    ("Inn Night", "Prop05_chair02", 381, 329),
    ("Below Floating Mountain", "Gargoyle", 352, 0),
    ("Vanguard Laboratory", "Computer", 411, 141),
];

pub(super) fn apply(root: &mut Resource, edition: &Edition) {
    let english = edition.funcom && edition.is_english();
    // Another game may well have a `Door` in its `Hallway`.
    let location =
        if edition.funcom && root.kind == Kind::LOCATION { root.name.clone() } else { Vec::new() };
    root.visit_mut(&mut |Resource { kind, subtype, index, name, payload, .. }| {
        let is = |place: &str, own: &str| location == place.as_bytes() && name == own.as_bytes();
        match (payload, *subtype) {
            (Payload::Item(item), subtype::ITEM_STATIC_PROP | subtype::ITEM_ANIMATED_PROP) => {
                if let Some(&(.., x, y)) = MISPLACED_PROPS.iter().find(|row| is(row.0, row.1)) {
                    item.position = IVec2::new(x, y);
                }
            }
            (Payload::Anim(anim), subtype::ANIM_VIDEO) if is("Below Floating Mountain", "Mountain comes down") => {
                anim.placements.iter_mut().for_each(|(position, _)| position.x = 352);
            }
            // A walker with no speed would never arrive.
            (Payload::Anim(anim), subtype::ANIM_SKELETAL) if (anim.speed as i32) < 1 => anim.speed = 100,
            // The French text does not fit the stored width.
            (Payload::Image(image), subtype::IMAGE_TEXT) if is("Archive Database", "MAIN") => image.size.x = 80,
            (Payload::Layer(layer), _) if !(-1.0..=10.0).contains(&layer.parallax) => layer.parallax = 0.0,
            // The subtitle's last word is not the one that is spoken.
            (Payload::Speech(speech), 0)
                if english && name == b"Cortez_Laying low #1" && (*index, speech.character) == (1, 1) =>
            {
                speech.text = b"Nyo! So it was a good thing I didn't stick my head out the door to look for you, then, no?".to_vec();
            }
            // A variable's subtype only says which initial value is stored, and it may store none.
            (payload @ Payload::Unknown(_), _) if *kind == Kind::KNOWLEDGE => {
                *payload = Payload::empty(Kind::KNOWLEDGE, subtype::KNOWLEDGE_BOOLEAN);
            }
            _ => {}
        }
    });
}
