mod page;
mod questions;
mod server;
mod site;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use super::watch::{self, Session};
use super::{Outcome, console};
use crate::project::{Error, Format};
use site::{Site, lock};

const PLAYERS_PORT: u16 = 4711;
/// Another, so that the players' bookmark never opens the GM's edition.
const GM_PORT: u16 = 4712;

/// Watch, and show the website in a browser that reloads on each save
#[derive(clap::Args)]
#[group(id = "serve")]
pub(super) struct Args {
    #[command(flatten)]
    watch: watch::Args,
    /// The port to listen on; 0 picks a free one [default: 4711, or 4712 with --gm]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets everyone on your network read the site
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Open the site in your browser
    #[arg(long)]
    open: bool,
    /// Ask which campaign in the folder to show, or start one there, as a double click does on Windows
    #[arg(long)]
    ask: bool,
}

pub(super) fn run(mut args: Args) -> Outcome {
    if args.ask {
        let build = &mut args.watch.build;
        (build.campaign.path, build.gm) = questions::ask(&build.campaign.path, build.gm)?;
    }
    let mut options = args.watch.build.options();
    options.formats.push(Format::Html);
    let gm = options.gm;
    let (session, mut watcher) = Session::start(args.watch, options)?;
    let site = Arc::new(Site::new(session, gm));

    let wanted = SocketAddr::new(args.host, args.port.unwrap_or(if gm { GM_PORT } else { PLAYERS_PORT }));
    let served = site.clone();
    let address = server::start(wanted, Arc::new(move |path| served.answer(path))).map_err(|cause| {
        Error::new(format!("cannot listen on {wanted}: {cause}"))
            .with_help("if Domesday is already running in another window, stop it or choose another `--port`")
    })?;

    site.rebuild(&mut lock(&site.session))?;
    announce(address, gm, args.open)?;
    loop {
        let inputs = lock(&site.session).inputs.clone();
        watcher.wait(&inputs)?;
        site.rebuild(&mut lock(&site.session))?;
    }
}

fn announce(mut address: SocketAddr, gm: bool, open: bool) -> Result<(), Error> {
    if !address.ip().is_loopback() {
        let what = if gm { "the GM's edition, with every secret" } else { "the site" };
        console::remark(format!(
            "Everyone on your network can read {what}, on port {} of this computer.",
            address.port()
        ));
    }
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let url = format!("http://{address}/");
    console::print(format!("The site is at {} and reloads on each save. Press Ctrl+C to stop.", console::bold(&url)))?;
    if open && open::that_detached(&url).is_err() {
        console::remark("No browser could be started; open that address yourself.");
    }
    Ok(())
}
