import { spawn } from "node:child_process";
import { env, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { program } from "./program";

/** By the arguments of their `domesday serve`, which runs as long as the panel is open. */
const panels = new Map<string, WebviewPanel>();

export function openSite(campaign: string, isGm: boolean): void {
  const args = ["serve", campaign, "--port", "0", "--color", "never", ...(isGm ? ["--gm"] : [])];
  const key = args.join("\n");
  if (panels.has(key)) {
    panels.get(key)?.reveal();
    return;
  }
  const panel = window.createWebviewPanel(
    "domesday.site",
    isGm ? "GM’s site" : "Players’ site",
    { viewColumn: ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, retainContextWhenHidden: true },
  );
  panel.webview.html = "<p>Building the site…</p>";
  panels.set(key, panel);

  const server = spawn(program(), args, { windowsHide: true });
  const isOpen = () => panels.get(key) === panel;
  panel.onDidDispose(() => {
    panels.delete(key);
    server.kill();
  });
  let printed: string | undefined = "";
  server.stdout.setEncoding("utf8").on("data", async (text: string) => {
    printed = printed?.concat(text);
    const address = printed?.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (address) {
      printed = undefined;
      const reachable = await env.asExternalUri(Uri.parse(address));
      if (isOpen()) panel.webview.html = frame(reachable);
    }
  });
  let complaint = "";
  server.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(-500);
  });
  server.on("error", (error) => {
    complaint = error.message;
  });
  server.on("close", () => {
    if (isOpen()) {
      panel.dispose();
      window.showErrorMessage(`The site has stopped. ${complaint}`);
    }
  });
}

export function closeSites(): void {
  for (const panel of [...panels.values()]) panel.dispose();
}

function frame(site: Uri): string {
  const url = new URL(site.toString(true));
  return `<!DOCTYPE html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; frame-src ${url.origin}">
<iframe src="${url.href}" title="The site" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0; background: white"></iframe>`;
}
