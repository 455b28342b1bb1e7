//! The changes to the interface's state that scripts and changes of location make too.

use super::{BankSound, Stock, World};
use crate::tree::Item;

/// The steps of the chest's anim script that open and close it.
const CHEST_OPENS: u16 = 2;
const CHEST_CLOSES: u16 = 12;

impl<'d> World<'d> {
    pub fn open_inventory(&mut self, open: bool) {
        self.close_action_menu();
        let ui = &mut self.state.ui;
        (ui.inventory.open, ui.inventory.away_ms, ui.still_ms) = (open, None, 0);
    }

    pub fn close_action_menu(&mut self) {
        if self.state.ui.action_menu.take().is_some_and(|menu| menu.hovered.is_some()) {
            self.set_bank_sound(BankSound::ActionHover, false);
        }
    }

    /// Shows that the player has gained an item.
    pub fn announce_item(&mut self, item: Item<'d>) {
        self.state.ui.new_item = Some((item.index, 0));
        self.set_bank_sound(BankSound::NewItem, false);
        self.set_bank_sound(BankSound::NewItem, true);
        self.move_chest(CHEST_OPENS);
    }

    pub(crate) fn close_chest(&mut self) {
        self.move_chest(CHEST_CLOSES);
    }

    fn move_chest(&mut self, step: u16) {
        if let Some(step) =
            self.view().stock_anim(Stock::Chest).and_then(|chest| chest.script()?.child(step))
        {
            self.jump_to_step(step);
        }
    }

    pub(crate) fn set_bank_sound(&mut self, which: BankSound, on: bool) {
        // The mouth's sound is stored as a loop, which nobody wants to hear.
        let once = matches!(which, BankSound::MouthHover);
        match self.view().bank_sound(which) {
            Some(sound) if on && once => self.play_once(sound),
            Some(sound) if on => self.play(sound),
            Some(sound) => self.stop(sound.id()),
            None => {}
        }
    }
}
