//! A session's saving and loading.

use super::parse::Place;
use super::session::{Event, Session};
use crate::game::{Game, Message, SCREEN_HEIGHT, SCREEN_WIDTH, Slot, TICK_MS};
use crate::gfx::Canvas;
use crate::saves::{self, Date, Entry, Folder, Kind, Save, WrittenFolder};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const THUMBNAIL_WIDTH: u32 = 160;

/// Where a session's slots are kept, if not in memory alone.
#[derive(Clone)]
pub struct SaveFolder {
    pub path: PathBuf,
    /// Whether the game's own menus show and write these files. If not, only steps reach them,
    /// and the menus know just the saves of this run, which makes the run repeatable.
    pub in_menus: bool,
    pub clock: fn() -> Date,
}

#[derive(Default)]
pub struct Slots {
    folder: Option<(Folder, SaveFolder)>,
    written: Option<WrittenFolder>,
    memory: BTreeMap<u32, Vec<u8>>,
    /// What the game was last told.
    listing: Arc<[Slot]>,
    scripted: bool,
}

impl Slots {
    /// Whether a recording supplies the listing and the loads, so that requests are ignored.
    pub fn is_scripted(&self) -> bool {
        self.scripted
    }

    /// Where the game's own files last, unless this run must leave no trace of them.
    pub fn written(&self) -> Option<&WrittenFolder> {
        self.written.as_ref().filter(|_| !self.scripted)
    }

    fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref().map(|(folder, _)| folder)
    }

    fn in_menus(&self) -> bool {
        self.folder.as_ref().is_some_and(|(_, options)| options.in_menus)
    }

    fn in_memory(&self) -> impl Iterator<Item = Entry> {
        self.memory.iter().map(|(number, bytes)| {
            let save = Save::from_bytes(bytes).map(|save| (save.slot, save.kind));
            Entry::new(*number, format!("slot {number}").into(), save)
        })
    }
}

impl Session {
    /// The bytes of a save file for the game as it stands, under the player's name for it.
    pub fn save_to_bytes(&self, name: &str) -> Result<Vec<u8>> {
        Ok(self.pack(&*self.game, Kind::Manual, name.into()).to_bytes())
    }

    /// Continues from the bytes of a save file. On failure the game goes on as it was.
    pub fn load_from_bytes(&mut self, save: &[u8]) -> Result<()> {
        self.load_bytes("the save", save)
    }
}

#[doc(hidden)]
impl Session {
    pub fn set_save_folder(&mut self, options: SaveFolder) {
        let identity = self.game.identity();
        let folder = Folder::new(&options.path, &identity.save_name);
        let files = identity.shared_files.unwrap_or(&identity.save_name);
        self.slots.written = options.in_menus.then(|| WrittenFolder::new(&options.path, files));
        self.slots.folder = Some((folder, options));
        self.refresh_slots();
        self.refresh_files();
    }

    pub fn save_folder(&self) -> Option<&SaveFolder> {
        self.slots.folder.as_ref().map(|(_, options)| options)
    }

    /// Looks at the slots again, as another running copy may have saved. After a recording has
    /// played, this also hands saving and loading back to the player.
    pub fn refresh_slots(&mut self) {
        let was_scripted = std::mem::take(&mut self.slots.scripted);
        let entries = match self.slots.in_menus() {
            true => self.entries().unwrap_or_else(|error| {
                self.events.push(Event::Problem(error.to_string()));
                Vec::new()
            }),
            false => self.slots.in_memory().collect(),
        };
        let listing: Arc<[Slot]> = entries.into_iter().map(|entry| entry.slot).collect();
        let key = |slot: &Slot| (slot.number, slot.name.clone(), slot.saved_at, slot.play_ms);
        if was_scripted || !listing.iter().map(key).eq(self.slots.listing.iter().map(key)) {
            self.slots.listing = listing;
            self.tell_slots();
        }
    }

    /// The occupied slots, in order.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let stored = self.slots.folder().map(|folder| folder.list(Some(&*self.game)));
        let all = stored.transpose()?.into_iter().flatten().chain(self.slots.in_memory());
        let by_number: BTreeMap<_, _> = all.map(|entry| (entry.slot.number, entry)).collect();
        Ok(by_number.into_values().collect())
    }

    /// Replaces the quick save or the autosave. The first one takes the lowest free slot.
    pub fn save_as(&mut self, kind: Kind) -> Result<()> {
        self.require_game()?;
        let entries = self.entries()?;
        let number =
            (entries.iter().find(|entry| entry.kind == kind).map(|entry| entry.slot.number))
                .or_else(|| saves::free_slot(&entries))
                .ok_or_else(|| Error::limit("every save slot is taken"))?;
        let name = if kind == Kind::Auto { "Autosave" } else { "Quick save" };
        self.store(number, self.pack(&*self.game, kind, name.into()), true)
    }

    /// Saves the game as it stands, under the player's own name for it.
    pub fn save_named(&mut self, number: u32, name: String) -> Result<()> {
        self.store(number, self.pack(&*self.game, Kind::Manual, name), true)
    }

    pub fn load_slot(&mut self, number: u32) -> Result<()> {
        self.load_entry(|entry| entry.slot.number == number, &format!("slot {number} is empty"))
    }

    pub fn load_quick_save(&mut self) -> Result<()> {
        self.load_entry(|entry| entry.kind == Kind::Quick, "there is no quick save")
    }

    /// Loads a save of ours or of ScummVM's. On failure the game goes on as it was.
    pub fn load_file(&mut self, path: &Path) -> Result<()> {
        self.load_bytes(&path.display().to_string(), &saves::read(path)?)
    }
}

