//! A place: its layers, and the backdrop, things and actors in them.

mod fittings;
mod floor;
mod mesh;
mod stage;

use super::character::usual_activity;
use super::compiler::Compiler;
use super::forest::{Id, Node};
use super::hotspot::pixel;
use super::look::{LOOKS, Placing, Slot};
use super::names::{Scope, Sort, Word};
use super::picture::Picture;
use super::scope::chosen_subtype;
use crate::build::document::Field;
use glam::IVec2;
use stage::Stage;
use wayfarer_stark::format::opcode::Opcode;
use wayfarer_stark::format::xrc::{Argument, Item, Kind, Layer, Payload, activity, subtype};

/// The part of the screen that shows a place.
const SCENE: IVec2 = IVec2::new(640, 365);
/// Sort keys behind and before every face of a floor.
const FAR_BEHIND: f32 = -4e6;
const FAR_BEFORE: f32 = 4e6;

/// The marker at which a game starts in this place, if it does.
pub struct Arrival(pub Option<Word>);

/// The layer that holds the backdrop, and in a place with a floor, that too.
struct Ground {
    scope: Scope,
    layer: Node,
    floor: Option<(Node, Stage)>,
}

impl<'a> Compiler<'a> {
    pub fn place(
        &mut self,
        scope: Scope,
        table: Field<'a>,
        usual_backdrop: Option<Field>,
        arrival: Arrival,
    ) {
        let picture =
            table.get("backdrop").or(usual_backdrop).and_then(|it| self.whole_picture(it, None));
        let size = picture.as_ref().map_or(SCENE, |it| it.art.size.max(SCENE));
        let is_closeup = table.flag_or("closeup", false);
        if let Some(picture) = &picture {
            self.check_backdrop(picture, is_closeup);
        }
        let (front, back): (Vec<_>, Vec<_>) =
            table.tables("layers").into_iter().partition(|it| it.flag_or("front", false));
        back.into_iter().for_each(|it| self.flat_layer(scope, it));
        let ground = match is_closeup {
            true => Ground {
                scope,
                layer: self.layer(scope, &Id::at(0, "scene"), subtype::LAYER_2D, flat()),
                floor: None,
            },
            false => self.solid_ground(scope, table, size, &arrival),
        };
        front.into_iter().for_each(|it| self.flat_layer(scope, it));

        let backdrop = self.backdrop(ground.layer, &Id::at(0, "Backdrop"), picture);
        for (order, thing) in table.tables("things").into_iter().enumerate() {
            self.thing(&ground, thing, order);
        }
        table.tables("hotspots").into_iter().for_each(|it| self.hotspot(scope, backdrop, it));
        let stage = ground.floor.as_ref().map(|(_, stage)| stage);
        table.tables("paths").into_iter().for_each(|it| self.path(scope, ground.layer, it, stage));
        self.scrolls(scope, table, size);
        if stage.is_some() {
            self.actors(&ground, table, arrival);
        }
    }

    fn check_backdrop(&self, picture: &Picture, is_closeup: bool) {
        if picture.art.size.cmplt(SCENE).any() {
            let trouble = "and leaves part of the scene black; make a backdrop 640x365 or more";
            picture.warn_of_size(self.report, trouble);
        } else if is_closeup && picture.art.size != SCENE {
            let trouble = "but a close-up does not scroll, and shows only its top-left 640x365; \
                           make it that size";
            picture.warn_of_size(self.report, trouble);
        }
    }

    fn layer(&mut self, scope: Scope, id: &Id, subtype: u8, layer: Layer) -> Node {
        let node =
            self.add(self.names.root(scope), id, Kind::LAYER, subtype, Payload::Layer(layer));
        self.names.define(scope, &id.key, Sort::Layer, node);
        node
    }

    fn flat_layer(&mut self, scope: Scope, table: Field) {
        let layer = Layer {
            parallax: table.number_or("scroll", 0.0..=11.0, 1.0) - 1.0,
            enabled: table.flag_or("enabled", true),
            ..flat()
        };
        self.layer(scope, &Id::of(table), subtype::LAYER_2D, layer);
    }

