//! The instructions of versions 4 and 5, whose operands are literals and variables.

use super::operations::{
    Actor, Compute, Data, Flow, Object, Op, Print, Property, Room, Screen, System, Verb,
};
use super::{Form, Operand, Row, Table, Tail};
use crate::resource::Version;

/// The bits of a sub-opcode that are not flags.
const SUB: u8 = 0x1F;

table! { pub MAIN = Form::new("main", 0xFF);
    0x00 | 0xA0 Flow::End [];
    0x01 Actor::PutActor [Byte Word Word Fixed(255)];
    0x02 System::StartSound as "startMusic" [Byte];
    0x03 Actor::ActorRoom [Result Byte];
    0x04 Compute::LessOrEqual as "ifLessOrEqual" [Variable Word Jump];
    0x05 (V4) Object::DrawObject [Word Word Word Fixed(1)];
    0x05 (V5) Compute::Group as "drawObject" [Word] => One(DRAW);
    0x06 Actor::ActorElevation [Result Byte];
    0x07 Object::SetState [Word Byte];
    0x08 Compute::NotEqual as "ifNotEqual" [Variable Word Jump];
    0x09 Actor::FaceTarget [Byte Word];
    0x0A Flow::StartScript [Fixed(0) Byte List];
    0x2A Flow::StartScript as "startUnfreezable" [Fixed(1) Byte List];
    0x4A Flow::StartScript as "startRecursive" [Fixed(2) Byte List];
    0x6A Flow::StartScript as "startUnfreezableRecursive" [Fixed(3) Byte List];
    0x0B Object::VerbEntry [Result Word Word];
    0x0C | 0x8C Compute::Group as "resource" [] => One(RESOURCE);
    0x0D Actor::WalkToActor [Byte Byte U8];
    0x0E Actor::PutActorAtObject [Byte Word Fixed(255)];
    0x0F (V4) Object::IsState as "ifState" [Word Byte Jump];
    0x0F (V5) Object::State [Result Word];
    0x10 Object::Owner [Result Word];
    0x11 Actor::Animate [Byte Byte];
    0x12 Room::PanCamera [Word];
    0x13 | 0x53 Actor::ChooseActor as "actor" [Byte] => Many(ACTOR);
    0x14 Print::Print [Byte] => Many(PRINT);
    0x15 Actor::ActorAt [Result Word Word];
    0x16 Compute::Random [Result Byte];
    0x17 Compute::And [Update Word];
    0x18 Flow::Jump [Jump];
    0x19 Flow::Sentence [Byte EndIf(254) Word Word];
    0x1A Compute::Value as "move" [Result Word];
    0x1B Compute::Multiply [Update Word];
    0x1C System::StartTimedSound as "startSound" [Byte];
    0x1D Object::HasClasses as "ifClasses" [Word List Jump];
    0x1E Actor::WalkTo [Byte Word Word];
    0x1F Actor::IsActorInBox as "ifActorInBox" [Byte Byte Jump];
    0x20 System::StopSounds [];
    0x22 (V4) System::SavedGames [Result Byte];
    0x22 (V5) Actor::ActorCounter [Result Byte];
    0x23 Object::TargetY [Result Word];
    0x24 Room::EnterWithEgo [Word Byte I16 I16];
    0x25 (V5) Object::Take [Word Byte];
    0x26 Compute::SetRange as "setBytes" [Holder Bytes];
    0xA6 Compute::SetRange as "setWords" [Holder Words];
    0x27 Compute::Group as "string" [] => One(STRING);
    0x28 Compute::Not as "ifZero" [Variable Jump];
    0x29 Object::SetOwner [Word Byte];
    0x2B Flow::Sleep as "sleepVariable" [Variable];
    0x2C Compute::Group as "cursor" [] => One(CURSOR);
    0x2D Actor::PutActorInRoom [Byte Byte];
    0x2E Flow::Sleep [U24];
    0x2F (V4) Object::IsNotState as "ifNotState" [Word Byte Jump];
    0x30 | 0xB0 Compute::Group as "box" [] => One(BOX);
    0x31 Object::InventoryCount [Result Byte];
    0x32 Room::PutCamera [Word];
    0x33 | 0x73 | 0xB3 | 0xF3 Compute::Group as "room" [] => One(ROOM);
    0x34 Object::Distance [Result Word Word];
    0x35 Object::ObjectAt [Result Byte Byte];
    0x36 Actor::WalkToObject [Byte Word];
    0x37 Flow::StartObject [Fixed(0) Word Byte List];
    0x38 Compute::GreaterOrEqual as "ifGreaterOrEqual" [Variable Word Jump];
    0x3A Compute::Subtract [Update Word];
    0x3B (V5) Actor::ActorScale [Result Byte];
    0x3C System::StopSound [Byte];
    0x3D Object::InventoryItem [Result Byte Byte];
    0x3F Screen::FillBox [Word Word Flags Word Word Byte];
    0x40 Flow::BeginCutscene [List];
    0x42 Flow::ChainScript [Byte List];
    0x43 Object::TargetX [Result Word];
    0x44 Compute::Greater as "ifGreater" [Variable Word Jump];
    0x46 Compute::Add as "increment" [Update Fixed(1)];
    0x48 Compute::Equal as "ifEqual" [Variable Word Jump];
    0x4C (V5) System::SoundCommand [List];
    0x50 (V4) Object::Take [Word Fixed(0)];
    0x52 Room::FollowActor [Byte];
    0x54 Object::Rename [Word Message];
    0x56 Actor::ActorMotion [Result Byte];
    0x57 Compute::Or [Update Word];
    0x58 Flow::Override [U8];
    0x5A Compute::Add [Update Word];
    0x5B Compute::Divide [Update Word];
    0x5C | 0xDC (V4) Compute::Group as "fade" [] => One(FADE);
    0x5D Object::SetClasses [Word List];
    0x60 Flow::Freeze [Byte];
    0x62 Flow::StopScript [Byte];
    0x63 Object::TargetDirection as "actorDirection" [Result Byte];
    0x66 Actor::ClosestActor [Result Word];
    0x67 Data::StringWidth [Result Byte];
    0x68 Flow::IsScriptRunning [Result Byte];
    0x6B Compute::Nothing as "debug" [Word];
    0x6C Actor::ActorWidth [Result Byte];
    0x6E Flow::StopObject [Word];
    0x70 Screen::Lights [Byte U8 U8];
    0x71 Actor::ActorCostume [Result Byte];
    0x72 Room::ChangeRoom [Byte];
    0x78 Compute::Less as "ifLess" [Variable Word Jump];
    0x7A Verb::ChooseVerb as "verb" [Byte] => Many(VERB);
    0x7B Actor::ActorBox [Result Byte];
    0x7C System::IsSoundRunning [Result Byte];
    0x80 Flow::Yield [];
    0x98 System::Control [U8];
    0xA7 (V4) Compute::Nothing as "variableFile" [U8] => Many(FILE);
    0xA7 (V5) Compute::Nothing [];
    0xA8 Compute::Value as "ifNotZero" [Variable Jump];
    0xAB Compute::Group as "verbs" [] => One(VERBS);
    0xAC Compute::Expression [Holder] => Many(EXPRESSION);
    0xAE Compute::Group as "wait" [] => One(WAIT);
    0xC0 Flow::EndCutscene [];
    0xC6 Compute::Subtract as "decrement" [Update Fixed(1)];
    0xCC Room::PseudoRooms [U8 Name];
    0xD8 Print::PrintEgo [] => Many(PRINT);
}

