//! The few words and helpers that every other folder needs.

mod error;
pub mod files;
pub mod limits;
pub mod names;
mod side;
pub mod tagged;
pub mod text;

pub use error::{Error, ErrorKind, Result};
pub use side::{Side, Sides};

/// A permanent id of a region, unit, card, player or the like. Names may change; ids do not.
pub type Id = ecow::EcoString;

/// For `skip_serializing_if`: the ledger holds a field only when it is used.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// An enum whose values are fixed words, the same in the ledger, in JSON and on the command line.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant),+
        }

        #[allow(dead_code, reason = "not every list of words needs both")]
        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),+];

            pub fn id(self) -> &'static str {
                match self {
                    $($name::$variant => $word),+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.id())
            }
        }
    };
}
pub(crate) use words;
