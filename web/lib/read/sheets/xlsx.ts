import { READ_LIMITS } from "../limits.ts";
import { unsupported } from "../unreadable.ts";
import { checkWorkbookCells, Kind, Workbook } from "./sheet.ts";
import { kindOfFormat } from "./times.ts";
import { parseSheet, type SheetContext, StringReader } from "./xlsx-sheet.ts";
import { unescapeXml, type XmlParts } from "./xml.ts";

/** By their ids. A type is the last word of the relationship's address, which the strict format shares. */
type Links = Map<string, { type: string; path: string }>;

/** Excel allows about 65,000 styles and far fewer links, so a longer list is not a workbook's. */
const LONGEST_LIST = 200_000;

function checkList(length: number): void {
  if (length > LONGEST_LIST) throw new Error("one of its lists is too long");
}

const isTrue = (value: string | undefined): boolean => value === "1" || value === "true";

/** The parts that one part points to. The package itself is the part "". */
async function linksOf(parts: XmlParts, source: string): Promise<Links> {
  const links: Links = new Map();
  const list = source.replace(/[^/]*$/, "_rels/$&.rels");
  if (!parts.has(list)) return links;
  await parts.parse(list, {
    open(name, attributes) {
      const { Id = "", Type = "", Target, TargetMode } = attributes();
      if (name !== "Relationship" || TargetMode === "External") return;
      const path = decodeURIComponent(new URL(unescapeXml(Target), `file:///${source}`).pathname.slice(1));
      checkList(links.set(Id, { type: Type.slice(Type.lastIndexOf("/") + 1), path }).size);
    },
  });
  return links;
}

const pathOf = (links: Links, wanted: string): string | undefined =>
  [...links.values()].find(({ type }) => type === wanted)?.path;

/** What each of the workbook's cell styles makes of a number. */
async function readStyles(parts: XmlParts, path: string): Promise<Kind[]> {
  const codes = new Map<number, string>();
  const formats: number[] = [];
  let list = "";
  await parts.parse(path, {
    open(name, attributes) {
      if (name === "numFmts" || name === "cellXfs") list = name;
      const { numFmtId = "0", formatCode } = attributes();
      if (list === "numFmts" && name === "numFmt") checkList(codes.set(Number(numFmtId), unescapeXml(formatCode)).size);
      if (list === "cellXfs" && name === "xf") checkList(formats.push(Number(numFmtId)));
    },
    close(name) {
      if (name === list) list = "";
    },
  });
  return formats.map((id) => kindOfFormat(id, codes.get(id)));
}

function readSharedStrings(parts: XmlParts, path: string, workbook: Workbook): Promise<void> {
  const string = new StringReader();
  return parts.parse(path, {
    open: (name) => string.open(name),
    text: (text) => string.add(text),
    close: (name) => (name === "si" ? workbook.addText(string.take()) : string.close(name)),
  });
}

const SHORTEST_FILLED_CELL = "<c><v>1</v></c>".length;

/** Counting is several times faster than parsing, so sheets that are large enough to pass the limit are counted first. */
async function countCells(parts: XmlParts, paths: string[]): Promise<void> {
  const size = paths.reduce((sum, path) => sum + parts.sizeOf(path), 0);
  if (size <= SHORTEST_FILLED_CELL * READ_LIMITS.workbookCells) return;
  let cells = 0;
  for (const path of new Set(paths)) {
    await parts.scan(path, (piece) => {
      for (const end = /[/:]c>/g; end.test(piece); ) cells++;
      checkWorkbookCells("The sheets have too many cells", cells);
    });
  }
}

/** Gives nothing if the archive is some other kind of document. */
export async function readXlsx(parts: XmlParts): Promise<Workbook | undefined> {
  const main = pathOf(await linksOf(parts, ""), "officeDocument") ?? "xl/workbook.xml";
  if (main.endsWith(".bin")) throw unsupported("a binary Excel workbook (xlsb)", "Save it as xlsx");
  if (!parts.has(main)) return undefined;

  const links = await linksOf(parts, main);
  const tabs: { name: string; path: string }[] = [];
  const context: SheetContext = { styles: [Kind.number], from1904: false, awaitsCalculation: false };
  await parts.parse(main, {
    open(name, attributes) {
      const given = attributes();
      if (name === "workbookPr") context.from1904 ||= isTrue(given.date1904);
      if (name === "calcPr") context.awaitsCalculation = isTrue(given.fullCalcOnLoad);
      if (name !== "sheet") return;
      const link = links.get(Object.entries(given).find(([key]) => key.endsWith(":id"))?.[1] ?? "");
      // A tab can also be a chart, a dialogue or a macro.
      if (link?.type === "worksheet") checkList(tabs.push({ name: unescapeXml(given.name), path: link.path }));
    },
  });
  if (tabs.length === 0) return undefined;
  await countCells(
    parts,
    tabs.map(({ path }) => path),
  );

  const workbook = new Workbook("xlsx");
  const [styles, strings] = [pathOf(links, "styles") ?? "", pathOf(links, "sharedStrings") ?? ""];
  if (parts.has(styles)) context.styles = await readStyles(parts, styles);
  if (parts.has(strings)) await readSharedStrings(parts, strings, workbook);
  for (const { name, path } of tabs) await parseSheet(parts, path, workbook.addSheet(name), context);
  return workbook;
}
