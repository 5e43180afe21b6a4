// Lets a report be pointed at, zoomed and searched. Every figure is already in the page.
"use strict";

const WHOLE = 1e6; // Places in a chart are millionths of its width.
const MOST_ZOOM = 64;
const LEAST_DRAG = 6; // pixels
const LEAST_BOX = 0.002; // of a flame graph's width

/**
 * @typedef {object} Moment
 * @property {number} from Where the chart begins to show it.
 * @property {number} x
 * @property {string} title
 * @property {string[]} figures One for each row of the legend.
 * @property {HTMLElement | null} tree
 */

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const find = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const findAll = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {(parent: Element, tag: string, className: string) => HTMLElement} */
const append = (parent, tag, className) =>
  parent.appendChild(Object.assign(document.createElement(tag), { className }));

/** @type {(row: Element) => HTMLElement[]} */
const getCallers = (row) => findAll(":scope > [data-n]", row);

/** @type {(row: Element) => HTMLElement} */
const getName = (row) => find(":scope > * > span", row);

const search = /** @type {HTMLInputElement} */ (find("input"));
const flame = find("#flame");
const legend = findAll(".legend tbody tr");
const tip = append(document.body, "div", "tip");
let shownTree = find("#trees > [id^=tree]:not([hidden])");
let view = { from: 0, zoom: 1 };

/** @type {(element: HTMLElement) => boolean} */
function matches(element) {
  const text = `${element.textContent}\n${element.title}`;
  return search.value !== "" && text.toLowerCase().includes(search.value.toLowerCase());
}

/**
 * Hides the rows that are on no matching chain, and opens the way to those that match.
 * @type {(row: HTMLElement, isUnderMatch: boolean) => boolean}
 */
function filter(row, isUnderMatch) {
  const isMatch = matches(getName(row));
  const leads = getCallers(row).filter((caller) => filter(caller, isUnderMatch || isMatch)).length > 0;

  getName(row).classList.toggle("match", isMatch);
  row.hidden = search.value !== "" && !isUnderMatch && !isMatch && !leads;
  if (leads) row.setAttribute("open", "");
  return isMatch || leads;
}

/** @type {(parent: HTMLElement, row: HTMLElement, whole: number, share: number) => void} */
function addBox(parent, row, whole, share) {
  const bytes = Number(row.dataset.n);
  if (!((share * bytes) / whole >= LEAST_BOX)) return;

  const column = append(parent, "div", /** @type {Element} */ (row.closest(".tree > *")).className);
  const box = append(column, "button", matches(getName(row)) ? "match" : "");
  const callers = append(column, "div", "callers");

  column.style.width = `${(100 * bytes) / whole}%`;
  box.textContent = `${getName(row).childNodes[0].textContent} · ${find("b", row).textContent}`;
  box.title = getName(row).title || `${getName(row).textContent}\n${find("u", row).textContent}`;
  box.onclick = () => drawFlame(parent === flame && bytes === whole ? null : row);
  for (const caller of getCallers(row)) addBox(callers, caller, bytes, (share * bytes) / whole);
}

/** @type {(root: HTMLElement | null) => void} */
function drawFlame(root) {
  const rows = root ? [root] : getCallers(find(".tree", shownTree));
  const whole = rows.reduce((sum, row) => sum + Number(row.dataset.n), 0);
  const hadFocus = flame.contains(document.activeElement);

  flame.replaceChildren();
  for (const row of rows) addBox(flame, row, whole, 1);
  if (hadFocus) find("button", flame).focus();
}

function refresh() {
  const found = findAll("#changes .tree, #trees > :not([hidden]) > .tree").map(
    (tree) => getCallers(tree).filter((row) => filter(row, false)).length);

  find("#no-match").hidden = search.value === "" || found[found.length - 1] > 0;
  if (!flame.hidden) drawFlame(null);
}

/** @type {(from: number, width: number) => void} */
function zoomTo(from, width) {
  const zoom = Math.min(Math.max(WHOLE / width, 1), MOST_ZOOM);

  view = { from: Math.min(Math.max(from, 0), WHOLE - WHOLE / zoom), zoom };
  find(".charts").style.cssText = `--from: ${view.from}; --zoom: ${zoom}`;
  find("#whole").hidden = zoom === 1;
  for (const figure of findAll("figure")) {
    const levels = findAll(".times", figure);
    const wanted = Math.min(Math.floor(Math.log2(zoom) + 0.3), levels.length - 1);

    levels.forEach((level, nth) => (level.hidden = nth !== wanted));
  }
}

