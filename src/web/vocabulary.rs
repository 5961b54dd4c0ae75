//! The words that forms and queries are written in. Each is spelled here once, and is a promise to programs.

use std::fmt;

use crate::base::{Side, keywords};

keywords! {
    /// A move that is made in the course of play.
    PlayVerb {
        Choose, Roll, TypedRoll, Secret, Open, Auto, Undo, Turnout, Join, Set,
        Result, Note, FreeRoll, Chance, Use, Swap, TurnTerrain, Describe, Edit, Tally, RollOnTable,
    }
}

keywords! {
    /// A change to the roster.
    RosterVerb { AddName, RenameName, GiveName, Serve, Honour, Fate, Retract }
}

keywords! {
    /// What the umpire of a club's own rules directs.
    DirectionVerb { Advance, Battle, Deal, Hold, End }
}

keywords! {
    /// A move that the umpire must give a reason for.
    RulingVerb {
        Amend, Void, Army, Control, Turn, Initiative, Clock, EndYear, GiveCard, TakeCard,
        Attack, Pass, Defend, StateAction, AddPlayer, RenamePlayer, RetirePlayer, Pack, Reseal,
    }
}

keywords! {
    /// Something that is asked of a campaign, and adds nothing to its ledger.
    CampaignVerb { Check, Recover, Share, Revoke, EditWar }
}

keywords! {
    /// Something that is of no one campaign.
    OutsideVerb { Found, Bring, PutAway, BringBack, Look, Begin, DrawMap, OutlineMap }
}

/// What a form asks for, in its field [`Field::Do`].
pub trait Verb: Copy + Into<&'static str> {}
impl Verb for PlayVerb {}
impl Verb for RosterVerb {}
impl Verb for DirectionVerb {}
impl Verb for RulingVerb {}
impl Verb for CampaignVerb {}
impl Verb for OutsideVerb {}

keywords! {
    /// A field of a form, or of an address's query.
    Field {
        About, Address, Again, All, Amount, Army, At, Attacker, Away, Back, Backs, Battle, Big, Booklet, Borders,
        Campaigns, Caption, Card, Cards, Choice, Copy, Cover, Date, Deck, Defender, Dice, Do, Down, Draws, Edition,
        Estimate, Fate, Find, For, Form, Game, Guesses, Held, Hidden, Holder, Holds, Instead, Key, Losses, Map,
        Margin, Modifier, Name, New, Now, On, Opened, Other, Ours, Own, Owner, Pack, Page, Paper, Photo, Photos,
        Phrase, Picture, Place, Places, Player, Poster, Preview, Property, Purpose, Quarters, Reason, Receipt, Region,
        Regions, Replay, Retains, Right, Roll, Rule, Ruling, Sector, Secure, Seed, Seen, Side, Since, Skill, Source,
        Stopped, Story, Survivors, Table, Tally, Taps, Target, Text, To, Token, Tool, Turns, Unit, War, Was, Who,
        Winner, Wins, Year,
    }
}

keywords! {
    /// The parts of a battle's page, each of which is an anchor.
    BattleView { Setup, Fight, Result }
}

/// Anchors that are no verb's.
pub const HOUSE_RULES: &str = "house-rules";
pub const THE_STEP: &str = "step";
pub const STATED_ACTION: &str = "action";

/// The value of a box that is ticked. Any other that is not blank will do.
pub const YES: &str = "yes";

/// A field's name: a [`Field`], a side, or one of a family under either.
pub trait FieldName: fmt::Display + Sized {
    /// As `rule.last-year` is one of the family `rule`.
    fn member(self, key: impl fmt::Display) -> Member {
        Member(format!("{self}.{key}"))
    }
}
impl FieldName for Field {}
impl FieldName for Side {}
impl FieldName for Member {}

pub struct Member(String);

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
