// Runs before the page's own scripts, because plain WebDriver can read neither the console nor a download.
{
  // In storage, so that a fault outlives a reload.
  const note = (fault) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\n`);
  const onError = ({ message, target }) => note(message ?? `could not load ${target.src ?? target.href ?? target}`);
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", ({ reason }) => note(`unhandled rejection: ${reason}`));
  addEventListener("securitypolicyviolation", (event) =>
    note(`${event.effectiveDirective} blocked ${event.blockedURI}`),
  );

  const { error } = console;
  console.error = (...parts) => {
    note(parts.join(" "));
    error(...parts);
  };

  window.Worker = class extends Worker {
    constructor(...parts) {
      super(...parts);
      this.addEventListener("error", onError);
    }
  };

  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => createObjectURL((window.lastBlob = blob));
}