impl Session {
    pub(super) fn save_step(&mut self, place: Place, title: Option<String>) -> Result<()> {
        let title = title.unwrap_or_else(|| self.game.identity().title.clone());
        match place {
            Place::Quick => self.save_as(Kind::Quick),
            Place::Slot(number) => self.save_named(number, title),
            Place::File(name) => {
                // With no date, equal runs write equal files.
                let mut save = self.pack(&*self.game, Kind::Manual, title);
                save.slot.saved_at = Date::default();
                self.files.write(format!("{name}.{}", saves::EXTENSION), save.to_bytes())
            }
        }
    }

    pub(super) fn load_step(&mut self, place: Place) -> Result<()> {
        match place {
            Place::Quick => self.load_quick_save(),
            Place::Slot(number) => self.load_slot(number),
            Place::File(name) => {
                let (name, bytes) =
                    self.files.read_save(&name, self.game.identity().import_extension)?;
                self.load_bytes(&name, &bytes)
            }
        }
    }

    pub(super) fn save_from_menu(
        &mut self,
        number: u32,
        name: String,
        game: &dyn Game,
    ) -> Result<()> {
        if number >= saves::SLOTS {
            return Err(Error::limit(format!("there is no slot {number}")));
        }
        self.store(number, self.pack(game, Kind::Manual, name), self.slots.in_menus())
    }

    /// Deletes one of the slots that the game's menus show.
    pub(super) fn delete_from_menu(&mut self, number: u32) -> Result<()> {
        if let Some(folder) = self.slots.folder().filter(|_| self.slots.in_menus()) {
            folder.delete(number)?;
        } else if self.slots.memory.remove(&number).is_none() {
            return Err(Error::not_found(format!("slot {number} is empty")));
        }
        self.refresh_slots();
        Ok(())
    }

    /// Shows the slots that a recording lists.
    pub(super) fn script_slots(&mut self, slots: Vec<Slot>) {
        self.slots.scripted = true;
        self.slots.listing = slots.into();
        self.tell_slots();
    }

    pub(super) fn tell_slots(&mut self) {
        self.tell(Message::Slots(self.slots.listing.clone()));
    }

    fn require_game(&self) -> Result<()> {
        match self.game.status().started {
            true => Ok(()),
            false => Err(Error::invalid("no game is under way")),
        }
    }

    fn pack(&self, game: &dyn Game, kind: Kind, name: String) -> Save {
        let status = game.status();
        let [left, top, width, height] = status.thumbnail_area;
        let (width, height) =
            (width.clamp(0, SCREEN_WIDTH) as u32, height.clamp(0, SCREEN_HEIGHT) as u32);
        let thumbnail = (width > 0 && height > 0).then(|| {
            let mut canvas = Canvas::without_cursor();
            game.draw(&mut canvas, 1.0);
            let screen = canvas.render(SCREEN_WIDTH as u32, SCREEN_HEIGHT as u32);
            let area = screen.cropped(left, top, width, height);
            Arc::new(area.resized(THUMBNAIL_WIDTH, (height * THUMBNAIL_WIDTH).div_ceil(width)))
        });
        let saved_at = self.slots.folder.as_ref().map(|(_, options)| (options.clock)());
        let play_ms = status.play_ticks.saturating_mul(TICK_MS.into());
        let slot =
            Slot { number: 0, name, saved_at: saved_at.unwrap_or_default(), play_ms, thumbnail };
        Save::of(game, kind, slot)
    }

    fn store(&mut self, number: u32, mut save: Save, to_folder: bool) -> Result<()> {
        if let Some(folder) = self.slots.folder().filter(|_| to_folder) {
            folder.store(number, &save)?;
        }
        if !self.slots.in_menus() {
            save.slot.saved_at = Date::default();
            self.slots.memory.insert(number, save.to_bytes());
        }
        if !self.slots.scripted {
            self.refresh_slots();
        }
        Ok(())
    }

    fn load_entry(&mut self, wanted: impl Fn(&Entry) -> bool, absent: &str) -> Result<()> {
        let entry = self.entries()?.into_iter().find(wanted);
        let entry = entry.ok_or_else(|| Error::not_found(absent))?;
        match self.slots.memory.get(&entry.slot.number).cloned() {
            Some(bytes) => self.load_bytes(&entry.path.display().to_string(), &bytes),
            None => self.load_file(&entry.path),
        }
    }

    fn load_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        saves::load_into(&mut *self.game, bytes).map_err(|error| error.within(name))?;
        self.jumped();
        Ok(())
    }
}
