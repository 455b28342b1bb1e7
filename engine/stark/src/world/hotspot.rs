//! What the player can do to an item.

use super::{Occasion, View, World};
use crate::format::xrc::{self, action, subtype};
use crate::state::Wait;
use crate::tree::{Item, Label, PatTable, Script};

/// One clickable part of an item: its action table in that position.
#[derive(Clone, Copy, PartialEq)]
pub struct Hotspot<'d> {
    pub item: Item<'d>,
    pub ordinal: usize,
}

impl<'d> Hotspot<'d> {
    pub fn table(self) -> Option<PatTable<'d>> {
        self.item.children().nth(self.ordinal)
    }
}

impl<'d: 's, 's> View<'d, 's> {
    /// Each action of a hotspot with its script: its own, then those of its templates that it lacks.
    pub fn actions(self, hotspot: Hotspot<'d>) -> Vec<(i32, Script<'d>)> {
        let Some(own) = hotspot.table() else { return Vec::new() };
        let inherited = self
            .lineage(hotspot.item)
            .skip(1)
            .map_while(|template| template.children::<xrc::PatTable>().next());
        let mut actions: Vec<(i32, Script)> = Vec::new();
        for table in std::iter::once(own).chain(inherited) {
            for &(action, index) in table.data.entries.iter().rev() {
                if let Some(script) = table.child(index)
                    && actions.iter().all(|(known, _)| *known != action)
                {
                    actions.push((action, script));
                }
            }
        }
        actions.sort_by_key(|(action, _)| *action);
        actions
    }

    /// The actions that would run now, in rising order.
    pub fn runnable_actions(self, hotspot: Hotspot<'d>) -> Vec<i32> {
        let actions = self.actions(hotspot).into_iter();
        actions
            .filter(|(_, script)| self.may_run(*script, Occasion::Action))
            .map(|(action, _)| action)
            .collect()
    }

    /// What a click does whatever the player holds.
    pub fn default_action(self, hotspot: Hotspot<'d>) -> Option<i32> {
        let action = hotspot.table()?.data.default_action;
        (action != -1 && self.runnable_actions(hotspot).contains(&action)).then_some(action)
    }

    /// The action that waits for the player to walk or turn, unless her walk has been given up.
    fn errand(self) -> Option<Script<'d>> {
        let player = self.state.story.player?;
        self.awake_scripts().find(|script| {
            let wait = self.get(*script).wait;
            script.subtype == subtype::SCRIPT_ACTION
                && matches!(wait, Some(Wait::Movement(item, None | Some(true))) if item == player)
        })
    }

    pub fn is_exit(self, hotspot: Hotspot<'d>) -> bool {
        self.default_action(hotspot) == Some(action::EXIT)
    }

    /// A table's name, or the label that a script has put in its place.
    pub fn table_name(self, table: PatTable<'d>) -> &'d [u8] {
        let label: Option<Label> = self.find(self.get(table).label);
        &label.map_or(table.node, |label| label.node).entry.name
    }

    pub fn title(self, hotspot: Hotspot<'d>) -> &'d [u8] {
        let title =
            hotspot.table().map_or(&*hotspot.item.node.entry.name, |table| self.table_name(table));
        // An internal name that the game's own executable replaces too.
        if title.eq_ignore_ascii_case(b"Default April PAT") { b"April" } else { title }
    }
}

impl<'d> World<'d> {
    /// Runs the first slice of an action's script, and says whether it could.
    ///
    /// An action that is bringing the player to an exit would change the location under a cutscene
    /// begun on the way, and control would never return. So a cutscene ends her walk, and once she
    /// has arrived it is too late to begin one.
    pub fn act(&mut self, hotspot: Hotspot<'d>, action: i32) -> bool {
        let view = self.view();
        let (player, errand) = (view.player(), view.errand());
        let is_walking = player.is_some_and(|player| view.walk_of(player).is_some());
        if view.state.story.destination.is_some() || (errand.is_some() && !is_walking) {
            return false;
        }
        let script = view.actions(hotspot).into_iter().find(|(own, _)| *own == action);
        let runs = script.is_some_and(|(_, script)| self.offer(script, Occasion::Action));
        if let Some((player, errand)) = player.zip(errand)
            && !self.state.story.interactive
            && self.get(player).waiter == Some(errand.id())
        {
            self.set_movement(player, None);
        }
        runs
    }
}
