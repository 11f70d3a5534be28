// The Roll tab: it asks the engine to roll, writes what comes back, and puts each stop to the GM.

import type { Roll, RollRequest, Stop } from "../engine/api";
import type { Engine } from "../engine/client";
import type { Campaign } from "./campaign";
import { action, button, byId, type Child, choose, el, field, fill, form, sentence, withCode } from "./dom";
import type { Texts } from "./text/texts";

export interface RollHost {
  show(tab: "roll" | "plan"): void;
  showProblem(): void;
}

export class Roller {
  /** The month that has stopped for an answer. */
  private month: { turn: number; seed: number; council: boolean } | null = null;
  /** The campaign's fingerprint before the month's first die, by which an undo is known. */
  private before = "";
  private readonly introduction = [...byId("minutes").children];
  private isRolling = false;

  constructor(
    private readonly engine: Engine,
    private readonly campaign: Campaign,
    private readonly texts: Texts,
    private readonly host: RollHost,
  ) {
    byId("roll-month").onclick = action(() => this.roll({ council: byId<HTMLInputElement>("council").checked }));
    campaign.onChange(() => this.isRolling || this.overtaken());
  }

  /** Goes on with the month that has stopped, or else rolls the open one. */
  async roll(wanted: Pick<RollRequest, "reply" | "turn"> & { council?: boolean }): Promise<void> {
    if (this.isRolling) return;
    const [month, { revision }] = [this.month, this.campaign];
    const request = {
      ownDice: byId<HTMLInputElement>("own-dice").checked,
      council: (month?.council ?? true) && (wanted.council ?? month?.council ?? false),
      seed: month?.seed ?? crypto.getRandomValues(new Uint32Array(1))[0],
      turn: wanted.turn ?? month?.turn,
      reply: wanted.reply,
    };
    // If this fails, the month may have been undone, and the next roll begins afresh.
    [this.month, this.isRolling] = [null, true];
    byId("waiting").hidden = true;
    try {
      const roll = (await this.engine.ask("roll", request)) ?? (await this.rollDraft(request));
      if (!roll) return;
      if (revision !== this.campaign.revision) throw new Error("The text changed meanwhile, so nothing was rolled");
      if (!month) this.before = this.campaign.fingerprint();
      this.texts.apply(roll.changes);
      const isCouncil = roll.stop?.awaits === "decisions";
      const council = request.council && !isCouncil;
      if (roll.stop) this.month = { turn: roll.turn, seed: request.seed, council };
      this.tell(roll);
      this.host.show(isCouncil ? "plan" : "roll");
      // At the month's end, one Enter too many must not begin the next.
      const answer = roll.stop && byId("question").querySelector<HTMLElement>("input, button");
      (isCouncil ? byId("tab-plan") : (answer ?? byId("question"))).focus();
      byId("question").scrollIntoView({ block: "nearest" });
    } catch (error) {
      fill(byId("question"));
      throw error;
    } finally {
      this.isRolling = false;
    }
  }

  private async rollDraft(request: RollRequest): Promise<Roll | null> {
    const about = "Playing it takes out its draft = true, and the players’ pages then show the month and its story.";
    const playDraft = await choose("The next month is a draft", [["Play it", true]], about);
    return playDraft ? this.engine.ask("roll", { ...request, playDraft }) : null;
  }

  /** An answer is to the question as the text stood, so after an edit the engine is asked again. */
  private overtaken(): void {
    if (this.before === this.campaign.fingerprint()) {
      this.month = null;
      fill(byId("minutes"), ...this.introduction);
    }
    fill(byId("question"), this.month && this.goOn());
    byId("waiting").hidden ||= !this.month;
  }

  private goOn(): HTMLElement {
    return button("Roll the rest of the month", () => this.roll({}), "primary");
  }

  private tell(roll: Roll): void {
    const phases = roll.phases.map(({ name, manor, lines }) => {
      const items = lines.map(({ depth, text }) => el("li", { className: `depth-${Math.min(depth, 3)}` }, text));
      return el("section", {}, el("h3", {}, manor ? `${manor}: ${name}` : name), el("ul", {}, ...items));
    });
    const { balances, stop, objection } = roll;
    fill(
      byId("minutes"),
      el("h2", {}, roll.month, " ", el("small", {}, `Turn ${roll.turn}`)),
      ...phases,
      balances && el("p", { className: "balances" }, `Treasury ${balances.treasury} BP · Unrest ${balances.unrest}`),
    );
    const refusal = objection !== null && el("p", { className: "objection", role: "alert" }, sentence(objection));
    fill(byId("question"), refusal, ...(stop ? this.ask(stop) : this.end(roll)));
    const rest = button("Roll the rest", () => this.roll({}));
    fill(byId("waiting"), el("p", {}, `${roll.month} waits for the council’s decisions.`), rest);
    byId("waiting").hidden = stop?.awaits !== "decisions";
  }

  private end(roll: Roll): Child[] {
    if (!roll.is_complete) {
      const show = button("Show me", () => this.host.showProblem());
      return [el("p", {}, `${roll.month} has an error to mend before it can go on.`), show];
    }
    const next = () => this.roll({ council: byId<HTMLInputElement>("council").checked });
    return [el("p", {}, `${roll.month} is complete.`), button("Begin the next month", next)];
  }

  private ask({ question, awaits, dice, choices }: Stop): Child[] {
    const reply = (reply: RollRequest["reply"]) => this.roll({ reply });
    const asked = el("p", {}, ...withCode(sentence(question)));
    if (awaits === "decisions") return [asked, button("Open the planner", () => this.host.show("plan")), this.goOn()];
    if (dice) {
      const die = el("input", { type: "number", min: String(dice.least), max: String(dice.most), required: true });
      const own = form("Write it down", () => reply({ die: die.valueAsNumber }), field(`Your ${dice.name}`, die));
      own.append(button("Roll it for me", () => reply({ die: null })));
      return [asked, own];
    }
    if (!choices.length) {
      const typed = el("input", { required: true });
      return [asked, form("Write it down", () => reply({ typed: typed.value }), field("Your answer", typed))];
    }
    const answers = choices.map(({ label, write, assumed }, choice) =>
      button([label, assumed && " (the usual answer)", el("code", {}, write)], () => reply({ choice })),
    );
    return [asked, el("div", { className: "choices" }, ...answers)];
  }
}
