/** @typedef {[role: string, name: string, exists: boolean | null]} ArtFile */
/**
 * @typedef {object} Card
 * @property {string} class
 * @property {number} index
 * @property {string} id
 * @property {string | null} declared
 * @property {string} image
 * @property {number | null} footprint
 * @property {Point | null} factory_exit
 * @property {string | null} zone
 * @property {string[]} tags
 * @property {string[]} rules
 * @property {[string[], ArtFile[]][]} art
 * @property {Record<string, unknown>} properties
 */
/**
 * @typedef {object} Problem
 * @property {string} code
 * @property {string} message
 * @property {string} hint
 * @property {string | null} place
 * @property {[string, string, string] | null} excerpt
 * @property {number[]} types
 */

const BATCH = 60;
const MAX_LINKS = 40;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);

/** @type { {types: Card[], footprints: Plan[], diagnostics: Problem[]} } */
const data = JSON.parse(byId("data").textContent);
/** @type {View} */
const view = { steps: 0, isometric: false };
/** @type {Map<number, number[]>} The warnings of each type. */
const warningsOf = new Map();
data.diagnostics.forEach((problem, number) => {
  for (const type of problem.types) {
    (warningsOf.get(type) ?? warningsOf.set(type, []).get(type)).push(number);
  }
});

/**
 * Makes an element. Strings become text nodes, so the project's own text is never read as HTML.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string | null | false)} children
 * @returns {HTMLElement}
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children.filter(Boolean));
  return made;
}

/**
 * A list that makes its elements a batch at a time, as its end comes into view.
 * @param {HTMLElement} container
 * @param {HTMLElement} moreButton
 * @param {(item: number) => HTMLElement} make
 * @returns {(items: number[]) => void} Replaces the items.
 */
function lazyList(container, moreButton, make) {
  /** @type {number[]} */
  let pending = [];
  const extend = () => {
    container.append(...pending.splice(0, BATCH).map(make));
    moreButton.hidden = pending.length === 0;
    // Observing anew reports the button again if it is still in view.
    observer.disconnect();
    observer.observe(moreButton);
  };
  const observer = new IntersectionObserver(([end]) => end.isIntersecting && extend(), { rootMargin: "600px" });
  moreButton.addEventListener("click", extend);
  return (items) => {
    pending = items;
    container.replaceChildren();
    extend();
  };
}

/** @type {(files: ArtFile[]) => boolean} */
const allMissing = (files) => files.length > 0 && files.every(([, , exists]) => exists === false);

/** @type {(files: ArtFile[]) => ArtFile[]} */
const mainFiles = (files) => files.filter(([role]) => role === "main");

/** @type {(term: string, files: ArtFile[], hasArt: boolean) => HTMLElement[]} */
function fileRow(term, files, hasArt) {
  // Art that no theater has is most often in the stock archives, so it is no gap.
  const gap = hasArt && allMissing(files) ? "gap" : "";
  const names = files.map(([, name, exists]) => {
    const state = exists === null ? "" : exists ? "found" : "missing";
    return element("span", { class: state, title: state }, name);
  });
  return [element("dt", { class: gap }, term), element("dd", { class: gap }, ...names, files.length === 0 && "none")];
}

/** @type {(title: string, rows: HTMLElement[]) => HTMLElement | false} */
const foldout = (title, rows) =>
  rows.length > 0 && element("details", {}, element("summary", {}, title), element("dl", { class: "files" }, ...rows));

/** @type {(number: number) => SVGElement | false} */
function pictureOf(number) {
  const type = data.types[number];
  return type.footprint !== null && drawPlan(data.footprints[type.footprint], type.factory_exit, view);
}

/** @type {(number: number) => HTMLElement} */
function makeCard(number) {
  const type = data.types[number];
  const plan = data.footprints[type.footprint];
  /** @type {(theaters: string[]) => string} */
  const where = (theaters) => (type.art.length === 1 ? "art" : theaters.join(", "));
  const hasArt = type.art.some(([, files]) => !allMissing(mainFiles(files)));
  const others = type.art.flatMap(([theaters, files]) =>
    [...new Set(files.map(([role]) => role))]
      .filter((role) => role !== "main")
      .flatMap((role) => fileRow(type.art.length === 1 ? role : `${role}, ${where(theaters)}`, files.filter(([other]) => other === role), hasArt)),
  );
  const properties = Object.entries(type.properties).flatMap(([key, value]) => [
    element("dt", {}, key),
    element("dd", {}, JSON.stringify(value)),
  ]);
  const facts = [plan?.label, ...(plan?.named ?? []).map(([name]) => name), type.zone, type.image !== type.id && `image ${type.image}`, type.declared];
  const warnings = (warningsOf.get(number) ?? []).slice(0, MAX_LINKS).map((warning) =>
    element("a", { href: `#warning-${warning}`, title: data.diagnostics[warning].message }, data.diagnostics[warning].code),
  );
  const body = element(
    "div",
    { class: "body" },
    element("div", { class: "head" }, element("h2", {}, type.id || "(no name)"), element("span", {}, `${type.class} ${type.index}`)),
    element("p", { class: "facts" }, facts.filter(Boolean).join(" · ")),
    ...type.rules.map((rule) => element("p", { class: "facts" }, rule)),
    element("div", { class: "tags" }, ...type.tags.map((tag) => element("span", {}, tag)), ...warnings),
    element("dl", { class: "files" }, ...type.art.flatMap(([theaters, files]) => fileRow(where(theaters), mainFiles(files), hasArt))),
    foldout("Other files", others),
    foldout("Properties", properties),
  );
  return element("article", { class: "card", tabindex: "0", "data-number": `${number}`, "aria-label": type.id }, pictureOf(number), body);
}

