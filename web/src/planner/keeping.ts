// Where a player's plan is kept: in the browser's storage, or in a link.

export const EMPTY = "[[turn]]\ndraft = true\n";

export interface Month {
  turn: number;
  month: string;
}

export interface Kept extends Month {
  text: string;
}

export const isSameMonth = (a: Month, b: Month) => a.turn === b.turn && a.month === b.month;

/** The turn comes last, so that a link which was cut short is known by its absence. */
export function toFragment({ text, month, turn }: Kept): string {
  return `#${new URLSearchParams({ plan: text, month, turn: String(turn) })}`;
}

export function fromFragment(fragment: string): Kept | "cut short" | null {
  const fields = new URLSearchParams(fragment.slice(1));
  const [text, month, turn] = [fields.get("plan"), fields.get("month"), fields.get("turn")];
  if (text === null) return null;
  return month !== null && turn ? { text, month: month.slice(0, 60), turn: Number.parseInt(turn, 10) } : "cut short";
}

/** One kingdom's plans. Each month has an item of its own, so that no plan overwrites another month's. */
export class Shelf {
  private readonly prefix: string;

  constructor(kingdom: string) {
    this.prefix = `domesday-plan ${JSON.stringify([new URL(".", location.href).pathname, kingdom])} `;
  }

  key({ turn, month }: Month): string {
    return `${this.prefix}${turn} ${month}`;
  }

  /** The latest first. None where storage is forbidden. */
  all(): Kept[] {
    try {
      const plans = Object.entries(localStorage).flatMap(([key, text]) => {
        if (!key.startsWith(this.prefix)) return [];
        const [turn, ...month] = key.slice(this.prefix.length).split(" ");
        return { turn: Number(turn), month: month.join(" "), text };
      });
      return plans.sort((a, b) => b.turn - a.turn);
    } catch {
      return [];
    }
  }

  read(month: Month): string {
    return this.all().find((plan) => isSameMonth(plan, month))?.text ?? EMPTY;
  }

  /** False where storage is full or forbidden. */
  write(plan: Kept): boolean {
    try {
      if (plan.text === EMPTY) localStorage.removeItem(this.key(plan));
      else localStorage.setItem(this.key(plan), plan.text);
      return true;
    } catch {
      return false;
    }
  }
}
