// Dropping and pasting, as the browser reports them.

/** Each file is a name and its contents. */
export async function dropFiles(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    files.map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export const drop = (page, content) => dropFiles(page, [["dropped", content]]);

export function paste(target, text) {
  return target.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}
