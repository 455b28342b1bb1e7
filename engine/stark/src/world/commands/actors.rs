//! The opcodes that change how an item looks or moves.

use super::{Outcome, switched};
use crate::format::opcode::Op;
use crate::format::xrc::{self, Reference};
use crate::state::Wait;
use crate::tree::*;
use crate::world::World;
use crate::world::movement::{DEGREES_PER_MS, bearing};
use crate::world::path::Rider;

impl<'d> World<'d> {
    pub(super) fn change_item(&mut self, at: Node<'d>, op: Op<'d>) -> Option<Outcome<'d>> {
        use Op::*;
        match op {
            ItemEnable { item, mode } => {
                let item: Item = self.resolve(at, item)?;
                let was_enabled = self.get(item).enabled;
                if mode == 0 || switched(was_enabled, mode) != was_enabled {
                    self.set_enabled(item, switched(was_enabled, mode));
                }
                if mode == 1 && !was_enabled && item.is_inventory() {
                    self.announce_item(item);
                }
            }
            ItemSetActivity { item, activity, wait } => {
                let item = self.instance_at(at, item)?;
                match self.get(item).action.filter(|_| wait) {
                    Some(action) => return Some(Outcome::Wait(Wait::Anim(action))),
                    None => self.stop_and_set_activity(item, activity),
                }
            }
            UseAnimHierarchy { hierarchy } => {
                let hierarchy: AnimHierarchy = self.resolve(at, hierarchy)?;
                let owner = self.owner(hierarchy.node)?;
                self.set_hierarchy(owner, hierarchy);
                let instance = self.instance_of(at, owner)?;
                self.set_activity(instance, xrc::activity::IDLE);
            }
            PlayAnimation { anim, wait } => {
                let anim: Anim = self.resolve(at, anim)?;
                let item = self.instance_of(at, self.owner(anim.node)?)?;
                self.set_movement(item, None);
                self.play_action(item, anim);
                self.edit(anim).held = wait;
                return Some(Outcome::wait_if(wait, Wait::Anim(anim.id())));
            }
            PlayAnimScriptItem { step, wait } => {
                let step: AnimScriptItem = self.resolve(at, step)?;
                let anim: Anim = step.ancestor()?;
                let item = self.instance_of(at, self.owner(anim.node)?)?;
                self.play_action(item, anim);
                self.jump_to_step(step);
                return Some(Outcome::wait_if(wait, Wait::Anim(anim.id())));
            }
            AnimSetFrame { anim, frame } => {
                let (anim, frame) = (self.resolve(at, anim)?, self.read(at, frame)?.integer);
                self.show_frame(anim, frame as u32);
            }
            ActivateTexture { textures } => {
                let textures: TextureSet = self.resolve(at, textures)?;
                self.wear_textures(self.owner(textures.node)?, textures);
            }
            ActivateMesh { mesh } => {
                let mesh: Mesh = self.resolve(at, mesh)?;
                self.wear_mesh(self.owner(mesh.node)?, mesh);
            }
            _ => return None,
        }
        Some(Outcome::Next)
    }

    pub(super) fn move_item(
        &mut self,
        running: Script<'d>,
        at: Node<'d>,
        op: Op<'d>,
    ) -> Option<Outcome<'d>> {
        use Op::*;
        let (item, wait) = match op {
            Item3DPlaceOn { item, place } => {
                let (item, place) = (self.instance_at(at, item)?, self.place(at, place)?);
                let was_in_view = self.is_player_in_view();
                self.put(item, place);
                if was_in_view {
                    self.bring_into_view();
                }
                (item, false)
            }
            ItemPlaceDirection { item, direction } => {
                let item = self.instance_at(at, item)?;
                self.edit(item).heading = self.view().heading_for(direction);
                (item, false)
            }
            WalkTo { place, wait } => {
                let Some(player) = self.view().player() else {
                    self.library.out_of_context(at, "there is no player to walk in this location");
                    return None;
                };
                let goal = self.place(at, place)?.position;
                if self.get(player).position == goal {
                    return None;
                }
                self.walk(player, goal, false);
                (player, wait)
            }
            Item3DWalkTo { item, place, wait } | Item3DRunTo { item, place, wait } => {
                let (item, place) = (self.instance_at(at, item)?, self.place(at, place)?);
                self.walk(item, place.position, matches!(op, Item3DRunTo { .. }));
                (item, wait)
            }
            Item3DSetWalkTarget { item, place } => {
                let (item, place) = (self.instance_at(at, item)?, self.place(at, place)?);
                self.redirect_walk(item, place.position);
                (item, false)
            }
            ItemLookAt { item, place, wait, .. } => {
                let (item, place) = (self.instance_at(at, item)?, self.place(at, place)?);
                let state = self.get(item);
                if state.position == place.position {
                    return None;
                }
                let heading =
                    bearing((place.position - state.position).truncate()).unwrap_or(state.heading);
                self.turn(item, heading, DEGREES_PER_MS);
                (item, wait)
            }
            ItemLookDirection { item, direction, wait } => {
                let item = self.instance_at(at, item)?;
                self.turn(item, self.view().heading_for(direction), DEGREES_PER_MS);
                (item, wait)
            }
            ItemRotateDirection { item, direction, speed, wait } => {
                let item = self.instance_at(at, item)?;
                self.turn(item, self.view().heading_for(direction), speed as f32 / 33_000.0);
                (item, wait)
            }
            Item3DFollowPath { item, path, speed, wait }
            | Item2DFollowPath { item, path, speed, wait } => {
                let item = self.instance_at(at, item)?;
                (self.start_path(at, item, Rider::Item, path, speed)?, wait)
            }
            ItemAnimFollowPath { anim, path, speed, wait } => {
                let anim: Anim = self.resolve(at, anim)?;
                let item = self.instance_of(at, self.owner(anim.node)?)?;
                (self.start_path(at, item, Rider::ItemShowing(anim), path, speed)?, wait)
            }
            LightFollowPath { item, light, path, speed, wait } => {
                let (item, light) = (self.instance_at(at, item)?, self.resolve(at, light)?);
                (self.start_path(at, item, Rider::Light(light), path, speed)?, wait)
            }
            _ => return None,
        };
        if wait {
            self.edit(item).waiter = Some(running.id());
        }
        Some(Outcome::wait_if(wait, Wait::Movement(item.id(), None)))
    }

    fn start_path(
        &mut self,
        at: Node<'d>,
        item: Item<'d>,
        rider: Rider<'d>,
        path: &Reference,
        percent: i32,
    ) -> Option<Item<'d>> {
        let path = self.resolve(at, path)?;
        self.follow_path(item, rider, path, percent as f32 / 100.0);
        Some(item)
    }

    /// The scene item that a reference names, directly or through a template.
    pub fn instance_at(&mut self, at: Node<'d>, item: &Reference) -> Option<Item<'d>> {
        let item = self.resolve(at, item)?;
        self.instance_of(at, item)
    }

    fn instance_of(&self, at: Node<'d>, item: Item<'d>) -> Option<Item<'d>> {
        let instance = self.view().instance(item);
        if instance.is_none() {
            self.library.out_of_context(
                at,
                format_args!("the template {} has no figure in memory", item.address()),
            );
        }
        instance
    }

    fn owner(&self, resource: Node<'d>) -> Option<Item<'d>> {
        let owner = resource.ancestor();
        if owner.is_none() {
            self.library.fault(resource, "it belongs to no item");
        }
        owner
    }
}
