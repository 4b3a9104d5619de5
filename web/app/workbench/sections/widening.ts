// Puts into words how the default prior was widened.
import type { ModelDescription, PriorSummary } from "credence";
import { format } from "../../kit/index.ts";
import { some } from "./words.ts";

/** Who set a prior that the user left alone. */
export const defaultText = ({ widenedFrom }: PriorSummary): string =>
  widenedFrom === undefined ? "Default" : `Default, widened from ${format.significant(widenedFrom)}`;

/** Empty if nothing was widened. Intercepts and thresholds only follow the slopes, so they are left to the table. */
export function wideningSentence({ priors, roles }: ModelDescription, labelOf: (name: string) => string): string {
  const changes = priors.flatMap(({ name, sd, widenedFrom }, at) =>
    widenedFrom === undefined || roles[at]?.role === "intercept" || roles[at]?.role === "threshold"
      ? []
      : `${labelOf(name)} (from ${format.significant(widenedFrom)} to ${format.significant(sd)})`,
  );
  return changes.length > 0 ? `To reach what the data show, the default SD was widened for ${some(changes, 3)}.` : "";
}
