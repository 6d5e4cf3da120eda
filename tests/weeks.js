// A sheet for each of three weeks of a course, with a right answer to each question.
import { link, read } from "../dist/api/faultline.js";

const typedIn = (text, lab) => link(read(text, { lab }).scenes[0]);
export const inRust = (program) => link({ lab: "regions", input: { program } });

/** Gives the answer that has these texts in the fields of a form. */
export const typed = (...texts) =>
  link({
    lab: "heap",
    input: { slots: [], ops: [] },
    activity: { typed: texts.flatMap((text, index) => (text ? [[index, text]] : [])) },
  });

export const question = (title, ...settings) => `## ${title}\n\n${settings.map((line) => `- ${line}\n`).join("")}\n`;

export const LETTERS = typedIn("order = max\nbase = 1\nR I V * E R * * S *", "heap");
export const BUILD = typedIn("7 9 4 8 2 1\nbuild", "heap");
export const INSERTS = "#/heap?slots=a:2,b:6,c:3&ops=push:d:1,pop&v=2";

export const LINEAR_HEAP = `class Queue:
    def __init__(self):
        self.items = []

    def push(self, key):
        self.items.append(key)
        self.items.sort()

    def pop(self):
        return self.items.pop(0)
`;
export const REAL_HEAP = `class Queue:
    def __init__(self):
        self.items = []

    def push(self, key):
        a = self.items
        a.append(key)
        i = len(a) - 1
        while i > 0 and a[i] < a[(i - 1) // 2]:
            a[i], a[(i - 1) // 2] = a[(i - 1) // 2], a[i]
            i = (i - 1) // 2

    def pop(self):
        a = self.items
        a[0], a[-1] = a[-1], a[0]
        top, i = a.pop(), 0
        while 2 * i + 1 < len(a):
            c = 2 * i + 1
            if c + 1 < len(a) and a[c + 1] < a[c]:
                c += 1
            if not a[c] < a[i]:
                break
            a[i], a[c] = a[c], a[i]
            i = c
        return top
`;

export const HEAP_WEEK = [
  "# Week 3\n\n",
  question("What comes out?", "Task: Give the result", "Ask: extracted", `Scene: ${LETTERS}`),
  question("After each operation", "Task: Give the result", "Ask: arrays", "Points: 2", `Scene: ${INSERTS}`),
  question("Build a heap", "Task: Give the result", "Ask: table", "Points: 3", `Scene: ${BUILD}`),
  "## Why a heap?\n\nWhy not keep a **sorted** array?\n\n- [ ] Its smallest key is hard to find\n- [x] An insert may move every key\n\n- Task: Multiple choice\n\n",
].join("");
export const HEAP_ANSWERS = [
  typed("V R R S"),
  typed("1 2 3 6", "2 6 3"),
  typed("||1|||4", "|2|||9", "1||4|||7"),
  typed("2 An insert may move every key"),
];
export const WRITING = `# Week 3\n\n${question("A queue", "Task: Write it", "Points: 4", "Time: logarithmic", `Scene: ${INSERTS}`)}`;

export const GRAPH =
  "list = new Node\nlist.next = new Node\nring = new Node\nring.next = new Node\nring.next.next = ring\nlist.next.next = new Node\nring = null\ngc";
export const GC_WEEK = [
  "# Week 7\n\n",
  question(
    "A ring that is let go",
    "Task: What is garbage?",
    "Points: 2",
    `Scene: ${link({ lab: "tenuring", input: { script: GRAPH, collector: "copying" } })}`,
  ),
  question(
    "The threshold",
    "Task: Give the result",
    "Ask: threshold",
    "Scene: #/tenuring?survivors=1:1:30,2:2:25,3:3:10,4:4:5&capacity=100&ratio=50&max_threshold=15&v=2",
  ),
].join("");
export const GC_ANSWERS = ["#/tenuring?moves=2-3_0-1-4_&v=2", typed("2")];

export const QUEUE = `fn main() {
    let mut queue = vec![10, 20];
    let front = &queue[0];
    queue.push(30);
    println!("{front}");
    println!("{}", queue.len());
}
`;
export const TESTED = `fn longest(words: Vec<String>) -> usize {
    words.iter().map(|word| word.len()).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_words() {
        let words = vec![String::from("ash"), String::from("birch")];
        let most = longest(words);
        assert_eq!(most, 5);
        assert_eq!(words.len(), 2);
    }
}
`;
export const TESTED_AND_MENDED = TESTED.replace("words: Vec<String>", "words: &[String]").replace(
  "(words);",
  "(&words);",
);
export const RUST_WEEK = [
  "# Week 9\n\n",
  question("The front of a queue", "Task: Will it compile?", "Points: 3", `Scene: ${inRust(QUEUE)}`),
  question("Make the test pass", "Task: Make it compile", "Points: 2", "Forbid: clone", `Scene: ${inRust(TESTED)}`),
  question("What does it print?", "Task: Give the result", `Scene: ${inRust(QUEUE.replace("&queue", "queue"))}`),
].join("");
export const RUST_ANSWERS = [typed("no", "4", "freed"), inRust(TESTED_AND_MENDED), typed("10\n3")];
