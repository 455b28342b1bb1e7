//! Whether a hotspot shows enough of itself to be clicked, if need be by trying every pixel.

use super::key::digest;
use crate::scene::{SCENE_SIZE, Shown, Visual};
use crate::world::{Hotspot, View};
use glam::IVec2;
use std::sync::{Arc, Mutex, PoisonError};
use wayfarer_core::hash::Table;

/// Hit-testing a figure is slow, so only this many of a hotspot's pixels are tried against them.
const PIXELS_TRIED: usize = 64;
/// From a pixel that counts, the hotspot goes on this far to the right and down. The game's polygon
/// test leaves a line of stray pixels in each polygon, through which a click reaches what is below.
const ROOM: i32 = 2;
/// The memory of scenes starts afresh at this size.
const MOST_SCENES: usize = 10_000;

/// Remembers what it found, since most states of a place have the same flat pictures.
#[derive(Default)]
pub struct Scanner(Mutex<Table<u64, Arc<[IVec2]>>>);

impl Scanner {
    /// Whether a hotspot that is known to be under a pixel is more than a sliver.
    pub fn confirms<'d: 's, 's>(
        &self,
        view: View<'d, 's>,
        hotspot: Hotspot<'d>,
        pixel: IVec2,
    ) -> bool {
        let list = view.location().map(|location| view.draw_list(location)).unwrap_or_default();
        is_roomy(view, &list, hotspot, pixel, IVec2::splat(ROOM))
            || self.scan(view, hotspot).is_ok()
    }

    /// The error says what is in the way.
    pub fn scan<'d: 's, 's>(&self, view: View<'d, 's>, hotspot: Hotspot<'d>) -> Result<(), String> {
        let list = view.location().map(|location| view.draw_list(location)).unwrap_or_default();
        let shown = list.iter().find(|shown| shown.item == hotspot.item);
        let extent = shown.and_then(|shown| view.extent(*shown, hotspot.ordinal));
        let (least, most) = extent.ok_or("it has no shape")?;
        let (least, most) = (least.max(IVec2::ZERO), most.min(SCENE_SIZE - 1));
        if least.cmpgt(most).any() {
            return Err("it is out of view".into());
        }
        let is_flat = |shown: &Shown| !matches!(shown.visual, Visual::Figure(_) | Visual::Prop(_));
        let flat: Vec<_> = list.iter().copied().filter(is_flat).collect();
        let open = match shown.is_some_and(is_flat) {
            true => self.open_pixels(view, &flat, hotspot, (least, most)),
            false => sample(pixels(least, most).collect()),
        };
        if open.iter().any(|pixel| is_roomy(view, &list, hotspot, *pixel, room(least, most))) {
            return Ok(());
        }
        // The middle may be one of the stray pixels.
        let middle = (least + most) / 2;
        let cover = [middle, middle + IVec2::X].into_iter().find_map(|pixel| {
            let is_hit =
                |it: &&Shown<'d>| it.item.data.clickable && view.hit(**it, pixel, None).is_some();
            let other = list.iter().rfind(is_hit).filter(|top| top.item != hotspot.item);
            let title = view
                .topmost(&list, pixel, None)
                .filter(|it| *it != hotspot)
                .map(|cover| view.title(cover));
            title.or(other.map(|top| &*top.item.node.entry.name))
        });
        Err(cover.map_or("too little of it can be hit".into(), |name| {
            format!("it is behind {}", view.library.install.decode(name))
        }))
    }

    /// Some of the pixels at which no flat picture covers a hotspot.
    fn open_pixels<'d: 's, 's>(
        &self,
        view: View<'d, 's>,
        flat: &[Shown<'d>],
        hotspot: Hotspot<'d>,
        (least, most): (IVec2, IVec2),
    ) -> Arc<[IVec2]> {
        let look = |shown: &Shown<'d>| {
            let picture = match shown.visual {
                Visual::Still(image) | Visual::Text(image, _) => (image.id(), 0),
                Visual::Video(anim, _, frame) => (anim.id(), frame),
                _ => return None,
            };
            Some((shown.item.id(), picture, view.bounds(*shown), view.layer_scroll(shown.layer)))
        };
        let looks: Vec<_> = flat.iter().filter(|it| it.item.data.clickable).map(look).collect();
        let key = digest((hotspot.item.id(), hotspot.ordinal, looks));
        let scenes = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(open) = scenes().get(&key) {
            return open.clone();
        }
        let is_open = |pixel: &IVec2| is_roomy(view, flat, hotspot, *pixel, room(least, most));
        let open = sample(pixels(least, most).filter(is_open).collect());
        let mut scenes = scenes();
        if scenes.len() == MOST_SCENES {
            scenes.clear();
        }
        scenes.insert(key, open.clone());
        open
    }
}

fn is_roomy<'d: 's, 's>(
    view: View<'d, 's>,
    list: &[Shown<'d>],
    hotspot: Hotspot<'d>,
    pixel: IVec2,
    room: IVec2,
) -> bool {
    let hits = |offset| view.topmost(list, pixel + offset, None) == Some(hotspot);
    [IVec2::ZERO, room.with_y(0), room.with_x(0)].into_iter().all(hits)
}

/// A hotspot that is made tiny need show no more than it has.
fn room(least: IVec2, most: IVec2) -> IVec2 {
    ((most - least) / 3).min(IVec2::splat(ROOM))
}

fn pixels(least: IVec2, most: IVec2) -> impl Iterator<Item = IVec2> {
    (least.y..=most.y).flat_map(move |y| (least.x..=most.x).map(move |x| IVec2::new(x, y)))
}

fn sample(all: Vec<IVec2>) -> Arc<[IVec2]> {
    all.iter().copied().step_by(all.len() / PIXELS_TRIED + 1).collect()
}
