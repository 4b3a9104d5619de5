// Microsoft's compound file (MS-CFB), the container of xls: a small file system of chained sectors.
import { joinBytes, viewOf } from "../bytes.ts";

const LAST_SECTOR = 0xfffffffa;
const TABLE_SECTORS_IN_HEADER = { at: 76, count: 109 };
const ENTRY_BYTES = 128;
const MINI_SECTOR_BYTES = 64;
/** Shorter streams are kept in the mini stream. */
const SHORTEST_FULL_STREAM = 4096;
const STREAM = 2;

function numbersIn(bytes: Uint8Array): Uint32Array {
  const view = viewOf(bytes);
  return new Uint32Array(bytes.length >> 2).map((_, i) => view.getUint32(4 * i, true));
}

/** The sectors from `start` on. A chain cannot be longer than the space that it lies in, so a loop is found. */
function follow(space: Uint8Array, size: number, start: number, next: (id: number, sector: Uint8Array) => number) {
  const sectors: Uint8Array[] = [];
  for (let id = start; !(id > LAST_SECTOR); id = next(id, sectors[sectors.length - 1])) {
    if (!(Math.max(id, sectors.length) * size < space.length)) throw new Error("a chain of its sectors is broken");
    sectors.push(space.subarray(id * size, (id + 1) * size));
  }
  return sectors;
}

/** The streams at the top level, by name in lower case. Each is put together when it is asked for. */
export function openCompoundFile(bytes: Uint8Array): Map<string, () => Uint8Array> {
  const header = viewOf(bytes);
  const size = header.getUint16(30, true) === 12 ? 4096 : 512;
  const body = bytes.subarray(size);

  const { at, count } = TABLE_SECTORS_IN_HEADER;
  const lists = follow(body, size, header.getUint32(68, true), (_, sector) => viewOf(sector).getUint32(size - 4, true));
  const listed = joinBytes([bytes.subarray(at, at + 4 * count), ...lists.map((list) => list.subarray(0, size - 4))]);
  const tableSectors = numbersIn(listed).subarray(0, Math.min(header.getUint32(44, true), body.length / size));
  const table = numbersIn(joinBytes(Array.from(tableSectors, (id) => body.subarray(id * size, (id + 1) * size))));
  const chain = (start: number) => joinBytes(follow(body, size, start, (id) => table[id]));

  const directory = chain(header.getUint32(48, true));
  const field = (entry: number, offset: number) => viewOf(directory).getUint32(entry * ENTRY_BYTES + offset, true);
  const miniChain = (start: number) => {
    const miniTable = numbersIn(chain(header.getUint32(60, true)));
    return joinBytes(follow(chain(field(0, 116)), MINI_SECTOR_BYTES, start, (id) => miniTable[id]));
  };

  const streams = new Map<string, () => Uint8Array>();
  // The root's children are a tree of siblings. Other streams belong to embedded documents.
  const entries = new Set([field(0, 76)]);
  for (const entry of entries) {
    if (entry > LAST_SECTOR) continue;
    entries.add(field(entry, 68)).add(field(entry, 72));
    const start = entry * ENTRY_BYTES;
    if (directory[start + 66] !== STREAM) continue;
    const [name] = new TextDecoder("utf-16le").decode(directory.subarray(start, start + 64)).split("\0");
    const [first, length] = [field(entry, 116), field(entry, 120)];
    streams.set(name.toLowerCase(), () =>
      (length < SHORTEST_FULL_STREAM ? miniChain : chain)(first).subarray(0, length),
    );
  }
  return streams;
}
