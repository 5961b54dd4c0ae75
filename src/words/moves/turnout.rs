//! Who is here: `away`, `back` and `stand-in`.

use clap::Args;

use crate::app::Move;
use crate::base::text::people;

/// Record that players are not here
///
/// Their turns and unfought battles fall to a team-mate who is. A side with nobody here waits.
#[derive(Args)]
#[command(after_help = "Example:\n  muster away Hopton Cromwell")]
pub struct AwayArgs {
    /// Who is missing
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
}

impl From<AwayArgs> for Move {
    fn from(args: AwayArgs) -> Move {
        Move::Away {
            players: people(&args.players),
        }
    }
}

/// Record that players are here again. They take back what their stand-ins have not played
#[derive(Args)]
#[command(after_help = "Example:\n  muster back Hopton")]
pub struct BackArgs {
    /// Who has returned
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
}

impl From<BackArgs> for Move {
    fn from(args: BackArgs) -> Move {
        Move::Back {
            players: people(&args.players),
        }
    }
}

/// Name the team-mate who plays for someone who is away
#[derive(Args)]
#[command(after_help = "Example:\n  muster stand-in Goring")]
pub struct StandInArgs {
    /// A player of that side who is here
    player: String,
}

impl From<StandInArgs> for Move {
    fn from(args: StandInArgs) -> Move {
        Move::StandIn {
            player: args.player,
        }
    }
}
