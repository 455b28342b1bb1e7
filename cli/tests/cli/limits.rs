//! Input just past each limit is refused by name, under the kernel's caps on memory and CPU time.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::{Command, Output};
use wayfarer_authoring::build::{Sources, compile};
use wayfarer_core::bytes::Writer;
use wayfarer_core::limits::{self, Limit};
use wayfarer_core::vfs::{write_pak, write_srf, write_zip};
use wayfarer_jack::format::animation::{Animation, Casts, Strip};
use wayfarer_sci::testing::{self as sci, Layout};
use wayfarer_stark::format::xrc::Kind;

const CAP_KIB: u32 = 384 << 10;
const CAP_SECONDS: u32 = 10;

/// A folder in which one command is run.
struct Case {
    folder: tempfile::TempDir,
    /// One more than the limit.
    past: u32,
}

impl Case {
    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    /// Adds zeros that take no room on the disk.
    fn pad(&self, name: &str, zeros: u64) -> &Self {
        let file = std::fs::File::options().write(true).open(self.folder.path().join(name));
        let file = file.unwrap();
        file.set_len(file.metadata().unwrap().len() + zeros).unwrap();
        self
    }

    fn repeat(&self, text: &str) -> String {
        text.repeat(self.past as usize)
    }

    /// Sources with one place.
    fn place(&self, toml: &str, script: &str) -> &Self {
        self.put("g/game.toml", format!("{MANIFEST}{toml}")).put("g/places/room.script", script)
    }

    fn run(&self, arguments: &str) -> Output {
        let caps = format!("ulimit -d {CAP_KIB} && ulimit -t {CAP_SECONDS}");
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{caps} && exec \"$0\" {arguments}")]);
        for name in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env(name, self.folder.path());
        }
        // Each thread's stack counts against the cap.
        command.env("RAYON_NUM_THREADS", "2").arg(env!("CARGO_BIN_EXE_wayfarer"));
        command.current_dir(self.folder.path()).output().unwrap()
    }

    fn extract(&self, name: &str, bytes: impl AsRef<[u8]>, zeros: u64) -> Output {
        self.put(name, bytes).pad(name, zeros).run(&format!("extract {name} -o out"))
    }

    /// An SCI game that plays this code.
    fn sci(&self, code: &[u8]) -> &Self {
        for (name, bytes) in sci::playing(Layout::Flat26, code, &[]) {
            self.put(&format!("g/{}", name.to_lowercase()), bytes);
        }
        self
    }

    fn gameinfo(&self, lines: &str) -> Output {
        let text = format!("GameInfo {{ FileSystem {{ SearchPaths {{ {lines} }} }} }}");
        self.put("g/gameinfo.txt", text).run("vfs ls g")
    }
}

const MANIFEST: &str = "version = 1\nid = 'tiny'\n[places.room]\n";
const PROBE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/probe/game");

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn xmg(width: u32, height: u32) -> Vec<u8> {
    words(&[3, 0, width, height, 3 * width, 0, 0, 0xff])
}

/// A model up to its count of bones, and then these words.
fn model(rest: &[u32]) -> Vec<u8> {
    words(&[&[4, 16, 0xdead_babe, 0, 0, 0], rest].concat())
}

/// A resource with no name and no payload.
fn resource(children: u16) -> Vec<u8> {
    [&[0; 10][..], &children.to_le_bytes(), &[0; 2]].concat()
}

/// Each frame holds only packed sound, which is said to unpack to `samples`.
fn smacker(side: u32, frames: u32, samples: u32) -> Vec<u8> {
    let mut header = [0; 26];
    header[..5].copy_from_slice(&[u32::from_le_bytes(*b"SMK2"), side, side, frames, 100]);
    header[18] = 3 << 30 | 22050;
    let each = |bytes: &[u8]| bytes.repeat(frames as usize);
    [words(&header), each(&words(&[12])), each(&[2]), each(&words(&[12, samples, 1]))].concat()
}

