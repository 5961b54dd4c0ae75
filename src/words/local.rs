//! The commands that have a meaning only on a computer with files and a terminal.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use clap_complete::Shell;
use http::Uri;

use super::new::{rules_help, war_help};
use crate::base::text::list;
use crate::game::{GAMES, War};

/// Play a whole campaign at random, and print everything
///
/// Its ledger and every PDF go to output/demo, in place of any earlier demo.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster demo\n  muster demo --rules marching --seed 7 --out marching-demo"
)]
pub struct DemoArgs {
    #[arg(long, help = rules_help())]
    pub rules: Option<String>,
    #[arg(long, help = war_help())]
    pub war: Option<String>,
    /// Another number gives another war
    #[arg(long, value_name = "N", default_value_t = 1642)]
    pub seed: u64,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

/// Be guided through the game by prompts and menus
///
/// Muster with no command offers this or the browser. Each answer is saved at once, so Ctrl-C loses nothing.
#[derive(Args)]
#[command(after_help = "Example:\n  muster play")]
pub struct PlayArgs;

/// Run the campaign in a browser, with the players' phones at the table
///
/// It serves the ledger that is named, or else those in ./ledgers, until it is stopped.
#[derive(Args, Default)]
#[command(
    after_help = "Examples:\n  muster serve\n  muster serve --share --port 8080\n  \
                        muster serve --public-url https://muster.club.example"
)]
pub struct ServeArgs {
    /// The port to listen on, if not 1642. 0 takes any that is free
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Let phones on the same network join, by QR code. This is remembered
    #[arg(long)]
    pub share: bool,
    /// Share on this one of the computer's addresses, if Muster picks the wrong one
    #[arg(long, value_name = "IP")]
    pub address: Option<String>,
    /// Shut phones on the network out again
    #[arg(long, conflicts_with_all = ["share", "address"])]
    pub no_share: bool,
    /// The address at which the club's own proxy or tunnel passes requests on to this port
    #[arg(long, value_name = "URL", value_parser = origin)]
    pub public_url: Option<String>,
    /// Only print the link, and do not open a browser
    #[arg(long)]
    pub no_open: bool,
}

/// As a browser writes one: in small letters, and with no usual port or closing slash.
fn origin(typed: &str) -> Result<String, &'static str> {
    let wanted = "write it like https://muster.club.example";
    let url: Uri = typed.trim().to_lowercase().parse().map_err(|_| wanted)?;
    let (Some(scheme @ ("http" | "https")), Some(host)) = (url.scheme_str(), url.host()) else {
        return Err(wanted);
    };
    if url.path() != "/" || url.query().is_some() {
        return Err(
            "Muster needs a whole site, such as https://muster.club.example, and not a folder of one",
        );
    }
    let port = url
        .port_u16()
        .filter(|&port| !matches!((scheme, port), ("http", 80) | ("https", 443)));
    Ok(format!(
        "{scheme}://{host}{}",
        port.map(|port| format!(":{port}")).unwrap_or_default()
    ))
}

/// Save the whole campaign, with its photographs, as one file that any Muster can open
///
/// It holds no key and no link.
#[derive(Args)]
#[command(after_help = "Examples:\n  muster save\n  muster save --out thursday.zip")]
pub struct SaveArgs {
    /// The zip file, which must not exist yet. Else it goes to ./output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

/// Open a saved copy, a ledger or a campaign book, into ./ledgers or the ledger that is named
///
/// A campaign that is there already moves on to a copy that is ahead of it, and gains any photographs that it lacks.
/// If the two have forked, both are kept. Nothing is ever written over.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster open thursday-entry-57.zip\n  muster open book.pdf thursday-photos"
)]
pub struct OpenArgs {
    /// The copy. Photographs, or folders of them, may come with it or by themselves
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
}

/// Keep a campaign whole, but out of the way. `open` brings it back
#[derive(Args)]
#[command(after_help = "Example:\n  muster put-away -l ledgers/last-year.jsonl")]
pub struct PutAwayArgs;

/// Make a new ledger from a damaged or forked one: its entries 1 to N, and one that says so
///
/// The old file is left as it is. Give N with --at.
#[derive(Args)]
#[command(after_help = "Example:\n  muster recover --at 57 --out recovered.jsonl")]
pub struct RecoverArgs {
    /// The new ledger, which must not exist yet
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

/// Restyle the printed documents
#[derive(Args)]
#[command(after_help = "Example:\n  muster templates export club-style")]
pub struct TemplatesArgs {
    #[command(subcommand)]
    pub action: TemplatesAction,
}

#[derive(Subcommand)]
pub enum TemplatesAction {
    /// Copy the built-in Typst templates into a folder, to change and then use with --templates
    #[command(after_help = "Example:\n  muster templates export club-style")]
    Export {
        /// The folder. No file in it is overwritten
        dir: PathBuf,
    },
}

/// Sets the job on standard input. Only Muster itself runs this
#[derive(Args)]
pub struct TypesetArgs {
    #[arg(long)]
    pub templates: PathBuf,
    #[arg(long)]
    pub fonts: Option<PathBuf>,
    #[arg(long)]
    pub seconds: u64,
    #[arg(long)]
    pub mebibytes: u32,
}

/// Make or check a pack: your own map, cards and armies, as files for a spreadsheet
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster pack export populous our-cards\n  muster pack check our-cards"
)]
pub struct PackArgs {
    #[command(subcommand)]
    pub action: PackAction,
}

#[derive(Subcommand)]
pub enum PackAction {
    /// Write a built-in pack to a folder, to edit
    #[command(after_help = "Example:\n  muster pack export populous our-cards")]
    Export {
        #[arg(help = list(GAMES.iter().map(|game| game.id()).chain(War::all().map(War::id)), "or"))]
        rules: String,
        /// The folder. Files that are there already are never replaced
        dir: PathBuf,
    },
    /// Start a pack from a downloaded map, and work out its borders
    #[command(
        after_help = "Example:\n  muster pack new our-war --map spain.geojson --regions Galicia,Asturias,Navarra"
    )]
    New {
        /// The folder. Files that are there already are never replaced
        dir: PathBuf,
        /// A GeoJSON, KML or KMZ file with an outline for each region
        #[arg(long, value_name = "FILE")]
        map: PathBuf,
        /// The regions to play on, with commas between them; all of them, if left out
        #[arg(long, value_name = "NAMES")]
        regions: Vec<String>,
        /// The property that holds their names, if Muster guesses wrong
        #[arg(long, value_name = "KEY")]
        property: Option<String>,
    },
    /// Read a pack, and list every fault with its file, row and column
    #[command(after_help = "Example:\n  muster pack check our-cards")]
    Check {
        /// The pack's folder
        dir: PathBuf,
    },
}

/// Print a script that makes the Tab key complete Muster's commands
#[derive(Args)]
#[command(after_help = "Examples:\n  muster completions bash >> ~/.bashrc\n\n\
        In PowerShell, put this line in your profile:\n  \
                        muster completions powershell | Out-String | Invoke-Expression")]
pub struct CompletionsArgs {
    /// Your shell
    #[arg(ignore_case = true)]
    pub shell: Shell,
}
