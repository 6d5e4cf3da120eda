// The built-in lessons, as their Markdown has them.
import { readFileSync, readdirSync } from "node:fs";

const folderOf = (lab) => new URL(`../crates/labs/${lab}/src/lessons/`, import.meta.url);

/** Each lesson's lab, its name, its whole text, and the Markdown of each page. */
export const LESSONS = ["tenuring", "heap", "regions"].flatMap((lab) =>
  readdirSync(folderOf(lab))
    .filter((file) => file.endsWith(".md"))
    .map((file) => {
      const markdown = readFileSync(new URL(file, folderOf(lab)), "utf8");
      return { lab, name: file.slice(0, -3), markdown, pages: markdown.split("\n## ").slice(1) };
    }),
);
