//! What a model wears, and how its pose passes from one anim to the next.

use super::World;
use crate::format::xrc::{self, subtype};
use crate::state::{Blend, Outfit};
use crate::tree::{Item, Mesh, TextureSet};
use wayfarer_core::game::TICK_MS;

/// A new anim waits this long, so that one which scripts select for an instant never shows.
const HELD_TICKS: u8 = 2;

impl<'d> World<'d> {
    /// Takes the mesh and textures of the hierarchy, else the model's own, else its templates'.
    pub(super) fn dress(&mut self, item: Item<'d>) {
        let view = self.view();
        let hierarchy = view.find::<xrc::AnimHierarchy>(view.get(item).hierarchy);
        let first = hierarchy.map(|hierarchy| Outfit::under(hierarchy.node)).unwrap_or_default();
        let worn = view.lineage(item).fold(first, |worn, item| worn.or(view.get(item).outfit));
        self.edit(item).figure.get_or_insert_default().worn = worn;
    }

    // As in ScummVM, a model's new textures and a template's new mesh wait for the next anim.

    pub(super) fn wear_textures(&mut self, owner: Item<'d>, textures: TextureSet<'d>) {
        if !owner.is_model() && !owner.is_template() {
            return;
        }
        let outfit = &mut self.edit(owner).outfit;
        match textures.subtype {
            subtype::TEXTURES_BODY => outfit.body = Some(textures.id()),
            subtype::TEXTURES_FACE => outfit.face = Some(textures.id()),
            _ => {
                self.library.fault(textures.node, "it is neither a body's nor a face's texture set")
            }
        }
        if let Some(instance) = self.view().instance(owner).filter(|_| owner.is_template()) {
            self.reapply_anim(instance);
        }
    }

    pub(super) fn wear_mesh(&mut self, owner: Item<'d>, mesh: Mesh<'d>) {
        if owner.is_model() || owner.is_template() {
            self.edit(owner).outfit.mesh = Some(mesh.id());
        }
        if owner.is_model() {
            self.reapply_anim(owner);
        }
    }

    fn reapply_anim(&mut self, item: Item<'d>) {
        if let Some(anim) = self.view().shown_anim(item) {
            self.release_anim(Some(anim.id()));
            self.apply_anim(item, anim);
        }
    }

    /// Lets each model's pose catch up with its anim. Hit tests use the pose, so this is state.
    pub fn pose_models(&mut self) {
        let Some(location) = self.view().location() else { return };
        for model in location.models() {
            let state = self.get(model);
            if !state.enabled {
                continue;
            }
            if state.action.is_none() && state.selected.is_none() {
                self.select_anim(model);
            }
            self.advance_pose(model);
        }
    }

    fn advance_pose(&mut self, model: Item<'d>) {
        let view = self.view();
        let Some(anim) =
            view.shown_anim(model).filter(|anim| anim.subtype == subtype::ANIM_SKELETAL)
        else {
            return;
        };
        let Some(figure) = &view.get(model).figure else { return };
        let now = (anim.id(), view.get(anim).time_ms);
        let blend = figure.blend.filter(|blend| blend.left_ms > TICK_MS).map(|blend| Blend {
            from_ms: blend.from_ms.saturating_add(TICK_MS),
            left_ms: blend.left_ms - TICK_MS,
            ..blend
        });
        let Some(figure) = &mut self.edit(model).figure else { return };
        match figure.pose.filter(|(posed, _)| *posed != now.0) {
            Some(_) if figure.held_ticks < HELD_TICKS => return figure.held_ticks += 1,
            Some((from, from_ms)) => {
                figure.blend = Some(Blend { from, from_ms, left_ms: Blend::LENGTH_MS })
            }
            None => figure.blend = blend,
        }
        (figure.pose, figure.held_ticks) = (Some(now), 0);
    }

    /// Makes every model show its anim at once, where the picture is about to jump anyway.
    pub(super) fn cut_blends(&mut self) {
        for model in self.view().location().into_iter().flat_map(|location| location.models()) {
            if let Some(figure) = &mut self.edit(model).figure {
                (figure.pose, figure.blend, figure.held_ticks) = (None, None, 0);
            }
        }
    }
}
