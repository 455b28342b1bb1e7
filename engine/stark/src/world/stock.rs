//! The interface's pictures and sounds, which the static level holds in fixed positions.

use super::View;
use crate::format::xrc::{Kind, activity, subtype};
use crate::tree::{Anim, Image, Item, Node, Sound, TreeId};

/// The position of an anim under the static level's one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stock {
    DefaultCursor,
    InventoryUp,
    InventoryDown,
    ActiveCursor,
    /// Holds pictures and sounds, and is not shown itself.
    Bank,
    ActionMenu,
    OptionsUp,
    OptionsDown,
    QuitButton,
    PassiveCursor,
    EyeCursor,
    HandCursor,
    MouthCursor,
    CheckBox,
    Slider,
    DiaryButton,
    Chest,
    Exit,
    ExitLeft,
    ExitRight,
    PanelWithOptions,
    Panel,
    UnreadDiaryButton,
}

/// The position of a picture in the bank.
pub(crate) enum BankImage {
    Inventory = 0,
    Bullet = 4,
}

/// The position of a sound in the bank.
pub(crate) enum BankSound {
    MouthHover,
    ActionHover,
    NewItem,
}

impl<'d: 's, 's> View<'d, 's> {
    pub(crate) fn stock_anim(self, stock: Stock) -> Option<Anim<'d>> {
        self.resident(TreeId::Static)?.stock_anim(stock as usize)
    }

    pub(crate) fn present_frame(self, anim: Anim<'d>) -> Option<Image<'d>> {
        anim.frame(self.get(anim).frame)
    }

    pub(crate) fn stock(self, stock: Stock) -> Option<Image<'d>> {
        self.present_frame(self.stock_anim(stock)?)
    }

    pub(crate) fn bank_image(self, image: BankImage) -> Option<Image<'d>> {
        self.stock_anim(Stock::Bank)?.descendants().filter_map(Node::typed).nth(image as usize)
    }

    pub(crate) fn bank_sound(self, sound: BankSound) -> Option<Sound<'d>> {
        self.stock_anim(Stock::Bank)?
            .child_of(Kind::CONTAINER, subtype::CONTAINER_SOUNDS)?
            .children()
            .nth(sound as usize)
    }

    /// An inventory item's picture for one of its activities.
    pub(crate) fn icon(self, item: Item<'d>, activity: i32) -> Option<Image<'d>> {
        self.present_frame(self.anim_for(item, activity)?)
    }

    /// The picture that stands for an inventory item under the pointer.
    pub(crate) fn cursor_icon(self, index: impl TryInto<u16>) -> Option<Image<'d>> {
        let item = self.inventory_item(index)?;
        [activity::CURSOR, activity::ACTIVE_CURSOR, activity::IDLE]
            .into_iter()
            .find_map(|activity| self.icon(item, activity))
    }
}
