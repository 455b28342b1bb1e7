//! The state of each type of resource.

use crate::floor::Edges;
use crate::format::xrc::{self, Kind, activity, subtype};
use crate::tree::*;
use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};

/// The state of one resource whose payload is an `R`.
pub trait Part<R>: Clone + PartialEq {
    fn initial(resource: Typed<R>) -> Self;

    /// What is left of it once its tree is unloaded.
    fn lasting(&self, _initial: &Self) -> Self {
        self.clone()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ItemState {
    pub enabled: bool,
    /// What scripts set and test.
    pub activity: i32,
    /// The activity whose anim is chosen. It falls back to idle after a model's action anim.
    pub shown_activity: i32,
    pub hierarchy: Option<Id>,
    /// The hierarchy's anim, while the item shows it.
    pub selected: Option<Id>,
    /// A one-off anim that is shown instead.
    pub action: Option<Id>,
    pub position: Vec3,
    /// Degrees clockwise from +X.
    pub heading: f32,
    pub face: i32,
    /// Where a 2D item is drawn.
    pub point: IVec2,
    /// A path's depth, which stands in for the face's.
    pub sort_key: Option<f32>,
    pub movement: Option<Box<Movement>>,
    /// The script that waits for the movement.
    pub waiter: Option<Id>,
    /// Its own choice; what is missing comes from its template.
    pub outfit: Outfit,
    /// Of a template: the hierarchy that its instances start with; `None` defers to its own template.
    pub stock: Option<Id>,
    /// Of a template: the item that linked to it last.
    pub instance: Option<Id>,
    /// Of a model that has shown a skeletal anim.
    pub figure: Option<Box<Figure>>,
    /// It has been set up since its tree was loaded. An item new to a rebuilt game has not.
    pub linked: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outfit {
    pub mesh: Option<Id>,
    pub body: Option<Id>,
    pub face: Option<Id>,
}

impl Outfit {
    /// The first mesh and texture sets among a resource's children.
    pub fn under(node: Node) -> Self {
        let textures = |subtype| node.child_of(Kind::TEXTURE_SET, subtype).map(Node::id);
        Self {
            mesh: node.children_of(Kind::BONES_MESH).next().map(Node::id),
            body: textures(subtype::TEXTURES_BODY),
            face: textures(subtype::TEXTURES_FACE),
        }
    }

    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            mesh: self.mesh.or(other.mesh),
            body: self.body.or(other.body),
            face: self.face.or(other.face),
        }
    }
}

/// What a model looks like: the outfit it took with its last skeletal anim, and its pose.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub worn: Outfit,
    /// The anim and time that pose it. They trail the item's anim by a few ticks.
    pub pose: Option<(Id, u32)>,
    /// For how many ticks the pose has been held while another anim waits.
    pub held_ticks: u8,
    pub blend: Option<Blend>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blend {
    pub from: Id,
    pub from_ms: u32,
    pub left_ms: u32,
}

impl Blend {
    pub const LENGTH_MS: u32 = 300;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Movement {
    Walk(Walk),
    Turn { heading: f32, degrees_per_ms: f32 },
    Path(PathRide),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Walk {
    pub goal: Vec3,
    /// The waypoints still ahead, last first. Empty if there is no route.
    pub ahead: Vec<Vec3>,
    pub running: bool,
    /// Steered by keys or a stick: it stops at an obstacle instead of going round.
    pub steered: bool,
    /// Where the walker was before the latest step.
    pub previous: Option<Vec3>,
    pub pause_ms: u32,
    pub pauses: u8,
    /// Goals put off for a detour, oldest first.
    pub postponed: Vec<Vec3>,
    pub avoided: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathRide {
    pub path: Id,
    /// Shown meanwhile as the action anim.
    pub anim: Option<Id>,
    /// Moves in place of the item.
    pub light: Option<Id>,
    pub progress: f32,
    pub speed: f32,
    pub was_enabled: bool,
}

impl Part<xrc::Item> for ItemState {
    fn initial(item: Item) -> Self {
        let hierarchy =
            item.children_of(Kind::ANIM_HIERARCHY).next().filter(|_| !item.is_template());
        let has_stock = item.is_template() && item.data.reference.is_none();
        let activity = if item.is_model() || item.is_template() { -1 } else { activity::IDLE };
        Self {
            enabled: item.data.enabled,
            activity,
            shown_activity: activity,
            hierarchy: hierarchy.map(Node::id),
            stock: item.child_at(Kind::ANIM_HIERARCHY, 0).filter(|_| has_stock).map(Node::id),
            face: item.data.face,
            point: item.data.position,
            outfit: Outfit::under(item.node),
            ..Self::default()
        }
    }

    fn lasting(&self, initial: &Self) -> Self {
        let Self { enabled, activity, hierarchy, action, position, heading, face, .. } = *self;
        let shown_activity = activity;
        Self {
            enabled,
            activity,
            shown_activity,
            hierarchy,
            action,
            position,
            heading,
            face,
            ..initial.clone()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScriptState {
    pub enabled: bool,
    pub position: Position,
    /// Where to go back to at the end, innermost last.
    pub callers: Vec<Caller>,
    pub wait: Option<Wait>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Position {
    #[default]
    Entry,
    /// The command to run next, or the one that is waiting. It may belong to a called script.
    At(Id),
    /// Past a command that has no successor.
    Nowhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Caller {
    Command(Id),
    /// The dialog that is parked for this script.
    Dialog,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wait {
    /// The milliseconds left; it is over below 0.
    Timer(i32),
    TimerOrClick(i32),
    Dialog(Id),
    Speech(Id),
    Sound(Id),
    Scroll(Id),
    Video(Id),
    Anim(Id),
    /// An item's movement; once that has ended, whether it arrived.
    Movement(Id, Option<bool>),
}

impl Part<xrc::Script> for ScriptState {
    fn initial(script: Script) -> Self {
        Self { enabled: script.data.mode == xrc::Script::MODE_ENABLED, ..Self::default() }
    }

    fn lasting(&self, _: &Self) -> Self {
        Self { enabled: self.enabled, ..Self::default() }
    }
}

/// Every variable has both slots, whatever its subtype.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KnowledgeState {
    pub boolean: bool,
    pub integer: i32,
}

impl Part<xrc::Knowledge> for KnowledgeState {
    fn initial(knowledge: Knowledge) -> Self {
        match *knowledge.data {
            xrc::Knowledge::Boolean(boolean) => Self { boolean, integer: 0 },
            xrc::Knowledge::Integer(integer) => Self { boolean: false, integer },
            xrc::Knowledge::Reference(_) => Self::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnimState {
    /// How many items show it. It advances only while there is one.
    pub users: u32,
    /// Of an image anim.
    pub frame: u32,
    /// Of a skeletal or video anim, like the next three.
    pub time_ms: u32,
    pub done: bool,
    /// The item that plays it as its action anim.
    pub actor: Option<Id>,
    /// It keeps its last pose until the script that waits for it goes on.
    pub held: bool,
    /// The lip shape that stands in for the face's texture.
    pub lips: Option<u8>,
}

impl Part<xrc::Anim> for AnimState {
    fn initial(_: Anim) -> Self {
        Self::default()
    }

    fn lasting(&self, _: &Self) -> Self {
        Self { frame: self.frame, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnimScriptState {
    /// The ordinal of the step to run next.
    pub next: u32,
    pub countdown_ms: i32,
    pub done: bool,
}

impl Part<AnimScriptRecord> for AnimScriptState {
    fn initial(_: AnimScript) -> Self {
        Self::default()
    }

    fn lasting(&self, _: &Self) -> Self {
        Self { next: self.next, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerState {
    pub enabled: bool,
}

impl Part<xrc::Layer> for LayerState {
    fn initial(layer: Layer) -> Self {
        Self { enabled: layer.data.enabled }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FloorState {
    /// `None` while all are open.
    pub edges: Option<Edges>,
}

impl Part<xrc::Floor> for FloorState {
    fn initial(_: Floor) -> Self {
        Self::default()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LightState {
    pub colour: Vec3,
    pub position: Vec3,
}

impl Part<xrc::Light> for LightState {
    fn initial(light: Light) -> Self {
        Self { colour: light.data.colour, position: light.data.position }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HotspotState {
    /// The label that replaces its name.
    pub label: Option<Id>,
}

impl Part<xrc::PatTable> for HotspotState {
    fn initial(_: PatTable) -> Self {
        Self::default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DialogState {
    /// For each topic, the position after the reply last used; 0 or absent if none has been.
    pub used: Vec<u32>,
}

impl Part<xrc::Dialog> for DialogState {
    fn initial(_: Dialog) -> Self {
        Self::default()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundState {
    pub volume: f32,
    pub pan: f32,
    pub fade: Option<SoundFade>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundFade {
    pub volume: f32,
    pub pan: f32,
    pub left_ms: u32,
}

impl Part<xrc::Sound> for SoundState {
    fn initial(sound: Sound) -> Self {
        Self { volume: sound.data.volume, pan: sound.data.pan, fade: None }
    }

    fn lasting(&self, initial: &Self) -> Self {
        initial.clone()
    }
}

/// What belongs to a location as a whole. None of it outlasts unloading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LocationState {
    pub scroll: IVec2,
    pub follows_player: bool,
    /// The Scroll that a script is moving to.
    pub scrolling_to: Option<Id>,
    /// The layer that `layerGoTo` showed last.
    pub layer: Option<Id>,
    /// Until the player may fidget.
    pub idle_ms: i32,
    /// From 0, black, to 1.
    pub brightness: f32,
    /// What a fade adds to the brightness in each tick.
    pub fade_step: f32,
    pub rumble_ms: i32,
    pub sway: Option<Wave>,
    pub float: Option<Wave>,
}

impl Default for LocationState {
    fn default() -> Self {
        Self {
            scroll: IVec2::ZERO,
            follows_player: false,
            scrolling_to: None,
            layer: None,
            idle_ms: 5500,
            brightness: 1.0,
            fade_step: 0.0,
            rumble_ms: 0,
            sway: None,
            float: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wave {
    pub period_ms: i32,
    pub amplitude: f32,
    /// In cycles, like `time`.
    pub offset: f32,
    pub time: f32,
}
