//! Arguments, prompts and terminal text: the only code that talks to a person.
//!
//! A command's doc comment is its help, and its page of the manual.

mod audit;
mod completions;
mod context;
mod demo;
mod log;
mod moves;
mod new;
mod out;
mod pack;
mod play;
mod print;
mod prompt;
mod recover;
mod simulate;
mod status;
mod templates;
mod typeset;
mod verify;
mod wrap;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use context::{Context, Globals};
pub use moves::Move;
pub use print::render;
pub use typeset::Metered;

use crate::base::{Error, ErrorKind, Result};

/// A campaign ledger for tabletop wargamers.
///
/// Muster records every roll and decision, always says what comes next, and prints battle setup
/// sheets, cards, maps and the campaign book. Run it with no command to be guided by menus.
#[derive(Parser)]
#[command(name = "muster", bin_name = "muster", version, max_term_width = 100)]
#[command(after_help = "New here? Run `muster` alone for menus, or `muster demo` to see a whole campaign.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Everywhere")]
    globals: Globals,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Demo),
    New(new::New),
    Play(play::Play),
    Status(status::Status),
    #[command(flatten)]
    Move(Move),
    Recover(recover::Recover),
    Log(log::Log),
    Audit(audit::Audit),
    Receipt(verify::Receipt),
    Verify(verify::Verify),
    Print(print::Print),
    Templates(templates::Templates),
    #[command(hide = true)]
    Typeset(typeset::Typeset),
    Simulate(simulate::Simulate),
    Pack(pack::Pack),
    Completions(completions::Completions),
}

/// Runs the `muster` program. It is public only so that the binary can call it.
pub fn main() -> ExitCode {
    let (cli, matches) = match parse(std::env::args_os()) {
        Ok(parsed) => parsed,
        Err(wrong) => return out::usage(&wrong),
    };
    let context = Context::new(cli.globals);
    match dispatch(&context, cli.command, &matches) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            context.out.error(&error);
            ExitCode::from(exit_status(&error))
        }
    }
}

fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<(Cli, ArgMatches), clap::Error> {
    let found = Cli::command().try_get_matches_from(arguments)?;
    Ok((Cli::from_arg_matches(&found)?, found))
}

/// Runs a command that was typed at a prompt, on the ledger that is being played.
fn run_on(ledger: &Path, words: &[String]) -> Result<()> {
    match parse(["muster".into()].into_iter().chain(words.iter().map(OsString::from))) {
        Ok((Cli { command, mut globals }, matches)) => {
            globals.ledger.get_or_insert_with(|| ledger.to_owned());
            dispatch(&Context::new(globals), command, &matches)
        }
        Err(wrong) if wrong.use_stderr() => Err(out::usage_error(&wrong)),
        Err(help) => {
            let _ = help.print();
            Ok(())
        }
    }
}

fn exit_status(error: &Error) -> u8 {
    match error.kind() {
        ErrorKind::Refused => 1,
        ErrorKind::Usage => 2,
        ErrorKind::Damaged => 3,
    }
}

fn dispatch(context: &Context, command: Option<Command>, matches: &ArgMatches) -> Result<()> {
    match command.unwrap_or(Command::Play(play::Play)) {
        Command::Demo(demo) => demo.run(context),
        Command::New(new) => new.run(context),
        Command::Play(play) => play.run(context),
        Command::Status(status) => status.run(context),
        Command::Move(asked) => asked.run(context),
        Command::Recover(recover) => recover.run(context),
        Command::Log(log) => log.run(context),
        Command::Audit(audit) => audit.run(context),
        Command::Receipt(receipt) => receipt.run(context),
        Command::Verify(verify) => verify.run(context, matches.subcommand().map_or(matches, |(_, own)| own)),
        Command::Print(print) => print.run(context),
        Command::Templates(templates) => templates.run(context),
        Command::Typeset(typeset) => typeset.run(),
        Command::Simulate(simulate) => simulate.run(context),
        Command::Pack(pack) => pack.run(context),
        Command::Completions(completions) => completions.run(context),
    }
}
