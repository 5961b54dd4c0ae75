//! The commands that add to a ledger.

mod action;
mod auto;
mod direct;
mod photos;
mod result;
mod roll;
mod table;
mod turn;
mod turnout;
mod umpire;
mod undo;

use clap::{Args, Subcommand};
pub use turn::NONE;

use super::NamedFiles;
use crate::app::{Move, RequestOptions};
use crate::base::Result;

#[derive(Subcommand)]
pub enum MoveArgs {
    Roll(roll::RollArgs),
    Next(roll::NextArgs),
    Order(turn::OrderArgs),
    Attack(turn::AttackArgs),
    Pass(turn::PassArgs),
    Defend(turn::DefendArgs),
    Choose(turn::ChooseArgs),
    Reroll(turn::RerollArgs),
    Action(action::ActionArgs),
    Result(result::ResultArgs),
    Tally(roll::TallyArgs),
    Advance(direct::AdvanceArgs),
    Battle(direct::BattleArgs),
    Deal(direct::DealArgs),
    Hold(direct::HoldArgs),
    End(direct::EndArgs),
    Away(turnout::AwayArgs),
    Back(turnout::BackArgs),
    StandIn(turnout::StandInArgs),
    Join(table::JoinArgs),
    Use(table::UseArgs),
    Terrain(table::TerrainArgs),
    Chance(roll::ChanceArgs),
    Note(result::NoteArgs),
    Describe(result::DescribeArgs),
    Edit(result::EditArgs),
    Auto(auto::AutoArgs),
    Undo(undo::UndoArgs),
    Umpire(umpire::UmpireArgs),
    Reseal(undo::ResealArgs),
}

#[derive(Args)]
pub struct PhraseFlag {
    /// With sealed dice: an opponent's answer to the latest receipt
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub phrase: Option<String>,
}

#[derive(Args)]
pub struct RulingFlag {
    /// Accept what the rules would refuse, and put this reason on the record
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    ruling: Option<ecow::EcoString>,
}

impl MoveArgs {
    /// Adds what goes with the move to the options that go with any request.
    pub fn options(&self, options: RequestOptions) -> RequestOptions {
        let set_up_again = match self {
            MoveArgs::Umpire(args) => args.again.clone(),
            _ => Vec::new(),
        };
        RequestOptions {
            phrase: self.phrase(),
            set_up_again,
            ..options
        }
    }

    pub fn is_preview(&self) -> bool {
        matches!(
            self,
            MoveArgs::Umpire(umpire::UmpireArgs { preview: true, .. })
                | MoveArgs::Undo(undo::UndoArgs { preview: true, .. })
        )
    }

    fn phrase(&self) -> Option<String> {
        match self {
            MoveArgs::Roll(args) => args.phrase.phrase.clone(),
            MoveArgs::Next(args) => args.phrase.phrase.clone(),
            MoveArgs::Chance(args) => args.phrase.phrase.clone(),
            MoveArgs::Result(args) => args.phrase.phrase.clone(),
            MoveArgs::Auto(args) => args.phrase.phrase.clone(),
            MoveArgs::Tally(args) => args.phrase.phrase.clone(),
            MoveArgs::Deal(args) => args.phrase.phrase.clone(),
            _ => None,
        }
    }

    pub fn into_move(self, files: &dyn NamedFiles) -> Result<Move> {
        Ok(match self {
            MoveArgs::Roll(args) => args.into_move()?,
            MoveArgs::Next(_) => Move::Next,
            MoveArgs::Tally(args) => args.into_move()?,
            MoveArgs::Advance(args) => args.into(),
            MoveArgs::Battle(args) => args.into(),
            MoveArgs::Deal(args) => args.into(),
            MoveArgs::Hold(args) => args.into(),
            MoveArgs::End(args) => args.into(),

            MoveArgs::Order(args) => args.into(),
            MoveArgs::Attack(args) => args.into(),
            MoveArgs::Pass(args) => args.into(),
            MoveArgs::Defend(args) => args.into(),
            MoveArgs::Choose(args) => args.into(),
            MoveArgs::Reroll(args) => args.into(),
            MoveArgs::Action(args) => args.into(),
            MoveArgs::Away(args) => args.into(),
            MoveArgs::Back(args) => args.into(),
            MoveArgs::StandIn(args) => args.into(),
            MoveArgs::Join(args) => args.into(),
            MoveArgs::Use(args) => args.into(),
            MoveArgs::Terrain(args) => args.into(),
            MoveArgs::Chance(args) => args.into(),
            MoveArgs::Auto(args) => args.into(),
            MoveArgs::Undo(args) => args.into(),
            MoveArgs::Reseal(args) => args.into(),
            MoveArgs::Result(args) => args.into_move(files)?,
            MoveArgs::Note(args) => args.into_move(files)?,
            MoveArgs::Describe(args) => args.into_move(files)?,
            MoveArgs::Edit(args) => args.into(),
            MoveArgs::Umpire(args) => args.into_move(files)?,
        })
    }
}
