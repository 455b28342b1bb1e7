//! The resources that the engine itself looks for in a tree, found once when it is loaded.

use super::{Anim, Camera, Floor, Item, Knowledge, Layer, Node, Record, Tree, Typed};
use crate::format::xrc::{self, Kind, subtype};

#[derive(Default)]
pub struct Landmarks {
    layer_3d: Option<u32>,
    camera: Option<u32>,
    floor: Option<u32>,
    models: Vec<u32>,
    inventory: Option<u32>,
    persons: Option<u32>,
    chapter: Option<u32>,
    player_template: Option<u32>,
    stock_anims: Vec<u32>,
}

impl Landmarks {
    pub(super) fn find(root: Node) -> Self {
        let at = |node: Option<Node>| node.map(|node| node.at);
        let layer = root.child_of(Kind::LAYER, subtype::LAYER_3D);
        let in_layer = |kind| at(layer.and_then(|layer| layer.children_of(kind).next()));
        let set = |subtype| root.child_of(Kind::KNOWLEDGE_SET, subtype);
        let items = root.tree.all::<xrc::Item>();
        let interface =
            root.children_of(Kind::ITEM).next().filter(|_| root.tree.id == super::TreeId::Static);
        Self {
            layer_3d: at(layer),
            camera: in_layer(Kind::CAMERA),
            floor: in_layer(Kind::FLOOR),
            models: items.filter(|item| item.is_model()).map(|item| item.at).collect(),
            inventory: at(set(subtype::SET_INVENTORY)),
            persons: at(set(subtype::SET_PERSONS)),
            chapter: at(set(subtype::SET_STATE).and_then(|set| set.child_at(Kind::KNOWLEDGE, 0))),
            player_template: at(root.child_of(Kind::ITEM, subtype::ITEM_GLOBAL_TEMPLATE)),
            stock_anims: interface
                .iter()
                .flat_map(|it| it.children_of(Kind::ANIM))
                .map(|it| it.at)
                .collect(),
        }
    }
}

impl Tree {
    pub fn layer_3d(&self) -> Option<Layer<'_>> {
        self.typed_at(self.landmarks.layer_3d?)
    }

    pub fn camera(&self) -> Option<Camera<'_>> {
        self.typed_at(self.landmarks.camera?)
    }

    pub fn floor(&self) -> Option<Floor<'_>> {
        self.typed_at(self.landmarks.floor?)
    }

    pub fn models(&self) -> impl Iterator<Item = Item<'_>> + Clone {
        self.landmarks.models.iter().filter_map(|&at| self.typed_at(at))
    }

    /// Of the global level: the set that holds the inventory items.
    pub fn inventory(&self) -> Option<Node<'_>> {
        Some(self.node(self.landmarks.inventory?))
    }

    /// Of the global level: the set whose variables are named after the characters.
    pub fn persons(&self) -> Option<Node<'_>> {
        Some(self.node(self.landmarks.persons?))
    }

    /// Of the global level.
    pub fn chapter(&self) -> Option<Knowledge<'_>> {
        self.typed_at(self.landmarks.chapter?)
    }

    /// Of the global level.
    pub fn player_template(&self) -> Option<Item<'_>> {
        self.typed_at(self.landmarks.player_template?)
    }

    /// Of the static level: a picture of the interface, by its position.
    pub fn stock_anim(&self, ordinal: usize) -> Option<Anim<'_>> {
        self.typed_at(*self.landmarks.stock_anims.get(ordinal)?)
    }

    pub fn stock_anims(&self) -> impl Iterator<Item = Anim<'_>> {
        self.landmarks.stock_anims.iter().filter_map(|&at| self.typed_at(at))
    }

    #[inline]
    fn typed_at<R: Record>(&self, at: u32) -> Option<Typed<'_, R>> {
        self.node(at).typed()
    }
}
