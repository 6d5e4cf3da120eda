// When two marks of a drawing trade places, each glides along a curve, so that one passes over the other.

/** How far from the straight line a mark goes, in pixels. */
const SWERVE = 24;

/** @typedef {{mark: SVGGElement, glide: Animation, from: string, to: string}} Move */

/** @type {Move[]} */
let moves = [];

/**
 * Swerves to the left of the way, so two marks that go opposite ways part.
 * @param {Move} move
 */
function swerve({ mark, glide, from, to }) {
  const [start, end] = [new DOMMatrix(from), new DOMMatrix(to)];
  const [x, y] = [end.e - start.e, end.f - start.f];
  const scale = SWERVE / Math.hypot(x, y);
  const translate = ["0 0", `${y * scale}px ${-x * scale}px`, "0 0"];
  mark.animate({ translate }, { duration: Number(glide.effect?.getTiming().duration), easing: "ease" });
}

function swerveThoseThatTrade() {
  const ways = new Set(moves.map(({ from, to }) => `${from} ${to}`));
  moves.filter(({ from, to }) => ways.has(`${to} ${from}`)).forEach(swerve);
  moves = [];
}

document.addEventListener("transitionrun", ({ target: mark, propertyName }) => {
  if (propertyName !== "transform" || !(mark instanceof SVGGElement)) return;
  const glide = mark
    .getAnimations()
    .find((one) => one instanceof CSSTransition && one.transitionProperty === "transform");
  if (!(glide?.effect instanceof KeyframeEffect)) return;
  const [from, to] = glide.effect.getKeyframes().map(({ transform }) => String(transform));
  if (moves.push({ mark, glide, from, to }) === 1) requestAnimationFrame(swerveThoseThatTrade);
});
