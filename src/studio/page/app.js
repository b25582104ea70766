// The page: its options live in the address, and each change asks for a fresh preview.

import { Refusal, fetchMenu, make, makeJson, parcel, unpacked } from "./api.js";
import { button, byId, element, growing, input, labelled, redraw, row, select, tick, worded } from "./controls.js";

/** @typedef {import("./api.js").Order} Order */
/** @typedef {import("./api.js").Parcel} Parcel */
/** @typedef {import("./api.js").Saved} Saved */

/** Each command, with its name on the page, the files that it takes, and its switches. */
/** @type {Record<string, { title: string, files: string[], switches: string[] }>} */
const COMMANDS = {
  characters: { title: "Characters", files: ["Saved file"], switches: ["duplex"] },
  party: { title: "Party", files: ["Saved file"], switches: [] },
  encounters: { title: "Encounters", files: ["Saved file"], switches: [] },
  demons: { title: "Demons", files: ["Saved file"], switches: [] },
  roster: { title: "Roster", files: ["Spreadsheet"], switches: ["gm"] },
  screen: { title: "Screen", files: ["Your tables"], switches: ["players", "portrait"] },
  booklet: { title: "Booklet", files: ["Your tables"], switches: ["fold", "odds"] },
  fill: { title: "Form", files: ["Fillable PDF", "Spreadsheet"], switches: [] },
};
/** @type {Record<string, string>} */
const SWITCH_NAMES = { duplex: "Two-sided", gm: "Secrets", players: "Players’ side", portrait: "Upright" };
const PRINTING = ["layout", "paper", "theme", "title", "duplex"];

const menu = await fetchMenu();
const address = new URLSearchParams(location.search);
/** @type {Record<string, Parcel[] | undefined>} */
let files = {};
/** The records as they were edited or opened, or null while they are as rolled. @type {Saved | null} */
let edited = null;
/** @type {Set<number>} */
const locked = new Set();
let latest = new AbortController();

const command = () => Object.keys(COMMANDS).find((known) => known === address.get("make")) ?? "party";
const get = (/** @type {string} */ name) => address.get(name) ?? "";
const game = () => menu.games.find((known) => known.id === (edited?.game ?? get("game"))) ?? menu.games[0];
const rolls = () => COMMANDS[command()].files[0] === "Saved file";
const freshSeed = () => String(100000 + Math.floor(Math.random() * 900000));

/** @returns {Order} */
function rollingOrder() {
  const options = Object.fromEntries([...address].filter(([name]) => name !== "make"));
  return { command: command(), options, files: COMMANDS[command()].files.flatMap((kind) => files[kind] ?? []) };
}

/**
 * @param {Saved} saved
 * @param {Record<string, string>} options
 * @returns {Promise<Order>}
 */
async function printOrder(saved, options) {
  return { command: "print", options, files: [await parcel("saved.json", new Blob([JSON.stringify(saved)]))] };
}

async function currentOrder() {
  const printing = Object.fromEntries([...address].filter(([name]) => PRINTING.includes(name)));
  return edited ? printOrder(edited, printing) : rollingOrder();
}

/** @param {string[]} problems */
function report(problems) {
  byId("problems").replaceChildren(...problems.map((problem) => element("li", {}, problem)));
}

/** @param {unknown} error */
function reportError(error) {
  report(error instanceof Refusal ? error.problems : [`The studio did not answer. Is it still running? (${error})`]);
}

/** @param {string[]} pages */
function show(pages) {
  byId("pages").querySelectorAll("img").forEach((old) => URL.revokeObjectURL(old.src));
  const source = (/** @type {string} */ svg) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  byId("pages").replaceChildren(...pages.map((svg, at) => element("img", { src: source(svg), alt: `Page ${at + 1}` })));
}

/**
 * Each call cancels the one before, so that a slow answer never replaces a newer one.
 * @param {(signal: AbortSignal) => Promise<void>} [first] A change to make beforehand.
 */
