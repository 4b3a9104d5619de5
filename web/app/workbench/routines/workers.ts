import type { Control, Fit } from "credence";

/**
 * The threads for a pass over a fit's rows. Every further one copies the table and its design, which does not pay
 * where a row costs only a few products.
 */
export function workersFor({ likelihood, diagnostics: { method } }: Fit): Control {
  return method === "exact" || (method === "laplace" && likelihood.support === "binary") ? { workers: 1 } : {};
}
