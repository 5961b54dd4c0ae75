//! The rules that the games have in common.

pub mod army;
pub mod attack;
pub mod cards;
pub mod contest;
pub mod draw;
pub mod field;
pub mod people;
pub mod remarks;
pub mod result;
pub mod year;

use crate::dice::StepName;

/// The rule of a step, for a game that does not word its own.
pub fn rule(step: StepName) -> &'static str {
    use StepName::*;
    match step {
        Initiative => {
            "Each side rolls a d6, the Royalist die first, and adds the regions that it holds. \
             The higher goes first; a tie is rolled again."
        }
        Choose => {
            "A card with options is its owner's choice, the attacker first. \
             An option that would do nothing is not offered while another would do something."
        }
        Terrain => {
            "One terrain card is dealt to each sector from a full deck, a second stream being set aside \
             and drawn again. Each card then gets a d4 for its facing."
        }
        Result => {
            "The winner holds the region; after a draw the defender does. A battle left to dice is a d6 \
             each, plus the side's regions beside it, until one side is higher."
        }
        Action => {
            "Both sides pick an action in secret, never the same one twice running. The pre-battle game \
             ends after turn 3, or once the two sides have advanced twice between them."
        }
        SoloAction => {
            "An action left to dice is a d6. On the first turn 1-2, 3-4 and 5-6 give the three actions in \
             order; later, 1-3 gives the first of the two allowed and 4-6 the second."
        }
        Event => {
            "Each side draws one event card from a shared deck, and none goes back. A side that secures \
             the region discards a disadvantage and keeps the next card, whatever it is."
        }
        Edge => {
            "When the sides are level, each rolls a d6, the Royalist die first, and ties are rolled again. \
             The higher picks the table edge and deploys first."
        }
        Chance => {
            "A side draws one chance card at the start of each of its turns. An empty deck is made whole again."
        }
        Free => "No campaign rule asks for this roll: the players wanted it on record.",
        _ => "This game has no such step.",
    }
}
