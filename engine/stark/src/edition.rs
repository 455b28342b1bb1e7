//! What must be known about a game before its files are read.

use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::Vfs;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edition {
    pub gameid: String,
    pub title: String,
    /// A code such as `de`, if known.
    pub language: Option<String>,
    pub code_page: CodePage,
    /// It starts in level 4f, and has neither credits nor the Book of Secrets.
    pub demo: bool,
    /// It is The Longest Journey, and not a game built with Wayfarer.
    pub funcom: bool,
}

impl Edition {
    pub(super) const LOGO: &[u8] = b"1402.bbb";
    pub(super) const CREDITS: &[u8] = b"0e02.bbb";

    /// An edition of The Longest Journey that no table lists.
    pub fn guess(vfs: &Vfs) -> Self {
        Self {
            gameid: "tlj".into(),
            title: "The Longest Journey".into(),
            language: None,
            code_page: CodePage::default(),
            demo: !vfs.exists("45/45.xarc") && vfs.exists("4f/4f.xarc"),
            funcom: true,
        }
    }

    /// A new game starts in its location 0.
    pub fn first_level(&self) -> u16 {
        if self.demo { 0x4f } else { 0x45 }
    }

    pub fn is_english(&self) -> bool {
        matches!(self.language.as_deref(), Some("en" | "gb" | "us"))
    }
}