    fn solid_ground(
        &mut self,
        scope: Scope,
        table: Field,
        size: IVec2,
        arrival: &Arrival,
    ) -> Ground {
        let mut stage = Stage::new(table, size);
        let clip = table.get("camera").and_then(|it| it.get("clip")).and_then(Field::numbers::<2>);
        let [near_clip, far_clip] = clip.unwrap_or([50.0, 32000.0]);
        let shadow_length =
            (table.number_or("shadow_length", 0.0..=10.0, 0.5) * 1000.0).round() as u32;
        let layer = Layer {
            shadows: table.flag_or("shadows", true),
            near_clip,
            far_clip,
            shadow_length,
            ..flat()
        };
        let layer = self.layer(scope, &Id::at(0, "scene"), subtype::LAYER_3D, layer);
        self.append(layer, "Camera", Kind::CAMERA, 0, Payload::Camera(stage.camera()));

        let takes_detail = stage.lay_floor(table);
        let zones = table.entries("zones");
        let ring = |zone: &Field| {
            zone.get("faces")
                .map_or_else(|| stage.ring(zone.main("polygon")?), |_| None)
                .unwrap_or_default()
        };
        let rings: Vec<_> = zones.iter().map(ring).collect();
        let bases: Vec<_> =
            table.tables("things").iter().filter_map(|it| stage.point(it.get("base")?)).collect();
        let markers = table.entries("markers");
        if takes_detail {
            let home = arrival
                .0
                .as_ref()
                .map(|it| it.text.as_str())
                .or(markers.first().map(|it| it.key()));
            stage.add_detail(&rings, &bases, home.and_then(|it| stage.markers.get(it)).copied());
        }
        let floor = self.floor(layer, table, &stage);
        zones
            .iter()
            .zip(&rings)
            .for_each(|(&zone, ring)| self.zone(scope, layer, zone, ring, &stage.mesh));
        for field in markers {
            let node = self.marker(layer, &Id::of(field), field, &stage);
            self.names.define(scope, field.key(), Sort::Marker, node);
        }
        self.lights(scope, layer, table, &stage);
        Ground { scope, layer, floor: Some((floor, stage)) }
    }

    /// Adds an item to a layer, on top of those before it.
    pub fn layer_item(&mut self, layer: Node, id: &Id, subtype: u8, item: Item) -> Node {
        let node = self.add(layer, id, Kind::ITEM, subtype, Payload::Item(item));
        let index = self.forest[node].index;
        if let Payload::Layer(layer) = self.forest.payload(layer) {
            layer.draw_order.push(index.into());
        }
        node
    }

    pub fn backdrop(&mut self, layer: Node, id: &Id, picture: Option<Picture>) -> Node {
        let item = self.layer_item(
            layer,
            id,
            subtype::ITEM_BACKGROUND,
            Item { clickable: false, ..scenery() },
        );
        let parent = self.hierarchy(item, &Id::at(0, id.name()));
        let slot = Slot { parent, id: &Id::at(0, id.name()), activity: activity::IDLE, name: None };
        let anim = self.stills(&slot, picture.as_slice(), &mut Placing::at(IVec2::ZERO));
        self.enrol(parent, anim);
        item
    }