table! { ACTOR = Form::new("actor", SUB);
    1 Property::Costume [Byte];
    2 | 3 (V4) Compute::Nothing as "unused" [Byte];
    4 (V4) Property::Speed [Byte Byte];
    5 (V4) Property::Sound [Byte];
    6 (V4) Property::WalkAnimation [Byte];
    7 (V4) Property::TalkAnimations [Byte Byte];
    8 (V4) Property::StandAnimation [Byte];
    9 (V4) Compute::Nothing as "animation" [Byte Byte Byte];
    10 (V4) Property::Reset [];
    11 (V4) Property::Elevation [Word];
    12 (V4) Property::DefaultAnimations [];
    13 (V4) Property::Colour [Byte Byte];
    14 (V4) Property::TalkColour [Byte];
    15 (V4) Property::Name [Message];
    16 (V4) Property::InitialAnimation [Byte];
    18 (V4) Property::Width [Byte];
    19 (V4) Property::BoxScale as "scale" [Byte];
    0 (V5) Compute::Nothing as "unused" [Byte];
    2 (V5) Property::Speed [Byte Byte];
    3 (V5) Property::Sound [Byte];
    4 (V5) Property::WalkAnimation [Byte];
    5 (V5) Property::TalkAnimations [Byte Byte];
    6 (V5) Property::StandAnimation [Byte];
    7 (V5) Compute::Nothing as "animation" [Byte Byte Byte];
    8 (V5) Property::Reset [];
    9 (V5) Property::Elevation [Word];
    10 (V5) Property::DefaultAnimations [];
    11 (V5) Property::Colour [Byte Byte];
    12 (V5) Property::TalkColour [Byte];
    13 (V5) Property::Name [Message];
    14 (V5) Property::InitialAnimation [Byte];
    16 (V5) Property::Width [Byte];
    17 (V5) Property::Scale [Byte Byte];
    18 (V5) Property::Plane as "noPlane" [Fixed(0)];
    19 (V5) Property::Plane [Byte];
    20 Property::IgnoreBoxes [Fixed(1)];
    21 (V5) Property::IgnoreBoxes as "followBoxes" [Fixed(0)];
    22 (V5) Property::AnimationDelay [Byte];
    23 (V5) Property::ShadowMode [Byte];
}