async function refresh(first) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  if (rolls() && !get("seed")) address.set("seed", freshSeed());
  history.replaceState(null, "", `?${address}`);
  drawControls();
  byId("pages").ariaBusy = "true";
  byId("status").textContent = "";
  try {
    await first?.(signal);
    if (first) drawControls();
    const order = await currentOrder();
    if (["roster", "fill"].includes(order.command) && order.files.length === 0) {
      byId("status").textContent = `Choose a ${COMMANDS[order.command].files[0].replace(/^\w/, (it) => it.toLowerCase())}, or drop one on this page.`;
      byId("command").textContent = "";
      show([]);
      report([]);
      return;
    }
    // The controls that can mend a fault are drawn even if the pages fail.
    const detail = () => drawDetail(order, signal);
    const opening = await make(order, "first", signal).catch(async (error) => {
      await Promise.allSettled([detail()]);
      throw error;
    });
    show(opening.pages);
    report(opening.warnings);
    byId("command").textContent = opening.command;
    const [whole] = await Promise.all([make(order, "pages", signal), detail()]);
    show(whole.pages);
    report(whole.warnings);
    if (whole.pages.length >= 18 || Number(get("count")) > 18) byId("status").textContent = "These are the first pages. The PDF has them all.";
  } catch (error) {
    if (signal.aborted) return;
    show([]);
    reportError(error);
  } finally {
    if (!signal.aborted) byId("pages").ariaBusy = "false";
  }
}

/**
 * A change to what is rolled keeps only the characters that are locked.
 * @param {string} name
 * @param {string} value
 */
function change(name, value) {
  if (value) address.set(name, value);
  else address.delete(name);
  if (name === "game") keepOnly(["make", "game", "seed", "count", ...PRINTING]);
  if (PRINTING.includes(name) || !rolls()) return refresh();
  const kept = edited?.characters ?? [];
  edited = null;
  return refresh(async (signal) => {
    if (locked.size === 0) return;
    /** @type {Saved} */
    const fresh = await makeJson(rollingOrder(), signal);
    edited = { ...fresh, characters: fresh.characters?.map((one, at) => (locked.has(at) ? { ...(kept[at] ?? one), group: one.group } : one)) };
  });
}

/** Where some are locked, the rest are rerolled around them. */
function rollAgain() {
  const saved = edited;
  if (!saved || locked.size === 0) return change("seed", freshSeed());
  const free = (saved.characters ?? []).flatMap((_, at) => (locked.has(at) ? [] : [at + 1]));
  return refresh(async (signal) => {
    if (free.length > 0) edited = await makeJson(await printOrder(saved, { reroll: free.join(","), seed: freshSeed() }), signal);
  });
}

/** @param {string[]} names */
function keepOnly(names) {
  Array.from(address.keys()).filter((name) => !names.includes(name)).forEach((name) => address.delete(name));
  locked.clear();
}

/** @param {"pdf" | "csv" | "json"} format */
async function download(format) {
  try {
    byId("status").textContent = "Working…";
    const answer = await make(await currentOrder(), format);
    for (const file of answer.files) {
      const link = element("a", { href: URL.createObjectURL(unpacked(file)), download: file.name });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    }
    byId("status").textContent = answer.advice;
  } catch (error) {
    byId("status").textContent = "";
    reportError(error);
  }
}

/**
 * @param {string} kind
 * @param {File[]} chosen
 */
function take(kind, chosen) {
  return refresh(async (signal) => {
    const parcels = await Promise.all(chosen.map((file) => parcel(file.name, file)));
    ["rename", "name-column", "tables"].forEach((name) => address.delete(name));
    if (kind === "Saved file") {
      edited = await makeJson({ command: "print", options: {}, files: parcels }, signal);
      locked.clear();
    } else {
      files[kind] = parcels;
    }
  });
}

function drawCommands() {
  const choices = Object.entries(COMMANDS).map(([name, { title }]) => {
    const radio = element("input", { type: "radio", name: "make", checked: name === command() });
    radio.addEventListener("change", () => {
      keepOnly(["paper", "theme", "title", "seed"]);
      address.set("make", name);
      [files, edited] = [{}, null];
      if (!rolls()) address.delete("seed");
      if (name === "fill") keepOnly(["make"]);
      drawFiles();
      refresh();
    });
    return element("label", {}, radio, title);
  });
  byId("commands").append(...choices);
}

