//! The links that let people in. Each is derived from one secret, so only revocations need storing.

use std::collections::BTreeMap;

use http::HeaderMap;
use http::header::COOKIE;

use super::address::escaped;
use super::roles::Role;
use crate::base::text::sha256_hex;

const A_YEAR: u32 = 365 * 24 * 60 * 60;

#[derive(Clone, Default)]
pub struct LinkSecrets {
    pub secret: String,
    /// How often each holder's link has been revoked.
    pub revoked: BTreeMap<String, u32>,
}

/// Who a link is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Holder {
    pub role: Role,
    /// None for the keeper, who has them all.
    pub campaign: Option<String>,
}

/// A holder whose link has been checked.
pub struct Pass {
    pub holder: Holder,
    /// Goes in every form. Another site cannot know it.
    pub form_token: String,
}

impl Holder {
    pub const KEEPER: Holder = Holder {
        role: Role::Keeper,
        campaign: None,
    };

    /// As it stands in a link, in a cookie and among the revocations.
    pub fn spelled(&self) -> String {
        let campaign = escaped(self.campaign.as_deref().unwrap_or_default());
        match &self.role {
            Role::Keeper => "keeper".to_owned(),
            Role::Onlooker => format!("onlooker/{campaign}"),
            Role::Player(id) => format!("player/{campaign}/{}", escaped(id)),
        }
    }

    fn read(parts: &[&str]) -> Option<Self> {
        let of = |campaign: &str, role| Holder {
            role,
            campaign: Some(campaign.to_owned()),
        };
        match *parts {
            ["keeper"] => Some(Holder::KEEPER),
            ["onlooker", campaign] => Some(of(campaign, Role::Onlooker)),
            ["player", campaign, id] => Some(of(campaign, Role::Player(id.into()))),
            _ => None,
        }
    }
}

impl LinkSecrets {
    fn derive(&self, purpose: &str) -> String {
        sha256_hex(format!("muster-link-v1:{}:{purpose}", self.secret))[..32].to_owned()
    }

    fn token(&self, holder: &Holder) -> String {
        let holder = holder.spelled();
        self.derive(&format!(
            "{}:{holder}",
            self.revoked.get(&holder).unwrap_or(&0)
        ))
    }

    pub(super) fn path(&self, holder: &Holder) -> String {
        format!("/join/{}/{}", holder.spelled(), self.token(holder))
    }

    pub fn keepers_path(&self) -> String {
        self.path(&Holder::KEEPER)
    }

    /// `parts` is a link's path, after `join`.
    pub(super) fn check(&self, parts: &[&str]) -> Option<Pass> {
        let (given, holder) = parts.split_last()?;
        let holder = Holder::read(holder)?;
        is_same_secret(given, &self.token(&holder)).then(|| self.pass_of(holder))
    }

    pub(super) fn pass_of(&self, holder: Holder) -> Pass {
        Pass {
            form_token: self.derive(&format!("form:{}", self.token(&holder))),
            holder,
        }
    }

    /// A browser does not keep cookies apart by port, so each folder's has a name of its own.
    fn cookie_name(&self) -> String {
        format!("muster-{}", &self.derive("cookie")[..8])
    }

    pub(super) fn cookie(&self, holder: &Holder) -> String {
        let (name, path) = (self.cookie_name(), self.path(holder));
        format!("{name}={path}; Path=/; Max-Age={A_YEAR}; HttpOnly; SameSite=Lax")
    }

    pub(super) fn pass(&self, headers: &HeaderMap) -> Option<Pass> {
        let start = format!("{}=", self.cookie_name());
        let lines = headers
            .get_all(COOKIE)
            .iter()
            .filter_map(|line| line.to_str().ok());
        let path = lines
            .flat_map(|line| line.split(';'))
            .find_map(|pair| pair.trim().strip_prefix(&start))?;
        let parts = super::address::segments(&path.parse().ok()?);
        self.check(&parts.iter().skip(1).map(String::as_str).collect::<Vec<_>>())
    }
}

/// Hashes are compared, so the time that it takes says nothing of the secret.
pub fn is_same_secret(given: &str, wanted: &str) -> bool {
    sha256_hex(given) == sha256_hex(wanted)
}
