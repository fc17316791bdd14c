"""Just enough of the language server protocol to ask rust-analyzer about one file."""

import json
import subprocess
from pathlib import Path

CONTENT_MODIFIED = -32801


class Editor:
    def __init__(self, server, crate: Path):
        self.process = subprocess.Popen([server], cwd=crate, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.file = crate / "src/main.rs"
        self.text = self.file.read_text()
        self.messages = 0
        self.request("initialize", {
            "rootUri": crate.as_uri(),
            "capabilities": {
                "experimental": {"serverStatusNotification": True},
                "textDocument": {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}},
            },
            "initializationOptions": {"checkOnSave": False, "cachePriming": {"enable": False}},
        })
        self.send("initialized", {})
        self.send("textDocument/didOpen", {
            "textDocument": {"uri": self.file.as_uri(), "languageId": "rust", "version": 0, "text": self.text},
        })
        while True:
            message = self.receive()
            if message.get("method") == "experimental/serverStatus" and message["params"]["quiescent"]:
                assert message["params"]["health"] != "error", message
                return

    def send(self, method, params, **extra):
        self.messages += 1
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **extra}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self):
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def request(self, method, params):
        number = self.messages
        self.send(method, params, id=number)
        while (reply := self.receive()).get("id") != number or "method" in reply:
            pass
        if reply.get("error", {}).get("code") == CONTENT_MODIFIED:
            return self.request(method, params)
        return reply["result"]

    def ask(self, method, text):
        """Replaces the file by `text`, and asks about the place of its `$`."""
        before = text[: text.index("$")].split("\n")
        self.text = text.replace("$", "")
        document = {"uri": self.file.as_uri(), "version": self.messages}
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": self.text}]})
        position = {"line": len(before) - 1, "character": len(before[-1])}
        place = {"position": position}
        if method == "codeAction":
            place = {"range": {"start": position, "end": position}, "context": {"diagnostics": []}}
        return self.request(f"textDocument/{method}", {"textDocument": document, **place})

    def completions(self, text):
        return " ".join(item["label"] for item in (self.ask("completion", text) or {"items": []})["items"])

    def insertions(self, text):
        """The text that each completion would insert. That of a method ends with its opening brace."""
        return [item["textEdit"]["newText"] for item in self.ask("completion", text)["items"]]

    def edits(self, title, text):
        """What the code action of that title would insert."""
        [action] = [action for action in self.ask("codeAction", text) if action["title"] == title]
        return "".join(edit["newText"] for change in action["edit"]["documentChanges"] for edit in change["edits"])

    def definitions(self, text):
        """For each, the text from where it starts to the end of that line."""
        places = self.ask("definition", text)
        assert all(place["uri"] == self.file.as_uri() for place in places), places
        starts = [place["range"]["start"] for place in places]
        return {self.text.split("\n")[start["line"]][start["character"] :] for start in starts}
