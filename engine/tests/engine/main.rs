//! Tests of the public interface. They are one program, because each program costs a link.

mod debugger;
mod detection;
mod layers;
mod lighting;
mod released;
