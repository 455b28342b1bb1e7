//! The types and subtypes of resources.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A resource's type. Numbers without a name are kept as inert resources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Kind(pub u8);

macro_rules! kinds {
    ($($number:literal $constant:ident $name:literal,)*) => {
        impl Kind {
            $(pub const $constant: Self = Self($number);)*

            /// The name that ScummVM's console prints.
            pub fn name(self) -> Option<&'static str> {
                match self.0 { $($number => Some($name),)* _ => None }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                [$(Self::$constant),*].into_iter()
                    .find(|kind| kind.name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
            }
        }
    };
}

kinds! {
    0 INVALID "Invalid",
    1 ROOT "Root",
    2 LEVEL "Level",
    3 LOCATION "Location",
    4 LAYER "Layer",
    5 CAMERA "Camera",
    6 FLOOR "Floor",
    7 FLOOR_FACE "FloorFace",
    8 ITEM "Item",
    9 SCRIPT "Script",
    10 ANIM_HIERARCHY "AnimHierarchy",
    11 ANIM "Anim",
    12 DIRECTION "Direction",
    13 IMAGE "Image",
    14 ANIM_SCRIPT "AnimScript",
    15 ANIM_SCRIPT_ITEM "AnimScriptItem",
    16 SOUND "SoundItem",
    17 PATH "Path",
    18 FLOOR_FIELD "FloorField",
    19 BOOKMARK "Bookmark",
    20 KNOWLEDGE_SET "KnowledgeSet",
    21 KNOWLEDGE "Knowledge",
    22 COMMAND "Command",
    23 PAT_TABLE "PATTable",
    26 CONTAINER "Container",
    27 DIALOG "Dialog",
    29 SPEECH "Speech",
    30 LIGHT "Light",
    31 CURSOR "Cursor",
    32 BONES_MESH "BonesMesh",
    33 SCROLL "Scroll",
    34 FMV "FMV",
    35 LIP_SYNC "LipSynch",
    36 ANIM_SOUND_TRIGGER "AnimSoundTrigger",
    37 STRING "String",
    38 TEXTURE_SET "TextureSet",
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => write!(f, "{}", self.0),
        }
    }
}

/// Subtype numbers, each named after the kind that it belongs to.
pub mod subtype {
    pub const LEVEL_GLOBAL: u8 = 1;
    pub const LEVEL_GAME: u8 = 2;
    pub const LEVEL_STATIC: u8 = 3;

    pub const LAYER_2D: u8 = 1;
    pub const LAYER_3D: u8 = 2;

    pub const ITEM_GLOBAL_TEMPLATE: u8 = 1;
    pub const ITEM_INVENTORY: u8 = 2;
    pub const ITEM_LEVEL_TEMPLATE: u8 = 3;
    pub const ITEM_STATIC_PROP: u8 = 5;
    pub const ITEM_ANIMATED_PROP: u8 = 6;
    pub const ITEM_BACKGROUND_ELEMENT: u8 = 7;
    pub const ITEM_BACKGROUND: u8 = 8;
    pub const ITEM_MODEL: u8 = 10;

    pub const SCRIPT_EVENT: u8 = 4;
    pub const SCRIPT_ACTION: u8 = 5;
    pub const SCRIPT_SUBROUTINE: u8 = 6;

    pub const ANIM_IMAGES: u8 = 1;
    pub const ANIM_PROP: u8 = 2;
    pub const ANIM_VIDEO: u8 = 3;
    pub const ANIM_SKELETAL: u8 = 4;

    pub const IMAGE_STILL: u8 = 2;
    pub const IMAGE_STILL_ALTERNATE: u8 = 3;
    pub const IMAGE_TEXT: u8 = 4;

    pub const SOUND_BACKGROUND: u8 = 3;
    pub const SOUND_STOCK: u8 = 5;

    pub const PATH_2D: u8 = 1;
    pub const PATH_3D: u8 = 2;

    pub const SET_INVENTORY: u8 = 1;
    pub const SET_STATE: u8 = 2;
    pub const SET_PERSONS: u8 = 3;
    pub const SET_LOCATIONS: u8 = 4;
    pub const SET_DIARY: u8 = 5;

    pub const KNOWLEDGE_BOOLEAN: u8 = 0;
    pub const KNOWLEDGE_INTEGER: u8 = 2;
    pub const KNOWLEDGE_INTEGER_ALTERNATE: u8 = 3;
    pub const KNOWLEDGE_REFERENCE: u8 = 4;
    pub const KNOWLEDGE_BOOLEAN_WITH_CHILDREN: u8 = 5;

    pub const CONTAINER_SOUNDS: u8 = 5;
    pub const CONTAINER_STOCK_SOUNDS: u8 = 8;

    pub const LIGHT_AMBIENT: u8 = 0;
    pub const LIGHT_POINT: u8 = 1;
    pub const LIGHT_DIRECTIONAL: u8 = 2;
    pub const LIGHT_SPOT: u8 = 4;

    pub const TRIGGER_STOCK_SOUND: u8 = 1;

    pub const TEXTURES_BODY: u8 = 1;
    pub const TEXTURES_FACE: u8 = 2;
}