    fn thing(&mut self, ground: &Ground, table: Field, order: usize) {
        let (scope, id) = (ground.scope, Id::of(table));
        let mut looks: Vec<_> =
            table.tables("animations").into_iter().map(|it| (Id::of(it), it)).collect();
        if looks.is_empty() || LOOKS.iter().any(|key| table.get(key).is_some()) {
            looks.insert(0, (Id { name: id.name.clone(), ..Id::at(0, "default") }, table));
        }
        let is_prop = looks[0].1.get("model").is_some();
        let own_layer = table
            .get("layer")
            .and_then(Word::of)
            .and_then(|it| self.require(scope, &it, &[Sort::Layer]));
        let layer = own_layer.filter(|it| it.scope == scope).map_or(ground.layer, |it| it.node);
        let mut item = Item { enabled: table.flag_or("enabled", true), ..scenery() };
        if let Some(word) = table.get("character").and_then(Word::of) {
            item.character = self.speaker(Some(&word)).map_or(-1, |(_, number)| number);
        }
        let subtypes: &[u8] = match ground.floor.as_ref().filter(|_| layer == ground.layer) {
            Some(_) if is_prop => &[subtype::ITEM_MODEL],
            Some((floor, stage)) => {
                let base = table.get("base").and_then(|it| stage.point(it));
                // Among things at one depth, the later covers the earlier.
                let depth = match base {
                    Some(base) => stage.depth(base) + order as f32 / 256.0,
                    None => {
                        order as f32
                            + if table.flag_or("front", false) { FAR_BEFORE } else { FAR_BEHIND }
                    }
                };
                item.face = self.add_face(*floor, [0; 3], depth);
                if looks.len() == 1 && table.get("picture").is_some() {
                    &[5, 6, 7]
                } else {
                    &[6, 5, 7]
                }
            }
            None if is_prop => table
                .error("a 3D prop needs a floor, and cannot be in a flat layer")
                .unwrap_or(&[subtype::ITEM_MODEL]),
            None => &[subtype::ITEM_BACKGROUND_ELEMENT, 5, 6, 8],
        };
        let node = self.layer_item(layer, &id, chosen_subtype(table, subtypes), item);
        self.names.define(scope, &id.key, if is_prop { Sort::Actor } else { Sort::Thing }, node);
        self.notes
            .clickable
            .extend(table.get("clickable").and_then(Field::flag).map(|it| (node, it)));
        self.own_hotspot(scope, node, &id.title(), Some(table));

        let parent = self.hierarchy(node, &Id::at(0, id.name()));
        let mut placing =
            Placing::at(table.get("at").filter(|_| !is_prop).and_then(pixel).unwrap_or_default());
        for (at, (look_id, look)) in looks.iter().enumerate() {
            let usual = if at == 0 { activity::IDLE } else { usual_activity(&look_id.key) };
            let (activity, name) = (
                look.integer_or("activity", 0..=i32::MAX, usual),
                Some((scope, format!("{}.{}", id.key, look_id.key))),
            );
            let slot = Slot { parent, id: look_id, activity, name };
            let anim = if is_prop {
                self.prop(&slot, *look)
            } else {
                self.look(&slot, *look, &mut placing)
            };
            self.enrol(parent, anim);
            if at == 0 {
                self.names.define(scope, &id.key, Sort::Animation, anim);
            }
        }
        self.set_position(node, placing.position());
        if is_prop {
            self.stand(ground, node, table);
        }
    }

    pub fn set_position(&mut self, item: Node, position: IVec2) {
        if let Payload::Item(item) = self.forest.payload(item) {
            item.position = position;
        }
    }

    fn actors(&mut self, ground: &Ground, place: Field<'a>, Arrival(start): Arrival) {
        let (scope, tables, player) =
            (ground.scope, place.tables("actors"), self.names.player.clone());
        if !tables.iter().any(|it| it.key() == player) {
            self.figure_item(scope, ground.layer, subtype::ITEM_MODEL, &Id::new(&player), None);
        }
        for table in tables {
            let node = self.figure_item(
                scope,
                ground.layer,
                subtype::ITEM_MODEL,
                &Id::of(table),
                Some(table),
            );
            if table.get("at").is_some() || table.key() != player {
                self.stand(ground, node, table);
            }
        }
        let marker = start.and_then(|it| self.require(scope, &it, &[Sort::Marker]));
        if let Some((marker, player)) = marker.zip(self.names.own(scope, &player, &[Sort::Actor])) {
            self.place_once(
                scope,
                "Start",
                player.node,
                marker.node,
                self.notes.facings.get(&marker.node).copied(),
            );
        }
    }

    /// A 3D item stores no position, so a script puts it where its table says.
    fn stand(&mut self, ground: &Ground, item: Node, table: Field) {
        let (Some((_, stage)), Some(at)) = (&ground.floor, table.require("at")) else { return };
        let name = format!("Place {}", table.key());
        let marker = match at.is_text() {
            true => Word::of(at)
                .and_then(|it| self.require(ground.scope, &it, &[Sort::Marker]))
                .map(|it| it.node),
            false => Some(self.marker(ground.layer, &Id::new(&name), table, stage)),
        };
        let Some(marker) = marker else { return };
        let facing = table.get("facing").and_then(floor::facing).or(self
            .notes
            .facings
            .get(&marker)
            .copied());
        self.place_once(ground.scope, &name, item, marker, facing);
    }

    fn place_once(
        &mut self,
        scope: Scope,
        name: &str,
        item: Node,
        marker: Node,
        facing: Option<i32>,
    ) {
        let [item, marker] = [item, marker].map(|it| Argument::Reference(self.forest.address(it)));
        let turn = (
            Opcode::ItemPlaceDirection,
            vec![item.clone(), Argument::Integer(facing.unwrap_or(180))],
        );
        self.set_up(scope, name, vec![(Opcode::Item3DPlaceOn, vec![item, marker]), turn]);
    }
}

/// A layer that scrolls with the backdrop.
pub fn flat() -> Layer {
    Layer { parallax: 0.0, ..Layer::default() }
}

/// An item that is nobody.
pub fn scenery() -> Item {
    Item { character: -1, ..Item::default() }
}
