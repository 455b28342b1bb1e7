//! Tests of the public interface. They are one program, because each program costs a link.

mod pathfinding;
mod vfs;
