//! What each type of resource stores. Each record's `Default` is what an empty payload means.

mod logic;
mod scene;
mod visual;

pub use logic::*;
pub use scene::*;
pub use visual::*;

use super::field::Stream;
use super::{Irregular, Kind, Text, subtype};
use wayfarer_core::{Error, Result};

/// A record that serves several subtypes holds the fields of all; each subtype stores its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Payload {
    /// The type stores nothing.
    #[default]
    None,
    /// The bytes of a type or subtype without a known layout.
    Unknown(Vec<u8>),
    Layer(Layer),
    Camera(Camera),
    Floor(Floor),
    FloorFace(FloorFace),
    FloorField(FloorField),
    Bookmark(Bookmark),
    Path(Path),
    Light(Light),
    Scroll(Scroll),
    Item(Item),
    AnimHierarchy(AnimHierarchy),
    Anim(Box<Anim>),
    Direction([u32; 3]),
    Image(Box<Image>),
    AnimScriptItem(AnimScriptItem),
    AnimSoundTrigger(AnimSoundTrigger),
    /// The file of a BonesMesh or TextureSet.
    File(Text),
    Knowledge(Knowledge),
    Script(Script),
    Command(Command),
    PatTable(PatTable),
    Sound(Box<Sound>),
    Speech(Speech),
    LipSync(LipSync),
    Fmv(Fmv),
    Dialog(Dialog),
}

impl Payload {
    /// What an empty payload of this type means.
    pub fn empty(kind: Kind, subtype: u8) -> Self {
        match (kind, subtype) {
            (Kind::LAYER, 1..=2) => Self::Layer(Layer::default()),
            (Kind::CAMERA, _) => Self::Camera(Camera::default()),
            (Kind::FLOOR, _) => Self::Floor(Floor::default()),
            (Kind::FLOOR_FACE, _) => Self::FloorFace(FloorFace::default()),
            (Kind::FLOOR_FIELD, _) => Self::FloorField(FloorField::default()),
            (Kind::BOOKMARK, _) => Self::Bookmark(Bookmark::default()),
            (Kind::PATH, 1..=2) => Self::Path(Path::default()),
            (Kind::LIGHT, _) => Self::Light(Light::default()),
            (Kind::SCROLL, _) => Self::Scroll(Scroll::default()),
            (Kind::ITEM, 1..=3 | 5..=8 | 10) => Self::Item(Item::default()),
            (Kind::ANIM_HIERARCHY, _) => Self::AnimHierarchy(AnimHierarchy::default()),
            (Kind::ANIM, 1..=4) => Self::Anim(Box::default()),
            (Kind::DIRECTION, _) => Self::Direction([0; 3]),
            (Kind::IMAGE, 2..=4) => Self::Image(Box::default()),
            (Kind::ANIM_SCRIPT_ITEM, _) => Self::AnimScriptItem(AnimScriptItem::default()),
            (Kind::ANIM_SOUND_TRIGGER, _) => Self::AnimSoundTrigger(AnimSoundTrigger::default()),
            (Kind::BONES_MESH | Kind::TEXTURE_SET, _) => Self::File(Text::new()),
            (Kind::KNOWLEDGE, 0 | 5) => Self::Knowledge(Knowledge::Boolean(false)),
            (Kind::KNOWLEDGE, 2 | 3) => Self::Knowledge(Knowledge::Integer(0)),
            (Kind::KNOWLEDGE, subtype::KNOWLEDGE_REFERENCE) => {
                Self::Knowledge(Knowledge::Reference(Default::default()))
            }
            (Kind::SCRIPT, 4..=6) => Self::Script(Script::default()),
            (Kind::COMMAND, _) => Self::Command(Command::default()),
            (Kind::PAT_TABLE, _) => Self::PatTable(PatTable::default()),
            (Kind::SOUND, _) => Self::Sound(Box::default()),
            (Kind::SPEECH, _) => Self::Speech(Speech::default()),
            (Kind::LIP_SYNC, _) => Self::LipSync(LipSync::default()),
            (Kind::FMV, _) => Self::Fmv(Fmv::default()),
            (Kind::DIALOG, _) => Self::Dialog(Dialog::default()),
            (Kind::ROOT | Kind::LEVEL | Kind::LOCATION | Kind::CONTAINER, _)
            | (Kind::ANIM_SCRIPT | Kind::KNOWLEDGE_SET | Kind::STRING, _) => Self::None,
            _ => Self::Unknown(Vec::new()),
        }
    }

    pub(super) fn read(kind: Kind, subtype: u8, bytes: &[u8]) -> (Self, Option<Irregular>) {
        let mut payload = Self::empty(kind, subtype);
        let kept = |damaged| Some(Irregular { bytes: bytes.to_vec(), damaged });
        match payload {
            Self::Unknown(_) => return (Self::Unknown(bytes.to_vec()), None),
            Self::None if bytes.is_empty() => return (payload, None),
            _ if bytes.is_empty() => return (payload, kept(false)),
            _ => {}
        }
        let mut stream = Stream::reading(bytes);
        payload.pass(subtype, &mut stream);
        let regular = stream.is_used_up() && !stream.irregular && !stream.damaged;
        (payload, if regular { None } else { kept(stream.damaged) })
    }

    pub(super) fn write(&self, subtype: u8) -> Result<Vec<u8>> {
        let mut stream = Stream::writing();
        self.clone().pass(subtype, &mut stream);
        if stream.damaged {
            return Err(Error::limit("a resource holds a text of more than 65,535 bytes"));
        }
        Ok(stream.output)
    }

    fn pass(&mut self, subtype: u8, stream: &mut Stream) {
        use super::field::Field;
        match self {
            Self::None => {}
            Self::Unknown(bytes) => stream.output.extend(&*bytes),
            Self::File(name) => _ = stream.text(name),
            Self::Layer(layer) => layer.pass(subtype, stream),
            Self::Path(path) => path.pass(subtype, stream),
            Self::Item(item) => item.pass(subtype, stream),
            Self::Anim(anim) => anim.pass(subtype, stream),
            Self::Image(image) => image.pass(subtype, stream),
            Self::Camera(record) => record.pass(stream),
            Self::Floor(record) => record.pass(stream),
            Self::FloorFace(record) => record.pass(stream),
            Self::FloorField(record) => record.pass(stream),
            Self::Bookmark(record) => record.pass(stream),
            Self::Light(record) => record.pass(stream),
            Self::Scroll(record) => record.pass(stream),
            Self::AnimHierarchy(record) => record.pass(stream),
            Self::Direction(record) => record.pass(stream),
            Self::AnimScriptItem(record) => record.pass(stream),
            Self::AnimSoundTrigger(record) => record.pass(stream),
            Self::Knowledge(record) => record.pass(stream),
            Self::Script(record) => record.pass(stream),
            Self::Command(record) => record.pass(stream),
            Self::PatTable(record) => record.pass(stream),
            Self::Sound(record) => record.pass(stream),
            Self::Speech(record) => record.pass(stream),
            Self::LipSync(record) => record.pass(stream),
            Self::Fmv(record) => record.pass(stream),
            Self::Dialog(record) => record.pass(stream),
        }
    }
}
