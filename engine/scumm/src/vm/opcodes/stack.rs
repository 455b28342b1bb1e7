//! The instructions of version 6, which keep their operands on a stack.

use super::operations::{
    Actor, Compute, Data, Flow, Object, Op, Print, Property, Room, Screen, System, Verb,
};
use super::{Form, Operand, Row, Table, Tail};

const fn form(name: &'static str) -> Form {
    Form::new(name, 0xFF)
}

table! { pub MAIN = form("main");
    0x00 Compute::Value as "pushByte" [U8 Push];
    0x01 Compute::Value as "pushWord" [I16 Push];
    0x02 Compute::Value as "read8" [Variable8 Push];
    0x03 Compute::Value as "read" [Variable Push];
    0x06 Data::ReadElement as "readElement8" [Holder8 Fixed(0) Pop Push];
    0x07 Data::ReadElement [Holder Fixed(0) Pop Push];
    0x0A Data::ReadElement as "readCell8" [Holder8 Pop Pop Push];
    0x0B Data::ReadElement as "readCell" [Holder Pop Pop Push];
    0x0C Compute::Duplicate [Pop Push];
    0x0D Compute::Not [Pop Push];
    0x0E Compute::Equal [Pop Pop Push];
    0x0F Compute::NotEqual [Pop Pop Push];
    0x10 Compute::Greater [Pop Pop Push];
    0x11 Compute::Less [Pop Pop Push];
    0x12 Compute::LessOrEqual [Pop Pop Push];
    0x13 Compute::GreaterOrEqual [Pop Pop Push];
    0x14 Compute::Add [Pop Pop Push];
    0x15 Compute::Subtract [Pop Pop Push];
    0x16 Compute::Multiply [Pop Pop Push];
    0x17 Compute::Divide [Pop Pop Push];
    0x18 Compute::LogicalAnd [Pop Pop Push];
    0x19 Compute::LogicalOr [Pop Pop Push];
    0x1A | 0xA7 Compute::Nothing as "pop" [Discard];
    0x42 Compute::Value as "write8" [Result8 Pop];
    0x43 Compute::Value as "write" [Result Pop];
    0x46 Data::WriteElement as "writeElement8" [Holder8 Fixed(0) Pop Pop];
    0x47 Data::WriteElement [Holder Fixed(0) Pop Pop];
    0x4A Data::WriteElement as "writeCell8" [Holder8 Pop Pop Pop];
    0x4B Data::WriteElement as "writeCell" [Holder Pop Pop Pop];
    0x4E Compute::Add as "increment8" [Update8 Fixed(1)];
    0x4F Compute::Add as "increment" [Update Fixed(1)];
    0x52 Data::AddToElement as "incrementElement8" [Holder8 Pop Fixed(1)];
    0x53 Data::AddToElement as "incrementElement" [Holder Pop Fixed(1)];
    0x56 Compute::Subtract as "decrement8" [Update8 Fixed(1)];
    0x57 Compute::Subtract as "decrement" [Update Fixed(1)];
    0x5A Data::AddToElement as "decrementElement8" [Holder8 Pop Fixed(-1)];
    0x5B Data::AddToElement as "decrementElement" [Holder Pop Fixed(-1)];
    0x5C Compute::Not as "jumpIf" [Pop Jump];
    0x5D Compute::Value as "jumpUnless" [Pop Jump];
    0x5E Flow::StartScript [Pop Pop PopList];
    0x5F Flow::StartScript as "startPlain" [Fixed(0) Pop PopList];
    0x60 Flow::StartObject [Pop Pop Pop PopList];
    0x61 Object::DrawObjectInState [Pop Pop];
    0x62 Object::DrawObject [Pop Pop Pop Fixed(1)];
    0x63 Screen::Blast [Pop Pop Pop Pop Pop PopList];
    0x64 Compute::Nothing as "blastWindow" [Discard Discard Discard Discard];
    0x65 | 0x66 Flow::End [];
    0x67 Flow::EndCutscene [];
    0x68 Flow::BeginCutscene [PopList];
    0x69 System::StopSounds [];
    0x6A Flow::Freeze [Pop];
    0x6B Compute::Group as "cursor" [] => One(CURSOR);
    0x6C Flow::Yield [];
    0x6D Object::HasClasses [Pop PopList Push];
    0x6E Object::SetClasses [Pop PopList];
    0x6F Object::State [Pop Push];
    0x70 Object::SetState [Pop Pop];
    0x71 Object::SetOwner [Pop Pop];
    0x72 Object::Owner [Pop Push];
    0x73 Flow::Jump [Jump];
    0x74 | 0x76 System::StartSound [Pop];
    0x75 System::StopSound [Pop];
    0x77 Flow::StopObject [Pop];
    0x78 Room::PanCamera [Pop];
    0x79 Room::FollowActor [Pop];
    0x7A Room::PutCamera [Pop];
    0x7B Room::ChangeRoom [Pop];
    0x7C Flow::StopScript [Pop];
    0x7D Actor::WalkToTarget [Pop Pop Pop];
    0x7E Actor::WalkTo [Pop Pop Pop];
    0x7F Actor::PutActor [Pop Pop Pop Pop];
    0x80 Actor::PutActorAtObject [Pop Pop Pop];
    0x81 Actor::FaceTarget [Pop Pop];
    0x82 Actor::Animate [Pop Pop];
    0x83 Flow::Sentence [Pop Pop Discard Pop];
    0x84 Object::Take [Pop Pop];
    0x85 Room::EnterWithEgo [Pop Pop Pop Pop];
    0x87 Compute::RandomBetween as "random" [Fixed(0) Pop Push];
    0x88 Compute::RandomBetween [Pop Pop Push];
    0x8A Actor::ActorMotion [Pop Push];
    0x8B Flow::IsScriptRunning [Pop Push];
    0x8C Actor::ActorRoom [Pop Push];
    0x8D Object::TargetX [Pop Push];
    0x8E Object::TargetY [Pop Push];
    0x8F Object::TargetDirection [Pop Push];
    0x90 Actor::ActorBox [Pop Push];
    0x91 Actor::ActorCostume [Pop Push];
    0x92 Object::InventoryItem [Pop Pop Push];
    0x93 Object::InventoryCount [Pop Push];
    0x94 Verb::VerbAt [Pop Pop Push];
    0x95 Flow::Override as "setOverride" [Fixed(1)];
    0x96 Flow::Override as "clearOverride" [Fixed(0)];
    0x97 Object::Rename [Pop Message];
    0x98 System::IsSoundRunning [Pop Push];
    0x99 Room::BoxesFlags [PopList Pop];
    0x9A Room::ComputeRoutes [];
    0x9B Compute::Group as "resource" [] => One(RESOURCE);
    0x9C Compute::Group as "room" [] => One(ROOM);
    0x9D Compute::Group as "actor" [] => One(ACTOR);
    0x9E Compute::Group as "verb" [] => One(VERB);
    0x9F Actor::ActorAt [Pop Pop Push];
    0xA0 Object::ObjectAt [Pop Pop Push];
    0xA1 Room::PseudoRooms [Pop PopList];
    0xA2 Actor::ActorElevation [Pop Push];
    0xA3 Object::VerbEntry [Pop Pop Push];
    0xA4 Compute::Group as "array" [] => One(ARRAY);
    0xA5 Compute::Group as "verbs" [] => One(VERBS);
    0xA6 Screen::FillBox [Pop Pop Pop Pop Pop];
    0xA8 Actor::ActorWidth [Pop Push];
    0xA9 Compute::Group as "wait" [] => One(WAIT);
    0xAA Actor::ActorScale [Pop Push];
    0xAB Actor::ActorCounter [Pop Push];
    0xAC System::SoundCommand [PopList];
    0xAD Compute::IsAnyOf [Pop PopList Push];
    0xAE Compute::Group as "system" [] => One(SYSTEM);
    0xAF Actor::IsActorInBox [Pop Pop Push];
    0xB0 Flow::SleepUnits as "sleep" [Pop Fixed(1)];
    0xB1 Flow::SleepSeconds [Pop];
    0xB2 Flow::SleepUnits as "sleepMinutes" [Pop Fixed(3600)];
    0xB3 Flow::StopSentence [];
    0xB4 Print::Narrator as "printLine" [] => One(PRINT);
    0xB5 Print::Channel as "printText" [Fixed(1)] => One(PRINT);
    0xB6 Print::Channel as "printDebug" [Fixed(2)] => One(PRINT);
    0xB7 Print::Channel as "printSystem" [Fixed(3)] => One(PRINT);
    0xB8 Print::Channel as "printActor" [Fixed(0)] => One(PRINT_ACTOR);
    0xB9 Print::Ego as "printEgo" [] => One(PRINT);
    0xBA Print::Say [Pop Message];
    0xBB Print::EgoSays [Message];
    0xBC Compute::Group as "dim" [] => One(DIM);
    0xBD Compute::Nothing [];
    0xBE Flow::StartObject as "startObjectRecursive" [Fixed(2) Pop Pop PopList];
    0xBF Flow::StartScript as "startRecursive" [Fixed(2) Pop PopList];
    0xC0 Compute::Group as "dim2" [] => One(DIM2);
    0xC4 Compute::Absolute [Pop Push];
    0xC5 Object::Distance [Pop Pop Push];
    0xC6 Object::DistanceToPoint [Pop Pop Pop Push];
    0xC7 Object::DistanceBetweenPoints [Pop Pop Pop Pop Push];
    0xC8 System::KernelGet [PopList Push];
    0xC9 System::KernelSet [PopList];
    0xCA Flow::SleepFrames [Pop];
    0xCB Compute::Pick [Pop PopList Fixed(0) Push];
    0xCC Compute::Pick as "pickOr" [Pop PopList Pop Push];
    0xCD Object::StampObject [Pop Pop Pop Pop];
    0xD0 Compute::Date [];
    0xD1 Print::EndMessage [];
    0xD2 Actor::ActorVariable [Pop Pop Push];
    0xD4 Data::Shuffle [Holder Pop Pop];
    0xD5 Flow::JumpToScript [Pop Pop PopList];
    0xD6 Compute::And [Pop Pop Push];
    0xD7 Compute::Or [Pop Pop Push];
    0xD8 Flow::IsObjectRunning [Pop Push];
    0xDD Data::RoomObjects [Pop Push];
    0xE1 Screen::Pixel [Pop Pop Push];
    0xE3 Data::Deal [Holder PopList Push];
    0xE4 Room::BoxSet [Pop];
    0xEC Actor::ActorLayer [Pop Push];
    0xED Object::TargetAngle [Pop Push];
}

