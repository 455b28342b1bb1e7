//! Drawing a room's picture into the maps.

use super::assets::Assets;
use super::format::picture::{self, Drawn, Options, Target};
use super::ports::PortId;
use super::screen::Screen;
use super::transition::Style;
use super::undither::CommonBlends;
use super::window;
use crate::resource::Version;
use wayfarer_core::Result;

/// A script's wish for a picture.
#[derive(Clone, Copy, Debug)]
pub struct Backdrop {
    pub number: u16,
    pub options: Options,
    pub style: Option<Style>,
}

/// Draws it, beneath any windows, to be shown by the next transition. After an error, whatever
/// could be read has been drawn.
pub fn draw(screen: &mut Screen, assets: &Assets, backdrop: Backdrop) -> Result<()> {
    let data = assets.picture(backdrop.number)?;
    let covered = screen.ports.in_front() != PortId::PICTURE;
    if covered {
        window::lift(screen);
    } else {
        screen.new_picture = 1;
        screen.style = backdrop.style.unwrap_or(screen.style);
    }
    let drawn = paint(screen, assets, &data, backdrop);
    for palette in &drawn.palettes {
        screen.colours.apply(palette, true, screen.moment());
    }
    if assets.rules.version == Version::Sci11 {
        screen.colours.note_picture();
    }
    if covered {
        window::lower(screen, assets);
        if assets.rules.version >= Version::Sci1Early {
            screen.new_picture = 1;
        }
    }
    let within = |error: wayfarer_core::Error| error.within(format!("picture {}", backdrop.number));
    drawn.damage.map(within).map_or(Ok(()), Err)
}

fn paint(screen: &mut Screen, assets: &Assets, data: &[u8], backdrop: Backdrop) -> Drawn {
    let rules = &assets.rules;
    let undithered = screen.undithered && !rules.is_vga();
    let options = Options { undithered, ..backdrop.options };
    let port = screen.ports.picture;
    let bands = &mut screen.bands;
    let mut draw = |maps: &mut _, options| {
        picture::draw(
            data,
            rules,
            options,
            Target { maps, bands, origin: port.origin, rect: port.rect },
        )
    };
    let hides_lines = rules.is_game("iceman") && matches!(backdrop.number, 53..=58 | 61);
    let without_lines = (undithered && hides_lines).then(|| screen.maps.clone());
    let drawn = draw(&mut screen.maps, options);
    if let Some(mut maps) = without_lines {
        draw(&mut maps, Options { without_hidden_lines: true, ..options });
        screen.maps.display = maps.display;
    }
    // The cels of that scene are dithered in a pair that the picture hardly has.
    let also = (rules.is_game("sq3") && backdrop.number == 154).then_some(0xD0);
    screen.common_blends = undithered.then(|| CommonBlends::of(screen.maps.display(), also));
    if screen.maps.display.as_ref() == Some(&screen.maps.visual) && !undithered {
        screen.maps.display = None;
    }
    drawn
}
