//! The game as a whole: the global level, the list of levels and places, and the files at the top.

use super::compiler::Compiler;
use super::forest::{Id, Node};
use super::look::{Placing, Slot};
use super::names::{Scope, Sort, Word};
use super::place::Arrival;
use crate::build::document::Field;
use crate::build::{Built, Span};
use std::collections::{BTreeMap, BTreeSet};
use wayfarer_stark::format::xrc::{
    Item, Kind, Knowledge, Payload, Reference, Resource, action, activity, subtype,
};

/// The levels at whose first location the engine starts a game, a demo and the Book of Secrets.
const START_LEVEL: u16 = 0x45;
const DEMO_LEVEL: u16 = 0x4f;
const SECRETS_LEVEL: u16 = 0x7c;
const DEFAULT_LEVEL: &str = "main";
/// The engine opens the diary only while an inventory item of this name is owned.
const DIARY: &str = "Diary";

impl<'a> Compiler<'a> {
    pub fn game(&mut self, manifest: Field<'a>, menus: Field<'a>, built: &mut Built) {
        self.notes.detail =
            manifest.get("detail").and_then(|it| it.integer(1..=4)).map(|it| it as u32);
        self.fonts(manifest, built);
        let root = Resource::new(Kind::ROOT, 0, 0, "Root", Payload::None);
        let root = self.forest.plant("x.xarc".into(), root, Reference::default());
        let stub =
            self.add(root, &Id::at(0, "Global"), Kind::LEVEL, subtype::LEVEL_GLOBAL, Payload::None);
        let global = self.forest.plant_stub(stub, "global/global.xarc".into());
        let game = self.names.add_scope("game", global, None);
        let sets = [
            ("Inventory", subtype::SET_INVENTORY),
            ("State", subtype::SET_STATE),
            ("Persons", subtype::SET_PERSONS),
            ("Diary pages", subtype::SET_DIARY),
        ];
        let [inventory, state, persons, diary] = sets.map(|(name, subtype)| {
            self.append(global, name, Kind::KNOWLEDGE_SET, subtype, Payload::None)
        });
        self.notes.persons.0 = persons;
        let zero = Payload::Knowledge(Knowledge::Integer(0));
        let chapter =
            self.append(state, "Chapter", Kind::KNOWLEDGE, subtype::KNOWLEDGE_INTEGER, zero);
        self.names.define(game, "chapter", Sort::Number, chapter);

        self.cast(manifest);
        let pages = self.diary(diary, manifest);
        self.inventory(inventory, manifest, menus, !pages.is_empty());
        self.scope(game, manifest, state);
        self.levels(root, manifest, menus.require("backdrop"));
        self.resolve_references();
        self.compile_scripts();
        self.finish_hotspots();
        self.menus(menus, manifest, &pages, built);
        self.chapters(manifest, built);
        for (key, name) in [("logo", "1402"), ("credits", "0e02")] {
            if let Some(film) = manifest.get(key).and_then(|it| self.bink(it)) {
                self.loose.insert(format!("global/xarc/{name}.bbb"), film);
            }
        }
        for (path, name) in self.sources.under("files/") {
            self.loose
                .insert(name.into(), self.copy(self.locate(path).unwrap_or(path), Span::default()));
        }
    }

    /// ScummVM finds a font only by the file names of The Longest Journey's own.
    fn fonts(&mut self, manifest: Field, built: &mut Built) {
        const FILES: [(&str, &str); 5] = [
            ("tooltips", "Gara.ttf"),
            ("speech", "flornt.TTF"),
            ("menus", "bradhitc.ttf"),
            ("titles", "folkard.ttf"),
            ("plain", "ARIAL.TTF"),
        ];
        let Some(fonts) = manifest.get("fonts").and_then(Field::table) else { return };
        for (role, name) in FILES {
            let Some(field) = fonts.get(role) else { continue };
            let Some(bytes) =
                self.file(field).and_then(|path| field.check(self.sources.read(path)))
            else {
                continue;
            };
            if ![&b"\0\x01\0\0"[..], b"OTTO", b"true"].iter().any(|mark| bytes.starts_with(mark)) {
                field.error::<()>("this is not a TrueType or OpenType font");
            }
            built.add(format!("fonts/{name}"), bytes);
        }
    }

