import { queryOf } from "../kit/index.ts";

export const PATH = "report";

export type Subject = "studies" | "project";

export const currentSubject = (): Subject =>
  new URLSearchParams(queryOf(PATH)).get("of") === "project" ? "project" : "studies";

export const linkToReport = (subject: Subject): string => `#/${PATH}?of=${subject}`;