table! { DRAW = Form::new("draw", SUB);
    1 Object::DrawObject as "at" [Word Word Fixed(1)];
    2 Object::DrawObjectInState as "state" [Word];
    31 Object::DrawObjectInState as "plain" [Fixed(1)];
}

table! { PRINT = Form::new("print", 0x0F).closing(Op::Print(Print::KeepDefaults));
    0 Print::At [Word Word];
    1 Print::Colour [Byte];
    2 Print::RightEdge [Word];
    3 Compute::Nothing as "erase" [Word Word];
    4 Print::Centre [Fixed(1)];
    6 Print::Centre as "left" [Fixed(0)];
    7 Print::Overhead [];
    8 System::PlayCd [Word Word];
    15 Print::Show [Message Last];
}

// Every resource is always at hand, so there is nothing to load, lock or discard.
table! { RESOURCE = Form::new("resource", SUB);
    1 | 2 | 3 | 4 Compute::Nothing as "load" [Byte];
    5 | 6 | 7 | 8 | 19 Compute::Nothing as "discard" [Byte];
    9 | 10 | 11 | 12 Compute::Nothing as "lock" [Byte];
    13 | 14 | 15 | 16 Compute::Nothing as "unlock" [Byte];
    17 Compute::Nothing as "clearHeap" [];
    18 Screen::LoadCharset [Byte];
    20 Object::Float [Byte Word];
}

table! { STRING = Form::new("string", SUB).lenient();
    1 Data::LoadString as "load" [Byte Message];
    2 Data::CopyString as "copy" [Byte Byte];
    3 Data::SetCharacter as "set" [Byte Byte Byte];
    4 Data::Character as "get" [Result Byte Byte];
    5 Data::NewString as "new" [Byte Byte];
}

