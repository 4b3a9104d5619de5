import type { FileTable } from "credence";
import { Controls, Fold, Toggle } from "../../kit/index.ts";
import { own, withEntry } from "../project/records.ts";
import type { Correctable } from "./corrections.ts";

/** For each category with cells spelt NA, whether they are a level. */
export function NaLevels({ table, settings, onChange }: Correctable & { table: FileTable }) {
  const columns = table.conventions?.columns.filter(({ hasNa }) => hasNa) ?? [];
  if (columns.length === 0) return null;
  const keep = (name: string, isLevel: boolean) =>
    onChange({ ...settings, notMissing: withEntry(settings.notMissing, name, isLevel ? ["NA"] : []) });
  return (
    <Fold summary="Keep NA as a level, such as North America">
      <Controls label="Columns in which NA is a level">
        {columns.map(({ name, notMissing = [] }) => (
          <Toggle
            key={name}
            label={`NA is a level of ${name}`}
            value={(own(settings.notMissing, name) ?? notMissing).includes("NA")}
            onChange={(isLevel) => keep(name, isLevel)}
          />
        ))}
      </Controls>
    </Fold>
  );
}
