//! The one table of script opcodes, for the interpreter, checker, decompiler, compiler and manual.

use super::xrc::{Argument, Command, Kind, Reference};

/// How a command passes control on, which fixes how many of its arguments are links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// One link. The command may wait before it is taken.
    Next,
    /// Two links: if false, if true.
    Branch,
    /// No link: the script ends.
    Stop,
}

impl Flow {
    pub fn link_count(self) -> usize {
        match self {
            Self::Stop => 0,
            Self::Next => 1,
            Self::Branch => 2,
        }
    }
}

/// What an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Integer,
    /// An integer that is true unless 0.
    Flag,
    /// 0 off, 1 on, 2 toggle; any other value does nothing.
    Switch,
    /// A level's or location's index, as hexadecimal text.
    Hex,
    /// A reference to a resource of this kind.
    Resource(Kind),
    /// A reference to a bookmark, an item or a 3D path.
    Place,
    /// A reference to a bookmark in the place being entered, or none.
    Entry,
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub name: &'static str,
    pub kind: Type,
}

static NO_REFERENCE: Reference = Reference(Vec::new());

/// An argument that is missing or of another type reads as 0, none or empty.
impl Command {
    pub fn integer(&self, position: usize) -> i32 {
        match self.arguments.get(position) {
            Some(Argument::Integer(value) | Argument::OtherInteger(value)) => *value,
            _ => 0,
        }
    }

    pub fn reference(&self, position: usize) -> &Reference {
        match self.arguments.get(position) {
            Some(Argument::Reference(reference)) => reference,
            _ => &NO_REFERENCE,
        }
    }

    pub fn text(&self, position: usize) -> &[u8] {
        match self.arguments.get(position) {
            Some(Argument::Text(text)) => text,
            _ => &[],
        }
    }
}

macro_rules! operand {
    (rust Integer) => { i32 };
    (rust Switch) => { i32 };
    (rust Flag) => { bool };
    (rust Hex) => { &'a [u8] };
    (rust $reference:ident) => { &'a Reference };

    (type Integer) => { Type::Integer };
    (type Switch) => { Type::Switch };
    (type Flag) => { Type::Flag };
    (type Hex) => { Type::Hex };
    (type Place) => { Type::Place };
    (type Entry) => { Type::Entry };
    (type $kind:ident) => { Type::Resource(Kind::$kind) };

    (read Integer $command:ident $at:expr) => { $command.integer($at) };
    (read Switch $command:ident $at:expr) => { $command.integer($at) };
    (read Flag $command:ident $at:expr) => { $command.integer($at) != 0 };
    (read Hex $command:ident $at:expr) => { $command.text($at) };
    (read $reference:ident $command:ident $at:expr) => { $command.reference($at) };
}

macro_rules! opcodes {
    ($($code:literal $variant:ident $name:literal $flow:ident
       ($($operand:ident: $type:ident),*) $summary:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum Opcode { $($variant = $code),* }

        /// A command with its operands by name.
        #[derive(Clone, Copy, Debug)]
        pub enum Op<'a> { $($variant { $($operand: operand!(rust $type)),* }),* }

        impl Opcode {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn from_code(code: u8) -> Option<Self> {
                match code { $($code => Some(Self::$variant),)* _ => None }
            }

            /// The name that ScummVM's decompiler prints.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn flow(self) -> Flow {
                match self { $(Self::$variant => Flow::$flow),* }
            }

            /// The arguments after the links.
            pub fn operands(self) -> &'static [Operand] {
                match self { $(Self::$variant => &[
                    $(Operand { name: stringify!($operand), kind: operand!(type $type) }),*
                ]),* }
            }

            /// One line for the manual.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary),* }
            }

            #[inline]
            pub fn decode(self, command: &Command) -> Op<'_> {
                let mut positions = self.flow().link_count()..;
                let mut next = || positions.next().unwrap_or_default();
                match self {
                    $(Self::$variant => Op::$variant {
                        $($operand: operand!(read $type command next())),*
                    }),*
                }
            }
        }
    };
}

impl Opcode {
    pub fn code(self) -> u8 {
        self as u8
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|opcode| opcode.name() == name)
    }
}

