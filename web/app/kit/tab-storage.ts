// What outlasts a reload, but not the tab. A browser can be set to refuse it, and it then lasts for this visit alone.

const keyOf = (name: string) => `credence.${name}`;

export function recall(name: string): string | undefined {
  try {
    return sessionStorage.getItem(keyOf(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keepForTab(name: string, text: string | undefined): void {
  try {
    // Removed first, so that a refusal cannot leave an older value behind.
    sessionStorage.removeItem(keyOf(name));
    if (text !== undefined) sessionStorage.setItem(keyOf(name), text);
  } catch {}
}
