// Writes workbooks of format 1 apart from the product, also ones that Share would never make.

import { crc32, deflateSync } from "node:zlib";

const NOW = 1_800_000_000_000;
const STEPS_A_FRAME = 4_000;

function varint(number) {
  return number < 128 ? [number] : [128 + (number % 128), ...varint(Math.floor(number / 128))];
}

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const text = (word) => bytes(varint(word.length), word);

function frame(payload) {
  const head = Buffer.alloc(8);
  head.writeUInt32LE(payload.length);
  head.writeUInt32LE(crc32(payload), 4);
  return bytes(head, payload);
}

/** A file with one script of these commands, each a string of words. */
export function workbookFile(commands) {
  const step = (command, opens, time) => {
    const words = command.split(" ");
    return bytes([0, opens], varint(2 * time), varint(words.length), ...words.map(text), [0]);
  };
  const plain = new Map();
  const next = (command) => plain.get(command) ?? plain.set(command, step(command, 0, 0)).get(command);
  const frames = [];
  for (let start = 0; start < commands.length; start += STEPS_A_FRAME) {
    const [first, ...rest] = commands.slice(start, start + STEPS_A_FRAME);
    frames.push(frame(Buffer.concat([step(first, start === 0 ? 2 : 0, NOW), ...rest.map(next)])));
  }
  const count = varint(commands.length);
  const trailer = bytes([3], text("redis-8.8"), [0], varint(2 * NOW), count, count, [0, 0, 0, 0, 0]);
  return bytes("BITLENS\x01", ...frames, frame(trailer));
}

export const linkTo = (file) => `./#w1=${deflateSync(file).toString("base64url")}`;
