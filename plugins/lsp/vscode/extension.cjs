const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  client = new LanguageClient("oracle", { command: "oracle", args: ["lsp"] }, {
    documentSelector: [{ language: "oracle" }],
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
