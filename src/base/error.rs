//! The one error type: a message, a place and hints, kept apart until they are shown.

use std::fmt;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of trouble an [`Error`] is. Each sort has its own exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules, a limit or the computer said no. Nothing was written.
    Refused,
    /// The command was not understood.
    Usage,
    /// The ledger is damaged, or fails a check.
    Damaged,
}

/// Why something could not be done, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    place: Option<String>,
    hints: Vec<String>,
}

impl Error {
    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error { kind, message: message.into(), place: None, hints: Vec::new() }
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Refused, message)
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Usage, message)
    }

    pub(crate) fn damaged(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Damaged, message)
    }

    /// Something that only a later release can have written. That is not damage.
    pub(crate) fn too_new(what: impl fmt::Display) -> Self {
        Error::refused(format!("This ledger holds something that this Muster does not know: {what}."))
            .hint("A newer Muster probably wrote it. Upgrade Muster, and leave the file as it is.")
    }

    /// A failed file operation; `verb` is what was tried, such as "read".
    pub(crate) fn io(verb: &str, path: &Path, cause: &std::io::Error) -> Self {
        use std::io::ErrorKind as Io;
        let error = Error::refused(format!("Could not {verb} {}: {cause}.", path.display()));
        match cause.kind() {
            Io::NotFound | Io::NotADirectory => error.hint("Check the name and the folder."),
            Io::IsADirectory => error.hint("That is a folder. Name a file."),
            Io::StorageFull | Io::QuotaExceeded | Io::FileTooLarge => {
                error.hint("Make room on the disk, and try again.")
            }
            Io::PermissionDenied | Io::ReadOnlyFilesystem => {
                error.hint("Check that it is not read-only, or open in another program.")
            }
            _ => error,
        }
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub(crate) fn at(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    /// What sort of trouble this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What went wrong, in a sentence.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file and line at fault, if there is one.
    pub fn place(&self) -> Option<&str> {
        self.place.as_deref()
    }

    /// The legal choices, or the way out.
    pub fn hints(&self) -> &[String] {
        &self.hints
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)?;
        self.hints.iter().try_for_each(|hint| write!(f, "\n{hint}"))
    }
}

impl std::error::Error for Error {}
