//! The one stack that all scripts share.

use serde::{Deserialize, Serialize};

const DEPTH: usize = 256;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stack(Vec<i32>);

impl Stack {
    /// False if the oldest value had to go.
    #[inline]
    pub fn push(&mut self, value: i32) -> bool {
        let fits = self.0.len() < DEPTH;
        if !fits {
            self.0.remove(0);
        }
        self.0.push(value);
        fits
    }

    #[inline]
    pub fn pop(&mut self) -> Option<i32> {
        self.0.pop()
    }

    /// The top values, in the order in which they were pushed; `None` if there are fewer.
    pub fn pop_many(&mut self, count: i32) -> Option<Vec<i32>> {
        let start = self.0.len().checked_sub(usize::try_from(count).ok()?)?;
        Some(self.0.split_off(start))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
