//! Arithmetic, comparisons, chance and the date.

use super::Operands;
use crate::context::Context;
use crate::resource::Version;
use crate::vm::opcodes::operations::Compute;
use crate::vm::variables::var;

/// The greatest number that version 6 draws before it takes a remainder.
const GREATEST_DRAW: i32 = 32767;
/// Years since 1900 at the start of play, which is midnight on the first of January.
const FIRST_YEAR: u64 = 93;
const MONTH_DAYS: [u64; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

#[inline]
pub fn run(cx: &mut Context, op: Compute, operands: &Operands) -> i32 {
    let [a, b, ..] = operands.values;
    // Before version 6, comparisons see only the 16 bits that variables once had.
    let order =
        || if cx.version() == Version::V6 { a.cmp(&b) } else { (a as i16).cmp(&(b as i16)) };
    match op {
        Compute::Group | Compute::Nothing => 0,
        Compute::Value => a,
        Compute::Duplicate => {
            cx.push(a);
            a
        }
        Compute::Not => (a == 0).into(),
        Compute::Equal => order().is_eq().into(),
        Compute::NotEqual => order().is_ne().into(),
        Compute::Greater => order().is_gt().into(),
        Compute::Less => order().is_lt().into(),
        Compute::LessOrEqual => order().is_le().into(),
        Compute::GreaterOrEqual => order().is_ge().into(),
        Compute::Add => a.wrapping_add(b),
        Compute::Subtract => a.wrapping_sub(b),
        Compute::Multiply => a.wrapping_mul(b),
        Compute::Divide if b == 0 => {
            cx.invalid(format_args!("division by zero"));
            0
        }
        Compute::Divide => a.wrapping_div(b),
        Compute::LogicalAnd => (a != 0 && b != 0).into(),
        Compute::LogicalOr => (a != 0 || b != 0).into(),
        Compute::And => a & b,
        Compute::Or => a | b,
        Compute::Absolute => a.wrapping_abs(),
        Compute::SetRange => {
            for (offset, &value) in (0..).zip(&operands.list) {
                cx.write(operands.holder.wrapping_add(offset), value);
            }
            0
        }
        Compute::Random => cx.random(0, a),
        Compute::RandomBetween => {
            let span = b.wrapping_sub(a).wrapping_add(1);
            let value = a.wrapping_add(cx.random(0, GREATEST_DRAW).checked_rem(span).unwrap_or(0));
            cx.set(var::RANDOM, value);
            value
        }
        Compute::IsAnyOf => operands.list.contains(&a).into(),
        Compute::Pick => operands.list.get(a as usize).copied().unwrap_or(b),
        Compute::Expression => {
            cx.world.stack.clear();
            0
        }
        Compute::Evaluate => cx.get(var::RESULT),
        Compute::EndExpression => {
            let value = cx.pop();
            cx.write(operands.holder, value);
            0
        }
        Compute::Date => {
            for (variable, value) in var::DATE.into_iter().zip(date(cx.clock.jiffies() / 3600)) {
                cx.set(variable, value as i32);
            }
            0
        }
    }
}

/// In the order of [`var::DATE`], after so many minutes of play. No year is a leap year.
fn date(minutes: u64) -> [u64; 5] {
    let days = minutes / (24 * 60);
    let mut day = days % 365;
    let mut month = 0;
    while day >= MONTH_DAYS[month] {
        day -= MONTH_DAYS[month];
        month += 1;
    }
    [FIRST_YEAR + days / 365, month as u64, day + 1, minutes / 60 % 24, minutes % 60]
}

#[test]
fn the_date_follows_the_time_played() {
    assert_eq!(date(0), [93, 0, 1, 0, 0]);
    assert_eq!(date(((365 + 59) * 24 + 13) * 60 + 7), [94, 2, 1, 13, 7]);
}
