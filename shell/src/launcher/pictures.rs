//! What is read about a game once it is in sight: its picture, and its latest save.

use super::library::Entry;
use crate::start;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wayfarer_authoring::build::COVER;
use wayfarer_core::game::{Game, Settings, Slot};
use wayfarer_core::gfx::{Alpha, Canvas, Picture, Rect};
use wayfarer_core::saves::{self, Folder};
use wayfarer_core::vfs::{GameLayers, Vfs};
use wayfarer_engine::factory;

/// The width of a picture in the list.
pub const SMALL: u32 = 160;
/// A main menu has faded in after this many ticks.
const MENU_TICKS: u32 = 30;
/// How long a game is played in search of its title screen.
const TITLE_SECONDS: u32 = 25;

#[derive(Clone)]
pub struct Looks {
    pub small: Arc<Picture>,
    pub large: Arc<Picture>,
    /// Its colours, blurred, for behind everything.
    pub haze: Arc<Picture>,
}

impl Looks {
    /// From the game's cover, or else its main menu or latest save, drawn about `width` pixels wide.
    pub fn of(entry: &Entry, width: u32, save_folder: &Path) -> Result<Option<Self>> {
        let Some(picture) = picture(entry, width, save_folder)? else { return Ok(None) };
        let large = Arc::new(cropped_to_screen(&picture, width));
        let small = Arc::new(large.resized(SMALL, SMALL * 3 / 4));
        let enlarged = |picture: Picture, width: u32| {
            let mut canvas = Canvas::new();
            canvas.picture(&Arc::new(picture), Rect::SCREEN);
            canvas.render(width, width * 3 / 4)
        };
        // Enlarging in several steps rounds off the corners that one step leaves.
        let haze = [12, 20, 36, 64].into_iter().fold(small.resized(8, 6), enlarged);
        Ok(Some(Self { small, large, haze: Arc::new(haze) }))
    }
}

fn picture(entry: &Entry, width: u32, save_folder: &Path) -> Result<Option<Picture>> {
    if let Some((header, sources)) = &entry.sources {
        let Some(art) = header.cover(sources).transpose()? else { return Ok(None) };
        let own = art.size.x.max(1) as u32;
        return Ok(Some(match width < own {
            true => art.draw_at(width, (art.size.y as u32 * width).div_ceil(own))?,
            false => art.draw_up_to(width.div_ceil(own))?,
        }));
    }
    if let Some(cover) = Vfs::game(&entry.game, &GameLayers::default())?.open(COVER)? {
        return Ok(Some(Picture::from_png(&cover.read_all()?, Alpha::Straight)?));
    }
    let Some(mut game) = open(entry)? else { return Ok(None) };
    if game.screen().is_none() {
        (0..MENU_TICKS).for_each(|_| game.tick());
    } else if let Some(progress) = Progress::latest(entry, save_folder)? {
        saves::load_into(&mut *game, &saves::read(&progress.path)?)?;
    } else {
        game = best_moment(game, TITLE_SECONDS);
    }
    let mut canvas = Canvas::without_cursor();
    game.draw(&mut canvas, 1.0);
    Ok(Some(canvas.render(width.max(640), width.max(640) * 3 / 4)))
}

/// A DOS game opens with logos and black, so this plays on, and keeps the screen that has most to see.
fn best_moment(mut game: Box<dyn Game>, seconds: u32) -> Box<dyn Game> {
    let detail = |game: &dyn Game| {
        let pixels = game.screen().map(Picture::into_pixels).unwrap_or_default();
        // Two apart, so that a dithered ground counts as plain.
        pixels.windows(3).filter(|row| row[0] != row[2]).count()
    };
    let mut best = (detail(&*game), game.fork());
    for _ in 1..seconds {
        (0..30).for_each(|_| game.tick());
        // A later screen must be clearly better, so that a title wins over the scene after it.
        let score = detail(&*game);
        if score > best.0 + best.0 / 2 {
            best = (score, game.fork());
        }
    }
    best.1
}

/// The middle of a picture in the shape of the screen, no wider than it needs to be.
fn cropped_to_screen(picture: &Picture, most: u32) -> Picture {
    let width = picture.width().min(picture.height() * 4 / 3).max(1);
    let height = (width * 3 / 4).max(1);
    let margin = |whole: u32, part: u32| (whole.saturating_sub(part) / 2) as i32;
    let (left, top) = (margin(picture.width(), width), margin(picture.height(), height));
    let middle = picture.cropped(left, top, width, height);
    if width >= 2 * most { middle.resized(most, most * 3 / 4) } else { middle }
}

/// The game, if it can be had without a build.
fn open(entry: &Entry) -> Result<Option<Box<dyn Game>>> {
    let hints = &entry.editions[0].hints;
    let create = || factory::create(&entry.game, hints, start::SEED, Settings::default());
    Ok((entry.is_playable() && entry.sources.is_none()).then(create).transpose()?)
}

/// The save from which a game continues.
#[derive(Clone)]
pub struct Progress {
    pub path: PathBuf,
    pub slot: Slot,
}

impl Progress {
    pub fn latest(entry: &Entry, save_folder: &Path) -> Result<Option<Self>> {
        let gameid = &entry.editions[0].gameid;
        // A game that cannot be opened says why when it is started.
        let importer = open(entry).ok().flatten();
        let name = importer.as_ref().map_or(gameid, |game| &game.identity().save_name);
        let saves = Folder::new(save_folder, name).list(importer.as_deref())?;
        // ScummVM's saves do not say which game they are of; only their names do.
        let is_own = |save: &saves::Entry| {
            let file = save.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            file.starts_with(&saves::file_stem(name).to_lowercase())
        };
        let sound = saves.into_iter().filter(|save| save.problem.is_none() && is_own(save));
        let latest = sound.max_by_key(|save| (save.slot.saved_at, save.slot.play_ms));
        Ok(latest.map(|save| Self { path: save.path, slot: save.slot }))
    }
}
