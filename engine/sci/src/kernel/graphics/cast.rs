//! The members of a cast, as Animate and AddToPic read them from their objects.

use super::{Edges, view};
use crate::gfx::Point;
use crate::gfx::bits::Bits;
use crate::gfx::format::{Scale, View};
use crate::gfx::sprite::{self, Sprite, Tint};
use crate::kernel::Call;
use crate::resource::Version;
use crate::vm::{Heap, Selector, Value, global};
use serde::{Deserialize, Serialize};

/// Asks to become still.
pub const STOP: u16 = 0x0001;
/// Asks to stop being still.
pub const START: u16 = 0x0002;
/// Lives in the maps, as part of the background.
pub const STILL: u16 = 0x0004;
pub const HIDDEN: u16 = 0x0008;
pub const FIXED_PRIORITY: u16 = 0x0010;
/// Is stamped into the maps for good.
pub const ALWAYS: u16 = 0x0020;
/// Is still, and asks to be drawn again.
pub const FORCE: u16 = 0x0040;
/// Is hidden, and has been taken off the screen.
pub const GONE: u16 = 0x0080;
/// Gets no `doit`.
pub const FROZEN: u16 = 0x0100;
pub const FIXED_LOOP: u16 = 0x0800;
/// Neither blocks nor is blocked.
pub const GHOST: u16 = 0x4000;
pub const DISPOSE: u16 = 0x8000;

/// The bits of `scaleSignal`.
pub const SCALED: u16 = 1;
const SCALED_BY_DISTANCE: u16 = 2;
/// Hoyle 4's cards, while they are dealt.
const DEALT: u16 = 4;

/// Each may save a whole screen. Sierra's heap had no room for so many.
const MOST_MEMBERS: usize = 256;
/// The control value under whatever is part of the background.
const BLOCKED: u8 = 15;

/// What is known of one actor during a call. Its signal changes here, and is written back later.
#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    pub object: Value,
    pub sprite: Sprite,
    pub signal: u16,
    /// Whether this call has drawn it or restored its bits.
    pub changed: bool,
    /// What it covers, while it is drawn only to be shown.
    pub beneath: Option<Bits>,
    place: Point,
    z: i16,
    priority: i16,
    scale_signal: u16,
}

/// The members of a list, from back to front.
pub fn read(call: &mut Call, list: Value) -> Vec<Member> {
    let heap = &*call.heap;
    let scales = call.data.graphics.rules.version == Version::Sci11;
    let objects = heap.nodes(list).take(MOST_MEMBERS + 1).map(|node| heap.node_value(node));
    let mut cast: Vec<_> = objects.map(|object| Member::read(heap, object, scales)).collect();
    if cast.len() > MOST_MEMBERS {
        cast.truncate(MOST_MEMBERS);
        call.fault(format_args!("only {MOST_MEMBERS} members of a cast are drawn"));
    }
    cast.sort_by_key(|member| (member.place.y, member.z));
    cast
}

impl Member {
    fn read(heap: &Heap, object: Value, scales: bool) -> Self {
        let get = |selector| heap.signed(object, selector);
        let mut sprite =
            Sprite::new(get(Selector::View) as u16, get(Selector::Loop), get(Selector::Cel));
        sprite.colour_map = get(Selector::Palette) as u16;
        let scale_signal = if scales { get(Selector::ScaleSignal) as u16 } else { 0 };
        if scale_signal & SCALED != 0 {
            sprite.scale = Scale { x: get(Selector::ScaleX), y: get(Selector::ScaleY) };
        }
        Self {
            object,
            sprite,
            signal: get(Selector::Signal) as u16,
            changed: false,
            beneath: None,
            place: Point::new(get(Selector::X).into(), get(Selector::Y).into()),
            z: get(Selector::Z),
            priority: get(Selector::Priority),
            scale_signal,
        }
    }

    /// Whether it has any of these signals.
    pub fn is(&self, signals: u16) -> bool {
        self.signal & signals != 0
    }

    /// The recolouring that fan games ask for.
    pub fn tint(&self) -> Tint {
        match self.scale_signal >> 8 {
            1 => Tint::Black,
            2 => Tint::Remapped,
            3 => Tint::Shadow,
            _ => Tint::None,
        }
    }

