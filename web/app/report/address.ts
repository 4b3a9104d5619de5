import { queryOf } from "../kit/index.ts";
import { project } from "../workbench/project/workspace.ts";

export const PATH = "report";

export type Subject = "studies" | "project";

/** Unless the address says, a reader who has opened a project wants a report on it. */
export function currentSubject(): Subject {
  const named = new URLSearchParams(queryOf(PATH)).get("of");
  return named === "project" || (named === null && project.value) ? "project" : "studies";
}

export const linkToReport = (subject: Subject): string => `#/${PATH}?of=${subject}`;