/** @type {(number: number) => HTMLElement} */
function makeProblem(number) {
  const { code, message, hint, place, excerpt, types } = data.diagnostics[number];
  const links = types.slice(0, MAX_LINKS).map((type) => element("a", { href: `#type-${type}` }, data.types[type].id || "(no name)"));
  return element(
    "article",
    { class: "problem", tabindex: "0" },
    element("p", { class: "where" }, element("b", {}, code), place),
    element("p", {}, element("strong", {}, message)),
    excerpt && element("pre", {}, excerpt[0], element("mark", {}, excerpt[1]), excerpt[2]),
    element("p", {}, hint),
    element("div", { class: "tags" }, ...links, types.length > MAX_LINKS && element("span", {}, `and ${types.length - MAX_LINKS} more`)),
  );
}

const showCards = lazyList(byId("cards"), byId("more-cards"), makeCard);
const showProblems = lazyList(byId("problems"), byId("more-problems"), makeProblem);

/** @type {Record<string, (type: Card, number: number) => boolean>} */
const ONLY = {
  "": () => true,
  footprint: (type) => type.footprint !== null,
  warnings: (_, number) => warningsOf.has(number),
  gaps: (type) => new Set(type.art.map(([, files]) => allMissing(mainFiles(files)))).size > 1,
};

/** @type {string[]} What each type can be found by, worked out at the first search. */
const haystacks = [];

/** @type {(type: Card, number: number) => string} */
const haystack = (type, number) =>
  (haystacks[number] ??= [type.id, type.image, type.zone, data.footprints[type.footprint]?.label, ...type.tags]
    .concat(type.art.flatMap(([, files]) => files.map(([, name]) => name)))
    .join(" ")
    .toLowerCase());

/** @type {(numbers: number[]) => void} */
function listTypes(numbers) {
  byId("count").textContent = `${numbers.length} of ${data.types.length}`;
  showCards(numbers);
}

function applyFilters() {
  const query = byId("search").value.trim().toLowerCase();
  const [words, wanted, only] = [query.split(/\s+/).filter(Boolean), byId("class").value, ONLY[byId("only").value]];
  const matches = [...data.types.keys()].filter((number) => {
    const type = data.types[number];
    return (!wanted || type.class === wanted) && only(type, number) && words.every((word) => haystack(type, number).includes(word));
  });
  /** @type {(number: number) => number} */
  const rank = (number) => Number(data.types[number].id.toLowerCase() !== query);
  listTypes(query ? matches.sort((a, b) => rank(a) - rank(b)) : matches);
}

function redraw() {
  byId("isometric").setAttribute("aria-pressed", `${view.isometric}`);
  for (const card of byId("cards").children) {
    card.querySelector("svg")?.replaceWith(pictureOf(Number(card.dataset.number)));
  }
}

/** Shows what the address names: a view, one type or one warning. */
function navigate() {
  const [, kind, digits] = /^#(type|warning)-(\d+)$/.exec(location.hash) ?? [];
  const named = kind ? `${kind}s` : location.hash.slice(1);
  const current = ["zones", "warnings"].includes(named) ? named : "types";
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.hash === `#${current}`;
    byId(`view-${link.hash.slice(1)}`).hidden = !isCurrent;
    link.ariaCurrent = isCurrent ? "page" : null;
  }
  const items = current === "warnings" ? data.diagnostics : data.types;
  const single = Number(digits) in items && [Number(digits)];
  if (current === "warnings") {
    showProblems(single || [...items.keys()]);
  } else if (single) {
    listTypes(single);
  } else {
    applyFilters();
  }
  if (single) {
    document.querySelector(`#view-${current} article`).focus();
  }
}

byId("filters").addEventListener("input", applyFilters);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("rotate").addEventListener("click", () => {
  view.steps = (view.steps + 1) % 12;
  redraw();
});
byId("isometric").addEventListener("click", () => {
  view.isometric = !view.isometric;
  redraw();
});
byId("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches?.("input, select")) {
    return;
  }
  const control = byId({ "/": "search", r: "rotate", i: "isometric" }[event.key.toLowerCase()]);
  if (control) {
    event.preventDefault();
    control.id === "search" ? control.focus() : control.click();
  }
});
addEventListener("hashchange", navigate);
navigate();
