//! Loads the system's SDL when the first window opens, and not when the program starts.
//!
//! Debian's SDL brings some fifty libraries with it, and loading them takes most of the time of a
//! short headless command such as `detect`. So each function of SDL that we call is defined here,
//! as a jump through a pointer, and the linker finds no need for the library. A function that this
//! list lacks only makes SDL load at the start again, which `.ci/run` notices.

#![allow(unsafe_code)]

use crate::failure;
use sdl2::libc::{RTLD_NOW, c_void, dlerror, dlopen, dlsym};
use std::ffi::{CStr, CString};
use std::sync::atomic::{AtomicPtr, Ordering};
use wayfarer_core::Result;

macro_rules! functions {
    ($($name:ident)*) => {
        $(#[allow(non_snake_case)]
        mod $name {
            pub static ADDRESS: super::Address = super::Address::new(super::too_early as _);

            // A jump leaves the arguments and the return address as the caller made them.
            #[unsafe(naked)]
            #[unsafe(no_mangle)]
            extern "C" fn $name() {
                std::arch::naked_asm!("jmp qword ptr [rip + {}]", sym ADDRESS)
            }
        })*

        static FUNCTIONS: &[(&str, &Address)] = &[$((stringify!($name), &$name::ADDRESS)),*];
    };
}

type Address = AtomicPtr<c_void>;

extern "C" fn too_early() {
    panic!("SDL was called before it was loaded");
}

functions! {
    SDL_ClearQueuedAudio SDL_CloseAudioDevice SDL_CreateRGBSurfaceFrom SDL_CreateShapedWindow
    SDL_CreateWindow SDL_DestroyWindow SDL_FreeSurface SDL_GameControllerClose
    SDL_GameControllerGetJoystick SDL_GameControllerName SDL_GameControllerOpen
    SDL_GetClipboardText SDL_GetCurrentDisplayMode SDL_GetCurrentVideoDriver
    SDL_GetDisplayUsableBounds SDL_GetError SDL_GetQueuedAudioSize SDL_GetWindowDisplayIndex
    SDL_GetWindowFlags SDL_GetWindowSize SDL_GetWindowSurface SDL_Init SDL_InitSubSystem
    SDL_JoystickInstanceID SDL_LockSurface SDL_OpenAudioDevice SDL_PauseAudioDevice
    SDL_PixelFormatEnumToMasks SDL_PollEvent SDL_QueueAudio SDL_Quit SDL_QuitSubSystem SDL_SetHint
    SDL_SetWindowFullscreen SDL_SetWindowIcon SDL_SetWindowMinimumSize SDL_SetWindowTitle
    SDL_ShowCursor SDL_StartTextInput SDL_UnlockSurface SDL_UpdateWindowSurfaceRects SDL_UpperBlit
    SDL_free
}

pub fn load() -> Result<()> {
    // SAFETY: the name ends in NUL. The library is never closed, so its addresses stay good.
    let library = unsafe { dlopen(c"libSDL2-2.0.so.0".as_ptr(), RTLD_NOW) };
    if library.is_null() {
        // SAFETY: after a failure, `dlerror` gives a string.
        let cause = unsafe { CStr::from_ptr(dlerror()) }.to_string_lossy();
        return Err(failure(
            "load SDL2, which a window needs; install your system's package",
            cause,
        ));
    }
    for (name, address) in FUNCTIONS {
        let text = CString::new(*name).expect("a name has no NUL");
        // SAFETY: the library is open, and the name ends in NUL.
        let found = unsafe { dlsym(library, text.as_ptr()) };
        if found.is_null() {
            return Err(failure(
                "use this SDL2",
                format_args!("it lacks {name}; it may be too old"),
            ));
        }
        address.store(found, Ordering::Release);
    }
    Ok(())
}
