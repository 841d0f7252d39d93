// Answers each request on server.sock, in the working folder, with a costly hash.
import { pbkdf2Sync } from "node:crypto";
import { rmSync } from "node:fs";
import { createServer } from "node:http";

rmSync("server.sock", { force: true });
createServer((request, response) => {
  response.end(pbkdf2Sync(request.url ?? "", "salt", 5000, 32, "sha256"));
}).listen("server.sock");
