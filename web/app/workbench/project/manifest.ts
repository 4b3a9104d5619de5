import * as v from "valibot";
import { MOST_MODELS, MOST_SCENARIOS, type Project, type Source } from "./project.ts";

/** Raise it with any change to the schema, keep reading the older ones, and add a file of it to tests/fixtures. */
const FORMAT_VERSION = 1;
const FORMAT = "credence-project";

/** A project that cannot be opened or shared. The message is for the user. */
export class ProjectError extends Error {
  override readonly name = "ProjectError";
}

/** Valibot's own record skips keys such as "constructor", which are ordinary column names. */
function byName<Schema extends v.GenericSchema>(entry: Schema) {
  return v.custom<Record<string, v.InferOutput<Schema>>>(
    (input) =>
      input instanceof Object && !Array.isArray(input) && Object.values(input).every((value) => v.is(entry, value)),
  );
}

function someOf<Entries extends v.ObjectEntries>(entries: Entries) {
  return v.partial(v.strictObject(entries));
}

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const missingCodes = v.array(v.union([v.string(), v.number()]));
const normal = v.strictObject({ mean: v.optional(v.number()), sd: v.number() });
const exponential = v.strictObject({ mean: v.number() });

const source = v.strictObject({
  name: v.string(),
  example: v.optional(v.string()),
  /** Absent when the file's content was left out. */
  bytes: v.optional(count),
  reading: someOf({
    header: v.boolean(),
    delimiter: v.string(),
    decimal: v.picklist([".", ","]),
    sheet: v.union([v.string(), count]),
    missing: v.union([missingCodes, byName(missingCodes)]),
    types: byName(v.picklist(["number", "date", "category"])),
    dateOrder: v.picklist(["day-first", "month-first"]),
    skip: count,
    headerRows: count,
    notMissing: byName(missingCodes),
    firstYear: byName(count),
    totals: v.picklist(["keep", "drop"]),
    encoding: v.string(),
  }),
});

const options = v.strictObject({
  seed: count,
  ...someOf({
    family: v.picklist(["gaussian", "bernoulli", "binomial", "poisson", "negbinomial"]),
    event: v.string(),
    references: byName(v.string()),
    prior: someOf({
      variance: v.number(),
      scale: v.number(),
      terms: byName(normal),
      intercept: normal,
      sigma: exponential,
      overdispersion: exponential,
    }),
    noiseVariance: v.number(),
    method: v.picklist(["auto", "laplace", "importance", "nuts"]),
    draws: count,
  }).entries,
});

const model = v.strictObject({ name: v.string(), formula: v.string(), options });

const stamp = v.object({ format: v.literal(FORMAT), version: v.pipe(count, v.minValue(1)) });

const manifest = v.object({
  ...stamp.entries,
  project: v.pipe(
    v.strictObject({
      name: v.string(),
      data: source,
      newData: v.optional(source),
      models: v.pipe(v.array(model), v.maxLength(MOST_MODELS)),
      activeModel: count,
      compareOnSharedRows: v.boolean(),
      scenarios: v.pipe(v.array(byName(v.string())), v.maxLength(MOST_SCENARIOS)),
      level: v.pipe(v.number(), v.gtValue(0), v.ltValue(1)),
      forecast: byName(v.unknown()),
      report: v.strictObject({ title: v.string(), author: v.string(), notes: v.string() }),
    }),
    v.forward(
      v.check((project) => project.activeModel < project.models.length),
      ["activeModel"],
    ),
  ),
});

/** A project without its files' contents: the one description that files, links and browser storage share. */
export type Manifest = v.InferOutput<typeof manifest>;

/** The project's files, in the order in which their contents are written. */
export const SLOTS = ["data", "newData"] as const;
export type Contents = { [Slot in (typeof SLOTS)[number]]?: Blob | undefined };

export function toManifest(project: Project): Manifest {
  const sized = ({ content, ...rest }: Source) => ({ ...rest, bytes: content?.size });
  const settings = { ...project, data: sized(project.data), newData: project.newData && sized(project.newData) };
  // Checked on the way out too, so that nothing is ever written that could not be opened.
  return parseManifest(JSON.parse(JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, project: settings })));
}

export function parseManifest(input: unknown): Manifest {
  if (!v.is(stamp, input)) throw new ProjectError("It is not a Credence project.");
  if (input.version > FORMAT_VERSION) {
    throw new ProjectError(
      `It was saved by a newer release of Credence (format ${input.version}; this one reads up to ${FORMAT_VERSION}). Update Credence to open it.`,
    );
  }
  const result = v.safeParse(manifest, input, { abortEarly: true });
  if (!result.success) throw new ProjectError(`It is damaged: ${v.getDotPath(result.issues[0])} is not valid.`);
  return result.output;
}

export function fromManifest({ project }: Manifest, contents: Contents): Project {
  const filled = ({ bytes, ...rest }: Manifest["project"]["data"], content: Blob | undefined) => {
    if (content?.size !== bytes) throw new ProjectError(`It is damaged: the content of ${rest.name} is incomplete.`);
    return content ? { ...rest, content } : rest;
  };
  const newData = project.newData && { newData: filled(project.newData, contents.newData) };
  return { ...project, data: filled(project.data, contents.data), ...newData } as Project;
}
