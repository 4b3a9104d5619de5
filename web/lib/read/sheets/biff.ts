// The records of an Excel 97-2003 workbook (MS-XLS).
import { viewOf } from "../bytes.ts";

const CONTINUE = 0x3c;
const [WIDE, PHONETIC, RICH] = [1, 4, 8];

/** Reads one record's fields in order, going on into the records that continue it. */
export class BiffRecord {
  readonly type: number;
  private readonly view: DataView;
  private at: number;
  private end: number;

  constructor(view: DataView, offset: number) {
    this.view = view;
    this.type = view.getUint16(offset, true);
    this.at = offset + 4;
    this.end = this.at + view.getUint16(offset + 2, true);
  }

  /** Bytes, before any continuation. */
  get left(): number {
    return this.end - this.at;
  }

  private continue(): void {
    if (this.view.getUint16(this.end, true) !== CONTINUE) throw new Error("one of its records is cut short");
    this.at = this.end + 4;
    this.end = this.at + this.view.getUint16(this.end + 2, true);
  }

  private take(bytes: number): number {
    if (this.left === 0) this.continue();
    if (this.left < bytes) throw new Error("one of its records is cut short");
    this.at += bytes;
    return this.at - bytes;
  }

  uint8(): number {
    return this.view.getUint8(this.take(1));
  }

  uint16(): number {
    return this.view.getUint16(this.take(2), true);
  }

  uint32(): number {
    return this.view.getUint32(this.take(4), true);
  }

  bytes(length: number): DataView {
    return new DataView(this.view.buffer, this.view.byteOffset + this.take(length), length);
  }

  skip(bytes: number): void {
    let rest = bytes;
    for (; rest > this.left; this.continue()) rest -= this.left;
    this.at += rest;
  }

  /** Characters are of one byte or two, and each continuation says which anew. */
  string(length = this.uint16()): string {
    let flags = this.uint8();
    const runs = flags & RICH ? this.uint16() : 0;
    const phonetics = flags & PHONETIC ? this.uint32() : 0;
    const codes: number[] = [];
    while (codes.length < length) {
      if (this.left === 0) flags = this.uint8();
      else codes.push(flags & WIDE ? this.uint16() : this.uint8());
    }
    this.skip(4 * runs + phonetics);
    return String.fromCharCode(...codes);
  }
}

export function* recordsOf(stream: Uint8Array): Generator<[offset: number, record: BiffRecord]> {
  const view = viewOf(stream);
  for (let offset = 0; offset + 4 <= stream.length; offset += 4 + view.getUint16(offset + 2, true))
    yield [offset, new BiffRecord(view, offset)];
}
