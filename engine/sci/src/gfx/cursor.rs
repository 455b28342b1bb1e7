//! The cursor's shape, and where the pointer may go. It is never in the maps.

use super::assets::Assets;
use super::format::{self, Cel};
use super::rect::{Point, Rect};
use serde::{Deserialize, Serialize};

/// One cel of a view.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CelId {
    pub view: u16,
    pub loop_number: i16,
    pub cel: i16,
}

impl CelId {
    pub fn cel(self, assets: &Assets) -> &Cel {
        assets.view(self.view).cel(self.loop_number, self.cel)
    }
}

/// Where the cursor's pixels come from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Shape {
    Resource(u16),
    /// With no hot spot, the cel's displacement gives it.
    Cel {
        id: CelId,
        hot_spot: Option<Point>,
    },
}

/// A cursor through which a larger picture is seen.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Magnifier {
    pub zoom: u8,
    /// The point of the screen that shows the larger picture's corner.
    pub corner: Point,
    pub lens: CelId,
    /// The view whose first cel is the larger picture.
    pub picture: u16,
    /// The colour of the lens's glass.
    pub glass: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cursor {
    pub hidden: bool,
    pub shape: Option<Shape>,
    /// The rectangle of the screen that the pointer must stay in.
    pub confinement: Option<Rect>,
    pub magnifier: Option<Magnifier>,
}

impl Cursor {
    /// Where a pointer that has strayed must be put.
    pub fn confine(&self, pointer: Point) -> Option<Point> {
        let rect = self.confinement.filter(|rect| !self.hidden && !rect.contains(pointer))?;
        Some(rect.nearest(pointer))
    }

    /// What it looks like with the pointer there.
    pub(super) fn image(&self, assets: &Assets, pointer: Point) -> Option<format::Cursor> {
        if let Some(magnifier) = self.magnifier {
            return Some(magnifier.image(assets, pointer));
        }
        match self.shape? {
            Shape::Resource(number) => assets.cursor(number).ok(),
            Shape::Cel { id, hot_spot } => {
                let image = from_cel(id.cel(assets));
                Some(format::Cursor { hot_spot: hot_spot.unwrap_or(image.hot_spot), ..image })
            }
        }
    }
}

fn from_cel(cel: &Cel) -> format::Cursor {
    format::Cursor {
        width: cel.width.max(1) as usize,
        hot_spot: Point::new(cel.width >> 1, cel.height - 1) - cel.displacement,
        pixels: cel.pixels.iter().map(|&colour| (colour != cel.key).then_some(colour)).collect(),
    }
}

impl Magnifier {
    fn image(self, assets: &Assets, pointer: Point) -> format::Cursor {
        let lens = self.lens.cel(assets);
        let picture = assets.view(self.picture).cel(0, 0);
        let mut image = from_cel(lens);
        let (place, zoom) = (pointer - self.corner, i32::from(self.zoom));
        let corner = Point::new(place.x * zoom, place.y * zoom) - image.hot_spot;
        for ((at, pixel), &colour) in (0..).zip(&mut image.pixels).zip(&lens.pixels) {
            if colour == self.glass {
                let seen = picture.pixel(corner + Point::new(at % lens.width, at / lens.width));
                *pixel = seen.or(picture.pixel(Point::default())).filter(|&seen| seen != lens.key);
            }
        }
        image
    }
}
