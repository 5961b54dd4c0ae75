//! The one error type: a message, a place and hints, kept apart until they are shown.

use std::fmt;

use super::{Advice, Hint, Spelling};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of trouble an [`Error`] is. Each sort has its own exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules, a limit or the computer said no. Nothing was written, unless a hint says what was.
    Refused,
    /// The command was not understood.
    Usage,
    /// The ledger is damaged, or fails a check.
    Damaged,
}

/// Who said no, in an error of the kind [`ErrorKind::Refused`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// A rule or a limit. Asking again will not help.
    Rule,
    /// The ledger has moved on from the entry that was expected. Read it again first.
    Stale,
    /// The disk, or whatever else the ledger is kept on.
    Storage,
    /// Only a later release of Muster can read the ledger.
    NewerFormat,
    /// This build has no `print` feature, which documents, pictures and books need.
    LeftOut,
}

/// Why something could not be done, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    refusal: Option<Refusal>,
    place: Option<String>,
    /// The message, and then each hint.
    sentences: Vec<Advice>,
    spelled: Vec<String>,
    /// A write failed and could not be taken back, so its entry may be in the ledger.
    in_doubt: bool,
    /// Whoever asked may not, though someone else might.
    forbidden: bool,
}

const NOTHING_RECORDED: &str = "Nothing was recorded.";

/// What stands for a hint until a front has worded it.
fn bare(hint: &Hint) -> String {
    <&str>::from(hint).to_owned()
}

impl Error {
    fn new(kind: ErrorKind, refusal: Option<Refusal>, message: impl Into<Advice>) -> Self {
        let (sentences, spelled) = (Vec::new(), Vec::new());
        Error(Box::new(Details {
            kind,
            refusal,
            place: None,
            sentences,
            spelled,
            in_doubt: false,
            forbidden: false,
        }))
        .hint(message)
    }

    pub(crate) fn refused(message: impl Into<Advice>) -> Self {
        Error::new(ErrorKind::Refused, Some(Refusal::Rule), message)
    }

    pub(crate) fn stale(message: impl Into<Advice>) -> Self {
        Error::new(ErrorKind::Refused, Some(Refusal::Stale), message)
    }

    pub(crate) fn storage(message: impl Into<Advice>) -> Self {
        Error::new(ErrorKind::Refused, Some(Refusal::Storage), message)
    }

    pub(crate) fn usage(message: impl Into<Advice>) -> Self {
        Error::new(ErrorKind::Usage, None, message)
    }

    pub(crate) fn damaged(message: impl Into<Advice>) -> Self {
        Error::new(ErrorKind::Damaged, None, message)
    }

    /// Something that only a later release can have written. That is not damage.
    pub(crate) fn too_new(what: impl fmt::Display) -> Self {
        let message =
            format!("This campaign holds something that this Muster does not know: {what}.");
        Error::new(ErrorKind::Refused, Some(Refusal::NewerFormat), message)
            .hint("A newer Muster probably wrote it. Upgrade Muster, and leave the file as it is.")
    }

    /// `what` starts a sentence, such as "Printing".
    #[cfg(not(feature = "print"))]
    pub(crate) fn left_out(what: &str) -> Self {
        let message = format!("{what} is left out of this build of Muster.");
        Error::new(ErrorKind::Refused, Some(Refusal::LeftOut), message)
            .hint("Build it with its `print` feature.")
    }

    /// Refuses in a build without `print`, and the compiler then leaves out the work that follows.
    #[inline(always)]
    pub(crate) fn unless_left_out(_what: &str) -> Result<()> {
        cfg_select! {
            feature = "print" => Ok(()),
            _ => Err(Error::left_out(_what)),
        }
    }

    pub(crate) fn forbidden(message: impl Into<Advice>) -> Self {
        let mut error = Error::refused(message);
        error.0.forbidden = true;
        error
    }

    pub(crate) fn is_forbidden(&self) -> bool {
        self.0.forbidden
    }

    pub(crate) fn already_there(name: impl fmt::Display) -> Self {
        Error::refused(format!(
            "{name} already exists, and Muster never overwrites it."
        ))
        .hint("Choose another name.")
    }

    pub(crate) fn hint(self, hint: impl Into<Advice>) -> Self {
        let last = self.0.sentences.len();
        self.insert(last, hint.into())
    }

    pub(crate) fn first_hint(self, hint: impl Into<Advice>) -> Self {
        self.insert(1, hint.into())
    }

    fn insert(mut self, place: usize, sentence: Advice) -> Self {
        self.0.spelled.insert(place, sentence.spelled(bare));
        self.0.sentences.insert(place, sentence);
        self
    }

    pub(crate) fn at(mut self, place: impl Into<String>) -> Self {
        self.0.place = Some(place.into());
        self
    }

    pub(crate) fn nothing_recorded(self) -> Self {
        self.hint(NOTHING_RECORDED)
    }

    /// For a failure part of the way through several entries: says what was recorded before it.
    pub(crate) fn after_recording(mut self, recorded: String) -> Self {
        self.0
            .sentences
            .retain(|sentence| *sentence != NOTHING_RECORDED.into());
        self.spelled(bare).hint(recorded)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn in_doubt(mut self) -> Self {
        self.0.in_doubt = true;
        self
    }

    pub(crate) fn is_in_doubt(&self) -> bool {
        self.0.in_doubt
    }

    /// The error in the words of the front that is about to show it.
    pub(crate) fn spelled(mut self, spell: Spelling) -> Self {
        self.0.spelled = self
            .0
            .sentences
            .iter()
            .map(|sentence| sentence.spelled(spell))
            .collect();
        self
    }

    /// The message and then the hints, before any front has worded them.
    pub(crate) fn advice(&self) -> &[Advice] {
        &self.0.sentences
    }

    /// What sort of trouble this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Who said no, if this is a refusal.
    pub fn refusal(&self) -> Option<Refusal> {
        self.0.refusal
    }

    /// What went wrong, in a sentence.
    pub fn message(&self) -> &str {
        &self.0.spelled[0]
    }

    /// The file and line at fault, if there is one.
    pub fn place(&self) -> Option<&str> {
        self.0.place.as_deref()
    }

    /// The legal choices, or the way out.
    pub fn hints(&self) -> &[String] {
        &self.0.spelled[1..]
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        f.write_str(self.message())?;
        self.hints()
            .iter()
            .try_for_each(|hint| write!(f, "\n{hint}"))
    }
}

impl std::error::Error for Error {}