/// The two tables for printing differ in whether `FE` takes a speaker.
macro_rules! print_table {
    ($table:ident, $name:literal, $($begin:tt)*) => {
        table! { $table = form($name);
            0x41 Print::At [Pop Pop];
            0x42 Print::Colour [Pop];
            0x43 Print::RightEdge [Pop];
            0x45 Print::Centre [Fixed(1)];
            0x47 Print::Centre as "left" [Fixed(0)];
            0x48 Print::Overhead [];
            0x4A Print::Mumble [];
            0x4B Print::Show [Message];
            0xFE $($begin)*;
            0xFF Print::KeepDefaults [];
        }
    };
}

print_table!(PRINT, "print", Print::Begin []);
print_table!(PRINT_ACTOR, "printActor", Print::BeginAs as "begin" [Pop]);

table! { ACTOR = form("actor");
    0x4C Property::Costume [Pop];
    0x4D Property::Speed [Pop Pop];
    0x4E Property::Sounds [PopList];
    0x4F Property::WalkAnimation [Pop];
    0x50 Property::TalkAnimations [Pop Pop];
    0x51 Property::StandAnimation [Pop];
    0x52 Compute::Nothing as "animation" [Discard Discard Discard];
    0x53 Property::Reset [];
    0x54 Property::Elevation [Pop];
    0x55 Property::DefaultAnimations [];
    0x56 Property::Colour [Pop Pop];
    0x57 Property::TalkColour [Pop];
    0x58 Property::Name [Message];
    0x59 Property::InitialAnimation [Pop];
    0x5B Property::Width [Pop];
    0x5C Property::BothScales as "scale" [Pop];
    0x5D Property::Plane as "noPlane" [Fixed(0)];
    0x5E | 0xE1 Property::Plane [Pop];
    0x5F Property::IgnoreBoxes [Fixed(1)];
    0x60 Property::IgnoreBoxes as "followBoxes" [Fixed(0)];
    0x61 Property::AnimationDelay [Pop];
    0x62 Property::ShadowMode [Pop];
    0x63 Property::TextOffset [Pop Pop];
    0xC5 Actor::ChooseActor as "choose" [Pop];
    0xC6 Property::Variable [Pop Pop];
    0xD7 Property::IgnoreTurns [Fixed(1)];
    0xD8 Property::IgnoreTurns as "followTurns" [Fixed(0)];
    0xD9 Property::ResetFacing [];
    0xE3 Property::Layer [Pop];
    0xE4 Property::WalkScript [Pop];
    0xE5 Property::Stand [];
    0xE6 Property::Face [Pop];
    0xE7 Property::Turn [Pop];
    0xE9 Property::Suspend [Fixed(1)];
    0xEA Property::Suspend as "resume" [Fixed(0)];
    0xEB Property::TalkScript [Pop];
}

