// Searches `searchIndex`, which search-index.js sets.

/** @typedef {{ title: string, url: string, text: string, kind: "index" | "page" | "month" | "row" }} Entry */
/** @typedef {{ original: string, text: string, places: number[] }} Folded */
/** @typedef {{ entry: Entry, title: Folded, text: Folded }} Page */

(() => {
  const MOST_SHOWN = 60;
  /** An index repeats the words of the pages that it lists, and so comes after them. */
  const WEIGHTS = { index: 0.1, page: 1, row: 1.1, month: 1.2 };
  /** What a question is made of: "when was the House on B5 built". */
  const FILLER = new Set("a an at did in is it of on the to was were what when where which who".split(" "));
  /** Letters that are not a plain one with an accent, and marks that stand inside a word or a number. */
  const SPELLED = new Map(
    "ø:o ł:l æ:ae œ:oe ß:ss đ:d ð:d þ:th ħ:h ı:i ŋ:ng ς:σ ': ‘: ’: ʼ: ,: .:"
      .split(" ")
      .map((pair) => [pair[0], pair.slice(2)]),
  );
  const query = /** @type {HTMLInputElement} */ (document.getElementById("query"));
  const count = /** @type {HTMLElement} */ (document.getElementById("count"));
  const results = /** @type {HTMLElement} */ (document.getElementById("results"));

  /** @type {Map<string, string>} */
  const plainLetters = new Map();

  /** @param {string} letter */
  function plain(letter) {
    const bare = [...letter.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")];
    const spelled = bare.map((part) => SPELLED.get(part) ?? part.replace(/[^\p{L}\p{N}]/u, " ")).join("");
    plainLetters.set(letter, spelled);
    return spelled;
  }

  /**
   * Small plain letters with one space between words and at each end. `places` says where each came from.
   * @param {string} original
   * @returns {Folded}
   */
  function fold(original) {
    const parts = [" "];
    const places = [0];
    let place = 0;
    for (const letter of `${original} `) {
      const part = plainLetters.get(letter) ?? plain(letter);
      if (part && (part !== " " || parts.at(-1) !== " ")) {
        parts.push(part);
        for (let unit = 0; unit < part.length; unit++) places.push(place);
      }
      place += letter.length;
    }
    return { original, text: parts.join(""), places };
  }

  /** @type {Page[]} */
  const pages = searchIndex.map((entry) => ({ entry, title: fold(entry.title), text: fold(entry.text) }));

  /**
   * Every word must appear. One in the title counts most, then the words as a phrase, then a whole word.
   * @param {Page} page
   * @param {string[]} words
   * @param {string} phrase
   */
  function score({ entry, title, text }, words, phrase) {
    let total = words.length > 1 && text.text.includes(phrase) ? 20 : 0;
    for (const word of words) {
      const times = text.text.split(word, 6).length - 1;
      if (times === 0 && !title.text.includes(word)) return 0;
      const inTitle = title.text.includes(` ${word} `) ? 30 : title.text.includes(word) ? 12 : 0;
      total += inTitle + (text.text.includes(` ${word} `) ? 8 : 0) + times;
    }
    return total * WEIGHTS[entry.kind];
  }

  /**
   * Where the first of `wanted` that is there begins and ends, widened to whole words.
   * @param {Folded} folded
   * @param {string[]} wanted
   */
  function find({ text, places }, wanted) {
    const match = wanted.flatMap((words) => [` ${words} `, words]).find((words) => text.includes(words));
    if (!match) return undefined;
    const start = text.indexOf(match);
    const [first, last] = [text.lastIndexOf(" ", start) + 1, text.indexOf(" ", start + match.length - 1) - 1];
    return { start: places[first], end: places[last] + 1 };
  }

  /**
   * @param {string} tag
   * @param {string} original
   * @param {string[]} words
   */
  function marked(tag, original, words) {
    const element = document.createElement(tag);
    const { text, places } = fold(original);
    let done = 0;
    for (const match of text.matchAll(new RegExp(words.join("|"), "g"))) {
      const [start, end] = [Math.max(done, places[match.index]), places[match.index + match[0].length - 1] + 1];
      const mark = document.createElement("mark");
      mark.textContent = original.slice(start, end);
      element.append(original.slice(done, start), mark);
      done = end;
    }
    element.append(original.slice(done));
    return element;
  }

  /**
   * @param {string} text
   * @param {number} place
   */
  function excerpt(text, place) {
    const start = place > 70 ? text.lastIndexOf(" ", place - 70) + 1 : 0;
    const end = text.indexOf(" ", place + 130);
    return (start > 0 ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  }

  /**
   * @param {Page} page
   * @param {string[]} words
   * @param {string} phrase
   */
  function result({ entry, text }, words, phrase) {
    const matches = [find(text, [phrase]), find(text, words)].filter((match) => match !== undefined);
    // A text fragment: the browser scrolls to the first of these that it finds, and marks it.
    const quoted = matches.map(({ start, end }) => encodeURIComponent(entry.text.slice(start, end).toWellFormed()));
    const fragment = [...new Set(quoted)].map((words) => `text=${words.replaceAll("-", "%2D")}`).join("&");
    const link = marked("a", entry.title, words);
    link.setAttribute("href", fragment && entry.kind !== "row" ? `${entry.url}#:~:${fragment}` : entry.url);
    const item = document.createElement("li");
    item.append(link, marked("p", excerpt(entry.text, matches[0]?.start ?? 0), words));
    return item;
  }

  function search() {
    const phrase = fold(query.value).text.trim();
    const typed = phrase.split(" ").filter(Boolean);
    const words = typed.every((word) => FILLER.has(word)) ? typed : typed.filter((word) => !FILLER.has(word));
    const scored = pages.map((page) => ({ page, score: score(page, words, phrase) }));
    const found = scored.filter((hit) => hit.score > 0).sort((a, b) => b.score - a.score);
    results.replaceChildren(...found.slice(0, MOST_SHOWN).map((hit) => result(hit.page, words, phrase)));
    const shown = found.length > MOST_SHOWN ? `; these are the best ${MOST_SHOWN}` : "";
    const tally = ["No page has that.", "One page."][found.length] ?? `${found.length} pages${shown}.`;
    count.textContent = words.length > 0 ? tally : "";
  }

  query.value = new URLSearchParams(location.search).get("q") ?? "";
  query.addEventListener("input", () => {
    search();
    // So that Back, from a result, comes back to these results.
    history.replaceState(null, "", `?q=${encodeURIComponent(query.value)}`);
  });
  search();
})();
