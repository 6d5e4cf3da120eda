/** Keeps the site for use offline, and moves to a new release only as a whole. */
async function workOffline() {
  const workers = navigator.serviceWorker;
  let hasRelease = workers.controller !== null;
  // The address holds the scene, so reloading loses nothing.
  workers.addEventListener("controllerchange", () => (hasRelease ? location.reload() : (hasRelease = true)));
  const registration = await workers.register("offline.js");
  registration.waiting?.postMessage("take over");
  const watch = () =>
    registration.installing?.addEventListener("statechange", () => {
      const offer = document.getElementById("release");
      if (!offer || !registration.waiting || !workers.controller) return;
      offer.hidden = false;
      offer.onclick = () => registration.waiting?.postMessage("take over");
    });
  watch();
  registration.addEventListener("updatefound", watch);
}

Object.assign(window, { workOffline });