table! { VERB = form("verb");
    0x7C Verb::Picture [Pop];
    0x7D Verb::Text [Message];
    0x7E Verb::Colour [Pop];
    0x7F Verb::HighlightColour [Pop];
    0x80 Verb::Position [Pop Pop];
    0x81 Verb::On [];
    0x82 Verb::Off [];
    0x83 Verb::Delete [];
    0x84 Verb::Create [];
    0x85 Verb::DimColour [Pop];
    0x86 Verb::Dim [];
    0x87 Verb::Key [Pop];
    0x88 Verb::Centre [];
    0x89 Verb::TextFromString [Pop];
    0x8B Verb::PictureFromRoom [Pop Pop];
    0x8C Verb::BackgroundColour [Pop];
    0xC4 Verb::ChooseVerb as "choose" [Pop];
    0xFF Verb::Redraw [];
}

table! { VERBS = form("verbs");
    0x8D Verb::Store [Pop Pop Pop];
    0x8E Verb::Restore [Pop Pop Pop];
    0x8F Verb::DeleteStored [Pop Pop Pop];
}

// Every resource is always at hand, so there is nothing to load, lock or discard.
table! { RESOURCE = form("resource");
    0x64 | 0x65 | 0x66 | 0x67 Compute::Nothing as "load" [Discard];
    0x68 | 0x69 | 0x6A | 0x6B | 0x76 Compute::Nothing as "discard" [Discard];
    0x6C | 0x6D | 0x6E | 0x6F Compute::Nothing as "lock" [Discard];
    0x70 | 0x71 | 0x72 | 0x73 Compute::Nothing as "unlock" [Discard];
    0x74 Compute::Nothing as "clearHeap" [];
    0x75 Screen::LoadCharset [Pop];
    0x77 Object::FloatFrom as "float" [Pop Pop];
}