opcodes! {
    0 Begin "begin" Next () "Marks where a script starts.";
    1 End "end" Stop () "Ends the script, or returns to its caller.";
    2 ScriptCall "scriptCall" Next (script: SCRIPT, inline: Flag)
        "Runs another script: inline, as part of this one, or else alongside it.";
    3 DialogCall "dialogCall" Next (dialog: DIALOG, wait: Flag) "Starts a dialog.";
    4 SetInteractiveMode "setInteractiveMode" Next (on: Flag)
        "Gives the player control, or takes it away.";
    5 LocationGoTo "locationGoTo" Stop (level: Hex, location: Hex, entry: Entry, direction: Integer)
        "Goes to another location and ends the script.";
    7 WalkTo "walkTo" Branch (place: Place, wait: Flag)
        "Walks the player to a place. True if the walk was abandoned.";
    8 GameLoop "gameLoop" Next (count: Integer) "Waits for a number of ticks.";
    9 ScriptPause "scriptPause" Next (ms: KNOWLEDGE) "Waits for as long as a variable says.";
    10 ScriptPauseRandom "scriptPauseRandom" Next (ms: KNOWLEDGE)
        "Waits for a random time, at most as long as a variable says.";
    11 ScriptPauseSkippable "scriptPauseSkippable" Next (ms: KNOWLEDGE)
        "Takes control away until the time is up or the player clicks.";
    13 ScriptAbort "scriptAbort" Next (script: SCRIPT, disable: Flag)
        "Stops a script, then disables or enables it.";
    16 Exit2DLocation "exit2DLocation" Stop () "Returns from a close-up and ends the script.";
    17 Goto2DLocation "goto2DLocation" Stop (level: Hex, location: Hex)
        "Opens a close-up and ends the script.";
    19 RumbleScene "rumbleScene" Next (ms: Integer, wait: Flag) "Shakes the picture.";
    20 FadeScene "fadeScene" Next (out: Flag, ms: Integer, wait: Flag)
        "Fades to black, or from black.";
    21 SwayScene "swayScene" Next (period: Integer, angle: Integer, amplitude: Integer, phase: Integer)
        "Rocks every figure. Amplitude and phase are in hundredths.";
    22 LocationGoToNewCd "locationGoToNewCD" Stop
        (level: Hex, location: Hex, entry: Entry, direction: Integer)
        "The same as locationGoTo.";
    23 GameEnd "gameEnd" Next () "Ends the game and shows the main menu.";
    24 InventoryOpen "inventoryOpen" Next (open: Flag) "Opens or closes the inventory.";
    25 FloatScene "floatScene" Next (period: Integer, amplitude: Integer, phase: Integer)
        "Bobs every figure. Amplitude is in tenths, phase in hundredths.";
    26 BookOfSecretsOpen "bookOfSecretsOpen" Next () "Unlocks the main menu's Book of Secrets.";
    80 DoNothing "doNothing" Next () "Does nothing.";
    81 Item3DPlaceOn "item3DPlaceOn" Next (item: ITEM, place: Place) "Puts an actor on a place.";
    82 Item3DWalkTo "item3DWalkTo" Next (item: ITEM, place: Place, wait: Flag)
        "Walks an actor to a place.";
    83 Item3DFollowPath "item3DFollowPath" Next (item: ITEM, path: PATH, speed: Integer, wait: Flag)
        "Moves an item along a path. Speed is in percent.";
    84 ItemLookAt "itemLookAt" Next (item: ITEM, place: Place, wait: Flag, unused: Integer)
        "Turns an actor towards a place.";
    86 Item2DFollowPath "item2DFollowPath" Next (item: ITEM, path: PATH, speed: Integer, wait: Flag)
        "The same as item3DFollowPath.";
    87 ItemEnable "itemEnable" Next (item: ITEM, mode: Switch)
        "Shows or hides an item; gives or takes an inventory item.";
    88 ItemSetActivity "itemSetActivity" Next (item: ITEM, activity: Integer, wait: Flag)
        "Chooses an item's animation by activity, with wait after its one-off animation ends.";
    89 ItemSelectInInventory "itemSelectInInventory" Next (item: ITEM)
        "Puts an inventory item in the player's hand.";
    92 UseAnimHierarchy "useAnimHierarchy" Next (hierarchy: ANIM_HIERARCHY)
        "Gives a set of animations to the item that owns it.";
    93 PlayAnimation "playAnimation" Next (anim: ANIM, wait: Flag) "Plays a one-off animation.";
    94 ScriptEnable "scriptEnable" Next (script: SCRIPT, mode: Switch)
        "Allows or forbids a script to start.";
    95 ShowPlay "showPlay" Next (speech: SPEECH, wait: Flag) "Speaks a line.";
    96 KnowledgeSetBoolean "knowledgeSetBoolean" Next (variable: KNOWLEDGE, mode: Switch)
        "Sets, clears or toggles a flag.";
    100 KnowledgeSetInteger "knowledgeSetInteger" Next (variable: KNOWLEDGE, value: Integer)
        "Sets a number.";
    101 KnowledgeAddInteger "knowledgeAddInteger" Next (variable: KNOWLEDGE, value: Integer)
        "Adds to a number.";
    103 EnableFloorField "enableFloorField" Next (field: FLOOR_FIELD, on: Flag)
        "Opens or closes a part of the floor.";
    104 PlayAnimScriptItem "playAnimScriptItem" Next (step: ANIM_SCRIPT_ITEM, wait: Flag)
        "Plays an animation from one step of its script.";
    105 ItemAnimFollowPath "itemAnimFollowPath" Next (anim: ANIM, path: PATH, speed: Integer, wait: Flag)
        "Moves an animation's item along a path while it shows that animation.";
    107 KnowledgeAssignBool "knowledgeAssignBool" Next (source: KNOWLEDGE, target: KNOWLEDGE)
        "Copies a flag.";
    110 KnowledgeAssignInteger "knowledgeAssignInteger" Next (source: KNOWLEDGE, target: KNOWLEDGE)
        "Copies a number.";
    111 LocationScrollTo "locationScrollTo" Next (scroll: SCROLL, wait: Flag)
        "Scrolls smoothly to a position.";
    112 SoundPlay "soundPlay" Next (sound: SOUND, wait: Flag) "Plays a sound, unless it is playing.";
    115 KnowledgeSetIntRandom "knowledgeSetIntRandom" Next (variable: KNOWLEDGE, min: Integer, max: Integer)
        "Sets a number at random, both ends included.";
    117 KnowledgeSubValue "knowledgeSubValue" Next (target: KNOWLEDGE, amount: KNOWLEDGE)
        "Subtracts one variable from another.";
    118 ItemLookDirection "itemLookDirection" Next (item: ITEM, direction: Integer, wait: Flag)
        "Turns an actor: 0 is away from the camera, 90 to the right.";
    119 StopPlayingSound "stopPlayingSound" Next (sound: SOUND) "Stops a sound.";
    120 LayerGoTo "layerGoTo" Next (layer: LAYER)
        "Shows a layer in place of the one that this command last showed.";
    121 LayerEnable "layerEnable" Next (layer: LAYER, mode: Switch) "Shows or hides a layer.";
    122 LocationScrollSet "locationScrollSet" Next (scroll: SCROLL) "Jumps to a scroll position.";
    123 FullMotionVideoPlay "fullMotionVideoPlay" Next (film: FMV, unused: Integer)
        "Plays a video and waits for it.";
    125 AnimSetFrame "animSetFrame" Next (anim: ANIM, frame: KNOWLEDGE)
        "Shows the frame that a variable names.";
    126 KnowledgeAssignNegatedBool "knowledgeAssignNegatedBool" Next (source: KNOWLEDGE, target: KNOWLEDGE)
        "Copies the opposite of a flag.";
    127 DiaryEnableEntry "diaryEnableEntry" Next (page: KNOWLEDGE) "Adds a page to the diary.";
    128 PatChangeTooltip "pATChangeTooltip" Next (hotspot: PAT_TABLE, label: STRING)
        "Renames a hotspot.";
    129 SoundChange "soundChange" Next (sound: SOUND, volume: Integer, pan: Integer, ms: Integer, wait: Flag)
        "Fades a sound to a volume and a pan, both in percent.";
    130 LightSetColor "lightSetColor" Next (light: LIGHT, red: Integer, green: Integer, blue: Integer)
        "Colours a light; 255 is full.";
    131 LightFollowPath "lightFollowPath" Next (item: ITEM, light: LIGHT, path: PATH, speed: Integer, wait: Flag)
        "Moves a light along a path, as the movement of an item.";
    132 Item3DRunTo "item3DRunTo" Next (item: ITEM, place: Place, wait: Flag)
        "Runs an actor to a place.";
    133 ItemPlaceDirection "itemPlaceDirection" Next (item: ITEM, direction: Integer)
        "Sets an actor's direction at once.";
    134 ItemRotateDirection "itemRotateDirection" Next (item: ITEM, direction: Integer, speed: Integer, wait: Flag)
        "Turns an actor at a speed in thousandths of a degree per tick.";
    135 ActivateTexture "activateTexture" Next (textures: TEXTURE_SET)
        "Gives a texture set to the item that owns it.";
    136 ActivateMesh "activateMesh" Next (mesh: BONES_MESH) "Gives a mesh to the item that owns it.";
    137 Item3DSetWalkTarget "item3DSetWalkTarget" Next (item: ITEM, place: Place)
        "Changes where an actor is walking to, or starts a walk.";
    139 SpeakWithoutTalking "speakWithoutTalking" Next (speech: SPEECH, wait: Flag)
        "Speaks a line without moving the speaker.";
    162 IsOnFloorField "isOnFloorField" Branch (item: ITEM, field: FLOOR_FIELD)
        "Whether an actor stands in a part of the floor.";
    163 IsItemEnabled "isItemEnabled" Branch (item: ITEM) "Whether an item is shown or owned.";
    165 IsScriptEnabled "isScriptEnabled" Branch (script: SCRIPT) "Whether a script may start.";
    166 IsKnowledgeBooleanSet "isKnowledgeBooleanSet" Branch (variable: KNOWLEDGE) "Whether a flag is set.";
    170 IsKnowledgeIntegerInRange "isKnowledgeIntegerInRange" Branch (variable: KNOWLEDGE, min: Integer, max: Integer)
        "Whether a number lies in a range, both ends included.";
    171 IsKnowledgeIntegerAbove "isKnowledgeIntegerAbove" Branch (variable: KNOWLEDGE, value: Integer)
        "Whether a number is above a value.";
    172 IsKnowledgeIntegerEqual "isKnowledgeIntegerEqual" Branch (variable: KNOWLEDGE, value: Integer)
        "Whether a number equals a value.";
    173 IsKnowledgeIntegerLower "isKnowledgeIntegerLower" Branch (variable: KNOWLEDGE, value: Integer)
        "Whether a number is below a value.";
    174 IsScriptActive "isScriptActive" Branch (script: SCRIPT) "Whether a script is running.";
    175 IsRandom "isRandom" Branch (chance: Integer) "True in `chance` cases out of 101.";
    176 IsAnimScriptItemReached "isAnimScriptItemReached" Branch (step: ANIM_SCRIPT_ITEM)
        "Whether an animation's script has come to a step.";
    177 IsItemOnPlace "isItemOnPlace" Branch (item: ITEM, place: Place)
        "Whether an actor is exactly on a place.";
    179 IsAnimPlaying "isAnimPlaying" Branch (anim: ANIM) "Whether an item shows an animation.";
    180 IsItemActivity "isItemActivity" Branch (item: ITEM, activity: Integer)
        "Whether an item has an activity.";
    183 IsItemNearPlace "isItemNearPlace" Branch (item: ITEM, place: Place, distance: Integer)
        "Whether an actor is nearer to a place than a distance.";
    185 IsAnimAtTime "isAnimAtTime" Branch (anim: ANIM, ms: Integer)
        "Whether an animation has played that long, or is not shown.";
    186 IsLocation2D "isLocation2D" Branch () "Whether the location has no 3D layer.";
    187 IsInventoryOpen "isInventoryOpen" Branch () "Whether the inventory is open.";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_has_85_opcodes_of_which_19_branch_and_5_stop() {
        let count = |flow| Opcode::ALL.iter().filter(|opcode| opcode.flow() == flow).count();
        assert_eq!((count(Flow::Next), count(Flow::Branch), count(Flow::Stop)), (61, 19, 5));
    }

    #[test]
    fn operands_follow_the_links_and_a_wrong_type_reads_as_nothing() {
        let arguments = [5, 6, 7, 8].map(Argument::Integer).to_vec();
        let command = Command { arguments };
        let op = Opcode::IsKnowledgeIntegerInRange.decode(&command);
        assert!(
            matches!(op, Op::IsKnowledgeIntegerInRange { variable, min: 8, max: 0 } if variable.is_none())
        );
    }
}
