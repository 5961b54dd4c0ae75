//! What the rest of Muster asks of any event.

use ecow::EcoString;

use super::{Event, Photo, Retelling};
use crate::dice::Roll;

impl Event {
    /// The battles that this event is about.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn battles(&self) -> &[u32] {
        use Event::*;
        match self {
            Rolled(Roll { battle, .. })
            | DiceOpposed { battle, .. }
            | FreeRollMade { battle, .. }
            | ControlChanged { battle, .. }
            | StandInNamed { battle, .. }
            | NameHonoured { battle, .. }
            | FateMet { battle, .. }
            | Noted { battle, .. } => battle.as_slice(),
            CardNegated { battles, .. } => battles,
            TableRolled(rolled) => rolled.battle.as_slice(),
            BattleArranged(arranged) => std::slice::from_ref(&arranged.battle),
            BattleDeclared { battle, .. }
            | LeaderNamed { battle, .. }
            | CardsDrawn { battle, .. }
            | CardServed { battle, .. }
            | CardTaken { battle, .. }
            | CardUsed { battle, .. }
            | OptionChosen { battle, .. }
            | RerollsGranted { battle, .. }
            | Recruited { battle, .. }
            | RerollPicked { battle, .. }
            | Rerolled { battle, .. }
            | ArmySettled { battle, .. }
            | TacticalAttackerSettled { battle, .. }
            | ManoeuvresBegan { battle, .. }
            | ActionSealed { battle, .. }
            | ActionPicked { battle, .. }
            | ActionsRevealed { battle, .. }
            | EventCardDrawn { battle, .. }
            | ManoeuvresEnded { battle }
            | ChanceDrawn { battle, .. }
            | WeatherSet { battle, .. }
            | StartSet { battle, .. }
            | TerrainDealt { battle, .. }
            | TerrainAdjusted { battle, .. }
            | EdgeSettled { battle, .. }
            | ResultRecorded { battle, .. }
            | BattleDescribed { battle, .. }
            | NamesServed { battle, .. }
            | BattleVoided { battle }
            | BattleReadied { battle, .. }
            | BattleLetStand { battle }
            | BattleCleared { battle, .. }
            | TurnGivenBack { battle }
            | PlayerJoined { battle, .. } => std::slice::from_ref(battle),
            CampaignFounded(_)
            | CampaignEnded(_)
            | CampaignResumed
            | TallyChanged(_)
            | PeriodBegan { .. }
            | UnitImprovised { .. }
            | YearBegan { .. }
            | InitiativeWon { .. }
            | SeatTaken { .. }
            | SeatMoved { .. }
            | SeatTakenOver { .. }
            | RoundBegan { .. }
            | TurnBegan { .. }
            | SeasonSet { .. }
            | MonthSet { .. }
            | YearClosed { .. }
            | Passed { .. }
            | CardRetained { .. }
            | CardDiscarded { .. }
            | CardsReturned { .. }
            | PlayerAdded(_)
            | PlayerRenamed { .. }
            | PlayerRetired { .. }
            | PlayerEnlisted { .. }
            | HouseRuleSet { .. }
            | PackReplaced { .. }
            | NameAdded(_)
            | NameChanged { .. }
            | NameGiven { .. }
            | DeedRetracted { .. }
            | NoteEdited(_)
            | Ruled { .. }
            | PickedAtRandom
            | PickedWithSkill { .. }
            | PlayerLeft { .. }
            | PlayerReturned { .. }
            | EntriesVoided { .. }
            | SecretRevealed { .. }
            | Resealed { .. }
            | TornLineSaved { .. }
            | Recovered { .. } => &[],
        }
    }

    /// Whether it says what sort of entry holds it: a ruling, or one of Muster's picks.
    pub fn is_label(&self) -> bool {
        matches!(
            self,
            Event::Ruled { .. } | Event::PickedAtRandom | Event::PickedWithSkill { .. }
        )
    }

    /// The battle, if this says that a ruling has left it as it is or cleared it.
    pub fn touched(&self) -> Option<u32> {
        match *self {
            Event::BattleLetStand { battle } | Event::BattleCleared { battle, .. } => Some(battle),
            _ => None,
        }
    }

    /// The secret and the phrase of an entry's sealed dice.
    pub fn disclosure(&self) -> Option<(&EcoString, &EcoString)> {
        if let Event::SecretRevealed { secret, phrase, .. } = self {
            Some((secret, phrase))
        } else {
            None
        }
    }

    /// The entries that an undo takes back.
    pub fn voided(&self) -> &[u32] {
        if let Event::EntriesVoided { entries, .. } = self {
            entries
        } else {
            &[]
        }
    }

    pub fn photos(&self) -> &[Photo] {
        if let Event::Noted { photos, .. } = self {
            photos
        } else {
            &[]
        }
    }

    pub fn retelling(&self) -> Option<&Retelling> {
        if let Event::NoteEdited(retelling) = self {
            Some(retelling)
        } else {
            None
        }
    }

    pub fn tally(&self) -> Option<&super::TallyChanged> {
        if let Event::TallyChanged(changed) = self {
            Some(changed)
        } else {
            None
        }
    }

    pub fn table_roll(&self) -> Option<&super::TableRolled> {
        if let Event::TableRolled(rolled) = self {
            Some(rolled)
        } else {
            None
        }
    }

    /// What the players said that the rolls before it were for, or else the table or tally that they went to.
    pub fn stated_purpose(&self) -> Option<String> {
        Some(match self {
            Event::FreeRollMade { purpose, .. } => purpose.to_string(),
            Event::TableRolled(rolled) => {
                itertools::join([&rolled.table].into_iter().chain(&rolled.purpose), ": ")
            }
            Event::TallyChanged(changed) => changed.name.to_string(),
            _ => return None,
        })
    }

    pub fn roll(&self) -> Option<&Roll> {
        if let Event::Rolled(roll) = self {
            Some(roll)
        } else {
            None
        }
    }
}
