// A link carries a project file, in base64url, in its fragment. Browsers never send a fragment to a server.
import { fromBase64, toBase64 } from "../../kit/base64.ts";
import { decodeProject, encodeProject } from "./file.ts";
import { ProjectError } from "./manifest.ts";
import { type Project, settingsOnly } from "./project.ts";

const MOST_CHARACTERS = 200_000;
/** No real table this large compresses enough, so it is refused without trying. */
const HOPELESS_BYTES = 10_000_000;

export async function encodeLink(project: Project, withData: boolean): Promise<string> {
  const shared = withData ? project : settingsOnly(project);
  const tooLarge = new ProjectError(
    "This is too much for a link. Leave the data out, or send the project file instead.",
  );
  if ((shared.data.content?.size ?? 0) + (shared.newData?.content?.size ?? 0) > HOPELESS_BYTES) throw tooLarge;
  const file = await encodeProject(shared);
  if ((file.size * 4) / 3 > MOST_CHARACTERS) throw tooLarge;
  return toBase64(new Uint8Array(await file.arrayBuffer()));
}

export async function decodeLink(text: string): Promise<Project> {
  if (!/^[\w-]*$/.test(text) || text.length % 4 === 1) throw new ProjectError("It is damaged or cut short.");
  return decodeProject(new Blob([fromBase64(text)]));
}
