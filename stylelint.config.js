// Holds the style sheets to the oldest browsers (docs/hosting.md), which have all that was Baseline in 2022.
// Anything newer goes inside @supports, and the page must be usable without it.

// The oldest browsers have these in part, or lose only polish without them.
const harmless = [
  "accent-color",
  "field-sizing",
  "forced-color-adjust",
  "outline",
  "overflow-anchor",
  "paint-order",
  "resize",
  "scrollbar-width",
  "user-select",
];

export default {
  plugins: ["stylelint-plugin-use-baseline"],
  rules: {
    "plugin/use-baseline": [
      true,
      { available: 2022, ignoreProperties: Object.fromEntries(harmless.map((name) => [name, ["/./"]])) },
    ],
  },
};
