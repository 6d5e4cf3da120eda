// Keeps the user's work through a reload, and hands it back if the app fails.
/* global saveFile */

// Each entry of the browser's history has a number as its state, and its work is stored under that number.
const WORK = "faultline-work-";
const LATEST_IN_LAB = "faultline-lab-";
const LATEST_ENTRY = "faultline-entry";
/** Characters. When storage is full, other entries larger than this make room. */
const LARGE_WORK = 100_000;
/** A slow reload leaves the page time to write several addresses after the one that is being loaded. */
const KNOWN_ADDRESSES = 16;

/** @type {{visit: number, json: string, addresses: string[]} | undefined} Also where nothing can be stored. */
let latestWork;

/** @param {string} key */
function stored(key) {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Tells whether it was stored. If not, the old value is gone too, so that it cannot come back in its place.
 * @param {string} key
 * @param {string} value
 */
function store(key, value) {
  try {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * Gives up the oldest large entries until the work fits. If it never does, they are put back.
 * @param {string} key
 * @param {string} json
 */
function storeInPlaceOfOthers(key, json) {
  const keys = Object.keys(sessionStorage).filter((other) => other.startsWith(WORK));
  const large = keys
    .sort()
    .map((other) => [other, stored(other) ?? ""])
    .filter(([, work]) => work.length > LARGE_WORK);
  const fits = large.some(([other]) => (sessionStorage.removeItem(other), store(key, json)));
  if (!fits) large.forEach(([other, work]) => store(other, work));
  return fits;
}

/**
 * @param {number} visit
 * @param {string | undefined} lab The lab whose latest work this is. The work of a lesson or of homework has none.
 * @param {string} json
 */
function keepWork(visit, lab, json) {
  const earlier = latestWork?.visit === visit ? latestWork.addresses : [];
  const addresses = [...new Set([addressMark(), ...earlier])].slice(0, KNOWN_ADDRESSES);
  latestWork = { visit, json, addresses };
  const canStore = store(LATEST_ENTRY, JSON.stringify({ visit, addresses }));
  if (lab) store(LATEST_IN_LAB + lab, String(visit));
  return store(WORK + visit, json) || (canStore && storeInPlaceOfOthers(WORK + visit, json));
}

/**
 * A reload takes the address as it is when it begins. If the page has written a newer one since, Chromium drops the
 * entry's number, so that is put back.
 */
function mendEntry() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  /** @type {{visit?: number, addresses?: string[]}} */
  const { visit, addresses } = JSON.parse(stored(LATEST_ENTRY) ?? "{}");
  if (history.state === null && navigation?.type === "reload" && addresses?.includes(addressMark()))
    history.replaceState(visit, "");
}

/** Enough to know an address by, which may be a megabyte long. */
const addressMark = () => location.hash.slice(-1_000);

/** @param {unknown} visit */
const keptWork = (visit) => (latestWork && latestWork.visit === visit ? latestWork.json : stored(WORK + visit));
/** @param {string} lab */
const keptInLab = (lab) => stored(WORK + stored(LATEST_IN_LAB + lab));

function keptVisits() {
  try {
    return Object.keys(sessionStorage)
      .filter((key) => key.startsWith(WORK))
      .map((key) => Number(key.slice(WORK.length)));
  } catch {
    return [];
  }
}

/**
 * Replaces the work of an entry, and forgets the addresses that it had.
 * @param {number} visit
 * @param {string} json
 */
function replaceWork(visit, json) {
  latestWork = undefined;
  store(LATEST_ENTRY, "{}");
  store(WORK + visit, json);
}

/** The link, then whatever stands in the fields, which may be newer. */
function workAsText() {
  /** @type {{link?: string, text?: string}} */
  const { link = location.hash, text } = JSON.parse(keptWork(history.state) ?? "{}");
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = document.querySelectorAll("#app :is(textarea, input[type=text]):not([readonly])");
  const typed = [...fields]
    .filter((field) => field.value)
    .map((field) => `${field.getAttribute("aria-label")}: ${field.value}`);
  return [location.href.split("#")[0] + link, "", ...(typed.length ? typed : [text ?? ""])].join("\n").trim();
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
  fill("cause", { textContent: cause });
  fill("work", { value: text });
  fill("reload", { onclick: () => location.reload() });
  fill("save", { onclick: () => saveFile("faultline-work.txt", text), hidden: typeof saveFile === "undefined" });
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

mendEntry();
// The scripts that start the page come after this one, so their failure is heard here.
for (const script of document.querySelectorAll("head script[defer]")) {
  script.addEventListener("error", () =>
    showFailure("Faultline could not start", "A part of it did not load. Check your connection."),
  );
}
addEventListener("error", (event) => noticeCrash(event.error));
addEventListener("unhandledrejection", (event) => noticeCrash(event.reason));
Object.assign(window, { keepWork, keptWork, keptInLab, keptVisits, replaceWork, showFailure });
