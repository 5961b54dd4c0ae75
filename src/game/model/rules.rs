//! What a game is: the facts that it states once, and the traits by which it answers the rest.

use std::fmt;

use super::Direction;
use super::{
    Battle, Breach, CampaignSetup, Command, Counts, Due, Event, Founding, Round, State, Sum,
    Summary, Transaction,
};
use crate::base::{Error, Id, Result, Side};
use crate::dice::{RollPurpose, StepName};
use crate::pack::house::PLAYING_CARDS;
use crate::pack::{Card, HouseRules, Pack, PackSpec, Tabletop};

pub struct Profile {
    pub title: &'static str,
    /// What sort of game it is, to follow its title in a menu.
    pub kind: &'static str,
    /// As a printed card credits them.
    pub author: &'static str,
    /// Its id, house rules and built-in pack, and what it needs of a club's own.
    pub pack: PackSpec,
    /// Lists of steps. The first to name a step gives its rule.
    pub steps: &'static [&'static [StepRule]],
}

pub type RollFn = fn(&mut Transaction, RollPurpose) -> Result<()>;

/// A step of a game: its rule in a sentence or two and, if chance settles it, how.
pub struct StepRule {
    pub name: StepName,
    pub text: RuleText,
    pub roll: Option<RollFn>,
    /// Whether it takes cards, and not dice.
    pub draws: fn(&HouseRules) -> bool,
}

#[derive(Clone, Copy)]
pub enum RuleText {
    Fixed(&'static str),
    /// It depends on the house rules or the pack, and says outright what they make it.
    InForce(fn(&Ruleset) -> String),
}

impl StepRule {
    pub const fn decision(name: StepName, text: RuleText) -> Self {
        StepRule {
            name,
            text,
            roll: None,
            draws: |_| false,
        }
    }

    pub const fn dice(name: StepName, roll: RollFn, text: RuleText) -> Self {
        StepRule {
            roll: Some(roll),
            ..StepRule::decision(name, text)
        }
    }

    pub const fn cards(name: StepName, roll: RollFn, text: RuleText) -> Self {
        StepRule {
            draws: |_| true,
            ..StepRule::dice(name, roll, text)
        }
    }
}

/// A game. A new one is a folder that implements this, and a line in the list of games.
pub trait Game: Sync {
    fn profile(&self) -> &'static Profile;

    /// Fills in the year, map or armies of a new campaign.
    fn set_out(&self, setup: &CampaignSetup, founding: &mut Founding) -> Result<()>;

    /// What comes next in a campaign that has not ended.
    fn due(&self, state: &State) -> Due;

    /// Plays a command that only this game has. None leaves it to be refused as not due.
    fn own_move(
        &self,
        _tx: &mut Transaction,
        _command: &Command,
        _due: &Due,
    ) -> Option<Result<()>> {
        None
    }

    /// What its umpire may do whenever no battle is being prepared. Each will succeed.
    fn directions(&self, _state: &State) -> Vec<Direction> {
        Vec::new()
    }

    /// Whether a result moves the region that was fought over.
    fn winner_takes(&self, _state: &State) -> bool {
        true
    }

    /// A side's army before its cards change it.
    fn base_army(&self, state: &State, battle: &Battle, side: Side) -> Counts;

    /// What a battle's armies, or a change to them, settle about who attacks and who deploys.
    fn deployment(&self, battle: &Battle) -> Option<Due>;

    /// Whether the side that deploys first places only half its units before the other places all.
    fn deploys_by_halves(&self, _battle: &Battle) -> bool {
        false
    }

    /// The rest of the rules, for a game that is played on the map.
    fn on_map(&self) -> Option<&dyn MapGame> {
        None
    }

    /// The rules in brief, for the quick reference.
    fn summary(&self, rules: &Ruleset) -> Summary;
}

impl dyn Game {
    pub fn id(&self) -> &'static str {
        self.spec().id
    }

    pub fn spec(&self) -> &'static PackSpec {
        &self.profile().pack
    }

    pub fn step(&self, name: StepName) -> Option<&'static StepRule> {
        self.profile()
            .steps
            .iter()
            .copied()
            .flatten()
            .find(|step| step.name == name)
    }
}

impl PartialEq for dyn Game {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for dyn Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// A game with the pack and house rules that it is played by, whether or not a campaign has begun.
#[derive(Clone, Copy)]
pub struct Ruleset<'a> {
    pub game: &'static dyn Game,
    pub pack: &'a Pack,
    pub house: &'a HouseRules,
}

