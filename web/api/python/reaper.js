// A process that ends the interpreters' processes once their parent is gone, even if that was killed. One that is busy
// cannot notice this by itself. Each line of the input is the list of those that are running.
import process from "node:process";
import { createInterface } from "node:readline";

// Ctrl+C reaches this process too, and its parent may choose to go on.
process.on("SIGINT", () => {});

let running = "[]";
for await (const line of createInterface({ input: process.stdin })) running = line;
for (const id of JSON.parse(running)) {
  try {
    process.kill(id, "SIGKILL");
  } catch {
    // It was idle, and has ended by itself.
  }
}
