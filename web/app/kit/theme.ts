import { computed, effect, signal } from "@preact/signals";

export type Theme = "light" | "dark";

const STORAGE_KEY = "credence.theme.v1";
const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const system = signal<Theme>(darkQuery.matches ? "dark" : "light");
const chosen = signal<Theme | undefined>(undefined);

export const theme = computed(() => chosen.value ?? system.value);

/** Browsers can be set to refuse storage; the choice then lasts for this visit. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export function toggleTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  const followsSystem = next === system.value;
  chosen.value = followsSystem ? undefined : next;
  withStorage((storage) => (followsSystem ? storage.removeItem(STORAGE_KEY) : storage.setItem(STORAGE_KEY, next)));
}

export function followTheme(): void {
  withStorage((storage) => {
    const stored = storage.getItem(STORAGE_KEY);
    if (stored === "light" || stored === "dark") chosen.value = stored;
  });
  darkQuery.addEventListener("change", ({ matches }) => {
    system.value = matches ? "dark" : "light";
  });
  effect(() => document.documentElement.setAttribute("data-theme", theme.value));
}
