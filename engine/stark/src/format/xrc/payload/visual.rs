//! Payloads of what is seen and heard: animations, pictures, sounds, speech and videos.

use super::super::field::{Field, Stream, record};
use super::super::{Reference, Text, subtype};
use glam::IVec2;

/// The numbers by which an item chooses among the anims of its hierarchy.
pub mod activity {
    pub const IDLE: i32 = 1;
    pub const WALK: i32 = 2;
    pub const TALK: i32 = 3;
    pub const RUN: i32 = 6;
    pub const FIDGET: i32 = 10;
    /// An action icon under the pointer.
    pub const LIT: i32 = 2;
    pub const CURSOR: i32 = 4;
    pub const ACTIVE_CURSOR: i32 = 5;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnimHierarchy {
    pub anims: Vec<Reference>,
    /// A hierarchy to inherit from.
    pub base: Reference,
    pub unknown: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Anim {
    pub activity: i32,
    pub frame_count: u32,
    /// Images.
    pub unknown_number: f32,
    /// Props store the first, skeletal anims all three.
    pub unknown_texts: [Text; 3],
    /// Props: exactly one in real data.
    pub mesh_files: Vec<Text>,
    /// The texture set of a prop, the Smacker file of a video or the ANI file of a skeletal anim.
    pub file: Text,
    /// Props and skeletal anims: world units per second.
    pub speed: u32,
    /// Videos; unused.
    pub size: IVec2,
    /// Videos: each frame's top-left corner, and an unused rectangle.
    pub placements: Vec<(IVec2, [i32; 4])>,
    /// Videos and skeletal anims.
    pub loops: bool,
    /// Videos: -1 uses the file's rate.
    pub fps: i32,
    /// Videos; unused.
    pub preload: bool,
    /// Skeletal anims.
    pub casts_shadow: bool,
    /// Skeletal anims: the relative chance among an actor's fidgets.
    pub fidget_weight: u32,
}

impl Default for Anim {
    fn default() -> Self {
        Self {
            activity: 0,
            frame_count: 0,
            unknown_number: 0.0,
            unknown_texts: Default::default(),
            mesh_files: Vec::new(),
            file: Text::new(),
            speed: 0,
            size: IVec2::ZERO,
            placements: Vec::new(),
            loops: false,
            fps: -1,
            preload: false,
            casts_shadow: true,
            fidget_weight: 1,
        }
    }
}

impl Anim {
    pub(super) fn pass(&mut self, subtype: u8, stream: &mut Stream) {
        stream.field(&mut self.activity).field(&mut self.frame_count);
        let [first, second, third] = &mut self.unknown_texts;
        match subtype {
            subtype::ANIM_PROP => {
                stream.text(first).list(&mut self.mesh_files, |stream, file| _ = stream.text(file));
                stream.text(&mut self.file).field(&mut self.speed)
            }
            subtype::ANIM_VIDEO => {
                stream.text(&mut self.file).field(&mut self.size).field(&mut self.placements);
                stream.field(&mut self.loops).field(&mut self.fps).optional(&mut self.preload)
            }
            subtype::ANIM_SKELETAL => {
                stream.text(&mut self.file).text(first).text(second).text(third);
                stream.field(&mut self.loops).field(&mut self.speed);
                stream.optional(&mut self.casts_shadow).optional(&mut self.fidget_weight)
            }
            _ => stream.field(&mut self.unknown_number),
        };
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// An XMG member; `noname` and `noname.xmg` mean none.
    pub file: Text,
    /// A still's top-left corner is drawn at its item's position less this.
    pub anchor: IVec2,
    /// Unused, like `key_colour`: the picture decides.
    pub keyed: bool,
    pub key_colour: u32,
    /// Click areas; each belongs to the item's action table in the same position.
    pub polygons: Vec<Vec<IVec2>>,
    /// Stills.
    pub unknown1: u32,
    /// Stills.
    pub unknown2: u32,
    /// Texts, like the rest: the box that it wraps in.
    pub size: IVec2,
    /// A text that starts with `GFX_` names a particle effect.
    pub text: Text,
    /// Red, green, blue and an ignored byte.
    pub colour: [u8; 4],
    pub font: u32,
}

impl Default for Image {
    fn default() -> Self {
        Self {
            file: Text::new(),
            anchor: IVec2::ZERO,
            keyed: false,
            key_colour: 0,
            polygons: Vec::new(),
            unknown1: 0,
            unknown2: 30,
            size: IVec2::ZERO,
            text: Text::new(),
            colour: [0; 4],
            font: 0,
        }
    }
}

impl Image {
    pub(super) fn pass(&mut self, subtype: u8, stream: &mut Stream) {
        stream.text(&mut self.file).field(&mut self.anchor).field(&mut self.keyed);
        stream.field(&mut self.key_colour).field(&mut self.polygons);
        if subtype == subtype::IMAGE_TEXT {
            stream.field(&mut self.size).text(&mut self.text);
            stream.field(&mut self.colour).field(&mut self.font);
        } else {
            stream.optional(&mut self.unknown1).optional(&mut self.unknown2);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnimScriptItem {
    pub op: u32,
    pub duration_ms: u32,
    pub operand: u32,
}

impl AnimScriptItem {
    /// Shows the frame with that index.
    pub const SHOW_FRAME: u32 = 0;
    /// Plays the sound in that position of the anim's container of sounds.
    pub const PLAY_SOUND: u32 = 1;
    /// Goes to the item in that position.
    pub const JUMP: u32 = 2;
    /// Shows a frame between the operand's high and low halves.
    pub const SHOW_RANDOM_FRAME: u32 = 3;
    /// Waits up to that many milliseconds longer.
    pub const WAIT_RANDOM: u32 = 4;
    pub const PLAY_STOCK_SOUND: u32 = 5;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnimSoundTrigger {
    pub time_ms: u32,
    pub stock_id: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub file: Text,
    /// Unused; write 1.
    pub enabled: u32,
    pub loops: bool,
    pub unknown1: u32,
    pub loops_forever: bool,
    /// When a loop that does not go on for ever stops.
    pub loop_ms: u32,
    /// The file lies beside the archive and not in it.
    pub loose: bool,
    pub stock_id: u32,
    pub label: Text,
    pub unknown2: u32,
    pub bus: u32,
    /// From -1, left, to 1.
    pub pan: f32,
    pub volume: f32,
}

impl Sound {
    pub const VOICE: u32 = 0;
    pub const EFFECT: u32 = 1;
    pub const MUSIC: u32 = 2;
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            file: Text::new(),
            enabled: 0,
            loops: false,
            unknown1: 0,
            loops_forever: false,
            loop_ms: 0,
            loose: true,
            stock_id: 0,
            label: Text::new(),
            unknown2: 0,
            bus: Self::VOICE,
            pan: 0.0,
            volume: 0.0,
        }
    }
}

impl Field for Sound {
    fn pass(&mut self, stream: &mut Stream) {
        stream.text(&mut self.file).field(&mut self.enabled).field(&mut self.loops);
        stream.field(&mut self.unknown1).field(&mut self.loops_forever).field(&mut self.loop_ms);
        stream.field(&mut self.loose).field(&mut self.stock_id).text(&mut self.label);
        stream.field(&mut self.unknown2).field(&mut self.bus);
        stream.field(&mut self.pan).field(&mut self.volume);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Speech {
    pub text: Text,
    pub character: i32,
}

impl Field for Speech {
    fn pass(&mut self, stream: &mut Stream) {
        stream.text(&mut self.text).field(&mut self.character);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LipSync {
    /// One per 100 ms: the character that names the face texture, and an unknown word.
    pub shapes: Vec<(u32, u32)>,
    pub unknown: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fmv {
    pub file: Text,
    pub add_to_diary: bool,
    pub disc: u32,
}

impl Default for Fmv {
    fn default() -> Self {
        Self { file: Text::new(), add_to_diary: true, disc: 1 }
    }
}

impl Field for Fmv {
    fn pass(&mut self, stream: &mut Stream) {
        stream.text(&mut self.file).field(&mut self.add_to_diary).field(&mut self.disc);
    }
}

record! {
    AnimHierarchy { anims, base, unknown }
    AnimScriptItem { op, duration_ms, operand }
    AnimSoundTrigger { time_ms, stock_id }
    LipSync { shapes, unknown }
}
