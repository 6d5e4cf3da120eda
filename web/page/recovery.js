// Keeps the user's work through a reload, and hands it back if the app fails.

/* global saveFile */

const WORK_KEY = "faultline-work";

/** @typedef {{addresses: string[], link: string, editor?: string, text?: string}} Work */

/** @type {Work | undefined} */
let latestWork;

/** A reload takes the address as it is when it begins, and the page may go on writing newer ones. */
let reloadedAddress = "";
addEventListener("beforeunload", () => (reloadedAddress = location.hash));

/**
 * The address cannot hold all: not a very long link, not text that does not read as an input, and not the last edit
 * before a reload.
 * @param {string} before The address as it was.
 * @param {string} after The address as it is about to be.
 * @param {string} link
 * @param {string} editor
 * @param {string} [text]
 */
function keepWork(before, after, link, editor, text) {
  latestWork = { addresses: [...new Set([before, after, reloadedAddress || after])], link, editor, text };
  // If the new work is too large to be stored, the old must not come back in its place.
  sessionStorage.removeItem(WORK_KEY);
  sessionStorage.setItem(WORK_KEY, JSON.stringify(latestWork));
}

/** @returns {Work | undefined} What was on screen, if this is a reload. */
function keptWork() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    /** @type {Work | null} */
    const work = JSON.parse(sessionStorage.getItem(WORK_KEY) ?? "null");
    return navigation?.type === "reload" && work?.addresses.includes(location.hash) ? work : undefined;
  } catch {
    return undefined;
  }
}

/** The link, then whatever stands in the fields, which may be newer. */
function workAsText() {
  const work = latestWork ?? keptWork();
  const link = work?.addresses.includes(location.hash) ? location.href.split("#")[0] + work.link : location.href;
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = document.querySelectorAll("#app :is(textarea, input[type=text]):not([readonly])");
  const typed = [...fields].filter((field) => field.value).map((field) => `${field.getAttribute("aria-label")}: ${field.value}`);
  return [link, "", ...(typed.length ? typed : [work?.text ?? ""])].join("\n").trim();
}

/**
 * @param {string} title
 * @param {string} cause
 */
function showFailure(title, cause) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("failure"));
  if (dialog.open) return;
  const text = workAsText();
  /** @type {(name: string, properties: object) => object} */
  const fill = (name, properties) => Object.assign(document.getElementById(`failure-${name}`) ?? {}, properties);
  fill("title", { textContent: title });
  fill("cause", { textContent: cause, role: "alert" });
  fill("work", { value: text });
  fill("reload", { onclick: () => location.reload() });
  fill("save", { onclick: () => saveFile("faultline-work.txt", text) });
  document.querySelector(".loading")?.replaceChildren(title);
  // Closing it would only show an app that no longer answers.
  dialog.onclose = () => dialog.showModal();
  dialog.showModal();
  fill("work", { selectionStart: 0, selectionEnd: text.length, scrollTop: 0 });
}

/** @param {unknown} error */
function noticeCrash(error) {
  // Extensions throw errors into pages too.
  const isOurs = error instanceof Error && (error.name === "RuntimeError" || /wasm-function/.test(error.stack ?? ""));
  if (isOurs) showFailure("Faultline has stopped", `This is a fault in Faultline, not in what you typed (${error}).`);
}

addEventListener("error", (event) => noticeCrash(event.error));
addEventListener("unhandledrejection", (event) => noticeCrash(event.reason));
Object.assign(window, { keepWork, keptWork, showFailure });