table! { CURSOR = Form::new("cursor", SUB).lenient().closing(Op::Screen(Screen::PublishCounters));
    1 Screen::SetCursor as "on" [Fixed(1)];
    2 Screen::SetCursor as "off" [Fixed(0)];
    3 Screen::SetInput as "inputOn" [Fixed(1)];
    4 Screen::SetInput as "inputOff" [Fixed(0)];
    5 Screen::AddToCursor as "softOn" [Fixed(1)];
    6 Screen::AddToCursor as "softOff" [Fixed(-1)];
    7 Screen::AddToInput as "inputSoftOn" [Fixed(1)];
    8 Screen::AddToInput as "inputSoftOff" [Fixed(-1)];
    10 Screen::CursorFromCharacter as "character" [Byte Byte];
    11 Screen::CursorHotspotOf as "hotspot" [Byte Byte Byte];
    12 Screen::UseCursor as "use" [Byte];
    13 Screen::UseCharset [Byte];
    14 Screen::CharsetColours [List];
}

table! { BOX = Form::new("box", SUB).lenient();
    1 Room::BoxFlags as "flags" [Byte Byte];
    2 Room::BoxScale as "scale" [Byte Byte];
    3 Room::BoxScaleSlot as "slot" [Byte Byte];
    4 Room::ComputeRoutes [];
}

table! { ROOM = Form::new("room", SUB);
    1 Room::CameraLimits [Word Word];
    2 (V4) Screen::MapColour [Word Word];
    3 Screen::Bands [Word Word];
    4 (V4) Screen::ShowColour [Word Word];
    4 (V5) Screen::SetColour [Word Word Word Flags Byte];
    5 Screen::Shake [Fixed(1)];
    6 Screen::Shake as "still" [Fixed(0)];
    7 Room::ScaleSlot [Byte Byte Flags Byte Byte Flags Skip Byte];
    8 Screen::Intensity [Byte Byte Byte];
    9 System::StoreOrLoad [Byte Byte];
    10 Screen::Effects [Word];
    11 Screen::Intensities [Word Word Word Flags Byte Byte];
    12 Screen::Shadow [Word Word Word Flags Byte Byte];
    13 System::WriteFile [Byte Name];
    14 System::ReadFile [Byte Name];
    15 Screen::TransitionToStrings as "transition" [Byte Flags Byte Byte Flags Byte];
    16 Screen::CycleSpeed [Byte Byte];
}

table! { FADE = Form::new("fade", SUB).lenient();
    3 Screen::Effects [Word];
}

table! { VERB = Form::new("verb", SUB).closing(Op::Verb(Verb::Redraw));
    1 Verb::Picture [Word];
    2 Verb::Text [Message];
    3 Verb::Colour [Byte];
    4 Verb::HighlightColour [Byte];
    5 Verb::Position [Word Word];
    6 Verb::On [];
    7 Verb::Off [];
    8 Verb::Delete [];
    9 Verb::Create [];
    16 Verb::DimColour [Byte];
    17 Verb::Dim [];
    18 Verb::Key [Byte];
    19 Verb::Centre [];
    20 Verb::TextFromString [Word];
    22 Verb::PictureFromRoom [Word Byte];
    23 Verb::BackgroundColour [Byte];
}

table! { VERBS = Form::new("verbs", SUB);
    1 Verb::Store [Byte Byte Byte];
    2 Verb::Restore [Byte Byte Byte];
    3 Verb::DeleteStored [Byte Byte Byte];
}

table! { WAIT = Form::new("wait", SUB);
    1 Flow::WaitForActor as "actor" [Byte];
    2 Flow::WaitForMessage as "message" [];
    3 Flow::WaitForCamera as "camera" [];
    4 Flow::WaitForSentence as "sentence" [];
}

table! { EXPRESSION =
    Form::new("expression", SUB).lenient().closing(Op::Compute(Compute::EndExpression));
    1 Compute::Value as "push" [Word Push];
    2 Compute::Add [Pop Pop Push];
    3 Compute::Subtract [Pop Pop Push];
    4 Compute::Multiply [Pop Pop Push];
    5 Compute::Divide [Pop Pop Push];
    6 Compute::Evaluate [Instruction Push];
}

table! { FILE = Form { end: 0, ..Form::new("file", SUB).lenient() };
    1 Compute::Nothing as "variables" [Holder Holder];
    2 Compute::Nothing as "strings" [Byte Byte];
    3 Compute::Nothing as "name" [Message];
    4 | 31 Compute::Nothing as "close" [Last];
}
