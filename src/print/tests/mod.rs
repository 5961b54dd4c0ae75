//! Tests of the pages as Typst sets them. Those of files and flags are in `tests/all/printing*.rs`.

mod book;
mod cards;
mod extremes;
mod inputs;
mod pages;
mod sheets;
mod standing;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use tempfile::TempDir;

use super::{Document, JobBuilder, Paper, Typesetter};
use crate::base::{Result, Sides};
use crate::campaign::{Campaign, WriteOptions};
use crate::cli::Move;
use crate::dice::DiceSource;
use crate::game::CampaignSetup;
use crate::pack::{self, HouseRules, Pack, Rules};
use crate::report::next;
use pages::Pages;

static TYPESETTER: LazyLock<Typesetter> = LazyLock::new(|| Typesetter::new(None, None).unwrap());

const TWO: Sides<&str> = Sides { royalist: "Rupert", parliament: "Fairfax" };
const FOUR: Sides<&str> = Sides { royalist: "Rupert,Hopton", parliament: "Fairfax,Cromwell" };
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
    folder: TempDir,
}

fn signature() -> WriteOptions {
    WriteOptions { time: chrono::DateTime::from_timestamp(1_772_739_730, 0), ..WriteOptions::default() }
}

fn example_pack() -> Pack {
    pack::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/example-pack")).unwrap()
}

fn setup(pack: Pack, players: Sides<&str>, settings: &[&str]) -> CampaignSetup {
    let settings: Vec<String> = settings.iter().map(|&setting| setting.into()).collect();
    CampaignSetup {
        id: "0".repeat(32),
        name: "Thursday Club".into(),
        dice: DiceSource::Seeded { seed: "1".into() },
        players: Sides::each(|side| players[side].split(',').map(String::from).collect()),
        house_rules: HouseRules::new(&pack, &settings).unwrap(),
        year: None,
        holds: Sides::default(),
        armies: Sides::default(),
        pack: Arc::new(pack),
    }
}

impl War {
    fn found(setup: CampaignSetup) -> War {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("club.jsonl");
        Campaign::found(&path, setup.founding().unwrap(), &signature()).unwrap();
        War { campaign: Campaign::lock(&path).unwrap(), folder }
    }

    fn new(rules: Rules, players: Sides<&str>, settings: &[&str]) -> War {
        War::found(setup(pack::builtin(rules), players, settings))
    }

    fn in_1644(rules: Rules, players: Sides<&str>, settings: &[&str]) -> War {
        let holds = Sides::each(|side| Some(MIDWAR[side].split(',').map(Into::into).collect()));
        War::found(CampaignSetup {
            year: Some(1644),
            holds,
            ..setup(pack::builtin(rules), players, settings)
        })
    }

    #[track_caller]
    fn make(mut self, words: &[&str]) -> War {
        let asked = Move::from_words(words.iter().map(|&word| word.into())).unwrap();
        asked.make(&mut self.campaign, signature()).unwrap();
        self
    }

    /// Moves are separated by `;`.
    #[track_caller]
    fn play(self, moves: &str) -> War {
        moves.split(';').fold(self, |war, line| war.make(&line.split_whitespace().collect::<Vec<_>>()))
    }

    fn up_to_a_result(mut self) -> War {
        while next::pending(self.campaign.state())[0].step.id() != "result" {
            self = self.play("auto");
        }
        self
    }

    #[track_caller]
    fn print(&self, document: Document, paper: Paper) -> Pages {
        set(&JobBuilder::campaign(&self.campaign), document, paper).unwrap()
    }
}

/// Every document that a test sets is proof-read too.
#[track_caller]
fn set(jobs: &JobBuilder, document: Document, paper: Paper) -> Result<Pages> {
    let pages = Pages::read(&TYPESETTER.pages(&jobs.job(&document, paper, &TYPESETTER.drawings())?)?);
    pages.assert_clean(paper);
    Ok(pages)
}
