// Reloads the page once the server has finished a newer build than the one that the page came from.
(() => {
  const { poll, build } = document.currentScript.dataset;
  async function look() {
    try {
      // A server of the other edition does not know this address. It is relative, for a remote editor's proxy.
      const answer = await fetch(`.${poll}`, { cache: "no-store" });
      const latest = await answer.text();
      if (answer.ok && latest !== build) return location.reload();
    } catch {
      // The server has stopped, and may be started again.
    }
    setTimeout(look, 200);
  }
  look();
})();
