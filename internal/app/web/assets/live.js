// Keeps the front page current. Without it, the page is as it was when loaded.
async function refresh() {
  const shown = document.getElementById("live");
  if (!document.hidden && !shown.contains(document.activeElement)) {
    const response = await fetch(location.href).catch(() => null);
    const page = response?.ok && new DOMParser().parseFromString(await response.text().catch(() => ""), "text/html");
    const fresh = page && page.getElementById("live");
    if (fresh && !fresh.isEqualNode(shown)) shown.replaceWith(fresh);
  }
  setTimeout(refresh, 4000);
}
setTimeout(refresh, 4000);
