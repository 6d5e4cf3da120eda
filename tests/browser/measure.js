// These functions run in the page.

/** The names of the controls that are in view, a table's cells and the picture's marks aside. */
export function controlsInView() {
  const isCounted = (control) =>
    control.checkVisibility() && !control.closest("tbody, svg") && control.getBoundingClientRect().top < innerHeight;
  const controls = [...document.querySelectorAll("a[href], button, input, select, textarea, summary")].filter(
    isCounted,
  );
  return controls.map((control) => control.ariaLabel ?? control.textContent);
}

/** Text that is cut off, too small or on top of other text, and a page that scrolls. */
export function layoutFaults() {
  const faults = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight)
    faults.push(`the page is ${scrollWidth} by ${scrollHeight}`);

  /** What is seen of a line's box. Only a part that the user can scroll up and down may hide any of it. */
  function seenPart(box, element, name) {
    let { left, right, top, bottom } = box;
    // A line's box is higher than its letters.
    [top, bottom] = [top + box.height * 0.2, bottom - box.height * 0.2];
    for (let frame = element; frame; frame = frame.parentElement) {
      const style = getComputedStyle(frame);
      if (style.clipPath !== "none") return null;
      if (style.overflowY === "visible") continue;
      const room = frame.getBoundingClientRect();
      const mayScroll = style.overflowY === "auto" && !frame.matches(".canvas");
      if (
        left < room.left - 1 ||
        right > room.right + 1 ||
        (!mayScroll && (top < room.top - 1 || bottom > room.bottom + 1))
      )
        faults.push(`${name} is cut off`);
      [right, top, bottom] = [Math.min(right, room.right), Math.max(top, room.top), Math.min(bottom, room.bottom)];
      if (bottom <= top) return null;
    }
    return { name, element, left, right, top, bottom };
  }

  const lines = [];
  // A modal dialog covers the page, so only its own text can be seen.
  const shown = document.querySelector("dialog[open]") ?? document.querySelector("#app");
  const texts = document.createTreeWalker(shown, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, element, range] = [texts.currentNode.data.trim(), texts.currentNode.parentElement, new Range()];
    if (
      !text ||
      element.closest("select, textarea, title") ||
      !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    )
      continue;
    range.selectNode(texts.currentNode);
    const name = `“${text.slice(0, 30)}”`;
    const seen = [...range.getClientRects()].map((box) => seenPart(box, element, name)).filter(Boolean);
    if (seen.length > 0 && parseFloat(getComputedStyle(element).fontSize) < 14) faults.push(`${name} is too small`);
    lines.push(...seen);
  }
  for (const [index, line] of lines.entries()) {
    const meets = (other) =>
      line.left + 1 < other.right && other.left + 1 < line.right && line.top < other.bottom && other.top < line.bottom;
    for (const other of lines.slice(0, index).filter(meets)) faults.push(`${line.name} overlaps ${other.name}`);
  }
  return faults;
}
