//! The General MIDI sounds nearest to an MT-32's. The choices are those of ScummVM's authors.

use super::table::AS_DRUM;
use Likeness::{Both, Key, Tone};

#[derive(Clone, Copy)]
pub enum Likeness {
    /// A program.
    Tone(u8),
    /// A rhythm key.
    Key(u8),
    /// A program when it is used as an instrument, and a key when it is used as a drum.
    Both(u8, u8),
}

/// For each preset, its entry in a table.
#[rustfmt::skip]
pub const PRESETS: [u8; 128] = [
    0, 1, 0, 4, 5, 4, 5, 3, 16, 17, 18, 18, 19, 19, 20, 21,
    6, 6, 6, 7, 7, 7, 8, 8, 62, 63, 62, 63, 38, 39, 38, 39,
    88, 89, 52, 98, 97, 99, 89, 85, 39, 101, 68, 87, 86, 103, 88, 80,
    48, 48, 49, 45, 40, 40, 42, 42, 43, 46, 46, 24, 25, 26, 27, 104,
    32, 33, 34, 39, 36, 37, 35, 35, 73, 73, 72, 72, 74, 75, 64, 65,
    66, 67, 71, 71, 68, 69, 70, 22, 56, 56, 57, 57, 60, 60, 58, 61,
    61, 11, 11, 15, 88, 9, 14, 13, 12, 107, 111, 77, 78, 78, 76, 121,
    47, 117, AS_DRUM + 38, 115, 118, 116, 118, AS_DRUM + 51,
    AS_DRUM + 75, 112, 55, 124, 123, 8, 98, 75,
];

#[rustfmt::skip]
pub const RHYTHM_TIMBRES: [Likeness; 30] = [
    Key(35), Key(38), Both(117, 50), Both(117, 47), Both(117, 41), Key(40),
    Key(42), Key(46), Key(49), Key(51), Key(37), Key(39),
    Key(56), Key(62), Key(63), Key(64), Key(65), Key(66),
    Key(60), Key(61), Both(113, 67), Both(113, 68), Key(54), Key(75),
    Key(70), Both(78, 72), Both(78, 71), Key(69), Key(73), Key(44),
];

/// Sierra's own timbres, by name. `_` stands for a space.
#[rustfmt::skip]
pub const NAMED_TIMBRES: &[(Likeness, &str)] = &[
    (Tone(0), "AcouPnoKA"), (Tone(1), "AccPnoKA2 Chicago_MS"), (Tone(6), "Harpsi_1 Harpsi_2"),
    (Tone(9), "Glock___MS"), (Tone(14), "Big_Bell ClockBell"), (Tone(20), "ReedPipMS"),
    (Tone(22), "Harmonica2"), (Tone(25), "Kiss____MS"), (Tone(27), "ElecGtr_MS"),
    (Tone(29), "DirtGtr2MS"), (Tone(30), "DirtGtr_MS"), (Tone(32), "BASS SQ_Bass_MS"),
    (Tone(33), "E_Bass__MS ElecBassMS"), (Tone(34), "StabBassMS"), (Tone(36), "SlapBassMS"),
    (Tone(38), "SynBass_MS"), (Tone(39), "PinkBassMS"), (Tone(45), "BassPizzMS Pizz2 String__MS"),
    (Tone(46), "CelticHarp"), (Tone(47), "Timpani1"), (Tone(48), "StrSect1MS"),
    (Tone(52), "Chorale_MS SHOWER"), (Tone(56), "FunnyTrmp Tpt1prtl Trumpet_1"),
    (Tone(57), "T-Bone2_MS"), (Tone(58), "FogHorn_MS"), (Tone(60), "FrHorn1_MS"),
    (Tone(61), "BrsSect_MS"), (Tone(62), "Meeps___MS MTrak___MS"), (Tone(63), "Syn_Brass4"),
    (Tone(68), "Oboe_2001"), (Tone(69), "EnglHornMS"), (Tone(70), "BASSOONPCM BassoonKA"),
    (Tone(71), "ClarinetMS"), (Tone(72), "PiccoloKA RatSqueek"), (Tone(73), "Flute___MS"),
    (Tone(74), "RecorderMS"), (Tone(75), "PPG_2.3_MS"), (Tone(78), "Sonar___MS"),
    (Tone(79), "ShakuVibMS"), (Tone(80), "GameSnd_MS SqurWaveMS"),
    (Tone(81), "Laser___MS Raspbry_MS"), (Tone(82), "Calliope"), (Tone(88), "FantasiaKA"),
    (Tone(89), "Warm_Pad"), (Tone(91), "Syn-Choir"), (Tone(95), "Filter__MS Filter2_MS"),
    (Tone(97), "Soundtrk2 Soundtrack"), (Tone(98), "WaterBells"), (Tone(99), "Fantasy Fantasy2MS"),
    (Tone(105), "KenBanjo"), (Tone(107), "Koto"), (Tone(109), "BagPipes"),
    (Tone(112), "Bell____MS Bells___MS"), (Both(112, 81), "TriangleMS"), (Tone(114), "SteelDrmMS"),
    (Tone(115), "CracklesMS Horse1__MS Horse2__MS Woodpecker"), (Tone(116), "Heart___MS"),
    (Both(116, 35), "Taiko"), (Tone(117), "Chop"), (Both(117, 48), "Tom_____MS Toms____MS"),
    (Tone(118), "Claw____MS"), (Both(118, 37), "Taiko_Rim"), (Tone(119), "RevCymb_MS"),
    (Tone(120), "Cricket KNIFE SwmpBackgr"), (Tone(121), "Flame2__MS Flames__MS InHale__MS"),
    (Tone(122), "BEACH_WAVE OCEANSOUND Ocean___MS"), (Tone(123), "Bird_Tweet Some_Birds Whiporill"),
    (Tone(124), "CoolPhone"), (Tone(125), "Red_Baron"), (Tone(126), "CLAPPING"),
    (Tone(127), "Gunshot MachGun_MS RifleShot"), (Key(35), "Acou_BD"), (Key(37), "RimShot_MS"),
    (Key(38), "Acou_SD Snare___MS"), (Key(39), "Type____MS"), (Key(40), "PicSnareMS"),
    (Key(55), "ConcertCym CymSwellMS"), (Key(57), "CrshCymbMS CymbRollKA"), (Key(64), "Conga___MS"),
    (Key(69), "Cabasa"), (Key(75), "Claves"),
];
