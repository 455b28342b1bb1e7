//! Transitions, which bring a new picture from the maps to the screen over a number of ticks.

use super::format::Palette;
use super::maps::{self, PIXELS, Plane, WIDTH, offset};
use super::rect::{Point, Rect};
use super::rules::Rules;
use super::screen::Screen;
use crate::resource::Version;
use serde::{Deserialize, Serialize};

const BLOCK: i32 = 8;
const BLOCKS: u16 = 1000;
const FADE_LEVELS: u32 = 11;
const TICKS_PER_LEVEL: u32 = 2;

/// A script's choice of transition.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Style {
    pub number: u16,
    /// Whether the old picture first gives way to black.
    pub blackout: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { number: 1, blackout: false }
    }
}

impl Style {
    /// From the numbering before late SCI1, in which the number also decides the blackout.
    fn modernised(self) -> Self {
        let (number, blackout) = match self.number {
            number @ 0..=8 => (number, false),
            9 => (300, false),
            10 => (301, false),
            number @ 11..=17 => (number - 9, true),
            18 => (9, false),
            27 => (9, true),
            30 => (10, false),
            number @ 40..=43 => (number - 29, false),
            _ => (100, false),
        };
        Self { number, blackout }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Effect {
    ColumnsOutwards,
    RowsOutwards,
    FromRight,
    FromLeft,
    FromBottom,
    FromTop,
    BoxInwards,
    BoxOutwards,
    Blocks,
    Pixels,
    Fade,
    ScrollRight,
    ScrollLeft,
    ScrollUp,
    ScrollDown,
    ColumnsInwards,
    RowsInwards,
    AtOnce,
}

impl Effect {
    /// The effect of a number, and the one that blacks out before it.
    fn numbered(number: u16) -> (Self, Option<Self>) {
        use Effect::*;
        match number {
            0 => (ColumnsOutwards, Some(ColumnsInwards)),
            1 => (RowsOutwards, Some(RowsInwards)),
            2 => (FromRight, Some(FromLeft)),
            3 => (FromLeft, Some(FromRight)),
            4 => (FromBottom, Some(FromTop)),
            5 => (FromTop, Some(FromBottom)),
            6 => (BoxInwards, Some(BoxOutwards)),
            7 => (BoxOutwards, Some(BoxInwards)),
            8 => (Blocks, Some(Blocks)),
            9 => (Pixels, Some(Pixels)),
            10 => (Fade, None),
            11 => (ScrollRight, None),
            12 => (ScrollLeft, None),
            13 => (ScrollUp, None),
            14 => (ScrollDown, None),
            300 => (ColumnsInwards, None),
            301 => (RowsInwards, None),
            _ => (AtOnce, None),
        }
    }

    /// How many steps it has, and how many milliseconds each takes.
    fn pace(self, area: Rect) -> (i32, i32) {
        use Effect::*;
        let (half_width, half_height) = ((area.width() + 1) / 2, (area.height() + 1) / 2);
        match self {
            ColumnsOutwards | ColumnsInwards => (half_width, 3),
            RowsOutwards | RowsInwards | BoxInwards => (half_height, 4),
            FromRight | FromLeft => (half_width, 2),
            FromBottom | FromTop => (area.height(), 4),
            BoxOutwards => (area.height() / 2 + 1, 4),
            Blocks => (125, 5),
            Pixels => (63, 9),
            ScrollRight | ScrollLeft => (half_width, 5),
            ScrollUp | ScrollDown => (area.height(), 5),
            Fade | AtOnce => (0, 1),
        }
    }

    /// Calls `reveal` for the parts that a step has uncovered. They may reach beyond the area.
    fn uncover(self, area: Rect, step: i32, mut reveal: impl FnMut(Rect)) {
        use Effect::*;
        let Rect { left, top, right, bottom } = area;
        let middle = Point::new(left + area.width() / 2, top + area.height() / 2);
        let depth = step + 1;
        let sides = [Rect { right: left + depth, ..area }, Rect { left: right - depth, ..area }];
        let ends = [Rect { bottom: top + depth, ..area }, Rect { top: bottom - depth, ..area }];
        match self {
            ColumnsOutwards => {
                reveal(Rect { left: middle.x - depth, right: middle.x + depth, ..area })
            }
            RowsOutwards => {
                reveal(Rect { top: middle.y - depth, bottom: middle.y + depth, ..area })
            }
            FromRight => reveal(Rect { left: right - 2 * step - 1, ..area }),
            FromLeft => reveal(Rect { right: left + 2 * step + 1, ..area }),
            FromTop => reveal(ends[0]),
            FromBottom => reveal(ends[1]),
            ColumnsInwards => sides.into_iter().for_each(reveal),
            RowsInwards => ends.into_iter().for_each(reveal),
            BoxInwards => sides.into_iter().chain(ends).for_each(reveal),
            BoxOutwards => {
                let inset = area.height() / 2 - 2;
                reveal(Rect::new(left + inset, middle.y, right - inset, middle.y + 1).grown(step));
            }
            Blocks => {
                for block in shuffled(0x240, BLOCKS).take(8 * step as usize + 1) {
                    let corner = Point::new(block % (WIDTH / BLOCK), block / (WIDTH / BLOCK));
                    reveal(Rect::sized(
                        Point::new(corner.x * BLOCK, corner.y * BLOCK),
                        BLOCK,
                        BLOCK,
                    ));
                }
            }
            _ => {}
        }
    }

    /// How far a step of a scroll has moved the old picture, and where the new one is from it.
    fn scroll(self, area: Rect, step: i32) -> Option<(Point, Point)> {
        let (across, down) = (2 * step + 1, step + 1);
        match self {
            Self::ScrollRight => Some((Point::new(across, 0), Point::new(-area.width(), 0))),
            Self::ScrollLeft => Some((Point::new(-across, 0), Point::new(area.width(), 0))),
            Self::ScrollUp => Some((Point::new(0, -down), Point::new(0, area.height()))),
            Self::ScrollDown => Some((Point::new(0, down), Point::new(0, -area.height()))),
            _ => None,
        }
    }
}

/// The numbers from 1 up to `limit`, in the order of a shift register.
fn shuffled(taps: u16, limit: u16) -> impl Iterator<Item = i32> {
    const START: u16 = 0x40;
    let shift = move |value: u16| (value >> 1) ^ if value & 1 != 0 { taps } else { 0 };
    let next = move |&value: &u16| (value != START).then(|| shift(value));
    std::iter::successors(Some(shift(START)), next).filter(move |&n| n < limit).map(i32::from)
}

/// A transition under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transition {
    effect: Effect,
    /// While the blackout runs, its effect.
    blackout: Option<Effect>,
    /// Ticks since the blackout or the effect began.
    elapsed: u16,
    old_pixels: Plane,
    old_colours: Palette,
}

impl Transition {
    pub(super) fn drops_input(&self) -> bool {
        self.effect != Effect::Fade
    }

