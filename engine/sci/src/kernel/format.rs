//! Format, which is the scripts' `sprintf`.

use super::{Call, Step, text};

const MAX_LENGTH: usize = 4095;

/// What follows a `%`.
struct Directive {
    flag: Option<u8>,
    width: usize,
    letter: u8,
}

pub fn format(call: &mut Call) -> Step {
    let (pattern, used) = text(call, 1);
    let mut next = 1 + used;
    let mut result = Vec::new();
    let mut rest = &pattern[..];
    while let Some(&byte) = rest.split_off_first().filter(|_| result.len() < MAX_LENGTH) {
        if byte != b'%' {
            result.push(byte);
            continue;
        }
        let Some(directive) = Directive::read(&mut rest) else { break };
        let number = call.args.get(next).unwrap_or_default();
        let (field, used) = match directive.letter {
            b'd' => (number.signed().to_string().into_bytes(), 1),
            b'u' => (number.unsigned().to_string().into_bytes(), 1),
            b'x' => (format!("{:x}", number.unsigned()).into_bytes(), 1),
            b'c' => (Some(number.unsigned() as u8).filter(|&it| it != 0).into_iter().collect(), 1),
            b's' if next >= call.args.count() => (Vec::new(), 0),
            b's' => text(call, next),
            // The marks of other languages survive this way.
            letter => {
                result.extend((letter != b'%').then_some(b'%').into_iter().chain([letter]));
                continue;
            }
        };
        next += used;
        directive.pad(&field, &mut result);
    }
    result.truncate(MAX_LENGTH);
    let buffer = call.args.value(0);
    call.heap.set_string(buffer, &result);
    Step::Answer(buffer)
}

impl Directive {
    fn read(rest: &mut &[u8]) -> Option<Self> {
        let flag = rest.first().copied().filter(|flag| b"-0=".contains(flag));
        *rest = &rest[usize::from(flag.is_some())..];
        let mut width = 0;
        loop {
            match *rest.split_off_first()? {
                digit @ b'0'..=b'9' => {
                    width = (width * 10 + usize::from(digit - b'0')).min(MAX_LENGTH);
                }
                letter => return Some(Self { flag, width, letter }),
            }
        }
    }

    fn pad(&self, field: &[u8], result: &mut Vec<u8>) {
        let spare = self.width.saturating_sub(field.len());
        let before = match self.flag {
            Some(b'-') => 0,
            Some(b'=') if self.letter == b's' => spare / 2,
            _ => spare,
        };
        let with_zeros = self.flag == Some(b'0') && b"dux".contains(&self.letter);
        result.resize(result.len() + before, if with_zeros { b'0' } else { b' ' });
        result.extend(field);
        result.resize(result.len() + spare - before, b' ');
    }
}
