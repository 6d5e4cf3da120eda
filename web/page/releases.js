/** Keeps the site for use offline, and moves to a new release only as a whole. */
async function workOffline() {
  const workers = navigator.serviceWorker;
  let hasRelease = workers.controller !== null;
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

Object.assign(window, { workOffline });
