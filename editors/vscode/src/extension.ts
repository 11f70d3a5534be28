import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { complain, findProgram, program, whatIsWrong } from "./program";
import { closeSites, openSite } from "./site";

/** The running server, or why there is none. */
let server: Promise<LanguageClient | string>;

export function activate(context: ExtensionContext): void {
  server = start();
  context.subscriptions.push(
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("domesday.path")) server = stop().then(start);
    }),
    commands.registerCommand("domesday.findProgram", findProgram),
    onCampaign("domesday.rollThisMonth", (uri) => commands.executeCommand("domesday.roll", uri)),
    onCampaign("domesday.beginNextMonth", (uri) => commands.executeCommand("domesday.rollNext", uri)),
    onCampaign("domesday.openSite", (_, campaign) => openSite(campaign, false)),
    onCampaign("domesday.openGmSite", (_, campaign) => openSite(campaign, true)),
  );
}

export function deactivate(): Promise<void> {
  closeSites();
  return stop();
}

async function start(): Promise<LanguageClient | string> {
  const problem = await whatIsWrong();
  if (problem) {
    complain(problem);
    return problem;
  }
  const documentSelector = [
    { scheme: "file", pattern: "**/*.toml" },
    { scheme: "file", pattern: "**/templates/**/*.{md,html,css,js,xml}" },
  ];
  const client = new LanguageClient(
    "domesday",
    "Domesday",
    { command: program(), args: ["lsp"] },
    { documentSelector },
  );
  return client.start().then(
    () => client,
    (error) => `The Domesday program did not start: ${error}`,
  );
}

async function stop(): Promise<void> {
  const client = await server;
  if (typeof client !== "string" && client.isRunning()) await client.stop();
}

/** Registers a command that is about the campaign in view. It is given the file's URI and the main file's path. */
function onCampaign(command: string, run: (uri: string, campaign: string) => unknown) {
  return commands.registerCommand(command, async () => {
    const client = await server;
    if (typeof client === "string") return complain(client);
    for (const editor of [window.activeTextEditor, ...window.visibleTextEditors]) {
      const uri = editor && client.code2ProtocolConverter.asUri(editor.document.uri);
      const campaign = uri && (await client.sendRequest<string | null>("domesday/campaign", { uri }));
      if (uri && campaign) return run(uri, campaign);
    }
    return window.showInformationMessage("Open a file of your campaign first.");
  });
}
