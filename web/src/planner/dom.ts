// Making elements. A string is always a text node or an attribute's value, and never markup.

import { EngineError } from "../engine/client";

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function el<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return dress(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function dress<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

export function button(attributes: Attributes, press: () => unknown, ...children: Child[]): HTMLButtonElement {
  const made = el("button", { type: "button", ...attributes }, ...children);
  made.onclick = press;
  return made;
}

/** Replaces the children. The focus stays on the element with the same `data-key`, or else goes to what holds it. */
export function fill(parent: Element, ...children: Child[]): void {
  const focused = document.activeElement;
  const had = focused !== parent && parent.contains(focused);
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  if (!had || !focused) return;
  const same = parent.contains(focused) ? (focused as HTMLElement) : keyed(parent, focused.getAttribute("data-key"));
  (same ?? parent.closest<HTMLElement>("[tabindex]"))?.focus({ preventScroll: true });
}

export function keyed(parent: Element, key: string | null): HTMLElement | null {
  return key === null ? null : parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

/** For screen readers only. */
export const unseen = (text: string) => el("span", { class: "pl-unseen" }, text);

export const number = (value: number) => String(Math.round(value * 10) / 10).replace("-", "−");
export const signed = (value: number) => (value < 0 ? "" : "+") + number(value);
export const counted = (count: number, one: string, several = `${one}s`) => `${count} ${count === 1 ? one : several}`;

/** The engine's messages are phrases. */
export function sentence(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1) + (/[.?!]$/.test(phrase) ? "" : ".");
}

export function explain(error: unknown): string {
  const message = sentence(error instanceof Error ? error.message : String(error));
  return error instanceof EngineError && error.help ? `${message} ${sentence(error.help)}` : message;
}
