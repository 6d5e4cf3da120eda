import { expect, test } from "./fixtures.js";

const INK = { light: "rgb(28, 35, 48)", dark: "rgb(232, 236, 243)" };

for (const [system, chosen] of [
  ["light", "dark"],
  ["dark", "light"],
]) {
  test(`a ${system} system gives ${system} colours, until ${chosen} is chosen`, async ({ lab, page }) => {
    const hasTheme = async (theme) => {
      await expect(page.locator("body")).toHaveCSS("color", INK[theme]);
      await expect(page.locator("body")).toHaveCSS("color-scheme", theme);
    };
    await page.emulateMedia({ colorScheme: system });
    await lab.open("#/heap");
    await hasTheme(system);
    await lab.button("Help").click();
    await lab.button(/dark/i).click();
    await hasTheme(chosen);
  });
}
