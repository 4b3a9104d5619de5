import type { FileTable } from "credence";
import { Notes } from "../../kit/index.ts";
import { offerUndo } from "../project/workspace.ts";
import type { Correctable } from "./corrections.ts";
import { Doubts } from "./Doubts.tsx";

/** Notes that `Doubts` puts to the user as questions, and one about corrections carried over from another file. */
const UNSHOWN = /^(ambiguous-|stray-cells|suspected-missing|unknown-column)/;

/** What the user should know about how a file was read. */
export function ReadingNotes({ table, ...correctable }: Correctable & { table: FileTable }) {
  return (
    <>
      <Doubts table={table} {...correctable} />
      <Notes notes={table.notes.filter(({ code }) => !UNSHOWN.test(code))} />
    </>
  );
}

export function UndoCorrections({ settings, onChange }: Correctable) {
  if (Object.keys(settings).length === 0) return null;
  const clear = () => {
    onChange({});
    offerUndo("The corrections were cleared.", () => onChange(settings));
  };
  return (
    <button type="button" onClick={clear}>
      Clear all corrections
    </button>
  );
}
