//! Tests of the public interface. They are one program, because each program costs a link.

mod build;
mod extract;
