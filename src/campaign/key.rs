//! The master key of a sealed campaign. It is written once, whole, and never beside the ledger.

use std::path::{Path, PathBuf};

use super::Seal;
use super::write::random_hex;
use crate::base::files::{self, Permissions};
use crate::base::names::slug;
use crate::base::{Error, Result};
use crate::dice::derive;

/// Named for its first commitment, so that a reseal adds a file and never replaces one.
fn usual_place(first_commitment: &str) -> Result<PathBuf> {
    let folder = dirs::config_dir().ok_or_else(|| {
        Error::refused("There is no configuration folder to keep the key in.")
            .hint("Name a file with --key FILE.")
    })?;
    let name: String = slug(first_commitment).chars().take(24).collect();
    Ok(folder.join("muster").join("keys").join(format!("{name}.key")))
}

/// Makes a master key, and gives its file and the commitment to its first secret.
pub fn create(file: Option<&Path>) -> Result<(PathBuf, String)> {
    let master = random_hex(32);
    let commitment = derive::commitment(&derive::secret(&master, 1));
    let file = file.map_or_else(|| usual_place(&commitment), |file| Ok(file.to_owned()))?;
    files::create(&file, format!("{master}\n").as_bytes(), Permissions::OwnerOnly)?;
    Ok((file, commitment))
}

/// The master key, once it is known to open the ledger's next commitment.
pub fn read(file: Option<&Path>, seal: &Seal) -> Result<String> {
    let way_out = |error: Error| {
        error
            .hint("Only the keeper can roll sealed dice. If the key is elsewhere, add --key FILE.")
            .hint("If it is lost: muster reseal --reason \"why\"")
    };
    let file = file.map_or_else(|| usual_place(&seal.first), |file| Ok(file.to_owned()))?;
    let bytes = files::read(&file, 1024).map_err(|cause| way_out(Error::refused(cause.message())))?;
    // Taking only the digits forgives whatever an editor has done to the file.
    let digits = bytes.iter().filter(|byte| byte.is_ascii_hexdigit());
    let master: String = digits.map(|digit| char::from(digit.to_ascii_lowercase())).collect();
    if derive::commitment(&derive::secret(&master, seal.next)) != seal.commitment.as_str() {
        return Err(way_out(Error::refused(format!("{} is not this campaign's key.", file.display()))));
    }
    Ok(master)
}
