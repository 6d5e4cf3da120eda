// What the command tells the lecturer beside the table.

/** @import { Mark, MarkSheet } from "../faultline.js" */

/** @param {Mark} row */
const nameOf = ({ file, name, line }) => file ?? name ?? `Line ${line}`;

/** @param {MarkSheet} marks */
export const needsALook = ({ rows, unmatched = [] }) => unmatched.length > 0 || rows.some((row) => row.flagged);

/** @param {MarkSheet} marks */
export function summaryOf({ title, rows, column, unmatched = [], warnings = [] }) {
  const marked = rows.filter((row) => row.score !== null).length;
  const lines = [`Marked ${marked} of ${rows.length} hand-in${rows.length === 1 ? "" : "s"} against “${title}”.`];
  if (column !== undefined) lines.push(`The roster has the marks in its column “${column}”.`);
  for (const row of rows) {
    if (row.flagged) lines.push(`${nameOf(row)}: ${row.remark}`);
    if (row.late) lines.push(`${nameOf(row)}: This was handed in late.`);
  }
  for (const row of unmatched) {
    lines.push(`${nameOf(row)}: This fits no one student of the roster. Say whose it is with --match.`);
  }
  return [...lines, ...warnings];
}
