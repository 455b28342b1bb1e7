//! Slow work, kept off the thread that answers the window.

use anyhow::{Result, anyhow};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// Work on another thread. Dropping it lets the work finish unheard.
pub struct Job<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        // In the common pool, the renderer would wait in line behind a whole build.
        let pool = rayon::ThreadPoolBuilder::new().stack_size(8 << 20).build();
        if let Ok(pool) = pool {
            pool.spawn(move || _ = catch_unwind(AssertUnwindSafe(|| _ = sender.send(work()))));
        }
        Self(receiver)
    }

    pub fn result(&self) -> Option<Result<T>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(anyhow!("this is a fault in Wayfarer; `wayfarer check` may say more")))
            }
        }
    }
}
