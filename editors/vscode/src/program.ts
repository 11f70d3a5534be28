import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { ConfigurationTarget, window, workspace } from "vscode";

export function program(): string {
  // Windows' "Copy as path" adds quotes.
  const path = workspace.getConfiguration("domesday").get("path", "");
  return path.trim().replace(/^"(.*)"$/, "$1") || "domesday";
}

/** Why the program cannot help, in words for the GM; nothing if it can. */
export async function whatIsWrong(): Promise<string | undefined> {
  try {
    await promisify(execFile)(program(), ["lsp", "--help"], { timeout: 20_000, windowsHide: true });
    return undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") {
      return `${program()} does not run, or is a Domesday too old to help in the editor.`;
    }
    const where = program() === "domesday" ? "" : ` at ${program()}`;
    return `The Domesday program was not found${where}, so your campaign is not being checked.`;
  }
}

export async function complain(problem: string): Promise<void> {
  if (await window.showErrorMessage(problem, "Find the program…")) {
    await findProgram();
  }
}

export async function findProgram(): Promise<void> {
  const name = process.platform === "win32" ? "domesday.exe" : "domesday";
  const [file] = (await window.showOpenDialog({ title: `Where is ${name}?`, openLabel: "Use this program" })) ?? [];
  if (file) {
    await workspace.getConfiguration("domesday").update("path", file.fsPath, ConfigurationTarget.Global);
  }
}
