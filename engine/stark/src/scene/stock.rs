//! Measures and draws the interface's pictures.

use crate::tree::Image;
use crate::world::{Stock, View};
use glam::IVec2;
use wayfarer_core::gfx::{Canvas, Look};

impl<'d: 's, 's> View<'d, 's> {
    pub(crate) fn size_of(self, image: Option<Image<'d>>) -> IVec2 {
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
    pub(crate) fn draw_anchored(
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
}