/// A ZIP whose one deflated byte is said to unpack to this size.
fn swollen_zip(size: u32) -> Vec<u8> {
    const DIRECTORY: usize = 32;
    let mut zip = write_zip([("x", [0])]).unwrap();
    zip[DIRECTORY + 10] = 8;
    zip[DIRECTORY + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip
}

fn wide_tree(case: &Case) -> Output {
    let branch = [resource(1023), resource(0).repeat(1023)].concat();
    assert_eq!(case.past, 1 + 1024 * 1024);
    case.extract("a.xrc", [resource(1024), branch.repeat(1024)].concat(), 0)
}

fn long_name(case: &Case) -> Output {
    let mut tree = Writer::default();
    tree.bytes(format!(" \0 \0{}\0", case.repeat("a")).as_bytes());
    tree.bytes(&[0; 16]).u16(0xffff).bytes(&[0; 3]);
    let vpk = [words(&[0x55aa_1234, 1, tree.0.len() as u32]), tree.0].concat();
    case.put("a.vpk", vpk).run("vfs ls a.vpk")
}

fn many_faces(case: &Case) -> Output {
    let floor = "floor.outline = [[20, 355], [600, 355], [600, 200]]";
    let (mut game, _) = compile(&Sources::from_manifest(&[MANIFEST, floor].concat())).unwrap();
    let multiply = |floor: &mut wayfarer_stark::format::xrc::Resource| {
        if floor.kind == Kind::FLOOR {
            let face = floor.children.iter().find(|it| it.kind == Kind::FLOOR_FACE).unwrap();
            floor.children = vec![face.clone(); case.past as usize];
            floor.children.iter_mut().zip(0..).for_each(|(face, index)| face.index = index);
        }
    };
    game.edit_tree("45/00/00.xarc", |room| room.visit_mut(&mut { multiply })).unwrap();
    game.write_folder(&case.folder.path().join("g")).unwrap();
    case.run("check g")
}

fn large_quiz_picture(case: &Case) -> Output {
    let mut rlep = Writer::default();
    rlep.bytes(b"RLID").bytes(&[0; 8]).u32_be(16).bytes(b"CSTM").bytes(&[0; 8]).u32_be(16);
    rlep.bytes(b"IHDR").bytes(&[0; 8]).u32_be(28).bytes(&[0; 8]).u16_be(1024).u16_be(1025);
    case.extract("a.rlep", rlep.0, 0)
}

fn many_strips(case: &Case) -> Output {
    let strips = vec![Strip { kind: 1, rlep: 1, first: 1, last: 1 }; case.past as usize];
    let animation = Animation { frames: vec![], damaged: vec![], casts: Casts::Strips(strips) };
    case.extract("a.srf", write_srf([(*b"off3", 1, animation.write().unwrap())]).unwrap(), 0)
}

/// One cel, with no runs to fill it.
fn large_sci_view(case: &Case) -> Output {
    let mut view = Writer::default();
    view.u16(0x80).u16(1).u32(0).u16(0).u16(10).u16(1).u16(0).u16(16).u16(4096).u16(2049).u32(0);
    case.sci(&[]).put("g/1.v16", view.0).run("extract g -o out")
}

/// Makes a list, and for ever adds to it nodes that hold a clone of the game object each.
fn full_sci_heap(case: &Case) -> Output {
    let list = [0x3f, 1, 0x76, 0x43, 0x32, 0, 0xa5, 0];
    let clone = [0x7a, 0x8d, 0, 0x78, 0x78, 0x7c, 0x43, 4, 2, 0x36];
    let node = [0x43, 0x34, 2, 0x36, 0x43, 0x3d, 4, 0x33, 0xed];
    case.sci(&[&list[..], &clone, &node].concat()).run(SCI_FAULTS)
}

const SCI_FAULTS: &str = "console g -c 'wait 20' -c 'expect ^no.faults faults'";

fn points(count: u32) -> String {
    format!("{:?}", Vec::from_iter((0..count).map(|at| [at % 500, 200 + at / 500])))
}

macro_rules! cases {
    ($($test:ident: $limit:ident, $run:expr;)*) => {
        const TRIED: &[Limit] = &[$(limits::$limit),*];
        $(#[test]
        fn $test() {
            refuses(limits::$limit, $run);
        })*
    };
}

cases! {
    file_bytes: FILE_BYTES, |case| case.extract("a.xrc", "", case.past.into());
    text_bytes: TYPED_FILE_BYTES, |case| case.put("a", "").pad("a", 1 << 32).run("path a");
    description_bytes: DESCRIPTION_BYTES, |case| {
        case.put("g/wayfarer.toml", case.repeat(" ")).run("check g")
    };
    text_nesting: TEXT_NESTING, |case| {
        case.place("", &format!("on enter {{ {}", "if true { ".repeat(100_000))).run("build g -o out")
    };
    archive_members: ARCHIVE_MEMBERS, |case| {
        let header = [&b"PACK"[..], &words(&[12, 64 * case.past])].concat();
        case.extract("a.pak", header, (64 * case.past).into())
    };
    archive_nesting: ARCHIVE_NESTING, |case| {
        let wrap = |inner, _| write_pak([("a.pak", inner)]).unwrap();
        case.extract("a.pak", (0..case.past).fold(vec![], wrap), 0)
    };
    packing_ratio: PACKING_RATIO, |case| case.put("a.zip", swollen_zip(1 << 30)).run("vfs cat a.zip x");
    search_paths: SEARCH_PATHS, |case| case.gameinfo(&case.repeat("game a\n"));
    keyvalues_nesting: KEYVALUES_NESTING, |case| case.gameinfo(&"a { ".repeat(100_000));
    keyvalues_token: KEYVALUES_TOKEN, |case| case.gameinfo(&format!("game {}", case.repeat("a")));
    folder_depth: FOLDER_DEPTH, |case| {
        case.put(&format!("g/{}a", case.repeat("a/")), "").run("vfs verify g")
    };
    name_bytes: NAME_BYTES, long_name;
    picture_side: PICTURE_SIDE, |case| case.extract("a.xmg", xmg(case.past, 1), 0);
    picture_pixels: PICTURE_PIXELS, |case| case.extract("a.xmg", xmg(8192, 8193), 0);
    video_pixels: VIDEO_PIXELS, |case| case.extract("a.smk", smacker(4097, 1, 0), 0);
    video_frames: VIDEO_FRAMES, |case| case.extract("a.smk", smacker(4, case.past, 0), 0);
    video_tracks: VIDEO_TRACKS, |case| {
        let header = words(&[0, 1, 0, 1, 8, 8, 15, 1, 0, case.past]);
        case.extract("a.bik", [&b"BIKi"[..], &header].concat(), 4096)
    };
    video_sound_samples: VIDEO_SOUND_SAMPLES, |case| case.extract("a.smk", smacker(4, 1, case.past), 0);
    sound_samples: SOUND_SAMPLES, |case| case.extract("a.smk", smacker(4, 17, 16 << 20), 0);
    model_bones: MODEL_BONES, |case| case.extract("a.cir", model(&[case.past]), 1 << 16);
    model_vertices: MODEL_VERTICES, |case| {
        case.extract("a.cir", model(&[0, 1, 0, 1, 0, case.past]), 56 * u64::from(case.past) + 4)
    };
    tree_depth: TREE_DEPTH, |case| case.extract("a.xrc", resource(1).repeat(100_000), 0);
    tree_nodes: TREE_NODES, wide_tree;
    script_calls: SCRIPT_CALLS, |case| {
        case.place("", "on enter { call again }\nscript again { wait 1; call again }");
        case.run("console g -c newGame -c 'wait 600' -c 'expect ^no.faults faults'")
    };
    floor_faces: FLOOR_FACES, many_faces;
    floor_points: FLOOR_POINTS, |case| {
        case.place(&format!("floor.outline = {}", points(case.past)), "").run("build g -o out")
    };
    polygon_vertices: POLYGON_VERTICES, |case| {
        let polygon = format!(r#"{{"type":2,"points":{}}}"#, points(case.past));
        case.put("a", format!(r#"{{"polygons":[{polygon}],"queries":[]}}"#)).run("path a")
    };
    quiz_pixels: QUIZ_PIXELS, large_quiz_picture;
    quiz_strips: QUIZ_STRIPS, many_strips;
    sci_map_bytes: SCI_MAP_BYTES, |case| case.sci(&[]).pad("g/resource.map", 1 << 32).run("check g");
    sci_resource_bytes: SCI_RESOURCE_BYTES, |case| {
        case.sci(&[]).put("g/1.tex", [0x83, 0]).pad("g/1.tex", 1 << 29).run("check g")
    };
    sci_script_bytes: SCI_SCRIPT_BYTES, |case| {
        case.sci(&[]).put("g/0.scr", [0x82, 0]).pad("g/0.scr", case.past.into()).run("check g")
    };
    sci_view_pixels: SCI_VIEW_PIXELS, large_sci_view;
    // A procedure that calls itself, and a loop that only pushes.
    sci_calls: SCI_CALLS, |case| case.sci(&[0x76, 0x41, 0xfc, 0]).run(SCI_FAULTS);
    sci_stack_values: SCI_STACK_VALUES, |case| case.sci(&[0x76, 0x33, 0xfd]).run(SCI_FAULTS);
    sci_heap_bytes: SCI_HEAP_BYTES, full_sci_heap;
    save_bytes: SAVE_BYTES, |case| {
        std::os::unix::fs::symlink(Path::new(PROBE), case.folder.path().join("g")).unwrap();
        case.put("a.wsav", "").pad("a.wsav", 1 << 32).run("console g --load a.wsav -c hash")
    };
}

fn refuses(limit: Limit, run: fn(&Case) -> Output) {
    let case = Case { folder: tempfile::tempdir().unwrap(), past: limit.most as u32 + 1 };
    let Output { status, stdout, stderr } = run(&case);
    let said = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    let is_named = said.contains(limit.what) && said.contains(&format!("limit of {}", limit.most));
    assert!(status.code() == Some(1) && is_named, "{status}: {said:.2000}");
}

#[test]
fn every_limit_is_tried() {
    let names = |limits: &[Limit]| Vec::from_iter(limits.iter().map(|limit| limit.what));
    // No file that a command opens meets these two: only a game that plays on for long does.
    let in_play = names(&[limits::TRACK_SAMPLES, limits::HEARD_SAMPLES]);
    let mut expected = names(limits::ALL);
    expected.retain(|name| !in_play.contains(name));
    assert_eq!(names(TRIED), expected);
}
