//! The games that there are.

use std::sync::Arc;

use super::War;
use super::model::{Founding, Game, State};
use crate::base::names::{self, Candidate};
use crate::base::text::excerpt;
use crate::base::{Error, Result};
use crate::pack::gather::Gathering;
use crate::pack::{self, Files, PackSpec, Reading};

/// The first is the default.
pub static GAMES: &[&dyn Game] = &[
    &super::populous::Populous,
    &super::marching::Marching,
    &super::pre_battle::OneOff,
    &super::open::Open,
];

/// The game that a ledger or a pack names.
pub fn by_id(id: &str) -> Result<&'static dyn Game> {
    let game = GAMES.iter().copied().find(|game| game.id() == id);
    game.ok_or_else(|| Error::too_new(format!("unknown value `{}`", excerpt(id))))
}

/// The game that a person names.
pub fn find(typed: &str) -> Result<&'static dyn Game> {
    names::find(
        "game",
        typed,
        GAMES
            .iter()
            .map(|&game| Candidate::new(game, game.id(), game.id())),
    )
}

/// The files of a game's own pack or of a war, and its id.
pub fn built_in_files(typed: &str) -> Result<(&'static str, Files)> {
    let games = GAMES
        .iter()
        .map(|game| (game.id(), game.spec().built_in_files()));
    let packs = games.chain(War::all().map(|war| (war.id(), war.files())));
    names::find(
        "game or war",
        typed,
        packs.map(|(id, files)| Candidate::new((id, files), id, id)),
    )
}

impl War {
    pub fn pack(self) -> pack::Pack {
        read_pack(&self.files())
            .expect("the tests read every war")
            .pack
    }
}

/// Reads a club's pack, for whichever game it says that it is for.
pub fn read_pack(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Reading> {
    read_gathered(files, &Gathering::default())
}

pub fn read_gathered(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    gathering: &Gathering,
) -> Result<Reading> {
    let specs: Vec<&PackSpec> = GAMES.iter().map(|game| game.spec()).collect();
    pack::read_with_remarks(&specs, files, gathering)
}

/// The state that the founding event leaves.
pub fn first_state(founding: &Arc<Founding>) -> Result<State> {
    State::new(by_id(&founding.rules)?, founding)
}
