// A small RESP2 client. Unlike the libraries, it keeps every distinction that the wire makes,
// and gives replies the shapes of `Engine.call`.

import { once } from "node:events";
import { createConnection } from "node:net";

const CRLF = Buffer.from("\r\n");

/** An error reply. `bytes` is its exact text, which need not be UTF-8. */
class ReplyError extends Error {
  constructor(bytes) {
    super(bytes.toString());
    this.bytes = bytes;
  }
}

/** Commands as the bytes a client sends. Arguments are strings, numbers, bigints or bytes. */
export function encode(commands) {
  const parts = [];
  let text = "";
  for (const args of commands) {
    text += `*${args.length}\r\n`;
    for (const arg of args) {
      if (arg instanceof Uint8Array) {
        parts.push(Buffer.from(`${text}$${arg.length}\r\n`), arg);
        text = "\r\n";
      } else {
        text += `$${Buffer.byteLength(String(arg))}\r\n${arg}\r\n`;
      }
    }
  }
  return Buffer.concat([...parts, Buffer.from(text)]);
}

/** Reads replies from a stream. Its generators yield whenever they need more input. */
class Decoder {
  #chunks = [];
  #size = 0;

  push(chunk) {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
  }

  *reply() {
    const line = yield* this.#line();
    const rest = line.subarray(1);
    const kind = String.fromCharCode(line[0]);
    if (kind === "+") return rest.toString();
    if (kind === "-") return new ReplyError(rest);
    const number = Number(rest.toString());
    if (kind === ":") return Number.isSafeInteger(number) ? number : BigInt(rest.toString());
    if (number === -1) return null;
    if (kind === "$") return new Uint8Array(yield* this.#take(number));
    if (kind !== "*") throw new Error(`Not a RESP2 reply: ${line}`);
    const items = [];
    while (items.length < number) items.push(yield* this.reply());
    return items;
  }

  *#line() {
    while (!this.#joined().includes(CRLF)) yield;
    return yield* this.#take(this.#joined().indexOf(CRLF));
  }

  /** Takes `length` bytes and drops the line end after them. */
  *#take(length) {
    while (this.#size < length + CRLF.length) yield;
    const bytes = this.#joined();
    this.#chunks = [bytes.subarray(length + CRLF.length)];
    this.#size = this.#chunks[0].length;
    return bytes.subarray(0, length);
  }

  #joined() {
    if (this.#chunks.length !== 1) this.#chunks = [Buffer.concat(this.#chunks)];
    return this.#chunks[0];
  }
}

/**
 * A connection. An integer is a number (a bigint beyond 2^53), a bulk a `Uint8Array`, a status a
 * string, nil `null`, an array an array, and an error a `ReplyError`.
 */
export class Client {
  #socket;
  #decoder = new Decoder();
  #waiting = [];

  static async connect(port) {
    const socket = createConnection({ host: "127.0.0.1", port, noDelay: true });
    await once(socket, "connect");
    return new Client(socket);
  }

  constructor(socket) {
    this.#socket = socket;
    const reader = this.#read();
    let cause;
    socket.on("data", (chunk) => {
      this.#decoder.push(chunk);
      reader.next();
    });
    socket.on("error", (error) => (cause = error));
    socket.on("close", () => {
      for (const { reject } of this.#waiting) reject(new Error("The server hung up", { cause }));
    });
  }

  *#read() {
    for (;;) {
      const reply = yield* this.#decoder.reply();
      const { replies, count, resolve } = this.#waiting[0];
      if (replies.push(reply) < count) continue;
      this.#waiting.shift();
      resolve(replies);
    }
  }

  /** Sends commands at once and resolves to their replies, errors included. */
  pipeline(commands) {
    return new Promise((resolve, reject) => {
      if (commands.length === 0) return resolve([]);
      if (this.#socket.destroyed) return reject(new Error("The connection is closed"));
      this.#waiting.push({ replies: [], count: commands.length, resolve, reject });
      return this.#socket.write(encode(commands));
    });
  }

  /** Runs one command, and throws an error reply as `Engine.call` does. */
  async call(...args) {
    const [reply] = await this.pipeline([args]);
    if (reply instanceof ReplyError) throw reply;
    return reply;
  }

  /** A section of INFO, or CLUSTER INFO, as an object of strings. */
  async info(...command) {
    const lines = Buffer.from(await this.call(...command)).toString().matchAll(/^(\S+?):(.*)$/gm);
    return Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
  }

  close() {
    this.#socket.destroy();
  }
}
