//! The log of kernel calls, in lines like those of ScummVM's debugger.

use super::names::describe;
use crate::kernel::Kernel;
use crate::vm::{Heap, Value};
use wayfarer_core::{Error, Result, typed};

/// The kernel calls that are logged.
#[derive(Clone)]
pub struct Trace(Vec<Kernel>);

impl Trace {
    /// Of the calls with these names, or of all. A name may end in `*`.
    pub fn new(names: &[String]) -> Result<Self> {
        let mut calls = if names.is_empty() { Kernel::ALL.to_vec() } else { Vec::new() };
        for name in names {
            let fits = |call: &&Kernel| match name.strip_suffix('*') {
                Some(start) => call.name().starts_with(start),
                None => call.name() == name,
            };
            let known = calls.len();
            calls.extend(Kernel::ALL.iter().filter(fits));
            if calls.len() == known {
                let hint = typed::suggestion(name, Kernel::ALL.iter().map(|call| call.name()));
                return Err(Error::not_found(format!("there is no kernel call `{name}`{hint}")));
            }
        }
        Ok(Self(calls))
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
