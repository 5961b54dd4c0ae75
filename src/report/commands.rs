//! A pending option as the words that a person would type.

use crate::base::Side;
use crate::game::Command;

/// The arguments after `muster`. Only what a step can offer is spelled out in full.
pub fn words(option: &Command) -> Vec<String> {
    let words: Vec<&str> = match option {
        Command::Order { players } => {
            ["order"].into_iter().chain(players.iter().map(|id| id.as_str())).collect()
        }
        Command::Attack { region, .. } => vec!["attack", region],
        Command::Pass { .. } => vec!["pass"],
        Command::Defend { player, .. } => vec!["defend", player],
        Command::Choose { unit } => vec!["choose", unit],
        Command::Reroll { unit } => vec!["reroll", unit.as_deref().unwrap_or(NO_REROLL)],
        Command::Action { royalist, parliament, .. } => {
            let picks = Side::BOTH.into_iter().zip([royalist, parliament]);
            let flags =
                picks.filter_map(|(side, pick)| Some([format!("--{side}"), pick.as_ref()?.to_string()]));
            return ["action".to_owned()].into_iter().chain(flags.flatten()).collect();
        }
        Command::OpenAction { .. } => vec!["action", "--open"],
        Command::Result { battle, winner, .. } => {
            return vec!["result".into(), battle.to_string(), winner.to_string()];
        }
        Command::Roll(_) => vec!["roll"],
        _ => vec!["next"],
    };
    words.into_iter().map(str::to_owned).collect()
}

pub const NO_REROLL: &str = "none";
