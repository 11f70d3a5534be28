// Runs inside the preview's frame, which has no origin. It swaps each page in whole, between two paints.
// The policy that the frame inherits lets this script run, and no other: a campaign's own never does.

import type { Bytes, Page } from "../../engine/api";

/** templates/site/pictures.js, as Domesday comes with it. */
declare function enlivenPictures(): void;

/** With only the files that the frame lacks. Without a `hash`, the page keeps its scroll. */
export type ToFrame = Page & { hash: string | null };
export type FromFrame = { ready: true } | { name: string } | { link: string } | { search: string };

const tell = (message: FromFrame) => parent.postMessage(message, "*");
const text = (bytes: Bytes | undefined) => new TextDecoder().decode(bytes);
const address = (link: string, base: string) =>
  URL.canParse(link, base) ? new URL(link, base) : new URL("about:blank");

const files = new Map<string, { bytes: Bytes; blob?: string }>();
let here = "site:/";
let lastHtml = "";
let listeners = new AbortController();
const sheet = document.head.appendChild(document.createElement("style"));

function fileAt(url: URL) {
  return url.protocol === "site:" ? files.get(decodeURIComponent(url.pathname.slice(1))) : undefined;
}

/** A file keeps its address until it changes, so that a font or picture is not loaded again at each key. */
function inlined(link: string, base: string): string {
  const url = address(link, base);
  const file = fileAt(url);
  if (!file) return /^(#|data:)/.test(link) ? link : "data:,";
  file.blob ??= URL.createObjectURL(
    new Blob([file.bytes], { type: url.pathname.endsWith(".svg") ? "image/svg+xml" : "" }),
  );
  return file.blob;
}

function styles(page: Document): string {
  const sheets = [...page.querySelectorAll('link[rel~="stylesheet"], head > style')].map((element) => {
    const url = address(element.getAttribute("href") ?? "", here);
    const css = element.localName === "link" ? text(fileAt(url)?.bytes) : element.textContent;
    return css.replace(/url\(\s*(["']?)(.*?)\1\s*\)/g, (all, _, link) =>
      link.startsWith("data:") ? all : `url("${inlined(link, url.href)}")`,
    );
  });
  return sheets.join("\n");
}

function show({ url, files: given, hash }: ToFrame): void {
  for (const [path, bytes] of Object.entries(given)) {
    URL.revokeObjectURL(files.get(path)?.blob ?? "");
    files.set(path, { bytes });
  }
  here = `site:/${url}`;
  const page = new DOMParser().parseFromString(text(files.get(url)?.bytes), "text/html");
  const css = styles(page);
  if (sheet.textContent !== css) sheet.textContent = css;
  const name = page.querySelector('meta[property="og:site_name"]')?.getAttribute("content");
  if (name) tell({ name });

  // Some of these can open a connection that no policy covers.
  for (const element of page.querySelectorAll("script, link, meta, base, iframe, frame, object, embed"))
    element.remove();
  for (const picture of page.querySelectorAll("img[src], image[href]")) {
    const key = picture.localName === "img" ? "src" : "href";
    picture.setAttribute(key, inlined(picture.getAttribute(key) ?? "", here));
  }
  // A browser may connect ahead to where a link leads.
  for (const link of page.querySelectorAll(":is(a, area):not([href^='#'])")) {
    const target = link.getAttribute("href") ?? link.getAttribute("xlink:href");
    link.removeAttribute("xlink:href");
    if (target === null) continue;
    const url = address(target, here);
    link.setAttribute("href", url.protocol === "site:" ? url.href : `outside:${encodeURIComponent(target)}`);
  }
  // Only a whole build has the scripts that play a picture's growth.
  for (const figure of page.querySelectorAll("[data-growth]")) figure.removeAttribute("data-growth");

  const [html, top] = [page.documentElement.outerHTML, scrollY];
  if (html !== lastHtml) {
    lastHtml = html;
    for (const key of ["className", "lang", "dir"] as const) document.documentElement[key] = page.documentElement[key];
    document.body.replaceWith(page.body);
    listeners.abort();
    listeners = new AbortController();
    enlivenPictures();
  }
  scrollTo(0, hash === null ? top : 0);
  if (hash) reveal(hash);
}

function reveal(hash: string): void {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (!target) return;
  // Unlike `scrollIntoView`, this leaves the editor's page where it is.
  scrollBy(0, target.getBoundingClientRect().top - 48);
  if (!document.hasFocus()) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

addEventListener("message", (event) => event.source === parent && show(event.data));

addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a[href], area[href]")?.getAttribute("href");
  if (link === undefined || link === null || event.defaultPrevented) return;
  event.preventDefault();
  if (link.startsWith("#")) reveal(link);
  else tell({ link });
});

// The sandbox forbids forms, so there is no `submit` to hear.
addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLInputElement && target.type === "search") tell({ search: target.value });
});

// pictures.js listens on the document, which would keep every past page in memory.
const listen = document.addEventListener.bind(document);
document.addEventListener = (type: string, listener: EventListener) =>
  listen(type, listener, { signal: listeners.signal });

tell({ ready: true });
