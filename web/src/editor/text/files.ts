// The bar above the text: switching files, adding and deleting them, and showing one that is not text.

import { redo, undo } from "@codemirror/commands";
import type { Bytes } from "../../engine/api";
import type { Campaign } from "../campaign";
import { action, askText, button, byId, type Child, choose, el, fill, notify, pickFiles } from "../dom";
import { baseName, bytesOf, encode, isInside, isSkipped } from "../files";
import type { Texts } from "./texts";

export function mountFiles(campaign: Campaign, texts: Texts, imports: Record<string, () => unknown>): () => void {
  const menu = byId<HTMLSelectElement>("file");
  let listed = "";

  function list(): void {
    const others = [...campaign.files.keys()].filter(
      (path) => path !== campaign.main && !baseName(path).startsWith("."),
    );
    const isToml = (path: string) => Number(/\.toml$/i.test(path));
    others.sort((a, b) => isToml(b) - isToml(a) || a.localeCompare(b, "en", { numeric: true }));
    if (listed !== others.join("\n") || !menu.length) {
      fill(menu, ...[campaign.main, ...others].map((path) => el("option", { value: path }, path)));
    }
    listed = others.join("\n");
    menu.value = texts.shown;
  }

  function notText(path: string, bytes: Bytes): Child[] {
    if (/\.(png|jpe?g|gif|webp)$/i.test(path)) {
      const src = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      const picture = el("img", { src, alt: path, onload: () => URL.revokeObjectURL(src) });
      return [picture, el("p", {}, "To show it, write ", el("code", {}, `![What it shows](${path})`), " in a story.")];
    }
    const convert = () => {
      const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "windows-1252";
      const original = campaign.freePath((suffix) => `${path}.original${suffix}.txt`);
      campaign.set(original, bytes);
      campaign.set(path, encode(new TextDecoder(encoding).decode(bytes)));
      notify("files", `${path} was read as ${encoding}. Check its accents; the file as it was is ${original}.`);
    };
    return [
      el("p", {}, `${path} is not UTF-8 text, so it is left as it is.`),
      /\.(toml|md|html|css)$/i.test(path) && button("Convert it, and keep the original", convert, "primary"),
    ];
  }

  async function addPictures(): Promise<void> {
    for (const file of await pickFiles({ accept: ".png,.jpg,.jpeg,.webp,.gif,.svg", multiple: true })) {
      const bytes = await bytesOf(file);
      const path = campaign.freePath((suffix) => `art/${file.name.replace(/(\.[^.]*)?$/, `${suffix}$1`)}`);
      campaign.set(path, bytes);
      notify("files", `Added ${path}. To show it, write ![What it shows](${path}) in a story.`);
    }
  }

  async function addText(): Promise<void> {
    const about = "Such as turns/4712.toml, which the campaign must then include, or a template.";
    const path = await askText("A new file", "Its path", "", about);
    if (!path) return;
    if (!isInside(path) || isSkipped(path) || /[*?"<>|]|(^|\/)\./.test(path)) {
      throw new Error(`A campaign cannot have a file ${path}. Write a path such as turns/4712.toml`);
    }
    const isInTheWay = (other: string) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`);
    if (campaign.freePath((suffix) => path + suffix) !== path || [...campaign.files.keys()].some(isInTheWay)) {
      throw new Error(`The name ${path} is taken`);
    }
    campaign.set(path, encode(""));
    texts.show(path)?.focus();
  }

  async function remove(path: string): Promise<void> {
    const choices: [string, boolean][] = [
      ["Keep it", false],
      ["Delete it for good", true],
    ];
    if (await choose(`Delete ${path}?`, choices)) campaign.set(path, undefined);
  }

  byId("files").onclick = action(async () => {
    const choices: [string, () => unknown][] = [
      ["Add a picture", addPictures],
      ["Add a text file", addText],
      ...Object.entries(imports),
    ];
    if (texts.shown !== campaign.main) choices.push([`Delete ${texts.shown}`, () => remove(texts.shown)]);
    await (await choose("Files", choices))?.();
  });
  for (const [id, command] of Object.entries({ undo, redo })) {
    byId(id).onclick = () => {
      const view = texts.view();
      if (view) command(view);
    };
  }
  menu.onchange = () => texts.show(menu.value);
  campaign.onChange(list);

  return () => {
    list();
    const bytes = texts.view() ? undefined : campaign.files.get(texts.shown);
    byId("not-text").hidden = !bytes;
    fill(byId("not-text"), ...(bytes ? notText(texts.shown, bytes) : []));
  };
}