    /// Works out its cel, rectangle and priority for Animate, and tells its object.
    pub fn prepare(&mut self, call: &mut Call) {
        let view = view(call, self.sprite.view);
        let Sprite { loop_number, cel, .. } = self.sprite;
        self.sprite.loop_number =
            self.wrap(call.heap, Selector::Loop, loop_number, view.loops.len());
        let cels = view.loop_at(self.sprite.loop_number).cels.len();
        self.sprite.cel = self.wrap(call.heap, Selector::Cel, cel, cels);
        let scaled = self.lay_out(call, view);
        if !scaled && self.scale_signal & DEALT != 0 && call.data.graphics.rules.is_game("hoyle4") {
            let cel = view.cel(self.sprite.loop_number, self.sprite.cel);
            let shift =
                self.place + cel.displacement - Point::new((cel.width - 1) >> 1, cel.height - 1);
            self.sprite.rect = Edges::NOW.get(call.heap, self.object).moved(shift);
        } else if !(scaled && self.is(HIDDEN) && !self.is(ALWAYS)) {
            Edges::NOW.set(call.heap, self.object, self.sprite.rect);
        }
        self.sprite.priority = self.priority as u8;
        if !self.is(FIXED_PRIORITY) {
            self.sprite.priority = call.screen.bands.priority_at(self.place.y);
            call.heap.set(self.object, Selector::Priority, self.sprite.priority);
        }
    }

    /// The same for AddToPic, which tells objects less.
    pub fn prepare_for_picture(&mut self, call: &mut Call) {
        let view = view(call, self.sprite.view);
        if self.lay_out(call, view) {
            Edges::NOW.set(call.heap, self.object, self.sprite.rect);
        }
        self.sprite.priority = priority_or_band(call, self.priority, self.place.y);
    }

    /// Past the end is the first, as Laura Bow needs. Before the start is the last, as King's
    /// Quest V does.
    fn wrap(&self, heap: &mut Heap, selector: Selector, number: i16, count: usize) -> i16 {
        match usize::try_from(number) {
            Ok(index) if index < count => number,
            Ok(_) => {
                heap.set(self.object, selector, Value::NULL);
                0
            }
            Err(_) => count.saturating_sub(1) as i16,
        }
    }

    /// Finds its scale and rectangle, and returns whether it is scaled.
    fn lay_out(&mut self, call: &mut Call, view: &View) -> bool {
        let cel = view.cel(self.sprite.loop_number, self.sprite.cel);
        if !view.scalable {
            self.scale_signal = 0;
            self.sprite.scale = Scale::FULL;
        }
        let scaled = self.scale_signal & SCALED != 0;
        if scaled && self.scale_signal & SCALED_BY_DISTANCE != 0 {
            self.scale_by_distance(call, cel.height.into());
        }
        let feet = self.place - Point::new(0, self.z.into());
        self.sprite.rect = match scaled {
            true => cel.scaled_rect(feet, self.sprite.scale),
            false => cel.rect(feet, &call.data.graphics.rules),
        };
        scaled
    }

    fn scale_by_distance(&mut self, call: &mut Call, height: i64) {
        let horizon =
            i64::from(call.heap.signed(call.heap.global(global::ROOM), Selector::VanishingY));
        let depth = i64::from(call.screen.ports.picture.rect.bottom) - horizon;
        if depth == 0 || height == 0 {
            return;
        }
        let distance =
            Some(i64::from(self.place.y) - horizon).filter(|&rows| rows != 0).unwrap_or(1);
        let tallest = (i64::from(call.heap.signed(self.object, Selector::MaxScale)) * height) >> 7;
        let scale = (tallest * distance / depth * 128 / height) as i16;
        self.sprite.scale = Scale { x: scale, y: scale };
        call.heap.set(self.object, Selector::ScaleX, scale);
        call.heap.set(self.object, Selector::ScaleY, scale);
    }

    /// Draws it as part of the background, which others cannot walk through.
    pub fn stamp(&mut self, call: &mut Call) {
        let (screen, assets) = super::parts(call);
        sprite::draw(screen, assets, &self.sprite);
        if !self.is(GHOST) {
            sprite::block(screen, &self.sprite, BLOCKED);
        }
        self.changed = true;
    }
}

/// A script's priority, where -1 means that of the row.
pub fn priority_or_band(call: &Call, priority: i16, y: i32) -> u8 {
    if priority == -1 { call.screen.bands.priority_at(y) } else { priority as u8 }
}
