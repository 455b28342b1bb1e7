//! Which actors are erased and drawn in a frame. Each strip remembers who was drawn in it.

use super::cel::{Canvas, Placement, Pose};
use super::screen::{REPAINT, RESTORED, Screen, WIDTH};
use super::{ACTORS_IN_COLOUR, Palette, Scene};
use crate::actor::{Actor, Actors, OWN_COLOUR, Stage};
use crate::resource::costume::Costume;
use crate::resource::{Class, Point, Rect, Version};
use serde::{Deserialize, Serialize};

/// From version 5 on, this index darkens what is beneath it.
const SHADOW_INDEX: u8 = 13;
/// In an actor's shadow mode: all of it is a shadow.
const ALL_SHADOW: i32 = 0x20;
const DARK_GREY: u8 = 8;
/// The colour of a costume that stays black in the dark.
const OUTLINE: usize = 12;

fn mark_of(actor: &Actor) -> u32 {
    1u32.checked_shl(actor.number.into()).unwrap_or(0)
}

/// Flags the actors that share a strip with anything else.
pub fn flag_for_redraw(screen: &Screen, actors: &mut Actors) {
    let marks = screen.visible_strips().map(|strip| screen.marks(strip));
    let crowded = marks.filter(|marks| marks.count_ones() > 1).fold(0, |all, marks| all | marks);
    for actor in actors.iter_mut() {
        actor.redraw |= screen.needs_full_redraw() || crowded & mark_of(actor) != 0;
    }
}

pub fn erase(screen: &mut Screen, scene: Scene, actors: &mut Actors) {
    for strip in screen.visible_strips() {
        screen.unmark(strip, REPAINT | RESTORED);
    }
    for actor in actors.iter_mut() {
        let is_leaving = std::mem::take(&mut actor.drawn.erase);
        let is_changing = actor.redraw && actor.drawn.rows.is_some();
        if !is_leaving && !is_changing {
            continue;
        }
        let (top, bottom) = actor.drawn.rows.unwrap_or_default();
        let mut strips = screen.visible_strips();
        let is_marked = |screen: &Screen, strip| screen.marks(strip) & mark_of(actor) != 0;
        while let Some(first) = strips.find(|&strip| is_marked(screen, strip)) {
            let end = strips.find(|&strip| !is_marked(screen, strip)).unwrap_or(strips.end);
            (first..end).for_each(|strip| screen.unmark(strip, mark_of(actor)));
            let covered = Rect::new(8 * first, top.into(), 8 * end, bottom.into());
            screen.reveal(scene, screen.on_screen(covered));
        }
    }
}

pub fn actor_at(screen: &Screen, stage: Stage, actors: &Actors, point: Point) -> Option<u8> {
    let holds = |(top, bottom): (u8, u8)| (top.into()..=bottom.into()).contains(&point.y);
    let is_there = |actor: &&Actor| {
        screen.marks(point.x / 8) & mark_of(actor) != 0
            && actor.drawn.rows.is_some_and(holds)
            && !actor.has_class(stage, Class::Untouchable)
    };
    actors.iter().find(is_there).map(|actor| actor.number)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sprites {
    /// The indices with which the last actor was drawn. In the dark the next inherits half of them.
    colours: [u8; 32],
}

impl Sprites {
    pub fn draw(
        &mut self,
        screen: &mut Screen,
        palette: &Palette,
        scene: Scene,
        stage: Stage,
        actor: &mut Actor,
    ) {
        let scale = actor.scale_for_drawing(stage);
        actor.drawn.rows = None;
        let Some(costume) = scene.data.costume(actor.costume.into()) else { return };
        let inks = &self.inks(scene, actor, costume);
        let (scroll, height) = (screen.scroll(), screen.room_height());
        let sense = if actor.direction() == 0 && costume.mirrors { -1 } else { 1 };
        let pose = Pose {
            origin: Point::new(
                actor.position.x - scroll,
                actor.position.y - i32::from(actor.elevation),
            ),
            scale,
            sense,
        };
        let plane = usize::from(actor.plane(stage)).min(scene.room.map_or(0, |room| room.planes));

        let (mut carry_x, mut carry_y) = (0, 0);
        for cel in actor.limbs.cels(costume).filter_map(|(limb, cel)| costume.cel(limb, cel)) {
            let placed = Placement::new(cel, carry_x + cel.offset.x, carry_y + cel.offset.y, pose);
            carry_x += cel.carry.x;
            carry_y -= cel.carry.y;
            let Some(placed) = placed else { continue };
            let Rect { left, top, right, bottom } = placed.bounds;
            if top >= height || bottom <= 0 {
                continue;
            }
            screen.mark(left + scroll, right + 1 + scroll, mark_of(actor));
            if left >= WIDTH || right <= 0 {
                continue;
            }
            let (top, bottom) = (top.max(0) as u8, bottom.min(height) as u8);
            let (above, below) = actor.drawn.rows.unwrap_or((top, bottom));
            actor.drawn.rows = Some((top.min(above), bottom.max(below)));
            let (front, mask) = screen.masked_front(plane);
            let shadow = palette.shadow();
            actor.redraw |= placed.draw(&mut Canvas { front, mask, scroll, height, inks, shadow });
        }
    }

    fn inks(&mut self, scene: Scene, actor: &Actor, costume: &Costume) -> [Option<u8>; 32] {
        let own = costume.palette();
        if scene.lights & ACTORS_IN_COLOUR == 0 {
            self.colours[..own.len() / 2].fill(DARK_GREY);
            self.colours[OUTLINE] = 0;
        } else {
            for ((index, &own), chosen) in self.colours.iter_mut().zip(own).zip(actor.colours) {
                *index = if chosen == OWN_COLOUR { own } else { chosen };
            }
        }
        let has_shadows = scene.version() > Version::V4;
        let is_shadow = |index| index == SHADOW_INDEX || actor.shadow_mode & ALL_SHADOW != 0;
        self.colours.map(|index| (!has_shadows || !is_shadow(index)).then_some(index))
    }
}
