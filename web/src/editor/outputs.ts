// What leaves the page, always as a download: a handout, the site, or the campaign itself.

import type { Engine } from "../engine/client";
import type { Campaign } from "./campaign";
import { button, dialog, el, notify } from "./dom";
import { download, encode, zip } from "./files";
import type { Keeper } from "./keeping/keeper";
import { plannerFiles } from "./packed";

export class Outputs {
  constructor(
    private readonly engine: Engine,
    private readonly campaign: Campaign,
    private readonly keeper: Keeper,
    private readonly gm: () => boolean,
  ) {}

  private name(): string {
    return (
      this.keeper.kept.name
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) ?? "campaign"
    );
  }

  /** A file with secrets says so first. */
  private fileName(rest: string, gm: boolean): string {
    return `${gm ? "GM-" : ""}${this.name()}-${rest}`;
  }

  async offerHandouts(): Promise<void> {
    const gm = this.gm();
    const handouts = await this.engine.ask("handouts", { gm });
    const choices = handouts.map(({ path, title }) => button(title, () => this.print(path, gm)));
    await dialog(gm ? "Print from the GM’s edition" : "Print for the players", () => [
      el("p", {}, gm ? "These PDFs hold secrets." : "Each is downloaded as a PDF, to open and print."),
      el("div", { className: "choices several" }, ...choices),
    ]);
  }

  /** By its address in the site. */
  async printLinked(url: string): Promise<void> {
    const gm = this.gm();
    const handouts = await this.engine.ask("handouts", { gm });
    const linked = handouts.find(({ path }) => [path, `pdf/${path}`].includes(url));
    await (linked ? this.print(linked.path, gm) : this.offerHandouts());
  }

  private async print(path: string, gm: boolean): Promise<void> {
    const pdf = await this.engine.ask("print", { path, gm });
    download(this.fileName(path.replace(/^pdf\//, "").replaceAll("/", "-"), gm), pdf);
  }

  async saveSite(): Promise<void> {
    const gm = this.gm();
    const planner = Object.fromEntries(Object.entries(plannerFiles()).map(([path, text]) => [path, encode(text)]));
    const built = await this.engine.ask("build", { gm, formats: ["html", "pdf"], planner });
    const site = Object.entries(built).filter(([path]) => path.startsWith("html/"));
    const name = this.fileName("site.zip", gm);
    download(name, zip(site.map(([path, bytes]) => [path.slice("html/".length), bytes])));
    const advice = gm
      ? "It holds secrets: do not publish it."
      : "Unpack it and open index.html, or put it on any web host.";
    notify("site", `Downloaded ${name}. ${advice}`);
  }

  downloadCampaign(): void {
    download(`${this.name()}.zip`, zip(this.campaign.files));
    this.keeper.note({ downloaded: this.campaign.fingerprint() });
  }
}