impl<'a> Ruleset<'a> {
    pub fn tabletop(&self) -> &'a Tabletop {
        self.game.spec().tabletop(self.pack)
    }

    /// "Q♥", where playing cards stand for the deck.
    pub fn playing_card(&self, card: &Card) -> Option<String> {
        self.house
            .has(PLAYING_CARDS)
            .then(|| self.pack.playing_card(card))?
    }

    /// The rule of a step, for a refusal or the audit.
    pub fn rule(&self, step: StepName) -> String {
        match self.game.step(step).map(|step| step.text) {
            Some(RuleText::Fixed(text)) => self.pack.with_sides(text),
            Some(RuleText::InForce(text)) => text(self),
            None => "This game has no such step.".to_owned(),
        }
    }

    /// What a house rule comes to here.
    pub fn house_rule(&self, key: &str) -> String {
        let rule = self.game.spec().house_rule(key);
        rule.map(|rule| rule.meaning(&self.house.value(rule, self.pack), self.pack))
            .unwrap_or_default()
    }
}

/// What the order of play holds next for a player who is not attacking now.
#[derive(Debug, PartialEq)]
pub enum ComingTurn {
    AttacksIn(Round),
    DefendsIn(Round),
    DefendsAgainst(Id),
}

/// Where the campaigns on the map differ. What they have in common is in `shared`.
pub trait MapGame {
    fn year_begins(&self, state: &State, year: u16) -> Event;

    /// The rule that an attack would break, besides the ones that hold in every game.
    fn objection(&self, state: &State, side: Side, region: &Id) -> Option<Breach>;

    fn may_pass_by_choice(&self, state: &State) -> bool;

    fn coming_turn(&self, state: &State, player: &Id) -> Option<ComingTurn>;

    /// The round in which a seat attacks, by its index, in a game that has seats.
    fn round_of_seat(&self, _state: &State, _seat: usize) -> Option<Round> {
        None
    }

    /// Who may defend against a seat's attack, as far as the order of play is named.
    fn defenders_against(&self, _state: &State, _seat: usize) -> Vec<Id> {
        Vec::new()
    }

    /// For a campaign that is about to begin: its battles on the table, and the sittings that they need.
    fn battles_and_nights(&self, state: &State) -> [u32; 2];

    /// How many battles came before those that share the deck now.
    fn battles_before_round(&self, state: &State) -> usize;

    /// None when the battle has no cards.
    fn cards_due(&self, state: &State, side: Side, region: &Id, big: bool) -> Option<Sum>;

    /// None in a game that has no re-rolls.
    fn rerolls_due(&self, _state: &State, _battle: &Battle, _side: Side) -> Option<Sum> {
        None
    }

    /// Whether the defender takes a free region after a draw.
    fn draw_takes_free_region(&self, _state: &State) -> bool {
        true
    }

    fn refights_draws(&self, _state: &State) -> bool {
        false
    }

    /// The umpire's rulings on time and turns.
    fn set_clock(&self, state: &State, to: &str) -> Result<Event>;
    fn clock_words(&self) -> Vec<&'static str>;
    fn give_turn(&self, state: &State, side: Side, player: &Id) -> Result<Vec<Event>>;
}

impl State {
    pub fn ruleset(&self) -> Ruleset<'_> {
        Ruleset {
            game: self.game,
            pack: &self.pack,
            house: &self.house,
        }
    }

    pub fn map_game(&self) -> Result<&'static dyn MapGame> {
        self.game.on_map().ok_or_else(|| {
            Error::refused(match self.game.spec().umpired {
                true => "Under a club's own rules Muster keeps no turns, attacks or calendar, so that has no \
                 meaning here.",
                false => "A one-off battle has no map, years or campaign cards, so that has no meaning here.",
            }) })
    }

    pub fn must_be_umpired(&self) -> Result<()> {
        let game = self.game.profile().title;
        let error = || {
            Error::refused(format!(
                "That is for a campaign under a club's own rules, and this is {game}."
            ))
        };
        self.game
            .spec()
            .umpired
            .then_some(())
            .ok_or_else(|| error().hint(crate::base::Hint::SeeWhatIsDue))
    }

    /// Refuses a game that has neither regions nor campaign cards.
    pub fn must_be_a_campaign(&self) -> Result<()> {
        if self.game.spec().umpired {
            Ok(())
        } else {
            self.map_game().map(drop)
        }
    }

    /// How many battles came before those that share the deck and the tables now.
    pub fn battles_before_round(&self) -> usize {
        let by_the_game = self
            .game
            .on_map()
            .map(|game| game.battles_before_round(self));
        by_the_game.unwrap_or(self.calendar.battles_before_round)
    }

    /// Whether the attack that is due could be a big game.
    pub fn may_be_big(&self) -> bool {
        self.game.spec().big_games && self.calendar.round != Some(Round::Consolidation)
    }

    /// Whether a step's roll is a draw of cards.
    pub fn is_draw(&self, step: StepName) -> bool {
        self.game
            .step(step)
            .is_some_and(|step| (step.draws)(&self.house))
    }
}
