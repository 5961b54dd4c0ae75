//! `simulate`.

use super::context::Context;
use super::show;
use crate::app::Request;
use crate::base::Result;
use crate::system::LocalFiles;
use crate::words::SimulateArgs;

pub fn run(context: &Context, args: SimulateArgs) -> Result<()> {
    if let Some(threads) = args.threads {
        // At a prompt of guided play the cores may be shared out already, which changes no answer.
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global();
    }
    let simulation = args.into_request(
        &context.globals,
        context.named_ledger().is_some(),
        &LocalFiles,
    )?;
    let outcome = context.ask(Request::Simulate(simulation), &context.globals.options())?;
    show::outcome(&context.out, &outcome, None)
}