function drawFiles() {
  redraw("detail", []);
  byId("files").className = rolls() ? "last" : "";
  redraw("files", COMMANDS[command()].files.map((kind) => {
    const chooser = element("input", { id: kind, ariaLabel: kind, type: "file", multiple: kind === "Your tables" });
    chooser.addEventListener("change", () => take(kind, Array.from(chooser.files ?? [])));
    return labelled(chooser);
  }));
}

function drawControls() {
  const name = command();
  const text = (/** @type {string} */ key, label = worded(key), type = "text") => input(label, get(key), (value) => change(key, value), type);
  const choose = (/** @type {string} */ key, /** @type {string[][]} */ choices, usual = "") =>
    select(worded(key), get(key) || usual, choices, (value) => change(key, value));
  const toggle = (/** @type {string} */ key) => tick(SWITCH_NAMES[key] ?? worded(key), get(key) === "true", (on) => change(key, on ? "true" : ""));
  const listed = (/** @type {string[]} */ values) => values.map((value) => [value]);

  const games = menu.games.filter((known) => !rolls() || known.options[name]).map((known) => [known.id, known.title]);
  const gameChoice = labelled(rolls() ? choose("game", games, game().id) : choose("game", [["", name === "roster" ? "Any game" : "As the files suggest"], ...games]));
  gameChoice.classList.add("wide");
  const own = (game().options[name] ?? []).map(({ name: key, help, value, choices }) => {
    if (value === null) return labelled(toggle(key), help);
    return labelled(choices.length > 0 ? choose(key, [["", "Usual"], ...listed(choices)]) : text(key, worded(key), ["N", "DAYS"].includes(value) ? "number" : "text"), help);
  });
  const [ticks, fields] = [true, false].map((wanted) => own.filter((label) => (label.className === "tick") === wanted));
  const others = rolls() ? [labelled(text("count", "How many", "number")), labelled(text("seed")), ...fields, ...ticks] : name === "screen" ? [labelled(text("panels", "Panels", "number"))] : [];
  redraw("options", name === "fill" ? [labelled(text("pages"))] : [gameChoice, ...others]);

  const hasRecords = rolls() || name === "roster";
  const title = labelled(text("title"));
  title.classList.add("wide");
  const layout = hasRecords ? [labelled(choose("layout", [["", "Usual"], ...listed(menu.layouts)]))] : [];
  const style = [labelled(choose("paper", listed(menu.papers), menu.paper)), labelled(choose("theme", listed(menu.themes), menu.themes[0])), title];
  redraw("printing", name === "fill" ? [element("span", { className: "wide" }, "On the form’s own paper.")] : [...layout, ...style, ...COMMANDS[name].switches.map((key) => labelled(toggle(key)))]);

  const pdf = button("Download PDF", () => download("pdf"));
  pdf.className = "main";
  const data = hasRecords ? [button("CSV", () => download("csv"), "Download CSV"), button("JSON", () => download("json"), "Download JSON")] : [];
  const blank = name === "fill" && !files.Spreadsheet ? [button("Empty roster", () => download("csv"))] : [];
  redraw("actions", [pdf, ...data, ...blank, ...(rolls() ? [button("Roll again", rollAgain)] : [])]);
}

/**
 * @param {Order} order
 * @param {AbortSignal} signal
 */
async function drawDetail(order, signal) {
  if (["characters", "party"].includes(command())) {
    redraw("detail", cast(await makeJson(order, signal)));
  } else if (command() === "roster") {
    redraw("detail", columns((await make(order, "headings", signal)).headings));
  } else if (["screen", "booklet"].includes(command())) {
    const listing = { ...order, command: "tables", options: Object.fromEntries([...address].filter(([name]) => name === "game")) };
    redraw("detail", tables((await makeJson(listing, signal)).tables));
  }
}

