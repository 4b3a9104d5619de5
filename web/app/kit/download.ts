const KEEP_URL_MS = 60_000;

export function download(name: string, content: Blob): void {
  const url = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), KEEP_URL_MS);
}

const LONGEST_STEM = 60;

/** Many scripts write their vowels as combining marks, which belong to the word. */
export function fileStem(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["credence"];
  return Array.from(words.join("-")).slice(0, LONGEST_STEM).join("");
}

export async function downloadCsv(title: string, csv: Promise<Blob>): Promise<void> {
  download(`${fileStem(title)}.csv`, await csv);
}
