// Talking to the program.

/** @typedef {{ name: string, base64: string }} Parcel */
/** @typedef {{ command: string, options: Record<string, string>, files: Parcel[] }} Order */
/** @typedef {{ files: Parcel[], pages: string[], headings: string[], warnings: string[], advice: string, command: string }} Answer */
/** @typedef {{ name: string, help: string, value: string | null, choices: string[] }} GameOption */
/** @typedef {{ id: string, title: string, options: Record<string, GameOption[] | undefined> }} Game */
/** @typedef {{ games: Game[], layouts: string[], themes: string[], papers: string[], paper: string }} Menu */
/** @typedef {{ name: string, class?: string, level?: number, player?: string, group?: string, seed?: string }} Character */
/** @typedef {{ game: string, characters?: Character[] }} Saved */

export class Refusal extends Error {
  /** @param {string[]} problems */
  constructor(problems) {
    super(problems.join("\n"));
    this.problems = problems;
  }
}

/** @returns {Promise<Menu>} */
export async function fetchMenu() {
  return (await fetch("api/menu")).json();
}

/**
 * @param {Order} order
 * @param {"first" | "pages" | "headings" | "pdf" | "csv" | "json"} want
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function make(order, want, signal) {
  const body = JSON.stringify({ ...order, want });
  const response = await fetch("api/make", { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
  const answer = await response.json();
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(answer.problems);
  return answer;
}

/**
 * @param {string} name
 * @param {Blob} content
 * @returns {Promise<Parcel>}
 */
export function parcel(name, content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve({ name, base64: String(reader.result).split("base64,")[1] ?? "" }));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(content);
  });
}

/** @param {Parcel} file */
export function unpacked(file) {
  return new Blob([Uint8Array.from(atob(file.base64), (letter) => letter.charCodeAt(0))]);
}

/**
 * @param {Order} order
 * @param {AbortSignal} [signal]
 */
export async function makeJson(order, signal) {
  const text = await unpacked((await make(order, "json", signal)).files[0]).text();
  signal?.throwIfAborted();
  return JSON.parse(text);
}
