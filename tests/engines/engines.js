// Starts each browser through its WebDriver server, which must be on PATH.
import { Builder } from "selenium-webdriver";
import chrome from "selenium-webdriver/chrome.js";
import firefox from "selenium-webdriver/firefox.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { launchOptions } from "../browser/server.js";

/** Each takes the folder for downloads. Naming the server keeps Selenium from downloading one. */
export const ENGINES = {
  async firefox(downloads) {
    const options = new firefox.Options()
      .addArguments("--headless")
      .setPreference("browser.download.folderList", 2)
      .setPreference("browser.download.dir", downloads)
      .setPreference("browser.download.alwaysOpenPanel", false);
    const driver = firefox.Driver.createSession(options, new firefox.ServiceBuilder("geckodriver").build());
    return { driver, downloads, quit: () => driver.quit() };
  },

  "oldest-firefox": (downloads) => ENGINES.firefox(downloads),

  async webkit() {
    const port = await findFreePort();
    const service = new DriverService("WebKitWebDriver", { port, loopback: true, args: [`--port=${port}`] });
    const driver = await new Builder()
      .usingServer(await service.start())
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
    return { driver, quit: () => driver.quit().finally(() => service.kill()) };
  },

  async chromium(downloads) {
    const options = new chrome.Options()
      .addArguments("--headless", ...launchOptions.args, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []))
      .setUserPreferences({
        "download.default_directory": downloads,
        "profile.default_content_setting_values.automatic_downloads": 1,
      });
    const driver = chrome.Driver.createSession(options, new chrome.ServiceBuilder("chromedriver").build());
    return { driver, downloads, quit: () => driver.quit() };
  },
};