/** @type {(figure: HTMLElement, column: number) => void} */
function setUpChart(figure, column) {
  const plot = find(".plot", figure);
  const span = append(plot, "i", "span");
  /** @type {Moment[]} */
  const moments = findAll("data", plot).map((data) => {
    const [from, x, title, ...figures] = (data.textContent || "").split("|");
    const tree = find(`#tree-${figure.dataset.run}-${data.getAttribute("value")}`);

    return { from: Number(from), x: Number(x), title, figures, tree };
  });
  const choices = moments.some((one) => one.tree) ? moments.filter((one) => one.tree) : moments;
  let chosen = moments[findAll("data", plot).indexOf(find(`[value="${figure.dataset.start}"]`, plot))];
  let pressed = NaN;

  /** @type {(clientX: number) => number} */
  function locate(clientX) {
    const box = plot.getBoundingClientRect();
    return view.from + (((clientX - box.left) / box.width) * WHOLE) / view.zoom;
  }

  /** @type {(x: number) => Moment} */
  const findDrawn = (x) => moments.filter((moment) => moment.from <= x).pop() || moments[0];

  /** @type {(x: number) => Moment} */
  const findChoice = (x) =>
    choices.reduce((best, one) => (Math.abs(one.x - x) < Math.abs(best.x - x) ? one : best));

  /** @type {(moment: Moment) => void} */
  function show(moment) {
    find("figcaption span", figure).textContent = moment.title;
    find(".cursor", plot).style.setProperty("--x", String(moment.x));
    legend.forEach((row, nth) => (row.children[column + 1].textContent = moment.figures[nth]));
  }

  /** @type {(moment: Moment | undefined) => void} */
  function choose(moment) {
    if (!moment) return;
    show((chosen = moment));
    if (!moment.tree) return;
    if (shownTree) shownTree.hidden = true;
    (shownTree = moment.tree).hidden = false;
    refresh();
  }

  /** @type {(event: PointerEvent) => void} */
  function point(event) {
    const band = event.target instanceof SVGPathElement ? event.target.classList[0] : "";
    const row = legend.find((one) => one.classList.contains(band));
    const left = Math.min(pressed, event.clientX) - plot.getBoundingClientRect().left;

    show(findDrawn(locate(event.clientX)));
    span.style.cssText = `left: ${left}px; width: ${Math.abs(event.clientX - pressed)}px`;
    tip.textContent = row ? `${find("th", row).title}\n${row.children[column + 1].textContent}` : "";
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
    tip.style.top = `${event.clientY + 18}px`;
  }

  /** @type {(event: PointerEvent) => void} */
  function release(event) {
    const [from, to] = [pressed, event.clientX].sort((a, b) => a - b).map(locate);

    if (Math.abs(event.clientX - pressed) >= LEAST_DRAG) zoomTo(from, to - from);
    else if (!isNaN(pressed)) choose(findDrawn(from).tree ? findDrawn(from) : findChoice(from));
    pressed = NaN;
    span.style.cssText = "";
  }

  /** @type {(factor: number) => void} */
  function zoomAround(factor) {
    const width = Math.max(WHOLE / view.zoom / factor, WHOLE / MOST_ZOOM);
    zoomTo(chosen.x - width / 2, width);
  }

  /** @type {(step: number) => void} */
  function move(step) {
    choose(choices[choices.indexOf(chosen.tree ? chosen : findChoice(chosen.x)) + step]);
    zoomAround(1);
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    "+": () => zoomAround(2),
    "-": () => zoomAround(0.5),
    0: () => zoomTo(0, WHOLE),
  };

  plot.tabIndex = 0;
  plot.onpointerdown = (event) => (pressed = event.button === 0 ? event.clientX : NaN);
  plot.onpointermove = point;
  plot.onpointerleave = () => {
    tip.textContent = "";
    show(chosen);
  };
  plot.ondblclick = keys[0];
  plot.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", () => (pressed = NaN));
}

/** @type {(isFlame: boolean) => void} */
function showFlame(isFlame) {
  flame.hidden = !isFlame;
  find("#as-tree").setAttribute("aria-pressed", String(!isFlame));
  find("#as-flame").setAttribute("aria-pressed", String(isFlame));
  find("#trees").classList.toggle("as-flame", isFlame);
  refresh();
}

document.body.classList.add("has-script");
findAll("figure").forEach(setUpChart);
find("#as-tree").onclick = () => showFlame(false);
find("#as-flame").onclick = () => showFlame(true);
find("#whole").onclick = () => zoomTo(0, WHOLE);
search.oninput = refresh;
refresh();
