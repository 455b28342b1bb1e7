//! Mathematics in whole numbers, so that every machine gives the same answers.

use super::{Call, Step};
use crate::resource::Version;

const ONE: i64 = 1 << 30;

/// The sines of 0 to 90 degrees, as fractions of [`ONE`].
const SINES: [i32; 91] = [
    0, 18739379, 37473049, 56195305, 74900443, 93582766, 112236583, 130856211, 149435979,
    167970228, 186453311, 204879599, 223243478, 241539355, 259761657, 277904834, 295963357,
    313931728, 331804471, 349576144, 367241333, 384794656, 402230767, 419544355, 436730145,
    453782903, 470697435, 487468587, 504091252, 520560366, 536870912, 553017922, 568996477,
    584801711, 600428808, 615873009, 631129609, 646193961, 661061475, 675727625, 690187940,
    704438018, 718473518, 732290163, 745883746, 759250125, 772385229, 785285058, 797945680,
    810363241, 822533958, 834454122, 846120104, 857528349, 868675383, 879557810, 890172315,
    900515665, 910584710, 920376381, 929887697, 939115760, 948057759, 956710970, 965072759,
    973140576, 980911966, 988384560, 995556083, 1002424350, 1008987269, 1015242840, 1021189159,
    1026824413, 1032146887, 1037154959, 1041847103, 1046221891, 1050277989, 1054014162, 1057429273,
    1060522280, 1063292242, 1065738315, 1067859754, 1069655912, 1071126243, 1072270298, 1073087729,
    1073578288, 1073741824,
];

/// Ten thousand times the tangents of 5, 10, ... 45 degrees.
const TANGENTS: [i32; 9] = [875, 1763, 2679, 3640, 4663, 5774, 7002, 8391, 10000];

fn sine(degrees: i32) -> i64 {
    let within_half = degrees.rem_euclid(180);
    let size = i64::from(SINES[within_half.min(180 - within_half) as usize]);
    if degrees.rem_euclid(360) < 180 { size } else { -size }
}

fn multiply(call: &Call, phase: i32) -> Step {
    let sine = sine(i32::from(call.args.signed(0)) + phase);
    Step::answer(i64::from(call.args.signed(1)) * sine / ONE)
}

fn divide(call: &mut Call, phase: i32) -> Step {
    let sine = sine(i32::from(call.args.signed(0)) + phase);
    let quotient = (i64::from(call.args.signed(1)) * ONE).checked_div(sine);
    if quotient.is_none() {
        call.fault("division by 0");
    }
    Step::answer(quotient.unwrap_or(0))
}

pub fn sin_mult(call: &mut Call) -> Step {
    multiply(call, 0)
}

pub fn cos_mult(call: &mut Call) -> Step {
    multiply(call, 90)
}

pub fn sin_div(call: &mut Call) -> Step {
    divide(call, 0)
}

pub fn cos_div(call: &mut Call) -> Step {
    divide(call, 90)
}

pub fn abs(call: &mut Call) -> Step {
    Step::answer(call.args.signed(0).unsigned_abs())
}

pub fn sqrt(call: &mut Call) -> Step {
    Step::answer(call.args.signed(0).unsigned_abs().isqrt())
}

pub fn get_distance(call: &mut Call) -> Step {
    let along = |i| i64::from(call.args.signed(i)) - i64::from(call.args.signed_or(i + 2, 0));
    Step::answer((along(0).pow(2) + along(1).pow(2)).isqrt())
}

pub fn random(call: &mut Call) -> Step {
    let (low, high) = (call.args.unsigned(0), call.args.unsigned(1));
    Step::answer(match call.args.count() {
        // Sierra's sets its seed.
        1 => 0,
        2 if low > high => high.into(),
        // Sierra's count of the range wraps to 0.
        2 if high - low == u16::MAX => 0,
        2 => u32::from(low) + call.random.below(u32::from(high - low) + 1),
        _ => call.random.below(1 << 16),
    })
}

pub fn get_angle(call: &mut Call) -> Step {
    let along = |i| i32::from(call.args.signed(i + 2)) - i32::from(call.args.signed(i));
    Step::answer(bearing(call.data.version, along(0), along(1)))
}

/// Degrees clockwise from straight up, with Sierra's errors, which decide where actors face.
pub fn bearing(version: Version, dx: i32, dy: i32) -> i32 {
    let (across, along) = (dx.abs(), dy.abs());
    if across + along == 0 {
        return 0;
    }
    let unfold = |angle: i32, half_turn: i32| {
        let angle = if dy > 0 { half_turn - angle } else { angle };
        if dx < 0 { 2 * half_turn - angle } else { angle }
    };
    if version <= Version::Sci01 {
        let grads = unfold(100 * across / (across + along), 200);
        return grads - (grads + 9) / 10;
    }
    let angle =
        if across <= along { arctangent(across, along) } else { 90 - arctangent(along, across) };
    unfold(angle, 180) % 360
}

/// In degrees, for a ratio of at most 1.
fn arctangent(short: i32, long: i32) -> i32 {
    let tangent = 10000 * short / long;
    if tangent < 1000 {
        return (57 * short + long / 2) / long;
    }
    let above = TANGENTS.partition_point(|&known| known < tangent);
    let (low, span) = (TANGENTS[above - 1], TANGENTS[above] - TANGENTS[above - 1]);
    5 * above as i32 + (5 * (tangent - low) + span / 2) / span
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bearings_are_sierras() {
        let cases = [(30, -10, 67, 72), (5, 40, 170, 173), (-100, 3, 267, 268), (-1, -200, 360, 0)];
        for (dx, dy, old, new) in cases {
            assert_eq!(bearing(Version::Sci01, dx, dy), old);
            assert_eq!(bearing(Version::Sci11, dx, dy), new);
        }
    }

    #[test]
    fn sines_are_the_nearest_fractions() {
        for degrees in -720..=720 {
            let exact = libm::sin(f64::from(degrees).to_radians()) * ONE as f64;
            assert_eq!(sine(degrees), exact.round() as i64, "{degrees}");
        }
    }
}
