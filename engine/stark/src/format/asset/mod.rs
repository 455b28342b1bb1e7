//! Pictures, sounds, textures, models and skeletal animations.
//!
//! Each type has `read`, from a whole file, and `write`. Errors name field and offset; the caller
//! adds the file. A value that `read` returns is consistent: every number in it that names a bone,
//! vertex or material is in range.

pub mod ani;
pub mod biff;
pub mod cir;
pub mod dds;
mod fields;
pub mod iss;
pub mod prop;
pub mod tm;
pub mod xmg;

pub use ani::Animation;
pub use cir::Model;
pub use dds::Dds;
pub use iss::Iss;
pub use prop::Prop;
pub use tm::TextureSet;
pub use xmg::Xmg;
