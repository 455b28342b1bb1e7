//! The one table of kernel calls: their names, their numbers from SCI01 on, and their handlers.

use super::*;

macro_rules! kernel_calls {
    ($($name:ident $($number:literal)? => $handler:path;)*) => {
        /// A call that scripts can make into the interpreter.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Kernel { $($name),* }

        impl Kernel {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name)),* }
            }

            /// The call that usually has this number from SCI01 on.
            pub fn usually_at(number: usize) -> Option<Self> {
                match number {
                    $($($number => Some(Self::$name),)?)*
                    _ => None,
                }
            }

            #[inline]
            pub fn run(self, call: &mut Call) -> Step {
                match self { $(Self::$name => $handler(call)),* }
            }
        }
    };
}

// Saves name a waiting call by its place here: add new rows last.
kernel_calls! {
    // Scripts, resources and memory.
    Load 0x00 => scripts::load;
    UnLoad 0x01 => scripts::unload;
    ScriptID 0x02 => scripts::script_id;
    DisposeScript 0x03 => scripts::dispose_script;
    ResCheck 0x7F => scripts::res_check;
    Platform 0x51 => scripts::platform;
    Lock 0x7A => nothing;
    FlushResources 0x67 => nothing;
    MemoryInfo 0x58 => memory::memory_info;
    Memory 0x72 => memory::memory;
    MemorySegment 0x70 => memory::memory_segment;

    // Objects and lists.
    Clone 0x04 => objects::clone;
    DisposeClone 0x05 => objects::dispose_clone;
    IsObject 0x06 => objects::is_object;
    RespondsTo 0x07 => objects::responds_to;
    NewList 0x2E => lists::new_list;
    NewNode 0x30 => lists::new_node;
    FirstNode 0x31 => lists::first_node;
    LastNode 0x32 => lists::last_node;
    EmptyList 0x33 => lists::empty_list;
    NextNode 0x34 => lists::next_node;
    PrevNode 0x35 => lists::prev_node;
    NodeValue 0x36 => lists::node_value;
    AddAfter 0x37 => lists::add_after;
    AddToFront 0x38 => lists::add_to_front;
    AddToEnd 0x39 => lists::add_to_end;
    FindKey 0x3A => lists::find_key;
    DeleteKey 0x3B => lists::delete_key;
    Sort 0x78 => lists::sort;
    DisposeList 0x2F => nothing;

    // Mathematics.
    Random 0x3C => maths::random;
    Abs 0x3D => maths::abs;
    Sqrt 0x3E => maths::sqrt;
    GetAngle 0x3F => maths::get_angle;
    ATan 0x79 => maths::get_angle;
    GetDistance 0x40 => maths::get_distance;
    SinMult 0x68 => maths::sin_mult;
    CosMult 0x69 => maths::cos_mult;
    SinDiv 0x6A => maths::sin_div;
    CosDiv 0x6B => maths::cos_div;

    // Strings and messages.
    StrEnd 0x43 => strings::str_end;
    StrCat 0x44 => strings::str_cat;
    StrCmp 0x45 => strings::str_cmp;
    StrLen 0x46 => strings::str_len;
    StrCpy 0x47 => strings::str_cpy;
    StrAt 0x62 => strings::str_at;
    ReadNumber 0x4A => strings::read_number;
    GetFarText 0x49 => strings::get_far_text;
    Format 0x48 => format::format;
    StrSplit 0x7B => language::str_split;
    GetMessage 0x7C => messages::get_message;
    Message => messages::message;

    // Files and saves.
    FileIO 0x74 => files::file_io;
    FOpen => files::f_open;
    FPuts => files::f_puts;
    FGets => files::f_gets;
    FClose => files::f_close;
    GetCWD 0x5E => disk::get_cwd;
    GetSaveDir 0x64 => disk::get_save_dir;
    ValidPath 0x60 => disk::valid_path;
    CheckFreeSpace 0x5F => disk::check_free_space;
    DeviceInfo 0x63 => disk::device_info;
    GetSaveFiles 0x5D => saving::get_save_files;
    SaveGame 0x29 => saving::save_game;
    CheckSaveGame 0x65 => saving::check_save_game;
    RestoreGame 0x2A => saving::restore_game;
    RestartGame 0x2B => saving::restart_game;

    // Input and time.
    GetEvent 0x1C => events::get_event;
    MapKeyToDir 0x1F => events::map_key_to_dir;
    HaveMouse 0x27 => events::have_mouse;
    Joystick 0x6D => events::joystick;
    Wait 0x41 => time::wait;
    GetTime 0x42 => time::get_time;
    GameIsRestarting 0x2C => time::game_is_restarting;

    // Movement.
    InitBresen 0x4F => movement::init_bresen;
    DoBresen 0x50 => movement::do_bresen;
    SetJump 0x52 => movement::set_jump;
    DoAvoider => avoider::do_avoider;

    // Polygons.
    AvoidPath 0x77 => path::avoid_path;
    MergePoly 0x7E => path::merge_poly;
    Intersections 0x71 => intersections::intersections;

    // The parser.
    Parse 0x24 => parser::parse;
    Said 0x25 => parser::said;
    SetSynonyms 0x26 => parser::set_synonyms;

    // Sound.
    DoSound 0x2D => sound::do_sound;
    DoAudio 0x75 => sound::do_audio;
    DoSync 0x76 => sound::do_sync;

    // Graphics.
    DrawPic 0x08 => graphics::cels::draw_pic;
    Show 0x09 => graphics::effects::show;
    PicNotValid 0x0A => graphics::cels::pic_not_valid;
    Animate 0x0B => graphics::animate::animate;
    SetNowSeen 0x0C => graphics::geometry::set_now_seen;
    NumLoops 0x0D => graphics::cels::num_loops;
    NumCels 0x0E => graphics::cels::num_cels;
    CelWide 0x0F => graphics::cels::cel_wide;
    CelHigh 0x10 => graphics::cels::cel_high;
    DrawCel 0x11 => graphics::cels::draw_cel;
    AddToPic 0x12 => graphics::cels::add_to_pic;
    NewWindow 0x13 => graphics::windows::new_window;
    GetPort 0x14 => graphics::windows::get_port;
    SetPort 0x15 => graphics::windows::set_port;
    DisposeWindow 0x16 => graphics::windows::dispose_window;
    DrawControl 0x17 => graphics::controls::draw_control;
    HiliteControl 0x18 => graphics::controls::hilite_control;
    EditControl 0x19 => graphics::controls::edit_control;
    TextSize 0x1A => graphics::text::text_size;
    Display 0x1B => graphics::text::display;
    GlobalToLocal 0x1D => graphics::windows::global_to_local;
    LocalToGlobal 0x1E => graphics::windows::local_to_global;
    DrawMenuBar 0x20 => graphics::menus::draw_menu_bar;
    MenuSelect 0x21 => graphics::menus::menu_select;
    AddMenu 0x22 => graphics::menus::add_menu;
    DrawStatus 0x23 => graphics::menus::draw_status;
    SetCursor 0x28 => graphics::cursor::set_cursor;
    BaseSetter 0x4B => graphics::geometry::base_setter;
    DirLoop 0x4C => graphics::geometry::dir_loop;
    CanBeHere 0x4D => graphics::geometry::can_be_here;
    CantBeHere => graphics::geometry::cant_be_here;
    OnControl 0x4E => graphics::geometry::on_control;
    GetMenu 0x5B => graphics::menus::get_menu;
    SetMenu 0x5C => graphics::menus::set_menu;
    CoordPri 0x61 => graphics::geometry::coord_pri;
    ShakeScreen 0x66 => graphics::effects::shake_screen;
    Graph 0x6C => graphics::graph::graph;
    Palette 0x6F => graphics::palette::palette;
    IsItSkip 0x7D => graphics::cels::is_it_skip;
    AssertPalette 0x80 => graphics::palette::assert_palette;
    TextColors 0x81 => graphics::text::text_colors;
    TextFonts 0x82 => graphics::text::text_fonts;
    ShowMovie 0x85 => graphics::effects::show_movie;
    MoveCursor => graphics::cursor::move_cursor;
    PalVary => graphics::palette::pal_vary;
    RemapColors => graphics::palette::remap_colors;
    KawaHacks => graphics::palette::kawa_hacks;

    // Aids to debugging, and what only other machines need.
    DbugStr 0x88 => scripts::dbug_str;
    SetDebug 0x53 => nothing;
    InspectObj 0x54 => nothing;
    ShowSends 0x55 => nothing;
    ShowObjs 0x56 => nothing;
    ShowFree 0x57 => nothing;
    StackUsage 0x59 => nothing;
    Profiler 0x5A => nothing;
    ShiftScreen 0x6E => nothing;
    ListOps 0x73 => nothing;
    Record 0x83 => nothing;
    PlayBack 0x84 => nothing;
    SetVideoMode 0x86 => nothing;
    SetQuitStr 0x87 => nothing;
    Portrait => nothing;
}

fn nothing(_: &mut Call) -> Step {
    Step::Done
}