/** @param {Saved} saved */
function cast(saved) {
  const classes = game().options.characters?.find((option) => option.name === "class")?.choices ?? [];
  const rows = (saved.characters ?? []).map((one, at) => {
    const number = at + 1;
    const become = (/** @type {Partial<import("./api.js").Character>} */ other) => {
      saved.characters?.splice(at, 1, { name: one.name, ...other });
      edited = saved;
      refresh();
    };
    const reprint = (/** @type {Record<string, string>} */ options) => refresh(async (signal) => {
      edited = await makeJson(await printOrder(saved, options), signal);
    });
    const reroll = button("Reroll", () => reprint({ reroll: String(number) }), `Reroll ${number}`);
    reroll.disabled = locked.has(at);
    const lock = tick(`Lock ${number}`, locked.has(at), (on) => {
      locked[on ? "add" : "delete"](at);
      edited = saved;
      reroll.disabled = on;
    });
    // In a saved file, what is left out is rolled to fit the rest.
    const kept = Object.fromEntries(Object.entries(one).filter(([key]) => ["level", "player", "seed", "sex", "group", "extras", "notes", "secrets", "bonds", "portrait"].includes(key)));
    const calling = one.class ? [select(`Class ${number}`, one.class, classes.map((it) => [it]), (value) => become({ ...kept, class: value }))] : [];
    const level = one.level === undefined ? [] : [input(`Level ${number}`, String(one.level), (value) => become({ ...one, level: Number(value) }), "number")];
    return row(lock, growing(input(`Name ${number}`, one.name, (name) => reprint({ name: `${number}=${name}` }))), ...calling, ...level, reroll);
  });
  return rows.length === 0 ? [] : [element("h2", {}, "Who: tick to lock"), element("div", { className: "list" }, ...rows)];
}

/** @param {string[]} headings */
function columns(headings) {
  const renames = new Map(get("rename").split(",").filter(Boolean).map((pair) => /** @type {[string, string]} */ (pair.split("="))));
  const rows = headings.map((heading) => row(growing(element("span", {}, heading)), growing(input(`Read ${heading} as`, renames.get(heading) ?? heading, (name) => {
    renames.set(heading, name);
    change("rename", [...renames].filter(([old, now]) => now && old !== now).map((pair) => pair.join("=")).join(","));
  }))));
  const names = select("Names are under", get("name-column"), [["", "As found"], ...headings.map((it) => [it, it])], (value) => change("name-column", value));
  return [element("h2", {}, "Columns: read as"), element("div", { className: "list" }, ...rows), labelled(names)];
}

/** @param {{ id: string, title: string }[]} all */
function tables(all) {
  const chosen = get("tables").split(",").filter(Boolean);
  const choose = (/** @type {string[]} */ ids) => change("tables", ids.join(","));
  const inOrder = [...chosen.flatMap((id) => all.filter((it) => it.id === id)), ...all.filter((it) => !chosen.includes(it.id))];
  const rows = inOrder.map(({ id, title }) => {
    const at = chosen.indexOf(id);
    const box = tick(title, at >= 0, (on) => choose(on ? [...chosen, id] : chosen.filter((other) => other !== id)));
    box.id = `table ${id}`;
    const earlier = at > 0 ? [button("↑", () => choose(chosen.toSpliced(at - 1, 2, id, chosen[at - 1])), `Move ${title} earlier`)] : [];
    return row(growing(element("label", {}, box, " ", title)), ...earlier);
  });
  return [element("h2", {}, "Tables: none ticked gives the usual"), element("div", { className: "list" }, ...rows)];
}

byId("copy").addEventListener("click", () => navigator.clipboard.writeText(byId("command").textContent ?? ""));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  const dropped = Array.from(event.dataTransfer?.files ?? []);
  if (dropped.length === 0) return;
  const ending = dropped[0].name.split(".").pop()?.toLowerCase();
  const suits = ending === "pdf" ? "fill" : rolls() && ending !== "json" ? "roster" : command();
  byId("commands").querySelectorAll("input")[Object.keys(COMMANDS).indexOf(suits)].click();
  take(COMMANDS[suits].files.at(ending === "pdf" ? 0 : -1) ?? "", dropped);
});
drawCommands();
drawFiles();
refresh();
