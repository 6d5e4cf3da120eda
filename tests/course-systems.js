// Mocks of what Canvas and Moodle export. The names and the columns follow those systems' source and documentation.
import { crc32, deflateRawSync } from "node:zlib";

/** Gives little-endian numbers, each as `[bytes, value]`. */
const numbers = (...fields) =>
  Buffer.concat(fields.map(([size, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));

/** Packs `[name, contents]` pairs. A third item overrides the checksum or the stated size, to make a damaged entry. */
export function zip(files) {
  const [bodies, listing] = [[], []];
  let offset = 0;
  for (const [path, contents, damage = {}] of files) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(contents)];
    const packed = deflateRawSync(bytes);
    const { checksum = crc32(bytes), size = bytes.length } = damage;
    const header = numbers(
      [2, 20],
      [2, 0x800],
      [2, 8],
      [4, 0x210000],
      [4, checksum],
      [4, packed.length],
      [4, size],
      [2, name.length],
      [2, 0],
    );
    const body = Buffer.concat([Buffer.from("PK\x03\x04"), header, name, packed]);
    listing.push(Buffer.from("PK\x01\x02\x14\x00"), header, Buffer.alloc(10), numbers([4, offset]), name);
    bodies.push(body);
    offset += body.length;
  }
  const list = Buffer.concat(listing);
  const end = numbers([4, 0], [2, files.length], [2, files.length], [4, list.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, list, Buffer.from("PK\x05\x06"), end]);
}

export const address = (link) => `https://example.org/faultline/${link}`;
const escaped = (link) => address(link).replaceAll("&", "&amp;");

/** Canvas's page for a submitted address has it twice, and in a redirect too. */
export const canvasLinkPage = (link) =>
  `<!DOCTYPE html><html><head><meta http-equiv="Refresh" content="0; url=${escaped(link)}" /></head><body><h1>Week 3</h1><a href="${escaped(link)}">${escaped(link)}</a></body></html>`;

/** The page that either system makes of a text entry. */
export const textPage = (link) =>
  `<!DOCTYPE html><html><body><p>Here it is:&nbsp;${escaped(link)}&nbsp;</p><p>Thanks!</p></body></html>`;

/** A saved mail, whose lines are wrapped by quoted-printable. */
export const mail = (from, link) =>
  [
    `From: ${from}`,
    "Subject: Homework",
    "MIME-Version: 1.0",
    "Content-Type: text/plain; charset=utf-8",
    "Content-Transfer-Encoding: quoted-printable",
    "",
    address(link)
      .replaceAll("=", "=3D")
      .replace(/(?:=3D|[^=]){24}/g, "$&=\r\n"),
    "",
  ].join("\r\n");

/** `students` has `[name, id]` pairs. The column “Week 3 (78)” is empty. */
export const canvasGradebook = (students, points) =>
  [
    "Student,ID,SIS User ID,SIS Login ID,Section,Week 2 (77),Week 3 (78),Current Score",
    `    Points Possible,,,,,10.00,${points},(read only)`,
    ...students.map(([name, id]) => `"${name}",${id},s00${id},login${id},Group A,7.50,,75.00`),
    "",
  ].join("\r\n");

/** The worksheet of one assignment. `students` has `[name, participant]` pairs. */
export const moodleWorksheet = (students, points) =>
  [
    '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (submission)"',
    ...students.map(([name, id]) => `"Participant ${id}","${name}",p${id}@example.org,Submitted,,${points},Yes,-`),
    "",
  ].join("\n");