    /// Shows the present tick, and returns whether that is the end.
    fn show(&mut self, screen: &mut Screen, rules: &Rules) -> bool {
        let port = screen.ports.picture;
        let area = port.on_screen(port.rect);
        if let Some(effect) = self.blackout {
            if !self.wipe(screen, effect, area, &Plane::default()) {
                return false;
            }
            self.blackout = None;
            self.elapsed = 0;
        }
        if self.elapsed == 0 {
            screen.colours.prepare_transition(self.effect != Effect::Fade);
        }
        match self.effect {
            Effect::Fade => self.fade(screen, rules, area),
            effect => self.wipe(screen, effect, area, &screen.maps.display().clone()),
        }
    }

    fn wipe(&self, screen: &mut Screen, effect: Effect, area: Rect, new: &Plane) -> bool {
        let pixels = &mut screen.monitor.pixels;
        let (steps, milliseconds) = effect.pace(area);
        let step = 50 * i32::from(self.elapsed) / (3 * milliseconds);
        let done = step >= steps;
        if let Some((moved, new_from_old)) = effect.scroll(area, step).filter(|_| !done) {
            copy_moved(&self.old_pixels, pixels, area, moved);
            copy_moved(new, pixels, area, moved + new_from_old);
        } else if effect == Effect::Pixels {
            let pixels = pixels.edit();
            for at in shuffled(0xB400, PIXELS as u16).take(1024 * step as usize + 1) {
                if area.contains(Point::new(at % WIDTH, at / WIDTH)) {
                    pixels[at as usize] = new[at as usize];
                }
            }
        } else if done && effect != Effect::Blocks {
            maps::copy(new, pixels, area);
        } else {
            effect.uncover(area, step, |part| maps::copy(new, pixels, part.clipped(area)));
        }
        done
    }

    fn fade(&self, screen: &mut Screen, rules: &Rules, area: Rect) -> bool {
        let last = if rules.version >= Version::Sci11 { 255 } else { 254 };
        let level = u32::from(self.elapsed) / TICKS_PER_LEVEL;
        if level < FADE_LEVELS {
            screen.colours.dim_screen(&self.old_colours, 1..=last, (100 - 10 * level) as u8);
        } else if level < 2 * FADE_LEVELS {
            screen.monitor.copy(&screen.maps, area);
            screen.colours.set_intensity(1..last + 1, (10 * (level - FADE_LEVELS)) as u8);
            screen.colours.send();
        }
        level >= 2 * FADE_LEVELS
    }
}

/// Copies the part of the area that is still in it when it is moved.
fn copy_moved(from: &Plane, to: &mut Plane, area: Rect, by: Point) {
    let target = area.moved(by).clipped(area);
    let to = to.edit();
    for (span, y) in maps::spans(target).zip(target.rows()) {
        let start = offset(Point::new(target.left, y) - by);
        to[span.clone()].copy_from_slice(&from[start..start + span.len()]);
    }
}

/// Starts the stored transition or takes it one tick further, and returns whether it has ended.
pub fn advance(screen: &mut Screen, rules: &Rules) -> bool {
    let mut transition = screen.transition.take().unwrap_or_else(|| {
        if rules.version < Version::Sci1Late {
            // The stored number is overwritten, so a second use of it translates it again.
            screen.style = screen.style.modernised();
        }
        let (effect, blackout) = Effect::numbered(screen.style.number);
        Transition {
            effect,
            blackout: blackout.filter(|_| screen.style.blackout),
            elapsed: 0,
            old_pixels: screen.monitor.pixels.clone(),
            old_colours: screen.colours.on_screen().clone(),
        }
    });
    let done = transition.show(screen, rules);
    if done {
        screen.new_picture = 0;
    } else {
        transition.elapsed = transition.elapsed.saturating_add(1);
        screen.transition = Some(transition);
    }
    done
}
