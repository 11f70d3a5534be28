// Lets a reader enlarge each drawing, tap a hex or a lot, and play its growth. Every page also reads without this.

/** @typedef {{ steps: { name: string, url: string | null }[], svg: string }} Growth */

(() => {
  const ZOOM_STEP = 1.6;
  /** A picture can be enlarged until its smallest label is this many pixels tall. */
  const LARGEST_SMALL_TEXT = 22;
  const MILLISECONDS_A_STEP = 550;

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {object} properties
   * @param {(Node | string)[]} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  /**
   * @param {string} sign
   * @param {string} name
   * @param {() => void} onclick
   */
  const button = (sign, name, onclick) =>
    make("button", { type: "button", ariaLabel: name, title: name, onclick }, sign);

  /**
   * The picture grows inside a frame that scrolls, so touch, wheel and arrow keys pan it as they do a page.
   * @param {HTMLElement} frame
   * @param {SVGSVGElement} picture
   * @returns {HTMLButtonElement[]}
   */
  function zoomable(frame, picture) {
    const sizes = [...picture.querySelectorAll("[font-size]")].map((text) => Number(text.getAttribute("font-size")));
    const widest = (picture.viewBox.baseVal.width * LARGEST_SMALL_TEXT) / sizes.reduce((a, b) => Math.min(a, b));
    let zoom = 1;

    /**
     * @param {number} factor
     * @param {{ clientX: number, clientY: number }} [point] Stays where it is.
     */
    function enlarge(factor, point) {
      const box = frame.getBoundingClientRect();
      const [x, y] = point ? [point.clientX - box.left, point.clientY - box.top] : [box.width / 2, box.height / 2];
      const next = Math.max(1, Math.min(zoom * factor, Math.max(2, widest / box.width)));
      const [left, top] = [((frame.scrollLeft + x) * next) / zoom - x, ((frame.scrollTop + y) * next) / zoom - y];
      zoom = next;
      frame.style.setProperty("--zoom", String(zoom));
      frame.classList.toggle("zoomed", zoom > 1);
      frame.scrollTo(left, top);
      smaller.disabled = zoom === 1;
    }

    frame.addEventListener("wheel", (event) => {
      // A pinch on a trackpad arrives as the wheel with Ctrl.
      if (!event.ctrlKey) return;
      event.preventDefault();
      enlarge(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event);
    });

    let spread = 0;
    for (const type of /** @type {const} */ (["touchstart", "touchmove"])) {
      frame.addEventListener(type, (event) => {
        const [a, b] = event.touches;
        if (!b) return;
        if (event.cancelable) event.preventDefault();
        const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
        const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
        if (type === "touchmove" && spread) enlarge(now / spread, middle);
        spread = now;
      });
    }

    let dragged = 0;
    frame.addEventListener("pointerdown", () => {
      dragged = 0;
    });
    frame.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      frame.scrollBy(-event.movementX, -event.movementY);
    });
    frame.addEventListener("dragstart", (event) => event.preventDefault());
    frame.addEventListener("click", (event) => dragged > 6 && event.preventDefault(), { capture: true });

    const smaller = button("−", "Zoom out", () => enlarge(1 / ZOOM_STEP));
    smaller.disabled = true;
    return [smaller, button("+", "Zoom in", () => enlarge(ZOOM_STEP))];
  }

  /**
   * A tap shows the row that the link leads to, without leaving the picture. One on another page is followed.
   * @param {SVGSVGElement} picture
   */
  function tappable(picture) {
    const told = make("div", { className: "told", role: "status" });
    const close = () => {
      picture.querySelector(".chosen")?.classList.remove("chosen");
      told.replaceChildren();
    };
    picture.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a");
      const address = link?.getAttribute("href") ?? "#";
      if (!link || !address.startsWith("#") || event.defaultPrevented) return;
      event.preventDefault();
      close();
      link.classList.add("chosen");
      const cells = [...(document.getElementById(decodeURIComponent(address.slice(1)))?.children ?? [])].slice(1);
      const lines = cells.filter((cell) => cell.textContent?.trim());
      told.append(
        button("×", "Close", close),
        make("strong", {}, link.querySelector("title")?.textContent ?? ""),
        ...lines.map((cell) => make("p", {}, ...cell.cloneNode(true).childNodes)),
      );
    });
    document.addEventListener("keydown", (event) => event.key === "Escape" && close());
    return { told, close };
  }

  /**
   * A script and not JSON, because a page opened from a file cannot fetch.
   * @param {string} src
   * @returns {Promise<Growth>}
   */
  function load(src) {
    return new Promise((resolve, onerror) => {
      const script = make("script", { src, onerror, onload: () => resolve(Reflect.get(script, "growth")) });
      document.head.append(script);
    });
  }

  /**
   * The slider's last stop is today's own picture.
   * @param {HTMLElement} frame
   * @param {string} address Of the script that holds the steps.
   * @param {number} steps
   * @param {() => void} onMove
   */
  function playable(frame, address, steps, onMove) {
    const slider = make("input", { type: "range", min: "0", max: String(steps), ariaLabel: "Month" });
    const month = make("a", { className: "month" }, "Today");
    slider.value = slider.max;
    /** @type {Promise<Growth> | undefined} */
    let loading;
    let timer = 0;

    async function show() {
      onMove();
      loading ??= load(address).then((growth) => {
        frame.insertAdjacentHTML("beforeend", growth.svg);
        return growth;
      });
      const growth = await loading;
      const at = slider.valueAsNumber;
      const step = growth.steps[at];
      frame.classList.toggle("past", step !== undefined);
      for (const piece of frame.querySelectorAll("g[data-from]")) {
        const isThere = Number(piece.getAttribute("data-from")) <= at && at < Number(piece.getAttribute("data-to"));
        piece.setAttribute("display", isThere ? "inline" : "none");
      }
      month.textContent = slider.ariaValueText = step?.name ?? "Today";
      if (step?.url) month.href = new URL(step.url, new URL(address, location.href)).href;
      else month.removeAttribute("href");
    }

    /** @param {boolean} isPlaying */
    function run(isPlaying) {
      clearInterval(timer);
      const advance = () => {
        slider.valueAsNumber = (slider.valueAsNumber + 1) % (steps + 1);
        if (slider.valueAsNumber === steps) run(false);
        show();
      };
      timer = isPlaying ? setInterval(advance, Math.min(MILLISECONDS_A_STEP, 20_000 / steps)) : 0;
      play.ariaPressed = String(isPlaying);
      if (isPlaying) advance();
    }

    const play = button("", "Play its growth", () => run(!timer));
    Object.assign(play, { className: "play", ariaPressed: "false" });
    slider.addEventListener("input", () => {
      run(false);
      show();
    });
    // A lot's card tells all its months, and belongs to today's picture.
    frame.addEventListener("click", async (event) => {
      if (!frame.classList.contains("past") || event.defaultPrevented) return;
      run(false);
      slider.value = slider.max;
      await show();
      const tap = new MouseEvent("click", { bubbles: true, cancelable: true });
      document.elementFromPoint(event.clientX, event.clientY)?.dispatchEvent(tap);
    });
    return [play, slider, month];
  }

  for (const picture of document.querySelectorAll("figure:not(.arms) > svg:has(text)")) {
    const figure = picture.parentElement;
    if (!(picture instanceof SVGSVGElement && figure)) continue;
    const frame = make("div", { className: "frame" });
    const { width, height } = picture.viewBox.baseVal;
    frame.style.aspectRatio = `${width} / ${height}`;
    picture.replaceWith(frame);
    frame.append(picture);
    const { told, close } = tappable(picture);
    const { growth, steps } = figure.dataset;
    const time = growth ? playable(frame, growth, Number(steps), close) : [];
    frame.after(make("div", { className: "controls" }, ...time, ...zoomable(frame, picture)), told);
  }
})();
