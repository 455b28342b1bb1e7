//! The log of kernel calls, in lines like those of ScummVM's debugger.

use super::names::{describe, kernel_call};
use crate::kernel::Kernel;
use crate::vm::{Heap, Value};
use wayfarer_core::Result;

/// The kernel calls that are logged.
pub struct Trace(Vec<Kernel>);

impl Trace {
    /// Of the calls with these names, or of all.
    pub fn new(names: &[String]) -> Result<Self> {
        if names.is_empty() {
            return Ok(Self(Kernel::ALL.to_vec()));
        }
        names.iter().map(|name| kernel_call(name)).collect::<Result<_>>().map(Self)
    }

    /// The line for a call that has ended, if it is logged.
    #[cold]
    pub fn line(&self, heap: &Heap, call: Kernel, args: &[Value], answer: Value) -> Option<String> {
        self.0.contains(&call).then(|| {
            let args: Vec<_> = args.iter().map(|&value| describe(heap, value)).collect();
            format!("k{}: {} = {answer}", call.name(), args.join(", "))
        })
    }
}
