//! Constants of LucasArts' sound drivers, as ScummVM's authors have recorded them.

use std::sync::LazyLock;

/// Frequency numbers of the FM chip, eight to a semitone.
pub const FREQUENCIES: [u8; 144] = [
    90, 91, 92, 92, 93, 94, 94, 95, 96, 96, 97, 98, 98, 99, 100, 101, 101, 102, 103, 104, 104, 105,
    106, 107, 107, 108, 109, 110, 111, 111, 112, 113, 114, 115, 115, 116, 117, 118, 119, 120, 121,
    121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 132, 133, 134, 135, 136, 137, 138,
    139, 140, 141, 142, 143, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155, 157, 158, 159,
    160, 161, 162, 163, 165, 166, 167, 168, 169, 171, 172, 173, 174, 176, 177, 178, 180, 181, 182,
    184, 185, 186, 188, 189, 190, 192, 193, 194, 196, 197, 199, 200, 202, 203, 205, 206, 208, 209,
    211, 212, 214, 215, 217, 218, 220, 222, 223, 225, 226, 228, 230, 231, 233, 235, 236, 238, 240,
    242, 243, 245, 247, 249, 251, 252, 254,
];

/// What an operator's level sounds at.
pub const LOUDNESS: [u8; 64] = [
    0, 4, 7, 11, 13, 16, 18, 20, 22, 24, 26, 27, 29, 30, 31, 33, 34, 35, 36, 37, 38, 39, 40, 41,
    42, 43, 44, 44, 45, 46, 47, 47, 48, 49, 49, 50, 51, 51, 52, 53, 53, 54, 54, 55, 55, 56, 56, 57,
    57, 58, 58, 59, 59, 60, 60, 60, 61, 61, 62, 62, 62, 63, 63, 63,
];

/// The lengths of an envelope's stage, in the driver's steps.
pub const STAGE_STEPS: [u16; 32] = [
    1, 2, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 21, 24, 30, 36, 50, 64, 82, 100, 136, 160, 192,
    240, 276, 340, 460, 600, 860, 1200, 1600,
];

/// The semitone of each frequency number from 128 to 255.
pub const EFFECT_NOTES: [u8; 128] = [
    6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9, 9, 10, 10,
    10, 10, 10, 10, 10, 10, 10, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 12, 12, 12, 12, 12, 12, 12,
    12, 12, 12, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 13, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14,
    14, 14, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 16, 16, 16, 16, 16, 16, 16, 16, 16,
    16, 16, 16, 16, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 18, 18, 18, 18, 18, 18,
    18,
];

/// The General MIDI program for each of the MT-32. From 128 on there is none.
pub const MT32_PROGRAMS: [u8; 128] = [
    0, 1, 0, 2, 4, 4, 5, 3, 16, 17, 18, 16, 16, 19, 20, 21, 6, 6, 6, 7, 7, 7, 8, 112, 62, 62, 63,
    63, 38, 38, 39, 39, 88, 95, 52, 98, 97, 99, 14, 54, 102, 96, 53, 102, 81, 100, 14, 80, 48, 48,
    49, 45, 41, 40, 42, 42, 43, 46, 45, 24, 25, 28, 27, 104, 32, 32, 34, 33, 36, 37, 35, 35, 79,
    73, 72, 72, 74, 75, 64, 65, 66, 67, 71, 71, 68, 69, 70, 22, 56, 59, 57, 57, 60, 60, 58, 61, 61,
    11, 11, 98, 14, 9, 14, 13, 12, 107, 107, 77, 78, 78, 76, 76, 47, 117, 127, 118, 118, 116, 115,
    119, 115, 112, 55, 124, 123, 0, 14, 117,
];

/// The keys that stand in for drums 24 to 34.
pub const LOW_DRUMS: [u8; 11] = [36, 37, 38, 39, 40, 41, 66, 47, 65, 48, 56];

/// The General MIDI program for each of LucasArts' own MT-32 timbres.
pub const TIMBRES: [(&[u8; 10], u8); 14] = [
    (b"badspit   ", 62),
    (b"Big Drum  ", 116),
    (b"burp      ", 58),
    (b"foghorn   ", 60),
    (b"glop      ", 39),
    (b"LeshBass  ", 33),
    (b"ML explosn", 127),
    (b"ReggaeBass", 32),
    (b"rumble    ", 89),
    (b"SdTrk Bend", 97),
    (b"spitting  ", 62),
    (b"Swell 1   ", 95),
    (b"Swell 2   ", 95),
    (b"thnderclap", 127),
];

/// An instrument of the FM driver. `perform::fm` knows its fields.
pub type Patch = [u8; 30];

/// The FM sounds of a General MIDI program or drum.
pub struct Patches {
    pub opl2: Patch,
    /// One for each bank of the chip.
    pub opl3: [Patch; 2],
}

/// By number, the programs and then the drums' keys.
static GENERAL_MIDI: LazyLock<Vec<Option<Patches>>> = LazyLock::new(|| {
    let patch = |hex: &str| -> Patch {
        let byte = |at: usize| u8::from_str_radix(hex.get(2 * at..2 * at + 2)?, 16).ok();
        std::array::from_fn(|at| byte(at).unwrap_or(0))
    };
    let mut all = Vec::from_iter((0..256).map(|_| None));
    for line in include_str!("general-midi.tsv").lines().filter(|line| !line.starts_with('#')) {
        if let [kind, number, opl2, first, second] = Vec::from_iter(line.split('\t'))[..]
            && let Ok(number) = number.parse::<usize>()
        {
            let patches = Patches { opl2: patch(opl2), opl3: [first, second].map(patch) };
            all[number + if kind == "drum" { 128 } else { 0 }] = Some(patches);
        }
    }
    all
});

pub fn program(program: u8) -> Option<&'static Patches> {
    GENERAL_MIDI[..128].get(usize::from(program))?.as_ref()
}

pub fn drum(key: u8) -> Option<&'static Patches> {
    GENERAL_MIDI[128..].get(usize::from(key))?.as_ref()
}
