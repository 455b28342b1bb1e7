//! The interface's pictures and sounds, which the static level holds in fixed positions.

use crate::format::xrc::{Kind, activity, subtype};
use crate::tree::{Anim, Image, Item, Node, Sound, TreeId};
use crate::world::View;
use glam::IVec2;
use wayfarer_core::gfx::{Canvas, Look};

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
pub(super) enum BankImage {
    Inventory = 0,
    Bullet = 4,
}

/// The position of a sound in the bank.
pub(super) enum BankSound {
    MouthHover,
    ActionHover,
    NewItem,
}

impl<'d: 's, 's> View<'d, 's> {
    pub(super) fn stock_anim(self, stock: Stock) -> Option<Anim<'d>> {
        self.resident(TreeId::Static)?.stock_anim(stock as usize)
    }

    pub(super) fn present_frame(self, anim: Anim<'d>) -> Option<Image<'d>> {
        anim.frame(self.get(anim).frame)
    }

    pub(super) fn stock(self, stock: Stock) -> Option<Image<'d>> {
        self.present_frame(self.stock_anim(stock)?)
    }

    pub(super) fn size_of(self, image: Option<Image<'d>>) -> IVec2 {
        image.and_then(|image| self.library.still(image)).map_or(IVec2::ZERO, |still| still.size)
    }

    pub fn stock_size(self, stock: Stock) -> IVec2 {
        self.size_of(self.stock(stock))
    }

    /// Draws a stock picture by its top-left corner.
    pub fn draw_stock(self, canvas: &mut Canvas, stock: Stock, corner: IVec2, look: Look) {
        self.stock(stock)
            .into_iter()
            .for_each(|image| self.draw_still(canvas, image, corner, look));
    }

    /// Draws a picture, if there is one, with its anchor on a point.
    pub(super) fn draw_anchored(
        self,
        canvas: &mut Canvas,
        image: Option<Image<'d>>,
        point: IVec2,
        look: Look,
    ) {
        image.into_iter().for_each(|image| {
            self.draw_still(canvas, image, point.saturating_sub(image.data.anchor), look)
        });
    }

    pub(super) fn bank_image(self, image: BankImage) -> Option<Image<'d>> {
        self.stock_anim(Stock::Bank)?.descendants().filter_map(Node::typed).nth(image as usize)
    }

    pub(super) fn bank_sound(self, sound: BankSound) -> Option<Sound<'d>> {
        self.stock_anim(Stock::Bank)?
            .child_of(Kind::CONTAINER, subtype::CONTAINER_SOUNDS)?
            .children()
            .nth(sound as usize)
    }

    /// An inventory item's picture for one of its activities.
    pub(super) fn icon(self, item: Item<'d>, activity: i32) -> Option<Image<'d>> {
        self.present_frame(self.anim_for(item, activity)?)
    }

    /// The picture that stands for an inventory item under the pointer.
    pub(super) fn cursor_icon(self, index: impl TryInto<u16>) -> Option<Image<'d>> {
        let item = self.inventory_item(index)?;
        [activity::CURSOR, activity::ACTIVE_CURSOR, activity::IDLE]
            .into_iter()
            .find_map(|activity| self.icon(item, activity))
    }
}
