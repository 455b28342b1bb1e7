//! Items: their templates, their enabled flag, and which anim each shows.

use super::{View, World};
use crate::format::xrc::{self, activity, subtype};
use crate::tree::{Anim, AnimHierarchy, Id, Item};

/// Chains of templates and of hierarchies are short; only broken data has a cycle.
pub(super) const LONGEST_CHAIN: usize = 32;

impl<'d: 's, 's> View<'d, 's> {
    /// The template of a model or of a level's template.
    pub fn template(self, item: Item<'d>) -> Option<Item<'d>> {
        if !matches!(item.subtype, subtype::ITEM_MODEL | subtype::ITEM_LEVEL_TEMPLATE) {
            return None;
        }
        self.library
            .peek(item.node, &item.data.reference)?
            .typed()
            .filter(|it: &Item| it.is_template())
    }

    /// An item, its template, and that one's template.
    pub fn lineage(self, item: Item<'d>) -> impl Iterator<Item = Item<'d>> + use<'d, 's> {
        std::iter::successors(Some(item), move |item| self.template(*item)).take(LONGEST_CHAIN)
    }

    /// The scene item that a template stands for now; any other item is its own instance.
    #[inline]
    pub fn instance(self, item: Item<'d>) -> Option<Item<'d>> {
        let instances =
            std::iter::successors(Some(item), |item| self.find(self.get(*item).instance));
        instances.take(LONGEST_CHAIN).find(|item| !item.is_template())
    }

    pub(super) fn stock_hierarchy(self, template: Item<'d>) -> Option<AnimHierarchy<'d>> {
        self.find(self.lineage(template).find_map(|template| self.get(template).stock))
    }

    #[inline]
    pub fn shown_anim(self, item: Item<'d>) -> Option<Anim<'d>> {
        let state = self.get(item);
        self.find(state.action.or(state.selected))
    }

    /// The anims of a hierarchy and of those it inherits from, the most basic hierarchy's first.
    pub fn inherited_anims(self, hierarchy: AnimHierarchy<'d>) -> Vec<Anim<'d>> {
        let base = |it: &AnimHierarchy<'d>| self.library.peek(it.node, &it.data.base)?.typed();
        let chain: Vec<_> =
            std::iter::successors(Some(hierarchy), base).take(LONGEST_CHAIN).collect();
        let own = |it: AnimHierarchy<'d>| {
            it.data.anims.iter().filter_map(move |anim| self.library.peek(it.node, anim)?.typed())
        };
        chain.into_iter().rev().flat_map(own).collect()
    }

    /// The anim that an item's hierarchy has for exactly this activity.
    pub fn anim_for(self, item: Item<'d>, activity: i32) -> Option<Anim<'d>> {
        let anims = self.inherited_anims(self.find(self.get(item).hierarchy)?);
        anims.into_iter().rfind(|anim| anim.data.activity == activity)
    }

    /// As [`View::anim_for`], falling back on the hierarchy's first entry.
    fn anim_or_first(self, item: Item<'d>, activity: i32) -> Option<Anim<'d>> {
        let anims = self.inherited_anims(self.find(self.get(item).hierarchy)?);
        let latest = |activity| anims.iter().rfind(|anim| anim.data.activity == activity).copied();
        latest(activity).or_else(|| latest(anims.first()?.data.activity))
    }
}

impl<'d> World<'d> {
    /// Makes an item the instance of its template, and returns that.
    pub(super) fn link_to_template(&mut self, item: Item<'d>) -> Option<Item<'d>> {
        if !matches!(item.subtype, subtype::ITEM_MODEL | subtype::ITEM_LEVEL_TEMPLATE) {
            return None;
        }
        self.resolve_any::<xrc::Item>(item.node, &item.data.reference)?;
        self.link_to_loaded_template(item)
    }

    pub(super) fn link_to_loaded_template(&mut self, item: Item<'d>) -> Option<Item<'d>> {
        let template = self.view().template(item)?;
        self.edit(template).instance = Some(item.id());
        Some(template)
    }

    pub fn set_enabled(&mut self, item: Item<'d>, enabled: bool) {
        // Before the flag is set, since the end of a path puts the old flag back. As in ScummVM, a
        // movement that was given to a disabled item still waits for it to be enabled.
        if !enabled && self.get(item).enabled {
            self.set_movement(item, None);
        }
        self.edit(item).enabled = enabled;
        if item.is_inventory() {
            self.note_possession(item, enabled);
        }
        if !enabled {
            self.drop_action(item);
            self.unselect_anim(item);
        } else if self.get(item).action.is_none() {
            // An action anim that was started while it was disabled is kept.
            self.select_anim(item);
        }
    }

    #[inline]
    pub fn set_activity(&mut self, item: Item<'d>, activity: i32) {
        let state = self.get(item);
        if state.activity == activity && state.action.is_none() && state.selected.is_some() {
            return;
        }
        let state = self.edit(item);
        (state.activity, state.shown_activity) = (activity, activity);
        let action = state.action.take();
        self.release_anim(action);
        self.unselect_anim(item);
        self.select_anim(item);
    }

    pub(super) fn stop_and_set_activity(&mut self, item: Item<'d>, activity: i32) {
        self.set_movement(item, None);
        self.set_activity(item, activity);
    }

    /// Given to a template, it becomes that one's stock and is handed down to its instance.
    pub fn set_hierarchy(&mut self, item: Item<'d>, hierarchy: AnimHierarchy<'d>) {
        let mut next = Some(item);
        for _ in 0..LONGEST_CHAIN {
            let Some(item) = next else { return };
            if !item.is_template() {
                self.drop_action(item);
                self.unselect_anim(item);
                return self.edit(item).hierarchy = Some(hierarchy.id());
            }
            let is_own = hierarchy.ancestor() == Some(item);
            self.edit(item).stock = is_own.then(|| hierarchy.id());
            next = self.find(self.get(item).instance);
        }
    }

    /// Shows the hierarchy's anim for the item's activity, unless one is shown already.
    pub fn select_anim(&mut self, item: Item<'d>) {
        let state = self.get(item);
        if state.selected.is_none()
            && let Some(anim) = self.view().anim_or_first(item, state.shown_activity)
        {
            self.edit(item).selected = Some(anim.id());
            self.apply_anim(item, anim);
        }
    }

    pub(super) fn unselect_anim(&mut self, item: Item<'d>) {
        let selected = self.edit(item).selected.take();
        self.release_anim(selected);
    }

    /// Shows a one-off anim in place of the hierarchy's.
    pub fn play_action(&mut self, item: Item<'d>, anim: Anim<'d>) {
        self.drop_action(item);
        self.unselect_anim(item);
        self.edit(item).action = Some(anim.id());
        self.apply_anim(item, anim);
        if anim.is_timed() {
            let state = self.edit(anim);
            (state.actor, state.done, state.held) = (Some(item.id()), false, false);
            if !anim.data.loops {
                state.time_ms = 0;
            }
        } else if let Some(script) = anim.script() {
            self.jump_anim_script(script, 0);
        }
    }

    pub fn drop_action(&mut self, item: Item<'d>) {
        if self.get(item).action.is_none() {
            return;
        }
        let state = self.edit(item);
        // A model looks idle afterwards while scripts still see its old activity, as in ScummVM.
        if item.is_model() {
            state.shown_activity = activity::IDLE;
        }
        let action = state.action.take();
        self.release_anim(action);
        self.select_anim(item);
    }

    /// Counts one more item that shows an anim.
    pub(super) fn apply_anim(&mut self, item: Item<'d>, anim: Anim<'d>) {
        let state = self.edit(anim);
        state.users = state.users.saturating_add(1);
        self.wake_anim(anim);
        if anim.subtype == subtype::ANIM_SKELETAL {
            let state = self.edit(anim);
            state.lips = None;
            if !anim.data.loops {
                state.time_ms = 0;
            }
            self.dress(item);
        }
    }

    pub(super) fn release_anim(&mut self, anim: Option<Id>) {
        if let Some(anim) = self.find::<xrc::Anim>(anim) {
            let state = self.edit(anim);
            state.users = state.users.saturating_sub(1);
        }
    }
}
