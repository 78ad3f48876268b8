// Every page works without this. It keeps live pages current, waits for pictures, and copies the address.
const pause = seconds => new Promise(resolve => setTimeout(resolve, seconds * 1000));

// patch changes only what differs, so that focus, selection and scrolling stay.
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const parts = [...fresh.childNodes];
  if (shown.childNodes.length != parts.length || !shown.cloneNode().isEqualNode(fresh.cloneNode())) {
    shown.replaceWith(fresh);
  } else {
    [...shown.childNodes].forEach((part, i) => patch(part, parts[i]));
  }
}

async function refresh() {
  if (document.hidden || !document.getElementById("live")) return;
  let fresh;
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(6000) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) fresh = page.getElementById("main");
  } catch { /* The server is away. */ }
  document.getElementById("lost").hidden = !!fresh;
  document.body.classList.toggle("stale", !fresh);
  if (!fresh) return;
  const focused = document.activeElement;
  patch(document.getElementById("main"), fresh);
  if (!focused.isConnected) {
    const same = other => other.cloneNode().isEqualNode(focused.cloneNode());
    [...document.querySelectorAll("#main " + focused.tagName)].find(same)?.focus({ preventScroll: true });
  }
}
setInterval(refresh, 4000);
document.addEventListener("visibilitychange", refresh); // Also after going Back.

// awaitPicture asks again for a picture that the server was too busy to draw, or shows why there is none.
async function awaitPicture(image) {
  if (image.classList.contains("awaited")) return;
  image.classList.add("awaited");
  for (let tries = 1; image.isConnected; tries++) {
    const response = await fetch(image.src).catch(() => null);
    if (response?.ok) {
      await response.blob().catch(() => null); // The browser's cache now has it.
      image.src = image.getAttribute("src");
      image.classList.remove("awaited");
      return;
    } else if (response && response.status < 502) {
      image.parentElement.querySelector(".drawing")?.replaceChildren(await response.text());
      return;
    }
    await pause(Math.min(Number(response?.headers.get("Retry-After")) || tries, 30) + Math.random());
  }
}
const drawn = ".screen img";
document.addEventListener("error", event => event.target.matches?.(drawn) && awaitPicture(event.target), true);
document.querySelectorAll(drawn).forEach(image => image.complete && !image.naturalWidth && awaitPicture(image));

// Browsers give the clipboard only to pages with TLS, so the address is also selected and copied the older way.
document.addEventListener("click", async event => {
  const button = event.target.closest("button[data-copied]");
  if (!button) return;
  const address = document.getElementById("address");
  getSelection().selectAllChildren(address);
  const copied = await navigator.clipboard?.writeText(address.textContent).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.firstChild.data = button.dataset.copied;
});
