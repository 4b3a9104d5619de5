import { wordsOf } from "../data/identifiers.ts";
import { project, update } from "../project/workspace.ts";
import { parseLeftSide } from "./left-side.ts";
import { type Draft, setPiece } from "./ResponseControls.tsx";

const FREQUENCY = /^(freq|frequency|frequencies|counts?|n|f ?weight|freq(uency)? weights?)$/;
/** A bare "weight" or "wt" is more often what something weighs. */
const WEIGHT = /^(weights|wts|wgt|pw|p ?weight|(sampl(e|ing)|survey|design|person|household|final) ?(weights?|wg?t))$/;

/** A table of counted combinations fits without complaint as if each were one case, so a likely column is asked about. */
export function WeightQuestion({ draft }: { draft: Draft }) {
  const { dataset, outline } = draft;
  const side = parseLeftSide(outline.response.text);
  if (side.freq || side.weights) return null;
  const ordinary = project.value?.ordinaryColumns ?? [];
  const settled = [...ordinary, ...[outline.response, ...outline.offsets].flatMap(({ columns }) => columns)];
  const open = [...dataset.fields.values()].filter(
    ({ name, type, summary }) => type === "number" && summary.min >= 0 && summary.max > 0 && !settled.includes(name),
  );
  const counted = open.find(({ name, summary }) => summary.isCount && summary.max > 1 && FREQUENCY.test(wordsOf(name)));
  const field = counted ?? open.find(({ name }) => WEIGHT.test(wordsOf(name)));
  if (!field) return null;
  return (
    <div class="suggestion question" role="status">
      {counted
        ? `Does ${field.name} say how many cases each row stands for? So far each row counts once.`
        : `Does ${field.name} hold sampling weights? So far the rows count equally.`}
      <div class="buttons">
        <button type="button" onClick={() => setPiece(draft, counted ? "freq" : "weights", field.typed)}>
          {counted ? "Yes, count them" : "Yes, weight the rows"}
        </button>
        <button type="button" onClick={() => update({ ordinaryColumns: [...ordinary, field.name] })}>
          No
        </button>
      </div>
    </div>
  );
}
