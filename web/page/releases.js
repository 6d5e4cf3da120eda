/** Keeps the site for use offline, and moves to a new release only as a whole. */
async function workOffline() {
  const workers = navigator.serviceWorker;
  let hasRelease = workers.controller !== null;
  // This visit made the service worker end itself, and registering would revive it.
  if (hasRelease && !(await workers.getRegistration())) return;
  // The old release's files are gone by then. The scene on screen comes through the reload.
  workers.addEventListener("controllerchange", () => (hasRelease ? location.reload() : (hasRelease = true)));
  const registration = await workers.register("offline.js");
  const offer = () => {
    const button = document.getElementById("release");
    if (!button || !registration.waiting || !workers.controller) return;
    button.hidden = false;
    button.onclick = () => registration.waiting?.postMessage("now");
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.waiting?.postMessage("if alone");
  offer();
  watch();
  registration.addEventListener("updatefound", watch);
}

/**
 * A hard reload takes the page from the host, but its web worker would still come from the kept release. So before the
 * app starts, the host's release takes over; if it cannot, the kept one is given up.
 */
async function catchUp() {
  const workers = navigator.serviceWorker;
  const registration = workers.controller ? undefined : await workers.getRegistration();
  if (registration?.active?.scriptURL !== new URL("offline.js", location.href).href) return;
  try {
    await registration.update();
  } catch {
    await registration.unregister();
    return;
  }
  const next = registration.installing ?? registration.waiting;
  if (!next) return;
  next.postMessage("now");
  while (next.state !== "activated" && next.state !== "redundant") {
    await new Promise((resolve) => next.addEventListener("statechange", resolve, { once: true }));
  }
  if (next.state === "redundant") await registration.unregister();
}

Object.assign(window, { catchUp, workOffline });
