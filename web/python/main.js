// What the build bundles into pyodide/worker.txt. A browser runs it as a module worker, and Node in a bare realm.
import "./shell.js";
import { serveInRealm } from "./realm.js";
import { serveInWorker } from "./worker.js";

if ("WorkerGlobalScope" in globalThis) self.addEventListener("message", serveInWorker, { once: true });
else serveInRealm();
