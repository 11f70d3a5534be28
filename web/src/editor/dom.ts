// The page's small parts. Strings become text nodes, so nothing from a campaign can be markup.

import { type Child, counted, explain, fill, sentence } from "../planner/dom";

export { type Child, counted, explain, fill, sentence };

/** By properties, where the planner's goes by attributes. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export const byId = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;

export const field = (label: string, input: HTMLElement) => el("label", { className: "field" }, label, input);

/** The engine's messages put keys and commands between backticks. */
export const withCode = (text: string): Child[] =>
  text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? el("code", {}, part) : part));

/** A handler that runs once at a time, shows that it is at work, and tells of its failure. */
export function action(work: () => unknown): (event: Event) => Promise<void> {
  return async (event) => {
    event.preventDefault();
    const target = event.currentTarget as HTMLElement;
    if (target.ariaBusy) return;
    target.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      complain(error);
    }
    target.ariaBusy = null;
  };
}

export function button(label: Child | Child[], work: () => unknown, className = ""): HTMLButtonElement {
  return el("button", { type: "button", className, onclick: action(work) }, ...[label].flat());
}

/** A bar that stays until it is answered or closed, or another on the same topic comes. It never takes the focus. */
export function notify(topic: string, message: string, answers: Record<string, () => unknown> = {}): void {
  const answer = ([label, work]: [string, () => unknown]) =>
    button(label, () => {
      notice.remove();
      return work();
    });
  const close = Object.assign(answer(["×", () => {}]), { ariaLabel: "Close", className: "close" });
  const notice = el(
    "div",
    { id: `notice ${topic}` },
    el("p", {}, ...withCode(message)),
    ...Object.entries(answers).map(answer),
    close,
  );
  withdraw(topic);
  byId("notices").append(notice);
}

export const withdraw = (topic: string) => document.getElementById(`notice ${topic}`)?.remove();

export function complain(error: unknown): void {
  // A modal dialog would hide the notice.
  for (const open of document.querySelectorAll("dialog")) open.close();
  notify("failure", explain(error));
}

/** Gives what its content closes it with, or `undefined` if it is dismissed. */
export function dialog<T>(title: string, content: (close: (answer?: T) => void) => Child[]): Promise<T | undefined> {
  return new Promise((resolve) => {
    const close = (answer?: T) => {
      resolve(answer);
      box.close();
      box.remove();
    };
    const dismiss = el("button", { className: "close", ariaLabel: "Close", onclick: () => close() }, "×");
    const box = el(
      "dialog",
      { ariaLabel: title, onclose: () => close() },
      el("h2", {}, title),
      ...content(close),
      dismiss,
    );
    document.body.append(box);
    box.showModal();
  });
}

export function choose<T>(title: string, choices: [label: string, value: T][], about?: string): Promise<T | undefined> {
  return dialog<T>(title, (close) => [
    about ? el("p", {}, about) : null,
    el("div", { className: "choices" }, ...choices.map(([label, value]) => button(label, () => close(value)))),
  ]);
}

export function form(submit: string, work: () => unknown, ...fields: Child[]): HTMLFormElement {
  return el("form", { onsubmit: action(work) }, ...fields, el("button", { className: "primary" }, submit));
}

export function askText(title: string, label: string, value = "", about?: string): Promise<string | undefined> {
  const input = el("input", { value, required: true, onfocus: () => input.select() });
  return dialog<string>(title, (close) => [
    about ? el("p", {}, about) : null,
    form("OK", () => close(input.value.trim()), field(label, input)),
  ]);
}

export function pickFiles(properties: Partial<HTMLInputElement>): Promise<File[]> {
  return new Promise((resolve) => {
    const done = () => resolve([...(input.files ?? [])]);
    const input: HTMLInputElement = el("input", { type: "file", onchange: done, oncancel: done, ...properties });
    input.click();
  });
}