    fn diary(&mut self, set: Node, manifest: Field<'a>) -> Vec<(Id, Field<'a>)> {
        let page = |table| {
            let (id, unset) = (Id::of(table), Payload::Knowledge(Knowledge::Boolean(false)));
            let node = self.add(set, &id, Kind::KNOWLEDGE, subtype::KNOWLEDGE_BOOLEAN, unset);
            self.names.define(Scope::default(), &id.key, Sort::Page, node);
            (id, table)
        };
        manifest.tables("diary").into_iter().map(page).collect()
    }

    fn inventory(&mut self, set: Node, manifest: Field<'a>, menus: Field<'a>, has_pages: bool) {
        let items = manifest.tables("items");
        let item = |enabled| Payload::Item(Item { enabled, character: -1, ..Item::default() });
        // The first four are never shown as possessions, so one of them can stand for the diary.
        let diary_is_free = has_pages && !items.iter().any(|it| it.key() == "diary");
        let icons = [
            (0, if diary_is_free { DIARY } else { "Nothing" }, "hand"),
            (action::USE, "Hand", "hand"),
            (action::LOOK, "Eye", "eye"),
            (action::TALK, "Mouth", "mouth"),
            (action::EXIT, "Exit", "exit"),
        ];
        for (index, name, key) in icons {
            let id = Id::at(index as usize, name);
            let node = self.add(set, &id, Kind::ITEM, subtype::ITEM_INVENTORY, item(name == DIARY));
            if index == 0 {
                self.notes.empty_hand = node;
            }
            let icon = menus.require("actions").and_then(|it| it.require(key));
            let (plain, lit) =
                (icon.and_then(|it| it.main("picture")), icon.and_then(|it| it.get("lit")));
            self.icons(node, [(activity::IDLE, plain), (activity::LIT, lit)]);
        }
        let fallback = menus.require("item");
        for table in items {
            let id = Id::of(table);
            if id.index.is_some_and(|it| i32::from(it) <= action::EXIT) {
                self.report
                    .error(id.span, "the indices up to 7 stand for actions; choose a higher one");
            }
            let node = self.add(
                set,
                &id,
                Kind::ITEM,
                subtype::ITEM_INVENTORY,
                item(table.flag_or("owned", false)),
            );
            if id.key == "diary" {
                self.forest[node].name = DIARY.into();
            }
            self.names.define(Scope::default(), &id.key, Sort::Item, node);
            let picture = table.get("picture").or(fallback);
            self.icons(node, [(activity::IDLE, picture), (activity::CURSOR, table.get("cursor"))]);
            self.own_hotspot(Scope::default(), node, &id.title(), Some(table));
            self.notes.scripts.extend(table.get("script").map(|it| (Scope::default(), it)));
        }
    }

    /// The pictures of an inventory item. Each is held by its middle when it is the cursor.
    fn icons(&mut self, item: Node, pictures: [(i32, Option<Field>); 2]) {
        let hierarchy = self.hierarchy(item, &Id::at(0, "Pictures"));
        for (activity, field) in pictures {
            if let Some(picture) = field.and_then(|it| self.picture(it)) {
                if picture.art.size.max_element() > 64 {
                    let trouble = "but an item has room for 64x64; make it smaller, or end a \
                                   finer one's name with `@2x`, `@3x` or `@4x`";
                    picture.warn_of_size(self.report, trouble);
                }
                let id = Id::at(activity as usize, &picture.label);
                let slot = Slot { parent: hierarchy, id: &id, activity, name: None };
                let anim = self.stills(&slot, &[picture], &mut Placing::Centred);
                self.enrol(hierarchy, anim);
            }
        }
    }

