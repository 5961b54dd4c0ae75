//! The request that each piece of advice offers.

use ecow::EcoString;

use super::{
    AuditSubject, Documents, HeldReceipt, LogFilter, Move, PackFiles, Request, Simulation, Story,
    UmpireRuling, Upload,
};
use crate::base::Remedy;

const BLANK: String = String::new();
const BLANK_REASON: Option<EcoString> = Some(EcoString::new());

impl From<&Remedy> for Request {
    fn from(remedy: &Remedy) -> Self {
        let check = |phrase| Request::Verify {
            receipts: vec![HeldReceipt {
                receipt: BLANK,
                phrase,
            }],
            against: None,
        };
        let umpire = |ruling| Move::Umpire {
            ruling,
            reason: BLANK_REASON,
        };
        Request::Move(match remedy {
            Remedy::NewCampaign => return Request::New(Box::default()),
            Remedy::Status => return Request::Status,
            Remedy::Log { battle } => {
                return Request::Log(LogFilter {
                    battle: battle.map(|number| number.to_string()),
                    ..LogFilter::default()
                });
            }
            Remedy::Verify => {
                return Request::Verify {
                    receipts: Vec::new(),
                    against: None,
                };
            }
            Remedy::CheckReceipt => return check(None),
            Remedy::CheckPhrase => return check(Some(BLANK)),
            Remedy::CompareCopies => {
                return Request::Verify {
                    receipts: Vec::new(),
                    against: Some(Upload::default()),
                };
            }
            &Remedy::Recover { at } => return Request::Recover { at },
            Remedy::Simulate => return Request::Simulate(Simulation::default()),
            Remedy::PrintSheets => return Request::Print(Documents::SheetsDue.into()),
            Remedy::PrintBattleAudit => {
                return Request::Print(Documents::Audit(AuditSubject::Battle(BLANK)).into());
            }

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
                story: Story::default(),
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

            Remedy::AmendResult { battle } => umpire(UmpireRuling::Result {
                battle: battle.to_string(),
                winner: BLANK,
            }),
            Remedy::GiveRegion => umpire(UmpireRuling::Control {
                region: BLANK,
                holder: Some(BLANK),
            }),
            Remedy::GiveTurn => umpire(UmpireRuling::Turn { player: BLANK }),
            Remedy::TakeCard { side, card } => umpire(UmpireRuling::TakeCard {
                side: side.to_string(),
                card: card.to_string(),
            }),
            Remedy::AddPlayer(side) => umpire(UmpireRuling::AddPlayer {
                name: BLANK,
                side: side.as_ref().map_or(BLANK, |side| side.to_string()),
            }),
            Remedy::ExtendWar => umpire(UmpireRuling::Set {
                setting: "last-year=".to_owned(),
            }),
            Remedy::ReplacePack => umpire(UmpireRuling::Pack(PackFiles::default())),
        })
    }
}
