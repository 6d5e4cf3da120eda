// A plain static server that has dist/ in a subfolder, as a course site would.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const FOLDER = "/course/faultline/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
  ".svg": "image/svg+xml",
};

export async function serve(root = new URL("../../dist/", import.meta.url)) {
  let other;
  const server = createServer(async (request, response) => {
    if (other) return other(request, response);
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(FOLDER.length) || "index.html";
    const body = pathname.startsWith(FOLDER) ? await readFile(new URL(`./${name}`, root)).catch(() => null) : null;
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  /** Lets another handler answer at the same address, or with none, the site again. */
  const handOver = (handler) => (other = handler);
  return { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, close, handOver };
}

export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
};
