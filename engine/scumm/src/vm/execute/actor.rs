//! Moving actors, asking about them, and setting their properties.

use super::Operands;
use crate::actor::{self, Animations};
use crate::context::Context;
use crate::resource::{Point, Version};
use crate::vm::opcodes::operations::{Actor, Property};
use crate::vm::variables::var;
use crate::world::printing::NARRATOR;
use crate::world::{actors, targets};

/// A motion flag that only scripts give a meaning to.
const SUSPENDED: u8 = 0x80;

pub fn run(cx: &mut Context, op: Actor, operands: &Operands) -> i32 {
    let [number, a, b, c, ..] = operands.values;
    let is_v6 = cx.version() == Version::V6;
    match op {
        Actor::PutActor => actors::place(cx, number, Point::new(a, b), c),
        Actor::PutActorAtObject => {
            let nowhere = Point::new(if is_v6 { 160 } else { 240 }, 120);
            actors::place(cx, number, targets::point(cx, a).unwrap_or(nowhere), b);
        }
        Actor::PutActorInRoom => actors::set_room(cx, number, a as u8),
        Actor::WalkTo => {
            cx.with_actor(number, |actor, stage| actor.walk_to(stage, Point::new(a, b), None));
        }
        Actor::WalkToTarget if cx.world.actors.get(a).is_none() => {
            actors::walk_to_object(cx, number, a);
        }
        Actor::WalkToObject => actors::walk_to_object(cx, number, a),
        Actor::WalkToActor | Actor::WalkToTarget => actors::walk_to_actor(cx, number, a, b),
        Actor::FaceTarget => actors::face_target(cx, number, a),
        Actor::Animate => _ = cx.with_actor(number, |actor, stage| actor.animate(stage, a)),
        Actor::ChooseActor => cx.world.chosen_actor = number,
        Actor::ActorRoom if is_v6 && matches!(number, 0 | NARRATOR) => {}
        Actor::ActorRoom => return ask(cx, number, |actor| actor.room.into()),
        Actor::ActorElevation => return ask(cx, number, |actor| actor.elevation.into()),
        Actor::ActorCounter => return ask(cx, number, |actor| actor.limbs.counter),
        Actor::ActorScale => return ask(cx, number, |actor| actor.scale_x.into()),
        Actor::ActorMotion => return ask(cx, number, |actor| actor.motion.into()),
        Actor::ActorWidth => return ask(cx, number, |actor| actor.width),
        Actor::ActorCostume => return ask(cx, number, |actor| actor.costume.into()),
        Actor::ActorLayer => return ask(cx, number, |actor| actor.layer),
        Actor::ActorBox => {
            return ask(
                cx,
                number,
                |it| if is_v6 && it.ignores_boxes { 0 } else { it.walk_box.into() },
            );
        }
        Actor::ActorVariable => {
            return ask(cx, number, |actor| actor.variables.get(a as usize).copied().unwrap_or(0));
        }
        Actor::ActorAt => return actors::at(cx.data, cx.world, Point::new(number, a)),
        Actor::IsActorInBox => {
            let inside =
                cx.with_actor(number, |actor, stage| stage.boxes.contains(a, actor.position));
            return inside.unwrap_or(false).into();
        }
        Actor::ClosestActor => return closest(cx, number),
    }
    0
}

pub fn ask(cx: &mut Context, number: i32, query: impl FnOnce(&actor::Actor) -> i32) -> i32 {
    cx.with_actor(number, |actor, _| query(actor)).unwrap_or(0)
}

/// The candidates may be objects too. The highest wins a tie.
fn closest(cx: &mut Context, target: i32) -> i32 {
    let last = cx.get(var::LAST_CANDIDATE).clamp(0, i16::MAX.into());
    let first = cx.get(var::FIRST_CANDIDATE).clamp(0, last);
    cx.spend((last - first) as u32);
    let distances = (first..=last).rev().map(|it| (it, targets::distance(cx, target, it)));
    let nearest = distances.filter(|&(_, it)| it < targets::FAR).min_by_key(|&(_, it)| it);
    nearest.map_or(targets::FAR, |(number, _)| number)
}

pub fn set_property(cx: &mut Context, op: Property, operands: &Operands) {
    let Operands { values: [a, b, ..], ref list, text, .. } = *operands;
    let number = cx.world.chosen_actor;
    let changed = cx.with_actor(number, |actor, stage| match op {
        Property::Costume => actor.set_costume(stage, a),
        Property::Speed => actor.set_speed(stage, a, b),
        Property::Sound => actor.sounds[0] = a as u16,
        Property::Sounds => actor.sounds.iter_mut().zip(list).for_each(|(to, it)| *to = *it as u16),
        Property::WalkAnimation => actor.animations.walk = a,
        Property::TalkAnimations => {
            actor.animations.talk_start = a;
            actor.animations.talk_stop = b;
        }
        Property::StandAnimation => actor.animations.stand = a,
        Property::InitialAnimation => actor.animations.initial = a,
        Property::DefaultAnimations => actor.animations = Animations::default(),
        Property::Reset => actor.reset(),
        Property::ResetFacing => {
            actor.facing = 180;
            actor.reset();
        }
        Property::Elevation => actor.set_elevation(a),
        Property::Colour => actor.set_colour(a, b),
        Property::TalkColour => actor.talk_colour = a as u8,
        Property::Name => actor.name = text.into(),
        Property::Width => actor.width = a,
        Property::BoxScale => {
            actor.set_scale(Some(a), Some(a));
            actor.set_box_scale(a);
        }
        Property::Scale => actor.set_scale(Some(a), Some(b)),
        Property::BothScales => actor.set_scale(Some(a), Some(a)),
        Property::Plane => actor.forced_plane = a as u8,
        Property::IgnoreBoxes => actor.set_ignores_boxes(stage, a != 0),
        Property::IgnoreTurns => actor.ignores_turns = a != 0,
        Property::AnimationDelay => actor.set_animation_delay(a),
        Property::ShadowMode => actor.shadow_mode = a,
        Property::TextOffset => actor.text_offset = Point::new(a, b),
        Property::Variable => {
            if let Some(variable) = actor.variables.get_mut(a as usize) {
                *variable = b;
            }
        }
        Property::Layer => actor.layer = a,
        Property::WalkScript => actor.walk_script = a as u16,
        Property::TalkScript => actor.talk_script = a as u16,
        Property::Stand => {
            actor.stop();
            actor.start_animation(stage, actor.animations.stand);
        }
        Property::Face => {
            actor.turn(a);
            actor.face(stage, a);
        }
        Property::Turn => actor.turn(a),
        Property::Suspend if a != 0 => actor.motion |= SUSPENDED,
        Property::Suspend => actor.motion &= !SUSPENDED,
    });
    if changed.is_some() && matches!(op, Property::Reset | Property::ResetFacing) {
        cx.world.objects.set_classes(number, u32::MAX, false);
    }
}
