//! Tests of the pages as Typst sets them. Those of files and flags are in `tests/all/printing*.rs`.

mod book;
mod cards;
mod composition;
mod extremes;
mod inputs;
mod news;
mod open_campaigns;
mod pages;
mod services;
mod sheets;
mod standing;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::typeset::Typesetter;
use super::{Document, Paper, Source};
use crate::app::tests::{TestClub, built_in};
use crate::base::{Result, Sides};
use crate::campaign::Campaign;
use crate::dice::{DiceSource, StepName};
use crate::game::{self, CampaignSetup, GAMES, Ruleset};
use crate::pack::{HouseRules, Pack};
use crate::system::LocalFiles;
use crate::words::{NamedFiles, spell};
use pages::Pages;

static TYPESETTER: LazyLock<Typesetter> = LazyLock::new(|| Typesetter::new(None, spell));

const TWO: Sides<&str> = Sides {
    royalist: "Rupert",
    parliament: "Fairfax",
};
const FOUR: Sides<&str> = Sides {
    royalist: "Rupert,Hopton",
    parliament: "Fairfax,Cromwell",
};
const TWELVE_A_SIDE: Sides<&str> = Sides {
    royalist: "Prince Rupert Count Palatine of the Rhine,William Cavendish Marquess of Newcastle,\
        Sir Ralph Hopton Baron Hopton of Stratton,Patrick Ruthven Earl of Forth and Brentford,\
        Sir Marmaduke Langdale of Holme,Sir Jacob Astley Baron Astley of Reading,\
        James Graham Marquess of Montrose,Prince Maurice of the Palatinate,Sir Bevil Grenville of Stowe,\
        George Goring Lord Goring the Younger,Henry Wilmot Earl of Rochester,\
        Spencer Compton Earl of Northampton",
    parliament: "Robert Devereux Third Earl of Essex,Sir Thomas Fairfax Lord Fairfax of Cameron,\
        Edward Montagu Second Earl of Manchester,Lieutenant-General Oliver Cromwell,\
        Sergeant-Major-General Philip Skippon,Sir William Waller of Osterley,Sir Arthur Haselrig of Noseley,\
        Alexander Leslie First Earl of Leven,Sir William Brereton of Handforth,\
        Commissary-General Henry Ireton,Ferdinando Fairfax Second Lord Fairfax,Major-General Sydenham Poyntz",
};

/// The map of the author's attack on Yorkshire.
const MIDWAR: Sides<&str> = Sides {
    royalist: "yorkshire,lancashire,north-midlands,wales,west-midlands",
    parliament: "lincolnshire,east-midlands,east-anglia,thames-valley,cornwall,south-west,south-coast,south-east",
};

/// A seeded campaign with a fixed clock.
struct War {
    campaign: Campaign,
    club: TestClub,
}

fn all_rules() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.id())
}

fn house_rules(pack: &Pack, settings: &[&str]) -> HouseRules {
    let settings: Vec<String> = settings.iter().map(|setting| setting.to_string()).collect();
    HouseRules::new(game::by_id(&pack.rules).unwrap().spec(), pack, &settings).unwrap()
}

fn without_ledger<'a>(pack: &'a Pack, house: &'a HouseRules) -> Source<'a> {
    Source::game(Ruleset {
        game: game::by_id(&pack.rules).unwrap(),
        pack,
        house,
    })
}

fn example_pack() -> Pack {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/example-pack");
    game::read_pack(&LocalFiles.pack(&folder).unwrap().files)
        .unwrap()
        .pack
}

fn setup(pack: Pack, players: Sides<&str>, settings: &[&str]) -> CampaignSetup {
    CampaignSetup {
        game: game::by_id(&pack.rules).unwrap(),
        id: "0".repeat(32),
        name: "Thursday Club".into(),
        dice: DiceSource::Seeded { seed: "1".into() },
        players: Sides::each(|side| players[side].split(',').map(String::from).collect()),
        house_rules: house_rules(&pack, settings),
        year: None,
        holds: Sides::default(),
        armies: Sides::default(),
        pack: Arc::new(pack),
    }
}

impl War {
    fn founded(setup: CampaignSetup) -> War {
        let club = TestClub::empty(0);
        Campaign::create(
            &*club.storage,
            setup.founding().unwrap(),
            &[],
            &club.host.writing(),
        )
        .unwrap();
        War {
            campaign: club.campaign(),
            club,
        }
    }

    fn new(rules: &str, players: Sides<&str>, settings: &[&str]) -> War {
        War::founded(setup(built_in(rules), players, settings))
    }

    fn in_1644(rules: &str, players: Sides<&str>, settings: &[&str]) -> War {
        let holds = Sides::each(|side| Some(MIDWAR[side].split(',').map(Into::into).collect()));
        War::founded(CampaignSetup {
            year: Some(1644),
            holds,
            ..setup(built_in(rules), players, settings)
        })
    }

    #[track_caller]
    fn make(self, words: &[&str]) -> War {
        self.club.run_words(words).unwrap();
        War {
            campaign: self.club.campaign(),
            ..self
        }
    }

    /// Moves are separated by `;`.
    #[track_caller]
    fn play(self, moves: &str) -> War {
        moves.split(';').fold(self, |war, line| {
            war.make(&line.split_whitespace().collect::<Vec<_>>())
        })
    }

    fn up_to_a_result(self) -> War {
        self.club.play_until(StepName::Result);
        War {
            campaign: self.club.campaign(),
            ..self
        }
    }

    #[track_caller]
    fn print(&self, document: Document, paper: Paper) -> Pages {
        set(&Source::campaign(&self.campaign), document, paper).unwrap()
    }
}

/// Every document that a test sets is proof-read too.
#[track_caller]
fn set(jobs: &Source, document: Document, paper: Paper) -> Result<Pages> {
    let pages = Pages::read(&TYPESETTER.pages(&jobs.job(
        &document,
        paper,
        &TYPESETTER.drawings(),
        spell,
    )?)?);
    pages.assert_clean(paper);
    Ok(pages)
}
