//! The static level and the menu screens, as `stock/menus.toml` lays them out.

use super::assets::BUILT_IN;
use super::compiler::Compiler;
use super::forest::{Id, Node, Tree};
use super::hotspot::pixel;
use super::look::{Placing, Slot, text_image};
use super::names::Word;
use super::picture::Picture;
use super::place::{flat, scenery};
use super::sound::Role;
use super::stock;
use crate::build::document::{Field, Value, all};
use crate::build::{Art, Built, Report, Sources, Span};
use glam::IVec2;
use wayfarer_stark::format::xrc::{Kind, Layer, Payload, Reference, Resource, activity, subtype};

const LAYOUT: &str = "stock/menus.toml";
const SCREEN: IVec2 = IVec2::new(640, 480);

/// The interface's pictures, in the order by which the engine finds them.
#[rustfmt::skip]
const PICTURES: [&str; 23] = [
    "cursor", "inventory_up", "inventory_down", "active_cursor", "bank", "action_menu", "dialog_up",
    "dialog_down", "quit", "busy_cursor", "eye_cursor", "hand_cursor", "mouth_cursor", "check_box",
    "slider", "diary", "chest", "exit_marker", "exit_marker_left", "exit_marker_right",
    "choice_panel", "speech_panel", "diary_unread",
];

const TITLE_SCREEN: &str = "MainMenuLocation";
const DIARY_SCREEN: &str = "DiaryPages";
const SCREENS: [&str; 7] = [
    TITLE_SCREEN,
    "DiaryIndexLocation",
    "LoadSaveLocation",
    "DiaryLog",
    DIARY_SCREEN,
    "DiaryFMV",
    "OptionLocation",
];

pub fn read(sources: &Sources, report: &Report) -> Option<Value> {
    if let Some(own) = sources.find(LAYOUT) {
        return Value::read(sources, own, report);
    }
    let text = stock::file(LAYOUT)?;
    Value::parse(text, report.add_file(LAYOUT.into(), text), report)
}

