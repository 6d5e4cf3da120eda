// The home page's two menus and its moving example. They work before the app has started.

/** A step stays for this many milliseconds, and for some more for each letter of its sentence. */
const STEP_TIME = 900;
const LETTER_TIME = 32;

/** @param {Element} home */
function setUpMenus(home) {
  const buttons = [...home.querySelectorAll(".ways > button")];
  /** @param {Element | undefined} chosen */
  function openOnly(chosen) {
    for (const button of buttons) {
      button.setAttribute("aria-expanded", String(button === chosen));
      button.nextElementSibling?.toggleAttribute("hidden", button !== chosen);
    }
  }
  const findOpen = () => buttons.find((button) => button.getAttribute("aria-expanded") === "true");
  addEventListener("click", ({ target }) => openOnly(buttons.find((one) => one === target && one !== findOpen())));
  addEventListener("keydown", ({ key }) => {
    const open = findOpen();
    if (key !== "Escape" || !(open instanceof HTMLElement)) return;
    open.focus();
    openOnly(undefined);
  });
}

/**
 * Turns the step on show into another. A mark that is in both stays the same element, so that it glides.
 * @param {Element} shown
 * @param {DocumentFragment} step
 */
function showStep(shown, step) {
  const [picture, sentence] = shown.children;
  const [nextPicture, nextSentence] = document.importNode(step, true).children;
  const marksOf = (/** @type {Element} */ svg) =>
    new Map([...svg.children].map((mark) => [mark.getAttribute("data-key"), mark]));
  const [marks, nextMarks] = [marksOf(picture), marksOf(nextPicture)];
  for (const [key, mark] of marks) if (!nextMarks.has(key)) mark.remove();
  /** @type {Element | undefined} */
  let previous;
  for (const [key, next] of nextMarks) {
    const mark = marks.get(key) ?? next;
    if (mark === next) {
      picture.insertBefore(mark, previous ? previous.nextSibling : picture.firstChild);
    } else {
      for (const name of ["class", "style"]) mark.setAttribute(name, next.getAttribute(name) ?? "");
      mark.replaceChildren(...next.children);
    }
    previous = mark;
  }
  picture.setAttribute("aria-label", nextPicture.getAttribute("aria-label") ?? "");
  sentence.replaceWith(nextSentence);
}

/** @param {Element} example */
function setUpExample(example) {
  const [shown, button] = [example.firstElementChild, example.querySelector("button")];
  if (!shown || !button) return;
  const steps = example.getElementsByTagName("template");
  let isFetching = false;
  let index = Number(shown.getAttribute("data-step"));
  let timer = 0;

  const wait = () => {
    timer = window.setTimeout(goOn, STEP_TIME + LETTER_TIME * (shown.lastElementChild?.textContent?.length ?? 0));
  };
  // While a lab is open, the home page is hidden, or the app has taken it out of the document.
  const isInView = () => shown.getClientRects().length > 0 && !document.hidden;
  const fetchSteps = async () => {
    if (isFetching || steps.length > 0 || !isInView()) return;
    isFetching = true;
    try {
      const response = await fetch(shown.getAttribute("data-file") ?? "");
      if (response.ok) example.insertAdjacentHTML("beforeend", await response.text());
    } catch {
      // The example stays still, and the next step tries again.
    }
    isFetching = false;
  };
  const goOn = () => {
    fetchSteps();
    if (steps.length > 0 && isInView()) {
      index = (index + 1) % steps.length;
      showStep(shown, steps[index].content);
    }
    wait();
  };
  const play = (/** @type {boolean} */ isOn) => {
    clearTimeout(timer);
    timer = 0;
    button.textContent = isOn ? "Pause" : "Play";
    if (!isOn) return;
    fetchSteps();
    wait();
  };
  button.addEventListener("click", () => play(timer === 0));
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}

document.querySelectorAll(".home").forEach(setUpMenus);
document.querySelectorAll(".home .example").forEach(setUpExample);