    fn levels(&mut self, root: Node, manifest: Field<'a>, usual_backdrop: Option<Field>) {
        let places = manifest.tables("places");
        let Some(first) = places.first() else {
            manifest
                .error::<()>("the game has no place; add `[places.ID]` or a file places/ID.toml");
            return;
        };
        let level_of = |place: Field| {
            place
                .get("level")
                .and_then(Word::of)
                .unwrap_or(Word::new(DEFAULT_LEVEL, place.key_span()))
        };
        let named = |key| {
            let word = Word::of(manifest.get(key)?)?;
            let (id, marker) =
                word.text.split_once('.').map_or((&*word.text, None), |it| (it.0, Some(it.1)));
            let Some(&place) = places.iter().find(|it| it.key() == id) else {
                let help = wayfarer_core::typed::suggestion(id, places.iter().map(|it| it.key()));
                return manifest.get(key)?.error(format!("there is no place `{id}`{help}"));
            };
            Some((place, marker.map(|it| Word::new(it, word.span))))
        };
        let (start, secrets) = (named("start").unwrap_or((*first, None)), named("secrets"));
        let entries = [(START_LEVEL, Some(start)), (SECRETS_LEVEL, secrets)];
        let entries: Vec<_> =
            entries.into_iter().filter_map(|(level, it)| Some((level, it?))).collect();

        let mut tables: Vec<_> =
            manifest.tables("levels").into_iter().map(|it| (Id::of(it), Some(it))).collect();
        for level in places.iter().map(|&it| level_of(it)) {
            if !tables.iter().any(|(id, _)| id.key == level.text) {
                tables.push((Id { span: level.span, ..Id::new(level.text) }, None));
            }
        }
        let (mut levels, mut stored_names) = (BTreeMap::new(), BTreeSet::new());
        let mut claim_name = |compiler: &Self, parent: Node, node: Node, id: &Id| {
            if !stored_names.insert((parent, compiler.forest[node].name.clone())) {
                let help =
                    "ScummVM's saves tell them apart by name, so give this one another `name`";
                compiler
                    .report
                    .error(id.span, format!("the name `{}` is taken; {help}", id.name()));
            }
        };
        for (mut id, table) in tables {
            for (index, _) in
                entries.iter().filter(|(_, (place, _))| level_of(*place).text == id.key)
            {
                let is_demo = (*index, id.index) == (START_LEVEL, Some(DEMO_LEVEL));
                if !is_demo && *id.index.get_or_insert(*index) != *index {
                    let help =
                        "the start and the secrets each need a level of their own, without `index`";
                    self.report.error(
                        id.span,
                        format!("this level must have the number {index:#x}; {help}"),
                    );
                }
            }
            let stub = self.add(root, &id, Kind::LEVEL, subtype::LEVEL_GAME, Payload::None);
            claim_name(self, root, stub, &id);
            let level = self
                .forest
                .plant_stub(stub, format!("{0:02x}/{0:02x}.xarc", self.forest[stub].index));
            let scope = self.names.add_scope(&id.key, level, Some(Scope::default()));
            if let Some(table) = table {
                table
                    .tables("characters")
                    .into_iter()
                    .for_each(|it| self.level_character(scope, it));
                self.inner_scope(scope, table);
            }
            levels.insert(id.key, (scope, level));
        }
        for &table in &places {
            let (mut id, (outer, level)) = (Id::of(table), levels[&level_of(table).text]);
            let entry = entries.iter().find(|(_, (place, _))| place.key() == id.key);
            if entry.is_some() && *id.index.get_or_insert(0) != 0 {
                self.report.error(
                    id.span,
                    "the game starts here, so the number must be 0; remove `index`",
                );
            }
            let stub = self.add(level, &id, Kind::LOCATION, 0, Payload::None);
            claim_name(self, level, stub, &id);
            let path = format!(
                "{:02x}/{1:02x}/{1:02x}.xarc",
                self.forest[level].index, self.forest[stub].index
            );
            let location = self.forest.plant_stub(stub, path);
            let scope = self.names.add_scope(&id.key, location, Some(outer));
            self.names.define(Scope::default(), &id.key, Sort::Place, location);
            self.place(
                scope,
                table,
                usual_backdrop,
                Arrival(entry.and_then(|(_, (_, marker))| marker.clone())),
            );
            self.inner_scope(scope, table);
        }
    }

    /// ScummVM demands fifteen titles, each with a subtitle.
    fn chapters(&mut self, manifest: Field, built: &mut Built) {
        let (given, mut file) = (manifest.list_at("chapters"), b"[Chapters]\r\n".to_vec());
        for number in 0..given.len().max(15) {
            let own = given.get(number).and_then(|&it| Word::of(it));
            let title = match own {
                Some(own) => self.words.translate(None, &own.text, own.span),
                None => (String::new(), None),
            };
            let mut parts = title.0.split(':').map(str::trim).filter(|it| !it.is_empty());
            let chapter = format!(
                "{} {}",
                self.words.translate(None, "Chapter", Span::default()).0,
                number + 1
            );
            let game = self.words.header.title.replace(':', "");
            let line = match (parts.next(), parts.next()) {
                (Some(title), Some(subtitle)) => format!("{title}: {subtitle}"),
                (title, _) => format!(
                    "{chapter}: {}",
                    title.unwrap_or(if game.trim().is_empty() { "-" } else { &game })
                ),
            };
            file.extend(
                self.encode(
                    &format!("{number:02}={}\r\n", line.replace(['\r', '\n'], " ")),
                    title.1,
                ),
            );
        }
        built.add("chapters.ini", file);
    }
}
