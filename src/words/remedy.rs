//! The commands that advice offers, spelled by the grammar itself so that each can be pasted.

use std::fmt;

use ecow::EcoString;

use super::spell::{Words, command, of_move};
use crate::app::{Move, PackFiles, Upload};
use crate::base::Id;
use crate::game::{BattleReport, Ruling};

const BLANK: String = String::new();
const BLANK_REASON: Option<EcoString> = Some(EcoString::new());

/// Something to try. It is shown with blanks for what the person must supply.
pub enum Remedy {
    NewCampaign,
    Status,
    Log {
        battle: Option<u32>,
    },
    Verify,
    CheckReceipt,
    CheckPhrase,
    CompareCopies,
    Recover {
        at: u32,
    },
    Simulate,
    PrintSheets,

    Pass,
    PickAction(Id),
    PickBothActions([Id; 2]),
    SealAction,
    OpenAction,
    /// By a ruling, when its key is lost.
    StateSealedAction(Id),
    RecordResult {
        battle: Id,
        winner: Id,
    },
    Join,
    StandIn {
        battle: u32,
        side: Id,
    },
    Back,
    AddPhotos,
    Undo,
    UndoBackTo,
    UndoWithReason {
        to: Option<u32>,
    },
    Reseal,

    AmendResult {
        battle: u32,
    },
    GiveRegion,
    GiveTurn,
    TakeCard {
        side: Id,
        card: Id,
    },
    AddPlayer(Option<Id>),
    ExtendWar,
    ReplacePack,
}

impl Remedy {
    /// Without its blanks.
    pub fn name(&self) -> String {
        format!("muster {}", of_remedy(self).arguments().join(" "))
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "muster {}", of_remedy(self).line())
    }
}

fn of_remedy(remedy: &Remedy) -> Words {
    let with_blank = |words: Words, flag, placeholder| words.flag(flag, Some(BLANK), placeholder);
    let check = || with_blank(command("verify"), "--receipt", "RECEIPT");
    let umpire = |ruling| Move::Umpire {
        ruling,
        reason: BLANK_REASON,
    };
    of_move(&match remedy {
        Remedy::NewCampaign => return command("new"),
        Remedy::Status => return command("status"),
        Remedy::Log { battle } => return command("log").flag("--battle", battle, "N"),
        Remedy::Verify => return command("verify"),
        Remedy::CheckReceipt => return check(),
        Remedy::CheckPhrase => return with_blank(check(), "--phrase", "PHRASE"),
        Remedy::CompareCopies => return with_blank(command("verify"), "--against", "OTHER"),
        Remedy::Recover { at } => {
            return command(&format!("recover --at {at} --out recovered.jsonl"));
        }
        Remedy::Simulate => return command("simulate"),
        Remedy::PrintSheets => return command("print battle"),

        Remedy::Pass => Move::Pass { ruling: None },
        Remedy::PickAction(side) => Move::picks([(side.clone(), BLANK)], None),
        Remedy::PickBothActions(sides) => {
            Move::picks(sides.clone().map(|side| (side, BLANK)), None)
        }
        Remedy::SealAction => Move::SealAction {
            side: BLANK,
            action: BLANK,
        },
        Remedy::OpenAction => Move::OpenAction { key: BLANK },
        Remedy::StateSealedAction(side) => {
            Move::picks([(side.clone(), BLANK)], Some("key lost".into()))
        }
        Remedy::RecordResult { battle, winner } => Move::Result {
            battle: battle.to_string(),
            winner: winner.to_string(),
            story: BattleReport::default(),
        },
        Remedy::Join => Move::Join {
            battle: BLANK,
            name: BLANK,
            side: BLANK,
            instead: false,
        },
        Remedy::StandIn { battle, side } => Move::Join {
            battle: battle.to_string(),
            name: BLANK,
            side: side.to_string(),
            instead: true,
        },
        Remedy::Back => Move::Back {
            players: vec![BLANK],
        },
        Remedy::AddPhotos => Move::Note {
            text: EcoString::new(),
            battle: Some(BLANK),
            photos: vec![Upload::default()],
            captions: Vec::new(),
            chapter: None,
        },
        Remedy::Undo => Move::Undo {
            to: None,
            reason: None,
        },
        // Entries count from 1, so 0 is the blank.
        Remedy::UndoBackTo => Move::Undo {
            to: Some(0),
            reason: None,
        },
        &Remedy::UndoWithReason { to } => Move::Undo {
            to,
            reason: BLANK_REASON,
        },
        Remedy::Reseal => Move::Reseal {
            reason: BLANK_REASON,
        },

        Remedy::AmendResult { battle } => umpire(Ruling::Result {
            battle: battle.to_string(),
            winner: BLANK,
        }),
        Remedy::GiveRegion => umpire(Ruling::Control {
            region: BLANK,
            holder: Some(BLANK),
        }),
        Remedy::GiveTurn => umpire(Ruling::Turn { player: BLANK }),
        Remedy::TakeCard { side, card } => umpire(Ruling::TakeCard {
            side: side.to_string(),
            card: card.to_string(),
        }),
        Remedy::AddPlayer(side) => umpire(Ruling::AddPlayer {
            name: BLANK,
            side: side.as_ref().map_or(BLANK, |side| side.to_string()),
        }),
        Remedy::ExtendWar => umpire(Ruling::Set("last-year=".to_owned())),
        Remedy::ReplacePack => umpire(Ruling::Pack(PackFiles::default())),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_shows_its_blanks_or_only_its_name() {
        let line = |remedy: Remedy| remedy.to_string();
        assert_eq!(
            line(Remedy::AmendResult { battle: 3 }),
            "muster umpire result 3 WINNER --reason \"why\""
        );
        assert_eq!(
            line(Remedy::ExtendWar),
            "muster umpire set last-year=YEAR --reason \"why\""
        );
        assert_eq!(
            line(Remedy::CheckPhrase),
            "muster verify --receipt RECEIPT --phrase PHRASE"
        );
        assert_eq!(Remedy::SealAction.name(), "muster action --seal");
    }
}