table! { CURSOR = form("cursor").closing(Op::Screen(Screen::PublishCounters));
    0x90 Screen::SetCursor as "on" [Fixed(1)];
    0x91 Screen::SetCursor as "off" [Fixed(0)];
    0x92 Screen::SetInput as "inputOn" [Fixed(1)];
    0x93 Screen::SetInput as "inputOff" [Fixed(0)];
    0x94 Screen::AddToCursor as "softOn" [Fixed(1)];
    0x95 Screen::AddToCursor as "softOff" [Fixed(-1)];
    0x96 Screen::AddToInput as "inputSoftOn" [Fixed(1)];
    0x97 Screen::AddToInput as "inputSoftOff" [Fixed(-1)];
    0x99 Screen::CursorFromObject as "object" [Pop Pop];
    0x9A Screen::CursorHotspot as "hotspot" [Pop Pop];
    0x9C Screen::UseCharset [Pop];
    0x9D Screen::CharsetColours [PopList];
    0xD6 Screen::CursorTransparent as "transparent" [Pop];
}

table! { SYSTEM = form("system");
    0x9E System::Control as "restart" [Fixed(1)];
    0x9F System::Control as "pause" [Fixed(2)];
    0xA0 System::Control as "quit" [Fixed(3)];
}

table! { WAIT = form("wait");
    0xA8 Flow::WaitForActor as "actor" [Pop Jump];
    0xA9 Flow::WaitForMessage as "message" [];
    0xAA Flow::WaitForCamera as "camera" [];
    0xAB Flow::WaitForSentence as "sentence" [];
    0xE2 Flow::WaitForDrawing as "drawing" [Pop Jump];
    0xE8 Flow::WaitForTurn as "turn" [Pop Jump];
}

table! { ROOM = form("room");
    0xAC Room::CameraLimits [Pop Pop];
    0xAE Screen::Bands [Pop Pop];
    0xAF Screen::SetColour [Pop Pop Pop Pop];
    0xB0 Screen::Shake [Fixed(1)];
    0xB1 Screen::Shake as "still" [Fixed(0)];
    0xB3 Screen::Intensity [Pop Pop Pop];
    0xB4 System::StoreOrLoad [Pop Pop];
    0xB5 Screen::Effects [Pop];
    0xB6 Screen::Intensities [Pop Pop Pop Pop Pop];
    0xB7 Screen::Shadow [Pop Pop Pop Pop Pop];
    0xBA Screen::TransitionToPalette as "transition" [Pop Pop Pop Pop];
    0xBB Screen::CycleSpeed [Pop Pop];
    0xD5 Screen::UsePalette [Pop];
}

table! { ARRAY = form("array");
    0xCD Data::FillText as "text" [Holder Message Pop];
    0xD0 Data::FillList as "list" [Holder PopList Pop];
    0xD4 Data::FillRow as "row" [Holder Pop PopList Pop];
}

table! { DIM = form("dim");
    0xC7 | 0xC8 | 0xC9 | 0xCA Data::NewArray as "numbers" [Holder Fixed(0) Pop];
    0xCB Data::NewText as "text" [Holder Fixed(0) Pop];
    0xCC Data::FreeArray as "free" [Holder];
}

table! { DIM2 = form("dim2");
    0xC7 | 0xC8 | 0xC9 | 0xCA Data::NewArray as "numbers" [Holder Pop Pop];
    0xCB Data::NewText as "text" [Holder Pop Pop];
}