impl Compiler<'_> {
    pub fn menus(
        &mut self,
        layout: Field,
        manifest: Field,
        pages: &[(Id, Field)],
        built: &mut Built,
    ) {
        let level = Resource::new(Kind::LEVEL, subtype::LEVEL_STATIC, 1, "Static", Payload::None);
        let address = Reference::default().child(Kind::LEVEL, level.index);
        let level = self.forest.plant("static/static.xarc".into(), level, address.clone());
        let parent = self.append(
            level,
            "Interface",
            Kind::ITEM,
            subtype::ITEM_GLOBAL_TEMPLATE,
            Payload::Item(scenery()),
        );
        for (at, name) in PICTURES.into_iter().enumerate() {
            if let Some(table) =
                layout.require("pictures").and_then(|it| it.require(name)).and_then(Field::table)
            {
                let slot =
                    Slot { parent, id: &Id::at(at, name), activity: activity::IDLE, name: None };
                self.look(&slot, table, &mut Placing::Cornered { offset: IVec2::ZERO });
            }
        }
        // Read even without a page, so that its keys are known.
        let page_layout = layout
            .require("diary_page")
            .inspect(|it| _ = (it.get("at"), text_image(*it, Vec::new())));
        for (index, name) in (0..).zip(SCREENS) {
            let location = Resource::new(Kind::LOCATION, 0, index, name, Payload::None);
            let path = format!("static/{0}/{0}.xarc", name.to_lowercase());
            let root = self.forest.plant(path, location, address.child(Kind::LOCATION, index));
            if let Some(screen) = layout.require("screens").and_then(|it| it.require(name)) {
                self.screen(root, screen, layout, manifest);
            }
            if let Some(layout) = page_layout.filter(|_| name == DIARY_SCREEN) {
                pages.iter().for_each(|(id, page)| self.diary_page(root, id, *page, layout));
            }
        }
        // The engine skips all up to a line of dashes.
        let mut file = b"The words of the interface\r\n---\r\n[Language]\r\n".to_vec();
        for field in layout.require("words").map(Field::values).unwrap_or_default() {
            let text = self.words.translate(None, field.text().unwrap_or_default(), field.span());
            file.extend(
                self.encode(
                    &format!("{}={}\r\n", field.key(), text.0.replace('\n', "\\n")),
                    text.1,
                ),
            );
        }
        built.add("language.ini", file);
    }

    fn screen(&mut self, root: Node, screen: Field, layout: Field, manifest: Field) {
        let is_title = screen.key() == TITLE_SCREEN;
        let layer =
            self.append(root, "Menu", Kind::LAYER, subtype::LAYER_2D, Payload::Layer(flat()));
        let background = self.background(screen, manifest.get("cover").filter(|_| is_title));
        self.backdrop(
            layer,
            &Id::new(screen.text_at("background_name").unwrap_or("BGImage")),
            background,
        );
        let has_films = |tree: &Tree| !self.forest.descendants(tree.root, Kind::FMV).is_empty();
        let features = [
            ("credits", manifest.get("credits").is_some()),
            ("secrets", manifest.get("secrets").is_some()),
            ("films", self.forest.trees.iter().any(has_films)),
        ];
        for table in screen.require("widgets").map(Field::values).unwrap_or_default() {
            if table.get("needs").and_then(|it| it.choice(&features)) == Some(false) {
                table.values();
                continue;
            }
            self.widget(layer, &Id::new(table.key()), table, |compiler, slot, placing| {
                compiler.look(slot, table, placing)
            });
        }
        let sounds =
            self.append(root, "Sounds", Kind::CONTAINER, subtype::CONTAINER_SOUNDS, Payload::None);
        let list = [layout.get("sounds"), screen.get("sounds")].into_iter().flatten().last();
        for (at, field) in list.map(Field::list).unwrap_or_default().into_iter().enumerate() {
            self.sound(sounds, &Id::at(at, format!("Sound {at}")), field, Role::Effect);
        }
        if let Some(music) = manifest.get("title_music").filter(|_| is_title) {
            self.sound(root, &Id::of(music), music, Role::Music);
        }
    }

    /// A screen's pictures, one over the other. A cover takes the place of the lowest.
    fn background(&self, screen: Field, cover: Option<Field>) -> Option<Picture> {
        let header = &self.words.header;
        let title = if header.title == header.id { "" } else { &header.title };
        let mut fields = screen.require("background")?.list();
        fields.splice(..fields.len().min(cover.iter().count()), cover);
        let layers = all(fields.into_iter().map(|it| self.whole_picture(it, Some(title))))?;
        for layer in &layers {
            let stretch = layer.art.size.as_vec2() / SCREEN.as_vec2();
            if stretch.max_element() > 1.02 * stretch.min_element() {
                let trouble = "and is stretched out of shape to fill 640x480; make it 4:3";
                layer.warn_of_size(self.report, trouble);
            }
        }
        let is_built_in = layers.iter().all(|it| it.key.starts_with(BUILT_IN));
        let keys: Vec<_> = layers.iter().map(|it| &it.key).collect();
        let key = format!("{}layers {keys:?}", if is_built_in { BUILT_IN } else { "" });
        let art =
            screen.check(Art::layered(SCREEN, layers.iter().map(|it| it.art.clone()).collect()))?;
        Some(Picture { art, key, ..layers.into_iter().next()? })
    }

    fn widget(
        &mut self,
        layer: Node,
        id: &Id,
        table: Field,
        look: impl FnOnce(&mut Self, &Slot, &mut Placing) -> Node,
    ) {
        let item = self.layer_item(layer, id, subtype::ITEM_BACKGROUND_ELEMENT, scenery());
        let parent = self.hierarchy(item, &Id::at(0, id.name()));
        let mut placing = Placing::at(table.get("at").and_then(pixel).unwrap_or_default());
        let anim = look(
            self,
            &Slot { parent, id: &Id::at(0, id.name()), activity: activity::IDLE, name: None },
            &mut placing,
        );
        self.enrol(parent, anim);
        self.set_position(item, placing.position());
    }

    /// The engine shows the first item of the layer that has the name of the page's variable.
    fn diary_page(&mut self, root: Node, id: &Id, page: Field, layout: Field) {
        let id = Id { index: None, span: Span::default(), ..id.clone() };
        let layer = self.add(
            root,
            &id,
            Kind::LAYER,
            subtype::LAYER_2D,
            Payload::Layer(Layer { enabled: false, ..flat() }),
        );
        if page.get("picture").is_some() {
            return self.widget(layer, &id, page, |compiler, slot, placing| {
                compiler.look(slot, page, placing)
            });
        }
        let parts =
            [page.get("title"), page.require("text")].into_iter().flatten().filter_map(Word::of);
        let text =
            parts.map(|it| self.text(&it.text, it.span)).collect::<Vec<_>>().join(&b"\n\n"[..]);
        self.widget(layer, &id, layout, |compiler, slot, _| {
            compiler.lettering(slot, text_image(layout, text))
        });
    }
}
