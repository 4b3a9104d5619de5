import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-reader.js";
import { decode, Parser } from "saxen";
import type { Pace } from "../../runtime/pace.ts";
import { checkUnpackedSize, streamEntry } from "../archive.ts";
import { checkBytes, READ_LIMITS } from "../limits.ts";

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Elements come without their prefix. Attributes keep theirs, and their values need `unescapeXml`. */
export interface XmlHandlers {
  open(name: string, attributes: () => Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const DEEPEST = 200;
const PIECE_LENGTH = 1 << 18;

/** saxen's own decoder cuts a character's number to 16 bits. */
export const unescapeXml = (text = ""): string =>
  text.includes("&")
    ? text.replace(/&(?:#(x?[\da-f]+)|\w+);/gi, (entity, number) =>
        number ? String.fromCodePoint(Number(`0${number}`)) : decode(entity),
      )
    : text;

const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);
const partKey = (path: string): string => path.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();

/** The XML files of a zipped workbook. None is ever held whole. */
export class XmlParts {
  private readonly entries: Map<string, FileEntry>;
  private readonly pace: Pace;
  private readonly total: number;
  private done = 0;

  constructor(entries: FileEntry[], pace: Pace) {
    const parts = entries.filter(({ filename }) => /\.(xml|rels)$/i.test(filename));
    this.total = checkUnpackedSize(parts, READ_LIMITS.workbookBytes);
    this.entries = new Map(parts.map((entry) => [partKey(entry.filename), entry]));
    this.pace = pace;
  }

  has(path: string): boolean {
    return this.entries.has(partKey(path));
  }

  sizeOf(path: string): number {
    return this.entries.get(partKey(path))?.uncompressedSize ?? 0;
  }

  /** Hands over a part's text in pieces, each of which ends just before a tag or at the part's end. */
  async scan(path: string, take: (piece: string) => void): Promise<void> {
    const entry = this.entries.get(partKey(path));
    if (!entry) throw new Error(`it lacks the part ${path}`);
    let decoder: TextDecoder | undefined;
    let [pending, lastTag] = ["", 0];
    await streamEntry(entry, async (chunk, offset) => {
      decoder ??= new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[chunk[0]] ?? "utf-8");
      const text = decoder.decode(chunk, { stream: true });
      if (text.includes("<")) lastTag = pending.length + text.lastIndexOf("<");
      pending += text;
      checkBytes("One cell holds at least", pending.length - lastTag, READ_LIMITS.rowBytes);
      if (lastTag < PIECE_LENGTH) return;
      take(pending.slice(0, lastTag));
      [pending, lastTag] = [pending.slice(lastTag), 0];
      await this.pace("Reading the workbook", (this.done + offset) / this.total);
    });
    take(pending);
  }

  /** Each part can be parsed once, so that the work stays within the size that was checked. */
  async parse(path: string, { open, text, close }: XmlHandlers): Promise<void> {
    const parser = new Parser();
    let [depth, sinceTag] = [0, 0];
    parser.on("openTag", (name, attributes) => {
      if (++depth > DEEPEST) throw new Error("its XML is nested too deeply");
      sinceTag = 0;
      open(withoutPrefix(name), attributes);
    });
    parser.on("closeTag", (name) => {
      depth--;
      close?.(withoutPrefix(name));
    });
    if (text) parser.on("text", (escaped) => text(unescapeXml(escaped))).on("cdata", (plain) => text(plain));
    await this.scan(path, (piece) => {
      // The parser starts again on an unfinished comment with every piece.
      checkBytes("One cell holds at least", sinceTag, READ_LIMITS.rowBytes);
      sinceTag += piece.length;
      parser.write(piece);
    });
    parser.end();
    this.done += this.sizeOf(path);
    this.entries.delete(partKey(path));
  }
}
