// Source text in rustfmt's style. A piece of code may span lines, and is indented by whatever encloses it.

const WIDEST_LIST = 60;
const WIDEST_FIELDS = 18;

export const indent = (code) => code.replace(/^(?=.)/gm, "    ");

export const braces = (statements) => (statements.length > 0 ? `{\n${indent(statements.join("\n"))}\n}` : "{}");

export const commaLines = (items) => items.map((item) => `${item},`);

export function list(open, items, close, split = false) {
  const joined = items.join(", ");
  const fits = !split && joined.length <= WIDEST_LIST && !joined.includes("\n");
  if (fits || items.length === 0) return `${open}${joined}${close}`;
  return `${open}\n${indent(commaLines(items).join("\n"))}\n${close}`;
}

export function structLiteral(name, fields) {
  const joined = fields.join(", ");
  return joined.length <= WIDEST_FIELDS ? `${name} { ${joined} }` : `${name} ${braces(commaLines(fields))}`;
}

export const lineCount = (code) => code.trimEnd().split("\n").length;
